"""Reads and writes the inputs of an effect's modifier: its parameters, and the parts that it needs."""

from collections.abc import Iterable, Mapping
from typing import Any

import bpy

from ...core.errors import ScaenaError, unknown
from ...core.parameters import checked
from ...nodes.effects.definitions import Effect
from ...nodes.effects.shared.drivers import Driven
from ...nodes.effects.shared.parts import Owner
from ...nodes.graph import title
from ...nodes.targets.blender.sockets import TAG
from ...nodes.targets.blender.working_space import from_rec709
from .. import modifiers, working_colors
from ..modifiers import effects_on
from ..record import discard

_LINKED = {"NodeSocketObject": "objects", "NodeSocketCollection": "collections", "NodeSocketMaterial": "materials"}


def inputs(modifier: Any, names: Iterable[str]) -> dict[str, Any]:
    """Those of these inputs that the modifier has. One made by another version of Scaena may lack some."""
    present = set(modifier.node_group.interface.items_tree.keys())
    return {name: modifiers.setting(modifier, name) for name in names if title(name) in present}


def check(effect: Effect, given: Mapping[str, object]) -> dict[str, Any]:
    """`given` in its plain form, with a data-block for each link."""
    if (variant := given.get("variant")) is not None and str(variant) not in effect.variants:
        raise unknown(f"variant of {effect.name}", variant, effect.variants)
    given = {**effect.variants.get(str(variant), {}), **{key: given[key] for key in given if key != "variant"}}
    links = {name: value for name, value in given.items() if name in effect.parts and effect.parts[name].shown}
    values = checked(effect.options, {name: given[name] for name in given if name not in links}, effect.name)
    for name, value in links.items():
        kind = _LINKED[next(port for port in effect.group.inputs if port.name == name).value_type.socket_type]
        blocks = getattr(bpy.data, kind)
        if isinstance(value, str) and value not in blocks:
            raise unknown(kind.removesuffix("s"), value, blocks.keys()[:50])
        values[name] = block = blocks[value] if isinstance(value, str) else value
        if block is not None and block not in blocks.values():
            raise ScaenaError(f"{effect.name}: {name} must be one of the file's {kind}, not {value!r:.60}")
    return values


def _owner(effect: Effect, modifier: bpy.types.NodesModifier, values: Mapping[str, object]) -> Owner:
    names = [*effect.parameters, *(name for name, part in effect.parts.items() if part.shown)]
    paths = {name: found.path_from_id("value") for name, found in inputs(modifier, names).items()}
    return Owner(modifier.id_data, values, paths)


def write(effect: Effect, modifier: Any, values: Mapping[str, Any]) -> None:
    """Set checked values, and make each part that the modifier lacks, has borrowed, or that the values change."""
    working_colors.catch_up()
    owner, replaced = _owner(effect, modifier, values), []
    for name, found in inputs(modifier, values.keys() & effect.parameters.keys()).items():
        kind, value = effect.parameters[name].kind, values[name]
        found.value = title(value) if kind == "choice" else (*from_rec709(value), 1.0) if kind == "color" else value
    for name, found in inputs(modifier, effect.parts).items():
        part, block = effect.parts[name], found.value
        if name in values:
            found.value = values[name] or part.make(owner)
            replaced += [block] if block and part.owns(block) else []
        elif (
            not block
            or part.parameters.keys() & values.keys()
            or part.borrowed(block, owner.ob)
            or part.is_stale(block, owner)
        ):
            found.value = part.remake(block, owner) if block else part.make(owner)
            replaced.append(block)
    discard_parts(replaced)
    owner.ob.update_tag()


def own_parts(ob: Any) -> None:
    """Give a duplicate its own lights, in place of those that follow the effect it was copied from."""
    for effect, modifier in effects_on(ob):
        blocks = ((effect.parts[name], found.value) for name, found in inputs(modifier, effect.parts).items())
        if any(block and part.borrowed(block, ob) for part, block in blocks):
            write(effect, modifier, {})


def remodel(ob: bpy.types.Object) -> list[bpy.types.Material]:
    """Give plants the models that their inputs now ask for. Returns the materials of those that have changed."""
    worn = list[bpy.types.Material]()
    for effect, modifier in () if ob.library else effects_on(ob):
        if following := [name for name, part in effect.parts.items() if part.follows]:
            owner, found = _owner(effect, modifier, {}), inputs(modifier, following)
            if any(effect.parts[name].is_stale(found[name].value, owner) for name in found):
                write(effect, modifier, {})
                worn += materials(effect, modifier)
    return worn


def separate_copies(carried: Iterable[tuple[Effect, Any]]) -> None:
    """Before effects change or go, give their own lights to duplicates that still follow them, in any scene."""
    parts = (
        (effect.parts[name], found.value) for effect, m in carried for name, found in inputs(m, effect.parts).items()
    )
    if any(isinstance(part, Driven) and block and block.users > 1 for part, block in parts):
        for ob in [ob for ob in bpy.data.objects if ob.modifiers and not ob.library]:
            own_parts(ob)


def take_off(effect: Effect, modifier: Any) -> list[Any]:
    """Delete a modifier. Returns its group and the parts that were made for it, for `discard_parts`."""
    made = [modifier.node_group]
    for name, found in inputs(modifier, effect.parts).items():
        made += [found.value] if found.value and effect.parts[name].owns(found.value) else []
        found.value = None  # Blender goes on counting a deleted modifier as a user of its inputs.
    modifier.id_data.modifiers.remove(modifier)
    return made


def materials(effect: Effect, modifier: bpy.types.NodesModifier) -> list[Any]:
    blocks = _with_contents(found.value for found in inputs(modifier, effect.parts).values())
    return [block for block in blocks if isinstance(block, bpy.types.Material)]


def _with_contents(blocks: Iterable[bpy.types.ID]) -> list[Any]:
    found = [block for block in blocks if block]
    found += [block.data for block in found if isinstance(block, bpy.types.Object) and block.data]
    objects = (block for block in found if isinstance(block, bpy.types.Object) and TAG in block)
    found += [tree for ob in objects for modifier in ob.modifiers if (tree := getattr(modifier, "node_group", None))]
    return found + [material for block in found for material in getattr(block, "materials", ()) if material]


def discard_parts(blocks: Iterable[bpy.types.ID], also: Iterable[Any] = ()) -> None:
    """Delete those of our data-blocks among `blocks` and in them, and those in `also`, that nothing uses."""
    ours = [block for block in _with_contents(blocks) if TAG in block and not block.library]
    trees = [tree for block in ours if (tree := getattr(block, "node_tree", None))]
    images = [
        image for tree in trees for node in tree.nodes if (image := getattr(node, "image", None)) and TAG in image
    ]
    discard([*ours, *images, *also])
