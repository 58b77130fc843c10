"""Imports a GLB again, and compares it with the scene that it came from."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ..core import signatures
from ..core.errors import ScaenaError
from ..core.files import PathLike, input_file, output_file, whole
from ..core.integrity import is_complete
from ..core.report import listing
from ..core.steps import Step, Steps, finish, within
from ..scene.context import current, object_mode
from ..scene.effects import coasts
from ..scene.files import sources
from ..scene.framing import new_isometric_camera
from ..scene.meshes import Array
from ..scene.render.renderer import has_denoiser
from ..scene.render.results import render_to
from . import blender, budget, extras, layering, leaves, probes, sidecars, textures, unfogged
from .glb import Glb
from .scratch import scratch
from .stage import Stage
from .studio import alone, empty_scene

WIDTH, SAMPLES = 320, 8
BLOCK = 8  # Pixels. Views are compared in blocks, since their noise differs.
REGIONS = (5, 2, 2)  # Blocks across each view, if there are tiles, whose stones are not the scene's.
VIEW_LIMIT = 8.0  # Levels of 255, on average over all that is not empty.
ZOOM = 3.0


@dataclass
class Verdict:
    views: list[float]
    matches: list[probes.Match]

    def faults(self) -> list[str]:
        views = [f"view {n} is off by {error:.1f}" for n, error in enumerate(self.views, 1) if error > VIEW_LIMIT]
        bad = (match for match in self.matches if not match.passes)
        return views + [f"the {m.channel} of {m.material} is off by {m.mean:.1f}/{m.tail:.1f}" for m in bad]

    def lines(self) -> list[str]:
        by_material: dict[str, list[str]] = {}
        for m in self.matches:
            words = f"{m.channel} {m.mean:.1f}/{m.tail:.1f}" if m.channel else "no face is large enough to measure"
            by_material.setdefault(m.material, []).append(words)
        views = ", ".join(f"{error:.1f}" for error in self.views)
        return [
            f"Check, in levels of 255: the views are off by {views}; materials, as mean/95th percentile:",
            *(f"  {name}: {', '.join(words)}" for name, words in by_material.items()),
        ]


def _zoomed(camera: Any, across: float) -> Any:
    """A part of a camera's picture. It stays where it is, so planes that face it need not turn."""
    data = camera.data.copy()
    data.animation_data_clear()
    data.lens, data.ortho_scale = data.lens * ZOOM, data.ortho_scale / ZOOM
    data.shift_x, data.shift_y = (data.shift_x + across) * ZOOM, data.shift_y * ZOOM
    return _fixed(camera, data)


def _fixed(camera: bpy.types.Object, data: Any) -> Any:
    ob: Any = bpy.data.objects.new("Scaena View", data)
    ob.matrix_world = camera.matrix_world if camera.users_collection else camera.matrix_basis
    return ob


def _cameras(scene: bpy.types.Scene, has_planes: bool) -> list[Any]:
    main = scene.camera if scene.camera and scene.camera.type == "CAMERA" else new_isometric_camera(scene)
    third = _zoomed(main, 0.2) if has_planes else new_isometric_camera(scene, 45.0)
    return [_fixed(main, main.data), _zoomed(main, -0.1), third]


def _picture(scene: Any, like: Any, camera: Any, folder: Path) -> Array:
    render, cycles = scene.render, scene.cycles
    aspect = like.render.resolution_y / like.render.resolution_x
    render.engine, render.resolution_percentage = "CYCLES", 100
    render.resolution_x, render.resolution_y = WIDTH, int(np.clip(round(WIDTH * aspect / BLOCK), 4, 80)) * BLOCK
    render.use_compositing = render.use_sequencer = render.use_border = render.use_stamp = False
    render.use_motion_blur = render.use_multiview = render.film_transparent = False
    cycles.use_denoising, cycles.denoising_prefilter, cycles.denoising_quality = has_denoiser(), "FAST", "FAST"
    render.use_persistent_data = True
    render.image_settings.media_type, render.image_settings.file_format = "IMAGE", "PNG"
    render.image_settings.color_management = "FOLLOW_SCENE"
    cycles.samples, cycles.use_adaptive_sampling, cycles.seed, cycles.max_bounces = SAMPLES, False, 0, 3
    cycles.sample_clamp_indirect = 2.0
    cycles.transparent_max_bounces = cycles.min_transparent_bounces = 256
    sidecars.show_like(scene, like)
    if camera.name not in scene.collection.objects:
        scene.collection.objects.link(camera)
    scene.camera = camera
    with alone(scene):
        render_to(scene, folder / "view.png")
    return textures.load(folder / "view.png")[..., :3]


