"""The building effect, by measuring the houses that it makes."""

import random
from math import radians, tan

import bpy  # isort: skip
import bmesh
import numpy as np
import pytest
from helpers import add_camera, block_counts, read_image, render, run_python, save_and_reload
from houses import (
    STYLES,
    House,
    box,
    check_that_they_ship,
    cut,
    edited,
    footprint,
    ground,
    imported,
    joined,
    placed,
    prism,
    tower,
)
from swatches import sunlit

import scaena
from scaena import ScaenaError, cli
from scaena.nodes.effects.shared.houses.kit import FINISHES

DOWN = (0, 0, -1)


def build(on, **values):
    scaena.add_effect("building", on=on, **{"seed": 1, "front": -90, "windows": 1.0, "shops": 0.0} | values)
    house = House(*on) if isinstance(on, list) else House(on)
    assert not house.warnings
    return house


def facing(house, direction):
    return [each for each in house.openings() if each[1] @ direction > 0.9]


def lowest(house):
    """The door, which is the opening with the lowest sill."""
    return min(house.openings(), key=lambda each: each[0][2])


def layout(house, shift=(0, 0, 0)):
    return sorted(
        tuple((np.r_[sill - shift, width, height] + 0.013).round(1).tolist())
        for sill, _, width, height in house.openings()
    )


@pytest.mark.parametrize("style", STYLES)
def test_random_footprints_have_no_holes_flipped_faces_flicker_or_floating_parts(style):
    ground()
    for seed in range(3):
        dice = random.Random(f"{style} {seed}")
        ob = prism(outline := footprint(dice), top := dice.uniform(3.2, 11))
        ob.rotation_euler.z = dice.uniform(0, 6)
        house = build(ob, style=style, seed=dice.randrange(9999), detail=seed, wear=dice.random(), shops=dice.random())
        assert house.faults() == [], (seed, outline, top)
        assert len(house.openings()) > 6
        bpy.data.objects.remove(ob)


@pytest.mark.smoke
def test_storeys_and_bays_fit_at_true_size_and_openings_are_recessed():
    ground()
    house = build(box((9.8, 5.4, 9.4)), detail=0)
    front = facing(house, (0, -1, 0))
    assert (len(front), len(facing(house, (1, 0, 0)))) == (4 * 3, 2 * 3)
    assert np.unique([round(sill[0], 1) for sill, *_ in front]) == pytest.approx([-3.3, -1.1, 1.1, 3.3])
    assert all(sill[1] == pytest.approx(-2.7 + 0.22, abs=0.02) for sill, *_ in front)
    assert all(0.7 < width < 1.2 for *_, width, _ in front)
    sill, normal, _, height = lowest(house)
    assert (sill[2], normal[1]) == pytest.approx((0.12, -1), abs=0.01) and 2.2 < height < 2.7
    assert house.hit((0, -20, 8.9), (0, 1, 0))[0][1] == pytest.approx(-2.7, abs=0.02)


def test_random_boxes_that_overlap_do_not_flicker_as_objects_or_as_one_mesh():
    """Their sizes are whole metres, so many of their faces are flush."""
    ground()
    for seed in (0, 1, 4, 8, 9, 17):
        dice = random.Random(seed)
        sizes = [(dice.randint(5, 10), dice.randint(5, 10), dice.choice((3.5, 6, 6, 9))) for _ in range(3)]
        boxes = [box(size, (dice.randint(-4, 4), dice.randint(-4, 4), 0)) for size in sizes]
        boxes = [joined(*boxes)] if seed % 3 else boxes
        scaena.add_effect(
            "building", on=[imported(boxes[0])] if seed % 3 == 2 else boxes, detail=0, style=STYLES[seed % 2]
        )
        assert House(*boxes).faults(rays=2500) == [], seed
        bpy.data.batch_remove(boxes)


