"""Which Scaena and which Blender this is. An output that others have made is out of date."""

import re
import sys
from functools import cache
from hashlib import sha256
from importlib import metadata
from pathlib import Path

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


@cache
def current_version() -> str:
    """The versions of Scaena and Blender. It does not import bpy, so a batch with nothing to do starts no Blender."""
    blender = sys.modules["bpy"].app.version_string if "bpy" in sys.modules else metadata.version("bpy")
    return f"Scaena {_source_digest()}, Blender {'.'.join(re.findall(r'[0-9]+', blender)[:3])}"
