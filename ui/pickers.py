"""Thumbnails from which a look, a material or an effect is picked. Picking one presses its button."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from operator import attrgetter
from typing import Any

import bpy
import bpy.utils.previews
from bpy.props import EnumProperty
from bpy.types import Context, UILayout

from .. import presets
from ..core.errors import ScaenaError
from ..presets import packs
from .base import say

type Item = tuple[str, str, str, int, int]  # A name, a label, a tooltip, an icon and an index.


def _look_of(context: Context) -> str | None:
    return context.scene.get("scaena_look", {}).get("name")


def _material_of(context: Context) -> str | None:
    material = context.object and context.object.active_material
    return material.get("scaena", {}).get("material") if material else None


def _effect_of(context: Context) -> str | None:
    from ..scene.modifiers import effects_on

    return next((effect.name for effect, _ in effects_on(context.object)), None) if context.object else None


@dataclass(frozen=True)
class Picker:
    operator: str
    listed_as: str
    icon: str  # For an entry that has no thumbnail.
    current: Callable[[Any], str | None]
    prompt: str
    unavailable: str = ""

    @property
    def button(self) -> Any:
        return attrgetter(f"scaena.{self.operator}")(bpy.ops)


PICKERS = {
    "look": Picker("apply_look", "looks", "LIGHT_SUN", _look_of, "Click to dress the scene"),
    "material": Picker(
        "assign_material", "materials", "MATERIAL", _material_of, "Click to assign", "Select a mesh, a curve or a text"
    ),
    "effect": Picker("add_effect", "effects", "PARTICLES", _effect_of, "Click to add", "Switch to Object Mode"),
}


@cache
def _previews() -> Any:
    return bpy.utils.previews.new()


@packs.cached  # Blender needs the strings of a dynamic enum to stay alive.
def items(kind: str) -> list[Item]:
    """Read when they are first drawn, so that enabling the add-on loads neither pictures nor materials."""
    from ..scene.catalog import names, summary

    picker = PICKERS[kind]

    def icon(name: str) -> int:
        if not (path := presets.thumbnail(kind, name)).is_file():
            return _stock_icon(picker.icon)
        key = f"{path} {path.stat().st_mtime_ns}"
        return (_previews().get(key) or _previews().load(key, str(path), "IMAGE")).icon_id

    def about(name: str) -> str:
        try:
            return summary(picker.listed_as, name).removesuffix(".")
        except ScaenaError as error:  # One broken file of a pack must not empty the panel.
            return str(error)

    listed = enumerate(names(picker.listed_as))
    return [(name, name.replace("-", " ").title(), about(name), icon(name), index) for index, name in listed]


@packs.cached
def _with_unlisted(kind: str, current: str | None) -> list[Item]:
    """A scan, a look from a file or an entry of a missing pack shows an icon, and not another entry's picture."""
    if not current or any(item[0] == current for item in items(kind)):
        return items(kind)
    label, icon = current.replace("-", " ").title(), _stock_icon(PICKERS[kind].icon)
    return [*items(kind), (current, label, "It is only in this file", icon, len(items(kind)))]


def _stock_icon(name: str) -> int:
    functions: Any = UILayout.bl_rna.functions  # pyright: ignore[reportAttributeAccessIssue]
    return functions["label"].parameters["icon"].enum_items[name].value


def _property(kind: str) -> object:
    picker = PICKERS[kind]

    def offered() -> list[Item]:
        return _with_unlisted(kind, picker.current(bpy.context))

    def shown(_: object) -> int:
        current = picker.current(bpy.context) or {"material": "travertine", "effect": "embers"}.get(kind)
        return next((item[4] for item in offered() if item[0] == current), 0)

    def pick(_: object, index: int) -> None:
        if index < len(items(kind)) and picker.button.poll():
            picker.button("INVOKE_DEFAULT", True, **{kind: items(kind)[index][0]})

    return EnumProperty(
        name=kind.title(),
        description=picker.prompt,
        items=lambda self, context: offered(),  # pyright: ignore[reportArgumentType]
        get=shown,
        set=pick,
    )


def draw(layout: UILayout, context: Context, kind: str) -> UILayout:
    """Draw a picker, and return the column beside it."""
    picker, split = PICKERS[kind], layout.split(factor=0.42)
    picture, beside = split.column(), split.column()
    picture.enabled = picker.button.poll()
    picture.template_icon_view(context.window_manager, f"scaena_{kind}", show_labels=True, scale=4.4, scale_popup=5.5)
    current = picker.current(context)
    if current and picture.enabled and kind != "effect":  # An effect is named above its sliders.
        beside.label(text=current.replace("-", " ").title())
    else:
        say(beside, context, picker.prompt if picture.enabled else picker.unavailable, share=0.58)
    return beside


def register() -> None:
    for kind in PICKERS:
        setattr(bpy.types.WindowManager, f"scaena_{kind}", _property(kind))


def unregister() -> None:
    for kind in PICKERS:
        delattr(bpy.types.WindowManager, f"scaena_{kind}")
    bpy.utils.previews.remove(_previews())
    _previews.cache_clear()
    packs.forget()
