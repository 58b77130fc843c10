from math import radians

import bpy
import numpy as np
import pytest
from helpers import add, add_camera, block_counts, read_image, render, run_python, sample_data, save_and_reload
from look_scenes import BY_SLOPE, LEAN, UNBUILT, house, worn

import scaena
from scaena.demos._modelling import paint
from scaena.scene.files.opening import open_scene


def own_scene():
    """A blockout with a world, a sun, a camera and colour settings of its own."""
    scene = bpy.context.scene
    house(material=paint("Material", (0.5, 0.5, 0.5)))
    add("plane", size=30)
    scene.world = bpy.data.worlds.new("Mine")
    bpy.ops.object.light_add(type="SUN", rotation=(0.5, 0.2, 0))
    add_camera((9, -9, 9), (1.0, 0, 0.78), 12)
    scene.view_settings.view_transform, scene.view_settings.look = "Filmic", "High Contrast"
    scene.view_settings.exposure = 0.5


def picture():
    return render((48, 48), 2, "PNG")


@pytest.mark.quick
def test_faces_get_materials_by_their_slope():
    ob, ground = house(), add("plane", size=30)
    report = scaena.apply_look("golden-hour", **BY_SLOPE, floor=False)
    assert worn(ob) == ["travertine"] * 4 + ["terracotta"] * 4
    assert worn(ground) == ["opus-incertum"]
    assert "2 objects dressed" in report.summary


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Dach.001", "terracotta"),
        ("tejadoNorte", "terracotta"),
        ("Roof garden WALL", "travertine"),
        ("Tree", "foliage"),
    ],
)
def test_a_name_overrules_the_slope(name, expected):
    ob = add("plane")
    ob.name = name
    scaena.apply_look("golden-hour", atmosphere=False, **BY_SLOPE)
    assert worn(ob) == [expected]


@pytest.mark.quick
def test_the_artist_overrules_the_guess_and_chosen_materials_stay():
    told, left_out, painted = house(), house(), house(material=paint("Fresco", (0.6, 0.1, 0.1)))
    scaena.set_role(told, "roof")
    scaena.set_role(left_out, "keep")
    report = scaena.apply_look("golden-hour", atmosphere=False, **UNBUILT)
    assert (set(worn(told)), set(worn(left_out)), set(worn(painted))) == ({"terracotta"}, {None}, {"Fresco"})
    assert painted.name in str(report)


def test_objects_that_share_a_mesh_get_their_own_roles():
    lying = add("plane")
    standing = lying.copy()
    standing.rotation_euler.x, standing.scale = radians(90), (-1, 1, 1)
    bpy.context.scene.collection.objects.link(standing)
    elsewhere = lying.copy()
    bpy.data.scenes.new("Other").collection.objects.link(elsewhere)
    scaena.apply_look("golden-hour", **BY_SLOPE)
    assert (worn(lying), worn(standing), worn(elsewhere)) == (["opus-incertum"], ["travertine"], [None])


@pytest.mark.smoke
def test_apply_save_reload_remove_gives_the_scene_back(tmp_path):
    own_scene()
    before, counts = picture(), block_counts()
    scaena.apply_look("golden-hour")
    dressed, dressed_counts = picture(), block_counts()
    assert abs(dressed - before).mean() > 0.03
    scaena.apply_look("golden-hour")
    assert np.array_equal(picture(), dressed)
    assert block_counts() == dressed_counts
    for block in (*bpy.data.materials, *bpy.data.worlds, *bpy.data.objects):
        block.name += " renamed"
    save_and_reload(tmp_path / "dressed.blend")
    scaena.remove_look()
    assert np.array_equal(picture(), before)
    assert block_counts() == counts
    assert [len(ob.material_slots) for ob in bpy.data.objects if ob.type == "MESH"] == [1, 0]
    blocks = (*bpy.data.scenes, *bpy.data.objects, *bpy.data.meshes)
    assert not [key for block in blocks for key in block.keys() if "scaena" in key]  # noqa: SIM118
    assert not any(ob.modifiers for ob in bpy.data.objects)


