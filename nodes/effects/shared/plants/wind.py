"""The scene's wind, which moves all plants together. It is a function of time and of three properties of the scene."""

from math import radians
from typing import NamedTuple

from .....core.parameters import named, number
from ....graph import Float, Scalar, Vector, cos, dot, group, node, sin, vec
from ....graph.geometry import TREE
from ....graph.meshes import clouds, swirl
from ..haze import LOOP, beat

PARAMETERS = named(
    {
        "speed": number(2.5, 0.0, 30.0, "0 is still, 3 a light breeze and 15 a gale", "m/s"),
        "heading": number(75.0, -360.0, 360.0, "The way that it blows, clockwise from north (+Y)", "°"),
        "loop": LOOP,
    }
)


def key(name: str) -> str:
    """The scene's property for a parameter. A scene without it has the default."""
    return f"scaena_wind_{name}"


class Wind(NamedTuple):
    strength: Float  # From 0 toward 1, since a plant bends ever less for more wind.
    toward: Vector
    loop: Float


@group("Wind", TREE)
def wind() -> Wind:
    speed, heading, loop = (
        node("ShaderNodeValue", driver=(f'["{key(name)}"]', "value", parameter.default)).out(Float)
        for name, parameter in PARAMETERS.items()
    )
    return Wind(speed / (speed + 9.0), vec(sin(heading * radians(1)), cos(heading * radians(1))), loop)


@group("Gust", TREE)
def gust(point: Vector, hertz: Scalar) -> Vector:
    """The push on a plant at a point of the world. Waves of it run downwind, and `hertz` is the plant's own sway."""
    air = wind()
    own = clouds(point, 0.7 / hertz) * 9.0
    front = clouds(point, 9.0) * 7.0 - dot(point, air.toward) * 0.45
    push = beat(0.23, air.loop, front) * 0.38 + beat(hertz, air.loop, own + front * 2.0) * 0.2 + 0.55
    aside = beat(hertz * 0.73, air.loop, own * 1.7) * 0.16
    return (air.toward * push + vec(air.toward.y, -air.toward.x) * aside) * air.strength


@group("Rustle", TREE)
def rustle(point: Vector, size: Scalar, hertz: Scalar) -> Vector:
    """A to and fro that points within `size` of each other share. It has no direction, so it suits turned copies."""
    air, phases = wind(), swirl(point, size) * 14.0
    x, y, z = (
        beat(hertz * rate, air.loop, phase) for rate, phase in ((1.0, phases.x), (0.81, phases.y), (1.23, phases.z))
    )
    return vec(x, y, z) * air.strength
