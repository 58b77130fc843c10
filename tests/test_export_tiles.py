"""What a tile cannot show by itself, and the export makes up for."""

import bpy
import numpy as np
import pytest
from glbs import accessor, document, named, texture, validator_errors
from helpers import add

import scaena
from scaena.export import charts, facings, probes, remesh
from scaena.export.check import check_gltf
from scaena.nodes.targets.blender import resizing
from scaena.scene.meshes import triangle_areas, unit


@pytest.fixture
def out(tmp_path, monkeypatch):
    monkeypatch.setattr("scaena.export.check._cameras", lambda *_: [])
    return tmp_path / "out.glb"


def _parts(path):
    """By material: the attributes at the corners of its triangles, in a file with one mesh."""
    whole, found = document(path), {}
    for part in whole["meshes"][0]["primitives"]:
        corners = accessor(path, part["indices"]).reshape(-1, 3)
        values = {key: accessor(path, index)[corners] for key, index in part["attributes"].items()}
        found[whole["materials"][part["material"]]["name"]] = values
    return found


def _facts(path):
    return {name: material["extras"]["scaena"] for name, material in named(path, "materials").items()}


def test_windows_stay_off_the_roof_and_in_their_storeys(out):
    add("cube", scaena.create_material("window", storey_height=3.4), size=20, location=(0, 0, 10))
    scaena.export_gltf(out, 256, 1, "tile")
    materials, parts = named(out, "materials"), _parts(out)
    assert "emissiveTexture" in materials["Window"] and "emissiveTexture" not in materials["Window Level"]
    assert (parts["Window Level"]["NORMAL"][..., 1] > 0.99).all()
    heights, v = parts["Window"]["POSITION"][..., 1].ravel(), parts["Window"]["TEXCOORD_0"][..., 1].ravel()
    assert np.ptp(heights) / np.ptp(v) == pytest.approx(4 * 3.4, rel=1e-3)


@pytest.mark.quick
def test_the_damp_band_of_a_cliff_is_glossy(out):
    add("plane", scaena.create_material("basalt"), size=14, rotation=(np.pi / 2, 0, 0))
    scaena.export_gltf(out, 256, 1, "tile")
    materials, parts = named(out, "materials"), _parts(out)
    finish_of = {name: each["pbrMetallicRoughness"] for name, each in materials.items()}
    rough = {
        name: texture(out, each["metallicRoughnessTexture"])[..., 1].mean() / 255 * each.get("roughnessFactor", 1)
        for name, each in finish_of.items()
    }
    glossiest = min(rough, key=rough.get)
    assert rough[glossiest] == pytest.approx(0.33, abs=0.02) and rough["Basalt"] > 0.7
    wet, dry = (-parts[name]["POSITION"][..., 2] for name in (glossiest, "Basalt"))
    assert wet.max() == pytest.approx(0.7, abs=0.01) and dry.min() > 0
    assert len(document(out)["images"]) == 3 and validator_errors(out) == []


@pytest.mark.parametrize("scale", [(1, 1, 1), (2, -1, 0.5)])
def test_worn_edges_become_pale_rims_without_cracks(out, scale):
    cube = add("cube", size=3)
    cube.scale = scale
    scaena.assign_material(scaena.create_material("basalt", waterline=-99, edges={"width": 0.05}), cube)
    scaena.export_gltf(out, 128, 1, "tile")
    parts = list(_parts(out).values())
    part = {key: np.concatenate([each[key] for each in parts]) for key in parts[0]}
    world = part["POSITION"] * np.array(scale)[[0, 2, 1]]
    facing = unit(np.cross(world[:, 1] - world[:, 0], world[:, 2] - world[:, 0]))
    rim = (abs(unit(part["NORMAL"] / np.array(scale)[[0, 2, 1]]) @ facing[..., None]) < 0.85).any(axis=(1, 2))
    areas, sides = triangle_areas(world), 3 * abs(np.array(scale))
    assert areas.sum() == pytest.approx(2 * sides @ np.roll(sides, 1), rel=1e-4)
    assert areas[rim].sum() == pytest.approx(8 * sides.sum() * 0.05, rel=0.25)
    assert part["COLOR_0"][rim][..., 0].mean() > 1.2 * part["COLOR_0"][~rim][..., 0].mean()
    vertices = np.unique(part["POSITION"].reshape(-1, 3).round(4), axis=0, return_inverse=True)[1].reshape(-1, 3)
    assert set(np.unique(charts.edge_keys(vertices), return_counts=True)[1]) == {2}


@pytest.mark.parametrize("kind", ["uv", "resized", "stretched"])
def test_a_pattern_at_another_scale_is_still_a_true_tile(out, kind):
    stone = scaena.create_material("cobblestone", mapping="uv" if kind == "uv" else "world")
    ground = add("plane", stone, size=12 if kind != "stretched" else 3)
    if kind == "uv":
        for corner in ground.data.uv_layers[0].uv:
            corner.vector *= 24
    elif kind == "resized":
        resizing.resize(stone, 0.5)
    else:
        ground.scale = (4, 4, 1)
    scaena.export_gltf(out, 512, mode="tile")
    assert _facts(out)["Cobblestone"]["metres"] == pytest.approx(2.8 if kind == "stretched" else 1.4)
    verdict = check_gltf(out)
    assert verdict.faults() == [] and len(verdict.matches) == len(probes.CHANNELS)


