"""A parameter is declared once, as the default of a function's argument.

The group's socket, the slider, the TOML key, `--set`, the validation and the reference all come from it:

    def travertine(at: Site, course_height: Float = length(0.45, 0.1, 2.0, "Height of a course")) -> Channels: ...

The declaring functions return `Any`, so that the argument can be annotated with what the body receives.
"""

import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from math import sumprod
from numbers import Real
from os import PathLike
from typing import Any, Literal

from .errors import ScaenaError, blaming, unknown

type Kind = Literal["number", "integer", "switch", "color", "choice", "vector", "text", "image"]
type RGB = tuple[float, float, float]

# From Linear Rec.709 to Blender's two wider working spaces.
_ACESCG = ((0.613097, 0.339523, 0.047379), (0.070194, 0.916354, 0.013452), (0.020616, 0.109570, 0.869815))
_REC2020 = ((0.627404, 0.329283, 0.043313), (0.069097, 0.919540, 0.011362), (0.016391, 0.088013, 0.895595))
_SWITCH_WORDS = {
    "true": True,
    "on": True,
    "yes": True,
    "1": True,
    "false": False,
    "off": False,
    "no": False,
    "0": False,
}


def linear(color: str) -> RGB:
    """The Linear Rec.709 value of an sRGB hex colour."""
    encoded = (byte / 255 for byte in bytes.fromhex(color.removeprefix("#")))
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in encoded)
    return red, green, blue


def _is_pickable(color: RGB) -> bool:
    """Whether a colour picker can give this colour in some working space. A vivid one lies outside Rec.709."""
    return any(all(-5e-4 <= sumprod(row, color) <= 1 + 5e-4 for row in space) for space in (_ACESCG, _REC2020))


@dataclass(frozen=True)
class Parameter:
    kind: Kind
    default: Any
    description: str
    low: float = 0.0
    high: float = 1.0
    unit: str = ""
    choices: tuple[str, ...] = ()
    name: str = ""

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").title()

    @property
    def allowed(self) -> str:
        """What the parameter takes, in words."""
        span = f"from {self.low:g} to {self.high:g} {self.unit}".rstrip()
        return {
            "number": f"a number {span}",
            "integer": f"a whole number {span}",
            "switch": "true or false",
            "color": "a colour, as #rrggbb or three linear values from 0 to 1",
            "choice": "one of " + ", ".join(self.choices),
            "vector": f"three numbers {span}",
            "text": "text",
            "image": "an image, or the path of one",
        }[self.kind]

    def check(self, value: Any) -> Any:
        """`value` in its plain form. Text is parsed, so Python, TOML and `--set` share this."""
        try:
            return self._convert(value)
        except (ValueError, TypeError, KeyError, OverflowError):
            raise ScaenaError(f"{self.name} must be {self.allowed}, not {value!r:.60}") from None

    def _convert(self, value: Any) -> Any:
        match self.kind:
            case "number":
                return self._number(value)
            case "integer" if self._number(value).is_integer():
                return int(self._number(value))
            case "switch":
                return _SWITCH_WORDS[str(value).strip().lower()]
            case "choice":
                if (word := str(value).strip().lower()) not in self.choices:
                    raise unknown(self.name, value, self.choices)
                return word
            case "color" if isinstance(value, str) and re.fullmatch("#?[0-9a-fA-F]{6}", value):
                return linear(value)
            case "color" if _is_pickable(rgb := replace(self, kind="vector", low=-2, high=2)._convert(value)):
                return rgb
            case "vector":
                x, y, z = value.split(",") if isinstance(value, str) else value
                return self._number(x), self._number(y), self._number(z)
            case "text" if isinstance(value, str | PathLike):
                return str(value)
            case "image" if value is None or isinstance(value, str | PathLike) or hasattr(value, "pixels"):
                return value
        raise ValueError

    def _number(self, value: object) -> float:
        if isinstance(value, bool) or not isinstance(value, Real | str):
            raise TypeError
        # Blender stores single precision, so a value at the end of a range comes back a little outside it.
        amount, slack = float(value), 0 if self.kind == "integer" else 1e-6
        if not self.low - slack * abs(self.low) <= amount <= self.high + slack * abs(self.high):
            raise ValueError
        return amount


type Parameters = Mapping[str, Parameter]


def number(default: float, low: float, high: float, description: str, unit: str = "") -> Any:
    return Parameter("number", default, description, low, high, unit)


def length(default: float, low: float, high: float, description: str) -> Any:
    return number(default, low, high, description, "m")


def amount(default: float, description: str) -> Any:
    return number(default, 0.0, 1.0, description)


def integer(default: int, low: int, high: int, description: str) -> Any:
    return Parameter("integer", default, description, low, high)


def switch(default: bool, description: str) -> Any:
    return Parameter("switch", default, description)


def color(default: str, description: str) -> Any:
    return Parameter("color", default, description)


def choice(default: str, choices: tuple[str, ...], description: str) -> Any:
    return Parameter("choice", default, description, choices=choices)


def vector(default: RGB, low: float, high: float, description: str, unit: str = "") -> Any:
    return Parameter("vector", default, description, low, high, unit)


def text(default: str, description: str) -> Any:
    return Parameter("text", default, description)


def image(description: str) -> Any:
    return Parameter("image", None, description)


SEED: Any = Parameter("integer", 0, "Each seed gives another pattern", 0, 9999, name="seed")


def named(parameters: Mapping[str, Any]) -> dict[str, Parameter]:
    """Parameters that are declared in a table, each with its key as its name."""
    return {name: replace(parameter, name=name) for name, parameter in parameters.items()}


class Several(dict[str, Parameter]):
    """Parameters that always go together, as the default of one argument."""


def several(**parameters: object) -> Any:
    return Several(named(parameters))


def without_none(values: Mapping[str, Any]) -> dict[str, Any]:
    """Those of some optional arguments that were given."""
    return {name: value for name, value in values.items() if value is not None}


def declared(function: Callable[..., object]) -> dict[str, Parameter]:
    """The parameters in a function's signature."""
    found: dict[str, Parameter] = {}
    for name, argument in inspect.signature(function).parameters.items():
        if isinstance(argument.default, Several):
            found |= argument.default
        elif isinstance(argument.default, Parameter):
            found[name] = argument.default
    return named(found)


def plain_defaults(function: Callable[..., object]) -> None:
    """Replace each declaration in a signature by its default value, for a function that users call themselves."""

    def plain(default: object) -> object:
        return default.default if isinstance(default, Parameter) else default

    function.__defaults__ = tuple(map(plain, function.__defaults__ or ()))
    function.__kwdefaults__ = {name: plain(default) for name, default in (function.__kwdefaults__ or {}).items()}


def checked(parameters: Parameters, values: Mapping[str, Any], owner: str) -> dict[str, Any]:
    """`values` in their plain form. An error starts with `owner`."""
    with blaming(owner):
        for name in values.keys() - parameters.keys():
            raise unknown("parameter", name, parameters)
        return {name: replace(parameters[name], name=name).check(value) for name, value in values.items()}


def settled(parameters: Parameters, values: Mapping[str, Any], owner: str) -> dict[str, Any]:
    """A checked value for every parameter: the given one, or else the default."""
    return checked(parameters, {name: p.default for name, p in parameters.items()} | dict(values), owner)
