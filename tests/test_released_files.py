"""What users stored with a released version renders the same, and can still be changed, refreshed and removed."""

import io
import os
import subprocess
import tarfile

import bpy
import numpy as np
import pytest
from glbs import named
from helpers import ROOT, read_image, run_python
from look_scenes import contents, everything, house, shot, worn
from test_user_work import select

import scaena
from scaena.scene.looks.reading import read_look

FORMAT_1 = "e1b2cd7"  # The commit of release 0.2.0.
LOOKS = ("golden-hour", "wet-night", "swamp")


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """A folder with the files that the release itself has just written."""
    folder = tmp_path_factory.mktemp("released")
    archive = subprocess.run(["git", "archive", FORMAT_1], cwd=ROOT, capture_output=True, check=False)
    if archive.returncode and not os.environ.get("CI"):
        pytest.skip(f"needs a clone whose history has {FORMAT_1}")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as tar:
        tar.extractall(folder / "scaena", filter="data")
    script = (ROOT / "tests" / "store_with_0_2.py").read_text()
    paths = os.pathsep.join(map(str, (folder, folder / "scaena" / "tests")))
    done = run_python("-c", script, folder, cwd=folder, env={"PYTHONPATH": paths})
    assert done.returncode == 0, done.stderr
    return folder


def opened(folder, name):
    bpy.ops.wm.open_mainfile(filepath=str(folder / f"{name}.blend"))
    return bpy.context.scene


def gap(folder, name):
    return abs(shot(file_format="PNG") - np.load(folder / f"{name}.npy")).mean()


@pytest.mark.parametrize("name", [*LOOKS, "edited", "by-hand"])
def test_a_file_renders_the_same(stored, tmp_path, name):
    opened(stored, name)
    scaena.render(tmp_path / "now.png")
    assert np.array_equal(read_image(tmp_path / "now.png")[..., :3], np.load(stored / f"{name}.npy"))


@pytest.mark.parametrize("look", LOOKS)
def test_a_look_can_be_refreshed_changed_and_removed(stored, look):
    opened(stored, "plain")
    held = contents()
    opened(stored, look)
    scaena.refresh_look()
    assert gap(stored, look) < 0.002
    scaena.change_look(glow=0, sun=0)
    assert gap(stored, look) > 0.01
    shed = house("New")
    scaena.refresh_look()
    assert None not in worn(shed)
    bpy.data.batch_remove([shed, shed.data])
    assert scaena.remove_look().notes == []
    assert gap(stored, "plain") == 0
    assert contents() == held


def test_an_old_material_is_exported_with_its_own_pattern(stored, tmp_path):
    """A tile would be baked from today's."""
    opened(stored, "by-hand")
    report = scaena.export_gltf(tmp_path / "old.glb", texture_size=64, samples=1, mode="tile")
    assert any("older release" in note for note in report.notes)
    assert named(tmp_path / "old.glb", "materials")["Travertine"]["extras"]["scaena"]["layout"] == "atlas"
    with pytest.raises(scaena.ScaenaError, match="older release"):
        scaena.bake_tile(bpy.data.materials["Travertine"], tmp_path)


def test_a_look_can_be_removed_after_a_join(stored):
    scene = opened(stored, "wet-night")
    select(scene.objects["road"], scene.objects["Shed"])
    bpy.ops.object.join()
    scaena.remove_look()
    assert worn(scene.objects["road"]) == ["Kit"] * 6 + [None] * 8


def test_a_full_copy_outlasts_the_look_of_its_original(stored):
    original = opened(stored, "wet-night")
    bpy.ops.scene.new(type="FULL_COPY")
    before = shot()
    scaena.remove_look(original)
    assert np.array_equal(shot(), before)


def test_the_edits_that_a_file_shows_are_kept(stored):
    scene = opened(stored, "edited")
    scaena.refresh_look()
    assert gap(stored, "edited") < 0.002
    assert "Scaena Cyan" not in scene.objects
    notes = scaena.remove_look().notes
    assert "Kept in the file, with your changes: Scaena Wall" in notes
    kept = ["Scaena Camera", "Scaena Pink", "Scaena Rain", "Scaena Sun"]
    assert sorted(name for name in scene.objects.keys() if "Scaena" in name) == kept  # noqa: SIM118


def test_what_was_added_by_hand_can_be_changed_and_removed(stored):
    scene = opened(stored, "by-hand")
    wall, yard, lamp = (scene.objects[name] for name in ("Cube", "Plane", "Street Lamp"))
    changes = [
        lambda: scaena.change_material(wall.active_material, course_height=0.2),
        lambda: scaena.remove_overlay(wall.active_material, "moss"),
        lambda: scaena.remove_overlay(yard.active_material, "wet"),
        lambda: scaena.change_effect(lamp, power=90_000),
        lambda: scaena.remove_effect(lamp),
        lambda: scaena.change_plaque(scene.objects["Plaque"], text="ROMA AETERNA"),
        lambda: scaena.change_lens(vignette=1),
        lambda: scaena.set_distance_fog(0.05),
        scaena.remove_lens,
        scaena.remove_distance_fog,
        scaena.remove_camera,
        scaena.remove_rig,
    ]
    picture = shot(file_format="PNG")
    for number, change in enumerate(changes):
        change()
        assert not np.array_equal(picture, picture := shot(file_format="PNG")), number
    assert sorted(scene.objects.keys()) == ["Camera", "Cube", "Plane", "Plaque"]


def test_a_look_file_and_a_jobs_file_open_whole(stored):
    look = read_look(stored / "mine.toml", {})
    assert look.materials["wall"].values["course_height"] == pytest.approx(0.9)
    assert look.effects["rain"].values["count"] == 1234 and "cyan" not in look.effects
    assert look.settings["sun"]["strength"] == 2
    assert ("roof", (0,)) in [(rule.role, rule.faces) for rule in look.rules]
    assert scaena.run_batch(stored / "jobs.toml").ok
    assert read_image(stored / "out.png")[..., :3].std() > 0.01


@pytest.mark.skipif("SCAENA_LATEST_PYTHON" not in os.environ, reason="needs Blender 5.3 beside 5.2")
def test_opening_a_file_in_a_later_blender_is_no_edit(tmp_path):
    for look in LOOKS:
        bpy.ops.wm.read_factory_settings(use_empty=True)
        bpy.data.objects.remove(everything().camera)
        scaena.apply_look(look)
        bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / f"{look}.blend"))
    script = (
        "import bpy, glob, scaena\n"
        "for path in glob.glob('*.blend'):\n"
        "    bpy.ops.wm.open_mainfile(filepath=path)\n"
        "    assert not (notes := scaena.remove_look().notes), notes\n"
    )
    command = [os.environ["SCAENA_LATEST_PYTHON"], "-c", script]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
