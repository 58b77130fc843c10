"""Neon signs, roads, awnings and cables, as a surveyor finds them."""

from itertools import pairwise
from math import cos, radians, sin, tau
from random import Random

import bpy
import numpy as np
import pytest
from helpers import add_camera, block_counts, render
from houses import House, box, check_that_they_ship, placed
from swatches import sunlit

import scaena
from scaena import ScaenaError
from scaena.nodes.effects.shared.streets.strokes import CHARACTERS, LETTERINGS, glyph
from scaena.scene.meshes import read

DOWN = (0, 0, -1)
NAMES = ("neon-sign", "road", "awning", "cables")


def edges(*lines):
    points = list(dict.fromkeys(point for line in lines for point in line))
    pairs = [(points.index(a), points.index(b)) for line in lines for a, b in pairwise(line)]
    mesh = bpy.data.meshes.new("Line")
    mesh.from_pydata(points, pairs, [])
    bpy.context.scene.collection.objects.link(ob := bpy.data.objects.new("Line", mesh))
    return ob


def made_of(ob, material):
    """The corners, in the world, of the triangles of an object's own mesh that have the material of this input."""
    seen, wanted = ob.evaluated_get(bpy.context.evaluated_depsgraph_get()), scaena.effect_input(ob, material).value
    mesh, matrix = seen.data, np.array(seen.matrix_world)
    slots = [place for place, each in enumerate(mesh.materials) if each and each.original == wanted]
    chosen = np.isin(read(mesh.loop_triangles, "material_index", 1, np.int32), slots)
    points = read(mesh.vertices, "co", 3) @ matrix[:3, :3].T + matrix[:3, 3]
    return points[read(mesh.loop_triangles, "vertices", 3, np.int32)[chosen]].reshape(-1, 3)


def warnings(ob):
    bpy.context.view_layer.update()
    return [each.message for each in ob.modifiers[0].node_warnings]


def height(built, x, y):
    point = built.hit((x, y, 50), DOWN)[0]
    return None if point is None else point[2]


def loose_islands(ob):
    """The middles of those connected pieces of an object's own mesh that are not joined to the rest by touching."""
    built = House(ob)
    corners = built.corners[built.parts == 0]
    _, numbers = np.unique(corners.reshape(-1, 3).round(5), axis=0, return_inverse=True)
    triangles = numbers.reshape(-1, 3)

    def merged(groups, links):
        while (groups[links].min(axis=1) != groups[links].max(axis=1)).any():
            np.minimum.at(groups, groups[links], groups[links].min(axis=1, keepdims=True))
            groups = groups[groups]
        return groups

    crossing = np.array([pair for pair in built.tree.overlap(built.tree) if max(pair) < len(corners)])
    groups = merged(merged(np.arange(numbers.max() + 1), triangles), triangles[crossing, 0])[triangles[:, 0]]
    return [corners[groups == each].mean(axis=(0, 1)).round(2).tolist() for each in np.unique(groups)[1:]]


def sign(size=(2, 0.14, 0.8), **values):
    return scaena.add_effect("neon-sign", on=box(size, (0, 0, 2)), **values)


def test_each_glyph_has_strokes_of_a_sane_size():
    for lettering in LETTERINGS:
        for character in CHARACTERS:
            strokes, advance = glyph(character, lettering)
            points = np.concatenate(strokes)
            assert all(np.linalg.norm(np.diff(each, axis=0), axis=1).min() > 1e-3 for each in strokes), character
            assert points[:, 1].min() > -0.45 and points[:, 1].max() < 1.45 and 0.1 < advance < 1.4, character


@pytest.mark.quick
def test_a_sign_reads_from_the_front_and_is_retyped_in_its_modifier():
    ob = sign(text="L", border=False)
    for ob.scale.x in (1.0, -1.0):
        tube = made_of(ob, "neon")
        assert tube[tube[:, 2] > 2.5, 0].max() < tube[:, 0].max() - 0.25, "the foot of an L points to the right"
        assert tube[:, 1].max() < -0.03 and made_of(ob, "blackout")[:, 1].mean() > tube[:, 1].mean() + 0.02
    scaena.effect_input(ob, "text").value = "a long line of words"
    ob.update_tag()
    assert 1.7 < np.ptp(made_of(ob, "neon")[:, 0]) < 2.0