@pytest.mark.parametrize("look", scaena.catalog()["looks"])
def test_remove_leaves_nothing_after_a_save_that_is_not_reloaded(tmp_path, look):
    add("cube")
    before = block_counts()
    scaena.apply_look(look)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "saved.blend"))
    scaena.remove_look()
    assert block_counts() == before


@pytest.mark.quick
def test_a_looks_rain_and_rays_do_not_catch_clicks():
    cube = add("cube")
    scaena.apply_look("golden-hour", **UNBUILT)
    assert bpy.data.objects["Scaena Rays"].hide_select and not cube.hide_select


@pytest.mark.quick
def test_remove_leaves_later_edits_alone(scene):
    ob = house()
    scaena.apply_look("golden-hour", **BY_SLOPE)
    scene.world = mine = bpy.data.worlds.new("Mine")
    scene.camera.location.x += 1
    ob.material_slots[1].material = paint("Thatch", (0.4, 0.3, 0.1))
    scaena.remove_look()
    assert scene.world == mine
    assert scene.camera.name in scene.objects
    assert worn(ob) == [None] * 4 + ["Thatch"] * 4


def test_it_works_in_edit_mode():
    ob = add("cube")
    bpy.ops.object.mode_set(mode="EDIT")
    scaena.apply_look("golden-hour", **BY_SLOPE)
    assert ob.mode == "EDIT"
    bpy.ops.object.mode_set(mode="OBJECT")
    assert sorted(worn(ob)) == ["opus-incertum"] + ["travertine"] * 5


def test_a_failed_call_keeps_the_look_that_is_there():
    own_scene()
    scaena.apply_look("golden-hour", **LEAN)
    dressed, counts = picture(), block_counts()
    for overrides in ({"sun": {"elevation": 500}}, {"ground": {"material": "junk", "photo": "absent.png"}}):
        with pytest.raises(scaena.ScaenaError):
            scaena.apply_look("golden-hour", **overrides)
    assert block_counts() == counts
    assert np.array_equal(picture(), dressed)


def test_a_record_from_a_later_release_is_not_touched(scene):
    house()
    scaena.apply_look("golden-hour", **UNBUILT)
    scene["scaena_look"]["format"] = 99
    with pytest.raises(scaena.ScaenaError, match="format 99"):
        scaena.remove_look()


def test_shadows_fall_north_west_and_shade_is_twilight(scene):
    add("cube", size=4, location=(0, 0, 2))
    add("plane", size=9)
    add_camera((0, 0, 20), width=9)
    scaena.apply_look("golden-hour")
    pixels = render((64, 64), 8, "PNG")[..., :3]
    assert pixels[48:58, 6:16].mean() < 0.5 * pixels[6:16, 48:58].mean()
    add_camera((-10, 0, 2.5), (radians(90), 0, radians(-90)), 2.5)
    shade = render((32, 32), 16, "PNG")[8:24, 8:24, :3].mean(axis=(0, 1)) * 255
    assert (shade > np.array([0x2B, 0x33, 0x38]) - 6).all(), shade
    assert (shade < np.array([0x47, 0x3F, 0x40]) + 6).all(), shade


@pytest.mark.parametrize("size", [0.05, 1.0, 400.0])
@pytest.mark.parametrize("shape", [(96, 54), (54, 96)])
def test_a_scene_without_a_camera_is_framed_without_its_strays(scene, size, shape):
    house().scale = (size,) * 3
    add("cube", size=size * 0.2, location=(size * 90, 0, 0))
    scene.render.resolution_x, scene.render.resolution_y = shape
    scene.render.film_transparent = True
    scaena.apply_look("golden-hour", lens=False, atmosphere=False, floor=False, camera={"kind": "isometric"}, **UNBUILT)
    rows, columns = np.nonzero(render(shape, 1)[..., 3] > 0.5)
    assert min(rows.min(), columns.min(), shape[1] - 1 - rows.max(), shape[0] - 1 - columns.max()) >= 1
    assert max(np.ptp(rows) / shape[1], np.ptp(columns) / shape[0]) > 0.82


