"""What can be measured of an object's faces: their slope, place and colour."""

from functools import cached_property
from typing import Any

import bpy
import numpy as np

from ...core.srgb import encoded
from ...nodes.targets.blender import swatches
from ...nodes.targets.blender.working_space import pixels_to_rec709
from ..meshes import Array, read, slot_indices

LARGEST_SAMPLED = 2048  # Pixels. A larger image is sampled from a copy of this size.


class Palette(dict[Any, Array]):
    """The sRGB pixels of each material's colour, read once. A flat colour is a single pixel."""

    def __missing__(self, key: Any) -> Array:
        if isinstance(key, bpy.types.Image):
            self[key] = _pixels(key)
        else:
            source = swatches.color_source(key)
            self[key] = self[source] if isinstance(source, bpy.types.Image) else encoded(np.array([[source]]))
        return self[key]


def _pixels(image: Any) -> Array:
    if not all(image.size):
        return np.full((1, 1, 3), 0.5)
    small = image
    if max(image.size) > LARGEST_SAMPLED:
        small = image.copy()
        small.scale(*(min(side, LARGEST_SAMPLED) for side in image.size))
    pixels = np.empty((small.size[1], small.size[0], small.channels), np.float32)
    small.pixels.foreach_get(pixels.ravel())
    if small != image:
        bpy.data.images.remove(small)
    colors = pixels[..., :3] if pixels.shape[2] > 2 else pixels[..., [0, 0, 0]]
    return (encoded(pixels_to_rec709(colors)) if image.is_float else colors).astype(np.float16)


class Faces:
    """A mesh, turned and scaled by `turn` as it is in the world. Each measure is read when it is first asked for."""

    def __init__(self, mesh: Any, turn: Array, materials: tuple[Any, ...], palette: Palette) -> None:
        self.mesh, self.turn, self.materials, self._palette = mesh, turn, materials, palette
        self.slots = slot_indices(mesh) if len(materials) > 1 else np.zeros(len(mesh.polygons), np.int32)

    @cached_property
    def _spans(self) -> tuple[Array, Array]:
        """The normals, and how much the turn has stretched each face."""
        (a, b, c), (d, e, f), (g, h, i) = self.turn.tolist()
        cofactors = (
            (e * i - f * h, c * h - b * i, b * f - c * e),
            (f * g - d * i, a * i - c * g, c * d - a * f),
            (d * h - e * g, b * g - a * h, a * e - b * d),
        )
        mirrored = a * cofactors[0][0] + b * cofactors[1][0] + c * cofactors[2][0] < 0
        normals = read(self.mesh.polygon_normals, "vector", 3) @ cofactors
        stretch = np.sqrt(np.einsum("ij,ij->i", normals, normals)) + 1e-30
        return normals / (-stretch if mirrored else stretch)[:, None], stretch

    @property
    def normals(self) -> Array:
        return self._spans[0]

    @cached_property
    def areas(self) -> Array:
        return read(self.mesh.polygons, "area") * self._spans[1]

    @cached_property
    def centers(self) -> Array:
        return read(self.mesh.polygons, "center", 3) @ self.turn.T

    @cached_property
    def points(self) -> Array:
        return read(self.mesh.vertices, "co", 3) @ self.turn.T

    @cached_property
    def corner_vertices(self) -> Array:
        return read(self.mesh.loops, "vertex_index", dtype=np.int32)

    @cached_property
    def starts(self) -> Array:
        return read(self.mesh.polygons, "loop_start", dtype=np.int32)

    @cached_property
    def corner_faces(self) -> Array:
        return np.repeat(np.arange(len(self.starts)), np.diff(self.starts, append=len(self.mesh.loops)))

    @cached_property
    def colors(self) -> Array:
        """The sRGB colour in the middle of each face."""
        colors, middles = np.zeros((len(self.slots), 3)), np.zeros((len(self.slots), 2))
        if layer := next((layer for layer in self.mesh.uv_layers if layer.active_render), None):
            sums = np.add.reduceat(read(layer.uv, "vector", 2), self.starts)
            middles = np.nan_to_num(sums / np.bincount(self.corner_faces)[:, None], posinf=0, neginf=0) % 1
        for index, material in enumerate(self.materials):
            pixels, worn = self._palette[material], self.slots == index
            x, y = (middles[worn] * pixels.shape[1::-1]).astype(int).T
            colors[worn] = pixels[y % pixels.shape[0], x % pixels.shape[1]]
        return colors
