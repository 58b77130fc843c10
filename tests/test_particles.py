"""The particle systems: functions of time and seed that start from any shape."""

import bpy
import numpy as np
import pytest
from helpers import add, add_camera, block_counts, read_image, render, run_python
from particle_checks import SYSTEMS, corners, swarm

import scaena

MAIN = dict(zip(SYSTEMS, ("Spark", "Puff", "Droplet", "Spark", "Token", "Streak"), strict=True))
FEW = {"embers": 200, "smoke": 40, "spray": 200, "chisel": 40, "trail": 9, "rain": 600}


def system(name, **values):
    return scaena.add_effect(name, **{"count": FEW[name]} | values)


def in_order(found):
    """What shows, whichever slot each particle is in."""
    rows = np.column_stack([found.where, found.size, found.tint])
    return np.sort(rows * (found.size * found.tint[:, 3])[:, None], axis=0)[
        np.linspace(0, len(rows) - 1, 20, dtype=int)
    ]


def paired(first, second):
    _, a, b = np.intersect1d(first.number, second.number, return_indices=True)
    return a, b


@pytest.mark.parametrize("name", SYSTEMS)
def test_a_system_varies_fades_loops_and_comes_off(scene, name):
    before = block_counts()
    ob = system(name)
    now, later = (swarm(ob, frame).only(MAIN[name]) for frame in (41, 41.25))
    a, b = paired(now, later)
    live = now.size[a] > 0
    speeds = np.linalg.norm(later.where[b] - now.where[a], axis=1)[live] * 96
    assert speeds.std() > 0.03 * speeds.mean() > 0
    assert now.size[a][live].std() > 0.03 * now.size[a][live].mean()
    # Motion blur joins instances of one number, and none of those jumps.
    assert len(set(now.number)) == len(now.number)
    assert speeds.max() < 12

    # Each comes from nothing and goes to nothing.
    lives = {}
    for step in range(240):
        found = swarm(ob, 1 + step * 0.125).only(MAIN[name])
        opacity = found.tint[:, 3] if name in ("smoke", "rain") else 1.0
        for number, showing in zip(found.number, found.size * opacity, strict=True):
            lives.setdefault(number, []).append((step, showing))
    most = max(showing for life in lives.values() for _, showing in life)
    births = [life[0][1] for life in lives.values() if life[0][0] > 0]
    deaths = [life[-1][1] for life in lives.values() if life[-1][0] < 239]
    assert np.mean(births) < 0.15 * most and np.mean(deaths) < 0.15 * most

    for loop in (0.5, 9.0):
        scaena.change_effect(ob, loop=loop)
        first, again, between = (in_order(swarm(ob, 7.3 + loop * 24 * laps)) for laps in (0, 3, 0.4))
        assert again == pytest.approx(first, abs=2e-3, rel=0.01)
        assert not np.allclose(between, first, atol=1e-5, rtol=0.01)
    scaena.remove_effect(ob)
    assert block_counts() == before


@pytest.mark.smoke
def test_speeds_are_per_second_and_seeds_differ(scene):
    objects = [system(name) for name in SYSTEMS]
    at_24 = [swarm(ob, 48).where for ob in objects]
    scene.render.fps = 60
    for ob, expected in zip(objects, at_24, strict=True):
        assert swarm(ob, 120).where == pytest.approx(expected, abs=1e-4)
        scaena.change_effect(ob, seed=5)
        assert not np.array_equal(swarm(ob, 120).where, expected)


@pytest.mark.quick
def test_embers_rise_at_their_speed_cool_and_keep_their_size_on_a_scaled_object(scene):
    ob = system("embers", speed=2, count=2000, scale=(5, 0.2, 3), rotation=(1, 2, 3))
    now, later = swarm(ob, 30), swarm(ob, 31)
    a, b = paired(now, later)
    assert (later.where[b, 2] - now.where[a, 2]).mean() * 24 == pytest.approx(2, rel=0.06)
    assert now.size.max() == pytest.approx(0.006, rel=0.1)
    warmth = now.tint[:, 1] / now.tint[:, 0]
    assert warmth.max() == pytest.approx(0.871 / 0.991, abs=0.02) and warmth.min() == pytest.approx(0.181, abs=0.01)
    assert warmth[now.where[:, 2] < 0.2].mean() > 3 * warmth[now.where[:, 2] > 3].mean()


def test_smoke_widens_leans_and_thins(scene):
    found = swarm(system("smoke", count=200, wind=(0, -1, 0)), 100)
    low, high = found.where[:, 2] < 1.5, found.where[:, 2] > 5
    assert found.size[high].mean() > 2.5 * found.size[low].mean()
    assert found.where[high, 1].mean() < found.where[low, 1].mean() - 3
    assert found.tint[high, 3].mean() < 0.4 * found.tint[low, 3].mean()


@pytest.mark.quick
def test_a_chisel_strikes_at_its_rate(scene):
    ob = system("chisel", rate=1, life=0.4)
    sparks = [(swarm(ob, frame).only("Spark").size > 1e-6).sum() for frame in (26, 42, 50, 66)]
    assert sparks == [40, 0, 40, 0]


