import itertools
import random

import bpy
import numpy as np
import pytest
from helpers import add, add_camera, block_counts, render, save_and_reload
from mathutils import Vector
from plaque_checks import assert_solid, bounds

import scaena
from scaena import ScaenaError
from scaena.cli import main
from scaena.ui import plaque_hover


def box(size, location=(0, 0, 0), turn=0.0):
    ob = add("cube", size=1, location=location, rotation=(0, 0, turn))
    ob.scale = size
    return ob


def hang(wall, text="I", **options):
    clay = bpy.data.materials.get("Clay") or bpy.data.materials.new("Clay")
    return scaena.add_plaque(text, wall=wall, **{"material": clay, "wear": 0} | options)


def facing(plaque):
    return np.array(plaque.matrix_world.to_3x3() @ Vector((0, -1, 0)))


def apart(a, b):
    (low, high), (other_low, other_high) = bounds(a), bounds(b)
    return ((high <= other_low) | (low >= other_high)).any()


def test_flush_upright_and_in_bounds_on_any_wall():
    chance = random.Random(3)
    for index in range(8):
        size = chance.uniform(3, 30) * chance.choice([1, -1]), chance.uniform(0.2, 2), chance.uniform(0.8, 6)
        wall = box(size, (index * 100, chance.uniform(-50, 50), 4), chance.uniform(-0.7, 0.7))
        plaque = hang(wall, "VIA")
        bpy.context.view_layer.update()
        local = np.array([wall.matrix_world.inverted() @ plaque.matrix_world @ v.co for v in plaque.data.vertices])
        assert local[:, 1].max() == pytest.approx(-0.5, abs=1e-3)
        assert np.abs(local[:, ::2]).max() < 0.5
        assert np.array(plaque.matrix_world)[:3, 2] == pytest.approx((0, 0, 1), abs=1e-5)
        assert plaque.matrix_world.to_scale()[:] == pytest.approx((1, 1, 1), abs=1e-4)


@pytest.mark.quick
def test_the_front_faces_the_camera_unless_a_side_is_named():
    terrace = box((8, 8, 3))
    assert facing(hang(terrace)) == pytest.approx((0, -1, 0))
    add_camera((20, 3, 5), (1.4, 0, 1.7))
    assert facing(hang(terrace)) == pytest.approx((1, 0, 0))
    assert facing(hang(terrace, facing="north")) == pytest.approx((0, 1, 0))


def test_a_view_from_a_corner_has_two_fronts():
    terrace = box((0.8, 0.8, 0.8))
    add_camera((-9, -9, 9), (0.95, 0, -np.pi / 4))
    assert sorted(tuple(facing(hang(terrace)).round()) for _ in range(2)) == [(-1, 0, 0), (0, -1, 0)]


def test_a_battered_wall_and_a_single_sheet():
    battered = add("cone", vertices=4, radius1=6, radius2=5.5, depth=3, rotation=(0, 0, np.pi / 4))
    plaque = hang(battered)
    assert facing(plaque)[2] == pytest.approx(0.117, abs=0.001)
    assert plaque.matrix_world[2][0] == pytest.approx(0, abs=1e-6)
    sheet = add("plane", location=(30, 0, 0), rotation=(-np.pi / 2, 0, 0))
    assert bounds(hang(sheet))[1][1] == pytest.approx(0, abs=1e-5)


def test_plaques_keep_clear_until_the_wall_is_full():
    wall, plaques = box((3, 0.5, 1.6)), []
    with pytest.raises(ScaenaError, match=r"'Cube' has no flat, clear place of 0\.50 by 0\.57 m"):
        for _ in range(30):
            plaques.append(hang(wall))
            before = block_counts()
    assert len(plaques) >= 5
    assert block_counts() == before
    assert all(apart(a, b) for a, b in itertools.combinations(plaques, 2))


def test_a_plaque_covers_no_door_and_hides_behind_nothing():
    terrace = box((10, 6, 4), (0, 3, 2))
    door = box((3, 2, 8), (0, 0, 0))
    door.hide_render = True
    terrace.modifiers.new("Door", "BOOLEAN").object = door
    box((14, 8, 3), (0, -3, 1.5))  # The terrace below, which buries the wall's foot.
    column = add("cylinder", radius=0.4, depth=4, location=(-2.4, -0.5, 2))
    terrace.modifiers["Door"].solver = "EXACT"
    for _ in range(3):
        low, high = bounds(plaque := hang(terrace, "VIA"))
        assert low[2] > 3 and high[2] < 4
        if high[1] == pytest.approx(0, abs=1e-4):
            assert low[0] > 1.5 or high[0] < column.location.x - 0.35
        else:
            assert high[1] == pytest.approx(1, abs=1e-4) and low[0] > -1.5 and high[0] < 1.5
        assert plaque.parent == terrace


