"""The files beside a GLB, for what glTF cannot hold: the sky, the fog, the view transform and the lens."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ..core import signatures
from ..core.files import output_file
from ..core.integrity import check_written
from ..core.report import Report
from ..nodes.targets.blender import flattening, working_space
from ..nodes.targets.blender.patches import distance_fog as fog_patch
from ..presets import cube
from ..scene.context import evaluated
from ..scene.effects import distance_fog
from ..scene.grading.grade import save_cube
from ..scene.lens import views
from ..scene.lens.editing import lens_settings, view_node
from ..scene.lighting import day
from ..scene.render.results import render_to
from . import textures
from .scratch import scratch
from .studio import alone, empty_scene

FORMAT = 1
STOPS = (-12.0, 4.0)  # The scene-linear range of the view's table, as powers of two.
LATTICE = 33
SKY_WIDTH = 512
SUFFIXES = {
    "settings": ".json",
    "grade": ".cube",
    "view": ".view.cube",
    "sky": ".sky.hdr",
    "background": ".background.hdr",
}
_SETTINGS = re.compile(rb'"generator":\s*"Scaena"')
_UNSIGNED = re.compile(rb"# Scaena |#\?RADIANCE\s+FORMAT=\S+\s+-Y 256 \+X 512\n")
_VIEW = ("gamma", "use_white_balance", "white_balance_temperature", "white_balance_tint")


def paths(scene: bpy.types.Scene, glb: Path) -> dict[str, Path]:
    """The files that go beside the scene's GLB, by what they hold."""
    lens = lens_settings(scene)
    if not (scene.world or lens or distance_fog.is_on(scene)):
        return {}
    wanted = {"grade": lens and not lens["parameters"]["lut_space"], "sky": scene.world, "background": scene.world}
    return {key: glb.with_suffix(suffix) for key, suffix in SUFFIXES.items() if wanted.get(key, True)}


def protect(files: Mapping[str, Path]) -> None:
    """Refuse to replace a file that no export wrote, such as the user's own LUT or sky."""
    listed = signatures.read_index(files["settings"]).get("files") if files else None
    for key, path in files.items():
        start = signatures.head(output_file(path, [path.suffix]))
        # Earlier versions did not sign their files, so those are known by the list and by their headers.
        is_earlier = isinstance(listed, dict) and key in listed and bool(_UNSIGNED.match(start))
        if not (signatures.is_free(path) or is_earlier or (key == "settings" and _SETTINGS.search(start))):
            raise signatures.foreign(path, "choose another name for the GLB")


def show_like(target: Any, scene: bpy.types.Scene) -> None:
    """Give `target` the view transform that the scene's pictures get, also where a lens holds it."""
    own, view = views.view_settings(scene), target.view_settings
    chosen = node.view_settings if (node := view_node(scene)) and views.is_held(scene) else own
    with suppress(TypeError):  # A view that only another display has.
        view.view_transform, view.look = chosen.view_transform, chosen.look
    for name in (*_VIEW, "exposure"):
        setattr(view, name, getattr(own, name))
    target.render.dither_intensity = 0


def _view_table(scene: bpy.types.Scene, path: Path) -> None:
    with scratch() as folder:
        show_like(darkroom := empty_scene(scene), scene)
        darkroom.view_settings.exposure, darkroom.render.image_settings.color_depth = 0, "16"
        pixels = np.ones((LATTICE**3, 4), np.float32)
        stops = cube.identity(LATTICE).reshape(-1, 3) * (STOPS[1] - STOPS[0]) + STOPS[0]
        pixels[:, :3] = working_space.pixels_from_rec709(2**stops)
        image: Any = bpy.data.images.new("Scaena View", LATTICE**2, LATTICE, float_buffer=True)
        image.pixels.foreach_set(pixels.ravel())
        image.save_render(str(folder / "view.png"), scene=darkroom)
        check_written(folder / "view.png")
        shown = textures.load(folder / "view.png")[..., :3].reshape((LATTICE,) * 3 + (3,))
    cube.write(path, shown, f"Scaena view: takes log2 of scene-linear values from {STOPS[0]:g} to {STOPS[1]:g}")


