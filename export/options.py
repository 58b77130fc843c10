"""An export's options. No bpy, so the command line and the button are built from these without it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..core.parameters import checked, choice, integer, switch, text
from ..scene.render.frames import is_whole_range, parse_frames
from ..scene.render.options import IGNORE_PROBLEMS

OPTIONS = {
    "texture_size": integer(2048, 64, 8192, "The largest side of an atlas, in pixels; a tile has half of it"),
    "samples": integer(4, 1, 256, "Samples for each texel"),
    "mode": choice(
        "auto", ("auto", "atlas", "tile"), "Unique textures, shared seamless ones, or what suits each object"
    ),
    "frames": text("", "Animate particles over these frames, such as 1-48 or all; otherwise they stand still"),
    "cliff_triangles": integer(20_000, 0, 100_000_000, "Cliffs are thinned to so many triangles in all; 0 keeps them"),
    "lightmap": switch(False, "Add a second UV set, for lightmaps"),
    "light_tiles": integer(0, 0, 10_000, "Meshes that may be added, by splitting those that more than 8 lights reach"),
    "check": switch(False, "Import the file again, compare it with the scene, and fail if they differ"),
    "ignore_problems": IGNORE_PROBLEMS,
}


@dataclass(frozen=True)
class Options:
    texture_size: int
    samples: int
    mode: str
    frames: str
    cliff_triangles: int
    lightmap: bool
    light_tiles: int
    check: bool
    ignore_problems: bool


def check_options(given: Mapping[str, Any]) -> dict[str, Any]:
    values = checked(OPTIONS, given, "Export")
    if (frames := values.get("frames")) and not is_whole_range(frames):
        parse_frames(frames)
    return values


def options_from(given: Mapping[str, Any]) -> Options:
    return Options(**{name: option.default for name, option in OPTIONS.items()} | check_options(given))
