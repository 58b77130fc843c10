"""The hidden collections through which geometry nodes read a scene, and what must stay out of them.

Geometry nodes cannot see a scene, only a collection. They follow its objects by themselves, without the add-on.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from threading import Lock

import bpy
from bpy.types import Collection, NodesModifier, Object, Scene

from ..record import store, stored


def hidden_collection(scene: Scene, name: str, topic: str) -> Collection:
    """A new collection for geometry nodes to read."""
    made = bpy.data.collections.new(name)
    store(made, topic)
    # It is in the scene so that deleting an object takes it out, and excluded so that it shows nothing hidden.
    scene.collection.children.link(made)
    exclude(scene, made)
    return made


def exclude(scene: Scene, collection: Collection) -> None:
    """Take one of the scene's top collections, and those in it, out of every view layer."""
    for layer in scene.view_layers:
        layer.update()  # A scene that has never been shown has no layer collections yet.
        top = layer.layer_collection.children[collection.name]
        for each in (top, *top.children):
            each.exclude = True


def kept_in(scene: Scene, topic: str) -> list[Collection]:
    return [each for each in scene.collection.children if not each.library and stored(each, topic)]


def fill(collection: Collection, wanted: set[Object]) -> None:
    members = set(collection.objects)
    for ob in members - wanted:
        collection.objects.unlink(ob)
    for ob in sorted(wanted - members, key=lambda ob: ob.name):
        collection.objects.link(ob)


def upkeep[**P](lock: Lock) -> Callable[[Callable[P, None]], Callable[P, None]]:
    """Make a function do nothing while it is already running.

    Excluding a collection evaluates the scene, and the add-on's handler would then call the function again.
    """

    def decorate(update: Callable[P, None]) -> Callable[P, None]:
        @wraps(update)
        def guarded(*args: P.args, **kwargs: P.kwargs) -> None:
            if lock.acquire(blocking=False):
                try:
                    update(*args, **kwargs)
                finally:
                    lock.release()

        return guarded

    return decorate


def read_by(ob: Object) -> set[Object]:
    """The objects whose shapes this one's depends on, as a Shrinkwrap's does on its target."""
    found = (getattr(modifier, key, None) for modifier in ob.modifiers for key in ("object", "target"))
    inside = ob.instance_collection.all_objects if ob.instance_type == "COLLECTION" and ob.instance_collection else ()
    return {each for each in (*found, *inside) if isinstance(each, Object)}


class Links(dict[Object, set[Object]]):
    """As `read_by` for each object that is asked for, and also what its geometry nodes are given."""

    def __init__(self) -> None:
        self._sockets = dict[bpy.types.NodeTree, list[str]]()

    def __missing__(self, ob: Object) -> set[Object]:
        found = self[ob] = read_by(ob)
        for modifier in ob.modifiers:
            for value in self._given(modifier) if isinstance(modifier, NodesModifier) else ():
                found.update(value.all_objects if isinstance(value, Collection) else [value] if value else ())
        return found

    def _given(self, modifier: NodesModifier) -> Iterable[Object | Collection | None]:
        if not (tree := modifier.node_group):
            return ()
        if tree not in self._sockets:
            kinds = (bpy.types.NodeTreeInterfaceSocketObject, bpy.types.NodeTreeInterfaceSocketCollection)
            items = tree.interface.items_tree
            self._sockets[tree] = [i.identifier for i in items if isinstance(i, kinds) and i.in_out == "INPUT"]
        given = modifier.properties.path_resolve("inputs")
        return (getattr(given, identifier).value for identifier in self._sockets[tree])


def reaches(start: Object, is_goal: Callable[[Object], bool], reads: Mapping[Object, set[Object]]) -> bool:
    """Whether an object is a goal or depends on one. `reads` must answer for any object."""
    seen, waiting = {start}, [start]
    while waiting:
        if is_goal(ob := waiting.pop()):
            return True
        waiting += (fresh := reads[ob] - seen)
        seen |= fresh
    return False
