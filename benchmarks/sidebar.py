"""What it costs to enable the add-on, and to draw its sidebar in a large scene."""

import subprocess
import sys
from types import SimpleNamespace
from typing import Any
from unittest.mock import MagicMock

import bpy
from _inputs import town
from _timing import cpu_seconds

import scaena

ENABLE = "import bpy, time; t = time.process_time(); import scaena; scaena.register(); print(time.process_time() - t)"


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
    runs = (subprocess.check_output([sys.executable, "-c", ENABLE], text=True) for _ in range(3))
    print(f"Enabling the add-on: {min(float(output.split()[-1]) for output in runs):.3f} CPU s")
    scaena.register()
    town(10_000)
    scaena.apply_look("golden-hour")
    print(f"One redraw of the sidebar, with 10,000 objects selected: {drawing_seconds() * 1000:.1f} CPU ms")


if __name__ == "__main__":
    main()
