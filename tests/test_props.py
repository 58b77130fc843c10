"""Props, cars and clutter, by the geometry that they make."""

from math import radians
from random import Random

import bpy
import numpy as np
import pytest
from helpers import add, add_camera, block_counts, render
from mathutils import Matrix

import scaena
from scaena import ScaenaError
from scaena.nodes.effects.props.prop import FORMS
from scaena.nodes.effects.shared.props.assortments import ASSORTMENTS, COVER, SPOT, TAKES
from scaena.nodes.effects.shared.props.library import points_of, takes_of
from scaena.presets import ROLE_CHOICES


def solid(primitive, size, foot=(0, 0, 0), turn=0.0):
    ob = add(primitive, location=np.add(foot, (0, 0, abs(size[2]) / 2)), rotation=(0, 0, turn))
    ob.scale = np.divide(size, 2)
    return ob


def each_instance(ob, read):
    graph = bpy.context.evaluated_depsgraph_get()
    return [read(each) for each in graph.object_instances if each.is_instance and each.parent.original == ob]


def things(ob):
    """The points of each instance, in the world."""

    def read(each):
        points, matrix = np.empty((len(each.object.data.vertices), 3), np.float32), np.array(each.matrix_world)
        each.object.data.vertices.foreach_get("co", points.ravel())
        assert np.linalg.det(matrix) > 0, "it is right side out"
        return points @ matrix[:3, :3].T + matrix[:3, 3]

    return each_instance(ob, read)


def origins(ob):
    return np.array(each_instance(ob, lambda each: each.matrix_world.translation[:])).reshape(-1, 3)


def local(points, foot, turn):
    return (points - foot) @ np.array(Matrix.Rotation(turn, 3, "Z"))


def gaps(points):
    return np.linalg.norm((points[:, None] - points)[..., :2], axis=-1) + np.eye(len(points)) * 9


@pytest.mark.parametrize("era", ["old", "modern"])
def test_props_fill_their_stand_ins_and_none_floats(era):
    dice, cases = Random(era), []
    for place in range(40):
        size = np.array([dice.choice((0.15, 0.4, 0.8, 1.2, 2.5)) * dice.uniform(0.8, 1.2) for _ in range(3)])
        primitive = dice.choice(("cube", "cube", "cylinder", "uv_sphere"))
        size[1] = size[1] if primitive == "cube" else size[0]
        foot, turn = (place * 5, dice.uniform(-50, 50), dice.uniform(-3, 3)), dice.uniform(-3, 3)
        ob = solid(primitive, size * (dice.choice((-1, 1)), 1, 1), foot, turn)
        form = dice.choice(FORMS) if primitive == "cube" and place % 2 else "auto"
        cases.append((scaena.add_effect("prop", on=ob, era=era, form=form, detail=place % 3), size, foot, turn))
    for ob, size, foot, turn in cases:
        made = [local(each, foot, turn) for each in things(ob)]
        every = np.concatenate(made)
        assert (abs(every[:, :2]).max(axis=0) < size[:2] * 0.505 + 0.002).all(), ob.name
        assert (np.ptp(every, axis=0) > size * 0.55).all() and every[:, 2].max() == pytest.approx(size[2], abs=0.002)
        levels = np.array([0.0, *(each[:, 2].max() for each in made)])
        assert all(abs(levels - each[:, 2].min()).min() < 0.002 for each in made), ob.name


@pytest.mark.quick
def test_the_shape_of_a_stand_in_says_what_it_is():
    cases = [
        ("cube", (0.9, 0.9, 0.9), "crate"), ("cube", (1.8, 0.4, 0.45), "bench"), ("cube", (0.9, 1.6, 0.76), "table"),
        ("cube", (0.7, 5, 1.1), "counter"), ("cube", (1.2, 2, 1.2), "dumpster"), ("cube", (1.5, 0.8, 0.05), "top"),
        ("cylinder", (0.7, 0.7, 0.95), "barrel"), ("cylinder", (0.36, 0.36, 0.46), "stool"),
        ("cylinder", (0.3, 0.3, 0.8), "bollard"), ("cylinder", (1.6, 1.6, 0.8), "well"),
        ("cylinder", (1.3, 1.3, 0.07), "top"), ("cylinder", (0.16, 0.16, 0.75), "leg"),
        ("ico_sphere", (0.6, 0.6, 0.6), "sack"),
    ]  # fmt: skip
    for primitive, size, form in cases:
        ob = scaena.add_effect("prop", on=solid(primitive, size, turn=0.4), era="modern")
        guessed = np.concatenate(things(ob))
        assert np.array_equal(guessed, np.concatenate(things(scaena.change_effect(ob, form=form)))), form
        assert not np.array_equal(guessed, np.concatenate(things(scaena.change_effect(ob, form="trough"))))


