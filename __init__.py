"""Scaena turns a blockout into a finished shot in Blender, and ships it to a game engine looking the same.

The public names load on first use, so importing this package does not import bpy.
"""

from importlib import import_module
from typing import Any

from .core.errors import ScaenaError as ScaenaError
from .core.errors import ScaenaWarning as ScaenaWarning

_HOMES = {
    "catalog": "scene.catalog",
    "create_material": "scene.materials.assigning",
    "assign_material": "scene.materials.assigning",
    "change_material": "scene.materials.assigning",
    "paint_layer": "scene.materials.overlays",
    "use_osl": "scene.materials.osl",
    "write_osl": "scene.materials.osl",
    "build_asset_library": "scene.asset_library",
    "add_overlay": "scene.materials.overlays",
    "remove_overlay": "scene.materials.overlays",
    "make_wet": "scene.materials.overlays",
    "bake_tile": "export.tiles",
    "add_effect": "scene.effects.editing",
    "change_effect": "scene.effects.editing",
    "effect_input": "scene.effects.editing",
    "remove_effect": "scene.effects.editing",
    "add_plaque": "scene.plaques.editing",
    "change_plaque": "scene.plaques.editing",
    "plaque_settings": "scene.plaques.editing",
    "set_district": "scene.plaques.districts",
    "set_rig": "scene.lighting.rigs",
    "remove_rig": "scene.lighting.rigs",
    "set_camera": "scene.lighting.cameras",
    "remove_camera": "scene.lighting.cameras",
    "set_distance_fog": "scene.effects.distance_fog",
    "remove_distance_fog": "scene.effects.distance_fog",
    "apply_look": "scene.looks",
    "change_look": "scene.looks",
    "refresh_look": "scene.looks",
    "save_look": "scene.looks",
    "set_role": "scene.roles",
    "set_color_role": "scene.roles",
    "remove_look": "scene.looks",
    "set_lens": "scene.lens.editing",
    "change_lens": "scene.lens.editing",
    "lens_settings": "scene.lens.editing",
    "remove_lens": "scene.lens.editing",
    "grade_image": "scene.grading.grade",
    "save_cube": "scene.grading.grade",
    "render": "scene.render.renderer",
    "run_batch": "batch.runner",
    "write_openjd": "batch.openjd",
    "export_gltf": "export.gltf",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return sorted([*_HOMES, "ScaenaError", "ScaenaWarning", "register", "unregister"])


def register() -> None:
    from . import cli, ui

    ui.register()
    cli.register()


def unregister() -> None:
    from . import cli, ui

    cli.unregister()
    ui.unregister()