def test_letterings_differ_and_unknown_characters_come_from_the_font():
    ob = sign(text="Bar", border=False)
    counts = {len(made_of(scaena.change_effect(ob, lettering=each), "neon")) for each in (*LETTERINGS, "outline")}
    assert len(counts) == 4
    scaena.change_effect(ob, text="Ж", lettering="block")
    assert np.ptp(made_of(ob, "neon")[:, 2]) > 0.5 and not warnings(ob)
    scaena.change_effect(ob, text="{0} %s | $x")
    assert scaena.effect_input(ob, "text").value == "{0} %s | $x" and not warnings(ob)


def test_lines_and_upright_letters_lie_under_each_other():
    for values in ({"text": "I\nI\nI"}, {"text": "III", "upright": True}):
        tube = made_of(sign(border=False, **values), "neon")
        assert np.ptp(tube[:, 0]) < 0.05 and np.ptp(tube[:, 2]) > 0.6


def test_each_colour_is_a_material_and_stays_when_the_other_changes():
    first, second = sign(color="#00ff00"), sign()
    assert scaena.effect_input(first, "neon").value != scaena.effect_input(second, "neon").value
    assert scaena.effect_input(first, "border_neon").value == scaena.effect_input(second, "border_neon").value
    both = scaena.add_effect("awning", color="#00ff00", ground_color="#0000ff")
    one_by_one = scaena.change_effect(scaena.add_effect("awning", color="#00ff00"), ground_color="#0000ff")
    assert scaena.effect_input(both, "cloth").value == scaena.effect_input(one_by_one, "cloth").value


def flat():
    return placed([(0, 0, 0), (3, 0, 0), (3, 3, 0), (0, 3, 0)], [range(4)])


@pytest.mark.parametrize(
    ("name", "host", "values", "words"),
    [
        ("neon-sign", box, {"text": " "}, "needs some text"),
        ("neon-sign", box, {"text": "x" * 501}, "at most 500 characters"),
        ("neon-sign", box, {"text": "שלום"}, "Cannot bend U.05E9"),
        ("neon-sign", box, {"text": "a\0b"}, "Cannot bend U.0000"),
        ("neon-sign", flat, {}, "needs an upright slab"),
        ("road", box, {}, "no line to follow"),
        ("cables", flat, {}, "no line to follow"),
        ("awning", lambda: placed([(0, 0, 0)], []), {}, "needs a curve, loose edges or a slab"),
    ],
)
def test_what_cannot_be_built_is_named_and_changes_nothing(name, host, values, words):
    ob = host()
    before = block_counts()
    with pytest.raises(ScaenaError, match=words):
        scaena.add_effect(name, on=ob, **values)
    assert block_counts() == before and not ob.modifiers


def test_the_modifier_refuses_what_is_too_much():
    scaena.effect_input(long := sign(), "text").value = "x" * 501
    bridge = edges([(-20, 0, 0), (20, 0, 0)], [(0, -20, 5), (0, 20, 5)])
    nook = edges([(0, -1, 3), (0, 0, 3), (1, 0, 3), (1, -1, 3)])
    scaena.add_effect("awning", on=nook)
    for ob, words in (
        (long, "at most 500"),
        (scaena.add_effect("road", on=bridge), "different heights"),
        (nook, "folds"),
    ):
        assert [words in each for each in warnings(ob)] == [True]


