"""Kerbs, markings, copings, columns and steps on a level designer's stand-ins, as a surveyor finds them."""

from math import cos, pi, sin, tau
from random import Random

import bpy
import numpy as np
import pytest
from effect_checks import picture, unlit
from helpers import add_camera, block_counts
from houses import House, box, cut, footprint, ground, imported, joined, placed, prism, tower

import scaena
from scaena.nodes.effects.definitions import find_effect
from scaena.nodes.effects.shared.houses.kit import FINISHES

NAMES = ("kerbs", "markings", "coping", "column", "steps")
DOWN = (0, 0, -1)


def dress(name, *objects, **values):
    """In a plain material, since the stock ones take longer to build than all the rest."""
    plain = bpy.data.materials.get("Plain") or bpy.data.materials.new("Plain")
    for ob in objects:
        if not ob.material_slots:
            ob.data.materials.append(plain)
    inputs = find_effect(name).parts.keys() & {"trim", "iron", "cladding", "wood", "paint"}
    scaena.add_effect(name, on=list(objects), **dict.fromkeys(inputs, plain) | values)
    built = House(*objects)
    assert not built.warnings
    return built


def added(built, finish=None):
    """The corners of the triangles that the effect has made."""
    return built.corners[(built.parts > 0) & (finish is None or built.finishes == FINISHES.index(finish))]


def top(built, x, y):
    point, _, finish = built.hit((x, y, 50), DOWN)
    return (None, None) if point is None else (point[2], finish)


def standing(built):
    """Where the pieces of street furniture are."""
    pieces = (built.corners[built.parts == part].reshape(-1, 3) for part in np.unique(built.parts)[1:])
    return np.array([each[each[:, 2] < 0.4].mean(axis=0) for each in pieces if each[:, 2].max() > 0.6]).reshape(-1, 3)


def arrayed(ob, count, offset):
    array = ob.modifiers.new("Array", "ARRAY")
    array.count, array.use_relative_offset, array.use_constant_offset = count, False, True
    array.constant_offset_displace = np.divide(offset, ob.scale)
    return ob


@pytest.mark.parametrize("seed", range(6))
def test_kerbs_and_copings_follow_any_outline(seed):
    dice = Random(seed)
    name, corners = ("kerbs", "coping")[seed % 2], np.array(footprint(dice))
    if name == "coping":
        corners = corners * 0.3
    height = 0.15 if name == "kerbs" else dice.uniform(1.5, 3)
    ob = prism(corners.tolist(), height)
    ob = imported(ob) if seed % 3 else ob
    ob.scale, ob.rotation_euler.z = (dice.choice((-1, 1)) * dice.uniform(0.9, 1.3), 1, 1), dice.uniform(0, tau)
    built = dress(name, ob, detail=seed % 3, seed=seed)
    matrix = np.array(ob.matrix_world)[:2, :2]
    points = corners @ matrix.T
    for start, end in zip(points, np.roll(points, -1, axis=0), strict=True):
        way = (end - start) / np.linalg.norm(end - start)
        out = np.array([way[1], -way[0]]) * np.sign(np.linalg.det(matrix))
        for reach in (-0.08, 0.005):
            found = [top(built, *(start + (end - start) * s + out * reach))[0] or 0 for s in np.linspace(0.07, 0.96, 9)]
            assert height + 0.005 < np.median(found) < height + 0.25
    assert not [fault for fault in built.faults(rays=400) if fault[0] == "back"]


def test_furniture_and_kerbs_keep_clear_and_drains_lie_on_the_road():
    ground()
    box((70, 8, 9), (0, 5.5, 0))
    box((12, 1, 1.2), (0, -1, 0.15))
    built = dress("kerbs", slab := box((60, 3, 0.15)), furniture=1)
    spots = standing(built)
    assert len(spots) > 5 and spots[:, 1] == pytest.approx(-1, abs=0.06)
    assert abs(spots[:, 0]).min() > 6.5 and np.diff(np.sort(spots[:, 0])).min() > 1.5
    assert top(built, 15.2, 1.45)[0] == pytest.approx(0.15, abs=1e-3), "no kerb lies along the house"
    gratings = added(built, "iron")
    assert gratings[gratings[..., 1].max(axis=1) < -1.5][..., 2].max() == pytest.approx(0.027, abs=0.005)
    assert added(built)[..., 2].max() > 2.8
    assert 0.6 < added(dress("kerbs", slab, era="old"))[..., 2].max() < 1
    assert not len(standing(dress("kerbs", slab, furniture=0)))


def is_painted(built, points):
    return np.array([top(built, x, y)[1] == "pale" for x, y in points])


