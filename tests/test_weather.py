"""Rain, snow and leaves: they stay around the camera, are fixed in the world, and land on what is solid."""

from math import pi

import bpy
import numpy as np
import pytest
from effect_checks import FRONT, unlit
from glbs import named
from helpers import add, add_camera, block_counts, read_image, render, run_python, save_and_reload
from particle_checks import Swarm, swarm

import scaena
from scaena.cli import main

WEATHER = ("rain", "snowfall", "falling-leaves")
CALM = {"wind": (0, 0, 0), "count": 7000}


def eye(location=(0, 0, 1.7), rotation=FRONT):
    camera = add_camera(location, rotation)
    camera.data.type, camera.data.lens = "PERSP", 24
    return camera


def showing(found):
    """How much of each shows. A leaf shrinks where the others fade."""
    return found.size * found.tint[:, 3]


def visible(ob, frame=30):
    found = swarm(ob, frame)
    return Swarm(*(part[showing(found) > 1e-7] for part in found))


def lowest_under(ob, middle, reach):
    where = visible(ob).where
    return where[abs(where[:, :2] - middle).max(axis=1) < reach, 2].min()


@pytest.mark.parametrize("name", WEATHER)
def test_it_follows_the_camera_stays_fixed_in_the_world_loops_and_comes_off(scene, name):
    add("plane", size=900)
    camera = eye()
    before = block_counts()
    ob = scaena.add_effect(name, **CALM)
    near = []
    for place in ((0, 0, 1.7), (37, 0, 1.7), (-200, 150, 1.7), (0, 0, 60)):
        camera.location = place
        near.append((np.linalg.norm(visible(ob).where - place - (0, 2, 0), axis=1) < 1.7).sum())
    assert min(near) > 8

    for start in ((5, 5, 1.7), (5, 5, 21)):
        camera.location = start
        first = visible(ob)
        camera.location, camera.rotation_euler.z = np.add(start, (0.02, 0.01, 0.02)), 0.002
        second = visible(ob)
        camera.rotation_euler.z = 0
        assert len(set(first.number)) == len(first.number)
        _, a, b = np.intersect1d(first.number, second.number, return_indices=True)
        assert len(a) > 0.97 * len(first.number)
        # A leaf that lies is lifted by its own size, which changes at the rim.
        assert abs(first.where[a] - second.where[b]).max() < 0.01
        for one, other in ((first, second), (second, first)):
            lost = ~np.isin(one.number, other.number)
            assert showing(one)[lost].max(initial=0) < 0.1 * showing(one).max()

    # Motion blur joins particles of one number, so none may keep its number when it crosses the box.
    camera.location.x += 4
    third = visible(ob)
    _, a, b = np.intersect1d(second.number, third.number, return_indices=True)
    assert len(a) > 300 and abs(second.where[a] - third.where[b]).max() < 0.05

    scaena.change_effect(ob, loop=2)
    first, again, between = (np.sort(visible(ob, frame).where[:, 0]) for frame in (7, 7 + 48 * 5, 30))
    assert again == pytest.approx(first, abs=2e-3) and not np.array_equal(between, first)
    scaena.remove_effect(ob)
    assert block_counts() == before


@pytest.mark.parametrize("view", ["near", "high", "orthographic", "none"])
def test_rain_lands_on_a_hill_and_on_a_roof_and_not_under_it(scene, view):
    add("plane", size=400, location=(0, 0, -3), rotation=(0, -np.arctan(0.2), 0))
    add("plane", size=6, location=(0, 5, 1))
    if view == "orthographic":
        add_camera((0, -60, 60), (pi / 4, 0, 0), width=30)
    elif view != "none":
        eye(*{"near": ((0, 0, -1), FRONT), "high": ((0, -15, 45), (0.4, 0, 0))}[view])
    ob = scaena.add_effect("rain", wind=(0, 0, 0), count=30_000)
    found = Swarm(*map(np.concatenate, zip(*(visible(ob, frame) for frame in range(0, 150, 6)), strict=True)))
    x, y, z = found.only("Splash").where.T
    on_roof = (abs(x) < 3.001) & (abs(y - 5) < 3.001) & (abs(z - 1) < 1e-3)
    assert on_roof.sum() >= 3 and (~on_roof).sum() > 50
    assert z[~on_roof] == pytest.approx(x[~on_roof] * 0.2 - 3, abs=5e-3)
    x, y, z = found.where.T
    assert z[(abs(x) < 2.8) & (abs(y - 5) < 2.8)].min() > 0.999 and (z > x * 0.2 - 3.01).all()


@pytest.mark.parametrize("name", WEATHER)
def test_none_comes_into_a_room(scene, name):
    add("plane", size=99)
    add("cube", size=4, location=(0, 1, 1))
    eye()
    where = visible(scaena.add_effect(name, count=20_000, wind=(1, 0.5, 0))).where
    assert len(where) > 5000 and not (abs(where - (0, 1, 1)).max(axis=1) < 1.99).any()


