"""Checks on pixels that must hold in both renderers. Each builds its own scene.

Cycles runs them in the test's process. EEVEE runs them all in one other process: `python effect_checks.py NAME ...`.
"""

import sys
import traceback
from math import atan2, degrees, exp, radians

import bpy
import numpy as np
import pytest
from helpers import add, add_camera, render

import scaena

FRONT = (radians(90), 0, 0)
CHECKS = {}


def check(function):
    CHECKS[function.__name__] = function
    return function


def material(kind="ShaderNodeBsdfDiffuse", color=(1, 1, 1)):
    made = bpy.data.materials.new(kind)
    tree = made.node_tree
    tree.nodes.remove(next(node for node in tree.nodes if node.type == "BSDF_PRINCIPLED"))
    shader = tree.nodes.new(kind)
    shader.inputs[0].default_value = (*color, 1)
    tree.links.new(shader.outputs[0], tree.get_output_node("ALL").inputs[0])
    return made


def unlit(color):
    return material("ShaderNodeEmission", color)


def picture(engine, size=(64, 64), samples=1):
    """Scene-linear RGB, with one sharp sample in the middle of each pixel where the renderer allows."""
    scene = bpy.context.scene
    scene.cycles.filter_width = scene.render.filter_size = 0.01
    return render(size, samples, engine=engine)[..., :3]


def shift(before, after):
    """By how many rows the detail of a picture has moved up."""
    before, after = (np.diff(each.sum(axis=2), axis=0) for each in (before, after))
    rows = range(-12, 13)
    return max(rows, key=lambda k: np.corrcoef(before[14:-14].ravel(), np.roll(after, -k, 0)[14:-14].ravel())[0, 1])


@check
def shadows_fall_north_west_from_a_sun_36_degrees_high(engine):
    add("plane", material(), size=40)
    add("uv_sphere", material(color=(0, 0, 0)), radius=0.3, location=(0, 0, 2)).visible_camera = False
    add_camera(width=8)
    scaena.set_rig("golden-hour", sky={"fill": 0})
    lit = picture(engine, (128, 128), 4)
    shade = 1 - lit[..., 0] / np.median(lit[..., 0])
    shade[shade < 0.05] = 0
    y, x = ((np.indices(shade.shape) + 0.5) / 16 - 4).reshape(2, -1) @ shade.ravel() / shade.sum()
    assert degrees(atan2(x, y)) == pytest.approx(-45, abs=1.5)
    assert degrees(atan2(2, np.hypot(x, y))) == pytest.approx(36, abs=1)
    assert lit[5, 120, 0] > lit[5, 120, 2] * 2, "the sun is warm"
    assert ((shade > 0.15) & (shade < 0.85)).sum() > 10, "the shadow has a penumbra"


@check
def lamps_fall_off_by_their_curve(engine):
    """A white floor under a point light of P watts shows P·cos / (4π²) times the falloff."""
    add("plane", material(), size=40)
    add_camera(width=16)
    lamp = scaena.add_effect("light-pool", (0, 0, 2), color=(1, 1, 1), power=400, flicker=0, glow=0, radius=0)
    far = np.hypot((np.arange(33) - 16) * 16 / 33, 2)
    for c, linear, q in ((0, 0, 1), (1, 0.35, 0.44), (0, 2, 0)):
        scaena.change_effect(lamp, falloff_constant=c, falloff_linear=linear, falloff_quadratic=q, matched_at=5)
        curve = 1 / (c + linear * far + q * far**2) if engine == "CYCLES" else 25 / (c + linear * 5 + q * 25) / far**2
        wanted = 400 * (2 / far) / (4 * np.pi**2) * curve
        # EEVEE eases every light out as it nears its threshold.
        np.testing.assert_allclose(picture(engine, (33, 33))[16, :, 1], wanted, rtol=0.02, atol=0.005)


@check
def spots_point_where_they_should(engine):
    add("plane", material(), size=100)
    add_camera((0, 0, 30), width=32)
    scaena.add_effect("street-lamp", (-9, 0, 0), glow=0, post=False, spread=90)
    scaena.add_effect("headlights", (8, 0, 0.65), glow=0)
    lit = picture(engine, (32, 32), 2).sum(axis=2)
    assert lit[16, 7] > 1 and lit[16, 13] < 0.01 * lit[16, 7], "a pool under the lamp"
    assert lit[11, 24] > 1 and lit[18:, 17:].max() < 0.01, "light ahead of the car, and none behind"


