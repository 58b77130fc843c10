"""Makes our materials, and gives them to objects."""

from collections.abc import Iterable, Mapping

import bpy

from ...core.errors import ScaenaError
from ...core.parameters import checked, without_none
from ...nodes.surface.definitions import find_overlay
from ...nodes.surface.recipes import parameters as parameters_of
from ...nodes.surface.recipes import recipe
from ...nodes.targets.blender import pictures
from ...nodes.targets.blender.assembly import assemble, change, recipe_of
from ..checks import check_local, check_material, check_object, listed
from ..context import all_or_nothing, object_mode
from ..effects import distance_fog
from ..effects.editing import match_materials
from . import shelters
from .measuring import prepare
from .osl import as_nodes
from .overlays import add_overlay


def create_material(name: str, **parameters: object) -> bpy.types.Material:
    """A new material from the catalog.

    Besides its own parameters it takes a `variant`, a `mapping`, `displacement`, and for each overlay a dictionary of
    that overlay's parameters, such as `moss={"coverage": 0.6}`.
    """
    wanted = recipe(name, parameters)
    with all_or_nothing():
        return assemble(wanted)


def change_material(material: bpy.types.Material, **parameters: object) -> None:
    """Change some parameters of one of our materials.

    A `variant` sets all the others too, and puts on its overlays. The seed and the images stay, unless it has its own.
    """
    check_material(material)
    variant, overlays = parameters.pop("variant", None), {}
    if variant is not None:
        parameters, overlays = _as_variant(material, variant, parameters)
    with all_or_nothing(), as_nodes(material):
        change(material, parameters)
    for name, values in overlays.items():
        add_overlay(material, name, **values)


def _as_variant(
    material: bpy.types.Material, variant: object, given: Mapping[str, object]
) -> tuple[dict[str, object], dict[str, dict[str, object]]]:
    now = recipe_of(material)
    checked(parameters_of(now.material), given, material.name)
    wanted = recipe(now.material, {"variant": variant, **given}, material.name, start={"seed": now.values["seed"]})
    values = without_none({key: wanted.values[key] for key in now.material.parameters})
    overlays = {name: without_none(table) for name, table in wanted.overlays.items()}
    for name, table in overlays.items():  # So that a damaged image is refused before anything has changed.
        for key in table.keys() & set(find_overlay(name).pictures):
            bpy.data.images.remove(pictures.load(table[key], is_data=True))
    return values, overlays


def assign_material(material: bpy.types.Material, objects: Iterable[bpy.types.Object]) -> None:
    """Put a material into the active slot of each object, with the modifiers that measure the mesh for it."""
    objects = listed(objects)
    check_material(material, local=False)
    for ob in objects:
        check_object(ob)
        if not hasattr(ob.data, "materials"):
            raise ScaenaError(f"Object {ob.name!r} has no faces to take a material")
        if not ob.material_slots:
            check_local(ob.data)
    with object_mode():
        for ob in objects:
            if ob.data.library:
                ob.material_slots[ob.active_material_index].link = "OBJECT"
            ob.active_material = material
        prepare(objects)
        match_materials(objects)
        shelters.catch_up(objects)
    for scene in filter(distance_fog.is_on, bpy.data.scenes):
        if not set(objects).isdisjoint(scene.objects):
            distance_fog.extend(scene, [material])
