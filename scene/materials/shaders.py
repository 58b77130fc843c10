"""Writes a material, with its overlays, as one shader for another program."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

import bpy

from ...core.errors import ScaenaError
from ...core.files import PathLike, output_file, together, whole
from ...core.parameters import checked
from ...core.report import Report, listing
from ...nodes.surface.compose import compose, compose_overlay
from ...nodes.surface.definitions import Definition, Overlay, find_definition, find_overlay
from ...nodes.surface.description import Surface
from ...nodes.surface.recipes import Recipe, recipe
from ...nodes.targets.blender import pictures
from ...nodes.targets.blender.materials import read_material
from ...nodes.targets.blender.node_settings import image_fault, texture_of
from ...nodes.targets.glsl import glsl, godot, hlsl
from ...nodes.targets.osl.shaders import osl
from ...nodes.targets.program import compile_surface
from ..checks import check_material
from ..context import delete_since, next_uid
from .scans.images import maps_to_write

TARGETS: dict[str, Callable[[Surface], str]] = {
    ".glsl": glsl.glsl,
    ".gdshader": godot.godot,
    ".hlsl": hlsl.hlsl,
    ".osl": osl,
}


def write_shader(material: str | bpy.types.Material, path: PathLike, **parameters: object) -> Report:
    """Write one self-contained shader, whose defaults are the given values. The suffix of `path` picks its language.

    `material` is the name of one of our materials or overlays, or any material in the file, as it is set now.
    """
    target = output_file(path, TARGETS)
    surface = surface_of(material, parameters)
    notes = write_with_maps(target, TARGETS[target.suffix.lower()](surface), material)
    report = Report(f"Wrote {path}", [*_to_connect(surface), *notes], list(surface.warnings))
    if target.suffix.lower() == ".gdshader":
        report.warnings += godot.left_out(surface)
    return report


def write_with_maps(target: Path, text: str, material: str | bpy.types.Material) -> list[str]:
    """Write a shader, and beside it the maps of the material's scans. Returns the notes for a report."""
    maps = {} if isinstance(material, str) else maps_to_write(material, target.parent)
    with together() as place:
        place(target).write_text(text, encoding="utf-8", newline="\n")
        for file, data in maps.items():
            place(file).write_bytes(data)
    return [f"Wrote the scan's maps beside it: {listing(sorted(file.name for file in maps))}"] if maps else []


def write_text(target: Path, text: str) -> None:
    with whole(target) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="\n")


def surface_of(material: str | bpy.types.Material, parameters: Mapping[str, object]) -> Surface:
    if not isinstance(material, str):
        check_material(material, local=False)
        bpy.context.view_layer.update()  # So that driven sliders have their values.
        return read_material(material, parameters)
    if isinstance(overlay := find_definition(material), Overlay):
        return compose_overlay(overlay, _with_textures(overlay, checked(overlay.parameters, parameters, material)))
    wanted = recipe(material, parameters)
    overlays = {name: _with_textures(find_overlay(name), values) for name, values in wanted.overlays.items()}
    surface = compose(Recipe(wanted.material, _with_textures(wanted.material, wanted.values), overlays))
    if wanted.values["displacement"]:
        return replace(surface, warnings=(f"{surface.name}: Its displacement is a bump in the shader",))
    return surface


def _with_textures(definition: Definition, values: Mapping[str, object]) -> dict[str, object]:
    """An image that is given as a path is loaded only to learn its shape."""
    start, result = next_uid(), dict(values)
    try:
        for name in (name for name in definition.pictures if values.get(name) is not None):
            image = pictures.load(values[name], is_data=name == "mask")
            if fault := image_fault(image):
                raise ScaenaError(f"Cannot write a shader for {fault}")
            result[name] = texture_of(image)
    finally:
        delete_since(start, ("images",))
    return result


def _to_connect(surface: Surface) -> Iterator[str]:
    reads = compile_surface(surface).inputs
    for read in (read for read in reads if read.role == "image"):
        yield f"Give the shader a texture: {read.description}"
    if attributes := list(dict.fromkeys(str(read.source) for read in reads if read.role == "attribute")):
        yield f"These mesh attributes count as zero until you supply them: {listing(attributes)}"
