"""The user's own material as a seamless tile."""

import json
from math import radians

import bpy
import numpy as np
import pytest
from helpers import add, add_camera, block_counts, read_image, render
from own_scenes import GREEN, RED, flat, glowing, picture, show, wire

import scaena
from scaena.cli import main
from scaena.export import own_tiles, tiles
from scaena.nodes.targets.blender import flattening, passes, repeating, sockets
from scaena.scene import snapshots

SIZE = 47  # A prime, so that pixels never fall in step with joints.


def mapped(material, space="UV", **inputs):
    return wire(material, "Mapping", {"Vector": wire(material, "TexCoord").outputs[space], **inputs}).outputs[0]


def distorted(m):
    noise = wire(m, "TexNoise", {"Vector": (point := mapped(m, "Object")), "Scale": 3.0}).outputs["Color"]
    inputs = {"Factor_Float": 0.2, "A_Color": point, "B_Color": noise}
    return wire(m, "TexVoronoi", {"Vector": wire(m, "Mix", inputs, data_type="RGBA").outputs[2]}).outputs["Distance"]


def stripes(m):
    along = wire(m, "SeparateXYZ", {0: mapped(m)}).outputs["X"]
    return wire(
        m, "Math", {0: wire(m, "Math", {0: along, 1: 3.3}, operation="MULTIPLY").outputs[0]}, operation="FRACT"
    ).outputs[0]


def two_images(m):
    a, b = (wire(m, "TexImage", {0: mapped(m, Scale=s)}, image=picture()).outputs[0] for s in (2.0, 3.0))
    return wire(m, "VectorMath", {0: a, 1: b}, operation="MULTIPLY").outputs[0]


def grouped(m):
    tree = bpy.data.node_groups.new("Mine", "ShaderNodeTree")
    tree.interface.new_socket("Out", in_out="OUTPUT", socket_type="NodeSocketFloat")
    tree.links.new(tree.nodes.new("ShaderNodeTexNoise").outputs[0], tree.nodes.new("NodeGroupOutput").inputs[0])
    return wire(m, "Group", node_tree=tree).outputs[0]


REPEATING = {
    "image": lambda m: wire(m, "TexImage", image=picture()).outputs[0],
    "turned image": lambda m: wire(m, "TexImage", {0: mapped(m, Rotation=(0, 0, 0.5))}, image=picture()).outputs[0],
    "mirrored in the world": lambda m: wire(
        m, "TexImage", {0: mapped(m, "Object", Scale=0.7)}, image=picture(), extension="MIRROR"
    ).outputs[0],
    "two images": two_images,
    "checker": lambda m: wire(m, "TexChecker", {"Vector": mapped(m, Location=0.013)}).outputs[0],
    "brick": lambda m: wire(m, "TexBrick", {"Color1": RED, "Color2": GREEN}).outputs[0],
    "squashed brick": lambda m: wire(m, "TexBrick", {"Vector": mapped(m)}, squash=0.75, squash_frequency=3).outputs[0],
    "wave": lambda m: wire(m, "TexWave", {"Scale": 1.3, "Distortion": 4.0}, bands_direction="DIAGONAL").outputs[0],
    "magic": lambda m: wire(m, "TexMagic", {"Scale": 2.0}).outputs[0],
    "noise in a group": grouped,
    "flat noise": lambda m: wire(m, "TexNoise", {"Vector": mapped(m)}, noise_dimensions="2D").outputs[1],
    "grain": lambda m: wire(m, "TexNoise", {"Vector": mapped(m, Rotation=(0, 0, 0.8), Scale=(1, 4, 1))}).outputs[0],
    "distorted cells": distorted,
    "cracks": lambda m: wire(m, "TexVoronoi", feature="DISTANCE_TO_EDGE").outputs[0],
    "flat cells": lambda m: wire(m, "TexVoronoi", {"Vector": mapped(m)}, voronoi_dimensions="2D").outputs[0],
    "stripes": stripes,
}


def seen(material, width, lie):
    """A square of the material, on which UVs, Generated and Object coordinates are all in metres."""
    turn = radians(90 * (lie == "wall"))
    ob = add("plane", material, size=width * 2, rotation=(turn, 0, 0))
    bpy.ops.object.transform_apply()
    ob.data.use_auto_texspace, ob.data.texspace_size, ob.data.texspace_location = False, (0.5,) * 3, (0.3,) * 3
    for corner in ob.data.uv_layers[0].data:
        corner.uv *= width * 2
    add_camera((0.0131, 0.0173 - 5 * (lie == "wall"), 0.0117 + 5 * (lie == "ground")), (turn, 0, 0), width)
    bpy.context.scene.cycles.filter_width = 0.01
    pixels = render((SIZE * 2,) * 2, 1)[..., :3]
    bpy.data.objects.remove(ob)
    return pixels


def repeats(pixels):
    """Whether a picture is two tiles each way, apart from a few pixels on sharp edges."""
    return pixels.std() > 0.01 and all(
        (abs(pixels - np.roll(pixels, SIZE, axis)) > 0.02).mean() < 0.015 for axis in (0, 1)
    )


