"""What natural ground has in common, from a footpath to a hillside."""

from dataclasses import replace
from math import pi

from ..graph import Float, Scalar, Vector, cos, dot, each, group, maximum, mix, shading, sin, vec
from ..surface.site import Site

STEEP = 0.6  # The cosine of the slope, 53 degrees, beyond which a pattern is laid on from the side.
GRAZING = 0.3  # The sine of the lowest angle of view that parallax follows.


def facing(at: Site) -> Vector:
    return shading.normal() if at.normal is None else at.normal


@group("Draped Coordinates")
def _draped(position: Vector, normal: Vector) -> Vector:
    lean = abs(normal)
    return mix(position, vec(mix(position.x, position.y, lean.x > lean.y), position.z), lean.z < STEEP)


def draped(at: Site) -> Site:
    """With its flat pattern laid on from above, so that it runs unbroken over hills. Only a cliff gets it sideways."""
    return at if at.period is not None else replace(at, uv=_draped(at.position, facing(at)))


def parallax(at: Site) -> Vector:
    """How far the line of sight moves across a `draped` pattern as it rises a metre. A tile is seen head on."""
    if at.period is not None:
        return vec(0.0, 0.0)
    view = shading.incoming()
    return _draped(view, facing(at)) * (1 / maximum(abs(dot(view, facing(at))), GRAZING))


def another(at: Site, layer: int) -> Site:
    """The same point with other dice, for the next layer of a pattern."""
    return replace(at, seed=at.seed + layer * 0.37)


def country(at: Site) -> Float:
    """Noise with features from 70 m down to 2 m, which keeps a hillside from going flat. A tile has only the least."""
    if at.period is not None:
        return at.noise(2.0) * 0.4 + 0.3
    return at.noise(70.0, detail=3, roughness=0.8, lacunarity=3.3)


def waves_along(at: Site, heading: Scalar, wavelength: Scalar) -> Float:
    """Counts the waves that travel toward `heading`, in degrees clockwise from north. A tile holds a whole number."""
    angle = heading * (pi / 180)
    rate = vec(sin(angle), cos(angle)) * (1 / wavelength)
    if at.period is not None:
        return dot(at.uv, each("FLOOR", rate * at.period + 0.5) * (1 / at.period))
    return dot(at.position, rate)
