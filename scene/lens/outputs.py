"""Keeps the user's view on File Output nodes while a graded lens has set the scene's view to Standard.

Such a node gets a view of its own, which follows the lens and the scene through drivers. Those drivers also tell it
from one that the user has given a view.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple, cast

import bpy

from ...nodes.targets.blender import sockets, wiring
from .. import compat
from . import views

_MARK = "scaena_view"  # The name of our drivers' variable.
_FROM_SCENE = ("exposure", "gamma", "use_white_balance", "white_balance_temperature", "white_balance_tint")


class _Format(NamedTuple):
    """File settings that follow the scene's view, by their path in their tree."""

    node: bpy.types.Node
    path: str
    is_mixed: bool  # They also serve an image that has been through the lens, for which Standard is right.


def _is_graded(socket: bpy.types.NodeSocket, lens: bpy.types.Node, entering: bool) -> bool:
    """Whether an input's image has been through the lens. `entering` says that of the tree's own inputs."""
    waiting, seen = [socket], set()
    for each in waiting:
        if (fed := sockets.source(each)) and fed.node not in seen:
            if fed.node == lens or (entering and fed.node.type == "GROUP_INPUT"):
                return True
            seen.add(fed.node)
            waiting += fed.node.inputs
    return False


def _of_node(node: bpy.types.CompositorNodeOutputFile, lens: bpy.types.Node, entering: bool) -> Iterator[_Format]:
    served: dict[str, list[bool]] = {}
    for item, socket in zip(node.file_output_items, node.inputs or (), strict=False):
        own = item.override_node_format and node.format.media_type == "IMAGE"
        if socket.is_linked and (item if own else node).save_as_render:
            part = f'.file_output_items["{bpy.utils.escape_identifier(item.name)}"]' if own else ""
            served.setdefault(f"{node.path_from_id()}{part}.format", []).append(_is_graded(socket, lens, entering))
    for path, graded in served.items():
        settings: Any = node.id_data.path_resolve(path)
        if settings.color_management == "FOLLOW_SCENE" and not settings.has_linear_colorspace and not all(graded):
            yield _Format(node, path, any(graded))


def _in_tree(tree: bpy.types.NodeTree, lens: bpy.types.Node, entering: bool) -> Iterator[_Format]:
    for node in (node for node in tree.nodes if not node.mute and node != lens):
        if isinstance(node, bpy.types.CompositorNodeOutputFile):
            yield from _of_node(node, lens, entering)
        elif isinstance(node, bpy.types.CompositorNodeGroup) and node.node_tree:
            yield from _in_tree(
                node.node_tree, lens, any(_is_graded(each, lens, entering) for each in node.inputs or ())
            )


def _following(scene: bpy.types.Scene, lens: bpy.types.Node) -> list[_Format]:
    trees = compat.compositor_trees(scene)
    last = trees.index(lens.id_data)
    found = (each for place, tree in enumerate(trees) for each in _in_tree(tree, lens, place > last))
    return list(dict.fromkeys(found))


def _trees(scene: bpy.types.Scene) -> set[bpy.types.NodeTree]:
    """The scene's compositor trees, and the groups in them."""
    tops = compat.compositor_trees(scene)
    inner = (node.node_tree for tree in tops for node in sockets.walk(tree) if node.type == "GROUP")
    return {*tops, *filter(None, inner)}


def _used_elsewhere(scene: bpy.types.Scene, graded: bool) -> set[bpy.types.NodeTree]:
    others = (other for other in bpy.data.scenes if other != scene and views.is_held(other) == graded)
    return {tree for other in others for tree in _trees(other)}


def _drive(tree: bpy.types.NodeTree, path: str, source: bpy.types.NodeTree | None, source_path: str) -> None:
    """Drive a property by another. Without a `source`, the driver reads whichever scene is rendered."""
    curve: Any = tree.driver_add(path)
    curve.keyframe_points.clear()  # Blender's default curve snaps values that lie near 0 and 1.
    curve.driver.type = "SUM"
    variable = curve.driver.variables[0] if curve.driver.variables else curve.driver.variables.new()
    variable.name, variable.type = _MARK, "SINGLE_PROP" if source else "CONTEXT_PROP"
    target = variable.targets[0]
    if source:
        target.id_type, target.id = "NODETREE", source
    else:
        target.context_property = "ACTIVE_SCENE"
    target.data_path = source_path


def _give_view(
    scene: bpy.types.Scene, tree: bpy.types.NodeTree, path: str, view_node: bpy.types.CompositorNodeConvertToDisplay
) -> None:
    settings: Any = tree.path_resolve(path)
    group = cast(bpy.types.NodeTree, view_node.id_data)
    settings.color_management = "OVERRIDE"
    settings.display_settings.display_device = views.device(scene)
    view, original = settings.view_settings, views.view_settings(scene)
    for name in ("view_transform", "look"):
        setattr(view, name, getattr(view_node.view_settings, name))
        source = f"{view_node.path_from_id()}.view_settings.{name}"
        _drive(tree, f"{path}.view_settings.{name}", group, source)
    for name in _FROM_SCENE:
        setattr(view, name, getattr(original, name))
        _drive(tree, f"{path}.view_settings.{name}", None, f"{views.view_path(scene)}.{name}")
    view.use_curve_mapping = wiring.curves_node(group) is not None
    if view.use_curve_mapping:
        curves, wanted = view.curve_mapping, original.curve_mapping
        curves.black_level, curves.white_level = wanted.black_level, wanted.white_level
        wiring.copy_mapping(wanted, curves)


def cover(scene: bpy.types.Scene, lens: bpy.types.CompositorNodeGroup) -> None:
    """Give the user's view to each File Output node that would get Standard, if that changes nothing else."""
    view_node = wiring.view_node(lens.node_tree)
    if not (view_node and views.is_held(scene) and (found := _following(scene, lens))):
        return
    shared = _used_elsewhere(scene, graded=False)
    for node, path, is_mixed in found:
        tree: Any = node.id_data
        if not (is_mixed or tree.library or tree.override_library or tree in shared):
            _give_view(scene, tree, path, view_node)


def uncovered(scene: bpy.types.Scene, lens: bpy.types.Node) -> list[str]:
    """The names of the File Output nodes that get Standard in place of the user's view."""
    found = _following(scene, lens) if views.is_held(scene) else []
    return sorted({each.node.label or each.node.name for each in found})


def uncover(scene: bpy.types.Scene) -> None:
    """Let the nodes follow the scene again, unless another graded scene shares them."""
    for tree in _trees(scene) - _used_elsewhere(scene, graded=True):
        drivers: Any = tree.animation_data.drivers if tree.animation_data and not tree.library else ()
        for curve in [curve for curve in drivers if _MARK in curve.driver.variables]:
            with suppress(ValueError):  # The image has been renamed or taken off its node.
                settings: Any = tree.path_resolve(curve.data_path.rpartition(".view_settings.")[0])
                settings.color_management = "FOLLOW_SCENE"
            drivers.remove(curve)
