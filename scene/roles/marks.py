"""What the artist has said of an object, of some faces, or of an atlas colour. It outlasts any look."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

import numpy as np
from bpy.types import Mesh, Object, Scene

from ...core.errors import ScaenaError, unknown
from ...core.parameters import amount, checked, choice, color, text
from ...core.srgb import decoded, encoded
from ...presets import ROLE_CHOICES, TOLERANCE
from ..checks import check_object
from ..context import editable, object_mode
from ..face_marks import face_numbers, faces_of, mark_faces, marks_on
from ..meshes import Array
from ..record import forget, store, stored
from .faces import Faces, Palette
from .names import CODES

ATTRIBUTE = "scaena_role"  # This face attribute holds a role's place in ROLE_CHOICES, and 0 means no choice.
_CODE_OF_CHOICE = np.array([CODES.get(role, -1) for role in ROLE_CHOICES])
RULE = {
    "role": choice("keep", ROLE_CHOICES[1:], "What the faces are"),
    "object": text("*", "The objects' name; * stands for anything"),
    "name": text("", "One object's name, letter for letter"),
    "material": text("*", "The material's name; * stands for anything"),
    "color": color("#000000", "The colour that the texture has in the middle of a face"),
    "tolerance": amount(TOLERANCE, "How far each sRGB channel may be from that colour"),
}


@dataclass(frozen=True)
class Rule:
    """Faces that meet all its conditions have the role."""

    role: str
    object: str = "*"
    material: str = "*"
    color: tuple[float, float, float] | None = None
    tolerance: float = TOLERANCE
    faces: tuple[int, ...] | None = None
    name: str | None = None

    @property
    def is_whole(self) -> bool:
        """Whether it speaks of whole objects, as `set_role` does."""
        return self.material == "*" and self.color is None and self.faces is None

    def picks(self, materials: tuple[Any, ...], faces: Faces | None) -> Array:
        """Which faces of a mesh it speaks of; without `faces`, which slots of a curve or a text."""
        slots = np.array([_matches(material.name if material else "", self.material) for material in materials])
        if faces is None:
            return slots & (self.color is None and self.faces is None)
        picked = slots[faces.slots]
        if self.faces is not None:
            picked &= np.isin(np.arange(len(picked)), self.faces)
        if self.color is not None and picked.any():
            picked &= abs(faces.colors - encoded(self.color)).max(axis=1) <= self.tolerance + 1e-3
        return picked


class Rules:
    """Rules in their order, in which a later one overrules an earlier one."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self.all, self.used = list(rules), set[Rule]()
        self._by_name, self._patterns = defaultdict[str, list[int]](list), list[int]()
        for place, each in enumerate(self.all):
            if each.name is None and "*" in each.object:
                self._patterns.append(place)
            else:
                self._by_name[(each.object if each.name is None else each.name).casefold()].append(place)

    def on(self, ob: Object) -> list[Rule]:
        if not self.all:
            return []
        name = ob.name
        places = [place for place in self._patterns if _matches(name, self.all[place].object)]
        places += (place for place in self._by_name.get(name.casefold(), ()) if self.all[place].name in (None, name))
        return [self.all[place] for place in sorted(places)]

    def told(self, ob: Object) -> int | None:
        """The role that the artist, or else a rule, gives the whole object."""
        whole = [each for each in self.on(ob) if each.is_whole]
        self.used.update(whole)
        return CODES.get(role_of(ob), CODES[whole[-1].role] if whole else None)


def _matches(name: str, pattern: str) -> bool:
    return pattern == "*" or fnmatchcase(name.casefold(), pattern.casefold().replace("[", "[[]").replace("?", "[?]"))


def rule(table: Mapping[str, object], owner: str) -> Rule:
    given = dict(table)
    for key in given.keys() - {*RULE, "faces"}:
        raise ScaenaError(f"{owner}: {unknown('key', key, [*RULE, 'faces'])}")
    if "role" not in given:
        raise ScaenaError(f"{owner} needs a role: {', '.join(ROLE_CHOICES[1:])}")
    if {"name", "object"} <= given.keys():
        raise ScaenaError(f"{owner} takes a name or a pattern in object, but not both")
    faces = face_numbers(given.pop("faces"), owner) if "faces" in given else None
    return Rule(**checked(RULE, given, owner), faces=faces)