@pytest.mark.quick
def test_a_road_has_its_cross_section_on_a_scaled_and_mirrored_line():
    ob = edges([(-5, 0, 0), (5, 0, 0)])
    ob.scale = (-3, 5, 2)
    built = House(scaena.add_effect("road", on=ob, width=8, pavement=2.5, camber=0.1, centre_line="none"))
    for side in (-1, 1):
        crown, gutter, kerb, pavement, beyond = (height(built, 0.3, side * y) for y in (0.01, 3.9, 4.1, 6.4, 6.6))
        assert (crown - gutter, kerb - gutter, pavement - gutter) == pytest.approx((0.09, 0.12, 0.11), abs=0.012)
        assert gutter > 0 and beyond is None
    assert not len(made_of(ob, "markings")) and len(np.unique(made_of(ob, "shadow")[:, :2].round(2), axis=0)) == 16
    paint = made_of(scaena.change_effect(ob, centre_line="dashed"), "markings").reshape(-1, 3, 3)
    area = np.linalg.norm(np.cross(paint[:, 1] - paint[:, 0], paint[:, 2] - paint[:, 0]), axis=1).sum() / 2
    assert area == pytest.approx(15 * 0.12, rel=0.1)


def test_junctions_are_open_with_crossings_and_a_block_stays_empty():
    ring = [(0, 0, 0), (40, 0, 0), (40, 40, 0), (0, 40, 0), (0, 0, 0)]
    ob = scaena.add_effect("road", on=edges(ring, [(20, 20, 0), (20, -25, 0)]), camber=0.0, detail=1)
    built = House(ob)
    assert max(height(built, 20 + x, y) for x, y in ((0, 4.5), (0, -4.5), (4.5, 0), (-4.5, 0))) < 0.05
    assert height(built, 25, -5) > 0.12 and height(built, 10, 25) is None
    paint = made_of(ob, "markings")[:, :2] - (20, 0)
    assert abs(paint).max(axis=1).min() > 4.5
    assert ((abs(paint[:, 0]) > 2) & (abs(paint[:, 0]) < 3.5) & (paint[:, 1] < -5)).any(), "a crossing on the south arm"


def test_forks_and_dead_ends_leave_no_hole_in_the_carriageway():
    lines = [(-30, -28, 0), (-5, -28, 0), (20, -27, 0)], [(-25, -42, 0), (-5, -28, 0)], [(10, -27.4, 0), (10, -44, 0)]
    built = House(scaena.add_effect("road", on=edges(*lines), width=5, pavement=1.5))
    spots = np.concatenate([np.linspace(a, b, 30)[1:-1] for line in lines for a, b in pairwise(line)])
    assert all(0.05 < (height(built, x + 0.1, y + 0.3) or 0) < 0.125 for x, y, _ in spots)
    assert height(built, 10, -44.5) is None and not built.faults(rays=800)


def test_an_awning_sags_between_its_ribs_and_has_a_scalloped_valance():
    ob = scaena.add_effect("awning", on=edges([(0, 0, 3), (4, 0, 3)]), reach=2, drop=1, rib_spacing=2, valance=0.3)
    built = House(ob)
    assert height(built, 2, -1) == pytest.approx(2.5, abs=0.01) and 2.25 < height(built, 1, -1) < 2.45
    assert height(House(scaena.change_effect(ob, sag=0)), 1, -1) == pytest.approx(2.5, abs=0.01)
    cloth = made_of(ob, "cloth")
    feet = [cloth[abs(cloth[:, 0] - x) < 0.021, 2].min() for x in np.arange(0, 1, 1 / 24)]
    assert min(feet) == pytest.approx(1.7, abs=0.01) and max(feet) > 1.75


@pytest.mark.parametrize("tilt", [20, -20])
def test_an_awning_takes_the_place_of_a_slab_and_falls_as_that_does(tilt):
    ob = box((4, 2, 0.05), (0, 0, 3))
    ob.rotation_euler.x = radians(tilt)
    built = House(scaena.add_effect("awning", on=ob, sag=0))
    assert (height(built, 0, 0.8) - height(built, 0, -0.8)) * np.sign(tilt) == pytest.approx(0.6, abs=0.05)
    assert np.ptp(made_of(ob, "cloth")[:, :2], axis=0) == pytest.approx((4, 1.9), abs=0.06)


