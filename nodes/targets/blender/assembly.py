"""Builds a material from a recipe: space, the material's group, the tail, and then its overlays."""

from collections.abc import Mapping
from typing import Any

import bpy

from ....core.errors import ScaenaError
from ....core.parameters import checked, settled
from ...graph import Vector, shading, title, vec
from ...pack_entries import recorded
from ...surface import spaces
from ...surface.channels import Channels
from ...surface.definitions import Material, built_in, find_material, find_overlay
from ...surface.recipes import OPTIONS, Recipe, parameters
from ...surface.scans import scan_material
from ...surface.tail import tail
from . import curves, emit, pictures, sockets, working_space
from .patches import overlays as patches

FORMAT = 1
VALUES = "Values"  # The group that holds a material's parameters while an OSL script shares them.


def _tile_space(lie: spaces.Lie, on: spaces.Lie, scale: float) -> spaces.Space:
    point = shading.position() * scale
    return spaces.on_sheet(vec(point.x, point.y if on == "ground" else point.z), lie)


def assemble(recipe: Recipe, period: float | None = None, on: spaces.Lie | None = None, scale: float = 1.0) -> Any:
    """A new material. With a `period` it is a tile, which repeats after that many metres.

    A tile is made for the ground or for a south wall, as `on` says, and its pattern is `scale` times as dense.
    """
    definition, on = recipe.material, on or recipe.material.lie
    definition.check_present()
    if period:
        space = _tile_space(definition.lie, on, scale)
    else:
        space = spaces.mapped(recipe.values["mapping"], definition.lie, recipe.values["displacement"])
    values = {name: recipe.values[name] for name in definition.parameters}
    displaced = recipe.values["displacement"] and not period
    inputs = space._asdict() | pictures.inputs(definition, values, space, period and period * scale)
    inputs |= {"period": period * scale} if period else definition.wrapping(recipe.values["mapping"])
    channels = (definition.tile_group if period else definition.group)(**inputs)

    material: Any = bpy.data.materials.new(title(definition.name))
    material[sockets.TAG] = {"format": FORMAT, "material": definition.name}
    if definition.record:
        material[sockets.TAG]["entry" if definition.pack else "scan"] = definition.record
    material.node_tree.nodes.clear()
    emit.write(material.node_tree, [tail(Channels(**channels), definition.bsdf, displaced)])
    if not definition.lights_scene:
        material.cycles.emission_sampling = "NONE"
    if displaced:
        material.displacement_method = "BOTH"
    if colors := [values[name] for name, parameter in definition.parameters.items() if parameter.kind == "color"]:
        material.diffuse_color = (*working_space.from_rec709(colors[0]), 1.0)
    for name, overlay_values in recipe.overlays.items():
        patches.put_on(material, find_overlay(name), overlay_values, (period, on) if period else None)
    return material


def definition_of(material: Any) -> Material | None:
    """Which of our materials this is, if any. For one whose pack is missing, this is a stand-in."""
    tag = material.get(sockets.TAG) if material else None
    if not tag or "material" not in tag:
        return None
    if "entry" in tag:
        return recorded(Material, tag["entry"])
    if "scan" in tag:
        scan = scan_material(str(tag["scan"]))
        own = scan and sockets.using(material.node_tree, scan.group.name)
        images = (each.image for each in own.node_tree.nodes if each.type == "TEX_IMAGE") if own else ()
        return scan_material(str(tag["scan"]), frozenset(map(sockets.image_key, images)))
    return find_material(tag["material"]) if tag["material"] in built_in(Material) else None


def main_node(material: Any) -> Any:
    """The node that holds the parameters of one of our materials, or None."""
    own = group_node(material)
    fed = own and (seed := sockets.port(own.inputs, "seed")) and sockets.source(seed)
    return fed.node if fed and sockets.group_name(fed.node) == VALUES else own


def group_node(material: bpy.types.Material) -> Any:
    """The node that computes the channels of one of our materials, or None."""
    definition = definition_of(material)
    groups = (definition.group, definition.tile_group) if definition else ()
    return next(filter(None, (sockets.using(material.node_tree, each.name) for each in groups)), None)


def overlay_values(material: bpy.types.Material) -> dict[str, dict[str, object]]:
    """The values of any material's overlays. One along a curve is left out, since it belongs to one place."""
    holders = {overlay: patches.controls(material, overlay) for overlay in patches.overlays_on(material)}
    return {
        overlay.name: pictures.values_of(holder, overlay) | pictures.pictures_of(holder, overlay)
        for overlay, holder in holders.items()
        if holder and not curves.followed(holder, overlay)
    }


def recipe_of(material: Any) -> Recipe:
    """One of our materials as it is set now, in world space."""
    definition, main = _ours(material)
    return Recipe(
        definition,
        settled(
            definition.parameters | OPTIONS,
            pictures.values_of(main, definition) | pictures.pictures_of(group_node(material), definition),
            material.name,
        ),
        overlay_values(material),
    )


def change(material: bpy.types.Material, given: Mapping[str, object]) -> None:
    definition, main = _ours(material)
    values = checked(parameters(definition), given, material.name)
    fed = (sockets.source(sockets.port(group_node(material).inputs, part)) for part in spaces.Space._fields)
    space = spaces.Space(
        *(
            emit.existing(Vector, output) if output else default
            for output, default in zip(fed, spaces.world(), strict=True)
        )
    )
    pictures.set_values(
        main, definition, {key: values[key] for key in values.keys() & definition.parameters.keys()}, space
    )
    for name, keys in definition.overlays.items():
        if lent := {key: values[key] for key in keys if key in values}:
            patches.put_on(material, find_overlay(name), lent)


def _ours(material: bpy.types.Material) -> tuple[Material, Any]:
    if not (definition := definition_of(material)) or not (main := main_node(material)):
        raise ScaenaError(f"Material {material.name!r} is not one of Scaena's, or has lost its group")
    return definition, main
