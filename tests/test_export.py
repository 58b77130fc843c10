import bpy
import numpy as np
import pytest
from glbs import accessor, document, import_instead, named, shader, triangles, validator_errors
from helpers import add, add_camera, render, sample_data
from mathutils import Matrix, Quaternion
from swatches import channel, sunlit

import scaena
from scaena.demos._modelling import paint
from scaena.export import charts, instances, remesh
from scaena.nodes.targets.blender.flattening import principled, widen_bumps
from scaena.scene.files.opening import open_scene
from scaena.scene.meshes import unit

CHANNELS = ("Base Color", "Roughness", "Normal")


@pytest.mark.smoke
@pytest.mark.parametrize(
    ("name", "options", "scale"),
    [
        ("travertine", {"edges": {}}, (1, 2, 1)),
        ("terracotta", {}, (-1.2, 1.2, 1.2)),
        ("wet-asphalt", {}, (1, 1, 1)),
        ("cobblestone", {"mapping": "object"}, (1.5, 1.5, 1.5)),
        ("opus-incertum", {"mapping": "uv"}, (1, 1, 1)),
    ],
)
def test_every_channel_comes_back(tmp_path, name, options, scale):
    ob = add("cube", size=1, location=(3, 1, 2), rotation=(0.5 * (name != "wet-asphalt"), 0, 0.4))
    ob.scale = scale
    scaena.assign_material(scaena.create_material(name, **options), ob)
    add_camera((3, -3, 6), (np.pi / 4, 0, 0), 1.0)
    # A bump looks ahead by a share of a pixel, which at this size would shift a steep shoulder by several millimetres.
    original, ob.active_material = ob.active_material, ob.active_material.copy()
    widen_bumps(ob.active_material, 0.05)
    expected = [channel(ob, key, 48, 16) for key in CHANNELS]
    ob.active_material = original
    scaena.export_gltf(tmp_path / "cube.glb", texture_size=512, samples=2)
    (ob,) = import_instead(tmp_path / "cube.glb")
    for key, before, limit in zip(CHANNELS, expected, (0.01, 0.015, 0.035), strict=True):
        assert abs(channel(ob, key, 48, 16) - before).mean() < limit, key


def test_instances_curves_parents_and_hidden_objects(scene, tmp_path):
    stone = scaena.create_material("travertine")
    kit = bpy.data.collections.new("Kit")
    block = add("cube", stone, size=1)
    kit.objects.link(block)
    scene.collection.objects.unlink(block)
    for x in (-1.2, 1.2):
        bpy.ops.object.collection_instance_add(collection="Kit", location=(x, 0, 0))
    parent = bpy.context.object
    child = add("plane", stone, size=0.5, location=(0, 1, 0))
    child.parent = parent
    child.modifiers.new("Array", "ARRAY")
    add("plane", stone, size=9, location=(0, 0, 2)).hide_render = True
    add("plane", stone, size=1, location=(-1.2, 1.2, 0)).hide_viewport = True
    bpy.ops.object.text_add(location=(-1, -1.6, 0))
    bpy.context.object.data.materials.append(stone)
    add_camera(width=5)
    sunlit()
    expected = render((80, 80), 8)
    scaena.export_gltf(tmp_path / "kit.glb", texture_size=512, samples=1, mode="atlas")
    assert len(import_instead(tmp_path / "kit.glb")) == 5
    assert abs(render((80, 80), 8) - expected).mean() < 0.004


def test_a_wet_imported_material_keeps_its_maps(tmp_path):
    scene = open_scene(sample_data("scenes/polyhaven_chair/plastic_monobloc_chair_01_1k.gltf"))
    (chair,) = (ob for ob in scene.objects if ob.type == "MESH")
    scaena.make_wet(chair.active_material, wetness=0.5)
    add_camera((0, -3, 0.5), (np.pi / 2, 0, 0), 1.0)
    expected = [channel(chair, key, 64, 8) for key in CHANNELS]
    assert not scaena.export_gltf(tmp_path / "chair.glb", texture_size=1024, samples=1).warnings
    (chair,) = import_instead(tmp_path / "chair.glb")
    for key, before in zip(CHANNELS, expected, strict=True):
        assert abs(channel(chair, key, 64, 8) - before).mean() < 0.01, key


def test_plain_materials_pass_and_what_changes_with_the_view_is_named(tmp_path):
    add("cube", paint("Plain", (0.1, 0.2, 0.3)))
    tree = add("cube", paint("Rim", (0, 0, 0))).active_material.node_tree
    tree.links.new(tree.nodes.new("ShaderNodeLayerWeight").outputs[0], principled(bpy.data.materials["Rim"]).inputs[0])
    report = scaena.export_gltf(tmp_path / "plain.glb")
    assert "'Rim'" in report.warnings[0]
    assert "Layer Weight" in report.warnings[0]
    assert document(tmp_path / "plain.glb")["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] == pytest.approx(
        [0.1, 0.2, 0.3, 1]
    )


