"""Buttons that add, remove and reload packs. They change the user's Scaena folder, and not the open file."""

import bpy
from bpy.props import StringProperty
from bpy.types import Context, Event

from ..core.report import Report
from ..presets import packs
from .base import Button


class SCAENA_OT_add_pack(Button):
    """Use the materials, effects and looks in a pack's folder from now on. Its code will run, so you must trust it"""

    bl_idname, bl_label = "scaena.add_pack", "Add Pack"
    bl_options = set()

    directory: StringProperty(name="Folder", subtype="DIR_PATH")

    def invoke(self, context: Context, event: Event) -> set[str]:
        return self.browse(context)

    def act(self, context: Context) -> Report:
        from ..scene.packs import add_pack

        return add_pack(bpy.path.abspath(self.directory), keep=True)


class SCAENA_OT_remove_pack(Button):
    """Stop using this pack. Its files stay, and so does what you have made with it"""

    bl_idname, bl_label = "scaena.remove_pack", "Remove Pack"
    bl_options = {"INTERNAL"}

    folder: StringProperty(options={"HIDDEN"})

    def act(self, context: Context) -> Report:
        from ..scene.packs import remove_pack

        return remove_pack(self.folder)


class SCAENA_OT_reload_packs(Button):
    """Read the packs again, after you have edited one"""

    bl_idname, bl_label = "scaena.reload_packs", "Reload Packs"
    bl_options = set()

    def act(self, context: Context) -> Report:
        from ..scene.packs import list_packs

        packs.forget()
        problems = [f"{pack.name}: {problem}" for pack in list_packs() for problem in pack.problems]
        return Report(f"Read {len(list_packs())} packs", warnings=problems)


CLASSES = (SCAENA_OT_add_pack, SCAENA_OT_remove_pack, SCAENA_OT_reload_packs)
