import json
import os
import subprocess

import bpy
import numpy as np
import pytest
from helpers import add_camera, block_counts, read_image, render, run_python, save_and_reload
from lens_plates import HALVE, cube_file, levels, linear_result

import scaena
from scaena.nodes.graph import Color, Group, Port, node
from scaena.nodes.graph.compositing import TREE, recolored
from scaena.nodes.targets.blender import emit
from scaena.nodes.targets.blender.sockets import port
from scaena.scene import compat
from scaena.scene.lens import editing

pytestmark = pytest.mark.smoke


@pytest.fixture
def grey(scene):
    """A real render of a 0.18 grey sky."""
    add_camera()
    scene.world = bpy.data.worlds.new("Sky")
    scene.world.node_tree.nodes["Background"].inputs[0].default_value = (0.18, 0.18, 0.18, 1)
    scene.render.resolution_x = scene.render.resolution_y = 8
    return scene


@pytest.fixture
def halve(grey, tmp_path):
    grey.view_settings.view_transform = "Standard"
    return cube_file(tmp_path, HALVE)


def add_doubling(scene):
    """The user's own compositor."""
    stack = hasattr(scene, "compositor_effects")

    def body(inputs):
        image = inputs["image"] if stack else node("CompositorNodeRLayers").out(Color)
        return {"image": recolored(image, image * 2.0)}

    tree = emit.build(Group("Mine", [Port("image", Color)], body, TREE))
    del tree["scaena"]
    scene.render.compositor_device = "CPU"
    compat.start_compositor(scene, tree)
    return tree


def state(scene):
    view = scene.view_settings
    trees = [(tree.name, len(tree.nodes), len(tree.links)) for tree in compat.compositor_trees(scene)]
    live = [
        area.spaces[0].shading.use_compositor for s in bpy.data.screens for area in s.areas if area.type == "VIEW_3D"
    ]
    ours = [key for key in scene.keys() if key.startswith("scaena")]  # noqa: SIM118
    return (
        trees,
        view.view_transform,
        view.look,
        scene.render.use_compositing,
        scene.render.compositor_device,
        block_counts(),
        live,
        ours,
    )


def centre():
    return levels()[4, 4, 0]


@pytest.mark.quick
def test_the_users_nodes_run_ahead_of_one_lens(grey, halve):
    add_doubling(grey)
    scaena.set_lens("neutral", lut=halve)
    once = state(grey)
    scaena.set_lens("night")
    scaena.set_lens("neutral", lut=halve)
    assert centre() == 81
    assert state(grey) == once


@pytest.mark.parametrize("own_tree", [False, True])
def test_remove_restores_everything_after_a_reload(grey, halve, tmp_path, own_tree):
    if own_tree:
        add_doubling(grey)
    grey.view_settings.view_transform, grey.view_settings.look = "AgX", "AgX - Punchy"
    before, picture = state(grey), levels()
    scaena.set_lens("night", lut=halve)
    scaena.set_lens("swamp")
    save_and_reload(tmp_path / "shot.blend")
    scaena.remove_lens()
    assert state(bpy.context.scene) == before
    assert (levels() == picture).all()


def test_a_compositor_that_is_switched_off_stays_out(grey, halve):
    add_doubling(grey)
    grey.render.use_compositing = False
    before = state(grey)
    scaena.set_lens("neutral", lut=halve)
    assert centre() == 59
    scaena.remove_lens()
    assert state(grey) == before
    grey.render.use_compositing = True
    assert centre() == 162


def test_nodes_added_beside_the_lens_outlive_it(grey, halve):
    scaena.set_lens("neutral", lut=halve)
    ours = editing.lens_node()
    tree = ours.id_data
    brighter = tree.nodes.new("CompositorNodeExposure")
    brighter.inputs[1].default_value = 1
    tree.links.new(ours.inputs[0].links[0].from_socket, brighter.inputs[0])
    tree.links.new(brighter.outputs[0], ours.inputs[0])
    scaena.set_lens("neutral", lut=halve)
    assert centre() == 81
    scaena.remove_lens()
    grey.render.compositor_device = "CPU"
    assert centre() == 162


