"""Land, sea and a skyline around the user's ground."""

from math import radians, sin

import bmesh
import bpy
import numpy as np
import pytest
from effect_checks import material, picture, unlit
from helpers import add, add_camera, block_counts, read_image, render_elsewhere, save_and_reload
from mathutils import Vector
from mathutils.bvhtree import BVHTree

import scaena
from scaena import ScaenaError
from scaena.cli import main
from scaena.scene import modifiers


def plane():
    return add("plane", size=30)


def slab():
    ob = add("cube", location=(40, -9, 3), rotation=(0.005, 0, 0.6))
    ob.scale = (-30, 12, 0.5)
    return ob


def hills():
    ob = add("grid", size=60, x_subdivisions=20, y_subdivisions=20)
    for vertex in ob.data.vertices:
        vertex.co.z = 2 * sin(vertex.co.x * 0.2) + 1.5 * sin(vertex.co.y * 0.3)
    return ob


def disc():
    return add("cylinder", radius=14, depth=1)


def without(is_cut):
    ob, mesh = add("grid", size=40, x_subdivisions=4, y_subdivisions=4), bmesh.new()
    mesh.from_mesh(ob.data)
    bmesh.ops.delete(mesh, geom=[face for face in mesh.faces if is_cut(face.calc_center_median())], context="FACES")
    mesh.to_mesh(ob.data)
    return ob


def ell():
    return without(lambda at: at.x > 0 and at.y > -10)


def upside_down():
    return add("plane", size=30, rotation=(radians(180), 0, 0))


def heights(ob):
    """A function from a place on the map to the height of an object there, or None."""
    shown = ob.evaluated_get(bpy.context.evaluated_depsgraph_get())
    mesh = bmesh.new()
    mesh.from_mesh(shown.data)
    mesh.transform(shown.matrix_world)
    tree = BVHTree.FromBMesh(mesh)
    return lambda x, y: (hit := tree.ray_cast((x, y, 3000), (0, 0, -1))[0]) and hit.z


def look(up=0, height=6, lens=30):
    camera = add_camera((0, -10, height), (radians(90 + up), 0, 0))
    camera.data.type, camera.data.lens = "PERSP", lens
    return camera


@pytest.mark.parametrize("build", [plane, slab, hills, disc, ell, upside_down])
def test_the_land_meets_any_ground_without_a_step_or_a_gap(build):
    ground = build()
    own, beyond = heights(ground), heights(scaena.add_effect("horizon", on=ground))
    start = ground.location.xy + Vector((-3, -3))
    for turn in np.linspace(0.1, 6.3, 40):
        way, inside, outside = Vector((np.cos(turn), np.sin(turn))), 0.0, 0.5
        while own(*(start + way * outside)) is not None:
            inside, outside = outside, outside + 0.5
        for _ in range(8):
            middle = (inside + outside) / 2
            inside, outside = (inside, middle) if own(*(start + way * middle)) is None else (middle, outside)
        assert beyond(*(start + way * (inside - 0.05))) is None
        last, first = own(*(start + way * (inside - 0.01))), beyond(*(start + way * (outside + 0.01)))
        assert first == pytest.approx(last, abs=0.03)
        assert all(beyond(*(start + way * far)) is not None for far in (90, 700, 11_000))


def test_a_pit_stays_open_and_the_land_follows_a_ground_that_moves():
    ground = without(lambda at: (at - Vector((5, 5, 0))).length < 1)
    horizon = scaena.add_effect("horizon", on=ground)
    assert heights(horizon)(5, 5) is None
    ground.location = (100, 0, 7)
    assert heights(horizon)(120.1, 0) == pytest.approx(7, abs=0.01)


def test_the_grounds_texture_runs_on(scene):
    paint = unlit((1, 1, 1))
    shader = next(node for node in paint.node_tree.nodes if node.type == "EMISSION")
    ground = add("plane", paint, size=10, location=(1, 2, 0), rotation=(0, 0, 0.4))
    ground.data.uv_layers[0].name = "map1"
    scaena.add_effect("horizon", on=ground, height=0)
    add_camera((1, 2, 30), width=20)
    coordinates = paint.node_tree.nodes.new("ShaderNodeTexCoord")
    for space in ("UV", "Object", "Generated"):
        paint.node_tree.links.new(coordinates.outputs[space], shader.inputs[0])
        across = picture("CYCLES", (16, 16))[8, 8:, 0]
        assert np.diff(across) == pytest.approx(across[1] - across[0], rel=0.02) and across[1] > across[0], space


def test_the_sea_lies_level_below_the_edge():
    beyond = heights(scaena.add_effect("horizon", on=plane(), variant="open-sea", sea_drop=2))
    assert beyond(15.01, 0) == pytest.approx(0, abs=0.02)
    assert [beyond(x, y) for x, y in ((300, 0), (0, -2000), (-7000, 7000))] == pytest.approx([-2] * 3, abs=0.01)


@pytest.mark.parametrize(("rig", "values"), [("daylight", {"day": {"hour": 18, "clouds": 0}}), ("swamp", {})])
def test_far_land_fades_into_the_sky_behind_it(rig, values):
    horizon = scaena.add_effect("horizon", on=plane(), height=0, woods=0, haze=20)
    scaena.set_rig(rig, **values)
    look(height=60, lens=1200).data.clip_end = 1e5
    seen = picture("CYCLES", (4, 16))
    horizon.hide_render = True
    np.testing.assert_allclose(seen[3], picture("CYCLES", (4, 16))[8], rtol=0.06)


