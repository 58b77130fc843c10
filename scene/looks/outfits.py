"""The materials that a look hands out: one of ours for a role, or a treated copy of the user's own."""

from collections.abc import Mapping
from typing import Any

import bpy
import numpy as np

from ...core.errors import ScaenaError
from ...core.report import Report, listing
from ...nodes.graph import sockets
from ...nodes.surface import glow, patches, pictures, retouching
from ...nodes.surface.assembly import assemble, definition_of, main_node
from ...nodes.surface.definitions import find_overlay
from ...presets import ROLES
from ..context import all_or_nothing
from ..look_files import PICTURE_KEYS, Look, with_paths
from ..meshes import Array
from ..record import Record, store
from ..roles.guessing import Guess
from ..roles.names import CODES, KEEP
from . import masters
from .layout import scaled

# A look without a table for a role uses that of a broader one.
BROADER = {"facade": "wall", "column": "wall", "road": "ground"}
NOTHING = -1
TREATED = len(ROLES)  # An outfit's number is its role's if it is a material of ours; from here on they are copies.


def check_pictures(look: Look) -> None:
    """An image that cannot be read must be refused while the last look is still there."""

    def check(path: str, key: str) -> str:
        if key in PICTURE_KEYS:
            bpy.data.images.remove(pictures.load(path, is_data=False))
        return path

    with_paths(look.tables, check)


def _nearest(role: str, tables: Any) -> str | None:
    return next((each for each in (role, BROADER.get(role)) if each in tables), None)


class Wardrobe:
    def __init__(self, record: Record, look: Look, metre: float) -> None:
        self.record, self.look, self.metre = record, look, metre
        self.unchanged: list[str] = []
        self._made: dict[tuple[int, Any], Any] = {}
        self._numbers = np.full((2, len(CODES)), NOTHING)
        for role, code in CODES.items():
            own = role if role in look.glows else _nearest(role, look.textured)
            if code != KEEP and (own or look.textured):
                self._numbers[:, code] = TREATED + CODES[own or "none"]
            if ours := _nearest(role, look.materials):
                self._numbers[1, code] = CODES[ours]

    def plan(self, guess: Guess) -> Array:
        """The number of each face's outfit."""
        return self._numbers[guess.replaceable.view(np.uint8), guess.roles]

    def outfit(self, number: int, own: Any) -> Any:
        """The material to wear in place of `own`, or None."""
        key = (number, own if number >= TREATED else None)
        if key not in self._made:
            role = list(CODES)[number - TREATED if number >= TREATED else number]
            self._made[key] = None if number == NOTHING else self._new(role, own, number >= TREATED)
        return self._made[key]

    def _new(self, role: str, own: Any, treated: bool) -> Any:
        with all_or_nothing():
            material = self._treated(role, own) if treated else self._ours(role)
        if material:
            store(self.record.own(material), "outfit", role=role, of=own if treated else None)
            if (holder := patches.controls(material, find_overlay("wet"))) and self._wets(role, treated):
                masters.steer(self.record.scene, "wetness", sockets.port(holder.inputs, "wetness"), "default_value")
            if role in self.look.glows and treated:
                self._steer_glow(glow.controls(material, role))
            elif not treated and definition_of(material).name in ("window", "neon"):  # pyright: ignore
                self._steer_glow(main_node(material))
        return material

    def _wets(self, role: str, treated: bool) -> bool:
        return not treated or "wet" in getattr(self._treatment(role), "overlays", ())

    def _steer_glow(self, holder: Any) -> None:
        if holder:
            masters.steer(self.record.scene, "glow", sockets.port(holder.inputs, "brightness"), "default_value")

    def _ours(self, role: str) -> Any:
        material = assemble(self.look.materials[role])
        material.name = f"Scaena {role.title()}"
        if self.metre != 1:
            retouching.resize(material, self.metre)
            for name, values in self.look.materials[role].overlays.items():
                numbers = {key: value for key, value in values.items() if key not in find_overlay(name).pictures}
                self._overlay(material, name, numbers)
        return material

    def _overlay(self, material: Any, name: str, values: Mapping[str, Any]) -> None:
        overlay = find_overlay(name)
        values = scaled(overlay.parameters, values, self.metre)
        if name == "wet" and not 0.5 < self.metre < 2:
            values["rain_rings"] = 0.0  # Their size is fixed.
        patches.put_on(material, overlay, values)

    def _treatment(self, role: str) -> Any:
        return self.look.textured.get(_nearest(role, self.look.textured) or "")

    def _treated(self, role: str, own: Any) -> Any:
        treatment, light = self._treatment(role), self.look.glows.get(role)
        if own:
            try:
                patches.unreachable(own)
            except ScaenaError:  # Glass, or something that shines already.
                if not light or any(shader.type == "EMISSION" for shader in patches.shaders(own.node_tree)):
                    self.unchanged.append(own.name)
                    return None
                treatment = None
        material = own.copy() if own else bpy.data.materials.new("Scaena")
        material.name = f"{own.name if own else 'Scaena'} {role if role != 'none' else self.look.name}"
        material.use_fake_user = False
        if light:
            glow.put_on(material, role, light)
        if treatment:
            there = [overlay.name for overlay in patches.overlays_on(material)]
            if not there:
                retouching.retouch(material, **treatment.tone, detail=treatment.detail, metre=self.metre)
            for name in treatment.overlays.keys() - there:
                self._overlay(material, name, treatment.overlays[name])
        return material

    def describe(self, role: str, replaced: bool) -> str:
        """What a role gets, in a few words."""
        if replaced and (ours := _nearest(role, self.look.materials)):
            return self.look.materials[ours].material.name
        done = [*(["glow"] if role in self.look.glows else []), *getattr(self._treatment(role), "overlays", ())]
        return " and ".join(done) or "its own material"

    def warn(self, report: Report) -> None:
        if self.unchanged:
            report.notes.append(f"Glass and emitters stay as they are: {listing(sorted(set(self.unchanged)))}")
