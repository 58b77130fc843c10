"""Saves a material's values under a name, for use in any file."""

from collections.abc import Mapping
from pathlib import Path

import bpy
from bpy.types import Image, Material

from ... import presets
from ...core.errors import ScaenaError, unknown
from ...core.files import as_path, input_file
from ...core.report import Report
from ...nodes.surface.definitions import find_overlay
from ...nodes.surface.recipes import Recipe, as_table, recipe
from ...nodes.targets.blender import pictures
from ...nodes.targets.blender.assembly import recipe_of
from ...presets import saved_variants
from ..checks import check_material


def save_variant(material: Material | str, name: str, replace: bool = False, **parameters: object) -> Report:
    """Save the values of one of our materials and of its overlays, as they are set now, in your Scaena folder.

    `material` may also be a name from the catalog. `parameters` lie on top of its values.
    """
    name, wanted = saved_variants.checked_name(name), _recipe(material, parameters)
    owner = wanted.material.name
    if name == "default" or name in presets.variants(owner):
        raise ScaenaError(f"{owner} comes with a variant named {name}: choose another name")
    if (path := saved_variants.path_of(owner, name)).exists() and not replace:
        raise ScaenaError(f"You have a variant of {owner} named {name}: choose another name, or ask to replace it")
    images: dict[str, bytes] = {}

    def stored(values: Mapping[str, object], keys: list[str]) -> dict[str, object]:
        """A copy of each image is kept, since the open file may hold the only one."""
        result = dict(values)
        for key in (key for key in keys if values.get(key) is not None):
            suffix, data = _contents(values[key])
            result[key] = file = saved_variants.image_name(path, len(images) + 1, suffix)
            images[file] = data
        return result

    overlays = {key: stored(values, find_overlay(key).pictures) for key, values in wanted.overlays.items()}
    table = as_table(Recipe(wanted.material, stored(wanted.values, wanted.material.pictures), overlays))
    saved_variants.save(path, table, images)
    return Report(f"Saved {name} as a variant of {owner}", files=[str(path)])


def _recipe(material: Material | str, parameters: Mapping[str, object]) -> Recipe:
    if isinstance(material, str):
        return recipe(material, parameters)
    check_material(material, local=False)
    if "variant" in parameters:
        raise ScaenaError(f"{material.name!r} is saved as it is set, and cannot start from another variant")
    bpy.context.view_layer.update()  # So that driven sliders have their values.
    now = recipe_of(material)
    return recipe(now.material, parameters, material.name, start=as_table(now))


def _contents(source: object) -> tuple[str, bytes]:
    if isinstance(source, Image):
        if source.is_dirty or source.source != "FILE":
            raise ScaenaError(f"Image {source.name!r} is not as any file holds it: save or pack it first")
        if source.packed_file:
            suffix = Path(source.filepath).suffix.lower()
            return suffix if suffix in pictures.SUFFIXES else ".png", bytes(source.packed_file.data)  # pyright: ignore[reportArgumentType]
        source = source.filepath_from_user()
    path = input_file(as_path(source), pictures.SUFFIXES)
    return path.suffix.lower(), path.read_bytes()


def list_variants() -> dict[str, list[str]]:
    """The names of the variants that you have saved, by material."""
    return {material: list(named) for material, named in saved_variants.files().items()}


def delete_variant(material: str, name: str) -> Report:
    """Delete a variant that you have saved. `material` is a name. What was made with it stays as it is."""
    named, name = saved_variants.files().get(str(material), {}), saved_variants.plain_name(name)
    if name not in named:
        raise unknown(f"saved variant of {material}", name, named)
    saved_variants.delete(named[name])
    return Report(f"Deleted {name}, a variant of {material}")
