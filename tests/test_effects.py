"""Adding, editing, copying, exporting and removing effects, rigs, cameras and distance fog."""

import json
import struct
from math import radians

import bpy
import numpy as np
import pytest
from effect_checks import FRONT, material, picture, see_through, unlit
from helpers import add, add_camera, block_counts, read_image, save_and_reload
from look_scenes import contents

import scaena
from scaena import ScaenaError
from scaena.cli import main

EFFECTS = (
    *("backdrop", "fog-bank", "god-rays", "headlights", "lamp-glow", "lamp-string", "light-pool", "mist-ribbons"),
    *("reflection-probe", "street-lamp"),
)


def settings(scene):
    return scene.cycles.transparent_max_bounces, scene.cycles.min_transparent_bounces, scene.eevee.use_raytracing


@pytest.mark.smoke
def test_effects_land_at_the_cursor_and_leave_nothing_behind(scene, tmp_path):
    before = block_counts(), settings(scene)
    scene.cursor.location = (3, 4, 0)
    for name in EFFECTS:
        assert tuple(scaena.add_effect(name).location.xy) == (3, 4)
    assert set(EFFECTS) <= set(scaena.catalog()["effects"])
    save_and_reload(tmp_path / "a.blend")
    for ob in list(bpy.context.scene.objects):
        scaena.remove_effect(ob)
    assert (block_counts(), settings(bpy.context.scene)) == before


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: scaena.add_effect("fog-bnk"), "did you mean 'fog-bank'"),
        (lambda: scaena.add_effect("fog-bank", opacty=1), "did you mean 'opacity'"),
        (lambda: scaena.add_effect("fog-bank", opacity=float("nan")), "opacity must be"),
        (lambda: scaena.add_effect("fog-bank", location=(1, 2)), "location must be"),
        (lambda: scaena.add_effect("fog-bank", fit=[]), "fit must be"),
        (lambda: scaena.add_effect("fog-bank", on=bpy.context.object), "cannot go on another"),
        (lambda: scaena.add_effect("lamp-string", on=bpy.context.object), "goes on a curve"),
        (lambda: scaena.add_effect("lamp-string", count=10**9), "from 1 to 1000"),
        (lambda: scaena.add_effect("lamp-glow", variant="star"), "Choices: cone, halo, spotlight"),
        (lambda: scaena.add_effect("god-rays", sun="Nowhere"), "Unknown object"),
        (lambda: scaena.add_effect("backdrop", picture="missing.png"), "Cannot read missing.png"),
        (lambda: scaena.change_effect(bpy.context.object, power=1), "has no effect"),
        (lambda: scaena.set_rig("night", sun={"elevation": 200}), "elevation must be"),
        (lambda: scaena.set_rig("night", moon={}), "Unknown table 'moon'"),
        (lambda: scaena.set_camera("fisheye"), "Choices: isometric, limited"),
        (lambda: scaena.set_distance_fog(-1), "density must be"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(scene, call, words):
    add("cube")
    before = block_counts(), settings(scene), scene.keys()
    with pytest.raises(ScaenaError, match=words):
        call()
    assert (block_counts(), settings(scene), list(scene.keys())) == (*before[:2], list(before[2]))


@pytest.mark.quick
def test_headlights_find_the_nose_of_a_turned_car():
    add("plane", material(), size=60)
    car = add("cube", material(), size=1, location=(0, 0, 0.7), rotation=(0, 0, radians(90)))
    car.scale = (1.8, 4, 1.4)
    add_camera(width=20)
    scaena.add_effect("headlights", fit=car, glow=0)
    lit = picture("CYCLES", (20, 20), 2).sum(axis=2)
    assert lit[9:11, 15].min() > 0.5 and lit[:, :11].max() < 0.01


def floor_light(*columns):
    return picture("CYCLES", (20, 4), 4)[2, list(columns), 0]


@pytest.mark.quick
def test_a_duplicate_is_edited_and_keyframed_on_its_own(scene, addon):
    add("plane", material(), size=60).select_set(False)
    add_camera((0, 0, 1), width=20).select_set(False)
    scene.cursor.location = (-5, 0, 0)
    bpy.ops.scaena.add_effect(effect="street-lamp")
    first = bpy.context.object
    scaena.change_effect(first, post=False, spread=60)
    bpy.ops.object.duplicate()
    copy = bpy.context.object
    copy.location.x = 5
    bpy.context.view_layer.update()
    left, right = floor_light(4, 15)
    assert left == pytest.approx(right, rel=0.05)
    power = scaena.effect_input(copy, "power")
    power.keyframe_insert("value", frame=1)
    power.value *= 3
    power.keyframe_insert("value", frame=9)
    groups = list(bpy.data.node_groups)
    scene.frame_set(9)
    bpy.data.objects.remove(first)
    assert floor_light(15)[0] == pytest.approx(right * 3, rel=0.1)
    assert list(bpy.data.node_groups) == groups


def test_a_copied_backdrop_gets_a_painting_of_its_own():
    add_camera((0, -20, 4), FRONT, width=24)
    first = scaena.add_effect("backdrop", (0, 0, 0), scale=(10, 10, 10), clouds=0)
    before = picture("CYCLES", (16, 16))
    copy = first.copy()
    bpy.context.scene.collection.objects.link(scaena.change_effect(copy, brightness=2))
    copy.hide_render = True
    np.testing.assert_allclose(picture("CYCLES", (16, 16)), before, atol=1e-5)
    first.hide_render, copy.hide_render = True, False
    np.testing.assert_allclose(picture("CYCLES", (16, 16)), before * 2, atol=1e-3)


def test_each_button_is_one_undo_step(addon):
    add("cube", material())
    bpy.ops.ed.undo_push()
    before = block_counts()
    buttons = {"add_effect": {"effect": "fog-bank"}, "set_rig": {"rig": "night"}, "set_camera": {"kind": "limited"}}
    for name, values in (buttons | {"set_distance_fog": {}}).items():
        assert getattr(bpy.ops.scaena, name)("EXEC_DEFAULT", True, **values) == {"FINISHED"}
        assert block_counts() != before
        bpy.ops.ed.undo()
        assert block_counts() == before


def wiring(tree):
    nodes = {
        n.name: [str(getattr(s, "default_value", 0))[:9] for s in n.inputs if s.type == "VALUE"] for n in tree.nodes
    }
    links = {(k.from_node.name, k.from_socket.identifier, k.to_node.name, k.to_socket.identifier) for k in tree.links}
    return nodes, links, [n.node_tree.name for n in tree.nodes if n.type == "GROUP"]


def street(scene):
    """A bare cube, a shared see-through group, and a keyframed alpha."""
    add("cube", location=(-2, 0, 0))
    first, second, fading = material(), unlit((1, 0, 0)), bpy.data.materials.new("Fading")
    group = see_through(first, "ShaderNodeMixShader", 0.5).node_tree
    spare = see_through(second, "ShaderNodeMixShader")
    unused, spare.node_tree = spare.node_tree, group
    bpy.data.node_groups.remove(unused)
    alpha = next(n for n in fading.node_tree.nodes if n.type == "BSDF_PRINCIPLED").inputs["Alpha"]
    for frame, alpha.default_value in ((9, 0.2), (1, 1.0)):
        alpha.keyframe_insert("default_value", frame=frame)
    for index, each in enumerate((first, second, fading)):
        add("cube", each, size=1, location=(index, 0, 0))
    add_camera((0, -20, 0), FRONT, width=8)
    scaena.set_rig("golden-hour")
    scene.frame_set(9)


@pytest.mark.smoke
@pytest.mark.quick
def test_distance_fog_comes_off_without_a_trace(scene, tmp_path):
    street(scene)
    trees = lambda: [wiring(each.node_tree) for each in (*bpy.data.materials, *bpy.data.worlds)]  # noqa: E731
    before, wired, counts = picture("CYCLES", (32, 8), 4), trees(), block_counts()
    scaena.set_distance_fog(1e-6, sky=0)
    np.testing.assert_allclose(picture("CYCLES", (32, 8), 4).mean(), before.mean(), rtol=0.02)
    scaena.set_distance_fog(0.5, color=(0, 1, 0), brightness=1, sky=0.3)
    once = trees()
    scaena.set_distance_fog()
    assert [len(nodes) for nodes, _, _ in trees()] == [len(nodes) for nodes, _, _ in once]
    np.testing.assert_allclose(picture("CYCLES", (32, 8), 4)[4, 8], (0, 1, 0), atol=1e-3)
    save_and_reload(tmp_path / "a.blend")
    scaena.remove_distance_fog()
    assert (trees(), block_counts()) == (wired, counts)
    assert not bpy.data.objects["Cube"].material_slots
    bpy.context.scene.frame_set(1)
    bpy.context.scene.frame_set(9)
    np.testing.assert_array_equal(picture("CYCLES", (32, 8), 4), before)


@pytest.mark.parametrize("fog_first", [True, False])
@pytest.mark.parametrize("fog_off_first", [True, False])
def test_distance_fog_and_overlays_stack_in_any_order(fog_first, fog_off_first):
    clay = material(color=(0.5, 0.3, 0.2))
    add("plane", clay)
    add_camera()
    before = wiring(clay.node_tree)
    for step in [lambda: scaena.set_distance_fog(1, color=(0, 0, 1)), lambda: scaena.make_wet(clay)][
        :: fog_first or -1
    ]:
        step()
    np.testing.assert_allclose(picture("CYCLES", (4, 4))[2, 2], (0, 0, 1), atol=1e-3)
    for step in [scaena.remove_distance_fog, lambda: scaena.remove_overlay(clay, "wet")][:: fog_off_first or -1]:
        step()
    assert wiring(clay.node_tree) == before and not bpy.data.node_groups


def test_distance_fog_gives_no_light_and_stays_in_its_scene(scene):
    add("plane", material(), size=100)
    add("plane", material(), size=100, location=(0, 0, 30))
    add_camera((0, 0, 0.2))
    other = scene.copy()
    scaena.set_distance_fog(0.1, color=(1, 1, 1))
    assert picture("CYCLES", (8, 8), 8).max() < 0.001
    scene.camera.location.z = 25
    assert picture("CYCLES", (8, 8)).min() > 0.99
    bpy.context.window.scene = other
    assert picture("CYCLES", (8, 8)).max() == 0


def test_a_material_that_is_exempted_later_loses_its_fog():
    add("plane", clay := material(), size=100)
    add_camera()
    scaena.set_distance_fog(1, color=(1, 1, 1))
    clay["scaena_no_distance_fog"] = True
    scaena.set_distance_fog()
    assert picture("CYCLES", (4, 4)).max() < 0.001


@pytest.mark.parametrize("kind", ["new", "bare", "linked"])
def test_a_render_covers_what_lacks_the_fog_and_leaves_it_as_it_was(tmp_path, kind):
    material = None if kind == "bare" else bpy.data.materials.new("Later")
    if kind == "linked":
        bpy.data.libraries.write(path := str(tmp_path / "library.blend"), {material})
        with bpy.data.libraries.load(path, link=True) as (_, wanted):
            wanted.materials = ["Later"]
        material = wanted.materials[0]
    add_camera()
    bpy.context.scene.cycles.use_denoising = False
    scaena.set_distance_fog(5, color=(1, 0, 0))
    add("cube", material, size=3)
    held = contents()
    scaena.render(tmp_path / "a.exr", size=(4, 4), samples=1, engine="cycles")
    assert read_image(tmp_path / "a.exr")[..., :3].mean(axis=(0, 1)) == pytest.approx((1, 0, 0), abs=1e-3)
    assert contents() == held


def test_a_look_names_a_rig_and_asks_for_fog(scene, tmp_path):
    look = tmp_path / "murk.toml"
    look.write_text(
        'rig = "night"\n[wall]\nmaterial = "marble"\n[sun]\nstrength = 3\n'
        '[distance_fog]\ndensity = 9\ncolor = "#ff0000"'
    )
    add("cube")
    before = block_counts()
    for _ in range(2):
        scaena.apply_look(look)
    sun = scene.objects["Scaena Sun"].data
    assert sun.energy == 3 and sun.color.b > sun.color.r
    np.testing.assert_allclose(picture("CYCLES", (8, 8))[4, 4], (1, 0, 0), atol=1e-3)
    scaena.remove_look()
    assert block_counts() == before and not [key for key in scene.keys() if "scaena" in key]  # noqa: SIM118


def test_your_own_fog_and_rig_outlast_a_look(scene):
    cube = add("cube")
    scaena.set_camera("isometric")
    scaena.set_rig("night")
    scaena.set_distance_fog(9, color=(0, 1, 0), brightness=1, sky=0)
    for step in (lambda: scaena.apply_look("golden-hour", lens={"preset": "neutral"}),) * 2 + (scaena.remove_look,):
        step()
        np.testing.assert_allclose(picture("CYCLES", (8, 8))[4, 4], (0, 1, 0), atol=1e-3)
    assert scene.objects["Scaena Sun"].data.energy < 1
    scaena.remove_distance_fog()
    assert not cube.material_slots and not bpy.data.materials


def glb(path):
    data = path.read_bytes()
    return json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]]), data