def _noise(new, scale=3.0):
    return new("TexNoise", {0: new("NewGeometry")["Position"], "Scale": scale, "Detail": 0})


def _grouped(new):
    """A metal and a glow that are mixed inside a group."""
    tree = bpy.data.node_groups.new("Layers", "ShaderNodeTree")
    for side in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Shader", in_out=side, socket_type="NodeSocketShader")
    kinds = ("NodeGroupInput", "ShaderNodeTexChecker", "ShaderNodeEmission", "ShaderNodeMixShader", "NodeGroupOutput")
    start, mask, glow, mixed, end = map(tree.nodes.new, kinds)
    for output, socket in zip((mask.outputs[1], start.outputs[0], glow.outputs[0]), mixed.inputs, strict=True):
        tree.links.new(output, socket)
    tree.links.new(mixed.outputs[0], end.inputs[0])
    return new("Group", {0: new("BsdfDiffuse", {0: _noise(new)[1]})[0]}, node_tree=tree)


OWN = {
    "diffuse": lambda new: new("BsdfDiffuse", {0: (0.1, 0.5, 0.2, 1)}),
    "grouped": _grouped,
    "occlusion": lambda new: new("BsdfDiffuse", {0: new("AmbientOcclusion", {"Distance": 0.6})[1]}),
    "random": lambda new: new("BsdfDiffuse", {0: new("ObjectInfo")["Random"]}),
    "inverted": lambda new: new(
        "BsdfPrincipled", {0: new("Math", {0: 0.9, 1: new("Value")[0]}, operation="SUBTRACT")[0]}
    ),
    "veiled": lambda new: new("MixShader", {0: _noise(new)[0], 1: new("BsdfTransparent")[0], 2: new("BsdfDiffuse")[0]}),
}


@pytest.mark.parametrize("name", OWN)
def test_the_users_own_shaders_look_the_same(tmp_path, name):
    add("plane", shader(name, OWN[name]), size=2.2)
    add("cube", size=0.8, location=(0.3, 0, 0.3))
    add_camera()
    sunlit()
    expected = render((24, 24), 32)
    assert not scaena.export_gltf(tmp_path / "own.glb", 128).warnings
    import_instead(tmp_path / "own.glb")
    assert abs(render((24, 24), 32) - expected)[..., :3].mean() < 0.04 * expected[..., :3].mean()


def test_a_large_town_is_sharp_small_and_stable_and_its_copies_stay_shared(scene, tmp_path):
    stone = scaena.create_material("marble", grounding={"darkening": 1.0, "damp_height": 4.0})
    add("plane", stone, size=200).name = "Ground"
    house = add("cube", stone, size=10, location=(0, 0, 5))
    for x in range(1, 6):
        scene.collection.objects.link(copy := house.copy())
        copy.location.x = x * 15
    add("cube", stone, size=0.5).name = "Altar"
    for name in ("a.glb", "b.glb"):
        scaena.export_gltf(path := tmp_path / name, 256, 1)
    assert path.read_bytes() == (tmp_path / "a.glb").read_bytes() and path.stat().st_size < 1.5e6
    found = document(path)
    assert (len(found["nodes"]), len(found["meshes"])) == (8, 3)
    facts = {name: material["extras"]["scaena"] for name, material in named(path, "materials").items()}
    assert {name: own["layout"] for name, own in facts.items()} == {"Marble": "tile", "Marble Atlas": "atlas"}
    points, uv, tint = (
        triangles(path, key, named(path, "nodes")["Cube"]["mesh"]) for key in ("POSITION", "TEXCOORD_0", "COLOR_0")
    )
    metres, across = (np.linalg.norm(each[:, 1] - each[:, 0], axis=1) for each in (points, uv))
    assert metres / across == pytest.approx(facts["Marble"]["metres"], rel=0.01)
    walls = np.ptp(points[..., 1], axis=1)[:, None] > 0.01
    assert tint[walls & (points[..., 1] < -4.5)][:, 0].mean() < 0.6 * tint[walls & (points[..., 1] > 2)][:, 0].mean()
    assert validator_errors(path) == []


