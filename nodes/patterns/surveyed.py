"""What the survey modifier has measured on the mesh. Without it there are no edges, and the foot is given."""

from typing import NamedTuple

from ...core.parameters import number
from ..graph import Float, Scalar, Vector, dot, each, group, maximum, mix, remap, saturate, shading
from ..surface.site import Site


class Survey(NamedTuple):
    edge: Float  # Metres to the nearest outer edge, up to 1.
    crevice: Float  # Metres to the nearest inner edge, up to 1.
    above_foot: Float  # Metres.
    share: Float  # From 0 at the object's foot to 1 at its top.


@group("Surveyed")
def _surveyed(ground_level: Scalar) -> Survey:
    outer, inner, fourth, foot = (
        shading.attribute(name).out(Vector, "Vector") for name in ("outer", "inner", "fourth", "foot")
    )
    edge = maximum(maximum(outer.x, outer.y), maximum(outer.z, fourth.x))
    crevice = maximum(maximum(inner.x, inner.y), maximum(inner.z, fourth.y))
    above = mix(shading.position().z - ground_level, foot.x, foot.z)
    return Survey(1 - edge, 1 - crevice, above, mix(saturate(above / 8.0), foot.y, foot.z))


def surveyed(at: Site, ground_level: Scalar = 0.0) -> Survey:
    """A tile repeats upward, so it lies far above any foot."""
    return _surveyed(ground_level if at.period is None else -1e4)


@group("In Corner")
def cornered(reach: Scalar) -> Float:
    """1 along a face's edges and 2 in its corners, falling to 0 over `reach` metres, which must be under 1."""
    outer, inner, fourth = (shading.attribute(name).out(Vector, "Vector") for name in ("outer", "inner", "fourth"))
    sides = (each("MAXIMUM", (near - 1.0) * (1 / reach) + 1.0, 0.0) for near in (each("MAXIMUM", outer, inner), fourth))
    three, last = sides
    return dot(three, three) + dot(last, last)


class Sky(NamedTuple):
    shelter: Float  # 1 under a roof.
    heaped: Float  # 1 on the faces that the Sky modifier has added for deep snow.
    snow: Float  # This and the dust are what the artist has painted.
    dust: Float


def skyward() -> Sky:
    """Without the Sky modifier everything is in the open."""
    sky = shading.attribute("sky").out(Vector, "Vector")
    return Sky(saturate(sky.x), saturate(-sky.x), sky.y, sky.z)


def painted(name: str) -> Float:
    """What the artist has painted, from 0 to 1."""
    return shading.attribute(name).out(Float, "Fac")


def hollow(height: Scalar) -> Float:
    """1 in a joint or a pit, and 0 on the face."""
    return remap(height, 0.0, -0.007)


GROUND_LEVEL = number(0.0, -10_000.0, 10_000.0, "Height of the ground, for a mesh without the Survey modifier", "m")
