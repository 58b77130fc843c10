"""Geometric marble inlay."""

from typing import NamedTuple

from ...core.parameters import amount, color, integer, length, linear
from ..graph import (
    Color,
    Float,
    Scalar,
    floor,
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
from ..patterns.cracks import cracks
from ..patterns.veins import veins
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

FELDSPAR, LATH, OCHRE, SLATE, GROUT = (linear(c) for c in ("#c4a29c", "#93a878", "#a8703c", "#7f7f88", "#4a4238"))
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
    porphyry: Color = color("#614542", "Colour of the purple stone"),
    serpentine: Color = color("#4a5548", "Colour of the green stone"),
    yellow_marble: Color = color("#bfab80", "Colour of the yellow stone"),
    white_marble: Color = color("#d9d4c8", "Colour of the white stone"),
    joint_width: Float = length(0.002, 0.0003, 0.01, "Width of the joints"),
    wear: Float = amount(0.45, "Chips, cracks, dulled polish and pieces that have settled"),
) -> Channels:
    """Panels of porphyry, green serpentine, and yellow and white marble, with hairline joints."""
    with frame("Pieces"):
        side = at.fit(panel_size, 2)
        x, y = at.uv.x / side, at.uv.y / side
        inlay = _inlay(0.5 - pingpong(x, 0.5), 0.5 - pingpong(y, 0.5), design)
        odd = (floor(x) + floor(y)) % 2.0
        # The outer rings are cut in four.
        parts = (inlay.ring < 0.5) + 1.0
        dice = at.random(
            at.wrap(floor(x * parts), side / parts), at.wrap(floor(y * parts), side / parts) + inlay.ring * 0.25
        )

    with frame("Stones"):
        piece = at.moved(dice * 6.0)
        pattern = veins(piece, 0.14, 0.008)
        marks = saturate(pattern.bold + pattern.fine * 0.6 + pattern.cloud * 0.75)
        specks = piece.noise(0.0045, detail=1, stretch=(1.0, 0.6, 1.0))
        crystals = saturate(specks * 12.0 + pattern.cloud * 1.8 - 7.4)
        purple, green = (
            mix(porphyry, FELDSPAR, crystals * 0.4 + pattern.cloud * 0.1),
            mix(serpentine, LATH, crystals * 0.55 + pattern.cloud * 0.3),
        )
        yellow, white = mix(yellow_marble, OCHRE, marks * 0.85), mix(white_marble, SLATE, marks * 0.7)
        outer = mix(mix(white, yellow, odd), mix(green, purple, odd), inlay.ring)
        inner = mix(mix(yellow, white, odd), mix(purple, green, odd), inlay.ring - 2.0)
        stone = mix(outer, inner, inlay.ring - 1.0) * (dice.x * 0.5 + 0.58)

    with frame("Wear"):
        traffic = at.noise(1.3, detail=2, roughness=0.7, lacunarity=3.0)
        chips = at.noise(0.07, detail=2, roughness=0.6, lacunarity=2.9)
        crack = cracks(piece.bent(dice.x, 3.0, 2.0), 0.42, 0.0018, wear * (dice.y + 0.9))
        to_cut = inlay.cut * side
        joint = saturate(1.5 - to_cut * 2.0 / (joint_width * (chips * (wear * 5.0) + 0.8)))
        lost = saturate(
            (chips + traffic * 0.6 - to_cut * 7.0 + crack.stain * 0.06 + (wear * 0.25 - 0.94)) * 70.0
        ) * saturate(wear * 9.0)
        scuffs = saturate(traffic * 3.5 + chips * 1.0 + remap(to_cut, 0.025, 0.0) * 0.4 - 2.0) * wear
        stone = mix(
            stone * (((crack.piece - 0.5) * 0.5 + chips * 0.8 - traffic * 1.2) * wear + 1.0), DUST, scuffs * 0.25
        )
        stone = mix(stone, Color.of(BED) * (specks * 2.0 + lost * 0.45 - 0.6), saturate(lost * 4.0))
        floor_color = mix(
            stone, GROUT, joint * 0.9 + crack.line * 0.8 + (crack.stain + remap(to_cut, 0.015, 0.0)) * wear * 0.4
        )
    height = at.wave(at.uv.x, 0.47, at.wave(at.uv.y, 0.61) * 2.0) * (wear * 0.0012 + 0.0001)
    return Channels(
        floor_color, saturate(0.1 + dice.y * 0.1 + scuffs * 0.7 + (joint + lost + crack.line) * 0.7), height=height
    )
