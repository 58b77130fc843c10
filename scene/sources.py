"""The files that the open scene was read from."""

import json
import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import bpy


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
    elif suffix in (".usd", ".usda", ".usdc"):
        bpy.utils.expose_bundled_modules()  # pyright: ignore[reportAttributeAccessIssue]
        from pxr import UsdUtils  # pyright: ignore[reportMissingImports]

        names = [layer.realPath for layer in UsdUtils.ComputeAllDependencies(str(model))[0]]
    return [model.parent / name for name in names]


def source_files(opened: Path | None) -> set[Path]:
    """Libraries, images, caches and a model's side files, whether they exist or not."""
    found = set(_beside(opened) if opened else ())
    flags = {"SKIP_WEAK_REFERENCES", "EXPAND_TOKENS", "EXPAND_SEQUENCES", "EXPAND_CACHES"}
    # An imported model's images are packed as it is opened, so their files count too.
    if not opened or opened.suffix.lower() == ".blend":
        flags.add("SKIP_PACKED")

    def note(block: Any, path: str, _: Any) -> None:
        if path:
            found.add(Path(bpy.path.abspath(path, library=block.library)))

    bpy.data.file_path_foreach(note, flags=flags)  # pyright: ignore[reportArgumentType]
    return {path for path in found if not path.is_dir()}
