"""Writes the materials and effects as a library for the Asset Browser, and takes in what is dropped from it."""

from pathlib import Path
from typing import Any
from uuid import NAMESPACE_URL, uuid5

import bpy
import numpy as np
from bpy.types import ID, Scene

from .. import presets
from ..core.entries import Entry
from ..core.errors import ScaenaError, last_line
from ..core.files import PathLike, as_path, output_file, whole
from ..core.report import Report
from ..core.steps import Step, Steps, finish
from ..nodes.effects.definitions import all_effects
from ..nodes.graph import title
from ..nodes.surface.definitions import find_material, material_names
from ..nodes.targets.blender.sockets import TAG
from .context import delete_since, next_uid
from .effects import coasts, distance_fog, inputs, weather
from .effects.editing import add_effect, adopt
from .files import sources
from .materials.assigning import create_material
from .modifiers import effects_on

CATALOGS = "blender_assets.cats.txt"
_MADE = (
    "scenes",
    "collections",
    "objects",
    "meshes",
    "curves",
    "lights",
    "lightprobes",
    "materials",
    "node_groups",
    "images",
)


def _catalog_id(path: str) -> str:
    return str(uuid5(NAMESPACE_URL, path))


def _mark(block: Any, entry: Entry, catalog: str) -> None:
    block.asset_mark()
    block.asset_data.description, block.asset_data.catalog_id = entry.description, _catalog_id(catalog)
    block.asset_data.license = "" if entry.pack else "GPL-3.0-or-later"
    if not (path := presets.thumbnail(entry.kind, entry.name)).is_file():
        return
    picture: Any = bpy.data.images.load(str(path))
    preview = block.preview_ensure()
    preview.image_size = picture.size
    preview.image_pixels_float.foreach_set(np.array(picture.pixels, np.float32))


def build_asset_library(folder: PathLike) -> Report:
    """Write scaena.blend into `folder`, with previews, and add Scaena's catalogs to the folder's own."""
    return finish(building_library(folder))


def building_library(folder: PathLike) -> Steps[Report]:
    """`build_asset_library`, step by step."""
    target = output_file(as_path(folder) / "scaena.blend", [".blend"])
    index = output_file(target.with_name(CATALOGS), [".txt"])
    if (
        bpy.data.filepath
        and target.exists()
        and sources.file_identity(Path(bpy.data.filepath)) == sources.file_identity(target)
    ):
        raise ScaenaError(f"Cannot write {target}: it is the open file")
    start, assets, catalogs, displaced = next_uid(), {}, {"Scaena", "Scaena/Materials"}, {}
    effects = {name: effect for name, effect in all_effects().items() if not effect.needs_host}
    total = len(material_names()) + len(effects) + 1
    try:
        for name in material_names():
            yield Step(len(assets) / total, title(name))
            assets[material := create_material(name)] = title(name)
            _mark(material, find_material(name), "Scaena/Materials")
        for name, effect in effects.items():
            yield Step(len(assets) / total, title(name))
            assets[ob := add_effect(name, (0, 0, 0), bpy.data.scenes.new("Scaena Assets"))] = title(name)
            coasts.detach(ob)
            weather.detach(ob)
            catalogs.add(catalog := f"Scaena/{effect.section}")
            _mark(ob, effect, catalog)
        yield Step(len(assets) / total, "Writing the file")
        for block, name in assets.items():
            # The open file may use the asset's name. It is lent while the library is written.
            kind = bpy.data.materials if isinstance(block, bpy.types.Material) else bpy.data.objects
            if (holder := kind.get((name, None))) and holder != block:
                displaced[holder] = name
            block.rename(name, mode="ALWAYS")
        with whole(target) as scratch:
            bpy.data.libraries.write(str(scratch), set(assets), compress=True)
    except RuntimeError as error:
        raise ScaenaError(f"Cannot write {target}: {last_line(error)}") from error
    finally:
        displaced = {holder: name for holder, name in displaced.items() if holder.session_uid < start}
        delete_since(start, _MADE)
        for holder, name in displaced.items():
            holder.name = name
    lines = index.read_text("utf-8-sig", "surrogateescape").splitlines() if index.exists() else ["VERSION 1"]
    lines += (
        line
        for path in sorted(catalogs)
        if (line := f"{_catalog_id(path)}:{path}:{path.replace('/', '-')}") not in lines
    )
    with whole(index) as scratch:
        scratch.write_text("\n".join(lines) + "\n", "utf-8", "surrogateescape")
    return Report(f"Wrote {len(assets)} assets to {target}")


def take_in(scene: Scene, blocks: list[ID]) -> None:
    """Give appended effects and materials what they would have if they had been made in `scene`."""
    objects = [block for block in blocks if isinstance(block, bpy.types.Object) and scene in block.users_scene]
    carried = [pair for ob in objects for pair in effects_on(ob)]
    for effect, modifier in carried:
        for name, found in inputs.inputs(modifier, effect.parts).items():
            # Blender puts every appended object into the scene, also the cards and lights that an effect instances.
            if found.value in objects and effect.parts[name].owns(found.value):
                for collection in found.value.users_collection:
                    collection.objects.unlink(found.value)
    if carried:
        adopt(scene, objects)
    distance_fog.extend(scene, [block for block in blocks if isinstance(block, bpy.types.Material) and TAG in block])
