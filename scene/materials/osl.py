"""Writes materials as OSL, and lets Cycles render them that way."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy

from ...core.errors import ScaenaError
from ...core.files import PathLike, as_path, output_file
from ...core.parameters import checked
from ...core.report import Report, listing
from ...nodes.surface.definitions import Definition, Overlay, all_definitions, find_definition
from ...nodes.surface.recipes import Recipe, recipe
from ...nodes.targets.blender import assembly, scripts
from ...nodes.targets.blender.reading import read_group
from ...nodes.targets.osl import switching
from ...nodes.targets.osl.shaders import HEADER, header, shader
from ..checks import check_material
from ..context import all_or_nothing, editable
from ..record import Record
from .shaders import write_text, write_with_maps


def _source(definition: Definition, values: dict[str, Any], standalone: bool) -> str:
    return shader(definition, definition.group, values, standalone).text


def write_osl(material: Any, path: PathLike, **parameters: Any) -> Report:
    """Write a single, self-contained shader whose defaults are the given values.

    `material` is the name of a material or an overlay, or one of our materials in the file, as it is set and edited.
    """
    report = Report(f"Wrote {path}")
    if isinstance(material, bpy.types.Material):
        wanted = assembly.recipe_of(material)
        values = wanted.values | checked(wanted.material.parameters, parameters, material.name)
        text = shader(wanted.material, read_group(assembly.group_node(material).node_tree), values).text
    elif isinstance(overlay := find_definition(material), Overlay):
        wanted = None
        text = _source(overlay, checked(overlay.parameters, parameters, material), True)
    else:
        wanted = recipe(material, parameters)
        text = _source(wanted.material, wanted.values, True)
    report.notes += write_with_maps(output_file(path, [".osl"]), text, material)
    report.warnings += _left_out(wanted) if wanted else []
    return report


def _left_out(wanted: Recipe) -> Iterator[str]:
    if wanted.overlays:
        yield f"Each overlay is a shader of its own, and is not in this file: {listing(list(wanted.overlays))}"
    if pictures := [name for name in wanted.material.pictures if wanted.values.get(name)]:
        yield f"The image is not in this file: connect a texture to {listing(pictures)}"
    if wanted.values["mapping"] != "world":
        yield "The shader maps in world space, unless you connect its position and normal"


def library_sources() -> dict[str, str]:
    """The text of each generated file in `shaders_osl`."""
    shaders = {f"{key.replace('-', '_')}.osl": _source(each, {}, False) for key, each in all_definitions().items()}
    return shaders | {HEADER: header(shaders.values())}


def write_library(folder: PathLike) -> Report:
    """Write a shader for every material and overlay, and the header that they include."""
    sources = library_sources()
    for name, text in sources.items():
        write_text(output_file(as_path(folder) / name, [".osl", ".h"]), text)
    return Report(f"Wrote {len(sources) - 1} shaders to {folder}")


def obstacle(scene: Any) -> str:
    """Why a scene cannot render OSL, or an empty string."""
    if not scripts.is_supported():
        return "This Blender was built without OSL"
    if scene.render.engine != "CYCLES":
        return "Only Cycles runs OSL"
    cycles = bpy.context.preferences.addons["cycles"].preferences
    if scene.cycles.device == "GPU" and getattr(cycles, "compute_device_type", "NONE") not in ("NONE", "OPTIX"):
        return "Cycles runs OSL only on the CPU and with OptiX"
    return ""


def use_osl(material: Any, enabled: bool = True, scene: Any = None) -> Report:
    """Switch a material and its overlays to OSL, or back. Where OSL cannot run, the report only says why."""
    scene = editable(scene)
    record = Record(scene, "osl")
    check_material(material)
    if not enabled:
        switching.switch_off(material)
        if not any(map(switching.is_on, bpy.data.materials)):
            record.revert()
        return Report(f"{material.name!r} renders with its nodes")
    if reason := obstacle(scene):
        return Report(
            f"{material.name!r} keeps its nodes", warnings=[f"{reason}, so {material.name!r} keeps its nodes"]
        )
    if not (generated := switching.shaders_of(material)):
        raise ScaenaError(f"Material {material.name!r} has no Scaena material or overlay in it")
    with all_or_nothing():
        switching.switch_off(material)
        switching.switch_on(material, generated)
    if not scene.cycles.shading_system:
        record.begin()
        record.set(scene, "cycles.shading_system", True)
    return Report(f"{material.name!r} renders with OSL")


@contextmanager
def as_nodes(material: Any) -> Iterator[None]:
    """For a block that rewires a material: its scripts come off, and go on again afterwards."""
    was_on = switching.is_on(material)
    if was_on:
        switching.switch_off(material)
    try:
        yield
    finally:
        if was_on and scripts.is_supported():
            switching.switch_on(material, switching.shaders_of(material))
