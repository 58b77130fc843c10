"""Bakes the user's own material into the channels of a seamless tile."""

from collections.abc import Iterator
from typing import NamedTuple

import bpy
from bpy.types import Material

from ..core.errors import ScaenaError
from ..core.report import listing
from ..nodes.surface.definitions import find_overlay
from ..nodes.targets.blender import blends, flattening, portable, repeating, sockets
from ..nodes.targets.blender.assembly import overlay_values
from ..nodes.targets.blender.patches import overlays, stack
from ..nodes.targets.blender.repeating import Tile
from ..scene.materials.blends import plain_copy


class Repeating(NamedTuple):
    tile: Tile
    relief: Material | None  # The same without its normals, if those hide a height.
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
    """A scan's normal map goes with a displacement, which is then the only source of its height."""
    bsdf, output = flattening.principled(material), flattening.surface_of(material).node
    if not bsdf or not all(
        sockets.find(n.inputs, k).is_linked for n, k in ((bsdf, "Normal"), (output, "Displacement"))
    ):
        return None
    sockets.feed(sockets.find(flattening.principled(copy := material.copy()).inputs, "Normal"), None)
    return copy


def made_to_repeat(material: Material, metres: float) -> Repeating:
    """New materials, which the caller deletes. Our overlays come off, and go on again in their repeating form."""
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
        tile = repeating.tile_of(copy, metres)
    except RecursionError:
        raise ScaenaError(f"Material {material.name!r} has a loop of links, or too long a chain of nodes") from None
    except ScaenaError as error:
        raise ScaenaError(f"Cannot bake {material.name!r} to a tile: {error}") from None
    relief, warnings = _relief(tile.material), list(_warnings(copy, material.name))
    for name, table in values.items():
        overlays.put_on(tile.material, find_overlay(name), table, (tile.side, tile.lie))
    notes = [f"Its {node} is changed by {share:.0%} to fit" for node, share in tile.stretched.items()]
    return Repeating(tile, relief, notes, warnings)
