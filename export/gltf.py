"""Exports a scene as a GLB. Materials that glTF cannot express are baked, and Blender's exporter writes the file."""

from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np

from ..core.errors import ScaenaError
from ..core.files import PathLike, output_file, together
from ..core.report import Report, listing
from ..core.steps import Step, Steps, within
from ..scene import working_colors
from ..scene.context import current, evaluated, object_mode
from ..scene.effects import coasts, surroundings, weather
from ..scene.files import sources
from ..scene.files.preflight import Preflight, settle
from ..scene.render.timeline import frames_of
from . import (
    blender,
    budget,
    check,
    cutting,
    extras,
    instances,
    layering,
    leaves,
    lightmaps,
    lights,
    rims,
    sidecars,
    tiling,
    water,
)
from .atlases import Atlases
from .glb import Glb
from .options import Options
from .pieces import Job
from .plan import plan
from .scratch import scratch
from .stage import Stage
from .unfogged import key_of

BLURRY = 12  # Texels to a metre.


def write(path: PathLike, options: Options, scene: Any = None) -> Steps[Report]:
    """Export a scene, step by step. No file takes its place before all are written."""
    scene, target = current(scene), output_file(path, [".glb"])
    report, share = Report(), 0.6 if options.check else 1.0
    beside, picture = sidecars.paths(scene, target), target.with_suffix(".check.png")
    files = [target, *beside.values(), *([picture] if options.check else ())]
    sources.protect(files, scene)
    sidecars.protect(beside)
    if options.check:
        check.protect(picture)
    working_colors.catch_up()
    surroundings.update(scene)
    weather.update(scene)
    yield Step(0.0, "Reading the scene")
    with object_mode(), coasts.fresh(scene):
        settle(Preflight(scene, post=False).problems([scene.frame_current]), options.ignore_problems, "export", report)
        with together() as place:
            about = {"settings": sidecars.write(scene, beside, place, report)} if beside else {}
            written = place(target)
            with scratch() as folder:
                yield from within(0.02, share, _export(scene, written, options, about, folder, report))
            if options.check:
                report.notes += yield from within(share, 1.0, check.passing(written, scene, picture))
    report.files = list(map(str, files))
    report.summary = f"Wrote {path} ({target.stat().st_size / 1e6:.1f} MB)"
    report.notes, report.warnings = list(dict.fromkeys(report.notes)), list(dict.fromkeys(report.warnings))
    return report


def _export(
    scene: Any, path: Path, options: Options, about: dict[str, Any], folder: Path, report: Report
) -> Steps[None]:
    frames = frames_of(scene, options.frames) if options.frames else []
    stage = Stage(scene, not options.full_detail)
    if not stage.scene.objects:
        raise ScaenaError(f"Cannot export: scene {scene.name!r} has nothing that renders")
    if frames:
        yield from within(0.0, 0.05, stage.play(frames))
    yield Step(0.05, "Laying out the textures")
    if (counts := budget.thin(stage.cliffs, options.cliff_triangles, scene))[1] < counts[0]:
        report.notes.append("Cliffs were thinned from {:,} to {:,} triangles".format(*counts))
    layering.split(stage)
    leaves.simplify(stage)
    jobs = plan(stage, options, report)
    facts = yield from within(0.05, 0.9, _bake_all(stage, jobs, options, folder, report))
    yield Step(0.9, "Writing the file")
    _tidy(stage, jobs)
    lights.share_out(stage, options.light_tiles, report)
    if options.lightmap:
        lightmaps.add(stage.pieces, report)
    models = instances.prototypes(stage)
    blender.write(stage.scene, path)
    if models:
        evaluated(stage.scene)
    glb = Glb(path)
    instances.write(glb, models, np.array(frames, float).clip(0, None) * scene.render.fps_base / scene.render.fps)
    simplified = {"cliff_triangles": options.cliff_triangles, "full_detail": options.full_detail}
    extras.write(glb, stage, facts, {"format": sidecars.FORMAT, **simplified} | about)
    _describe(stage, jobs, facts, glb, report)
    glb.narrow_colors()
    glb.narrow_uvs()
    glb.rename(stage.names)
    glb.save(path)


