"""Scaena turns a blockout into a finished shot in Blender, and ships it to a game engine looking the same.

The public names load on first use, so importing this package does not import bpy.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .core.errors import ScaenaError as ScaenaError
from .core.errors import ScaenaWarning as ScaenaWarning

if TYPE_CHECKING:  # For editors. A test keeps this in step with the table below.
    from .batch.openjd import write_openjd as write_openjd
    from .batch.runner import run_batch as run_batch
    from .export.api import export_gltf as export_gltf
    from .export.tiles import bake_tile as bake_tile
    from .scene.asset_library import build_asset_library as build_asset_library
    from .scene.catalog import catalog as catalog
    from .scene.effects.distance_fog import remove_distance_fog as remove_distance_fog
    from .scene.effects.distance_fog import set_distance_fog as set_distance_fog
    from .scene.effects.editing import add_effect as add_effect
    from .scene.effects.editing import change_effect as change_effect
    from .scene.effects.editing import effect_input as effect_input
    from .scene.effects.editing import remove_effect as remove_effect
    from .scene.effects.facades import set_facade as set_facade
    from .scene.effects.wind import remove_wind as remove_wind
    from .scene.effects.wind import set_wind as set_wind
    from .scene.grading.grade import grade_image as grade_image
    from .scene.grading.grade import save_cube as save_cube
    from .scene.lens.editing import change_lens as change_lens
    from .scene.lens.editing import lens_settings as lens_settings
    from .scene.lens.editing import remove_lens as remove_lens
    from .scene.lens.editing import set_lens as set_lens
    from .scene.lighting.cameras import remove_camera as remove_camera
    from .scene.lighting.cameras import set_camera as set_camera
    from .scene.lighting.day import change_day as change_day
    from .scene.lighting.rigs import remove_rig as remove_rig
    from .scene.lighting.rigs import set_rig as set_rig
    from .scene.looks import apply_look as apply_look
    from .scene.looks import change_look as change_look
    from .scene.looks import rebuild_look as rebuild_look
    from .scene.looks import refresh_look as refresh_look
    from .scene.looks import remove_look as remove_look
    from .scene.looks import save_look as save_look
    from .scene.looks import set_role_material as set_role_material
    from .scene.materials.assigning import assign_material as assign_material
    from .scene.materials.assigning import change_material as change_material
    from .scene.materials.assigning import create_material as create_material
    from .scene.materials.blends import add_layer as add_layer
    from .scene.materials.blends import blend_layers as blend_layers
    from .scene.materials.blends import blend_materials as blend_materials
    from .scene.materials.blends import change_layer as change_layer
    from .scene.materials.blends import remove_layer as remove_layer
    from .scene.materials.osl import use_osl as use_osl
    from .scene.materials.osl import write_osl as write_osl
    from .scene.materials.overlays import add_overlay as add_overlay
    from .scene.materials.overlays import make_wet as make_wet
    from .scene.materials.overlays import paint_layer as paint_layer
    from .scene.materials.overlays import remove_overlay as remove_overlay
    from .scene.materials.scans.loading import load_scan as load_scan
    from .scene.materials.shaders import write_shader as write_shader
    from .scene.materials.variants import delete_variant as delete_variant
    from .scene.materials.variants import list_variants as list_variants
    from .scene.materials.variants import save_variant as save_variant
    from .scene.packs import add_pack as add_pack
    from .scene.packs import list_packs as list_packs
    from .scene.packs import remove_pack as remove_pack
    from .scene.packs import write_reference as write_reference
    from .scene.plaques.districts import set_district as set_district
    from .scene.plaques.editing import add_plaque as add_plaque
    from .scene.plaques.editing import change_plaque as change_plaque
    from .scene.plaques.editing import plaque_settings as plaque_settings
    from .scene.render.renderer import render as render
    from .scene.roles import set_color_role as set_color_role
    from .scene.roles import set_role as set_role

_HOMES = {
    "catalog": "scene.catalog",
    "create_material": "scene.materials.assigning",
    "assign_material": "scene.materials.assigning",
    "change_material": "scene.materials.assigning",
    "load_scan": "scene.materials.scans.loading",
    "save_variant": "scene.materials.variants",
    "list_variants": "scene.materials.variants",
    "delete_variant": "scene.materials.variants",
    "add_layer": "scene.materials.blends",
    "blend_layers": "scene.materials.blends",
    "blend_materials": "scene.materials.blends",
    "change_layer": "scene.materials.blends",
    "remove_layer": "scene.materials.blends",
    "paint_layer": "scene.materials.overlays",
    "use_osl": "scene.materials.osl",
    "write_osl": "scene.materials.osl",
    "write_shader": "scene.materials.shaders",
    "build_asset_library": "scene.asset_library",
    "add_overlay": "scene.materials.overlays",
    "remove_overlay": "scene.materials.overlays",
    "make_wet": "scene.materials.overlays",
    "bake_tile": "export.tiles",
    "add_effect": "scene.effects.editing",
    "change_effect": "scene.effects.editing",
    "effect_input": "scene.effects.editing",
    "remove_effect": "scene.effects.editing",
    "set_facade": "scene.effects.facades",
    "set_wind": "scene.effects.wind",
    "remove_wind": "scene.effects.wind",
    "add_plaque": "scene.plaques.editing",
    "change_plaque": "scene.plaques.editing",
    "plaque_settings": "scene.plaques.editing",
    "set_district": "scene.plaques.districts",
    "change_day": "scene.lighting.day",
    "set_rig": "scene.lighting.rigs",
    "remove_rig": "scene.lighting.rigs",
    "set_camera": "scene.lighting.cameras",
    "remove_camera": "scene.lighting.cameras",
    "set_distance_fog": "scene.effects.distance_fog",
    "remove_distance_fog": "scene.effects.distance_fog",
    "apply_look": "scene.looks",
    "change_look": "scene.looks",
    "rebuild_look": "scene.looks",
    "refresh_look": "scene.looks",
    "save_look": "scene.looks",
    "set_role_material": "scene.looks",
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
    "export_gltf": "export.api",
    "add_pack": "scene.packs",
    "remove_pack": "scene.packs",
    "list_packs": "scene.packs",
    "write_reference": "scene.packs",
}


def __getattr__(name: str) -> object:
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
    from .nodes.targets.blender import pausing

    cli.unregister()
    ui.unregister()
    pausing.unregister()
