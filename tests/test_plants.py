"""Trees, shrubs, hedges and ivy, and the wind that moves them."""

from math import radians

import bpy
import numpy as np
import pytest
from effect_checks import FRONT, material
from glbs import document, import_instead, validator_errors
from helpers import add, add_camera, block_counts, read_image, render, run_python, save_and_reload
from houses import House, box, ground, joined, placed
from particle_checks import corners
from plants import eye, feet, meshes, points, poses, terrain

import scaena
from scaena import ScaenaError
from scaena.cli import main
from scaena.export import check
from scaena.export.check import VIEW_LIMIT, check_gltf
from scaena.nodes.effects.shared.plants.branching import grown
from scaena.nodes.effects.shared.plants.species import SEASONS, SPECIES, TREES
from scaena.nodes.effects.shared.plants.trees import tree

SCRIPT = """
import bpy
bpy.ops.wm.open_mainfile(filepath="scene.blend", use_scripts=False)
render = bpy.context.scene.render
for render.engine in ("CYCLES", "BLENDER_EEVEE"):
    render.filepath = f"//{render.engine}.exr"
    bpy.ops.render.render(write_still=True)
"""


def from_the_front(height):
    bpy.context.scene.render.film_transparent = True
    bpy.ops.object.light_add(type="SUN", rotation=(radians(60), 0, 0))
    return add_camera((0, -40, height / 2), FRONT, height * 1.3)


def stand_in(x=0.0, y=0.0):
    return add("cylinder", radius=0.2, depth=3, location=(x, y, 1.5)), add("ico_sphere", radius=2, location=(x, y, 4.5))


@pytest.mark.quick
@pytest.mark.parametrize("name", SPECIES)
def test_every_sprig_is_on_a_branch_that_leads_to_the_trunk(name):
    for seed in range(4):
        trunk, (numbers, joints, radii), crown, _ = grown(SPECIES[name], np.random.default_rng(seed))
        goes_on = numbers[1:] == numbers[:-1]
        is_base, is_tip = np.append(True, ~goes_on), np.append(~goes_on, True)
        assert np.isfinite(joints).all() and (np.diff(radii)[goes_on] <= 1e-9).all()
        assert {*map(tuple, joints[is_tip].round(6))} == {*map(tuple, crown.tips.round(6))}
        forks = {*map(tuple, joints[~is_base])}
        bases = np.array([base for base in joints[is_base] if tuple(base) not in forks])
        off = bases[:, 0] - np.interp(bases[:, 2], trunk.points[:, 2], trunk.points[:, 0])
        assert abs(off).max() < SPECIES[name].girth * 0.5 and bases[:, 2].max() <= trunk.points[-1, 2]
        assert crown.tips[:, 2].max() == pytest.approx(SPECIES[name].height, rel=0.15)


@pytest.mark.parametrize("name", SPECIES)
def test_the_game_level_is_under_3000_triangles_for_any_seed(name):
    for seed in range(6):
        made = tree(SPECIES[name], SEASONS[seed % 3], 0, seed)
        assert len(made.wood.triangles()) + 2 * len(made.buds.points) < 3000


@pytest.mark.parametrize("name", TREES)
def test_the_game_level_keeps_the_silhouette(name):
    from_the_front(TREES[name].height)
    ob = scaena.add_effect("tree", (0, 0, 0), species=name, bark=(plain := material()))
    full = render((24, 24), 16)[..., 3]
    assert meshes(scaena.change_effect(ob, detail=0, bark=plain))[1] < 3000
    game = render((24, 24), 16)[..., 3]
    assert np.minimum(full, game).sum() > 0.7 * np.maximum(full, game).sum()


