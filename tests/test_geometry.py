"""Cliffs, roof tiles, chamfers, debris, the sea's coast and the waterfall."""

from math import radians
from random import Random

import bpy  # isort: skip
import bmesh
import numpy as np
import pytest
from helpers import add, add_camera, block_counts, render, save_and_reload
from mathutils import Vector
from mathutils.bvhtree import BVHTree
from particle_checks import corners, shown, swarm

import scaena


def box(size, location=(0, 0, 0), turn=0.0):
    ob = add("cube", size=1, location=location, rotation=(0, 0, turn))
    ob.scale = size
    return ob


def roof(hip=0.0, location=(0, 0, 3), turn=0.0, scale=(1, 1, 1)):
    points = [(-4, -3, 0), (4, -3, 0), (4, 3, 0), (-4, 3, 0), (hip - 4, 0, 1.6), (4 - hip, 0, 1.6)]
    mesh = bpy.data.meshes.new("Roof")
    mesh.from_pydata(points, [], [(0, 1, 5, 4), (2, 3, 4, 5), (1, 2, 5), (3, 0, 4), (3, 2, 1, 0)])
    ob = bpy.data.objects.new("Roof", mesh)
    ob.location, ob.rotation_euler.z, ob.scale = location, turn, scale
    bpy.context.scene.collection.objects.link(ob)
    return ob


def hit(start, direction):
    """Where a ray ends, and the name of the material there."""
    graph = bpy.context.evaluated_depsgraph_get()
    found, where, _, face, ob, _ = bpy.context.scene.ray_cast(graph, start, direction)
    assert found
    mesh = ob.evaluated_get(graph).data
    material = mesh.materials[mesh.polygons[face].material_index] if mesh.materials else None
    return where, material and material.name


@pytest.mark.parametrize("name", ["cliff", "roof-tiles", "chamfer", "debris", "sea"])
def test_an_effect_leaves_the_mesh_alone_is_added_once_and_comes_off_after_a_reload(scene, tmp_path, name):
    ob = roof(1.0) if name == "roof-tiles" else box((8, 6, 5))
    before, plain = block_counts(), corners(ob)
    scaena.add_effect(name, on=ob)
    once = block_counts()
    scaena.add_effect(name, on=ob)
    assert block_counts() == once and len(ob.modifiers) == 1
    assert len(ob.data.vertices) == len(plain) and not ob.data.materials
    assert not [each.name for each in shown(ob).data.attributes if "note" in each.name]
    label = ob.name
    save_and_reload(tmp_path / "scene.blend")
    scaena.remove_effect(ob := bpy.data.objects[label])
    assert block_counts() == before and corners(ob) == pytest.approx(plain)


@pytest.mark.smoke
@pytest.mark.parametrize("size", [(20, 12, 10), (-14, 30, 10)])
def test_a_box_becomes_crags_under_a_wall_and_keeps_its_top(scene, size):
    ob = box(size, (3, -2, 5), 0.6)
    scaena.add_effect("cliff", on=ob)
    assert corners(ob)[:, 2].max() == pytest.approx(10, abs=1e-4)
    dice, depths = Random(1), []
    for _ in range(60):
        share = dice.uniform(-0.49, 0.49)
        assert hit(ob.matrix_world @ Vector((share, dice.uniform(-0.49, 0.49), 1)), (0, 0, -1))[0].z == pytest.approx(
            10
        )
        inward = ob.matrix_world.to_3x3() @ Vector((0, 1, 0))
        assert hit(ob.matrix_world @ Vector((share, -2, 0.43)), inward)[1] == "Travertine"
        where, material = hit(ob.matrix_world @ Vector((share, -2, dice.uniform(-0.45, 0.15))), inward)
        assert material == "Basalt"
        depths.append((-0.5 - (ob.matrix_world.inverted() @ where).y) * size[1])
    assert np.quantile(depths, 0.1) > 0.3 and np.std(depths) > 0.4


def test_a_cliff_follows_an_edit_and_takes_a_split_mesh_without_a_bottom(scene):
    ob = box((10, 10, 8))
    mesh = bmesh.new()
    mesh.from_mesh(ob.data)
    bmesh.ops.delete(mesh, geom=[face for face in mesh.faces if face.normal.z < -0.5], context="FACES_ONLY")
    bmesh.ops.triangulate(mesh, faces=mesh.faces)
    bmesh.ops.split_edges(mesh, edges=mesh.edges)
    mesh.to_mesh(ob.data)
    scaena.add_effect("cliff", on=ob, detail=0)
    assert 5.5 < corners(ob, "Basalt")[:, 0].max() < 13
    for vertex in ob.data.vertices:
        vertex.co.x += 2 * (vertex.co.x > 0)
    ob.data.update()
    assert 25.5 < corners(ob, "Basalt")[:, 0].max() < 33


