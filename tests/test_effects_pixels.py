"""What effects, rigs and cameras look like."""

from math import radians

import bpy
import numpy as np
import pytest
from effect_checks import CHECKS, FRONT, material, picture, unlit
from helpers import ROOT, add, add_camera, read_image, render, run_python

import scaena

SMOKE = ("lamps_fall_off_by_their_curve", "distance_fog_follows_its_formula", "many_planes_never_turn_black")
MOVING = ("fog-bank", "mist-ribbons", "god-rays", "lamp-glow", "light-pool", "street-lamp", "lamp-string", "headlights")


@pytest.mark.parametrize("name", [pytest.param(n, marks=[pytest.mark.smoke] * (n in SMOKE)) for n in CHECKS])
def test_in_cycles(name):
    CHECKS[name]("CYCLES")


def test_in_eevee():
    done = run_python(ROOT / "tests" / "effect_checks.py")
    if done.returncode and "PASSED" not in done.stdout and "Traceback" not in done.stdout + done.stderr:
        pytest.skip("EEVEE has no working driver here")
    assert done.stdout.count("PASSED") == len(CHECKS), done.stdout + done.stderr
    assert "Shadow buffer full" not in done.stdout + done.stderr


def stage():
    add("plane", material(color=(0.3, 0.3, 0.3)), size=60)
    add_camera((0, -22, 7), (radians(78), 0, 0), width=16)


def test_scaling_fog_leaves_its_noise_as_it_was():
    add_camera((0, -90, 6), FRONT, width=3).data.clip_end = 500
    fog = scaena.add_effect("fog-bank", (0, 0, 0), scale=(40, 20, 40), planes=1, wisp_size=0.4)
    before = picture("CYCLES")[..., 0]
    fog.scale *= 5
    after = picture("CYCLES")[..., 0]
    assert before.std() > 0.05
    assert np.corrcoef(before.ravel(), after.ravel())[0, 1] > 0.99


@pytest.mark.parametrize("name", MOVING)
def test_motion_loops_without_a_jump(scene, name):
    stage()
    scaena.add_effect(name, loop=2.0)
    frames = {}
    for frame, part in ((10, 0), (30, 0), (58, 0), (47, 0.999), (48, 0)):
        scene.frame_set(frame, subframe=part)
        frames[frame] = picture("CYCLES", (48, 32))
    moved = np.abs(frames[10] - frames[30]).mean()
    assert moved > 1e-5
    assert np.abs(frames[10] - frames[58]).mean() < 0.02 * moved
    assert np.abs(frames[47] - frames[48]).mean() < 0.05 * moved


