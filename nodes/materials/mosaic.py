"""Floors of small stone cubes."""

from math import tau
from typing import NamedTuple

from ...core.parameters import amount, color, image, integer, length, linear
from ..graph import (
    Color,
    Float,
    Scalar,
    Vector,
    atan2,
    blend,
    dot,
    each,
    floor,
    fract,
    frame,
    math,
    maximum,
    minimum,
    mix,
    norm,
    pingpong,
    random,
    remap,
    saturate,
    smoothstep,
    vec,
)
from ..patterns.cracks import cracks
from ..surface.channels import Channels
from ..surface.definitions import Picture, material
from ..surface.site import Site, pattern

DIRT = linear("#9a8d78")
LEVELS = 7.0  # A picture is made with so many shades of each primary.
ROUNDEL = 0.4  # The radius of a panel's figure, in panels.


class Tessera(NamedTuple):
    edge: Float  # To the middle of the nearest joint, in tesserae.
    random: Vector
    offset: Vector
    in_figure: Float
    ring: Float  # In the figure, its row counted from the middle. Around it, counted from the panel's edge.
    along: Float  # Its place in that row: in turns in the figure, and in tesserae around it.


@pattern("Tesserae", "side", "count", "rings")
def _tesserae(at: Site, side: Scalar, count: Scalar, rings: Scalar, sway: Scalar) -> Tessera:
    """Square panels of `count` tesserae a side. The rows circle in the middle, and run straight beyond `rings`."""
    place = at.uv * vec(1 / side, 1 / side)
    panel = each("FLOOR", place)
    point = (place - panel - (0.5, 0.5, 0.0)) * count + vec(1.0, -0.8) * sway
    radius = norm(point)
    ring, in_figure = floor(radius), radius < rings
    around = math("ROUND", ring * tau + 3.0)
    slot = atan2(point.y, point.x) * (around / tau) + ring * 0.5
    grid = mix(point, vec(slot % around, radius), in_figure)
    cube = each("FLOOR", grid)
    offset = grid - cube - (0.5, 0.5, 0.0)
    sides = 0.5 - abs(offset)
    edge = minimum(math("SMOOTH_MIN", sides.x, sides.y, 0.16), abs(radius - rings))
    which = at.wrap(panel.x, side) * 2.0 + at.wrap(panel.y, side) * 64.0 + in_figure
    dice = random(cube + vec(0.0, 0.0, at.seed * 7.0 + which))
    middle = abs(cube + 0.5)
    from_edge = count * 0.5 - maximum(middle.x, middle.y)
    along = mix(minimum(middle.x, middle.y), (floor(slot) + 0.5 - ring * 0.5) / around, in_figure)
    return Tessera(edge, dice, offset, in_figure, mix(from_edge, ring + 0.5, in_figure), along)


def _between(value: Float, low: Scalar, high: Scalar) -> Float:
    return (value > low) * (value < high)