def _blocks(pictures: Array, across: int, down: int) -> list[Array]:
    return [block for band in np.array_split(pictures, down, axis=1) for block in np.array_split(band, across, axis=2)]


def _difference(pictures: Array) -> Array:
    return np.subtract(*pictures.mean(axis=(1, 2))) * 255


def _off(before: Array, after: Array, across: int, tiled: bool) -> float:
    """The mean difference of blocks, so many `across` the picture, that hold anything."""
    errors = []
    for block in _blocks(np.stack([before, after]), across, max(round(across * len(before) / WIDTH), 1)):
        error = abs(_difference(block))
        if error.mean() > 1 or block.std(axis=(1, 2)).max() > 1 / 255:
            # A close view holds a few stones, and a tile's are others. What their scatter explains does not count.
            parts = [_difference(part) for part in _blocks(block, 3, 3)] if tiled else [error]
            errors.append((error - np.std(parts, axis=0) / len(parts) ** 0.5).clip(0, None).mean())
    return float(np.mean(errors)) if errors else 0.0


def checking(path: Path, scene: Any, picture: Path | None) -> Steps[Verdict]:
    with scratch() as folder:
        yield Step(0.0, "Importing the file")
        file = Glb(path).document
        about = file["scenes"][0].get("extras", {}).get("scaena", {})
        stage, imported, original = Stage(scene, not about.get("full_detail")), empty_scene(scene), scene.copy()
        leaves.simplify(stage)
        pieces = stage.pieces
        # The views judge the thinning, and the materials are compared on the same triangles.
        budget.thin(stage.cliffs, about.get("cliff_triangles", 0), scene)
        layering.split(stage)
        blender.read(imported, path)
        imported.world = scene.world
        imported.render.fps, imported.render.fps_base = scene.render.fps, scene.render.fps_base
        for ob in imported.objects:
            ob.animation_data_clear()  # The file's nodes stand as on the current frame.
        extras.heed(imported, pieces)
        original.timeline_markers.clear()
        for each in (original, imported):
            unfogged.clear(each)
        rows, errors = [], []
        tiled = any(m.get("extras", {}).get("scaena", {}).get("layout") == "tile" for m in file.get("materials", ()))
        try:
            for index, camera in enumerate(_cameras(scene, not all(piece.solid for piece in pieces))):
                yield Step(0.05 + index * 0.2, f"Rendering view {index + 1}")
                before, after = (_picture(each, scene, camera, folder) for each in (original, imported))
                rows.append(np.concatenate([before, after, abs(before - after) * 4], axis=1))
                errors.append(_off(before, after, REGIONS[index] if tiled else WIDTH // BLOCK, tiled))
        finally:
            original.render.use_persistent_data = imported.render.use_persistent_data = False
        if picture:
            with whole(picture) as written:
                textures.save(written, np.concatenate(rows[::-1]))
                signatures.sign(written)
        return Verdict(errors, (yield from within(0.65, 1.0, probes.compare(pieces, imported, scene))))


def protect(picture: Path) -> None:
    """Refuse to replace a picture that no check wrote. One by an earlier version is known by its width."""
    width = int.from_bytes(signatures.head(output_file(picture, [".png"]))[16:20])
    if not signatures.is_free(picture) and width != 3 * WIDTH:
        raise signatures.foreign(picture, "choose another name for the GLB")


def passing(path: Path, scene: Any, picture: Path) -> Steps[list[str]]:
    """The lines for a report. It is an error if the file is off."""
    verdict = yield from checking(path, scene, picture)
    if faults := verdict.faults():
        raise ScaenaError(f"The export failed its check, in levels of 255: {listing(faults)}. See {picture}")
    return [*verdict.lines(), f"The scene, the file and their difference are side by side in {picture.name}"]


def check_gltf(path: PathLike, picture: PathLike | None = None, scene: Any = None) -> Verdict:
    """Compare a GLB that was exported earlier with the scene, and write the views side by side to `picture`."""
    scene, target = current(scene), output_file(picture, [".png"]) if picture else None
    if not is_complete(source := input_file(path, [".glb"])) or signatures.head(source)[:4] != b"glTF":
        raise ScaenaError(f"Cannot read {path}: it is damaged or incomplete")
    sources.protect([target] if target else [], scene)
    with object_mode(), coasts.fresh(scene):
        return finish(checking(source, scene, target))