def test_what_is_added_later_shelters_and_what_moves_or_is_hidden_is_followed(scene, addon, tmp_path):
    add("plane", size=99)
    eye()
    bpy.ops.scaena.add_effect(effect="rain", use_selection=False)
    ob = scaena.change_effect(bpy.context.object, **CALM)
    assert lowest_under(ob, (0, 5), 1.8) < 0.01
    roof = add("plane", size=4, location=(0, 5, 3))
    assert lowest_under(ob, (0, 5), 1.8) > 2.99
    roof.hide_render = True
    bpy.context.view_layer.update()
    assert lowest_under(ob, (0, 5), 1.8) < 0.01
    roof.hide_render = False
    for frame, roof.location.x in ((30, 5), (1, 0)):
        roof.keyframe_insert("location", frame=frame)
    bpy.context.view_layer.update()
    assert list(bpy.data.collections["Moving Obstacles"].objects) == [roof]
    save_and_reload(tmp_path / "a.blend")
    ob = bpy.data.objects["Rain"]
    assert lowest_under(ob, (5, 5), 1.8) > 2.99 and lowest_under(ob, (0, 5), 1.8) < 0.01
    scaena.change_effect(ob, shelter=bpy.data.collections.new("Nothing"))
    assert lowest_under(ob, (5, 5), 1.8) == pytest.approx(0, abs=0.01)
    bpy.data.objects.remove(ob)
    bpy.context.view_layer.update()
    assert bpy.data.collections.keys() == ["Nothing"]


def test_buildings_shelter_cheaply_but_plants_and_fog_do_not(scene):
    add("plane", size=99)
    houses = [add("cube", size=6, location=(x, 7, 3)) for x in range(-28, 29, 7)]
    scaena.add_effect("building", on=houses, style="roman", gables=1)
    fog = add("cube", bpy.data.materials.new("Fog"), size=60)
    tree = fog.active_material.node_tree
    tree.links.clear()
    tree.links.new(tree.nodes.new("ShaderNodeVolumeScatter").outputs[0], tree.get_output_node("ALL").inputs[1])
    # Plants carry the same mark as particles do.
    scaena.add_effect("embers", on=add("plane", size=0.1, location=(0, 0, 9)), size=10, count=400, drift=3)
    eye((0, -3, 1.7))
    ob = scaena.add_effect("rain", **CALM, radius=12, height=12)
    assert lowest_under(ob, (0, 7), 2.5) > 5.9
    assert lowest_under(ob, (0, 0), 2) < 0.01
    graph = bpy.context.evaluated_depsgraph_get()
    still, moving = (bpy.data.objects[f"{kind} Obstacles"].evaluated_get(graph).data for kind in ("Still", "Moving"))
    assert len(still.loop_triangles) < 1500 * len(houses) and len(moving.polygons) == 1


def test_weather_on_the_ground_makes_no_circle_with_what_reads_that_ground(scene, capfd):
    ground = add("plane", size=20, location=(0, 0, 0.2))
    add("plane", size=4, location=(0, 0, 3))
    add("plane", size=1, location=(8, 8, 1)).modifiers.new("Wrap", "SHRINKWRAP").target = ground
    scaena.add_effect("sea")
    eye((70, 0, 2))
    snow = scaena.add_effect("snowfall", count=700)
    scaena.add_effect("rain", on=ground, **CALM)
    assert abs(visible(ground).where[:, :2]).max() < 10.5, "on a sheet it stays there"
    assert lowest_under(ground, (0, 0), 1.8) > 2.99 and len(visible(snow).where) > 300
    assert "cycle" not in "".join(capfd.readouterr()).lower()


def test_a_copy_of_the_scene_keeps_its_shelter_when_the_first_loses_its_rain(scene):
    add("plane", size=8, location=(0, 5, 3))
    eye()
    first = scaena.add_effect("rain", **CALM)
    bpy.ops.scene.new(type="FULL_COPY")
    scaena.remove_effect(first)
    assert lowest_under(bpy.context.scene.objects["Rain.001"], (0, 5), 3.5) > 2.99


def test_weather_that_is_appended_lands_on_its_new_scene(scene, addon, tmp_path):
    scaena.add_effect("snowfall", **CALM)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "snow.blend"), copy=True)
    scaena.remove_effect(scene.objects["Snowfall"])
    add("plane", size=8, location=(0, 5, 3))
    eye()
    bpy.ops.wm.append(directory=str(tmp_path / "snow.blend" / "Object"), filename="Snowfall")
    bpy.context.view_layer.update()
    assert lowest_under(scene.objects["Snowfall"], (0, 5), 2) > 2.9


def test_it_can_stay_where_it_stands(scene):
    eye((90, 0, 2))
    where = visible(scaena.add_effect("rain", (7, 8, 2), follow_camera=False, radius=3, **CALM)).where
    assert np.hypot(*(where[:, :2] - (7, 8)).T).max() < 3.4 and where[:, 2].min() == pytest.approx(2)


