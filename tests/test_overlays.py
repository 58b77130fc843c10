from random import Random

import bpy
import numpy as np
import pytest
from helpers import add, add_camera, block_counts, render, sample_data, save_and_reload
from swatches import channel, floor, showing, sunlit, wall

import scaena
from scaena.nodes.surface.definitions import find_overlay, overlay_names
from scaena.nodes.surface.recipes import recipe
from scaena.nodes.targets.blender import sockets
from scaena.nodes.targets.blender.flattening import principled
from scaena.nodes.targets.blender.patches import distance_fog as fog_patch
from scaena.nodes.targets.blender.patches import glow, overlays, retouching, stack
from scaena.scene import snapshots
from scaena.scene.files.opening import open_scene
from scaena.scene.materials.overlays import materials_of, overlay_all

SCENES = [
    "kaykit_city/car_police.gltf",
    "kaykit_city/road_junction.gltf",
    "kenney_police_car/police-car.gltf",
    "lamp/scene.gltf",
    "polyhaven_chair/plastic_monobloc_chair_01_1k.gltf",
    "terrain_no_uv/terrain.glb",
]


def flat(metallic=0.0):
    material = bpy.data.materials.new("Flat")
    inputs = principled(material).inputs
    inputs["Base Color"].default_value = (0.5, 0.4, 0.3, 1)
    inputs["Roughness"].default_value, inputs["Metallic"].default_value = 0.8, metallic
    return material


def with_shader(kind):
    material = flat()
    tree = material.node_tree
    tree.links.new(tree.nodes.new(kind).outputs[0], tree.get_output_node("ALL").inputs[0])
    return material


def mixed(other="ShaderNodeBsdfDiffuse"):
    material = flat()
    tree = material.node_tree
    bsdf, both = principled(material), tree.nodes.new("ShaderNodeMixShader")
    tree.links.new(bsdf.outputs[0], both.inputs[1])
    tree.links.new(tree.nodes.new(other).outputs[0], both.inputs[2])
    tree.links.new(both.outputs[0], tree.get_output_node("ALL").inputs[0])
    return material


def shader_group(inner=None):
    group = bpy.data.node_groups.new("Mine", "ShaderNodeTree")
    group.interface.new_socket("Shader", in_out="OUTPUT", socket_type="NodeSocketShader")
    shader = group.nodes.new("ShaderNodeGroup" if inner else "ShaderNodeBsdfPrincipled")
    if inner:
        shader.node_tree = inner
    else:
        group.links.new(group.nodes.new("ShaderNodeTexChecker").outputs[0], shader.inputs[0])
    group.links.new(shader.outputs[0], group.nodes.new("NodeGroupOutput").inputs[0])
    return group


def using(group):
    material = flat()
    node = material.node_tree.nodes.new("ShaderNodeGroup")
    node.node_tree = group
    material.node_tree.links.new(node.outputs[0], material.node_tree.get_output_node("ALL").inputs[0])
    return material


KINDS = {
    "ours": lambda: scaena.create_material("cobblestone"),
    "flat": flat,
    "diffuse": lambda: with_shader("ShaderNodeBsdfDiffuse"),
    "mixed": mixed,
    "nested": lambda: using(shader_group(shader_group())),
}


def wiring(material):
    trees = {material.node_tree, *(n.node_tree for n in sockets.walk(material.node_tree) if n.type == "GROUP")}
    links = (link for tree in trees for link in tree.links)
    return sorted(n.name for n in sockets.walk(material.node_tree)), sorted(
        (k.from_node.name, k.to_node.name, k.to_socket.identifier) for k in links
    )


@pytest.mark.quick
def test_the_wet_figures():
    ob = floor(scaena.create_material("opus-incertum"), 8.0)
    dry = channel(ob)
    scaena.make_wet(ob.active_material, puddles=0.5)
    darkening, roughness = 1 - channel(ob) / dry, channel(ob, "Roughness")[..., 0]
    assert 0.3 <= darkening.min() <= darkening.max() <= 0.4
    assert 0.02 <= roughness.min() <= roughness.max() <= 0.1
    puddle = roughness < 0.0251
    assert 0.25 < puddle.mean() < 0.75


def test_puddles_lie_level_and_only_on_level_faces():
    ob = floor(scaena.make_wet(scaena.create_material("cobblestone"), puddles=1.0, streaks=0))
    ob.rotation_euler.x = 0.06
    normals = channel(ob, "Normal")[channel(ob, "Roughness")[..., 0] < 0.0251]
    assert len(normals) > 5000
    assert abs(normals - (0, 0, 1)).max() < 0.005
    ob.rotation_euler.x = 0.4
    assert channel(ob, "Roughness").min() > 0.09