@material(lie="ground", tile=("panel_size", 2), needs="wrap", picture_size=2.0, wear=("damage", "weathering"))
def mosaic(
    at: Site,
    design: Float = integer(1, 1, 3, "1 rosettes, 2 whirls of triangles, 3 plain"),
    tessera_size: Float = length(0.015, 0.004, 0.1, "Side of one cube"),
    panel_size: Float = length(1.25, 0.2, 6.0, "Side of one panel"),
    white_stone: Color = color("#cdc4b0", "Colour of the ground"),
    black_stone: Color = color("#3d3e40", "Colour of the outlines"),
    red_stone: Color = color("#855547", "Colour of the red cubes"),
    yellow_stone: Color = color("#b09668", "Colour of the yellow cubes"),
    grout: Color = color("#7d7465", "Colour of the bed"),
    damage: Float = amount(0.35, "Lost cubes and cracks"),
    weathering: Float = amount(0.5, "Dirt and a dulled polish"),
    picture: Picture = image("Your picture, in place of the design"),
) -> Channels:
    """Tesserae whose rows follow the figure, or that make up your picture."""
    with frame("Cubes"):
        side, plain = at.fit(panel_size), maximum(design > 2.5, picture.given)
        count = maximum(math("ROUND", side / tessera_size * 0.5), 2.0) * 2.0
        rings = floor(count * ROUNDEL) * (1 - plain)
        hand = at.noise(tessera_size * 3.3)
        cube = _tesserae(at, side, count, rings, hand * 0.5 - 0.25)
        dice = cube.random
        inside = cube.edge + dot(cube.offset, dice - 0.5) * 0.13 + dice.z * -0.05
        face = smoothstep(inside, 0.0, 0.1)
        height = ((dot(cube.offset, dice - 0.5) * 0.1 + 0.07) * face + hand * 0.12 - 0.13) * tessera_size

    with frame("Figure"):
        out = cube.ring / rings
        petal, between = (pingpong(cube.along * 8.0 + half, 0.5) * 2.0 for half in (0.0, 0.5))
        inner, outer = 0.5 - petal**2 * 0.33 - out, 0.66 - between**1.6 * 0.3 - out
        rosette = mix(mix(white_stone, black_stone, outer > 0.0), yellow_stone, outer > 0.045)
        rosette = mix(mix(rosette, black_stone, inner > 0.0), red_stone, inner > 0.045)
        rosette = mix(rosette, white_stone, _between(out, 0.1, 0.14))
        rosette = mix(rosette, yellow_stone, out < 0.1)
        tier = out * 4.23
        tooth = pingpong(cube.along * 10.0 + floor(tier) * 0.5, 0.5) * 2.0 > fract(tier)
        whirl = mix(white_stone, mix(black_stone, red_stone, floor(tier) % 2.0), tooth)
        figure = mix(rosette, whirl, design > 1.5)
        teeth = pingpong(cube.along * 20.0, 0.5) * 2.0 > remap(out, 0.75, 0.95)
        figure = mix(figure, mix(white_stone, red_stone, teeth), out > 0.75)
        figure = mix(figure, black_stone, _between(out, 0.71, 0.75) + (out > 0.96))
        field = mix(white_stone, black_stone, (cube.ring < 1.0) + _between(cube.ring, 3.0, 4.0))
        corner = count * 0.5 - cube.along + cube.ring
        field = mix(
            field, mix(red_stone, yellow_stone, corner > count * 0.23), (cube.ring > 5.0) * (corner < count * 0.29)
        )
        laid = mix(mix(field, figure, cube.in_figure), mix(white_stone, black_stone, dice.y > 0.94), plain)
        # Each cube rounds the picture's colour its own way, so that it is flat where the picture is smooth.
        shade = each("FLOOR", each("POWER", picture.color, 0.5) * LEVELS + dice.x) * (1 / LEVELS)
        laid = mix(laid, mix((shade * shade).to(Color), picture.color, 0.35) * 0.8 + 0.03, picture.given)

    with frame("Wear"):
        grain = at.noise(0.006, detail=1, roughness=0.8)
        stains = at.noise(1.1, detail=4, roughness=0.7, lacunarity=2.4)
        crack = cracks(at, 1.5, 0.005, damage)
        lost = saturate((stains + dice.x * 0.035 + crack.stain * 0.05 + (damage * 0.2 - 0.745)) * 200.0) * saturate(
            damage * 9.0
        )
        stone = blend("MULTIPLY", laid, DIRT, dice.y**4 * 0.55) * (dice.x * 0.4 + grain * 0.5 + 0.55)
        bed = grout * (grain * 1.6 + lost * 0.35 + face * -0.2)
        cover = remap(face, 0.15, 0.6) * (1 - lost)
        dirt = saturate(stains * 4.0 + hand - 2.2) * weathering * 1.3
        paving = blend("MULTIPLY", mix(bed, stone, cover), DIRT, dirt) * (1 - crack.line * 0.7)
    return Channels(paving, saturate(0.95 - cover * (0.6 - dirt * 0.4 - dice.z * 0.2)), height=height)
