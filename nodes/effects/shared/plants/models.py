"""The hidden objects that hold modelled plants. All effects that ask for the same plant share one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

import bpy
import numpy as np
from bpy.types import ID, Mesh, NodesModifier, NodeSocket, Object

from ....graph import Float, Geometry, Integer, Vector, group, group_of, key_of, norm, remap, title, vec
from ....graph import instancing as nodes
from ....graph.geometry import LEVEL, TREE, joined, position, realized
from ....graph.meshes import kept, named, shape_of, varied, without
from ....graph.modelling import captured, in_order, split
from ....surface.limbs import UNROLLED
from ....targets.blender import emit
from ....targets.blender.sockets import TAG, setting
from ....targets.blender.working_space import pixels_from_rec709
from ..parts import FORMAT, Owner, Part
from ..stock import Stock
from . import trees
from .herbs import herbs
from .leaves import COLOR, card_material, leaf_material
from .shapes import Floats, Shape
from .species import IVY, SPECIES
from .wind import rustle

WOOD, BUDS = -2, -1  # In the attribute `part`, where the kinds of sprig count from 0.
_ARRAYS = {
    1: ("INT", "value", np.int32),
    3: ("FLOAT_VECTOR", "vector", np.float32),
    4: ("FLOAT_COLOR", "color", np.float32),
}


class Recipe(NamedTuple):
    """All that decides a model."""

    build: Callable[..., Object]
    arguments: tuple[str | int, ...]

    @property
    def name(self) -> str:
        return " ".join(["Scaena", *(title(str(each)) for each in (self.build.__name__, *self.arguments))])


def _mesh(name: str, parts: Mapping[int, Shape]) -> Mesh:
    starts = np.cumsum([0, *(shape.count for shape in parts.values())])
    faces = [each + start for shape, start in zip(parts.values(), starts, strict=False) for each in shape.faces]
    sizes = np.concatenate([np.full(len(each), each.shape[1]) for each in faces])
    mesh = bpy.data.meshes.new(name)
    mesh.vertices.add(int(starts[-1]))
    mesh.loops.add(sizes.sum())
    mesh.polygons.add(len(sizes))
    points = np.concatenate([each for shape in parts.values() for each in shape.points])
    mesh.vertices.foreach_set("co", points.astype(np.float32).ravel())
    mesh.loops.foreach_set("vertex_index", np.concatenate([each.ravel() for each in faces]).astype(np.int32))
    mesh.polygons.foreach_set("loop_start", (sizes.cumsum() - sizes).astype(np.int32))
    mesh.update(calc_edges=True)
    colors = np.concatenate([each for shape in parts.values() for each in shape.colors])
    colors[:, :3] = np.where(colors[:, 3:] > 0, colors[:, :3], pixels_from_rec709(colors[:, :3]))
    _write(mesh, COLOR, colors)
    _write(mesh, "part", np.repeat(list(parts), np.diff(starts))[:, None])
    mesh[TAG] = {"format": FORMAT}
    return mesh


def _write(mesh: Mesh, name: str, rows: Floats, start: int = 0) -> None:
    """An attribute for some vertices. It is zero on the others."""
    kind, field, dtype = _ARRAYS[rows.shape[1]]
    values = np.zeros((len(mesh.vertices), rows.shape[1]), dtype)
    values[start : start + len(rows)] = rows
    mesh.attributes.new(f"scaena_{name}", kind, "POINT").data.foreach_set(field, values.ravel())  # pyright: ignore


def _write_unrolled(mesh: Mesh, metres: Floats) -> None:
    """For the wood, whose faces come last. An export lays its tile of bark by this."""
    values = np.zeros((len(mesh.loops), 3), np.float32)
    values[-len(metres) :] = np.column_stack([metres, np.ones(len(metres))])
    mesh.attributes.new(UNROLLED, "FLOAT_VECTOR", "CORNER").data.foreach_set("vector", values.ravel())  # pyright: ignore


def _with_foliage(name: str, owner: Owner, foliage: trees.Foliage, others: Mapping[int, Shape]) -> Object:
    """The sprigs' vertices and faces come first."""
    mesh = _mesh(name, dict(enumerate(foliage.sprigs)) | dict(others))
    mesh.materials.append(card_material(name, foliage.cards.pixels) if foliage.cards else leaf_material(owner))
    if foliage.cards:
        uvs = np.zeros((len(mesh.loops), 2), np.float32)
        uvs[: len(foliage.cards.uvs)] = foliage.cards.uvs
        mesh.uv_layers.new(name="UVMap").data.foreach_set("uv", uvs.ravel())
    return bpy.data.objects.new(name, mesh)


@group("Kinds Of Plant", TREE)
def kinds(mesh: Geometry) -> Geometry:
    """An instance for each kind of sprig or herb, in their order."""
    part = named("part", Integer)
    shapes, number = split(without(without(kept(mesh, part > -0.5), "bud_*"), "dye*"), part)
    return without(in_order(shapes, number, "INSTANCE"), "part*")


def kinds_of(model: nodes.Object) -> Geometry:
    return kinds(shape_of(model))


