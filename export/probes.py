"""Compares an imported GLB with the scene material by material, through small close-ups of the real surfaces.

Nothing here goes through the flat bake, so a fault in that shows.
"""

from typing import Any, NamedTuple

import bpy
import numpy as np
from mathutils import Matrix, Vector

from ..core.steps import Step, Steps
from ..nodes.graph import normalize, passes, shading, vec
from ..nodes.surface import flattening
from ..scene.context import evaluated
from ..scene.meshes import Array, read, unit
from . import sheets, textures
from .charts import sums
from .pieces import Piece, stand_up
from .studio import Studio, studio

CHANNELS = ("colour", "roughness", "normal")
MEAN_LIMIT, TAIL_LIMIT = 3.0, 12.0  # Levels of 255: on average, and at the 95th percentile.
PATCHES, PATCH, FINE = 4, 24, 4  # For an atlas: so many patches, of so many texels, with so many pixels to a texel.
REGIONS, GRID, SAMPLES = 5, 40, 8  # For a tile: so many regions, each seen at a grid of texels.
REGION = 6.0  # Metres, or the tile's side if that is more.
_PASSES = ("facts", "normal", "uv")


class Match(NamedTuple):
    """How far one channel of one material is off, in levels of 255."""

    material: str
    channel: str
    mean: float
    tail: float

    @property
    def passes(self) -> bool:
        return self.mean <= MEAN_LIMIT and self.tail <= TAIL_LIMIT


class _Probe(NamedTuple):
    matrix: Matrix
    width: float


def _revealed(material: Any, number: float, bump_share: float = 1.0, is_import: bool = False) -> Any:
    """A copy that emits its colour, and puts out its number, roughness, normal and UVs."""
    copy = material.copy()
    flattening.narrow_bumps(copy, bump_share)
    for image in (n for n in copy.node_tree.nodes if n.type == "TEX_IMAGE" and is_import):
        image.interpolation = "Closest"
    values = flattening.channels(copy)[0]
    facts = vec(number, values["surface"].x, values.get("alpha", 1.0))
    normal = normalize(values.get("normal", shading.normal()))
    passes.put_out(copy, values["color"], {"facts": facts, "normal": normal, "uv": shading.coordinates("UV")})
    return copy


def _aimed(objects: list[Any], material: Any, width: float, count: int) -> list[_Probe]:
    """Cameras square to faces of a material, spread over its area."""
    corners = []
    for ob in objects:
        if slots := [index for index, other in enumerate(ob.data.materials) if other == material]:
            triangles, matrix = ob.data.loop_triangles, np.array(ob.matrix_world)
            own = np.isin(read(triangles, "material_index", dtype=np.int32), slots)
            local = read(ob.data.vertices, "co", 3)[read(triangles, "vertices", 3, np.int32)[own]]
            corners.append((local @ matrix[:3, :3].T + matrix[:3, 3])[:, :: -1 if np.linalg.det(matrix) < 0 else 1])
    found = np.concatenate(corners) if corners else np.zeros((0, 3, 3))
    # A vast face counts as a region's worth, or the open sea would get every probe.
    ends = np.cumsum(np.minimum(sheets.areas(found), REGION * REGION))
    if not len(ends) or not ends[-1]:
        return []
    probes = []
    for a, b, c in found[np.searchsorted(ends, (np.arange(count) + 0.5) / count * ends[-1])]:
        normal = unit(np.cross(b - a, c - a))
        # Turned, so that its pixels never fall in step with texels or courses.
        turn = Vector(normal.tolist()).to_track_quat("Z", "Y").to_matrix().to_4x4() @ Matrix.Rotation(0.4636, 4, "Z")
        probes.append(_Probe(Matrix.Translation((a + b + c) / 3 + normal * (width * 0.05)) @ turn, width))
    return probes


def _look(camera: Studio, probe: _Probe, size: int, samples: int, blur: float) -> tuple[Array, Array, Array]:
    """For each pixel: colour, roughness and normal; the number of the material, or 0 where clear; and UVs."""
    camera.camera.matrix_world, camera.lens.ortho_scale = probe.matrix, probe.width
    camera.lens.clip_start, camera.lens.clip_end = probe.width * 1e-3, probe.width * 0.15
    if (cycles := camera.scene.cycles).filter_width != np.float32(blur):
        cycles.pixel_filter_type, cycles.filter_width = "GAUSSIAN", blur
    shot = {name: planes.reshape(4, -1).T for name, planes in camera.shoot(size, size, samples).items()}
    number, roughness, alpha = shot["facts"][:, :3].T
    color = shot["shown"][:, :3] / np.maximum(alpha, 1e-3)[:, None]
    return np.column_stack([color, roughness, shot["normal"][:, :3]]), number * (alpha > 0.5), shot["uv"][:, :2]