@pytest.mark.quick
def test_a_copy_of_the_scene_keeps_its_lens(grey, halve):
    scaena.set_lens("neutral", lut=halve)
    twin = grey.copy()
    scaena.change_lens(twin, lut_strength=0)
    scaena.remove_lens(twin)
    assert centre() == 59
    assert compat.compositor_trees(twin) == []


def test_a_tree_that_another_scene_uses_is_not_edited(grey, halve):
    tree = add_doubling(grey)
    compat.start_compositor(bpy.data.scenes.new("Other"), tree)
    before, count = state(grey), len(tree.nodes)
    scaena.set_lens("neutral", lut=halve)
    assert centre() == 81 and len(tree.nodes) == count
    scaena.remove_lens()
    assert state(grey) == before


@pytest.mark.skipif(bpy.app.version >= (5, 3), reason="an effect of the stack always has an output")
def test_a_tree_that_only_writes_files_keeps_writing_them(grey, halve, tmp_path):
    tree = add_doubling(grey)
    end = next(node for node in tree.nodes if node.type == "GROUP_OUTPUT")
    writer = tree.nodes.new("CompositorNodeOutputFile")
    writer.directory, writer.file_name = str(tmp_path), "pass"
    writer.file_output_items.new("RGBA", "Image")
    tree.links.new(end.inputs[0].links[0].from_socket, writer.inputs[0])
    tree.nodes.remove(end)
    scaena.set_lens("neutral", lut=halve)
    assert centre() == 59
    assert len(list(tmp_path.glob("pass*.exr"))) == 1


def test_the_view_can_be_changed_in_the_lens_or_in_the_scene(grey):
    scaena.set_lens("night")
    editing.view_node().view_settings.view_transform = "Filmic"
    filmic = levels()
    scaena.remove_lens()
    assert grey.view_settings.view_transform == "Filmic"
    grey.view_settings.view_transform = "AgX"
    scaena.set_lens("night")
    grey.view_settings.view_transform = "Filmic"
    assert "view" in editing.lens_warnings()[0]
    assert scaena.change_lens().warnings == []
    assert (levels() == filmic).all()


def test_keyframes_on_sliders_play_and_outlive_a_new_lut(grey, halve):
    scaena.set_lens("neutral", lut=halve)
    strength = port(editing.lens_node().inputs, "lut_strength")
    for frame, value in ((1, 0), (9, 1)):
        strength.default_value = value
        strength.keyframe_insert("default_value", frame=frame)
    scaena.change_lens(lut=cube_file(halve.parent, HALVE.replace("0.5", "0.25"), "quarter.cube"))
    found = []
    for frame in (9, 1):
        grey.frame_set(frame)
        found.append(centre())
    assert found == [29, 118]


def test_settings_are_json_that_gives_the_same_lens(grey):
    scaena.set_lens("night")
    tree = editing.lens_node().node_tree
    scaena.change_lens(vignette=0.9, grade_contrast=2)
    assert editing.lens_node().node_tree == tree
    picture, settings = levels(), json.loads(json.dumps(scaena.lens_settings()))
    scaena.set_lens("neutral", **settings["parameters"])
    assert (levels() == picture).all()


def test_a_lens_file_finds_the_lut_beside_it(halve):
    (halve.parent / "Mine.TOML").write_bytes(b'\xef\xbb\xbfformat = 1\r\n\r\nlut = "grade.cube"\r\n')
    scaena.set_lens(halve.parent / "Mine.TOML")
    assert centre() == 59


@pytest.mark.parametrize(
    ("name", "parameters", "message"),
    [
        ("nigth", {}, "did you mean 'night'"),
        ("night", {"blom": 1}, "did you mean 'bloom'"),
        ("night", {"bloom": float("nan")}, "bloom must be a number"),
        ("night", {"lut": "absent.cube"}, "No such file"),
        ("night", {"lut_space": "ACEScct"}, "needs a lut"),
        ("night", {"lut_space": "Log"}, "Unknown colour space"),
    ],
)
def test_a_failed_call_changes_nothing(grey, halve, name, parameters, message):
    scaena.set_lens("neutral", lut=halve)
    before = state(grey), scaena.lens_settings()
    with pytest.raises(scaena.ScaenaError, match=message):
        scaena.set_lens(name, **parameters)
    assert (state(grey), scaena.lens_settings()) == before