def _bake_all(
    stage: Stage, jobs: list[Job], options: Options, folder: Path, report: Report
) -> Steps[dict[str, dict[str, Any]]]:
    """The facts of each baked material, by its stand-in name."""
    spacing, atlases, facts = cutting.prepare(jobs, report), Atlases(stage, options, folder), {}
    ends = np.array([0, *accumulate(job.size for job in jobs)]) / max(sum(job.size for job in jobs), 1)
    for job, start, end in zip(jobs, ends, ends[1:], strict=False):
        steps = tiling.bake(job, stage, options.samples, spacing, folder) if job.tiled else atlases.bake(job)
        facts[job.baked.name] = {"source": key_of(job.material)} | (yield from within(start, end, steps))
        facts |= {each.name: facts[job.baked.name] for each in job.finishes}
    for piece in stage.pieces:
        rims.turn_normals(piece)
    return facts


def _tidy(stage: Stage, jobs: list[Job]) -> None:
    """Take off the UV maps and the materials that nothing reads any more."""
    baked, replaced = {each for job in jobs for each in (job.baked, *job.finishes)}, {job.material for job in jobs}
    for piece in stage.pieces:
        mesh = piece.mesh
        if (worn := piece.materials()) and set(worn) <= baked:
            for name in [layer.name for layer in mesh.uv_layers if not layer.active_render]:
                mesh.uv_layers.remove(mesh.uv_layers[name])
        for index in (index for index, material in enumerate(mesh.materials) if material in replaced):
            mesh.materials[index] = None


def _describe(stage: Stage, jobs: list[Job], facts: dict[str, Any], glb: Glb, report: Report) -> None:
    images, document, lines = glb.image_bytes(), glb.document, []
    for job in jobs:
        own, name = facts[job.baked.name], stage.names[job.baked.name]
        size = sum(length for image, length in images.items() if image.startswith(job.baked.name))
        plain = not size and not job.tiled
        layout = f"a tile of {own['metres']:g} m" if job.tiled else "an atlas"
        line = f"{name}: {layout} at {own['pixels']} px, {own['density']:.3g} to a metre, {size / 1e6:.2f} MB"
        soft = not any(piece.solid for piece in job.pieces) or water.is_sea(job.material)
        if size and own["density"] < BLURRY and not soft:
            report.warnings.append(f"{line}. That looks blurred from near: raise texture_size")
        else:
            lines.append(line if not plain else f"{name}: plain values")
    nodes = sum("mesh" in node for node in document["nodes"])
    total = f"Objects: {nodes:,}. Meshes: {len(document.get('meshes', ())):,}. Triangles: {glb.triangles():,}"
    report.notes[:0] = [f"{total}. Textures: {len(images)}, in {sum(images.values()) / 1e6:.1f} MB", *lines]
    if cards := sorted({stage.names[p.ob.name] for piece in stage.pieces if not piece.solid for p in piece.places}):
        report.notes.append(f"The planes of these effects stand as they face the camera now: {listing(cards, 20)}")
    if any(own.get("additive") for own in facts.values()):
        report.notes.append("glTF cannot add light, so glows are blended, and marked as additive in their extras")
    shining = [ob for ob in stage.copies if ob.type == "LIGHT"]
    if areas := [ob.name for ob in shining if ob.data.type == "AREA"]:
        report.notes.append(f"Area lights became wide spots: {listing(areas)}")
    if glb.lights():
        report.notes.append("Lights have the power of this frame, and fall off as the inverse square")
    if stage.simpler:
        report.notes.append(f"These are at their game level: {listing(stage.simpler)}")
    if stage.frozen:
        report.warnings.append(f"Exported in their current pose: {listing(list(dict.fromkeys(stage.frozen)))}")
    report.warnings += [f"glTF cannot hold {what}, so {name!r} is without" for name, what in stage.left_out.items()]
