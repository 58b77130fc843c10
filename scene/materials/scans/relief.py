"""One height field from a scan's normal and displacement maps. Heights are shares of the scan's width.

Overlays, blends and exports all work from height, which also needs no tangents. A displacement map alone will not do:
it has no scale, and in 8 bits it gives a bump in steps. The normal map has true slopes and the finest detail, and since
it repeats, a Fourier transform integrates it exactly (Frankot and Chellappa, 1988).
"""

from math import tau

import numpy as np

from ...meshes import Array

STEEPEST = 8.0  # A normal that lies flatter than this slope is noise.
CROSSOVER = 12.0  # Waves across the scan. Longer ones come from the displacement map, if there is one.
LONGEST = 1.0  # Longer waves than these are faded out, since two patches would meet in a step.
USUAL_SLOPE = 0.25  # The root mean square, for a displacement map of unknown scale.
LEAST_AGREEMENT = 0.3  # A displacement map that correlates less with the normal map is not of the same relief.


def _waves(shape: tuple[int, ...]) -> tuple[Array, Array]:
    """Waves across the scan's width, along x and along y, for each entry of a spectrum."""
    rows, columns = shape[:2]
    along, up = np.fft.rfftfreq(columns) * columns, np.fft.fftfreq(rows) * columns
    return along.astype(np.float32)[None, :], up.astype(np.float32)[:, None]


def _longer_than(waves: float, squared: Array) -> Array:
    return np.exp(squared * np.float32(-1 / waves**2))


def _agreement(first: Array, second: Array) -> float:
    return float((first * second.conj()).real.sum(dtype=np.float64))


def from_displacement(displacement: Array, depth: float | None) -> Array:
    """`depth` is what the map's range stands for, if that is known."""
    if depth is not None:
        return displacement * np.float32(depth)
    step = max(displacement.shape[1] // 256, 1)  # So that the resolution does not change the depth.
    rises = (np.roll(displacement, step, axis) - displacement for axis in (0, 1))
    slope = np.sqrt(sum(np.mean(rise**2) for rise in rises)) * displacement.shape[1] / step
    return displacement * np.float32(USUAL_SLOPE / slope if slope else 0.0)


def from_normals(normals: Array, green_up: bool | None, displacement: Array | None) -> Array:
    """Where the file's name does not say whether green is up, the way is taken that gives a possible surface."""
    x, y = _waves(normals.shape)
    squared, upward = x**2 + y**2, np.maximum(normals[..., 2] * 2 - 1, 1 / STEEPEST)
    along, up = (np.fft.rfft2((1 - normals[..., axis] * 2) / upward) for axis in (0, 1))
    inverse = 1 / (np.maximum(squared, 1e-6) * np.complex64(1j * tau))
    along, up = along * x * inverse, up * y * inverse
    if green_up is None:
        # Slopes along and up that belong to one surface both give a part of its heights, which then agree.
        green_up = _agreement(along * squared, up) >= 0
    spectrum = along + up if green_up else along - up
    if displacement is not None:
        given, long = np.fft.rfft2(displacement), _longer_than(CROSSOVER, squared)
        band = squared * _longer_than(CROSSOVER * 4, squared)
        shared, own = _agreement(spectrum * band, given), _agreement(given * band, given)
        if shared > LEAST_AGREEMENT * np.sqrt(own * _agreement(spectrum * band, spectrum)):
            spectrum += (given * np.float32(shared / own) - spectrum) * long
    return np.fft.irfft2(spectrum * (1 - _longer_than(LONGEST, squared)), upward.shape)
