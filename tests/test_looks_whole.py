"""Each look as a whole: its size, its sliders, its file, and what is left when it goes."""

import tomllib
from random import Random

import bpy
import numpy as np
import pytest
from helpers import add, read_image, run_python, save_and_reload
from look_scenes import BY_SLOPE, LEAN, PLAIN, UNBUILT, contents, everything, house, kit_street, shot, worn

import scaena
from scaena.cli import main
from scaena.demos._modelling import paint
from scaena.presets import writing
from scaena.scene.looks.reading import read_look

LOOKS = ("golden-hour", "wet-night", "swamp")


@pytest.mark.smoke
def test_switch_save_reload_remove_leaves_nothing(tmp_path):
    everything()
    before, held = shot(file_format="PNG"), contents()
    scaena.apply_look("swamp", **LEAN)
    swamp = contents()
    for look in ("golden-hour", "wet-night"):
        scaena.apply_look(look, **LEAN)
    assert abs(shot(file_format="PNG") - before).mean() > 0.03
    assert [slot.name for slot in bpy.data.scenes["Other"].objects[0].material_slots if slot.name != "Kit"] == []
    save_and_reload(tmp_path / "night.blend")
    scaena.apply_look("swamp", **LEAN)
    assert contents() == swamp
    save_and_reload(tmp_path / "swamp.blend")
    scaena.remove_look()
    assert contents() == held
    assert np.array_equal(shot(file_format="PNG"), before)


def test_undo_and_redo_after_each_step(addon):
    everything()
    bpy.ops.object.select_all(action="DESELECT")
    bpy.data.objects["Cube"].select_set(True)
    bpy.ops.ed.undo_push()
    states = [contents()]
    steps = [("apply_look", {"look": "wet-night"}), ("set_role", {"role": "neon"}), ("apply_look", {"look": "swamp"})]
    for name, options in (*steps, ("remove_look", {})):
        assert getattr(bpy.ops.scaena, name)("EXEC_DEFAULT", True, **options) == {"FINISHED"}
        states.append(contents())
        for step, expected in ((bpy.ops.ed.undo, states[-2]), (bpy.ops.ed.redo, states[-1])):
            step()
            assert contents() == expected != states[-2 if expected is states[-1] else -1]


def test_undo_in_edit_mode(addon):
    bpy.context.view_layer.objects.active = house()
    bpy.ops.ed.undo_push()
    held = contents()
    bpy.ops.object.mode_set("EXEC_DEFAULT", True, mode="EDIT")
    bpy.ops.ed.undo_push()
    bpy.ops.scaena.apply_look("EXEC_DEFAULT", True, look="golden-hour")
    bpy.ops.ed.undo()
    bpy.ops.object.mode_set(mode="OBJECT")
    assert contents() == held


@pytest.mark.parametrize("kind", ["EMPTY", "LINK_COPY", "FULL_COPY"])
def test_a_look_in_a_copy_of_the_scene_leaves_the_original_alone(scene, kind):
    kit_street()
    scaena.apply_look("wet-night", textured=False, floor=False, effects={"rain": False})
    before = shot()
    bpy.ops.scene.new(type=kind)
    scaena.apply_look("golden-hour", scene=next(each for each in bpy.data.scenes if each != scene))
    bpy.context.window.scene = scene
    assert np.array_equal(shot(), before)


@pytest.mark.smoke
def test_many_meshes_and_none_at_all(scene):
    assert "0 objects dressed" in scaena.apply_look("swamp", atmosphere=False).summary
    scaena.remove_look()
    first = house(material=paint("Fresco", (0.6, 0.1, 0.1)))
    scaena.set_role(first, "roof", [4, 5])
    scaena.set_role(first, "wall", [0])
    for step in range(1, 520):
        scene.collection.objects.link(ob := bpy.data.objects.new("Hut", first.data.copy()))
        ob.location.x = 5 * step
    bare = house("Bare")
    held = contents()
    scaena.apply_look("golden-hour", **PLAIN, wall={"grounding": False, "edges": False})
    assert worn(bare) == ["travertine"] * 4 + ["terracotta"] * 4
    expected = ("travertine", *["Fresco"] * 3, *["terracotta"] * 2, *["Fresco"] * 2)
    assert {tuple(worn(ob)) for ob in scene.objects if ob.type == "MESH" and ob != bare} == {expected}
    scaena.remove_look()
    assert contents() == held and bpy.context.preferences.edit.material_link == "OBDATA"


def test_deleted_and_copied_effects_do_not_trouble_remove(scene):
    kit_street()
    held = contents()
    scaena.apply_look("wet-night", textured=False)
    bpy.data.objects.remove(scene.objects["Scaena Rain"])
    scene.objects["Scaena Lamp"].users_collection[0].objects.unlink(scene.objects["Scaena Lamp"])
    scene.objects["Scaena Pink"].users_collection[0].objects.link(mine := scene.objects["Scaena Pink"].copy())
    scaena.remove_look()
    assert mine.name in scene.objects and not mine.animation_data
    scaena.remove_effect(mine)
    assert {key for key in contents() if key[0] == "OBJECT" and bpy.data.objects[key[1]].users_scene} <= held.keys()


