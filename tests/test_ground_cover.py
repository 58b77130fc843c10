"""Where grass, scattered things, rocks and debris go."""

import bpy
import numpy as np
import pytest
from helpers import add, add_camera, block_counts
from houses import box, placed
from particle_checks import shown, swarm
from plants import eye, feet, meshes, poses, sheet, terrain

import scaena
from scaena.nodes.effects.shared.viewing import SPACING
from scaena.scene.effects import surroundings

DENSE = {
    "grass": {"preview": 1, "detail": 0, "reeds": 0},
    "scatter": {"species": "broom", "density": 0.5, "detail": 0, "size": 0.5, "preview": 1e6, "clumping": 0},
    "rocks": {"density": 0.5, "size": 0.3, "chips": 0, "detail": 0, "clumping": 0},
    "debris": {"density": 0.5, "clumping": 0},
}


def sow(name, ground, **values):
    return feet(scaena.add_effect(name, on=ground, **DENSE[name] | values)).T


def hills(x, y):
    return np.sin(x * 0.2) * 1.5 + np.cos(y * 0.15)


@pytest.mark.parametrize("name", DENSE)
def test_nothing_floats_or_stands_in_a_house_on_a_road_or_in_water(name):
    land = terrain(lambda x, y: np.minimum(x + 15, 0) * 0.2)
    sheet("Floor", (200, 200), -9)
    house = box((8, 8, 6), (10, 10, 0))
    sheet("Plane", (30, 60), -0.4, (-28, 0))
    scaena.add_effect("road", on=placed([(-12, -15, 0), (30, -15, 0)], [], edges=[(0, 1)]), detail=0)
    scaena.add_effect("building", on=house, detail=0)
    x, y, z = sow(name, land)
    assert len(x) > 700 and abs(z - np.minimum(x + 15, 0) * 0.2).max() < (0.05 if name == "rocks" else 0.011)
    assert not ((abs(x - 10) < 4) & (abs(y - 10) < 4)).any() and not ((x > -11) & (abs(y + 15) < 3)).any()
    assert (x < -17.1).any() == (name == "rocks")


@pytest.mark.parametrize("name", DENSE)
def test_slope_altitude_paint_and_curves_decide_where(name):
    land = terrain(lambda x, y: np.maximum(x, 0) * 0.5)
    land.vertex_groups.new(name="North").add([v.index for v in land.data.vertices if v.co.y > 0], 1, "REPLACE")
    path = placed([(-40, 0, 9), (40, 0, 9)], [], edges=[(0, 1)])
    assert sow(name, land)[0].max() > 25 and -1 < sow(name, land, steepest=15)[0].max() < 0.3
    _, _, z = sow(name, land, steepest=45, lowest=3, highest=8)
    assert 2.9 < z.min() < 3.8 and 7.2 < z.max() < 8.1
    assert -0.2 < sow(name, land, lowest=-9, highest=99, vertex_group="North")[1].min() < 2
    aside = abs(sow(name, land, vertex_group="", curve=path, nearest=2, farthest=9)[1])
    assert 1.9 < aside.min() < 3 and 7.5 < aside.max() < 9.1


def test_an_edit_in_one_place_leaves_the_rest_where_it_was(scene):
    land = terrain()
    before = {*map(tuple, sow("scatter", land).T)}
    box((8, 8, 6), (10, 10, 0))
    surroundings.update(scene)
    assert 0.9 * len(before) < len(after := {*map(tuple, feet(land))}) and after < before


def test_a_new_house_pushes_the_grass_aside_while_the_add_on_runs(addon):
    land = terrain(size=20)
    assert (abs(sow("grass", land)[:2]).max(axis=0) < 2).any()
    add("cube", size=4)
    bpy.context.view_layer.update()
    assert not (abs(feet(land)[:, :2]).max(axis=1) < 2).any()


@pytest.mark.parametrize("seed", range(3))
def test_the_artists_things_stand_on_a_slope_wherever_their_origins_are(seed):
    things, dice = bpy.data.collections.new("Things"), np.random.default_rng(seed)
    for primitive in ("cube", "cone", "monkey"):
        ob = add(primitive, location=dice.uniform(200, 300, 3), rotation=(np.pi / 2 * seed, 0, seed))
        ob.scale = dice.uniform(0.2, 0.6, 3)
        things.objects.link(ob)
    land = terrain(lambda x, y: x * 0.3, size=30)
    scaena.add_effect("scatter", on=land, things=things, density=0.1, tilt=seed / 2)
    found = meshes(land)[0]
    gaps = np.array([[extreme(each[:, 2] - each[:, 0] * 0.3) for extreme in (np.min, np.max)] for each in found])
    assert len({len(each) for each in found}) == 3 and gaps[:, 0].max() < 0.03 and gaps[:, 1].min() > 0.1
    assert not [ob for ob in bpy.data.objects if "Oak" in ob.name]