@group("Grow Plant", TREE)
def _grown(mesh: Geometry, sway: Vector, flutter: Vector) -> Geometry:
    """Sets a sprig on each bud."""
    part, axis = named("part", Float), named("bud_axis", Vector)
    wood = nodes.placed(without(kept(mesh, part < WOOD + 0.5), "bud_*"), position() + sway)
    buds, flutter = captured(kept(mesh, abs(part - BUDS) < 0.5), "POINT", flutter)
    size = norm(axis)
    turn = nodes.aligned("Y", axis + flutter * (size * 0.3), "Z", named("bud_up", Vector) + flutter * 0.9)
    buds, shapes = without(nodes.placed(buds, position() + sway), "l*"), without(kinds(mesh), "limb*")
    sprigs = varied(buds, shapes, named("bud_kind", Integer), turn, vec(size, size, size))
    # What is left on the instances would be copied to each of some hundred thousand vertices.
    return joined(realized(without(without(sprigs, "bud_*"), "part*")), without(wood, "part*"))


@group("Grow Plant In Wind", TREE)
def _swaying(mesh: Geometry, still: nodes.Object) -> Geometry:
    """Boughs bob, the more the further out they are, and sprigs flutter. For quick playback, only in renders."""
    reach = norm(position() * LEVEL) * remap(position().z, 0.0, 2.5)
    moving = _grown(mesh, rustle(position(), 7.0, 0.55) * (reach**1.4 * 0.028), rustle(position(), 0.5, 1.6))
    return nodes.either(nodes.in_viewport(), nodes.whole(still), moving)


@group("Sprigs In Wind", TREE)
def _fluttering(mesh: Geometry) -> Geometry:
    here = position() + vec(named("part", Float), 0.0)
    return nodes.placed(mesh, position() + rustle(here, 0.6, 1.3) * (norm(position()) * 0.35))


def _modified(ob: Object, function: Callable[..., Geometry]) -> NodesModifier:
    modifier = cast("NodesModifier", ob.modifiers.new(f"Scaena {group_of(function).name}", "NODES"))
    modifier.node_group, ob[TAG] = emit.ensure(group_of(function)), {"format": FORMAT}
    return modifier


def plant(name: str, owner: Owner, species: str, season: str, detail: int, seed: int) -> Object:
    tree, buds = trees.tree(SPECIES[species], season, detail, seed), Shape()
    buds.copies(tree.buds.points[None], (), np.zeros(4))
    ob = _with_foliage(name, owner, tree.foliage, {BUDS: buds, WOOD: tree.wood})
    mesh, start = cast("Mesh", ob.data), sum(shape.count for shape in tree.foliage.sprigs)
    _, axes, ups, numbers, dyes = tree.buds
    for key, rows in {"axis": axes, "up": ups, "kind": numbers[:, None]}.items():
        _write(mesh, f"bud_{key}", rows, start)
    _write(mesh, "dye", pixels_from_rec709(dyes) - 1, start)
    _write(mesh, "limb", tree.limb, start + buds.count)
    if not detail:
        _write_unrolled(mesh, np.concatenate(tree.wood.unrolled))
    mesh.materials.append(Stock("bark", values={**SPECIES[species].bark, "mapping": "object"}).make(owner))
    is_wood = np.arange(len(mesh.polygons)) >= len(mesh.polygons) - sum(map(len, tree.wood.faces))
    mesh.polygons.foreach_set("material_index", is_wood.astype(np.int32))
    # An object that reads the time is computed again on each frame, so the plant at rest is another one.
    ob.parent = bpy.data.objects.new(f"{name} Still", mesh)
    _modified(ob.parent, _grown).show_render = False
    modifier = _modified(ob, _swaying)
    setting(modifier, "still").value = ob.parent
    return ob


def sprigs(name: str, owner: Owner, species: str, detail: int) -> Object:
    """Of a species, or without one of ivy. Nothing dyes them but the tint of their instances."""
    kind, dice = SPECIES[species].sprig if species else IVY, np.random.default_rng(0)
    ob = _with_foliage(name, owner, trees.foliage(kind, detail, np.array((0.06, 0.12, 0.03)), "in-leaf", dice), {})
    _modified(ob, _fluttering)
    return ob


def ground_cover(name: str, owner: Owner, detail: int) -> Object:
    return _with_foliage(name, owner, trees.Foliage(herbs(detail), None), {})


@dataclass(frozen=True)
class Modelled(Part):
    """`recipe` takes the values of the inputs that it `follows`, and gives None if no model is needed."""

    recipe: Callable[..., Recipe | None]
    follows: Sequence[str] = ()

    def _wanted(self, owner: Owner) -> Recipe | None:
        values = (owner.ob.path_resolve(owner.paths[name]) for name in self.follows)
        return self.recipe(*(key_of(each).replace("_", "-") if isinstance(each, str) else each for each in values))

    def make(self, owner: Owner) -> Object | None:
        if not (recipe := self._wanted(owner)):
            return None
        if (found := bpy.data.objects.get((recipe.name, None))) and TAG in found:  # pyright: ignore[reportArgumentType]
            return found
        ob = recipe.build(recipe.name, owner, *recipe.arguments)
        ob[TAG] = {"format": FORMAT, "part": recipe.name}
        return ob

    def is_stale(self, block: ID | None, owner: Owner) -> bool:
        recipe = self._wanted(owner)
        return (recipe and recipe.name) != (block and block.get(TAG, {}).get("part"))

    def sliders(self, block: ID) -> list[NodeSocket]:
        materials = cast("Mesh", cast("Object", block).data).materials
        return [socket for material in materials if material for socket in Stock("").sliders(material)]


def modelled(recipe: Callable[..., Recipe | None], *follows: str) -> nodes.Object:
    """An Object that is made anew when one of these inputs of its effect changes."""
    return cast("nodes.Object", Modelled(recipe, follows))