def test_a_build_without_the_quick_boolean_solver_makes_the_same_house():
    ground()
    ob = joined(box((9, 6, 6.2)), box((5, 6, 6.2), (2, 4, 0)))
    quick = build(ob, detail=1)
    for tree in bpy.data.node_groups:
        for node in [node for node in tree.nodes if getattr(node, "solver", "") == "MANIFOLD"]:
            tree.nodes.remove(node)
    exact = House(ob)
    assert layout(exact) == layout(quick) and exact.faults(rays=2500) == []
    assert exact.of("roofing").max() == pytest.approx(quick.of("roofing").max(), abs=0.01)


def test_every_way_of_making_a_box_gives_the_same_house():
    def variants():
        yield prism([(-3.5, -3), (3.5, -3), (3.5, 3), (-3.5, 3)], 6.2)
        yield box((6, 7, 6.2), turn=radians(90))
        mirrored = box()
        mirrored.scale.x *= -1
        yield mirrored
        yield imported(box())
        yield edited(box(), lambda mesh: bmesh.ops.reverse_faces(mesh, faces=mesh.faces))
        yield edited(box(), lambda mesh: bmesh.ops.reverse_faces(mesh, faces=list(mesh.faces)[1::2]))
        yield edited(box(), lambda mesh: bmesh.ops.subdivide_edges(mesh, edges=mesh.edges, cuts=2, use_grid_fill=True))
        yield imported(edited(box(), lambda mesh: mesh.faces.remove(list(mesh.faces)[4])))
        yield joined(box((5, 6, 6.2), (-1, 0, 0)), box((4, 6, 6.2), (1.5, 0, 0)))
        yield box(at=(5000, -7000, 300))

    def measured(ob):
        house = build(ob, gables=0.0, clutter=0.0, wear=0.0)
        shift = np.array(ob.location) - (0, 0, 3.1) if ob.location.x > 100 else 0
        assert house.faults(lambda x, y: ob.location.z // 300 * 300, rays=1200) == []
        found = len(house.openings()), (house.of("roofing") - shift).max(axis=(0, 1)), (lowest(house)[0] - shift)[1:]
        bpy.data.objects.remove(ob)
        return np.hstack(found)

    wanted = measured(box())
    assert wanted[0] == 20
    for place, ob in enumerate(variants()):
        assert measured(ob) == pytest.approx(wanted, abs=0.03), place


def test_roofs_are_hipped_or_gabled_over_an_l_and_a_modelled_one_is_kept():
    wing = prism([(0, 0), (14, 0), (14, 6), (5, 6), (5, 13), (0, 13)], 6)
    slope = tan(radians(30))

    def height(house, x, y):
        return house.hit((x, y, 30), DOWN)[0][2] - 6.13

    hipped = build(wing, gables=0.0, roof_pitch=30, clutter=0.0, detail=0)
    for (x, y), inward in {(9, 2): 2, (13, 3): 1, (2.5, 10): 2.5, (2, 12): 1, (4, 5.5): 1, (7, -0.4): -0.4}.items():
        assert height(hipped, x, y) == pytest.approx(inward * slope, abs=0.03)
    gabled = build(wing, gables=1.0)
    assert (height(gabled, 13.9, 3), height(gabled, 2.5, 12.9)) == pytest.approx((3 * slope, 2.5 * slope), abs=0.03)
    assert gabled.hit((30, 2, 6.7), (-1, 0, 0))[2] == "cladding"
    flat = build(wing, roof_pitch=0)
    assert flat.hit((9, 3, 30), DOWN)[2] == "deck" and flat.hit((9, 0.1, 30), DOWN)[0][2] > 6.7
    bpy.data.objects.remove(wing)

    points = [(x, y, z) for z in (0, 5) for x, y in ((-4, -3), (4, -3), (4, 3), (-4, 3))] + [(-4, 1, 8), (4, 1, 8)]
    faces = [(3, 2, 1, 0), (0, 1, 5, 4), (2, 3, 7, 6), (1, 2, 6, 9, 5), (3, 0, 4, 8, 7), (4, 5, 9, 8), (6, 7, 8, 9)]
    own = build(placed(points, faces), clutter=0.0)
    assert own.hit((0, -1, 30), DOWN)[0][2] == pytest.approx(6.57, abs=0.03)
    assert own.hit((0, -3.15, 30), DOWN)[2] in ("roofing", "clay") and own.hit((4.15, -1, 30), DOWN)[2] in (
        "roofing",
        "clay",
    )
    assert own.faults(rays=2000) == []


def test_towers_setbacks_arrays_and_terraces_in_one_mesh():
    ground()
    round_one = build(ob := tower(3, 12.4))
    assert len(round_one.openings()) == 6 * 4 and not round_one.faults(rays=2000)
    assert all(np.hypot(*sill[:2]) == pytest.approx(2.75, abs=0.08) for sill, *_ in round_one.openings())
    assert round_one.hit((0.2, 0.1, 30), DOWN)[0][2] > 13.4
    bpy.data.objects.remove(ob)

    stepped = build(ob := joined(box((14, 12, 6.3)), box((7, 6, 6.2), (0, 0, 6.3))), clutter=0.0)
    assert not stepped.faults(rays=2000) and sum(sill[2] < 0.5 for sill, *_ in stepped.openings()) == 1
    upper = [each for each in stepped.openings() if each[0][2] > 6]
    roof = stepped.of("roofing")
    assert len(upper) >= 10 and all(sill[2] > roof[roof[..., 2] < 10][:, 2].max() - 0.7 for sill, *_ in upper)
    bpy.data.objects.remove(ob)

    row = box()
    row.modifiers.new("Array", "ARRAY").count = 4
    terrace = build(row)
    assert sum(sill[2] < 0.2 for sill, *_ in terrace.openings()) == 4
    assert len({material for finish, material in terrace.materials if finish == "cladding"}) >= 4
    assert len(facing(terrace, (1, 0, 0))) == 4, "only the last house has windows to the east"
    assert terrace.faults(rays=3000) == []


def test_a_door_stands_on_a_slope_and_no_window_is_buried():
    ground(0.3)
    house = build(box((8, 9, 9), (0, 0, -2.5)), front=0)
    sill, normal, *_ = lowest(house)
    assert normal[0] > 0.9 and 0 < sill[2] - 0.3 * sill[1] < 0.2
    assert all(sill[2] > 0.3 * (sill[1] + normal[1] * 0.22) for sill, normal, *_ in house.openings())
    assert house.faults(lambda x, y: 0.3 * y, rays=2000) == []
    shack = build(box((5, 4, 2.8), (30, 0, 1.5)), style="shack")
    assert shack.corners[..., 2].min() < -0.6 and not shack.faults(lambda x, y: 0.3 * y, rays=2000)
    assert shack.hit((30, -9, 0.6), (0, 1, 0))[2] == "wood" or shack.hit((28, -9, 0.6), (0, 1, 0))[2] == "wood"


def test_a_door_rises_to_a_pavement_that_is_laid_later():
    ground()
    house = build(ob := box(at=(0, 8.6, 0)), detail=0)
    road = scaena.add_effect("road", on=placed([(-20, 0, 0), (20, 0, 0)], [], edges=[(0, 1)]), detail=0)
    pavement = House(road).hit((0, 5.1, 9), DOWN)[0][2]
    assert pavement > 0.1 and lowest(House(ob))[0][2] == pytest.approx(pavement + 0.12, abs=0.02)
    scaena.remove_effect(road)
    assert layout(House(ob)) == layout(house)


def test_neighbours_block_windows_and_doors_and_follow_edits(addon):
    ground()
    tall, low = box((7, 6, 12.4), name="Tall"), box((7, 6, 6.3), (7, 0, 0), name="Low")
    wall = box((30, 0.5, 3), (0, -4.0, 0), name="Wall")
    scaena.add_effect("building", on=[tall, low], windows=1.0, gables=1.0, front=-90)
    high, under = House(tall), House(low)
    assert high.wears("cladding") != under.wears("cladding") and not House(tall, low).faults(rays=3000)
    assert lowest(high)[1][1] > -0.5, "the door does not face the wall"
    assert not facing(under, (-1, 0, 0))
    east = facing(high, (1, 0, 0))
    assert east and all(sill[2] > under.of("roofing")[..., 2].max() for sill, *_ in east)

    bpy.data.objects.remove(wall)
    low.location.x = 20
    for _ in range(2):
        bpy.context.view_layer.update()
    assert len(facing(House(tall), (1, 0, 0))) == 8 and lowest(House(tall))[1][1] < -0.9


def test_an_edit_recomputes_only_the_neighbours_and_a_frame_nothing(scene):
    ground()
    row = scaena.add_effect("building", on=[box(at=(7 * i, 0, 0), name=f"House {i}") for i in range(6)], detail=0)
    bpy.context.view_layer.update()
    computed = set()

    def note(_, graph):
        computed.update(each.id.name for each in graph.updates if each.is_updated_geometry and each.id.original in row)

    for handlers in (bpy.app.handlers.depsgraph_update_post, bpy.app.handlers.frame_change_post):
        handlers.append(note)
    try:
        scene.frame_set(20)
        assert not computed
        row[2].scale.z *= 1.5
        scaena.change_effect(row[2])
        bpy.context.view_layer.update()
        assert computed == {"House 1", "House 2", "House 3"}
    finally:
        for handlers in (bpy.app.handlers.depsgraph_update_post, bpy.app.handlers.frame_change_post):
            handlers.remove(note)


def test_openings_that_the_artist_has_cut_get_frames_and_fills():
    ground()
    ob = box((9, 6, 6.4))
    cut(ob, box((1.1, 0.6, 2.6), (-2.5, -3, -0.2)))
    cut(ob, box((1.0, 0.5, 1.2), (1.2, -3, 4.0)))
    box((7, 6, 9), (8, 0, 0))
    house = build(ob, front=90)
    low = [each for each in house.openings() if each[0][2] < 0.3]
    assert len(low) == 1 and low[0][0][:2] == pytest.approx((-2.5, -2.71), abs=0.02)
    for x, z in ((-3.12, 1.6), (-2.5, 2.47), (1.77, 4.6), (1.2, 5.27), (1.2, 3.93)):
        point, _, finish = house.hit((x, -9, z), (0, 1, 0))
        assert finish == "trim" and point[1] < -3.05
    assert house.hit((-2.4, -9, 1.2), (0, 1, 0))[2] == "joinery"
    assert sum(abs(sill[0] - 1.2) < 1 and sill[2] > 3 for sill, *_ in facing(house, (0, -1, 0))) == 1
    assert house.faults(rays=3000) == []


def test_the_artist_directs_faces_and_sliders(addon):
    ground()
    ob = box((9.8, 7.6, 9.4))
    before = build(ob, style="tenement", detail=0)
    scaena.set_facade(ob, "Blank", [0])
    scaena.set_facade(ob, "shop", [2])
    bpy.context.view_layer.objects.active = ob
    for face in ob.data.polygons:
        face.select = face.index == 1
    for each in (*ob.data.vertices, *ob.data.edges):
        each.select = False
    bpy.context.tool_settings.mesh_select_mode = (False, False, True)
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.scaena.set_facade(use="door")
    bpy.ops.object.mode_set(mode="OBJECT")
    house = House(ob)
    assert facing(before, (0, -1, 0)) and not facing(house, (0, -1, 0))
    assert sum(sill[2] < 0.2 and width > 1.5 for sill, _, width, _ in facing(house, (0, 1, 0))) == 4
    assert sum(sill[2] < 0.2 for sill, *_ in facing(house, (1, 0, 0))) == 1
    scaena.change_effect(ob, storey_height=4.6, bay_width=4.4)
    assert len(facing(House(ob), (0, 1, 0))) == 2 * 2

    def spoiled(wear):
        scaena.change_effect(ob, wear=wear)
        return (
            next(n for n in House(ob).wears("cladding").node_tree.nodes if "Spalling" in n.inputs)
            .inputs["Spalling"]
            .default_value
        )

    assert spoiled(0.0) < spoiled(0.5) < spoiled(1.0)
    ob.select_set(True)
    bpy.ops.scaena.set_style(style="roman")
    assert House(ob).wears("cladding").name.startswith("Roman") and len(House(ob).corners) < 4000


def test_the_lowest_detail_suits_a_game_and_keeps_the_openings():
    ground()
    ob = box()
    for style in STYLES:
        for seed in range(7):
            house = build(ob, style=style, seed=seed, detail=0, shops=1.0, wear=seed / 6)
            assert len(house.corners) < 2000, (style, seed)
        fine = build(ob, detail=2, seed=6, shops=1.0)
        assert layout(fine) == layout(house) and len(fine.corners) > len(house.corners)
    shapes = {each.object.data.as_pointer() for each in bpy.context.evaluated_depsgraph_get().object_instances}
    assert len(shapes) < len(np.unique(fine.parts)) / 2


def test_a_row_of_ten_differs():
    row = scaena.add_effect("building", on=[box(at=(7 * i, 0, 0)) for i in range(10)], detail=0)
    looks = [(house.wears("cladding"), house.wears("joinery")) for house in map(House, row)]
    assert all(looks[i][0] != looks[i + step][0] for step in (1, 2, 3) for i in range(10 - step))
    assert len(set(looks)) >= 7


def test_a_style_file_and_the_artists_own_pieces(tmp_path):
    ground()
    kit = bpy.data.collections.new("Mine")
    for ob in (
        window := box((1.3, 0.1, 0.7), (50, 0, 0), name="Window.001"),
        box((0.6, 0.6, 1.7), (55, 0, 0), name="prop Pump"),
    ):
        ob.data.attributes.new("scaena_finish", "INT", "FACE")
        ob.data.materials.append(bpy.data.materials.new(ob.name))
        kit.objects.link(ob)
    text = 'Extends = "Roman"\n\nstorey_height = 4.7\n[materials]\ncladding = { material = "Rubble" }\n'
    (path := tmp_path / "Mill.TOML").write_text(text, encoding="utf-8-sig", newline="\r\n")
    ob = box((9.8, 5.4, 9.4))
    house = build(ob, style=path, collection="Mine", clutter=1.0)
    upper = [each for each in house.openings() if each[0][2] > 1]
    assert len(upper) == 12 * 2 - 1 and all(width == pytest.approx(1.28, abs=0.01) for *_, width, _ in upper)
    worn = {material.name for _, material in house.materials}
    assert worn >= {"Window.001", "prop Pump"} and any(name.startswith("Mill Cladding") for name in worn)
    assert house.faults(rays=1500) == []
    path.unlink()
    window.data.materials[0] = bpy.data.materials.new("Changed")
    assert "Changed" in {material.name for _, material in build(ob, detail=0).materials}
    assert len(layout(build(ob, collection=""))) == len(house.openings())


def test_own_pieces_follow_a_new_name_or_collection():
    ground()
    first, second = map(bpy.data.collections.new, ("First", "Second"))
    piece, ob = box((1.3, 0.1, 0.7), (50, 0, 0), name="Prop"), box()
    piece.data.attributes.new("scaena_finish", "INT", "FACE")
    piece.data.materials.append(bpy.data.materials.new("Mine"))
    for collection in (first, second):
        collection.objects.link(piece)

    def is_used_as_window(**values):
        return any(width == pytest.approx(1.28, abs=0.01) for *_, width, _ in build(ob, **values).openings())

    assert not is_used_as_window(collection="First")
    piece.name = "Window"
    assert is_used_as_window(collection="First")
    assert is_used_as_window(collection="Second")
    bpy.data.collections.remove(first)
    assert is_used_as_window(detail=0)
    piece.data.clear_geometry()
    piece.data.from_pydata([(0, 0, 0), (1, 1, 1)], [(0, 1)], [])
    with pytest.raises(ScaenaError, match="must be a mesh with faces"):
        build(ob, detail=1)


def test_a_fire_escape_keeps_clear_of_a_sign():
    ground()
    ob, values = box((12, 8, 13.2)), {"style": "tenement", "detail": 1, "clutter": 0.0}

    def ironwork():
        house = build(ob, **values)
        iron = house.corners[house.finishes == FINISHES.index("iron")].reshape(-1, 3)
        return iron[(iron[:, 1] < -4.7) & (iron[:, 2] > 4.0)]

    left, right = np.percentile(ironwork()[:, 0], (0, 100))
    assert right - left > 3
    sign = box((0.08, 1.6, 0.7), (0, -5.0, 4.4), name="Sign")
    for x in np.linspace(left + 0.1, right - 0.1, 6):
        sign.location.x = x
        assert not (abs(ironwork()[:, 0] - x) < 0.3).any()
    sign.location.x = left - 1.2
    assert len(ironwork())


@pytest.mark.quick
def test_bad_input_is_named_and_changes_nothing(tmp_path):
    good, sheet, fence = box(), ground(), placed([(0, 0, 0), (9, 0, 0), (9, 0, 3), (0, 0, 3)], [range(4)], "Fence")
    before = block_counts()
    styles = {
        'colour = "red"': "Unknown key 'colour'",
        '[[window]]\nparts = ["shuters"]': "did you mean 'shutters'",
        "[[door]]\nwidth = 99": "door: width must be a number from 0.1 to 10",
        '[[window]]\nobject = "Gone"': "Unknown object 'Gone'",
        "[mouldings]\nplinth = { profile = [[0, 0]] }": "profile of 3 to 64 points",
        "materials = 3": "materials must be a table",
        'extends = "bad.toml"': "extends itself",
        "[[prop]]\n" * 301: "at most 300",
        '[materials]\ntrim = { material = "travertin" }': "did you mean 'travertine'",
    }
    for text, words in styles.items():
        (path := tmp_path / "bad.toml").write_text(text)
        with pytest.raises(ScaenaError, match=words):
            scaena.add_effect("building", on=good, style=path)
    for values, words in (
        ({"on": [good, sheet]}, "needs a volume.*'Ground'"),
        ({"on": fence}, "needs a volume.*'Fence'"),
        ({"on": good, "style": "romen"}, "did you mean 'roman'"),
        ({"on": good, "collection": "None"}, "Unknown collection"),
        ({}, "goes on one of your objects"),
    ):
        with pytest.raises(ScaenaError, match=words):
            scaena.add_effect("building", **values)
    with pytest.raises(ScaenaError, match="has 6 faces"):
        scaena.set_facade(good, "door", [6])
    assert block_counts() == before and not good.modifiers


def test_a_count_past_the_limit_is_refused_on_the_modifier():
    ob = scaena.add_effect("building", on=box((500, 500, 80)), detail=0)
    assert "more than 20,000 bays" in House(ob).warnings[0]


def test_a_look_or_the_artist_chooses_the_materials():
    floor, ob = ground(), box()
    chosen = bpy.data.materials.new("Chosen")
    own = build(ob, joinery=chosen, detail=0)
    assert own.wears("joinery") == chosen
    tables = {"trim": {"material": "marble"}, "joinery": {"material": "bronze"}, "atmosphere": False, "lens": False}
    scaena.apply_look("golden-hour", **tables)
    dressed = House(ob)
    assert [dressed.wears(each) for each in ("joinery", "cladding")] == [chosen, own.wears("cladding")]
    assert dressed.wears("trim")["scaena"]["material"] == "marble" and len(ob.modifiers) == 1 and floor.material_slots
    scaena.set_role_material("cladding", "brick")
    assert House(ob).wears("cladding")["scaena"]["material"] == "brick"
    scaena.remove_look()
    assert House(ob).materials == own.materials and "scaena_grown" not in ob


def test_a_room_is_lit_or_dark_and_moves_with_the_eye(scene):
    ob = box((9.8, 5.4, 9.4))
    build(ob, style="tenement", lit=0.0, clutter=0.0)
    camera = add_camera((0, -20, 4.7), (radians(90), 0, 0), 9.8)
    assert render((96, 96), 1)[..., :3].max() == 0
    scaena.change_effect(ob, lit=1.0)
    scene.cycles.max_bounces, scene.cycles.filter_width = 0, 0.01
    ahead = render((128, 128), 1)[..., 0]
    camera.location.x, camera.rotation_euler.z = 17.52 * tan(0.4), 0.4
    scene.render.pixel_aspect_y = 1 / np.cos(0.4)
    aside = render((128, 128), 1)[..., 0]
    glass = (ahead > 0.05) & (aside > 0.05)
    assert glass.sum() > 400 and abs(aside - ahead)[glass].mean() > 0.12 * ahead[glass].mean()


def test_it_renders_without_the_add_on_exports_and_comes_off(scene, tmp_path):
    ground()
    box(name="House"), box(at=(7, 0, 0), name="Next")
    add_camera((3, -20, 4), (radians(90), 0, 0), 16)
    sunlit()
    save_and_reload(tmp_path / "bare.blend")
    before = block_counts()
    arguments = ["--on", "House", "--on", "Next", "--facade", "shop=0", "--set", "detail=0", "--set", "lit=0.6"]
    assert (
        cli.main(["add", "building", str(tmp_path / "bare.blend"), "-o", str(tmp_path / "town.blend"), *arguments]) == 0
    )
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "town.blend"))
    objects = [bpy.data.objects[name] for name in ("House", "Next")]
    house, picture = House(*objects), render((48, 48), 2)
    assert sum(sill[2] < 0.2 for sill, *_ in facing(house, (0, -1, 0))) == 6
    check_that_they_ship(objects, picture, before, tmp_path, texture_size=128)


