"""Hammered bronze."""

from dataclasses import replace

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, frame, maximum, mix, ramp, remap, saturate, shading, vec
from ..patterns.cells import cells
from ..patterns.scratches import scratches
from ..patterns.surveyed import surveyed
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

TARNISH_TO_HIGHLIGHT = {0.0: "#2a1808", 0.25: "#78350f", 0.45: "#92400e", 0.75: "#f59e0b", 1.0: "#fef3c7"}
PALE_VERDIGRIS = linear("#657f70")


@material(
    tile=("dent_size", 36),
    metal=True,
    needs="survey",
    wear=("tarnish", "verdigris"),
    on_plaque={"tarnish": 0.68, "polish": 0.3, "verdigris": 0.14, "hammering": 0.3, "dent_size": 0.016},
)
def bronze(
    at: Site,
    alloy: Color = color("#b39f78", "Colour of the bare metal"),
    dent_size: Float = length(0.024, 0.003, 0.3, "Width of a hammer mark"),
    hammering: Float = amount(0.5, "Depth of the hammer marks"),
    polish: Float = amount(0.6, "How bright the high places are rubbed"),
    tarnish: Float = amount(0.5, "Brown tarnish, darkest in the hollows"),
    brushing: Float = amount(0.55, "How far highlights are drawn out; Cycles shows it"),
    verdigris: Float = amount(0.18, "Green corrosion in the hollows and in runs"),
    verdigris_color: Color = color("#34483f", "Colour of the corrosion"),
) -> Channels:
    """Hammered, anisotropic metal that ranges from dark tarnish to pale highlights, with optional verdigris."""
    with frame("Hammer marks"):
        # The smith's blows crowd together in places and glance in others, which squeezes and stretches the marks.
        blows = at.noise(dent_size * 4.5)
        glance = blows * (dent_size * 3.0)
        struck = replace(at, position=vec(0.8, 0.6, -0.7) * glance + at.position, uv=vec(0.8, -0.7) * glance + at.uv)
        dent = cells(struck, dent_size, solid=True)
        ridge = dent.reach * dent.reach
        force = saturate(blows * 4.0 - 1.5)
        height = ((ridge * (1.3 - ridge * 0.75) - 0.5) * (force * 0.27 + 0.035) - blows * 0.22) * (
            dent_size * hammering
        )

    with frame("Metal"):
        survey = surveyed(at)
        # Cloths and hands reach the edges, and miss the seams and the undersides, where the damp stays.
        rubbed = remap(survey.edge, 0.005, 0.0) * polish
        sheltered = maximum(remap(survey.crevice, 0.035, 0.0), shading.normal().z * -0.75)
        handling = at.noise(0.5, detail=3, roughness=0.8, lacunarity=3.3)
        specks = at.noise(0.009, detail=1, roughness=0.8, lacunarity=2.6)
        scratch = scratches(at, 0.04, 0.85)
        pitted = saturate((specks + handling * 0.8) * -9.0 + 6.3)
        bright = handling * 1.35 + (ridge - 0.35) * force * 0.3 + specks * 0.16 + scratch * 0.35 - pitted * 0.2
        bright = bright + rubbed * 0.5 - sheltered * 0.22 + (0.13 - tarnish * 0.7)
        metal = mix(alloy * saturate(bright * bright * 1.5 + 0.06), ramp(bright, TARNISH_TO_HIGHLIGHT), 0.17)

    with frame("Verdigris"):
        runs = at.noise(0.12, detail=2, roughness=0.8, stretch=(1.0, 1.0, 0.2), lacunarity=3.4)
        damp = runs * 0.8 + specks * 0.4 + sheltered * 0.38 - ridge * 0.1 - handling * 0.7 - rubbed * 0.5
        crust = saturate(damp * 5.0 + (verdigris * 3.4 - 2.55))
        crust = crust * saturate(verdigris * 8.0)
        metal = mix(
            metal * saturate(1 - crust * 2.0),
            mix(verdigris_color, PALE_VERDIGRIS, runs * 2.0 + specks * 3.0 - 2.2),
            crust,
        )
    roughness = mix(saturate(0.66 - polish * 0.3 - bright * 0.36 + dent.random.x * 0.05), 0.85, crust)
    return Channels(metal, roughness, 1 - crust, height, anisotropy=brushing * (1 - crust))
