"""Blends, judged by which layer each pixel shows."""

import random

import bpy
import numpy as np
import pytest
from helpers import add, add_camera, block_counts, read_image, render, run_python, save_and_reload
from own_scenes import BLUE, GREEN, RED, curve, flat, glowing, picture, pixel_places, show, wire
from shader_runs import BOUND, by_cycles, draw, errors, run_glsl  # noqa: F401
from shader_scenes import on_cube
from swatches import sunlit
from test_eevee import SCRIPT

import scaena
from scaena.cli import main
from scaena.nodes.surface.blending import MOST_LAYERS
from scaena.nodes.targets.blender import emit, flattening, sockets
from scaena.scene import snapshots
from scaena.scene.materials.measuring import MOST_ATTRIBUTES, attribute_count

CLEAN = {"raggedness": 0.0, "softness": 0.0}
SIZE, WIDTH = 64, 8.0
X, Y = pixel_places(SIZE, WIDTH)


def ground(material, size=200.0):
    """One quad, seen from above."""
    add_camera(width=WIDTH)
    bpy.context.scene.cycles.filter_width = 0.01
    scaena.assign_material(material, ob := add("plane", size=size))
    return ob


def shown():
    return render((SIZE, SIZE), 1)[..., :3]


def agrees(cover, inside, margin=0.04):
    """Whether a layer lies where `inside` is positive, apart from a margin."""
    return ((cover > 0.5) == (inside > 0))[abs(inside) > margin].all() and (inside > margin).any()


def distance_to(places):
    points = np.stack([X, Y], axis=-1)[..., None, :]
    start, step = np.array(places[:-1]), np.diff(places, axis=0)
    along = (((points - start) * step).sum(axis=-1) / (step**2).sum(axis=-1)).clip(0, 1)
    return np.linalg.norm(points - start - along[..., None] * step, axis=-1).min(axis=-1)


def is_path(cover, inside):
    """The crotch of a sharp V is rounded, by less than half a face."""
    return agrees(cover, inside, 0.2) and ((cover > 0.5) != (inside > 0))[abs(inside) > 0.04].mean() < 0.005


@pytest.mark.quick
@pytest.mark.smoke
def test_slope_and_altitude_stack_on_a_hill():
    layers = map(glowing, (RED, GREEN, BLUE))
    blend = scaena.blend_materials(*layers, by=["slope", "altitude"], **CLEAN)
    scaena.change_layer(blend, 1, angle=50)
    scaena.change_layer(blend, 2, altitude=3.8)
    add_camera(width=WIDTH)
    scaena.assign_material(blend, ball := add("uv_sphere", radius=4, segments=48, ring_count=48))
    ball.data.shade_smooth()
    pixels, radius = shown(), np.hypot(X, Y)
    on_ball = radius < 3.9
    assert agrees(pixels[on_ball, 1], radius[on_ball] - 4 * np.sin(np.radians(50)), 0.12)
    assert agrees(pixels[..., 2], np.sqrt(16 - 3.8**2) - radius, 0.12)


@pytest.mark.parametrize("seed", range(4))
def test_a_path_lies_along_any_curve_on_one_quad_and_follows_it(seed):
    dice = random.Random(seed)
    places = [(dice.uniform(-3.5, 3.5), dice.uniform(-3.5, 3.5)) for _ in range(4)]
    route, width = curve(places, cyclic=seed == 3), dice.uniform(0.3, 2.0)
    ob = ground(scaena.blend_materials(glowing(RED), glowing(GREEN), by=route, width=width, **CLEAN))
    ob.rotation_euler.z, ob.scale, ob.location.x = dice.random(), (0.5, 2.0, 1.0), 3.0
    assert is_path(shown()[..., 1], width / 2 - distance_to(places + places[: seed == 3]))
    route.data.splines[0].points[1].co.xy = places[1] = (0.0, 1.0)
    route.location = (0.5, 0.0, 7.0)
    moved = np.add(places + places[: seed == 3], (0.5, 0.0))
    assert is_path(shown()[..., 1], width / 2 - distance_to(moved))
    assert len(ob.data.polygons) == 1


def test_the_path_leaves_the_shape_and_the_shading_of_a_hill_alone():
    material = glowing(RED)
    show(
        material,
        wire(
            material, "VectorMath", {0: wire(material, "NewGeometry").outputs["Normal"]}, operation="ABSOLUTE"
        ).outputs[0],
    )
    add_camera(width=WIDTH)
    hill = add("uv_sphere", material, radius=6, segments=10, ring_count=6)
    hill.data.shade_smooth()
    before = shown()
    scaena.assign_material(scaena.blend_materials(material, material, by=curve([(-4, -1), (4, 2)])), hill)
    assert len(hill.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.polygons) > 300
    assert abs(shown() - before).max() < 0.01


