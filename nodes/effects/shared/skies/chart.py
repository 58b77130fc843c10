"""The seamless picture that clouds are drawn from. One lookup in it costs Cycles less than one octave of noise."""

from functools import cache
from typing import NamedTuple, cast

import bpy
import numpy as np
from numpy.typing import NDArray

from ....graph import Float, Triple, Vector, node
from ....surface.description import Texture
from ....targets.blender.sockets import TAG, image_key
from ..parts import FORMAT

SIDE = 768
_TEXTURE = Texture("cloud chart 1", "cloud")

type Field = NDArray[np.float64]


class Chart(NamedTuple):
    heaps: Float  # Where cumulus stands.
    billows: Float  # Round lumps on lumps.
    mottle: Float  # The thick and thin of a sheet.
    streaks: Float  # Cirrus.


def chart(point: Triple) -> Chart:
    """The picture repeats at each whole number, and z is ignored. Call `ensure_image` before writing the tree."""
    found = node("ShaderNodeTexImage", {"Vector": point}, image=_TEXTURE)
    color = found.out(Vector, "Color")
    return Chart(found.out(Float, "Alpha"), color.x, color.y, color.z)


def ensure_image() -> None:
    if any(image_key(image) == _TEXTURE.name for image in bpy.data.images):
        return
    image = bpy.data.images.new("Scaena Clouds", SIDE, SIDE, alpha=True, is_data=True)
    image.alpha_mode = "CHANNEL_PACKED"
    image.pixels.foreach_set(_pixels().ravel())  # pyright: ignore[reportArgumentType]
    image.pack()
    image[TAG] = {"format": FORMAT, "key": _TEXTURE.name}


def _noise(dice: np.random.RandomState, coarse: float, fine: float, slope: float, stretch: float = 1.0) -> Field:
    """Noise of unit variance with `coarse` to `fine` waves across the picture. A greater `slope` is smoother."""
    waves = np.hypot(np.fft.fftfreq(SIDE, 1 / SIDE)[:, None], np.fft.rfftfreq(SIDE, 1 / SIDE) * stretch) + 1e-6
    strength = waves**-slope * np.exp(-((waves / fine) ** 2) - (coarse / waves) ** 2)
    field = np.fft.irfft2(strength * np.exp(2j * np.pi * dice.random_sample(waves.shape)))
    return field / field.std()


def _domes(dice: np.random.RandomState, count: int, radius: float) -> Field:
    """The tops of balls that are strewn over the picture, from 0 to 1. The greatest has this share of its width."""
    field = np.zeros((SIDE, SIDE))
    for row, column, size in dice.random_sample((count, 3)):
        reach = radius * SIDE * (0.45 + 0.55 * size)
        steps = np.arange(-int(reach), int(reach) + 1)
        ball = (1 - (steps[:, None] ** 2 + steps**2) / reach**2) * (0.6 + 0.4 * size)
        where = np.ix_((steps + int(row * SIDE)) % SIDE, (steps + int(column * SIDE)) % SIDE)
        field[where] = np.maximum(field[where], ball)
    return field


def _warped(field: Field, down: Field, across: Field) -> Field:
    rows, columns = np.indices(field.shape)
    (row, low), (column, side) = np.divmod(rows + down, 1), np.divmod(columns + across, 1)
    row, column = row.astype(int), column.astype(int)
    first, second = (
        field[(row + step) % SIDE, column % SIDE] * (1 - side) + field[(row + step) % SIDE, (column + 1) % SIDE] * side
        for step in (0, 1)
    )
    return first * (1 - low) + second * low


@cache
def _pixels() -> NDArray[np.float32]:
    dice = np.random.RandomState(7)  # Unlike NumPy's newer generators, this one is promised never to change.
    heaps = _noise(dice, 9, 22, 1.3) + _noise(dice, 1, 5, 1.0) * 0.3
    lumps = sum(_domes(dice, int(0.75 / size**2), size) * size**0.9 for size in (0.075, 0.034, 0.015))
    lumps = _warped(cast("Field", lumps), _noise(dice, 12, 150, 1.7) * 2.2, _noise(dice, 12, 150, 1.7) * 2.2)
    billows = (lumps - lumps.mean()) / lumps.std() + _noise(dice, 40, 300, 1.2) * 0.13
    mottle = _noise(dice, 5, 300, 1.65)
    fibres = _warped(_noise(dice, 8, 300, 1.1, 5.0), _noise(dice, 2, 30, 2.3) * 13, _noise(dice, 2, 30, 2.0) * 8)
    streaks = fibres * 0.4 + _noise(dice, 2, 300, 1.6, 1.8) * 0.9
    layers = [field * 0.15 + 0.5 for field in (billows, mottle, streaks, heaps)]
    return np.stack(layers, axis=-1).clip(0, 1).astype(np.float32)
