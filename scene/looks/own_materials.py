"""Lets a role wear one of the artist's own materials. A look names it under the key `own`, and dresses in a copy."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import NamedTuple

import bpy
from bpy.types import Material

from ...core.errors import ScaenaError, blaming, unknown
from ...nodes.surface.definitions import material_names
from ...nodes.targets.blender.patches import overlays
from ...presets import ROLES
from ..checks import check_material
from ..materials.naming import in_file
from ..ownership import is_material_override

OWN = "own"


class Own(NamedTuple):
    name: str
    overlays: dict[str, dict[str, object] | None]  # The values that are given. None switches an overlay off.


def _name_of(material: Material) -> str:
    """Namesakes from libraries are told apart by their full names."""
    check_material(material, local=False)
    return material.name if in_file().get(material.name) == material else material.name_full


def _is_own(name: str, is_open: bool) -> bool:
    """Before the scene's file is open, a name can only be told from a misspelt one of the catalog."""
    if name.lower() in material_names():
        return False
    return name in in_file() if is_open else not get_close_matches(name.lower()[:100], material_names(), 1, 0.8)


def with_own(tables: Mapping[str, object], is_open: bool = True) -> dict[str, object]:
    """`tables` with the artist's materials by name under `own`, whether they came as `material` or as themselves."""
    result = dict(tables)
    for role in (key for key in tables if key.lower() in ROLES):
        table = {OWN: tables[role]} if isinstance(tables[role], Material) else tables[role]
        if not isinstance(table, Mapping):
            continue
        result[role] = own = {}
        for key, value in table.items():
            if key.lower() in ("material", OWN) and isinstance(value, Material):
                key, value = OWN, _name_of(value)
            own[OWN if key.lower() == "material" and isinstance(value, str) and _is_own(value, is_open) else key] = (
                value
            )
    return result


def found(own: Mapping[str, Own]) -> dict[str, Material]:
    """The material of each role."""
    known = {each.name_full: each for each in bpy.data.materials if each.library} | in_file() if own else {}
    for role, (name, given) in own.items():
        with blaming(role):
            if name not in known:
                raise unknown(
                    "material of this file", name, (k for k, v in known.items() if not is_material_override(v))
                )
            if is_material_override(known[name]):
                raise ScaenaError(f"{name!r} belongs to a look, and goes when that does: name a material of your own")
            if any(values is not None for values in given.values()):
                overlays.unreachable(known[name])
    return {role: known[name] for role, (name, _) in own.items()}


def renamed(tables: Mapping[str, object], materials: Mapping[str, Material | None]) -> dict[str, object]:
    """`tables` with the names that the roles' materials have now."""
    named = {role: _name_of(material) for role, material in materials.items() if material}
    return {
        key: {**table, OWN: named[key]} if key in named and isinstance(table, Mapping) else table
        for key, table in tables.items()
    }