def test_each_part_of_an_array_is_a_prop_in_its_roles_and_neighbours_differ():
    ob = solid("cylinder", (0.7, 0.7, 0.9))
    array = ob.modifiers.new("Array", "ARRAY")
    array.count, array.relative_offset_displace = 12, (1.5, 0, 0)
    own = {role: bpy.data.materials.new(role) for role in ("wood", "iron")}
    scaena.add_effect("prop", on=ob, **own)
    np.testing.assert_allclose(np.sort(origins(ob)[:, 0]), np.arange(12) * 1.05, atol=1e-3)
    assert 1 < len(set(each_instance(ob, lambda each: each.object.data.as_pointer()))) <= 3

    def worn(each):
        mesh = each.object.data
        pairs = zip(mesh.attributes["scaena_role"].data, mesh.polygons, strict=True)
        return {(ROLE_CHOICES[role.value], mesh.materials[face.material_index].name) for role, face in pairs}

    assert each_instance(ob, worn)[0] == {(role, role) for role in own}


@pytest.mark.parametrize("name", ["prop", "car", "clutter"])
def test_each_has_a_shape_of_its_own_and_leaves_nothing_behind(name):
    counts = block_counts()
    ob = scaena.add_effect(name, (3, 4, 5))
    close = np.concatenate(things(ob))
    assert close[:, 2].min() == pytest.approx(5, abs=0.02) and abs(close[:, :2].mean(axis=0) - (3, 4)).max() < 0.7
    assert len(np.concatenate(things(scaena.change_effect(ob, detail=0)))) < len(close) * 0.6
    scaena.remove_effect(ob)
    assert block_counts() == counts


def test_what_is_no_stand_in_is_refused():
    with pytest.raises(ScaenaError, match="flat"):
        scaena.add_effect("prop", on=add("plane"))
    with pytest.raises(ScaenaError, match="flat"):
        scaena.add_effect("car", on=add("plane", rotation=(radians(90), 0, 0)))
    with pytest.raises(ScaenaError, match="has 0"):
        scaena.add_effect("car", on=add("circle"))