def test_buttons_work_and_undo(addon, halve, tmp_path):
    buttons, undoable = bpy.ops.scaena, ("EXEC_DEFAULT", True)
    bpy.ops.ed.undo_push()
    buttons.set_lens(*undoable, lens="neutral")
    buttons.load_lut(*undoable, filepath=str(halve))
    halve.unlink()
    buttons.add_grade(*undoable)
    buttons.remove_lens(*undoable)
    assert editing.lens_node() is None
    bpy.ops.ed.undo()
    buttons.save_cube(filepath=str(tmp_path / "saved.cube"), size=3)
    assert (tmp_path / "saved.cube").read_text().endswith("0.500000 0.500000 0.500000\n")
    assert centre() == 59
    buttons.remove_lut()
    assert centre() == 118


WITHOUT_THE_ADD_ON = """
import sys, bpy
bpy.ops.wm.open_mainfile(filepath=sys.argv[1], use_scripts=False)
settings = bpy.context.scene.render
for name in ("PNG", "OPEN_EXR"):
    settings.image_settings.file_format, settings.filepath = name, sys.argv[1] + "-plain"
    bpy.ops.render.render(write_still=True)
assert "scaena" not in sys.modules
"""


def test_the_file_renders_alone(grey, halve, tmp_path):
    grey.world.node_tree.nodes["Background"].inputs[1].default_value = 20
    grey.view_settings.exposure = -4
    scaena.set_lens("night", lut=halve, grade=1)
    linear, picture = linear_result(), levels()
    halve.unlink()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "shot.blend"))
    assert run_python("-c", WITHOUT_THE_ADD_ON, tmp_path / "shot.blend").returncode == 0
    assert (np.rint(read_image(tmp_path / "shot.blend-plain.png") * 255) == picture).all()
    assert read_image(tmp_path / "shot.blend-plain.exr") == pytest.approx(linear, rel=2e-3)
    assert linear[4, 4, 0] > 3


IN_THE_LATEST = """
import sys, bpy, scaena
from scaena.scene import compat
bpy.ops.wm.open_mainfile(filepath=sys.argv[1])
scene = bpy.context.scene
for step, act in enumerate((dict, lambda: scaena.set_lens("neutral", lut=sys.argv[2]), scaena.remove_lens)):
    act()
    scene.render.filepath = f"{sys.argv[1]}-{step}.png"
    bpy.ops.render.render(write_still=True)
print("Left:", [tree.name for tree in compat.compositor_trees(scene)], len(bpy.data.node_groups), bpy.app.version[:2])
"""


def test_an_lts_file_works_in_the_latest_blender(grey, halve, tmp_path):
    if not (python := os.environ.get("SCAENA_LATEST_PYTHON")):
        pytest.skip("SCAENA_LATEST_PYTHON does not name a Python with bpy 5.3 and scaena")
    add_doubling(grey)
    scaena.set_lens("neutral", lut=halve)
    levels()
    bpy.ops.wm.save_as_mainfile(filepath=str(shot := tmp_path / "shot.blend"))
    done = subprocess.run([python, "-c", IN_THE_LATEST, shot, halve], capture_output=True, text=True, check=False)
    assert "Left: ['Scaena Mine'] 1 (5, 3)" in done.stdout, done.stderr
    assert [round(read_image(f"{shot}-{step}.png")[4, 4, 0] * 255) for step in range(3)] == [81, 81, 162]


def test_lenses_leave_no_user_on_the_scene(scene):
    before = scene.users
    for _ in range(3):
        scaena.set_lens("neutral")
    scaena.remove_lens()
    assert (scene.users, len(bpy.data.scenes)) == (before, 1)


def test_the_lens_reads_a_view_layer_that_renders(grey):
    grey.view_layers.new("Shot")
    scaena.set_lens("neutral")
    grey.view_layers[0].use = False
    assert "view layer that does not render" in editing.lens_warnings()[0]
    assert not scaena.set_lens("neutral").warnings
    assert render((8, 8), 1)[4, 4] == pytest.approx((0.18, 0.18, 0.18, 1), abs=1e-3)
