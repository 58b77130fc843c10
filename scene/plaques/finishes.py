"""The materials of a slab and of its letters. Plaques with the same finish share them."""

from collections.abc import Mapping
from typing import Any

import bpy

from ...core.errors import unknown
from ...nodes.surface.definitions import material_names
from ..materials.assigning import create_material
from ..record import store, stored

# Rain streaks the face, and the mesh says where more lodges: in the cuts. No plaque is low enough to be splashed.
_DIRT = {"coverage": 0.15, "dirt": "#6b6557", "streak_width": 0.09, "ground_level": -10_000}
_SLABS: dict[str, dict[str, Any]] = {
    "marble": {"veining": 0.45, "polish": 0.05, "weathering": 0.48, "grime": _DIRT},
    "bronze": {"tarnish": 0.68, "polish": 0.3, "verdigris": 0.14, "hammering": 0.3, "dent_size": 0.016},
}
_LETTERS: dict[str, tuple[str, dict[str, Any]]] = {
    "red": ("marble", {"stone": "#8f2418", "vein": "#b4705c", "vein_spacing": 0.1, "polish": 0.0, "weathering": 0.4}),
    "gilded": ("bronze", {"alloy": "#ffd680", "tarnish": 0.0, "polish": 0.4, "hammering": 0.1, "brushing": 0.0}),
    "rubbed": ("bronze", {"alloy": "#f0c890", "tarnish": 0.0, "polish": 0.0, "hammering": 0.1}),
}


def _shared(finish: str, name: str, parameters: Mapping[str, Any], seed: int) -> Any:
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
        slab = _shared(name, name, _SLABS.get(name, {}), seed)
        # Handling polishes raised letters, which is what makes them legible.
        letters = "rubbed" if letters == "bare" and raised and name == "bronze" else letters
    elif not (slab := own or bpy.data.materials.get(name)):
        raise unknown("material", name, material_names())
    return [slab] if letters == "bare" else [slab, _shared(letters, *_LETTERS[letters], seed)]