def test_cables_sag_between_the_points_of_a_curve_and_poles_stand_on_a_low_one():
    ob = scaena.add_effect("cables", on=edges([(0, 0, 0), (20, 0, 0), (30, 0, 0)]), count=4, sag=5, variety=0)
    wires = made_of(ob, "sheath")
    heights = [wires[abs(wires[:, 0] - x) < 0.2, 2].mean() for x in (0, 10, 20, 25, 30)]
    assert heights == pytest.approx([7, 6, 7, 6.5, 7], abs=0.02)
    assert set(np.round(wires[:, 1] / 0.15).tolist()) == {-5, -2, 2, 5}
    assert House(ob).corners[..., 2].min() < 0
    high = scaena.add_effect("cables", on=edges([(0, 0, 5), (9, 0, 5)]), variant="alley")
    assert made_of(high, "sheath")[:, 2].max() == pytest.approx(5, abs=0.03)


def wandering(dice, start, step, climb):
    points, heading = [start], dice.uniform(0, tau)
    for _ in range(3):
        x, y, z = points[-1]
        run = step * dice.uniform(1, 1.5)
        points.append((x + run * cos(heading), y + run * sin(heading), z + run * climb * dice.random()))
        heading += dice.uniform(-1.5, 1.5)
    return points


def at_random(name, dice):
    detail = dice.randrange(3)
    if name == "neon-sign":
        ob = box((dice.uniform(1, 3), dice.uniform(0.05, 0.3), dice.uniform(0.5, 1.2)), (0, 0, 3))
        values = {"text": "".join(dice.sample(CHARACTERS, 5)), "lettering": dice.choice((*LETTERINGS, "outline"))}
        values |= {"backing": dice.choice(("rails", "cabinet", "blade")), "border": dice.random() < 0.5}
    elif name == "road":
        line = wandering(dice, (0, 0, 0), 22, 0.0)
        turn = np.arctan2(line[1][1], line[1][0]) + dice.uniform(1.2, 1.9)
        middle = np.multiply(line[1], 0.4)
        ob = edges(line, [tuple(middle + (far * cos(turn), far * sin(turn), 0)) for far in (-13, 13)])
        values = {"width": dice.uniform(4, 8), "pavement": dice.choice((0, 1.2, 2.5)), "lanes": dice.randint(1, 3)}
    elif name == "awning":
        ob = edges(wandering(dice, (0, 0, 3), 3.5, 0.05))
        values = {"roundness": dice.random(), "sag": dice.random(), "sides": dice.random() < 0.5}
    else:
        ob = edges(wandering(dice, (0, 0, 0), 12, 0.02))
        values = {"count": dice.randint(1, 9), "support": dice.choice(("poles", "racks")), "lift": 6.5}
    ob.rotation_euler.z, ob.scale.x = dice.uniform(0, tau), ob.scale.x * dice.choice((-1.1, 1))
    return scaena.add_effect(name, on=ob, detail=detail, **values)


@pytest.mark.parametrize("name", NAMES)
def test_random_ones_have_no_holes_flipped_faces_flicker_or_floating_parts(name):
    for seed in range(4):
        built = House(ob := at_random(name, Random(seed)))
        faults = built.faults(rays=1500) + built.warnings
        if name in ("neon-sign", "awning"):
            faults += loose_islands(ob)
        assert not faults, seed
        bpy.data.objects.remove(ob)


def test_they_render_without_the_add_on_export_and_come_off(scene, tmp_path):
    add_camera((0, -30, 4), (radians(85), 0, 0), 12)
    sunlit()
    before = block_counts()
    objects = [scaena.add_effect(name, (0, 0, place * 1.2), detail=0) for place, name in enumerate(NAMES, -1)]
    objects[0].location = (0, -8, 4)
    assert not any(map(warnings, objects))
    picture = render((32, 32), 1)
    assert (picture[..., 0] > 0.02).mean() > 0.03
    check_that_they_ship(objects, picture, before, tmp_path, texture_size=64)
