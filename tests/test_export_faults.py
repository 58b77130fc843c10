"""Faults that users of other baking and exporting tools report."""

import bpy
import numpy as np
import pytest
from glbs import document, named, shader, texels, texture, triangles, validator_errors
from helpers import add, block_counts
from mathutils import Matrix

import scaena
from scaena.core.srgb import encoded
from scaena.export.api import exporting

RED, BLUE = (0.8, 0.02, 0.02, 1), (0.02, 0.02, 0.8, 1)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.glb"


def base(path):
    return texture(path, document(path)["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"])


def checker(new, scale=4):
    return new("TexChecker", {0: new("TexCoord")["UV"], "Color1": RED, "Color2": BLUE, "Scale": scale})


def procedural(new, color):
    """One colour, by a way that Blender's exporter cannot follow."""
    return new("TexChecker", {"Color1": color, "Color2": color})[0]


@pytest.mark.smoke
@pytest.mark.quick
def test_a_checker_arrives_as_sixteen_cells(out):
    add("plane", shader("Checks", lambda new: new("BsdfPrincipled", {"Base Color": checker(new)[0]})))
    scaena.export_gltf(out, 256)
    corners = np.column_stack([triangles(out, "POSITION")[0][:, ::2], np.ones(3)])
    to_uv = np.linalg.solve(corners, triangles(out, "TEXCOORD_0")[0])
    column, row = np.mgrid[:4, :4].reshape(2, -1)
    for inset in (0.05, 0.5, 0.95):
        points = np.column_stack([(column + inset) / 2 - 1, 1 - (row + inset) / 2, np.ones(16)])
        expected = (
            np.where(((column + row) % 2)[:, None], encoded(np.array(RED[:3])), encoded(np.array(BLUE[:3]))) * 255
        )
        assert texels(base(out), points @ to_uv)[:, :3] == pytest.approx(expected, abs=2)


@pytest.mark.quick
def test_a_metal_keeps_its_colour(out):
    gold = (0.8, 0.5, 0.2, 1)
    add("cube", shader("Gold", lambda new: new("BsdfPrincipled", {"Base Color": procedural(new, gold), "Metallic": 1})))
    scaena.export_gltf(out, 64)
    found = document(out)["materials"][0]["pbrMetallicRoughness"]
    assert "baseColorTexture" not in found and found.get("metallicFactor", 1) == pytest.approx(1)
    assert np.rint(encoded(np.array(found["baseColorFactor"][:3])) * 255).tolist() == [231, 188, 124]


@pytest.mark.parametrize("maker", ["TexNoise", "AmbientOcclusion"])
def test_a_painted_image_in_the_active_node_is_unchanged(out, maker):
    image = bpy.data.images.new("Painted", 8, 8)
    image.pixels[:] = painted = np.tile((0.2, 1.0, 0.0, 1.0), 64)

    def build(new):
        picture = new("TexImage", image=image)[0]
        picture.id_data.nodes.active, picture.node.select = picture.node, True
        return new("BsdfPrincipled", {"Base Color": picture, "Roughness": new(maker)[1]})

    ob = add("cube", shader("Baked", build))
    ob.data.materials.append(shader("Plain", lambda new: new("BsdfPrincipled", {0: new("TexImage", image=image)[0]})))
    nodes = ob.data.materials[1].node_tree.nodes
    nodes.active, ob.data.polygons[0].material_index = nodes["Image Texture"], 1
    scaena.export_gltf(out, 64)
    assert image.pixels[:] == pytest.approx(painted, abs=1e-6) and image.is_dirty
    assert ob.data.materials[0].node_tree.nodes.active.image == image
    found = named(out, "materials")["Baked"]["pbrMetallicRoughness"]["baseColorFactor"]
    assert encoded(np.array(found[:3])) == pytest.approx((0.2, 1, 0), abs=0.005)


