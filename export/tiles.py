"""Bakes a material into a seamless set of textures."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

import bpy
import numpy as np

from ..core import signatures
from ..core.errors import ScaenaError
from ..core.files import PathLike, as_path, output_file, together
from ..core.parameters import choice, integer, length, settled
from ..core.report import Report, listing
from ..core.srgb import encoded
from ..core.steps import Step, Steps, finish, within
from ..nodes.surface.channels import GLAZES
from ..nodes.surface.recipes import Recipe, recipe
from ..nodes.targets.blender import portable
from ..nodes.targets.blender.assembly import assemble, main_node, recipe_of
from ..scene.checks import check_material
from ..scene.context import current
from ..scene.files.sources import absolute, file_identity
from ..scene.meshes import Array
from . import own_tiles, textures
from .bake import SQUARE, Channels, bake
from .charts import Atlas
from .scratch import scratch
from .sheets import Triangles

FORMAT = 1
ORIGIN = (0.0371, 0.0413)  # Of a tile, in sides. It keeps the first joint off the border.
LEAST_SIDE = 0.001  # Metres.
LEVEL = 0.9  # A face whose normal is higher than this counts as ground.
OPTIONS = {
    "size": integer(1024, 16, 8192, "Side of the textures, in pixels"),
    "metres": length(0.0, 0.0, 10_000.0, "Side of the tile in the world; 0 suits it to the material"),
    "normal": choice("opengl", ("opengl", "directx"), "Green points up for OpenGL, and down for DirectX"),
    "samples": integer(4, 1, 256, "Samples for each texel"),
}


def tile_side(wanted: Recipe) -> float:
    name, count = wanted.material.tile
    module = wanted.values.get(name, 1.0)
    return round(module * int(np.clip(wanted.material.widest / module + 1e-6, 2, count)), 4)


def tile_height(wanted: Recipe) -> float:
    """The height that a tile is laid at. It holds a whole number of rows, which are a little squeezed to fit."""
    side = tile_side(wanted)
    return side if not (row := wanted.values.get(wanted.material.rows)) else max(round(side / row), 1) * row


def square(flat: Array, side: float, upward: float, foot: float | None) -> Triangles:
    """Triangles at `flat` metres from a tile's corner, as on a face whose normal is so far `upward`.

    They are so many metres above the `foot` of their object, or if that is None, far above.
    """
    position = np.insert(flat + side * np.array(ORIGIN), 2 if upward > LEVEL else 1, 0.0, axis=2)
    normal = np.broadcast_to((0.0, -np.sqrt(1 - upward**2), upward), position.shape)
    values = {"position": position, "normal": normal, "origin": position * 0, "UV": flat / side}
    if foot is not None:
        values["scaena_foot"] = np.broadcast_to((foot, 0.0, 1.0), position.shape)
    vertices = np.unique(flat.reshape(-1, 2), axis=0, return_inverse=True)[1].reshape(-1, 3)
    return Triangles(vertices, vertices, np.arange(len(flat)), normal[:, 0], values)


def baking(
    material: bpy.types.Material,
    side: float,
    size: int,
    samples: int,
    scene: bpy.types.Scene,
    upward: float,
    foot: float | None = None,
) -> Steps[Channels]:
    """The channels of a `material` that repeats after `side` metres."""
    texel = side / size
    # A border of one texel gives those along the sides their neighbours.
    atlas = Atlas(SQUARE * (side + 2 * texel), np.zeros(2, np.int64), size + 2, 1 / texel, margin=2)
    channels = yield from bake(material, square(atlas.flat - texel, side, upward, foot), atlas, samples, scene)
    return {name: values[1:-1, 1:-1] for name, values in channels.items()}


def usual_slope(wanted: Recipe) -> float:
    """The height of the normal of the faces that a material is made for."""
    return float(wanted.material.lie == "ground")


def tile_steps(wanted: Recipe, side: float, size: int, samples: int) -> Steps[Channels]:
    with scratch():
        return (yield from baking(assemble(wanted, side), side, size, samples, current(), usual_slope(wanted)))


def occlusion(height: Array, side: float) -> Array:
    """The share of the sky that each texel sees, judged by how far it lies below its surroundings at several scales."""
    size = len(height)
    spectrum = np.fft.rfft2(height)
    frequency = np.fft.fftfreq(size)[:, None] ** 2 + np.fft.rfftfreq(size) ** 2
    horizon = np.zeros_like(height)
    for texels in (radius for radius in (2, 6, 18, 54) if radius < size / 4):
        around = np.fft.irfft2(
            spectrum * np.exp(-2 * (np.pi * texels) ** 2 * frequency).astype(np.float32), height.shape
        )
        horizon = np.maximum(horizon, (around - height) / (texels * side / size))
    return 1 - horizon / np.sqrt(1 + horizon**2)


def bake_tile(
    name: str | bpy.types.Material,
    folder: PathLike,
    size: int = 1024,
    metres: float = 0.0,
    normal: str = "opengl",
    samples: int = 4,
    **parameters: object,
) -> Report:
    """Write a material's seamless textures into `folder`, and a JSON file with their size in metres.

    `name` is from the catalog, with the `parameters` of `create_material`, or is any material of the file.
    """
    given = {"size": size, "metres": metres, "normal": normal, "samples": samples}
    return finish(writing_tile(source_of(name, parameters), folder, given))


def source_of(material: str | bpy.types.Material, parameters: Mapping[str, object]) -> Recipe | bpy.types.Material:
    """One of our materials is baked from its recipe, which has a repeating form of each pattern."""
    if isinstance(material, str):
        return recipe(material, parameters)
    check_material(material, local=False)
    if parameters:
        raise ScaenaError(
            f"Material {material.name!r} is baked as it is set, so it takes no {listing(list(parameters))}"
        )
    if portable.is_outdated(material):
        raise ScaenaError(
            f"Material {material.name!r} has the pattern of an older release: make it again to bake a tile"
        )
    return recipe_of(material) if main_node(material) else material


def _stem(wanted: Recipe | bpy.types.Material) -> str:
    """The start of the files' names. Some of the signs that a material's name may have cannot be in one."""
    if isinstance(wanted, Recipe):
        return wanted.material.name
    return (
        re.sub(r'[\x00-\x1f<>:"/\\|?*]+', "_", wanted.name).encode()[:200].decode(errors="ignore").strip(" .")
        or "material"
    )


def _pictures(wanted: Recipe | bpy.types.Material) -> list[PathLike | bpy.types.Image]:
    if isinstance(wanted, Recipe):
        return list(filter(None, map(wanted.values.get, wanted.material.pictures)))
    return list(own_tiles.pictures_in(wanted))


def _baked(
    wanted: Recipe | bpy.types.Material, metres: float, size: int, samples: int, report: Report
) -> Steps[tuple[Channels, float]]:
    """The channels of a tile, and its side."""
    if isinstance(wanted, Recipe):
        side = metres or tile_side(wanted)
        return (yield from tile_steps(wanted, side, size, samples)), side
    with scratch():
        tile, relief, report.notes, report.warnings = own_tiles.made_to_repeat(wanted, metres, tile_side)
        where = (tile.side, size, samples, current(), float(tile.lie == "ground"))
        channels = yield from within(0.0, 0.6 if relief else 1.0, baking(tile.material, *where))
        if relief and "height" in (raised := (yield from within(0.6, 1.0, baking(relief, *where)))):
            channels["height"] = raised["height"]
    return channels, tile.side


def _protect(index: Path, maps: Iterable[str], wanted: Recipe | bpy.types.Material) -> dict[str, Path]:
    """The files of these maps. None may replace a file that no bake wrote, or a picture that the material uses."""
    earlier = signatures.read_index(index)
    listed = earlier.get("maps") if earlier.get("material") == index.stem and "metres" in earlier else None
    if not isinstance(listed, dict) and not signatures.is_free(index):
        raise signatures.foreign(index, "choose another folder")
    given = _pictures(wanted)
    paths = (absolute(each.filepath, each) if isinstance(each, bpy.types.Image) else as_path(each) for each in given)
    pictures = set(map(file_identity, paths)) - {None}
    files = {key: output_file(index.with_name(f"{index.stem}_{key}.png"), [".png"]) for key in maps}
    for key, path in files.items():
        if file_identity(path) in pictures:
            raise ScaenaError(f"Cannot write {path}: the material uses that picture. Choose another folder")
        if not signatures.is_free(path) and not (isinstance(listed, dict) and key in listed):
            raise signatures.foreign(path, "choose another folder")
    return files


def writing_tile(wanted: Recipe | bpy.types.Material, folder: PathLike, given: Mapping[str, object]) -> Steps[Report]:
    """`bake_tile`, step by step."""
    options, name, report = settled(OPTIONS, given, "Bake"), _stem(wanted), Report()
    index = output_file(as_path(folder) / f"{name}.json", [".json"])
    _protect(index, ("color", "normal", "orm", "height"), wanted)
    if 0 < options["metres"] < LEAST_SIDE:
        raise ScaenaError(f"Bake: metres must be 0, or at least {LEAST_SIDE:g}")
    baked = _baked(wanted, options["metres"], options["size"], options["samples"], report)
    channels, side = yield from within(0.0, 0.9, baked)
    channels.setdefault("color", np.zeros_like(channels["surface"]))  # What only shines has none.
    yield Step(0.9, "Writing the textures")
    alpha, roughness, metallic = np.moveaxis(channels["surface"], 2, 0)
    height = channels["height"][..., 0] if "height" in channels else np.zeros_like(roughness)
    low, high = float(height.min()), float(height.max())
    tilt = channels["normal"] if "normal" in channels else np.zeros_like(channels["color"]) + (0.5, 0.5, 1.0)
    if options["normal"] == "directx":
        tilt[..., 1] = 1 - tilt[..., 1]
    maps = {
        "color": encoded(channels["color"]),
        "normal": tilt,
        "orm": np.stack([occlusion(height, side), roughness, metallic], axis=2),
        "height": ((height - low) / max(high - low, 1e-9))[..., None],
    }
    facts = {
        "format": FORMAT,
        "material": name,
        "metres": side,
        "pixels": options["size"],
        "normal": options["normal"],
        "height_range": [low, high],
    }
    if "emission" in channels and (peak := float(channels["emission"].max())) > 0:
        maps["emission"], facts["emission_strength"] = encoded(channels["emission"] / peak), peak
    if not isinstance(wanted, Recipe) and alpha.min() < 0.998:
        maps["alpha"] = alpha[..., None]
    if "glaze" in channels:
        shares = zip(GLAZES, np.moveaxis(channels["glaze"], 2, 0), strict=False)
        maps |= {key: share[..., None] for key, share in shares if share.any()}
    files = _protect(index, maps, wanted)
    with together() as place:
        for key, pixels in maps.items():
            textures.save(written := place(files[key]), pixels, deep=key == "height")
            signatures.sign(written)
        text = json.dumps(facts | {"maps": {key: path.name for key, path in files.items()}}, indent=2)
        place(index).write_text(text + "\n", encoding="utf-8")
    report.summary = f"Wrote {name} to {folder}: a tile of {side:g} m"
    report.notes.insert(0, ", ".join(path.name for path in (*files.values(), index)))
    return report
