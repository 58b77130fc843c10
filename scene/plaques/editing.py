"""Adds plaques to a scene, and changes them."""

import os
from collections.abc import Mapping
from typing import Any

import bpy
import numpy as np
from bpy.types import Material, Object, Scene
from mathutils import Matrix

from ...core.errors import ScaenaError, warn
from ...core.files import as_path
from ...core.parameters import checked, settled, switch, vector
from ...core.report import Report
from ..context import all_or_nothing, editable, evaluated, object_mode
from ..effects import distance_fog
from ..meshes import read
from ..record import discard, store, stored
from . import districts, mounting, solid
from .finishes import is_metal, materials_for
from .frames import FRAMES
from .settings import PARAMETERS, STYLE_DEFAULTS
from .walls import SOLIDS

_PLACING = {
    "location": vector((0, 0, 0), -1e6, 1e6, "Where the plaque goes, or the point on its wall to be near", "m"),
    "main": switch(False, "Make this the main plaque of its district"),
}


def _defaults(style: str) -> dict[str, Any]:
    return {name: parameter.default for name, parameter in PARAMETERS.items()} | STYLE_DEFAULTS[style]


def plaque_settings(plaque: Object) -> dict[str, Any]:
    """The parameters that a plaque was made from."""
    if not isinstance(plaque, bpy.types.Object) or not (data := stored(plaque, "plaque")):
        raise ScaenaError(f"{getattr(plaque, 'name', plaque)!r:.60} is not a plaque")
    return _defaults(data["values"]["style"]) | data["values"].to_dict()


def wall_of(plaque: Object) -> Object | None:
    """The wall that a plaque is mounted on, which is its parent."""
    wall = plaque.parent
    return wall if wall and wall.type in SOLIDS and stored(plaque, "plaque").get("mounted") else None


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
        given["font"] = str(as_path(bpy.path.abspath(given["font"])).absolute())
    return given, checked(_PLACING, placing, "Plaque"), own


def _check_district(scene: Scene, district: bpy.types.Collection | str | None, placing: Mapping[str, object]) -> None:
    if district is not None:
        districts.find(scene, district, may_be_new=True)
    elif placing.get("main"):
        raise ScaenaError("Only a plaque in a district can be the main one")


def _label(text: str) -> str:
    return "Plaque " + " ".join(text.split())[:24]


def _dress(mesh: Any, materials: list[Material]) -> None:
    before = [material for material in mesh.materials if material and stored(material, "finish")]
    mesh.materials.clear()
    for material in materials:
        mesh.materials.append(material)
    discard(before)


def _hang(ob: Object, wall: Any, matrix: Any) -> None:
    """Parent a plaque to its wall. The parent inverse keeps a stretched wall from stretching it."""
    ob.parent = wall
    ob.matrix_parent_inverse = wall.matrix_world.inverted_safe()
    ob.matrix_basis = ob.matrix_world = matrix
    stored(ob, "plaque")["mounted"] = True


def _report(ob: Object, shape: solid.Solid, report: Report) -> Report:
    width, _, height = shape.size
    on = f" on {wall.name!r}" if (wall := wall_of(ob)) else ""
    report.summary = (
        f"{ob.name!r}{on}: {width:.2f} by {height:.2f} m, letters {shape.letter_height * 100:.1f} cm high, "
        f"{len(shape.triangles):,} triangles"
    )
    return report


def add_with_report(
    parameters: Mapping[str, object],
    wall: Object | None,
    district: bpy.types.Collection | str | None,
    scene: Scene | None,
) -> tuple[Object, Report]:
    """Do what `add_plaque` does, and also return a report."""
    scene, report = editable(scene), Report()
    given, placing, own = _given(parameters)
    style = given.get("style", "tablet" if is_metal(given.get("material", "")) else "architrave")
    values = settled(PARAMETERS, _defaults(style) | given | {"style": style}, "Plaque")
    _check_district(scene, district, placing)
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
    distance_fog.extend(scene, materials)
    return ob, _report(ob, shape, report)


def change_with_report(
    ob: Object,
    parameters: Mapping[str, object],
    wall: Object | None,
    district: bpy.types.Collection | str | None,
    scene: Scene | None,
) -> Report:
    """Do what `change_plaque` does, and return a report."""
    before, report = plaque_settings(ob), Report()
    if not ob.is_editable or ob.override_library:
        raise ScaenaError(f"Plaque {ob.name!r} is linked from a library, and cannot be changed")
    scene = editable(scene or next((s for s in ob.users_scene if bpy.context.scene not in ob.users_scene), None))
    given, placing, own = _given(parameters)
    old, new = _defaults(before["style"]), _defaults(given.get("style", before["style"]))
    # What was left at the old style's default takes the new style's.
    values = before | {key: new[key] for key in PARAMETERS if before[key] == old[key]} | given
    home = districts.district_of(ob)
    district = home if district is None and placing.get("main") else district
    _check_district(scene, district, placing)
    shape, wish = solid.build(values, report), placing.get("location")
    with object_mode():
        with all_or_nothing():
            stay = wall is None and values["facing"] == before["facing"]
            wall = wall_of(ob) if wall is None else wall
            matrix = None if wall is None else _new_place(scene, ob, wall, shape, values["facing"], wish, stay)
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
    elif home and values["style"] != before["style"]:
        districts.disclose(scene, home)
    distance_fog.extend(scene, materials)
    return _report(ob, shape, report)


def _new_place(scene: Scene, ob: Any, wall: Object, shape: solid.Solid, facing: str, wish: Any, stay: bool) -> Any:
    """Where a changed plaque goes on its wall. None if it may `stay` just as the user has put it."""
    if not stay:
        return mounting.place(scene, wall, shape.size, facing, wish, ob)
    evaluated(scene)
    points = read(ob.data.vertices, "co", 3)
    if not wish and len(points) and np.allclose(np.ptp(points, axis=0), shape.size, atol=1e-4):
        return None
    scale = np.abs(ob.matrix_world.to_scale())
    matrix = mounting.place(scene, wall, shape.size * scale, facing, wish or ob.matrix_world.translation, ob, stay)
    return matrix @ Matrix.Diagonal((*scale, 1))


def _changed_materials(ob: Any, before: Mapping[str, Any], values: Mapping[str, Any], own: Any) -> list[Any]:
    """A material that the user has put on the plaque stays, until they choose another."""
    current = list(ob.data.materials)
    if not own and before["material"] == values["material"]:
        if all(before[key] == values[key] for key in ("letters", "style", "seed")):
            return current
        own = next((slab for slab in current[:1] if slab and not stored(slab, "finish")), None)
    return materials_for(values, FRAMES[values["style"]].raised, own)


def add_plaque(
    text: str,
    *,
    wall: Object | None = None,
    district: bpy.types.Collection | str | None = None,
    scene: Scene | None = None,
    **parameters: object,
) -> Object:
    """A new plaque: one closed mesh, facing -Y at `location`, or mounted on the front of `wall`.

    `district` is a collection or a name. The first plaque in it, or the one with `main=True`, is its main plaque.
    """
    ob, report = add_with_report(parameters | {"text": text}, wall, district, scene)
    warn(report)
    return ob


def change_plaque(
    plaque: Object,
    *,
    wall: Object | None = None,
    district: bpy.types.Collection | str | None = None,
    scene: Scene | None = None,
    **parameters: object,
) -> None:
    """Cut a plaque again with the given parameters changed. One that is mounted stays as near its place as it can."""
    warn(change_with_report(plaque, parameters, wall, district, scene))
