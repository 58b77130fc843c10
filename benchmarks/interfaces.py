"""Each feature through Python, its button and the command line, on a small and a large town; and the sidebar's cost."""

import random
import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any
from unittest.mock import MagicMock

import bpy
from _timing import cpu_seconds

import scaena
from scaena.demos._modelling import Solid, corners, paint
from scaena.scene.files import new_scene, open_scene, save_blend

ENABLE = "import bpy, time; t = time.process_time(); import scaena; scaena.register(); print(time.process_time() - t)"


def town(count: int) -> None:
    """Houses of a dozen shapes, all selected."""
    scene, dice, grey = new_scene(), random.Random(count), paint("Material", (0.5, 0.5, 0.5))
    models = []
    for _ in range(12):
        half, top = dice.uniform(2, 4), dice.uniform(3, 9)
        rect = (-half, -3, half, 3)
        (solid := Solid()).loft([corners(rect, 0), corners(rect, top), corners((-1, 0, 1, 0), top + 1.5)], cap=False)
        models.append(solid.place(scene, "House", grey))
    for _ in range(count - len(models)):
        scene.collection.objects.link(dice.choice(models).copy())
    for index, ob in enumerate(scene.objects):
        ob.location = (*(12 * place for place in divmod(index, round(count**0.5))), 0)
    bpy.context.view_layer.objects.active = models[0]
    bpy.ops.object.select_all(action="SELECT")


def features(folder: Path) -> dict[str, tuple[Any, Any, list[str]]]:
    ops, context, glb = bpy.ops.scaena, bpy.context, str(folder / "out.glb")
    return {
        "look": (
            lambda: scaena.apply_look("golden-hour"),
            lambda: ops.apply_look(look="golden-hour"),
            ["apply", "IN", "--look", "golden-hour"],
        ),
        "material": (
            lambda: scaena.assign_material(scaena.create_material("stucco"), context.selected_objects),
            lambda: ops.assign_material(material="stucco"),
            ["assign", "stucco", "IN"],
        ),
        "overlay": (
            lambda: scaena.make_wet(context.object.active_material),
            lambda: ops.add_overlay(overlay="wet"),
            ["overlay", "wet", "IN"],
        ),
        "effect": (
            lambda: scaena.add_effect("fog-bank"),
            lambda: ops.add_effect(effect="fog-bank", use_selection=False),
            ["add", "fog-bank", "IN"],
        ),
        "export": (lambda: scaena.export_gltf(glb), lambda: ops.export_gltf(filepath=glb), ["export", "IN"]),
    }


def child_seconds(*words: str) -> tuple[float, str]:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    output = subprocess.run([sys.executable, *words], check=True, capture_output=True, text=True).stdout
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, output


def drawing_seconds() -> float:
    """The Python time of one redraw of every panel, unfolded. The module has no window, so the layout is a stand-in."""

    class Layout(SimpleNamespace):
        def __getattr__(self, name: str) -> Any:
            return (lambda *_, **__: (self, self)) if name == "panel" else (lambda *_, **__: self)

    context = SimpleNamespace(
        **bpy.context.copy()
        | {
            "space_data": MagicMock(),
            "region": MagicMock(width=280),
            "preferences": MagicMock(**{"system.ui_scale": 1}),
        }
    )
    panels = [getattr(bpy.types, name) for name in dir(bpy.types) if name.startswith("SCAENA_PT")]
    stand_ins = [
        type("Panel", (), {**{k: v for k, v in vars(p).items() if "draw" in k}, "layout": Layout()})() for p in panels
    ]
    return cpu_seconds(lambda: [panel.draw(context) for panel in stand_ins], 3)


def main() -> None:
    print(f"Enabling the add-on: {min(float(child_seconds('-c', ENABLE)[1].split()[-1]) for _ in range(3)):.3f} CPU s")
    scaena.register()
    with TemporaryDirectory() as name:
        folder, source = Path(name), f"{name}/in.blend"
        for count in (15, 3000):
            town(count)
            save_blend(source)
            print(f"{count} houses, in CPU s: Python, button, command (with its start, opening and saving)")
            for feature, (call, button, words) in features(folder).items():
                times = []
                for work in (call, button):
                    cpu_seconds(lambda: open_scene(source))
                    times.append(cpu_seconds(work))
                output = str(folder / ("out.glb" if feature == "export" else "out.blend"))
                times.append(
                    child_seconds("-m", "scaena", *(source if w == "IN" else w for w in words), "-o", output)[0]
                )
                print(f"  {feature:9}", *(f"{seconds:6.2f}" for seconds in times), flush=True)
    town(10_000)
    scaena.apply_look("golden-hour")
    print(f"One redraw of the sidebar, with 10,000 objects selected: {drawing_seconds() * 1000:.1f} CPU ms")


if __name__ == "__main__":
    main()
