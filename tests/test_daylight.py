"""The sky that follows the hour, clouds and stars on the other rigs, and the haze that must agree with them."""

import json
from math import atan2, degrees, radians

import bpy
import numpy as np
import pytest
from effect_checks import FRONT, material, picture, unlit
from helpers import add, add_camera, block_counts, read_image, render_elsewhere, save_and_reload

import scaena
from scaena import ScaenaError
from scaena.cli import main
from scaena.nodes.targets.blender import sockets

HOUR = '["scaena_day_hour"]'


def look(bearing=0, up=25, lens=20):
    camera = add_camera((0, 0, 2), (radians(90 + up), 0, radians(-bearing)))
    camera.data.type, camera.data.lens = "PERSP", lens


def sky(size=(48, 32), **day):
    scaena.change_day(**day)
    return picture("CYCLES", size)


def lamp():
    """The bearing and the height of the rig's lamp, and its light."""
    sun = bpy.context.scene.objects["Scaena Sun"].evaluated_get(bpy.context.evaluated_depsgraph_get())
    x, y, z = sun.matrix_world.col[2].xyz
    return degrees(atan2(x, y)) % 360, degrees(atan2(z, np.hypot(x, y))), sun.data


def greyness(pixels):
    return pixels[..., 0] / pixels[..., 2]


@pytest.mark.quick
def test_the_sun_keeps_to_the_almanac():
    scaena.set_rig("daylight", day={"hour": 12, "month": 3.7, "latitude": 42})  # The equinox.
    assert lamp()[:2] == pytest.approx((180, 48), abs=0.1)
    noon = tuple(lamp()[2].color)
    scaena.change_day(hour=17.8)
    assert lamp()[:2] == pytest.approx((268, 2.2), abs=0.2) and lamp()[2].color[2] < noon[2] * 0.3
    scaena.change_day(hour=12, month=6.7, north=90)
    assert lamp()[:2] == pytest.approx((270, 71.4), abs=0.2)
    scaena.change_day(latitude=-42, north=0)
    assert lamp()[1] == pytest.approx(24.6, abs=0.2) and abs(lamp()[0] - 180) > 179


@pytest.mark.parametrize("hour", [7, 16.5, 23])
def test_the_lamp_shines_from_the_disc_in_the_sky(hour):
    scaena.set_rig("daylight", day={"hour": hour, "moon": 0.5})
    look(*lamp()[:2], lens=200)
    seen = picture("CYCLES", (33, 33)).sum(axis=2)
    assert np.argwhere(seen > 0.6 * seen.max()).mean(axis=0) == pytest.approx((16, 16), abs=1.5)


def test_one_exposure_serves_every_hour_and_the_light_never_jumps():
    add("plane", material(color=(0.5, 0.5, 0.5)), size=50)
    add_camera()
    scaena.set_rig("daylight")
    shown = np.array([sky((8, 8), hour=hour).mean() for hour in (12, 16, 18, 18.7, 19.5, 23)])
    assert shown.max() < 1.2 and shown.min() > 0.015 and (np.diff(shown[:-1]) < 0).all()
    strengths = [scaena.change_day(hour=hour) or lamp()[2].energy for hour in np.arange(17, 21, 0.02)]
    assert np.abs(np.diff(strengths)).max() < 0.2 and min(strengths) == 0 < strengths[-1]


def test_clouds_grow_from_none_to_a_sheet_that_hides_the_sun():
    scaena.set_rig("daylight", day={"hour": 12, "cirrus": 0})
    look(up=50)
    covers = [(greyness(sky(clouds=clouds)) > 0.5).mean() for clouds in (0, 0.3, 0.6, 1)]
    assert covers[0] == 0 and covers[3] == 1 and 0.03 < covers[1] < covers[2] - 0.15
    assert lamp()[2].energy < 0.4 and lamp()[2].angle > radians(30)


def test_heaps_are_bright_above_and_shaded_below():
    scaena.set_rig("daylight", day={"hour": 12, "cirrus": 0, "haze": 0})
    look(up=22)
    seen = sky((192, 96), clouds=0.4)[24:, :, 0] - sky((192, 96), clouds=0)[24:, :, 0]
    cloud = seen > 0.12
    inner = cloud[3:-3] & cloud[2:-4] & cloud[4:-2]
    tops, bases = (seen[3:-3][inner & ~outside] for outside in (cloud[6:], cloud[:-6]))
    assert tops.mean() > 1.5 * bases.mean()


def test_clouds_drift_and_loop(scene):
    scaena.set_rig("daylight", day={"wind": 200, "loop": 4})
    look()
    first, later, again = (scene.frame_set(frame) or picture("CYCLES", (48, 32)) for frame in (5, 50, 101))
    assert np.abs(first - again).mean() < 0.02 * np.abs(first - later).mean()
    assert np.abs(first - sky(seed=3)).mean() > 0.02


def test_stars_come_out_at_night():
    scaena.set_rig("daylight", day={"clouds": 0, "cirrus": 0, "moon": 0})
    look(up=50, lens=100)
    peaks = [np.abs(np.diff(sky((96, 96), hour=hour), axis=1)).max() for hour in (9, 0)]
    assert peaks[0] < 0.01 and peaks[1] > 0.1


def test_fog_has_the_colour_of_the_horizon_unless_it_is_given_one():
    add("plane", unlit((0, 0, 0)), size=400, location=(0, 90, -198), rotation=FRONT)
    scaena.set_rig("daylight", day={"clouds": 0, "cirrus": 0})
    scaena.set_distance_fog(0.2, sky=0)
    look(up=0, lens=900)
    for hour in (12, 18.3, 23):
        seen = sky((8, 8), hour=hour)
        np.testing.assert_allclose(seen[2], seen[4], rtol=0.08)
    scaena.set_distance_fog(color=(1, 0, 0))
    np.testing.assert_allclose(picture("CYCLES", (8, 8))[2, 4], (1, 0, 0), atol=0.01)


