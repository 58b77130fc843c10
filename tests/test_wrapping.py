"""Masonry and roofs on curved meshes, and one material that differs from thing to thing."""

import random
from math import radians

import bpy
import numpy as np
import pytest
from glbs import triangles
from helpers import add, add_camera, render
from swatches import channel, showing, wall

import scaena
from scaena.nodes.effects.shared.modelling import Solid
from scaena.nodes.surface.recipes import recipe


def measured(ob):
    """For each corner of each triangle: its place, its vertex, and where the pattern puts it."""
    mesh = ob.evaluated_get(bpy.context.evaluated_depsgraph_get()).to_mesh()
    loops = np.array([triangle.loops for triangle in mesh.loop_triangles])
    vertices = np.array([loop.vertex_index for loop in mesh.loops])[loops]
    places = np.array([ob.matrix_world @ vertex.co for vertex in mesh.vertices])[vertices]
    wrap = np.array([item.vector for item in mesh.attributes["scaena_wrap"].data])[loops]
    return places, wrap


def stretch(places, wrap):
    """The least and the most by which any edge of a wrapped face is drawn out, and the widest tear in the pattern."""
    wrapped = (abs(wrap[..., 2]) > 0).all(axis=1)
    places, wrap = places[wrapped], wrap[wrapped]
    flat = np.stack([wrap[..., 0] / abs(wrap[..., 2]), wrap[..., 1]], axis=2)
    ratio = np.linalg.norm(flat - np.roll(flat, 1, 1), axis=2) / np.linalg.norm(places - np.roll(places, 1, 1), axis=2)
    same = np.unique(places.reshape(-1, 3).round(4) + 0.0, axis=0, return_inverse=True)[1].ravel()
    tear = max(np.ptp(flat.reshape(-1, 2)[same == index], axis=0).max() for index in range(same.max() + 1))
    return ratio.min(), ratio.max(), tear, wrapped


def clad(ob, name="brick", **values):
    scaena.assign_material(scaena.create_material(name, **values), ob)
    return ob


@pytest.mark.parametrize("seed", range(8))
def test_a_tower_of_any_outline_is_wrapped_without_tear_or_stretch(seed):
    import bmesh  # It exists once bpy is loaded.

    dice = random.Random(seed)
    ob = add("cylinder", vertices=dice.choice((16, 24, 32)), radius=dice.uniform(0.2, 4), end_fill_type="NOTHING")
    mesh = bmesh.new()
    mesh.from_mesh(ob.data)
    bmesh.ops.translate(mesh, verts=mesh.verts, vec=(dice.uniform(-30, 30), dice.uniform(-30, 30), 0))
    if seed & 1:  # As an import is.
        bmesh.ops.triangulate(mesh, faces=mesh.faces)
        bmesh.ops.split_edges(mesh, edges=mesh.edges)
    mesh.to_mesh(ob.data)
    ob.scale, ob.rotation_euler.z = (dice.choice((1, 1.5)) * (-1 if seed & 2 else 1), 1, 3), dice.uniform(0, 6)
    places, wrap = measured(clad(ob))
    least, most, tear, wrapped = stretch(places, wrap)
    assert wrapped.all() and 0.98 < least <= most < 1.02 and tear < 1e-3
    assert wrap[..., 1] == pytest.approx(places[..., 2], abs=1e-3)  # The courses meet those of a flat wall.


def test_courses_run_along_a_vault_at_their_true_height(scene):
    solid = Solid()
    solid.wall((0, 0, 0), (6, 4, 0), 6, [(3.5, 3, 0, 4)], 2, Solid())
    places, wrap = measured(clad(solid.place(scene, "Arch")))
    least, most, _, wrapped = stretch(places, wrap)
    assert 0.99 < least <= most < 1.01
    assert wrapped.sum() == 20 and 4.7 < wrap[wrapped][..., 1].max() < 4.9  # Up 2.5 m, and a quarter of a circle.


@pytest.mark.smoke
@pytest.mark.parametrize("shape", ["cylinder", "uv_sphere", "cone"])
def test_no_upright_seam_shows_on_a_column_a_dome_or_a_spire(shape):
    """A seam is a change of stone with no joint. With no noise on the faces, joints are the only steps in colour."""
    ob = add(shape, location=(3, 2, 0))
    ob.scale = (1, 1, 1.5)
    bpy.ops.object.transform_apply()
    ob.data.shade_smooth()
    clad(ob, "ceramic", tile_height=0.3, tile_length=0.5, joint_width=0.02, chipping=0, crazing=0, weathering=0)
    add_camera((3, -8, -0.5), (np.pi / 2, 0, 0), 1.0)

    def seam_pixels():
        """Each tile has a roughness of its own, and the grout is rough."""
        rough = channel(ob, "Roughness", 192)[..., 0]
        assert (rough < 0.12).mean() > 0.5
        steps = (abs(np.diff(rough, axis=1)) > 1e-3) & (np.maximum(rough[:, 1:], rough[:, :-1]) < 0.12)
        return (steps[2:] & steps[1:-1] & steps[:-2]).sum()

    assert seam_pixels() == 0
    ob.modifiers.clear()
    assert seam_pixels() > 50


