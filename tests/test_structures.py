"""Balustrades, stairs, colonnades, arcades and boardwalks, as a surveyor finds them."""

import os
from math import cos, radians, sin, tau
from random import Random

import bpy
import numpy as np
import pytest
from houses import House, box, imported, joined, placed

import scaena
from scaena.nodes.effects.definitions import find_effect
from scaena.presets import ROLE_CHOICES

ON_LINES = ("balustrade", "colonnade", "arcade", "boardwalk")
NAMES = (*ON_LINES, "stairs")
DOWN = (0, 0, -1)
ROUNDS = int(os.environ.get("SCAENA_STRUCTURE_ROUNDS", "1"))  # More rounds try more random hosts.


def edges(points, closed=False):
    mesh = bpy.data.meshes.new("Line")
    mesh.from_pydata(points, [(i, (i + 1) % len(points)) for i in range(len(points) - 1 + closed)], [])
    bpy.context.scene.collection.objects.link(ob := bpy.data.objects.new("Line", mesh))
    return ob


def survey(ob):
    """The surveyor reads meshes, so a mesh object shows what has grown on a curve."""
    if ob.type == "MESH":
        return House(ob)
    twin, tree = placed([], []), bpy.data.node_groups.new("Twin", "GeometryNodeTree")
    twin.matrix_basis, twin.modifiers.new("Twin", "NODES").node_group = ob.matrix_basis, tree
    tree.interface.new_socket("Geometry", in_out="OUTPUT", socket_type="NodeSocketGeometry")
    source = tree.nodes.new("GeometryNodeObjectInfo")
    source.inputs["Object"].default_value = ob
    tree.links.new(source.outputs["Geometry"], tree.nodes.new("NodeGroupOutput").inputs[0])
    built = House(twin)
    built.warnings = [warning.message for warning in ob.modifiers[0].node_warnings]
    bpy.data.batch_remove([twin, twin.data, tree])
    return built


def origins(ob, taller_than):
    """Where those of an object's instances stand that are so tall."""
    found = [
        each.matrix_world.translation.to_tuple()
        for each in bpy.context.evaluated_depsgraph_get().object_instances
        if each.is_instance
        and each.parent.original == ob
        and np.ptp(np.array(each.object.bound_box)[:, 0]) < 2
        and np.ptp(np.array(each.object.bound_box)[:, 2]) * each.matrix_world.to_scale().z > taller_than
    ]
    return np.array(sorted(np.round(found, 2).tolist()))


@pytest.mark.parametrize("form", ["stone", "iron", "timber"])
def test_posts_stand_at_ends_and_corners_and_evenly_between(form):
    ob = edges([(0, 0, 0), (-3, 0, 0), (-3, 2, 0)])
    ob.scale = (-2, 1, 3)
    scaena.add_effect("balustrade", on=ob, form=form, spacing=2.1)
    assert origins(ob, 1.02).tolist() == [[0, 0, 0], [2, 0, 0], [4, 0, 0], [6, 0, 0], [6, 2, 0]]
    built = survey(ob)
    assert built.hit((1, 0, 5), (0, 0, -1))[0][2] == pytest.approx(1.0, abs=0.02)
    assert not built.faults(rays=1000) + built.warnings


def curve(points, kind="POLY", closed=False):
    data = bpy.data.curves.new("Line", "CURVE")
    data.dimensions, spline = "3D", data.splines.new(kind)
    knots = spline.bezier_points if kind == "BEZIER" else spline.points
    knots.add(len(points) - 1)
    for knot, point in zip(knots, points, strict=True):
        knot.co[:3] = point
        if kind == "BEZIER":
            knot.handle_left_type = knot.handle_right_type = "AUTO"
    spline.use_cyclic_u = closed
    bpy.context.scene.collection.objects.link(ob := bpy.data.objects.new("Line", data))
    return ob


def wedge(width, run, rise):
    points = [(x * width / 2, y, z) for y, z in ((0, 0), (run, 0), (run, rise)) for x in (-1, 1)]
    return placed(points, [(0, 2, 3, 1), (0, 1, 5, 4), (2, 4, 5, 3), (0, 4, 2), (1, 3, 5)])


def heights(built, points):
    return np.array([built.hit((x, y, 50), DOWN)[0][2] for x, y in points])


def in_solids(built):
    """Number each connected solid of the object's own mesh as a piece, so that the surveyor checks that it is held."""
    own = built.parts == 0
    corners = np.unique(built.corners[own].reshape(-1, 3), axis=0, return_inverse=True)[1].reshape(-1, 3)
    labels, before = np.arange(corners.max() + 1), None
    while not np.array_equal(labels, before):
        before = labels.copy()
        np.minimum.at(labels, corners, labels[corners].min(axis=1, keepdims=True))
        labels = labels[labels]
    built.parts[own] = labels[corners[:, 0]] + 10**6
    return built