def test_a_wall_follows_sloping_sides_and_leaves_a_lower_terrace_clear(scene):
    tower = add("cone", radius1=8, radius2=5, depth=10, location=(50, 0, 5))
    scaena.add_effect("cliff", on=tower, detail=0)
    assert hit((50.3, -30, 9.0), (0, 1, 0))[1] == "Travertine"
    terraces = [box((30, 30, 6), (0, 0, 3)), box((10, 10, 6), (0, 0, 9))]
    terraces[0].select_set(True)
    bpy.ops.object.join()
    scaena.add_effect("cliff", on=terraces[1], detail=0)
    assert {hit((x, -14, 6.3), (0, 1, 0))[1] for x in range(-4, 5)} == {"Travertine"}
    scaena.change_effect(terraces[1], terrace_rock=True)
    assert {hit((x, -14, 6.3), (0, 1, 0))[1] for x in range(-4, 5)} == {"Basalt"}


def test_the_top_of_an_l_shaped_block_keeps_its_material(scene):
    outline = [(0, 0), (20, 0), (20, 3), (3, 3), (3, 20), (0, 20)]
    sides = [(i, (i + 1) % 6, (i + 1) % 6 + 6, i + 6) for i in range(6)]
    ob = box((1, 1, 1))
    ob.data.clear_geometry()
    ob.data.from_pydata([(x, y, z) for z in (0, 5) for x, y in outline], [], [*sides, range(6, 12)])
    ob.data.materials.append(bpy.data.materials.new("Paving"))
    scaena.add_effect("cliff", on=ob, detail=0)
    assert hit((10, 1.5, 9), (0, 0, -1))[1] == "Paving"


@pytest.mark.quick
def test_a_cliff_takes_the_users_material_and_leaves_it_behind(scene):
    ob, granite = box((8, 8, 8)), bpy.data.materials.new("Granite")
    scaena.change_effect(scaena.add_effect("cliff", on=ob, detail=0), rock="Granite")
    assert len(corners(ob, "Granite")) and "Basalt" not in bpy.data.materials
    scaena.remove_effect(ob)
    assert list(bpy.data.materials) == [granite]


@pytest.mark.parametrize("seed", range(3))
def test_real_covers_lie_on_the_materials_covers_whichever_way_the_roof_faces(scene, seed):
    dice = Random(seed)
    place = (dice.uniform(-40, 40), dice.uniform(-40, 40), dice.uniform(0, 20))
    ob = roof(0.0, place, dice.uniform(0, 6.28), (dice.uniform(0.8, 1.3), 1, dice.uniform(0.7, 1.6)))
    material = scaena.create_material("terracotta", pan_width=dice.uniform(0.35, 0.6), weathering=1.0)
    scaena.assign_material(material, ob)
    tree = material.node_tree
    glow = tree.nodes.new("ShaderNodeEmission")
    height = next(node for node in tree.nodes if node.type == "GROUP" and "Height" in node.outputs).outputs["Height"]
    tree.links.new(height, glow.inputs[0])
    tree.links.new(glow.outputs[0], next(node for node in tree.nodes if node.type == "OUTPUT_MATERIAL").inputs[0])
    bpy.context.view_layer.update()
    add_camera(ob.matrix_world @ Vector((0, -1.5, 5)), (0, 0, ob.rotation_euler.z), width=2.4)
    scene.cycles.filter_width = 0.01
    painted = render((240, 120), 1)[..., 0]
    scaena.add_effect("roof-tiles", on=ob, rows=20)
    real = abs(render((240, 120), 1)[..., 0] - painted) > 1e-4
    assert painted.max() > 0.06
    assert real[painted > 0.05].mean() > 0.995
    assert real[painted < 0.012].mean() < 0.02


def test_real_tiles_follow_their_roofs_material(scene):
    def dressed(**values):
        bpy.ops.wm.read_factory_settings(use_empty=True)
        scaena.assign_material(material := scaena.create_material("terracotta", **values), ob := roof(2.0))
        scaena.add_effect("roof-tiles", on=ob)
        add_camera((0, -2.5, 12), width=3)
        bpy.ops.object.light_add(type="SUN")
        return ob, material

    wanted = {"pan_width": 0.55, "seed": 3}
    dressed(**wanted, wet={"seed": 0})
    expected = render((48, 48), 1)
    ob, material = dressed()
    assert abs(render((48, 48), 1) - expected).mean() > 0.002
    scaena.make_wet(material)
    scaena.change_material(material, **wanted)
    assert abs(render((48, 48), 1) - expected).mean() < 1e-5
    scaena.assign_material(scaena.create_material("terracotta", pan_width=0.35), ob)
    assert scaena.effect_input(ob, "pan_width").value == pytest.approx(0.35)
    scaena.remove_effect(ob)
    assert not (ob.animation_data and ob.animation_data.drivers)


