"""Refresh keeps every edit to what a look made, and Remove leaves the user's work standing."""

from random import Random

import bpy
import numpy as np
import pytest
from helpers import add, save_and_reload
from look_scenes import BY_SLOPE, LEAN, PLAIN, UNBUILT, contents, everything, house, kit_street, shot, worn

import scaena
from scaena.demos._modelling import paint
from scaena.nodes.targets.blender import sockets
from scaena.nodes.targets.blender.assembly import main_node
from scaena.scene import snapshots
from scaena.scene.looks.templates import Templates

LOOKS = ("golden-hour", "wet-night", "swamp")


def select(*objects):
    bpy.ops.object.select_all(action="DESELECT")
    for ob in objects:
        ob.select_set(True)
    bpy.context.view_layer.objects.active = objects[0]


def identities():
    kinds = ("objects", "meshes", "materials", "worlds", "lights", "cameras", "collections", "node_groups")
    return {block.session_uid: block.name for kind in kinds for block in getattr(bpy.data, kind)}


def rain_value(name):
    return scaena.effect_input(bpy.data.objects["Scaena Rain"], name).value


@pytest.mark.smoke
@pytest.mark.parametrize("look", LOOKS)
def test_refresh_of_an_unchanged_scene_changes_nothing(look):
    scene = everything()
    bpy.data.objects.remove(scene.camera)
    scaena.apply_look(look, **LEAN)
    blocks, held, picture = identities(), contents(), shot()
    scaena.refresh_look()
    assert {uid: name for uid, name in identities().items() if "Plain" not in name}.items() <= blocks.items()
    assert contents() == held
    assert np.allclose(shot(), picture, atol=1e-4)
    assert scaena.remove_look().notes == []


@pytest.mark.parametrize("look", LOOKS)
def test_refresh_gives_what_applying_afresh_does(look):
    def grow():
        tower = house("Tower")
        tower.location, tower.scale = (20, 5, 0), (3, 3, 6)
        bpy.data.objects["streetlight"].location.x -= 9
        bpy.data.objects.remove(bpy.data.objects["car_sedan"])

    pictures = []
    for refreshed in (True, False):
        bpy.ops.wm.read_factory_settings(use_empty=True)
        bpy.data.objects.remove(kit_street()[-1])
        bpy.data.objects.remove(bpy.context.scene.camera)
        if refreshed:
            scaena.apply_look(look, **LEAN)
        grow()
        scaena.refresh_look() if refreshed else scaena.apply_look(look, **LEAN)
        pictures.append(shot(samples=4, file_format="PNG"))
        assert scaena.remove_look().notes == []
    assert abs(pictures[0] - pictures[1]).mean() < 0.004


@pytest.mark.quick
def test_refresh_keeps_each_edit_and_updates_the_rest(scene):
    wall = house("Wall")
    scaena.apply_look("wet-night")
    camera, sun, rain, pink, cyan = (scene.objects[f"Scaena {n}"] for n in ("Camera", "Sun", "Rain", "Pink", "Cyan"))
    camera.constraints.new("TRACK_TO").target = wall
    camera.data.dof.use_dof = True
    sun.keyframe_insert("rotation_euler", frame=1)
    pink.location.x = 50
    scaena.change_effect(rain, count=1234)
    scaena.change_material(stone := bpy.data.materials["Scaena Wall"], course_height=0.9)
    scaena.set_distance_fog(0.3)
    scaena.change_lens(vignette=0.9)
    bpy.data.objects.remove(scene.objects["Scaena Amber"])
    before = (rain.location.copy(), rain_value("radius"), cyan.location.copy())
    for _ in range(2):
        camera.location *= 6
        scaena.refresh_look()
    assert (scene.camera, len(camera.constraints), camera.data.dof.use_dof) == (camera, 1, True)
    assert sun.animation_data.action and pink.location.x == 50 and rain_value("count") == 1234
    assert stone in [slot.material for slot in wall.material_slots]
    assert sockets.port(main_node(stone).inputs, "course_height").default_value == pytest.approx(0.9)
    assert scene["scaena_fog_density"] == pytest.approx(0.3)
    assert scaena.lens_settings()["parameters"]["vignette"] == pytest.approx(0.9)
    assert "Scaena Amber" not in scene.objects
    after = (rain.location, rain_value("radius"), cyan.location)
    assert [old == new for old, new in zip(before, after, strict=True)] == [False] * 3
    notes = "\n".join(scaena.remove_look().notes)
    assert sorted(scene.objects.keys()) == ["Scaena Camera", "Scaena Pink", "Scaena Rain", "Scaena Sun", "Wall"]
    assert all(word in notes for word in ("Scaena Camera", "Pink", "Rain", "Sun", "Scaena Wall", "fog", "lens"))
    assert scene.camera == camera and stone.use_fake_user and not rain.hide_select


