"""Nodes for arithmetic that must give the same colours in every working space.

The primaries are Color nodes. Blender converts those with the file, so these nodes stay right when the working space is
changed or the tree is appended to another file. What depends on them alone is worked out once, and not for each pixel.
"""

from .functions import cross, dot
from .values import Color, Triple, Vector, vec


def _primaries() -> tuple[Color, Color, Color]:
    red, green, blue = (Color.of(axis) for axis in ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)))
    return red.named("Rec.709 red"), green.named("Rec.709 green"), blue.named("Rec.709 blue")


def _inverse() -> list[Vector]:
    """The rows of the inverse of the matrix whose columns are the primaries."""
    red, green, blue = _primaries()
    rows = cross(green, blue), cross(blue, red), cross(red, green)
    scale = 1 / dot(red, rows[0])
    return [row * scale for row in rows]


def to_rec709(color: Triple) -> Color:
    """A colour of the working space, in Linear Rec.709."""
    return vec(*(dot(color, row) for row in _inverse())).to(Color)


def from_rec709(color: Color | Vector) -> Color:
    red, green, blue = _primaries()
    return red * color.x + green * color.y + blue * color.z


def luminance_weights() -> Vector:
    """What each channel of the working space adds to the luminance."""
    red, green, blue = _inverse()
    return red * 0.2126 + green * 0.7152 + blue * 0.0722
