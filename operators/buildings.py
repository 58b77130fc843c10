"""A building's style, and what its faces are to be."""

import bpy
from bpy.props import EnumProperty, IntProperty, StringProperty
from bpy.types import Context, Event, Object

from ..core.report import Report
from .base import InObjectMode, OnFaces, menu
from .choices import choices


def _selected_buildings(context: Context) -> list[Object]:
    from ..scene.effects.site import heeding

    return [ob for ob in {*(context.selected_editable_objects or ()), context.object} if ob and heeding(ob)]


class _Restyle(InObjectMode):
    def change(self, context: Context, **values: object) -> Report:
        from ..nodes.effects.architecture.building import building
        from ..scene.effects.editing import change_effect

        for ob in (buildings := _selected_buildings(context)):
            change_effect(ob, building.name, **values)
        return Report(f"Changed {len(buildings)} buildings")


class SCAENA_OT_set_style(_Restyle):
    """Build the selected buildings in another style. It sets their sliders too"""

    bl_idname, bl_label = "scaena.set_style", "Set Style"

    style: EnumProperty(name="Style", items=choices("styles"))

    def act(self, context: Context) -> Report:
        return self.change(context, style=self.style)


class SCAENA_OT_load_style(_Restyle):
    """Build the selected buildings in the style of a .toml file"""

    bl_idname, bl_label = "scaena.load_style", "Load Style"

    filepath: StringProperty(subtype="FILE_PATH")
    filter_glob: StringProperty(default="*.toml", options={"HIDDEN"})

    def invoke(self, context: Context, event: Event) -> set[str]:
        return self.browse(context)

    def act(self, context: Context) -> Report:
        return self.change(context, style=self.chosen_file())


class SCAENA_OT_set_building_detail(_Restyle):
    """How finely the selected buildings are modelled. Their windows and doors stay where they are"""

    bl_idname, bl_label = "scaena.set_building_detail", "Set Detail"

    detail: IntProperty(name="Detail", min=0, max=2)

    def act(self, context: Context) -> Report:
        return self.change(context, detail=self.detail)


class SCAENA_OT_use_own_pieces(_Restyle):
    """Use the objects of a collection whose names start with Window, Door, Shop, Prop or another kind of piece"""

    bl_idname, bl_label = "scaena.use_own_pieces", "Own Pieces"

    collection: StringProperty(name="Collection", description="Leave it empty to go back to the style's pieces")

    def invoke(self, context: Context, event: Event) -> set[str]:
        return context.window_manager.invoke_props_dialog(self)  # pyright: ignore[reportReturnType]

    def draw(self, context: Context) -> None:
        self.layout.prop_search(self, "collection", bpy.data, "collections")

    def act(self, context: Context) -> Report:
        return self.change(context, collection=self.collection)


class SCAENA_OT_set_facade(OnFaces):
    """Say what the selected faces are to be"""

    bl_idname, bl_label = "scaena.set_facade", "Set Facade"

    use: EnumProperty(name="Use", items=menu(["auto", "blank", "shop", "door"]))

    def act(self, context: Context) -> None:
        from ..scene.effects.facades import set_facade

        with self.selected(context) as chosen:
            for ob, faces in chosen.items():
                set_facade(ob, self.use, faces)


CLASSES = (
    *(SCAENA_OT_set_style, SCAENA_OT_load_style, SCAENA_OT_set_building_detail, SCAENA_OT_use_own_pieces),
    SCAENA_OT_set_facade,
)
