"""A coat of paint, or a road marking."""

from ...core.parameters import amount, color, length, linear, number
from ..graph import Color, Float, Vector, frame, luminance, maximum, minimum, mix, remap, saturate, shading
from ..patterns.flaking import flaking
from ..patterns.surveyed import hollow, painted, surveyed
from ..surface.channels import Channels
from ..surface.definitions import overlay
from ..surface.site import Site

PRIMER, GRIME = linear("#a39d90"), linear("#8f8672")


def _inside_marking(marking: Vector, width: Float, offset: Float, dash: Float, gap: Float) -> Float:
    """Metres inside the outline. `marking` has the metres to the right of a curve, along it, and from its ends."""
    period = dash + gap
    dashes = dash * 0.5 - abs((marking.y + gap * 0.5) % period - period * 0.5) + (gap < 0.001)
    return minimum(minimum(width * 0.5 - abs(marking.x - offset), dashes), marking.z - 0.01)


@overlay(order=5, painted="paint", needs="survey", follows="marking")
def paint(
    at: Site,
    under: Channels,
    marking: Vector,
    use_marking: Float,
    tint: Color = color("#47707a", "Colour of the paint"),
    coverage: Float = amount(1.0, "How much was painted; at 0, only where you paint"),
    peeling: Float = amount(0.4, "How much has flaked or worn off"),
    patch_size: Float = length(0.45, 0.02, 10.0, "Width of a bare patch; its flakes are a tenth of that"),
    thickness: Float = length(0.0012, 0.0, 0.01, "Thickness of the coat, which shows at its broken edges"),
    gloss: Float = amount(0.45, "From chalky to enamel"),
    line_tint: Color = color("#d3cfc2", "Along a curve: colour of the line"),
    width: Float = length(0.12, 0.005, 20.0, "Along a curve: width of the line"),
    offset: Float = number(0.0, -50.0, 50.0, "Along a curve: how far to its right the line runs", "m"),
    dash: Float = length(3.0, 0.02, 100.0, "Along a curve: length of a dash"),
    gap: Float = length(0.0, 0.0, 100.0, "Along a curve: length between dashes; 0 draws a solid line"),
) -> Channels:
    """A coat of paint that cracks and peels from what is under it, or along a curve a worn road marking."""
    survey, sunk = surveyed(at), hollow(under.height)
    weather = at.noise(patch_size * 4.5, detail=1, roughness=0.6, stretch=(1.0, 1.0, 0.55))
    runs = at.noise(patch_size * 0.6, detail=3, roughness=0.7, stretch=(1.0, 1.0, 0.18))
    grain = at.noise(patch_size * 0.075, detail=2, roughness=0.65)

    with frame("Where it was painted"):
        line = saturate((_inside_marking(marking, width, offset, dash, gap) + (grain - 0.5) * 0.014) * 500.0)
        by_hand = painted("paint")
        coat = maximum(mix(coverage, line * coverage, use_marking), by_hand)

    with frame("Where it has come off"):
        # Damp lifts paint at the foot of a wall, and knocks take it off edges. On a road, tyres grind it off.
        damp = saturate(1 - survey.above_foot / 0.9) * saturate(1.0 - abs(shading.normal().z) * 1.5)
        causes = (damp * damp * 0.3 + remap(survey.edge, 0.07, 0.0) * 0.27) * (1.0 - use_marking)
        spread = (weather - 0.5) * 0.9 + causes
        loss = (spread + 0.2) * saturate(peeling * 4.0) + peeling * peeling * 0.5 + peeling**8.0
        flakes = flaking(at, patch_size * mix(1.0, 0.4, use_marking), maximum(loss, 1 - maximum(coverage, by_hand)))
        near = saturate(flakes.distance / patch_size * 7.0 + 1.0)
        scuffed = mix(near * 0.14 + runs * 0.2 - 0.825, runs * 0.7 + loss * 0.5 + sunk * 0.08 - 1.04, use_marking)
        chipped = saturate((grain + scuffed) * mix(70.0, 9.0, use_marking)) * saturate(peeling * 10.0)
        painted_here = saturate(coat * 50.0)
        held = (1 - flakes.gone) * (1 - chipped) * painted_here

    with frame("Colour"):
        crazing = saturate(near * near - abs(grain - 0.5) * 32.0) * saturate(peeling * 10.0)
        faded = saturate(weather * 2.6 - runs * 2.4 + 0.3) * peeling
        tint = mix(tint, line_tint, use_marking)
        chalked = mix(tint, tint * 0.6 + (luminance(tint) * 0.3 + 0.1), faded * 1.3)
        dirt = saturate((runs * 2.6 + grain * 0.5 + near * 0.3 + damp * 0.5 - 1.35) * peeling * 1.7)
        soiled = mix(chalked, chalked * Color.of(GRIME), dirt) * (1.0 - sunk * 0.3 - crazing * 0.6)
        film = mix(soiled, under.color, (use_marking * 0.45 + 0.06) * peeling) * (flakes.rim * 0.15 + 1.0)
        # The primer holds a little longer, and the lifted edge shades what lies beside it.
        primed = saturate(((grain - 0.46) * 0.1 - flakes.distance / patch_size) * 300.0) * (1.0 - use_marking)
        shade = saturate(1 - flakes.distance / (thickness * 3.0 + 1e-5)) * flakes.gone * painted_here
        bare = mix(under.color, PRIMER, primed * painted_here * 0.6) * (1.0 - shade * 0.55)

    filled = mix(under.normal, shading.normal(), held * 0.35)
    # The coat curls up toward its break, and then drops to what is under it.
    curl = saturate(flakes.distance / (patch_size * 0.025) + 1.0)
    lifted = saturate(flakes.distance / (thickness * -2.5 - 1e-5)) * (curl * curl * 1.2 + 1.0) * thickness
    normal = mix(under.normal, shading.bump(lifted, filled), painted_here)
    sheen = saturate(0.88 - gloss * 0.75 + faded * 0.4 + dirt * 0.3 + use_marking * 0.2)
    return under.covered(held)._replace(
        color=mix(bare, film, held),
        roughness=mix(under.roughness, sheen, held),
        normal=normal,
    )
