"""Each test does the same in a Rec.709 file and in a wider working space, and compares what a user would get."""

import json
import tomllib

import bpy
import numpy as np
import pytest
from helpers import add, add_camera, read_image, render, save_and_reload
from lens_plates import decoded, display_colors, levels, light, use_plate

import scaena
from scaena import ScaenaError
from scaena.core.parameters import linear
from scaena.export.check import check_gltf
from scaena.export.glb import Glb
from scaena.nodes.surface.definitions import all_definitions, material_names
from scaena.nodes.targets.blender import emit, scripts, sockets
from scaena.nodes.targets.blender.assembly import group_node, main_node, recipe_of
from scaena.presets import cube

# From Linear Rec.709, as ACES and ITU-R BT.2087 give them.
TO_ACESCG = np.array([[0.6131, 0.3395, 0.0474], [0.0702, 0.9164, 0.0134], [0.0206, 0.1096, 0.8698]])
TO_REC2020 = np.array([[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.0880, 0.8956]])
ORANGE = "#ff5010"


def convert(space="ACEScg"):
    bpy.ops.wm.set_working_color_space(working_space=space, convert_colors=True)


def in_both(make, use=lambda made: made, late=False, space="ACEScg"):
    """`use(make())` in Rec.709 and in another space, which with `late` is chosen between the two."""
    results = []
    for wide in (False, True):
        bpy.ops.wm.read_factory_settings(use_empty=True)
        if wide and not late:
            convert(space)
        made = make()
        if wide and late:
            convert(space)
        results.append(use(made))
    return results


def shown(size=24):
    bpy.context.scene.view_settings.view_transform = "Standard"
    return render((size, size), 1, "PNG")[..., :3] * 255


def channel(material, name, exposure=0):
    """Display levels of what feeds an input of a material's BSDF, without the noise of lighting."""
    tree, turn = material.node_tree, np.pi / 2 if material.name == "Window" else 0
    bsdf, output = (next(n for n in tree.nodes if n.type == kind) for kind in ("BSDF_PRINCIPLED", "OUTPUT_MATERIAL"))
    tree.links.new(bsdf.inputs[name].links[0].from_socket, output.inputs["Surface"])
    scaena.assign_material(material, [add("plane", size=4, rotation=(turn, 0, 0))])
    add_camera((0, -5 * np.sin(turn), 5 * np.cos(turn)), (turn, 0, 0), width=3)
    bpy.context.scene.view_settings.exposure = exposure
    return shown()


@pytest.mark.parametrize("name", all_definitions())
def test_a_surface_has_the_same_colours(name):
    def make():
        if name not in material_names():
            return scaena.create_material("marble", **{all_definitions()[name].name: {}})
        return scaena.create_material(name, **({"lit": 1} if name == "window" else {}))

    exposure = {"neon": -4, "window": -1, "backdrop": 0}.get(name)
    seen = ("Base Color",) if exposure is None else ("Emission Color", exposure)
    plain, wide = in_both(make, lambda material: channel(material, *seen))
    assert plain.max() > 20
    assert abs(plain - wide).mean() < 1


@pytest.mark.smoke
@pytest.mark.parametrize(("space", "late"), [("ACEScg", True), ("Linear Rec.2020", False)])
def test_neon_keeps_its_hue_and_luminance_in_a_file_that_is_converted_before_or_after(space, late):
    plain, wide = in_both(
        lambda: scaena.create_material("neon", gas=ORANGE), lambda m: channel(m, "Emission Color", -5), late, space
    )
    assert abs(plain - wide).max() <= 1


@pytest.mark.skipif(not scripts.is_supported(), reason="this Blender has no OSL")
@pytest.mark.parametrize("late", [False, True])
def test_a_script_gives_the_same_colours(late):
    def make():
        bpy.context.scene.render.engine = "CYCLES"
        material = scaena.create_material("junk", paint="#20c040", moss={})
        assert not scaena.use_osl(material).warnings
        return material

    plain, wide = in_both(make, lambda material: channel(material, "Base Color"), late)
    assert abs(plain - wide).mean() < 0.2


def test_a_written_shader_is_rec709(tmp_path):
    def make():
        scaena.write_osl(scaena.create_material("travertine", ivory=ORANGE), tmp_path / "stone.osl")
        words = (tmp_path / "stone.osl").read_text().replace("(", " ").replace(")", " ").replace(",", " ").split()
        return [float(word) for word in words if word.replace(".", "", 1).isdigit()]

    plain, wide = in_both(make)
    assert wide == pytest.approx(plain, abs=2e-5)


