"""Geometry-node modifiers made from our groups."""

from collections.abc import Iterator
from typing import Any, cast

import bpy

from ..nodes.effects.definitions import Effect, effect_of
from ..nodes.graph import Color, Group
from ..nodes.graph.modelling import NO_QUICK_SOLVER
from ..nodes.targets.blender import emit, sockets
from ..nodes.targets.blender.sockets import setting as setting
from . import working_colors
from .record import stored


def errors_of(modifier: bpy.types.NodesModifier) -> list[str]:
    """Why it made nothing when it was last evaluated."""
    errors = {each.message for each in modifier.node_warnings if each.type == "ERROR"}
    return sorted(errors - {NO_QUICK_SOLVER, bpy.app.translations.pgettext_tip(NO_QUICK_SOLVER)})


def running(ob: bpy.types.Object, group: Group) -> list[bpy.types.NodesModifier]:
    """The object's modifiers that run `group`."""
    trees = ((each, each.node_group) for each in ob.modifiers if isinstance(each, bpy.types.NodesModifier))
    return [each for each, tree in trees if tree and tree.get(sockets.TAG, {}).get("group") == group.name]


def find(ob: bpy.types.Object, group: Group) -> Any:
    """The object's modifier that runs `group`, or None."""
    return next(iter(running(ob, group)), None)


def carrier(modifier: bpy.types.Modifier) -> bpy.types.Object:
    return cast("bpy.types.Object", modifier.id_data)


def is_empty(modifier: bpy.types.Modifier) -> bool:
    """Whether this is a modifier of ours whose group the user has deleted."""
    return (
        isinstance(modifier, bpy.types.NodesModifier)
        and not modifier.node_group
        and modifier.name.startswith("Scaena ")
    )


def add(ob: Any, group: Group) -> bpy.types.NodesModifier:
    """A new modifier that runs `group`. It is last, but for plants, adaptive subdivision and pinned ones."""
    if any(port.value_type is Color for port in group.inputs):
        working_colors.catch_up()  # First, since the new modifier starts with defaults that Blender has converted.
    modifier = ob.modifiers.new(f"Scaena {group.name}", "NODES")
    modifier.node_group = emit.ensure(group)
    layer = effect.layer if (effect := effect_of(modifier.node_group)) else 0
    later = [other for each, other in effects_on(ob) if each.layer > layer]
    # Subdivision is only adaptive while it is the last modifier.
    later += [] if effect else [each for each in ob.modifiers if getattr(each, "use_adaptive_subdivision", False)]
    if later:
        ob.modifiers.move(ob.modifiers.find(modifier.name), min(ob.modifiers.find(each.name) for each in later))
    return modifier


def ensure(ob: bpy.types.Object, group: Group) -> Any:
    """The object's modifier that runs `group`, added if it has none."""
    return find(ob, group) or add(ob, group)


def discard(modifier: bpy.types.NodesModifier) -> None:
    tree = modifier.node_group
    carrier(modifier).modifiers.remove(modifier)
    emit.discard_unused([tree])


def remove(ob: bpy.types.Object, group: Group) -> None:
    if modifier := find(ob, group):
        discard(modifier)


def effects_on(ob: Any) -> Iterator[tuple[Effect, Any]]:
    """Each effect that an object carries, with its modifier."""
    for modifier in ob.modifiers:
        if modifier.type == "NODES" and (effect := effect_of(modifier.node_group)):
            yield effect, modifier


def is_effect(ob: bpy.types.Object) -> bool:
    """Whether an object shows nothing but an effect. One that is only reshaped by an effect is still the user's."""
    return bool(stored(ob, "effect")) or (ob.type == "CURVE" and any(effects_on(ob)))


def effects_in(scene: bpy.types.Scene) -> Iterator[tuple[Effect, Any]]:
    for ob in scene.objects:
        if ob.modifiers:
            yield from effects_on(ob)
