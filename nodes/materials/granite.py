"""Granite, as it crops out."""

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, frame, mix, remap, saturate, vec
from ..patterns.lichen import crusts
from ..patterns.rock import chips
from ..patterns.streaks import runs
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

MICA, IRON, PATINA = linear("#2b2a2b"), linear("#a07a52"), linear("#706d67")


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
        pitted = at.noise(0.06, detail=2, roughness=0.5, lacunarity=2.7)
        slab = chips(at, sheet_size * 0.42, vec(1.3, -1.0, 0.8) * swell + pitted * 0.06)
        depth = (swell * 3.4 + slab.facet * 1.1 + pitted * 0.12 + slab.random.x * 0.2) % 1.0
        step = saturate(depth * 18.0) - depth
        relief = (step * 0.012 + slab.facet * 0.13 + swell * 0.12 - 0.07) * sheet_size
        height = (pitted * 0.02 + relief - 0.01) * saturate(sheeting * 1.6) * (sheeting + 0.4)

    with frame("Crystals"):
        grain = at.noise(crystal_size * 1.3, detail=1, roughness=0.6)
        glassy = saturate(at.noise(crystal_size * 1.6) * 16.0 - 7.8)
        black = saturate(grain * -22.0 + (mica * 3.2 + 7.3))
        rock = mix(mix(feldspar, quartz, glassy) * (grain + 0.5), MICA, black * 0.9)

    with frame("Weather"):
        stains = at.noise(sheet_size * 1.6, detail=3, roughness=0.75, lacunarity=3.2)
        # Where a sheet has just come off, under the next one's edge, the rock is still fresh.
        old = saturate(stains * 7.0 - depth * 0.9 + slab.random.z * 0.4 - 2.5) * weathering
        rock = mix(rock, Color.of(IRON) * (grain + 0.4), remap(stains, 0.47, 0.3) * weathering * 0.9)
        rock = mix(rock, Color.of(PATINA) * (pitted + grain * 0.7), old * 1.1)
        crust = crusts(at, 0.14, lichen, stains * 0.35 - 0.13, grain)
        rock = mix(rock, crust.color * 1.3, crust.cover * 1.3)
        seam = remap(depth, 0.85, 1.0) ** 3 * 0.6 + remap(slab.edge, 0.02, 0.0) * (slab.random.y > 0.55)
        dirt = seam * saturate(pitted * 3.0 + stains * 3.0 - 2.4) * saturate(sheeting * 2.0) * 0.65
        wet = runs(at, 0.3, 0.0, stains * 2.0 - 0.7) * weathering
        rock = rock * ((1 - dirt) * (1 - wet * 0.8))
    return Channels(rock, 0.68 + old * 0.25 - glassy * 0.15 - black * 0.15, height=height)
