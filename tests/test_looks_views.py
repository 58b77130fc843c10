"""Where a look puts its camera and its sun."""

from itertools import combinations
from math import degrees

import bpy
import numpy as np
import pytest
from blockouts import first
from helpers import add, add_camera, read_image
from houses import box, ground
from look_scenes import BARE, UNBUILT, contents, shot
from test_shapes import bulbs

import scaena
from scaena.cli import main
from scaena.scene.lighting import almanac, day

SHAPES = BARE | UNBUILT


def lane():
    ground()
    return [box(at=(x, y, 0)) for x in (-7, 7) for y in (0, 9, 18)]


def pose(scene):
    bpy.context.view_layer.update()
    return np.array(scene.camera.matrix_world)


@pytest.mark.parametrize("name", ["hill_village", "downtown_crossing", "farm"])
def test_the_camera_stands_in_the_scene_at_eye_level_with_a_clear_view(scene, name):
    first.SCENES[name](scene)
    bpy.data.batch_remove([ob for ob in scene.objects if ob.type == "CAMERA"])
    scaena.apply_look("noon", **SHAPES)
    eye, ahead, graph = pose(scene)[:3, 3], -pose(scene)[:3, 2], bpy.context.evaluated_depsgraph_get()
    assert eye[2] - scene.ray_cast(graph, eye, (0, 0, -1))[1].z == pytest.approx(1.65, abs=0.05)
    assert not scene.ray_cast(graph, eye, ahead, distance=6)[0]
    sun = np.array(scene.objects["Scaena Sun"].evaluated_get(graph).matrix_world)[:2, 2]
    assert abs(sun @ ahead[:2]) / np.linalg.norm(sun) < 0.9
    assert 0.35 < shot(file_format="PNG").mean() < 0.65


def test_the_views_differ_and_the_users_camera_comes_back(scene, addon):
    lane()
    mine = add_camera((0, -20, 2), (1.57, 0, 0))
    held, places = contents(), []
    scaena.apply_look("noon", **SHAPES)
    assert scene.camera == mine
    for view in (1, 2, 3):
        assert bpy.ops.scaena.rebuild_look(view=view) == {"FINISHED"}
        assert scene["scaena_look"]["switches"]["view"] == view
        places.append(pose(scene))
    assert all(abs(a - b).max() > 0.5 for a, b in combinations(places, 2))
    scaena.rebuild_look(view=0)
    assert scene.camera == mine and tuple(mine.location) == (0, -20, 2)
    scaena.rebuild_look(view=2)
    np.testing.assert_allclose(pose(scene), places[1], atol=1e-5)
    scaena.remove_look()
    assert scene.camera == mine and contents() == held


def test_a_camera_that_the_user_has_moved_stays_when_another_view_is_taken(scene):
    lane()
    scaena.apply_look("noon", **SHAPES)
    (moved := scene.camera).location = (1, 2, 3)
    scaena.rebuild_look(view=2)
    assert scene.camera != moved
    scaena.remove_look()
    assert [tuple(ob.location) for ob in scene.objects if ob.type == "CAMERA"] == [(1, 2, 3)]


def test_the_command_renders_several_views(tmp_path, capfd):
    lane()
    bpy.context.scene.render.engine = "CYCLES"
    bpy.ops.wm.save_as_mainfile(filepath=str(source := tmp_path / "in.blend"))
    words = ["render", str(source), "-o", str(tmp_path / "a.png"), "--views", "2", "--size", "32x18", "--samples", "1"]
    assert main(words) != 0 and "--views needs --look" in capfd.readouterr().err
    assert main([*words, "--look", "noon", "--set", "build=false", "--set", "layers=false"]) == 0
    assert abs(read_image(tmp_path / "a-1.png") - read_image(tmp_path / "a-2.png")).mean() > 0.02


def test_the_hour_is_a_master_slider_and_the_meter_knows_the_sun(scene):
    lane()
    scaena.apply_look("noon", **SHAPES)
    for hour in (7.5, 12, 16):
        scaena.change_look(hour=hour)
        lamp = scene.objects["Scaena Sun"].evaluated_get(bpy.context.evaluated_depsgraph_get())
        sun = almanac.sun_at(day.sliders(scene))
        assert degrees(np.arcsin(lamp.matrix_world[2][2])) == pytest.approx(degrees(sun.elevation), abs=0.1)
        assert lamp.data.energy == pytest.approx(sun.strength, rel=0.05)
    scaena.apply_look("wet-night", **SHAPES)
    with pytest.raises(scaena.ScaenaError, match="has no hour"):
        scaena.change_look(hour=12)


def test_lights_and_air_cover_the_whole_move(scene):
    add("plane", size=400)
    for y in (5, 10, 100):
        box((0.14, 0.14, 5), (3, y, 0)), box((1.0, 0.3, 0.15), (2.6, y, 4.95))
    camera = add_camera((0, 0, 1.7), (1.57, 0, 0))
    camera.data.type = "PERSP"
    for frame, camera.location.y in ((scene.frame_end, 97), (1, 0)):
        camera.keyframe_insert("location", frame=frame)
    scaena.apply_look("swamp", build=False, lens=False, **{"lights.lamp.most": 3, "effects.debris": False})
    assert [place[1] for place in bulbs() if place[2] == 5 and abs(place[0] - 3) < 1.5][-1] == 100
    banks = [ob.location.y for ob in scene.objects if ob.name.startswith("Scaena Fog")]
    assert min(banks) < 25 and max(banks) > 85
