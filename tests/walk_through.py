"""Runs inside a Blender window: a first shot or a batch, by simulated keys and F3. It prints WALKED if all is well."""

import os
import sys
import threading
import traceback
from pathlib import Path

import bpy
from bl_ext.user_default.scaena.operators import progress
from bl_ext.user_default.scaena.operators.batch import RUN
from bl_ext.user_default.scaena.ui import batch as batch_panel
from mathutils import Vector

FOLDER = Path(sys.argv[-1])
CANCELLED = FOLDER / "cancelled"
window = bpy.context.window_manager.windows[0]
bars = []  # What the status bar has drawn.


def view(kind="WINDOW"):
    area = next(area for area in window.screen.areas if area.type in ("VIEW_3D", "FILE_BROWSER"))
    return area, next(region for region in area.regions if region.type == kind)


def press(key, **modifiers):
    _, region = view()
    x, y = region.x + region.width // 3, region.y + region.height // 2
    for shift in (2, 0):
        window.event_simulate("MOUSEMOVE", "NOTHING", x=x + shift, y=y)
        yield
    window.event_simulate(key, "PRESS", x=x, y=y, **modifiers)
    window.event_simulate(key, "RELEASE", x=x, y=y, **modifiers)
    yield
    yield


def search(words):
    """F3, the words, and Enter."""
    yield from press("F3")
    for letter in words:
        window.event_simulate("A", "PRESS", unicode=letter)
        window.event_simulate("A", "RELEASE")
    yield
    yield
    window.event_simulate("RET", "PRESS")
    window.event_simulate("RET", "RELEASE")
    for _ in range(4):
        yield


def button(name, /, *arguments, **options):
    """A button whose file browser, or whose place in a long panel, the walk skips."""
    area, region = view()
    with bpy.context.temp_override(window=window, area=area, region=region):
        family, _, member = name.rpartition(".")
        result = getattr(getattr(bpy.ops, family or "scaena"), member)("EXEC_DEFAULT", True, *arguments, **options)
    assert result == {"FINISHED"}, name
    yield
    yield


def start(name, **options):
    """A long button, through its file browser, until the status bar shows it under way."""
    bars.clear()
    area, region = view()
    with bpy.context.temp_override(window=window, area=area, region=region):
        getattr(bpy.ops.scaena, name)("INVOKE_DEFAULT", True, **options)
    yield
    yield from press("RET")
    yield from until(lambda: any(step.done > 0 for step in bars))


def until(condition):
    for _ in range(1000):
        if condition():
            return
        yield
    raise AssertionError("It never came to that")


def cancel(name, **options):
    before = contents()
    yield from start(name, **options)
    assert window.modal_operators
    yield from press("ESC")
    yield from until(lambda: not window.modal_operators)
    assert bars[-1].done < 0.8, bars
    assert contents() == before, contents() ^ before
    assert not [path for path in CANCELLED.rglob("*") if path.is_file()]


def note_bar(layout, label, step, draw=progress.draw_progress):
    draw(layout, label, step)
    bars.append(step)


def reached(name):
    print("REACHED", name, flush=True)
    yield


def select(name):
    for ob in window.scene.objects:
        ob.select_set(ob.name == name)
    window.view_layer.objects.active = window.scene.objects[name]


def contents():
    return {repr(block) for kind in (bpy.data.objects, bpy.data.materials, bpy.data.node_groups) for block in kind}


