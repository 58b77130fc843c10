"""From a scan's files to its material."""

from collections.abc import Mapping
from dataclasses import replace

import bpy
import numpy as np

from ....core.errors import blaming, warn
from ....core.files import PathLike
from ....core.report import Report
from ....core.srgb import decoded, encoded
from ....nodes.surface.recipes import recipe
from ....nodes.surface.scans import SIZE, Scan, scan_material
from ....nodes.targets.blender import working_space
from ....nodes.targets.blender.assembly import assemble
from ...context import all_or_nothing
from ...meshes import Array
from . import images, relief
from .files import ScanFiles, find_maps
from .lattice import SIDE, find_lattice, likeness

ROUGHNESS = 0.7  # Of a scan that has no map of it.
FACE = 70  # The percentile of the heights that counts as the face, below which overlays find joints and pits.
FLAT = 1e-6  # Less relief than this share of the width is none.
TONE_SIDE = 24  # Pixels of the map that holds the broad tones.
DARKEST = 0.004  # The colour is divided by that map.
_SURFACE = ("occlusion", "roughness", "metallic")


def load_scan(source: PathLike, **parameters: object) -> bpy.types.Material:
    """A new material from a folder of PBR maps, named as Poly Haven or ambientCG name them. The maps are packed.

    `source` may also be one of the maps, to pick a scan or a resolution. `size` is the scan's width in metres. Like
    `create_material` it takes the material's other parameters, a `variant`, a `mapping` and overlays.
    """
    material, report = scanned(source, parameters)
    warn(report)
    return material


def scanned(source: PathLike, parameters: Mapping[str, object]) -> tuple[bpy.types.Material, Report]:
    """`load_scan`, with a report of what was found."""
    files = find_maps(source)
    with blaming(str(source)):
        size = replace(SIZE, name="size").check(parameters.get("size", files.size or SIZE.default))
    blank = Scan(files.name, (), size, 1.0, (0.5, 0.5, 0.5), ROUGHNESS)
    recipe(scan_material(blank.dumps()) or "", parameters)  # A misspelling should not wait for large maps to be read.
    with all_or_nothing():
        scan = _measured(files, blank)
        wanted = recipe(scan_material(scan.dumps()) or "", parameters)
        material = assemble(wanted)
    material.diffuse_color = (*working_space.from_rec709(scan.color), 1.0)
    report = Report(f"Made {material.name!r}, {wanted.values['size']:g} m wide", [_layout(wanted.values)])
    report.notes += [f"{role.capitalize()}: {path.name}" for role, path in sorted(files.maps.items())]
    if not (files.size or "size" in parameters or parameters.get("variant")):
        report.warnings.append(
            f"The files of {files.name} do not say how wide it is, so it is {size:g} m: set its size"
        )
    return material, report


def _layout(values: Mapping[str, object]) -> str:
    ways = {"columns": "sideways", "rows": "up and down"}
    words = {0: "freely {way}", 1: "not {way}"}
    moves = (words.get(n := int(str(values[key])), "by {n} {key}").format(way=ways[key], n=n, key=key) for key in ways)
    return f"Patches move {', and '.join(moves)}"


def _measured(files: ScanFiles, scan: Scan) -> Scan:
    """Pack the maps, and fill in what they show."""
    stem, color = f"{files.name}_scan".replace("-", "_"), images.read(files.maps["color"])
    shape, small = color.shape[:2], _shrunk(color)
    del color
    linear = small if files.maps["color"].suffix.lower() in (".exr", ".hdr") else decoded(small)
    red, green, blue = linear.mean(axis=(0, 1)).astype(float).round(5).tolist()
    scan, detail = replace(scan, aspect=shape[1] / shape[0], color=(red, green, blue)), small.mean(axis=2)
    maps = {role: files.maps[role] for role in ("color", "opacity", "emission") if role in files.maps}
    keys = {role: images.pack(f"{stem}_{role}", path, is_data=role == "opacity") for role, path in maps.items()}
    tone = encoded(_shrunk(linear, TONE_SIDE).clip(DARKEST, None))
    keys["tone"] = images.pack(f"{stem}_tone", images.png(tone), is_data=False)
    if surface := _surface(files, shape):
        keys["surface"] = images.pack(f"{stem}_surface", surface, is_data=True)
    if (height := _height(files, shape)) is not None and (depth := float(np.ptp(height))) > FLAT:
        height = (height - height.min()) / depth
        keys["height"] = images.pack(f"{stem}_height", images.png(height), is_data=True)
        detail = _shrunk(height)
        face, deviation = float(np.percentile(detail, FACE)), float(height.std())
        scan = replace(scan, depth=depth, face=face, deviation=deviation)
    lattice = find_lattice(detail)
    scan = replace(scan, maps=tuple(keys.items()), **lattice._asdict(), likeness=likeness(small.mean(axis=2), lattice))
    return replace(scan, tone_likeness=likeness(tone.mean(axis=2), lattice, broad=0.1))


def _shrunk(pixels: Array, side: int = SIDE) -> Array:
    """Averaged down to at most `side` pixels each way, over the whole of the map so that it still repeats."""
    for axis in (0, 1):
        if (count := pixels.shape[axis]) > side:
            edges = np.linspace(0, count, side + 1).astype(int)
            widths = np.expand_dims(np.diff(edges), [each for each in range(pixels.ndim) if each != axis])
            pixels = np.add.reduceat(pixels, edges[:-1], axis) / widths.astype(np.float32)
    return pixels


def _surface(files: ScanFiles, shape: tuple[int, ...]) -> bytes | None:
    """Occlusion, roughness and metalness in one map, which costs one lookup."""
    if not files.maps.keys() & {"surface", *_SURFACE}:
        return None
    if "surface" in files.maps:
        packed = images.read(files.maps["surface"], shape)
    else:
        packed = np.tile(np.array((1.0, ROUGHNESS, 0.0), np.float32), (*shape, 1))
    for channel, role in enumerate(_SURFACE):
        if role in files.maps:
            packed[..., channel] = images.read(files.maps[role], shape)[..., 0]
    return images.png(packed)


def _height(files: ScanFiles, shape: tuple[int, ...]) -> Array | None:
    displacement = images.read(files.maps["height"], shape)[..., 0].copy() if "height" in files.maps else None
    if displacement is not None and files.size and files.depth is not None:
        return relief.from_displacement(displacement, files.depth / files.size)
    if "normal" in files.maps:
        return relief.from_normals(images.read(files.maps["normal"], shape), files.green_up, displacement)
    return None if displacement is None else relief.from_displacement(displacement, None)