def test_seasons_turn_and_drop_the_leaves():
    from_the_front(12)
    ob, seen = scaena.add_effect("tree", (0, 0, 0), detail=1), {}
    for season in SEASONS:
        scaena.change_effect(ob, season=season)
        seen[season] = render((24, 24))[9:].mean(axis=(0, 1))
    (red, green, _, cover), autumn, bare = seen.values()
    assert green > red * 1.2 and autumn[0] > autumn[1] * 1.2 and 0.1 * cover < bare[3] < 0.6 * cover


@pytest.mark.smoke
@pytest.mark.quick
def test_a_ball_on_a_stick_becomes_one_tree_of_its_size_and_comes_back(tmp_path):
    stick, ball = stand_in(3, 4)
    before = block_counts()
    scaena.add_effect("tree", on=[stick, ball], detail=0, fill=1)
    assert not len(feet(stick)) and not len(corners(stick)) + len(corners(ball))
    np.testing.assert_allclose(feet(ball), [(3, 4, 0)], atol=0.01)
    assert points(ball)[:, 2].max() == pytest.approx(6.5, rel=0.12)
    assert np.ptp(points(ball)[:, :2], axis=0).mean() == pytest.approx(4, rel=0.2)
    save_and_reload(tmp_path / "a.blend")
    for ob in bpy.data.objects["Cylinder"], bpy.data.objects["Icosphere"]:
        scaena.remove_effect(ob)
    assert block_counts() == before


def test_a_crown_alone_reaches_down_its_stick_and_a_joined_wood_gets_a_tree_each():
    assert feet(scaena.add_effect("tree", on=stand_in(-20)[1], detail=0))[0, 2] == pytest.approx(0, abs=0.01)
    wood = joined(*(part for x in (0, 5, 10) for part in stand_in(x)))
    wood.scale.x = -1
    found = feet(scaena.add_effect("shrub", on=wood, detail=0))
    np.testing.assert_allclose(found[found[:, 0].argsort()], [(-10, 0, 0), (-5, 0, 0), (0, 0, 0)], atol=0.01)


def test_trees_share_their_meshes_though_the_wind_moves_them():
    for x in range(12):
        scaena.add_effect("tree", (x * 9, 0, 0), detail=1)
    forest = scaena.add_effect("scatter", on=terrain(size=1100), detail=1, density=0.01, preview=1e6)
    shown = (each.object.data for each in bpy.context.evaluated_depsgraph_get().object_instances if each.is_instance)
    assert len({mesh.as_pointer() for mesh in shown if mesh.polygons}) == 3 and len(feet(forest)) > 5000
    assert len(feet(scaena.change_effect(forest, preview=40))) == pytest.approx(200, rel=0.25)


def test_a_slider_brings_a_new_model_and_the_old_one_goes(addon):
    ob = scaena.add_effect("tree", (0, 0, 0), detail=0)
    wide, counts = np.ptp(points(ob)[:, 0]), block_counts()
    scaena.effect_input(ob, "species").value = "Cypress"
    ob.update_tag()
    bpy.context.view_layer.update()
    assert np.ptp(points(ob)[:, 0]) < wide / 3 and block_counts() == counts


def test_a_render_catches_up_with_a_slider_without_the_add_on(tmp_path):
    from_the_front(12)
    ob = scaena.add_effect("tree", (0, 0, 0), detail=0)
    scaena.effect_input(ob, "species").value = "Cypress"
    scaena.render(tmp_path / "a.png", size=(16, 16), samples=1, engine="cycles")
    assert 0 < read_image(tmp_path / "a.png")[..., 3].mean() < 0.15


@pytest.mark.parametrize("name", ["tree", "hedge", "ivy", "grass"])
def test_the_wind_is_a_function_of_time_that_loops_and_can_stop(scene, name):
    scene.render.film_transparent, scene.render.fps = True, 10
    wall = {"on": box((4, 0.3, 3), (0, 3, 0)), "coverage": 1.0} if name == "ivy" else {"location": (0, 0, 0)}
    scaena.add_effect(name, detail=0, **wall)
    eye((0, -14, 2), (0, 0, 6)) if name == "tree" else eye((0, -1.5, 0.5), (0, 3, 0.8))
    scene.world, scene.cycles.max_bounces = bpy.data.worlds.new("Grey"), 0

    def at(frame):
        scene.frame_set(frame)
        return render((32, 32), 1)

    scaena.set_wind(12, loop=4)
    start = at(7)
    moved = abs(at(19) - start).mean()
    assert moved > 1e-4 and abs(at(47) - start).mean() < moved * 0.05
    scaena.set_wind(0)
    assert np.array_equal(at(7), at(19))


