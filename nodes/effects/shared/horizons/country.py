"""The lie of the land. Geometry nodes and shaders both read it, so trees stand where woods and hedges are painted."""

from typing import NamedTuple

from ....graph import Float, Scalar, Vector, dot, group, maximum, mix, node, smoothstep, vec
from ....graph.geometry import TREE

FIELD = 120.0  # Metres across.


def patches(plan: Vector, size: Scalar, detail: float = 0, roughness: float = 0.5) -> Float:
    """Noise around 0.5 on the map."""
    inputs = {"Vector": plan, "Scale": 1 / size, "Detail": detail, "Roughness": roughness}
    return node("ShaderNodeTexNoise", inputs, noise_dimensions="2D").out(Float, "Fac")


class Field(NamedTuple):
    dice: Vector
    to_middle: Vector
    hedge: Float  # About the metres to its border.


def field(plan: Vector) -> Field:
    skewed = vec(dot(plan, (0.88, 0.47, 0.0)), dot(plan, (-0.35, 0.66, 0.0)))
    inputs = {"Vector": skewed, "Scale": 1 / FIELD, "Randomness": 0.5}
    cell, border = (
        node("ShaderNodeTexVoronoi", inputs, voronoi_dimensions="2D", feature=feature)
        for feature in ("F1", "DISTANCE_TO_EDGE")
    )
    offset = cell.out(Vector, "Position") - skewed
    unskewed = vec(dot(offset, (0.886, -0.631, 0.0)), dot(offset, (0.47, 1.181, 0.0)))
    return Field(cell.out(Vector, "Color"), unskewed, border.out(Float, "Distance") * FIELD)


def wooded(plan: Vector, woods: Scalar, beyond: Scalar) -> Float:
    """Above 0 in a wood. They thin out toward the first fields, or they would stand there as a wall."""
    return patches(plan, 430.0, 3, 0.55) + (woods * 0.5 - 0.76) - smoothstep(beyond, 260.0, -40.0) * 0.17


def _ridges(plan: Vector, size: Scalar, detail: float) -> Float:
    """Sharp crests between round valleys, from 0 to about 1."""
    inputs = {"Vector": plan, "Scale": 1 / size, "Detail": detail, "Roughness": 0.52, "Offset": 0.85, "Gain": 3.5}
    ridged = node("ShaderNodeTexNoise", inputs, noise_dimensions="2D", noise_type="RIDGED_MULTIFRACTAL")
    return ridged.out(Float, "Fac") ** 0.8 * 0.75


@group("Relief", TREE)
def relief(plan: Vector, out: Scalar, reach: Scalar, height: Scalar, ruggedness: Scalar, plain: Scalar) -> Float:
    """Swells near the ground, then hills, then ranges that each look over the last. It is level as far as `plain`."""
    far, size = maximum(out - plain, 0.0) / reach, vec(1, 1, 1).x * reach
    swell = (patches(plan, 70.0, 1) - 0.5) * smoothstep(out, 2.0, 70.0) * 3.0
    rolling = (patches(plan, size * 0.055, 2, 0.42) - 0.42) * smoothstep(far, 0.0, 0.07) * 0.17
    rounded = maximum(patches(plan + 900.0, size * 0.17, 5, 0.46) * 2.2 - 0.6, 0.0)
    massif = smoothstep(patches(plan - 700.0, size * 0.45), 0.25, 0.7, 0.35, 1.0)
    ranges = mix(rounded, _ridges(plan, size * 0.33, 6) * massif, ruggedness * smoothstep(far, 0.1, 0.4) * 0.8)
    rising = smoothstep(far, 0.04, 0.25) * 0.2 + smoothstep(far, 0.22, 0.85) * 0.8
    return (ranges * rising + rolling) * height + swell * smoothstep(height, 0.0, 200.0)