@pytest.mark.parametrize("name", ["terracotta", "slate"])
def test_rows_are_the_same_on_a_smooth_shaded_hipped_roof(name):
    roof = add("cone", vertices=4, radius1=4, depth=1.4, rotation=(0, 0, radians(20)), end_fill_type="NOTHING")
    add_camera(width=4)
    flat = channel(clad(roof, name))
    roof.data.shade_smooth()
    assert abs(channel(clad(roof, name)) - flat).mean() < 0.02 * flat.mean()


def test_an_object_mapped_column_keeps_its_pattern_as_it_tumbles(scene):
    ob = clad(add("cylinder"), mapping="object")
    add_camera((0, -8, 0), (np.pi / 2, 0, 0), 1.5)
    before = channel(ob)
    scene.camera.parent = ob
    ob.location, ob.rotation_euler = (3, 1, 2), (0.7, 1.1, 0.3)
    assert abs(channel(ob) - before).mean() < 0.03 * before.mean()


def test_a_box_needs_no_modifier_and_adaptive_subdivision_stays_last():
    assert not clad(add("cube")).modifiers
    column = add("cylinder")
    column.modifiers.new("Fine", "SUBSURF").use_adaptive_subdivision = True
    assert [each.name for each in clad(column).modifiers] == ["Scaena Wrap", "Fine"]
    assert [each.name for each in clad(column, "marble").modifiers] == ["Fine"]


def test_an_exported_tile_runs_around_a_tower(tmp_path):
    clad(add("cylinder", radius=4, depth=12, end_fill_type="NOTHING"))
    scaena.export_gltf(tmp_path / "tower.glb", mode="tile", texture_size=64)
    places = triangles(tmp_path / "tower.glb", "POSITION").reshape(-1, 3)
    uv = triangles(tmp_path / "tower.glb", "TEXCOORD_0").reshape(-1, 2)
    same = np.unique(places.round(3) + 0.0, axis=0, return_inverse=True)[1].ravel()
    assert max(np.ptp(uv[same == index], axis=0).max() for index in range(same.max() + 1)) < 1e-3


def _row(material, joined):
    add_camera((3, 0, 10), width=8)
    planes = [add("plane", size=0.9, location=(x - 0.5, 0, 0)) for x in range(8)]
    if joined:
        for plane in planes:
            plane.select_set(True)
        bpy.ops.object.join()
        planes = [bpy.context.object]
    scaena.assign_material(material, planes)
    return planes


def _squares(material):
    """Each plane's colours."""
    material.user_remap(shown := showing(material))
    pixels = render((256, 16), 1)[..., :3].reshape(16, 8, 32, 3)[:, :, 4:-4]
    shown.user_remap(material)
    return pixels


@pytest.mark.parametrize(
    ("joined", "by_part", "differ"), [(False, False, True), (True, True, True), (True, False, False)]
)
def test_any_material_varies_by_object_or_by_loose_part(joined, by_part, differ):
    material = bpy.data.materials.new("Theirs")
    material.node_tree.nodes["Principled BSDF"].inputs[0].default_value = (0.4, 0.3, 0.2, 1)
    _row(material, joined)
    scaena.add_overlay(material, "variation", by_part=by_part)
    squares = _squares(material)
    assert squares.std(axis=(0, 2)).max() < 1e-4
    assert (squares.mean(axis=(0, 2, 3)).std() > 0.015) == differ
    scaena.remove_overlay(material, "variation")
    assert _squares(material) == pytest.approx(np.broadcast_to((0.4, 0.3, 0.2), squares.shape), abs=1e-3)


def test_wear_varies_too_and_comes_back():
    material, walls = scaena.create_material("stucco", spalling=0.5, paint="#ffffff", brick="#200000"), []
    walls += (wall(material, 8.0) for _ in range(6))
    for ob in walls:
        ob.hide_render = True

    def shares():
        for ob in walls:
            ob.hide_render = False
            yield (channel(ob, size=48)[..., 2] < 0.05).mean()
            ob.hide_render = True

    plain = list(shares())
    scaena.add_overlay(material, "variation", brightness=0, hue=0, wear=1)
    assert np.ptp(plain) == 0 and np.ptp(list(shares())) > 0.15
    scaena.remove_overlay(material, "variation")
    assert list(shares()) == plain


def test_a_parameter_and_an_overlay_may_share_a_name():
    wanted = recipe("junk", {"rust": 0.2, "rust.coverage": 0.7})
    assert (wanted.values["rust"], wanted.overlays["rust"]["coverage"]) == (0.2, 0.7)
