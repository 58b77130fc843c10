"""Makes our materials, and gives them to objects."""

from collections.abc import Iterable

import bpy

from ...core.errors import ScaenaError
from ...nodes.surface.recipes import recipe
from ...nodes.targets.blender.assembly import assemble, change
from ..checks import check_local, check_material, check_object, listed
from ..context import all_or_nothing, object_mode
from ..effects import distance_fog
from ..effects.editing import match_materials
from .measuring import prepare
from .osl import as_nodes


def create_material(name: str, **parameters: object) -> bpy.types.Material:
    """A new material from the catalog.

    Besides its own parameters it takes a `variant`, a `mapping`, `displacement`, and for each overlay a dictionary of
    that overlay's parameters, such as `moss={"coverage": 0.6}`.
    """
    wanted = recipe(name, parameters)
    with all_or_nothing():
        return assemble(wanted)


def change_material(material: bpy.types.Material, **parameters: object) -> None:
    """Change some parameters of one of our materials."""
    check_material(material)
    with all_or_nothing(), as_nodes(material):
        change(material, parameters)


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
    for scene in filter(distance_fog.is_on, bpy.data.scenes):
        if not set(objects).isdisjoint(scene.objects):
            distance_fog.extend(scene, [material])