def test_cars_take_the_place_of_their_stand_ins_on_round_wheels():
    dice = Random(1)
    for place, form in enumerate(("saloon", "hatchback", "van", "lorry") * 3):
        size = np.array((dice.uniform(1.6, 2.3), dice.uniform(3.8, 6), 0.7))
        foot, turn, height = (place * 9, 0, dice.uniform(-2, 2)), dice.uniform(-3, 3), dice.uniform(1.4, 2.4)
        ob = solid("cube", size * (dice.choice((-1, 1)), 1, 1), foot, turn)
        scaena.add_effect("car", on=ob, form=form, drop=0.3, height=height, detail=place // 4)
        *wheels, body = sorted((local(each, foot, turn) for each in things(ob)), key=len)
        assert np.ptp(body[:, 1]) == pytest.approx(size[1], rel=0.015)
        assert size[0] < np.ptp(body[:, 0]) < size[0] * 1.15, "only the mirrors stand out"
        assert body[:, 2].max() == pytest.approx(height - 0.3, abs=0.02) and len(wheels) == 4
        for wheel in wheels:
            assert wheel[:, 2].min() == pytest.approx(-0.3, abs=0.012)
            assert np.ptp(wheel[:, 1]) == pytest.approx(np.ptp(wheel[:, 2]), rel=0.04)


def test_parts_that_overlap_in_plan_are_one_car_and_its_kind_follows_its_proportions(scene):
    for x, turn in ((0, 0.0), (2.6, 0.15)):
        solid("cube", (1.8, 4.4, 0.7), (x, 0, 0.27), turn)
        solid("cube", (1.6, 2.2, 0.5), (x, -0.2, 0.97), turn)
        for a, b in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
            at = np.array(Matrix.Rotation(turn, 3, "Z")) @ (a * 0.85, b * 1.4, 0.33) + (x, 0, 0)
            add("cylinder", radius=0.33, depth=0.25, location=at, rotation=(0, radians(90), turn))
    bpy.ops.object.select_all(action="SELECT")
    bpy.ops.object.join()
    made = things(scaena.add_effect("car", on=bpy.context.object))
    assert len(made) == 10 and np.concatenate(made)[:, 2].min() == pytest.approx(0, abs=0.01)
    sizes = {"saloon": (1.8, 4.4, 1.45), "hatchback": (1.7, 3.8, 1.5), "van": (2, 5, 2.1), "lorry": (2.4, 7, 3.2)}
    for form, size in sizes.items():
        guessed = np.concatenate(things(ob := scaena.add_effect("car", on=solid("cube", size))))
        assert np.array_equal(guessed, np.concatenate(things(scaena.change_effect(ob, form=form))))


def test_a_car_has_its_paint_and_its_lamps_glow_white_ahead_and_red_behind():
    car = scaena.add_effect("car", (0, 0, 0), paint="#1030c0")
    add_camera((0, -10, 0.7), (radians(90), 0, 0), 2.2)
    assert render((32, 32), 1)[..., :3].max() == 0
    scaena.change_effect(car, lights=1)
    red, green, _ = render((48, 48), 2)[..., :3].mean(axis=(0, 1))
    assert red > 0.01 and red > green * 8
    scaena.change_effect(car, flip=True)
    red, green, _ = render((48, 48), 2)[..., :3].mean(axis=(0, 1))
    assert green > 0.01 and red < green * 2
    scaena.change_effect(car, lights=0)
    bpy.ops.object.light_add(type="SUN", rotation=(1.0, 0.4, 0))
    red, _, blue = np.median(render((32, 32), 2)[8:20, 4:28, :3].clip(0, 1).mean(axis=1), axis=0)
    assert blue > red


def test_each_assortment_stays_within_its_spot():
    for place, modellers in ASSORTMENTS.items():
        for detail in (0, 2):
            for number, model in enumerate(takes_of(modellers, detail, TAKES)):
                points = points_of(model)
                assert np.hypot(*points.T[:2]).max() < (COVER if place == "table" else SPOT) * 1.03, (place, number)
                assert abs(points[:, 2].min()) < 0.02, (place, number)


@pytest.mark.parametrize("variant", ["village", "city"])
def test_clutter_stands_at_walls_and_keeps_out_of_doorways_and_alleys(variant):
    """The fronts lie along y = 0, with an alley at x = 0 and a recessed door at x = -6.5."""
    ground = add("plane", size=200, rotation=(0, 0.1, 0))
    house = solid("cube", (12, 6, 12), (-6.7, 3, -4))
    solid("cube", (12, 6, 12), (6.7, 3, -4))
    cutter = house.modifiers.new("Door", "BOOLEAN").object = solid("cube", (1.5, 0.8, 8), (-6.5, 0, -3))
    cutter.hide_render = True
    add_camera((0, -10, 2))
    for seed in range(8):
        scaena.add_effect("clutter", on=ground, variant=variant, density=1, seed=seed, detail=0)
        x, y, z = (spots := origins(ground)).T
        outside = np.maximum(abs(x) - 12.7, abs(y - 3) - 3)
        assert len(spots) > 15 and (outside > SPOT).all() and (outside < 0.6).all()
        assert (abs(x) > 0.7 + SPOT).all() and not ((abs(x + 6.5) < 0.75 + SPOT) & (y < 1)).any()
        assert gaps(spots).min() > SPOT * 2 - 1e-3 and abs(z + x * np.tan(0.1) + 0.02).max() < 0.02
    scaena.change_effect(ground, reach=13)
    assert 0 < len(near := origins(ground)) < len(spots) and near[:, 1].max() < 4
    assert np.linalg.norm(near[:, None] - spots, axis=-1).min(axis=1).max() < 1e-3, "the others stay where they are"
    assert len(ground.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.polygons) == 1


def test_clutter_stands_on_a_pavement_and_clear_of_props_that_have_modifiers():
    ground, row = add("plane", size=60), solid("cube", (0.7, 0.7, 0.8), (-9.5, -0.5, 0.15))
    row.modifiers.new("Array", "ARRAY").count = 14
    solid("cube", (20, 6, 8), (0, 3, 0))
    solid("cube", (30, 3, 0.15), (0, -1.5, 0))
    scaena.add_effect("prop", on=row)
    spots = origins(scaena.add_effect("clutter", on=ground, variant="city", density=1))
    front = spots[(spots[:, 1] < 0) & (abs(spots[:, 0]) < 10)]
    assert len(front) > 2 and front[:, 0].min() > 0.2 and abs(front[:, 2] - 0.15).max() < 1e-3


@pytest.mark.parametrize("order", [("clutter",), ("prop", "clutter"), ("clutter", "prop")])
def test_crockery_stands_inside_the_rim_of_a_table(order):
    foot, turn = (4, 2, 1), 0.7
    table = solid("cube", (-1.8, 0.9, 0.76), foot, turn)
    for name in order:
        scaena.add_effect(name, on=table, variant="table" if name == "clutter" else "old")
    for seed in range(4):
        scaena.change_effect(table, "clutter", seed=seed)
        laid = [each for each in (local(each, foot, turn) for each in things(table)) if each[:, 2].max() > 0.77]
        assert len(laid) > 4 and all(each[:, 2].min() == pytest.approx(0.76, abs=0.006) for each in laid)
        assert (abs(np.concatenate(laid)[:, :2]).max(axis=0) < (0.9, 0.45)).all()
        spots = origins(table)
        assert gaps(spots[spots[:, 2] > 1.5]).min() > COVER * 2 - 1e-3
