"""Bakes the user's own material into the channels of a seamless tile."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import bpy
from bpy.types import Material

from ..core.errors import ScaenaError
from ..core.report import Report, listing
from ..nodes.surface.definitions import find_overlay
from ..nodes.surface.recipes import Recipe
from ..nodes.surface.spaces import Lie
from ..nodes.targets.blender import blends, flattening, layers, portable, repeating, sockets
from ..nodes.targets.blender.assembly import assemble, main_node, overlay_values, recipe_of
from ..nodes.targets.blender.patches import overlays, stack
from ..nodes.targets.blender.repeating import Tile
from ..scene.materials.blends import blend_layers, layered, plain_copy


class Repeating(NamedTuple):
    tile: Tile
    relief: Material | None  # Another that gives its height, if a bake of the tile itself would not.
    notes: list[str]
    warnings: list[str]


def pictures_in(material: Material) -> list[bpy.types.Image]:
    return [image for node in sockets.walk(material.node_tree) if (image := getattr(node, "image", None))]


def _warnings(material: Material, name: str) -> Iterator[str]:
    if found := flattening.viewing(material):
        yield f"Material {name!r} changes with the view, and is baked as seen square on: {listing(found)}"
    if found := portable.losses(material):
        yield f"A tile has no map for this of material {name!r}: {listing(found)}"


def _relief(material: Material) -> Material | None:
    """A bake takes the height from a lone bump. A blend has several, and a normal map hides a displacement."""
    if blends.is_blend(material):
        blends.show_relief(copy := material.copy())
        return copy
    bsdf, output = flattening.principled(material), flattening.surface_of(material).node
    if not bsdf or not all(
        sockets.find(n.inputs, k).is_linked for n, k in ((bsdf, "Normal"), (output, "Displacement"))
    ):
        return None
    sockets.feed(sockets.find(flattening.principled(copy := material.copy()).inputs, "Normal"), None)
    return copy


def _blend_tile(blend: Material, metres: float, side_of: Callable[[Recipe], float]) -> Tile:
    """Each layer in its repeating form, on the largest of their tiles."""
    sources = [layers.material_of(layer.node) for layer in blends.layers_of(blend)]
    recipes = [recipe_of(each) if main_node(each) else None for each in sources]
    usual = [
        (side_of(r), r.material.lie) if r else repeating.tile_of(each)[1:3]
        for each, r in zip(sources, recipes, strict=True)
    ]
    side = metres or max(own for own, _ in usual)
    lie: Lie = "ground" if any(own == "ground" for _, own in usual) else "wall"
    base, *uppers = tiles = [
        Tile(assemble(r, side, lie), side, lie, {}) if r else repeating.tile_of(each, side, lie)
        for each, r in zip(sources, recipes, strict=True)
    ]
    rules = ({**each["rule"], "by": each["by"]} for each in blend_layers(blend)[1:])
    whole = layered(
        base.material, {}, [(tile.material, rule) for tile, rule in zip(uppers, rules, strict=True)], Report()
    )
    blends.repeat_borders(whole, side, lie)
    return Tile(whole, side, lie, {name: share for tile in tiles for name, share in tile.stretched.items()})


def made_to_repeat(material: Material, metres: float, side_of: Callable[[Recipe], float]) -> Repeating:
    """New materials, which the caller deletes. Our overlays come off, and go on again in their repeating form.

    `side_of` gives the usual side of the tile of one of our materials.
    """
    if not (surface := flattening.surface_of(material)) or not sockets.origin(surface):
        raise ScaenaError(f"Material {material.name!r} has no surface shader")
    for layer in blends.layers_of(material):
        if layer.rule and not layer.rule.repeats:
            raise ScaenaError(
                f"Cannot bake {material.name!r} to a tile: {layer.name} lies by {layer.rule.name}, which a tile lacks"
            )
    copy, values = plain_copy(material), overlay_values(material)
    for overlay in overlays.overlays_on(copy):
        stack.take_off(copy, overlay.name)
    try:
        tile = _blend_tile(copy, metres, side_of) if blends.is_blend(copy) else repeating.tile_of(copy, metres)
    except RecursionError:
        raise ScaenaError(f"Material {material.name!r} has a loop of links, or too long a chain of nodes") from None
    except ScaenaError as error:
        raise ScaenaError(f"Cannot bake {material.name!r} to a tile: {error}") from None
    relief, warnings = _relief(tile.material), list(_warnings(copy, material.name))
    for name, table in values.items():
        overlays.put_on(tile.material, find_overlay(name), table, (tile.side, tile.lie))
    notes = [f"Its {node} is changed by {share:.0%} to fit" for node, share in tile.stretched.items()]
    return Repeating(tile, relief, notes, warnings)