def test_what_cannot_bear_a_plaque():
    with pytest.raises(ScaenaError, match="no upright face"):
        hang(add("plane", size=10))
    with pytest.raises(ScaenaError, match="no flat, clear place"):
        hang(add("cylinder", radius=0.5, depth=4))


def test_a_mounted_plaque_follows_its_wall_and_grows_clear_of_others():
    wall = box((8, 0.5, 1))
    first, second = hang(wall), hang(wall)
    wall.location, wall.rotation_euler.z = (5, 5, 0), np.pi
    scaena.change_plaque(first, text="LONGER")
    assert apart(first, second)
    assert bounds(first)[0][1] == pytest.approx(5.25, abs=1e-4)
    with pytest.raises(ScaenaError, match="no flat, clear place"):
        scaena.change_plaque(first, height=2)
    assert scaena.plaque_settings(first)["height"] == 0


@pytest.fixture
def town():
    """Two districts on one wall, each with a main plaque, two slabs and two tags."""
    wall = box((16, 0.5, 1))
    styles = ("architrave", "architrave", "tablet", "tag", "tag")
    plaques = {name: [hang(wall, district=name, style=style) for style in styles] for name in ("Forum", "Portus")}
    wall.select_set(False)
    return plaques


CLOSED, OPEN = [True, False, False, True, False], [True] * 5


def rendered(plaques):
    return [not ob.hide_render for ob in plaques]


def visible(plaques):
    return [ob.visible_get() for ob in plaques]


@pytest.mark.smoke
@pytest.mark.quick
def test_only_an_active_district_renders_its_slabs(town, tmp_path):
    scaena.set_district("Portus", active=True)
    assert (visible(town["Forum"]), visible(town["Portus"])) == (CLOSED, OPEN)
    assert all(apart(a, b) for a, b in itertools.combinations(town["Forum"] + town["Portus"], 2))
    places = [ob.matrix_world.translation.copy() for ob in town["Forum"] + town["Portus"]]
    bpy.data.objects["Cube"].hide_render = bpy.context.scene.render.film_transparent = True
    add_camera((0, -5, 0), (np.pi / 2, 0, 0), 16)
    save_and_reload(tmp_path / "town.blend")
    alpha = render((320, 20), samples=1)[..., 3]
    assert [alpha[int(10 + at.z * 20), int(160 + at.x * 20)] > 0.5 for at in places] == CLOSED + OPEN


def test_the_main_plaque_can_be_chosen_or_hidden(town):
    scaena.change_plaque(town["Forum"][1], main=True)
    assert rendered(town["Forum"]) == [False, True, False, True, False]
    scaena.set_district("Forum", keep_main=False)
    assert rendered(town["Forum"]) == [False, False, False, True, False]
    with pytest.raises(ScaenaError, match="did you mean 'Forum'"):
        scaena.set_district("Forvm", active=True)


def test_selection_and_hover_open_the_viewport_only(town, addon):
    forum, portus = town.values()
    forum[0].select_set(True)
    plaque_hover.refresh()
    assert (visible(forum), visible(portus)) == (OPEN, CLOSED)
    forum[0].select_set(False)
    for target, shown in ((portus[3].matrix_world.translation, OPEN), ((7.9, 0, 0), OPEN), ((0, 0, 9), CLOSED)):
        plaque_hover.point(Vector(target) - Vector((0, 9, 0)), Vector((0, 1, 0)))
        plaque_hover.refresh()
        assert (visible(forum), visible(portus)) == (CLOSED, shown)
        assert rendered(forum) == rendered(portus) == CLOSED
    bpy.data.objects.remove(forum.pop(0))
    plaque_hover.refresh()
    assert rendered(forum) == visible(forum) == [True, False, True, False]


