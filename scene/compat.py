"""What differs between Blender 5.2 and 5.3.

5.2 has one compositor tree for each scene, fed by a Render Layers node. 5.3 has a stack of effects, each fed by its
Group Input, and opens a 5.2 file with that one tree as its only effect.
"""

from typing import Any

import bpy

from ..nodes.targets.blender import sockets, wiring


def _stack(scene: bpy.types.Scene) -> Any:
    return getattr(scene, "compositor_effects", None)


def compositor_trees(scene: bpy.types.Scene) -> list[Any]:
    """The scene's top compositor trees, in the order in which they run."""
    stack = _stack(scene)
    trees = [scene.compositing_node_group] if stack is None else [effect.node_group for effect in stack]
    return [tree for tree in trees if tree]


def running_trees(scene: bpy.types.Scene) -> list[bpy.types.NodeTree]:
    """The top compositor trees that a render runs."""
    if (stack := _stack(scene)) is None or not scene.render.use_compositing:
        return compositor_trees(scene) if scene.render.use_compositing else []
    return [effect.node_group for effect in stack if effect.node_group and effect.enable_for_render]


def start_compositor(scene: bpy.types.Scene, tree: bpy.types.NodeTree) -> None:
    """Give a scene that has no compositor this tree."""
    if (stack := _stack(scene)) is None:
        scene.compositing_node_group = tree
    else:
        stack.new(tree.name).node_group = tree


def is_shared(scene: bpy.types.Scene, tree: bpy.types.NodeTree) -> bool:
    return any(tree in compositor_trees(other) for other in bpy.data.scenes if other != scene)


def append_compositor(scene: bpy.types.Scene, name: str, group: Any) -> dict[str, Any]:
    """Run `group` after the scene's compositor. If that is switched off, it stays out.

    Returns what `remove_compositor` needs.
    """
    running = scene.render.use_compositing
    if (stack := _stack(scene)) is not None:
        paused = [effect for effect in stack if effect.enable_for_render and not running]
        for effect in paused:
            effect.enable_for_render = False
        # The stack is fed the first view layer, even if that does not render.
        is_fed = scene.view_layers[0].use or any(effect.enable_for_render for effect in stack)
        stack.new(name).node_group = tree = wiring.host(name, group, None if is_fed else scene)
        return {"outline": wiring.outline(tree), "paused": {str(i): effect.name for i, effect in enumerate(paused)}}
    tree = before = scene.compositing_node_group
    if before and running and wiring.gives_picture(before):
        # Into the tree, not around it: Blender renders nothing for a Render Layers node inside a group.
        if not before.is_editable or before.override_library or is_shared(scene, before):
            tree = before.copy()
        wiring.put_last(tree, group)
    else:
        tree = wiring.host(name, group, scene, before if running else None)
    if tree == before:
        return {}
    scene.compositing_node_group = tree
    return {"outline": wiring.outline(tree)} | ({"before": before} if before else {})


def layer_read_by(scene: bpy.types.Scene, node: bpy.types.Node) -> Any:
    """The view layer whose render goes straight into a node of a top tree, or None."""
    feeder = fed.node if (fed := sockets.source(node.inputs[0])) else None
    if feeder and feeder.type == "R_LAYERS" and feeder.scene:
        return feeder.scene.view_layers.get(feeder.layer)
    is_first = feeder and feeder.type == "GROUP_INPUT" and node.id_data == compositor_trees(scene)[0]
    return scene.view_layers[0] if is_first else None


def replace_compositor(scene: bpy.types.Scene, old: Any, new: Any) -> None:
    """Put another top tree, or none, in the place of `old`."""
    if (stack := _stack(scene)) is None:
        scene.compositing_node_group = new
        return
    for effect in [effect for effect in stack if effect.node_group == old]:
        effect.node_group = new
        if new is None:
            stack.remove(effect)


def remove_compositor(scene: bpy.types.Scene, node: bpy.types.Node, undo: Any) -> Any:
    """Take out the node that `append_compositor` added, in this version of Blender or an earlier one.

    A tree that was made for it goes out of use, and is returned, unless the user has added to it.
    """
    tree = node.id_data
    for effect in _stack(scene) or ():
        if effect.name in undo.get("paused", {}).values():
            effect.enable_for_render = True
    if wiring.outline(tree) != undo.get("outline"):
        wiring.take_out(node)
        return None
    replace_compositor(scene, tree, undo.get("before"))
    return tree
