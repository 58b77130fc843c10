"""Adds plaques to a scene, and changes them."""

import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from ...core.errors import ScaenaError, ScaenaWarning
from ...core.parameters import checked, settled, switch, vector
from ...core.report import Report
from ..context import all_or_nothing, editable, object_mode
from ..record import discard, store, stored
from . import districts, mounting, solid
from .finishes import materials_for
from .frames import FRAMES
from .settings import PARAMETERS, STYLE_DEFAULTS

_PLACING = {
    "location": vector((0, 0, 0), -1e6, 1e6, "Where the plaque goes, or the point on its wall to be near", "m"),
    "main": switch(False, "Make this the main plaque of its district"),
}


def plaque_settings(plaque: Any) -> dict[str, Any]:
    """The parameters that a plaque was made from."""
    if not isinstance(plaque, bpy.types.Object) or not (data := stored(plaque, "plaque")):
        raise ScaenaError(f"{getattr(plaque, 'name', plaque)!r:.60} is not a plaque")
    return {name: parameter.default for name, parameter in PARAMETERS.items()} | data["values"].to_dict()


def wall_of(plaque: Any) -> Any:
    """The wall that a plaque is mounted on, which is its parent."""
    return plaque.parent if stored(plaque, "plaque").get("mounted") else None


def _given(parameters: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any], Any]:
    """The checked parameters, those that say where the plaque goes, and the user's own material."""
    given = dict(parameters)
    placing = {key: value for key in _PLACING if (value := given.pop(key, None)) is not None}
    own = given.get("material") if isinstance(given.get("material"), bpy.types.Material) else None
    if own:
        given["material"] = own.name
    if isinstance(given.get("font"), os.PathLike):
        given["font"] = os.fspath(given["font"])
    given = checked(PARAMETERS, given, "Plaque")
    if given.get("font"):
        given["font"] = str(Path(bpy.path.abspath(given["font"])).expanduser().absolute())
    return given, checked(_PLACING, placing, "Plaque"), own


def _label(text: str) -> str:
    return "Plaque " + " ".join(text.split())[:24]


def _dress(mesh: Any, materials: list[Any]) -> None:
    before = [material for material in mesh.materials if material and stored(material, "finish")]
    mesh.materials.clear()
    for material in materials:
        mesh.materials.append(material)
    discard(before)


def _hang(ob: Any, wall: Any, matrix: Any) -> None:
    """As the wall's child, so that it follows. The inverse keeps a stretched wall from stretching it."""
    ob.parent = wall
    ob.matrix_parent_inverse = wall.matrix_world.inverted_safe()
    ob.matrix_basis = ob.matrix_world = matrix
    stored(ob, "plaque")["mounted"] = True


def _report(ob: Any, shape: solid.Solid, report: Report) -> Report:
    width, _, height = shape.size
    on = f" on {wall.name!r}" if (wall := wall_of(ob)) else ""
    report.summary = (
        f"{ob.name!r}{on}: {width:.2f} by {height:.2f} m, letters {shape.letter_height * 100:.1f} cm high, "
        f"{len(shape.triangles) + len(shape.back) - 2:,} triangles"
    )
    return report


def add_with_report(parameters: Mapping[str, Any], wall: Any, district: Any, scene: Any) -> tuple[Any, Report]:
    """As `add_plaque`, with what it has to say in a report."""
    scene, report = editable(scene), Report()
    given, placing, own = _given(parameters)
    style = given.get("style", "tablet" if given.get("material") == "bronze" else "architrave")
    values = settled(PARAMETERS, STYLE_DEFAULTS[style] | given | {"style": style}, "Plaque")
    if district is not None:
        districts.find(scene, district, may_be_new=True)
    shape = solid.build(values, report)
    with object_mode(), all_or_nothing():
        wish = placing.get("location")
        matrix = None if wall is None else mounting.place(scene, wall, shape.size, values["facing"], wish)
        materials = materials_for(values, FRAMES[style].raised, own)
    mesh = bpy.data.meshes.new(_label(values["text"]))
    _dress(mesh, materials)
    solid.write(shape, mesh)
    ob = bpy.data.objects.new(_label(values["text"]), mesh)
    store(ob, "plaque", values=values)
    ob.location = wish or (0, 0, 0)
    if wall:
        _hang(ob, wall, matrix)
    if district is None:
        scene.collection.objects.link(ob)
    else:
        districts.join(scene, ob, district, placing.get("main", False))
    return ob, _report(ob, shape, report)


