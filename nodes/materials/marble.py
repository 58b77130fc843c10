"""White marble."""

from ...core.parameters import amount, color, length, linear
from ..graph import (
    Color,
    Float,
    blend,
    mix,
    remap,
    saturate,
    vec,
)
from ..patterns.veins import veins
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

AGE = linear("#cdbf9f")

# Rain streaks a plaque's face, and its mesh says where more lodges: in the cuts. No plaque is low enough for splashes.
_PLAQUE_GRIME = {"coverage": 0.15, "dirt": "#6b6557", "streak_width": 0.09, "ground_level": -10_000}


@material(
    tile=("vein_spacing", 6),
    bsdf={"IOR": 1.55},
    wear=("weathering",),
    on_plaque={"veining": 0.28, "polish": 0.05, "weathering": 0.48, "grime": _PLAQUE_GRIME},
)
def marble(
    at: Site,
    stone: Color = color("#dfdfdc", "Colour of the stone"),
    vein: Color = color("#5f636b", "Colour of the veins"),
    vein_spacing: Float = length(0.7, 0.05, 5.0, "Distance between the bold veins"),
    vein_width: Float = length(0.02, 0.001, 0.2, "Width of a bold vein"),
    veining: Float = amount(0.85, "How strongly the veins show"),
    polish: Float = amount(0.7, "From sawn to a mirror finish"),
    weathering: Float = amount(0.15, "Yellowing, and a surface turned to sugar"),
) -> Channels:
    """White stone with branching veins at two scales."""
    pattern = veins(at, vein_spacing, vein_width)
    crystals = at.noise(0.006, detail=1, roughness=0.7)
    stains = at.noise(1.1, detail=3, roughness=0.7, stretch=(1.0, 1.0, 0.3))
    # The stone has been sheared along its veins, so its smoky wisps are drawn out the same way.
    sheared = at.drifted(vec(at.position.z + at.position.y + stains * (vein_spacing * 0.5), 0.0))
    wisps = sheared.noise(vein_spacing * 0.3, detail=5, roughness=0.62, stretch=(1.0, 0.4, 0.4), lacunarity=2.2)
    threads = remap(abs(wisps - 0.53), 0.03, 0.0) ** 2 * saturate(pattern.cloud * 1.6 + stains * 3.0 - 1.25)
    smoke = saturate(wisps * 3.4 - 1.55) ** 1.5 * (pattern.cloud + 0.4)
    marks = (
        saturate(pattern.bold * (wisps * 2.2) + pattern.fine * 0.6 + pattern.cloud * 0.5 + threads * 0.6 + smoke)
        * veining
    )
    age = saturate(stains * 3.5 + (weathering - 1.75)) * saturate(weathering * 2.0)
    body = blend(
        "MULTIPLY", mix(stone, vein, marks), AGE, age + pattern.cloud * saturate(wisps * -8.0 + 3.8) * veining
    ) * (crystals * 0.2 + 0.88)
    roughness = saturate(0.6 - polish * 0.55 + marks * 0.08 + age * 0.3 + crystals * 0.06)
    return Channels(body, roughness, height=(crystals - 0.5) * ((1 - polish) * 0.0002 + weathering * 0.0005))
