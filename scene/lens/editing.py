"""Puts a lens on a scene, changes it and takes it off."""

from collections.abc import Iterable, Mapping
from typing import Any

import bpy

from ... import presets
from ...core.errors import ScaenaError
from ...core.files import PathLike
from ...core.report import Report, listing
from ...nodes.lens import chain
from ...nodes.targets.blender import emit, sockets, wiring
from .. import compat
from ..context import current, editable
from ..record import Record, discard
from . import luts, outputs, recipes, strips, views
from .recipes import Recipe

HOST_NAME = "Scaena Compositor"


def lens_values(name: PathLike, values: Mapping[str, object]) -> dict[str, Any]:
    """A checked value for every parameter: from `values`, or else from the preset. No scene is touched."""
    return recipes.recipe(name, values).values


def lens_node(scene: bpy.types.Scene | None = None) -> Any:
    """The group node that holds the sliders of the scene's lens, or None."""
    nodes = (sockets.using(tree, chain.NAME) for tree in compat.compositor_trees(current(scene)))
    return next((node for node in nodes if node), None)


def view_node(scene: bpy.types.Scene | None = None) -> Any:
    """The node that holds the user's view transform while the lens has a grade or a LUT, or None."""
    return wiring.view_node(node.node_tree) if (node := lens_node(scene)) else None


def lens_settings(scene: bpy.types.Scene | None = None) -> dict[str, Any] | None:
    """The scene's lens as plain data, fit for JSON: a format, the preset's name, and the parameters as they are now."""
    node, data = lens_node(scene), Record(current(scene), "lens").data
    if node is None or data is None:
        return None
    values = {name: sockets.plain(sockets.port(node.inputs, name)) for name in chain.SLIDERS}
    parameters = values | {"lut": data["lut"], "lut_space": data["lut_space"]}
    return {"format": presets.FORMAT, "lens": data["name"], "parameters": parameters}


def scene_recipe(scene: bpy.types.Scene, parameters: Mapping[str, object]) -> tuple[Recipe, dict[str, Any]]:
    """The scene's lens with `parameters` changed, and those changes. A packed LUT needs its file no more."""
    if (settings := lens_settings(scene)) is None:
        raise ScaenaError(f"Scene {scene.name!r} has no lens")
    given = recipes.changes(settings["parameters"], parameters, "Lens")
    values = settings["parameters"] | given
    packed = map(luts.unpack, luts.images_in(lens_node(scene).node_tree))
    return Recipe(settings["lens"], values, recipes.tables(values) if "lut" in given else list(packed)), given


def set_lens(
    name: PathLike, lut: PathLike | None = None, scene: bpy.types.Scene | None = None, **parameters: object
) -> Report:
    """Give the scene a lens, in place of the one it has. `name` is a preset, or the path of a .toml file."""
    scene = editable(scene)
    install(scene, recipes.recipe(name, parameters if lut is None else parameters | {"lut": lut}))
    Record(scene, "lens").data["viewports"] = views.show_live()
    return Report(f"Lens set: {name}", warnings=lens_warnings(scene))


def install(scene: bpy.types.Scene, recipe: Recipe) -> None:
    graded = _needs_view(scene, recipe)
    remove_lens(scene)
    first = not (scene.render.use_compositing and compat.compositor_trees(scene))
    undo = compat.append_compositor(scene, HOST_NAME, _build(scene, recipe, graded))
    record = Record(scene, "lens")
    record.begin(name=recipe.name, undo=undo, viewports={})
    record.set(scene, "render.use_compositing", True)
    if first:
        # On the GPU, the compositor crashes a machine with no graphics driver, which could render this scene before.
        record.set(scene, "render.compositor_device", "CPU")
    _fill(scene, recipe.values, chain.SLIDERS)
    cover_outputs(scene)


def change_lens(scene: bpy.types.Scene | None = None, **parameters: object) -> Report:
    """Change some parameters of the scene's lens. The others, their keyframes and a packed LUT stay.

    With no parameters, the lens is switched on, and takes in the scene's present view transform, look and curves.
    """
    scene = editable(scene)
    recipe, given = scene_recipe(scene, parameters)
    was_graded = view_node(scene) is not None
    graded = _needs_view(scene, recipe) or (was_graded and not given.keys() & {"grade", "lut"})
    node = _own_node(scene)
    if graded != was_graded or not given or given.keys() - chain.SLIDERS:
        old = _parts(node)
        _release(scene)
        node.node_tree = _build(scene, recipe, graded)
        discard(old)
    _fill(scene, recipe.values, given.keys() & chain.SLIDERS)
    if not given:
        node.mute, scene.render.use_compositing = False, True
    cover_outputs(scene)
    return Report("Lens changed", warnings=lens_warnings(scene))


