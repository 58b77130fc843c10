"""The check, the files beside a GLB, and what other programs make of an export."""

import json
import os
import shlex
import subprocess

import bpy
import numpy as np
import pytest
from browser import screenshot
from glbs import document, shader, validator_errors
from helpers import add, add_camera, block_counts, read_image, render, sample_data
from swatches import sunlit

import scaena
from scaena import demos, pipeline
from scaena.cli import main
from scaena.core import discovery
from scaena.core.shot import Shot
from scaena.export import check, textures

SAMPLES = (
    "kaykit_city/building_A.gltf",
    "kenney_police_car/police-car.gltf",
    "lamp/scene.gltf",
    "polyhaven_chair/plastic_monobloc_chair_01_1k.gltf",
    "terrain_no_uv/terrain.glb",
)


@pytest.fixture(autouse=True)
def small_views(monkeypatch):
    monkeypatch.setattr(check, "WIDTH", 48)


def _blurred(channels):
    for name in ("color", "normal"):
        for axis in (0, 1):
            channels[name] = np.mean([np.roll(channels[name], shift, axis) for shift in range(-4, 5)], axis=0)


def _darkened(channels):
    channels["color"] = channels["color"] * 0.85


@pytest.mark.parametrize("mode", ["atlas", "tile"])
@pytest.mark.parametrize("damage", [None, _blurred, _darkened])
def test_the_check_passes_a_true_export_and_fails_a_damaged_one(tmp_path, monkeypatch, mode, damage):
    add("plane", scaena.create_material("cobblestone"), size=1.5 if mode == "atlas" else 7)
    add_camera()
    sunlit()
    path, dress, counts = tmp_path / "out.glb", textures.dress, block_counts()
    if damage:
        monkeypatch.setattr(textures, "dress", lambda job, maps, folder: damage(maps) or dress(job, maps, folder))
        with pytest.raises(scaena.ScaenaError, match=rf"failed its check.*of Cobblestone \({mode}\)"):
            scaena.export_gltf(path, 256, mode=mode, check=True)
    else:
        assert f"Cobblestone ({mode}): colour" in str(scaena.export_gltf(path, 256, mode=mode, check=True))
    assert path.exists() != bool(damage) and block_counts() == counts
    assert read_image(tmp_path / "out.check.png").shape[1] == 3 * check.WIDTH


def test_the_command_checks_and_the_button_has_the_same_options(tmp_path, capfd, addon):
    add("cube", scaena.create_material("marble"), size=0.5)
    sunlit()
    assert bpy.ops.scaena.export_gltf(filepath=str(tmp_path / "a.glb"), texture_size="256", lightmap=True) == {
        "FINISHED"
    }
    bpy.ops.wm.save_as_mainfile(filepath=(source := str(tmp_path / "in.blend")))
    assert (
        main(["export", source, "-o", str(tmp_path / "b.glb"), "--texture-size", "256", "--lightmap", "--check"]) == 0
    )
    assert "Marble (atlas): colour" in capfd.readouterr().out
    assert (tmp_path / "a.glb").read_bytes() == (tmp_path / "b.glb").read_bytes()


def _lamp_in_fog(scene):
    scene.world = bpy.data.worlds.new("Night")
    add("plane", shader("Floor", lambda new: new("BsdfDiffuse", {0: (0.3, 0.2, 0.1, 1)})), size=200)
    add("cube", shader("Lamp", lambda new: new("Emission", {0: (1, 0.6, 0.3, 1), 1: 60})), size=0.4, location=(0, 0, 2))
    bpy.data.materials["Lamp"].cycles.emission_sampling, bpy.context.object.visible_diffuse = "NONE", False
    sunlit(1.5)
    add_camera((0, -12, 3), (1.45, 0, 0)).data.type = "PERSP"
    scaena.set_distance_fog(0.04, color=(0.1, 0.2, 0.3))
    scaena.set_lens("night")


def test_the_grade_and_the_settings_lie_beside_the_file(scene, tmp_path):
    _lamp_in_fog(scene)
    (own := tmp_path / "film.cube").write_text("LUT_1D_SIZE 2\n0 0 0\n1 1 1\n")
    with pytest.raises(scaena.ScaenaError, match="did not make that file"):
        scaena.export_gltf(own.with_suffix(".glb"))
    for _ in range(2):
        scaena.export_gltf(tmp_path / "shot.glb")
    settings = json.loads(
        (tmp_path / document(tmp_path / "shot.glb")["scenes"][0]["extras"]["scaena"]["settings"]).read_text()
    )
    assert (settings["fog"]["density"], settings["lens"]["bloom_ratio"]) == pytest.approx((0.04, 10))
    scaena.save_cube(tmp_path / "night.cube", "night")
    assert np.loadtxt(tmp_path / settings["files"]["grade"], skiprows=2) == pytest.approx(
        np.loadtxt(tmp_path / "night.cube", skiprows=2), abs=1e-4
    )
    view = np.loadtxt(tmp_path / settings["files"]["view"], skiprows=2).reshape(33, 33, 33, 3)
    assert view[19, 19, 19] == pytest.approx([0.457] * 3, abs=0.01)  # AgX leaves middle grey where it is.