@pytest.mark.quick
def test_a_patch_at_the_cursor_lies_on_the_ground_under_it_and_leaves_nothing_behind():
    terrain(hills, steps=121)
    before = block_counts()
    ob = scaena.add_effect("grass", (5, 5, 9), scale=4, detail=0)
    x, y, z = feet(ob).T
    assert len(x) > 100 and 3 < np.hypot(x - 5, y - 5).max() < 4.1 and abs(z - hills(x, y)).max() < 0.02
    scaena.remove_effect(ob)
    assert block_counts() == before


@pytest.mark.parametrize("lens", [20, 120])
def test_grass_thins_with_distance_and_never_pops_as_the_camera_moves(lens):
    land = scaena.add_effect("grass", on=terrain(hills, 200, 81), preview=1, detail=0)
    scaena.set_wind(0)

    def tufts(step):
        eye((step * 0.06, step * 0.1 - 80, 4), (step * 0.8, 0, 0), lens)
        return dict(zip(map(tuple, feet(land)), poses(land)[:, 2, 2], strict=True))

    before = tufts(0)
    away, tall = np.array([*before])[:, 1] + 80, np.median([*before.values()])
    assert 242 < len(away) * SPACING**2 < 7260 and away.max() > 150 and np.median(away) < lens + 15
    for step in range(1, 5):
        after = tufts(step)
        changes = [before.get(key, 0) + after.get(key, 0) for key in before.keys() ^ after.keys() if seen(key)]
        assert changes and max(changes) < 0.15 * tall
        before = after


def seen(point):
    camera = bpy.context.scene.camera
    x, y, z = np.linalg.solve(np.array(camera.matrix_world), (*point, 1))[:3]
    return max(abs(x), abs(y)) < -z * 17 / camera.data.lens


def test_grass_is_bounded_under_any_camera_and_the_viewport_shows_a_share():
    land = scaena.add_effect("grass", on=terrain(size=3000, steps=2), preview=1, detail=0, off_screen=1)
    assert len(feet(land)) < 150_000
    add_camera((0, 0, 50), width=30)
    assert 5000 < (count := len(feet(land))) < 300_000
    assert len(feet(scaena.change_effect(land, preview=0.25))) == pytest.approx(count / 4, rel=0.05)


def test_reeds_stand_at_the_shore_and_lily_pads_float():
    land = terrain(lambda x, y: x * 0.1)
    sheet("Pond", (60, 60), 0)
    x, _, z = sow("grass", land, variant="reeds", reeds=1)
    assert len(x) > 300 and -5.6 < x.min() < -3 and 0 < x.max() < 2.3 and z.max() < 0.25
    x, _, z = sow("grass", land, variant="lily-pads")
    assert len(x) > 300 and x.max() < -1.4 and abs(z).max() < 0.002


def test_weeds_gather_at_walls_and_grass_thins_under_trees():
    land = terrain(size=40)
    box((20, 0.5, 3), (0, 10.25, 0))
    x, y, _ = sow("grass", land, variant="weeds", blades=0)
    along = abs(x) < 10
    assert (along & (abs(y - 9.75) < 0.25)).sum() > 5 * (along & (abs(y) < 10)).sum() / 40
    scaena.add_effect("tree", (-10, -10, 0), detail=0)
    scaena.add_effect("scatter", on=land, density=0.004, detail=0, lowest=-1)
    assert [each.name for each in land.modifiers] == ["Scaena Scatter", "Scaena Grass"]
    scaena.change_effect(land, "grass", blades=1, weeds=0)
    found = swarm(land)
    is_tree = np.char.startswith(found.shape, "Scaena Plant")
    for trunk in ((-10, -10, 0), min(found.where[is_tree], key=np.linalg.norm)):
        assert (np.linalg.norm(found.where - trunk, axis=1) < 2).sum() < 0.65 * len(found.where) * 4 * np.pi / 1600


def test_seas_snow_and_overlays_do_not_work_through_the_plants():
    land = terrain(lambda x, y: x * 0.1, size=20, steps=2)
    sea = scaena.add_effect("sea", (0, 0, 0))
    bare = len(shown(sea).data.vertices)
    scaena.add_effect("grass", on=land, detail=0)
    assert len(shown(sea).data.vertices) == bare
    scaena.assign_material(scaena.create_material("rubber", edges={}), land)
    assert [each.name for each in land.modifiers] == ["Scaena Survey", "Scaena Grass"]
