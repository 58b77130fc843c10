"""Moves the scene's view transform into the lens, and back.

A grade acts on display values, and the compositor runs before the view transform. So the lens applies the user's view
itself, and the scene is shown through Standard, which the lens can undo exactly. AgX cannot be undone.
"""

from typing import Any

import bpy

from ..core.errors import unknown
from ..nodes.lens.chain import Display
from .record import Record

PLAIN_VIEW = "Standard"
LINEAR_FORMATS = ("OPEN_EXR", "OPEN_EXR_MULTILAYER", "HDR")


def _choices(owner: Any, name: str) -> Any:
    return owner.bl_rna.properties[name].enum_items


def color_spaces() -> list[str]:
    return [item.identifier for item in _choices(bpy.types.ColorManagedInputColorspaceSettings, "name")]


def color_space(name: str) -> str:
    """Blender's spelling of a colour space."""
    for space in (spaces := color_spaces()):
        if space.lower() == name.strip().lower():
            return space
    raise unknown("colour space", name, spaces)


def _owner_path(scene: Any) -> str:
    """The path to the colour management that output files get."""
    return "render.image_settings." if scene.render.image_settings.color_management == "OVERRIDE" else ""


def _view_settings(scene: Any) -> Any:
    return scene.path_resolve(_owner_path(scene) + "view_settings")


def is_held(scene: Any) -> bool:
    """Whether the scene is still shown through the plain view that the lens gave it."""
    view = _view_settings(scene)
    return Record(scene, "lens_view").data is not None and (view.view_transform, view.look) == (PLAIN_VIEW, "None")


def _users_view(scene: Any, view_node: Any) -> tuple[str, str]:
    view = view_node.view_settings if view_node and is_held(scene) else _view_settings(scene)
    return view.view_transform, view.look


def display(scene: Any, view_node: Any) -> Display:
    """How the user wants the scene shown. `view_node` is that of the present lens, if there is one."""
    path = _owner_path(scene)
    formats = _choices(scene.render.image_settings, "file_format")
    device = scene.path_resolve(path + "display_settings").display_device
    codes = tuple(formats[name].value for name in LINEAR_FORMATS)
    return Display(device, *_users_view(scene, view_node), PLAIN_VIEW, codes)


def hold(scene: Any) -> None:
    record, path = Record(scene, "lens_view"), _owner_path(scene)
    record.begin()
    # The look first: a new view transform resets it, and the record puts things back in reverse.
    record.set(scene, path + "view_settings.look", "None")
    record.set(scene, path + "view_settings.view_transform", PLAIN_VIEW)


def release(scene: Any, view_node: Any) -> None:
    """Give the view back, as it was last set in the lens."""
    wanted = _users_view(scene, view_node) if view_node and is_held(scene) else None
    Record(scene, "lens_view").revert()
    if wanted:
        view = _view_settings(scene)
        view.view_transform, view.look = wanted