def test_the_page_shows_the_grade_the_fog_and_the_bloom_as_blender_does(scene, tmp_path):
    _lamp_in_fog(scene)
    scaena.export_gltf(tmp_path / "shot.glb")
    picture, console = screenshot(tmp_path / "shot.glb", (512, 288))
    assert console == []
    page = read_image(picture)[..., :3].reshape(72, 4, 128, 4, 3).mean(axis=(1, 3))

    def off():
        return abs(render((128, 72), 4, "PNG")[..., :3] - page).mean() * 255

    assert (true := off()) < 5
    for key in ("bloom", "grade"):
        before = scaena.lens_settings()["parameters"][key]
        scaena.change_lens(**{key: 0})
        assert off() > true + 1, key
        scaena.change_lens(**{key: before})
    scaena.remove_distance_fog()
    assert off() > true + 5


def test_the_page_mirrors_the_scene_in_ground_that_a_probe_marks(scene, tmp_path):
    scene.world = bpy.data.worlds.new("Night")
    add("plane", shader("Water", lambda new: new("BsdfPrincipled", {"Roughness": 0.03, "Metallic": 1.0})), size=200)
    sign = shader("Sign", lambda new: new("Emission", {0: (1, 0, 0, 1), 1: 4}))
    add("cube", sign, size=1.5, location=(2, 0, 2))
    add_camera((0, -12, 1), (np.pi / 2, 0, 0)).data.type = "PERSP"
    scaena.add_effect("reflection-probe")
    scaena.export_gltf(tmp_path / "shot.glb")
    picture, console = screenshot(tmp_path / "shot.glb", (512, 288))
    page = read_image(picture)[..., :3].reshape(72, 4, 128, 4, 3).mean(axis=(1, 3))
    shown, real = ((each[:30, :, 0] - each[:30, :, 2]) > 0.2 for each in (page, render((128, 72), 4, "PNG")))
    assert console == [] and (shown & real).sum() > 0.6 * (shown | real).sum() > 50


def import_into_godot(path):
    """The number of meshes that Godot finds."""
    (path.parent / "project.godot").write_text("config_version=5\n")
    (path.parent / "count.gd").write_text(
        "extends SceneTree\nfunc _init():\n"
        f'\tvar model = load("res://{path.name}").instantiate()\n'
        '\tprint("meshes ", model.find_children("*", "MeshInstance3D").size())\n\tquit()\n'
    )
    godot = [*shlex.split(os.environ["SCAENA_GODOT"]), "--headless", "--path", path.parent]
    for step in (["--import"], ["--script", "count.gd"]):
        result = subprocess.run([*godot, *step], capture_output=True, text=True, check=True, timeout=600)
    return int(result.stdout.partition("meshes ")[2].split()[0])


def _assert_valid(scene, path):
    scaena.export_gltf(path, 64, 1, scene=scene, cliff_triangles=5000)
    assert validator_errors(path) == []


@pytest.mark.xfail(run=False, reason="The file is over 30 MB, and several materials fail. The test takes 8 minutes")
def test_a_town_is_exported_whole_and_passes_its_check(tmp_path, monkeypatch):
    monkeypatch.setattr(check, "WIDTH", 160)
    scene = pipeline.load(Shot("urbs"))[0]
    scaena.export_gltf(path := tmp_path / "urbs.glb", scene=scene, check=True)
    assert path.stat().st_size < 25e6 and validator_errors(path) == []


@pytest.mark.parametrize("name", discovery.names(demos.__name__))
def test_a_demo_is_valid_and_godot_imports_it(tmp_path, name):
    _assert_valid(pipeline.load(Shot(name))[0], path := tmp_path / f"{name}.glb")
    if "SCAENA_GODOT" in os.environ:
        assert import_into_godot(path) == sum("mesh" in node for node in document(path)["nodes"])


@pytest.mark.skipif("SCAENA_GODOT" not in os.environ, reason="Godot is absent: SCAENA_GODOT holds its command")
def test_godot_imports_moving_particles(tmp_path):
    scaena.add_effect("smoke", count=10)
    scaena.export_gltf(path := tmp_path / "smoke.glb", 64, 1, frames="1-5")
    assert import_into_godot(path) == sum("mesh" in node for node in document(path)["nodes"])


@pytest.mark.parametrize("index", range(len(SAMPLES)))
def test_a_sample_scene_in_a_look_is_valid(tmp_path, index):
    source, looks = sample_data(f"scenes/{SAMPLES[index]}"), scaena.catalog()["looks"]
    _assert_valid(pipeline.load(Shot(str(source), looks[index % len(looks)]))[0], tmp_path / "sample.glb")


def test_other_stones_in_a_view_count_for_less_than_a_darker_picture(monkeypatch):
    monkeypatch.setattr(check, "WIDTH", 96)
    one, other = np.random.default_rng(0).normal(0.5, 0.08, (2, 3, 6, 1)).repeat(16, 1).repeat(16, 2).repeat(3, 3)
    assert check._off(one, other, 2, tiled=True) < check.VIEW_LIMIT < check._off(one, one - 0.04, 2, tiled=True)
