"""Lays a look's rain, snow or moss on the materials of what generators make.

All effects of a kind share those, in every scene. So each overlay follows a property of the scene that has the look,
and shows nowhere else.
"""

from collections.abc import Mapping
from typing import cast

import bpy
from bpy.types import Material, NodeTree, Scene

from ...nodes.effects.shared.drivers import Source, compute
from ...nodes.surface.definitions import find_overlay
from ...nodes.targets.blender import sockets
from ...nodes.targets.blender.assembly import definition_of
from ...nodes.targets.blender.isolation import tidy_animation
from ...nodes.targets.blender.patches import overlays, stack
from .. import ownership
from ..effects import distance_fog, inputs
from ..modifiers import carrier, effects_in
from ..record import forget, store, stored
from ..roles import marks
from . import masters

TOPIC = "weathered"


def _key(name: str) -> str:
    return f"scaena_weathering_{name}"[:63]


def _materials(scene: Scene) -> list[Material]:
    """Those that came with the scene's generators. One that the user has chosen is theirs, and stays dry."""
    found = dict[Material, None]()
    for effect, modifier in effects_in(scene):
        if (effect.solid or effect.replaces) and marks.role_of(carrier(modifier)) != "keep":
            chosen = [
                each.value
                for name, each in inputs.inputs(modifier, effect.parts).items()
                if each.value and not effect.parts[name].owns(each.value)
            ]
            found |= dict.fromkeys(each for each in inputs.materials(effect, modifier) if each not in chosen)
    return [
        each for each in found if not each.library and definition_of(each) and not ownership.is_material_override(each)
    ]


def put_on(scene: Scene, tables: Mapping[str, Mapping[str, object]]) -> None:
    materials = [each for each in _materials(scene) if overlays.can_take(each)] if tables else []
    for name, values in tables.items() if materials else ():
        overlay = find_overlay(name)
        amount = next(key for key, each in overlay.parameters.items() if each.kind == "number")
        scene[_key(name)] = float(cast("float", values[amount]))
        sources = {"amount": Source(None, f'["{_key(name)}"]', fallback=0.0)}
        if master := overlay.masters.get(amount):
            sources["master"] = Source(None, f'["{masters.key(master)}"]', fallback=1.0)
            masters.note(scene, master)
        for material in (each for each in materials if not overlays.controls(each, overlay)):
            was_sealed = stored(material, "seal") and not ownership.edits(material)
            overlays.put_on(material, overlay, values)
            compute(
                sockets.port(overlays.controls(material, overlay).inputs, amount),
                "default_value",
                "*".join(sources),
                sources,
            )
            (stored(material, TOPIC) or store(material, TOPIC))[name] = True
            if was_sealed:
                ownership.seal(material)
    distance_fog.extend(scene, materials)


def take_off(scene: Scene) -> None:
    """An overlay stays while the look of another scene has it."""
    for key in [key for key in scene.keys() if key.startswith(_key(""))]:  # noqa: SIM118
        del scene[key]
    for material in (each for each in bpy.data.materials if not each.library and stored(each, TOPIC)):
        data, was_sealed = stored(material, TOPIC), stored(material, "seal") and not ownership.edits(material)
        for name in sorted(set(data.keys()) - {"format"}):
            if any(_key(name) in each for each in bpy.data.scenes):
                continue
            if holder := overlays.controls(material, overlay := find_overlay(name)):
                for socket in holder.inputs:
                    if hasattr(socket, "default_value"):
                        socket.driver_remove("default_value")
                stack.take_off(material, overlay.name)
            del data[name]
        tidy_animation(cast("NodeTree", material.node_tree))
        if len(data) == 1:
            forget(material, TOPIC)
        if was_sealed:
            ownership.seal(material)
