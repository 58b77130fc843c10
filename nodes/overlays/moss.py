"""Moss."""

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, maximum, minimum, mix, remap, saturate, shading
from ..patterns.surveyed import GROUND_LEVEL, hollow, painted, surveyed
from ..surface.channels import Channels
from ..surface.definitions import overlay
from ..surface.site import Site

DEAD = linear("#574832")


@overlay(by_slope=True, order=40, painted="moss", needs="survey", rises=("ground_level", "damp_height"))
def moss(
    at: Site,
    under: Channels,
    coverage: Float = amount(0.5, "How much has grown; at 0, only where you paint"),
    lush: Color = color("#384321", "Colour of thick moss"),
    dry: Color = color("#72723a", "Colour of its tips and thin edges"),
    patch_size: Float = length(0.9, 0.05, 20.0, "Width of a patch"),
    on_ledges: Float = amount(0.6, "How much it favours faces that look up"),
    in_hollows: Float = amount(0.7, "How much it favours joints, pits and crevices"),
    damp_height: Float = length(1.2, 0.01, 50.0, "How far up from the foot it climbs"),
    ground_level: Float = GROUND_LEVEL,
) -> Channels:
    """Cushions of moss on ledges, in hollows and up the damp foot of walls."""
    survey = surveyed(at, ground_level)
    upward = shading.normal().z
    patches = at.noise(patch_size, detail=4, roughness=0.7, lacunarity=2.4)
    tufts = at.noise(0.014, detail=1, roughness=0.7)
    cushions = at.noise(0.06)
    sheltered = maximum(hollow(under.height), remap(survey.crevice, 0.2, 0.0)) * in_hollows
    climb = saturate(1 - survey.above_foot / damp_height) * (1 - abs(upward))
    natural = (
        upward * on_ledges * 0.24
        + sheltered * 0.26
        + climb**2 * 0.3
        + coverage * 0.36
        - 0.065
        + minimum(coverage * 5.0 - 0.5, 0.0)
    )
    vigour = patches + tufts * 0.25 + (cushions - 0.5) * 0.2 + maximum(natural, painted("moss") * 1.4 - 0.6) - 0.93
    grown = saturate(vigour * 24.0)
    green = mix(dry, lush, vigour * 7.0 + (0.75 - tufts * 1.2)) * (tufts * 1.3 + 0.4)
    green = mix(green, DEAD, saturate(cushions * -7.0 + 2.9) * 0.7) * (cushions * 1.6 + 0.25)
    stained = mix(under.color, lush * 0.6, saturate(vigour * 9.0 + 0.9) * 0.55)
    normal = mix(under.normal, shading.bump(tufts * 0.006 + cushions * 0.03), grown * 0.85)
    return under.covered(grown)._replace(
        color=mix(stained, green, grown),
        roughness=mix(under.roughness, 0.95, grown),
        normal=normal,
    )
