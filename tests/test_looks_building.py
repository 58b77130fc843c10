"""What a look grows on a blockout, and what is left when that goes."""

import bpy
import numpy as np
import pytest
from helpers import add, add_camera, save_and_reload
from houses import House, box, cut, ground, joined
from look_scenes import BARE, contents, house, kit_street, shot, worn
from own_scenes import flat
from test_shapes import bulbs, car

import scaena
from scaena.core.report import Report
from scaena.scene.looks.placed_effects import drop_failed
from scaena.scene.looks.reading import read_look
from scaena.scene.modifiers import effects_on, setting


def grown(ob):
    return [effect.name for effect, _ in effects_on(ob)]


def in_scene():
    return {name for ob in bpy.context.scene.objects for name in grown(ob)}


def only(*tables, look="noon"):
    """Overrides that switch all but some of a look's generators off."""
    return BARE | {"layers": False, "build": dict.fromkeys(read_look(look, {}).generators.keys() - set(tables), False)}


def stand_in(x, y):
    trunk = add("cylinder", radius=0.18, depth=2.6, location=(x, y, 1.3))
    return trunk, add("ico_sphere", radius=1.5, location=(x, y, 3.4))


def hamlet():
    ground().name = "Plane"
    houses = [box(at=at) for at in ((-7, 0, 0), (7, 1, 0), (-7, 10, 0), (7, 11, 0))]
    camera = add_camera((0, -14, 1.7), (1.65, 0, 0))
    camera.data.type, camera.data.lens = "PERSP", 24
    return houses, stand_in(2, -6)


@pytest.mark.smoke
def test_one_call_finishes_a_hamlet_and_remove_gives_it_back(scene, tmp_path):
    houses, (trunk, crown) = hamlet()
    bpy.ops.object.light_add(type="SUN")
    before, held = shot(file_format="PNG"), contents()
    scaena.apply_look("noon")
    assert {"building", "tree", "grass", "horizon"} <= in_scene() and trunk.hide_render and grown(crown) == ["tree"]
    assert len({House(ob).wears("cladding") for ob in houses}) > 2
    dressed, built = shot(file_format="PNG"), contents()
    assert 0.3 < dressed.mean() < 0.65
    scaena.refresh_look()
    assert contents() == built and abs(shot(file_format="PNG") - dressed).mean() < 0.002
    scaena.rebuild_look(build=False)
    assert not in_scene() and not trunk.hide_render and "stucco" in worn(houses[0])
    save_and_reload(tmp_path / "plain.blend")
    scaena.rebuild_look(build=True)
    assert {"building", "tree", "grass", "horizon"} <= in_scene()
    save_and_reload(tmp_path / "built.blend")
    assert scaena.remove_look().notes == []
    assert contents() == held and np.array_equal(shot(file_format="PNG"), before)


def test_a_tuned_or_deleted_generator_outlasts_refresh_and_a_tuned_one_remove():
    (tuned, bare, plain, _), _ = hamlet()
    scaena.apply_look("noon", **only("houses"))
    scaena.change_effect(tuned, storey_height=2.4)
    scaena.remove_effect(bare, "building")
    late = box(at=(-7, 20, 0))
    scaena.refresh_look()
    assert [grown(ob) for ob in (tuned, bare, plain, late)] == [["building"], [], ["building"], ["building"]]
    assert scaena.effect_input(tuned, "storey_height").value == pytest.approx(2.4)
    assert f"Kept the effects that you changed on {tuned.name}" in scaena.remove_look().notes
    assert [grown(ob) for ob in (tuned, plain, late)] == [["building"], [], []]
    assert "stucco" in House(tuned).wears("cladding")["scaena"]["material"]


def test_a_level_in_one_mesh_is_built_on_copies_and_comes_back_whole(scene):
    level = joined(ground(), box(at=(-7, 0, 0)), box(at=(7, 0, 0)), *stand_in(0, -8))
    add_camera((0, -20, 2), (1.57, 0, 0), 30)
    held = contents()
    scaena.apply_look("noon", **only("houses", "olives"))
    scaena.refresh_look()
    assert level.hide_render and sorted(name for ob in level.children for name in grown(ob)) == ["building", "tree"]
    scaena.remove_look()
    assert contents() == held and not level.hide_render


def test_finished_art_keeps_its_shape_and_gets_a_horizon():
    pieces = kit_street()
    scaena.apply_look("noon", atmosphere=False)
    assert not any(grown(ob) for ob in pieces) and "horizon" in in_scene()
    assert {name for ob in pieces for name in worn(ob)} == {"Kit"}


def test_a_box_with_wheels_becomes_a_car_of_its_size():
    ground()
    body, cabin, wheels = car()
    scaena.apply_look("noon", **only("car"))
    corners = House(body).corners.reshape(-1, 3)
    assert grown(body) == ["car"] and all(ob.hide_render for ob in (cabin, *wheels))
    np.testing.assert_allclose([*corners.min(axis=0)[1:], *corners.max(axis=0)[1:]], (-2.2, 0, 2.2, 1.5), atol=0.1)


