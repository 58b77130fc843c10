"""Window glass."""

from ...core.parameters import amount, color, length
from ..graph import Color, Float, frame, maximum, mix, remap, saturate
from ..patterns.cells import cells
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
        smears = at.noise(0.2, detail=4, roughness=0.62, lacunarity=2.7)
        # Grime builds up from the frame as a crust with a crumbling edge, and a thin film lies ahead of it.
        lodged = cornered(0.06) * (smears * 1.5) + smears * 1.2 - 0.9
        crust = saturate(lodged * 9.0 + at.noise(0.005) * 5.0 - 3.0) * (smears + 0.7)
        haze = saturate(lodged * 0.5 + 0.2) * 0.22
        # Each drop that runs down washes a track, and leaves its dirt along the sides.
        trickle = at.noise(0.028, stretch=(1.0, 1.0, 0.05)) + smears * 0.22
        track = saturate(trickle * 70.0 - 55.0) * saturate(rain_marks * 2.0)
        tide = saturate(trickle * 45.0 - 34.0) * (1 - track) * smears
        # One that stays dries to a ring.
        drop = cells(at, 0.011, aspect=0.85)
        within = drop.random.x * drop.random.y * 0.5 + smears * 0.9 - 0.44 - drop.reach
        dried = (saturate(within * 25.0) * remap(within, 0.14, 0.05, 0.12, 0.8) + tide * 0.7) * rain_marks
        film = saturate((crust + haze) * (1 - track * 0.85) * dirt + dried)
    return Channels(
        mix(tint, dirt_color, film * 3.0 * (1 - frosting * 0.7)),
        maximum(film * film * 0.4, frosting * 0.45) + 0.01,
        height=(wave - 0.5) * (waviness * wave_size * 0.012),
        transmission=(1 - film) * (1 - frosting * 0.8),
    )
