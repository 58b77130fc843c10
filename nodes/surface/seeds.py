"""Turns a seed into a place, so that each seed shows another part of a noise."""

from ..graph import Float, Scalar, fract

STRIDES = (0.819173, 0.671044, 0.5497)  # Steps of these spread any number of seeds evenly through a cube.


def spread(seed: Scalar, starts: tuple[float, float, float] = (0.0, 0.0, 0.0)) -> list[Float]:
    """Three numbers from 0 to 1."""
    steps = (seed * stride for stride in STRIDES)
    return [fract(step + start if start else step) for step, start in zip(steps, starts, strict=True)]
