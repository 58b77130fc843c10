"""White marble."""

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, blend, fract, frame, mix, saturate, vec
from ..patterns.cells import cells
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
    on_plaque={"veining": 0.2, "polish": 0.05, "weathering": 0.38, "grime": _PLAQUE_GRIME},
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
    grain = at.noise(0.007)
    crystal = cells(at, 0.0045).random.x
    stains = at.noise(1.1, detail=2, roughness=0.7, stretch=(1.0, 1.0, 0.3), lacunarity=3.0)
    with frame("Veins"):
        # The stone has been sheared along its veins, so its smaller marks are drawn out the same way.
        sheared = at.drifted(vec(at.position.z + at.position.y + stains * (vein_spacing * 0.5), 0.0))
        wisps = sheared.noise(vein_spacing * 0.42, detail=5, roughness=0.56, stretch=(1.0, 0.55, 0.55), lacunarity=2.3)
        # A vein is a sheet. It is sharp where it meets the face, and fades on the side where it dips under it.
        dip = fract(wisps * 4.0 + crystal * 0.045 + 0.1)
        sheets = (dip**20.0 * 0.45 + dip**3.0 * 0.4) * saturate(pattern.cloud * 1.2 + stains * 2.5 - 0.75)
        bold = saturate(pattern.bold * (dip * 0.7 + grain * 1.2 + crystal * 0.25))
        flecks = saturate((grain + pattern.cloud * 0.22 + dip * 0.06) * 9.0 - 7.9) * 0.45
        marks = (
            saturate(
                bold + pattern.fine * pattern.fine + sheets + flecks + pattern.cloud * (crystal * 0.25 + wisps * 0.7)
            )
            * veining
        )
    age = saturate(stains * 3.5 + (weathering - 1.75)) * saturate(weathering * 2.0)
    iron = pattern.cloud * saturate(wisps * -8.0 + 3.8) * veining
    body = blend("MULTIPLY", mix(stone, vein, marks), AGE, age + iron) * (crystal * 0.11 + 0.92)
    roughness = saturate(0.6 - polish * (1.0 - polish * 0.45) + marks * 0.06 + age * 0.3 + crystal * 0.04)
    return Channels(body, roughness, height=(grain - 0.5) * ((1 - polish) ** 3 * 0.0003 + weathering**2 * 0.0008))