def _key_lens(scene):
    scene.objects["Scaena Camera"].data.keyframe_insert("lens")


def _parent_to_camera(scene):
    scene.objects["Wall"].parent = scene.objects["Scaena Camera"]


def _track_sun(scene):
    scene.objects["Wall"].constraints.new("TRACK_TO").target = scene.objects["Scaena Sun"]


def _bind_marker(scene):
    scene.timeline_markers.new("Cut").camera = scene.objects["Scaena Camera"]


def _edit_curve(scene):
    scene.objects["Scaena Lamps"].data.splines[0].bezier_points[0].co.z += 1


def _tune_inner_light(scene):
    (light,) = (ob for ob in bpy.data.objects if ob.name.startswith("Light Pool Light"))
    light.data.use_shadow = False


def _sculpt_floor(scene):
    scene.objects["Scaena Floor"].data.vertices[0].co.z = 1


def _paint_floor(scene):
    scene.objects["Scaena Far Floor"].active_material = paint("Lawn", (0.1, 0.4, 0.1))


def _tune_debris(scene):
    scaena.change_effect(scene.objects["Scaena Floor"], seed=5)


def _modify_effect(scene):
    scene.objects["Scaena Fog"].modifiers.new("Array", "ARRAY")


def _hang_effect(scene):
    scene.objects["Scaena Fireflies"].parent = scene.objects["Wall"]


def _drive_effect(scene):
    scene.objects["Scaena Lantern"].driver_add("location", 2).driver.expression = "frame"


EDITS = {
    _key_lens: "Camera",
    _parent_to_camera: "Camera",
    _bind_marker: "Camera",
    _track_sun: "Sun",
    _edit_curve: "Lamps",
    _tune_inner_light: "Lantern",
    _drive_effect: "Lantern",
    _sculpt_floor: "Floor",
    _tune_debris: "Floor",
    _paint_floor: "Far Floor",
    _modify_effect: "Fog",
    _hang_effect: "Fireflies",
}


@pytest.mark.parametrize(("edit", "name"), EDITS.items())
def test_remove_keeps_just_what_was_edited_and_says_so(scene, tmp_path, edit, name):
    house("Wall")
    scaena.apply_look("swamp", **LEAN)
    edit(scene)
    scaena.refresh_look()
    save_and_reload(tmp_path / "edited.blend")
    report = scaena.remove_look()
    assert sorted(bpy.context.scene.objects.keys()) == [f"Scaena {name}", "Wall"]
    assert f"Kept in the scene, with your changes: Scaena {name}" in report.notes


@pytest.mark.smoke
@pytest.mark.parametrize("look", LOOKS)
def test_looking_around_is_no_edit(look, tmp_path):
    scene = everything()
    held = contents()
    scaena.apply_look(look, **LEAN)
    scaena.change_look(wetness=0.4, fog=2, glow=3, sun=0.5)
    scene.frame_set(40)
    shot((8, 8), 1)
    for ob in scene.objects:
        if ob.name.startswith("Scaena"):
            ob.hide_select, ob.show_name = False, True
            if ob.type in ("MESH", "CURVE"):
                select(ob)
                bpy.ops.object.mode_set(mode="EDIT")
                bpy.ops.object.mode_set(mode="OBJECT")
            ob.hide_viewport, ob.name = True, f"My {ob.name}"
    for material in bpy.data.materials:
        if "scaena_outfit" in material:
            material.node_tree.nodes[0].location.x += 50
    save_and_reload(tmp_path / "seen.blend")
    assert scaena.remove_look().notes == []
    assert contents() == held


def test_converting_the_working_space_or_applying_a_transform_is_no_edit(scene):
    lamp = kit_street()[1]
    lamp.location.x, lamp.rotation_euler.z = 3, 0.4
    scaena.apply_look("wet-night")
    select(lamp)
    bpy.ops.object.transform_apply()
    bpy.ops.wm.set_working_color_space(working_space="ACEScg", convert_colors=True)
    assert scaena.remove_look().notes == []


def test_a_statue_that_is_joined_to_the_floor_keeps_its_material(scene):
    house("Wall")
    scaena.apply_look("golden-hour", **UNBUILT)
    select(floor := scene.objects["Scaena Floor"], add("cube", paint("Gold", (0.9, 0.6, 0.1)), location=(4, 0, 1)))
    bpy.ops.object.join()
    scaena.refresh_look()
    assert worn(floor) == ["turf"] + ["Gold"] * 6
    scaena.remove_look()
    assert worn(floor) == [None] + ["Gold"] * 6


