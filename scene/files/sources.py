"""The files that the open scene was read from, which no output may replace."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

import bpy
from bpy.types import ID

from ...core.errors import ScaenaError
from ..lens.editing import lens_settings
from .dependencies import Dependencies, label
from .formats import PICTURES

_USD = (".usd", ".usda", ".usdc")
_EDITORS = (bpy.types.Screen, bpy.types.WorkSpace, bpy.types.WindowManager)


def _beside(model: Path) -> list[Path]:
    """What an importer reads and Blender then forgets."""
    suffix, names = model.suffix.lower(), list[str]()
    if suffix == ".gltf":
        document = json.loads(model.read_bytes())
        uris = (entry.get("uri", "data:") for kind in ("buffers", "images") for entry in document.get(kind, ()))
        names = [unquote(uri) for uri in uris if not uri.startswith("data:")]
    elif suffix == ".obj":
        with model.open(encoding="utf-8", errors="surrogateescape") as lines:
            names = [found[1] for line in lines if (found := re.match(r'\s*mtllib\s+"?(.*?)"?\s*$', line))]
        names.append(model.with_suffix(".mtl").name)
    elif suffix in _USD:
        bpy.utils.expose_bundled_modules()  # pyright: ignore[reportAttributeAccessIssue]
        from pxr import UsdUtils  # pyright: ignore[reportMissingImports]

        layers, _, unresolved = UsdUtils.ComputeAllDependencies(str(model))
        names = [*(layer.realPath for layer in layers), *(name for name in unresolved if name.endswith(_USD))]
    return [model.parent / name for name in names]


def lost_parts(model: Path) -> list[str]:
    """A line for each file that the importer has just done without, and says nothing of."""
    if model.suffix.lower() in _USD:
        return [f"its layer {path} is missing" for path in _beside(model) if not path.exists()]
    if model.suffix.lower() == ".obj" and bpy.data.materials:
        *named, namesake = _beside(model)  # Blender also tries the model's own name.
        if not namesake.exists():
            return [f"its materials' file {path.name} is missing" for path in named if not path.exists()]
    return []


def _paths(packed: bool) -> Iterator[tuple[ID, Path]]:
    flags = {"SKIP_WEAK_REFERENCES", "EXPAND_TOKENS", "EXPAND_SEQUENCES", "EXPAND_CACHES"}
    found: list[tuple[ID, str]] = []
    bpy.data.file_path_foreach(
        lambda block, path, _: found.append((block, path)), flags=flags if packed else flags | {"SKIP_PACKED"}
    )
    return ((block, absolute(path, block)) for block, path in found if path)


def absolute(name: str, block: ID) -> Path:
    """Where a data-block's path leads. Blender reads a relative path that was saved on Windows on every system."""
    return Path(bpy.path.abspath(name.replace("\\", "/") if name.startswith("//") else name, library=block.library))


def source_files(opened: Path | None) -> set[Path]:
    """Libraries, images, caches and a model's side files, whether they exist or not."""
    found = set(_beside(opened) if opened else ())
    # An imported model's images are packed as it is opened, so their files count too.
    found.update(path for _, path in _paths(packed=bool(opened and opened.suffix.lower() != ".blend")))
    return {path for path in found if not os.path.isdir(path)}  # noqa: PTH112


def file_identity(path: Path) -> tuple[int, int] | None:
    """The same for two names of one file, and None if there is no such file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _is_at_risk(block: ID, path: Path, scene: bpy.types.Scene) -> bool:
    """Whether the open file would lose something with this file.

    It does not if a picture is only being looked at, or if another scene edits the frames that this one renders.
    """
    if isinstance(block, bpy.types.Scene):
        return block == scene or path.suffix.lower() not in PICTURES
    if not isinstance(block, bpy.types.Image):
        return True
    if block.source == "SEQUENCE":
        users = bpy.data.user_map(subset=[block])[block]
        if all(isinstance(user, (bpy.types.CompositorNodeTree, *_EDITORS)) for user in users):
            return any(image == block for image, _ in Dependencies(scene).parts(bpy.types.Image))
    return not all(isinstance(user, _EDITORS) for user in bpy.data.user_map(subset=[block])[block])


def _candidates(scene: bpy.types.Scene) -> Iterator[tuple[Path, ID | None]]:
    yield from ((path, block) for block, path in _paths(packed=True))
    if (lens := lens_settings(scene)) and lens["parameters"]["lut"]:
        yield Path(lens["parameters"]["lut"]), None


def in_use(targets: Iterable[Path], scene: bpy.types.Scene) -> dict[Path, str]:
    """The targets that the open file reads, each with what reads it.

    A packed file counts, since it is the user's original. So does one that only something hidden uses.
    """
    existing: dict[object, Path] = {identity: target for target in targets if (identity := file_identity(target))}
    found: dict[Path, str] = {}
    for path, block in _candidates(scene) if existing else ():
        if (target := existing.get(file_identity(path))) and (not block or _is_at_risk(block, path, scene)):
            found[target] = label(block) if block else "the lens"
    return found


def protect(targets: Iterable[Path], scene: bpy.types.Scene) -> None:
    """Refuse outputs that would replace a library, a texture, a LUT or any other file that the open file uses."""
    for target, user in in_use(targets, scene).items():
        raise ScaenaError(f"Cannot write {target}: the input uses that file, for {user}. Choose another output")
