"""What a look takes each face for, and the lights that it puts in."""

from random import Random

import bpy
import numpy as np
import pytest
from helpers import add, sample_data
from look_scenes import PLAIN, atlas, house, kit_street, piece, shot, worn

import scaena
from scaena.scene.files.opening import open_scene
from scaena.scene.looks import worn_roles
from scaena.scene.roles import names

QUICK = PLAIN | {"lights": False, "textured": False}


def roles(ob):
    materials = (ob.material_slots[face.material_index].material for face in ob.data.polygons)
    return [material.get("scaena_outfit", {}).get("role") for material in materials]


def lights(kind):
    bpy.context.view_layer.update()
    return [ob for ob in bpy.context.scene.objects if ob.name.startswith(f"Scaena {kind}")]


@pytest.mark.parametrize(
    ("name", "role"),
    [
        ("SM_StreetLight_02", "lamp"),
        ("lightFront", "headlight"),
        ("Tail Lamp.L", "taillight"),
        ("car_police_wheel_front_left", "tyre"),
        ("Window Frame", "none"),
        ("Straße.003", "road"),
        ("NEON_SIGN", "neon"),
        ("Carport", None),
    ],
)
def test_names(name, role):
    assert names.named(name) == names.CODES.get(role)


@pytest.mark.smoke
@pytest.mark.quick
def test_an_atlas_kit_gets_its_lights_without_being_told():
    building, post, car, _ = kit_street()
    report = scaena.apply_look("wet-night", **PLAIN)
    assert roles(building)[6:] == ["window"] * 15 and "window" not in roles(building)[:6]
    assert roles(post)[6:] == ["lamp"] * 6 and "lamp" not in roles(post)[:6]
    assert roles(car)[6:] == ["headlight"] * 2 + ["taillight"] * 2
    assert "Window: glow and wet on building_A" in str(report)
    (bulb,), (beams,) = lights("Lamp"), lights("Headlight")
    np.testing.assert_allclose(bulb.matrix_world.translation, (2.75, 0, 4.7), atol=0.1)
    car.location.x = 5
    np.testing.assert_allclose(lights("Headlight")[0].matrix_world.translation, (5, -2.3, 0.6), atol=0.1)
    assert beams.matrix_world.col[1].y == pytest.approx(1)


def test_a_texture_stays_in_use_and_windows_glow():
    kit_street()
    scaena.apply_look("wet-night", **PLAIN, lights=False, **{"sky.fill": 8, "glow.window.lit": 1})
    lit = shot((64, 36), 8)
    scaena.change_look(glow=0)
    dark = shot((64, 36), 8)
    wall = np.s_[22:34, 22:42]
    assert lit[wall].max() > 1 > 0.5 > dark[wall].max()
    bpy.data.images["Atlas"].pixels[:3] = (0, 0, 0)
    bpy.data.images["Atlas"].pack()
    assert shot((64, 36), 8)[wall][..., 0].mean() < 0.7 * dark[wall][..., 0].mean()


def test_faces_colours_and_files_say_the_same(tmp_path):
    ob = piece("Thing", atlas(), [("brick", (0, 0, 0), (1, 1, 1))], [("glass", 0, 1, -0.1, 0, 1, -1)])
    expected = [None] * 6 + ["window"]
    for condition in ('color = "#4d6680"', 'object = "thi*"\nfaces = [6]'):
        (path := tmp_path / "mine.toml").write_text(f'extends = "wet-night"\n[[assign]]\nrole = "window"\n{condition}')
        scaena.apply_look(path, **QUICK)
        assert roles(ob) == expected
    for say in (lambda role: scaena.set_role(ob, role, [6]), lambda role: scaena.set_color_role("#4d6680", role)):
        say("window")
        scaena.apply_look("wet-night", **QUICK)
        assert roles(ob) == expected
        say("auto")
        scaena.refresh_look()
        assert roles(ob) == [None] * 7
    report = scaena.apply_look("wet-night", **QUICK, assign=[{"role": "neon", "color": "#ff00ff"}])
    assert "No face meets these assign rules: 1 (neon)" in report.notes


