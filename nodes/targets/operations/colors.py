"""Mixing, ramps, curves and colour corrections."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from ..terms import Operand, Term, apply, each, maximum, minimum, mix, saturate, term, vector
from .meanings import Given, Output, Rgb, means

type Stops = Sequence[tuple[float, Operand]]


def _hsv(color: Term) -> Term:
    return apply("to_hsv", color)


def _with_hsv_of(a: Term, b: Term, parts: str) -> Term:
    """`a` with the hue, or the hue and saturation, of `b`. A grey has no hue to give."""
    hsv = vector(*((_hsv(b) if part in parts else _hsv(a))[index] for index, part in enumerate("hsv")))
    return mix(a, apply("from_hsv", hsv), apply("abs", apply("sign", _hsv(b)[1])))


def _toward_hsv_of(index: int) -> Callable[[Term, Term, Term], Term]:
    def blended(a: Term, b: Term, share: Term) -> Term:
        parts = [_hsv(a)[part] for part in range(3)]
        parts[index] = mix(parts[index], _hsv(b)[index], share)
        changed = apply("from_hsv", vector(*parts))
        return mix(a, changed, apply("abs", apply("sign", _hsv(a)[1]))) if index == 1 else changed

    return blended


def _faded(full: Callable[[Term, Term], Term]) -> Callable[[Term, Term, Term], Term]:
    return lambda a, b, share: mix(a, full(a, b), share)


_BLENDS: dict[str, Callable[[Term, Term, Term], Term]] = {
    "MIX": mix,
    "DARKEN": _faded(minimum),
    "MULTIPLY": _faded(lambda a, b: a * b),
    "BURN": lambda a, b, share: each(partial(apply, "burn"), a, mix(1.0, b, share)),
    "LIGHTEN": _faded(maximum),
    "SCREEN": _faded(lambda a, b: a + b - a * b),
    "DODGE": lambda a, b, share: each(partial(apply, "dodge"), a, b * share),
    "ADD": lambda a, b, share: a + b * share,
    "OVERLAY": _faded(partial(each, partial(apply, "overlay"))),
    "SOFT_LIGHT": _faded(lambda a, b: a * (a + b * (1.0 - a) * 2.0)),
    "LINEAR_LIGHT": lambda a, b, share: a + (b * 2.0 - 1.0) * share,
    "DIFFERENCE": _faded(lambda a, b: apply("abs", a - b)),
    "EXCLUSION": lambda a, b, share: maximum(mix(a, a + b - a * b * 2.0, share), 0.0),
    "SUBTRACT": lambda a, b, share: a - b * share,
    "DIVIDE": _faded(lambda a, b: mix(a, a / b, apply("abs", apply("sign", b)))),
    "HUE": _faded(partial(_with_hsv_of, parts="h")),
    "SATURATION": _toward_hsv_of(1),
    "COLOR": _faded(partial(_with_hsv_of, parts="hs")),
    "VALUE": _toward_hsv_of(2),
}


def _blend(n: Given, a: Term, b: Term, share: Term, clamp: str) -> Rgb:
    color = n.choice("blend_type", _BLENDS, "MIX")(a, b, share)
    return Rgb(saturate(color) if n.setting(clamp) else color)


@means("ShaderNodeMix")
def _mix(n: Given) -> dict[str, Output]:
    kind = n.choice("data_type", {"FLOAT": "Float", "VECTOR": "Vector", "RGBA": "Color"}, "FLOAT")
    by_axis = kind == "Vector" and n.setting("factor_mode") == "NON_UNIFORM"
    share = n.vector("Factor_Vector", 0.5) if by_axis else n.float("Factor_Float", 0.5)
    if n.setting("clamp_factor", True) and share.operation not in ("saturate", "less", "greater"):
        share = saturate(share)
    a, b = ((n.float if kind == "Float" else n.vector)(f"{side}_{kind}") for side in "AB")
    return {f"Result_{kind}": _blend(n, a, b, share, "clamp_result") if kind == "Color" else mix(a, b, share)}


@means("ShaderNodeMixRGB")
def _old_mix(n: Given) -> dict[str, Output]:
    return {"Color": _blend(n, n.vector("Color1"), n.vector("Color2"), saturate(n.float("Fac")), "use_clamp")}


def _through(x: Term, stops: Stops, interpolation: str = "LINEAR") -> Term:
    """A function that passes through the stops and is level beyond them. Each stop is laid over those before it."""
    result = term(stops[0][1])
    for (start, _), (end, tone) in pairwise(stops):
        if interpolation == "CONSTANT" or start == end:
            share = apply("reached", x, end)
        elif interpolation == "EASE":
            share = apply("ease", x, start, end, 0.0, 1.0)
        else:
            share = saturate((x - start) * (1 / (end - start)))
        result = mix(result, tone, share)
    return result


@means("ShaderNodeValToRGB")
def _ramp(n: Given) -> dict[str, Output]:
    (interpolation, stops), x = n.setting("color_ramp"), n.float("Fac", 0.5, 0)
    alphas = [(at, alpha) for (at, _), alpha in zip(stops, n.setting("alphas", [1.0] * len(stops)), strict=True)]
    return {"Color": Rgb(_through(x, stops, interpolation)), "Alpha": _through(x, alphas, interpolation)}


def _curved(n: Given, x: Term, share: Term) -> Term:
    """The `curve` setting holds points along it, and its slopes before and after them."""
    stops, (before, after) = n.setting("curve")
    y = _through(x, stops)
    for slope, beyond in ((before, minimum(x - stops[0][0], 0.0)), (after, maximum(x - stops[-1][0], 0.0))):
        y = y if term(slope).equals(0) else y + beyond * slope
    return mix(x, y, share)


@means("ShaderNodeFloatCurve")
def _float_curve(n: Given) -> dict[str, Output]:
    return {"Value": _curved(n, n.float("Value"), n.float("Factor"))}


@means("ShaderNodeRGBCurve")
def _rgb_curves(n: Given) -> dict[str, Output]:
    return {"Color": Rgb(_curved(n, n.vector("Color"), n.float("Fac")))}


@means("ShaderNodeVectorCurve")
def _vector_curves(n: Given) -> dict[str, Output]:
    return {"Vector": _curved(n, n.vector("Vector"), n.float("Fac"))}


@means("ShaderNodeHueSaturation")
def _hue_saturation(n: Given) -> dict[str, Output]:
    hsv = _hsv(color := n.vector("Color"))
    hue = apply("fract", hsv[0] + (n.float("Hue") + 0.5))
    changed = apply("from_hsv", vector(hue, saturate(hsv[1] * n.float("Saturation")), hsv[2] * n.float("Value")))
    return {"Color": Rgb(maximum(mix(color, changed, n.float("Fac")), 0.0))}


@means("ShaderNodeInvert")
def _invert(n: Given) -> dict[str, Output]:
    return {"Color": Rgb(mix(n.vector("Color"), 1.0 - n.vector("Color"), n.float("Fac")))}


@means("ShaderNodeGamma")
def _gamma(n: Given) -> dict[str, Output]:
    return {"Color": Rgb(each(partial(apply, "gamma"), n.vector("Color"), n.float("Gamma")))}


@means("ShaderNodeBrightContrast")
def _brightness_contrast(n: Given) -> dict[str, Output]:
    contrast = n.float("Contrast")
    return {"Color": Rgb(maximum(n.vector("Color") * (contrast + 1.0) + (n.float("Bright") - contrast * 0.5), 0.0))}


_MODELS = {"RGB": "", "HSV": "hsv", "HSL": "hsl"}


@means("ShaderNodeSeparateColor")
def _separate(n: Given) -> dict[str, Output]:
    color, model = n.vector("Color"), n.choice("mode", _MODELS, "RGB")
    parts = apply(f"to_{model}", color) if model else color
    return {name: parts[index] for index, name in enumerate(("Red", "Green", "Blue"))}


@means("ShaderNodeCombineColor")
def _combine(n: Given) -> dict[str, Output]:
    parts, model = vector(*map(n.float, ("Red", "Green", "Blue"))), n.choice("mode", _MODELS, "RGB")
    return {"Color": Rgb(apply(f"from_{model}", parts) if model else parts)}
