"""Between scene-linear and sRGB values, for arrays."""

import numpy as np
from numpy.typing import ArrayLike


def encoded(linear: ArrayLike) -> np.ndarray:
    """sRGB values from 0 to 1."""
    values = np.clip(linear, 0, 1)
    return np.where(values < 0.0031308, values * 12.92, 1.055 * values ** (1 / 2.4) - 0.055)


def decoded(colors: np.ndarray) -> np.ndarray:
    return np.where(colors < 0.04045, colors / 12.92, ((colors + 0.055) / 1.055) ** 2.4)
