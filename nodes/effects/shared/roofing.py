"""The materials of real roof tiles, which follow the terracotta that the roof wears."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import bpy

from ....core.errors import ScaenaError
from ....core.parameters import Parameter
from ...graph import Vector, group, shading
from ...graph.geometry import TREE
from ...graph.instancing import own_point
from ...materials.terracotta import terracotta
from ...surface import spaces
from ...surface.recipes import recipe
from ...targets.blender import emit, sockets
from ...targets.blender.assembly import assemble, definition_of, main_node, recipe_of
from ...targets.blender.patches import overlays
from .parts import Owner, Part
from .solid import is_plain, slopes
from .stock import MARK, stocked

FOLLOWED = "scaena_roof"  # On the material of real tiles: the roof's material, which drives its sliders.
STEEPEST, FLATTEST = 0.3, 0.996  # The height of a slope's normal.
ROWS: dict[str, Any] = {
    name: terracotta.parameters[name] for name in ("pan_width", "cover_width", "tile_length", "weathering")
}


@group("Roof Coordinates (geometry)", TREE)
def on_roof(point: Vector, normal: Vector) -> Vector:
    return spaces.on_roof.__wrapped__(point, normal, own_point((0, 0, 0)))  # pyright: ignore[reportFunctionMemberAccess]


def worn_terracotta(ob: bpy.types.Object) -> Any:
    materials = (slot.material for slot in ob.material_slots)
    return next((each for each in materials if definition_of(each) is terracotta and main_node(each)), None)


def suit(ob: bpy.types.Object, values: Mapping[str, object]) -> Mapping[str, Any]:
    """The rows of the roof's own material, if it has one."""
    upward, _ = slopes(ob)
    if is_plain(ob) and not ((upward > STEEPEST) & (upward < FLATTEST)).any():
        raise ScaenaError(f"roof-tiles need a roof that slopes by 5° to 72°, which {ob.name!r} does not have")
    if not (worn := worn_terracotta(ob)):
        return {"cover_roof": True, **values}
    if any(sockets.using(worn.node_tree, space) for space in ("Object Space", "UV Sheet")):
        raise ScaenaError(
            f"roof-tiles only line up with terracotta that is mapped in the world, which {worn.name!r} is not"
        )
    rows = {name: recipe_of(worn).values[name] for name in ROWS}
    if clash := [name for name in rows if abs(values.get(name, rows[name]) - rows[name]) > 1e-6]:
        raise ScaenaError(f"roof-tiles takes {clash[0]} from the roof's material: set it on {worn.name!r}")
    return {"cover_roof": False, **values, **rows}


def _sliders(material: bpy.types.Material) -> list[Any]:
    holders = [main_node(material), *(overlays.controls(material, each) for each in overlays.overlays_on(material))]
    return [socket for holder in holders if holder for socket in holder.inputs]


def _follow(block: bpy.types.ID, path: str, material: bpy.types.Material, socket: bpy.types.NodeSocket) -> None:
    """Drive a property by an input of the roof's material, so that the tiles change when the roof does."""
    block.driver_remove(path)
    curves, source = block.driver_add(path), f"node_tree.{socket.path_from_id('default_value')}"
    for curve in curves if isinstance(curves, list) else [curves]:
        curve.keyframe_points.clear()
        curve.driver.type, target = "SUM", curve.driver.variables.new().targets[0]
        target.id_type, target.id = "MATERIAL", material
        target.data_path = f"{source}[{curve.array_index}]" if isinstance(curves, list) else source


@dataclass(frozen=True)
class Roofing(Part):
    real: bool  # For real tiles: it has no bump, and is told by attributes which tile of the pattern it is on.

    @property
    def parameters(self) -> dict[str, Parameter]:
        return ROWS

    def make(self, owner: Owner) -> Any:
        rows = {name: round(owner.values.get(name, owner.ob.path_resolve(owner.paths[name])), 6) for name in ROWS}
        wanted = recipe_of(worn) if (worn := worn_terracotta(owner.ob)) else recipe("terracotta", rows)
        if not (worn and self.real):
            return stocked(f"{self} {wanted.values} {wanted.overlays}", lambda: self._build(wanted))
        for name in ROWS:
            _follow(owner.ob, owner.paths[name], worn, sockets.port(main_node(worn).inputs, name))
        key = f"{self} {list(wanted.overlays)}"
        for tiles in bpy.data.materials:
            if not tiles.library and tiles.get(MARK) == key and tiles.get(FOLLOWED) == worn:
                return tiles
        tiles = self._build(wanted)
        tiles[MARK], tiles[FOLLOWED] = key, worn
        for source, target in zip(_sliders(worn), _sliders(tiles), strict=False):
            if not source.is_linked and not target.is_linked and source.name == target.name:
                _follow(tiles.node_tree, target.path_from_id("default_value"), worn, source)
        return tiles

    def _build(self, wanted: Any) -> Any:
        material = assemble(wanted)
        if self.real:
            material.name, tree, main = "Terracotta Tiles", material.node_tree, main_node(material)
            for port, name in (("position", "roof_point"), ("normal", "roof_normal")):
                given = emit.write_value(tree, shading.attribute(name).out(Vector, "Vector"))
                sockets.feed(sockets.port(main.inputs, port), given)
            for link in sockets.port(main.outputs, "height").links:
                sockets.feed(link.to_socket, 0.0)
        return material


CLAY: Any = Roofing(real=True)
ROOF: Any = Roofing(real=False)