def test_an_export_holds_no_distance_fog_but_the_cards_and_the_lights(scene, tmp_path):
    add("cube", scaena.create_material("marble"))
    add("cube", material("ShaderNodeBsdfPrincipled", (0.2, 0.4, 0.6)), location=(3, 0, 0))
    add_camera((0, -20, 0), FRONT, width=12)
    scaena.export_gltf(tmp_path / "clear.glb", 64, 1)
    scaena.set_distance_fog(0.1)
    scaena.export_gltf(tmp_path / "fog.glb", 64, 1)
    assert glb(tmp_path / "fog.glb")[0]["materials"] == glb(tmp_path / "clear.glb")[0]["materials"]
    scaena.add_effect("fog-bank")
    scaena.add_effect("lamp-string", count=3)
    kit, instance = bpy.data.collections.new("Kit"), bpy.data.objects.new("Instance", None)
    kit.objects.link(lamp := scaena.add_effect("street-lamp"))
    scene.collection.objects.unlink(lamp)
    instance.instance_type, instance.instance_collection = "COLLECTION", kit
    scene.collection.objects.link(instance)
    before, counts = picture("CYCLES", (16, 16)), block_counts()
    report = scaena.export_gltf(tmp_path / "all.glb", 64, 1)
    document = glb(tmp_path / "all.glb")[0]
    assert any("Fog Bank, Instance, Lamp String" in line for line in report.notes)
    assert sum("KHR_lights_punctual" in node.get("extensions", ()) for node in document["nodes"]) == 4
    np.testing.assert_allclose(picture("CYCLES", (16, 16)), before, atol=1e-5)
    assert block_counts() == counts


def test_the_command_adds_each_kind_of_thing(tmp_path, capfd):
    add("cube", material())
    path = str(tmp_path / "a.blend")
    bpy.ops.wm.save_as_mainfile(filepath=path)
    for words in (
        "night",
        "limited-camera --set blur=0",
        "light-pool --location 0,-3,0 --set color=#00ff00",
        "fog-bank --fit Cube",
        "distance-fog",
    ):
        name, *rest = words.split()
        assert main(["add", name, path, "-o", path, "--overwrite-input", *rest]) == 0
    assert main(["add", "night", path, "-o", path, "--fit", "Cube"]) == 1
    assert "--fit places an effect" in capfd.readouterr().err
    bpy.ops.wm.open_mainfile(filepath=path)
    red, green, _ = picture("CYCLES", (16, 16), 2)[6:10, 6:10].mean(axis=(0, 1))
    assert green > 0.1 and green > 2 * red
