"""EEVEE runs in a process of its own, since without a driver it takes the process with it."""

import bpy
import numpy as np
import pytest
from helpers import add, add_camera, read_image, render, run_python
from look_scenes import house, kit_street
from swatches import sunlit

import scaena
from scaena.nodes.surface.definitions import material_names

SCRIPT = """
import bpy
bpy.ops.wm.open_mainfile(filepath="scene.blend")
render = bpy.context.scene.render
render.engine, render.filepath = "BLENDER_EEVEE", "//eevee.exr"
bpy.ops.render.render(write_still=True)
"""


def compare(names, folder, overlays=None, fog=0.0, tilt=0.3):
    """Each material on a tilted box, in both renderers."""
    for index, name in enumerate(names):
        values = {"edges": {}, "grounding": {}} if name == "marble" else overlays or {}
        values |= {"brushing": 0.0} if name == "bronze" else {}  # EEVEE has no anisotropy.
        ob = add("cube", size=1.9, location=(2 * index + 1, 0, 0), rotation=(tilt, 0, 0))
        scaena.assign_material(scaena.create_material(name, **values), ob)
    add_camera((len(names), 0.3, 10), width=2 * len(names))
    sunlit()
    bpy.context.object.data.use_shadow = False
    if fog:
        scaena.set_distance_fog(fog)
    bpy.context.scene.cycles.max_bounces = 0
    cycles = render((40 * len(names), 28), 8)[..., :3]
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "scene.blend"))
    # Mesa spends longer optimising these shaders than running them on so small a picture.
    result = run_python("-c", SCRIPT, cwd=folder, env={"GALLIVM_PERF": "nopt"})
    assert result.returncode == 0, "EEVEE needs an OpenGL driver, such as Mesa's\n" + result.stderr
    eevee = read_image(folder / "eevee.exr")[..., :3]
    apart = {}
    for index, name in enumerate(names):
        one, other = (
            pixels[:, 40 * index + 4 : 40 * index + 36].reshape(7, 4, 8, 4, 3).mean(axis=(1, 3))
            for pixels in (cycles, eevee)
        )
        if not np.median(abs(one - other)) < 0.08 * one.mean() + 0.002:
            apart[name] = float(one.mean()), float(other.mean()), float(np.median(abs(one - other)))
    assert not apart, str(apart)


@pytest.mark.smoke
def test_stone_looks_the_same_in_eevee(tmp_path):
    compare(["travertine"], tmp_path)


def test_a_level_floor_looks_the_same_in_eevee(tmp_path):
    compare(["travertine", "slate", "cobblestone"], tmp_path, tilt=0.0)


def test_the_other_materials_look_the_same_in_eevee(tmp_path):
    compare([name for name in material_names() if name != "travertine"], tmp_path)


@pytest.mark.parametrize("look", scaena.catalog()["looks"])
def test_no_noise_of_a_look_stands_outside_a_zone(look):
    """A shader with many bare Noise Textures takes a software driver hours to compile."""
    kit_street()
    house()
    scaena.apply_look(look)
    trees = [*bpy.data.node_groups, *(material.node_tree for material in bpy.data.materials)]
    noises = [node for tree in trees if tree.type == "SHADER" for node in tree.nodes if node.type == "TEX_NOISE"]
    assert noises
    assert all(
        any(link.from_node.type == "REPEAT_INPUT" for link in node.inputs[0].links + node.inputs[1].links)
        for node in noises
    )


def test_a_material_with_every_overlay_looks_the_same_in_eevee_under_fog(tmp_path):
    # The ground is left dry, since the two renderers reflect differently. The shader is the same.
    overlays = {name: {} for name in scaena.catalog()["overlays"]} | {"wet": {"wetness": 0.0}}
    compare(["opus-incertum"], tmp_path, overlays, fog=0.03)
