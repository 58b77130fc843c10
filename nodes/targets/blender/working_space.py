"""Between Linear Rec.709 and the file's working space.

Every colour in Scaena's Python, presets and output files is Linear Rec.709. Every colour in Blender's data is in the
file's working space, which may be ACEScg or Rec.2020. Whatever crosses that border goes through this module.
"""

from collections.abc import Iterable

import bpy  # noqa: F401  It supplies mathutils.
import numpy as np
from mathutils import Color

from ....core.parameters import RGB

_AXES = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0))


def primaries() -> np.ndarray:
    """The red, green and blue of Rec.709 in the working space, one to a row. `colors @ primaries()` converts to it."""
    return np.array([Color(axis).from_rec709_linear_to_scene_linear()[:] for axis in _AXES])


def is_rec709() -> bool:
    return bool(abs(primaries() - _AXES).max() < 1e-4)


def from_rec709(color: Iterable[float]) -> RGB:
    """A colour for Blender's data. One that the working space cannot hold is clipped."""
    red, green, blue, *_ = color
    if not (red == green == blue or is_rec709()):
        red, green, blue = ((red, green, blue) @ primaries()).tolist()
    return max(red, 0.0), max(green, 0.0), max(blue, 0.0)


def to_rec709(color: Iterable[float]) -> RGB:
    """A colour of Blender's data. A vivid one may have parts below 0 or above 1."""
    red, green, blue, *_ = color
    if not (red == green == blue or is_rec709()):
        red, green, blue = np.linalg.solve(primaries().T, (red, green, blue)).round(7).tolist()
    return red, green, blue


def pixels_from_rec709(pixels: np.ndarray) -> np.ndarray:
    """For an array whose last axis is red, green and blue. Nothing is clipped."""
    return pixels if is_rec709() else pixels @ primaries().astype(pixels.dtype)


def pixels_to_rec709(pixels: np.ndarray) -> np.ndarray:
    """For an array whose last axis is red, green and blue. What Rec.709 cannot hold is clipped at 0."""
    return pixels if is_rec709() else np.maximum(pixels @ np.linalg.inv(primaries()).astype(pixels.dtype), 0)
