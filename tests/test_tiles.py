import json

import bpy
import numpy as np
import pytest
from helpers import block_counts, read_image
from swatches import channel, floor, tile_channels, wall

import scaena
from scaena.export.tiles import tile_side
from scaena.nodes.surface.definitions import find_material, material_names, overlay_names
from scaena.nodes.surface.recipes import recipe
from scaena.nodes.targets.blender.assembly import assemble

EVERY_OVERLAY = {name: {} for name in overlay_names()}


@pytest.mark.parametrize(
    ("name", "values"),
    [
        *((name, {"seed": 5}) for name in material_names()),
        ("cobblestone", EVERY_OVERLAY),
        ("travertine", EVERY_OVERLAY),
    ],
)
def test_no_step_at_the_wrap_is_larger_than_those_inside(name, values):
    wanted = recipe(name, values)
    for key, pixels in tile_channels(wanted, tile_side(wanted), 192, 1).items():
        assert np.isfinite(pixels).all()
        for axis in (0, 1):
            steps = abs(np.roll(pixels, 1, axis) - pixels).mean(axis=(1 - axis, 2))
            assert steps[0] <= steps[1:].max() * 1.05 + 1e-4, (key, axis)


@pytest.mark.parametrize(
    ("name", "given", "channel_name"),
    [
        ("junk", lambda image: {"photo": image, "photo_size": 0.7}, "Base Color"),
        ("junk", lambda image: {"photo": image, "photo_size": 0}, "Base Color"),
        ("neon", lambda image: {"picture": image, "picture_size": 0.7}, "Emission Color"),
        ("cobblestone", lambda image: {"wet": {"mask": image, "mask_size": 0.7, "wetness": 0.5}}, "Roughness"),
    ],
)
def test_a_tile_repeats_whatever_the_size_of_its_image(name, given, channel_name):
    image = bpy.data.images.new("Scan", 12, 7)
    image.pixels.foreach_set(np.random.default_rng(0).random(12 * 7 * 4, np.float32))
    wanted = recipe(name, given(image))
    ob = (floor if wanted.material.lie == "ground" else wall)(assemble(wanted, 2.0), 4.0)
    pixels = channel(ob, channel_name, 64)
    assert pixels.std() > 0.01
    for axis in (0, 1):
        assert abs(np.roll(pixels, 32, axis) - pixels).mean() < 0.02 * pixels.std()


@pytest.mark.parametrize("name", material_names())
def test_a_tile_repeats_exactly_so_no_block_is_cut(scene, name):
    wanted = recipe(name, {"seed": 2})
    side, on_ground = tile_side(wanted), wanted.material.lie == "ground"
    ob = (floor if on_ground else wall)(assemble(wanted, side), side * 2)
    pixels = channel(ob, "Emission Color" if name == "backdrop" else "Base Color", 128)
    for shifted in (np.roll(pixels, 64, 0), np.roll(pixels, 64, 1)):
        assert abs(shifted - pixels).mean() < 0.02 * pixels.std() + 1e-5


@pytest.mark.parametrize("name", ["travertine", "terracotta", "cobblestone", "opus-incertum", "marble", "junk"])
def test_a_tile_has_the_materials_tone_and_contrast(name):
    tile = tile_channels(recipe(name, {}), 24.0, 128, 4)["color"]
    real = channel(
        (floor if find_material(name).lie == "ground" else wall)(scaena.create_material(name), 24.0),
        size=128,
        samples=4,
    )
    assert tile.mean(axis=(0, 1)) == pytest.approx(real.mean(axis=(0, 1)), rel=0.08)
    assert tile[..., 1].std() == pytest.approx(real[..., 1].std(), rel=0.3)


@pytest.mark.smoke
@pytest.mark.quick
def test_the_files_of_a_tile(tmp_path):
    before = block_counts()
    scaena.bake_tile("cobblestone", tmp_path / "gl", size=256, samples=1, metres=1.0)
    scaena.bake_tile("cobblestone", tmp_path / "dx", size=256, samples=1, metres=1.0, normal="directx")
    assert block_counts() == before
    facts = json.loads((tmp_path / "gl" / "cobblestone.json").read_text())
    maps = {key: read_image(tmp_path / "gl" / name) for key, name in facts["maps"].items()}
    assert (facts["metres"], sorted(maps)) == (1.0, ["color", "height", "normal", "orm"])

    height = maps["height"][..., 0] * np.ptp(facts["height_range"])
    assert len(np.unique(height)) > 5000
    for index, slope in zip((1, 0), np.gradient(height, 1 / 256), strict=True):
        tilt = (maps["normal"][..., index] - 0.5) / (maps["normal"][..., 2] - 0.5)
        assert np.polyfit(-slope.ravel(), tilt.ravel(), 1)[0] == pytest.approx(1, abs=0.15)
    flipped = read_image(tmp_path / "dx" / "cobblestone_normal.png")
    assert flipped[..., 1] == pytest.approx(1 - maps["normal"][..., 1], abs=0.005)
    low = height < np.percentile(height, 15)
    assert maps["orm"][low, 0].mean() < 0.93 * maps["orm"][~low, 0].mean()
    assert maps["orm"][low, 1].mean() > maps["orm"][~low, 1].mean()
    assert not maps["orm"][..., 2].any()


def test_the_button_bakes_the_material_as_it_is_set(addon, tmp_path):
    import bpy

    floor(scaena.create_material("cobblestone", moss={}))
    scaena.change_material(bpy.context.object.active_material, stone_size=0.3)
    bpy.ops.scaena.bake_tile(directory=str(tmp_path / "button"), size="64")
    scaena.bake_tile("cobblestone", tmp_path / "call", size=64, stone_size=0.3, moss={})
    button, call = (read_image(tmp_path / folder / "cobblestone_color.png") for folder in ("button", "call"))
    assert button == pytest.approx(call, abs=0.01)
