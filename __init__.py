"""Scaena turns a blockout into a finished shot in Blender, and ships it to a game engine looking the same.

The public names load on first use, so importing this package does not import bpy.
"""

from importlib import import_module
from typing import Any

from .core.errors import ScaenaError as ScaenaError
from .core.errors import ScaenaWarning as ScaenaWarning

_HOMES = {
    "catalog": "scene.catalog",
    "create_material": "scene.materials",
    "assign_material": "scene.materials",
    "change_material": "scene.materials",
    "paint_layer": "scene.overlays",
    "use_osl": "scene.osl",
    "write_osl": "scene.osl",
    "build_asset_library": "scene.asset_library",
    "add_overlay": "scene.overlays",
    "remove_overlay": "scene.overlays",
    "make_wet": "scene.overlays",
    "bake_tile": "export.tiles",
    "add_effect": "scene.effects",
    "change_effect": "scene.effects",
    "effect_input": "scene.effects",
    "remove_effect": "scene.effects",
    "add_plaque": "scene.plaques.editing",
    "change_plaque": "scene.plaques.editing",
    "plaque_settings": "scene.plaques.editing",
    "set_district": "scene.plaques.districts",
    "set_rig": "scene.rigs",
    "remove_rig": "scene.rigs",
    "set_camera": "scene.cameras",
    "remove_camera": "scene.cameras",
    "set_distance_fog": "scene.distance_fog",
    "remove_distance_fog": "scene.distance_fog",
    "apply_look": "scene.looks",
    "change_look": "scene.looks",
    "refresh_look": "scene.looks",
    "save_look": "scene.looks",
    "set_role": "scene.roles",
    "set_color_role": "scene.roles",
    "remove_look": "scene.looks",
    "set_lens": "scene.lens",
    "change_lens": "scene.lens",
    "lens_settings": "scene.lens",
    "remove_lens": "scene.lens",
    "grade_image": "scene.grade",
    "save_cube": "scene.grade",
    "render": "scene.render",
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
