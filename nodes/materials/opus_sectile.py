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

FELDSPAR, LATH, OCHRE, SLATE, GROUT = (linear(c) for c in ("#c4a29c", "#93a878", "#96734f", "#7f7f88", "#4a4238"))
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
        specks = piece.noise(0.006)
        crystals = saturate(specks * 16.0 + pattern.cloud * 1.8 - 11.0)
        purple, green = (
            mix(porphyry, FELDSPAR, crystals * 0.28 + pattern.cloud * 0.1),
            mix(serpentine, LATH, crystals * 0.35 + pattern.cloud * 0.3),
        )
        yellow, white = mix(yellow_marble, OCHRE, marks * 0.85), mix(white_marble, SLATE, marks * 0.7)
        outer = mix(mix(white, yellow, odd), mix(green, purple, odd), inlay.ring)
        inner = mix(mix(yellow, white, odd), mix(purple, green, odd), inlay.ring - 2.0)
        stone = mix(outer, inner, inlay.ring - 1.0) * (dice.x * 0.5 + 0.58)

    with frame("Wear"):
        traffic = at.noise(1.3, detail=2, roughness=0.7, lacunarity=3.0)
        chips = at.noise(0.09, detail=1, roughness=0.3, lacunarity=4.1)
        crack = cracks(piece.bent(dice.x, 3.0, 2.0), 0.4, 0.0022, wear * (dice.y + 1.1))
        # Pieces have been cut by hand, and their edges have crumbled.
        open_by = (chips * chips * 0.085 + traffic * 0.05 + specks * 0.008 + crack.stain * 0.012 - 0.051) * wear
        to_cut = inlay.cut * side
        joint = saturate((maximum(open_by, 0.0) + joint_width * 0.6 - to_cut) * 900.0 + 0.3)
        scuffs = saturate(traffic * 4.0 + chips + remap(to_cut, 0.03, 0.0) * 0.5 - 2.45) * wear
        aged = (
            crack.piece * 0.5 + chips * 0.5 + specks * 0.5 + traffic * -1.7 + remap(to_cut - open_by, 0.014, 0.0) * -0.9
        ) * wear + 1.0
        stone = mix(stone * aged, DUST, scuffs * 0.3)
        bed = mix(GROUT, BED, (open_by - to_cut) * 160.0) * (specks * 1.6 + 0.1)
        floor_color = mix(stone, bed, joint + crack.line * 0.75)
    roughness = saturate(dice.y * 0.1 + crack.piece * 0.05 + scuffs * 0.6 + (joint + crack.line) * 0.8 + 0.04)
    return Channels(floor_color, roughness, height=chips * (wear * 0.0014 + 0.0001))
