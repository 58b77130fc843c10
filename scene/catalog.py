"""Everything that can be asked for by name."""

import json
from typing import Any

from .. import presets
from ..core.parameters import Parameter
from ..nodes import lens
from ..nodes.effects.definitions import all_effects, find_effect
from ..nodes.surface import definitions, recipes
from ..nodes.targets.blender.patches import glow
from ..presets import packs
from .lighting.rigs import TABLES, rig_tables

_CODED = {"materials": definitions.material_names, "overlays": definitions.overlay_names, "effects": all_effects}


def names(kind: str) -> list[str]:
    """Of one kind that `catalog` lists."""
    return list(_CODED[kind]()) if kind in _CODED else presets.names(presets.KINDS[kind])


def catalog() -> dict[str, list[str]]:
    """The names of all materials, overlays, effects, rigs, lenses and looks, those of packs included."""
    return {kind: names(kind) for kind in (*_CODED, *presets.KINDS)}


def describe(name: str) -> list[dict[str, Any]]:
    """Every entry of that name, as plain data: a look and a lens may share one."""
    kinds = [kind for kind, listed in catalog().items() if name in listed or name in packs.files(kind)]
    if not kinds:
        raise packs.unknown("name", name, {entry for listed in catalog().values() for entry in listed})
    return [describe_entry(kind, name) for kind in kinds]


def describe_entry(kind: str, name: str) -> dict[str, Any]:
    pack, _ = packs.files(kind if kind in _CODED else f"presets/{kind}").get(name, (None, None))
    details = _DESCRIBERS[kind](name) if kind in _DESCRIBERS else {"description": summary(kind, name), "parameters": {}}
    return {"name": name, "kind": kind, **({"pack": pack.name} if pack else {}), **details}


def summary(kind: str, name: str) -> str:
    """One entry's description."""
    if kind in _CODED:
        return _DESCRIBERS[kind](name)["description"]
    return str(presets.load(presets.KINDS[kind], name).get("description", ""))


def reference(kind: str, name: str) -> list[str]:
    """The Markdown paragraphs that give an entry's variants and parameters."""
    entry = describe_entry(kind, name)
    rows = [
        (
            f"`{key}`",
            f"`{json.dumps(row['default'], default=str)}`",
            row["allowed"].removeprefix("a "),
            row["description"],
        )
        for key, row in entry["parameters"].items()
        if not (kind == "materials" and key in recipes.OPTIONS)
    ]
    lines = ("| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in row) + " |" for row in rows)
    table = "\n".join(["| Parameter | Default | Takes | Meaning |", "|---|---|---|---|", *lines])
    saved = set(entry.get("variants", ())) - set(presets.variants(name)) if kind == "materials" else ()
    variants = ", ".join(f"`{variant}`" for variant in entry.get("variants", ()) if variant not in saved)
    return [f"Variants: {variants}."] * bool(variants) + [table] * bool(rows)


def _rows(parameters: dict[str, Parameter], values: dict[str, Any] | None = None) -> dict[str, Any]:
    return {
        key: {
            "default": (values or {}).get(key, p.default),
            "unit": p.unit,
            "allowed": p.allowed,
            "description": p.description,
        }
        for key, p in parameters.items()
    }


def _material(name: str) -> dict[str, Any]:
    material = definitions.find_material(name)
    parameters = _rows(recipes.parameters(material) | recipes.OPTIONS)
    return {"description": material.description, "variants": recipes.variant_names(name), "parameters": parameters}


def _overlay(name: str) -> dict[str, Any]:
    overlay = definitions.find_overlay(name)
    return {"description": overlay.description, "parameters": _rows(overlay.parameters)}


def _effect(name: str) -> dict[str, Any]:
    effect = find_effect(name)
    links = {
        key: {"default": None, "unit": "", "allowed": "a name in the file", "description": part.description}
        for key, part in effect.parts.items()
        if part.shown
    }
    parameters = _rows(effect.options) | links
    return {"description": effect.description, "variants": list(effect.variants), "parameters": parameters}


def _rig(name: str) -> dict[str, Any]:
    tables = rig_tables(name)
    rows = {f"{key}.{part}": row for key in tables for part, row in _rows(TABLES[key], tables[key]).items()}
    return {"description": presets.load("rig", name).get("description", ""), "parameters": rows}


def _lens(name: str) -> dict[str, Any]:
    return {"description": "", "parameters": _rows(dict(lens.PARAMETERS), presets.load("lens", name))}


def _look(name: str) -> dict[str, Any]:
    from .looks.reading import SETTINGS, read_look

    look = read_look(name, {})
    tables = look.tables
    parts = {
        role: _rows(recipes.parameters(recipe.material), _shown(recipe, tables[role]))
        for role, recipe in look.materials.items()
    }
    parts |= {key: _rows(SETTINGS[key], tables[key]) for key in look.settings}
    parts["masters"] = _rows(SETTINGS["masters"], tables.get("masters"))
    parts |= {f"glow.{role}": _rows(glow.parameters(role), tables["glow"][role]) for role in look.glows}
    for kind, placed in (("lights", look.lights), ("effects", look.effects)):
        parts |= {f"{kind}.{key}": _rows(each.effect.options, tables[kind][key]) for key, each in placed.items()}
    if look.lens:
        parts["lens"] = _rows(dict(lens.PARAMETERS), presets.load("lens", look.lens[0]) | look.lens[1])
    parameters = {f"{table}.{key}": row for table, rows in parts.items() for key, row in rows.items()}
    return {"description": look.description, "parameters": parameters}


def _shown(recipe: recipes.Recipe, table: dict[str, Any]) -> dict[str, Any]:
    """A role's values as they were written, with colours in hex."""
    return presets.variants(recipe.material.name).get(table.get("variant", ""), {}) | table


_DESCRIBERS = {
    "materials": _material,
    "overlays": _overlay,
    "effects": _effect,
    "rigs": _rig,
    "lenses": _lens,
    "looks": _look,
}