@pytest.mark.parametrize(("space", "matrix"), [("ACEScg", TO_ACESCG), ("Linear Rec.2020", TO_REC2020)])
def test_blenders_data_holds_the_working_space_and_values_come_back_as_given(scene, space, matrix):
    convert(space)
    material = scaena.create_material("marble", moss={})
    scaena.change_material(material, stone=ORANGE)
    scaena.set_lens("night", bloom_tint=ORANGE)
    scaena.set_rig("night", sun={"color": ORANGE})
    scaena.set_distance_fog(color=ORANGE)
    lamp = scaena.add_effect("street-lamp", color=ORANGE)
    for held in (
        sockets.port(main_node(material).inputs, "stone").default_value,
        bpy.data.lights["Scaena Sun"].color,
        scene["scaena_fog_color"],
        scaena.effect_input(lamp, "color").value,
    ):
        assert held[:3] == pytest.approx(matrix @ linear(ORANGE), abs=2e-4)
    for read in (recipe_of(material).values["stone"], scaena.lens_settings()["parameters"]["bloom_tint"]):
        assert read == pytest.approx(linear(ORANGE), abs=1e-6)


def test_an_overlay_gives_the_users_colour_back_to_the_last_bit():
    convert()
    material = bpy.data.materials.new("Vivid")
    socket = material.node_tree.nodes["Principled BSDF"].inputs["Base Color"]
    socket.default_value = (0.9, 0.01, 0.3, 0.5)
    before = socket.default_value[:]
    scaena.add_overlay(material, "wet")
    scaena.remove_overlay(material, "wet")
    assert socket.default_value[:] == before


def small_look():
    add("plane", size=20).name = "Ground"
    add("cube", size=3, location=(0, 0, 1.5)).name = "Wall"
    scaena.apply_look("swamp", lights=False, glow=False, textured=False)


def test_a_saved_look_holds_what_was_picked_and_no_more(tmp_path):
    def save(_):
        scaena.save_look(tmp_path / "mine.toml")
        return tomllib.loads((tmp_path / "mine.toml").read_text())

    plain, wide = in_both(small_look, save, late=True)
    assert wide == plain

    picked = (1.0, 0.5, 0.02)  # Outside Rec.709.
    bpy.data.lights["Scaena Sun"].color = bpy.context.scene["scaena_fog_color"] = picked
    saved = save(None)
    for table in ("sun", "distance_fog"):
        assert TO_ACESCG @ saved[table]["color"] == pytest.approx(picked, abs=3e-4)
    scaena.remove_look()
    scaena.apply_look(tmp_path / "mine.toml")
    assert bpy.data.lights["Scaena Sun"].color[:] == pytest.approx(picked, abs=1e-5)


@pytest.mark.parametrize("color", [(2, 0, 0), (1.1, 1.1, 1.1), (-0.1, 0, 0), (255, 80, 16), (float("nan"), 0, 0)])
def test_numbers_that_are_a_colour_in_no_working_space_are_refused(color):
    with pytest.raises(ScaenaError, match="must be a colour"):
        scaena.create_material("marble", stone=color)


def lamp_in_fog():
    add("plane", size=20)
    add_camera(width=12)
    scaena.set_distance_fog(0.05, color="#1060c0")
    return scaena.add_effect("street-lamp", color=ORANGE, location=(0, 0, 0))


def test_a_render_catches_up_with_a_file_that_was_converted_without_the_add_on(tmp_path):
    def picture(_):
        save_and_reload(tmp_path / "converted.blend")
        for _ in range(2):  # The second must convert nothing again.
            scaena.render(tmp_path / "out.png", size=(24, 24), samples=4, engine="cycles")
        return read_image(tmp_path / "out.png")[..., :3].mean(axis=(0, 1)) * 255

    plain, wide = in_both(lamp_in_fog, picture, late=True)
    assert abs(plain - wide).max() < 1


