"""The one-pass bake: rendering a flat mesh gives all the channels of a material at once.

Cycles evaluates a bump's height three times. Here it is put out once, and the slopes are taken from its differences.
"""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import bpy
import numpy as np

from ..core.errors import ScaenaError
from ..core.steps import Step, Steps
from ..nodes.targets.blender import flattening, passes
from ..nodes.targets.blender.working_space import pixels_to_rec709
from ..scene.meshes import Array
from . import sheets
from .charts import Atlas
from .padding import pad
from .scratch import scratch
from .studio import Studio, empty_scene, studio
from .unfogged import name_of

type Channels = dict[str, Array]

BAND = 1 << 19  # Samples in one render, which bounds the memory and the wait for a cancel.
SQUARE = np.array([[[0, 0], [1, 0], [1, 1]], [[0, 0], [1, 1], [0, 1]]], np.float64)  # As two triangles.
_GOLDEN = 0.618034


def too_large(material: bpy.types.Material) -> ScaenaError:
    return ScaenaError(f"Cycles could not run material {name_of(material)!r}: it is too large for the shader stack")


def sheet_scene(flat: Any, mesh: bpy.types.Mesh, like: Any) -> Any:
    scene = empty_scene(like)
    mesh.materials.append(flat)
    scene.collection.objects.link(bpy.data.objects.new("Scaena Sheet", mesh))
    return scene


def aim(camera: Studio, width: float, middle: Iterable[float]) -> None:
    if camera.lens.ortho_scale != np.float32(width):
        camera.lens.ortho_scale = width
    camera.camera.location = (*middle, 1)


def _offsets(count: int) -> Array:
    """Places in a texel, around its middle, no two in one row or column."""
    rows = np.argsort(np.argsort(np.arange(1, count + 1) * _GOLDEN % 1))
    return (np.column_stack([np.arange(count), rows]) + 0.5) / count - 0.5


