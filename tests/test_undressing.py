"""Remove gives each face its own material back, whatever was done to the slots, and leaves other scenes alone."""

import bpy
import numpy as np
import pytest
from helpers import save_and_reload
from look_scenes import LEAN, PLAIN, contents, house, kit_street, shot, worn
from test_user_work import select

import scaena
from scaena.demos._modelling import paint
from scaena.scene.looks import material_slots
from scaena.scene.ownership import is_material_override

# The first pair is treated, and the others are replaced, by the same overrides.
PAIRS = {
    "own": (("Red", (0.8, 0.1, 0.1)), ("Blue", (0.1, 0.1, 0.8))),
    "placeholders": (("Material", (0.5, 0.5, 0.5)), ("Clay", (0.2, 0.2, 0.2))),
    "one bare": (None, ("Clay", (0.2, 0.2, 0.2))),
}


def join(first, second):
    select(first, second)
    bpy.ops.object.join()


def boolean(first, second):
    select(first)
    modifier = first.modifiers.new("Cut", "BOOLEAN")
    modifier.object, modifier.material_mode = second, "TRANSFER"
    bpy.ops.object.modifier_move_to_index(modifier="Cut", index=0)
    bpy.ops.object.modifier_apply(modifier="Cut")


def separate(first, second):
    join(first, second)
    bpy.ops.mesh.separate(type="LOOSE")


def move_slots(first, second):
    join(first, second)
    first.active_material_index = len(first.material_slots) - 1
    bpy.ops.object.material_slot_move(direction="UP")


def convert(first, second):
    select(first, second)
    bpy.ops.object.convert(target="MESH")


def faces():
    found = (ob for ob in bpy.context.scene.objects if ob.type == "MESH")
    return sorted(
        (name or "", *np.round(ob.matrix_world @ face.center, 3))
        for ob in found
        for face, name in zip(ob.data.polygons, worn(ob), strict=True)
    )


@pytest.mark.parametrize("refresh", [False, True])
@pytest.mark.parametrize(
    ("edit", "pair"),
    [(edit, pair) for edit in (join, separate, move_slots, convert) for pair in PAIRS] + [(boolean, "own")],
)
def test_faces_end_as_they_would_without_a_look(tmp_path, edit, pair, refresh):
    results = []
    for look in (None, "wet-night"):
        bpy.ops.wm.read_factory_settings(use_empty=True)
        first, second = (house(material=each and paint(*each)) for each in PAIRS[pair])
        second.location = (1, 1, 1.5)
        if look:
            scaena.apply_look(look, **PLAIN)
        edit(first, second)
        save_and_reload(tmp_path / "edited.blend")
        bpy.data.orphans_purge(do_recursive=True)
        if look and refresh:
            dressed = faces()
            scaena.refresh_look()
            assert faces() == dressed or edit == boolean  # Refresh mends the slots that a Boolean has mixed up.
        assert scaena.remove_look().notes == []
        results.append(faces())
    assert results[0] == results[1]
    assert not [material.name for material in bpy.data.materials if is_material_override(material)]


@pytest.mark.parametrize("many", [500, 0])
@pytest.mark.parametrize("linked", [False, True])
@pytest.mark.parametrize("slot", [1, 2, 3])
def test_a_slot_may_be_moved(monkeypatch, many, linked, slot):
    monkeypatch.setattr(material_slots, "MANY", many)
    ob = house(material=paint("Material", (0.5, 0.5, 0.5)))
    ob.data.materials.append(None)
    ob.material_slots[1].link = "OBJECT" if linked else "DATA"
    ob.material_slots[1].material = paint("Clay", (0.2, 0.2, 0.2))
    ob.data.polygons[0].material_index = ob.data.polygons[5].material_index = 1
    before, slots = worn(ob), {(slot.link, slot.name) for slot in ob.material_slots}
    scaena.apply_look("golden-hour", **PLAIN)
    select(ob)
    ob.active_material_index = slot
    bpy.ops.object.material_slot_move(direction="UP")
    scaena.remove_look()
    assert worn(ob) == before
    assert len(ob.material_slots) == 2 and {slot.name for slot in ob.material_slots} == {name for _, name in slots}


