"""A scan's maps as pixels, and as images that are packed into the file. Each of those is known by its content."""

import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import Image, Material

from ....core import signatures
from ....core.errors import ScaenaError
from ....core.files import input_file, output_file
from ....nodes.targets.blender import pictures, sockets
from ....nodes.targets.blender.sockets import TAG
from ...meshes import Array
from .files import MOST_PIXELS, too_large

FORMAT = 1


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    image: Any = bpy.data.images.load(str(input_file(path, pictures.SUFFIXES)))
    try:
        image.colorspace_settings.is_data = True
        if not all(image.size):
            raise ScaenaError(f"Cannot read {path}: it is damaged, or not an image")
        if max(image.size) > MOST_PIXELS:
            raise too_large(path)
        yield image
    finally:
        bpy.data.images.remove(image)


def read(path: Path, shape: tuple[int, ...] | None = None) -> Array:
    """A file's values as they are stored, in rows from the bottom up. It is resampled to `shape`, if there is one."""
    with _opened(path) as image:
        if shape and tuple(image.size) != (shape[1], shape[0]):
            image.scale(shape[1], shape[0])
        pixels = np.empty((image.size[1], image.size[0], image.channels), np.float32)
        image.pixels.foreach_get(pixels.ravel())
    return np.nan_to_num(pixels, copy=False, posinf=1.0, neginf=0.0)[..., :3]


def png(values: Array) -> bytes:
    """Three channels in 8 bits, or one in 16. Blender would write through a colour transform and a file."""
    is_deep = values.ndim == 2
    numbers = (values[::-1].clip(0, 1) * (65535 if is_deep else 255) + 0.5).astype(">u2" if is_deep else "u1")
    rows = numbers.reshape(len(numbers), -1).view(np.uint8)
    filtered = np.insert(np.diff(rows, axis=0, prepend=np.zeros_like(rows[:1])), 0, 2, axis=1)  # The filter "Up".
    header = struct.pack(">IIBBBBB", values.shape[1], len(values), *((16, 0) if is_deep else (8, 2)), 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(filtered.tobytes(), 1), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join((len(c) - 4).to_bytes(4) + c + zlib.crc32(c).to_bytes(4) for c in chunks)


def pack(name: str, source: Path | bytes, is_data: bool) -> str:
    """Put a file, or a PNG, into the open file unless it is there. Returns its key."""
    data = source if isinstance(source, bytes) else input_file(source, pictures.SUFFIXES).read_bytes()
    key = blake2b(data, digest_size=8, person=b"data" * is_data).hexdigest()
    if any(sockets.image_key(image) == key and not image.library for image in bpy.data.images):
        return key
    if any(image.name.startswith(f"{name}.") for image in bpy.data.images):
        name += f"_{key[:6]}"  # Blender would put a number after the suffix, and the name is that of a file too.
    if isinstance(source, bytes):
        image: Any = bpy.data.images.new(f"{name}.png", 1, 1, is_data=is_data)
        image.pack(data=data, data_len=len(data))
        image.source, image.filepath_raw = "FILE", image.name
        image.use_half_precision = False  # EEVEE's bump would show the steps between half floats.
    else:
        image = pictures.load(source, is_data)
        image.name, image.alpha_mode = name + source.suffix.lower(), "NONE"
    image[TAG] = {"format": FORMAT, "key": key}
    return key


def maps_to_write(material: Material, folder: Path) -> dict[Path, bytes]:
    """The files for the scans' maps in a material, which exist only inside the .blend. None replaces another file."""
    found: set[Image] = {node.image for node in sockets.walk(material.node_tree) if node.type == "TEX_IMAGE"} - {None}
    files: dict[Path, bytes] = {}
    for image in (image for image in found if sockets.image_key(image) and image.packed_file):
        name = bpy.path.clean_name(Path(image.name).stem) + Path(image.filepath).suffix.lower()
        path, data = output_file(folder / name, pictures.SUFFIXES), bytes(image.packed_file.data)  # pyright: ignore[reportArgumentType]
        if path.exists() and path.read_bytes() != data:
            raise signatures.foreign(path, "choose another folder")
        files[path] = data
    return files
