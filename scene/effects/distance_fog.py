"""Puts distance fog on all that a scene shows, and takes it off again."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import bpy

from ...core.parameters import Parameter, amount, checked, color, length, number, settled
from ...core.report import Report, listing
from ...nodes.effects.shared.parts import Link
from ...nodes.patterns import skylight
from ...nodes.targets.blender import sockets
from ...nodes.targets.blender.blends import layers_of
from ...nodes.targets.blender.patches import distance_fog as patch
from ...nodes.targets.blender.working_space import from_rec709
from .. import working_colors
from ..context import editable, evaluated, object_mode
from ..framing import SURFACES
from ..modifiers import effects_on, is_effect
from ..ownership import is_material_override
from ..record import Record, discard, forget, store, stored
from .inputs import inputs

PARAMETERS: dict[str, Parameter] = {
    "density": number(0.02, 0.0, 1000.0, "Fog hides 1 - exp(-(density · distance)²): 63% at 1 / density", "1/m"),
    "color": color("#8a9a9c", "Colour of the fog"),
    "brightness": number(1.0, 0.0, 100.0, "Multiplies the colour"),
    "start": length(0.0, 0.0, 1e6, "Distance is counted from this far out, as suits an orthographic camera"),
    "sky": amount(0.75, "How far up from the horizon the fog hides the sky"),
    "daylight": amount(1.0, "Under a daylight rig, how far the colour of its horizon takes the place of the fog's own"),
}

_lifted = ContextVar("lifted", default=False)


def is_on(scene: Any) -> bool:
    return Record(scene, "fog").data is not None


def set_distance_fog(
    density: float | None = None, scene: bpy.types.Scene | None = None, **parameters: object
) -> Report:
    """Put distance fog on every material and the world, or change the given values of the fog that is there.

    Call it again after adding or rewiring materials.
    """
    scene = editable(scene)
    values = checked(PARAMETERS, parameters if density is None else parameters | {"density": density}, "Distance fog")
    if values.keys() & {"color", "brightness"}:
        values.setdefault("daylight", 0.0)
    report = Report()
    if is_on(scene):
        write(scene, values)
    else:
        begin(scene, settled(PARAMETERS, _suited(scene) | values, "Distance fog"))
    with object_mode():
        report.summary = f"Distance fog is on {_cover(scene, report, afresh=True)} materials"
    return report


def _suited(scene: bpy.types.Scene) -> dict[str, Any]:
    """Under one of our skies, the fog has the colour of the horizon, and under a daylight rig it leaves the clouds."""
    if scene.world and skylight.key("level") in scene.world:
        return {"sky": 0.3}
    sky = scene.world and scene.world.node_tree and sockets.using(scene.world.node_tree, "Sky")
    if not sky:
        return {}
    horizon, backdrop = (sockets.plain(sockets.port(sky.inputs, name)) for name in ("horizon", "backdrop"))
    return {"color": [min(max(part, 0.0), 1.0) for part in horizon], "brightness": backdrop}


def begin(scene: bpy.types.Scene, values: Mapping[str, object], from_look: bool = False) -> None:
    """Give the scene its fog's values. The materials get it when `lifted` ends."""
    Record(scene, "fog").begin(from_look=from_look)
    write(scene, values)


def write(scene: Any, values: Mapping[str, Any]) -> None:
    working_colors.catch_up()
    for name, value in values.items():
        parameter, key = PARAMETERS[name], patch.key(name)
        stored_form = from_rec709 if parameter.kind == "color" else float
        scene[key] = stored_form(value)
        style = {"subtype": "COLOR"} if parameter.kind == "color" else {"precision": 3, "step": 0.1}
        scene.id_properties_ui(key).update(
            description=parameter.description,
            min=parameter.low,
            max=parameter.high,
            default=stored_form(parameter.check(parameter.default)),
            **style,
        )
    scene.update_tag()


def remove_distance_fog(scene: bpy.types.Scene | None = None) -> Report:
    """Take the fog off. Every material is then wired as it was before."""
    scene = editable(scene)
    if not Record(scene, "fog").revert():
        return Report("The scene has no distance fog")
    for name in PARAMETERS:
        scene.pop(patch.key(name), None)
    if not _lifted.get():
        with object_mode():
            _uncover([other for other in bpy.data.scenes if is_on(other)])
    scene.update_tag()
    return Report("Removed the distance fog")


