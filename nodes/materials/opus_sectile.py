"""Geometric marble inlay."""

from typing import NamedTuple

from ...core.parameters import amount, color, integer, length, linear
from ..graph import (
    Color,
    Float,
    Scalar,
    dot,
    floor,
    fract,
    frame,
    group,
    math,
    maximum,
    minimum,
    mix,
    norm,
    pingpong,
    remap,
    saturate,
    vec,
)
from ..patterns.cells import cells
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

FELDSPAR, LATH, OCHRE, SLATE, GROUT = (linear(c) for c in ("#c4a29c", "#93a878", "#8f7558", "#7f7f88", "#3a342c"))
BED, DUST = linear("#8c8271"), linear("#a59c8b")


class Inlay(NamedTuple):
    ring: Float  # From 0 in a panel's corners to 3 at its heart.
    cut: Float  # Distance to the nearest cut, in panels.


@group("Inlay")
def _inlay(a: Scalar, b: Scalar, design: Scalar) -> Inlay:
    """Three shapes, each inside the last. `a` and `b` are distances from the panel's two centre lines."""
    square, diamond, disc = maximum(a, b), (a + b) * 0.7071, norm(vec(a, b))
    star, octagon = minimum(square, diamond), maximum(square, diamond)
    designs = (
        (diamond - 0.3536, square - 0.25, diamond - 0.1768),
        (diamond - 0.3536, disc - 0.335, disc - 0.265),
        (diamond - 0.5, octagon - 0.34, octagon - 0.28),
        (star - 0.3536, octagon - 0.3, star - 0.19),
    )
    shapes = designs[0]
    for index, other in enumerate(designs[1:]):
        shapes = [
            mix(shape, swap, math("GREATER_THAN", design, index + 1.5))
            for shape, swap in zip(shapes, other, strict=True)
        ]
    outer, middle, inner = shapes
    cut = minimum(minimum(abs(outer), abs(middle)), minimum(abs(inner), 0.5 - square))
    return Inlay((outer < 0.0) + (middle < 0.0) + (inner < 0.0), cut)


