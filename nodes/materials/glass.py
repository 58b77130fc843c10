"""Window glass."""

from ...core.parameters import amount, color, length
from ..graph import Color, Float, frame, maximum, mix, pingpong, saturate
from ..patterns.streaks import streaks
from ..patterns.surveyed import cornered
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site


@material(tile=("wave_size", 8), widest=4.0, needs="survey", wear=("dirt", "rain_marks"))
def glass(
    at: Site,
    tint: Color = color("#dbe8e2", "Colour of the light that comes through two faces"),
    waviness: Float = amount(0.3, "How much reflections ripple, from float glass to old, drawn glass"),
    wave_size: Float = length(0.25, 0.02, 3.0, "Distance from one ripple to the next"),
    frosting: Float = amount(0.0, "From clear to milky"),
    dirt: Float = amount(0.5, "Dirt along the edges, and most in the corners"),
    rain_marks: Float = amount(0.45, "Dried runs and drops"),
    dirt_color: Color = color("#8f8777", "Colour of the dirt"),
) -> Channels:
    """Thin panes that let the sun in, with a slight wave, dried rain, and dirt in the corners."""
    wave = at.noise(wave_size, stretch=(0.7, 0.7, 1.4))
    with frame("Dirt"):
        smears = at.noise(0.22, detail=4, roughness=0.75, lacunarity=2.7)
        drops = at.noise(0.006, detail=1, stretch=(1.0, 1.0, 0.7))
        # A rag leaves arcs of fine lines, and a clean patch with a sharp rim.
        sweep = at.noise(0.55)
        wiped = saturate(sweep * 40.0 - 21.5)
        arcs = drops * 0.5 + pingpong(sweep * 70.0, 0.5)
        haze = mix(smears * smears * 0.2, saturate(arcs * 2.0 + smears * 3.0 - 2.4) * 0.1, wiped)
        caked = cornered(0.08) * (smears * 1.7) + drops * 0.7 + smears * 0.9 - 1.02
        # Each drop that runs down washes a track, and leaves its dirt along the sides.
        runs = streaks(at, 0.016, 0.6, 0.7)
        track = saturate(runs * 9.0 - 2.5) * saturate(rain_marks * 2.0)
        tide = saturate(runs * 6.0) * (1 - track) * saturate(runs * 5.0 - 0.3) * 0.6
        dried = (tide + saturate((drops + smears * 0.6) * 20.0 - 19.5) * 0.9) * (rain_marks * (1 - wiped * 0.8))
        film = saturate((saturate(caked * 2.2) * 1.6 + haze) * (1 - track * 0.85) * dirt + dried)
    return Channels(
        mix(tint, dirt_color, film * 3.0 * (1 - frosting * 0.7)),
        maximum(film * film * 0.4, frosting * 0.45) + 0.015,
        height=(wave - 0.5) * (waviness * wave_size * 0.02),
        transmission=(1 - film) * (1 - frosting * 0.8),
    )
