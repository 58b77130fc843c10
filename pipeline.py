"""From an input to an output: the steps that commands and batch tasks share. Importing this imports bpy."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any

import bpy

from . import demos
from .core import discovery
from .core.errors import ScaenaError
from .core.parameters import without_none
from .core.report import Report
from .core.shot import Shot
from .export.api import check_options, export_gltf
from .nodes.graph import Shader, node
from .nodes.targets.blender import emit
from .scene.effects import distance_fog
from .scene.files.opening import new_scene, open_scene, save_blend
from .scene.lighting.rigs import set_rig
from .scene.looks import apply_look
from .scene.looks.reading import read_look
from .scene.render import renderer
from .scene.render.options import render_options

# Each demo has to render in minutes on a small machine.
DEMO_CYCLES = {
    "samples": 12,
    "adaptive_threshold": 0.05,
    "max_bounces": 3,
    "caustics_reflective": False,
    "caustics_refractive": False,
}


def _demo(shot: Shot) -> ModuleType:
    return discovery.module(demos.__name__, shot.input, "demo")


def _look(shot: Shot) -> str | None:
    """The look that is asked for, or else a demo's own."""
    if shot.look is None and shot.is_demo and not shot.blockout:
        return str(Path(str(_demo(shot).__file__)).with_name(f"{shot.input}.toml"))
    return shot.look


def check(shot: Shot) -> None:
    """Find the mistakes that should not wait for a large file to open."""
    render_options(shot.size, shot.samples, shot.engine)
    if shot.blockout and shot.set:
        raise ScaenaError("--set changes a look, and --blockout leaves the look out")
    if (look := _look(shot)) is not None:
        read_look(look, shot.set, is_open=shot.is_demo)
    elif shot.set:
        raise ScaenaError("--set changes a look, so it needs --look")


def fit(scene: bpy.types.Scene, shot: Shot) -> None:
    """Store the render options in the scene. This comes before a look, whose camera fits the picture's shape."""
    for owner, name, value in renderer.settings(scene, shot.size, shot.samples, shot.engine):
        setattr(owner, name, value)


def dress(scene: bpy.types.Scene, shot: Shot) -> Report:
    return apply_look(shot.look, scene, **shot.set) if shot.look else Report()


def load(shot: Shot, ignore_problems: bool = False) -> tuple[bpy.types.Scene, Report]:
    """Replace the open file with the shot's scene, in its look."""
    check(shot)
    if shot.is_demo:
        return _load_demo(shot)
    scene = open_scene(shot.input, shot.trust_scripts, ignore_problems, lost := Report())
    fit(scene, shot)
    return scene, joined(lost, dress(scene, shot))


def _load_demo(shot: Shot) -> tuple[bpy.types.Scene, Report]:
    scene, demo = new_scene(), _demo(shot)
    for name, value in (DEMO_CYCLES | demo.CYCLES).items():
        setattr(scene.cycles, name, value)  # pyright: ignore[reportAttributeAccessIssue]
    fit(scene, shot)
    demo.blockout(scene)
    if shot.blockout:
        show_plainly(scene)
        return scene, Report()
    demo.before_look(scene)
    report = dress(scene, replace(shot, look=_look(shot)))
    demo.after_look(scene)
    if distance_fog.is_on(scene):
        distance_fog.set_distance_fog(scene=scene)  # The materials that came after the look get its fog too.
    return scene, report


def show_plainly(scene: bpy.types.Scene) -> None:
    """Grey clay under a white sun. A curve gets a thickness, since a render would not show it otherwise."""
    clay = bpy.data.materials.new("Clay")
    clay.node_tree.nodes.clear()
    grey = node("ShaderNodeBsdfDiffuse", {"Color": (0.36, 0.36, 0.36)})
    emit.write(clay.node_tree, [node("ShaderNodeOutputMaterial", {"Surface": grey.out(Shader)})])
    for data in (ob.data for ob in scene.objects):
        if isinstance(data, bpy.types.Curve | bpy.types.Mesh):
            data.materials.append(clay)
        if type(data) is bpy.types.Curve:
            data.bevel_depth = 0.06
    sky = dict.fromkeys(("zenith", "horizon", "glow"), "#ffffff") | {"fill": 0.55, "backdrop": 0.8}
    set_rig("golden-hour", scene, sun={"color": "#ffffff", "strength": 3.0, "azimuth": 160, "elevation": 48}, sky=sky)


def export_options(**options: object) -> dict[str, Any]:
    return check_options(without_none(options))


def write(
    scene: bpy.types.Scene,
    output: str,
    before: Report,
    progress: Callable[[int, int], object] | None = None,
    ignore_problems: bool = False,
    **export: int | None,
) -> Report:
    """Write what the output's suffix asks for. The report also holds what was done `before`."""
    suffix = Path(output).suffix.lower()
    if suffix == ".blend":
        report = Report(f"Wrote {output}", files=[str(save_blend(output))])
    elif suffix == ".glb":
        tell = progress and (lambda step: progress(round(step.done * 100), 100))
        options = export_options(**export, ignore_problems=ignore_problems)
        report = export_gltf(output, scene=scene, progress=tell, **options)
    else:
        report = renderer.render(output, scene, progress=progress, ignore_problems=ignore_problems)
    return joined(before, report)


def joined(before: Report, report: Report) -> Report:
    earlier = [before.summary, *before.notes] if before.summary else []
    warnings = list(dict.fromkeys(before.warnings + report.warnings))
    return Report(report.summary, earlier + report.notes, warnings, files=report.files)
