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


def check_curve(ob: object, bevelled: bool = True) -> None:
    """Refuse anything but a line: a curve, or a mesh of loose edges. Only the surface of a bevelled curve is known."""
    if not isinstance(ob, bpy.types.Object):
        raise ScaenaError(f"Expected a curve object, not {ob!r:.60}")
    data = ob.data
    if ob.type not in ("CURVE", "CURVES") and not (isinstance(data, bpy.types.Mesh) and not data.polygons):
        raise ScaenaError(f"Object {ob.name!r} is not a curve")
    if isinstance(data, bpy.types.Curve):
        is_closed = any(spline.use_cyclic_u for spline in data.splines)
        if data.dimensions == "2D" and data.fill_mode != "NONE" and is_closed:
            raise ScaenaError(f"Curve {ob.name!r} is filled: set its Fill Mode to None")
        if not bevelled and (data.bevel_depth or data.bevel_object or data.extrude):
            raise ScaenaError(f"Curve {ob.name!r} is bevelled or extruded, which hides its line: use a plain copy")


def listed(objects: Any) -> list[Any]:
    """An argument that may be one object or several, as a list."""
    return list(objects) if isinstance(objects, Iterable) and not isinstance(objects, str) else [objects]
