"""The user's own node materials as shaders, run against Cycles."""

# ruff: noqa: F811  Fixtures are imported, and then named as arguments.
import bpy
import numpy as np
import pytest
from helpers import add, add_camera, render
from node_cases import CASES, FAMILIES, at, tone
from shader_runs import BOUND, by_cycles, draw, errors, godot, language, run, run_glsl, run_osl  # noqa: F401
from shader_scenes import ROW, ball, images, material_of, on_cube  # noqa: F401

import scaena
from scaena.nodes.graph import Color, Float, Shader, Vector, node, shading
from scaena.nodes.targets.blender import sockets

CELL = 32  # Pixels for each ball.
SIZE = (48, 48)


def balls(family):
    add_camera(width=ROW * 2.4)
    names = [name for name in CASES if name.split()[0] == family]
    return {name: ball(material_of(CASES[name]()), index) for index, name in enumerate(names)}


def assert_all_close(expected, found, objects, record_property):
    worst = {name: errors(expected, found[name], ob)["color"] for name, ob in objects.items()}
    record_property("errors", worst)
    assert not {name: error for name, error in worst.items() if not error < BOUND}
    for name, ob in objects.items():
        assert expected["color"][expected["seen"][..., 0] == ob.pass_index].std(axis=0).max() > 0.02, name


@pytest.mark.parametrize("family", FAMILIES)
def test_each_node_matches_cycles(run, family, images, record_property):
    objects, size = balls(family), (CELL * ROW,) * 2
    found = {name: run(ob.active_material, ob, size) for name, ob in objects.items()}
    assert_all_close(by_cycles(size), found, objects, record_property)


@pytest.mark.parametrize("family", FAMILIES)
def test_each_node_matches_cycles_in_osl(family, images, tmp_path, record_property):
    objects, size = balls(family), (CELL * ROW,) * 2
    paths = {ob: tmp_path / f"{ob.pass_index}.osl" for ob in objects.values()}
    for ob, path in paths.items():
        scaena.write_shader(ob.active_material, path)
    assert_all_close(by_cycles(size), dict.fromkeys(objects, run_osl(paths, size)), objects, record_property)


def grouped(name, inputs, outputs):
    """A group of the user's, with its input node and its output node."""
    tree = bpy.data.node_groups.new(name, "ShaderNodeTree")
    for side, listed in (("INPUT", inputs), ("OUTPUT", outputs)):
        for label, kind in listed:
            tree.interface.new_socket(label, in_out=side, socket_type=f"NodeSocket{kind}")
    return tree, tree.nodes.new("NodeGroupInput"), tree.nodes.new("NodeGroupOutput")


def chain(tree, start, *steps):
    """Links new nodes in a row. A step is a kind of node or a group, the input to feed and the output to use."""
    for kind, into, out in steps:
        made = tree.nodes.new(kind if isinstance(kind, str) else "ShaderNodeGroup")
        if not isinstance(kind, str):
            made.node_tree = kind
        tree.links.new(start, made.inputs[into])
        start = made.outputs[out]
    return start


