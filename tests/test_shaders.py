"""Our materials and overlays as shaders, run against Cycles."""

# ruff: noqa: F811  Fixtures are imported, and then named as arguments.
import re

import bpy
import numpy as np
import pytest
from helpers import add, run_python
from shader_runs import (  # noqa: F401
    BOUND,
    by_cycles,
    draw,
    errors,
    godot,
    godot_server,
    language,
    run,
    run_glsl,
    run_godot,
    run_hlsl,
    run_osl,
    tool,
)
from shader_scenes import images, on_cube  # noqa: F401
from swatches import random_values

import scaena
from scaena.cli import main
from scaena.core.srgb import encoded
from scaena.nodes.surface.definitions import (
    all_definitions,
    find_definition,
    material_names,
)
from scaena.nodes.surface.recipes import recipe
from scaena.nodes.targets.blender import assembly, sockets
from scaena.nodes.targets.blender.patches import distance_fog

SIZE = (64, 64)
SUFFIXES = (".glsl", ".gdshader", ".hlsl", ".osl")


def assert_close(found, record_property):
    record_property("errors", found)
    assert found and max(found.values()) < BOUND, found


@pytest.mark.parametrize("seed", [None, 11])
@pytest.mark.parametrize("name", all_definitions())
def test_the_channels_match_cycles(run, name, seed, record_property):
    """At its defaults a shader is composed from its name. At random values it is read back from Blender."""
    is_overlay = name not in material_names()
    values = {} if seed is None else random_values(find_definition(name), seed)
    if is_overlay:
        material = bpy.data.materials.new("Plain")
        material.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = (0.5029, 0.5029, 0.5029, 1)
        scaena.add_overlay(material, find_definition(name).name, **values)
    else:
        material = scaena.create_material(name, **values)
    ob = on_cube(material, {"edges": 0.5, "window": 9.0, "backdrop": 20.0}.get(name, 1.5))
    expected, found = by_cycles(SIZE), run(name if seed is None else material, ob, SIZE)
    assert max(values[expected["seen"][..., 0] == 1].std(axis=0).max() for values in expected.values()) > 0.005
    assert expected.keys() - found.keys() <= {"height", "anisotropy"}
    assert_close(errors(expected, found, ob), record_property)


def test_a_stack_of_overlays_on_a_pattern_that_moves_with_its_object(run, record_property):
    values = {"mapping": "object", "seed": 3, "wet": {"wetness": 0.6}, "moss": {"coverage": 0.3}}
    values |= {"grime": {}, "edges": {"width": 0.1}, "grounding": {}}
    ob = on_cube(scaena.create_material("bronze", **values), 1.5)
    painted = ob.data.attributes.new("scaena_moss", "FLOAT", "POINT")
    painted.data.foreach_set("value", np.linspace(0, 1, 8))
    assert_close(errors(by_cycles(SIZE), run("bronze", ob, SIZE, **values), ob), record_property)


def test_osl_holds_the_overlays_too(tmp_path):
    values = {"mapping": "uv", "moss": {}, "wet": {}}
    ob = on_cube(scaena.create_material("travertine", **values), 1.5)
    ob.modifiers.clear()
    scaena.write_shader("travertine", path := tmp_path / "stone.osl", **values)
    assert errors(by_cycles(SIZE), run_osl({ob: path}, SIZE), ob)["color"] < BOUND


@pytest.mark.smoke
def test_unreals_body_with_its_axes_centimetres_and_images(draw, images, tmp_path):
    material = scaena.create_material("cobblestone", mapping="object", wet={"mask": bpy.data.images["data.png"]})
    ob = on_cube(material, 1.5)
    scaena.write_shader(material, path := tmp_path / "street.hlsl")
    assert max(errors(by_cycles(SIZE), run_hlsl(draw, path, ob, SIZE, "unreal"), ob).values()) < BOUND