def test_a_plain_roof_gets_terracotta_and_tiles_over_its_eaves_and_ridge(scene):
    ob = scaena.add_effect("roof-tiles", on=roof(2.0))
    tiles = corners(ob, "Terracotta Tiles")
    assert abs(tiles[:, :2]).max(axis=0) == pytest.approx((4.1, 3.1), abs=0.1)
    assert 4.68 < tiles[:, 2].max() < 4.8
    assert {hit((x, -0.6, 9), (0, 0, -1))[1] for x in np.linspace(-1, 1, 20)} == {"Terracotta"}
    eave = [hit((x, -3.01, 9), (0, 0, -1))[0].z for x in np.linspace(-3, 3, 120)]
    assert 0.05 < np.ptp(eave) < 0.14


def test_a_cliff_refuses_a_block_that_is_inside_out_but_not_one_that_is_mirrored():
    ob = box((9, 9, 4))
    ob.data.flip_normals()
    with pytest.raises(scaena.ScaenaError, match="inside out"):
        scaena.add_effect("cliff", on=ob)
    assert not ob.modifiers
    ob.data.flip_normals()
    ob.scale.z *= -1
    assert scaena.add_effect("cliff", on=ob, detail=0).modifiers


@pytest.mark.parametrize(
    ("name", "size", "message"),
    [
        ("cliff", (9, 9, 0), "level top and with sides"),
        ("cliff", (900, 900, 200), "100,000 crags"),
        ("roof-tiles", (4, 4, 4), "slopes by"),
    ],
)
def test_a_mesh_that_does_not_suit_is_refused_and_left_alone(scene, name, size, message):
    ob = box(size)
    before = block_counts()
    with pytest.raises(scaena.ScaenaError, match=message):
        scaena.add_effect(name, on=ob)
    assert not ob.modifiers and block_counts() == before


def test_tiles_refuse_rows_that_would_not_line_up(scene):
    ob = roof()
    scaena.assign_material(scaena.create_material("terracotta"), ob)
    with pytest.raises(scaena.ScaenaError, match="takes pan_width from the roof's material"):
        scaena.add_effect("roof-tiles", on=ob, pan_width=0.3)
    scaena.assign_material(scaena.create_material("terracotta", mapping="uv"), ob)
    with pytest.raises(scaena.ScaenaError, match="mapped in the world"):
        scaena.add_effect("roof-tiles", on=ob)
    assert not ob.modifiers


@pytest.mark.parametrize("size", [(10, 1, 0.5), (-3, 2, 7), (4, 4, 0.02)])
def test_a_chamfer_is_true_in_metres_and_never_meets_the_next(scene, size):
    ob = scaena.add_effect("chamfer", on=box(size), width=0.05, wear=0)
    half, found = np.abs(size) / 2, abs(corners(ob))
    assert len(found) == 24 and found.max(axis=0) == pytest.approx(half)
    cut = (half - found).max()
    assert cut == pytest.approx(0.05, abs=1e-5) if min(half) > 0.1 else 0.005 < cut < 0.01
    mesh = bmesh.new()
    mesh.from_mesh(shown(ob).data)
    assert all(edge.is_manifold for edge in mesh.edges) and mesh.calc_volume(signed=True) > 0.5


def test_debris_lies_on_hilly_stretched_ground_at_its_density(scene):
    ob = add("grid", x_subdivisions=30, y_subdivisions=30, size=2, rotation=(0.1, 0, 1))
    ob.scale = (20, 10, 1)
    for vertex in ob.data.vertices:
        vertex.co.z = np.sin(vertex.co.x * 9) * np.cos(vertex.co.y * 5)
    scaena.add_effect("debris", on=ob, density=3)
    found = swarm(ob)
    mesh = bmesh.new()
    mesh.from_mesh(ob.data)
    mesh.transform(ob.matrix_world)
    assert len(found.where) == pytest.approx(3 * sum(face.calc_area() for face in mesh.faces), rel=0.1)
    assert found.size.max() > 2.4 * found.size.min()
    ground, gaps = BVHTree.FromBMesh(mesh), []
    for each in bpy.context.evaluated_depsgraph_get().object_instances:
        if each.is_instance and len(gaps) < 150:
            points = [each.matrix_world @ vertex.co for vertex in each.object.data.vertices]
            nearest = [ground.find_nearest(point) for point in points]
            heights = [(point - on[0]).dot(on[1]) for point, on in zip(points, nearest, strict=True)]
            gaps.append((min(heights), max(heights)))
    assert max(low for low, _ in gaps) < 0.002 < min(high for _, high in gaps)
    with pytest.raises(scaena.ScaenaError, match="more than 2,000,000 scraps"):
        scaena.change_effect(ob, density=5000)