def test_a_rail_follows_a_slope_and_a_junction_has_one_post():
    ob = edges([(0, 0, 0), (4, 0, 0), (8, 0, 2)])
    ob.data.vertices.add(1)
    ob.data.edges.add(1)
    ob.data.vertices[3].co, ob.data.edges[2].vertices = (4, 2, 0), (1, 3)
    ob.data.update()
    scaena.add_effect("balustrade", on=ob, spacing=2, detail=1)
    assert origins(ob, 1.02)[:, :2].tolist() == [[0, 0], [2, 0], [4, 0], [4, 2], [6, 0], [8, 0]]
    assert heights(survey(ob), [(1.3, 0), (5.3, 0), (7.3, 0)]) == pytest.approx([1, 1.65, 2.65], abs=0.03)


def test_columns_stand_evenly_around_a_smooth_loop_under_one_level_top():
    bpy.ops.curve.primitive_bezier_circle_add(radius=5, rotation=(0.05, 0, 0))
    ob = scaena.add_effect("colonnade", on=bpy.context.object, spacing=2.6, detail=0)
    feet = origins(ob, 4)
    assert np.linalg.norm(feet[:, :2], axis=1) == pytest.approx([5] * 12, abs=0.03)
    assert np.diff(np.sort(np.arctan2(feet[:, 1], feet[:, 0]))) == pytest.approx([tau / 12] * 11, abs=0.01)
    built = survey(ob)
    assert np.ptp(heights(built, [(5 * cos(a), 5 * sin(a)) for a in np.arange(0.1, tau, 0.2)])) < 0.01
    assert built.corners[..., 2].min() < -0.25, "the steps reach the lowest ground"


def test_a_shaft_swells_and_a_cornice_is_mitred():
    ob = scaena.add_effect("colonnade", on=edges([(0, 0, 0), (5, 0, 0), (5, 5, 0)]), order="tuscan", height=5, steps=0)
    built = survey(ob)
    low, middle, high = (-built.hit((0, -3, z), (0, 1, 0))[0][1] for z in (0.6, 2.5, 4.4))
    assert low > middle > (low + high) / 2 + 0.005
    reach = -built.corners[..., 1].min()
    assert heights(built, [(5 + reach - 0.03, 0.03 - reach), (0.03 - reach, 0.03 - reach)]).min() > 6


@pytest.mark.parametrize("kind", ["wedge", "plane", "box", "mirrored import"])
def test_risers_are_equal_and_end_at_the_top_of_the_ramp(kind):
    if kind == "plane":
        ob = placed([(-1, 0, 0), (-1, 4, 2), (1, 4, 2), (1, 0, 0)], [range(4)])
    elif kind == "box":
        ob = box((2, 20**0.5, 0.3))
        ob.rotation_euler.x, ob.location = np.arctan(0.5), (0, 2 + 0.15 / 5**0.5, 1 - 0.3 / 5**0.5)
    elif kind == "wedge":
        ob = wedge(2, 4, 2)
    else:
        ob = imported(wedge(1, 1, 1))
        ob.scale = (-2, 4, 2)
    built = survey(scaena.add_effect("stairs", on=ob, wear=0, detail=1))
    treads = heights(built, [(0.45, (step + 0.5) / 3) for step in range(12)])
    assert treads == pytest.approx(np.arange(1, 13) / 6, abs=0.003)
    assert not built.faults(rays=300) + built.warnings


def test_treads_are_worn_in_the_middle_and_cheeks_and_landings_stand_by_them():
    ob = joined(wedge(3, 3, 1.7), box((3, 2, 1.7), (0, 4.001, 0)))
    built = survey(scaena.add_effect("stairs", on=ob, wear=1))
    middle, side, cheek, landing = heights(built, [(0.1, 0.65), (1.1, 0.65), (1.33, 0.65), (0, 4)])
    assert 0.015 < side - middle < 0.05
    assert cheek > side + 0.35
    assert landing == pytest.approx(1.7, abs=1e-3)
    assert survey(scaena.change_effect(ob, cheeks=False)).hit((1.33, 0.65, 9), DOWN)[0][2] < 0.52


def test_an_arcade_fills_its_box_with_round_arches_of_separate_stones():
    built = survey(scaena.add_effect("arcade", on=box((11.1, 0.9, 5.4), turn=radians(90))))
    assert built.corners[..., 2].max() == pytest.approx(5.4, abs=0.01)
    assert np.abs(built.hit((0, 9, 2), (0, -1, 0))[0]) == pytest.approx((0, 5.55, 2), abs=0.01)
    assert [built.hit((-5, y, 2), (1, 0, 0))[0] is None for y in (-3.4, -1.7, 0, 1.7, 3.4)] == [1, 0, 1, 0, 1]
    crown = built.hit((0, 0, 1), (0, 0, 1))[0][2]
    radius, angles = built.hit((0, 0, 2), (0, 1, 0))[0][1], (np.arange(13) + 0.5) * tau / 26
    ring = [(cos(a), sin(a)) for a in angles]
    middle = np.array((0, 0, crown - radius))
    assert [np.linalg.norm(built.hit(middle, (0, y, z))[0] - middle) for y, z in ring] == pytest.approx(
        [radius] * 13, abs=0.03
    )
    faces = [built.hit(middle + (-3, y * (radius + 0.2), z * (radius + 0.2)), (1, 0, 0)) for y, z in ring]
    assert {finish for _, _, finish in faces} == {"trim"}
    assert len({round(point[0], 4) for point, _, _ in faces}) > 10