def test_six_faces_on_one_uv_square_keep_six_colours_in_every_mip_level(out):
    def build(new):
        scaled = new(
            "VectorMath", {0: new("NewGeometry")["Normal"], 1: (0.35,) * 3, 2: (0.5,) * 3}, operation="MULTIPLY_ADD"
        )
        return new("BsdfPrincipled", {"Base Color": scaled[0]})

    mesh = add("cube", shader("Faces", build)).data
    mesh.uv_layers[0].uv.foreach_set("vector", [0, 0, 1, 0, 1, 1, 0, 1] * 6)
    scaena.export_gltf(out, 256)
    uv, pixels = triangles(out, "TEXCOORD_0"), base(out)[..., :3]
    expected = encoded(triangles(out, "NORMAL")[:, 0][:, [0, 2, 1]] * (0.35, -0.35, 0.35) + 0.5) * 255
    assert len(np.unique(expected.round(), axis=0)) == 6
    for level in range(6):
        assert texels(pixels, uv.mean(axis=1)) == pytest.approx(expected, abs=3 if level < 4 else 40)
        if level < 3:
            assert texels(pixels, uv.reshape(-1, 2)) == pytest.approx(expected.repeat(3, axis=0), abs=4)
        assert pixels.sum(axis=2).min() > expected.sum(axis=1).min() - 6
        pixels = pixels.reshape(len(pixels) // 2, 2, -1, 2, 3).mean(axis=(1, 3))


@pytest.mark.parametrize(("samples", "mixed"), [(1, False), (4, False), (7, False), (4, True)])
def test_a_slope_of_a_half_has_its_normal(out, samples, mixed):
    def build(new):
        along = new("SeparateXYZ", {0: new("NewGeometry")["Position"]})[0]
        bsdf = new("BsdfPrincipled", {"Normal": new("Bump", {"Height": along, "Distance": 0.5})[0]})
        return new("MixShader", {1: bsdf[0], 2: bsdf[0]}) if mixed else bsdf

    add("plane", shader("Ramp", build)).scale.y = 0.9
    scaena.export_gltf(out, 64, samples)
    uv, positions = triangles(out, "TEXCOORD_0"), triangles(out, "POSITION")
    along_u = np.polyfit(uv[..., 0].ravel(), positions[..., 0].ravel(), 1)[0]
    assert abs(along_u) > 1.9
    found = texels(texture(out, document(out)["materials"][0]["normalTexture"]), uv.mean(axis=1))[:, :3]
    assert found == pytest.approx(np.tile((70 if along_u > 0 else 185, 127.5, 242), (2, 1)), abs=0.6)


@pytest.mark.parametrize("kind", ["BsdfPrincipled", "Emission"])
def test_strong_emission_arrives(out, kind):
    keys = ("Color", "Strength") if kind == "Emission" else ("Emission Color", "Emission Strength")
    add("plane", shader("Sign", lambda new: new(kind, dict(zip(keys, (checker(new)[0], 20), strict=True)))))
    scaena.export_gltf(out, 64)
    material = document(out)["materials"][0]
    strength = material["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"]
    level = np.percentile(texture(out, material["emissiveTexture"])[..., 0], 70) / 255
    assert ((level + 0.055) / 1.055) ** 2.4 * material["emissiveFactor"][0] * strength == pytest.approx(16, rel=0.03)


@pytest.mark.smoke
def test_a_wall_a_decal_and_fog_have_their_alpha_modes(out):
    add("cube", scaena.create_material("travertine"))
    add("plane", shader("Decal", lambda new: new("BsdfPrincipled", {"Alpha": checker(new)[1]})), location=(0, 0, 1.1))
    scaena.add_effect("fog-bank")
    scaena.export_gltf(out, 64, 1)
    materials = named(out, "materials")
    modes = {name: material.get("alphaMode", "OPAQUE") for name, material in materials.items()}
    assert modes == {"Travertine": "OPAQUE", "Decal": "MASK", "Scaena Fog": "BLEND"}
    assert "KHR_materials_unlit" in materials["Scaena Fog"]["extensions"]
    assert validator_errors(out) == []


def scattered(material, count=150):
    source, host = (
        add("cube", material, size=0.5),
        add("grid", x_subdivisions=14, y_subdivisions=count // 15 - 1, size=20),
    )
    source.hide_render = True
    tree = host.modifiers.new("Scatter", "NODES").node_group = bpy.data.node_groups.new("Scatter", "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    kinds = ("NodeGroupInput", "GeometryNodeObjectInfo", "GeometryNodeInstanceOnPoints", "NodeGroupOutput")
    start, info, scatter, end = map(tree.nodes.new, kinds)
    info.inputs[0].default_value, scatter.inputs["Rotation"].default_value = source, (0.3, 0.2, 0.9)
    tree.links.new(start.outputs[0], scatter.inputs["Points"])
    tree.links.new(info.outputs["Geometry"], scatter.inputs["Instance"])
    tree.links.new(scatter.outputs[0], end.inputs[0])
    return host


@pytest.mark.parametrize(("mode", "meshes"), [("auto", 1), ("tile", 1), ("atlas", 150)])
def test_all_geometry_node_instances_arrive(out, mode, meshes):
    scattered(scaena.create_material("marble"))
    scaena.export_gltf(out, 256, 1, mode)
    assert sum("mesh" in node for node in document(out)["nodes"]) == 150
    assert len(document(out)["meshes"]) == meshes
    assert validator_errors(out) == []


def test_a_material_that_overflows_the_shader_stack_is_named(out):
    def build(new):
        # Each colour is needed again at the end, in the opposite order, so all of them are held at once.
        colors = [new("TexNoise")[1]]
        for _ in range(100):
            colors.append(new("TexWhiteNoise", {0: colors[-1]})[1])
        total = colors.pop()
        while colors:
            total = new("VectorMath", {0: total, 1: colors.pop()})[0]
        return new("BsdfPrincipled", {"Base Color": total})

    add("cube", shader("Monster", build))
    with pytest.raises(scaena.ScaenaError, match=r"'Monster'.*shader stack"):
        scaena.export_gltf(out, 64, 1)
    assert not out.exists()


@pytest.mark.quick
def test_a_missing_image_is_named_with_its_material(out):
    image = bpy.data.images.new("Lost", 4, 4)
    image.source, image.filepath = "FILE", str(out.with_name("gone.png"))
    scattered(shader("Poster", lambda new: new("BsdfPrincipled", {0: new("TexImage", image=image)[0]})), 30)
    with pytest.raises(scaena.ScaenaError, match=r"'Poster'.*'Lost'"):
        scaena.export_gltf(out)
    assert not out.exists()


def test_a_cancel_at_any_step_or_a_failure_leaves_the_scene_and_the_earlier_files(scene, out, monkeypatch):
    def state():
        files = {path.name: path.read_bytes() for path in out.parent.iterdir()}
        return block_counts(), files, scene.frame_current, len(stone.node_tree.nodes), bpy.context.scene

    add("cube", stone := scaena.create_material("marble"))
    scaena.add_effect("embers", count=5)
    scaena.set_distance_fog(0.1)
    out.write_bytes(b"earlier")
    out.with_suffix(".json").write_text('{"generator": "Scaena"}')
    before = state()
    for last in ("Following", "Baking", "Laying", "Writing"):
        steps = exporting(out, {"texture_size": 64, "samples": 1, "frames": "5-6"})
        assert any(step.doing.startswith(last) for step in steps)
        steps.close()
        assert state() == before
    monkeypatch.setattr("scaena.export.glb.Glb.save", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        scaena.export_gltf(out, 64, 1)
    assert state() == before


def test_the_users_materials_and_coasts_are_not_touched(scene, out):
    def state():
        nodes = {m.name: {n.as_pointer() for n in m.node_tree.nodes} for m in bpy.data.materials}
        coasts = {each.name: set(each.objects.keys()) for each in bpy.data.collections}
        return nodes, coasts, {tree.session_uid for tree in bpy.data.node_groups}, scene.users

    add("cube", shader("Plain", lambda new: new("BsdfPrincipled")), size=0.5, location=(0, 0, 3))
    scaena.add_effect("sea", scale=(0.02, 0.02, 1), detail=2)
    add("cube", size=1).name = "Late Rock"
    scaena.set_distance_fog(0.1)
    before = state()
    scaena.export_gltf(out, 64, 1)
    assert state() == before
    assert (
        set(named(out, "materials")) - {"Sea Atlas"} == {"Plain", "Sea"}
        and "extras" not in named(out, "materials")["Plain"]
    )


def test_lamps_keep_their_cone_their_size_and_their_shadowless_fixtures(scene, out):
    bpy.ops.object.light_add(type="SPOT")
    spot = bpy.context.object.data
    spot.spot_size, spot.spot_blend, spot.shadow_soft_size = np.radians(120), 0.5, 0.3
    add("cube").visible_shadow = False
    add("plane").visible_camera = False
    assert "'Plane' is without" in scaena.export_gltf(out).warnings[0]
    (light,) = document(out)["extensions"]["KHR_lights_punctual"]["lights"]
    assert np.cos(light["spot"]["innerConeAngle"]) == pytest.approx(0.75, abs=1e-4)  # Halfway from cos 60° to 1.
    assert light["extras"] == {"scaena": {"radius": 0.3}}
    assert [mesh["extras"] for mesh in document(out)["meshes"]] == [{"scaena": {"shadow": False}}]


def test_undo_works_after_the_button_exports_a_scene_in_fog(out, addon):
    add("cube", scaena.create_material("marble"), size=0.5)
    bpy.ops.ed.undo_push()
    assert bpy.ops.scaena.apply_look("EXEC_DEFAULT", True, look="golden-hour") == {"FINISHED"}
    assert bpy.ops.scaena.export_gltf("EXEC_DEFAULT", True, filepath=str(out), texture_size="256", samples=1) == {
        "FINISHED"
    }
    bpy.ops.ed.undo()
    assert "scaena_look" not in bpy.context.scene
    bpy.ops.ed.redo()
    assert bpy.context.evaluated_depsgraph_get() and bpy.data.materials["Marble"].node_tree.nodes


def test_what_has_shrunk_to_nothing_on_this_frame_is_baked_at_its_own_size(out):
    add("cube", scaena.create_material("marble")).scale = (0, 0, 0)
    add("plane", scaena.create_material("bronze")).data.transform(Matrix.Scale(0, 4))
    scaena.export_gltf(out, 64, 1)
    assert "baseColorTexture" in named(out, "materials")["Marble"]["pbrMetallicRoughness"]
    assert validator_errors(out) == []