@pytest.mark.smoke
@pytest.mark.quick
def test_disabling_leaves_nothing_behind(town):
    def hooks():
        lists = [getattr(bpy.app.handlers, name) for name in dir(bpy.app.handlers)]
        keys = bpy.context.window_manager.keyconfigs.addon
        bound = [item.idname for keymap in (keys.keymaps if keys else ()) for item in keymap.keymap_items]
        return [list(each) for each in lists if isinstance(each, list)], bound

    before = hooks()
    scaena.register()
    plaque_hover.point(town["Forum"][0].matrix_world.translation - Vector((0, 9, 0)), Vector((0, 1, 0)))
    plaque_hover.refresh()
    assert hooks() != before and visible(town["Forum"]) == OPEN
    scaena.unregister()
    assert hooks() == before and visible(town["Forum"]) == CLOSED
    assert not bpy.app.timers.is_registered(plaque_hover.refresh)
    assert not hasattr(bpy.types.Object, "scaena_plaque_fields")


def test_the_panel_adds_edits_and_undoes(addon):
    box((6, 0.5, 2))
    bpy.ops.ed.undo_push()
    before = block_counts()
    bpy.ops.scaena.add_plaque("EXEC_DEFAULT", True, style="tag")
    plaque = bpy.context.object
    assert plaque.parent.name == "Cube"
    width = plaque.dimensions.x
    plaque.scaena_plaque_fields.text = "SPQR SPQR"
    plaque.scaena_plaque_fields.text = ""
    assert plaque.scaena_plaque_fields.text == "SPQR SPQR"
    assert np.ptp(bounds(plaque), axis=0)[0] > 1.8 * width
    plaque.scaena_plaque_fields.style = "tablet"
    assert [material.name for material in plaque.data.materials] == ["Plaque Bronze", "Plaque Rubbed"]
    bpy.ops.scaena.plaque_district(district="Forum")
    bpy.ops.scaena.add_plaque()
    assert bpy.context.object.visible_get() and bpy.context.object.hide_render
    bpy.data.collections["Forum"].scaena_district_fields.active = True
    assert not bpy.context.object.hide_render
    bpy.ops.ed.undo()
    assert block_counts() == before


def test_the_command(tmp_path, capsys):
    box((8, 0.5, 3)).name = "Wall"
    city, out = str(tmp_path / "city.blend"), str(tmp_path / "out.blend")
    bpy.ops.wm.save_as_mainfile(filepath=city)
    on_wall = ["--wall", "Wall", "--district", "Forum", "-o", out]
    assert main(["plaque", "Forum", "Romanum", "--set", "classical=on", "--input", city, *on_wall]) == 0
    again = ["--input", out, "--overwrite-input"]
    assert main(["plaque", "Rostra", "--material", "bronze", *again, *on_wall]) == 0
    assert main(["plaque", "Curia", "--change", "Plaque Rostra", *again, "-o", out]) == 0
    assert bpy.data.objects["Plaque Curia"].hide_render
    assert main(["plaque", "--district", "Forum", "--active", *again, "-o", out]) == 0
    bpy.ops.wm.open_mainfile(filepath=out)
    plaques = bpy.data.collections["Forum"].objects
    assert [scaena.plaque_settings(ob)["style"] for ob in plaques if not ob.hide_render] == ["architrave", "tablet"]
    assert_solid(plaques[1])
    assert main(["plaque", "-o", str(tmp_path / "empty.glb")]) == 1
    assert "needs some text" in capsys.readouterr().err
    assert not (tmp_path / "empty.glb").exists()


def test_a_change_of_finish_leaves_a_plaque_where_the_user_put_it(scene):
    plaque = hang(box((8, 0.5, 1)), district="Forum")
    scene.collection.objects.link(plaque)
    plaque.location.y -= 1
    before = bounds(plaque)
    scaena.change_plaque(plaque, letters="red")
    assert np.allclose(bounds(plaque), before)
    assert len(plaque.users_collection) == 2


def test_a_plaque_cannot_hang_on_its_own_child():
    plaque, wall = hang(None), box((4, 1, 3))
    wall.parent = plaque
    with pytest.raises(ScaenaError, match="child of the plaque"):
        scaena.change_plaque(plaque, wall=wall, text="V")
    assert scaena.plaque_settings(plaque)["text"] == "I"


def test_a_mounted_plaque_whose_mesh_was_emptied_is_cut_again():
    plaque = hang(box((4, 1, 3)))
    plaque.data.clear_geometry()
    scaena.change_plaque(plaque)
    assert_solid(plaque)
