"""Refuses what a caller gives in place of an object or a material, and data that cannot be changed."""

from collections.abc import Iterable
from typing import Any

import bpy
from bpy.types import ID

from ..core.errors import ScaenaError


def check_local(*blocks: ID | None) -> None:
    for block in blocks:
        if block and block.library:
            raise ScaenaError(
                f"{block.id_type.title()} {block.name!r} is linked from a library, {block.library.filepath}, "
                "and cannot be changed"
            )


def check_object(ob: object) -> None:
    """Refuse anything but an object that can be changed."""
    if not isinstance(ob, bpy.types.Object):
        raise ScaenaError(f"Expected an object, not {ob!r:.60}")
    check_local(ob)


def check_material(material: object, local: bool = True) -> None:
    if not isinstance(material, bpy.types.Material) or material.is_grease_pencil:
        raise ScaenaError(f"Expected a surface material, not {material!r:.60}")
    if local:
        check_local(material)


def listed(objects: Any) -> list[Any]:
    """An argument that may be one object or several, as a list."""
    return list(objects) if isinstance(objects, Iterable) and not isinstance(objects, str) else [objects]
