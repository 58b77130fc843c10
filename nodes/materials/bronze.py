"""Hammered bronze."""

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, frame, mix, ramp, saturate
from ..patterns.cells import cells
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

TARNISH_TO_HIGHLIGHT = {0.0: "#2a1808", 0.25: "#78350f", 0.45: "#92400e", 0.75: "#f59e0b", 1.0: "#fef3c7"}
PALE_VERDIGRIS = linear("#7ba08d")


@material(
    tile=("dent_size", 36),
    metal=True,
    on_plaque={"tarnish": 0.68, "polish": 0.3, "verdigris": 0.14, "hammering": 0.3, "dent_size": 0.016},
)
def bronze(
    at: Site,
    alloy: Color = color("#b09d7c", "Colour of the bare metal"),
    dent_size: Float = length(0.028, 0.003, 0.3, "Width of a hammer mark"),
    hammering: Float = amount(0.5, "Depth of the hammer marks"),
    polish: Float = amount(0.6, "How bright the high places are rubbed"),
    tarnish: Float = amount(0.5, "Brown tarnish, darkest in the hollows"),
    brushing: Float = amount(0.55, "How far highlights are drawn out; Cycles shows it"),
    verdigris: Float = amount(0.0, "Green corrosion in the hollows and in runs"),
    verdigris_color: Color = color("#3f6b5e", "Colour of the corrosion"),
) -> Channels:
    """Hammered, anisotropic metal that ranges from dark tarnish to pale highlights, with optional verdigris."""
    dent = cells(at, dent_size, solid=True)
    ridge = dent.reach * dent.reach
    height = (ridge * (1.3 - ridge * 0.75) - 0.5) * (dent_size * hammering * (dent.random.y * 0.03 + 0.16))

    with frame("Metal"):
        handling = at.noise(0.8, detail=6, roughness=0.72)
        scratches = at.noise(0.02, detail=2, roughness=0.8, stretch=(1.0, 1.0, 16.0))
        bright = handling * 0.6 + ridge * 0.2 + scratches * 0.14 + dent.random.x * 0.03 + (0.5 - tarnish * 0.7)
        metal = mix(alloy * saturate(bright * bright * 1.5 + 0.08), ramp(bright, TARNISH_TO_HIGHLIGHT), 0.22)

    with frame("Verdigris"):
        runs = at.noise(0.4, detail=6, roughness=0.8, stretch=(1.0, 1.0, 0.25))
        crust = saturate((runs - ridge * 0.16 - handling * 0.6) * 6.0 + (verdigris * 3.2 - 2.1)) * saturate(
            verdigris * 8.0
        )
        metal = mix(metal, mix(verdigris_color, PALE_VERDIGRIS, runs * 3.0 + scratches - 2.0), crust)
    roughness = mix(saturate(0.64 - polish * 0.3 - bright * 0.26 + scratches * 0.08), 0.85, crust)
    return Channels(metal, roughness, 1 - crust, height, anisotropy=brushing * (1 - crust))
