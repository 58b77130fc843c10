"""Rubber."""

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, frame, maximum, mix, pingpong, remap, saturate
from ..patterns.cracks import cracks
from ..patterns.scratches import scratches
from ..patterns.surveyed import surveyed
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

BLOOM, SCUFF = linear("#463d35"), linear("#5c5b5e")


@material(
    tile=("groove_spacing", 32),
    needs="survey",
    wear=("scuffing", "perishing", "dried_mud"),
    bsdf={"Specular IOR Level": 0.22},
)
def rubber(
    at: Site,
    compound: Color = color("#313134", "Colour of the rubber"),
    gloss: Float = amount(0.5, "From dull to freshly moulded"),
    scuffing: Float = amount(0.55, "Grey scrapes and worn edges"),
    perishing: Float = amount(0.4, "Fine cracks and a brown bloom, from age"),
    dried_mud: Float = amount(0.45, "Dust and splashes, most of all in grooves"),
    mud: Color = color("#857b6c", "Colour of the mud"),
    groove_depth: Float = length(0.0, 0.0, 0.02, "Depth of a zigzag tread, for a mesh that has none"),
    groove_spacing: Float = length(0.035, 0.005, 0.3, "Distance from one groove to the next"),
) -> Channels:
    """Tyre rubber, scuffed and finely cracked, with dried mud in its grooves."""
    survey = surveyed(at)
    with frame("Relief"):
        grain = at.noise(0.004, detail=1, roughness=0.7, lacunarity=2.6)
        spacing = at.fit(groove_spacing)
        zigzag = pingpong(at.uv.x / spacing + pingpong(at.uv.y / spacing, 0.5) * 0.6, 0.5)
        groove = remap(zigzag, 0.17, 0.1) * saturate(groove_depth * 1000.0)
        height = grain * 0.00035 - groove * groove_depth

    with frame("Wear"):
        patches = at.noise(0.22, detail=4, roughness=0.75, lacunarity=2.6)
        splashed = at.noise(0.9) - 0.5
        scraped = saturate(patches * -9.0 + grain * 3.0 + 2.4) * 0.5 + scratches(at, 0.05, 1.25 - patches) * 0.7
        scuff = saturate(scraped + remap(survey.edge, 0.002, 0.0) * grain) * scuffing
        crack = cracks(at, 0.014, 0.0009, perishing).line
        aged = mix(compound, BLOOM, saturate(patches * 3.0 - 1.0) * perishing) * (grain * 0.4 + 0.85 - crack * 0.5)
        lodged = maximum(remap(survey.crevice, 0.008, 0.0), groove)
        caked = saturate((patches + splashed * 0.5 + grain * 0.3 + lodged * 0.26 + dried_mud * 0.3 - 0.94) * 9.0) * 0.6
        dust = saturate(caked + saturate(patches * 2.5 + splashed * 2.0 + lodged * 0.5 - 1.1) * 0.2) * saturate(
            dried_mud * 2.0
        )
    return Channels(
        mix(mix(aged, SCUFF, scuff), mud * (grain + 0.4), dust),
        mix(patches * 0.2 + 0.58 - gloss * 0.4, 0.92, scuff + dust * 1.6 + crack),
        height=height,
    )