def test_no_puddles_at_zero_and_streaks_run_down_walls():
    material = scaena.make_wet(flat(), puddles=0.0)
    ground = floor(material, 30.0)
    assert channel(ground, "Roughness").min() > 0.09
    ground.hide_render = True
    runs = channel(wall(material), "Roughness")[..., 0]
    assert abs(np.diff(runs, axis=1)).mean() > 4 * abs(np.diff(runs, axis=0)).mean() > 0


@pytest.mark.quick
def test_metal_does_not_darken():
    ob = floor(scaena.make_wet(flat(metallic=1.0)))
    assert channel(ob).mean(axis=(0, 1)) == pytest.approx((0.5, 0.4, 0.3), abs=0.002)


def test_rain_rings_move_in_puddles(scene):
    ob = floor(scaena.make_wet(flat(), puddles=1.0, rain_rings=1.0), 1.0)
    first = channel(ob, "Normal")
    scene.frame_set(6)
    assert first[..., 0].std() > 0.02
    assert abs(channel(ob, "Normal") - first).max() > 0.2


def test_beads_stand_apart_and_dry_up():
    def covered(**values):
        ob = floor(scaena.make_wet(flat(), puddles=0.0, **values), 0.3)
        normal = channel(ob, "Normal")
        bpy.data.objects.remove(ob)
        return (abs(normal - np.median(normal, axis=(0, 1))).max(axis=-1) > 0.05).mean()

    assert 0.01 < covered(beads=0.3) < covered(beads=1.0) < 0.4
    assert covered(beads=0.0) == covered(beads=1.0, wetness=0.0) == 0


@pytest.mark.smoke
@pytest.mark.parametrize("kind", KINDS)
def test_wet_goes_on_and_comes_off_any_material(kind, tmp_path):
    ob = floor(KINDS[kind]())
    sunlit()
    dry, wired, counts = render(), wiring(ob.active_material), block_counts()
    assert scaena.make_wet(ob.active_material, wetness=0.0) == ob.active_material
    assert render() == pytest.approx(dry, abs=1e-3)
    once, with_wet = wiring(ob.active_material), block_counts()
    scaena.make_wet(ob.active_material, wetness=1.0)
    assert (wiring(ob.active_material), block_counts()) == (once, with_wet)
    assert render()[..., :3].mean() < 0.8 * dry[..., :3].mean()
    name = ob.name
    save_and_reload(tmp_path / "wet.blend")
    material = bpy.data.objects[name].active_material
    scaena.remove_overlay(material, "wet")
    assert np.array_equal(render(), dry)
    assert (wiring(material), block_counts()) == (wired, counts)


@pytest.mark.parametrize("kind", ["flat", "mixed", "nested"])
def test_overlays_stack_the_same_in_any_order_and_come_off_in_any(kind):
    ob = floor(KINDS[kind]())
    sunlit()
    wired, pictures = wiring(ob.active_material), []
    for order in (overlay_names(), overlay_names()[::-1]):
        for name in order:
            scaena.add_overlay(ob.active_material, name)
        pictures.append(render())
        for name in order:
            scaena.remove_overlay(ob.active_material, name)
        assert wiring(ob.active_material) == wired
        assert not ob.modifiers
    assert pictures[0] == pytest.approx(pictures[1], abs=1e-3)


def test_other_users_of_a_shared_group_stay_dry():
    group = shader_group(shader_group())
    wet, ob = using(group), floor(using(group))
    sunlit()
    dry, counts = render(), block_counts()
    scaena.make_wet(wet)
    assert np.array_equal(render(), dry)
    ob.active_material = wet
    assert render()[..., :3].mean() < 0.8 * dry[..., :3].mean()
    scaena.remove_overlay(wet, "wet")
    assert [n.node_tree for n in wet.node_tree.nodes if n.type == "GROUP"] == [group]
    assert block_counts() == counts


def test_an_edit_inside_a_copied_group_survives_drying():
    group = shader_group()
    wet, _ = using(group), using(group)
    scaena.make_wet(wet)
    next(n for n in sockets.walk(wet.node_tree) if n.type == "TEX_CHECKER").inputs["Scale"].default_value = 9
    scaena.remove_overlay(wet, "wet")
    assert next(n for n in sockets.walk(wet.node_tree) if n.type == "TEX_CHECKER").inputs["Scale"].default_value == 9


def test_drying_a_copy_leaves_the_original_wet():
    ob = floor(scaena.make_wet(using(shader_group())))
    sunlit()
    wet = render()
    scaena.remove_overlay(ob.active_material.copy(), "wet")
    assert np.array_equal(render(), wet)