@pytest.mark.quick
def test_plants_lean_downwind_and_the_wind_takes_keyframes(scene, tmp_path):
    ob = scaena.add_effect("tree", (0, 0, 0), detail=0, rotation=(0, 0, 2))
    breeze = poses(ob)[0, :2, 2]
    scaena.set_wind(20, heading=270)
    assert poses(ob)[0, 0, 2] < -0.005 and np.linalg.norm(breeze) > 0
    for frame, scene["scaena_wind_speed"] in ((1, 20.0), (9, 0.0)):
        scene.keyframe_insert('["scaena_wind_speed"]', frame=frame)
    scene.frame_set(9)
    assert abs(poses(ob)[0, :2, 2]).max() < 1e-6
    scene.frame_set(1)
    scaena.remove_wind()
    np.testing.assert_allclose(poses(ob)[0, :2, 2], breeze, atol=1e-6)
    assert not [key for key in scene.keys() if "wind" in key]  # noqa: SIM118


def test_a_hedge_follows_a_line_or_fills_a_volume():
    line = placed([(0, 0, 1), (6, 0, 1), (6, 5, 1)], [], edges=[(0, 1), (1, 2)])
    leaves = points(scaena.add_effect("hedge", on=line, height=2, width=1, wildness=0, detail=1))
    np.testing.assert_allclose(leaves.max(axis=0), (6.5, 5, 3), atol=0.3)
    assert np.minimum(abs(leaves[:, 1]), abs(leaves[:, 0] - 6)).max() < 0.8
    leaves = points(scaena.add_effect("hedge", on=box((3, 1, 2), (20, 0, 0)), wildness=0, detail=1))
    np.testing.assert_allclose([leaves.min(axis=0), leaves.max(axis=0)], [(18.5, -0.5, 0), (21.5, 0.5, 2)], atol=0.3)


