"""What all the architecture generators have in common."""

from math import radians

import bpy
import numpy as np
import pytest
from helpers import add_camera, block_counts, read_image, render, run_python

import scaena
from scaena.nodes.effects.definitions import all_effects
from scaena.scene.modifiers import effects_on, setting

GENERATORS = [effect for effect in all_effects().values() if effect.roles and not effect.needs_host]
SCRIPT = """
import bpy
bpy.ops.wm.open_mainfile(filepath="scene.blend", use_scripts=False)
render = bpy.context.scene.render
for render.engine in ("CYCLES", "BLENDER_EEVEE"):
    render.filepath = f"//{render.engine}.exr"
    bpy.ops.render.render(write_still=True)
"""


def at_level(effect, detail):
    return {"detail": detail} if "detail" in effect.options else {}


def worn(ob):
    ((effect, modifier),) = effects_on(ob)
    return {role: setting(modifier, role).value for role in effect.roles}


@pytest.mark.smoke
def test_they_render_without_the_add_on_in_both_renderers(scene, tmp_path):
    """They wear one flat colour, since their materials have tests of their own and take long to compile."""
    flat = bpy.data.materials.new("Flat")
    side = int(len(GENERATORS) ** 0.5 + 0.999)
    for place, effect in enumerate(GENERATORS):
        ob = scaena.add_effect(effect.name, (0, 0, 0), **at_level(effect, 1), **dict.fromkeys(effect.roles, flat))
        bpy.context.view_layer.update()
        corners = np.array(ob.bound_box)
        ob.location = (
            np.array([place % side, place // side, 0]) * 60 / (side - 1) - (30, 30, 0) - corners.mean(axis=0)
        ).tolist()
    add_camera((0, -60, 60), (radians(45), 0, 0), 90).data.clip_end = 500
    bpy.ops.object.light_add(type="SUN", rotation=(radians(45), 0, 0))
    scene.cycles.max_bounces = 0
    here = render((192, 192), 4)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "scene.blend"))
    assert len(GENERATORS) >= 11 and run_python("-c", SCRIPT, cwd=tmp_path).returncode == 0
    cycles, eevee = (read_image(tmp_path / f"{engine}.exr") for engine in ("CYCLES", "BLENDER_EEVEE"))
    assert np.array_equal(cycles, here)
    one, other = (each[..., :3].reshape(12, 16, 12, 16, 3).mean(axis=(1, 3)) for each in (cycles, eevee))
    assert one.mean() > 0.005 and abs(one - other).mean() < 0.15 * one.mean()


def test_a_look_dresses_their_roles_and_gives_their_materials_back():
    objects = [scaena.add_effect(effect.name, **at_level(effect, 0)) for effect in GENERATORS]
    before, counts = [worn(ob) for ob in objects], block_counts()
    roles = {role for effect in GENERATORS for role in effect.roles}
    scaena.apply_look(
        "golden-hour", atmosphere=False, lens=False, build=False, **{role: {"material": "rubber"} for role in roles}
    )
    scaena.refresh_look()
    assert {material["scaena"]["material"] for ob in objects for material in worn(ob).values()} == {"rubber"}
    scaena.remove_look()
    assert [worn(ob) for ob in objects] == before and block_counts() == counts
