"""What differs between Blender 5.2 and 5.3.

5.2 has one compositor tree for each scene, fed by a Render Layers node. 5.3 has a stack of effects, each fed by its
Group Input, and opens a 5.2 file with that one tree as its only effect.
"""

from typing import Any

from ..nodes.graph import wiring


def _stack(scene: Any) -> Any:
    return getattr(scene, "compositor_effects", None)


def compositor_trees(scene: Any) -> list[Any]:
    """The scene's top compositor trees, in the order in which they run."""
    stack = _stack(scene)
    trees = [scene.compositing_node_group] if stack is None else [effect.node_group for effect in stack]
    return [tree for tree in trees if tree]


def start_compositor(scene: Any, tree: Any) -> None:
    """Give a scene that has no compositor this tree."""
    if (stack := _stack(scene)) is None:
        scene.compositing_node_group = tree
    else:
        stack.new(tree.name).node_group = tree


def append_compositor(scene: Any, name: str, group: Any) -> tuple[Any, dict[str, Any]]:
    """Run `group` after the scene's compositor, which is not edited. If that is switched off, it stays out.

    Returns the new top tree, and what `remove_compositor` needs.
    """
    running = scene.render.use_compositing
    if (stack := _stack(scene)) is None:
        before = scene.compositing_node_group
        scene.compositing_node_group = tree = wiring.host(name, group, scene, before if running else None)
        return tree, {"before": before} if before else {}
    paused = [effect for effect in stack if effect.enable_for_render and not running]
    for effect in paused:
        effect.enable_for_render = False
    tree = wiring.host(name, group)
    stack.new(name).node_group = tree
    return tree, {"paused": {str(i): effect.name for i, effect in enumerate(paused)}}


def replace_compositor(scene: Any, old: Any, new: Any) -> None:
    """Put another top tree, or none, in the place of `old`."""
    if (stack := _stack(scene)) is None:
        scene.compositing_node_group = new
        return
    for effect in [effect for effect in stack if effect.node_group == old]:
        effect.node_group = new
        if new is None:
            stack.remove(effect)


def remove_compositor(scene: Any, tree: Any, undo: Any) -> None:
    """Take out a tree that `append_compositor` made, in this version of Blender or an earlier one."""
    replace_compositor(scene, tree, undo.get("before"))
    for effect in _stack(scene) or ():
        if effect.name in undo.get("paused", {}).values():
            effect.enable_for_render = True


def set_compositor(scene: Any, tree: Any) -> None:
    """Give a new scene its only compositor tree."""
    if (stack := _stack(scene)) is None:
        scene.compositing_node_group = tree
    else:
        stack.new(tree.name).node_group = tree