def sounding(sea, x, y=0.0):
    """The distance to the shore and the depth, at the sea's nearest vertex."""
    nearest = np.linalg.norm(corners(sea)[:, :2] - (x, y), axis=1).argmin()
    return tuple(shown(sea).data.attributes["scaena_shore"].data[nearest].vector)[:2]


@pytest.mark.smoke
def test_the_sea_finds_a_coast_that_is_moved_added_or_grown(scene, addon):
    rock = box((10, 10, 8))
    sea = scaena.add_effect("sea", (0, 0, 0))
    assert sounding(sea, 6)[0] == pytest.approx(1, abs=0.3)
    rock.location.x = 30
    assert sounding(sea, 6)[0] > 15 and sounding(sea, 36)[0] == pytest.approx(1, abs=0.3)
    box((4, 4, 4), (-50, 0, 0))
    bpy.context.view_layer.update()
    assert sounding(sea, -53)[0] == pytest.approx(1, abs=0.3)
    plain = sounding(sea, 39)[0]
    scaena.add_effect("cliff", on=rock, detail=0)
    assert sounding(sea, 39)[0] < plain - 0.7


def test_a_seabed_gives_depth_and_no_surf_and_a_beach_has_surf_at_its_waterline(scene):
    add("plane", size=20, location=(0, 0, -0.8))
    add("plane", size=40, location=(100, 0, 0), rotation=(0, radians(-5), 0))
    sea = scaena.add_effect("sea", (0, 0, 0))
    reach, depth = sounding(sea, 0)
    assert reach > 50 and depth == pytest.approx(0.8)
    assert sounding(sea, 94) == pytest.approx((6, 0.52), rel=0.2)


def test_what_does_not_move_is_not_computed_again(scene):
    rock = scaena.add_effect("cliff", detail=0)
    still = [rock, scaena.add_effect("debris", on=rock), scaena.add_effect("sea", (0, 0, 0))]
    still += [scaena.add_effect("roof-tiles", on=roof()), scaena.add_effect("chamfer", on=box((1, 1, 1)))]
    moving = [scaena.add_effect("spray", count=50, source=rock), scaena.add_effect("waterfall", count=50)]
    add_camera().keyframe_insert("location")
    scaena.change_effect(still[2], detail=1.0)
    scene.frame_set(1)
    updated = set()

    def record(scene, graph):
        updated.update(each.id.name for each in graph.updates if each.is_updated_geometry)

    bpy.app.handlers.frame_change_post.append(record)
    scene.frame_set(2)
    bpy.app.handlers.frame_change_post.remove(record)
    assert {ob.name for ob in moving} <= updated and not updated & {ob.name for ob in still}


def test_a_waterfall_falls_in_an_arc_into_its_own_ripples_and_spray(scene):
    ob = scaena.add_effect("waterfall", (0, 0, 10), rotation=(0, 0, radians(90)), drop=8, speed=2, loop=2)
    sheet, pool = corners(ob, "Scaena Falling Water"), corners(ob, "Scaena Ripples")
    assert (sheet[:, 2].min(), sheet[:, 2].max()) == pytest.approx((2, 10), abs=1e-3)
    landing = 2 * (2 * 8 / 9.81) ** 0.5
    assert sheet[:, 0].max() == pytest.approx(landing, abs=0.4)
    assert pool.mean(axis=0) == pytest.approx((landing, 0, 2), abs=0.4)
    found = swarm(ob)
    assert set(found.shape) == {"Scaena Droplet", "Scaena Puff", "Scaena Glint"}
    assert found.where[found.size > 0].mean(axis=0) == pytest.approx((landing, 0, 2.6), abs=0.5)
    scene.frame_set(49)
    assert corners(ob, "Scaena Falling Water") == pytest.approx(sheet, abs=1e-3)
    scene.frame_set(20)
    assert abs(corners(ob, "Scaena Falling Water") - sheet).max() > 0.05