def test_paint_and_two_curves_share_a_mesh_and_outlast_saving(tmp_path):
    one, other = [(-9, -2), (9, -2)], [(2, -9), (2, 9)]
    layers = [glowing((0, 0, 0)), *map(glowing, (RED, GREEN, BLUE))]
    blend = scaena.blend_materials(*layers, by=[curve(one), "paint", curve(other)], **CLEAN)
    add_camera(width=WIDTH)
    scaena.assign_material(blend, ob := add("grid", size=10, x_subdivisions=20, y_subdivisions=20))
    for vertex, color in zip(ob.data.vertices, scaena.paint_layer(ob, 2).data, strict=True):
        color.color[:3] = np.multiply(scaena.blend_layers(blend)[2]["paint"], vertex.co.y > 1.1)
    bpy.data.objects["Route"].name = "Renamed"
    save_and_reload(tmp_path / "blend.blend")
    pixels, top = shown(), 1.5 * 0.55 / 2 - distance_to(other)
    assert agrees(pixels[..., 2], top, 0.1)
    assert agrees(pixels[..., 1], np.minimum(Y - 1.25, -top), 0.1)
    assert agrees(pixels[..., 0], np.minimum(0.75 - distance_to(one), -top), 0.1)


def test_the_joints_fill_first_and_the_ends_of_the_slider_are_whole():
    stones = glowing(RED)
    squares = wire(stones, "TexChecker", {"Vector": wire(stones, "NewGeometry").outputs["Position"], "Scale": 1.0})
    raised = wire(stones, "Displacement", {"Height": squares.outputs[1], "Scale": 0.03})
    sockets.feed(stones.node_tree.nodes["Material Output"].inputs["Displacement"], raised.outputs[0])
    ground(blend := scaena.blend_materials(stones, glowing(GREEN), by="height", coverage=0.5)).location.z = 0.5
    is_high, cover = (np.floor(X) + np.floor(Y)) % 2 == 1, shown()[..., 1]
    assert abs(cover[is_high].mean() - cover[~is_high].mean()) > 0.85
    scaena.change_layer(blend, 1, lift=0.1)
    assert shown()[..., 1].mean() > 0.9
    for coverage in (0.0, 1.0):
        scaena.change_layer(blend, 1, coverage=coverage, raggedness=1.0, softness=1.0)
        assert np.allclose(shown()[..., 1], coverage)


def test_a_border_wanders_at_several_scales():
    ground(scaena.blend_materials(glowing(RED), glowing(GREEN), by=curve([(-9, -4), (9, -4)]), width=8.0))
    border = render((256, 256), 1)[..., 1].sum(axis=0) / 256 * WIDTH
    assert border.reshape(8, -1).mean(axis=1).std() > 0.02
    assert np.diff(border).std() > 0.01


@pytest.mark.quick
def test_a_layer_is_the_material_and_leaves_it_unchanged():
    mine = flat("Mine", RED)
    ramp = wire(mine, "ValToRGB", {0: wire(mine, "TexImage", image=picture()).outputs[0]})
    ramp.color_ramp.elements.new(0.3).color, ramp.color_ramp.interpolation = (0, 1, 0, 1), "EASE"
    curves = wire(mine, "RGBCurve", {"Color": ramp.outputs[0]})
    curves.mapping.curves[1].points.new(0.5, 0.1)
    curves.mapping.update()
    show(mine, curves.outputs[0])
    for frame, value in ((1, 0.0), (9, 1.0)):
        mine.node_tree.nodes["Shader"].inputs["Metallic"].default_value = value
        mine.node_tree.nodes["Shader"].inputs["Metallic"].keyframe_insert("default_value", frame=frame)
    ours = scaena.create_material("cobblestone", moss={"coverage": 0.6})
    sunlit()
    ob = ground(mine, 10.0)
    bpy.context.scene.frame_set(7)
    before = [snapshots.of_block(each) for each in (mine, ours)]
    blend = scaena.blend_materials(mine, ours, by="height")
    for coverage, material in enumerate((mine, ours)):
        scaena.assign_material(material, ob)
        alone = shown()
        scaena.change_layer(blend, 1, coverage=coverage)
        scaena.assign_material(blend, ob)
        scaena.add_overlay(blend, "moss")
        scaena.remove_overlay(blend, "moss")
        assert abs(shown() - alone).mean() < 0.002 * alone.mean()
    assert [snapshots.of_block(each) for each in (mine, ours)] == before


