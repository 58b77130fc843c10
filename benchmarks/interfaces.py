"""Each feature through Python, its button and the command line, on a small and a large input.

python benchmarks/interfaces.py [FEATURE ...]
"""

import sys
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path
from shlex import quote, split
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import _inputs as inputs
import bpy
from _timing import child_seconds, cpu_seconds

import scaena
from scaena.scene.files.opening import open_scene, save_blend

type Work = Callable[[], object]


class Size(NamedTuple):
    houses: int
    block: tuple[float, float]  # Width and height in metres, of what takes the cliff and the plaque.
    words: int
    lut: int
    picture: tuple[int, int]
    frames: int
    tile: int


SIZES = {
    "small": Size(15, (12, 6), 1, 17, (640, 360), 1, 256),
    "large": Size(3000, (150, 25), 100, 65, (1920, 1080), 6, 1024),
}


class Feature(NamedTuple):
    """`before` prepares the town, and is not timed."""

    call: Work
    button: Work
    command: str
    before: Work = lambda: None


def features(size: Size) -> dict[str, Feature]:
    ops, context, here, text = bpy.ops.scaena, bpy.context, Path.cwd(), inputs.prose(size.words)
    edit, preview = "in.blend -o out.blend", {"size": (160, 90), "samples": 1}

    def block() -> None:
        inputs.block(*size.block)

    def look() -> None:
        scaena.apply_look("wet-night", build=False)

    def look_button() -> None:
        context.window_manager.scaena_build = False
        ops.apply_look(look="wet-night")

    def marble() -> None:
        scaena.assign_material(scaena.create_material("marble"), context.object)

    def stone(name: str) -> Any:
        scaena.assign_material(material := scaena.create_material(name), context.selected_objects)
        return material

    def shot() -> None:
        scaena.apply_look("golden-hour", build=False)
        scene = context.scene
        (scene.render.resolution_x, scene.render.resolution_y), scene.cycles.samples = preview.values()
        scene.render.filepath = str(here / "out.png")

    def effect(name: str) -> Feature:
        return Feature(
            lambda: scaena.add_effect(name),
            lambda: ops.add_effect(effect=name, use_selection=False),
            f"add {name} {edit}",
        )

    def on(name: str, host: str, before: Work) -> Feature:
        return Feature(
            lambda: scaena.add_effect(name, on=context.object),
            lambda: ops.add_effect(effect=name),
            f"add {name} {edit} --on {host}",
            before,
        )

    return {
        "nothing": Feature(lambda: None, lambda: None, f"remove lens {edit}"),
        "look": Feature(look, look_button, f"apply {edit} --look wet-night --set build=false"),
        "remove": Feature(scaena.remove_look, ops.remove_look, f"remove look {edit}", look),
        "material": Feature(
            lambda: stone("stucco"), lambda: ops.assign_material(material="stucco"), f"assign stucco {edit}"
        ),
        "overlay": Feature(
            lambda: scaena.make_wet(context.object.active_material),
            lambda: ops.add_overlay(overlay="wet"),
            f"overlay wet {edit}",
        ),
        "osl": Feature(
            lambda: scaena.use_osl(stone("marble")),
            lambda: (ops.assign_material(material="marble"), ops.use_osl()),
            f"assign marble {edit} --osl",
        ),
        "rig": Feature(lambda: scaena.set_rig("night"), lambda: ops.set_rig(rig="night"), f"add night {edit}"),
        "daylight": Feature(
            lambda: scaena.set_rig("daylight"), lambda: ops.set_rig(rig="daylight"), f"add daylight {edit}"
        ),
        "camera": Feature(
            lambda: scaena.set_camera("limited"), lambda: ops.set_camera(kind="limited"), f"add limited-camera {edit}"
        ),
        "distance-fog": Feature(scaena.set_distance_fog, ops.set_distance_fog, f"add distance-fog {edit}"),
        **{name: effect(name) for name in ("fog-bank", "rain", "sea", "road", "colonnade", "neon-sign")},
        **{name: effect(name) for name in ("snowfall", "falling-leaves", "fire", "tree", "hedge")},
        **{name: on(name, "Block", block) for name in ("cliff", "building", "ivy")},
        **{name: on(name, "Land", inputs.land) for name in ("grass", "scatter", "rocks", "horizon")},
        "plaque": Feature(
            lambda: scaena.add_plaque(text, wall=context.object),
            lambda: ops.add_plaque(text=text),
            f"plaque {quote(text)} --wall Block --input {edit}",
            block,
        ),
        "lut": Feature(
            lambda: scaena.set_lens("night", lut="film.cube"),
            lambda: (ops.set_lens(lens="night"), ops.load_lut(filepath="film.cube")),
            f"lens night {edit} --lut film.cube",
        ),
        "grade": Feature(
            lambda: scaena.grade_image("plate_#.jpg", "graded_#.jpg", "night", "film.cube"),
            lambda: ops.grade_image(filepath="plate_#.jpg", ending="-graded.jpg"),
            "grade plate_#.jpg -o graded_#.jpg --lens night --lut film.cube",
            lambda: scaena.set_lens("night", lut="film.cube"),
        ),
        "render": Feature(
            lambda: scaena.render("out.png"),
            lambda: bpy.ops.render.render(write_still=True),
            "render in.blend -o out.png --device cpu",
            shot,
        ),
        "export": Feature(
            lambda: scaena.export_gltf("out.glb"),
            lambda: ops.export_gltf(filepath="out.glb"),
            "export in.blend -o out.glb",
        ),
        "tile": Feature(
            lambda: scaena.bake_tile("marble", "tiles", size.tile),
            lambda: ops.bake_tile(directory=str(here / "tiles"), size=str(size.tile)),
            f"bake marble -o tiles --size {size.tile}",
            marble,
        ),
        "shader": Feature(
            lambda: scaena.write_osl("marble", "out.osl"),
            lambda: ops.save_osl(filepath="out.osl"),
            "osl marble -o out.osl",
            marble,
        ),
        "assets": Feature(
            lambda: scaena.build_asset_library("assets"),
            lambda: ops.build_assets(directory=str(here)),
            "assets -o assets",
        ),
    }