def test_flakes_flutter_and_leaves_turn_over_and_then_lie_still(scene):
    add("plane", size=99)
    eye()
    snow = scaena.add_effect("snowfall", **CALM)
    steps = [visible(snow, frame) for frame in (30, 42, 54)]
    common = np.intersect1d(np.intersect1d(steps[0].number, steps[1].number), steps[2].number)
    a, b, c = (each.where[np.intersect1d(each.number, common, return_indices=True)[1]] for each in steps)
    assert np.linalg.norm(a + c - 2 * b, axis=1).mean() > 0.05
    assert np.median(a[:, 2] - c[:, 2]) == pytest.approx(1, rel=0.15)

    leaves = scaena.add_effect("falling-leaves", **CALM)
    now, later = visible(leaves, 30), visible(leaves, 54)
    _, a, b = np.intersect1d(now.number, later.number, return_indices=True)
    lying = now.where[a, 2] < 0.03
    assert lying.mean() > 0.3 and np.median(np.linalg.norm(now.where[a] - later.where[b], axis=1)[lying]) < 1e-3
    assert len(set(now.shape)) == 3 and (now.tint[:, 0] > now.tint[:, 2] * 3).all()
    instances = bpy.context.evaluated_depsgraph_get().object_instances
    poses = (each.matrix_world for each in instances if each.is_instance and each.parent.original == leaves)
    height, up = np.array([(pose[2][3], pose.col[2].xyz.normalized().z) for pose in poses]).T
    assert np.median(abs(up[height < 0.03])) > 0.95 and up[height > 1].std() > 0.4


def test_a_saved_file_shows_all_three_far_away_and_none_under_a_roof_in_both_renderers(scene, tmp_path):
    """The left half of the view lies under a roof. There is nothing else to see."""
    add("plane", unlit((0, 0, 0)), size=40, location=(17, 0, 4)).visible_camera = False
    add("plane", unlit((0, 0, 0)), size=400)
    bpy.ops.object.light_add(type="SUN", rotation=FRONT)
    camera = add_camera((0, -15, 2), FRONT, width=6)
    for frame, camera.location.x in ((1, 0), (80, 37)):
        camera.keyframe_insert("location", frame=frame)
    played = {}
    for name in WEATHER:
        scaena.add_effect(name, wind=(0, 0, 0), count=3000, radius=5).name = name
    for name in WEATHER:
        for other in WEATHER:
            scene.objects[other].hide_render = other != name
        for frame in (1, 79, 80):
            scene.frame_set(frame)
        played[name] = render((96, 48), 2)
    scene.frame_set(1)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "all.blend"))
    script = f"""
import bpy
bpy.ops.wm.open_mainfile(filepath="all.blend", use_scripts=False)
scene = bpy.context.scene
scene.frame_set(80)
scene.eevee.use_shadows = False
for engine in ("CYCLES", "BLENDER_EEVEE"):
    for name in {WEATHER}:
        for other in {WEATHER}:
            scene.objects[other].hide_render = other != name
        scene.render.engine, scene.render.filepath = engine, f"//{{engine}}-{{name}}"
        bpy.ops.render.render(write_still=True)
"""
    result = run_python("-c", script, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    for name in WEATHER:
        cycles, eevee = (read_image(tmp_path / f"{engine}-{name}.exr") for engine in ("CYCLES", "BLENDER_EEVEE"))
        assert cycles == pytest.approx(played[name], abs=1e-4)
        for picture in (cycles, eevee):
            assert picture[:, :24, :3].max() == 0 and picture[:, 52:, :3].mean() > 1e-4, name
        assert 0.4 < eevee[..., :3].mean() / cycles[..., :3].mean() < 2.5, name


def test_the_command_adds_it_and_an_export_holds_it(scene, tmp_path):
    add("plane", size=9)
    eye()
    bpy.ops.wm.save_as_mainfile(filepath=str(path := tmp_path / "a.blend"))
    for name in WEATHER[1:]:
        source, path = path, tmp_path / f"{name}.blend"
        assert main(["add", name, str(source), "-o", str(path), "--set", "count=70"]) == 0
    bpy.ops.wm.open_mainfile(filepath=str(path))
    scaena.export_gltf(tmp_path / "a.glb", texture_size=64, samples=1)
    nodes = list(named(tmp_path / "a.glb", "nodes"))
    assert sum("Flake" in name for name in nodes) > 20 and sum("Leaf" in name for name in nodes) > 20
    assert not any("Obstacles" in name for name in nodes)


def test_bad_input_changes_nothing(scene):
    before = block_counts()
    for values in ({"species": "palm"}, {"rest": -1}, {"shelter": "Nowhere"}, {"still": None}):
        with pytest.raises(scaena.ScaenaError, match=f"{next(iter(values))}|Unknown collection"):
            scaena.add_effect("falling-leaves", **values)
    assert block_counts() == before
