"""Applies an ICC profile of curves and a matrix, as those of cameras, screens and photo editors are (ICC.1:2022)."""

import struct

import numpy as np

from ...core.errors import ScaenaError
from ...core.srgb import encoded
from ..meshes import Array

# The red, green and blue of sRGB in a profile's connection space, XYZ under D50, one to a row.
_SRGB = np.array([[0.436066, 0.222488, 0.013916], [0.385147, 0.716873, 0.097076], [0.143066, 0.060608, 0.714096]])
_PARAMETER_COUNTS = (1, 3, 4, 5, 7)
_LEVELS = np.linspace(0, 1, 256)


def _fixed(data: bytes, at: int, count: int) -> Array:
    return np.frombuffer(data, ">i4", count, at) / 65536


def _through_curve(tag: bytes, values: Array) -> Array:
    if tag[:4] == b"curv":
        table = np.frombuffer(tag, ">u2", int.from_bytes(tag[8:12]), 12)
        if len(table) < 2:
            return values ** (int(table[0]) / 256 if len(table) else 1.0)
        return np.interp(values, np.linspace(0, 1, len(table)), table / 65535)
    kind = int.from_bytes(tag[8:10])
    given = _fixed(tag, 12, _PARAMETER_COUNTS[kind]).tolist()
    power, gain, offset, slope, knee, lift, toe = given + [1.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0][len(given) :]
    if kind == 2:  # Its fourth number is added to the whole curve.
        slope, lift = 0.0, slope
    return np.where(values >= knee, np.maximum(gain * values + offset, 0) ** power + lift, slope * values + toe)


class Profile:
    def __init__(self, data: bytes) -> None:
        try:
            entries = (struct.unpack_from(">4sII", data, 132 + 12 * i) for i in range(int.from_bytes(data[128:132])))
            tags = {name: data[at : at + size] for name, at, size in entries}
            if data[16:20] == b"GRAY" and b"kTRC" in tags:
                self._curves, self._matrix = [tags[b"kTRC"]] * 3, np.eye(3)
            elif data[16:20] == b"RGB " and {b"rTRC", b"rXYZ"} <= tags.keys():
                self._curves = [tags[name] for name in (b"rTRC", b"gTRC", b"bTRC")]
                colorants = [_fixed(tags[name], 8, 3) for name in (b"rXYZ", b"gXYZ", b"bXYZ")]
                self._matrix = colorants @ np.linalg.inv(_SRGB)
            elif data[36:40] == b"acsp":
                raise ScaenaError("its colour profile is CMYK, or made of tables. Save it as sRGB")
            else:
                raise ValueError
            with np.errstate(all="ignore"):
                response = np.array([_through_curve(curve, _LEVELS) for curve in self._curves])
            if not (abs(response) < 2).all():
                raise ValueError
        except (struct.error, ValueError, LookupError, OverflowError):
            raise ScaenaError("its colour profile is damaged") from None
        # The many profiles of sRGB differ in their last digits, which must not change a picture.
        self.is_srgb = bool(
            abs(encoded(response) - _LEVELS).max() < 1 / 255 and abs(self._matrix - np.eye(3)).max() < 0.004
        )

    def linear(self, pixels: Array) -> Array:
        """Stored values as Linear Rec.709, which may lie outside 0 to 1."""
        parts = [_through_curve(curve, np.maximum(pixels[..., i], 0)) for i, curve in enumerate(self._curves)]
        return np.stack(parts, axis=-1).astype(np.float32) @ self._matrix.astype(np.float32)