@pytest.mark.quick
def test_splitting_a_mesh_leaves_its_other_users_as_they_look():
    first = house()
    first.data.materials.append(None)
    other = first.copy()
    other.material_slots[0].link = "OBJECT"
    other.material_slots[0].material = paint("Blue", (0.1, 0.1, 0.8))
    bpy.data.scenes.new("Other").collection.objects.link(other)
    held = contents()
    scaena.apply_look("golden-hour", **PLAIN)
    assert worn(other) == ["Blue"] * 8
    scaena.remove_look()
    assert contents() == held


@pytest.mark.smoke
@pytest.mark.parametrize("name", ["building_A", "Shed", "Scaena Floor"])
def test_an_appended_object_comes_alone_and_can_be_undressed(tmp_path, name):
    bpy.data.objects.remove(kit_street()[-1])
    house("Shed", paint("Clay", (0.2, 0.2, 0.2)))
    expected = worn(bpy.data.objects[name]) if name in bpy.data.objects else [None]
    scaena.apply_look("swamp", **LEAN)
    bpy.ops.wm.save_as_mainfile(filepath=(path := str(tmp_path / "source.blend")))
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.wm.append(directory=f"{path}/Object/", filename=name)
    assert bpy.data.scenes.keys() == ["Scene"]
    assert scaena.remove_look().summary == "Undressed 1 objects"
    assert worn(ob := bpy.data.objects[name]) == expected and not ob.modifiers


CHANGES = {
    "remove": scaena.remove_look,
    "another look": lambda scene: scaena.apply_look("golden-hour", scene, **LEAN),
    "sliders": lambda scene: scaena.change_look(scene, glow=0, wetness=0, sun=5, fog=3),
    "rig": lambda scene: scaena.set_rig("golden-hour", scene),
    "no rig": scaena.remove_rig,
    "no fog": scaena.remove_distance_fog,
    "lens": lambda scene: scaena.change_lens(scene, vignette=1),
}


@pytest.mark.parametrize("kind", ["FULL_COPY", "LINK_COPY"])
def test_no_change_in_a_scene_shows_in_its_copy(kind, tmp_path):
    def refresh(scene):
        scene.camera = scene.camera.copy()
        scene.camera.location.y -= 30
        scene.collection.objects.link(scene.camera)
        scaena.refresh_look(scene)

    def effect(scene):
        if kind == "FULL_COPY":
            scaena.change_effect(scene.objects["Scaena Lamp"], power=0)

    kit_street()
    house("Shed").location.x = -7
    bpy.ops.object.light_add(type="SUN")
    scaena.apply_look("wet-night", effects={"rain": False}, **LEAN)
    bpy.ops.scene.new(type=kind)
    bpy.ops.wm.save_as_mainfile(filepath=(path := str(tmp_path / "two.blend")))
    before = shot((32, 18), 1)
    for name, change in (CHANGES | {"refresh": refresh, "effect": effect}).items():
        bpy.ops.wm.open_mainfile(filepath=path)
        change(bpy.data.scenes["Scene"])
        assert np.array_equal(shot((32, 18), 1), before), name


@pytest.mark.smoke
@pytest.mark.parametrize("in_collection", [False, True])
def test_a_shared_sun_is_off_only_where_the_rig_is(scene, tmp_path, in_collection):
    kit_street()
    bpy.ops.object.light_add(type="SUN", rotation=(0.9, 0, 0))
    if in_collection:
        scene.collection.children.link(lights := bpy.data.collections.new("Lights"))
        scene.collection.objects.unlink(sun := bpy.context.object)
        lights.objects.link(sun)
    plain = shot()
    scaena.set_rig("night")
    rigged = shot()
    scaena.remove_rig()
    bpy.ops.scene.new(type="LINK_COPY")
    held = contents()
    scaena.set_rig("night", scene)
    save_and_reload(tmp_path / "two.blend")
    for name, expected in (("Scene", rigged), ("Scene.001", plain), ("Scene", rigged)):
        bpy.context.window.scene = bpy.data.scenes[name]
        assert np.array_equal(shot(), expected)
    scaena.remove_rig()
    assert np.array_equal(shot(), plain)
    assert contents() == held and not bpy.data.objects["Sun"].animation_data


def test_an_editor_lets_go_of_a_material_that_goes_with_the_look():
    ob = house()
    scaena.apply_look("golden-hour", **PLAIN)
    spaces = (area.spaces[0] for screen in bpy.data.screens for area in screen.areas)
    editor = next(space for space in spaces if space.type == "PROPERTIES")
    editor.pin_id = ob.active_material
    scaena.remove_look()
    assert not bpy.data.materials and editor.pin_id is None