def test_a_surface_smaller_than_its_tile_gets_an_atlas_and_its_copies_stay_shared(scene, out):
    scrap = add("plane", scaena.create_material("junk"), size=2)
    scene.collection.objects.link(scrap.copy())
    scaena.export_gltf(out, 64, 1)
    assert _facts(out)["Junk"]["layout"] == "atlas" and len(document(out)["meshes"]) == 1


def test_a_coarse_atlas_of_a_grainy_material_gets_the_samples_that_it_needs(out):
    add("plane", scaena.create_material("foliage"), size=2.9)
    scaena.export_gltf(out, 128, mode="atlas")
    assert check_gltf(out).faults()
    scaena.export_gltf(out, 128)
    assert _facts(out)["Foliage"]["samples"] > 4 and not check_gltf(out).faults()


def test_the_sea_has_no_cracks_and_no_texels_inside_a_rock(out):
    add("cube", size=10)
    scaena.add_effect("sea", scale=(0.05, 0.05, 1), detail=0.6)
    scaena.export_gltf(out, 64, 1)
    sea = next(mesh for mesh in document(out)["meshes"] if len(mesh["primitives"]) > 1)
    corners = [
        accessor(out, part["attributes"]["POSITION"])[accessor(out, part["indices"]).reshape(-1, 3)] * 0.05
        for part in sea["primitives"]
    ]
    points, vertices = np.unique(np.concatenate(corners).reshape(-1, 3).round(3), axis=0, return_inverse=True)
    _, first, counts = np.unique(charts.edge_keys(vertices.reshape(-1, 3)), return_index=True, return_counts=True)
    assert abs(points[vertices.ravel()[first[counts == 1]]]).max(axis=1).min() == pytest.approx(20)
    names = [document(out)["materials"][part["material"]]["name"] for part in sea["primitives"]]
    assert abs(corners[names.index("Sea Atlas")].mean(axis=1)).max(axis=1).min() > 3.5


@pytest.mark.parametrize("seed", range(3))
def test_mending_closes_a_quadtree(seed):
    dice, squares, done = np.random.default_rng(seed), [(0.0, 0.0, 64.0)], []
    while squares:
        x, y, side = squares.pop()
        if side > 16 or (side > 1 and dice.random() < 0.4):
            squares += [(x + i * side / 2, y + j * side / 2, side / 2) for i in (0, 1) for j in (0, 1)]
        else:
            done.append([(x, y, 0), (x + side, y, 0), (x + side, y + side, 0), (x, y + side, 0)])
    points = np.array(done).reshape(-1, 3)
    vertices = (4 * np.arange(len(done))[:, None, None] + [[0, 1, 2], [0, 2, 3]]).reshape(-1, 3)
    cut = remesh.mended(points, vertices)
    corners = cut.of(points[vertices])
    _, first, counts = np.unique(charts.edge_keys(cut.vertices), return_index=True, return_counts=True)
    assert (abs(corners.reshape(-1, 3)[first[counts == 1], :2] - 32).max(axis=1) == 32).all()
    assert triangle_areas(corners).sum() == pytest.approx(64 * 64) and corners == pytest.approx(points[cut.vertices])


@pytest.mark.parametrize("seed", range(3))
def test_slicing_leaves_no_triangle_on_both_sides_and_no_crack(seed):
    bpy.ops.mesh.primitive_ico_sphere_add()
    corners, vertices = remesh.corners_of(bpy.context.object.data)
    heights = corners @ np.random.default_rng(seed).normal(size=3) + 0.1
    cut = remesh.sliced(heights, vertices)
    sides = cut.of(heights[..., None])[..., 0]
    assert len(sides) > len(heights) and ((sides.min(axis=1) > -2e-3) | (sides.max(axis=1) < 2e-3)).all()
    assert set(np.unique(charts.edge_keys(cut.vertices), return_counts=True)[1]) == {2}
    assert triangle_areas(cut.of(corners)).sum() == pytest.approx(triangle_areas(corners).sum(), rel=1e-5)


@pytest.mark.parametrize("seed", range(3))
def test_every_face_has_one_facing(seed):
    dice = np.random.default_rng(seed)
    upward, areas = dice.choice([-1, 0, 0.6, 1], 60, p=dice.dirichlet([0.5] * 4)), dice.random(60)
    found = facings.with_foot(facings.sorted_by_facing(upward, areas, seed == 0), dice.random(60), areas, 0.4)
    assert (np.sum(list(found.values()), axis=0) == 1).all()
    assert all(np.isin(facing.upward, upward[mask]) for facing, mask in found.items())


def test_a_line_down_a_road_does_not_set_the_width_of_its_atlas(out):
    add("plane", scaena.create_material("marble"), size=1).scale = (100, 0.2, 1)
    scaena.export_gltf(out, 256, 1, "atlas")
    assert _facts(out)["Marble"]["density"] > 25