@check
def no_plane_shows_a_border_or_a_line_on_the_ground(engine):
    """The ground cuts through the thick of each effect, and is black, so any step in the picture is the effect's."""
    floor = add("plane", unlit((0, 0, 0)), size=200)
    floor.rotation_euler.y = radians(12)
    add_camera((0, -20, 7.3), (radians(70), 0, 0), width=9)
    cases = {
        "fog-bank": {"location": (0, 0, -0.9), "scale": (4, 3, 2.8), "wisps": 0},
        "mist-ribbons": {"location": (0, 0, -2), "scale": (4, 3, 4), "count": 1, "wisps": 0},
        "god-rays": {"location": (-2, 2, -2), "scale": (1, 1, 4), "count": 1, "width": 1, "strands": 0},
        "lamp-glow": {"location": (0, 0, 0.3), "shape": "halo", "width": 8, "drizzle": 0},
    }
    for name, values in cases.items():
        ob = scaena.add_effect(name, **values)
        seen = picture(engine, (192, 192), 4).sum(axis=2)
        floor.hide_render = True
        whole = picture(engine, (192, 192)).sum(axis=2)
        floor.hide_render, ob.hide_render = False, True
        assert 0.1 * whole.sum() < seen.sum() < 0.97 * whole.sum(), f"the ground cuts {name}"
        step = max(np.abs(np.diff(seen, axis=axis)).max() for axis in (0, 1)) / whole.max()
        assert step < 0.2, f"{name} steps by {step:.2f} of its peak between two pixels"


@check
def god_rays_show_against_a_wall_and_not_against_the_sky(engine):
    """The wall fills the left half of a view that looks up."""
    add("plane", unlit((0, 0, 0)), size=100, location=(-50, 30, 0), rotation=FRONT)
    add_camera((0, -20, 0), (radians(105), 0, 0), width=10)
    scaena.add_effect("god-rays", (-4, 0, 0), count=20)
    seen = picture(engine, (32, 32), 2)
    assert seen[:, :15].mean() > 0.01 and not seen[:, 17:].any()


@check
def fakes_cast_no_shadow_and_give_no_light(engine):
    add("plane", material(), size=100)
    add_camera((0, 0, 0.2), width=30).data.clip_start = 0.01  # Below the effects, so it sees only the floor.
    bpy.ops.object.light_add(type="SUN", rotation=(0.5, 0.5, 0))
    bare = picture(engine, (48, 48), 2)
    for name in ("fog-bank", "mist-ribbons", "god-rays", "lamp-glow"):
        scaena.add_effect(name, (0, 0, 6), face_camera=False)
    scaena.add_effect("backdrop", (0, 0, 2), scale=(6, 6, 6))
    np.testing.assert_allclose(picture(engine, (48, 48), 2), bare, atol=2e-3)
    scaena.add_effect("lamp-string", (0, 0, 6), power=0, lamp_size=8, count=3)
    assert (picture(engine, (48, 48), 2) < bare - 0.02).any(axis=2).sum() < 40, "only the wire shades, not the shades"


@check
def many_planes_never_turn_black(engine):
    add("plane", unlit((1, 1, 1)), size=100, location=(0, 45, 0), rotation=FRONT)
    add_camera((0, -30, 0.8), FRONT, width=10)
    for index in range(30):
        scaena.add_effect("fog-bank", (0, index, 0), color=(1, 1, 1), brightness=1, opacity=0.05, planes=4, seed=index)
    assert picture(engine, (16, 16)).min() > 0.93


@check
def fog_rises_and_drizzle_falls_by_the_second(engine):
    scene = bpy.context.scene
    add_camera((0, -90, 0), FRONT, width=6.4).data.clip_end = 500
    fog = scaena.add_effect("fog-bank", (0, 0, -12), scale=(60, 30, 60), planes=1, rise=0.5, wisp_size=0.6)
    scene.frame_set(0)
    start = picture(engine)
    for scene.render.fps in (24, 60):
        scene.frame_set(scene.render.fps)
        assert shift(start, picture(engine)) == 5
    fog.hide_render = True
    scaena.add_effect("lamp-glow", (0, 0, 30), shape="spotlight", length=60, width=100, fall=1.4, drizzle=1)
    scene.frame_set(0)
    start = picture(engine)
    scene.frame_set(30)
    assert shift(start, picture(engine)) == -7


