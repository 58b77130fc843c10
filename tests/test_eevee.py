"""EEVEE runs in a process of its own, since without a driver it takes the process with it."""

import bpy
import numpy as np
import pytest
from helpers import add, add_camera, read_image, render, run_python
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


def compare(names, folder):
    """Each material on a tilted box, in both renderers."""
    for index, name in enumerate(names):
        values = {"edges": {}, "grounding": {}} if name == "marble" else {}
        values |= {"brushing": 0.0} if name == "bronze" else {}  # EEVEE has no anisotropy.
        ob = add("cube", size=1.9, location=(2 * index + 1, 0, 0), rotation=(0.3, 0, 0))
        scaena.assign_material(scaena.create_material(name, **values), ob)
    add_camera((len(names), 0.3, 10), width=2 * len(names))
    sunlit()
    bpy.context.object.data.use_shadow = False
    bpy.context.scene.cycles.max_bounces = 0
    cycles = render((40 * len(names), 28), 8)[..., :3]
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "scene.blend"))
    result = run_python("-c", SCRIPT, cwd=folder)
    assert result.returncode == 0, "EEVEE needs an OpenGL driver, such as Mesa's\n" + result.stderr
    eevee = read_image(folder / "eevee.exr")[..., :3]
    for index, name in enumerate(names):
        one, other = (
            pixels[:, 40 * index + 4 : 40 * index + 36].reshape(7, 4, 8, 4, 3).mean(axis=(1, 3))
            for pixels in (cycles, eevee)
        )
        assert np.median(abs(one - other)) < 0.08 * one.mean() + 0.002, name


@pytest.mark.smoke
def test_stone_looks_the_same_in_eevee(tmp_path):
    compare(["travertine"], tmp_path)


def test_the_other_materials_look_the_same_in_eevee(tmp_path):
    compare([name for name in material_names() if name != "travertine"], tmp_path)
