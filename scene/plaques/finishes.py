"""The materials of a slab and of its letters. Plaques with the same finish share them."""

from collections.abc import Mapping
from typing import Any

import bpy
from bpy.types import Material

from ...core.errors import unknown
from ...nodes.surface.definitions import find_material, material_names
from ..materials.assigning import create_material
from ..record import store, stored

_LETTERS: dict[str, tuple[str, dict[str, Any]]] = {
    "red": ("marble", {"stone": "#8f2418", "vein": "#b4705c", "vein_spacing": 0.1, "polish": 0.0, "weathering": 0.4}),
    "gilded": ("bronze", {"alloy": "#ffd680", "tarnish": 0.0, "polish": 0.4, "hammering": 0.1, "brushing": 0.0}),
    "rubbed": ("bronze", {"alloy": "#f0c890", "tarnish": 0.0, "polish": 0.0, "hammering": 0.1}),
}


def is_metal(name: str) -> bool:
    return name in material_names() and find_material(name).metal


def _shared(finish: str, name: str, parameters: Mapping[str, object], seed: int) -> Material:
    for material in bpy.data.materials:
        if not material.library and (data := stored(material, "finish")) and data["key"] == f"{finish} {seed}":
            return material
    material = create_material(name, mapping="object", seed=seed, **parameters)
    material.name = f"Plaque {finish.title()}"
    store(material, "finish", key=f"{finish} {seed}")
    return material


def materials_for(values: Mapping[str, Any], raised: bool, own: Any = None) -> list[Any]:
    """The slab's material, which is the user's `own` if given, and then the letters' if theirs is another."""
    name, letters, seed = values["material"], values["letters"], values["seed"]
    if not own and name in material_names():
        slab = _shared(name, name, find_material(name).on_plaque, seed)
        # Handling polishes raised letters, which is what makes them legible.
        letters = "rubbed" if letters == "bare" and raised and is_metal(name) else letters
    elif not (slab := own or bpy.data.materials.get(name)):
        raise unknown("material", name, material_names())
    return [slab] if letters == "bare" else [slab, _shared(letters, *_LETTERS[letters], seed)]
