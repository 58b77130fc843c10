"""Compares an imported GLB with the scene material by material, through close-ups of the real surfaces.

Nothing here goes through the flat bake, so a fault in that shows.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import bpy
import numpy as np
from mathutils import Matrix

from ..core.srgb import encoded
from ..core.steps import Step, Steps
from ..nodes.graph import Float, Vector, dot, node, normalize, shading, vec
from ..nodes.targets.blender import flattening, passes, portable
from ..nodes.targets.blender.working_space import pixels_to_rec709
from ..scene.context import evaluated
from ..scene.meshes import Array, normal_matrix, read, triangle_areas, unit
from . import sheets
from .charts import sums
from .facings import weighted_median
from .pieces import Piece, stand_up
from .scratch import scratch
from .studio import Studio, empty_scene, studio
from .subjects import REGION, Subject, aimed, regions, subjects_in
from .unfogged import name_of

CHANNELS = ("colour", "roughness", "normal")
MEAN_LIMIT, TAIL_LIMIT = 3.0, 12.0  # Levels of 255: on average, and at the 95th percentile.
PATCHES, PATCH, FINE = 4, 16, 12  # For an atlas: so many patches, of so many texels, with so many pixels to a texel.
REGIONS, LOOKS, GRID, SAMPLES = 4, 4, 44, 12  # For a tile: so many regions, each in so many looks at a grid of texels.
FEWEST, AMPLE = 200, 2000  # Texels that tell a mean and a contrast at all, and to about a level.
LIMB_FACES = 10  # A probe of bark is so many faces wide. In a wider one, limbs would fill too few pixels to measure.
SQUARE_ON = 0.6  # The cosine of a face's angle to a probe. At a slant, a pixel would span more than a texel.
_PASSES = ("facts", "normal", "smooth", "place")


class Match(NamedTuple):
    """How far one channel of one material is off, in levels of 255."""

    material: str
    channel: str
    mean: float
    tail: float

    @property
    def passes(self) -> bool:
        return self.mean <= MEAN_LIMIT and self.tail <= TAIL_LIMIT


def _revealed(material: Any, bump_pixels: float | None = None) -> Any:
    """A copy that emits its colour, and puts out its roughness and normal, and where it is.

    The scene's materials get `bump_pixels`. The file's also put out their texel density.
    """
    copy = material.copy()
    if bump_pixels:
        flattening.widen_bumps(copy, bump_pixels)
    for image in (n for n in copy.node_tree.nodes if n.type == "TEX_IMAGE" and not bump_pixels):
        image.interpolation = "Closest"
    values, uv = flattening.channels(copy)[0], shading.coordinates("UV")
    density = 1.0 if bump_pixels else material["scaena"]["density"]
    geometry = node("ShaderNodeNewGeometry")
    shown = {
        "facts": vec((1 - geometry.out(Float, "Backfacing")) * density, values["surface"].x, values.get("alpha", 1.0)),
        "normal": normalize(values.get("normal", shading.normal())),
        "smooth": shading.normal(),
        "place": vec(uv.x, uv.y, dot(shading.position(), geometry.out(Vector, "Incoming"))),
    }
    passes.put_out(copy, values["color"], shown)
    return copy


def _look(camera: Studio, frame: Matrix, width: float, size: int, samples: int, blur: float) -> dict[str, Array]:
    """Each pass, with a row for each pixel."""
    camera.camera.matrix_world, camera.lens.ortho_scale = frame @ Matrix.Translation((0, 0, width * 0.02)), width
    camera.lens.clip_start, camera.lens.clip_end = width * 1e-3, width
    camera.blur(blur)
    return {name: planes[:3].reshape(3, -1).T.copy() for name, planes in camera.shoot(size, size, samples).items()}


def _values(shot: dict[str, Array]) -> Array:
    """Colour, roughness, normal, and the normal without relief."""
    color = pixels_to_rec709(shot["shown"]) / np.maximum(shot["facts"][:, 2:], 1e-3)
    return np.column_stack([color, shot["facts"][:, 1], shot["normal"], shot["smooth"]])


def _levels(values: Array) -> Array:
    """Colour, roughness, normal and tilt. A mean of normals is made a unit long again, as a texture's are."""
    normal, smooth = unit(values[:, 4:7]), unit(values[:, 7:])
    return np.column_stack([encoded(values[:, :3]), values[:, 3].clip(0, 1), normal / 2, (normal - smooth) / 2]) * 255