def test_hierarchy_animation_bones_shape_keys_cameras_and_lights_survive(scene, tmp_path):
    stone, scene.frame_end = scaena.create_material("marble", mapping="object"), 10
    cart = add("cube", stone)
    cart.name = "Cart"
    for frame, x in ((10, 3), (1, 0)):
        cart.location.x = x
        cart.keyframe_insert("location", frame=frame)
    flag = add("plane", stone)
    flag.name, flag.parent = "Flag", cart
    flag.shape_key_add(name="Basis")
    flag.shape_key_add(name="Wave").data[0].co.z = 1
    bpy.ops.object.armature_add()
    rig, arm = bpy.context.object, add("cube", stone, size=0.5)
    arm.name, arm.parent, arm.modifiers.new("Bones", "ARMATURE").object = "Arm", rig, rig
    arm.vertex_groups.new(name="Bone").add(range(8), 1.0, "REPLACE")
    add_camera().constraints.new("TRACK_TO").target = cart
    sunlit(8.0)
    bpy.ops.object.light_add(type="AREA")
    report = scaena.export_gltf(path := tmp_path / "moving.glb", 64, 1)
    found, nodes = document(path), named(path, "nodes")
    assert [found["nodes"][child]["name"] for child in nodes["Cart"]["children"]] == ["Flag"]
    assert found["meshes"][nodes["Flag"]["mesh"]]["extras"]["targetNames"] == ["Wave"]
    assert "JOINTS_0" in found["meshes"][nodes["Arm"]["mesh"]]["primitives"][0]["attributes"] and "skin" in nodes["Arm"]
    tracks = {
        (found["nodes"][each["target"]["node"]]["name"], each["target"]["path"]): accessor(
            path, clip["samplers"][each["sampler"]]["output"]
        )
        for clip in found["animations"]
        for each in clip["channels"]
    }
    assert tracks["Cart", "translation"][[0, -1], 0] == pytest.approx([0, 3])
    assert np.ptp(tracks["Camera", "rotation"], axis=0).max() > 0.05
    lights = {light["name"]: light for light in found["extensions"]["KHR_lights_punctual"]["lights"]}
    assert (lights["Sun"]["intensity"], lights["Area"]["type"]) == (8, "spot")
    assert "Area lights became wide spots: Area" in report.notes and validator_errors(path) == []


def _sparks(matrices):
    return np.array(sorted(matrix.translation[:] for matrix in matrices if max(matrix.to_scale()) > 1e-5))


def test_particles_stand_on_this_frame_or_move_over_a_range(scene, tmp_path):
    embers = scaena.add_effect("embers", count=30, location=(1, 2, 0))
    embers.scale, expected = (3, 1, 1), {}
    for frame in (12, 3):
        scene.frame_set(frame)
        shown = (
            each.matrix_world for each in bpy.context.evaluated_depsgraph_get().object_instances if each.is_instance
        )
        expected[frame] = _sparks(shown)
    scaena.export_gltf(still := tmp_path / "still.glb", 64, 1)
    scaena.export_gltf(moving := tmp_path / "moving.glb", 64, 1, frames="10-14")
    assert "animations" not in document(still) and len(document(still)["meshes"]) <= 12
    assert validator_errors(moving) == validator_errors(still) == []
    sparks = import_instead(still)
    assert _sparks(ob.matrix_world for ob in sparks) == pytest.approx(expected[3], abs=1e-3)
    sparks = import_instead(moving)
    scene.frame_set(12)
    assert _sparks(ob.matrix_world for ob in sparks) == pytest.approx(expected[12], abs=1e-3)


@pytest.mark.parametrize("name", ["fog-bank", "god-rays", "lamp-glow"])
def test_haze_looks_the_same_as_unlit_planes(scene, tmp_path, name):
    add("plane", paint("Floor", (0, 0, 0)), size=40)
    scaena.add_effect(name, location=(0, 0, 3 * (name == "lamp-glow")))
    add_camera((0, -30, 8), (1.4, 0, 0), 14)
    expected = render((40, 40), 8)[..., :3]
    scaena.export_gltf(path := tmp_path / "haze.glb", 256, 1)
    hazes = [material for key, material in named(path, "materials").items() if key != "Floor"]
    assert hazes and all("KHR_materials_unlit" in m["extensions"] and m["alphaMode"] == "BLEND" for m in hazes)
    import_instead(path)
    assert abs(render((40, 40), 8)[..., :3] - expected).sum() < 0.2 * expected.sum()


def test_exported_god_rays_show_against_a_wall_and_not_against_the_sky(tmp_path):
    add("plane", paint("Wall", (0, 0, 0)), size=40, location=(-20, 12, 10), rotation=(np.pi / 2, 0, 0))
    scaena.add_effect("god-rays", (-4, 0, 0), count=20)
    add_camera((0, -30, 0), (1.75, 0, 0), 14)
    expected = render((40, 40), 8)[..., :3]
    scaena.export_gltf(path := tmp_path / "rays.glb", 256, 1)
    import_instead(path)
    seen = render((40, 40), 8)[..., :3]
    assert seen[:, :18].sum() == pytest.approx(expected[:, :18].sum(), rel=0.2)
    assert seen[:, 23:].sum() < 0.01 * seen[:, :18].sum()