def test_a_deck_is_uneven_has_gaps_and_stands_on_piles():
    ob = scaena.add_effect("boardwalk", on=edges([(0, 0, 0), (6.6, 0, 0)]), height=1, depth=2, missing=0, detail=1)
    built = survey(ob)
    tops = [built.hit((x, 0.3, 3), DOWN)[0] for x in np.arange(0.3, 6.3, 0.007)]
    deck = np.array([top[2] for top in tops if top is not None and top[2] > 0.9])
    assert 0.85 < len(deck) / len(tops) < 0.97
    assert 0.01 < np.ptp(deck) < 0.15
    assert len(origins(ob, 3)) == 8
    assert built.corners[..., 2].min() < -2


def random_host(name, dice):
    if name == "stairs":
        run = dice.uniform(1.5, 4)
        ob = wedge(dice.uniform(1, 4), run, run * dice.uniform(0.3, 0.8))
    else:
        count, closed, slope = dice.randint(3, 4), dice.random() < 0.4, dice.uniform(0, 0.15)
        polar = [
            (dice.uniform(3, 4.2), tau * (i + dice.uniform(-0.1, 0.1)) / 4)
            for i in range(count + (closed and count < 4))
        ]
        points = [(r * cos(a), r * sin(a), r * cos(a) * slope + 1) for r, a in polar]
        kind = dice.choice(("POLY", "BEZIER", None))
        ob = curve(points, kind, closed) if kind else edges(points, closed)
    ob.rotation_euler.z = dice.uniform(0, tau)
    ob.scale = (dice.choice((-1, 1)) * dice.uniform(0.9, 1.2), dice.uniform(0.9, 1.2), 1)
    return ob


@pytest.mark.parametrize("name", NAMES)
def test_random_hosts_give_no_holes_flipped_faces_flicker_or_floating_parts(name):
    variants = list(find_effect(name).variants) or [None] * 3
    for seed, variant in enumerate(variants * ROUNDS):
        ob = random_host(name, Random(f"{name} {seed}"))
        scaena.add_effect(name, on=ob, variant=variant, seed=seed, detail=(seed + seed // len(variants)) % 3)
        built = in_solids(survey(ob))
        lowest = built.corners[..., 2].min()
        assert not built.faults(lambda x, y, z=lowest: z + 0.03 + 0 * x, rays=700) + built.warnings, seed
        bpy.data.objects.remove(ob)


@pytest.mark.parametrize("name", NAMES)
def test_a_host_that_does_not_suit_is_refused_with_the_cause(name):
    with pytest.raises(scaena.ScaenaError, match=r"no line to follow|needs a ramp|twice as long"):
        scaena.add_effect(name, on=(ob := box((2, 2, 2))))
    assert not ob.modifiers
    ob = wedge(2, 900, 500) if name == "stairs" else edges([(0, 0, 0), (2100, 0, 0)])
    evaluated = scaena.add_effect(name, on=ob).evaluated_get(bpy.context.evaluated_depsgraph_get())
    assert not len(evaluated.data.polygons)
    assert any("than 2,000" in warning.message for warning in ob.modifiers[0].node_warnings)


def test_all_bring_a_shape_have_roles_and_levels_export_and_come_off(tmp_path):
    made = [scaena.add_effect(name, (0, 8 * place, 0)) for place, name in enumerate(NAMES)]
    for name, ob in zip(NAMES, made, strict=True):
        fine, coarse = (survey(scaena.change_effect(ob, detail=detail)) for detail in (2, 0))
        assert len(coarse.corners) < min(len(fine.corners) / 3, 3000), name
        assert not fine.warnings
        instances = bpy.context.evaluated_depsgraph_get().object_instances
        meshes = (
            each.object.data
            for each in instances
            if each.object.type == "MESH" and (each.parent or each.object).original == ob
        )
        roles = {ROLE_CHOICES[face.value] for mesh in meshes for face in mesh.attributes["scaena_role"].data}
        assert roles <= set(find_effect(name).roles), name
    report = scaena.export_gltf(tmp_path / "all.glb", texture_size=64, samples=1)
    assert all("texture_size" in warning for warning in report.warnings)
    for ob in made:
        scaena.remove_effect(ob)
    assert not [*bpy.data.objects, *bpy.data.meshes, *bpy.data.curves, *bpy.data.materials, *bpy.data.node_groups]
    bpy.ops.import_scene.gltf(filepath=str(tmp_path / "all.glb"))
    bpy.context.view_layer.update()
    assert {round(ob.matrix_world.translation.y / 8) for ob in bpy.data.objects if ob.type == "MESH"} == set(range(5))