def test_a_fog_bank_does_not_glow_at_night():
    add("plane", unlit((0, 0, 0)), size=400, location=(0, 30, 0), rotation=FRONT)
    add_camera((0, -20, 1), FRONT, width=4)
    scaena.set_rig("daylight")
    scaena.add_effect("fog-bank", (0, 0, 0))
    assert 0 < sky((8, 8), hour=23).mean() < 0.1 * sky((8, 8), hour=12).mean()


@pytest.mark.smoke
def test_a_keyed_hour_renders_alike_in_both_renderers_without_scripts(scene, tmp_path):
    add("plane", material(color=(0.4, 0.4, 0.4)), size=150)
    look(200, 15)
    scaena.set_rig("daylight")
    for frame, hour in ((1, 12), (9, 17.5)):
        scaena.change_day(hour=hour)
        scene.keyframe_insert(HOUR, frame=frame)
    noon = scene.frame_set(1) or picture("CYCLES", (64, 48), 8)
    evening = scene.frame_set(9) or picture("CYCLES", (64, 48), 8)
    scene.frame_set(1)
    cycles, eevee = render_elsewhere(tmp_path, frame=9)
    assert np.abs(evening - noon).mean() > 0.1
    np.testing.assert_allclose(cycles, evening, atol=1e-4)
    one, other = (each.reshape(6, 8, 8, 8, 3).mean(axis=(1, 3)) for each in (cycles, eevee))
    assert np.abs(one - other).mean() < 0.06 * one.mean()


@pytest.mark.parametrize("rig", ["golden-hour", "night", "swamp"])
def test_clouds_and_stars_leave_the_light_of_the_other_rigs_as_it_is(rig):
    add("plane", material(), size=150)
    look(up=15)
    plain, cloudy = (
        scaena.set_rig(rig, sky=values) and picture("CYCLES", (32, 32)) for values in ({}, {"clouds": 0.5, "stars": 1})
    )
    np.testing.assert_allclose(plain[:8].mean(axis=(0, 1)), cloudy[:8].mean(axis=(0, 1)), rtol=0.005)
    assert np.abs(plain[16:] - cloudy[16:]).mean() > 0.05 * plain[16:].mean()


@pytest.mark.quick
def test_remove_leaves_nothing_even_after_the_sliders_have_moved(tmp_path):
    before = block_counts(), set(bpy.context.scene.keys())
    scaena.set_rig("daylight")
    scaena.set_rig("daylight", day={"hour": 6})
    scaena.change_day(hour=19, clouds=0.8)
    save_and_reload(tmp_path / "a.blend")
    assert not scaena.remove_rig().notes
    assert (block_counts(), set(bpy.context.scene.keys())) == before


def test_a_sun_and_a_sky_that_the_user_has_edited_stay_as_they_were(scene):
    scaena.set_rig("daylight")
    look()
    before, place = sky(hour=17), lamp()[:2]
    scene.objects["Scaena Sun"].location.x = scene.world.node_tree.nodes.new("ShaderNodeValue").location.x + 5
    scaena.remove_rig()
    assert lamp()[:2] == pytest.approx(place) and not scene.objects["Scaena Sun"].animation_data
    np.testing.assert_allclose(picture("CYCLES", (48, 32)), before, atol=1e-4)


def test_a_look_takes_a_day_and_saves_the_hour_as_it_is_set(scene, tmp_path):
    add("cube")
    scaena.apply_look("golden-hour", day={"hour": 9}, atmosphere=False, lens=False)
    assert sockets.using(scene.world.node_tree, "Daylight")
    scaena.change_day(hour=17)
    scaena.save_look(tmp_path / "mine.toml")
    scaena.remove_look()
    assert "scaena_day_hour" not in scene and not bpy.data.lights
    scaena.apply_look(tmp_path / "mine.toml")
    assert scene["scaena_day_hour"] == 17


def test_an_export_has_the_sky_and_the_fog_of_the_hour(tmp_path):
    add("cube")
    scaena.set_rig("daylight")
    scaena.set_distance_fog(0.01)
    scaena.change_day(hour=18.4)
    scaena.export_gltf(tmp_path / "a.glb")
    light, seen = (read_image(tmp_path / f"a.{name}.hdr")[170:230, :, :3] for name in ("sky", "background"))
    assert np.abs(np.diff(seen, axis=1)).mean() > 3 * np.abs(np.diff(light, axis=1)).mean()
    red, _, blue = json.loads((tmp_path / "a.json").read_text())["fog"]["color"]
    assert red > 2 * blue


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: scaena.set_rig("daylight", day={"hour": 25}), "hour must be a number from 0 to 24"),
        (lambda: scaena.set_rig("daylight", day={"cloud": 1}), "did you mean 'clouds'"),
        (lambda: scaena.set_rig("daylight", sun={"elevation": 5}), "cannot go with"),
        (lambda: scaena.change_day(hour=3), "set the daylight rig first"),
    ],
)
def test_bad_input_changes_nothing(scene, call, words):
    scaena.set_rig("night")
    before = block_counts(), scene.world
    with pytest.raises(ScaenaError, match=words):
        call()
    assert (block_counts(), scene.world) == before


def test_the_command_sets_the_hour(tmp_path):
    save_and_reload(path := tmp_path / "a.blend")
    assert main(["add", "daylight", str(path), "-o", str(tmp_path / "b.blend"), "--set", "day.hour=12"]) == 0
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "b.blend"))
    assert lamp()[0] == pytest.approx(180, abs=0.1)
