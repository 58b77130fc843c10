"""Ground, rock, bark and water."""

import bpy
import numpy as np
import pytest
from helpers import add, add_camera
from particle_checks import corners
from swatches import channel, dominant_period, floor, wall

import scaena

LUMINANCE = np.array([0.2126, 0.7152, 0.0722])


def steps(pixels):
    """The mean change from one pixel to the next, upward and across."""
    return np.array([abs(np.diff(pixels, axis=axis)).mean() for axis in (0, 1)])


@pytest.mark.parametrize("name", ["soil", "turf", "gravel", "sand"])
def test_a_hillside_neither_goes_flat_nor_repeats(name):
    tone = channel(floor(scaena.create_material(name), 500.0), size=64, samples=16) @ LUMINANCE
    broad = tone.reshape(16, 4, 16, 4).mean(axis=(1, 3))
    assert broad.std() > 0.025 * broad.mean()
    likeness = np.fft.ifft2(abs(np.fft.fft2(tone - tone.mean())) ** 2).real
    assert likeness[8:-8].max() < 0.4 * likeness[0, 0] > likeness[:, 8:-8].max()


@pytest.mark.parametrize("name", ["soil", "turf", "gravel"])
def test_ground_has_no_seam_on_a_hill(name):
    """Seen from above, a slope of 45 degrees has the pattern that it has when it is shaded as level."""
    ob = floor(scaena.create_material(name), 0.6)
    ob.rotation_euler, ob.scale = (np.pi / 4, 0, 0.4), (3, 3, 3)
    sloping = channel(ob, size=48)
    ob.data.normals_split_custom_set([(0, 0.5**0.5, 0.5**0.5)] * 4)
    assert abs(channel(ob, size=48) - sloping).mean() < 0.02 * sloping.std()


@pytest.mark.parametrize("turn", [0.0, 1.0, 2.5, 4.5])
def test_grass_stands_up_from_every_side(turn):
    """At this angle a pattern that lay flat would change twice as quickly up the picture as across it."""
    ob = floor(scaena.create_material("turf", variant="lawn"))
    add_camera((np.sin(turn) * 3**0.5, -np.cos(turn) * 3**0.5, 1), (np.pi / 3, 0, turn), 0.15)
    upward, across = steps(channel(ob) @ LUMINANCE)
    assert upward < 0.9 * across


@pytest.mark.parametrize("name", ["gravel", "foliage", "granite"])
@pytest.mark.parametrize("turn", [0, 90])
def test_nothing_smears_on_a_steep_face(name, turn):
    upward, across = steps(channel(wall(scaena.create_material(name), 0.5, turn), size=64) @ LUMINANCE)
    assert 0.75 < upward / across < 1.33


@pytest.mark.parametrize(("heading", "axis"), [(0, 1), (90, 0)])
def test_ripples_lie_across_the_wind(heading, axis):
    ob = floor(scaena.create_material("sand", wind_heading=heading, ripples=1, ripple_spacing=0.1), 3.0)
    tilt = channel(ob, "Normal", 128)
    assert tilt[..., axis].std() > 2 * tilt[..., 1 - axis].std()


def test_the_lee_of_a_ripple_is_its_steep_side():
    downwind = channel(floor(scaena.create_material("sand", wind_heading=90), 2.0), "Normal", 128)[..., 0]
    assert np.percentile(downwind, 97) > -1.2 * np.percentile(downwind, 3)


def test_moss_on_basalt_prefers_ledges():
    def green(ob):
        pixels = channel(ob, size=48)
        ob.hide_render = True
        return (pixels[..., 1] > 1.6 * pixels[..., 2]).mean()

    rock = scaena.create_material("basalt", damp_height=0)
    assert green(floor(rock, 8.0)) > 2 * green(wall(rock, 8.0)) > 0


def test_the_swell_has_long_crests_that_cross_its_heading():
    ob = floor(scaena.create_material("sea", swell_heading=0, choppiness=0), 120.0)
    tilt = channel(ob, "Normal", 128)
    assert tilt[..., 1].std() > 1.5 * tilt[..., 0].std()
    assert np.median([dominant_period(tilt[:, x, 1], 120.0) for x in range(0, 128, 8)]) == pytest.approx(10.5, rel=0.15)
    scaena.change_material(ob.active_material, swell=0)
    assert channel(ob, "Normal")[..., 1].std() < 0.01


@pytest.mark.parametrize("is_upright", [True, False])
def test_bark_runs_along_a_limb_whichever_way_it_grows(is_upright):
    log = add("cylinder", radius=0.3, depth=5, rotation=(0, 0 if is_upright else np.pi / 2, 0))
    bpy.ops.object.transform_apply()
    bpy.ops.object.shade_smooth_by_angle()
    scaena.assign_material(scaena.create_material("bark", lichen=0, scales=0), log)
    add_camera((0, -5, 0), (np.pi / 2, 0, 0), width=0.4)
    tone = channel(log, size=48, samples=8) @ LUMINANCE
    tone = tone if is_upright else tone.T
    along, around = (np.corrcoef(each[2:].ravel(), each[:-2].ravel())[0, 1] for each in (tone, tone.T))
    assert along > around + 0.2


def test_mud_holds_water_and_dry_soil_does_not():
    ob = floor(scaena.create_material("soil"), 8.0)
    assert channel(ob, "Roughness", 48).min() > 0.7
    ob.active_material = scaena.create_material("soil", variant="mud")
    assert 0.05 < (channel(ob, "Roughness", 48) < 0.1).mean() < 0.6


def test_a_pond_ripples_until_it_freezes(scene):
    ob = floor(None)
    for ice, moves in ((0.0, True), (0.5, False)):
        ob.active_material = scaena.create_material("pond", ice=ice, ripples=1)
        scene.frame_set(1)
        start = channel(ob, "Normal", 32)
        scene.frame_set(49)
        assert (abs(channel(ob, "Normal", 32) - start).mean() > 0.002) == moves


def test_a_waterfall_has_depth_when_seen_from_the_side():
    water = corners(scaena.add_effect("waterfall", (0, 0, 6), count=10), "Scaena Falling Water")
    low = water[abs(water[:, 2] - 1.5) < 0.2]
    assert np.histogram(low[:, 1], 8)[0].min() > 0 and np.ptp(low[:, 1]) > 0.8
    assert np.ptp(low[:, 0]) > 1.1 * np.ptp(water[water[:, 2] > 5.9, 0])