def _levels(values: Array) -> Array:
    return np.column_stack([textures.srgb(values[:, :3]), values[:, 3].clip(0, 1), unit(values[:, 4:]) / 2]) * 255


def _per_texel(real: Array, baked: Array, uv: Array, pixels: int) -> Array:
    _, texel, counts = np.unique(np.floor(uv * pixels) @ (1, pixels), return_inverse=True, return_counts=True)
    whole = counts >= FINE * FINE * 0.75
    return abs(np.subtract(*(_levels((sums(texel, values) / counts[:, None])[whole]) for values in (real, baked))))


def _per_region(real: Array, baked: Array) -> Array:
    """The differences of the means, and of the contrasts."""
    (a, b), (c, d) = ((levels.mean(axis=0), levels.std(axis=0)) for levels in (_levels(real), _levels(baked)))
    return abs(np.array([a - c, b - d]))


def compare(pieces: list[Piece], imported: Any, like: Any) -> Steps[list[Match]]:
    """`pieces` are the scene's, and `imported` a scene of the GLB. The materials of both are replaced."""
    evaluated(imported)
    solid = [piece for piece in pieces if piece.solid]
    scene, sources = stand_up(solid, like)[0], {m.name_full: m for piece in solid for m in piece.materials()}
    meshes = [ob for ob in imported.objects if ob.type == "MESH"]
    worn = dict.fromkeys(material for ob in meshes for material in ob.data.materials if material)
    facts = {m: m["scaena"].to_dict() for m in worn if "scaena" in m and m["scaena"]["source"] in sources}
    facts = {material: own for material, own in facts.items() if own["density"]}
    shown = [ob for ob in meshes if facts.keys() & set(ob.data.materials)]
    for ob in set(meshes) - set(shown):
        ob.hide_render = True
    # A shared mesh is baked as it looks at its first place, and the report says so.
    firsts = np.array([piece.matrix[:3, 3] for piece in solid]).reshape(-1, 3)
    first = [ob for ob in shown if ob.data.users == 1 or _is_first(ob, firsts)]
    blank, matches = bpy.data.materials.new("Scaena Blank"), []
    passes.put_out(blank, (0.0, 0.0, 0.0))
    plans, shares, numbers = {}, {}, {source: number for number, source in enumerate(sources.values(), 1)}
    for material, own in facts.items():
        tiled = own["layout"] == "tile"
        width = max(REGION, own["metres"]) if tiled else PATCH / own["density"]
        plans[material] = _aimed(first, material, width, REGIONS if tiled else PATCHES)
        if tiled:
            shares[sources[own["source"]]] = min(GRID / (width * own["density"]), 1.0)
    # All at once, since each change of material makes Cycles read the scene again.
    copies = {
        m: _revealed(m, numbers[m], shares.get(m, 1.0)) for m in {sources[own["source"]] for own in facts.values()}
    }
    copies |= {
        m: _revealed(m, numbers[sources[own["source"]]] + 0.5 * (own["layout"] == "tile"), is_import=True)
        for m, own in facts.items()
    }
    for mesh in {piece.mesh for piece in solid} | {ob.data for ob in shown}:
        for index, material in enumerate(mesh.materials):
            mesh.materials[index] = copies.get(material, blank)
    imported.world = None
    with studio(scene, _PASSES) as before, studio(imported, _PASSES) as after:
        for done, (material, own) in enumerate(facts.items()):
            source, tiled, errors = sources[own["source"]], own["layout"] == "tile", []
            number, texel = numbers[source], shares[source] if tiled else 0.0
            for probe in plans[material]:
                yield Step(done / len(facts), f"Checking {source.name}")
                size = GRID if tiled else PATCH * FINE
                # A Gaussian of this width spreads as much as a texel does.
                real, real_number, _ = _look(before, probe, size, SAMPLES if tiled else 1, max(texel * 1.15, 0.01))
                baked, baked_number, uv = _look(after, probe, size, 1, 0.01)
                both = (abs(real_number - number) < 1e-3) & (abs(baked_number - number - 0.5 * tiled) < 1e-3)
                if tiled and both.mean() > 0.15:
                    errors.append(_per_region(real[both], baked[both]))
                elif not tiled and both.any():
                    errors.append(_per_texel(real[both], baked[both], uv[both], own["pixels"]))
            name = f"{source.name} ({own['layout']})"
            if errors and len(found := np.concatenate(errors)):
                for channel, part in zip(CHANNELS, np.split(found, (3, 4), axis=1), strict=True):
                    matches.append(Match(name, channel, float(part.mean()), float(np.percentile(part, 95))))
            else:
                matches.append(Match(name, "", 0.0, 0.0))
    return matches


def _is_first(ob: Any, firsts: Array) -> bool:
    return bool((abs(firsts - np.array(ob.matrix_world.translation)).max(axis=1) < 1e-3).any())
