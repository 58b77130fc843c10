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


def recipe(name: str, given: Mapping[str, Any], owner: str = "") -> Recipe:
    """`given` may hold parameters, options, a `variant`, and a table of parameters for each overlay."""
    material, owner = find_material(name), owner or name
    values = dict(given)
    if (variant := values.pop("variant", None)) is not None and str(variant) not in variants(name):
        raise unknown(f"variant of {name}", variant, variants(name))
    values = nested(values, variants(name).get(str(variant)))
    overlays = {
        key: {part: values.pop(part) for part in parts if part in values} for key, parts in material.overlays.items()
    }
    for key in values.keys() & set(overlay_names()):
        if not isinstance(table := values.pop(key), Mapping):
            raise ScaenaError(f"{owner}: {key} is an overlay, and takes parameters such as {key}.seed")
        overlays[key] = {**table, **overlays.get(key, {})}
    checked(parameters(material) | OPTIONS, values, owner)  # So that a misspelling is matched against all the names.
    values = settled(material.parameters | OPTIONS, values, owner)
    overlays = {
        key: settled(find_overlay(key).parameters, {"seed": values["seed"], **table}, f"{owner}, {key}")
        for key, table in overlays.items()
    }
    return Recipe(material, values, overlays)