def _width(subject: Subject) -> float:
    """Of a probe, in metres."""
    if subject.facts["layout"] != "tile":
        return PATCH / subject.facts["density"]
    areas = triangle_areas(subject.corners)
    width = min(max(REGION, subject.facts["metres"]), 1.5 * float(areas.sum()) ** 0.5)
    if not portable.follows_limbs(subject.source):
        return width
    return min(width, LIMB_FACES * weighted_median(2 * areas / (sheets.longest(subject.corners) + 1e-12), areas))


def _grid(subject: Subject) -> int:
    """Pixels across a probe: more, if the faces fill little of it."""
    width, middles, areas = _width(subject), subject.corners.mean(axis=1), triangle_areas(subject.corners)
    spots = (np.array(frame.translation) for frame in aimed(subject.corners, 9))
    near = np.median([areas[np.linalg.norm(middles - spot, axis=1) < width / 2].sum() for spot in spots])
    return int(GRID * np.clip(width / np.sqrt(near * 2 + 1e-9), 1, 3))


class _Bench(NamedTuple):
    """Sees the same points in the scene and in the file."""

    subject: Subject
    before: Studio
    after: Studio

    def see(self, frame: Matrix, width: float, size: int, samples: int) -> list[Array]:
        """For the pixels that show the subject: the scene's values, the file's, and the file's UVs."""
        baked = _look(self.after, frame, width, size, 1, 0.0)
        # A material's tiles may differ in density. The one that fills most of the picture is compared.
        found, counts = np.unique(baked["facts"][:, 0], return_counts=True)
        density = found[(counts * (found > 0)).argmax()] or self.subject.facts["density"]
        baked["facts"][:, 0] = baked["facts"][:, 0] == density
        texel = size / (width * density) if samples > 1 else 0.0
        real = _look(self.before, frame, width, size, samples, texel)
        # On a flat face the file's own normals may lean, to show a worn edge, and that counts as relief.
        flat = np.linalg.norm(real["smooth"], axis=1) > 0.9995
        baked["smooth"] = np.where(flat[:, None], real["smooth"], baked["smooth"])
        both = real["smooth"] @ np.array(frame)[:3, 2] > SQUARE_ON
        both &= abs(real["place"][:, 2] - baked["place"][:, 2]) < 1 / density
        for shot in (real, baked):
            both &= (shot["facts"][:, 0] > 0.999) & (shot["facts"][:, 2] > 0.5)
        return [*(_values(shot)[both] for shot in (real, baked)), baked["place"][both, :2]]

    def per_texel(self) -> Iterator[Array]:
        pixels, count = self.subject.facts["pixels"], 0
        for done, frame in enumerate(aimed(self.subject.corners, PATCHES * 3)):
            if done >= PATCHES and count >= FEWEST:
                return
            real, baked, uv = self.see(frame, _width(self.subject), PATCH * FINE, 1)
            _, texel, counts = np.unique(np.floor(uv * pixels) @ (1, pixels), return_inverse=True, return_counts=True)
            if (whole := counts >= FINE * FINE * 0.85).any():
                count += int(whole.sum())
                means = ((sums(texel, values) / counts[:, None])[whole] for values in (real, baked))
                yield abs(np.subtract(*map(_levels, means)))[:, :7]

    def per_region(self) -> Iterator[Array]:
        """The differences of the means, and of the contrasts. A normal's contrast is that of its tilt off the face."""
        seen, width, grid = [], _width(self.subject), _grid(self.subject)
        # A close probe holds one patch of lichen, so it takes more of them to tell a mean.
        looks = LOOKS * 4 if portable.follows_limbs(self.subject.source) else LOOKS
        for region in regions(self.subject.corners, REGIONS):
            for done, frame in enumerate(aimed(region, LOOKS * 4), 1):
                seen.append(self.see(frame, width, grid, SAMPLES)[:2])
                count = sum(len(real) for real, _ in seen)
                if count >= AMPLE and (done >= looks or count * (width / grid) ** 2 > REGION * REGION * 1.5):
                    break
            real, baked = (_levels(np.concatenate(side)) for side in zip(*seen, strict=True))
            if len(real) >= FEWEST:
                contrast = np.delete(real.std(axis=0) - baked.std(axis=0), np.s_[4:7])
                yield abs(np.array([(real - baked).mean(axis=0)[:7], contrast]))
                seen = []