@pytest.mark.parametrize("name", REPEATING)
def test_the_copy_repeats_and_looks_like_the_original(name):
    material = glowing(RED)
    tile = repeating.tile_of(show(material, REPEATING[name](material)))
    pixels, original = seen(tile.material, tile.side * 2, tile.lie), seen(material, tile.side * 7.37, tile.lie)
    assert repeats(pixels)
    assert pixels.mean() == pytest.approx(original.mean(), rel=0.15)
    assert pixels.std() == pytest.approx(original.std(), rel=0.2)


@pytest.mark.quick
def test_a_scan_is_baked_as_it_is_with_its_height(tmp_path):
    material, image = flat("Old/Wall: 2?", RED), picture(16)
    texture = wire(material, "TexImage", {0: mapped(material, Scale=0.5)}, image=image)
    show(material, texture.outputs[0])
    nodes = material.node_tree.nodes
    sockets.feed(nodes["Shader"].inputs["Normal"], wire(material, "NormalMap", {"Color": (0.8, 0.5, 0.9)}).outputs[0])
    raised = wire(material, "Displacement", {"Height": texture.outputs[0], "Scale": 0.02})
    sockets.feed(nodes["Material Output"].inputs["Displacement"], raised.outputs[0])
    before = block_counts(), snapshots.of_block(material)
    scaena.bake_tile(material, tmp_path, size=64)
    assert (block_counts(), snapshots.of_block(material)) == before
    facts = json.loads((tmp_path / "Old_Wall_ 2_.json").read_text())
    color, normal, height = (
        read_image(tmp_path / facts["maps"][key])[..., :3] for key in ("color", "normal", "height")
    )
    assert facts["metres"] == 2
    assert color.mean(axis=(0, 1)) == pytest.approx(np.reshape(image.pixels, (-1, 4)).mean(axis=0)[:3], abs=0.06)
    assert normal.mean(axis=(0, 1)) == pytest.approx((0.8, 0.5, 0.9), abs=0.02)
    assert np.corrcoef(height[..., 0].ravel(), color[..., 1].ravel())[0, 1] > 0.8


@pytest.mark.parametrize(
    ("kind", "settings", "cause"),
    [
        ("TexGradient", {"label": "Damp"}, "Gradient Texture node 'Damp'"),
        ("TexWave", {"wave_type": "RINGS"}, "Wave Texture node cannot repeat: its rings"),
        ("TexImage", {"extension": "EXTEND"}, "Image Texture node cannot repeat: its image is laid once"),
        ("AmbientOcclusion", {}, "Ambient Occlusion node"),
        ("VertexColor", {"name": "Dirt"}, "Color Attribute node 'Dirt'"),
        ("ValToRGB", {}, "Color Ramp node cannot repeat: it is fed coordinates"),
    ],
)
def test_the_node_that_cannot_repeat_is_named(kind, settings, cause, tmp_path):
    material = flat("Mine", RED)
    inputs = {0: mapped(material)} if kind == "ValToRGB" else {}
    show(
        material,
        wire(material, kind, inputs, **settings, **({"image": picture()} if "Image" in kind else {})).outputs[0],
    )
    counts = block_counts()
    with pytest.raises(scaena.ScaenaError, match=f"Cannot bake 'Mine' to a tile: its {cause}"):
        scaena.bake_tile(material, tmp_path, size=16)
    assert block_counts() == counts and not list(tmp_path.iterdir())


def test_the_button_and_the_command_bake_it_with_its_overlays(addon, tmp_path):
    material = flat("Mine", RED)
    add("cube", show(material, REPEATING["checker"](material)))
    scaena.add_overlay(material, "moss", coverage=0.9, patch_size=0.1)
    bpy.ops.scaena.bake_tile(directory=str(tmp_path / "button"), size="64")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "in.blend"))
    assert main(["bake", "Mine", "--from", str(tmp_path / "in.blend"), "-o", str(tmp_path), "--size", "64"]) == 0
    color = read_image(tmp_path / "Mine_color.png")
    assert np.array_equal(color, read_image(tmp_path / "button" / "Mine_color.png"))
    assert (color[..., 1] > color[..., 2] + 0.05).mean() > 0.05


def test_a_blend_repeats_only_by_height(tmp_path):
    red, green = flat("Red", RED), flat("Green", GREEN)
    scaena.bake_tile(scaena.blend_materials(red, green, by="height", coverage=0.5), tmp_path, size=32)
    assert 0.2 < read_image(tmp_path / "Red + Green_color.png")[..., 1].round().mean() < 0.8
    with pytest.raises(scaena.ScaenaError, match="Green lies by slope"):
        scaena.bake_tile(scaena.blend_materials(red, green), tmp_path, size=32)


def test_a_blend_of_ours_and_the_users_has_no_seam_and_a_height(tmp_path):
    mine = flat("Mine", RED)
    blend = scaena.blend_materials("cobblestone", show(mine, REPEATING["flat noise"](mine)), by="height", edge_size=0.5)
    scaena.bake_tile(blend, tmp_path, size=32, samples=1)
    assert read_image(tmp_path / f"{blend.name}_height.png")[..., 0].std() > 0.05
    tile = own_tiles.made_to_repeat(blend, 0.0, tiles.tile_side).tile
    passes.put_out(tile.material, flattening.channels(tile.material)[0]["color"])
    assert repeats(seen(tile.material, tile.side * 2, tile.lie))