def test_wetness_can_be_keyframed_and_the_users_keyframes_go_on_working(scene):
    ob = floor(flat())
    color = principled(ob.active_material).inputs["Base Color"]
    color.keyframe_insert("default_value", frame=1)
    color.default_value = (0.1, 0.8, 0.1, 1)
    color.keyframe_insert("default_value", frame=10)
    scaena.make_wet(ob.active_material, puddles=0.0)
    wetness = overlays.controls(ob.active_material, find_overlay("wet")).inputs["Wetness"]
    for frame in (1, 10):
        wetness.default_value = frame // 10
        wetness.keyframe_insert("default_value", frame=frame)

    def green(frame):
        scene.frame_set(frame)
        return channel(ob, size=8)[..., 1].mean()

    assert (green(1), green(10)) == pytest.approx((0.4, 0.8 * 0.685), abs=0.01)
    scaena.remove_overlay(ob.active_material, "wet")
    assert (green(1), green(10)) == pytest.approx((0.4, 0.8), abs=0.01)


def test_puddles_run_on_across_neighbouring_objects():
    whole = floor(scaena.make_wet(flat()), 8.0)
    expected = channel(whole, "Roughness")
    whole.hide_render = True
    for x in (-5, 5):
        add(
            "plane",
            showing(scaena.make_wet(flat()), "Roughness"),
            size=10,
            location=(x, 0, 0),
            rotation=(0, 0, np.pi / 2),
        )
    assert expected.std() > 0.01
    assert render((96, 96), 1)[..., :3] == pytest.approx(expected, abs=1e-3)


def test_an_image_can_be_the_puddle_mask(tmp_path):
    from scaena.export.textures import save

    save(tmp_path / "mask.png", np.broadcast_to((np.arange(32) >= 16)[:, None], (32, 32, 1)).astype(float))
    ob = floor(scaena.create_material("wet-asphalt"))
    counts = block_counts()
    for _ in range(2):
        scaena.make_wet(ob.active_material, mask=tmp_path / "mask.png")
    roughness = channel(ob, "Roughness")
    assert roughness[:, 52:].max() < 0.03 < 0.09 < roughness[:, :44].min()
    assert len(bpy.data.images) - 1 == 1  # The render result, and the mask once.
    scaena.make_wet(ob.active_material, mask=None)
    assert block_counts() == counts


@pytest.mark.parametrize(
    ("name", "off"),
    [
        ("wet", "puddles"),
        ("moss", "coverage"),
        ("grime", "coverage"),
        ("rust", "coverage"),
        ("dust", "coverage"),
        ("snow", "coverage"),
    ],
)
def test_an_overlay_goes_where_it_is_painted(name, off):
    add_camera(width=4)
    ob = add("grid", flat(), size=4, x_subdivisions=16, y_subdivisions=16)
    scaena.add_overlay(ob.active_material, name, **{off: 0.0})
    before = channel(ob, "Roughness")
    for vertex, point in zip(ob.data.vertices, scaena.paint_layer(ob, name).data, strict=True):
        point.color = (float(vertex.co.x > 0),) * 3 + (1,)
    ob.data.update()
    change = abs(channel(ob, "Roughness") - before)
    assert before.std() < 1e-3
    assert change[:, :40].max() < 1e-3
    assert change[:, 60:].mean() > 0.05


def test_grounding_darkens_the_foot_warms_the_top_and_marks_crevices():
    ob = add("cube", flat(), size=1, location=(0, 0, 23))
    ob.scale = (6, 6, 6)
    scaena.add_overlay(ob.active_material, "grounding")
    add_camera((0, -10, 23), (np.pi / 2, 0, 0), width=5.9)
    rows = channel(ob).mean(axis=1)
    assert rows[0, 1] < 0.6 * rows[48, 1]
    assert rows[-1, 0] / rows[-1, 2] > 1.06 * rows[40, 0] / rows[40, 2]
    ob.data.flip_normals()  # A room, whose corners are crevices.
    scaena.add_overlay(ob.active_material, "grounding", darkening=0, warmth=0)
    add_camera((2.9, 0, 23), (np.pi / 2, 0, 0), width=0.2)
    columns = channel(ob).mean(axis=0)
    assert columns[-1] == pytest.approx(np.array((0.5, 0.4, 0.3)) * 0.45, abs=0.015)


def test_edges_get_a_chamfer_of_true_width_on_a_scaled_box():
    ob = add("cube", flat(), size=1)
    ob.scale = (10, 4, 1)
    scaena.add_overlay(ob.active_material, "edges", width=0.1, chipping=0.0)
    add_camera((4.8, 0, 5), width=0.4)
    color, normal = channel(ob)[48], channel(ob, "Normal")[48]
    assert color[:70] == pytest.approx(np.tile((0.5, 0.4, 0.3), (70, 1)), abs=0.002)
    assert color[-2, 1] > 0.48
    assert normal[-2, 0] > 0.5 > 0.01 > abs(normal[60, 0])


