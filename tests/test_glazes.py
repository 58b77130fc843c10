"""Glass and clear coats: in both renderers, under overlays, and on the way out."""

import json
import struct

import bpy
import numpy as np
import pytest
from helpers import add, add_camera, read_image, render, run_python
from swatches import channel, floor
from test_eevee import SCRIPT

import scaena
from scaena.nodes.targets.blender import sockets
from scaena.nodes.targets.blender.flattening import principled

COVERS = ["moss", "grime", "rust", "dust", "snow", "paint"]


def over_ground(*materials):
    """Panes in a row. The lower half of the picture looks through them, and the upper half at their shadows."""
    add("plane", size=40)
    for index, material in enumerate(materials):
        add("plane", material, size=2, location=(2 * index + 1, -1, 2))
    add_camera((len(materials) + 1, 0, 10), width=2 * len(materials) + 2)
    bpy.ops.object.light_add(type="SUN", rotation=(np.pi / 4, 0, 0))
    bpy.context.scene.cycles.max_bounces = 0


def shares(pixels):
    """For each pane: the light that comes through it to the camera and to the ground, over that beside the panes."""
    squares = pixels[..., 1].reshape(2, 12, -1, 12)[:, 2:-2, :, 2:-2].mean(axis=(1, 3))
    return (squares[:, :-1] / squares[:, -1:]).T


def test_a_pane_lets_the_sun_in_and_is_seen_through_in_both_renderers(tmp_path):
    over_ground(scaena.create_material("glass"))
    cycles = render((24, 24), 16)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "scene.blend"))
    assert run_python("-c", SCRIPT, cwd=tmp_path).returncode == 0
    for pixels in (cycles, read_image(tmp_path / "eevee.exr")):
        assert 0.65 < shares(pixels).min() <= shares(pixels).max() < 0.99


def test_overlays_cover_glass_and_come_off_again():
    panes = [scaena.create_material("glass", **{name: {"coverage": 1.0}}) for name in COVERS]
    over_ground(*panes)
    for ob in bpy.context.scene.objects:  # The ground glows and the sun is off, so that a cover shows as dark.
        if ob.type == "LIGHT":
            ob.data.energy = 0
        elif ob.type == "MESH" and not ob.active_material:
            ob.active_material = scaena.create_material("neon", gas="#ffffff", unevenness=0.0)
            ob.visible_diffuse = ob.visible_glossy = False
    size = (12 * len(panes) + 12, 24)
    assert (shares(render(size, 4))[:, 0] < 0.5).all()
    for pane, name in zip(panes, COVERS, strict=True):
        scaena.remove_overlay(pane, name)
    assert (shares(render(size, 4))[:, 0] > 0.65).all()


def test_fog_does_not_count_a_pane_as_solid():
    over_ground(scaena.create_material("glass", variant="clean", tint="#ffffff"))
    bpy.context.object.data.energy = 0
    scaena.set_distance_fog(0.06)
    assert shares(render((24, 24), 8))[0, 0] == pytest.approx(1, abs=0.12)


@pytest.mark.parametrize("key", ["Coat Weight", "Transmission Weight"])
def test_dust_covers_the_users_own_glaze_and_adds_none_where_there_is_none(key):
    ob = floor(bpy.data.materials.new("Own"))
    socket = sockets.find(principled(ob.active_material).inputs, key)
    scaena.add_overlay(ob.active_material, "dust")
    assert not socket.is_linked
    scaena.remove_overlay(ob.active_material, "dust")
    socket.default_value = 0.8
    scaena.add_overlay(ob.active_material, "dust", coverage=1.0)
    assert channel(ob, key, 16).mean() < 0.1
    scaena.remove_overlay(ob.active_material, "dust")
    assert not socket.is_linked and socket.default_value == pytest.approx(0.8)


@pytest.mark.parametrize(
    ("name", "key", "extension"), [("glass", "transmission", "transmission"), ("car-paint", "coat", "clearcoat")]
)
def test_tiles_and_gltf_carry_the_channel(name, key, extension, tmp_path):
    scaena.bake_tile(name, tmp_path, size=32, samples=1)
    assert 0.7 < read_image(tmp_path / f"{name}_{key}.png")[..., 0].mean() < 1
    scaena.assign_material(scaena.create_material(name), add("cube", size=1))
    report = scaena.export_gltf(tmp_path / "out.glb", texture_size=64, samples=1)
    data = (tmp_path / "out.glb").read_bytes()
    materials = json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])["materials"]
    assert all(each["extensions"][f"KHR_materials_{extension}"][f"{extension}Factor"] > 0.7 for each in materials)
    assert not any("without its" in line for line in (*report.notes, *report.warnings))


def test_our_attributes_that_godot_has_no_room_for_count_as_zero(tmp_path):
    report = scaena.write_shader("timber", path := tmp_path / "deck.gdshader", moss={}, snow={})
    assert any("no room" in line and "scaena_wrap" in line for line in report.warnings)
    assert "CUSTOM4" not in path.read_text(encoding="utf-8")
