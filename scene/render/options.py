"""What a render can be asked for. No bpy, so a batch is planned without it."""

import re
from collections.abc import Iterable
from typing import Any

from ...core.errors import ScaenaError
from ...core.parameters import checked, choice, integer, switch, without_none

ENGINES = {"cycles": "CYCLES", "eevee": "BLENDER_EEVEE"}
IGNORE_PROBLEMS = switch(False, "Go on despite missing files, blocked drivers and other known faults, with a warning")
TRUST_SCRIPTS = switch(False, "Run the Python scripts and drivers in a .blend, which can do anything that you can")
OPTIONS = {
    "width": integer(1280, 4, 16384, "Width of the picture"),
    "height": integer(720, 4, 16384, "Height of the picture"),
    "samples": integer(32, 1, 65536, "Samples for each pixel"),
    "engine": choice("cycles", tuple(ENGINES), "The renderer"),
}


def parse_size(size: Any) -> tuple[int, int]:
    """The width and the height, from a pair or from text such as "1920x1080"."""
    is_pair = isinstance(size, Iterable) and not isinstance(size, str)
    text = "x".join(str(side).removesuffix(".0") for side in size) if is_pair else str(size)
    if not (match := re.fullmatch(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*", text)):
        raise ScaenaError(f"{size!r:.60} is not WIDTHxHEIGHT, such as 1920x1080")
    return int(match[1]), int(match[2])


def render_options(size: Any, samples: int | None, engine: str | None) -> dict[str, Any]:
    """Check the options that are given, and return only those."""
    width, height = (None, None) if size is None else parse_size(size)
    return checked(
        OPTIONS, without_none({"width": width, "height": height, "samples": samples, "engine": engine}), "Render"
    )