def role_of(ob: Object) -> str:
    """What the artist has said that an object is: one of ROLE_CHOICES."""
    data = stored(ob, "role")
    return data["role"] if data else "auto"


def _check(role: str) -> None:
    if role not in ROLE_CHOICES:
        raise unknown("role", role, ROLE_CHOICES)


def set_role(ob: Object, role: str, faces: Iterable[int] | None = None) -> None:
    """Overrule the guess for an object, or for some `faces` of its mesh. It counts from the next `apply_look`.

    "keep" leaves them out of every look, and "auto" goes back to guessing.
    """
    _check(role)
    check_object(ob)
    if faces is None:
        forget(ob, "role") if role == "auto" else store(ob, "role", role=role)
        return
    mark_faces(ob, ATTRIBUTE, faces, ROLE_CHOICES.index(role))


def _marks(mesh: Mesh) -> Array | None:
    return None if (marks := marks_on(mesh, ATTRIBUTE)) is None else marks.clip(0, len(ROLE_CHOICES) - 1)


def marked_faces(mesh: Any) -> Array | None:
    """The role that the artist gave each face, or -1; None if there is none at all."""
    return None if (marks := _marks(mesh)) is None else _CODE_OF_CHOICE[marks]


def as_hex(color: Any) -> str:
    return "#" + bytes(np.rint(encoded(color) * 255).astype(np.uint8)).hex()


def color_rules(scene: Scene) -> list[dict[str, Any]]:
    """The scene's atlas colours that have a role, as a look file's `assign` tables."""
    data = stored(scene, "colors")
    return [entry.to_dict() for entry in data["rules"]] if data else []


def set_color_role(color: str | Sequence[float], role: str, scene: Scene | None = None, **conditions: object) -> None:
    """Say that every face of this colour, such as "#6b685c", has a role. "auto" takes that back.

    `conditions` are a `tolerance`, and a pattern for the name of the `object` or the `material`.
    """
    _check(role)
    scene = editable(scene)
    new = checked(RULE, {"color": color, **conditions}, "Atlas colour")
    rule(new | {"role": "keep"}, "Atlas colour")
    rules = [old for old in color_rules(scene) if as_hex(old["color"]) != as_hex(new["color"])]
    rules += [] if role == "auto" else [new | {"role": role}]
    store(scene, "colors", rules=rules) if rules else forget(scene, "colors")


def face_colors(ob: Object, faces: Iterable[int]) -> list[tuple[float, ...]]:
    """The different linear colours that some faces have, for `set_color_role`."""
    with object_mode():
        indices = faces_of(ob, faces)
        materials = tuple(slot.material for slot in ob.material_slots) or (None,)
        own = tuple(data["of"] if m and (data := stored(m, "outfit")) and data.get("of") else m for m in materials)
        colors = Faces(ob.data, np.eye(3), own, Palette()).colors[indices]
    distinct = np.unique(np.rint(colors / TOLERANCE), axis=0, return_index=True)[1]
    return [tuple(each) for each in decoded(colors[distinct]).tolist()]


def as_rules(objects: Iterable[Any]) -> list[dict[str, Any]]:
    """What the artist has said of these objects and their faces, as a look file's `assign` tables."""
    rules = []
    with object_mode():
        for ob in sorted(objects, key=lambda ob: ob.name):
            if (role := role_of(ob)) != "auto":
                rules.append({"role": role, "name": ob.name})
            marks = _marks(ob.data) if ob.type == "MESH" else None
            for mark in () if marks is None else np.unique(marks[marks > 0]):
                faces = np.flatnonzero(marks == mark).tolist()
                rules.append({"role": ROLE_CHOICES[mark], "name": ob.name, "faces": faces})
    return rules
