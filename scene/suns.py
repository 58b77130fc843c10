"""Switches the user's suns off for a rig's, in that scene alone.

An object is hidden in every scene that has it. So a sun that another scene still needs is hidden by a driver, which
reads the rig's record in whichever scene is evaluated.
"""

from secrets import token_hex
from typing import Any

import bpy
from bpy.types import Object, Scene

from ..core.report import Report, listing
from ..nodes.effects.shared.drivers import follow_scene
from ..nodes.targets.blender import splicing
from ..nodes.targets.blender.isolation import tidy_animation
from .context import evaluated
from .record import Record

_SWITCHES = ("hide_render", "hide_viewport")
_PATH = '["scaena_rig"]["suns"]'


def _entries(scene: Scene) -> dict[str, Any]:
    """The suns that a scene's rig has switched off, each with whether the viewport showed it."""
    data = Record(scene, "rig").data
    return dict(data.get("suns", {}).items()) if data else {}


def _drivers(sun: Object) -> list[bpy.types.FCurve]:
    curves = sun.animation_data.drivers if sun.animation_data else ()
    return [c for c in curves if any(v.targets[0].data_path.startswith(_PATH) for v in c.driver.variables)]


def _is_sun(ob: Object) -> bool:
    return isinstance(ob.data, bpy.types.Light) and ob.data.type == "SUN"


def shining(scene: Scene) -> list[Object]:
    """The sun objects that light a render of the scene."""
    off = {entry.get("sun") for entry in _entries(scene).values()}
    suns = (ob for ob in scene.objects if ob.type == "LIGHT" and _is_sun(ob))
    return [ob for ob in suns if (ob not in off if _drivers(ob) else not ob.hide_render)]


def switched_off(scene: Scene) -> list[Object]:
    """The suns that will shine again when the scene's rig is removed."""
    return [sun for entry in _entries(scene).values() if (sun := entry.get("sun")) and sun.name in scene.objects]


def note(record: Record, sun: Object, in_viewport: bool) -> None:
    """Record that a rig wants a sun off. Every scene that does knows it by the same key."""
    known = ((key, entry) for scene in bpy.data.scenes for key, entry in _entries(scene).items())
    key, entry = next(((key, entry) for key, entry in known if entry.get("sun") == sun), (token_hex(4), {}))
    if "suns" not in record.data:
        record.data["suns"] = {}
    record.data["suns"][key] = {"sun": sun, "off": 1, "in_viewport": entry.get("in_viewport", in_viewport)}


def switch_off(record: Record, report: Report) -> None:
    """Switch off every sun that shines in the scene of a rig's record."""
    off, left = [], []
    for sun in shining(record.scene):
        is_keyed = any(c.data_path == "hide_render" and c not in _drivers(sun) for c in splicing.curves(sun))
        if sun.library or is_keyed:
            left.append(sun.name)
            continue
        note(record, sun, not sun.hide_viewport)
        off.append(sun.name)
    settle(_entries(record.scene))
    if off:
        report.notes.append(f"Switched off for the rig's sun: {listing(off)}")
    if left:
        report.warnings.append(f"Linked, or switched by keyframes, so still shining beside the rig's: {listing(left)}")


def switch_on(record: Record) -> None:
    """Let the scene's own suns shine in it again."""
    entries = {key: entry.to_dict() for key, entry in _entries(record.scene).items()}
    record.data.pop("suns", None)
    settle(entries)


def settle(entries: dict[str, Any]) -> None:
    """Hide these suns in the scenes whose rigs want them off, and show them in the others."""
    for key, entry in entries.items():
        if not (sun := entry.get("sun")):
            continue
        wanting = {scene for scene in bpy.data.scenes if _entries(scene).get(key, {}).get("sun") == sun}
        for curve in _drivers(sun):
            sun.animation_data.drivers.remove(curve)
        tidy_animation(sun)
        for name in _SWITCHES if entry["in_viewport"] else _SWITCHES[:1]:
            setattr(sun, name, bool(wanting))
            if wanting and not wanting.issuperset(sun.users_scene):
                follow_scene(sun.driver_add(name), "off", f'{_PATH}["{key}"]["off"]', 0.0, "off")


def reevaluate(scene: Scene) -> None:
    """Data shows what its drivers last gave, in whichever scene. This has those of suns and sliders run for `scene`."""
    if len(bpy.data.scenes) > 1:
        for block in (scene, *(ob for ob in scene.objects if ob.type == "LIGHT" and _drivers(ob))):
            block.update_tag()
        evaluated(scene)
