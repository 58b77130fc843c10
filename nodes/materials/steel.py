"""Steel."""

from ...core.parameters import amount, color, integer, length, linear
from ..graph import Color, Float, blend, frame, maximum, mix, remap, saturate, shading, vec
from ..patterns.cells import cells
from ..patterns.corrosion import RUN_OFF, rusted
from ..patterns.flaking import bleeding, flaking
from ..patterns.scratches import scratches
from ..patterns.surveyed import surveyed
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

BRIGHT, MILL_SCALE, ZINC, IRON = (linear(c) for c in ("#c3c4c5", "#77787b", "#adb2b5", "#58595b"))
PRIMER, CHALK, DIRT = (linear(c) for c in ("#a79c8a", "#aab0ac", "#4a433a"))


@material(tile=("chip_size", 8), widest=4.0, needs="survey", wear=("chipping", "rusting", "scratching", "dirt"))
def steel(
    at: Site,
    finish: Float = integer(1, 1, 4, "1 painted, 2 galvanised, 3 brushed, 4 cast"),
    paint: Color = color("#688086", "Colour of the paint"),
    gloss: Float = amount(0.65, "From matt to shining"),
    chipping: Float = amount(0.55, "Paint that has come off, and edges that are rubbed bright"),
    chip_size: Float = length(0.2, 0.02, 3.0, "Distance from one bare patch to the next"),
    rusting: Float = amount(0.55, "Rust in the bare patches, and runs from them"),
    scratching: Float = amount(0.3, "Scratches"),
    dirt: Float = amount(0.5, "Stains, and dirt in the crevices"),
) -> Channels:
    """Painted, galvanised, brushed or cast steel, with chips at its edges, scratches and rust."""
    painted, galvanised, brushed, cast = (abs(finish - kind) < 0.5 for kind in (1.0, 2.0, 3.0, 4.0))
    survey, rust = surveyed(at), rusted(at, 0.5)
    with frame("Chips"):
        on_edge, in_crevice = remap(survey.edge, 0.03, 0.0), remap(survey.crevice, 0.025, -0.002)
        knocked = at.noise(chip_size * 5.0)
        loss = (on_edge * on_edge * 0.42 + in_crevice * 0.3 + knocked * 0.75 + 0.17) * chipping
        crumbling = loss + (rust.grain - 0.5) * (chipping * 0.3)
        chip = flaking(at, chip_size, crumbling)
        # Rust creeps under the paint around a bare patch, and blisters it.
        creeping = saturate(at.noise(chip_size) * 6.0 + (chipping * 2.4 - 4.3)) * (painted * saturate(rusting * 2.0))
        height = (rust.grain - 0.5) * (cast * 0.0016 + painted * 0.00025 + galvanised * 0.00005)
        height = height + maximum(rust.grain - 0.5, 0.0) * creeping * 0.005
        # The step is too low for a bump to show, so its shadow is painted, under whatever paint is just above.
        above = flaking(at.drifted(vec(0.0012, 0.0012, 0.0025)), chip_size, crumbling)
        step = (chip.gone - above.gone) * painted

    with frame("Finish"):
        stains = at.noise(0.35, detail=3, roughness=0.8, stretch=(1.0, 1.0, 0.45), lacunarity=3.2)
        scratch = scratches(at, 0.09, scratching)
        spangle = cells(at, 0.018, uv=at.uv + rust.grain * 0.012).random.x * galvanised
        brushing = (
            at.noise(0.004, detail=1, roughness=0.9, stretch=(0.012, 0.012, 1.0), lacunarity=3.0) - 0.5
        ) * brushed
        faded = mix(paint, CHALK, saturate(stains * 2.2 + shading.normal().z * 0.2 - 1.0) * dirt)
        faded = mix(faded * (stains * 0.9 + rust.grain * 0.25 + 0.42), PRIMER, saturate(-step) * 0.7)
        metal = mix(mix(mix(MILL_SCALE, ZINC, galvanised), BRIGHT, brushed), IRON, cast)
        metal = metal * (spangle * 0.3 + brushing * 0.6 + (stains - 0.5) * dirt + (rust.grain * cast * 0.5 + 0.85))
        metal = mix(metal, BRIGHT, maximum(remap(survey.edge, 0.005, 0.001) * chipping, scratch * 0.5))
        coated = saturate(1 - chip.gone - scratch * 0.8) * painted
        roughness = mix(spangle * -0.18 + brushing * 0.3 + cast * 0.14 + galvanised * 0.1 + 0.5, 0.58, coated)

    with frame("Rust and dirt"):
        eaten = saturate((chip.distance / chip_size * 4.0 + rusting + stains * 1.2 - on_edge * 0.2 - 0.8) * 7.0)
        eaten = eaten * chip.gone * saturate(rusting * 6.0)
        halo = remap(chip.distance / chip_size, -0.08, 0.005)
        eaten = maximum(
            eaten, saturate((halo * 0.13 + rust.grain + rusting * 0.1 - 0.77) * 30.0) * saturate(rusting * 2.0)
        )
        bled = maximum(bleeding(at, chip_size, loss + 0.05, 0.03), halo * stains) * saturate(rusting * 1.5)
        tone = mix(blend("MULTIPLY", mix(metal, faded, coated), RUN_OFF, bled), rust.color, eaten + bled * 0.25)
        grime = saturate(in_crevice * (stains * 3.0) + saturate(1.7 - stains * 4.0)) * dirt
        dull = saturate(eaten + grime * 0.7 + bled * 0.4)
    return Channels(
        mix(tone * (1 - saturate(step) * 0.7), DIRT, grime),
        mix(saturate(roughness + stains * 0.3 - gloss * 0.55), 0.85, dull),
        (1 - coated) * (1 - dull),
        height,
        anisotropy=brushed * 0.7,
    )
