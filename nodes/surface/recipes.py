"""A material with all its choices made and checked, before anything is built."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from ...core.errors import ScaenaError
from ...core.parameters import Parameter, checked, choice, settled, switch, without_none
from ...presets import packs, saved_variants, variants
from .definitions import Material, find_material, find_overlay, material_names, overlay_names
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


def variant_names(name: str) -> list[str]:
    """Those that a material comes with, and then those that the user has saved."""
    return list(variants(name) | saved_variants.files().get(name, {}))


def variant_values(name: str, variant: object) -> Mapping[str, object]:
    """A variant that the material comes with is never hidden by a saved one, since looks rely on those."""
    if variant is None:
        return {}
    if str(variant) in variants(name):
        if not isinstance(values := variants(name)[str(variant)], Mapping):
            raise ScaenaError(f"The variant {variant} of {name} must be a table, such as [{variant}]")
        return values
    if path := saved_variants.files().get(name, {}).get(saved_variants.plain_name(variant)):
        return saved_variants.load(path)
    raise packs.unknown(f"variant of {name}", variant, variant_names(name))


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


def _laid(
    given: Mapping[str, object], under: Mapping[str, object], material: Material, owner: str
) -> tuple[dict[str, Any], dict[str, Any]]:
    (values, tables), (base, base_tables) = _parted(given, material, owner), _parted(under, material, owner)
    return base | values, nested(tables, nested(base_tables))


def _joined(values: Mapping[str, object], overlays: Mapping[str, Mapping[str, object]]) -> dict[str, Any]:
    """The reverse of `_parted`. An overlay that has a parameter's name gets dotted keys."""
    dotted = {f"{name}.{key}": value for name in overlays.keys() & values for key, value in overlays[name].items()}
    return {**values, **dotted, **{name: table for name, table in overlays.items() if name not in values}}


def as_table(wanted: Recipe) -> dict[str, Any]:
    """A recipe's parameters as a variant holds them. An overlay's seed is left out where it follows the material's."""
    values = without_none({key: value for key, value in wanted.values.items() if key not in OPTIONS})
    tables = {
        name: without_none({key: v for key, v in table.items() if (key, v) != ("seed", values["seed"])})
        for name, table in wanted.overlays.items()
    }
    return _joined(values, tables)


def spelled_out(table: Mapping[str, Any]) -> dict[str, Any]:
    """A look's tables with the values of each saved variant in place of its name, which another machine would lack."""
    result = {key: spelled_out(value) if isinstance(value, Mapping) else value for key, value in table.items()}
    name, variant = result.get("material"), result.get("variant")
    if variant is None or name not in material_names() or str(variant) in variants(name):
        return result
    material = find_material(name)
    off = {key: result.pop(key) for key in overlay_names() if key not in parameters(material) and _is_word(result, key)}
    values, overlays = _laid(result, variant_values(name, result.pop("variant")), material, name)
    return _joined(values, overlays) | off


def _is_word(table: Mapping[str, object], key: str) -> bool:
    return key in table and not isinstance(table[key], Mapping)


def recipe(
    name: str | Material, given: Mapping[str, Any], owner: str = "", start: Mapping[str, object] | None = None
) -> Recipe:
    """`given` may hold parameters, options, a `variant`, and a table of parameters for each overlay.

    They lie on the variant's values, and all those on the ones in `start`.
    """
    material = name if isinstance(name, Material) else find_material(name)
    owner, values = owner or material.name, dict(given)
    under = _joined(*_laid(variant_values(material.name, values.pop("variant", None)), start or {}, material, owner))
    values, overlays = _laid(values, under, material, owner)
    for key, parts in material.overlays.items():
        overlays[key] = overlays.get(key, {}) | {part: values.pop(part) for part in parts if part in values}
    checked(parameters(material) | OPTIONS, values, owner)  # So that a misspelling is matched against all the names.
    values = settled(material.parameters | OPTIONS, values, owner)
    overlays = {
        key: settled(find_overlay(key).parameters, {"seed": values["seed"], **table}, f"{owner}, {key}")
        for key, table in overlays.items()
    }
    return Recipe(material, values, overlays)