@pytest.mark.parametrize("kind", ["strip", "tiles", "cross", "bend", "curve"])
def test_lines_follow_the_street_and_lie_on_it(kind):
    """Each street has an arm along X from 4 to 30 that is 7 m wide."""
    values = {}
    if kind == "strip":
        ob = placed([(4, -3.5, 0.1), (4, 3.5, 0.1), (30, 3.5, 0.1), (30, -3.5, 0.1)], [range(4)])
    elif kind == "tiles":
        ob = arrayed(box((6.5, 7, 0.1), (7.25, 0, 0)), 4, (6.5, 0, 0))
    elif kind == "cross":
        ob = joined(box((60, 7, 0.1)), box((7, 60, 0.1)))
    elif kind == "bend":
        ob = imported(prism([(-3.5, -3.5), (30, -3.5), (30, 3.5), (3.5, 3.5), (3.5, 30), (-3.5, 30)], 0.1))
    else:
        ob = box((300, 300, 0.1))
        values["curve"] = placed([(0, 0, 5), (30, 0, 5), (0, -30, 5), (0, 30, 5)], [], edges=[(0, 1), (0, 2), (0, 3)])
        values["curve"].data.attributes.new("width", "FLOAT", "POINT").data.foreach_set("value", [7] * 4)
        values["width"] = 12
    built, along = dress("markings", ob, **values), np.arange(11.1, 23, 0.25)
    assert 0.4 < is_painted(built, [(x, 0.01) for x in along]).mean() < 0.6
    assert is_painted(built, [(x, y) for x in along for y in (-2.94, 2.94)]).all()
    assert not is_painted(built, [(x, y) for x in along for y in (-1.5, 1.5, 3.3)]).any()
    zebras = [is_painted(built, [(x, y) for y in np.arange(-2.97, 3, 0.1)]).mean() for x in (6.6, 27.4)]
    assert sorted(zebras) == pytest.approx([0.05, 0.5], abs=0.06)
    assert added(built, "pale")[..., 2] == pytest.approx(0.103, abs=2e-4)
    if kind in ("cross", "bend", "curve"):
        assert zebras[0] > 0.4 and abs(added(built, "pale")[..., :2]).max(axis=2).min() > 3.4


def test_a_square_gets_only_manholes():
    built = dress("markings", box((40, 35, 0.1)))
    assert len(added(built, "iron")) and not len(added(built, "pale"))


def test_a_town_wall_gets_a_ring_a_plinth_on_the_ground_and_buttresses_but_its_gate_stays_open():
    ground(0.0).location.z = 0.5
    wall, arch = box((30, 1.4, 8), (0, 0, -1.5)), tower(1.8, 4)
    arch.location, arch.rotation_euler.x = (0, 2, 3), pi / 2
    cut(wall, box((3.6, 3, 3.5), (0, 0, -0.5)))
    cut(wall, arch)
    built = dress("coping", wall, arrayed(box((1, 0.6, 0.8), (-14, 0, 6.5)), 5, (2, 0, 0)), buttresses=1)

    def proud(x, z, side=-1):
        return built.hit((x, side * 5, z), (0, -side, 0))[0][1] * side - 0.7

    ring = [(2 * cos(a), 3 + 2 * sin(a)) for a in np.linspace(0.1, pi - 0.1, 12)]
    for side in (-1, 1):
        assert np.quantile([proud(x, z, side) for x, z in [*ring, (-2, 2.1), (2, 2.1)]], 0.2) > 0.02
    assert all(built.hit((x, -5, z), (0, 1, 0))[0] is None for x in (-1.7, 0, 1.7) for z in (-0.4, 0.7, 2))
    along = np.arange(2.6, 14, 0.3)
    assert np.median([proud(x, 0.9) for x in along]) == pytest.approx(0.1, abs=0.03)
    assert np.median([proud(x, 5.55) for x in along]) == pytest.approx(0.1, abs=0.03)
    assert np.median([proud(x, 1.7) for x in along]) == pytest.approx(0, abs=1e-3)
    assert max(proud(x, 1.7) for x in along) > 0.6
    assert 7.35 < top(built, -12.1, 0.33)[0] < 7.5
    assert added(dress("coping", wall, buttresses=0))[..., 1].min() > -0.85


@pytest.mark.parametrize("order", ["tuscan", "corinthian", "timber"])
def test_posts_become_columns_of_their_size_and_the_beam_stays(order):
    ob = joined(tower(0.2, 3), box((0.3, 0.3, 5), (3, 0, -2)), box((4, 0.4, 0.3), (1.5, 4, 3)))
    ob.scale.x = -1
    built = dress("column", imported(ob), order=order)
    assert len(built.corners[built.parts == 0]) == 12 and top(built, -1.5, 4)[0] == pytest.approx(3.3)
    for x, foot, radius in ((0, 0, 0.2), (-3, -2, 0.15)):
        points = (points := added(built).reshape(-1, 3))[abs(points[:, 0] - x) < 1.45]
        assert (points[:, 2].min(), points[:, 2].max()) == pytest.approx((foot, 3), abs=0.03)
        hits = [built.hit((x, -2, z), (0, 1, 0))[0] for z in np.arange(foot + 0.02, 2.97, 0.02)]
        girths = -np.array(hits)[:, 1]
        assert girths[40] == pytest.approx(radius, abs=0.02) and girths.min() > radius * 0.7
        assert girths[1] > radius * 1.25


