"""Gives each face a role. The artist's word comes first, then the material's name, the object's, and the shape."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from bpy.types import Material, Object

from ...nodes.targets.blender import sockets
from ...nodes.targets.blender.blends import is_blend
from ..meshes import Array
from . import fixtures, marks, names, panes
from .faces import Faces, Palette
from .fixtures import ROLE_OF_FORM
from .names import (
    CODES,
    FACADE,
    GROUND,
    INTERIOR,
    KEEP,
    LAMP,
    NONE,
    PAVEMENT,
    ROAD,
    ROOF,
    SIGNAL,
    TERRAIN,
    TOWER,
    TREE,
    VEHICLE,
    WALL,
    WATER,
    WINDOW,
)
from .placeholders import Placeholders
from .shapes.forms import UNKNOWN, Shapes

_BY_SLOPE = (None, WALL, ROOF, GROUND, ROAD, FACADE, TERRAIN, PAVEMENT, TOWER, INTERIOR)
# A shape is no reason to change how finished art is treated, except as one of these.
_TOLD_IN_ART = (TERRAIN, ROAD, PAVEMENT, TREE, LAMP, WATER)
LEVEL, STEEP = 0.978, 0.35  # The normal's z at pitches of 12° and 70°.
HOUSE_HEIGHT, HOUSE_WIDTH = 4.5, 3.0  # Metres. The walls of anything smaller have no windows.
MOST_SEARCHED = 400_000  # Faces, in all, that are searched for windows; a mesh counts for at least 1,000.


class Guess(NamedTuple):
    """Objects that are alike share one. A curve or a text has a role for each slot, and no `faces`."""

    roles: Array
    replaceable: Array  # Where a look's own material may take the place of the one that is there.
    materials: tuple[Any, ...]
    faces: Faces | None
    present: set[int]


def _by_slope(faces: Faces, worn: Array | slice, named: int | None, is_house: bool) -> Array:
    upward = faces.normals[worn, 2]
    if named == WALL:
        return np.full(len(upward), WALL)
    if named == INTERIOR:
        return np.where(upward > LEVEL, GROUND, INTERIOR)
    upright = TOWER if named == TOWER else FACADE if is_house and named in (None, FACADE) else WALL
    if named in (GROUND, ROAD, PAVEMENT, ROOF, TERRAIN):
        return np.where(upward > {ROOF: STEEP / 2, TERRAIN: 0.02}.get(named, STEEP), named, upright)
    level, sloped = upward > LEVEL, upward > STEEP
    roles = np.where(level, GROUND, upright)
    if (sloped := sloped ^ level).any():
        area = faces.areas[worn]
        if 3 * (area @ sloped) > area @ level:  # Less is a bevel or a moulding.
            # Land has faces at many pitches, and next to none that stand upright or overhang.
            is_land = area @ (upward < 0.1) < 0.02 * area.sum() and len(np.unique(upward[sloped].round(2))) > 16
            roles[sloped] = GROUND if is_land else ROOF
    return roles


class Guesser:
    """`metre` is a metre in the scene's units. Lights and windows are only searched for if the look has `glows`."""

    def __init__(self, rules: marks.Rules, metre: float, glows: bool, placeholders: Placeholders) -> None:
        self.rules, self.metre, self.glows = rules, metre, glows
        self.unsearched: list[str] = []
        self.palette = Palette()
        self._budget, self._known = MOST_SEARCHED, dict[Any, Guess]()
        self._is_placeholder, self._of_material = placeholders.__getitem__, cache(names.of_material)
        self._is_ours = cache(lambda material: bool(material and (sockets.TAG in material or is_blend(material))))

    def guess(
        self, ob: Object, kind: int | None, told: bool, turn: Array, pose: Any, size: Array, extent: Array,
        shapes: Shapes | None,
    ) -> Guess:  # fmt: skip
        """`kind` is the whole object's role, `told` or read in its name. Turns that differ in heading share a `pose`.

        `size` is along the object's own axes, and `extent` along the world's. `shapes` is what its parts seem to be.
        """
        materials = tuple([slot.material for slot in ob.material_slots]) or (None,)
        rules = tuple([rule for rule in self.rules.on(ob) if not rule.is_whole and kind != KEEP])
        beacons = kind == VEHICLE and names.has_beacons(ob)
        key = (ob.data, materials, kind, told, pose, rules, beacons, shapes and shapes.key)
        if (found := self._known.get(key)) is None:
            faces = Faces(ob.data, turn, materials, self.palette) if ob.type == "MESH" else None
            slots = faces.slots if faces else np.arange(len(materials))
            roles = self._suggested(ob, faces, materials, kind, told, size, extent, beacons)
            if shapes and not told:
                roles = self._by_shape(roles, faces, materials, kind, shapes)
            replaceable = np.array([told or self._is_placeholder(material) for material in materials])[slots]
            for rule in rules:
                if (picked := rule.picks(materials, faces)).any():
                    roles[picked], replaceable[picked] = CODES[rule.role], True
                    self.rules.used.add(rule)
            if faces and kind != KEEP and (marked := marks.marked_faces(ob.data)) is not None:
                roles, replaceable = np.where(marked < 0, roles, marked), replaceable | (marked >= 0)
            if not told and any(ours := [self._is_ours(material) for material in materials]):
                roles[np.array(ours)[slots]] = KEEP
            found = self._known[key] = Guess(roles, replaceable, materials, faces, set(roles.tolist()))
        return found

    def _suggested(
        self, ob: Object, faces: Faces | None, materials: tuple[Any, ...], kind: int | None, told: bool,
        size: Array, extent: Array, beacons: bool,
    ) -> Array:  # fmt: skip
        speaks = not told or kind in (VEHICLE, LAMP)
        parts = [self._of_material(material, kind) if speaks else None for material in materials]
        named = [kind if part is None else part for part in parts]
        whole = [{None: WALL, SIGNAL: names.METAL}.get(role, role) for role in named]
        if faces is None:
            return np.array(whole)
        roles = np.array(whole)[faces.slots]
        width, depth, height = extent.tolist()
        is_house = height > HOUSE_HEIGHT * self.metre and min(width, depth) > HOUSE_WIDTH * self.metre
        for index, (material, role) in enumerate(zip(materials, named, strict=True)):
            worn = faces.slots == index if len(materials) > 1 else slice(None)
            if role is None and not self._is_placeholder(material) and not is_house:
                roles[worn] = NONE
            elif role in _BY_SLOPE and not told:
                roles[worn] = _by_slope(faces, worn, role, is_house or role == FACADE)
        if any(part is not None and WINDOW <= part <= names.TAILLIGHT for part in parts):
            roles[(roles == LAMP) & (np.array(parts) != LAMP)[faces.slots]] = names.METAL
        elif kind == LAMP and fixtures.is_post(extent):
            roles = np.where(roles == LAMP, fixtures.lamp_post(faces), roles)
        elif self.glows and kind == SIGNAL:
            roles = fixtures.signal(faces)
        elif self.glows and kind == VEHICLE and fixtures.is_car_body(size):
            roles = np.where(roles == VEHICLE, fixtures.car(faces, size, beacons), roles)
        elif self.glows and is_house and kind in (None, FACADE, TOWER) and not told and self._may_search(ob, faces):
            roles[panes.windows(faces, self.metre)] = WINDOW
        return roles

    def _by_shape(
        self,
        roles: Array,
        faces: Faces | None,
        materials: tuple[Material | None, ...],
        kind: int | None,
        shapes: Shapes,
    ) -> Array:
        """A name wins, but the shape still tells a lamp's bulb from its post, and a car's wheels from its body."""
        slots = faces.slots if faces else np.arange(len(materials))
        is_unnamed = np.array([self._of_material(material, kind) is None for material in materials])[slots]
        is_plain = np.array([self._is_placeholder(material) for material in materials])[slots]
        forms = shapes.of_faces(len(slots))
        for form in set(forms.tolist()) - {UNKNOWN}:
            role = ROLE_OF_FORM.get(form, form)
            chosen = (forms == form) & is_unnamed & (is_plain | (role in _TOLD_IN_ART and kind != role))
            if not chosen.any() or (kind == VEHICLE and form == VEHICLE):
                continue
            if not faces or form not in (*_BY_SLOPE, *ROLE_OF_FORM):
                roles[chosen] = role
            elif form in ROLE_OF_FORM:
                roles[chosen] = fixtures.of_form(faces, chosen, form)
            else:
                roles[chosen] = _by_slope(faces, chosen, form, form == FACADE)
        return roles

    def _may_search(self, ob: Object, faces: Faces) -> bool:
        if len(faces.slots) < 20 or all(map(self._is_placeholder, faces.materials)):
            return False
        if (cost := max(len(faces.slots), 1000)) > self._budget:
            self.unsearched.append(ob.name)
            return False
        self._budget -= cost
        return True
