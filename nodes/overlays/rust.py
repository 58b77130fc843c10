"""Rust."""

from ...core.parameters import amount, color, length
from ..graph import Color, Float, blend, frame, maximum, minimum, mix, remap, saturate, shading
from ..patterns.corrosion import RUN_OFF, rusted
from ..patterns.flaking import bleeding, flaking
from ..patterns.streaks import runs
from ..patterns.surveyed import hollow, painted, surveyed
from ..surface.channels import Channels
from ..surface.definitions import overlay
from ..surface.site import Site


@overlay(by_slope=True, order=28, painted="rust", needs="survey")
def rust(
    at: Site,
    under: Channels,
    coverage: Float = amount(0.5, "How much has rusted; at 0, only where you paint"),
    tint: Color = color("#ffffff", "Multiplies the colours of the rust"),
    patch_size: Float = length(0.3, 0.02, 10.0, "Distance from one patch to the next"),
    at_edges: Float = amount(0.7, "How much it favours edges, crevices and joints"),
    staining: Float = amount(0.7, "Runs below the rust"),
    run_length: Float = length(0.5, 0.02, 1.0, "How far those reach from an edge"),
) -> Channels:
    """Starts at edges and in crevices, spreads in scabs, and runs down in stains."""
    survey, upward = surveyed(at), shading.normal().z
    with frame("Scabs"):
        from_edge = minimum(survey.edge, survey.crevice)
        exposed = maximum(remap(from_edge / patch_size, 0.22, 0.0) ** 2, hollow(under.height) * 0.6) * at_edges
        natural = (exposed * 0.45 + saturate(upward) * 0.06 + at.noise(patch_size * 6.0) * 0.4 - 0.17) * saturate(
            coverage * 4.0
        )
        loss = maximum(natural + coverage * 0.62, painted("rust")) + minimum(coverage * 10.0 - 1.0, 0.0) * 0.05
        scab = flaking(at, patch_size, loss)
        iron = rusted(at, remap(scab.distance / patch_size, 0.0, 0.1))
        # Pinholes break out ahead of a scab.
        near = remap(scab.distance / patch_size, -0.09, 0.0) * saturate(loss * 8.0)
        eaten = maximum(scab.gone, saturate((near * 0.16 - iron.grain + 0.23) * 25.0) * saturate(near * 4.0))

    with frame("Stains"):
        from_edges = runs(at, patch_size * 0.13, from_edge / run_length, coverage - 0.05) * saturate(coverage * 4.0)
        bled = maximum(bleeding(at, patch_size, loss, patch_size * 0.1), from_edges) * remap(abs(upward), 0.95, 0.7)
        stain = maximum(bled * staining, near * near * 0.4)
        stained = blend("MULTIPLY", under.color, RUN_OFF, stain * 1.3)
    return under.covered(saturate(eaten + stain * 0.6))._replace(
        color=mix(stained, iron.color * tint, eaten + stain * 0.3),
        roughness=mix(under.roughness, 0.9, eaten + stain * 0.5),
        normal=mix(under.normal, shading.bump(iron.grain * 0.0014, under.normal), eaten),
    )
