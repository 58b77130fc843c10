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
    vec,
)
from ..patterns.cells import cells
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
    column: Float  # In the figure, the rows outward from the outline of a petal or a tooth. It is negative inside.
    row: Float  # In the figure, its ring. Outside it, both count from the panel's middle.
    tier: Float
    motif: Float  # From 0 to 1 for each panel.


@pattern("Tesserae", "side", "count", "rings", "span", "whirl")
def _tesserae(
    at: Site, side: Scalar, count: Scalar, rings: Scalar, span: Scalar, whirl: Scalar, sway: Scalar
) -> Tessera:
    """Square panels of `count` tesserae a side, whose rows run straight beyond a roundel of `rings`.

    In the roundel they follow the outlines of petals or teeth, in tiers of `span` rings. A `whirl` has only teeth.
    """
    place = at.uv * vec(1 / side, 1 / side)
    panel = each("FLOOR", place)
    which = at.wrap(panel.x, side) * 2.0 + at.wrap(panel.y, side) * 64.0
    motif = fract(which * 0.2073)
    point = (place - panel - (0.5, 0.5, 0.0)) * count + vec(1.0, -0.8) * sway
    radius = norm(point)
    in_figure, tier = radius < rings, floor(radius / span)
    is_petal = radius < span * (1 - whirl)
    repeats = mix(26.0 - whirl * 14.0, floor(motif * 3.0) * 2.0 + 6.0, is_petal)
    taper = fract(radius / span) ** (is_petal * 1.6 + 1.0) * mix(1.6 - whirl * 1.05, 0.6, is_petal)
    sectors = atan2(point.y, point.x) * repeats * (1 / tau) + tier * 0.5
    aside, pitch = pingpong(sectors, 0.5), radius * tau / repeats
    beyond = (aside + taper - 0.52) * pitch
    # One row runs around each shape. The ground is laid in rings, and cut to fit against that row.
    slot = mix(beyond, (0.5 - aside) * pitch + 2.0, beyond > 1.0)
    grid = mix(point, vec(slot, radius, sectors * 2.0), in_figure)
    cube = each("FLOOR", grid)
    offset = (grid - cube - 0.5) * (1.0, 1.0, 0.0)
    sides = 0.5 - abs(offset)
    edge = minimum(
        math("SMOOTH_MIN", sides.x, sides.y, 0.1),
        mix(radius - rings, minimum(rings - radius, abs(beyond - 1.0)), in_figure),
    )
    dice = random(vec(0.0, 0.0, at.seed * 7.0 + which + in_figure * 0.5) + cube)
    return Tessera(edge, dice, offset, in_figure, cube.x + 0.5, cube.y + 0.5, tier, motif)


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
        whirl = design > 1.5
        span = maximum(floor(rings * (0.74 - whirl * 0.49)), 1.0)
        hand = at.noise(tessera_size * 2.6)
        cube = _tesserae(at, side, count, rings, span, whirl, hand * 0.5 - 0.25)
        dice = cube.random
        lean = dot(cube.offset, dice - 0.5)
        # No two are cut alike: each is a little skew, and some are undersized.
        inside = cube.edge + lean * 0.2 + cube.offset.x * cube.offset.y * (dice.x - 0.5) * 0.7 + dice.z * -0.09
        face = remap(inside, -0.01, 0.08)
        loose = at.noise(0.7, detail=1, roughness=0.4, lacunarity=3.3) + dice.y * 0.045 + (damage * 0.25 - 0.8)
        lost = (loose > 0.0) * saturate(damage * 9.0)
        top = mix(lean * 0.15 + 0.06, -0.025, lost)
        height = (top * face + hand * (lost * 0.4 + 0.1) - 0.13) * tessera_size

    with frame("Figure"):
        is_swapped = fract(cube.motif * 5.0) > 0.5
        first, second = mix(red_stone, yellow_stone, is_swapped), mix(yellow_stone, red_stone, is_swapped)
        petal = mix(mix(first, second, cube.column < -3.0), white_stone, cube.column < -4.0)
        rosette = mix(mix(petal, black_stone, cube.column > -1.0), white_stone, cube.column > 0.0)
        rosette = mix(rosette, mix(yellow_stone, white_stone, is_swapped), cube.column > 1.0)
        rosette = mix(rosette, mix(second, white_stone, cube.row > span * 0.12), cube.row < span * 0.2)
        tooth = mix(white_stone, mix(black_stone, red_stone, (cube.tier + is_swapped) % 2.0), cube.column < 0.0)
        figure = mix(rosette, tooth, cube.tier + whirl)
        figure = mix(figure, black_stone, (abs(cube.row - span - 0.5) < 0.5) + (cube.row > rings - 1.0))
        across, up = abs(cube.column), abs(cube.row)
        from_edge, corner = count * 0.5 - maximum(across, up), count - across - up
        field = mix(white_stone, black_stone, (from_edge < 1.0) + _between(from_edge, 3.0, 4.0))
        field = mix(field, mix(first, second, corner > count * 0.23), (from_edge > 5.0) * (corner < count * 0.29))
        laid = mix(mix(field, figure, cube.in_figure), mix(white_stone, black_stone, dice.y > 0.94), plain)
        # Each cube rounds the picture's colour its own way, so that it is flat where the picture is smooth.
        shade = each("FLOOR", each("POWER", picture.color, 0.5) * LEVELS + dice.x) * (1 / LEVELS)
        laid = mix(laid, mix((shade * shade).to(Color), picture.color, 0.35) * 0.8 + 0.03, picture.given)

    with frame("Wear"):
        grain = at.noise(0.007, detail=1, roughness=0.8)
        stains = at.noise(0.9, detail=3, roughness=0.65, lacunarity=2.6)
        net = cells(at, 1.5, uv=vec(0.4, -0.3) * stains + at.uv)
        stone = blend("MULTIPLY", laid, DIRT, dice.y**4 * 0.6) * (dice.x * 0.5 + grain * 0.7 + 0.36)
        stone = mix(stone, white_stone, dice.z**3 * grain * 0.3)
        # The bed keeps the print of each lost cube, and is dark beside those that are left.
        socket = remap(loose - dice.y * 0.045, -0.02, -0.002, 0.5, 1.3) * (1.2 - face * 0.35)
        bed = grout * ((grain * 2.0 - 0.1) * mix(stains * -2.0 + 1.9, socket, lost))
        cover = remap(face, 0.2, 0.5) * (1 - lost)
        dirt = saturate(stains * 4.0 + hand - 2.25) * weathering * 1.2
        crack = (
            saturate(stains * 6.0 + (damage * 3.0 - 3.1))
            * remap(net.edge + lean * 0.01, 0.004, 0.001)
            * saturate(damage * 9.0)
        )
        paving = blend("MULTIPLY", mix(bed, stone, cover), DIRT, dirt) * (1 - crack * 0.75)
    return Channels(paving, saturate(0.95 - cover * (0.68 - dirt * 0.4 - dice.z * 0.35)), height=height)