@pytest.mark.quick
def test_the_buttons_for_faces_and_colours(addon):
    panes = [("glass", x, x + 0.4, -0.1, 0, 1, -1) for x in (0, 0.5)]
    bpy.context.view_layer.objects.active = ob = piece("Thing", atlas(), [("brick", (0, 0, 0), (1, 1, 1))], panes)
    ob.select_set(True)
    scaena.apply_look("wet-night", **QUICK)
    assert not bpy.ops.scaena.set_face_role.poll()
    for items in (ob.data.vertices, ob.data.edges, ob.data.polygons):
        items.foreach_set("select", [False] * len(items))
    ob.data.polygons[7].select = True
    for button, role, expected in (("color", "window", ["window"] * 2), ("face", "neon", ["window", "neon"])):
        bpy.ops.object.mode_set(mode="EDIT")
        assert getattr(bpy.ops.scaena, f"set_{button}_role")(role=role) == {"FINISHED"}
        assert ob.mode == "EDIT"
        bpy.ops.object.mode_set(mode="OBJECT")
        assert roles(ob)[6:] == expected
    bpy.ops.scaena.forget_color_role(color="#4d6680")
    assert roles(ob)[6:] == [None, "neon"]


def test_what_is_left_out_or_ours_already_is_left_alone():
    building, post, car, _ = kit_street()
    scaena.set_role(post, "keep")
    scaena.assign_material(marble := scaena.create_material("marble"), statue := add("cube"))
    smoke = scaena.add_effect("fog-bank")
    report = scaena.apply_look("wet-night", **PLAIN, assign=[{"role": "keep", "object": "building*"}])
    assert set(worn(post) + worn(building)) == {"Kit"} and not lights("Lamp") and worn_roles(car)
    assert statue.active_material == marble and not smoke.material_slots
    assert "Left as they are: Cube, building_A, streetlight" in report.notes


@pytest.mark.quick
def test_a_blockout_gets_materials_by_role():
    tower, kerb, road = add("cube", size=12), add("cube", size=0.5), add("plane", size=60)
    road.name, (rock := house("Cliff")).location.x = "Road", 20
    scaena.apply_look("wet-night", **QUICK)
    assert sorted(worn(tower)) == ["cobblestone"] + ["window"] * 5
    assert "window" not in worn(kerb) and worn(road) == ["wet-asphalt"] and set(worn(rock)) == {"basalt"}


def test_only_the_nearest_lamps_get_lights(scene):
    post = kit_street()[1]
    for step in range(1, 6):
        scene.collection.objects.link(copy := post.copy())
        copy.location.y = 10 * step
    report = scaena.apply_look("wet-night", **PLAIN, textured=False, **{"lights.lamp.most": 2})
    assert sorted(round(ob.matrix_world.translation.y) for ob in lights("Lamp")) == [0, 10]
    assert "raise lights.lamp.most" in str(report)


@pytest.mark.parametrize("seed", range(4))
def test_any_mesh_is_survived_and_given_back(seed):
    """Loose, doubled and flattened faces, under names that start each kind of search."""
    dice, kit = Random(seed), atlas()
    for name in ("building", "car police", "street lamp", "traffic light", "window", "headlight"):
        mesh = bpy.data.meshes.new(name)
        points = [[dice.randint(0, 2) * size for size in (1, 2.5, 0.8)] for _ in range(12)]
        mesh.from_pydata(points, [], [dice.sample(range(12), dice.randint(3, 5)) for _ in range(dice.randint(1, 40))])
        mesh.materials.append(kit)
        bpy.context.scene.collection.objects.link(ob := bpy.data.objects.new(name, mesh))
        ob.scale = dice.choice([(1, 1, 1), (-5, 5, 9), (0.1, 0.1, 4), (1, 1, 0), (0, 0, 0)])
    scaena.apply_look("wet-night", **PLAIN, textured=False)
    assert all(np.isfinite(np.array(ob.matrix_basis)).all() for ob in bpy.data.objects)
    scaena.remove_look()
    assert {name for ob in bpy.data.objects for name in worn(ob)} == {"Kit"}


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("kaykit_city/building_C.gltf", {"window"}),
        ("kaykit_city/streetlight.gltf", {"lamp"}),
        ("kaykit_city/car_police.gltf", {"headlight", "taillight", "neon"}),
        ("kenney_police_car/police-car.gltf", {"headlight", "taillight", "neon", "vehicle"}),
        ("lamp/scene.gltf", {"lamp"}),
        ("polyhaven_chair/plastic_monobloc_chair_01_1k.gltf", set()),
    ],
)
def test_real_kits(path, expected):
    scene = open_scene(sample_data(f"scenes/{path}"))
    scaena.apply_look("wet-night", **QUICK)
    assert {role for ob in scene.objects for role in worn_roles(ob)} - {"wall"} == expected