def test_zones_and_switches_are_copied_whole():
    mine = glowing(RED)
    start, end, menu = (
        mine.node_tree.nodes.new(f"GeometryNode{k}") for k in ("RepeatInput", "RepeatOutput", "MenuSwitch")
    )
    start.pair_with_output(end)
    end.repeat_items.new("FLOAT", "Sum")
    start.inputs[0].default_value, menu.data_type = 3, "FLOAT"
    sockets.feed(end.inputs["Sum"], wire(mine, "Math", {0: start.outputs["Sum"], 1: 0.2}).outputs[0])
    menu.enum_items.new("Third")
    sockets.feed(menu.inputs["Third"], end.outputs["Sum"])
    menu.inputs[0].default_value = "Third"
    ground(scaena.blend_materials(show(mine, menu.outputs[0]), glowing(GREEN)))
    assert np.allclose(shown(), 0.6, atol=1e-3)


def test_layers_come_and_go_under_overlays_and_fog_and_leave_nothing_behind():
    red, green, blue = (flat(str(color), np.add(color, 0.05) * 0.8) for color in (RED, GREEN, BLUE))
    route = curve([(-9, 0), (9, 0)])
    sunlit()
    ob = ground(blend := scaena.blend_materials(red, green, by="height", coverage=0.5))
    scaena.make_wet(blend, puddles=0)
    scaena.set_distance_fog(0.02)
    before, counts = shown(), block_counts()
    assert scaena.add_layer(blend, "marble", by=route, width=3, vein_spacing=0.3) == 2
    scaena.change_layer(blend, 2, blue, color=(0.04, 0.04, 0.5))
    wet = shown()
    scaena.add_overlay(blend, "wet", wetness=0)
    assert wet[SIZE // 2, :, 2].mean() < 0.85 * shown()[SIZE // 2, :, 2].mean()
    assert (wet[SIZE // 2].argmax(axis=1) == 2).all()
    scaena.add_overlay(blend, "wet", wetness=1)
    scaena.remove_layer(blend, -1)
    assert np.array_equal(shown(), before) and block_counts() == counts and not ob.modifiers
    scaena.remove_layer(blend, 0)
    assert (shown().argmax(axis=2) == 1).all()
    assert not any(node.type == "GROUP" for node in red.node_tree.nodes)  # The fog is not on it.


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda b: scaena.blend_materials("marble"), "at least two"),
        (lambda b: scaena.blend_materials(*["marble"] * 5), "at most 4 layers"),
        (lambda b: scaena.blend_materials("marble", "marbel"), "did you mean 'marble'"),
        (lambda b: scaena.blend_materials("marble", 3), "Expected a surface material"),
        (lambda b: scaena.blend_materials("marble", "neon", by="slop"), "did you mean 'slope'.*curve object"),
        (lambda b: scaena.blend_materials("marble", "neon", by=bpy.context.object), "'Plane' is not a curve"),
        (lambda b: scaena.blend_materials("marble", "neon", by=["slope", "paint"]), "one entry for each"),
        (lambda b: scaena.blend_materials("marble", b), "can only be the base"),
        (lambda b: scaena.add_layer(b, "neon", angel=3), "did you mean 'angle'"),
        (lambda b: scaena.change_layer(b, 1, "neon", angle=-3), "angle must be"),
        (lambda b: scaena.change_layer(b, 1, angle=3, roughness=7), "roughness must be"),
        (lambda b: scaena.change_layer(b, 0, by="paint"), "has no rule"),
        (lambda b: scaena.remove_layer(b, 2), "layers 0 to 1"),
        (lambda b: scaena.add_layer(bpy.data.materials["A"], "neon"), "not a blend"),
        (lambda b: scaena.paint_layer(bpy.context.object, 1), "not blended by paint"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(call, cause):
    ground(blend := scaena.blend_materials(flat("A", RED), flat("B", GREEN)))
    before = block_counts(), snapshots.of_block(blend)
    with pytest.raises(scaena.ScaenaError, match=cause):
        call(blend)
    assert (block_counts(), snapshots.of_block(blend)) == before


def test_each_button_is_one_undo_step(addon):
    curve([(-9, 0), (9, 0)])
    ground(glowing(RED))
    glowing(GREEN).name = "Green"
    bpy.ops.ed.undo_push()
    seen = [shown()]
    for name, options in (
        ("add_layer", {"material": "Green", "by": "curve", "curve": "Route"}),
        ("change_layer", {"index": 1, "by": "height"}),
        ("remove_layer", {"index": 0}),
    ):
        getattr(bpy.ops.scaena, name)("EXEC_DEFAULT", True, **options)
        seen.append(shown())
    assert 0.1 < seen[1][..., 1].mean() < 0.3 and seen[3][..., 1].min() == 1
    for before in reversed(seen[:-1]):
        bpy.ops.ed.undo()
        bpy.context.scene.cycles.filter_width = 0.01
        assert np.array_equal(shown(), before)


def test_the_command_makes_a_blend_and_changes_it(tmp_path):
    curve([(-9, 0), (9, 0)])
    ground(glowing(RED)).active_material.name = "Red"
    for name, color in (("Green", GREEN), ("Blue", BLUE)):
        (material := glowing(color)).name, material.use_fake_user = name, True
    first, second, third = (str(tmp_path / f"{name}.blend") for name in "abc")
    bpy.ops.wm.save_as_mainfile(filepath=first)
    given = ["--by", "Route", "--set", "raggedness=0", "--set", "1.width=4", "--set", "2.width=1"]
    assert main(["blend", "Red", "Green", "Blue", first, "-o", second, *given]) == 0
    assert main(["blend", "Red + Green + Blue", second, "-o", third, "--remove", "2", "--set", "1.width=3"]) == 0
    for path, channel, inside in ((second, 2, 0.5 - abs(Y)), (third, 1, 1.5 - abs(Y))):
        bpy.ops.wm.open_mainfile(filepath=path)
        assert agrees(shown()[..., channel], inside)


def test_the_heaviest_blend_under_every_overlay_fits_both_renderers():
    names, route = ["basalt", "opus-sectile", "brick", "cobblestone"], curve([(-9, 0), (9, 0)])
    assert len(names) == MOST_LAYERS
    ground(blend := scaena.blend_materials(*names, by=[route, "paint", "height"]))
    for overlay in scaena.catalog()["overlays"]:
        scaena.add_overlay(blend, overlay)
    scaena.add_overlay(blend, "paint", curve=route)
    scaena.set_distance_fog(1e-4)
    sunlit()
    assert render((8, 8), 1)[..., :3].mean() > 0.01  # Cycles renders black if its stack overflows.
    assert attribute_count(blend) <= MOST_ATTRIBUTES


def test_eevee_draws_the_same_borders_without_the_add_on(tmp_path):
    layers = map(glowing, (RED, GREEN, BLUE))
    ground(scaena.blend_materials(*layers, by=["height", curve([(-5, -3), (0, 1), (5, -1)], kind="BEZIER")]))
    cycles, bpy.context.scene.render.filter_size = shown(), 0.01
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "scene.blend"))
    assert run_python("-c", SCRIPT, cwd=tmp_path).returncode == 0
    assert cycles.mean(axis=(0, 1)).min() > 0.03
    assert (abs(read_image(tmp_path / "eevee.exr")[..., :3] - cycles).max(axis=2) > 0.2).mean() < 0.02


def test_its_shader_matches_cycles_and_has_every_slider(draw, tmp_path):  # noqa: F811
    blend = scaena.blend_materials(flat("Mine", RED), "marble", flat("Top", BLUE), by=["altitude", "height"])
    scaena.change_layer(blend, 1, altitude=0)
    ob, path = on_cube(blend, 1.5), tmp_path / "blend.glsl"
    assert not scaena.write_shader(blend, path).warnings
    assert all(word in path.read_text() for word in ("mine_color", "marble_vein_spacing", "blend_by_height_coverage"))
    found = run_glsl(draw, path, ob, (SIZE, SIZE))
    # Cycles is asked for the inputs of one BSDF, so the layers' colours are summed by their weights into one.
    color = emit.write_value(blend.node_tree, flattening.channels(blend)[0]["color"])
    sockets.feed(blend.node_tree.get_output_node("ALL").inputs[0], wire(blend, "BsdfPrincipled", {0: color}).outputs[0])
    assert errors(by_cycles((SIZE, SIZE)), found, ob)["color"] < BOUND


def test_a_large_ground_exports_as_tiles_with_an_atlas_for_the_border(tmp_path):
    ground(scaena.blend_materials("marble", flat("Mine", BLUE), by=curve([(-9, 0), (9, 1)]), width=5), 24.0)
    notes = "\n".join(scaena.export_gltf(tmp_path / "out.glb", texture_size=128, samples=1).notes)
    assert "Layer 0" in notes
    sunlit()
    before = shown()
    bpy.data.objects.remove(bpy.data.objects["Plane"])
    bpy.ops.import_scene.gltf(filepath=str(tmp_path / "out.glb"))
    is_blue = [pixels[..., 2] > 2 * pixels[..., 0] for pixels in (before, shown())]
    assert 0.4 < is_blue[0].mean() < 0.8 and (is_blue[0] != is_blue[1]).mean() < 0.04
