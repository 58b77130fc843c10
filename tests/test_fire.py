"""Flames, their fuel and their light."""

from math import pi

import bpy
import numpy as np
import pytest
from effect_checks import FRONT, material
from glbs import named
from helpers import add, add_camera, block_counts, read_image, render, run_python
from particle_checks import corners, swarm

import scaena
from scaena.cli import main

FLAMES_ONLY = {"power": 0, "glow": 0, "sparks": 0}


@pytest.mark.parametrize(
    ("variant", "size", "foot", "width"),
    [
        ("candle", (0.03, 0.03, 0.2), 0.2, (0.0005, 0.005)),
        ("torch", (0.04, 0.04, 1.4), 1.4, (0.05, 0.1)),
        ("brazier", (1.5, 1.5, 1.0), 0.925, (1.0, 1.5)),
        ("hearth", (2.2, 0.8, 3.0), 0.0, (0.7, 1.1)),
        ("hearth", (2.0, 2.0, 0.1), 0.1, (1.0, 1.5)),
    ],
)
def test_each_variant_fits_its_holder_and_comes_off(scene, addon, variant, size, foot, width):
    add("cube", size=1, location=(3, 4, size[2] / 2)).scale = size
    before = block_counts()
    bpy.ops.scaena.add_effect(effect="fire", variant=variant)
    ob = bpy.context.object
    assert tuple(ob.location) == pytest.approx((3, 4, foot), abs=1e-4)
    assert width[0] < np.ptp(corners(ob)[:, 0]) < width[1]
    found = swarm(ob)
    assert ("Scaena Teardrop" in found.shape, "Scaena Tongue" in found.shape) == (
        variant == "candle",
        variant != "candle",
    )
    scaena.remove_effect(ob)
    assert block_counts() == before


def test_flames_show_from_every_side_with_a_hot_core_gaps_and_a_loop(scene):
    scaena.add_effect("fire", fuel="none", loop=1.5, **FLAMES_ONLY)
    camera = add_camera(width=1)
    for camera.location, camera.rotation_euler in (
        ((0, 0, 9), (0, 0, 0)),
        ((9, 0, 0.4), (pi / 2, 0, pi / 2)),
        ((0, 9, 0.4), (pi / 2, 0, pi)),
    ):
        seen = render((64, 64), 1)[..., :3]
        lit = seen[..., 0] > 0.05
        assert 0.05 < lit.mean() < 0.4
        red, green, blue = seen[lit].T
        assert (red > green).all() and (green > blue).all() and red.max() > 2.5 * np.median(red)
    hottest, dimmest = red > np.percentile(red, 90), red < np.percentile(red, 20)
    assert (green / red)[hottest].mean() > 1.5 * (green / red)[dimmest].mean()
    assert (np.diff(lit.astype(int), axis=1) > 0).sum(axis=1).max() >= 3, "separate tongues"
    for frame, is_same in ((1 + 36 * 4, True), (4, False)):
        scene.frame_set(frame)
        assert (abs(render((64, 64), 1)[..., :3] - seen).mean() < 0.01 * seen.mean()) == is_same


def test_the_light_swings_with_the_flames_about_its_power(scene):
    ob = scaena.add_effect("fire", power=50, size=2, loop=2, seed=4)
    light = scaena.effect_input(ob, "light").value.data
    powers, strengths = [], []
    for frame in range(48):
        strengths.append(swarm(ob, frame).only("Tongue").tint[:, 3].mean())
        powers.append(light.evaluated_get(bpy.context.evaluated_depsgraph_get()).energy)
    assert np.mean(powers) == pytest.approx(200, rel=0.01) and np.std(powers) > 20
    assert np.corrcoef(powers, strengths)[0, 1] > 0.8


def test_a_saved_file_looks_the_same_in_both_renderers(scene, tmp_path):
    """A candle as tall as the hearth beside it, and a white card that the hearth lights."""
    scaena.add_effect("fire", (-0.6, 0, 0), variant="candle", size=20, **FLAMES_ONLY)
    scaena.add_effect("fire", (0.5, 0, 0), variant="hearth", power=5, glow=0, sparks=0)
    add("plane", material(), size=0.3, location=(0.9, 0.8, 0.9), rotation=FRONT)
    add_camera((0, -9, 0.5), FRONT, width=2)
    scene.frame_set(50)
    played = render((96, 48), 4)
    scene.frame_set(1)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "fire.blend"))
    script = """
import bpy
bpy.ops.wm.open_mainfile(filepath="fire.blend", use_scripts=False)
scene = bpy.context.scene
scene.frame_set(50)
for engine in ("CYCLES", "BLENDER_EEVEE"):
    scene.render.engine, scene.render.filepath = engine, "//" + engine
    bpy.ops.render.render(write_still=True)
"""
    result = run_python("-c", script, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    cycles, eevee = (read_image(tmp_path / f"{engine}.exr")[..., :3] for engine in ("CYCLES", "BLENDER_EEVEE"))
    assert cycles == pytest.approx(played[..., :3], abs=1e-4)
    for picture in (cycles, eevee):
        candle = picture[:, :40]
        assert candle[4:8, :, 2].sum() > 2 * candle[4:8, :, 0].sum() > 0, "a blue foot"
        assert candle[18:30].max(axis=(0, 1)).min() > 2, "a white heart"
    for part in (np.s_[:, :40], np.s_[:36, 48:], np.s_[42:, 90:]):
        assert eevee[part].mean() == pytest.approx(cycles[part].mean(), rel=0.2) and cycles[part].mean() > 0.01


def test_the_command_adds_it_and_an_export_holds_its_flames_fuel_and_light(scene, tmp_path):
    add("cube", size=0.6)
    bpy.ops.wm.save_as_mainfile(filepath=str(path := tmp_path / "a.blend"))
    assert (
        main(["add", "fire", str(path), "-o", str(tmp_path / "b.blend"), "--fit", "Cube", "--set", "variant=torch"])
        == 0
    )
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "b.blend"))
    scaena.export_gltf(tmp_path / "a.glb", texture_size=64, samples=1)
    nodes = named(tmp_path / "a.glb", "nodes")
    assert sum("Tongue" in name for name in nodes) >= 5 and "mesh" in nodes["Fire"]
    assert any("KHR_lights_punctual" in node.get("extensions", ()) for node in nodes.values())


def test_bad_input_changes_nothing(scene):
    before = block_counts()
    for values in ({"variant": "bonfire"}, {"fuel": "gas"}, {"height": 0}):
        with pytest.raises(scaena.ScaenaError, match=next(iter(values))):
            scaena.add_effect("fire", **values)
    assert block_counts() == before
