"""The scene that a call acts on."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import bpy
from bpy.types import Object, Scene, ViewLayer

from ..core.errors import ScaenaError


def current(scene: Scene | None = None) -> Any:
    """`scene`, or the current one."""
    if scene is not None and not isinstance(scene, bpy.types.Scene):
        raise ScaenaError(f"Expected a scene, such as bpy.context.scene, not {scene!r:.60}")
    return scene or bpy.context.scene


def editable(scene: Scene | None = None) -> Scene:
    found = current(scene)
    if found.library:
        raise ScaenaError(f"Scene {found.name!r} is linked from {found.library.filepath}, and cannot be changed")
    return found


def _view_layer(scene: Scene) -> ViewLayer | None:
    return bpy.context.view_layer if scene == bpy.context.scene else scene.view_layers[0]


def evaluated(scene: Scene) -> Any:
    """The scene's dependency graph, up to date."""
    context: Any = bpy.context
    with context.temp_override(scene=scene, view_layer=_view_layer(scene)):
        return context.evaluated_depsgraph_get()


def rendered(scene: Scene) -> set[Any]:
    """The objects that a render of the scene's view layer shows."""
    found, waiting = set(), [_view_layer(scene).layer_collection]
    while waiting:
        layer = waiting.pop()
        if not layer.exclude and not layer.collection.hide_render:
            found.update(ob for ob in layer.collection.objects if not ob.hide_render)
            waiting += layer.children
    return found


@contextmanager
def object_mode() -> Iterator[None]:
    """Leave Edit Mode for the block, since a mesh's data is out of date while it is edited."""
    editing = bpy.context.mode.startswith("EDIT")
    if editing:
        bpy.ops.object.mode_set(mode="OBJECT")
    try:
        yield
    finally:
        if editing and bpy.context.object:
            bpy.ops.object.mode_set(mode="EDIT")


@contextmanager
def overridden(*settings: tuple[Any, str, Any]) -> Iterator[None]:
    """Give properties other values for the block. Each setting is (owner, name, value)."""
    before = [(owner, name, getattr(owner, name)) for owner, name, _ in settings]
    try:
        for owner, name, value in settings:
            setattr(owner, name, value)
        yield
    finally:
        # They are restored in the same order, since a setting such as the file format decides what the next allows.
        for owner, name, value in before:
            setattr(owner, name, value)


def next_uid() -> int:
    """A number below that of every data-block yet to be made. Blender counts them in the order of their making."""
    marker = bpy.data.lattices.new("")
    uid = marker.session_uid
    bpy.data.lattices.remove(marker, do_unlink=False)  # Unlinking would visit every data-block of the file.
    return uid


def delete_since(uid: int, kinds: tuple[str, ...]) -> None:
    made = (block for kind in kinds for block in getattr(bpy.data, kind) if block.session_uid > uid)
    bpy.data.batch_remove(list(made))


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """If the block fails, delete the materials, groups and images that it made."""
    start = next_uid()
    try:
        yield
    except BaseException:
        delete_since(start, ("materials", "node_groups", "images"))
        raise


def is_moving(ob: Object | None) -> bool:
    """Whether keyframes, a constraint or physics may carry an object along."""
    animation = ob and ob.animation_data
    is_keyed = animation and (animation.action or animation.nla_tracks)
    return bool(ob and (is_keyed or ob.constraints or ob.rigid_body or is_moving(ob.parent)))


def with_instanced(objects: Iterable[Object]) -> set[Object]:
    """Objects, and those of the collections that they instance."""
    found, waiting = set(), list(objects)
    while waiting:
        if (ob := waiting.pop()) not in found:
            found.add(ob)
            waiting += ob.instance_collection.all_objects if ob.instance_collection else ()
    return found
