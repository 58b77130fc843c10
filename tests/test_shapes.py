"""Roles that are read from shapes, without names."""

import bpy
import numpy as np
import pytest
from blockouts import first, second, third
from helpers import add, add_camera
from houses import box, cut, ground, joined
from labelled import guesses
from look_scenes import BARE, UNBUILT, atlas, shot, worn
from own_scenes import flat

import scaena
from scaena.scene.looks import worn_roles

SHAPES = BARE | UNBUILT


HELD_OUT = pytest.param(third, id="held out", marks=pytest.mark.xfail(strict=True, reason="The rules reach 83% here"))


@pytest.mark.parametrize("half", [pytest.param(first, id="first"), pytest.param(second, id="second"), HELD_OUT])
def test_roles_are_right_on_95_percent_of_parts(half):
    """The labels are model-labelled. Do not tune the rules to the third set, or it tells nothing."""
    right = [kind == guess for build in half.SCENES.values() for kind, guess, _ in guesses(build)]
    assert len(half.SCENES) >= 10 and len(right) > 500
    assert np.mean(right) >= 0.95


def hill():
    ob = add("grid", x_subdivisions=24, y_subdivisions=24, size=80)
    for vertex in ob.data.vertices:
        vertex.co.z = 12 * np.exp(-(vertex.co.length_squared) / 300)
    return ob


def car(x=0.0):
    body, cabin = box((1.8, 4.4, 0.7), (x, 0, 0.27)), box((1.6, 2.2, 0.55), (x, -0.2, 0.95))
    spots = [(x + side * 0.85, end * 1.4, 0.33) for side in (-1, 1) for end in (-1, 1)]
    return body, cabin, [add("cylinder", radius=0.33, depth=0.25, location=at, rotation=(0, 1.571, 0)) for at in spots]


def bulbs():
    bpy.context.view_layer.update()
    lamps = (ob for ob in bpy.context.scene.objects if ob.name.startswith("Scaena Lamp"))
    return sorted(np.round(ob.matrix_world.translation).tolist() for ob in lamps)


def test_a_hill_is_land_wheels_are_rubber_and_a_recess_is_part_of_its_house():
    land = hill()
    house = box(at=(32, 32, 0))
    cut(house, box((1.2, 1, 1.2), (32, 29, 2)))
    *_, wheels = car(-36)
    scaena.apply_look("golden-hour", **SHAPES)
    assert set(worn(land)) == {"turf"}
    assert {name for wheel in wheels for name in worn(wheel)} == {"rubber"}
    shown = house.evaluated_get(bpy.context.evaluated_depsgraph_get())
    sill = next(face for face in shown.data.polygons if face.normal.z > 0.9 and face.center.z < 0.5)
    assert shown.material_slots[sill.material_index].material["scaena_outfit"]["role"] in ("facade", "wall")


def test_each_lamp_of_an_array_gets_a_light_and_only_its_head_glows():
    ground()
    post, head = box((0.16, 0.16, 6), name="StreetLamp"), box((1.4, 0.25, 0.12), (0.6, 0, 5.94), name="LampHead")
    for ob in (post, head):
        array = ob.modifiers.new("Array", "ARRAY")
        array.count, array.use_relative_offset, array.use_constant_offset = 3, False, True
        array.constant_offset_displace = (0, 16 / ob.scale.y, 0)
    scaena.apply_look("wet-night", **SHAPES)
    assert worn_roles(post) == ["metal"] and "lamp" in worn_roles(head) and "headlight" not in worn_roles(head)
    assert [place[1:] for place in bulbs()] == [[0, 6], [16, 6], [32, 6]]


def test_a_lamp_post_in_the_mesh_of_a_road_gets_a_light():
    road = box((10, 60, 0.2), (0, 0, -0.2), name="Road")
    joined(road, box((0.14, 0.14, 5), (4, 7, 0)), box((1.0, 0.3, 0.15), (3.6, 7, 4.95)))
    scaena.apply_look("wet-night", **SHAPES)
    assert [place[1:] for place in bulbs()] == [[7, 5]]


def test_a_lawn_is_turf_by_its_name():
    (lawn := add("plane", size=8)).name = "Grass Lawn"
    scaena.apply_look("noon", **SHAPES)
    assert worn(lawn) == ["turf"]


def gridded():
    image, pixels = bpy.data.images.new("Texture", 64, 64), np.full((64, 64, 4), 0.5, np.float32)
    pixels[::16], pixels[:, ::16] = 0.9, 0.9
    image.pixels.foreach_set(pixels.ravel())
    image.pack()
    material = atlas()
    next(node for node in material.node_tree.nodes if node.type == "TEX_IMAGE").image = image
    return material


@pytest.mark.parametrize(
    ("which", "expected"), [("auto", [True, True, False, False]), ("all", [True] * 4), ("none", [False] * 4)]
)
def test_grids_and_flat_colours_are_placeholders_unless_the_switch_says_otherwise(which, expected):
    materials = (gridded(), flat("Material.004", (0.1, 0.4, 0.1)), atlas(), flat("Fresco", (0.6, 0.1, 0.1)))
    houses = [box(at=(12 * index, 0, 0)) for index in range(4)]
    for house, material in zip(houses, materials, strict=True):
        house.data.materials.append(material)
    scaena.apply_look("noon", **SHAPES)
    report = scaena.rebuild_look(placeholders=which)
    assert ["stucco" in worn(house) for house in houses] == expected
    assert ("Nothing was dressed, since all materials look like finished art" in str(report)) == (which == "none")


def test_stone_moves_with_what_moves(scene):
    wall = add("cube")
    add_camera((0, -3, 0), (1.571, 0, 0), 1.5).parent = wall
    wall.name = "Wall"
    for frame, wall.location.x in ((1, 0.0), (10, 1.3)):
        wall.keyframe_insert("location", frame=frame)
    scaena.apply_look("golden-hour", **SHAPES)
    before = shot(file_format="PNG")
    scene.frame_set(10)
    assert before.std() > 0.005 and abs(shot(file_format="PNG") - before).mean() < 2 / 255


@pytest.mark.parametrize("overlay", ["grime", "moss", "rust", "wet"])
def test_overlays_move_with_a_material_that_sticks_to_its_object(overlay):
    scaena.assign_material(scaena.create_material("marble", mapping="object", **{overlay: {}}), wall := add("cube"))
    scaena.set_rig("golden-hour")
    add_camera((0, -3, 0), (1.571, 0, 0), 1.5).parent = wall
    before, wall.location.x = shot(file_format="PNG"), 1.3
    assert abs(shot(file_format="PNG") - before).mean() < 0.5 / 255


def test_adaptive_subdivision_stays_last():
    ob = add("cube")
    ob.modifiers.new("Subdivision", "SUBSURF").use_adaptive_subdivision = True
    scaena.apply_look("golden-hour", **BARE)
    assert ob.modifiers[-1].name == "Subdivision"