@pytest.mark.parametrize("name", SYSTEMS)
def test_particles_start_from_a_point_a_surface_or_a_curve(scene, name):
    still = {"wind": (0, 0, 0), "radius": 0} if name in ("embers", "smoke", "spray", "rain") else {}
    many = {"count": 60} if name == "trail" else {}
    plane = add("plane", size=1, location=(500, 0, 0))
    plane.scale = (400, 40, 1)
    bpy.ops.curve.primitive_bezier_circle_add(radius=200, location=(0, 900, 0))
    ring = bpy.context.object
    ob = system(name, on=plane, **still, **many)
    frames = range(1, 300, 60) if name == "chisel" else [1]
    where = np.vstack([swarm(ob, frame).where for frame in frames])
    assert abs(where[:, 0] - 500).max() < 207 and abs(where[:, 1]).max() < 27 and where[:, 0].std() > 60
    assert len(corners(plane)) == 4
    scaena.remove_effect(plane)
    assert not plane.modifiers

    ob = system(name, location=(7, 8, 0), source=ring, **still, **many)
    where = np.vstack([swarm(ob, frame).where for frame in frames])
    assert abs(np.hypot(where[:, 0], where[:, 1] - 900) - 200).max() < 7 and where[:, 0].std() > 60
    if name != "trail":
        scaena.change_effect(ob, source=None)
        assert abs(swarm(ob).where[:, :2] - (7, 8)).max() < 7


def test_every_token_arrives_in_a_short_loop(scene):
    found = swarm(system("trail", count=1, loop=0.5), 3).only("Token")
    assert found.where[found.size > 0, 0].max() > 3.5


def test_the_menu_puts_effects_on_a_sheet_but_above_or_around_a_solid(scene, addon):
    rock = add("cube", size=4)
    for name in ("embers", "sea"):
        rock.select_set(True)
        bpy.ops.scaena.add_effect(effect=name)
    assert not rock.modifiers and bpy.data.objects["Embers"].location.z == pytest.approx(2)
    floor = add("plane", size=9)
    bpy.ops.scaena.add_effect(effect="smoke")
    assert len(floor.modifiers) == 1


def test_rain_stops_on_a_shelter_and_splashes_there(scene):
    shelter = bpy.data.collections.new("Roofs")
    shelter.objects.link(add("plane", size=4, location=(0, 0, 3)))
    found = swarm(system("rain", count=6000, radius=5, wind=(0, 0, 0), shelter=shelter), 10)
    under = abs(found.where[:, :2]).max(axis=1) < 1.8
    assert under.sum() > 100 and found.where[under, 2].min() > 2.999
    assert set(found.only("Splash").where[:, 2].round(3)) == {0, 3}


def test_a_million_are_instances_of_one_mesh_and_more_than_the_limit_are_refused(scene):
    ob = system("embers", count=1_000_000)
    scene.frame_set(10_000)
    geometry = ob.evaluated_get(bpy.context.evaluated_depsgraph_get()).evaluated_geometry()
    assert len(geometry.instances_pointcloud().points) == 1_000_000
    assert len(geometry.instance_references()) == 1 and len(geometry.mesh.vertices) == 1
    before = block_counts()
    with pytest.raises(scaena.ScaenaError, match="count must be a whole number from 0 to 2e\\+06"):
        system("embers", count=2_000_100)
    assert block_counts() == before


def test_no_particles_is_no_error(scene):
    assert [len(swarm(system(name, count=0), 5).only(MAIN[name]).where) for name in SYSTEMS] == [0] * 6


def test_motion_blur_does_not_streak_a_particle_that_is_reborn(scene):
    """One ember lives for four seconds, and is born again far below while the shutter is open."""
    ob = system("embers", count=1, life=4, speed=2.5, size=0.3, drift=0, wind=(0, 0, 0), radius=0, brightness=1000)
    add_camera((0, -30, 3.7), (np.pi / 2, 0, 0), width=1.2)
    scene.render.use_motion_blur, scene.render.motion_blur_shutter = True, 10.0
    scene.frame_set(100)
    assert render((16, 16), 16)[..., :3].max() == 0
    scene.frame_set(next(frame for frame in range(100, 190) if swarm(ob, frame).where[0, 2] > 3.6))
    assert render((16, 16), 16)[..., :3].max() > 0


def _line_up(scene):
    for place, name in enumerate(SYSTEMS):
        large = {"embers": {"size": 0.1}, "chisel": {"size": 0.2, "dust": 1}, "rain": {"radius": 1, "size": 0.05}}
        ob = system(name, location=(place * 6 - 18, 0, 0), **large.get(name, {}))
        ob.scale.x = 0.4
    scaena.add_effect("waterfall", (18, 0, 5), drop=5, count=100)
    bpy.ops.object.light_add(type="SUN", rotation=(1, 0, 0))
    bpy.context.object.data.energy = 3
    add_camera((0, -30, 2.5), (np.pi / 2, 0, 0), width=42)


def test_frame_80_is_the_same_first_without_the_addon_and_shows_in_eevee(scene, tmp_path):
    _line_up(scene)
    for frame in range(1, 81):
        scene.frame_set(frame)
    played = render((168, 24), 4)
    scene.frame_set(1)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "all.blend"))
    script = f"""
import bpy
bpy.ops.wm.open_mainfile(filepath={str(tmp_path / "all.blend")!r}, use_scripts=False)
scene = bpy.context.scene
scene.frame_set(80)
scene.eevee.taa_render_samples, scene.eevee.use_shadows = 1, False
for engine in ("CYCLES", "BLENDER_EEVEE"):
    scene.render.engine, scene.render.filepath = engine, {str(tmp_path)!r} + "/" + engine
    bpy.ops.render.render(write_still=True)
"""
    result = run_python("-c", script)
    assert result.returncode == 0, result.stderr
    assert read_image(tmp_path / "CYCLES.exr") == pytest.approx(played, abs=1e-4)
    cycles, eevee = (
        picture[..., :3].clip(0, 1).reshape(24, 7, 24, 3).mean(axis=(0, 2, 3))
        for picture in (played, read_image(tmp_path / "BLENDER_EEVEE.exr"))
    )
    assert cycles.min() > 2e-4
    assert (eevee / cycles).min() > 0.3 and (eevee / cycles).max() < 3