@pytest.mark.parametrize("kind", ["array", "boxes", "one mesh"])
def test_each_step_gets_worn_stones_with_a_nosing(kind):
    if kind == "array":
        objects = [arrayed(box((3, 2, 1), (0, 1, -0.75)), 4, (0, 0.4, 0.25))]
        ground()
    elif kind == "boxes":
        objects = [box((3, 0.4, 0.25 * step + 0.25), (0, 0.4 * step + 0.2, 0)) for step in range(4)]
    else:
        profile = [(0.4 * (i // 2), 0.25 * ((i + 1) // 2)) for i in range(9)] + [(1.6, 0)]
        objects = [imported(prism(profile[::-1], 1.5, -1.5))]
        objects[0].rotation_euler = (pi / 2, 0, pi / 2)
    built = dress("steps", *objects, wear=1)
    for step in range(4):
        heights, finishes = zip(*(top(built, x, 0.4 * step + 0.1) for x in np.arange(-1.45, 1.5, 0.1)), strict=True)
        assert finishes.count("trim") > 26 and 0.015 < np.ptp(heights) < 0.07
        assert 0 < np.median(heights) - 0.25 * (step + 1) < 0.07
        assert top(built, 1.2, 0.4 * step - 0.04)[0] > 0.25 * step + 0.2


@pytest.mark.parametrize("name", NAMES)
def test_what_does_not_suit_passes_through(name):
    bpy.ops.mesh.primitive_cone_add(location=(20, 0, 0))
    others = [bpy.context.object, box((0.05, 0.05, 0.05)), *([box((6, 6, 3), (9, 0, 0))] * (name != "markings"))]
    built = dress(name, *others)
    assert not built.parts.any() and len(built.corners) == sum(len(ob.data.loop_triangles) for ob in others)
    bare = scaena.add_effect(name, on=placed([(0, 0, 0), (1, 0, 0)], [], edges=[(0, 1)]))
    assert len(bare.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.edges) == 1
    assert not [warning.message for warning in bare.modifiers[0].node_warnings]


def test_past_a_limit_the_modifier_says_so():
    ob = scaena.add_effect("kerbs", on=box((6000, 3, 0.1)))
    assert len(ob.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.polygons) == 6
    assert any("than 10,000 m" in warning.message for warning in ob.modifiers[0].node_warnings)


def test_slots_that_are_linked_to_the_object_dress_only_its_own_faces():
    slab = box((4, 4, 0.15))
    for color in ((1, 0, 0), (0, 1, 0)):
        slab.data.materials.append(None)
        slab.material_slots[-1].link = "OBJECT"
        slab.material_slots[-1].material = unlit(color)
    slab.data.polygons[5].material_index = 1
    scaena.add_effect("kerbs", on=slab, furniture=0, trim=unlit((0, 0, 1)))
    add_camera(width=5)
    seen = picture("CYCLES", (50, 50))
    np.testing.assert_allclose([seen[25, 25], seen[22, 5]], [(0, 1, 0), (0, 0, 1)], atol=0.01)


def test_all_bring_a_shape_have_levels_export_and_come_off(tmp_path):
    before = block_counts()
    made = [scaena.add_effect(name, (0, 12 * place, 0)) for place, name in enumerate(NAMES)]
    for name, ob in zip(NAMES, made, strict=True):
        ob.data.materials.append(bpy.data.materials.new("Own"))
        fine, coarse = (added(House(scaena.change_effect(ob, detail=detail))) for detail in (2, 0))
        assert 0 < len(coarse) < min(len(fine) * 0.7, 3000), name
    triangles = len(House(*made).corners)
    report = scaena.export_gltf(tmp_path / "all.glb", texture_size=64, samples=1)
    assert all("texture_size" in warning for warning in report.warnings)
    own = [ob.data.materials[0] for ob in made]
    for ob in made:
        scaena.remove_effect(ob)
    bpy.data.batch_remove(own)
    assert block_counts() == before
    bpy.ops.import_scene.gltf(filepath=str(tmp_path / "all.glb"))
    assert sum(len(ob.data.loop_triangles) for ob in bpy.context.selected_objects if ob.type == "MESH") >= triangles