@pytest.mark.parametrize("kind", ["recess", "hole", "pane", "building"])
def test_ivy_climbs_from_the_ground_and_keeps_off_a_window(kind):
    ground().location.z = 1
    wall, windows = (
        box((8, 6 if kind == "building" else 0.5, 7), (0, 3 if kind == "building" else 0.25, 0)),
        [(0, 3, 0.7, 0.7)],
    )
    if kind == "building":
        scaena.add_effect("building", on=wall, detail=0)
        windows = [
            (x, z + tall / 2, wide / 2, tall / 2) for (x, y, z), _, wide, tall in House(wall).openings() if y < 0.5
        ]
    elif kind == "pane":
        box((1.4, 0.04, 1.4), (0, -0.02, 2.3), name="Window")
    else:
        cutter = box((1.4, 0.5 if kind == "recess" else 3, 1.4), (0, 0, 2.3))
        cutter.hide_render, wall.modifiers.new("Cut", "BOOLEAN").object = True, cutter
    before = len(meshes(wall)[0])
    scaena.add_effect("ivy", on=wall, coverage=1, height=4, detail=1)
    assert len(meshes(wall)[0]) > before + 500
    x, _, z = np.concatenate([each for each in meshes(wall)[0] if len(each) == 16 and each[:, 1].max() < 0.1]).T
    assert 0.7 < z.min() < 1.1 and 4.5 < z.max() < 6.5 and windows
    for middle, level, wide, tall in windows:
        assert not ((abs(x - middle) < wide - 0.05) & (abs(z - level) < tall - 0.05)).any()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda ob: scaena.add_effect("tree", species="palm"), "Choices: bald-cypress, cypress"),
        (lambda ob: scaena.add_effect("tree", on=ob), "is flat, so it is no stand-in"),
        (lambda ob: scaena.add_effect("ivy", on=ob), "needs a wall"),
        (lambda ob: scaena.add_effect("ivy"), "goes on one of your objects"),
        (lambda ob: scaena.add_effect("grass", on=ob, vertex_group="Lawm"), "did you mean 'Lawn'"),
        (lambda ob: scaena.add_effect("grass", on=ob, curve=bpy.context.scene.camera), "must be a curve or a mesh"),
        (lambda ob: scaena.add_effect("rocks", ground=bpy.context.scene.camera), "the ground must be a mesh"),
        (lambda ob: scaena.add_effect("scatter", on=ob, density=9000), "more than 2,000,000 things"),
        (lambda ob: scaena.add_effect("scatter", on=ob, things="Things"), "holds 'Terrain' itself"),
        (lambda ob: scaena.add_effect("scatter", on=ob, things="Empty"), "is empty"),
        (lambda ob: scaena.set_wind(-1), "speed must be"),
        (lambda ob: scaena.set_wind(gust=1), "Unknown parameter 'gust'"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(scene, call, words):
    add_camera()
    (ob := terrain(steps=2)).vertex_groups.new(name="Lawn")
    bpy.data.collections.new("Things").objects.link(ob)
    bpy.data.collections.new("Empty")
    before = block_counts(), list(scene.keys())
    with pytest.raises(ScaenaError, match=words):
        call(ob)
    assert (block_counts(), list(scene.keys())) == before and not ob.modifiers


def garden(**values):
    land, wall = terrain(size=12, steps=2), box((6, 0.3, 3), (0, 4, 0))
    eye((0, -9, 2), (0, 0, 2), 28)
    bpy.ops.object.light_add(type="SUN", rotation=(radians(60), 0, 0))
    land.data.materials.append(plain := material(color=(0.1, 0.1, 0.05)))
    return [
        scaena.add_effect("tree", (-3, 2, 0), height=5, bark=plain, **values),
        scaena.add_effect("shrub", (3, 0, 0), species="oleander", bark=plain, **values),
        scaena.add_effect("hedge", (0, -2, 0), height=0.6, core=plain, **values),
        scaena.add_effect("ivy", on=wall, coverage=0.9, stems=plain, **values),
        scaena.add_effect("grass", on=land, **values),
        scaena.add_effect("rocks", on=land, stone=plain, **values),
    ]


@pytest.mark.smoke
def test_a_garden_renders_without_the_add_on_in_both_renderers(scene, tmp_path):
    garden(detail=1)
    scaena.set_wind(10)
    scene.frame_set(33)
    scene.cycles.max_bounces, scene.render.film_transparent = 0, True
    here = render((96, 64), 4)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "scene.blend"))
    assert run_python("-c", SCRIPT, cwd=tmp_path).returncode == 0
    cycles, eevee = (read_image(tmp_path / f"{engine}.exr") for engine in ("CYCLES", "BLENDER_EEVEE"))
    assert np.array_equal(cycles, here)
    one, other = (each.reshape(8, 8, 12, 8, 4).mean(axis=(1, 3)) for each in (cycles, eevee))
    assert abs(one - other)[..., 3].mean() < 0.02 and abs(one - other)[..., :3].mean() < 0.3 * one[..., :3].mean()