def test_an_override_that_was_put_on_faces_by_hand_outlasts_refresh_until_a_role_is_given():
    ob = house()
    scaena.apply_look("golden-hour", **PLAIN)
    ob.data.polygons[0].material_index = ob.data.polygons[7].material_index
    for _ in range(2):
        scaena.refresh_look()
        assert worn(ob) == ["terracotta"] + ["travertine"] * 3 + ["terracotta"] * 4
    scaena.set_role(ob, "wall")
    scaena.refresh_look()
    assert worn(ob) == ["travertine"] * 8
    scaena.remove_look()
    assert not ob.material_slots


def test_an_override_on_an_object_of_the_users_stays():
    house()
    scaena.apply_look("golden-hour", **PLAIN)
    mine = add("cube", bpy.data.materials["Scaena Roof"])
    for call in (
        scaena.refresh_look,
        scaena.remove_look,
        lambda: scaena.apply_look("swamp", **PLAIN),
        scaena.remove_look,
    ):
        call()
        assert worn(mine) == ["terracotta"] * 6


def test_refresh_takes_in_a_changed_original_unless_its_copy_was_changed():
    def color(material):
        return material.node_tree.nodes["Group.001"].inputs["Color"].default_value[2]

    originals = [paint(name, (0.8, 0.1, 0.1)) for name in ("Red", "Rust")]
    plain, tuned = (add("cube", material) for material in originals)
    scaena.apply_look("wet-night", **PLAIN)
    scaena.make_wet(tuned.active_material, puddles=0.9)
    name = plain.active_material.name
    for material in originals:
        material.node_tree.nodes["Principled BSDF"].inputs[0].default_value[2] = 0.7
    report = scaena.refresh_look()
    assert (color(plain.active_material), color(tuned.active_material)) == pytest.approx((0.7, 0.1))
    assert plain.active_material.name == name
    assert report.warnings[0].endswith(tuned.active_material.name)


def test_a_look_leaves_the_keyframes_of_the_users_material_alone(scene):
    ob = add("cube", red := paint("Red", (0.8, 0.1, 0.1)))
    color = red.node_tree.nodes["Principled BSDF"].inputs["Base Color"]
    color.keyframe_insert("default_value", frame=1)
    color.default_value = (0, 0, 1, 1)
    color.keyframe_insert("default_value", frame=10)
    held = contents()
    scaena.apply_look("wet-night", **PLAIN)
    scene.frame_set(1)
    assert ob.active_material.node_tree.nodes["Group.001"].inputs["Color"].default_value[0] == pytest.approx(0.8)
    scaena.remove_look()
    scene.frame_set(10)
    scene.frame_set(1)
    assert color.default_value[0] == pytest.approx(0.8)
    assert contents() == held


def test_edits_to_a_shared_group_and_to_the_sky_stay_in_the_file(scene, tmp_path):
    house()
    scene.world = bpy.data.worlds.new("Mine")
    scaena.apply_look("golden-hour", rig="golden-hour", **BY_SLOPE)
    bpy.data.node_groups["Scaena Travertine"].nodes.new("ShaderNodeMath")
    sockets.port(sockets.using(scene.world.node_tree, "Sky").inputs, "fill").default_value = 3
    notes = "\n".join(scaena.remove_look().notes)
    save_and_reload(tmp_path / "removed.blend")
    assert "Scaena Travertine" in notes and "Scaena Sky" in notes and bpy.context.scene.world.name == "Mine"
    assert "Scaena Travertine" in bpy.data.node_groups and "Scaena Sky" in bpy.data.worlds


def test_a_sliders_keyframes_outlast_the_look_and_steer_the_next(scene):
    house()
    scaena.apply_look("swamp", **PLAIN)
    scaena.change_look(sun=0.25)
    scene.keyframe_insert('["scaena_master_sun"]', frame=1)
    assert "Kept the keyframes of these sliders: sun" in scaena.remove_look().notes
    scaena.apply_look("golden-hour", **PLAIN)
    scene.frame_set(2)
    assert scene.objects["Scaena Sun"].data.exposure == pytest.approx(-2)


def test_a_kept_effect_takes_the_place_of_the_next_looks(scene):
    house()
    scaena.apply_look("wet-night", **UNBUILT)
    scene.objects["Scaena Rain"].location.x = 50
    scaena.apply_look("wet-night", **UNBUILT)
    assert [ob.location.x for ob in scene.objects if "Rain" in ob.name] == [50]


def test_a_kept_lens_still_gives_the_view_back(scene):
    house()
    scene.view_settings.view_transform = "Filmic"
    scaena.apply_look("swamp", atmosphere=False, **UNBUILT)
    scaena.change_lens(vignette=0.9)
    scaena.remove_look()
    assert scaena.lens_settings()["parameters"]["vignette"] == pytest.approx(0.9)
    scaena.remove_lens()
    assert (scene.view_settings.view_transform, scene.view_settings.exposure) == ("Filmic", 0)