@pytest.mark.smoke
@pytest.mark.quick
def test_the_add_on_takes_effects_and_fog_along_at_once(addon, scene):
    lamp = lamp_in_fog()
    bpy.context.view_layer.update()
    for space, matrix in (("ACEScg", TO_ACESCG), ("Linear Rec.2020", TO_REC2020), ("Linear Rec.709", np.eye(3))):
        convert(space)
        bpy.context.view_layer.update()
        assert scaena.effect_input(lamp, "color").value[:3] == pytest.approx(matrix @ linear(ORANGE), abs=2e-4)
        assert scene["scaena_fog_color"][:] == pytest.approx(matrix @ linear("#1060c0"), abs=2e-4)


def test_an_effect_that_is_appended_or_added_after_a_conversion_is_converted_once(addon, tmp_path):
    scaena.add_effect("embers", hot=ORANGE)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "library.blend"))
    bpy.ops.wm.read_homefile(use_empty=True)
    default = scaena.effect_input(scaena.add_effect("smoke"), "color").value[:3]
    convert()
    bpy.ops.wm.append(directory=str(tmp_path / "library.blend" / "Object"), filename="Embers")
    appended, added = bpy.data.objects["Embers"], scaena.add_effect("smoke")
    assert scaena.effect_input(appended, "hot").value[:3] == pytest.approx(TO_ACESCG @ linear(ORANGE), abs=2e-4)
    assert scaena.effect_input(added, "color").value[:3] == pytest.approx(TO_ACESCG @ default, abs=2e-4)


def test_a_group_in_format_1_is_used_again_only_where_its_colours_are_right():
    old = group_node(scaena.create_material("marble")).node_tree
    old[sockets.TAG]["format"] = 1
    assert group_node(scaena.create_material("marble")).node_tree == old
    convert()
    assert group_node(scaena.create_material("marble")).node_tree[sockets.TAG]["format"] == emit.FORMAT
    assert old.users == 2


@pytest.mark.smoke
@pytest.mark.parametrize("late", [False, True])
def test_a_lens_gives_the_same_picture(late):
    def make():
        view = bpy.context.scene.view_settings
        view.use_white_balance, view.white_balance_temperature = True, 4500
        show = use_plate(np.zeros((8, 8, 3)))
        scaena.set_lens("night", aberration=0)
        return show

    def develop(show):
        colors = decoded(display_colors()) * 0.5 + light((48, 48), radius=0.03, brightness=30)
        show(colors if bpy.data.colorspace.working_space == "Linear Rec.709" else colors @ TO_ACESCG.T)
        return levels()

    plain, wide = in_both(make, develop, late)
    assert abs(plain - wide).mean() < 0.5


def test_graded_files_and_tables_do_not_depend_on_the_open_file(tmp_path):
    use_plate(decoded(display_colors()))
    levels()
    for name, file_format in (("in.png", "PNG"), ("in.exr", "OPEN_EXR"), ("in.hdr", "HDR")):
        bpy.context.scene.render.image_settings.file_format = file_format
        bpy.data.images["Render Result"].save_render(str(tmp_path / name))

    def grade():
        scaena.save_cube(tmp_path / "out.cube", "night", size=5)
        results = [cube.read(tmp_path / "out.cube")[0].values]
        for source, output in (("png", "png"), ("png", "exr"), ("exr", "exr"), ("exr", "png"), ("hdr", "hdr")):
            scaena.grade_image(tmp_path / f"in.{source}", tmp_path / f"out.{output}", "swamp", bloom=0, aberration=0)
            results.append(read_image(tmp_path / f"out.{output}"))
        return results

    for plain, wide in zip(*in_both(grade), strict=True):
        assert abs(plain - wide).max() < 2 / 255


def test_a_tile_is_srgb(tmp_path):
    def bake():
        scaena.bake_tile("neon", tmp_path, size=16, samples=1, gas=ORANGE)
        strength = json.loads((tmp_path / "neon.json").read_text())["emission_strength"]
        return [read_image(tmp_path / f"neon_{name}.png") for name in ("color", "emission")], strength

    (plain, plain_strength), (wide, wide_strength) = in_both(bake)
    assert abs(np.subtract(plain, wide)).max() < 1.5 / 255
    assert wide_strength == pytest.approx(plain_strength, rel=1e-3)


def painted(name, x):
    material = bpy.data.materials.new(name)
    add("plane", material, size=1, location=(x, 0, 0)).name = name
    return material.node_tree, material.node_tree.nodes["Principled BSDF"].inputs


