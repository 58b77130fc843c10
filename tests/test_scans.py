# ruff: noqa: F811  A fixture is imported, and then named as an argument.
import json
import shutil
from math import tau

import bpy
import numpy as np
import pytest
from glbs import document
from helpers import add, block_counts, read_image, save_and_reload
from shader_runs import BOUND, by_cycles, draw, errors, run_glsl  # noqa: F401
from shader_scenes import on_cube
from swatches import channel, dominant_period, floor, tile_channels, wall

import scaena
from scaena import ScaenaError, ScaenaWarning
from scaena.cli import main
from scaena.export.textures import save
from scaena.nodes.targets.blender import portable
from scaena.nodes.targets.blender.assembly import group_node, recipe_of
from scaena.scene.materials.scans import relief
from scaena.scene.materials.scans.files import find_maps
from scaena.scene.materials.scans.lattice import find_lattice

SIDE = 128
Y, X = (np.indices((SIDE, SIDE)) + 0.5) / SIDE


def clouds(seed, waves=14.0):
    """Noise that repeats, with a deviation of 1."""
    frequency = np.hypot(*np.meshgrid(*[np.fft.fftfreq(SIDE) * SIDE] * 2))
    white = np.fft.fft2(np.random.default_rng(seed).normal(size=(SIDE, SIDE)))
    field = np.fft.ifft2(white * np.exp(-(((frequency - waves) / waves * 2) ** 2)) * (frequency > 3)).real
    return field / field.std()


def bricks(columns=4, rows=8, stagger=0.5):
    """1 on a face, and 0 in a joint."""
    along, up = (X * columns + np.floor(Y * rows) * stagger) % 1, Y * rows % 1
    return np.clip(np.minimum((0.5 - abs(along - 0.5)) / columns, (0.5 - abs(up - 0.5)) / rows) * SIDE / 2, 0, 1)


def normals(height, green=1):
    up, along = ((np.roll(height, -1, axis) - np.roll(height, 1, axis)) * SIDE / 2 for axis in (0, 1))
    vectors = np.stack([-along, -up * green, np.ones_like(up)], axis=2)
    return vectors / np.linalg.norm(vectors, axis=2, keepdims=True) * 0.5 + 0.5


def write_maps(folder, **maps):
    folder.mkdir(parents=True, exist_ok=True)
    for word, values in maps.items():
        save(folder / f"old_wall_{word}_1k.png", values if values.ndim == 3 else values[..., None])
    return folder


@pytest.fixture
def brick_maps(tmp_path):
    face = bricks()
    color = face * (clouds(1, 6.0) * 0.08 + 0.7)
    return write_maps(
        tmp_path / "old_wall_1k" / "textures", diff=color, nor_gl=normals(face * 0.006), rough=X * 0 + 0.6
    )


def touch(folder, names):
    for name in names.split():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(b"x")
    return folder


@pytest.mark.quick
@pytest.mark.parametrize(
    ("names", "scan", "chosen", "green_up"),
    [
        (
            "rough_metal_02.png rough_metal_02_4k.blend Textures/._rough_metal_02_diff_4k.jpg "
            + " ".join(
                f"Textures/rough_metal_02_{end}"
                for end in ("diff_4k.jpg", "diff_1k.jpg", "diff_16k.jpg", "nor_dx_4k.exr", "nor_gl_4k.jpg")
                + ("nor_gl_4k.exr", "rough_4k.exr", "rough_ao_4k.jpg", "disp_4k.png", "metal_4k.exr", "arm_4k.jpg")
            ),
            "rough-metal-02",
            "diff_4k.jpg nor_gl_4k.exr rough_4k.exr disp_4k.png metal_4k.exr arm_4k.jpg",
            True,
        ),
        (
            "Metal009.png Metal009_PREVIEW.jpg Metal009_2K-JPG.usdc Metal009_2K-JPG_Color.JPG "
            + " ".join(
                f"Metal009_2K-JPG_{end}.jpg"
                for end in ("NormalDX", "AmbientOcclusion", "Displacement", "Metalness", "Opacity", "Emission")
            ),
            "metal009",
            "Color.JPG NormalDX.jpg AmbientOcclusion.jpg Displacement.jpg Metalness.jpg Opacity.jpg Emission.jpg",
            False,
        ),
        ("Bricks01_col.jpg Bricks01_nrm.jpg Bricks01_rgh.jpg", "bricks01", "col.jpg nrm.jpg rgh.jpg", None),
    ],
    ids=["Poly Haven", "ambientCG", "older"],
)
def test_maps_are_told_by_their_names(tmp_path, names, scan, chosen, green_up):
    found = find_maps(touch(tmp_path, names))
    assert (found.name, found.green_up, len(found.maps)) == (scan, green_up, len(chosen.split()))
    assert all(any(path.name.endswith(f"_{end}") for path in found.maps.values()) for end in chosen.split())


def test_a_file_picks_its_scan_and_resolution(tmp_path):
    touch(tmp_path, "a_diff_1k.jpg a_diff_4k.jpg a_disp_1k.png a_disp_4k.png b_diff_1k.jpg")
    with pytest.raises(ScaenaError, match=r"several scans.*a, b"):
        find_maps(tmp_path)
    assert find_maps(tmp_path / "a_diff_1k.jpg").maps["height"].name == "a_disp_1k.png"


