"""Our capitals with their outlines and ridges worked out, as a font file is compiled from its drawings.

After a change to the drawings or to the carving, `python tools/compile_capitals.py` writes the table again.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from ... import presets
from ..meshes import Array

type Entry = tuple[list[Array], tuple[Array, Array]]

FORMAT = 1
UNITS = 100_000  # A capital is this many units high.
TABLE = Path(presets.__file__).with_name("capitals.json")


@cache
def _table() -> dict[str, list[list[int]]]:
    return json.loads(TABLE.read_bytes())["glyphs"]


def entry(character: str) -> Entry:
    """A capital's loops, and its ridges."""
    ridge, joins, *loops = map(np.array, _table()[character])
    return [loop.reshape(-1, 2) / UNITS for loop in loops], (ridge.reshape(-1, 3) / UNITS, joins.reshape(-1, 2))


def write(entries: Mapping[str, Entry]) -> None:
    lines = []
    for character, (loops, (ridge, joins)) in entries.items():
        parts = (ridge * UNITS, joins, *(loop * UNITS for loop in loops))
        rows = [np.rint(part).astype(int).ravel().tolist() for part in parts]
        lines.append(f"{json.dumps(character)}:{json.dumps(rows, separators=(',', ':'))}")
    TABLE.write_text(f'{{"format":{FORMAT},"glyphs":{{\n' + ",\n".join(lines) + "\n}}\n", encoding="ascii")