def colourful_scene():
    """In Rec.709. It has every kind of colour that a GLB or the files beside it hold."""
    _, inputs = painted("Plain", -2)
    inputs["Base Color"].default_value = inputs["Sheen Tint"].default_value = (0.6, 0.02, 0.01, 1)
    inputs["Emission Color"].default_value, inputs["Emission Strength"].default_value = (0.0, 0.1, 1.0, 1), 1.5
    inputs["Specular Tint"].default_value, inputs["Sheen Weight"].default_value = (0.2, 0.9, 0.1, 1), 1
    tree, inputs = painted("Vertex", -1)
    layer = bpy.context.object.data.color_attributes.new("Paint", "BYTE_COLOR", "CORNER")
    layer.data.foreach_set("color_srgb", (0.1, 0.8, 0.2, 1) * 4)
    reader = tree.nodes.new("ShaderNodeVertexColor")
    reader.layer_name = "Paint"
    tree.links.new(reader.outputs[0], inputs["Base Color"])
    tree, inputs = painted("Baked", 0)
    ramp = tree.nodes.new("ShaderNodeValToRGB")
    ramp.color_ramp.elements[0].color, ramp.color_ramp.elements[1].color = (0.6, 0.02, 0.01, 1), (0.02, 0.1, 0.5, 1)
    tree.links.new(tree.nodes.new("ShaderNodeTexGradient").outputs[1], ramp.inputs[0])
    tree.links.new(ramp.outputs[0], inputs["Base Color"])
    add("plane", scaena.create_material("marble", stone="#c06030"), size=2, location=(1.5, 0, 0))
    scaena.set_rig("golden-hour", sun={"color": ORANGE})
    scaena.set_distance_fog(0.001, color="#1060c0")
    scaena.set_lens("swamp")
    add_camera(width=5)
    bpy.context.scene.render.resolution_y = 400


def numbers(value):
    if isinstance(value, dict):
        return [number for key in sorted(value) for number in numbers(value[key])]
    if isinstance(value, list):
        return [number for each in value for number in numbers(each)]
    return [value] if isinstance(value, float | int) else []


def unlit_from_file(path):
    """The base colours of a GLB, as Blender's own importer shows them in a Rec.709 file."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=str(path))
    for tree in (material.node_tree for material in bpy.data.materials):
        if fed := tree.nodes["Principled BSDF"].inputs["Base Color"].links:
            tree.links.new(fed[0].from_socket, tree.nodes["Material Output"].inputs["Surface"])
    add_camera(width=5)
    return shown(40)[17:23, 8:]


def test_an_export_is_rec709_and_passes_its_check(tmp_path):
    def export(_):
        path = tmp_path / "out.glb"
        scaena.export_gltf(path, texture_size=64, samples=1, mode="tile")
        if bpy.data.colorspace.working_space == "ACEScg":
            verdict = check_gltf(path)
            assert max(verdict.views) < 2 and not verdict.faults()
        glb, beside = Glb(path), json.loads(path.with_suffix(".json").read_text())
        plain = next(material for material in glb.document["materials"] if material["name"] == "Plain")
        return (
            np.array(numbers([plain, glb.lights(), beside["fog"], beside["lens"]])),
            cube.read(path.with_suffix(".view.cube"))[0].values,
            read_image(path.with_suffix(".sky.hdr")),
            unlit_from_file(path),
        )

    (factors, view, sky, colors), wide = in_both(colourful_scene, export, late=True)
    assert wide[0] == pytest.approx(factors, rel=1e-3, abs=1e-3)
    assert np.percentile(abs(wide[1] - view), 99) < 1 / 255
    assert (abs(wide[2] - sky) / sky[..., :3].max(axis=2, keepdims=True)).max() < 0.03
    assert abs(wide[3] - colors).mean() < 1


def test_a_texture_in_the_working_space_is_exported_as_srgb(tmp_path):
    convert()
    image = bpy.data.images.new("Linear", 4, 4, float_buffer=True)
    image.pixels.foreach_set([*(TO_ACESCG @ linear("#d05010")), 1.0] * 16)
    tree, inputs = painted("Scan", 0)
    texture = tree.nodes.new("ShaderNodeTexImage")
    texture.image = image
    tree.links.new(texture.outputs[0], inputs["Base Color"])
    scaena.export_gltf(tmp_path / "out.glb", texture_size=64)
    (material,) = Glb(tmp_path / "out.glb").document["materials"]
    assert material["pbrMetallicRoughness"]["baseColorFactor"][:3] == pytest.approx(linear("#d05010"), abs=1e-3)
