"""Rubber."""

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, frame, maximum, mix, pingpong, remap, saturate, shading
from ..patterns.scratches import scratches
from ..patterns.surveyed import surveyed
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

BLOOM, SCUFF = linear("#3b3530"), linear("#55555a")


@material(
    tile=("groove_spacing", 32),
    needs="survey",
    wear=("scuffing", "perishing", "dried_mud"),
    bsdf={"Specular IOR Level": 0.24},
)
def rubber(
    at: Site,
    compound: Color = color("#303033", "Colour of the rubber"),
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
        grain = at.noise(0.011, detail=2, roughness=0.75, lacunarity=2.4)
        spacing = at.fit(groove_spacing)
        zigzag = pingpong(at.uv.x / spacing + pingpong(at.uv.y / spacing, 0.5) * 0.6, 0.5)
        groove = remap(zigzag, 0.17, 0.1) * saturate(groove_depth * 1000.0)
        nicks = saturate(grain * -14.0 + (scuffing * 1.1 + 4.3))
        height = grain * 0.0003 - nicks * 0.0005 - groove * groove_depth

    with frame("Wear"):
        patches = at.noise(0.2, detail=4, roughness=0.72, lacunarity=2.5)
        splashed = at.noise(0.75)
        scraped = scratches(at, 0.07, 1.5 - splashed * 1.3) * 0.8 + remap(survey.edge, 0.003, 0.0) * grain * 1.3
        scuff = saturate(scraped + saturate(patches * -12.0 + grain * 5.0 + 2.3) * 0.5) * scuffing
        # Ozone opens short, wandering splits, in patches.
        split = abs(at.noise(0.016, stretch=(0.6, 0.6, 1.4)) + grain * 0.3 - 0.65)
        crack = saturate((patches * -0.16 + perishing * 0.06 + 0.058 - split) * 90.0) * saturate(perishing * 5.0)
        aged = mix(compound, BLOOM, saturate(splashed * 5.0 - patches * 3.0 - 0.6) * perishing) * (grain * 0.3 + 0.92)

    with frame("Mud"):
        lodged = maximum(remap(survey.crevice, 0.006, 0.0), groove)
        silt = patches * 0.8 + splashed * 0.4 + lodged * 0.17 + shading.normal().z * 0.03 + (dried_mud * 0.3 - 0.8)
        # Muddy water dries to a film with a pale rim. Thicker mud and flung drops stay as a crust.
        film = saturate(silt * 70.0) * (saturate(0.8 - silt * 22.0) * 0.08 + 0.04) + saturate(silt * 5.0 + 0.3) * 0.05
        caked = saturate((silt + grain * 0.3) * 16.0 - 4.4)
        dust = saturate(film * (grain * 2.0) + caked * 0.6) * saturate(dried_mud * 3.0)
    return Channels(
        mix(mix(aged, SCUFF, scuff), mud * (grain * 1.2 + 0.25), dust) * (1 - maximum(crack, nicks) * 0.55),
        mix(patches * 0.4 + 0.41 - gloss * 0.4, 0.92, scuff * 0.8 + dust * 2.6 + crack),
        height=height,
    )