@pytest.mark.parametrize(
    ("names", "values", "cause"),
    [
        ("a_rough_1k.jpg", {}, "no colour map"),
        ("a_diff_16k.jpg", {}, "at most 8,192 pixels"),
        ("a_diff_1k.jpg", {}, "damaged"),
        ("a_diff_1k.jpg", {"size": -1}, "size must be"),
        ("a_diff_1k.jpg", {"releif": 1}, "did you mean 'relief'"),
    ],
)
def test_bad_input_is_refused(tmp_path, names, values, cause):
    counts = block_counts()
    with pytest.raises(ScaenaError, match=cause):
        scaena.load_scan(touch(tmp_path, names), **values)
    assert block_counts() == counts


@pytest.mark.quick
@pytest.mark.parametrize("seed", range(4))
def test_normals_give_back_their_height_whichever_way_green_points(seed):
    height, green = clouds(seed, 8.0) * 0.004, (-1) ** seed
    stored = (normals(height, green) * 255).round().astype(np.float32) / 255
    unscaled = ((height - height.min()) / np.ptp(height)).astype(np.float32)
    for green_up, displacement in ((green > 0, None), (None, None), (None, unscaled), (green > 0, clouds(9))):
        assert (relief.from_normals(stored, green_up, displacement) - height).std() < 0.12 * height.std()


@pytest.mark.parametrize("seed", range(3))
def test_the_lattice_of_a_pattern_is_found(seed):
    grain, dice = clouds(seed, 20.0) * 0.12, np.random.default_rng(seed)
    butts = bricks(1, 8, 0.0)[
        np.arange(SIDE)[:, None], (np.arange(SIDE) + dice.integers(SIDE, size=(8, 1)).repeat(16, 0)) % SIDE
    ]
    assert find_lattice(grain) == (0, 0, False)
    assert find_lattice(bricks() + grain) == (4, 8, True)
    assert find_lattice(bricks(6, 6, 0.0) + grain) == (6, 6, False)
    assert find_lattice(butts + grain) == (0, 8, False)
    assert find_lattice(butts.T + grain) == (8, 0, False)


def repeat(pixels, shift):
    return max(np.corrcoef(pixels[shift:].ravel(), pixels[:-shift].ravel())[0, 1] for pixels in (pixels, pixels.T))


@pytest.mark.smoke
def test_a_field_keeps_its_contrast_and_does_not_repeat(tmp_path):
    maps = write_maps(tmp_path, diff=clouds(1, 8.0) * 0.1 + 0.5, nor_gl=normals(clouds(2) * 0.002))
    source = ((read_image(maps / "old_wall_diff_1k.png")[..., 0] + 0.055) / 1.055) ** 2.4
    bpy.context.scene.cycles.filter_width = 0.01
    ob = floor(scaena.load_scan(maps, size=2.0, mottling=0.0), 32.0)
    field = channel(ob, size=160)[..., 0]
    assert (field.mean(), field.std()) == pytest.approx((source.mean(), source.std()), rel=0.08)
    assert max(repeat(field, shift) for shift in range(3, 40)) < 0.15
    scaena.change_material(ob.active_material, columns=1, rows=1)
    assert repeat(channel(ob, size=160)[..., 0], 10) > 0.95


@pytest.mark.parametrize("turn", [0.0, 90.0])
def test_bricks_stay_true_to_size_and_in_their_courses(brick_maps, turn):
    (brick_maps.parent / "info.json").write_text(json.dumps({"dimensions": [1600, 1600]}))
    ob = wall(scaena.load_scan(brick_maps.parent), 6.4, turn)
    bpy.context.scene.cycles.filter_width = 0.01
    pixels = channel(ob, size=256)[..., 0]
    assert dominant_period(pixels.mean(axis=1), 6.4) == pytest.approx(0.2, rel=0.02)
    joints = pixels < pixels.mean() * 0.6
    assert (joints[:, 16:] == joints[:, :-16]).mean() > 0.93 and (joints[16:] == joints[:-16]).mean() > 0.93
    assert repeat(pixels[4::8, 4::8], 8) < 0.5  # The bricks' own tones.


@pytest.mark.parametrize(("word", "green"), [("nor_gl", 1), ("nor_dx", -1)])
def test_normals_point_as_the_map_says(tmp_path, word, green):
    height = (np.sin(X * tau * 4) + np.sin(Y * tau * 5)) * 0.01
    tilts = normals(height)
    maps = write_maps(tmp_path, diff=tilts, **{word: normals(height, green)})
    ob = wall(scaena.load_scan(maps, size=1.0, mottling=0.0, columns=1, rows=1), 1.0)
    shown = channel(ob, size=64) ** (1 / 2.2) * 2 - 1
    found = channel(ob, "Normal", size=64)
    for own, axis in ((0, 0), (1, 2)):  # On a south wall, right is east and up is up.
        slope, _ = np.polyfit(shown[..., own].ravel(), found[..., axis].ravel(), 1)
        assert slope == pytest.approx(1, abs=0.12)