def _panorama(scene: Any, path: Path, as_light: bool) -> None:
    with scratch():
        dome = empty_scene(scene)
        dome.world = scene.world.copy()
        if as_light and dome.world.node_tree:
            flattening.as_light(dome.world)
        dome.world.cycles.sampling_method = "NONE"
        lens: Any = bpy.data.cameras.new("Scaena Sky")
        lens.type, lens.panorama_type = "PANO", "EQUIRECTANGULAR"
        dome.camera = bpy.data.objects.new("Scaena Sky", lens)
        dome.camera.rotation_euler = (np.pi / 2, 0, -np.pi / 2)  # East is in the middle, as in Blender's own maps.
        dome.collection.objects.link(dome.camera)
        dome.render.resolution_x, dome.render.resolution_y, dome.cycles.samples = SKY_WIDTH, SKY_WIDTH // 2, 1
        dome.render.image_settings.file_format = "HDR"
        with alone(dome):
            render_to(dome, path)
        textures.convert_hdr(path)


def _fog(scene: bpy.types.Scene) -> dict[str, Any] | None:
    if not distance_fog.is_on(scene):
        return None
    values = {
        name: scene.get(fog_patch.key(name), each.check(each.default)) for name, each in distance_fog.PARAMETERS.items()
    }
    if fog_patch.key("color") in scene:
        values["color"] = working_space.pixels_to_rec709(np.array(values["color"]))
    if values.pop("daylight") and (air := day.fog_color(scene)):
        # An engine's fog has one colour all round.
        own = np.multiply(values["color"], values["brightness"])
        mixed = own + (working_space.pixels_to_rec709(np.array(air[:3])) - own) * air[3]
        values |= {"color": mixed / max(*mixed, 1.0), "brightness": max(*mixed, 1.0)}
    return {name: np.asarray(value, float).tolist() for name, value in values.items()}


def _mirror(scene: bpy.types.Scene) -> float | None:
    """The height of the wet ground or the water that a level plane probe marks."""
    for each in evaluated(scene).object_instances if bpy.data.lightprobes else ():
        is_plane = each.object.type == "LIGHT_PROBE" and each.object.data.type == "PLANE"
        if is_plane and each.matrix_world.col[2].xyz.normalized().z > 0.999:
            return round(each.matrix_world.translation.z, 4)
    return None


def write(scene: bpy.types.Scene, names: Mapping[str, Path], place: Callable[[Path], Path], report: Report) -> str:
    """Write the files that `paths` names, each to where `place` says. Returns the name of the one that lists them."""
    files, staged = dict[str, str](), list[Path]()

    def target(key: str) -> Path:
        files[key] = names[key].name
        staged.append(place(names[key]))
        return staged[-1]

    lens, view = lens_settings(scene), views.view_settings(scene)
    if lens and lens["parameters"]["lut_space"]:
        report.warnings.append(
            f"The grade is left out: its LUT takes {lens['parameters']['lut_space']}, not display values"
        )
    elif lens:
        save_cube(target("grade"), scene=scene)
    if view.use_curve_mapping:
        report.warnings.append("The view's curves are left out")
    _view_table(scene, target("view"))
    for key in ("sky", "background") if scene.world else ():
        _panorama(scene, target(key), as_light=key == "sky")
    for path in staged:
        signatures.sign(path)
    settings = {
        "generator": "Scaena",
        "format": FORMAT,
        "files": dict(files),
        "camera": scene.camera and scene.camera.name,
        "exposure": view.exposure,
        "view_stops": STOPS,
        "lens": lens
        and {name: value for name, value in lens["parameters"].items() if name not in ("lut", "lut_space")},
        "fog": _fog(scene),
        "mirror": _mirror(scene),
    }
    target("settings").write_text(json.dumps(settings, indent=2) + "\n", encoding="utf-8")
    report.notes.append(f"glTF holds no sky, fog or lens, so they are beside it: {', '.join(files.values())}")
    return files["settings"]
