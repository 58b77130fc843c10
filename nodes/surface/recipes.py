"""A material with all its choices made and checked, before anything is built."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from ... import presets
from ...core.errors import ScaenaError, unknown
from ...core.parameters import Parameter, checked, choice, settled, switch
from .definitions import Material, find_material, find_overlay, overlay_names
from .spaces import MAPPINGS

OPTIONS: dict[str, Parameter] = {
    "mapping": replace(
        choice("world", MAPPINGS, "What the pattern sticks to; use object for things that move"), name="mapping"
    ),
    "displacement": replace(switch(False, "Move the mesh by the height, in place of a bump"), name="displacement"),
}


@dataclass(frozen=True)
class Recipe:
    material: Material
    values: dict[str, Any]
    overlays: dict[str, dict[str, Any]]


@cache
def variants(name: str) -> dict[str, dict[str, Any]]:
    """A material's named sets of values."""
    return presets.load("material", name) if name in presets.names("material") else {}


def parameters(material: Material) -> dict[str, Parameter]:
    """A material's own parameters, and those that it shows of the overlays it comes with."""
    lent = {key: find_overlay(name).parameters[key] for name, keys in material.overlays.items() for key in keys}
    return lent | material.parameters


def nested(values: Mapping[str, Any], into: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """`into` with `values` laid over it, table by table. A key such as `moss.amount` reaches into a table."""
    result = dict(into or {})
    for path, value in values.items():
        key, dot, rest = str(path).partition(".")
        value = {rest: value} if dot else value
        before = result.get(key)
        result[key] = (
            nested(value, before if isinstance(before, Mapping) else None) if isinstance(value, Mapping) else value
        )
    return result


def _parted(values: Mapping[str, object], material: Material, owner: str) -> tuple[dict[str, Any], dict[str, object]]:
    """A material's own values, and those for overlays. Where a parameter has an overlay's name, a table tells which."""
    own, tables = {}, {}
    for path, value in values.items():
        key, dot, _ = str(path).partition(".")
        if key in overlay_names() and (dot or isinstance(value, Mapping)):
            tables[path] = value
        elif key in overlay_names() and key not in parameters(material):
            raise ScaenaError(f"{owner}: {key} is an overlay, and takes parameters such as {key}.seed")
        else:
            own[path] = value
    return own, tables


def recipe(name: str, given: Mapping[str, Any], owner: str = "") -> Recipe:
    """`given` may hold parameters, options, a `variant`, and a table of parameters for each overlay."""
    material, owner = find_material(name), owner or name
    values = dict(given)
    if (variant := values.pop("variant", None)) is not None and str(variant) not in variants(name):
        raise unknown(f"variant of {name}", variant, variants(name))
    values, tables = _parted(values, material, owner)
    base, base_tables = _parted(variants(name).get(str(variant), {}), material, owner)
    values, overlays = base | values, nested(tables, nested(base_tables))
    for key, parts in material.overlays.items():
        overlays[key] = overlays.get(key, {}) | {part: values.pop(part) for part in parts if part in values}
    checked(parameters(material) | OPTIONS, values, owner)  # So that a misspelling is matched against all the names.
    values = settled(material.parameters | OPTIONS, values, owner)
    overlays = {
        key: settled(find_overlay(key).parameters, {"seed": values["seed"], **table}, f"{owner}, {key}")
        for key, table in overlays.items()
    }
    return Recipe(material, values, overlays)