def test_moss_and_grime_gather_in_joints():
    ob = floor(scaena.create_material("cobblestone"))
    joints = channel(ob, "Roughness")[..., 0] > 0.9
    clean = channel(ob)
    for name in ("moss", "grime"):
        scaena.add_overlay(ob.active_material, name, coverage=0.25)
        change = abs(channel(ob) / clean - 1).mean(axis=2)
        assert change[joints].mean() > 1.5 * change[~joints].mean()
        scaena.remove_overlay(ob.active_material, name)


def test_what_cannot_be_wet_is_named():
    lamp = with_shader("ShaderNodeEmission")
    lamp.name, wired = "Lamp", wiring(lamp)
    with pytest.raises(scaena.ScaenaError, match=r"'Lamp' has only Emission"):
        scaena.make_wet(lamp)
    assert wiring(lamp) == wired
    with pytest.warns(scaena.ScaenaWarning, match="Glass BSDF"):
        scaena.make_wet(mixed("ShaderNodeBsdfGlass"))


def test_a_linked_material_is_copied(tmp_path):
    bpy.data.libraries.write(str(tmp_path / "library.blend"), {using(shader_group())})
    with bpy.data.libraries.load(str(tmp_path / "library.blend"), link=True) as (source, loaded):
        loaded.materials = source.materials
    (linked,) = loaded.materials
    wired, ob = wiring(linked), floor(linked)
    sunlit()
    dry = render()
    ob.active_material = scaena.make_wet(linked)
    assert wiring(linked) == wired
    assert render()[..., :3].mean() < 0.8 * dry[..., :3].mean()


@pytest.mark.parametrize("path", SCENES)
def test_wet_on_imported_scenes(path):
    scene = open_scene(sample_data(f"scenes/{path}"))
    materials = materials_of(scene.objects)
    scaena.apply_look("golden-hour", lens={"preset": "neutral"}, atmosphere=False, floor=False)
    dry, wired = render(), [wiring(material) for material in materials]
    assert not overlay_all(materials, "wet", {"wetness": 0.0}, scene.objects).warnings
    assert abs(render() - dry).mean() < 1e-5
    overlay_all(materials, "wet", {"wetness": 1.0}, scene.objects)
    assert abs(render() - dry).max() > 0.02
    for material in materials:
        scaena.remove_overlay(material, "wet")
    assert [wiring(material) for material in materials] == wired
    assert np.array_equal(render(), dry)


def test_an_overlay_comes_off_whole_under_distance_fog():
    material = floor(flat()).active_material
    scaena.set_distance_fog()
    wired = wiring(material)
    scaena.remove_overlay(scaena.make_wet(material), "wet")
    assert wiring(material) == wired


PATCHES = {
    "glow": lambda material: glow.put_on(material, "neon", {"brightness": 0.3, "own_color": 1.0}),
    "retouch": lambda material: retouching.retouch(material, 0.5, 0.8, 1.0, recipe("travertine", {}), 1.0),
    "moss": lambda material: scaena.add_overlay(material, "moss", coverage=0.8),
    "distance-fog": fog_patch.put_on,
}


@pytest.mark.parametrize("kind", ["ShaderNodeBsdfPrincipled", "ShaderNodeBsdfDiffuse"])
@pytest.mark.parametrize("seed", range(3))
def test_every_kind_of_patch_comes_off_in_any_order(kind, seed):
    material, dice = bpy.data.materials.new("Mine"), Random(seed)
    tree = material.node_tree
    bsdf, noise = tree.nodes.new(kind), tree.nodes.new("ShaderNodeTexNoise")
    tree.links.new(bsdf.outputs[0], tree.nodes["Material Output"].inputs[0])
    tree.links.new(noise.outputs[0], bsdf.inputs["Roughness"])
    bsdf.inputs[0].default_value = (0.7, 0.2, 0.1, 1)
    bsdf.inputs[0].keyframe_insert("default_value")
    before = snapshots.of_block(material)
    for name in dice.sample(list(PATCHES), len(PATCHES)):
        PATCHES[name](material)
    there = stack.patches_on(material)
    assert {"glow", "moss", "distance-fog"} <= set(there) and there == [name for name in PATCHES if name in there]
    assert tree.nodes["Material Output"].inputs[0].links[0].from_node["scaena_patch"] == "distance-fog"
    for name in dice.sample(there, len(there)):
        stack.take_off(material, name)
    assert snapshots.of_block(material) == before
    assert not bpy.data.node_groups


def test_an_overlay_follows_the_relief_that_retouching_lends():
    PATCHES["retouch"](material := bpy.data.materials.new("Mine"))
    scaena.make_wet(material)
    height = sockets.port(sockets.using(material.node_tree, "Wet").inputs, "height")
    assert sockets.group_name(sockets.source(height).node) == "Travertine"