def test_houses_far_from_the_camera_have_less_detail():
    ground()
    houses = [box(at=(6, y, 0)) for y in (-80, -20, 70)]
    add_camera((0, -89, 2), (1.57, 0, 0))
    scaena.apply_look("noon", **only("houses"))

    def levels():
        return [setting(ob.modifiers["Scaena Building"], "kit").value["scaena"]["detail"] for ob in houses]

    assert levels() == [2, 1, 0]
    bpy.context.scene.camera.location.y = 80
    scaena.refresh_look()
    assert levels() == [0, 1, 2]


def test_roof_tiles_after_a_look_leave_the_roof_its_tiles():
    ob = house()
    scaena.apply_look("golden-hour", **BARE, build=False)
    scaena.add_effect("roof-tiles", on=ob)
    shown = ob.evaluated_get(bpy.context.evaluated_depsgraph_get())
    slopes = (face for face in shown.data.polygons if face.area > 1 and face.normal.z > 0.3)
    assert {shown.material_slots[face.material_index].material["scaena"]["material"] for face in slopes} == {
        "terracotta"
    }
    scaena.remove_effect(ob, "roof-tiles")
    scaena.remove_look()
    assert not ob.material_slots


def test_snow_lies_on_what_is_built_and_goes_with_the_look(scene):
    ground()
    ob = box()
    add_camera((0, 0, 30), width=5)
    scaena.add_effect("building", on=ob)
    scaena.set_rig("daylight")
    bare = shot(file_format="PNG")
    scaena.apply_look("winter", **BARE, build=False, view=False)
    assert shot(file_format="PNG")[..., 2].mean() > bare[..., 2].mean() + 0.15
    scaena.remove_look()
    assert np.array_equal(shot(file_format="PNG"), bare)


def room():
    shell = box((8.6, 6.6, 3.6), (0, 0, -0.3))
    cut(shell, box((8, 6, 3)))
    cut(shell, box((1, 1.2, 1.2), (4.1, 0, 1)))
    cut(fireplace := box((2.2, 0.8, 3), (0, 2.6, 0)), box((1.4, 1, 1.1), (0, 2.3, -0.05)))
    add("cylinder", radius=0.65, depth=0.07, location=(-1.5, 0, 0.75))
    add("cylinder", radius=0.08, depth=0.72, location=(-1.5, 0, 0.36))
    box((0.8, 0.8, 0.8), (3, 2, 0))
    return shell, fireplace


@pytest.mark.parametrize("look", ["hearth", "overcast"])
def test_a_room_without_a_camera_is_seen_from_inside_and_well_exposed(scene, look):
    shell, _ = room()
    scaena.apply_look(look, **({} if look == "hearth" else {"build": False}))
    assert (abs(np.array(scene.camera.location)) < (4, 3, 3)).all()
    assert 0.2 < shot(samples=8, file_format="PNG").mean() < 0.55
    assert look != "hearth" or (grown(shell) == ["timbering"] and "fire" in in_scene())


def test_timbering_frames_a_window_and_leaves_it_open():
    wall = box((6, 0.3, 3))
    cut(wall, box((1.2, 1, 1.2), (0, 0, 1.2)))
    scaena.add_effect("timbering", on=wall, bars=False)
    built = House(wall)
    assert not built.warnings
    assert all(built.hit((x, -5, z), (0, 1, 0))[0] is None for x in (-0.4, 0, 0.4) for z in (1.5, 1.8, 2.1))
    assert all(built.hit((x, -5, z), (0, 1, 0))[0][1] < -0.155 for x, z in ((0.6, 1.8), (0, 2.4), (2.2, 0.5)))
    scaena.change_effect(wall, bars=True)
    across = (House(wall).hit((x, -5, 1.7), (0, 1, 0))[0] for x in (-0.2, 0.0, 0.2))
    assert [each is not None for each in across] == [True, False, True]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[build.tree]", 'build.tree: it needs a role, such as on = "facade"'),
        ("[build.tree]\non = 'treee'", "did you mean 'tree'"),
        ("[build.houses]\non = 'facade'", "Unknown effect 'houses'"),
        ("[build.tree]\non = 'tree'\nspecis = 'oak'", "did you mean 'species'"),
        ("[layers.moss]\non = 'terrain'", "it needs a role, a material and a rule"),
        ("[layers.moss]\non = 'terrain'\nmaterial = 'turf'\nby = 'path'", "did you mean 'paths'"),
        ("[weathering]\nsnw = {}", "did you mean 'snow'"),
        ("[guess]\nplaceholders = 'some'", "placeholders"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, message):
    (path := tmp_path / "mine.toml").write_text(text)
    with pytest.raises(scaena.ScaenaError, match=message):
        read_look(path, {})