@contextmanager
def lifted(scene: bpy.types.Scene, report: Report | None = None) -> Iterator[list[Any]]:
    """For the block, the scene's materials are as they would be without fog. A look's own materials may keep theirs.

    A block that knows what the scene's dependency graph holds puts that into the list, which saves rebuilding it.
    """
    known: list[Any] = []
    if _lifted.get():  # Applying a look removes the last one, and the fog must stay off until both are done.
        yield known
        return
    others = [other for other in bpy.data.scenes if other != scene and is_on(other)]
    # The groups wait for the block to end, so that they stay the same ones, with whatever the user has done to them.
    groups = [tree for tree in bpy.data.node_groups if patch.is_group(tree) and not tree.library]
    for tree in groups:
        tree.use_extra_user = True
    _uncover([], overrides=False)  # Objects that were appended from a scene with fog bring it along.
    token, uids = _lifted.set(True), {tree.session_uid for tree in groups}
    try:
        yield known
    finally:
        _lifted.reset(token)
        for other in others:
            _cover(other, Report())
        if is_on(scene):
            _cover(scene, report or Report(), known)
        elif not others:
            _uncover([])  # A look's material may have outlasted the fog.
        groups = [tree for tree in bpy.data.node_groups if tree.session_uid in uids]
        for tree in groups:
            tree.use_extra_user = False
        discard(groups)


def by_uid(uids: Collection[int]) -> list[Any]:
    """The objects and materials with these numbers that still exist."""
    return [block for block in (*bpy.data.objects, *bpy.data.materials) if block.session_uid in uids]


def extend(scene: bpy.types.Scene, owners: Iterable[Any]) -> None:
    """Give new materials or a new world the scene's fog, if it has any."""
    for owner in owners if is_on(scene) else ():
        if _takes_fog(owner) and not _is_linked(owner) and not patch.is_on(owner):
            patch.put_on(owner)


def withdraw(scene: bpy.types.Scene, owners: Iterable[Any]) -> None:
    """Take the fog off materials or a world that are about to leave the scene, and that no other scene needs."""
    if not any(is_on(other) for other in bpy.data.scenes if other != scene):
        for owner in owners:
            if owner and not owner.library:
                patch.take_off(owner)


@contextmanager
def completed(scene: bpy.types.Scene) -> Iterator[None]:
    """For the block, the scene's fog also covers what has been added since it was set, and linked materials."""
    objects, owners = _shown(scene) if is_on(scene) else ([], [])
    if bare := [ob for ob in _bare(objects) if not _is_linked(ob) and not _is_linked(ob.data)]:
        owners.append(_dress_plainly(bare))
    patched = []
    try:
        for owner in owners:
            if not patch.is_on(owner):
                patched.append(owner)
                patch.put_on(owner)
        yield
    finally:
        for owner in patched:
            patch.take_off(owner)
        if bare:
            _undress_plainly(bare)


def _bare(objects: Iterable[bpy.types.Object]) -> list[Any]:
    """Those that have faces without a material."""
    found = (ob for ob in objects if not ob.material_slots or not all(slot.material for slot in ob.material_slots))
    return [ob for ob in found if not is_effect(ob)]


def _is_linked(block: bpy.types.ID) -> bool:
    return bool(block.library or block.override_library)


def _takes_fog(owner: Any) -> bool:
    return bool(owner and owner.node_tree and not owner.get(patch.EXEMPT) and not getattr(owner, "is_grease_pencil", 0))


def _may_copy_meshes(modifier: Any) -> bool:
    """Geometry nodes that read another object get its mesh's materials, not those that are linked to the object."""
    if modifier.type != "NODES" or not (tree := modifier.node_group):
        return False
    if sockets.TAG not in tree:
        return True
    effect = next((effect for effect, each in effects_on(modifier.id_data) if each == modifier), None)
    links = [name for name, part in effect.parts.items() if isinstance(part, Link)] if effect else []
    blocks = (found.value for found in inputs(modifier, links).values()) if links else ()
    return any(block and getattr(block, "type", "") != "LIGHT" for block in blocks)