@check
def distance_fog_follows_its_formula(engine):
    """Columns of the picture: our user's wall at four distances. Rows: bare, and behind three kinds of pane."""
    wall, fog, pane, density = np.array([0.8, 0.1, 0.1]), np.array([0.2, 0.4, 0.6]), np.array([0.1, 0.9, 0.2]), 0.05
    distances, near = (8, 15, 25, 50), 6
    for column, far in enumerate(distances):
        add("plane", unlit(wall), size=1, location=(column - 1.5, far, 0), rotation=FRONT).scale.y = 4
    by_alpha, by_group, additive = bpy.data.materials.new("Alpha"), unlit(pane), unlit(pane)
    bsdf = next(node for node in by_alpha.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
    for name, value in {"Alpha": 0.4, "Emission Color": (*pane, 1), "Emission Strength": 1, "IOR": 1}.items():
        bsdf.inputs[name].default_value = value
    bsdf.inputs["Base Color"].default_value = (0, 0, 0, 1)
    see_through(by_group, "ShaderNodeMixShader", 0.4)
    see_through(additive, "ShaderNodeAddShader")
    for row, each in enumerate((by_alpha, by_group, additive), 1):
        each.surface_render_method = "BLENDED"
        add("plane", each, size=1, location=(0, near, row - 1.5), rotation=FRONT).scale.x = 4
    add_camera((0, 0, 0), FRONT, width=4)
    bpy.context.scene.cycles.min_transparent_bounces = 8
    scaena.set_distance_fog(density, color=fog.tolist())

    def fogged(color, far, toward=fog):
        return toward + (color - toward) * exp(-((density * far) ** 2))

    behind = np.array([fogged(wall, far) for far in distances])
    half = behind * 0.6 + fogged(pane, near) * 0.4
    wanted = [behind, half, half, behind + fogged(pane, near, 0)]
    np.testing.assert_allclose(picture(engine, (12, 12))[1::3, 1::3], wanted, atol=0.005)


def see_through(made, kind, factor=None):
    """Put a group between a material's shader and its output, which joins it with a Transparent BSDF."""
    group = bpy.data.node_groups.new("See Through", "ShaderNodeTree")
    for side in ("INPUT", "OUTPUT"):
        group.interface.new_socket("Shader", in_out=side, socket_type="NodeSocketShader")
    start, clear, join, end = map(
        group.nodes.new, ("NodeGroupInput", "ShaderNodeBsdfTransparent", kind, "NodeGroupOutput")
    )
    if factor:
        join.inputs[0].default_value = factor
    for source, target in ((clear, join.inputs[-2]), (start, join.inputs[-1]), (join, end.inputs[0])):
        group.links.new(source.outputs[0], target)
    tree = made.node_tree
    used, output = tree.nodes.new("ShaderNodeGroup"), tree.get_output_node("ALL").inputs[0]
    used.node_tree = group
    tree.links.new(output.links[0].from_socket, used.inputs[0])
    tree.links.new(used.outputs[0], output)
    return used


@check
def the_ground_mirrors_what_is_off_the_screen(engine):
    mirror = material("ShaderNodeBsdfMetallic")
    mirror.node_tree.get_output_node("ALL").inputs[0].links[0].from_node.inputs["Roughness"].default_value = 0.03
    add("plane", mirror, size=20)
    add("cube", unlit((1, 0, 0)), size=3, location=(0, 5, 5))
    camera = add_camera((0, -4, 4), (radians(45), 0, 0))
    camera.data.type = "PERSP"
    for shape in ("plane", "sphere"):
        probe = scaena.add_effect("reflection-probe", (0, 0, 0), shape=shape)
        assert picture(engine, (24, 24), 2)[..., 0].max() > 0.6, shape
        scaena.remove_effect(probe)


@check
def the_backdrop_is_unlit_and_melts_into_the_sky(engine):
    poster = bpy.data.images.new("Poster", 2, 1, float_buffer=True)
    poster.pixels = (1, 0, 0, 1, 0, 0, 1, 1)
    poster.pack()
    add_camera((0, -20, 4), FRONT, width=24)
    scaena.add_effect("backdrop", (0, 0, 0), scale=(10, 10, 10), arc=120, picture=poster)
    seen = picture(engine, (96, 96))
    np.testing.assert_allclose(seen[40, (28, 67)], [(1, 0, 0), (0, 0, 1)], atol=0.02)
    assert not seen[73:].any() and np.abs(np.diff(seen[40:], axis=0)).max() < 0.15


@check
def many_lamps_fit_into_the_shadow_buffer(engine):
    """With Blender's own shadow resolution this overflows at 1080p, which EEVEE prints and the test then finds."""
    add("plane", material(), size=200)
    add_camera((0, -10, 2.5), (radians(84), 0, 0)).data.type = "PERSP"
    bpy.context.scene.camera.data.lens = 30
    for y in range(0, 40, 4):
        add("cube", bpy.data.materials[0], size=1, location=(0, y, 0.5))
    scaena.set_rig("swamp")
    scaena.add_effect("lamp-string", (2, 17, 3.6), rotation=(0, 0, radians(90)), scale=(3.3, 1, 1), count=37, glow=0)
    for y in (-2, 8, 18):
        scaena.add_effect("street-lamp", (-3, y, 0), glow=0)
    scaena.add_effect("headlights", (-1, 6, 0.6), glow=0)
    scaena.add_effect("light-pool", (-1, -3, 1), glow=0)
    assert picture(engine, (64, 36) if engine == "CYCLES" else (1920, 1080)).mean() > 0.1


if __name__ == "__main__":
    for name in sys.argv[1:] or CHECKS:
        bpy.ops.wm.read_factory_settings(use_empty=True)
        try:
            CHECKS[name]("BLENDER_EEVEE")
            print(f"PASSED {name}", flush=True)
        except AssertionError:
            print(f"FAILED {name}\n{traceback.format_exc()}", flush=True)