def test_the_terrain_is_well_framed_and_exposed():
    scene = open_scene(sample_data("scenes/terrain_no_uv/terrain.glb"))
    scaena.apply_look("golden-hour", atmosphere=False, camera={"kind": "isometric"}, **UNBUILT)
    scene.render.film_transparent = True
    pixels = render((96, 54), 4, "PNG")
    land = pixels[..., 3] > 0.9
    assert 0.2 < land.mean() < 0.6
    assert not (land[0].any() or land[-1].any() or land[:, 0].any() or land[:, -1].any())
    assert 0.25 < pixels[land, :3].mean() < 0.6


@pytest.mark.smoke
def test_the_saved_file_renders_the_same_without_the_add_on(tmp_path):
    own_scene()
    scaena.apply_look("golden-hour", **LEAN)
    expected = picture()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "shot.blend"))
    script = (
        "import bpy, sys; bpy.ops.wm.open_mainfile(filepath='shot.blend', use_scripts=False);"
        "bpy.context.scene.render.filepath = '//bare.png'; bpy.ops.render.render(write_still=True);"
        "assert 'scaena' not in sys.modules"
    )
    assert run_python("-c", script, cwd=tmp_path).returncode == 0
    assert np.array_equal(read_image(tmp_path / "bare.png"), expected)


def test_each_button_is_one_undo_step(addon):
    def state():
        ob = bpy.data.objects["House"]
        return (
            worn(ob),
            block_counts(),
            [len(slot.material.node_tree.nodes) for slot in ob.material_slots if slot.material],
        )

    bpy.context.view_layer.objects.active = ob = house()
    ob.select_set(True)
    bpy.ops.ed.undo_push()
    states = [state()]
    buttons = [
        ("apply_look", {"look": "golden-hour"}),
        ("remove_look", {}),
        ("assign_material", {"material": "marble"}),
        ("add_overlay", {"overlay": "moss"}),
        ("remove_overlay", {"overlay": "moss"}),
    ]
    for name, options in buttons:
        assert getattr(bpy.ops.scaena, name)("EXEC_DEFAULT", True, **options) == {"FINISHED"}
        assert state() != states[-1]
        states.append(state())
    for expected in reversed(states[:-1]):
        bpy.ops.ed.undo()
        assert state() == expected


def test_a_look_whose_parts_were_changed_by_hand_can_be_replaced(scene):
    own_scene()
    scaena.apply_look("swamp", effects=False, **UNBUILT)
    scene.objects["Scaena Sun"].data.type = "SPOT"
    del scene["scaena_fog_density"]
    scaena.refresh_look()
    assert scene.objects["Scaena Sun"].data.type == "SPOT"
    assert scene["scaena_fog_density"] > 0
    scaena.apply_look("swamp", effects=False, **UNBUILT)
    assert [ob.data.type for ob in scene.objects if ob.type == "LIGHT" and not ob.hide_render] == ["SUN"]


def test_a_display_without_agx_keeps_its_view(scene):
    house()
    scene.display_settings.display_device, scene.view_settings.view_transform = "Rec.2100-PQ", "ACES 2.0 - SDR"
    assert "no view named AgX" in scaena.apply_look("golden-hour", atmosphere=False).warnings[0]
    assert scene.view_settings.view_transform == "ACES 2.0 - SDR"


def test_what_is_added_under_a_looks_fog_stands_in_that_fog(scene):
    wall = add("cube", size=4)
    add_camera((0, -30, 0), (radians(90), 0, 0), 2)
    scaena.apply_look("swamp", effects=False, lens=False, distance_fog={"density": 1.0}, **UNBUILT)
    fog = render((8, 8), 1)[..., :3]
    scaena.assign_material(scaena.create_material("neon"), wall)
    plaque = scaena.add_plaque("I", wall=wall, location=(0, 0, 0), letter_height=0.4)
    assert np.allclose(render((8, 8), 1)[..., :3], fog, atol=1e-3)
    scaena.change_plaque(plaque, material="neon")
    assert np.allclose(render((8, 8), 1)[..., :3], fog, atol=1e-3)