def test_a_rigs_sun_and_a_camera_that_were_keyed_stay(scene):
    house()
    bpy.ops.object.light_add(type="SUN")
    scaena.set_rig("night")
    (sun := scene.objects["Scaena Sun"]).keyframe_insert("rotation_euler")
    assert "Switched 'Scaena Sun' off, since your own sun shines again" in scaena.remove_rig().notes
    assert sun.name in scene.objects and sun.hide_render and not scene.objects["Sun"].hide_render
    camera = scaena.set_camera("limited")
    camera.parent.keyframe_insert("rotation_euler")
    with pytest.warns(scaena.ScaenaWarning, match="Scaena Camera, Scaena Camera Pivot"):
        scaena.set_camera("isometric")
    scaena.remove_camera()
    assert scene.camera == camera and camera.parent.name in scene.objects


@pytest.mark.parametrize("kind", ["objects", "meshes", "materials", "node_groups", "worlds", "lights", "collections"])
def test_refresh_and_remove_work_after_all_that_a_look_made_of_a_kind_is_deleted(scene, kind):
    pieces = [*kit_street(), house("Shed")]
    before, faces = set(getattr(bpy.data, kind)), [worn(ob) for ob in pieces]
    for refresh in (False, True):
        scaena.apply_look("swamp", **LEAN)
        bpy.data.batch_remove(set(getattr(bpy.data, kind)) - before)
        if refresh:
            scaena.refresh_look()
        scaena.remove_look()
        assert [worn(ob) for ob in pieces] == faces
        assert not [key for key in scene.keys() if key.startswith("scaena")]  # noqa: SIM118
        assert not [ob.name for ob in scene.objects if "Scaena" in ob.name]
        assert not any(ob.modifiers for ob in pieces)


def test_disabling_an_add_on_is_no_edit():
    ob = bpy.data.objects.new("Empty", None)
    bpy.types.Object.other_add_on = bpy.props.IntProperty()
    try:
        snapshots._layouts.clear()
        before = snapshots.dumps(snapshots.of_block(ob))
    finally:
        del bpy.types.Object.other_add_on
    assert "other_add_on" in before
    assert snapshots.differences(before, snapshots.of_block(ob)) == set()


def test_snapshots_ignore_keys_that_another_blender_adds():
    text = snapshots.dumps({"a": 1.0, "gone": 2})
    assert snapshots.differences(text, {"a": 1.0, "new": 3}) == set()
    assert snapshots.differences(text, {"a": 1.5, "new": 3}) == {"a"}


def varied_materials(dice):
    """Materials of a few shapes, with their own values and images."""
    for number in range(14):
        material = paint(f"Paint {number}", (dice.uniform(0.05, 0.9), 0.02, dice.uniform(0.3, 0.9)))
        tree = material.node_tree
        bsdf = tree.nodes["Principled BSDF"]
        bsdf.inputs["Roughness"].default_value = dice.uniform(0.1, 0.9)
        bsdf.inputs["Alpha"].default_value = dice.choice([1, 1, dice.uniform(0.3, 0.9)])
        material.diffuse_color[1] = material["sound"] = dice.random()
        if number % 2:
            texture = tree.nodes.new("ShaderNodeTexImage")
            texture.image = bpy.data.images.new(f"Map {number}", 2, 2)
            tree.links.new(texture.outputs[0], bsdf.inputs["Base Color"])
        yield material


@pytest.mark.parametrize("name", ["Crate", "Road", "Neon", "Car"])
def test_an_override_from_a_template_is_what_treating_its_original_gives(monkeypatch, name):
    results, stamps = [], []
    stamp = Templates._from_template
    monkeypatch.setattr(Templates, "_from_template", lambda *arguments: stamps.append(1) or stamp(*arguments))
    for copying in (True, False):
        bpy.ops.wm.read_factory_settings(use_empty=True)
        if not copying:
            monkeypatch.setattr(Templates, "_routes", lambda *_: {})
        objects = [
            add("plane", material, location=(i * 3, 0, 0)) for i, material in enumerate(varied_materials(Random(3)))
        ]
        for ob in objects:
            ob.name = name
        scaena.apply_look("wet-night", effects=False, lights=False, floor=False, lens=False, **BY_SLOPE)
        results.append([snapshots.of_block(ob.active_material, names=True) for ob in objects])
        assert [ob.active_material["sound"] for ob in objects] == [ob.data.materials[0]["sound"] for ob in objects]
        assert scaena.remove_look().notes == []
        assert len(bpy.data.materials) == len(objects)
    assert results[0] == results[1]
    assert len(stamps) >= 8
