"""Snow and dust lie in the open, and rust starts at edges."""

import bpy
import numpy as np
import pytest
from helpers import add, add_camera, block_counts, save_and_reload
from swatches import channel

import scaena
from scaena.nodes.surface.definitions import find_overlay
from scaena.nodes.targets.blender.patches import overlays


def dark():
    material = bpy.data.materials.new("Dark")
    material.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = (0.02, 0.02, 0.02, 1)
    return material


def points(ob):
    shown = ob.evaluated_get(bpy.context.evaluated_depsgraph_get())
    return np.array([ob.matrix_world @ vertex.co for vertex in shown.data.vertices])


def yard():
    """One big face of ground, whose eastern half is under a roof. The camera looks down from under that."""
    ground, roof = add("plane", dark(), size=200), add("cube", dark(), size=1, location=(3, 0, 2.5))
    roof.scale = (6, 12, 0.2)
    add_camera((0, 0, 2), width=4)
    return ground, roof


def halves(ob):
    pixels = channel(ob, size=32)[..., 1]
    return pixels[:, :12].mean(), pixels[:, -12:].mean()


@pytest.mark.parametrize("name", ["snow", "dust"])
def test_nothing_falls_under_a_roof_wherever_that_is_moved(name, tmp_path, capfd):
    ground, roof = yard()
    counts = block_counts()
    for ob in (roof, ground):
        scaena.add_overlay(ob.active_material, name, coverage=0.9)
    outside, under = halves(ground)
    assert outside > 0.25 and under < 0.03
    save_and_reload(tmp_path / "yard.blend")
    ground, roof = bpy.data.objects["Plane"], bpy.data.objects["Cube"]
    roof.location.x = -3
    under, outside = halves(ground)
    assert outside > 0.25 and under < 0.03
    assert "ependency cycle" not in "".join(capfd.readouterr())
    for ob in (roof, ground):
        scaena.remove_overlay(ob.active_material, name)
    assert block_counts() == counts and not ground.modifiers
    assert not (ground.animation_data and ground.animation_data.drivers)


def test_a_cornice_of_the_same_mesh_shelters_too():
    ground, roof = yard()
    with bpy.context.temp_override(active_object=ground, selected_editable_objects=[ground, roof]):
        bpy.ops.object.join()
    scaena.add_overlay(ground.active_material, "snow")
    outside, under = halves(ground)
    assert outside > 0.6 and under < 0.03


def test_deep_snow_has_its_true_thickness_and_follows_the_slider():
    ob = add("cube", dark(), size=1, rotation=(np.pi / 2, 0, 0.4))
    ob.scale = (3, 1, 4)
    scaena.add_overlay(ob.active_material, "snow", depth=0.2)
    scaena.add_overlay(ob.active_material, "moss")
    assert [modifier.name for modifier in ob.modifiers] == ["Scaena Survey", "Scaena Sky"]
    assert 0.19 < points(ob)[:, 2].max() - 0.5 < 0.28
    sliders = overlays.controls(ob.active_material, find_overlay("snow")).inputs
    sliders["Depth"].default_value = 0.4
    assert 0.39 < points(ob)[:, 2].max() - 0.5 < 0.56
    sliders["Coverage"].default_value = 0.3
    assert len(points(ob)) == 8


def test_splitting_keeps_smooth_shading():
    ball = add("uv_sphere", dark(), segments=12, ring_count=6, radius=2, location=(0, 0, -1))
    ball.data.shade_smooth()
    add("cube", size=2, location=(1, 0, 5))
    add_camera((0, 0, 2), width=2)
    scaena.add_overlay(ball.active_material, "dust", coverage=0.0)
    split, count = channel(ball, "Normal", 32), len(points(ball))
    ball.modifiers.clear()
    assert count > 2 * len(points(ball))
    assert abs(channel(ball, "Normal", 32) - split).mean() < 0.01


def test_rust_starts_at_edges():
    ob = add("cube", bpy.data.materials.new("White"), size=3)
    scaena.add_overlay(ob.active_material, "rust", coverage=0.35)
    add_camera(width=3)
    rusty = channel(ob)[..., 1] < 0.25
    assert np.mean([rusty[0], rusty[-1], rusty[:, 0], rusty[:, -1]]) > 0.2 + 2 * rusty[16:-16, 16:-16].mean()


def test_snow_keeps_the_slots_and_the_uv_map_of_its_mesh():
    bare, snowy = dark(), dark()
    ob = add("cube", bare)
    ob.data.materials.append(snowy)
    ob.data.polygons[5].material_index = 1
    scaena.add_overlay(snowy, "snow")
    mesh = ob.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    assert [each.original for each in mesh.materials[:2]] == [bare, snowy]
    assert {face.material_index for face in mesh.polygons if face.center.z > 1.01} == {1}
    assert mesh.uv_layers.active.name == "UVMap"
