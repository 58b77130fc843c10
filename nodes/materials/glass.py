"""Window glass."""

from ...core.parameters import amount, color, length
from ..graph import Color, Float, frame, maximum, mix, saturate
from ..patterns.streaks import streaks
from ..patterns.surveyed import cornered
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site


@material(tile=("wave_size", 8), widest=4.0, needs="survey", wear=("dirt", "rain_marks"))
def glass(
    at: Site,
    tint: Color = color("#dbe8e2", "Colour of the light that comes through two faces"),
    waviness: Float = amount(0.4, "How much reflections ripple, from float glass to old, drawn glass"),
    wave_size: Float = length(0.25, 0.02, 3.0, "Distance from one ripple to the next"),
    frosting: Float = amount(0.0, "From clear to milky"),
    dirt: Float = amount(0.5, "Dirt along the edges, and most in the corners"),
    rain_marks: Float = amount(0.45, "Dried runs and drops"),
    dirt_color: Color = color("#8d8474", "Colour of the dirt"),
) -> Channels:
    """Thin panes that let the sun in, with a slight wave, dried rain, and dirt in the corners."""
    wave = at.noise(wave_size, stretch=(0.7, 0.7, 1.4))
    with frame("Dirt"):
        smears = at.noise(0.22, detail=4, roughness=0.75, lacunarity=2.7)
        drops = at.noise(0.007, stretch=(1.0, 1.0, 0.7))
        gathered = saturate(cornered(0.09) * (smears * 1.6) + (drops * 0.5 + smears * 1.1 - 0.85)) ** 1.5 * (dirt * 1.3)
        runs = streaks(at, 0.02, 0.7, 0.6)
        dried = (runs * 0.3 + saturate((drops + smears * 0.6 + runs * 0.1) * 14.0 - 14.2) * 0.5) * rain_marks
        film = saturate(gathered + dried + smears * dirt * 0.06)
    return Channels(
        mix(tint, dirt_color, film * 3.0 * (1 - frosting * 0.7)),
        maximum(film * film * 0.8, frosting * 0.45) + 0.015,
        height=(wave - 0.5) * (waviness * wave_size * 0.02),
        transmission=(1 - film) * (1 - frosting * 0.8),
    )
