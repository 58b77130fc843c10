"""Loads an image for `grade_image` as a viewer would show it: upright, and in the colours that its profile says."""

from pathlib import Path
from typing import Any, NamedTuple

import bpy
import numpy as np

from ...core.errors import ScaenaError, blaming
from ...core.srgb import decoded
from ...nodes.targets.blender import working_space
from ..lens.luts import pixels
from ..meshes import Array
from .icc import Profile
from .image_headers import Header, read_header

LINEAR = ("OPEN_EXR", "HDR")
SIDES = range(4, 16385)  # Blender renders nothing smaller.
OUT_OF_GAMUT = 0.005  # How far below 0 or above 1 a linear value lies before clipping it shows.


class SourceImage(NamedTuple):
    image: bpy.types.Image  # The compositor reads this image.
    size: tuple[int, int]
    file_format: str
    is_linear: bool  # It holds scene-linear values, and is not a display image.
    is_deep: bool  # It has more than 8 bits.
    has_alpha: bool
    is_straight: bool  # The compositor gets its colour as it is, and not multiplied by alpha.
    space: str  # The colour space of a scene-linear file's values, or empty.
    is_vivid: bool  # It has colours that sRGB lacks.


def _upright(values: Array, orientation: int) -> Array:
    """`values` run from the bottom row up, and EXIF counts from the top."""
    rows = values[::-1].swapaxes(0, 1) if orientation > 4 else values[::-1]
    rows = rows[:, ::-1] if orientation in (2, 3, 6, 7) else rows
    return rows if orientation in (3, 4, 7, 8) else rows[::-1]


def _check(size: tuple[int, int], kind: str) -> None:
    if size[0] == 0 and kind == "MULTILAYER":
        raise ScaenaError("it has several layers. Save the one to grade as a plain EXR")
    if size[0] == 0:
        raise ScaenaError("it is damaged or incomplete")
    if not all(side in SIDES for side in size):
        raise ScaenaError(f"each side must be from {SIDES[0]} to {SIDES[-1]} pixels")


def _linearized(
    stored: bpy.types.Image, header: Header, profile: Profile | None, straight: bool
) -> tuple[bpy.types.Image, bool]:
    """A new image of a file's own numbers, upright and in the working space; and whether any lie outside sRGB."""
    values = _upright(pixels(stored), header.orientation)
    colors, alpha = values[..., :3], values[..., 3:]
    if profile:
        colors = profile.linear(colors)
    elif not header.is_float:
        colors = colors**header.gamma if header.gamma else decoded(colors)
    is_vivid = bool(colors.min() < -OUT_OF_GAMUT or (colors.max() > 1 + OUT_OF_GAMUT and not header.is_float))
    colors = working_space.pixels_from_rec709(colors.clip(0, None if header.is_float else 1))
    image: Any = bpy.data.images.new("Scaena Plate", values.shape[1], values.shape[0], alpha=True, float_buffer=True)
    multiplied = straight or header.is_float  # A float TIFF's colour has been multiplied already.
    image.pixels.foreach_set(np.dstack([colors if multiplied else colors * alpha, alpha]).astype(np.float32).ravel())
    return image, is_vivid


def load_source_image(path: Path, straight: bool) -> SourceImage:
    """With `straight`, a display image keeps the colour under its clear pixels. The caller deletes its image."""
    with blaming(f"Cannot read {path}"):
        header = read_header(path)
        profile = Profile(header.profile) if header.profile else None
        profile = None if profile and profile.is_srgb and not header.is_float else profile
        image: Any = bpy.data.images.load(str(path))
        _check(image.size[:], image.type)
    file_format = image.file_format
    space = image.colorspace_settings.name if file_format in LINEAR else ""
    is_linear, is_deep = bool(space or header.is_float), image.is_float
    has_alpha, straight = image.depth // (4 if is_deep else 1) in (16, 32), straight and not is_linear
    is_vivid = False
    if profile or header.gamma or header.is_float or header.orientation != 1:
        image.colorspace_settings.is_data, image.alpha_mode = True, "CHANNEL_PACKED"
        image, is_vivid = _linearized(stored := image, header, profile, straight)
        bpy.data.images.remove(stored)
    elif not is_linear:
        image.colorspace_settings.name = "sRGB"
        image.alpha_mode = "CHANNEL_PACKED" if straight else image.alpha_mode
    return SourceImage(image, image.size[:], file_format, is_linear, is_deep, has_alpha, straight, space, is_vivid)