def test_linked_data_is_reported_and_never_changed(tmp_path):
    kit_street()
    bpy.data.libraries.write(str(tmp_path / "kit.blend"), {bpy.data.objects["streetlight"]})
    bpy.ops.wm.read_factory_settings(use_empty=True)
    with bpy.data.libraries.load(str(tmp_path / "kit.blend"), link=True) as (source, target):
        target.objects = source.objects
    bpy.context.scene.collection.objects.link(target.objects[0])
    local = add("cube", material=bpy.data.materials["Kit"], location=(9, 0, 1))
    held = {key: parts for key, parts in contents().items() if key[1] in ("Kit", "streetlight")}
    report = scaena.apply_look("wet-night", **PLAIN)
    assert "Linked from a library, so not dressed: streetlight" in report.warnings
    assert held.items() <= contents().items() and not local.active_material.library
    assert "Lamp lights: 1" in report.notes


@pytest.mark.parametrize("look", ["wet-night", "swamp"])
def test_a_toy_and_a_giant_look_like_life(look):
    pictures = []
    for size in (1.0, 0.07, 70.0):
        bpy.ops.wm.read_factory_settings(use_empty=True)
        kit_street(size)
        scaena.apply_look(look, lens=False, **UNBUILT)
        pictures.append(shot((32, 18), 8, "PNG").reshape(3, 6, 4, 8, 3).mean(axis=(1, 3)))
    assert max(abs(other - pictures[0]).mean() for other in pictures[1:]) < 0.04


def test_the_scene_units_set_the_size_of_stones(scene):
    pictures, scene.render.resolution_x = [], scene.render.resolution_y
    for scale in (1.0, 0.01):
        scene.unit_settings.scale_length = scale
        wall = house()
        wall.scale = (1 / scale,) * 3
        scaena.apply_look("golden-hour", **PLAIN, wall={"grounding": False, "edges": False})
        pictures.append(shot((48, 48), 4, "PNG"))
        scaena.remove_look()
        bpy.data.objects.remove(wall)
    assert abs(pictures[0] - pictures[1]).mean() < 0.01


def test_each_slider_steers_the_picture_also_without_the_add_on(scene, tmp_path):
    kit_street()
    scaena.apply_look(
        "wet-night", lens=False, sun={"strength": 3, "azimuth": 180}, distance_fog={"density": 0.04}, **UNBUILT
    )
    full = shot(file_format="PNG")
    for name in ("wetness", "fog", "glow", "sun"):
        scaena.change_look(**{name: 0})
        assert abs(shot(file_format="PNG") - full).mean() > 0.004, name
        scaena.change_look(**{name: 1})
    assert np.array_equal(shot(file_format="PNG"), full)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "shot.blend"))
    scaena.change_look(wetness=0.3, fog=0.5, glow=2, sun=0.2)
    script = (
        "import bpy; bpy.ops.wm.open_mainfile(filepath='shot.blend', use_scripts=False); scene = bpy.context.scene\n"
        "for name, value in dict(wetness=0.3, fog=0.5, glow=2.0, sun=0.2).items():\n"
        "    scene['scaena_master_' + name] = value\n"
        "scene.render.filepath = '//bare.png'; bpy.ops.render.render(write_still=True)"
    )
    assert run_python("-c", script, cwd=tmp_path).returncode == 0
    assert np.array_equal(read_image(tmp_path / "bare.png")[..., :3], shot(file_format="PNG"))
    with pytest.raises(scaena.ScaenaError, match="did you mean 'wetness'"):
        scaena.change_look(wetnes=1)


def test_a_saved_look_gives_the_same_picture_in_a_fresh_scene(scene, tmp_path):
    building, *_ = kit_street(0.2)
    house("Shed").scale = (0.2,) * 3
    scaena.set_role(building, "neon", [7])
    scaena.apply_look("wet-night", **BY_SLOPE, **{"effects.rain": False})
    plain = shot(file_format="PNG")
    scaena.change_look(glow=2, wetness=0.5)
    scaena.change_lens(vignette=0.9)
    scaena.change_material(bpy.data.materials["Scaena Wall"], course_height=0.9)
    scaena.change_effect(scene.objects["Scaena Pink"], color="#00ff00", radius=0.1)
    scaena.set_distance_fog(0.2)
    scene.objects["Scaena Sun"].data.energy = 2
    bpy.data.objects.remove(scene.objects["Scaena Cyan"])
    edited = shot(file_format="PNG")
    scaena.save_look(tmp_path / "mine.toml")
    bpy.ops.wm.read_factory_settings(use_empty=True)
    kit_street(0.2)
    house("Shed").scale = (0.2,) * 3
    scaena.apply_look(tmp_path / "mine.toml")
    assert abs(shot(file_format="PNG") - edited).mean() < 0.1 * abs(plain - edited).mean()
    assert read_look(tmp_path / "mine.toml", {}).materials["wall"].values["course_height"] == pytest.approx(0.9)


