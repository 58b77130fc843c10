"""Enum items for the names in the catalog. They are read when first needed, since packs and variants come and go."""

from collections.abc import Callable
from functools import cache

import bpy
from bpy.types import Context, OperatorProperties

from ..presets import packs
from .base import menu

type Items = list[tuple[str, str, str]]


@cache  # Blender needs the strings of a dynamic enum to stay alive.
def lasting(*names: str) -> Items:
    return menu(list(names))


@packs.cached
def named(kind: str) -> Items:
    from ..scene.catalog import names

    return lasting(*names(kind))


def choices(kind: str) -> Callable[[OperatorProperties, Context | None], Items]:
    """For a kind that `catalog` lists, such as looks."""
    return lambda properties, context: named(kind)


def overlays_here(properties: OperatorProperties, context: Context | None) -> Items:
    """All overlays, and those on the active material whose pack is missing."""
    from ..nodes.targets.blender.patches.overlays import overlays_on

    material = (ob := bpy.context.object) and ob.active_material
    missing = [overlay.name for overlay in overlays_on(material) if overlay.missing] if material else []
    return lasting(*dict.fromkeys([*(item[0] for item in named("overlays")), *missing]))


def variants_of(material: str) -> Items:
    from ..nodes.surface.recipes import variant_names

    return lasting("default", *variant_names(material))