def test_it_is_packed_and_overlays_find_its_joints(brick_maps, tmp_path):
    with pytest.warns(ScaenaWarning, match="do not say how wide"):
        floor(scaena.load_scan(brick_maps), 2.0)
    counts = block_counts()
    bpy.data.materials.remove(scaena.load_scan(brick_maps, size=2.0))
    assert block_counts() == counts
    shutil.rmtree(brick_maps)
    save_and_reload(tmp_path / "saved.blend")
    ob = bpy.data.objects["Plane"]
    joints = channel(ob)[..., 0] < 0.1
    assert 0.05 < joints.mean() < 0.3 and channel(ob, "Roughness", 8).mean() == pytest.approx(0.6, abs=0.01)
    scaena.add_overlay(ob.active_material, "moss", in_hollows=1.0, on_ledges=0.0, coverage=0.3)
    mossy = channel(ob, "Roughness")[..., 0] > 0.7
    assert mossy[joints].mean() > 0.1 + 2 * mossy[~joints].mean()


def test_tiles_exports_and_shaders(brick_maps, tmp_path):
    ob = add("cube", size=6)
    scaena.assign_material(material := scaena.load_scan(brick_maps, size=1.5), ob)
    tile = tile_channels(recipe_of(material), 3.0, 128, 1)["color"][..., 0]
    shifted = np.roll(tile, 1, axis=1)
    assert abs(tile - shifted)[:, 0].mean() < 2 * abs(tile - shifted).mean()
    assert dominant_period(tile.mean(axis=1), 3.0) == pytest.approx(1.5 / 8, rel=0.03)
    scaena.export_gltf(tmp_path / "out.glb", texture_size=128, mode="tile", samples=1)
    (exported,) = document(tmp_path / "out.glb")["materials"]
    assert "normalTexture" in exported and "baseColorTexture" in exported["pbrMetallicRoughness"]
    scaena.write_shader(material, tmp_path / "game" / "wall.gdshader")
    text, written = (tmp_path / "game" / "wall.gdshader").read_text(), list((tmp_path / "game").glob("*.png"))
    assert len(written) == text.count("uniform sampler2D") == 4 and all(path.stem in text for path in written)
    written[0].write_bytes(b"mine")
    with pytest.raises(ScaenaError, match="did not make that file"):
        scaena.write_shader(material, tmp_path / "game" / "wall.gdshader")
    assert portable.is_tileable(material)
    next(each for each in group_node(material).node_tree.nodes if each.type == "TEX_IMAGE").image = None
    assert not portable.is_tileable(material)


def test_opacity_emission_and_metal_reach_the_surface(tmp_path):
    holes = (clouds(1) > 0).astype(float)
    maps = write_maps(
        tmp_path, diff=X * 0 + 0.5, alpha=holes, metal=X * 0 + 1, emission=np.dstack([holes, X * 0, X * 0])
    )
    scaena.load_scan(write_maps(tmp_path / "namesake", diff=X * 0 + 0.2), size=1.0)
    ob = floor(scaena.load_scan(maps, size=1.0), 2.0)
    alpha, glow = channel(ob, "Alpha", 48)[..., 0], channel(ob, "Emission Color", 48)
    assert 0.4 < alpha.mean() < 0.6 and np.corrcoef(alpha.ravel(), glow[..., 0].ravel())[0, 1] > 0.85
    assert glow[..., 1].max() == 0 and channel(ob, "Metallic", 4).min() > 0.99
    scaena.write_shader(ob.active_material, tmp_path / "game" / "a.glsl")
    scaena.export_gltf(tmp_path / "out.glb", texture_size=128, mode="tile", samples=1)
    (exported,) = document(tmp_path / "out.glb")["materials"]
    assert exported["alphaMode"] in ("MASK", "BLEND") and "emissiveTexture" in exported


def test_the_button_and_the_command(addon, brick_maps, tmp_path):
    ob = add("cylinder")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "in.blend"))
    bpy.ops.scaena.load_scan(filepath=f"{brick_maps}/", size=1.25)
    assert recipe_of(ob.active_material).values["size"] == 1.25 and ob.modifiers
    assert bpy.context.window_manager.scaena_material == "old-wall-scan"
    words = ["scan", str(brick_maps), str(tmp_path / "in.blend"), "-o", str(tmp_path / "out.blend")]
    assert main([*words, "--set", "size=3", "--set", "moss.coverage=0.2"]) == 0
    found = recipe_of(bpy.data.objects["Cylinder"].active_material)
    assert (found.values["size"], list(found.overlays)) == (3, ["moss"])


def test_its_glsl_matches_cycles(brick_maps, draw, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # The maps are read from beside the shader.
    ob = on_cube(material := scaena.load_scan(brick_maps, size=0.8, seed=3), 1.5)
    scaena.write_shader(material, path := tmp_path / "wall.glsl")
    found = errors(by_cycles((64, 64)), run_glsl(draw, path, ob, (64, 64)), ob)
    assert found and max(found.values()) < BOUND, found