def test_an_image_parameter_becomes_a_sampler(draw, images, tmp_path):
    values = {"picture": bpy.data.images["photo.png"], "picture_size": 0.7}
    ob = on_cube(scaena.create_material("neon", **values), 1.5)
    count = len(bpy.data.images)
    report = scaena.write_shader("neon", path := tmp_path / "sign.glsl", **values | {"picture": tmp_path / "photo.png"})
    assert "photo.png" in report.notes[0] and len(bpy.data.images) == count
    bpy.data.images["photo.png"].name = "picture"
    assert errors(by_cycles(SIZE), run_glsl(draw, path, ob, SIZE), ob)["emission"] < BOUND


def test_a_tile_can_be_read_back(draw, tmp_path):
    ob = on_cube(assembly.assemble(recipe("foliage", {}), period=1.0), 1.5)
    scaena.write_shader(ob.active_material, path := tmp_path / "tile.glsl")
    assert max(errors(by_cycles(SIZE), run_glsl(draw, path, ob, SIZE), ob).values()) < BOUND


def test_godots_compatibility_renderer_shows_the_same_colour(tmp_path):
    ob = on_cube(scaena.create_material("marble"), 1.5)
    scaena.write_shader("marble", path := tmp_path / "marble.gdshader")
    with godot_server("gl_compatibility") as server:
        shown = run_godot(server, path, ob, SIZE, as_displayed=True)
    expected = by_cycles(SIZE)
    assert abs(shown - encoded(expected["color"]))[expected["seen"][..., 0] == 1].mean() < BOUND


@pytest.mark.smoke
def test_a_looks_material_is_read_as_it_is_keyed_and_driven(scene, draw, tmp_path):
    ob = on_cube(bpy.data.materials.new("Wall"), 3.0)
    ob.name = "Wall"
    scaena.apply_look("wet-night", floor=False, lens=False, build=False)
    scene.camera = next(each for each in scene.objects if each.type == "CAMERA" and each.data.type == "ORTHO")
    material = next(slot.material for slot in ob.material_slots if assembly.definition_of(slot.material))
    for each in scene.objects:
        each.hide_render = each != ob
    for slot in ob.material_slots:
        slot.material = material
    assert distance_fog.is_on(material)
    seed = sockets.port(assembly.main_node(material).inputs, "seed")
    for frame, seed.default_value in ((1, 0), (21, 20)):
        seed.keyframe_insert("default_value", frame=frame)
    scene.frame_set(11)
    scaena.change_look(wetness=0.5)
    scaena.write_shader(material, path := tmp_path / "wall.glsl")
    assert "uniform float seed SCAENA_DEFAULT(10.0);" in path.read_text()
    assert max(errors(by_cycles(SIZE), run_glsl(draw, path, ob, SIZE), ob).values()) < BOUND


def test_scripts_that_stand_in_for_the_nodes_change_nothing(scene, draw, tmp_path):
    scene.render.engine = "CYCLES"
    ob = on_cube(scaena.create_material("neon", grime={}), 1.5)
    expected = by_cycles(SIZE)
    assert not scaena.use_osl(ob.active_material).warnings
    scaena.write_shader(ob.active_material, path := tmp_path / "neon.glsl", **{"grime.coverage": 0.5, "seed": 0})
    assert max(errors(expected, run_glsl(draw, path, ob, SIZE), ob).values()) < BOUND


def test_displacement_becomes_a_bump(draw, tmp_path):
    ob = on_cube(scaena.create_material("timber", wet={}), 1.5)
    report = scaena.write_shader(
        scaena.create_material("timber", wet={}, displacement=True), path := tmp_path / "a.glsl"
    )
    assert "displacement is a bump" in report.warnings[0]
    found = errors(by_cycles(SIZE), run_glsl(draw, path, ob, SIZE), ob)
    assert found["normal"] < BOUND and found["height"] < BOUND


def test_the_reflectance_follows_the_bsdf(run):
    ob = on_cube(scaena.create_material("stream"), 1.5)
    found = run("stream", ob, (8, 8))
    assert found["specular"][4, 4] * 0.08 == pytest.approx(((1.33 - 1) / (1.33 + 1)) ** 2, rel=0.01)


