"""The stored record of what Scaena changed, which Remove reads.

It lives in custom properties, so it is saved with the file and follows undo, with or without the add-on. It refers to
data by pointer, so renaming is harmless and the user's originals stay in the file while they are out of use.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import Any

import bpy

from ..core.errors import ScaenaError
from ..nodes.targets.blender.sockets import TAG
from ..nodes.targets.blender.splicing import LAYER, ORIGINAL

FORMAT = 2

_made_in_this_process: set[int] = set()


def stored(owner: Any, topic: str) -> Any:
    """What `owner` holds on a topic, or None."""
    data = owner.get(f"scaena_{topic}")
    if data is not None and data["format"] > FORMAT:
        raise ScaenaError(f"{owner.name!r} holds {topic} data in format {data['format']}: update Scaena to change it")
    return data


def store(owner: Any, topic: str, **data: object) -> Any:
    owner[f"scaena_{topic}"] = {"format": FORMAT, **data}
    return owner[f"scaena_{topic}"]


def forget(owner: bpy.types.ID, topic: str) -> None:
    owner.pop(f"scaena_{topic}", None)


def style_property(owner: Any, key: str, **style: object) -> None:
    """Give a custom property its slider's range, default and tooltip."""
    owner.id_properties_ui(key).update(**style)


def note_made(block: bpy.types.ID) -> None:
    """Say that a data-block has just been made, which lets `discard` delete it more quickly."""
    _made_in_this_process.add(block.session_uid)


def _plain(value: Any) -> Any:
    """A property's value in a form that can be stored and compared."""
    return list(value) if hasattr(value, "__len__") and not isinstance(value, str | bpy.types.ID) else value


def _holder(owner: Any, path: str) -> tuple[Any, str]:
    parent, _, name = path.rpartition(".")
    return owner.path_resolve(parent) if parent else owner, name


class Record:
    """The changes made to a scene on one topic, such as its look or its lens."""

    def __init__(self, scene: bpy.types.Scene, topic: str) -> None:
        self.scene, self.topic = scene, topic

    @property
    def data(self) -> Any:
        """The stored record, or None."""
        return stored(self.scene, self.topic)

    def begin(self, **facts: object) -> None:
        store(self.scene, self.topic, changes={}, made={}, **facts)

    def set(self, owner: bpy.types.ID, path: str, value: object) -> None:
        """Set a property of a data-block, such as `set(scene, "view_settings.look", "None")`."""
        holder, name = _holder(owner, path)
        before = _plain(getattr(holder, name))
        setattr(holder, name, value)
        changes = self.data["changes"]
        after = _plain(getattr(holder, name))
        for earlier in changes.values():
            if earlier["path"] == path and earlier.get("owner", self.scene) == owner:
                earlier["after"] = after
                return
        change = {"path": path, "before": before, "after": after}
        # A scene that is copied takes its record along, which must then speak of the copy.
        changes[str(len(changes))] = change if owner == self.scene else change | {"owner": owner}

    def before(self, path: str) -> object:
        """What a property of the scene was before `set` changed it, or None."""
        changes = (each for each in self.data["changes"].values() if each["path"] == path and "owner" not in each)
        return next((each.get("before") for each in changes), None)

    def own[T: bpy.types.ID](self, block: T) -> T:
        """Note a data-block that was made for this topic, and goes with it."""
        made = self.data["made"]
        made[str(len(made))] = block
        note_made(block)
        return block

    def made(self) -> list[bpy.types.ID]:
        """The data-blocks that were made for this topic, and still exist."""
        return [block for block in self.data["made"].values() if block] if self.data else []

    def objects(self) -> list[bpy.types.Object]:
        return [block for block in self.made() if isinstance(block, bpy.types.Object)]

    def disown(self, blocks: Collection[bpy.types.ID]) -> None:
        rest = [block for block in self.made() if block not in blocks]
        self.data["made"] = {str(place): block for place, block in enumerate(rest)}

    def hand_over(self, prefix: str, other: "Record") -> None:
        """Leave the changes to some of the scene's properties for another record to put back."""
        mine = [change.to_dict() for change in self.data["changes"].values()]
        theirs = [change.to_dict() for change in other.data["changes"].values()]
        moving = [change for change in mine if change["path"].startswith(prefix)]
        for record, changes in ((self, [each for each in mine if each not in moving]), (other, moving + theirs)):
            record.data["changes"] = {str(place): change for place, change in enumerate(changes)}

    def add(self, ob: bpy.types.Object) -> Any:
        """Put a new object into the scene, for as long as this record lasts."""
        self.scene.collection.objects.link(ob)
        if ob.data:
            self.own(ob.data)
        return self.own(ob)

    def revert(self, keep: Collection[bpy.types.ID] = ()) -> bool:
        """Put back every property that the user has not changed since, and delete what was made but is not to `keep`.

        A camera or a world that is kept stays the scene's, unless the user's own is there to take its place.
        """
        if (data := self.data) is None:
            return False
        changes = [change.to_dict() for change in data["changes"].values()]
        changes = [change for change in changes if change["before"] is not None or change["after"] not in keep]
        made = list(set(self.made()) - set(keep))
        # Decided first: putting one setting back can reset another, as a view transform does its look.
        untouched = [(owner, change) for change in changes if (owner := self._untouched(change))]
        for owner, change in reversed(untouched):
            # Blender refuses a value that no longer fits, such as a look of a view transform that is now another.
            with suppress(TypeError):
                setattr(*_holder(owner, change["path"]), change["before"])
        forget(self.scene, self.topic)
        unlink(self.scene, [block for block in made if isinstance(block, bpy.types.Object)])
        discard(made)
        return True

    def _untouched(self, change: dict[str, Any]) -> Any:
        """The owner of a changed property, if the property still has our value."""
        if owner := change.get("owner", self.scene):
            now = _plain(getattr(*_holder(owner, change["path"])))
            if now == change["after"] or (now is None and isinstance(change["after"], bpy.types.Object)):
                return owner
        return None


