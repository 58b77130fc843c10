"""Makes a look's material overrides: one of our materials for a role, or a treated copy of the user's own.

An override is marked by the custom property `scaena_outfit`. Saved files hold that key, so it keeps its name.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import bpy
import numpy as np
from bpy.types import Material, Mesh, Node, Object

from ...core.parameters import settled, without_none
from ...core.report import Report, listing
from ...nodes.surface.definitions import find_overlay
from ...nodes.targets.blender import pictures, resizing, sockets, uvs
from ...nodes.targets.blender.assembly import assemble, definition_of, main_node
from ...nodes.targets.blender.inheriting import inherit_groups
from ...nodes.targets.blender.patches import glow, overlays, retouching, stack
from ...presets import ROLES
from .. import ownership, snapshots
from ..effects import distance_fog
from ..materials import blends
from ..meshes import Array
from ..ownership import is_material_override
from ..record import Record, discard, forget, store, stored
from ..roles.guessing import Guess
from ..roles.names import CODES, KEEP
from . import masters, own_materials
from .layout import scaled
from .own_materials import OWN
from .reading import PICTURE_KEYS, Look, with_paths
from .tables import GUIDES
from .templates import Templates

# A look without a table for a role uses that of a broader one.
BROADER = {
    **dict.fromkeys(("facade", "column", "stairs", "interior", "hearth", "prop", "sign", "awning"), "wall"),
    **dict.fromkeys(("road", "terrain", "pavement"), "ground"),
    **dict.fromkeys(("deck", "fence"), "beam"),
    **dict.fromkeys(("boat", "bollard", "opening", "textile"), "prop"),
    **{"stonework": "column", "tower": "facade", "table": "prop", "beam": "prop", "shrub": "tree", "hedge": "tree"},
}
NOTHING = -1
# An override's number is its role's if it is a material of ours. From STUCK on they are mapped on the object, for what
# moves, and from TREATED on they are copies of the user's.
STUCK, TREATED = len(ROLES), 2 * len(ROLES)


def check_sources(look: Look) -> None:
    """An image that cannot be read, or a missing material, must be refused while the last look is still there."""
    own_materials.found(look.own)

    def check(path: str, key: str) -> str:
        if key in PICTURE_KEYS:
            bpy.data.images.remove(pictures.load(path, is_data=False))
        return path

    with_paths(look.tables, check)


def _nearest(role: str, tables: Mapping[str, object]) -> str | None:
    return role if role in tables else _nearest(BROADER[role], tables) if role in BROADER else None


def number_of(override: Material) -> int:
    data = stored(override, "outfit")
    is_ours = OWN in data or "layers" in data or (definition_of(override) and not data.get("of"))
    return CODES[data["role"]] + (STUCK * ("sticks" in data) if is_ours else TREATED)


class MaterialOverrides:
    """Makes each override once. One that the scene's look has already stays, unless it is out of date and unedited."""

    def __init__(self, record: Record, look: Look, metre: float, guide: Callable[[str], Object | None]) -> None:
        self.record, self.look, self.metre, self._guide = record, look, metre, guide
        self.unchanged: list[str] = []
        self._own = record.data[OWN] = own_materials.found(look.own)
        self._worn = {**look.materials, **self._own}
        self._without_uvs: set[int] = set()
        self._retired: list[Material] = []
        self._made: dict[tuple[int, Any], Any] = {}
        earlier = (block for block in record.made() if isinstance(block, Material) and is_material_override(block))
        self._earlier = {(number_of(each), stored(each, "outfit").get("of")): each for each in earlier}
        self._templates = Templates()
        self._spare = self._templates.temporary
        self._names: dict[Material, str] = {}
        self._outdated: list[str] = []
        self._numbers = np.full((2, len(CODES)), NOTHING)
        for role, code in CODES.items():
            own = role if role in look.glows else _nearest(role, look.textured)
            if code != KEEP and (own or look.textured):
                self._numbers[:, code] = TREATED + CODES[own or "none"]
            if ours := _nearest(role, self._worn):
                self._numbers[1, code] = CODES[ours]

    def plan(self, guess: Guess, moves: bool = False) -> Array:
        """The number of each face's override."""
        numbers = self._numbers[guess.replaceable.view(np.uint8), guess.roles]
        return numbers + STUCK * np.isin(numbers, [CODES[role] for role in self.look.materials]) if moves else numbers

    def has(self, role: str) -> bool:
        """Whether the look names a material for this very role."""
        return role in self._worn

    def note_uvs(self, plans: Mapping[Object, Array]) -> None:
        """Find the artist's materials that go on meshes without a UV map."""
        for ob, plan in plans.items() if self._own else ():
            if isinstance(ob.data, Mesh) and not ob.data.uv_layers:
                self._without_uvs.update(np.unique(plan).tolist())

    def override(self, number: int, own: Material | None) -> Material | None:
        """The material to wear in place of `own`, or None."""
        key = (number, own if number >= TREATED else None)
        if key not in self._made:
            role = list(CODES)[number - TREATED if number >= TREATED else number % STUCK]
            self._made[key] = None if number == NOTHING else self._current(key, role, own, number >= TREATED)
        return self._made[key]

    def _current(self, key: tuple[int, Any], role: str, own: Material | None, treated: bool) -> Material | None:
        chosen = None if treated else self._own.get(role)
        snapshot = snapshots.of_block(original, names=True) if (original := own if treated else chosen) else {}
        source = {"metre": self.metre, "checksum": snapshots.checksum(snapshot) if snapshot else 0}
        sticks, layers = STUCK <= key[0] < TREATED, [] if treated or chosen else self._layers(role)
        source |= ({"sticks": 1} if sticks else {}) | (
            {"layers": " ".join(layers), "base": self.look.materials[role].material.name} if layers else {}
        )
        source |= {"lent_uvs": key[0] in self._without_uvs} if chosen else {}
        if (old := self._earlier.pop(key, None)) and not treated and not self._is_made_of(old, role):
            (self._retired if ownership.edits(old) else self._spare).append(old)
            old = None
        if old:
            stale = {name for name, value in source.items() if stored(old, "outfit").get(name) != value}
            if not stale or ownership.edits(old):
                self._outdated += [old.name] if "checksum" in stale and "checksum" in stored(old, "outfit") else []
                return old
            self._spare.append(old)
        if chosen:
            material = self._chosen(role, chosen, key[0] in self._without_uvs)
        elif not treated:
            material = self._steered(self._ours(role, sticks, layers), role, treated)
        elif own:
            material = self._templates.treated(own, snapshot, role, partial(self._treated, role))
        else:
            material = self._treated(role, None)
        if not material:
            self.unchanged += [own.name] if own else []
            return None
        if old:
            inherit_groups(material, old)
            self._names[material] = old.name
        elif treated or chosen:
            material.name = f"{original.name if original else 'Scaena'} {role if role != 'none' else self.look.name}"
        else:  # The role's last material may still have the name.
            self._names[material] = f"Scaena {role.title()}{' Moving' * sticks}"
        store(material, "outfit", role=role, of=own if treated else None, **source, **({OWN: chosen} if chosen else {}))
        return self.record.own(material)

    def _is_made_of(self, override: Material, role: str) -> bool:
        """Whether an override is of the material that its role has now."""
        if role in self._own or OWN in stored(override, "outfit"):
            return role in self._own and stored(override, "outfit").get(OWN) == self._own[role]
        data, definition = stored(override, "outfit"), definition_of(override)
        is_layered_alike = data.get("layers", "") == " ".join(self._layers(role))
        return (
            is_layered_alike
            and (definition.name if definition else data.get("base")) == self.look.materials[role].material.name
        )

    def _layers(self, role: str) -> list[str]:
        """The look's layers on a role. One along a line that the scene lacks is left out."""
        layers = ((key, each) for key, each in self.look.layers.items() if each.role == role)
        return [key for key, each in layers if each.by not in GUIDES or self._guide(each.by)]

    def _own_overlays(self, role: str) -> dict[str, Mapping[str, object]]:
        """The artist's material gets the weather that their other materials get, and what its role adds."""
        common = getattr(self._treatment(role), "overlays", {})
        given = {name: {} for name in common} | self.look.own[role].overlays
        return {name: common.get(name, {}) | values for name, values in given.items() if values is not None}

    def _chosen(self, role: str, own: Material, lends_uvs: bool) -> Material:
        material = own.copy()
        material.use_fake_user = False
        forget(material, "seal")
        if lends_uvs:
            uvs.lend_uvs(material)
        there, given = {each.name for each in overlays.overlays_on(material)}, self.look.own[role].overlays
        for name, values in self._own_overlays(role).items() if overlays.can_take(material) else ():
            overlay = find_overlay(name)
            if name not in there:
                self._overlay(material, name, settled(overlay.parameters, values, name))
                self._steer(overlays.controls(material, overlay), overlay.masters)
            elif changes := given.get(name):
                self._overlay(material, name, changes)
        distance_fog.extend(self.record.scene, [material])
        return material

    def _steered(self, material: Material, role: str, treated: bool) -> Material:
        """Tie a new override to the scene's sliders and its fog."""
        for overlay in overlays.overlays_on(material):
            # An overlay that only the user's own material has does not follow the look.
            if overlay.masters and (not treated or overlay.name in getattr(self._treatment(role), "overlays", ())):
                self._steer(overlays.controls(material, overlay), overlay.masters)
        if role in self.look.glows and treated:
            self._steer(glow.controls(material, role), {"brightness": "glow"})
        elif not treated and (definition := definition_of(material)) and definition.masters:
            self._steer(main_node(material), definition.masters)
        distance_fog.extend(self.record.scene, [material])
        return material

    def _steer(self, holder: Node | None, followed: Mapping[str, str]) -> None:
        if holder:
            for name, master in followed.items():
                masters.steer(self.record.scene, master, sockets.port(holder.inputs, name), "default_value")

    def _ours(self, role: str, sticks: bool, layers: list[str]) -> Material:
        recipe = self.look.materials[role]
        if sticks and recipe.values["mapping"] == "world":
            recipe = replace(recipe, values=recipe.values | {"mapping": "object"})
        if layers:
            uppers = (self.look.layers[key] for key in layers)
            given = [(e.material, {**e.values, "by": self._guide(e.by) if e.by in GUIDES else e.by}) for e in uppers]
            material = blends.layered(recipe.material.name, without_none(recipe.values), given, Report())
            for name, values in recipe.overlays.items():
                self._overlay(material, name, values)
            return material
        material = assemble(recipe)
        if self.metre != 1:
            resizing.resize(material, self.metre)
            for name, values in self.look.materials[role].overlays.items():
                numbers = {key: value for key, value in values.items() if key not in find_overlay(name).pictures}
                self._overlay(material, name, numbers)
        return material

    def _overlay(self, material: Material, name: str, values: Mapping[str, object]) -> None:
        overlay = find_overlay(name)
        values = scaled(overlay.parameters, values, self.metre)
        if not 0.5 < self.metre < 2:
            values |= dict.fromkeys(overlay.life_size_only, 0.0)
        overlays.put_on(material, overlay, values)

    def _treatment(self, role: str) -> Any:
        return self.look.textured.get(_nearest(role, self.look.textured) or "")

    def _treated(self, role: str, own: Any) -> Any:
        treatment, light = self._treatment(role), self.look.glows.get(role)
        if own and not overlays.can_take(own):
            if not light or any(shader.type == "EMISSION" for shader in stack.shaders(own.node_tree)):
                return None
            treatment = None
        material = own.copy() if own else bpy.data.materials.new("Scaena")
        material.use_fake_user = False
        forget(material, "seal")
        if light:
            glow.put_on(material, role, light)
        if treatment:
            there = [overlay.name for overlay in overlays.overlays_on(material)]
            if not there:
                retouching.retouch(material, **treatment.tone, detail=treatment.detail, metre=self.metre)
            for name in treatment.overlays.keys() - there:
                self._overlay(material, name, treatment.overlays[name])
        return self._steered(material, role, True)

    def describe(self, role: str, replaced: bool) -> str:
        """Say in a few words what a role gets."""
        if replaced and (ours := _nearest(role, self._worn)):
            return f"your {self._own[ours].name!r}" if ours in self._own else self.look.materials[ours].material.name
        done = [*(["glow"] if role in self.look.glows else []), *getattr(self._treatment(role), "overlays", ())]
        return " and ".join(done) or "its own material"

    def finish(self, report: Report) -> None:
        """Delete the overrides that are no longer worn. An edited one waits for the next face that has its role."""
        if self._retired:
            self.record.disown(self._retired)
            ownership.keep_with_fake_user(self._retired, report)
            for material in self._retired:
                masters.release(self.record.scene, material)
                forget(material, "outfit")
        if spare := [*self._spare, *(each for each in self._earlier.values() if not ownership.edits(each))]:
            self.record.disown(set(spare))
            discard(spare)
        for material, name in self._names.items():
            material.name = name
        if self.unchanged:
            report.notes.append(f"Glass and emitters stay as they are: {listing(sorted(set(self.unchanged)))}")
        if self._outdated:
            names = listing(sorted(self._outdated))
            report.warnings.append(
                f"Kept as you changed them, so without the later changes to their originals: {names}"
            )
