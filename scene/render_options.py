"""What a render can be asked for. No bpy, so a batch is planned without it."""

import re
from typing import Any

from ..core.errors import ScaenaError
from ..core.parameters import checked, choice, integer

ENGINES = {"cycles": "CYCLES", "eevee": "BLENDER_EEVEE"}
OPTIONS = {
    "width": integer(1280, 4, 16384, "Width of the picture"),
    "height": integer(720, 4, 16384, "Height of the picture"),
    "samples": integer(32, 1, 65536, "Samples for each pixel"),
    "engine": choice("cycles", tuple(ENGINES), "The renderer"),
}


def parse_size(size: Any) -> tuple[int, int]:
    """From "1920x1080" or a pair."""
    text = "x".join(map(str, size)) if isinstance(size, list | tuple) else str(size)
    if not (match := re.fullmatch(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*", text)):
        raise ScaenaError(f"{size!r:.60} is not WIDTHxHEIGHT, such as 1920x1080")
    return int(match[1]), int(match[2])


def render_options(size: tuple[int, int] | None, samples: int | None, engine: str | None) -> dict[str, Any]:
    """Those that are given, checked."""
    given = {"width": size and size[0], "height": size and size[1], "samples": samples, "engine": engine}
    return checked(OPTIONS, {key: value for key, value in given.items() if value is not None}, "Render")