def unlink(scene: bpy.types.Scene, objects: Collection[bpy.types.Object]) -> None:
    """Take objects out of a scene, but not out of a collection that another scene shows too."""
    if not objects:
        return
    shared = {each for other in bpy.data.scenes if other != scene for each in other.collection.children_recursive}
    for collection in (scene.collection, *scene.collection.children_recursive):
        for member in objects if collection not in shared else ():
            if collection.objects.get(member.name) == member:
                collection.objects.unlink(member)


def unparent(children: Iterable[bpy.types.Object]) -> None:
    """Clear the parents of objects, and keep the objects where they are."""
    for child in children:
        child.parent, child.matrix_world = None, child.matrix_world.copy()


def _unused(blocks: set[bpy.types.ID]) -> list[bpy.types.ID]:
    """Find unused blocks. A count above zero is checked, since each save adds a false user to a modifier's input."""
    counted = [block for block in blocks if block.users and not block.use_fake_user]
    for layer in (layer for scene in bpy.data.scenes for layer in scene.view_layers if counted):
        layer.objects.active  # noqa: B018  Asking makes it let go of the objects that were just unlinked.
    users = bpy.data.user_map(subset=counted) if counted else {}
    return [block for block in blocks if not block.users or (block in users and not users[block] - {block})]


def _used_by(block: bpy.types.ID) -> Iterator[bpy.types.ID]:
    """The groups, images and actions in a data-block's own node tree that Scaena made."""
    if tree := block if isinstance(block, bpy.types.NodeTree) else getattr(block, "node_tree", None):
        found = [getattr(node, "node_tree" if node.type == "GROUP" else "image", None) for node in tree.nodes]
        found.append(tree.animation_data and tree.animation_data.action)
        yield from (
            each for each in found if each and any(key in each for key in (TAG, ORIGINAL, LAYER)) and not each.library
        )


def discard(blocks: Iterable[bpy.types.ID]) -> None:
    """Delete those of `blocks` that nothing uses, and then what Scaena made for them alone.

    Each round of deleting visits every data-block of the file, so give it all the blocks in one call.
    """
    waiting = set(blocks)
    while unused := _unused(waiting):
        waiting = (waiting | {inner for block in unused for inner in _used_by(block)}) - set(unused)
        _delete(set(unused))


def _is_keyed(material: bpy.types.Material) -> bool:
    found = (holder.animation_data for holder in (material, material.node_tree) if holder)
    return any(each and (each.action or each.nla_tracks) for each in found)


def _delete(blocks: set[bpy.types.ID]) -> None:
    """For each block, Blender searches its queue of messages to the interface. Without a window that is never emptied.

    So there, materials that no editor can know of are deleted without the search. One that came from a file may be in
    that file's Outliner, and a script may have pinned one. An action would keep a pointer to one that it animates.
    """
    if bpy.app.background:
        spaces = [space for screen in bpy.data.screens for area in screen.areas for space in area.spaces]
        shown = {getattr(space, name, None) for space in spaces for name in ("pin_id", "id")}
        materials = (block for block in blocks - shown if isinstance(block, bpy.types.Material) and not block.users)
        for material in [
            each for each in materials if each.session_uid in _made_in_this_process and not _is_keyed(each)
        ]:
            blocks.remove(material)
            bpy.data.materials.remove(material, do_unlink=False, do_ui_user=False)
    if blocks:
        bpy.data.batch_remove(list(blocks))