def test_ground_under_many_lights_is_reported_and_split_within_the_budget(tmp_path):
    add("plane", size=100).name = "Ground"
    for index in range(25):
        bpy.ops.object.light_add(type="POINT", location=(index % 5 * 20 - 40, index // 5 * 20 - 40, 3))
    path = tmp_path / "lit.glb"
    assert "Ground (25)" in scaena.export_gltf(path).warnings[0]
    assert "raise light_tiles" in scaena.export_gltf(path, light_tiles=1).warnings[0]
    assert len(document(path)["meshes"]) == 2
    assert not scaena.export_gltf(path, light_tiles=30).warnings
    tiles = import_instead(path)
    assert 3 < len(tiles) <= 31 and sum(face.area for ob in tiles for face in ob.data.polygons) == pytest.approx(1e4)


def test_the_second_uv_set_is_unique(tmp_path):
    add("cube", scaena.create_material("marble"), size=3)
    scaena.export_gltf(path := tmp_path / "lightmap.glb", 64, 1, "tile", lightmap=True)
    _assert_apart(uv := triangles(path, "TEXCOORD_1"))
    assert 0 < uv.min() < uv.max() < 1


def _assert_apart(flat):
    weights = (flat.mean(axis=1)[None] - flat[:, :1]) @ np.linalg.inv(flat[:, 1:] - flat[:, :1])
    assert (((weights > 0).all(axis=2) & (weights.sum(axis=2) < 1)).sum(axis=0) == 1).all()


@pytest.mark.parametrize("seed", range(3))
def test_refining_leaves_no_cracks(seed):
    points, vertices = _terrain(seed)
    cut = remesh.refined(points[vertices], vertices, 0.5, np.random.default_rng(seed).random(len(vertices)) < 0.3)
    corners = cut.of(points[vertices])
    _, first, counts = np.unique(charts.edge_keys(cut.vertices), return_index=True, return_counts=True)
    open_ends = corners.reshape(-1, 3)[first[counts == 1], :2]
    assert len(corners) > 3 * len(vertices) and (abs(abs(open_ends - 6.5).max(axis=1) - 6.5) < 1e-4).all()


def test_poses_give_back_turned_stretched_and_mirrored_matrices():
    dice = np.random.default_rng(1)
    turns = [Quaternion(row).normalized() for row in dice.normal(size=(50, 4))]
    matrices = np.array([Matrix.LocRotScale((1, 2, 3), turn, dice.normal(size=3)) for turn in turns])
    poses, sheared = instances.poses(matrices)
    again = [
        Matrix.LocRotScale(at, Quaternion(np.roll(turn, 1)), scale) for at, turn, scale in zip(*poses, strict=True)
    ]
    assert not sheared.any() and np.array(again) == pytest.approx(matrices, abs=1e-4)
    assert instances.poses(np.diag((3.0, 1, 1, 1)) @ matrices)[1].mean() > 0.9


def _helix(turns):
    angle = np.linspace(0, turns * 2 * np.pi, 24 * turns)
    points = np.stack([np.stack([r * np.cos(angle), r * np.sin(angle), angle * 0.3], axis=1) for r in (2, 3)], axis=1)
    first = 2 * np.arange(len(angle) - 1)[:, None]
    return points.reshape(-1, 3), np.concatenate([first + (0, 1, 3), first + (0, 3, 2)])


def _soup(seed):
    dice = np.random.default_rng(seed)
    points = dice.normal(size=(90, 3)) * 10 ** dice.uniform(-1, 1, 3)
    return points, np.arange(90).reshape(-1, 3)


def _terrain(seed):
    x, y = np.mgrid[:14, :14].reshape(2, -1)
    first = np.flatnonzero((x < 13) & (y < 13))[:, None]
    points = np.column_stack([x, y, np.random.default_rng(seed).normal(size=196) * 0.4])
    return points, np.concatenate([first + (0, 14, 15), first + (0, 15, 1)])


@pytest.mark.parametrize("mesh", [_helix(3), *map(_soup, range(3)), *map(_terrain, range(3))])
def test_charts_never_overlap_and_have_an_even_density(mesh):
    points, vertices = mesh
    corners = points[vertices]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    atlas = charts.unwrap(corners, vertices, np.arange(len(corners)), unit(normals), 256)
    assert 0 < atlas.flat.min() < atlas.flat.max() < atlas.side
    basis = atlas.flat[:, 1:] - atlas.flat[:, :1]
    assert (np.linalg.det(basis) / np.linalg.norm(normals, axis=1) > 0.7).all()
    _assert_apart(atlas.flat)
