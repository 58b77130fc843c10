import random
from functools import partial
from itertools import combinations

import bpy
import numpy as np
import pytest
from helpers import add, add_camera, render

import scaena
from scaena.export.evaluation import evaluate
from scaena.nodes import graph
from scaena.nodes.graph import shading
from scaena.nodes.graph.groups import ordered
from scaena.nodes.surface.definitions import find_material, material_names
from scaena.nodes.targets.blender import emit, layout
from scaena.nodes.targets.blender.pausing import at_once

OPERATIONS = [
    lambda a, b, k: a + b,
    lambda a, b, k: a - b,
    lambda a, b, k: a * b,
    lambda a, b, k: a * k,
    lambda a, b, k: k - a,
    lambda a, b, k: -a,
    lambda a, b, k: a / (abs(b) + 1.0),
    lambda a, b, k: a - b * k,
    lambda a, b, k: k * a + b,
]


@pytest.mark.smoke
@pytest.mark.quick
def test_arithmetic_renders_as_python_computes_it():
    """Products are folded into sums, and equal nodes are merged: neither may change a value."""
    dice, expected, tiles = random.Random(7), [], 25
    for index in range(tiles):
        x = graph.vec(0.7, -0.4, 1.3)
        pairs = [(x.x, 0.7), (x.y, -0.4), (x.z, 1.3)]
        for _ in range(7):
            (a, a_value), (b, b_value) = pairs[-1], dice.choice(pairs)
            operation, k = dice.choice(OPERATIONS), dice.uniform(-1.5, 1.5)
            pairs.append((operation(a, b, k), operation(a_value, b_value, k)))
        material = bpy.data.materials.new("Sum")
        material.node_tree.nodes.clear()
        glow = shading.emission(graph.vec(pairs[-1][0] + 50.0, 0, 0))
        emit.write(material.node_tree, [graph.node("ShaderNodeOutputMaterial", {0: glow})])
        add("plane", material, size=1, location=(index - tiles // 2, 0, 0))
        expected.append(pairs[-1][1] + 50)
    add_camera(width=tiles)
    assert render((tiles * 4, 4), 1)[2, 2::4, 0] == pytest.approx(np.array(expected), abs=0.04)


@pytest.mark.quick
def test_a_value_cannot_steer_python():
    with pytest.raises(TypeError, match="mix"):
        bool(graph.seconds() > 1)


@pytest.mark.parametrize("name", material_names())
def test_no_two_nodes_overlap_and_links_run_to_the_right(name):
    nodes, stand_in = ordered([find_material(name).group.root])
    corners = layout.place(nodes, stand_in)
    for a, b in combinations(nodes, 2):
        (ax, ay), (bx, by) = corners[a], corners[b]
        assert abs(ax - bx) >= 140 or ay - layout.height(a) >= by or by - layout.height(b) >= ay
    for reader in nodes:
        sources = (stand_in[v.node] for v in reader.inputs.values() if isinstance(v, graph.Value))
        assert all(corners[source][0] < corners[reader][0] for source in sources)


@pytest.mark.quick
def test_a_second_material_builds_no_group():
    scaena.create_material("wet-asphalt")
    groups = set(bpy.data.node_groups)
    scaena.create_material("wet-asphalt", seed=5)
    assert set(bpy.data.node_groups) == groups


@pytest.mark.quick
def test_an_edited_group_is_never_overwritten():
    scaena.create_material("travertine")
    group = bpy.data.node_groups["Scaena Travertine"]
    edited = next(node for node in group.nodes if "Detail" in node.inputs).inputs["Detail"]
    edited.default_value, group.name = 7, "My Stone"
    scaena.create_material("travertine")
    assert edited.default_value == 7


@pytest.mark.parametrize("change", ["sockets", "version"])
def test_a_group_that_no_longer_fits_is_left_alone(change):
    scaena.create_material("travertine")
    old = bpy.data.node_groups["Scaena Travertine"]
    if change == "sockets":
        old.interface.remove(old.interface.items_tree[-1])
    else:
        old["scaena"]["version"] = "from another release"
    count = len(old.nodes)
    used = {node.node_tree for node in scaena.create_material("travertine").node_tree.nodes if node.type == "GROUP"}
    assert old not in used
    assert len(old.nodes) == count


@pytest.mark.smoke
def test_an_isolated_edit_leaves_the_context_and_reaches_the_render(scene):
    ob = add("plane", material := bpy.data.materials.new("Paint"))
    add_camera()
    scene.world = bpy.data.worlds.new("Sky")
    dry, window = render((8, 8), 1), bpy.context.window
    area = window.screen.areas[0]
    with bpy.context.temp_override(window=window, area=area, active_object=ob):
        scaena.make_wet(material)
        assert (bpy.context.window, bpy.context.area, bpy.context.active_object) == (window, area, ob)
    assert bpy.context.window == window and bpy.context.object == scene.camera
    assert "Scaena Wet" in {block.name for block in bpy.context.evaluated_depsgraph_get().ids}
    assert render((8, 8), 1)[..., :3].mean() < 0.9 * dry[..., :3].mean()
    assert material.node_tree.animation_data is None


@pytest.mark.quick
def test_simplified_sums_give_the_same_numbers_with_no_more_nodes():
    steps = [
        lambda a, b: a + b,
        lambda a, b: a - b,
        lambda a, b: a * b,
        lambda a, b: a * 1.5 - 0.25,
        lambda a, b: 1 - a,
        lambda a, b: abs(a) * -2.0 + b,
    ]
    ports, saved = [graph.Port(name, graph.Float) for name in "xyst"], 0

    def body(inputs, seed):
        dice, values = random.Random(seed), list(inputs.values())
        for _ in range(12):
            step = dice.choice(steps) if dice.random() < 0.9 else lambda a, b: a / inputs["s"]
            values.append(step(values[-1], dice.choice(values)))
        return {"result": values[-1]}

    for seed in range(200):
        plain, quick = (graph.Group("Sum", ports, partial(body, seed=seed)) for _ in range(2))
        quick.sliders = {"s", "t"}
        given = dict(zip("xyst", np.random.default_rng(seed).uniform(0.5, 1.5, (4, 8)), strict=True))
        assert evaluate(quick, **given) == pytest.approx(evaluate(plain, **given), rel=1e-6, abs=1e-9)
        before, after = (_varying(each) for each in (plain, quick))
        assert after <= before
        saved += before - after
    assert saved > 100


def _varying(described):
    """How many nodes depend on the first two inputs."""
    nodes, stand_in = ordered([described.root])
    varying = set()
    for each in nodes:
        sources = [v for v in each.inputs.values() if isinstance(v, graph.Value)]
        if any(stand_in[v.node] in varying or (v.node.kind == "NodeGroupInput" and v.socket < 2) for v in sources):
            varying.add(each)
    return len(varying)


def test_edits_made_at_once_end_in_one_update_and_their_errors_are_raised():
    tree, seen = bpy.data.node_groups.new("Tree", "GeometryNodeTree"), []
    tree.interface.new_socket("Size", socket_type="NodeSocketFloat")
    outer = bpy.data.node_groups.new("Outer", "GeometryNodeTree")

    def edits():
        (node := outer.nodes.new("GeometryNodeGroup")).node_tree = tree
        seen.append(node.inputs.keys())
        raise KeyError("lost")

    with pytest.raises(KeyError, match="lost"):
        at_once(outer, edits)
    assert seen == [[]] and outer.nodes[0].inputs.keys() == ["Size"]
    assert len(bpy.data.node_groups) == 2
