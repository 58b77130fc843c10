"""The paint overlay, as a coat and as a road marking."""

import bpy
import numpy as np
import pytest
from helpers import add, add_camera, block_counts
from own_scenes import RED, curve, flat, pixel_places
from swatches import channel

import scaena
from scaena.cli import main

SIZE, WIDTH = 96, 6.0
X, Y = pixel_places(SIZE, WIDTH)
FRESH = {"tint": "#00ff00", "line_tint": "#00ff00", "peeling": 0.0}


def road():
    add_camera(width=WIDTH)
    bpy.context.scene.cycles.filter_width = 0.01
    return add("plane", flat("Road", RED), size=100)


def painted(ob):
    color = channel(ob, size=SIZE)
    return color[..., 1] > 0.3 + color[..., 0]


def test_paint_peels_from_none_to_all_and_shows_what_is_under_it():
    ob, shares = road(), []
    for peeling in (0.0, 0.4, 0.7, 1.0):
        scaena.add_overlay(ob.active_material, "paint", tint="#00ff00", peeling=peeling)
        shares.append(painted(ob).mean())
    assert shares[0] == 1 and 0.98 > shares[1] > shares[2] > 0.1 and shares[3] == 0
    assert np.median(channel(ob), axis=(0, 1)) == pytest.approx(RED, abs=0.01)


def test_it_goes_only_where_it_is_painted():
    add_camera(width=WIDTH)
    ob = add("grid", flat("Wall", RED), size=8, x_subdivisions=16, y_subdivisions=16)
    scaena.add_overlay(ob.active_material, "paint", coverage=0, **FRESH)
    for vertex, color in zip(ob.data.vertices, scaena.paint_layer(ob, "paint").data, strict=True):
        color.color[:3] = [vertex.co.x > 0] * 3
    assert painted(ob)[X > 0.55].all() and not painted(ob)[X < 0].any()


@pytest.mark.quick
def test_a_dashed_line_runs_beside_its_curve_and_ends_with_it():
    ob, route = road(), curve([(-2.5, 0), (2.3, 0)])
    counts = block_counts()
    scaena.add_overlay(ob.active_material, "paint", curve=route, width=0.4, offset=1, dash=1, gap=0.5, **FRESH)
    inside = np.minimum.reduce([0.2 - abs(Y + 1), 0.5 - abs((X + 2.75) % 1.5 - 0.75), X + 2.5, 2.3 - X])
    assert (painted(ob) == (inside > 0))[abs(inside) > 0.03].all()
    scaena.add_overlay(ob.active_material, "paint", curve=None)
    assert painted(ob).all()
    scaena.add_overlay(ob.active_material, "paint", curve=route)
    scaena.remove_overlay(ob.active_material, "paint")
    assert block_counts() == counts and not ob.modifiers


def test_a_loop_and_a_hairpin_draw_no_false_lines():
    ob = road()
    bpy.ops.curve.primitive_bezier_circle_add(radius=2)
    scaena.add_overlay(ob.active_material, "paint", curve=bpy.context.object, width=0.3, **FRESH)
    inside = 0.15 - abs(np.hypot(X, Y) - 2)
    assert (painted(ob) == (inside > 0))[abs(inside) > 0.03].all()
    scaena.add_overlay(ob.active_material, "paint", curve=curve([(-9, 1), (9, 1)], [(-9, -1), (9, -1)]))
    inside = 0.15 - abs(abs(Y) - 1)
    assert (painted(ob) == (inside > 0))[abs(inside) > 0.03].all()


def test_the_button_and_the_command_lead_it_along_a_curve(addon, tmp_path):
    route, ob = curve([(-9, 0), (9, 0)]), road()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "in.blend"))
    scaena.add_overlay(ob.active_material, "paint", **FRESH)
    bpy.ops.scaena.follow_curve(overlay="paint", curve="Route")
    by_button = painted(ob)
    assert by_button[abs(Y) < 0.04].all() and not by_button[abs(Y) > 0.08].any()
    route.data.bevel_depth = 0.1
    with pytest.raises(scaena.ScaenaError, match="'Route' is bevelled"):
        scaena.add_overlay(ob.active_material, "paint", curve=route)
    given = ["--curve", "Route", "--set", "line_tint=#00ff00", "--set", "peeling=0"]
    assert main(["overlay", "paint", str(tmp_path / "in.blend"), "-o", str(tmp_path / "out.blend"), *given]) == 0
    assert np.array_equal(painted(bpy.data.objects["Plane"]), by_button)
