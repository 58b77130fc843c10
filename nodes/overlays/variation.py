"""Makes things that share a material differ."""

from ...core.parameters import SEED, amount, switch
from ..graph import Color, Float, Scalar, Vector, dot, each, floor, group, math, mix, random, shading, vec
from ..graph.rec709 import from_rec709, luminance_weights, to_rec709
from ..surface.channels import Channels
from ..surface.definitions import overlay
from ..surface.site import Site

WARMER, GREENER = (0.35, 0.0, -0.5), (-0.1, 0.07, -0.1)  # The two ways in which a hue can drift.
PALEST = 0.85  # Nothing is made lighter than a real surface can be.


@group("Variation Dice")
def _dice(by_part: Scalar, seed: Scalar) -> Vector:
    """Three numbers from -1 to 1. Their keys are whole numbers, since interpolation makes an attribute inexact."""
    part = math("ROUND", shading.attribute("part").out(Float, "Fac")) * by_part
    return random(vec(floor(shading.object_random() * 4096.0), part, seed)) * 2.0 - 1.0


@group("Wear Variation")
def _wear_shift(wear: Scalar, by_part: Scalar, seed: Scalar) -> Float:
    return _dice(by_part, seed).z * wear


@overlay(order=0, needs="parts", shifts_wear=_wear_shift)
def variation(
    at: Site,
    under: Channels,
    brightness: Float = amount(0.4, "How much lighter or darker one is than the next"),
    hue: Float = amount(0.3, "How far the colour drifts"),
    wear: Float = amount(0.7, "How much more or less worn and faded one is than the next"),
    by_part: Float = switch(True, "Each loose part of a mesh differs too, and not only each object"),
) -> Channels:
    """Gives each object, or each loose part, its own colour and its own share of wear."""
    if at.period is not None:  # A tile is the average one.
        return under
    dice, other = _dice(by_part, at.seed), _dice(by_part, at.seed + (SEED.high + 1))
    tint = vec(*WARMER) * (dice.y * hue) + vec(*GREENER) * (other.x * hue) + 1.0
    tinted = from_rec709(to_rec709(under.color) * tint) * 2.0 ** (dice.x * brightness)
    faded = mix(tinted, dot(tinted, luminance_weights()).to(Color), dice.z * wear * 0.3)
    return under._replace(color=each("MINIMUM", faded, each("MAXIMUM", under.color, PALEST)).to(Color))
