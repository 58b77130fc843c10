"""Materials as they would be without distance fog, which an engine adds for itself."""

from typing import Any

import bpy

from ..nodes.targets.blender.patches import distance_fog as patch
from ..scene.effects.distance_fog import is_plain

_NAME = "scaena_copy_of"


def unfogged(material: bpy.types.Material | None) -> Any:
    """The material itself if it has no fog, or else a copy; or None, if it is only there to carry the fog."""
    if not material or not patch.is_on(material):
        return material
    if is_plain(material):
        return None
    copy = material.copy()
    rename(copy, material.name)
    patch.take_off(copy)
    return copy


def rename(copy: bpy.types.Material, name: str) -> None:
    """Say by what name the user knows a throwaway material."""
    copy[_NAME] = name


def name_of(material: bpy.types.Material) -> str:
    """The name that the user knows a material by."""
    return material.get(_NAME, material.name)


def key_of(material: bpy.types.Material) -> str:
    """As `name_of`, but different for namesakes from two libraries."""
    return material.get(_NAME, material.name_full)


def clear(scene: bpy.types.Scene) -> None:
    """Make a throwaway scene render without fog, whatever materials and world it has."""
    scene[patch.key("density")] = 0.0