def test_a_saved_look_builds_the_same_and_can_be_switched_on_again(tmp_path):
    hamlet()
    scaena.apply_look("noon", **only("olives"))
    scaena.rebuild_look(build=False)
    scaena.save_look(tmp_path / "mine.toml")
    assert not read_look(tmp_path / "mine.toml", {}).generators
    scaena.apply_look(tmp_path / "mine.toml", build=True)
    assert in_scene() == {"tree"}


def test_the_switch_in_the_panel_holds_for_the_next_look(addon):
    hamlet()
    bpy.context.window_manager.scaena_build = False
    bpy.ops.scaena.apply_look(look="noon")
    bpy.context.window_manager.scaena_build = True
    bpy.ops.scaena.apply_look(look="overcast")
    assert not in_scene() and not bpy.context.scene["scaena_look"]["switches"]["build"]


def test_what_a_generator_cannot_use_is_dressed_as_it_is_and_the_scene_renders(tmp_path):
    hamlet()
    (fine := box((3, 0.2, 1), (0, 0, 3))).name = "Sign"
    (fitted := box((3, 0.2, 1), (0, 4, 3))).name = "Sign Too"
    scaena.apply_look("noon", **only("signs") | {"build.signs.needs": "sign"})
    assert [grown(ob) for ob in (fine, fitted)] == [["neon-sign"]] * 2
    fitted.modifiers.new("Hide", "MASK").vertex_group = fitted.vertex_groups.new().name
    fitted.vertex_groups[0].add([0, 1, 2], 1.0, "REPLACE")
    fitted.modifiers.move(len(fitted.modifiers) - 1, 0)
    assert drop_failed(bpy.context.scene, report := Report()) and "Built no neon-sign on Sign Too" in report.notes[0]
    scaena.refresh_look()
    assert [grown(ob) for ob in (fine, fitted)] == [["neon-sign"], []]
    scaena.render(tmp_path / "shot.png", size=(8, 8), samples=1, engine="cycles")


def test_houses_in_view_get_signs_that_differ_and_light_their_walls(scene):
    ground()
    houses = [box((10, 12, 14), (x, y, 0)) for x in (-10, 10) for y in (-30, 14, 28)]
    add_camera((0, -8, 1.7), (1.6, 0, 0)).data.type = "PERSP"
    scaena.apply_look("wet-night", **only("blades", "blade-lights", look="wet-night"), lights=False)
    bpy.context.view_layer.update()
    signs, lights = ([ob for ob in scene.objects if grown(ob) == [name]] for name in ("neon-sign", "light-pool"))
    assert {ob.parent for ob in signs} == {ob for ob in houses if ob.location.y > 0}
    assert len({scaena.effect_input(ob, "text").value for ob in signs}) == 4
    for sign in signs:
        (light,) = (ob for ob in lights if ob.parent == sign.parent)
        assert (sign.matrix_world.translation - light.matrix_world.translation).length < 2.2


def test_a_house_that_is_hung_on_the_looks_camera_keeps_that():
    (hung, *_), _ = hamlet()
    bpy.data.objects.remove(bpy.context.scene.camera)
    scaena.apply_look("noon", **only("houses"))
    hung.constraints.new("TRACK_TO").target = camera = bpy.context.scene.camera
    scaena.remove_look()
    assert hung.constraints[0].target == camera


def test_stand_ins_in_flat_colours_are_dressed_and_named_windows_give_way():
    ground()
    shed, pane, pier = (
        box(name="House"),
        box((1, 0.1, 1), (0, -3.02, 3), name="House_window"),
        box((2, 8, 0.2), (9, 0, 1)),
    )
    pier.name = "Jetty"
    for ob, name in ((shed, "plaster_old"), (pane, "blue"), (pier, "wood")):
        ob.data.materials.append(flat(name, (0.5, 0.3, 0.1)))
    scaena.apply_look("noon", **only("houses"))
    assert grown(shed) == ["building"] and pane.hide_render and set(worn(pier)) == {"timber"}


def test_low_lamps_among_tall_things_do_not_make_a_toy_of_the_scene(scene):
    (shed, *_), _ = hamlet()
    box((0.12, 0.12, 1.5), (0, 3, 0), name="Lamp Post")
    scaena.apply_look("noon", **only("houses"))
    assert scene["scaena_look"]["metre"] == 1 and grown(shed) == ["building"]


def test_a_box_on_a_post_becomes_a_lantern_and_keeps_its_light():
    ground()
    post, head = box((0.1, 0.1, 3.2), name="Lamp_post"), box((0.3, 0.3, 0.4), (0, 0, 3.2), name="Lantern")
    scaena.apply_look("wet-night", **only("lanterns", look="wet-night"))
    assert (grown(post), grown(head)) == ([], ["prop"]) and [place[2] for place in bulbs()] == [3]
