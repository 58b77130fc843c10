"""Applies a look to a scene, and removes it."""

from collections import Counter
from typing import Any

import bpy
import numpy as np

from ..core.files import PathLike
from ..core.report import Report, listing
from ..nodes.surface.assembly import assemble
from . import distance_fog, dressing, framing, rigs, roles
from .context import all_or_nothing, editable, evaluated, object_mode
from .effect_parts import is_effect
from .lens import lens_node, remove_lens, set_lens
from .look_files import CONTRASTS, Look, read_look
from .measuring import prepare
from .record import Record, discard, stored

MOST_SURVEYED = 2000  # A modifier gives each object a mesh of its own, so a city of instances goes without.


def apply_look(name: PathLike, scene: Any = None, **overrides: Any) -> Report:
    """Dress a scene in a look, in place of the one it has. `name` is a preset, or the path of a .toml file.

    `overrides` are tables of the look, such as `sun={"elevation": 20}`.
    """
    scene, look = editable(scene), read_look(name, overrides)
    report = Report()
    with object_mode(), distance_fog.lifted(scene, report), all_or_nothing():
        materials = {roles.ROLES.index(role): assemble(recipe) for role, recipe in look.materials.items()}
        for material in materials.values():
            material.use_fake_user = True  # Or they would go with the last look's unused groups.
        remove_look(scene)
        record = Record(scene, "look")
        record.begin(name=look.name)
        try:
            _dress(record, materials, report)
            _light(record, look, report)
            _photograph(record, look, report)
        except BaseException:
            remove_look(scene)
            raise
    report.summary = f"Applied {look.name}: {report.summary}"
    return report


def remove_look(scene: Any = None) -> Report:
    """Give back the scene's own materials, world, lights, camera and settings. What the user changed since stays."""
    scene = editable(scene)
    record = Record(scene, "look")
    if record.data is None:
        return Report("The scene has no look")
    report = Report(f"Removed {record.data['name']}")
    for topic, remove in (("lens", remove_lens), ("fog", distance_fog.remove_distance_fog), ("rig", rigs.remove_rig)):
        if (data := Record(scene, topic).data) and data.get("from_look"):
            remove(scene)
    camera = record.data.get("camera")
    if camera and _pose(camera) != list(record.data["pose"]):
        record.release(camera, camera.data)
        report.notes.append(f"Kept {camera.name!r}, which you have moved")
    record.data.pop("camera", None)
    with object_mode(), distance_fog.lifted(scene):
        worn = {block for block in record.data["made"].values() if isinstance(block, bpy.types.Material)}
        prepare(dressing.undress(worn), add=False)
    record.revert()
    return report


def applied(scene: Any) -> str | None:
    """The name of a scene's look, if it has one."""
    data = Record(scene, "look").data
    return data["name"] if data else None


def _surfaces(scene: Any) -> list[Any]:
    """The objects with faces that the scene shows, those in instanced collections too."""
    found = dict.fromkeys(waiting := list(scene.objects))
    while waiting:
        ob = waiting.pop()
        if ob.instance_type == "COLLECTION" and ob.instance_collection:
            fresh = [member for member in ob.instance_collection.all_objects if member not in found]
            found |= dict.fromkeys(fresh)
            waiting += fresh
    return [
        ob
        for ob in found
        if ob.type in framing.SURFACES and not ob.hide_render and (ob.type != "MESH" or ob.data.polygons)
        if not is_effect(ob)
    ]


def _dress(record: Record, materials: dict[int, Any], report: Report) -> None:
    evaluated(record.scene)  # Brings the objects' matrices up to date.
    placeholders: dict[Any, bool] = {}
    guesses, kept, linked, elsewhere = {}, [], [], []
    for ob in _surfaces(record.scene):
        if stored(ob, "dress"):
            elsewhere.append(ob.name)
        elif not np.isin(guess := roles.guess(ob, placeholders), list(materials)).any():
            kept.append(ob.name)
        elif ob.library or ob.data.library or ob.override_library:
            linked.append(ob.name)
        else:
            guesses[ob] = guess
    counts = Counter(role for guess in guesses.values() for role in set(guess.tolist()) if role in materials)
    for role, material in materials.items():
        material.use_fake_user = False
        if counts[role]:
            report.notes.append(
                f"{roles.ROLES[role].title()}: {material['scaena']['material']} on {counts[role]} objects"
            )
            record.own(material).name = f"Scaena {roles.ROLES[role].title()}"
    dressing.dress(guesses, materials)
    if len(guesses) <= MOST_SURVEYED:
        prepare(guesses)
    else:
        report.notes.append(f"Edges and crevices are not measured on more than {MOST_SURVEYED:,} objects")
    discard(materials.values())
    report.summary = f"{len(guesses)} objects dressed"
    if kept:
        report.notes.append(f"Left as they are: {listing(kept)}")
    if linked:
        report.warnings.append(f"Linked from a library, so not dressed: {listing(linked)}")
    if elsewhere:
        report.warnings.append(f"Dressed by the look of another scene: {listing(elsewhere)}")


def _light(record: Record, look: Look, report: Report) -> None:
    scene, tables = record.scene, {key: look.settings[key] for key in rigs.TABLES if key in look.settings}
    if tables and rigs.applied(scene):
        report.notes.append("Kept your light rig")
    elif tables:
        report.notes += rigs.put_up(scene, look.name, tables, from_look=True)
    if (fog := look.settings.get("distance_fog")) and Record(scene, "fog").data:
        report.notes.append("Kept your distance fog")
    elif fog:
        distance_fog.begin(scene, fog, from_look=True)


def _photograph(record: Record, look: Look, report: Report) -> None:
    scene = record.scene
    if not scene.camera:
        camera = next((ob for ob in scene.objects if ob.type == "CAMERA"), None)
        if not camera:
            camera = record.add(framing.new_isometric_camera(scene))
            record.data.update({"camera": camera, "pose": _pose(camera)})
            report.notes.append("Added an isometric camera")
        record.set(scene, "camera", camera)
    if lens_node(scene):
        report.notes.append("Kept your lens, and the view transform that goes with it")
        return
    if view := look.settings.get("view"):
        record.set(scene, "view_settings.look", "None")  # First, as another view transform drops the user's look.
        record.set(scene, "view_settings.view_transform", "AgX")
        record.set(scene, "view_settings.look", f"AgX - {CONTRASTS[view['contrast']]} Contrast")
        record.set(scene, "view_settings.exposure", view["exposure"])
    if look.lens:
        report.warnings += set_lens(look.lens[0], scene=scene, **look.lens[1]).warnings
        Record(scene, "lens").data["from_look"] = True


def _pose(camera: Any) -> list[float]:
    return [*camera.location, *camera.rotation_euler, camera.data.ortho_scale, float(camera.data.type == "ORTHO")]
