"""Granite, as it crops out."""

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, blend, frame, mix, remap, saturate, vec
from ..patterns.lichen import GREY, YOLK
from ..patterns.rock import chips
from ..patterns.streaks import runs
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

MICA, IRON, PATINA = linear("#2b2a2b"), linear("#dcb68c"), linear("#706d67")
WEATHERED = linear("#a3a19b")  # It multiplies the crystals, as the iron does.


@material(tile=("sheet_size", 3), bsdf={"Specular IOR Level": 0.35}, wear=("weathering", "lichen"))
def granite(
    at: Site,
    feldspar: Color = color("#b5ab9f", "Colour of the pale crystals"),
    quartz: Color = color("#8a8987", "Colour of the glassy crystals"),
    crystal_size: Float = length(0.005, 0.001, 0.05, "Width of a crystal"),
    mica: Float = amount(0.45, "Black crystals"),
    sheet_size: Float = length(1.2, 0.2, 10.0, "Width of the slabs that peel from the face"),
    sheeting: Float = amount(0.6, "Depth of their steps and cracks; 0 is a sawn face"),
    weathering: Float = amount(0.55, "Grey patina, rust and dark runs of water"),
    lichen: Float = amount(0.5, "Crusts of lichen"),
) -> Channels:
    """Crystals of feldspar, quartz and mica, in rock that peels in sheets and carries lichen."""
    with frame("Sheets"):
        swell = at.noise(sheet_size, detail=2, roughness=0.38, lacunarity=3.0)
        pitted = at.noise(0.075, detail=2, roughness=0.42, lacunarity=2.9)
        slab = chips(at, sheet_size * 0.42, vec(1.3, -1.0, 0.8) * swell + pitted * 0.06)
        depth = (swell * 3.4 + slab.facet * 1.1 + pitted * 0.12 + slab.random.x * 0.2) % 1.0
        step = saturate(depth * 18.0) - depth
        relief = (step * 0.012 + slab.facet * 0.13 + swell * 0.12 - 0.07) * sheet_size

    with frame("Crystals"):
        grain = at.noise(crystal_size * 2.2, detail=1, roughness=0.7, lacunarity=2.8)
        # Two bent lattices give crystals with straight sides. The large ones are all feldspar.
        bend = vec(1.6, -1.2, 1.0) * grain
        small = chips(at, crystal_size, bend).random
        is_small = chips(at, crystal_size * 3.1, vec(7.0, 5.0, -6.0) * pitted + bend * 0.3).random.x < 0.86
        glassy, black = (small.x < 0.42) * is_small, (small.y + grain < mica * 0.4 + 0.45) * is_small
        shade = mix(0.7, small.z * 0.65 + 0.13, is_small) + grain
        rock = mix(mix(feldspar, quartz, glassy) * shade, MICA, black * 0.92)

    with frame("Weather"):
        stains = at.noise(sheet_size * 1.6, detail=3, roughness=0.75, lacunarity=3.2)
        # Where a sheet has just come off, under the next one's edge, the rock is still fresh.
        old = saturate(stains * 7.0 - depth * 0.9 + slab.random.z * 0.4 - 2.5) * weathering
        rock = blend("MULTIPLY", rock, IRON, remap(stains, 0.47, 0.3) * weathering * 1.3)
        rock = blend(
            "MULTIPLY", mix(rock, PATINA, old * 0.4), WEATHERED, (old + weathering * 0.3) * (2.5 - pitted * 4.0)
        )
        seam = remap(depth, 0.85, 1.0) ** 3 * 0.8 + remap(slab.edge, 0.02, 0.005) * (slab.random.y > 0.75)
        dirt = seam * saturate(pitted * 3.0 + stains * 3.0 - 2.4) * saturate(sheeting * 2.0) * 0.7
        wet = runs(at, 0.3, 0.0, stains * 2.0 - 0.7) * weathering

    with frame("Lichen"):
        # A crust stands proud and hides the crystals. It has a dark margin, a pale growing rim and a cracked heart.
        grown = at.noise(0.13) + grain * 0.25 + pitted * 0.45 + swell * 0.7 + (lichen * 0.3 - 1.505)
        has_lichen = saturate(lichen * 6.0)
        crust = saturate(grown * 70.0) * has_lichen
        cracked = remap(grown, 0.0, 0.08, 0.3, 1.0) * ((small.x < 0.25) * -0.45 + small.y * -0.3 + grain * -0.5 + 0.1)
        thallus = mix(GREY, YOLK, saturate(stains * -30.0 + 13.0) * 0.7) * (cracked + 1.35)
        rock = mix(rock * (remap(grown, -0.04, -0.01) * has_lichen * -0.38 + 1.0), thallus, crust)
        rock = rock * ((1 - dirt) * (1 - wet * 0.8))
    rough = pitted * 0.02 + grain * (crystal_size * 0.25) + relief - 0.01
    height = rough * (saturate(sheeting * 1.6) * (sheeting + 0.4)) + crust * 0.0012
    return Channels(rock, saturate(0.68 + old * 0.25 + crust * 0.3 - glassy * 0.2 - black * 0.2), height=height)