def test_an_export_has_the_game_level_in_colour_and_leaves_the_scene_as_it_was(scene, tmp_path):
    objects = garden()
    before = block_counts(), meshes(objects[0])[1]
    report = scaena.export_gltf(path := tmp_path / "garden.glb", 64, 1)
    whole, _, opposite = check_gltf(path).views  # In the close view between them, cards differ from single leaves.
    assert max(whole, opposite) < VIEW_LIMIT
    assert (block_counts(), meshes(objects[0])[1]) == before and validator_errors(path) == []
    assert any("game level" in note for note in report.notes) and path.stat().st_size < 3e6
    file = document(path)
    cut_out = {index for index, each in enumerate(file["materials"]) if each.get("alphaMode") == "MASK"}
    parts = [part for mesh in file["meshes"] for part in mesh["primitives"] if part.get("material") in cut_out]
    assert len(cut_out) == 4 and all("COLOR_0" in part["attributes"] for part in parts)


def test_the_bark_of_a_tree_in_the_wind_is_a_tile_along_its_limbs(tmp_path, monkeypatch):
    monkeypatch.setattr(check, "WIDTH", 64)
    eye((0, -12, 3), (0, 0, 3), 28)
    bpy.ops.object.light_add(type="SUN", rotation=(radians(60), 0, 0))
    scaena.add_effect("tree", (0, 0, 0), species="stone-pine", height=6)
    scaena.set_wind(9)
    report = scaena.export_gltf(path := tmp_path / "pine.glb", 1024, check=True)
    assert "Bark Limbs (tile): colour" in str(report)
    (ob,) = (ob for ob in import_instead(path) if ob.type == "MESH")
    mesh, slot = ob.data, ob.data.materials.find("Bark Limbs")
    loops = np.array([each.loops for each in mesh.loop_triangles if each.material_index == slot])
    points = np.array([mesh.vertices[each.vertex_index].co for each in mesh.loops])[loops]
    uv = np.array([each.vector for each in mesh.uv_layers[0].uv])[loops]
    lengths, steps = (np.roll(each, 1, axis=1) - each for each in (points, uv))
    lengths = np.linalg.norm(lengths, axis=2)
    # The longest edge of a sliver runs along its limb, whichever way that points.
    slivers = lengths.max(axis=1) > 4 * lengths.min(axis=1)
    around, along = abs(steps[np.arange(len(steps)), lengths.argmax(axis=1)][slivers]).T
    assert slivers.sum() > 200 and (along > 2 * around).mean() > 0.95


def test_an_export_can_keep_the_plants_as_they_render(tmp_path):
    triangles = meshes(scaena.add_effect("shrub", (0, 0, 0), detail=1, bark=material()))[1]
    bpy.ops.wm.save_as_mainfile(filepath=(source := str(tmp_path / "a.blend")))
    path = tmp_path / "a.glb"
    assert main(["export", source, "-o", str(path), "--full-detail"]) == 0
    file = document(path)
    assert sum(file["accessors"][part["indices"]]["count"] for part in file["meshes"][0]["primitives"]) == triangles * 3


def test_the_command_and_the_buttons_plant_and_blow(addon, tmp_path):
    stand_in()
    bpy.ops.wm.save_as_mainfile(filepath=(first := str(tmp_path / "a.blend")), copy=True)
    bpy.ops.object.select_all(action="SELECT")
    bpy.ops.ed.undo_push()
    before = block_counts()
    assert bpy.ops.scaena.add_effect("EXEC_DEFAULT", True, effect="tree", variant="olive") == {"FINISHED"}
    assert sum(len(feet(ob)) for ob in bpy.context.scene.objects) == 1
    bpy.ops.ed.undo()
    assert block_counts() == before and bpy.ops.scaena.set_wind() == bpy.ops.scaena.remove_wind() == {"FINISHED"}
    second, third = str(tmp_path / "b.blend"), str(tmp_path / "c.blend")
    assert main(["add", "tree", first, "-o", second, "--on", "Cylinder", "--on", "Icosphere", "--set", "detail=0"]) == 0
    assert main(["add", "wind", second, "-o", third, "--set", "speed=9"]) == 0
    bpy.ops.wm.open_mainfile(filepath=third)
    assert len(feet(bpy.data.objects["Icosphere"])) == 1 and bpy.context.scene["scaena_wind_speed"] == 9
