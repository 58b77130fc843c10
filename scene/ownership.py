"""Whatever the user has touched is theirs, even if Scaena made it.

What a look, a rig or a camera makes is sealed with a snapshot, which travels with it into copies and other files. What
differs from that snapshot later is an edit. Refresh writes only what has not been edited, and Remove keeps what has.
"""

from collections.abc import Callable, Collection, Iterable

import bpy
from bpy.types import ID, Object, Scene

from ..core.report import Report, listing
from ..nodes.targets.blender.patches import distance_fog
from ..nodes.targets.blender.sockets import TAG
from . import snapshots
from .modifiers import effects_on
from .record import Record, forget, store, stored
from .snapshots import Snapshot

EDITED = "edited"  # In a seal, this stands for a value that is known to be the user's.


def seal(holder: ID, now: Snapshot | None = None, edited: Collection[str] = (), topic: str = "seal") -> None:
    """Take the present state as Scaena's own work, except the keys that are `edited`."""
    values = (snapshots.of_block(holder) if now is None else now) | dict.fromkeys(edited, EDITED)
    if values.get("parent") == "OBJECT":
        del values["parent"]  # The user may delete the lamp that a light hangs on without touching the light.
    store(holder, topic, snapshot=snapshots.dumps(values))


def edits(holder: ID, now: Snapshot | None = None, topic: str = "seal") -> set[str]:
    """The keys of a sealed block's snapshot that the user has changed."""
    if not (data := stored(holder, topic)):
        return set()
    return snapshots.differences(data["snapshot"], snapshots.of_block(holder) if now is None else now)


@snapshots.caching()
def edited[T: ID](blocks: Iterable[T]) -> list[T]:
    return [block for block in blocks if not block.library and edits(block)]


@snapshots.caching()
def seal_all(blocks: Iterable[ID]) -> None:
    """Seal those of the blocks that have no seal yet. An object's seal covers its data."""
    for block in blocks:
        if block.id_type in ("OBJECT", "MATERIAL", "WORLD", "NODETREE") and not stored(block, "seal"):
            seal(block)


def shared_parts() -> list[ID]:
    """The node groups and materials that all of our effects and materials of a kind share."""
    materials = (each for each in bpy.data.materials if "part" in each.get(TAG, ()))
    return [block for block in (*bpy.data.node_groups, *materials) if TAG in block and not block.library]


def other_scenes(scene: Scene) -> list[Scene]:
    return [each for each in bpy.data.scenes if each != scene]


def elsewhere(scene: Scene) -> set[Object]:
    """The objects of all other scenes."""
    return {ob for each in other_scenes(scene) for ob in each.objects}


def user_owned(
    scene: Scene,
    objects: Iterable[Object],
    ours: Collection[ID] = (),
    is_our_link: Callable[[ID, Object], bool] = lambda user, ob: False,
) -> set[Object]:
    """Our objects that the user has edited or built on, and the objects that these need. Deleted ones are left out.

    What the blocks in `ours` do with them is not the user's work. Nor is a use that `is_our_link`.
    """
    present = set(objects) & set(scene.objects)
    if not present:
        return set()
    kinds = {"OBJECT", "CAMERA", "CURVE", "LIGHT", "MATERIAL", "NODETREE", "PARTICLE", "WORLD"}
    users = bpy.data.user_map(subset=present, value_types=kinds)  # pyright: ignore[reportArgumentType]
    for ob in present:
        # An effect's own lights read its sliders, and rays find another sun by themselves.
        users[ob] = {u for u in users[ob] if TAG not in u and not _follows_sun(u, ob) and not is_our_link(u, ob)}
    own = {*ours, *present, *(ob.data for ob in present)}
    bound = {marker.camera for marker in scene.timeline_markers}
    found = {ob for ob in present if ob in bound or users[ob] - own or edits(ob)}
    parts = {ob for ob in present if not stored(ob, "effect")}  # An effect is no part of the ground that it hangs on.
    while more := {ob for ob in present - found if (ob.parent in found and ob in parts) or users[ob] & found}:
        found |= more
    return found


def _follows_sun(user: ID, ob: Object) -> bool:
    is_sun = getattr(ob.data, "type", "") == "SUN"
    return is_sun and isinstance(user, Object) and user.parent != ob and any(effects_on(user))


def keep_with_fake_user(blocks: Iterable[ID], report: Report) -> None:
    """Keep edited materials, worlds and node groups in the file while nothing uses them."""
    names = []
    for block in blocks:
        block.use_fake_user = True
        forget(block, "seal")
        if block.id_type != "NODETREE" and block.users == 1:
            distance_fog.take_off(block)
        names.append(block.name)
    if names:
        _note(report, "Kept in the file, with your changes: ", names)


def _note(report: Report, start: str, names: list[str]) -> None:
    """A look and its rig each keep some things, which go on one line."""
    earlier = [line for line in report.notes if line.startswith(start)]
    rest = [line for line in report.notes if line not in earlier]
    report.notes = [*rest, ", ".join([start + listing(sorted(names)), *(line.removeprefix(start) for line in earlier)])]


def release(record: Record, kept: Collection[Object], report: Report) -> None:
    """Revert a record, and leave the objects that the user has `user_owned`, and an edited world, to the user."""
    scene, shared = record.scene, elsewhere(record.scene) if kept else set()
    worlds = [block for block in record.made() if block.id_type == "WORLD" and edits(block)]
    record.revert(keep=[*kept, *(ob.data for ob in kept if ob.data), *worlds])
    for ob in set(kept) - shared:
        forget(ob, "seal")
        ob.hide_select = False
    if kept:
        _note(report, "Kept in the scene, with your changes: ", [ob.name for ob in kept])
    if scene.world in worlds:
        forget(scene.world, "seal")
        report.notes.append(f"Kept the sky {scene.world.name!r}, which you have changed")
    keep_with_fake_user((world for world in worlds if not world.users), report)


def is_material_override(material: ID | None) -> bool:
    return material is not None and "scaena_outfit" in material
