"""Lying snow."""

from ...core.parameters import amount, color, length, linear, number
from ..graph import Color, Float, frame, minimum, mix, pingpong, remap, saturate, smoothstep
from ..patterns.ground import country, waves_along
from ..patterns.snow import HOLLOW, WHITE, fallen_snow
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

GRIT = linear("#6b645b")


@material(lie="ground", tile=("drift_size", 3), wear=("dirt",))
def snow(
    at: Site,
    white: Color = color(WHITE, "Colour of clean snow"),
    drift_size: Float = length(1.6, 0.2, 20.0, "Distance between drifts"),
    drifts: Float = amount(0.5, "Height of the drifts"),
    wind_heading: Float = number(70.0, 0.0, 360.0, "Where the wind blows to, clockwise from north (+Y)", "°"),
    crust: Float = amount(0.6, "Hard layers that the wind has carved into ledges and ripples"),
    sparkle: Float = amount(0.5, "Crystals that flash in the light"),
    dirt: Float = amount(0.05, "Grit that a thaw has left"),
) -> Channels:
    """Drifted snow, with a wind-carved crust that sparkles."""
    powder = fallen_snow(at, white, sparkle)
    with frame("Wind"):
        gusts = at.noise(drift_size * 1.5, detail=1, roughness=0.3, lacunarity=2.7)
        carving = at.noise(drift_size * 0.25, detail=2, roughness=0.25, lacunarity=2.9)
        downwind = waves_along(at, wind_heading, drift_size)
        drift = smoothstep(pingpong(downwind + gusts * 3.0, 0.5), 0.0, 0.6) * gusts + gusts * 1.5 - 1.0
        scoured = remap(gusts, 0.8, 0.48) * crust
        # The wind cuts flutes along its way, and lays tongues of snow over them that end in a steep lee.
        flute = pingpong(waves_along(at, wind_heading + 90.0, drift_size * 0.14) + carving * 1.6 + gusts * 5.0, 0.5)
        layer = (downwind * 3.0 + carving * 1.3 + gusts * 3.0 + flute * flute * 1.1) % 1.0
        ledge = smoothstep(minimum(layer * 1.4, 3.5 - layer * 3.5), 0.0, 1.3) - 0.4
        carved = ledge * saturate(carving * 3.0 - 0.8) * 0.042 + flute * flute * 0.03
        relief = carved * scoured + drift * (drifts * 0.2)
        height = relief * drift_size + powder.height

    with frame("Colour"):
        land = country(at)
        shade = remap(ledge, 0.0, -0.4) * scoured * 0.4 + saturate(land * 3.0 - 1.3) * 0.3
        lying = mix(powder.color, powder.color * Color.of(HOLLOW), shade)
        specks = at.noise(0.03, detail=1, roughness=0.9, lacunarity=3.5)
        grit = saturate((specks + land * 0.5 - carving * 0.5 + dirt * 0.35 - 0.74) * 4.0) * saturate(dirt * 5.0)
    return Channels(mix(lying, GRIT, grit * 0.85), powder.roughness * (1 - scoured * 0.25), height=height)
