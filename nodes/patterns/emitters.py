"""What lights have in common."""

from ..graph import Color, Scalar, group, luminance, maximum


@group("Even Luminance")
def at_luminance(tint: Color, brightness: Scalar) -> Color:
    """`tint`, as bright to the eye as white of the same value would be, so that red and blue bloom as green does."""
    value = maximum(maximum(tint.x, tint.y), tint.z)
    return tint * (value / maximum(luminance(tint), 1e-6) * brightness)
