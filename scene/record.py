"""The stored record of what Scaena changed, which Remove reads.

It lives in custom properties, so it is saved with the file and follows undo, with or without the add-on. It refers to
data by pointer, so renaming is harmless and the user's originals stay in the file while they are out of use.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import bpy

from ..core.errors import ScaenaError
from ..nodes.graph.sockets import TAG, walk

FORMAT = 1


def stored(owner: Any, topic: str) -> Any:
    """What `owner` holds on a topic, or None."""
    data = owner.get(f"scaena_{topic}")
    if data is not None and data["format"] > FORMAT:
        raise ScaenaError(f"{owner.name!r} holds {topic} data in format {data['format']}: update Scaena to change it")
    return data


def store(owner: Any, topic: str, **data: Any) -> Any:
    owner[f"scaena_{topic}"] = {"format": FORMAT, **data}
    return owner[f"scaena_{topic}"]


def forget(owner: Any, topic: str) -> None:
    owner.pop(f"scaena_{topic}", None)


def _plain(value: Any) -> Any:
    """A property's value in a form that can be stored and compared."""
    return list(value) if hasattr(value, "__len__") and not isinstance(value, str | bpy.types.ID) else value


def _holder(owner: Any, path: str) -> tuple[Any, str]:
    parent, _, name = path.rpartition(".")
    return owner.path_resolve(parent) if parent else owner, name


class Record:
    """The changes made to a scene on one topic, such as its look or its lens."""

    def __init__(self, scene: Any, topic: str) -> None:
        self.scene, self.topic = scene, topic

    @property
    def data(self) -> Any:
        """The stored record, or None."""
        return stored(self.scene, self.topic)

    def begin(self, **facts: Any) -> None:
        store(self.scene, self.topic, changes={}, made={}, **facts)

    def set(self, owner: Any, path: str, value: Any) -> None:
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

    def own[T](self, block: T) -> T:
        """Note a data-block that was made for this topic, and goes with it."""
        made = self.data["made"]
        made[str(len(made))] = block
        return block

    def add(self, ob: Any) -> Any:
        """Put a new object into the scene, for as long as this record lasts."""
        self.scene.collection.objects.link(ob)
        if ob.data:
            self.own(ob.data)
        return self.own(ob)

    def release(self, *blocks: Any) -> None:
        """Hand data-blocks that were made for this topic over to the user, with the settings that point to them."""
        made, changes = self.data["made"], self.data["changes"]
        for key in [key for key, block in made.items() if block in blocks]:
            made[key] = None
        for key in [key for key, change in changes.items() if change.get("after") in blocks]:
            del changes[key]

    def revert(self) -> bool:
        """Put back every property that the user has not changed since, and delete what was made."""
        if (data := self.data) is None:
            return False
        changes = [change.to_dict() for change in data["changes"].values()]
        made = [block for block in data["made"].values() if block]
        # Decided first: putting one setting back can reset another, as a view transform does its look.
        untouched = [(owner, change) for change in changes if (owner := self._untouched(change))]
        for owner, change in reversed(untouched):
            # Blender refuses a value that no longer fits, such as a look of a view transform that is now another.
            with suppress(TypeError):
                setattr(*_holder(owner, change["path"]), change["before"])
        forget(self.scene, self.topic)
        self._delete_objects([block for block in made if isinstance(block, bpy.types.Object)], made)
        return True

    def _untouched(self, change: dict[str, Any]) -> Any:
        """The owner of a changed property, if the property still has our value."""
        if owner := change.get("owner", self.scene):
            now = _plain(getattr(*_holder(owner, change["path"])))
            if now == change["after"] or (now is None and isinstance(change["after"], bpy.types.Object)):
                return owner
        return None

    def _delete_objects(self, objects: list[Any], made: list[Any]) -> None:
        for collection in (self.scene.collection, *self.scene.collection.children_recursive):
            for member in objects:
                if collection.objects.get(member.name) == member:
                    unparent(member.children)
                    collection.objects.unlink(member)
        discard(made)


def unparent(children: Iterable[Any]) -> None:
    """They stay where they are."""
    for child in children:
        child.parent, child.matrix_world = None, child.matrix_world.copy()


def _unused(blocks: set[Any]) -> list[Any]:
    """Each save adds a false user to what a modifier's input holds, so a count above nothing is checked."""
    counted = [block for block in blocks if block.users and not block.use_fake_user]
    for layer in (layer for scene in bpy.data.scenes for layer in scene.view_layers if counted):
        layer.objects.active  # noqa: B018  Asking makes it let go of the objects that were just unlinked.
    users = bpy.data.user_map(subset=counted) if counted else {}
    return [block for block in blocks if not block.users or (block in users and not users[block] - {block})]


def discard(blocks: Iterable[Any]) -> None:
    """Delete those of `blocks` that nothing uses, and then the groups of ours that only they used.

    Each round of deleting visits every data-block of the file, so give it all the blocks in one call.
    """
    waiting = set(blocks)
    while unused := _unused(waiting):
        waiting -= set(unused)
        trees = [
            block if isinstance(block, bpy.types.NodeTree) else getattr(block, "node_tree", None) for block in unused
        ]
        groups = {node.node_tree for tree in trees if tree for node in walk(tree) if node.type == "GROUP"}
        waiting |= {tree for tree in groups if tree and TAG in tree and not tree.library} - set(unused)
        bpy.data.batch_remove(unused)
