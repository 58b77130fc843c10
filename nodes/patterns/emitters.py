"""What lights have in common."""

from ..graph import Color, Scalar, dot, group, maximum
from ..graph.rec709 import luminance_weights, to_rec709


@group("Even Luminance")
def at_luminance(tint: Color, brightness: Scalar) -> Color:
    """`tint`, as bright to the eye as white of the same value would be, so that red and blue bloom as green does."""
    rgb = to_rec709(tint)
    value = maximum(maximum(rgb.x, rgb.y), rgb.z)
    return tint * (value / maximum(dot(tint, luminance_weights()), 1e-6) * brightness)
