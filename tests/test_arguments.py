"""An argument of the wrong kind gets one clear error, whichever call it is given to, and changes nothing."""

import bpy
import pytest
from helpers import add, add_camera, block_counts, read_image

import scaena
from scaena import ScaenaError

TAKING_A_PATH = {
    "look": scaena.apply_look,
    "lens": scaena.set_lens,
    "rig": scaena.set_rig,
    "render": scaena.render,
    "source": lambda path: scaena.grade_image(path, "out.png"),
    "cube": lambda path: scaena.save_cube(path, "night"),
    "jobs": scaena.run_batch,
    "bundle": lambda path: scaena.write_openjd("jobs.toml", path),
    "tile": lambda path: scaena.bake_tile("neon", path),
    "library": scaena.build_asset_library,
    "shader": lambda path: scaena.write_osl("neon", path),
}


@pytest.mark.parametrize("call", TAKING_A_PATH)
def test_what_is_no_path(call):
    for path in (None, 3, "a\0.toml"):
        with pytest.raises(ScaenaError, match="Expected a name or a path"):
            TAKING_A_PATH[call](path)


@pytest.mark.quick
def test_a_name_that_is_too_long():
    with pytest.raises(ScaenaError, match="Cannot read"):
        scaena.apply_look("x" * 5000 + ".toml")


def test_a_tilde_that_is_nobodys_home_is_part_of_the_name(scene, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "~draft.cube").write_text("LUT_1D_SIZE 2\n0 0 0\n1 1 1\n")
    (tmp_path / "~draft.toml").write_text('[lens]\nlut = "~draft.cube"')
    scaena.apply_look("~draft.toml")
    assert scaena.lens_settings()["parameters"]["lut"] == str(tmp_path / "~draft.cube")
    scaena.render("~draft.png", size=(4, 4), samples=1, engine="cycles")
    scaena.grade_image("~draft.png", "~graded.png")
    assert (tmp_path / "~graded.png").exists()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda ob, material: scaena.apply_look("swamp", scene="Scene"), "Expected a scene"),
        (lambda ob, material: scaena.create_material([]), "Unknown material"),
        (lambda ob, material: scaena.add_overlay(material, []), "Unknown overlay"),
        (lambda ob, material: scaena.assign_material(material, "Cube"), "Expected an object, not 'Cube'"),
        (lambda ob, material: scaena.assign_material(material, [ob, None]), "Expected an object, not None"),
        (lambda ob, material: scaena.paint_layer("Cube", "moss"), "Expected an object"),
        (lambda ob, material: scaena.use_osl("travertine"), "Expected a surface material"),
        (lambda ob, material: scaena.add_effect("embers", on=ob, source=ob), "another object"),
        (lambda ob, material: scaena.render("out.png", size=64), "WIDTHxHEIGHT"),
        (lambda ob, material: scaena.render("out.png", size=(8, 8, 8)), "WIDTHxHEIGHT"),
    ],
)
def test_a_wrong_kind_of_thing(call, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ob, material = add("cube"), bpy.data.materials.new("Mine")
    before = block_counts()
    with pytest.raises(ScaenaError, match=message):
        call(ob, material)
    assert (block_counts(), list(ob.material_slots), list(ob.modifiers)) == (before, [], [])


@pytest.mark.quick
def test_a_size_may_be_written_as_on_the_command_line(scene, tmp_path):
    add_camera()
    scene.cycles.use_denoising = False
    scaena.render(tmp_path / "out.png", size="64x48", samples=1, engine="cycles")
    assert read_image(tmp_path / "out.png").shape[:2] == (48, 64)
