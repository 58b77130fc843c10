"""Turns a preset and a caller's values into everything that a lens needs, checked before a scene is touched."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import bpy

from ... import presets
from ...core.errors import ScaenaError
from ...core.files import PathLike, as_path
from ...core.parameters import checked, settled
from ...nodes.lens import PARAMETERS
from ...presets import cube
from .views import color_space


class Recipe(NamedTuple):
    name: str
    values: dict[str, Any]
    tables: list[cube.Table]

    @property
    def graded(self) -> bool:
        """Whether the lens acts on display values."""
        return bool(self.tables or self.values["grade"])


def _given(values: Mapping[str, Any], owner: str, folder: Path = Path()) -> dict[str, Any]:
    """`values`, checked, with a LUT's path made absolute. Only those that were given."""
    paths = {"lut": os.fspath(values["lut"])} if isinstance(values.get("lut"), os.PathLike) else {}
    given = checked(PARAMETERS, {**values, **paths}, owner)
    if given.get("lut_space"):
        given["lut_space"] = color_space(given["lut_space"])
    if "lut" in given:
        given = {"lut_space": ""} | given
    if given.get("lut"):
        path = folder / as_path(bpy.path.abspath(given["lut"]))
        # A LUT takes the place of the built-in grade, unless both are asked for.
        given = {"grade": 0.0} | given | {"lut": str(path.absolute())}
    return given


def changes(base: Mapping[str, object], values: Mapping[str, object], owner: str) -> dict[str, Any]:
    """What `values` change in a lens whose parameters are `base`."""
    given = _given(values, owner)
    merged = {**base, **given}
    if merged.get("lut_space") and not merged.get("lut"):
        raise ScaenaError(f"{owner}: lut_space needs a lut")
    return given


def tables(values: Mapping[str, Any]) -> list[cube.Table]:
    return cube.read(values["lut"]) if values["lut"] else []


def recipe(name: PathLike, values: Mapping[str, object]) -> Recipe:
    owner = f"Lens {str(name)!r}"
    preset = _given(presets.load("lens", name), owner, presets.locate("lens", name).parent)
    complete = settled(PARAMETERS, preset | changes(preset, values, owner), owner)
    return Recipe(str(name), complete, tables(complete))