def tangled(name):
    """Groups in groups, a BSDF's colour through reroutes, muted nodes and links, and every implicit conversion."""
    inner, start, end = grouped(
        name, [(name, "Vector"), ("x", "Int"), ("x", "Bool")], [("at", "Color"), ("at", "Float")]
    )
    clouds = chain(inner, start.outputs[0], ("NodeReroute", 0, 0), ("ShaderNodeTexNoise", 0, 1))
    inner.links.new(start.outputs[1], clouds.node.inputs["Detail"])
    inner.links.new(start.outputs[2], clouds.node.inputs["Distortion"])
    clouds.node.label, inner.description, clouds.node.inputs["Scale"].default_value = name, name, 1.5
    for socket in end.inputs[:2]:
        inner.links.new(clouds, socket)
    outer, start, end = grouped(
        "Outer", [("Place", "Vector"), ("Depth", "Float"), ("Tint", "Color")], [("Out", "Color")]
    )
    used = chain(outer, start.outputs[0], (inner, 0, 0)).node
    for socket in used.inputs[1:]:
        outer.links.new(start.outputs[1], socket)
    blended = chain(outer, used.outputs[0], ("ShaderNodeMixRGB", 1, 0))
    outer.links.new(used.outputs[1], blended.node.inputs[0])
    outer.links.new(start.outputs[2], blended.node.inputs[2])
    outer.links.new(blended, end.inputs[0])
    material = bpy.data.materials.new(name)
    tree, bsdf = material.node_tree, material.node_tree.nodes["Principled BSDF"]
    steps = ("NodeReroute", 0, 0), (outer, 0, 0), ("ShaderNodeTexMagic", "Distortion", 0), ("ShaderNodeInvert", 1, 0)
    place = tree.nodes.new("ShaderNodeTexCoord").outputs["Object"]
    color = chain(tree, place, *steps[:2])
    color.node.inputs[2].default_value = (0.9, 0.3, 0.1, 1)
    depth = tree.nodes.new("ShaderNodeValue")
    depth.label, depth.outputs[0].default_value = name, 1.7
    tree.links.new(depth.outputs[0], color.node.inputs[1])
    skipped = chain(tree, color, steps[3])
    skipped.node.mute = True
    tree.links.new(skipped, bsdf.inputs["Base Color"])
    tree.links.new(color, bsdf.inputs["Roughness"])
    tree.links.new(chain(tree, place, ("ShaderNodeVectorMath", 0, 0)), bsdf.inputs["Metallic"])
    tree.links.new(chain(tree, color, steps[2]), bsdf.inputs["Coat Weight"]).is_muted = True
    return material


@pytest.mark.parametrize("name", ['x"; */ 9 ??/\n#include <é> \\', "float", "sc_noise3d"])
def test_groups_reroutes_and_muted_nodes_under_any_name(run, name):
    ob = on_cube(tangled(name), 1.5)
    assert max(errors(by_cycles(SIZE), run(ob.active_material, ob, SIZE), ob).values()) < BOUND


def test_any_name_is_text_in_osl(tmp_path):
    ob = on_cube(tangled('x"; */ 9 ??/\n#include <é> \\'), 1.5)
    scaena.write_shader(ob.active_material, path := tmp_path / "named.osl")
    assert errors(by_cycles(SIZE), run_osl({ob: path}, SIZE), ob)["color"] < BOUND


def test_a_wide_working_space_gives_rec709(draw, images, tmp_path):
    from scaena.nodes.targets.blender.working_space import pixels_to_rec709

    bpy.ops.wm.set_working_color_space(working_space="ACEScg")
    photo = CASES["image on the UV map"]()
    made = material_of(photo * node("ShaderNodeRGBToBW", {0: tone()}).out(Float) + photo * Color.of((0.5, 0.1, 0.3)))
    for material in (made, scaena.create_material("neon", gas="#20ff80")):
        ob = on_cube(material, 1.5)
        expected = by_cycles(SIZE)
        expected |= {name: pixels_to_rec709(expected[name]) for name in expected.keys() & {"color", "emission"}}
        scaena.write_shader(material, path := tmp_path / "wide.glsl")
        assert max(errors(expected, run_glsl(draw, path, ob, SIZE), ob).values()) < BOUND
        bpy.data.batch_remove([ob, material])
    assert "gas SCAENA_DEFAULT(vec3(0.01444" in path.read_text()


