"""Keeps a .cube file's tables in the .blend, as packed float images."""

from typing import Any

import bpy
import numpy as np

from ..nodes.graph.sockets import walk
from ..nodes.lens.lookup import StoredTable, laid_out
from ..presets.cube import Table
from .record import store, stored


def pack(table: Table, name: str) -> StoredTable:
    colors = laid_out(table.values)
    height, width, _ = colors.shape
    image: Any = bpy.data.images.new(f"Scaena LUT {name}", width, height, float_buffer=True, is_data=True)
    image.use_half_precision = False
    image.pixels.foreach_set(np.dstack([colors, np.ones((height, width))]).astype(np.float32).ravel())
    image.file_format = "OPEN_EXR"
    image.pack()
    store(image, "lut", axes=table.axes, size=len(table.values), low=table.low, high=table.high)
    return _described(image)


def _described(image: Any) -> StoredTable:
    data = stored(image, "lut")
    return StoredTable(image, data["axes"], data["size"], tuple(data["low"]), tuple(data["high"]))


def packed_in(tree: Any) -> list[StoredTable]:
    """The tables that a lens reads, in the order in which they apply."""
    images = {node.image for node in walk(tree) if node.type == "IMAGE" and node.image and stored(node.image, "lut")}
    return sorted(map(_described, images), key=lambda table: table.axes)