def test_a_skyline_lights_its_windows_at_night():
    look(3, lens=60)
    scaena.add_effect("horizon", on=plane(), form="skyline")
    scaena.set_rig("daylight", day={"clouds": 0, "stars": 0})
    for hour, is_lit in ((12, False), (23, True)):
        scaena.change_day(hour=hour)
        seen = picture("CYCLES", (96, 48))
        assert (((seen[..., 0] > 0.6) & (seen[..., 0] > 2.5 * seen[..., 2])).mean() > 0.004) == is_lit


@pytest.mark.smoke
def test_it_renders_alike_in_both_renderers_without_the_add_on(scene, tmp_path):
    look(-3, 40)
    ground = add("plane", material(color=(0.2, 0.2, 0.1)), size=30)
    scaena.add_effect("horizon", on=ground, woods=0.05)
    scaena.set_rig("golden-hour")
    here = picture("CYCLES", (48, 32), 4)
    cycles, eevee = render_elsewhere(tmp_path)
    np.testing.assert_allclose(cycles, here, atol=1e-4)
    one, other = (each.reshape(4, 8, 6, 8, 3).mean(axis=(1, 3)) for each in (cycles, eevee))
    assert np.abs(one - other).mean() < 0.08 * one.mean()


def test_the_ground_stays_as_it_is_and_remove_gives_all_back(scene, tmp_path):
    ground, camera = plane(), look()
    camera.data.clip_end, before = 250, block_counts()
    horizon = scaena.add_effect("horizon", on=ground)
    assert scaena.add_effect("horizon", on=ground, reach=30_000) == horizon
    assert camera.data.clip_end > 30_000 and not ground.modifiers
    scaena.set_camera("isometric")
    assert scene.camera.data.ortho_scale < 80 and scene.camera.data.clip_end > 30_000
    assert not scaena.remove_camera().notes
    save_and_reload(tmp_path / "a.blend")
    scaena.remove_effect(bpy.data.objects["Plane"], "horizon")
    assert block_counts() == before and bpy.context.scene.camera.data.clip_end == 250


def test_a_clip_end_that_the_user_has_set_since_stays():
    camera = look()
    horizon = scaena.add_effect("horizon", on=plane())
    camera.data.clip_end = 5000
    scaena.remove_effect(horizon)
    assert camera.data.clip_end == 5000


def test_a_render_sees_it_through_a_camera_that_came_later(tmp_path):
    scaena.add_effect("horizon", on=plane(), variant="open-sea")
    camera = look(-10, 500)
    scaena.render(tmp_path / "a.exr", size=(8, 8), samples=1, engine="cycles")
    assert read_image(tmp_path / "a.exr")[2, :, :3].min() > 0 and camera.data.clip_end == 1000


def test_it_wears_what_a_look_puts_on_the_ground():
    ground = plane()
    add("cube", location=(0, 0, 1))
    horizon, before = scaena.add_effect("horizon", on=ground), block_counts()
    scaena.apply_look("golden-hour", atmosphere=False, lens=False)
    worn = modifiers.setting(horizon.modifiers[0], "worn")
    assert worn.value and worn.value == ground.material_slots[0].material
    scaena.remove_look()
    assert block_counts() == before


def test_a_look_can_bring_it(scene):
    plane()
    add("cube", location=(0, 0, 1))
    before = block_counts()
    scaena.apply_look("golden-hour", lens=False, effects={"horizon": {"form": "sea"}, "rays": False, "motes": False})
    scaena.refresh_look()
    assert [ob.name for ob in scene.objects if "Horizon" in ob.name] == ["Scaena Horizon"]
    scaena.remove_look()
    assert block_counts() == before


def test_an_export_leaves_it_out_and_says_so(tmp_path):
    scaena.add_effect("horizon", on=plane())
    report = scaena.export_gltf(tmp_path / "a.glb")
    assert "Horizon" in str(report) and (tmp_path / "a.glb").stat().st_size < 20_000


@pytest.mark.quick
def test_what_is_no_ground_is_refused():
    wall, ground = add("plane", rotation=(radians(90), 0, 0)), plane()
    before = block_counts()
    for hosts, words in ((wall, "no faces that look up"), ([ground, wall], "no faces"), (None, "choose a mesh")):
        with pytest.raises(ScaenaError, match=words):
            scaena.add_effect("horizon", on=hosts)
        assert block_counts() == before


def test_the_command_adds_and_removes_it(tmp_path):
    plane()
    first, second, third = (str(tmp_path / f"{name}.blend") for name in "abc")
    save_and_reload(first)
    assert main(["add", "horizon", first, "-o", second, "--on", "Plane", "--set", "variant=open-sea"]) == 0
    bpy.ops.wm.open_mainfile(filepath=second)
    assert heights(bpy.data.objects["Horizon"])(900, 0) == pytest.approx(-0.8, abs=0.01)
    assert main(["remove", "horizon", second, "-o", third]) == 0
    bpy.ops.wm.open_mainfile(filepath=third)
    assert list(bpy.data.objects.keys()) == ["Plane"]
