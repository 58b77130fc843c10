"""Writes the scene's look to a file."""

import json
from pathlib import Path
from typing import cast

from bpy.types import Scene

from ... import presets
from ...core.files import PathLike, output_file, whole
from ...core.report import Report
from ...presets import writing
from ..context import current
from ..record import Record
from ..roles import marks
from . import migration
from .reading import from_tables, with_paths
from .state import tables


def _relative(path: str, folder: Path) -> str:
    """A file beside or under the look travels with it."""
    full = Path(path).resolve()
    return full.relative_to(folder).as_posix() if full.is_relative_to(folder) else str(full)


def save_look(path: PathLike, scene: Scene | None = None) -> Report:
    """Write the scene's look as it is set now to a .toml file, with the roles that the artist has given."""
    scene, target = cast("Scene", current(scene)), output_file(path, [".toml"])
    migration.upgrade()
    written = tables(scene)
    own = set(Record(scene, "look").data["made"].values())
    colors = (rule | {"color": marks.as_hex(rule["color"])} for rule in marks.color_rules(scene))
    rules = [*written.get("assign", ()), *colors, *marks.as_rules(set(scene.objects) - own)]
    written["assign"] = list({json.dumps(rule, sort_keys=True): rule for rule in rules}.values())
    from_tables(target.stem, written)  # A slider may have been pushed past what a file can say.
    text = writing.dumps(
        {"format": presets.FORMAT, **with_paths(written, lambda file, _: _relative(file, target.resolve().parent))}
    )
    with whole(target) as scratch:
        scratch.write_text(text, encoding="utf-8")
    return Report(f"Saved the look as {path}")