def in_session(work: Work) -> float:
    """With the update of the scene that follows, which a button always pays."""
    cpu_seconds(lambda: open_scene("in.blend"))
    return cpu_seconds(lambda: (work(), bpy.context.view_layer.update()))


def measure(label: str, size: Size, names: list[str]) -> None:
    inputs.town(size.houses)
    cpu_seconds(lambda: save_blend("town.blend"))
    inputs.write_lut(Path("film.cube"), size.lut)
    for frame in range(size.frames):
        inputs.write_plate(Path.cwd() / f"plate_{frame}.jpg", *size.picture)
    print(f"{label.title() + ', CPU s':16}{'Python':>8}{'button':>8}{'command':>8}")
    for name, feature in features(size).items():
        if name in names or not names:
            cpu_seconds(lambda feature=feature: (open_scene("town.blend"), feature.before(), save_blend("in.blend")))
            if size == SIZES["small"]:
                in_session(feature.call)  # Imports, which a session pays once.
            command = child_seconds(sys.executable, "-m", "scaena", *split(feature.command))
            print(
                f"{name:16}{in_session(feature.call):8.2f}{in_session(feature.button):8.2f}{command:8.2f}", flush=True
            )


def main(names: list[str]) -> None:
    scaena.register()
    if unknown := set(names) - (known := features(SIZES["small"])).keys():
        sys.exit(f"Unknown feature {', '.join(unknown)}. Choices: {', '.join(known)}")
    for label, size in SIZES.items():
        with TemporaryDirectory() as folder, chdir(folder):
            measure(label, size, names)


if __name__ == "__main__":
    main(sys.argv[1:])
