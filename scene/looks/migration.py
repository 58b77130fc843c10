"""Brings a look up from format 1: no seals, drivers that point to one scene, and no record on the faces."""

import json
from collections import Counter
from collections.abc import Iterator
from math import radians
from typing import Any

import bpy
import numpy as np
from bpy.types import Material, Mesh, Object
from mathutils import Matrix, Vector

from ...nodes.effects.shared.drivers import follow_scene
from ...nodes.surface.recipes import nested
from ...nodes.targets.blender import splicing
from ...presets import writing
from .. import ownership, snapshots
from ..effects.distance_fog import is_plain
from ..lighting import migration
from ..ownership import is_material_override
from ..record import Record, store, stored
from . import masters, material_slots, placed_effects, settings, slot_restoring, state
from .tables import PLACE


def upgrade() -> None:
    """Upgrade every scene of the file, since copies of a scene share what it holds."""
    is_new = True
    for record in migration.outdated("look"):
        if is_new:
            _free_drivers()
            _note_originals()
            ownership.seal_all(ownership.shared_parts())
        is_new = False
        _upgrade(record)
    migration.upgrade()


def _free_drivers() -> None:
    trees = (material.node_tree for material in bpy.data.materials if material.node_tree)
    for block in (each for each in (*bpy.data.objects, *bpy.data.lights, *trees) if not each.library):
        for driver, curve in [(curve.driver, curve) for curve in splicing.curves(block) if curve.driver]:
            if len(driver.variables) == 1:
                name, path = driver.variables[0].name, driver.variables[0].targets[0].data_path
                if path == f'["{masters.key(name)}"]':
                    follow_scene(curve, name, path, 1.0, driver.expression)


def _note_originals() -> None:
    """Record each face's own material, for the objects whose overrides still lie over those materials."""
    keys = material_slots.Keys()
    for ob in bpy.data.objects:
        if not isinstance(mesh := ob.data, Mesh) or ob.library or mesh.library or not stored(ob, "dress"):
            continue
        mesh.pop("scaena_panes", None)
        entries, own = slot_restoring.entries_of(ob), list(mesh.materials)
        if own and material_slots.layer_of(mesh) is None and not any(map(is_material_override, own)):
            for index, origin in split["origins"].items() if (split := stored(mesh, "split")) else ():
                if max(int(index), origin) < len(own):
                    own[int(index)] = own[int(index)] or own[origin]
            own = [entries.get(index, {}).get("before") or material for index, material in enumerate(own)]
            own = [None if each and is_plain(each) else each for each in own]
            worn = (slot.material for slot in ob.material_slots)
            material_slots.write_layer(mesh, list(map(keys.of, own, worn)), [])


def _upgrade(record: Record) -> None:
    scene, data = record.scene, record.data
    first = json.loads(data.pop("values"))

    def changed(source: str, values: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in values.items() if first.get(f"{source} {key}", value) != value}

    _number_effects(record)
    tuned, light, moved = {}, state.light_values(scene), set(_moved_effects(record))
    for place, block in data["made"].items():
        if isinstance(block, Material) and is_material_override(block):
            tuned |= (found := changed(f"m{place}", state.flat(state.override_values(block, data["metre"]))))
            migration.seal(block, ["nodes"] if found else [])
            override = stored(block, "outfit")
            override.update({"metre": data["metre"]} | ({} if override.get("of") else {"checksum": 0}))
    for place, entry in data["effects"].items():
        if modifier := placed_effects.modifier_of(entry):
            found = changed(f"e{place}", state.flat(state.effect_values(entry)))
            edited = {snapshots.input_key(modifier, key.rpartition(".")[2]) for key in found}
            if placed_effects.is_own(entry):
                migration.seal(entry["object"], edited | ({"location"} if entry["object"] in moved else set()))
            else:
                placed_effects.seal_scattered(modifier, entry["name"], edited)
    _seal_camera_and_floor(record)
    _seal_light(record, changed("", light))
    # Where a material's sliders stood is lost in its seal, so the tables take them in.
    data["file"] = writing.dumps(nested(tuned, state.written(scene)))
    data["light"] = snapshots.dumps({key: first.get(f" {key}", value) for key, value in light.items()})


def _number_effects(record: Record) -> None:
    counts = Counter[tuple[str, Object | None]]()
    for entry in record.data["effects"].values():
        owner = None
        if ob := entry.get("object"):
            owner = ob if not stored(ob, "effect") else ob.parent if entry["key"].startswith("lights.") else None
        entry.update({"owner": owner, "index": counts[entry["key"], owner]})
        counts[entry["key"], owner] += 1


def _moved_effects(record: Record) -> Iterator[Object]:
    """All effects were placed from one point and heading, so one that disagrees with the rest has been moved."""
    tables, poses = state.written(record.scene).get("effects", {}), dict[Object, Any]()
    for entry in record.data["effects"].values():
        if placed_effects.is_own(entry) and not entry["owner"]:
            ob, table = entry["object"], tables.get(entry["key"].partition(".")[2], {})
            at, turn = (PLACE[name].check(table.get(name, PLACE[name].default)) for name in ("at", "turn"))
            heading, air = Matrix.Rotation(ob.rotation_euler.z - radians(turn), 3, "Z"), record.data["air"]
            point = ob.location - heading @ Vector(np.multiply(at, (air, air, entry["unit"])))
            poses[ob] = np.array([*point / air, *heading @ Vector((1, 0, 0)), *ob.rotation_euler[:2]])
    for ob, pose in poses.items():
        agreeing = sum(np.allclose(pose, other, atol=0.01) for other in poses.values())
        if ob.parent or (agreeing == 1 and len(poses) > 1):
            yield ob


def _seal_camera_and_floor(record: Record) -> None:
    pose, squares = list(record.data.pop("pose", ())), [ob for ob in record.objects() if ob.type == "MESH"]
    if camera := record.data.get("camera"):
        lens = camera.data
        now = [*camera.location, *camera.rotation_euler, lens.ortho_scale, lens.lens, float(lens.type == "ORTHO")]
        migration.seal(camera, ["location"] if now != pose or camera.parent else [])
    record.data["has_floor"] = bool(squares)
    for far, ob in enumerate(squares):
        store(ob, "floor", far=bool(far))
        migration.seal(
            ob, [] if isinstance(ob.data, Mesh) and len(ob.data.vertices) == 4 and not ob.parent else ["data.shape"]
        )


def _seal_light(record: Record, changed: dict[str, Any]) -> None:
    scene, tables = record.scene, {key.partition(".")[0] for key in changed}
    for block in Record(scene, "rig").made() if settings.is_from_look(scene, "rig") else ():
        if block.id_type in ("OBJECT", "WORLD"):
            table = "sun" if block.id_type == "OBJECT" else "sky"
            migration.seal(block, ["properties"] if table in tables or getattr(block, "parent", None) else [])
    topics: dict[settings.Topic, str] = {"fog": "distance_fog", "lens": "lens"}
    for topic, table in topics.items():
        if settings.is_from_look(scene, topic):
            names = [key.partition(".")[2] for key in changed if key.startswith(f"{table}.")]
            keyed = [key for key, value in settings.snapshot(scene, topic).items() if str(value)[:1] in ("~", "=")]
            settings.seal(scene, topic, [*keyed, *(names if topic == "fog" else ["lut"] * bool(names))])
