"""Finds the material that a command or a button names, in the file or in the catalog."""

import bpy
from bpy.types import Material

from ...core.errors import unknown
from ...nodes.surface.definitions import material_names


def in_file() -> dict[str, Material]:
    """The file's surface materials by name. A local one hides a linked namesake."""
    surfaces = (each for each in bpy.data.materials if not each.is_grease_pencil)
    return {each.name: each for each in sorted(surfaces, key=lambda each: not each.library)}


def material_named(name: str) -> str | Material:
    """The file's material of exactly this name, or else the name in the catalog."""
    if name in (own := in_file()):
        return own[name]
    if (word := name.strip().lower().replace(" ", "-")) not in material_names():
        raise unknown("material", name, {*material_names(), *own})
    return word
