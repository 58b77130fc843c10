"""Which Scaena and which Blender this is. An output that others have made is out of date."""

import os
import re
import sys
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib import metadata
from pathlib import Path

from ..presets import packs

# What decides an output. Two installs from a repository can differ under one version number, so the files are compared.
_FOLDERS = ("core", "demos", "export", "nodes", "presets", "scene", "shaders_osl")
_FILES = ("batch/contact_sheets.py", "pipeline.py", "batch/session.py")
_SUFFIXES = (".py", ".toml", ".json", ".h", ".glsl", ".hlsl", ".osl")


def _source_digest() -> str:
    root, digest = Path(__file__).parents[1], sha256()
    found = (path for folder in _FOLDERS for path in (root / folder).rglob("*") if path.suffix in _SUFFIXES)
    for name in sorted([*_FILES, *(path.relative_to(root).as_posix() for path in found)]):
        digest.update((root / name).read_bytes().replace(b"\r\n", b"\n"))  # Git changes the line ends on Windows.
    return digest.hexdigest()[:16]


@packs.cached
def _packs_digest() -> str:
    """Of the packs' code and presets. The images that those name are among a task's inputs."""
    digest = sha256()
    for pack in sorted(packs.usable(), key=lambda pack: pack.name):
        for folder, inner, files in pack.folder.walk():
            inner[:] = sorted(name for name in inner if not name.startswith("."))
            for path in (folder / name for name in sorted(files) if name.lower().endswith((".py", ".toml"))):
                with suppress(OSError):
                    text = path.read_bytes().replace(b"\r\n", b"\n")
                    digest.update(os.fsencode(path.relative_to(pack.folder).as_posix()) + text)
    return f", packs {digest.hexdigest()[:16]}" if packs.usable() else ""


def current_version() -> str:
    return _own_version() + _packs_digest()


@cache
def _own_version() -> str:
    """The versions of Scaena and Blender. It does not import bpy, so a batch with nothing to do starts no Blender."""
    blender = sys.modules["bpy"].app.version_string if "bpy" in sys.modules else metadata.version("bpy")
    return f"Scaena {_source_digest()}, Blender {'.'.join(re.findall(r'[0-9]+', blender)[:3])}"