def _shown(scene: Any, known: Iterable[Any] = ()) -> tuple[list[Any], list[Any]]:
    """The scene's surfaces, and its materials and world. The graph also knows what instances and modifiers bring."""
    blocks = dict.fromkeys([*scene.objects, *(known or (block.original for block in evaluated(scene).ids))])
    objects = [ob for ob in blocks if isinstance(ob, bpy.types.Object) and ob.type in SURFACES]
    worn = dict.fromkeys(slot.material for ob in objects for slot in ob.material_slots)
    brought = {block: None for block in blocks if isinstance(block, bpy.types.Material)}
    if not any(_may_copy_meshes(modifier) for ob in objects for modifier in ob.modifiers):
        for override in filter(is_material_override, worn):  # An original lies unseen under its treated copy.
            brought.pop(stored(override, "outfit").get("of"), None)
        # Nor do those show that a look's roles and the layers of blends were copied from.
        chosen = list(filter(None, (Record(scene, "look").data or {}).get("own", {}).values()))
        layers = (layer for each in filter(None, (*worn, *chosen)) for layer in layers_of(each))
        for source in filter(None, (*chosen, *(layer.source for layer in layers))):
            brought.pop(source, None)
    owners = dict.fromkeys([*brought, *worn, scene.world])
    return objects, [owner for owner in owners if _takes_fog(owner)]


def _cover(scene: Any, report: Report, known: Iterable[Any] = (), afresh: bool = False) -> int:
    objects, owners = _shown(scene, known)
    bare = _bare(objects)
    if free := [ob for ob in bare if not _is_linked(ob) and not _is_linked(ob.data)]:
        owners = list(dict.fromkeys([*owners, _dress_plainly(free)]))
    local = [owner for owner in owners if not _is_linked(owner)]
    for owner in local:
        if afresh or not patch.is_on(owner):
            patch.put_on(owner)
    for material in bpy.data.materials:
        if material.get(patch.EXEMPT) and not _is_linked(material):  # It may have been marked since the fog went on.
            patch.take_off(material)
    if linked := [
        block.name for block in (*bare, *owners) if _is_linked(block) or _is_linked(getattr(block, "data", block))
    ]:
        report.warnings.append(f"Linked from a library, so without distance fog: {listing(linked)}")
    if not scene.world:
        report.notes.append("The scene has no world, so the fog does not reach the sky")
    return sum(owner.id_type == "MATERIAL" for owner in local)


def is_plain(material: bpy.types.Material) -> bool:
    """Whether a material only carries the fog, on faces that had none."""
    return bool(not material.library and stored(material, "plain"))


def _plain_materials() -> list[Any]:
    return [material for material in bpy.data.materials if is_plain(material)]


def _dress_plainly(objects: list[Any]) -> Any:
    """Blender's stand-in for a missing material cannot be patched, so such faces get one that looks the same."""
    if not (plain := next(iter(_plain_materials()), None)):
        plain = bpy.data.materials.new("Scaena Plain")
        store(plain, "plain")
    for ob in objects:
        if not ob.material_slots:
            ob.data.materials.append(None)
            store(ob.data, "plain")
        for slot in ob.material_slots:
            slot.material = slot.material or plain
    return plain


def _uncover(keep: list[Any], overrides: bool = True) -> None:
    """Take the fog off everything that the scenes in `keep` do not show."""
    kept = {block for scene in keep for blocks in _shown(scene) for block in blocks}
    kept |= {ob.data for ob in kept if isinstance(ob, bpy.types.Object)}
    for owner in (*bpy.data.materials, *bpy.data.worlds):
        if owner not in kept and not owner.library and (overrides or not is_material_override(owner)):
            patch.take_off(owner)
    if _plain_materials():
        _undress_plainly([ob for ob in bpy.data.objects if ob.type in SURFACES and ob.data not in kept])


def _undress_plainly(objects: Iterable[Any]) -> None:
    plain = _plain_materials()
    for ob in (ob for ob in objects if not ob.library):
        for slot in ob.material_slots:
            if slot.material in plain:
                slot.material = None
        if stored(ob.data, "plain"):
            forget(ob.data, "plain")
            if list(ob.data.materials) == [None] and not ob.material_slots[0].material:
                ob.data.materials.clear()
    discard(plain)