def test_a_look_extends_another_and_switches_parts_off(scene, tmp_path):
    (tmp_path / "base.toml").write_text(
        'extends = "Swamp"\natmosphere = false\nbuild = false\n[facade]\nmaterial = "Marble"'
    )
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub" / "mine.toml").write_text('Extends = "../base.toml"\nfloor = false\n[SUN]\nstrength = 9')
    ob = house("Shed")
    scaena.apply_look(tmp_path / "sub" / "mine.toml")
    assert worn(ob) == ["marble"] * 4 + ["junk"] * 4
    assert sorted(scene.objects.keys()) == ["Scaena Camera", "Scaena Sun", "Shed"] and "scaena_fog" not in scene
    assert scene.objects["Scaena Sun"].data.energy == 9


def test_the_command_saves_a_look(tmp_path):
    house()
    bpy.ops.wm.save_as_mainfile(filepath=str(source := tmp_path / "in.blend"))
    changes = ["--set", "atmosphere=off", "--set", "masters.sun=2", "--save-look", str(tmp_path / "mine.toml")]
    assert main(["apply", str(source), "--look", "swamp", "-o", str(tmp_path / "out.blend"), *changes]) == 0
    look = read_look(tmp_path / "mine.toml", {})
    assert look.settings["masters"]["sun"] == 2 and not look.effects and "wall" in look.materials


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("extends = 'mine.toml'", "extends itself"),
        ("extends = 'wet-nihgt'", "did you mean 'wet-night'"),
        ("extends = 3", "extends must be a name"),
        ("atmosphere = 'thick'", "atmosphere must be true or false"),
        ("[effects.rian]", "effects.rian: Unknown effect 'rian'; did you mean 'rain'"),
        ("[effects.rain]\nradios = 1", "effects.rain: Unknown parameter 'radios'; did you mean 'radius'"),
        ("[effects.rain]\nat = [1, 2]", "at must be three numbers"),
        ("[glow.wall]", "Unknown role in glow 'wall'.*Choices: headlight, lamp"),
        ("[glow.neon]\nbrightness = -1", "glow.neon: brightness must be a number from 0"),
        ("[textured.road]\nwett = {}", "textured.road 'wett'; did you mean 'wet'"),
        ("[textured]\nwet = 1", "textured.wet must be a table"),
        ("[[assign]]\ncolor = '#ffffff'", "assign 1 needs a role: keep, wall"),
        ("[[assign]]\nrole = 'windw'", "assign 1: Unknown role 'windw'; did you mean 'window'"),
        ("[[assign]]\nrole = 'window'\nfaces = 'all'", "faces must be a list of face numbers"),
        ("[assign]\nrole = 'window'", r"under \[\[assign\]\]"),
        ("[masters]\nwetness = 2", "wetness must be a number from 0 to 1"),
    ],
)
def test_a_mistake_is_named_with_its_key(tmp_path, text, message):
    (path := tmp_path / "mine.toml").write_text(text)
    with pytest.raises(scaena.ScaenaError, match=message):
        read_look(path, {})


def test_any_tables_survive_being_written():
    dice = Random(1)

    def text():
        return "".join(dice.choices('a.B "\\\n\t\x00\x7f[]=#é😀', k=dice.randint(0, 6)))

    def table(depth):
        values = [
            text,
            lambda: dice.randint(-9, 9),
            lambda: dice.random() < 0.5,
            lambda: [dice.randint(0, 9) / 4],
            list,
        ]
        values += [lambda: table(depth - 1), lambda: [table(depth - 1), table(depth - 1)]] if depth else []
        return {text(): dice.choice(values)() for _ in range(dice.randint(0, 4))}

    for tables in (table(3) for _ in range(200)):
        assert tomllib.loads(writing.dumps(tables)) == tables


@pytest.mark.parametrize("look", LOOKS)
def test_each_look_exports_baked(tmp_path, look):
    kit_street()
    house("Shed").location.x = -8
    scaena.apply_look(look, **BY_SLOPE, **({"effects.debris.density": 0.02} if look == "swamp" else {}))
    overrides = [material.name for material in bpy.data.materials if "scaena_outfit" in material]
    report = scaena.export_gltf(tmp_path / "out.glb", texture_size=128, samples=1)
    assert "Scaena Wall" in overrides
    assert not [line for line in report.warnings for name in overrides if f"{name!r} is not baked" in line]
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=str(tmp_path / "out.glb"))
    wall = bpy.data.objects["Shed"].material_slots[0].material.node_tree.nodes
    assert max(np.std(node.image.pixels[:][::4]) for node in wall if node.type == "TEX_IMAGE") > 0.01