def first_shot():
    progress.draw_progress = note_bar
    bpy.context.preferences.view.filebrowser_display_type = "SCREEN"
    bpy.data.objects.remove(bpy.data.objects["Light"])
    bpy.data.objects["Cube"].scale, bpy.data.objects["Cube"].location = (3, 0.3, 1.5), (0, 2, 1.5)
    yield from button("mesh.primitive_plane_add", size=12)
    select("Cube")
    yield from button("ed.undo_push")
    before = contents()

    # Without a GPU, a lit viewport takes minutes.
    bpy.context.window_manager.operator_properties_last("scaena.apply_look").preview = False
    yield from press("N")
    yield
    view("UI")[1].active_panel_category = "Scaena"
    view()[0].tag_redraw()
    yield from reached("sidebar")
    yield from search("scaena look golden hour")
    assert window.scene["scaena_look"]["name"] == "golden-hour"
    assert window.scene.objects["Scaena Rays"].hide_select
    assert len(bpy.data.objects["Cube"].material_slots) > 1
    assert not any(
        slot.material.preview for slot in bpy.data.objects["Cube"].material_slots
    )  # Each freezes the window.

    stone = bpy.data.objects["Cube"].active_material
    groups = len(bpy.data.node_groups)
    next(n for n in stone.node_tree.nodes if "Course Height" in n.inputs).inputs["Course Height"].default_value = 0.3
    assert len(bpy.data.node_groups) == groups
    yield from button("add_overlay", overlay="wet")
    yield from reached("materials")
    yield from search("scaena effect fog bank")
    yield from search("scaena effect embers")
    assert {"Fog Bank", "Embers"} <= set(window.scene.objects.keys())
    yield from reached("effects")

    # As if it had been dropped on the fog that hangs before a spot of the floor.
    embers, spot = window.scene.objects["Embers"], Vector((1, -1, 0))
    eye = view()[0].spaces.active.region_3d.view_matrix.inverted().translation
    embers.location, embers.rotation_euler = spot.lerp(eye, 0.3), (1, 0, 0)
    yield from button("land_effect")
    assert (embers.location - spot).length < 0.01 and not any(embers.rotation_euler)

    yield from button("pick_effect", name="Scaena Rays")
    assert window.view_layer.objects.active.name == "Scaena Rays"
    select("Cube")
    yield from search("scaena plaque architrave")
    assert "scaena_plaque" in window.view_layer.objects.active
    (FOLDER / "half.cube").write_text("LUT_1D_SIZE 2\n0 0 0\n0.5 0.5 0.5\n")
    yield from button("load_lut", filepath=str(FOLDER / "half.cube"))

    scene = window.scene
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 2, False
    scene.render.resolution_percentage, scene.render.filepath = 8, str(FOLDER / "shot.png")
    yield from button("render.render", write_still=True)
    CANCELLED.mkdir()
    yield from cancel("export_gltf", filepath=str(CANCELLED / "shot.glb"), texture_size="512")
    yield from cancel("build_assets", directory=str(CANCELLED))
    yield from start("export_gltf", filepath=str(FOLDER / "shot.glb"), texture_size="256")
    yield from until(lambda: not window.modal_operators)
    assert [step.done for step in bars] == sorted(step.done for step in bars) and bars[-1].done > 0.8
    yield from reached("export")

    while "Fog Bank" in window.scene.objects:
        yield from press("Z", ctrl=True)
        yield from reached("undo")
    assert "scaena_look" in window.scene
    yield from search("scaena remove look")
    assert "scaena_look" not in window.scene
    assert contents() == before, contents() ^ before


def run_jobs(name):
    bars.clear()
    area, region = view()
    with bpy.context.temp_override(window=window, area=area, region=region):
        bpy.ops.scaena.run_batch("INVOKE_DEFAULT", filepath=str(FOLDER / name))
    yield


def batch():
    """The walk never polls the batch itself: the add-on's timer must bring the news."""
    batch_panel.draw_progress = note_bar
    yield from run_jobs("endless.toml")
    yield from until(lambda: any(step.done == 0.5 for step in bars))
    assert threading.enumerate() == [threading.main_thread()] and not window.modal_operators
    yield from button("mesh.primitive_plane_add")
    yield from reached("running")
    yield from press("ESC")
    yield from until(lambda: RUN.report)
    assert RUN.report.interrupted and "1 done, 1 to do" in RUN.report.summary
    yield from until(bpy.ops.scaena.run_batch.poll)
    yield from reached("stopped")
    yield from run_jobs("jobs.toml")
    yield from until(lambda: RUN.report)
    assert RUN.report.ok
    yield from reached("done")


def walk():
    yield from {"first_shot": first_shot, "batch": batch}[sys.argv[-2]]()
    print("WALKED", flush=True)


def step(steps=walk()):
    try:
        next(steps)
    except StopIteration:
        os._exit(0)
    except BaseException:
        traceback.print_exc()
        sys.stderr.flush()
        os._exit(1)
    return 0.15


bpy.app.timers.register(step, first_interval=1, persistent=True)