def test_eevee_draws_the_same_house(scene, tmp_path):
    """The style has flat colours, since its materials have tests of their own and take long to compile."""
    flats = "".join(f'{name} = {{ color = "#{40 + 13 * i:02x}8070" }}\n' for i, name in enumerate(FINISHES[:-1]))
    (path := tmp_path / "flat.toml").write_text(f'extends = "tenement"\n[materials]\n{flats}')
    build(box(), style=path, shops=1.0, lit=0.6)
    add_camera((3, -20, 4), (radians(90), 0, 0.15), 8)
    bpy.ops.object.light_add(type="SUN", rotation=(radians(90), 0, 0.15))
    scene.cycles.max_bounces = 0
    cycles = render((96, 96), 8)[..., :3]
    scene.render.engine, scene.render.filepath = "BLENDER_EEVEE", str(tmp_path / "eevee.exr")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "house.blend"))
    script = "import bpy; bpy.ops.wm.open_mainfile(filepath='house.blend'); bpy.ops.render.render(write_still=True)"
    assert run_python("-c", script, cwd=tmp_path).returncode == 0
    one, other = (
        each.reshape(12, 8, 12, 8, 3).mean(axis=(1, 3))
        for each in (cycles, read_image(tmp_path / "eevee.exr")[..., :3])
    )
    assert one.std() > 0.02 and abs(one - other).mean() < 0.1 * one.mean()


