"""Keeps a .cube file's tables in the .blend, as packed float images."""

from hashlib import blake2b
from typing import Any

import bpy
import numpy as np
from bpy.types import Image

from ...nodes.lens.lookup import StoredTable, gathered, laid_out
from ...presets.cube import Table
from ..record import store, stored


def data_image(name: str, colors: np.ndarray) -> Any:
    """An image of (height, width, 3) numbers, which no colour management touches."""
    height, width, _ = colors.shape
    image: Any = bpy.data.images.new(name, width, height, float_buffer=True, is_data=True)
    image.use_half_precision = False
    image.pixels.foreach_set(np.dstack([colors, np.ones((height, width))]).astype(np.float32).ravel())
    return image


def pixels(image: Any) -> np.ndarray:
    """An image's values: (height, width, channels), from the bottom row up."""
    values = np.empty(len(image.pixels), np.float32)
    image.pixels.foreach_get(values)
    return values.reshape(image.size[1], image.size[0], -1)


def pack(table: Table) -> StoredTable:
    # The viewport caches an image by its name, and would go on showing the last table of that name.
    digest = blake2b(table.values.tobytes(), digest_size=4).hexdigest()
    image = data_image(f"Scaena LUT {digest}", laid_out(table.values))
    image.file_format = "OPEN_EXR"
    image.pack()
    store(image, "lut", axes=table.axes, size=len(table.values), low=table.low, high=table.high)
    return StoredTable(image, table.axes, len(table.values), table.low, table.high)


def images_in(tree: Any) -> list[Image]:
    """The images of tables that a lens group reads, a shaper first."""
    images = {node.image for node in tree.nodes if node.type == "IMAGE" and node.image and stored(node.image, "lut")}
    return sorted(images, key=lambda image: stored(image, "lut")["axes"])


def unpack(image: Image) -> Table:
    data = stored(image, "lut")
    return Table(gathered(pixels(image)[..., :3], data["axes"], data["size"]), tuple(data["low"]), tuple(data["high"]))
