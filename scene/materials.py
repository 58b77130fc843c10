"""Makes our materials, and puts overlays on any material."""

import warnings
from collections.abc import Iterable
from typing import Any

import bpy

from ..core.errors import ScaenaError, ScaenaWarning
from ..core.parameters import checked
from ..core.report import Report, listing
from ..nodes.surface import patches
from ..nodes.surface.assembly import assemble, change
from ..nodes.surface.definitions import find_overlay
from ..nodes.surface.recipes import recipe
from .context import all_or_nothing, object_mode
from .measuring import prepare
from .osl import as_nodes


def create_material(name: str, **parameters: Any) -> bpy.types.Material:
    """A new material from the catalog.

    Besides its own parameters it takes a `variant`, a `mapping`, `displacement`, and for each overlay a dictionary of
    that overlay's parameters, such as `moss={"amount": 0.6}`.
    """
    wanted = recipe(name, parameters)
    with all_or_nothing():
        return assemble(wanted)


def change_material(material: Any, **parameters: Any) -> None:
    """Change some parameters of one of our materials."""
    _check(material, local=True)
    with all_or_nothing(), as_nodes(material):
        change(material, parameters)


def materials_of(objects: Iterable[Any]) -> list[Any]:
    return list(dict.fromkeys(slot.material for ob in objects for slot in ob.material_slots if slot.material))


def assign_material(material: Any, objects: Iterable[Any]) -> None:
    """Put a material into the active slot of each object, with the modifiers that measure the mesh for it."""
    objects = [objects] if isinstance(objects, bpy.types.Object) else list(objects)
    _check(material)
    for ob in objects:
        if not hasattr(ob.data, "materials"):
            raise ScaenaError(f"Object {ob.name!r} has no faces to take a material")
        if ob.library or (ob.data.library and not ob.material_slots):
            raise ScaenaError(f"Object {ob.name!r} is linked from a library, and cannot be changed")
    with object_mode():
        for ob in objects:
            if ob.data.library:
                ob.material_slots[ob.active_material_index].link = "OBJECT"
            ob.active_material = material
        prepare(objects)


def _check(material: Any, local: bool = False) -> None:
    if not isinstance(material, bpy.types.Material) or material.is_grease_pencil:
        raise ScaenaError(f"Expected a surface material, not {material!r:.60}")
    if local and material.library:
        raise ScaenaError(f"Material {material.name!r} is linked from a library, and cannot be changed")


def _wearers(materials: Iterable[Any]) -> list[Any]:
    worn = set(materials)
    return [ob for ob in bpy.data.objects if any(slot.material in worn for slot in ob.material_slots)]


def _overlay(material: Any, name: str, values: dict[str, Any]) -> tuple[Any, Report]:
    overlay = find_overlay(name)
    values = checked(overlay.parameters, values, name)
    _check(material)
    report = Report()
    if skipped := patches.unreachable(material):
        report.warnings.append(f"In material {material.name!r}, {name} cannot change {listing(skipped)}")
    with all_or_nothing():
        if material.library or material.override_library:
            report.notes.append(f"{material.name!r} is linked from a library, so a copy was made")
            material = material.copy()
        with as_nodes(material):
            patches.put_on(material, overlay, values)
    return material, report


def overlay_all(materials: list[Any], name: str, values: dict[str, Any], objects: Iterable[Any]) -> Report:
    """Put an overlay on each material that can take it. `objects` get the local copy of a linked one."""
    checked(find_overlay(name).parameters, values, name)
    report, done = Report(), {}
    for material in materials:
        try:
            done[material], one = _overlay(material, name, values)
        except ScaenaError as error:
            report.warnings.append(str(error))
            continue
        report.notes += one.notes
        report.warnings += one.warnings
    if not done:
        raise ScaenaError(report.warnings[0] if report.warnings else f"There is no material to put {name} on")
    for ob in objects:
        for slot in ob.material_slots:
            if not ob.library and (copy := done.get(slot.material, slot.material)) != slot.material:
                slot.link = "OBJECT" if ob.data.library else slot.link
                slot.material = copy
    if find_overlay(name).needs:
        prepare(_wearers(done.values()))
    report.summary = f"Put {name} on {listing([material.name for material in done.values()])}"
    return report


def add_overlay(material: Any, name: str, **parameters: Any) -> bpy.types.Material:
    """Put an overlay on any material, or change the given values of the one that is there.

    Returns the material to use: the same one, or a local copy of a linked one. A shader that the overlay cannot change
    is named in a ScaenaWarning.
    """
    material, report = _overlay(material, name, parameters)
    if find_overlay(name).needs:
        prepare(_wearers([material]))
    for line in report.warnings:
        warnings.warn(line, ScaenaWarning, skip_file_prefixes=(__file__.removesuffix(".py"),))
    return material


def make_wet(material: Any, wetness: float = 1.0, puddles: float = 0.4, **parameters: Any) -> bpy.types.Material:
    """`add_overlay` for the wet overlay."""
    return add_overlay(material, "wet", wetness=wetness, puddles=puddles, **parameters)


def remove_overlay(material: Any, name: str) -> None:
    """Take an overlay off. The material is then wired as it was before."""
    overlay = find_overlay(name)
    _check(material, local=True)
    with as_nodes(material):
        patches.take_off(material, overlay)
    if overlay.needs:
        prepare(_wearers([material]))


def paint_layer(ob: Any, name: str) -> Any:
    """The colour attribute of a mesh object that says where an overlay goes. A new one is black; white adds."""
    if not (painted := find_overlay(name).painted):
        raise ScaenaError(f"The {name} overlay cannot be painted")
    if ob.type != "MESH" or ob.data.library:
        raise ScaenaError(f"Object {ob.name!r} has no mesh of its own to paint on")
    layers, key = ob.data.color_attributes, f"scaena_{painted}"
    if key not in layers:
        with object_mode():
            colors = layers.new(key, "FLOAT_COLOR", "POINT").data
            colors.foreach_set("color", (0.0, 0.0, 0.0, 1.0) * len(colors))
    return layers[key]
