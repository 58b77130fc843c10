"""Tells what the user has changed in the distance fog and the lens that came with a look."""

from collections.abc import Collection
from typing import Literal

from bpy.types import Scene

from ...nodes.targets.blender.patches.distance_fog import key
from .. import ownership, snapshots
from ..effects import distance_fog
from ..lens.editing import lens_node, view_node
from ..record import Record

type Topic = Literal["fog", "lens"]


def is_from_look(scene: Scene, topic: Topic | Literal["rig"]) -> bool:
    data = Record(scene, topic).data
    return bool(data and data.get("from_look"))


def snapshot(scene: Scene, topic: Topic) -> snapshots.Snapshot:
    if topic == "fog":
        values = snapshots.of_properties(scene, map(key, distance_fog.PARAMETERS))
        return {name: values[key(name)] for name in distance_fog.PARAMETERS if key(name) in values}
    if not (node := lens_node(scene)):
        return {}
    data, view = Record(scene, "lens").data, view_node(scene)
    shown = {"view": [view.view_settings.view_transform, view.view_settings.look]} if view else {}
    return snapshots.of_sliders(node) | shown | {"lut": [data["lut"], data["lut_space"]]}


def seal(scene: Scene, topic: Topic, edited: Collection[str] = ()) -> None:
    values = snapshot(scene, topic) | dict.fromkeys(edited, ownership.EDITED)
    Record(scene, topic).data["snapshot"] = snapshots.dumps(values)


def edits(scene: Scene, topic: Topic) -> set[str]:
    text = Record(scene, topic).data.get("snapshot")
    return snapshots.differences(text, snapshot(scene, topic)) if text else set()