def remove_lens(scene: bpy.types.Scene | None = None) -> Report:
    """Take the lens off, and give back the scene's compositor and colour management."""
    scene = editable(scene)
    record = Record(scene, "lens")
    data, node = record.data, _own_node(scene)
    _release(scene)
    made = [*_parts(node), compat.remove_compositor(scene, node, data["undo"] if data else {})] if node else []
    if data and not any(lens_node(other) for other in bpy.data.scenes):
        views.stop_live(data["viewports"])
    record.revert()
    discard(filter(None, made))
    return Report("Lens removed" if made else "The scene has no lens")


def cover_outputs(scene: bpy.types.Scene) -> None:
    """Give the user's view to the File Output nodes that have been added or changed since the lens was set."""
    if not scene.library and views.is_held(scene) and (node := lens_node(scene)):
        outputs.cover(scene, node)


def check_lens(scene: bpy.types.Scene) -> list[str]:
    """Refuse to render a picture that is known to be wrong. Returns notes on a lens that is only switched off."""
    cover_outputs(scene)
    if faults := _faults(scene):
        raise ScaenaError(f"Cannot render scene {scene.name!r}. {faults[0]}")
    return lens_warnings(scene)


def lens_warnings(scene: bpy.types.Scene | None = None) -> list[str]:
    """What keeps the scene's lens from giving the picture that its settings describe."""
    off = _switched_off(current(scene))
    return _faults(current(scene)) or ([f"{off}, so renders have no lens"] if off else [])


def _switched_off(scene: bpy.types.Scene) -> str:
    if (node := lens_node(scene)) is None:
        return ""
    return "Compositing is off" if not scene.render.use_compositing else "The lens node is muted" if node.mute else ""


def _strips_fault(scene: bpy.types.Scene) -> str:
    wanted = node.view_settings if (node := view_node(scene)) and views.is_held(scene) else None
    if views.is_plain(wanted or views.view_settings(scene)) or not (names := strips.ungraded(scene)):
        return ""
    return (
        f"A grade or LUT would take the view away from the Sequencer's strips ({listing(names)}): "
        "switch the Sequencer off under Post Processing, edit in another scene, or do without the grade"
    )


def _faults(scene: bpy.types.Scene) -> list[str]:
    node, held, faults = lens_node(scene), views.is_held(scene), []
    if names := strips.viewed_twice(scene):
        faults.append(f"These strips have a view from their lens, so set this scene's to Standard: {listing(names)}")
    if node is None:
        return faults + ["The lens's node is gone: remove the lens to get the view back"] * held
    if off := _switched_off(scene):
        return faults + [f"{off}, but the lens holds the view transform: update the lens, or remove it"] * held
    viewed, layer = view_node(scene) is not None, compat.layer_read_by(scene, node)
    if layer and not layer.use:
        faults.append("The lens reads a view layer that does not render, so the picture is empty: set it again")
    if not scene.render.image_settings.has_linear_colorspace:  # Otherwise the view and the grade step aside.
        if not viewed and sockets.constant(sockets.port(node.inputs, "grade")):
            faults.append("The grade is idle until the lens is updated")
        if viewed and not held:
            faults.append("The scene's view acts on top of the lens's, until the lens is updated")
        if held and (fault := _strips_fault(scene)):
            faults.append(fault)
    if names := outputs.uncovered(scene, node):
        faults.append(f"File Output gets the Standard view: set its Color Management to Override in {listing(names)}")
    return faults


def _release(scene: bpy.types.Scene) -> None:
    outputs.uncover(scene)
    views.release(scene, view_node(scene))


def _own_node(scene: bpy.types.Scene) -> Any:
    """The lens node, in a tree that no other scene uses. A copy of a scene shares the original's."""
    node = lens_node(scene)
    if node and compat.is_shared(scene, node.id_data):
        compat.replace_compositor(scene, node.id_data, node.id_data.copy())
    return lens_node(scene)


def _parts(node: Any) -> list[Any]:
    return [node.node_tree, *luts.images_in(node.node_tree)]


def _needs_view(scene: bpy.types.Scene, recipe: Recipe) -> bool:
    """Whether the lens takes over the view transform, as a grade or a LUT does. It raises if that cannot be done."""
    if recipe.graded and (fault := _strips_fault(scene)):
        raise ScaenaError(fault)
    return bool(recipe.graded and views.plain_view(scene))


def _build(scene: bpy.types.Scene, recipe: Recipe, graded: bool) -> Any:
    display = views.display(scene) if graded else None
    tables = [luts.pack(table) for table in recipe.tables]
    group = emit.build(chain.lens(views.view_path(scene), display, tables, recipe.values["lut_space"]))
    if display:
        if display.has_curves:
            wiring.copy_curves(views.view_settings(scene).curve_mapping, group)
        views.hold(scene, display.plain_view)
    return group


def _fill(scene: bpy.types.Scene, values: Mapping[str, object], sliders: Iterable[str]) -> None:
    inputs = lens_node(scene).inputs
    for name in sliders:
        sockets.assign(sockets.port(inputs, name), values[name])
    Record(scene, "lens").data.update({"lut": values["lut"], "lut_space": values["lut_space"]})
