"""Where a pattern is anchored, and how it is laid flat on a face. No UVs are needed, and a metre stays a metre."""

from math import pi, tau
from typing import Literal, NamedTuple

from ...core.parameters import length
from ..graph import (
    Float,
    Scalar,
    Vector,
    atan2,
    cos,
    dot,
    fract,
    group,
    math,
    maximum,
    mix,
    node,
    norm,
    normalize,
    pingpong,
    shading,
    sin,
    sqrt,
    vec,
)

type Lie = Literal["wall", "ground", "roof"]

MAPPINGS = ("world", "object", "uv")

SECTOR = tau / 12
# No wall is built at this angle, so none lies on the border between two sectors.
SECTOR_TURN = SECTOR / 2 - 0.0123
AXES = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0))


class Space(NamedTuple):
    position: Vector
    normal: Vector
    origin: Vector


def world(displaced: bool = False) -> Space:
    position, normal = shading.position(), shading.normal()
    if displaced:
        position, normal = _undisplaced(position, normal)
    return Space(position, normal, shading.object_origin())


class _Point(NamedTuple):
    position: Vector
    normal: Vector


@group("Before Displacement")
def _undisplaced(position: Vector, normal: Vector) -> _Point:
    """The surface before Cycles moved it. EEVEE lacks these attributes, and does not turn its normals."""
    rest, facing = (
        node("ShaderNodeAttribute", attribute_name=name).out(Vector, "Vector")
        for name in ("undisplaced", "undisplaced_N")
    )
    known = norm(facing) > 0.5  # They are also zero while Cycles displaces, and a zero normal would turn into NaN.
    return _Point(
        mix(position, shading.transform(rest, "POINT", "OBJECT", "WORLD"), known),
        mix(normal, normalize(shading.transform(mix(normal, facing, known), "NORMAL", "OBJECT", "WORLD")), known),
    )


@group("Object Space")
def on_object(position: Vector, normal: Vector, origin: Vector) -> Space:
    """Moves and turns with the object, but ignores its scale."""
    x, y, z = (normalize(shading.transform(axis, "VECTOR", "OBJECT", "WORLD")) for axis in AXES)
    local = position - origin
    return Space(
        vec(dot(local, x), dot(local, y), dot(local, z)),
        vec(dot(normal, x), dot(normal, y), dot(normal, z)),
        vec(0, 0, 0),
    )


def on_sheet(sheet: Vector, lie: Lie) -> Space:
    """A flat sheet, such as a UV map or a tile, as the kind of face that a material is made for."""
    if lie == "ground":
        return Space(vec(sheet.x, sheet.y, 0), vec(0, 0, 1), vec(0, 0, 0))
    return Space(vec(sheet.x, 0, sheet.y), vec(0, -1, 0), vec(0, 0, 0))


@group("UV Sheet")
def _uv_sheet(
    metres_per_uv: Float = length(1.0, 0.001, 10_000.0, "The length that one unit of the UV map stands for"),
) -> Vector:
    return shading.coordinates("UV") * metres_per_uv


def mapped(mapping: str, lie: Lie, displaced: bool = False) -> Space:
    """The space for one of the `MAPPINGS`."""
    if mapping == "uv":
        return on_sheet(_uv_sheet(), lie)
    return on_object(*world(displaced)) if mapping == "object" else world(displaced)


def _heading(normal: Vector) -> tuple[Float, Float]:
    """The way a face looks, anticlockwise from south, and the nearest of twelve directions."""
    exact = atan2(normal.y, normal.x)
    return exact, math("SNAP", exact + SECTOR_TURN, SECTOR)


def _along(position: Vector, heading: Float) -> Float:
    return position.y * cos(heading) + position.x * sin(heading + pi)


def _up_the_slope(height: Float, sine_squared: Scalar, steps: int) -> Float:
    """Distance up a slope. The pitch is rounded, or the pattern would swim on a curved surface."""
    return height * 2.0 ** (math("ROUND", math("LOGARITHM", sine_squared, 2 ** (-2 / steps))) / steps)


@group("Face Coordinates")
def on_face(position: Vector, normal: Vector) -> Vector:
    """Metres along and up a wall, or east and north on the ground.

    A frame that followed the normal exactly would collapse on a column, so it turns in twelve steps. That stretches a
    wall's pattern by at most 4%.
    """
    _, heading = _heading(normal)
    sine_squared = 1 - normal.z * normal.z
    flat = vec(_along(position, heading), _up_the_slope(position.z, sine_squared, 4))
    return mix(flat, position, sine_squared < 0.19)


@group("Roof Coordinates")
def on_roof(position: Vector, normal: Vector, origin: Vector) -> Vector:
    """Metres along the eaves and up the slope, whichever way a roof faces.

    Tiles must run straight downhill, so the frame follows the normal exactly. On a cone or a dome about the object's
    origin it would then collapse: the last term, constant on a plane, unrolls those.
    """
    exact, heading = _heading(normal)
    local = position - origin
    sine_squared = 1 - normal.z * normal.z
    radius = maximum(abs(dot(local, normal)), 0.25) / sqrt(maximum(sine_squared, 0.25))
    along = _along(local, exact) + _along(origin, heading) + (exact - heading) * radius
    return mix(vec(along, _up_the_slope(position.z, sine_squared, 8)), position, sine_squared < 0.004)


@group("Wrapped Coordinates")
def _wrapped(flat: Vector, wrap: Vector, girth: Scalar) -> Vector:
    band = fract(math("LOGARITHM", girth, 2.0))
    return mix(vec(flat.x, flat.y, 1.0), vec(wrap.x * 0.5**band, wrap.y, pingpong(band, 0.5)), girth > 1e-6)


def wrapped(flat: Vector, wrap: Vector, lie: Lie) -> Vector:
    """What the Wrap modifier has measured around a curved surface, and elsewhere `flat`.

    Toward the top of a dome the pattern would pinch, so half of it is dropped each time that the girth has halved. The
    result's z is small near such a ring, and masonry lays a joint there. `wrapping` describes the attribute.
    """
    return _wrapped(flat, wrap, abs(wrap.z) if lie == "roof" else wrap.z)
