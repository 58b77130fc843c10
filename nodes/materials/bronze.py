"""Hammered bronze."""

from dataclasses import replace

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, frame, math, maximum, mix, ramp, remap, saturate, shading, vec
from ..patterns.cells import cells
from ..patterns.surveyed import surveyed
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

TARNISH_TO_HIGHLIGHT = {0.0: "#2a1808", 0.25: "#78350f", 0.45: "#92400e", 0.75: "#f59e0b", 1.0: "#fef3c7"}
PALE_VERDIGRIS, OXIDE = linear("#6b7563"), linear("#2b2419")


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
        # Each blow leaves a round dish, and they run together only where he has struck hard.
        ridge = math("SMOOTH_MIN", dent.reach * dent.reach, blows * 1.3 - 0.15, 0.22)
        height = (ridge * 0.21 - blows * 0.28 + 0.07) * (dent_size * hammering)

    with frame("Metal"):
        survey, upward = surveyed(at), shading.normal().z
        # Cloths and hands reach the edges and the shoulders, and miss the seams and the undersides, where damp stays.
        rubbed = remap(survey.edge, 0.006, 0.0) * polish
        sheltered = maximum(remap(survey.crevice, 0.03, 0.0), upward * -0.6)
        handling = at.noise(0.42, detail=1, roughness=0.5, lacunarity=2.7)
        mottle = at.noise(0.05, detail=3, roughness=0.85, lacunarity=2.4)
        runs = at.noise(0.045, detail=2, roughness=0.7, stretch=(1.0, 1.0, 0.09), lacunarity=2.9)
        specks = at.noise(0.0048)
        worn = handling * 1.5 + rubbed * 0.5 - sheltered * 0.2 + (0.15 - tarnish * 0.7)
        # Tarnish is a skin. It wears through in islands with sharp shores, first on the rims of the marks.
        skin = worn + mottle * 0.9 + (ridge - blows * 0.6) * 0.3 - runs * 0.45 + specks * 0.2
        pits = saturate((specks + mottle * 0.35) * -16.0 + 7.3)
        bright = skin * 0.7 + saturate(skin * 16.0 - 14.0) * 0.11 - pits * 0.25 - 0.1
        metal = mix(alloy * saturate(bright * bright * 1.25 + 0.04), ramp(bright, TARNISH_TO_HIGHLIGHT), 0.1)

    with frame("Verdigris"):
        damp = runs * 0.75 - mottle * 0.7 - handling * 0.85 + sheltered * 0.3 - rubbed * 0.3 - ridge * 0.1
        damp, corrodes = damp + (verdigris * 0.62 + 0.185), saturate(verdigris * 8.0)
        # The metal blackens first. A green film follows, and a chalky crust grows on that.
        black = saturate(damp * 7.0 + specks * 0.8 + 0.3) * corrodes
        crust = saturate(damp * 14.0 + specks * 3.0 - 1.6) * corrodes
        green = mix(verdigris_color, PALE_VERDIGRIS, damp * 3.5 + specks * 2.2 - 1.45) * (mottle * 2.0 - 0.15)
        metal = mix(mix(metal, OXIDE, black * 0.85), green, crust)
    roughness = mix(saturate(0.76 - polish * 0.3 - worn * 0.18 - bright * 0.12), 0.8, (black + crust) * 0.5)
    bare = saturate(1 - crust - black * 0.4)
    return Channels(metal, roughness, bare, height, anisotropy=brushing * bare)
