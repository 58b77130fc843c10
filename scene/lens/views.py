"""Moves the scene's view transform into the lens, and back.

A grade acts on display values, and the compositor runs before the view transform. So the lens applies the user's view
itself, and the scene is shown through Standard, which the lens can undo exactly. AgX cannot be undone.
"""

from contextlib import suppress
from typing import Any

import bpy

from ...core.errors import ScaenaError, unknown
from ...nodes.lens.display import Display
from ..context import overridden
from ..record import Record

PLAIN_VIEWS = ("Standard", "Un-tone-mapped")  # Blender's OpenColorIO setup uses the first name, and ACES the other.
LINEAR_FORMATS = ("OPEN_EXR", "OPEN_EXR_MULTILAYER", "HDR")

_SCENE_VIEW = "view_settings"


def color_spaces() -> list[str]:
    spaces: Any = bpy.types.ColorManagedInputColorspaceSettings.bl_rna.properties["name"]
    return [item.identifier for item in spaces.enum_items]


def color_space(name: str) -> str:
    """Blender's spelling of a colour space."""
    for space in (spaces := color_spaces()):
        if space.lower() == name.strip().lower():
            return space
    raise unknown("colour space", name, spaces)


def view_path(scene: bpy.types.Scene) -> str:
    """The path from a scene to the view settings that its output files get."""
    overrides = scene.render.image_settings.color_management == "OVERRIDE"
    return "render.image_settings.view_settings" if overrides else _SCENE_VIEW


def view_settings(scene: bpy.types.Scene) -> Any:
    return scene.path_resolve(view_path(scene))


def offers(settings: Any, view: str) -> bool:
    """Whether the display has a view. Blender does not list them, so it is tried."""
    with suppress(TypeError), overridden((settings, "view_transform", view), (settings, "look", "None")):
        return True
    return False


def plain_view(scene: bpy.types.Scene) -> str:
    """The view that only encodes for the display."""
    for name in PLAIN_VIEWS:
        if offers(view_settings(scene), name):
            return name
    raise ScaenaError(f"A grade needs a view named {' or '.join(PLAIN_VIEWS)}, which this display does not have")


def is_held(scene: bpy.types.Scene) -> bool:
    """Whether the scene is still shown through the plain view that the lens gave it."""
    return Record(scene, "lens_view").data is not None and is_plain(view_settings(scene))


def device(scene: bpy.types.Scene) -> str:
    """The display that the scene's output files are made for."""
    settings: Any = scene.path_resolve(view_path(scene).replace("view_", "display_"))
    return settings.display_device


def display(scene: Any) -> Display:
    view = view_settings(scene)
    formats = scene.render.image_settings.bl_rna.properties["file_format"].enum_items
    codes = [formats[name].value for name in LINEAR_FORMATS if name in formats]
    return Display(device(scene), view.view_transform, view.look, view.use_curve_mapping, plain_view(scene), codes)


def is_plain(view: bpy.types.ColorManagedViewSettings) -> bool:
    return view.view_transform in PLAIN_VIEWS and view.look == "None"


def hold(scene: bpy.types.Scene, plain: str) -> None:
    record = Record(scene, "lens_view")
    record.begin()
    for path in sorted({_SCENE_VIEW, view_path(scene)}):
        # The look first: a new view transform resets it, and the record puts things back in reverse.
        record.set(scene, f"{path}.look", "None")
        record.set(scene, f"{path}.view_transform", plain)
        record.set(scene, f"{path}.use_curve_mapping", False)


def release(scene: bpy.types.Scene, view_node: Any) -> None:
    """Give the view back, as it was last set in the lens."""
    held = is_held(scene)
    Record(scene, "lens_view").revert()
    if view_node and held:
        view, wanted = view_settings(scene), view_node.view_settings
        with suppress(TypeError):  # The display has been changed to one without that view.
            view.view_transform, view.look = wanted.view_transform, wanted.look


def _viewports() -> dict[str, Any]:
    areas = ((f"{i} {screen.name:.50}", area) for screen in bpy.data.screens for i, area in enumerate(screen.areas))
    return {name: area.spaces[0].shading for name, area in areas if area.type == "VIEW_3D"}  # pyright: ignore[reportAttributeAccessIssue]


def show_live() -> dict[str, bool]:
    """Switch the compositor on in every 3D viewport. Returns what `stop_live` needs."""
    idle = {name: shading for name, shading in _viewports().items() if shading.use_compositor == "DISABLED"}
    for shading in idle.values():
        shading.use_compositor = "ALWAYS"
    return dict.fromkeys(idle, True)


def stop_live(switched: Any) -> None:
    for name, shading in _viewports().items():
        if name in switched and shading.use_compositor == "ALWAYS":
            shading.use_compositor = "DISABLED"