def test_mixed_shaders_inside_a_group_show_as_in_cycles(scene, draw, tmp_path):
    """Under an even white sky, a flat matt surface shows its colour plus its emission."""
    matt = [node("ShaderNodeBsdfDiffuse", {"Color": color}).out(Shader) for color in (tone(), (0.1, 0.5, 0.9))]
    glow = shading.emission(tone(0.3), 0.7)
    lit = node("ShaderNodeAddShader", {0: shading.mix_shaders(*matt, at().x + 0.5), 1: glow}).out(Shader)
    material = material_of(shading.mix_shaders(lit, glow, at().y * 0.4 + 0.4))
    holed, start, end = grouped("Holed", [("In", "Shader"), ("Hole", "Float")], [("Out", "Shader")])
    mixed = chain(holed, start.outputs[0], ("ShaderNodeMixShader", 1, 0))
    holed.links.new(start.outputs[1], mixed.node.inputs[0])
    holed.links.new(holed.nodes.new("ShaderNodeBsdfTransparent").outputs[0], mixed.node.inputs[2])
    holed.links.new(mixed, end.inputs[0])
    surface = material.node_tree.get_output_node("ALL").inputs[0]
    through = chain(material.node_tree, sockets.source(surface), (holed, 0, 0))
    through.node.inputs[1].default_value = 0.25
    material.node_tree.links.new(through, surface)
    ob, scene.world, scene.render.film_transparent = add("plane", material, size=2.2), bpy.data.worlds.new("Sky"), True
    scene.world.node_tree.nodes["Background"].inputs[0].default_value = (1, 1, 1, 1)
    scene.cycles.use_adaptive_sampling, scene.cycles.filter_width = False, 0.01
    scene.world.cycles.sampling_method = "NONE"
    add_camera()
    expected = render((8, 8), 1024)
    report = scaena.write_shader(material, path := tmp_path / "mixed.glsl")
    found = run_glsl(draw, path, ob, (8, 8))
    shown = np.dstack([(found["color"] + found["emission"]) * found["alpha"], found["alpha"]])
    assert abs(shown - expected).mean() < BOUND
    assert "merged into one" in report.warnings[0]


def test_an_overlay_on_a_diffuse_bsdf_brings_its_gloss(draw, tmp_path):
    ob = on_cube(material_of(node("ShaderNodeBsdfDiffuse").out(Shader)), 1.5)
    scaena.make_wet(ob.active_material)
    scaena.write_shader(ob.active_material, path := tmp_path / "wet.glsl")
    found = run_glsl(draw, path, ob, (8, 8))
    assert found["roughness"][4, 4] < 0.1 and found["specular"][4, 4] > 0.2 and found["color"][4, 4, 0] < 0.6


def test_what_no_channel_holds_is_a_warning(tmp_path):
    bsdf = node("ShaderNodeBsdfPrincipled", {"Sheen Weight": 0.5, "Subsurface Weight": at().x})
    report = scaena.write_shader(material_of(bsdf.out(Shader)), tmp_path / "glass.hlsl")
    assert report.warnings == ["Case: A shader has no channel for its subsurface, sheen"]


def looped():
    material = material_of(at() * 2.0 + at().x)
    first, last = (each for each in material.node_tree.nodes if each.type in ("SEPXYZ", "VECT_MATH"))
    material.node_tree.links.new(last.outputs[0], first.inputs[0])
    return material


def emptied():
    material = bpy.data.materials.new("Empty")
    material.node_tree.nodes.clear()
    return material


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (
            lambda: node("ShaderNodeTexMagic").out(Color) * node("ShaderNodeAmbientOcclusion").out(Float, "AO"),
            "the Magic Texture node in material 'Case'; the Ambient Occlusion node in material 'Case'$",
        ),
        (lambda: shading.coordinates("Window"), r"Texture Coordinate node \(its Window output\)"),
        (lambda: node("ShaderNodeNewGeometry").out(Float, "Pointiness"), r"Geometry node \(its Pointiness output\)"),
        (lambda: shading.transform(at(), "POINT", "WORLD", "CAMERA"), r"\(convert to CAMERA\)"),
        (lambda: node("ShaderNodeTexImage").out(Color), r"Image Texture node \(no image\)"),
        (lambda: shading.image(bpy.data.images.new("Tiles", 4, 4, tiled=True)), "'Tiles', whose source is tiled"),
        (lambda: node("ShaderNodeTexNoise", texture_mapping__scale=(2, 1, 1)).out(Float), "Texture Mapping"),
        (lambda: node("ShaderNodeAttribute", attribute_type="OBJECT").out(Vector, 1), "attribute type OBJECT"),
        (lambda: node("ShaderNodeBsdfGlass").out(Shader), "the Glass BSDF node in material 'Case'"),
        (looped, "a loop of links"),
        (emptied, "'Empty' has no surface shader"),
    ],
)
def test_anything_else_is_named(make, message, tmp_path):
    made = make()
    with pytest.raises(scaena.ScaenaError, match=message):
        scaena.write_shader(made if isinstance(made, bpy.types.Material) else material_of(made), tmp_path / "a.glsl")
    assert not list(tmp_path.iterdir())
