"""Puts a lens on a scene, changes it and takes it off."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import bpy

from .. import presets
from ..core.errors import ScaenaError
from ..core.files import PathLike
from ..core.parameters import checked, settled
from ..core.report import Report
from ..nodes.graph import emit, sockets, wiring
from ..nodes.lens import PARAMETERS, chain
from ..presets import cube
from . import compat, lens_tables, lens_view
from .context import current, editable
from .record import Record, discard

HOST_NAME = "Scaena Compositor"


def lens_values(name: PathLike, values: Mapping[str, Any]) -> dict[str, Any]:
    """A checked value for every parameter: from `values`, or else from the preset. No scene is touched."""
    return _prepared(name, values)[0]


def _prepared(name: PathLike, values: Mapping[str, Any]) -> tuple[dict[str, Any], list[cube.Table]]:
    owner = f"Lens {str(name)!r}"
    preset = checked(PARAMETERS, presets.load("lens", name), owner)
    if preset.get("lut"):
        preset["lut"] = str(presets.locate("lens", name).parent / Path(preset["lut"]).expanduser())
    settings = settled(PARAMETERS, preset | _given(values, owner), owner)
    if settings["lut_space"] and not settings["lut"]:
        raise ScaenaError(f"{owner}: lut_space needs a lut")
    return settings, cube.read(settings["lut"]) if settings["lut"] else []


def _given(values: Mapping[str, Any], owner: str) -> dict[str, Any]:
    """A caller's values, checked. A LUT takes the place of the built-in grade, unless both are asked for."""
    paths = {"lut": str(values["lut"])} if isinstance(values.get("lut"), Path) else {}
    given = checked(PARAMETERS, {**values, **paths}, owner)
    if given.get("lut"):
        given = {"grade": 0.0} | given | {"lut": str(Path(bpy.path.abspath(given["lut"])).expanduser().absolute())}
    if given.get("lut_space"):
        given["lut_space"] = lens_view.color_space(given["lut_space"])
    return given


def lens_node(scene: Any = None) -> Any:
    """The group node that holds the sliders of the scene's lens, or None."""
    nodes = (sockets.using(tree, chain.NAME) for tree in compat.compositor_trees(current(scene)))
    return next((node for node in nodes if node), None)


def view_node(scene: Any = None) -> Any:
    """The node that holds the user's view transform while the lens has a grade or a LUT, or None."""
    return wiring.view_node(node.node_tree) if (node := lens_node(scene)) else None


def lens_settings(scene: Any = None) -> dict[str, Any] | None:
    """The scene's lens as plain data, fit for JSON: its format, its preset's name, and its parameters as they are now."""
    scene = current(scene)
    node, data = lens_node(scene), Record(scene, "lens").data
    if node is None or data is None:
        return None
    sliders = {name: sockets.constant(sockets.port(node.inputs, name)) for name in chain.SLIDERS}
    values = {name: value[:3] if isinstance(value, tuple) else value for name, value in sliders.items()}
    parameters = values | {"lut": data["lut"], "lut_space": data["lut_space"]}
    return {"format": presets.FORMAT, "lens": data["name"], "parameters": parameters}


def set_lens(name: PathLike, lut: PathLike | None = None, scene: Any = None, **parameters: Any) -> Report:
    """Give the scene a lens, in place of the one it has. `name` is a preset, or the path of a .toml file."""
    scene = editable(scene)
    values, tables = _prepared(name, parameters if lut is None else parameters | {"lut": lut})
    record = Record(scene, "lens")
    remove_lens(scene)
    group = _build(scene, values, [lens_tables.pack(table, Path(values["lut"]).stem) for table in tables])
    host, undo = compat.append_compositor(scene, HOST_NAME, group)
    record.begin(name=str(name), undo=undo, outline=wiring.outline(host))
    record.set(scene, "render.use_compositing", True)
    _fill(scene, values, chain.SLIDERS)
    return Report(f"Lens set: {name}", warnings=lens_warnings(scene))


def change_lens(scene: Any = None, **parameters: Any) -> Report:
    """Change some parameters of the scene's lens. The others, their keyframes and a packed LUT stay."""
    scene = editable(scene)
    if (settings := lens_settings(scene)) is None:
        raise ScaenaError(f"Scene {scene.name!r} has no lens to change")
    given = _given(parameters, "Lens")
    values = settings["parameters"] | ({"lut_space": ""} if "lut" in given else {}) | given
    if values["lut_space"] and not values["lut"]:
        raise ScaenaError("Lens: lut_space needs a lut")
    read = cube.read(given["lut"]) if given.get("lut") else []
    node = _own_node(scene)
    old = node.node_tree
    kept = lens_tables.packed_in(old)
    tables = [lens_tables.pack(table, Path(values["lut"]).stem) for table in read] if "lut" in given else kept
    lens_view.release(scene, view_node(scene))
    node.node_tree = _build(scene, values, tables)
    _fill(scene, values, [name for name in chain.SLIDERS if name in given])
    discard([old, *(table.image for table in kept)])
    return Report("Lens changed", warnings=lens_warnings(scene))


def remove_lens(scene: Any = None) -> Report:
    """Take the lens off, and give back the scene's compositor and colour management."""
    scene = editable(scene)
    record = Record(scene, "lens")
    data, node = record.data, _own_node(scene)
    lens_view.release(scene, view_node(scene))
    made, notes = [], []
    if node:
        host = node.id_data
        made = [node.node_tree, *(table.image for table in lens_tables.packed_in(node.node_tree))]
        if data and wiring.outline(host) == data["outline"]:
            compat.remove_compositor(scene, host, data["undo"])
            made.append(host)
        else:
            wiring.take_out(node)
            notes.append(f"Kept {host.name!r}, which holds nodes of yours")
    record.revert()
    discard(made)
    return Report("Lens removed" if node else "The scene has no lens", notes)


def lens_warnings(scene: Any = None) -> list[str]:
    """Settings of the scene that keep its lens from giving the right picture."""
    scene = current(scene)
    if view_node(scene) is None:
        return []
    if not lens_view.is_held(scene):
        return ["The scene's view transform was changed, and now acts on top of the lens: set the lens again"]
    return []


def _own_node(scene: Any) -> Any:
    """The lens node, in a tree that no other scene uses. A copy of a scene shares the original's."""
    node = lens_node(scene)
    others = (other for other in bpy.data.scenes if other != scene)
    if node and any(node.id_data in compat.compositor_trees(other) for other in others):
        compat.replace_compositor(scene, node.id_data, node.id_data.copy())
    return lens_node(scene)


def _build(scene: Any, values: Mapping[str, Any], tables: list[chain.StoredTable]) -> Any:
    """A lens group for the scene. Only a grade or a LUT needs the view transform."""
    display = lens_view.display(scene, None) if tables or values["grade"] else None
    group = emit.build(chain.lens(display, tables, values["lut_space"]))
    if display:
        lens_view.hold(scene)
    return group


def _fill(scene: Any, values: Mapping[str, Any], sliders: list[str]) -> None:
    inputs = lens_node(scene).inputs
    for name in sliders:
        sockets.assign(sockets.port(inputs, name), values[name])
    Record(scene, "lens").data.update({"lut": values["lut"], "lut_space": values["lut_space"]})