def test_copies_instances_and_booleans_next_door_with_the_add_on(scene, addon, tmp_path):
    ground()
    first, second = box(name="First"), box(at=(7, 0, 0), name="Second")
    cut(second, box((1.1, 0.6, 2.6), (7, -3, -0.2)))
    build([first, second], detail=0)
    assert not facing(House(first), (1, 0, 0))
    scene.collection.objects.link(twin := first.copy())
    twin.location.y, shed = 30, bpy.data.collections.new("Shed")
    shed.objects.link(wall := box((1, 8, 9), name="Wall"))
    scene.collection.objects.unlink(wall)
    scene.collection.objects.link(holder := bpy.data.objects.new("Holder", None))
    holder.instance_type, holder.instance_collection, holder.location = "COLLECTION", shed, (-4.2, 30, 0)
    bpy.context.view_layer.update()
    assert len(facing(House(twin), (1, 0, 0))) == 4 and not facing(House(twin), (-1, 0, 0))
    assert not facing(House(first), (1, 0, 0)) and len(bpy.data.scenes) == 1

    wanted = layout(House(twin))
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "town.blend"))
    name = twin.name
    bpy.ops.wm.read_homefile(use_empty=True)
    with bpy.data.libraries.load(str(tmp_path / "town.blend")) as (_, appended):
        appended.objects = [name]
    bpy.context.scene.collection.objects.link(alone := appended.objects[0])
    scaena.change_effect(alone, detail=1)
    assert len(layout(House(alone))) == len(wanted) + 4
    scaena.remove_effect(alone)
    assert not bpy.data.materials and not bpy.data.node_groups and list(bpy.data.objects) == [alone]
