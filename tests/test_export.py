import bpy
import numpy as np
import pytest
from glbs import document, validator_errors
from helpers import add, add_camera, block_counts, render, sample_data
from swatches import channel, sunlit

import scaena
from scaena.demos._modelling import paint
from scaena.export import charts
from scaena.nodes.surface.flattening import principled
from scaena.scene.files import open_scene
from scaena.scene.meshes import unit

CHANNELS = ("Base Color", "Roughness", "Normal")


def import_instead(path):
    """Swap the scene's meshes for those of a GLB, under the same camera and lights."""
    kept = [ob for ob in bpy.context.scene.objects if ob.type in ("CAMERA", "LIGHT")]
    bpy.data.batch_remove([ob for ob in bpy.data.objects if ob not in kept])
    bpy.ops.import_scene.gltf(filepath=str(path))
    bpy.data.batch_remove([ob for ob in bpy.data.objects if ob.type in ("CAMERA", "LIGHT") and ob not in kept])
    return [ob for ob in bpy.context.scene.objects if ob.type == "MESH"]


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
    expected = [channel(ob, key, 48, 16) for key in CHANNELS]
    scaena.export_gltf(tmp_path / "cube.glb", texture_size=512, samples=2)
    (ob,) = import_instead(tmp_path / "cube.glb")
    for key, before, limit in zip(CHANNELS, expected, (0.01, 0.015, 0.035), strict=True):
        assert abs(channel(ob, key, 48, 16) - before).mean() < limit, key


def test_the_demo_is_valid_and_shows_the_same_stone_and_tile(scene, tmp_path):
    from scaena.demos import urbs

    urbs.build(scene)
    expected, counts, names = render((160, 90), 8, "PNG"), block_counts(), {ob.name for ob in scene.objects}
    scaena.export_gltf(tmp_path / "urbs.glb", texture_size=512, samples=1)
    assert block_counts() == counts
    assert np.array_equal(render((160, 90), 8, "PNG"), expected)
    assert {node["name"] for node in document(tmp_path / "urbs.glb")["nodes"]} == names
    import_instead(tmp_path / "urbs.glb")
    assert abs(render((160, 90), 8, "PNG") - expected).mean() < 3 / 255
    assert validator_errors(tmp_path / "urbs.glb") == []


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
    scaena.export_gltf(tmp_path / "kit.glb", texture_size=512, samples=1)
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


def test_plain_materials_pass_and_what_cannot_be_baked_is_named(tmp_path):
    add("cube", paint("Plain", (0.1, 0.2, 0.3)))
    tree = add("cube", paint("Rim", (0, 0, 0))).active_material.node_tree
    tree.links.new(tree.nodes.new("ShaderNodeLayerWeight").outputs[0], principled(bpy.data.materials["Rim"]).inputs[0])
    report = scaena.export_gltf(tmp_path / "plain.glb")
    assert "'Rim'" in report.warnings[0]
    assert "Layer Weight" in report.warnings[0]
    assert document(tmp_path / "plain.glb")["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] == pytest.approx(
        [0.1, 0.2, 0.3, 1]
    )


def test_a_failure_halfway_leaves_the_scene_and_the_earlier_file(tmp_path, monkeypatch):
    def fail(*_):
        raise KeyboardInterrupt

    add("cube", scaena.create_material("travertine"))
    (tmp_path / "out.glb").write_bytes(b"earlier")
    counts = block_counts()
    monkeypatch.setattr("scaena.export.textures.baked_material", fail)
    with pytest.raises(KeyboardInterrupt):
        scaena.export_gltf(tmp_path / "out.glb", texture_size=64)
    assert block_counts() == counts
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"earlier"]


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
    weights = (atlas.flat.mean(axis=1)[None] - atlas.flat[:, :1]) @ np.linalg.inv(basis)
    assert (((weights > 0).all(axis=2) & (weights.sum(axis=2) < 1)).sum(axis=0) == 1).all()