@pytest.mark.quick
@pytest.mark.quick
def test_composing_and_writing_need_no_blender():
    code = """
import sys
sys.modules["bpy"] = None
from scaena.nodes.surface.compose import compose
from scaena.nodes.surface.recipes import recipe
from scaena.nodes.targets.glsl import glsl, godot, hlsl
from scaena.nodes.targets.osl.shaders import osl
surface = compose(recipe("junk", {"moss.coverage": 0.125, "mapping": "object"}))
print(*("0.125" in target(surface) for target in (glsl.glsl, godot.godot, hlsl.hlsl, osl)))
"""
    done = run_python("-c", code)
    assert done.stdout == "True True True True\n", done.stderr


def test_the_glsl_is_valid_for_webgl_and_two_hlsl_files_fit_in_one_shader(tmp_path):
    scaena.write_shader("wet-asphalt", path := tmp_path / "road.glsl", moss={})
    body = "out vec4 shown; void main() { ScaenaPoint at; shown = vec4(scaena_surface(at).normal, 1.0); }"
    for version in ("300 es", "330 core"):
        (whole := tmp_path / "whole.frag").write_text(f"#version {version}\n{path.read_text()}{body}")
        assert "ERROR" not in tool("glslangValidator", whole)
    texts = [
        scaena.write_shader(name, tmp_path / "a.hlsl") and (tmp_path / "a.hlsl").read_text()
        for name in ("marble", "neon", "neon")
    ]
    (both := tmp_path / "both.hlsl").write_text("".join(texts) + "float4 main() : SV_Target { return 1.0; }")
    assert "ERROR" not in tool(
        "glslangValidator", "-D", "-V", "-S", "frag", "-e", "main", "-o", tmp_path / "both.spv", both
    )


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.quick
def test_the_command_and_the_button_write_the_same_file(addon, suffix, tmp_path):
    add("cube", material := scaena.create_material("marble", vein_spacing=0.625))
    paths = [tmp_path / f"{name}{suffix}" for name in ("python", "button", "command", "named")]
    scaena.write_shader(material, paths[0])
    assert bpy.ops.scaena.save_shader(filepath=str(tmp_path / "button"), language=suffix) == {"FINISHED"}
    material.use_fake_user = True
    sockets.port(assembly.main_node(material).inputs, "vein_spacing").default_value = 2.0
    bpy.ops.wm.save_as_mainfile(filepath=str(source := tmp_path / "in.blend"))
    change = ["--set", "vein_spacing=0.625"]
    assert main(["shader", "Marble", "--from", str(source), "-o", str(paths[2]), *change]) == 0
    assert main(["shader", "marble", "-o", str(paths[3]), *change]) == 0
    texts = [path.read_text(encoding="utf-8") for path in paths]
    assert texts[0] == texts[1] == texts[2]
    for text in texts:
        assert re.search(r"vein_spacing\b.*0\.625", text) and "SPDX-License-Identifier: MIT-0" in text
        assert "GPL" not in text


@pytest.mark.parametrize(
    ("material", "name", "values", "message"),
    [
        ("marbel", "a.glsl", {}, "Unknown material or overlay 'marbel'; did you mean 'marble'"),
        ("marble", "a.frag", {}, "must end in .glsl, .gdshader, .hlsl, .osl"),
        ("marble", "a.hlsl", {"vein_spacing": -1}, "vein_spacing must be a number from"),
        ("moss", "a.osl", {"cover": 1}, "did you mean 'coverage'"),
        ("junk", "a.glsl", {"photo": "absent.png"}, "Cannot read absent.png"),
        (None, "a.glsl", {}, "Expected a surface material, not None"),
        (lambda: scaena.create_material("marble"), "a.glsl", {"sead": 1}, "did you mean 'seed'"),
        (lambda: scaena.create_material("marble"), "a.glsl", {"seed": 0.5}, "Marble: seed must be a whole number"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(material, name, values, message, tmp_path):
    with pytest.raises(scaena.ScaenaError, match=message):
        scaena.write_shader(material() if callable(material) else material, tmp_path / name, **values)
    assert not list(tmp_path.iterdir())