def test_a_flame_flickers_by_the_second_about_its_mean_power(scene):
    add("plane", material(), size=4)
    add_camera()
    scaena.add_effect("light-pool", (0, 0, 2), glow=0, radius=0, loop=1)
    seen = {}
    for scene.render.fps in (12, 36):
        frames = range(0, scene.render.fps, scene.render.fps // 12)
        seen[scene.render.fps] = [
            scene.frame_set(frame) or picture("CYCLES", (4, 4))[..., 0].mean() for frame in frames
        ]
    np.testing.assert_allclose(seen[12], seen[36], rtol=1e-3)
    assert max(seen[12]) > 1.4 * min(seen[12])
    scaena.change_effect(scene.objects["Light Pool"], flicker=0)
    assert picture("CYCLES", (4, 4))[..., 0].mean() == pytest.approx(np.mean(seen[12]), rel=0.02)


@pytest.mark.quick
def test_god_rays_slant_along_the_sun_and_follow_it(scene):
    add_camera((0, -40, 4), FRONT, width=30)
    scene.render.film_transparent = True
    scaena.add_effect("god-rays", (0, 0, 0), count=1, scale=(1, 1, 8), strands=0, shimmer=0)
    for elevation in (36, 60):
        scaena.set_rig("golden-hour", sun={"azimuth": 90, "elevation": elevation})
        alpha = render((96, 96), 4)[..., 3]
        _, axes = np.linalg.eigh(np.cov(np.indices(alpha.shape).reshape(2, -1), aweights=alpha.ravel()))
        assert np.degrees(np.arctan(axes[0, 1] / axes[1, 1])) == pytest.approx(elevation, abs=2)
        assert alpha.max() == pytest.approx(0.09, abs=0.01)
    assert len(bpy.data.lights) == 1


def test_glow_cones_differ_and_have_soft_sides():
    add_camera((0, -40, 1.5), FRONT, width=32)
    for x in (-12, -4, 4, 12):
        scaena.add_effect("lamp-glow", (x, 0, 3), drizzle=0, face_camera=False)
    cones = np.hsplit(picture("CYCLES", (512, 64))[..., 0], 4)
    sums = [cone.sum() for cone in cones]
    assert max(sums) > 1.3 * min(sums)
    for row in (cone[36] for cone in cones):
        assert (row > 0.02 * row.max()).sum() > 2.5 * (row > 0.5 * row.max()).sum()


def test_mist_lies_in_level_bands_from_cool_to_warm():
    add_camera((0, -40, 3.5), FRONT, width=30)
    scaena.add_effect("mist-ribbons", (0, 0, 0), wisps=0)
    seen = picture("CYCLES", (96, 96))
    rows = seen.sum(axis=(1, 2))
    assert ((rows[1:-1] > rows[:-2]) & (rows[1:-1] > rows[2:])).sum() == 3
    (red, _, blue), (east_red, _, east_blue) = seen[:, :30].sum(axis=(0, 1)), seen[:, -30:].sum(axis=(0, 1))
    assert blue > red and east_red > 1.5 * east_blue


@pytest.mark.parametrize("shape", ["cone", "spotlight", "halo"])
def test_a_glow_has_a_whiter_core_and_faces_any_camera(shape):
    camera = add_camera((0, -20, 0), FRONT, width=8)
    glow = scaena.add_effect("lamp-glow", (0, 0, 0), variant=shape, color=(1, 0, 0), drizzle=0)
    front = picture("CYCLES")
    row = front[31 if shape == "halo" else 22]
    rim = np.flatnonzero(row[:, 0] > 0)[0]
    assert row[32, 1] > 0.1 * row[32, 0] and row[rim, 1] == 0
    assert (front[32:].sum() > 0.3 * front.sum()) == (shape == "halo")
    camera.location, camera.rotation_euler.z = (20, 0, 0), radians(90)
    assert picture("CYCLES").sum() == pytest.approx(front.sum(), rel=0.02)
    scaena.change_effect(glow, face_camera=False)
    assert picture("CYCLES").sum() < 0.01 * front.sum()


def test_a_string_lights_one_pool_for_each_lamp_along_the_users_curve():
    add("plane", material(), size=100)
    add_camera((0, 0, 1), width=80)
    bpy.ops.curve.primitive_nurbs_path_add(radius=18.5, location=(0, 0, 2.5))
    curve = bpy.context.object
    assert scaena.add_effect("lamp-string", on=curve, count=37, spread=40, sag=0) == curve
    lit = picture("CYCLES", (320, 4), 16)[2, :, 0] > 0.1
    assert (lit[1:] & ~lit[:-1]).sum() == 37


def test_the_night_is_navy():
    add("plane", material(color=(0.3, 0.3, 0.3)), size=6)
    add_camera((0, -10, 1), (radians(88), 0, 0)).data.type = "PERSP"
    scaena.set_rig("night")
    seen = render((32, 32), 16, "PNG")[..., :3] * 255
    np.testing.assert_allclose(seen[-3:].mean(axis=(0, 1)), (10, 15, 30), atol=4)
    np.testing.assert_allclose(seen[11:13, 10:22].mean(axis=(0, 1)), (10, 15, 30), atol=4)


def test_the_swamp_sun_comes_from_the_left():
    add("uv_sphere", material())
    scaena.set_rig("swamp", sky={"backdrop": 0})
    scaena.set_camera("limited")
    seen = picture("CYCLES", (32, 32), 8)
    assert seen[:, :16].sum() > 1.5 * seen[:, 16:].sum()


@pytest.mark.parametrize("kind", ["isometric", "limited"])
@pytest.mark.parametrize("size", [0.05, 900])
def test_cameras_frame_the_subject_and_ignore_effects(scene, kind, size):
    add("cube", unlit((1, 1, 1)), size=size, location=(size * 3, 0, 0))
    scaena.add_effect("backdrop", (0, 0, 0), brightness=0, feather=1).hide_viewport = False
    scene.render.resolution_x = scene.render.resolution_y
    scaena.set_camera(kind)
    scene.objects["Backdrop"].hide_render = True
    rows, columns = np.nonzero(picture("CYCLES")[..., 0] > 0.5)
    assert min(rows.min(), columns.min()) > 0 and max(rows.max(), columns.max()) < 63
    assert max(np.ptp(rows), np.ptp(columns)) > 50


def test_the_limited_camera_softens_the_foreground_and_stops_at_20_degrees(scene):
    add("plane", unlit((1, 0, 0)), size=20, rotation=FRONT)
    camera = scaena.set_camera("limited", elevation=0)
    pivot, far = camera.parent, -camera.location.y
    add("plane", unlit((0, 1, 0)), size=far / 30, location=(0, -far * 0.85, 0), rotation=FRONT)
    scene.cycles.use_adaptive_sampling = False
    row = picture("CYCLES", (256, 8), 32)[4]
    soft = (row > 0.05) & (row < 0.95)
    assert soft[:, 1].sum() >= 6 and soft[:90, 0].sum() <= 1
    for turn, wanted in ((12, 12), (70, 20), (-70, -20)):
        pivot.rotation_euler.z = radians(turn)
        bpy.context.view_layer.update()
        assert np.degrees(camera.matrix_world.to_euler().z) == pytest.approx(wanted, abs=0.01)
    assert not scaena.effect_input(scaena.add_effect("fog-bank"), "face_camera").value


def test_a_saved_file_renders_the_same_without_scaena(scene, tmp_path):
    stage()
    scaena.set_rig("swamp")
    for index, name in enumerate((*MOVING, "backdrop")):
        scaena.add_effect(name, (index - 4, 0, 2))
    scaena.set_distance_fog(0.02)
    for frame in (1, 2, 80):
        scene.frame_set(frame)
    wanted = render((48, 32), 2)
    scene.frame_set(1)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"))
    script = """import bpy, sys
bpy.ops.wm.open_mainfile(filepath="a.blend", use_scripts=False)
bpy.context.scene.frame_set(80)
bpy.context.scene.render.filepath = "//a.exr"
bpy.ops.render.render(write_still=True)
assert "scaena" not in sys.modules and not bpy.app.autoexec_fail"""
    done = run_python("-c", script, cwd=tmp_path)
    assert not done.returncode and "cycle" not in done.stdout + done.stderr, done.stdout + done.stderr
    np.testing.assert_allclose(read_image(tmp_path / "a.exr"), wanted, atol=1e-4)