def bake(
    material: bpy.types.Material,
    part: sheets.Triangles,
    atlas: Atlas,
    samples: int,
    scene: bpy.types.Scene,
    bump: float = 0.0,
) -> Steps[Channels]:
    """The channels of `material` on `part`, as `finished` gives them.

    With a `bump`, Cycles takes the slopes itself, over so many texels: slower, but true to a render at a sheer step.
    """
    with scratch():
        copy = material.copy()
        if bump:
            flattening.widen_bumps(copy, bump)
        flat = flattening.flatten(copy, leave_relief=not bump)
        values = dict(flat.values)
        passes.put_out(copy, values.pop("color"), values)
        mesh = sheets.sheet(part, atlas, flattening.attributes(copy))
        # Slopes need the same known places in every texel, so a relief is rendered one sample at a time.
        offsets, each = (np.zeros((1, 2)), samples) if flat.relief is None else (_offsets(samples), 1)
        fit = np.linalg.pinv(offsets).astype(np.float32) * (len(offsets) >= 4)
        size, sums = atlas.size, dict[str, Array]()
        rows = min(size, int(atlas.flat[..., 1].max() * atlas.density) + atlas.margin + 4)
        columns = min(size, int(atlas.flat[..., 0].max() * atlas.density) + atlas.margin + 4)
        bands = np.linspace(0, rows, min(-(-rows * columns * each // BAND), rows // 4 + 1) + 1).astype(int).tolist()
        shots = [(low, high, i) for low, high in pairwise(bands) for i in range(len(offsets))]

        def add(name: str, planes: Array, low: int) -> None:
            if name not in sums:
                sums[name] = np.zeros((len(planes), size, size), np.float32)
            sums[name][:, low : low + planes.shape[1], :columns] += planes

        with studio(sheet_scene(copy, mesh, scene), values) as camera:
            for done, (low, high, index) in enumerate(shots):
                yield Step(done / len(shots), f"Baking {name_of(material)}")
                middle = (offsets[index] + (columns / 2, (low + high) / 2)) / atlas.density
                aim(camera, columns / atlas.density, middle)
                shot = camera.shoot(columns, high - low, each)
                add("cover", shot["surface"][3:], low)
                if fit.any():
                    add("inner", shot["surface"][2] * fit[:, index, None, None], low)
                for name, planes in shot.items():
                    add("color" if name == "shown" else name, planes[: 1 if name == "alpha" else 3], low)
    cover = sums.pop("cover")[0]
    if not (covered := cover > 0.01).any():
        raise too_large(material)
    inner, whole = sums.pop("inner", None), cover > len(offsets) - 0.01
    np.divide(1, cover, out=cover, where=covered)
    for planes in sums.values():
        planes *= cover
    if flat.relief is not None:
        relief = _relief(sums["surface"][2], inner, whole, atlas.density, flat.relief)
        sums["normal"] = _under(sums["normal"], relief) if "normal" in sums else relief
        sums["height"] = sums["surface"][2:].copy()
    return finished(sums, covered, flat.lit)


def _relief(height: Array, inner: Array | None, whole: Array, density: float, strength: float) -> Array:
    """The normals of a height. `inner` has the slopes within each texel, which keep them as sharp as the texels."""
    normal = np.zeros((3, *height.shape), np.float32)
    for axis, turn in enumerate((np.transpose, np.asarray)):
        slope, levels, known = turn(normal[axis])[1:-1], turn(height), turn(whole)
        np.subtract(levels[:-2], levels[2:], out=slope)
        if inner is not None:
            own = turn(inner[axis])
            slope += (own[:-2] + own[2:] - own[1:-1] * 2) * np.float32(0.25)
        slope *= (is_known := known[:-2] & known[2:] & known[1:-1])
        if inner is None:  # A difference spans two texels. Its neighbours tell how much of it that has smoothed away.
            bend = slope[:-2] + slope[2:] - slope[1:-1] * 2
            slope[1:-1] -= bend * (is_known[:-2] & is_known[2:]) * np.float32(1 / 6)
    normal[:2] *= np.float32(density / 2)
    normal[2] = 1
    _normalize(normal)
    if strength != 1:
        normal *= np.float32(strength)
        normal[2] += np.float32(1 - strength)
    return normal


def _normalize(planes: Array) -> None:
    planes /= np.sqrt(np.maximum(np.einsum("cyx,cyx->yx", planes, planes), np.float32(1e-12)))


def _under(overlays: Array, relief: Array) -> Array:
    """The normals of overlays, with as much of the relief beneath them as they let through."""
    shown = ((overlays[2] - 1) / np.float32(flattening.EXCESS)).clip(0, 1)
    overlays[2] = np.sqrt((1 - overlays[0] ** 2 - overlays[1] ** 2).clip(0.01, None))
    relief[2] -= 1
    relief *= shown
    overlays += relief
    return overlays


def finished(planes: dict[str, Array], covered: Array, lit: bool) -> Channels:
    """Channels as (rows, columns, values) from the bottom up, in Linear Rec.709, and padded beyond the charts.

    They are `color` and `surface` (alpha, roughness, metallic), and if the material has them `normal` (tangent space,
    from 0 to 1), `emission`, `height` and `glaze` (transmission, coat). A material that takes no light has no colour,
    and its emission is still multiplied by its alpha.
    """
    surface, alpha, seen = planes["surface"], planes.pop("alpha", None), covered
    surface[2] = surface[1]
    surface[1] = surface[0]
    surface[0] = 1 if alpha is None else alpha[0]
    if not lit:
        del planes["color"]
    elif alpha is not None:
        seen = covered & (alpha[0] > 1e-3)
        for name in planes.keys() & {"color", "emission"}:
            planes[name] /= np.maximum(alpha, 1e-3)
    for name, values in planes.items():
        pad(values, covered if name == "surface" or not seen.any() else seen)
    if (normal := planes.get("normal")) is not None:
        _normalize(normal)
        normal *= np.float32(0.5)
        normal += np.float32(0.5)
    channels = {name: np.moveaxis(values, 0, 2) for name, values in planes.items()}
    return channels | {name: pixels_to_rec709(channels[name]) for name in channels.keys() & {"color", "emission"}}