def change_with_report(ob: Any, parameters: Mapping[str, Any], wall: Any, district: Any, scene: Any) -> Report:
    """As `change_plaque`, with what it has to say in a report."""
    before, report = plaque_settings(ob), Report()
    if not ob.is_editable or ob.override_library:
        raise ScaenaError(f"Plaque {ob.name!r} is linked from a library, and cannot be changed")
    scene = editable(scene or next((s for s in ob.users_scene if bpy.context.scene not in ob.users_scene), None))
    given, placing, own = _given(parameters)
    usual = [
        {key: p.default for key, p in PARAMETERS.items()} | STYLE_DEFAULTS[v["style"]] for v in (before, before | given)
    ]
    # What was left at the old style's default takes the new style's.
    values = before | {key: usual[1][key] for key in PARAMETERS if before[key] == usual[0][key]} | given
    if (district := districts.district_of(ob) if district is None else district) is not None:
        districts.find(scene, district, may_be_new=True)
    shape = solid.build(values, report)
    with object_mode():
        with all_or_nothing():
            wish, stay = placing.get("location"), wall is None and values["facing"] == before["facing"]
            wall, matrix = wall_of(ob) if wall is None else wall, None
            if wall is not None:
                bpy.context.view_layer.update()
                scale = ob.matrix_world.to_scale() if stay else (1, 1, 1)
                wish = wish or (ob.matrix_world.translation.copy() if stay else None)
                matrix = mounting.place(scene, wall, shape.size * np.abs(scale), values["facing"], wish, ob, stay)
                matrix = matrix @ Matrix.Diagonal((*np.abs(scale), 1))
            materials = _changed_materials(ob, before, values, own)
        if ob.data.users > 1 or not ob.data.is_editable:
            ob.data = ob.data.copy()
        _dress(ob.data, materials)
        solid.write(shape, ob.data)
    if ob.name.startswith(_label(before["text"])) and _label(values["text"]) != _label(before["text"]):
        ob.name = ob.data.name = _label(values["text"])
    stored(ob, "plaque")["values"] = values
    if matrix:
        _hang(ob, wall, matrix)
    elif wish:
        ob.location = wish
    if district is not None:
        districts.join(scene, ob, district, placing.get("main", False))
    return _report(ob, shape, report)


def _changed_materials(ob: Any, before: Mapping[str, Any], values: Mapping[str, Any], own: Any) -> list[Any]:
    """A material that the user has put on the plaque stays, until they choose another."""
    current = list(ob.data.materials)
    if not own and all(before[key] == values[key] for key in ("material", "letters", "style", "seed")):
        return current
    if (
        not own
        and before["material"] == values["material"]
        and current
        and current[0]
        and not stored(current[0], "finish")
    ):
        own = current[0]
    return materials_for(values, FRAMES[values["style"]].raised, own)


def _warn(report: Report) -> None:
    for line in report.warnings:
        warnings.warn(line, ScaenaWarning, stacklevel=3)


def add_plaque(text: str, *, wall: Any = None, district: Any = None, scene: Any = None, **parameters: Any) -> Any:
    """A new plaque: one closed mesh, facing -Y at `location`, or mounted on the front of `wall`.

    `district` is a collection or a name. The first plaque in it, or the one with `main=True`, is its main plaque.
    """
    ob, report = add_with_report(parameters | {"text": text}, wall, district, scene)
    _warn(report)
    return ob


def change_plaque(plaque: Any, *, wall: Any = None, district: Any = None, scene: Any = None, **parameters: Any) -> None:
    """Cut a plaque again with the given parameters changed. One that is mounted stays as near its place as it can."""
    _warn(change_with_report(plaque, parameters, wall, district, scene))
