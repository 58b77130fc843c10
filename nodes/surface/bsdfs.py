"""Reduces a tree of BSDFs to one set of channels, which is all that a game engine's material has."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from ..graph import Color, Float, Scalar, Vector, mix, normalize
from .channels import PLAIN, Channels
from .description import converted

BLACK = (0.0, 0.0, 0.0)


class Closure(NamedTuple):
    """What a shader socket gives: a BSDF, a glow without one, or a hole."""

    kind: Literal["bsdf", "glow", "clear"]
    channels: Channels


def specular(ior: Scalar = 1.5, level: Scalar = 0.5) -> Scalar:
    """The channel for a Principled BSDF's index of refraction and specular level."""
    return ((ior - 1.0) / (ior + 1.0)) ** 2 * level * (2 / 0.08)


def glow(emission: Color | tuple[float, float, float]) -> Closure:
    return Closure("glow", Channels(Color.of(BLACK), roughness=1.0, emission=emission, specular=0.0))


NOTHING = glow(PLAIN.emission)
CLEAR = Closure("clear", NOTHING.channels._replace(alpha=0.0))


def _combined(first: Closure, second: Closure, combine: Callable[[str, Any, Any], Any]) -> Closure:
    """A glow has no say in how a BSDF beside it reflects."""
    lone = next((a for a, b in ((first, second), (second, first)) if (a.kind, b.kind) == ("bsdf", "glow")), None)
    channels = {}
    for name, a, b in zip(Channels._fields, first.channels, second.channels, strict=True):
        if lone and name not in ("color", "emission", "alpha", "specular"):
            channels[name] = getattr(lone.channels, name)
        else:
            channels[name] = combine(name, a, b)
    return Closure("bsdf" if "bsdf" in (first.kind, second.kind) else "glow", Channels(**channels))


def _between(name: str, a: Any, b: Any, share: Scalar) -> Any:
    if a is b or a == b:
        return b if b is getattr(PLAIN, name) else a
    return normalize(mix(a, b, share)) if isinstance(a, Vector) else mix(a, b, share)


def mixed(first: Closure, second: Closure, factor: Scalar) -> Closure:
    alpha = _between("alpha", first.channels.alpha, second.channels.alpha, factor)
    if "clear" in (first.kind, second.kind):
        solid = second if first.kind == "clear" else first
        return Closure(solid.kind, solid.channels._replace(alpha=alpha))
    share = mix(0.0, second.channels.alpha, factor) / alpha if isinstance(alpha, Float) else factor
    return _combined(first, second, lambda name, a, b: alpha if name == "alpha" else _between(name, a, b, share))


def added(first: Closure, second: Closure) -> Closure:
    """Light that is added shows where the BSDF is transparent too, which a channel cannot say."""

    def total(name: str, a: Any, b: Any) -> Any:
        if name in ("color", "emission"):
            return b if a is PLAIN.emission else a if b is PLAIN.emission else converted(a, Color) + b
        if name in ("alpha", "specular") and first.kind != second.kind:
            return a if first.kind == "bsdf" else b
        return _between(name, a, b, 0.5)

    return _combined(first, second, total)
