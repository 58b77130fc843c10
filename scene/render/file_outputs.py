"""Gives the files of the compositor's File Output nodes the care that a picture gets.

Blender writes them straight to their places, and only logs a failure. So the nodes write into a scratch folder, under
the names that Blender gives them, and the files are moved from there.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import bpy

from ...core.errors import ScaenaError
from ..context import overridden
from ..files.dependencies import Dependencies, strips_of

_BLEND_FOLDER = re.compile(r"^\{blend_dir(_lib)?\}[/\\]?")


def escaped(path: object) -> str:
    """A path in which Blender finds no template."""
    return str(path).replace("{", "{{").replace("}", "}}")


def _directory(node: bpy.types.CompositorNodeOutputFile) -> Path:
    """The node's absolute folder, with its templates still in it."""
    typed, library = node.directory.replace("\\", "/"), node.id_data.library
    if found := _BLEND_FOLDER.match(typed):
        typed, library = "//" + typed[found.end() :], library if found[1] else None
    start = Path(bpy.path.abspath("//", library=library)).absolute() if typed.startswith("//") else Path.cwd()
    is_share = os.name == "nt" and node.directory.startswith("\\\\")
    return Path(os.path.normpath(Path(escaped(start), typed if is_share else typed.removeprefix("//"))))


class FileOutputs:
    """The File Output nodes that a render runs. Their files go into a `subfolder` of their own folders, if given."""

    def __init__(self, scene: bpy.types.Scene, needed: Dependencies, subfolder: str = "") -> None:
        found = dict(needed.parts(bpy.types.CompositorNodeOutputFile))
        self._nodes = [node for node in found if any(socket.is_linked for socket in node.inputs or ())]
        self.are_certain = bool(self._nodes) and not strips_of(scene)  # A strip's scene runs only on its own frames.
        self._subfolder = escaped(subfolder)

    @contextmanager
    def caught(self, scratch: Path) -> Iterator[dict[Path, Path]]:
        """After the block, the dictionary has each file that the nodes wrote into `scratch`, by its real place."""
        files: dict[Path, Path] = {}
        homes = [_directory(node) / self._subfolder for node in self._nodes]
        # The whole path is repeated in the scratch folder, since a file's name may lead upward.
        mirrors = (Path(escaped(scratch), str(index), *home.parts[1:]) for index, home in enumerate(homes))
        with overridden(*((node, "directory", f"{each}/") for node, each in zip(self._nodes, mirrors, strict=True))):
            yield files
        for index, (node, home) in enumerate(zip(self._nodes, homes, strict=True)):
            root = scratch / str(index)
            if not (found := sorted(path for path in root.rglob("*") if path.is_file())) and self.are_certain:
                raise ScaenaError(
                    f"File Output node {node.name!r} wrote nothing: check its inputs, its path and the free disk space"
                )
            for path in found:
                if files.setdefault(target := Path(home.anchor, path.relative_to(root)), path) != path:
                    raise ScaenaError(f"File Output node {node.name!r} and another one would both write {target}")
