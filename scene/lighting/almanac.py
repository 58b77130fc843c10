"""Where the sun and the moon stand at an hour, and what colours the sky has then, as simple driver expressions.

Each step may use the sliders in `DAY` and the steps before it. In an array's step, an array means its same part.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import asin, atan2, cos, degrees, pi, radians, sin
from typing import NamedTuple

import numpy as np

from ...core.parameters import RGB, SEED, Parameter, amount, named, number
from ...nodes.effects.shared.haze import LOOP
from ...nodes.effects.shared.skies.domes import CIRRUS, CLOUDS, STARS
from ...nodes.targets.blender.working_space import from_rec709

type Step = str | tuple[str, ...]

DAY: dict[str, Parameter] = named(
    {
        "hour": number(15.0, 0.0, 24.0, "Time of day by the sun, which is highest at 12", "h"),
        "clouds": amount(0.35, CLOUDS.description),
        "cirrus": amount(0.3, CIRRUS.description),
        "haze": amount(0.3, "From clear mountain air to a milky sky"),
        "warmth": amount(0.0, "Gives the light the colours of a lower sun, without its long shadows"),
        "skylight": number(1.0, 0.0, 4.0, "How much the sky fills the shadows. It looks the same at any value"),
        "month": number(4.5, 1.0, 13.0, "Time of year: 1 is the start of January, and 6.5 the middle of June"),
        "latitude": number(42.0, -90.0, 90.0, "North of the equator", "°"),
        "north": number(0.0, -360.0, 360.0, "Where north lies, clockwise from +Y", "°"),
        "moon": number(0.42, 0.0, 1.0, "The moon's phase: 0 is new and 0.5 full. It also decides when the moon rises"),
        "stars": amount(0.6, STARS.description),
        "wind": number(12.0, 0.0, 2000.0, "How fast the clouds drift", "m/s"),
        "wind_heading": number(70.0, 0.0, 360.0, "Where they drift to, clockwise from +Y", "°"),
        "loop": LOOP,
        "seed": SEED,
    }
)

# The sun's heights in degrees, and the scene-linear colours at each. Dusk and night are far brighter than they are in
# nature, as they are to an eye that has adapted, so one exposure serves the whole day.
HEIGHTS = (-16, -9, -4, 0, 4, 12, 35)
_PALETTE: dict[str, tuple[RGB, ...]] = {
    "clear_zenith": (
        *((0.004, 0.008, 0.024), (0.008, 0.018, 0.065), (0.025, 0.055, 0.18), (0.045, 0.1, 0.28)),
        *((0.05, 0.13, 0.36), (0.045, 0.15, 0.46), (0.04, 0.16, 0.56)),
    ),
    "clear_away": (
        *((0.014, 0.022, 0.045), (0.025, 0.038, 0.09), (0.11, 0.11, 0.22), (0.36, 0.25, 0.32)),
        *((0.58, 0.45, 0.44), (0.62, 0.64, 0.7), (0.56, 0.72, 0.95)),
    ),
    "clear_sunward": (
        *((0.014, 0.022, 0.045), (0.16, 0.085, 0.08), (1.1, 0.28, 0.06), (2.2, 0.5, 0.05)),
        *((2.6, 0.9, 0.16), (2.0, 1.3, 0.6), (1.0, 1.05, 1.15)),
    ),
    "clear_lit": (
        *((0.0, 0.0, 0.0), (0.015, 0.01, 0.015), (0.4, 0.08, 0.08), (1.5, 0.3, 0.09)),
        *((2.0, 0.75, 0.24), (2.2, 1.5, 0.85), (2.3, 2.15, 1.9)),
    ),
    "clear_shade": (
        *((0.007, 0.01, 0.021), (0.014, 0.02, 0.048), (0.05, 0.052, 0.11), (0.12, 0.11, 0.18)),
        *((0.18, 0.18, 0.27), (0.25, 0.29, 0.41), (0.33, 0.41, 0.57)),
    ),
    "sunlight": (
        *((1.0, 0.2, 0.05), (1.0, 0.2, 0.05), (1.0, 0.2, 0.05), (1.0, 0.27, 0.07)),
        *((1.0, 0.48, 0.2), (1.0, 0.72, 0.46), (1.0, 0.93, 0.83)),
    ),
}
_GREY = (0.016, 0.03, 0.1, 0.24, 0.42, 0.7, 1.05)  # The brightness of a closed sheet of cloud.
_STRENGTH = (0.0, 0.0, 0.0, 1.0, 3.4, 4.6, 4.6)  # Of the sun, in W/m².
WARMEST = 0.85  # The share of its height that the sun seems to lose at full warmth.
MOONLIGHT: RGB = (0.5, 0.66, 1.0)
TWILIGHT: RGB = (0.75, 0.95, 1.5)  # What the sky's light is multiplied by at full warmth.
OVERCAST: RGB = (0.92, 0.98, 1.08)
EARTH: RGB = (0.2, 0.19, 0.16)


def _by_height(values: Sequence[float]) -> str:
    spans = zip(pairwise(HEIGHTS), pairwise(values), strict=True)
    rises = (f"{b - a:+.4g}*clamp((height{-low:+})/{high - low})" for (low, high), (a, b) in spans if a != b)
    return f"{values[0]:.4g}{''.join(rises)}"


def _colored(expression: str, color: RGB) -> Step:
    """`expression` for each channel, with that channel of a constant in place of its `{}`."""
    return tuple(expression.format(f"{part:.4g}") for part in from_rec709(color))


def _toward(body: str) -> Step:
    level = f"cos({body}_up)"
    return f"sin({body}_bearing)*{level}", f"cos({body}_bearing)*{level}", f"sin({body}_up)"


def _course(body: str, turn: str, tilt: str) -> Mapping[str, Step]:
    """The height and the bearing of a body, from its hour angle and its declination."""
    east, north = f"-cos({tilt})*sin({turn})", f"sin({tilt})*cos(pole_up)-cos({tilt})*cos({turn})*sin(pole_up)"
    return {
        f"{body}_up": f"asin(clamp(sin({tilt})*sin(pole_up)+cos({tilt})*cos({turn})*cos(pole_up),-1,1))",
        f"{body}_bearing": f"atan2({east},{north})+pole_bearing",
        body: _toward(body),
    }


def _places() -> Mapping[str, Step]:
    return {
        "pole_up": "radians(latitude)",
        "pole_bearing": "radians(north)",
        "pole": _toward("pole"),
        "turn": "(hour-12)*pi/12",
        "tilt": "-0.409*cos((month-0.7)*pi/6)",
        "lag": "moon*2*pi",
        **_course("sun", "turn", "tilt"),
        **_course("luna", "turn-lag", "tilt*cos(lag)"),
        "height": f"degrees(sun_up)*(1-warmth*{WARMEST}*(sun_up>0))",
        # One lamp is the sun and then the moon. It changes over in the dusk, while neither gives any light.
        "is_night": f"height<{HEIGHTS[1]}",
        "light_up": "luna_up if is_night else max(sun_up,-0.05)",
        "light_bearing": "luna_bearing if is_night else sun_bearing",
        "light": _toward("light"),
    }


def _weather() -> Mapping[str, Step]:
    # Clouds that loop go once round a circle, and those that do not go round one too wide to notice.
    lap, phase = "(loop if loop>0 else 1e6)", "frame*fps_base/fps*pi/lap"
    return {
        "cover": "clouds",
        "wisps": "cirrus",
        "pattern": "seed",
        "sheet": "smoothstep(0.55,0.98,clouds)",
        "lap": lap,
        "chord": f"wind*lap/pi*sin({phase})",
        "heading": f"radians(wind_heading)+{phase}",
        "drift": ("-chord*sin(heading)", "-chord*cos(heading)", "0"),
    }


def _colors() -> Mapping[str, Step]:
    stops = {name: zip(*map(from_rec709, colors), strict=True) for name, colors in _PALETTE.items()}
    return {
        **{name: tuple(map(_by_height, channels)) for name, channels in stops.items()},
        "level": _by_height(_GREY),
        "grey": _colored("level*{}", OVERCAST),
        "dark": f"smoothstep({-HEIGHTS[1]},{-HEIGHTS[0] - 2},-height)",
        "moonshine": "dark*smoothstep(0,0.15,luna_up)*(0.5-0.5*cos(lag))",
        "zenith": ("lerp(clear_zenith,grey*0.6,max(sheet,haze*haze*0.6))",) * 3,
        "away": ("lerp(clear_away,grey*0.8,sheet)",) * 3,
        "sunward": ("lerp(clear_sunward,grey*0.85+clear_sunward*0.1,sheet)",) * 3,
        "lit": _colored("(clear_lit+moonshine*0.09*{})*(1-sheet*0.85)", MOONLIGHT),
        "shade": ("lerp(clear_shade,grey,sheet)",) * 3,
        "ground": _colored("level*{}", EARTH),
        "focus": "lerp(7,3,clamp(height/30))",
        "clarity": "lerp(1.5,0.45,haze)",
        "fill": _colored("lerp(2.4,1,smoothstep(-5,14,height))*skylight*lerp(1,{},warmth)", TWILIGHT),
        "glare": "1-dark*0.5",
        "starry": "stars*smoothstep(5,14,-height)*(1-haze*0.6)",
        "moonlit": "0.5+dark*2.5",
        "power": f"({_by_height(_STRENGTH)}+moonshine*0.5)*(1-sheet*0.94)*(1.1-haze*0.33)",
        "lamp_color": _colored("{} if is_night else sunlight", MOONLIGHT),
    }


# What `skylight` reads.
_PUBLISHED: dict[str, Step] = {
    "away_and_focus": (*("away",) * 3, "focus"),
    "sunward_and_murk": (*("sunward",) * 3, "haze*haze*4+sheet*0.5-0.36"),
    "sun_and_fog": (*("sun",) * 3, "in_fog"),
    "tint": (*("clear_lit*0.3*(1-sheet)+shade*0.8",) * 3, "1"),
}


class Sun(NamedTuple):
    elevation: float  # Radians.
    bearing: float  # Clockwise from the compass's north.
    strength: float
    sky: float  # About the light that the sky gives to open ground, in the same unit.


def sun_at(day: Mapping[str, float]) -> Sun:
    """What the drivers will say for these sliders, for those who must know beforehand."""
    pole, turn, tilt = (
        radians(day["latitude"]),
        (day["hour"] - 12) * pi / 12,
        -0.409 * cos((day["month"] - 0.7) * pi / 6),
    )
    up = asin(sin(tilt) * sin(pole) + cos(tilt) * cos(turn) * cos(pole))
    bearing = atan2(-cos(tilt) * sin(turn), sin(tilt) * cos(pole) - cos(tilt) * cos(turn) * sin(pole))
    height = degrees(up) * (1 - day["warmth"] * WARMEST * (up > 0))
    strength, level = (float(np.interp(height, HEIGHTS, values)) for values in (_STRENGTH, _GREY))
    sheet = float(np.interp(day["clouds"], (0.6, 0.93), (0, 1)))
    return Sun(
        up,
        bearing,
        strength * (1 - sheet * 0.94) * (1.1 - day["haze"] * 0.33),
        level * (1.5 + sheet * 1.2) * day["skylight"],
    )


def steps() -> dict[str, Step]:
    """Colours are in the file's working space."""
    return {**_places(), **_weather(), **_colors(), **_PUBLISHED}


LAMP: dict[str, Step] = {"energy": "power", "color": ("lamp_color",) * 3, "angle": "radians(0.6+haze*2+sheet*40)"}
LAMP_TURN: Step = ("pi/2-max(light_up,0.01)", "0", "pi-light_bearing")
