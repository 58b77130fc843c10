"""Car paint."""

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, frame, maximum, mix, remap, saturate, shading
from ..patterns.scratches import scratches
from ..patterns.streaks import runs
from ..patterns.surveyed import GROUND_LEVEL
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

ROAD_FILM, PRIMER = linear("#7d7364"), linear("#a5a39d")


@material(
    tile=("", 1),
    wear=("road_dirt", "scratching"),
    bsdf={"Specular IOR Level": 0.1, "Coat Roughness": 0.01, "Coat IOR": 1.6},
)
def car_paint(
    at: Site,
    paint: Color = color("#94121b", "Colour of the base coat"),
    flake: Float = amount(0.75, "From solid colour to metallic"),
    flake_size: Float = length(0.0009, 0.0002, 0.01, "Width of a flake"),
    clear_coat: Float = amount(1.0, "From matt to lacquered"),
    scratching: Float = amount(0.3, "Fine scratches in the lacquer, and stone chips"),
    road_dirt: Float = amount(0.4, "Spray from the road, low on the sides, and dried drops on top"),
    ground_level: Float = GROUND_LEVEL,
) -> Channels:
    """Metallic flake or solid colour under a clear coat, with fine scratches and spray from the road."""
    with frame("Base coat"):
        flakes = at.noise(flake_size * 1.6)
        glint = saturate(flakes * 9.0 - 5.7) * flake
        base = paint * ((flakes - 0.5) * (flake * 0.8) + glint * 0.6 + 1.0)

    with frame("Wear"):
        spray = at.noise(0.3, detail=4, roughness=0.75, stretch=(0.5, 0.5, 1.3), lacunarity=2.8)
        specks = at.noise(0.004, detail=1)
        low = remap(at.position.z - ground_level, 0.68, 0.14) if at.period is None else 0.15
        # Water runs down through the film, and washes lanes in it.
        washed = runs(at, 0.03, 0.3, 0.55)
        splashes = saturate((specks + spray * 0.6 + low * 0.27) * 12.0 - 13.9)
        film = low * low * saturate(spray * 3.6 - 0.9) * (1 - washed * 0.7) + splashes * 0.6
        film = (film + saturate(shading.normal().z) * spray * 0.008) * road_dirt
        chip = saturate((scratching * 0.1 + low * 0.12 - specks + 0.07) * 50.0) * saturate(scratching * 10.0)
        scratch = scratches(at, 0.06, scratching) * 0.08
        dull = saturate(maximum(film * 1.5, chip) + scratch)
    return Channels(
        mix(mix(base, PRIMER, maximum(chip, scratch * 0.4)), ROAD_FILM, film),
        mix(0.3 - glint * 0.12 + (1 - clear_coat) * 0.23, 0.8, dull),
        saturate(flake * 1.2) * (1 - dull),
        coat=clear_coat * (1 - dull),
    )
