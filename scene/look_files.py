"""Reads a look, and checks all of it before any scene is touched."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .. import presets
from ..core.errors import ScaenaError, unknown
from ..core.files import PathLike
from ..core.parameters import Parameter, choice, number, settled
from ..nodes.surface.recipes import Recipe, nested, recipe
from ..presets import ROLES
from .distance_fog import PARAMETERS as DISTANCE_FOG
from .lens import lens_values
from .rigs import TABLES as RIG
from .rigs import rig_tables

CONTRASTS = {"low": "Medium Low", "base": "Base", "medium": "Medium High", "high": "High"}
VIEW: dict[str, Parameter] = {
    "exposure": number(0.0, -10.0, 10.0, "Brightness of the picture", "stops"),
    "contrast": choice("base", tuple(CONTRASTS), "Contrast of the AgX view transform"),
}
SETTINGS = {**RIG, "distance_fog": DISTANCE_FOG, "view": VIEW}
_FILE_KEYS = ("mask", "photo", "picture", "lut")


@dataclass(frozen=True)
class Look:
    """A table that the file lacks is absent here too, and that part of the scene is left alone."""

    name: str
    description: str
    materials: dict[str, Recipe]
    settings: dict[str, dict[str, Any]]
    lens: tuple[str, dict[str, Any]] | None


def _beside(folder: Path, table: Mapping[str, Any]) -> dict[str, Any]:
    """`table` with the paths in it taken as relative to the look's folder."""

    def moved(key: str, value: Any) -> Any:
        if isinstance(value, Mapping):
            return _beside(folder, value)
        is_path = (
            isinstance(value, str)
            and value
            and (key in _FILE_KEYS or (key in ("preset", "rig") and value.lower().endswith(".toml")))
        )
        return str(folder / Path(value).expanduser()) if is_path else value

    return {key: moved(key, value) for key, value in table.items()}


def read_look(name: PathLike, overrides: Mapping[str, Any]) -> Look:
    """`overrides` has tables as the file does, or dotted keys such as `wall.course_height`."""
    path = presets.locate("look", name)
    tables, changes = _beside(path.parent, presets.load("look", name)), nested(overrides)
    for key, table in changes.items():
        # Another material has other parameters, so those in the file no longer apply.
        if isinstance(table, Mapping) and "material" in table and isinstance(old := tables.get(key), Mapping):
            tables[key] = old if table["material"] == old.get("material") else {}
    tables = nested(changes, tables)
    description = str(tables.pop("description", ""))
    try:
        if (rig := tables.pop("rig", None)) is not None:
            if not isinstance(rig, str):
                raise ScaenaError('rig must be a name or a path, such as rig = "night"')
            tables = nested(tables, rig_tables(rig))
        for key, table in tables.items():
            if key not in (known := (*ROLES, *SETTINGS, "lens", "rig")):
                raise unknown("table", key, known)
            if not isinstance(table, Mapping):
                raise ScaenaError(f"{key} must be a table, such as [{key}] in the file or {key}.KEY=VALUE")
        materials = {role: _recipe(role, dict(tables[role])) for role in ROLES if role in tables}
        settings = {key: settled(parameters, tables[key], key) for key, parameters in SETTINGS.items() if key in tables}
        lens = None
        if "lens" in tables:
            values = dict(tables["lens"])
            lens = (str(values.pop("preset", "neutral")), values)
            lens_values(*lens)
    except ScaenaError as error:
        raise ScaenaError(f"Look {str(name)!r}: {error}") from None
    return Look(path.stem, description, materials, settings, lens)


def _recipe(role: str, table: dict[str, Any]) -> Recipe:
    if "material" not in table:
        raise ScaenaError(f"{role} needs a material")
    return recipe(str(table.pop("material")), table, role)