@material(lie="ground", tile=("panel_size", 4), needs="wrap", wear=("wear",), bsdf={"IOR": 1.55})
def opus_sectile(
    at: Site,
    design: Float = integer(2, 1, 4, "1 nested squares, 2 roundels, 3 octagons, 4 stars"),
    panel_size: Float = length(0.9, 0.1, 4.0, "Side of one panel"),
    porphyry: Color = color("#553d3b", "Colour of the purple stone"),
    serpentine: Color = color("#3f4a40", "Colour of the green stone"),
    yellow_marble: Color = color("#baa985", "Colour of the yellow stone"),
    white_marble: Color = color("#d9d4c8", "Colour of the white stone"),
    joint_width: Float = length(0.002, 0.0003, 0.01, "Width of the joints"),
    wear: Float = amount(0.45, "Chips, cracks, dulled polish and pieces that have settled"),
) -> Channels:
    """Panels of porphyry, green serpentine, and yellow and white marble, with hairline joints."""
    with frame("Pieces"):
        side = at.fit(panel_size, 2)
        x, y = at.uv.x * (1 / side), at.uv.y * (1 / side)
        inlay = _inlay(0.5 - pingpong(x, 0.5), 0.5 - pingpong(y, 0.5), design)
        odd = (floor(x) + floor(y)) % 2.0
        # All but the heart of a panel is cut in four.
        is_quartered = inlay.ring < 2.5
        parts = is_quartered + 1.0
        column, row = floor(x * parts), floor(y * parts)
        dice = at.random(at.wrap(column, side / parts), at.wrap(row, side / parts) + inlay.ring * 0.25)
        chips = at.noise(0.08, detail=1, roughness=0.25, lacunarity=4.1)
        # Each panel has settled its own way, which breaks up what the floor reflects.
        tilt = (fract(x) - 0.5) * (odd - 0.5) + (fract(y) - 0.5) * (floor(x) % 2.0 - 0.5)
        height = (tilt * (side * 9.0) + chips) * (wear * 0.0016 + 0.0001)

    with frame("Stones"):
        piece = at.moved(dice * 6.0)
        flow = piece.noise(0.2, detail=4, roughness=0.62, stretch=(1.0, 0.55, 0.55), lacunarity=2.4)
        cloud = piece.noise(0.1, detail=2, roughness=0.8, lacunarity=3.3)
        specks = at.noise(0.0042)
        shard = cells(at, 0.17, uv=dice * 3.0 + vec(0.13, -0.1) * flow + at.uv)
        vein = remap(pingpong(flow + tilt * 0.3, 0.085), 0.022, 0.0)
        marks = saturate(vein * (cloud * 5.0 - 1.9) + saturate(flow * 4.0 + cloud * 2.0 - 3.1) * dice.y)
        # The red stone has specks of feldspar, and the green has laths that lie every way.
        purple = mix(porphyry, FELDSPAR, saturate(specks * 12.0 + cloud * 6.0 - 10.8) * 0.25 + marks * 0.05)
        lath = cells(at, 0.02)
        from_lath = maximum(abs(dot(lath.offset, lath.random - 0.5)) * 6.0, lath.reach)
        laths = saturate((lath.random.z * cloud * 1.7 - from_lath - 0.2) * 14.0)
        green = mix(serpentine, LATH, laths * 0.3 + marks * 0.12)
        yellow, white = mix(yellow_marble, OCHRE, marks), mix(white_marble, SLATE, marks * 0.85)
        # A mason has mended the floor here and there with the wrong stone.
        swapped = abs(odd - (dice.x < wear * 0.2))
        outer = mix(mix(white, yellow, swapped), mix(green, purple, odd), inlay.ring)
        inner = mix(mix(yellow, white, swapped), mix(purple, green, odd), inlay.ring - 2.0)
        stone = mix(outer, inner, inlay.ring - 1.0) * (dice.z * 0.45 + cloud * 0.95 + 0.17)

    with frame("Wear"):
        traffic = at.noise(1.3, detail=1, roughness=0.7, lacunarity=3.0)
        to_cut = minimum(inlay.cut * side, minimum(pingpong(x, 0.25), pingpong(y, 0.25)) * side + (1 - is_quartered))
        shattered = saturate((dice.x * 0.3 + traffic + (wear * 0.45 - 0.88)) * 12.0) * saturate(wear * 8.0)
        to_break = minimum(to_cut, shard.edge + (0.003 - shattered * 0.0027) + (shattered < 0.01))
        # The edges have crumbled, and a few shards have come out of their bed.
        is_lost = shard.random.x < shattered * (wear * 0.14)
        open_by = maximum((chips * chips * 0.05 + traffic * 0.02 + cloud * 0.03 - 0.041) * wear, 0.0) + is_lost
        joint = saturate((open_by + joint_width * 0.6 - to_break) * 900.0 + 0.3)
        scuffs = saturate(traffic * -4.0 + chips + 1.75) * wear
        grime = remap(to_break - open_by, 0.02, 0.0) * cloud * -1.5 + (shard.random.y - 0.5) * shattered * 0.9
        stone = mix(stone * ((grime + specks * 0.6 + traffic * -1.2 + 0.1) * wear + 1.0), DUST, scuffs * 0.15)
        # A loss is dark along its sides, where a bump could cast no shadow.
        bed = mix(GROUT, BED, minimum(open_by - to_break, shard.edge) * 110.0 + cloud * 5.0 - 2.9)
    roughness = saturate(dice.y * 0.14 + scuffs * (cloud - 0.05) + shattered * 0.06 + joint * 0.8 + 0.04)
    return Channels(mix(stone, bed * (specks * 0.8 + flow * 2.0 - 0.75), joint), roughness, height=height)