def _unstretched(ob: Any) -> Any:
    """Cycles squashes a normal map along with its object. Engines do not, as glTF says, so the mesh takes the scale."""
    linear = np.array(ob.matrix_world)[:3, :3]
    if np.ptp(stretch := np.linalg.svd(linear, compute_uv=False)) < 0.01 * stretch.max():
        return ob
    mesh, normals = ob.data.copy(), unit(read(ob.data.corner_normals, "vector", 3) @ normal_matrix(linear))
    mesh.transform(ob.matrix_world)
    if np.linalg.det(linear) < 0:
        normals = -normals  # Its faces are now inside out, and Cycles turns their normals back.
    if stored := mesh.attributes.get("custom_normal"):
        mesh.attributes.remove(stored)
    mesh.attributes.new("custom_normal", "FLOAT_VECTOR", "CORNER").data.foreach_set("vector", normals.ravel())
    return bpy.data.objects.new(ob.name, mesh)


@contextmanager
def _dressed(meshes: set[Any], copies: dict[Any, Any]) -> Iterator[None]:
    """For the block, the meshes wear the `copies` of their materials, and a blank in place of all others."""
    worn, blank = {mesh: list(mesh.materials) for mesh in meshes}, bpy.data.materials.new("Scaena Blank")
    passes.put_out(blank, (0.0, 0.0, 0.0))
    try:
        for mesh, materials in worn.items():
            for index, material in enumerate(materials):
                mesh.materials[index] = copies.get(material, blank)
        yield
    finally:
        for mesh, materials in worn.items():
            for index, material in enumerate(materials):
                mesh.materials[index] = material


def _errors(subject: Subject, pieces: list[Piece], like: Any) -> list[Array]:
    """Each side gets a scene of only the objects in question, since Cycles visits them all for every render."""
    source, tiled = subject.source, subject.facts["layout"] == "tile"
    # A bump looks as far as its samples lie apart, so that their mean is the slope of the texel, and not noise.
    bump_pixels = _grid(subject) / (_width(subject) * subject.facts["density"] * SAMPLES**0.5) if tiled else FINE / 8
    if not flattening.needs_real_mesh(source):
        pieces = [piece for piece in pieces if source in piece.mesh.materials[:]]
    with scratch():
        real, baked = stand_up(pieces, like)[0], empty_scene(like)
        for ob in subject.objects:
            baked.collection.objects.link(_unstretched(ob))
        copies = {source: _revealed(source, bump_pixels)} | {each: _revealed(each) for each in subject.materials}
        meshes = {piece.mesh for piece in pieces} | {ob.data for ob in baked.objects}
        with _dressed(meshes, copies), studio(real, _PASSES) as before, studio(baked, _PASSES) as after:
            bench = _Bench(subject, before, after)
            return list(bench.per_region() if tiled else bench.per_texel())


def compare(pieces: list[Piece], imported: Any, like: Any) -> Steps[list[Match]]:
    """`pieces` are the scene's, and `imported` a scene of the GLB."""
    evaluated(imported)
    solid, matches = [piece for piece in pieces if piece.solid], list[Match]()
    for done, subject in enumerate(subjects := list(subjects_in(solid, imported))):
        yield Step(done / len(subjects), f"Checking {name_of(subject.source)}")
        matches += _matches(subject, _errors(subject, solid, like))
    return matches


def _matches(subject: Subject, errors: list[Array]) -> list[Match]:
    name = f"{name_of(subject.source)} ({subject.facts['layout']})"
    if not errors:
        return [Match(name, "", 0.0, 0.0)]
    parts = zip(CHANNELS, np.split(np.concatenate(errors), (3, 4), axis=1), strict=True)
    return [Match(name, channel, float(part.mean()), float(np.percentile(part, 95))) for channel, part in parts]
