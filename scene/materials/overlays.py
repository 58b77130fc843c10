"""Puts overlays on any material, and takes them off."""

from collections.abc import Iterable, Mapping
from typing import Any

import bpy

from ...core.errors import ScaenaError, warn
from ...core.parameters import checked
from ...core.report import Report, listing
from ...nodes.pack_entries import recorded
from ...nodes.surface.curve_measures import PAINTED
from ...nodes.surface.definitions import Overlay, find_overlay, overlay_names
from ...nodes.targets.blender import curves, sockets
from ...nodes.targets.blender.blends import is_blend
from ...nodes.targets.blender.patches import overlays, stack
from ..checks import check_curve, check_material, check_object
from ..context import all_or_nothing, object_mode
from ..effects.editing import match_materials
from . import shelters
from .blends import layer_at
from .measuring import eevee_warnings, prepare
from .osl import as_nodes

CURVE = "curve"


def materials_of(objects: Iterable[bpy.types.Object]) -> list[Any]:
    return list(dict.fromkeys(slot.material for ob in objects for slot in ob.material_slots if slot.material))


def _known(name: str) -> Overlay:
    """An overlay of the catalog, or one in the file whose pack is missing."""
    in_file = (recorded(Overlay, sockets.record_in(tree)) for tree in bpy.data.node_groups)
    found = (overlay for overlay in in_file if overlay and overlay.name == name)
    return (name not in overlay_names() and next(found, None)) or find_overlay(name)


def _update_wearers(materials: Iterable[bpy.types.Material], overlay: Overlay) -> None:
    worn, measured = set(materials), overlay.needs
    objects = (ob for ob in bpy.data.objects if measured or ob.modifiers)
    wearers = [ob for ob in objects if any(slot.material in worn for slot in ob.material_slots)]
    if measured:
        prepare(wearers)
    match_materials(wearers)
    shelters.catch_up(wearers)


def _checked(overlay: Overlay, given: Mapping[str, object]) -> dict[str, Any]:
    """The values of its parameters. An overlay that can follow a curve takes that too."""
    if overlay.follows and given.get(CURVE) is not None:
        check_curve(given[CURVE], bevelled=False)
    values = {key: value for key, value in given.items() if key != CURVE or not overlay.follows}
    return checked(overlay.parameters, values, overlay.name)


def _overlay(material: bpy.types.Material, name: str, values: dict[str, Any]) -> tuple[Any, Report]:
    overlay = find_overlay(name)
    given, values = values, _checked(overlay, values)
    check_material(material, local=False)
    report = Report()
    if skipped := overlays.unreachable(material):
        report.warnings.append(f"In material {material.name!r}, {name} cannot change {listing(skipped)}")
    with all_or_nothing():
        if material.library or material.override_library:
            report.notes.append(f"{material.name!r} is linked from a library, so a copy was made")
            material = material.copy()
        with as_nodes(material):
            overlays.put_on(material, overlay, values)
            if CURVE in given:
                curves.lead(overlays.controls(material, overlay), overlay, given[CURVE])
    report.warnings += eevee_warnings(material) if is_blend(material) else []
    return material, report


def overlay_all(
    materials: list[bpy.types.Material], name: str, values: dict[str, Any], objects: Iterable[bpy.types.Object]
) -> Report:
    """Put an overlay on each material that can take it. `objects` get the local copy of a linked one."""
    _checked(find_overlay(name), values)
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
    _update_wearers(done.values(), find_overlay(name))
    report.summary = f"Put {name} on {listing([material.name for material in done.values()])}"
    return report


def add_overlay(material: Any, name: str, **parameters: object) -> bpy.types.Material:
    """Put an overlay on any material, or change the given values of the one that is there.

    Returns the material to use: the same one, or a local copy of a linked one. A shader that the overlay cannot change
    is named in a ScaenaWarning. `paint` also takes a `curve`, along which it is a road marking, or None to undo that.
    """
    material, report = _overlay(material, name, parameters)
    _update_wearers([material], find_overlay(name))
    warn(report)
    return material


def make_wet(
    material: bpy.types.Material, wetness: float = 1.0, puddles: float = 0.4, **parameters: object
) -> bpy.types.Material:
    """`add_overlay` for the wet overlay."""
    return add_overlay(material, "wet", wetness=wetness, puddles=puddles, **parameters)


def remove_overlay(material: Any, name: str) -> None:
    """Take an overlay off. The material is then wired as it was before."""
    overlay = _known(name)
    check_material(material)
    with as_nodes(material):
        stack.take_off(material, overlay.name)
    _update_wearers([material], overlay)


def _painted(ob: Any, name: str | int) -> str:
    if isinstance(name, str):
        if not (painted := _known(name).painted):
            raise ScaenaError(f"The {name} overlay cannot be painted")
        return painted
    check_material(blend := ob.active_material, local=False)
    if not (rule := layer_at(blend, name).rule) or not rule.painted:
        raise ScaenaError(f"Layer {name} of {blend.name!r} is not blended by paint")
    return PAINTED


def paint_layer(ob: Any, name: str | int) -> Any:
    """The colour attribute of a mesh object that says where an overlay goes. A new one is black; white adds.

    For a number it is that of a layer of the object's blend, which is painted in the colour that `blend_layers` gives.
    """
    check_object(ob)
    painted = _painted(ob, name)
    if ob.type != "MESH" or ob.data.library:
        raise ScaenaError(f"Object {ob.name!r} has no mesh of its own to paint on")
    layers, key = ob.data.color_attributes, f"scaena_{painted}"
    if key not in layers:
        with object_mode():
            colors = layers.new(key, "FLOAT_COLOR", "POINT").data
            colors.foreach_set("color", (0.0, 0.0, 0.0, 1.0) * len(colors))
    return layers[key]
