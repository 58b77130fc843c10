"""The lines that a look draws over a scene for its layers and generators to follow. Each is a mesh of edges."""

from functools import cached_property
from itertools import combinations
from math import cos, sin
from typing import cast

import bpy
import numpy as np
from bpy.types import Mesh, Object

from .. import ownership
from ..meshes import Array, unit
from ..record import Record, store, stored
from ..roles import names
from ..roles.shapes.parts import Part
from ..roles.shapes.survey import Survey
from . import placed_effects
from .moves import Move
from .paths import find_paths
from .viewpoint import Focus

CLEAR = 12.0  # Metres ahead of the camera, which the ways keep open.


def _axis(part: Part) -> Array:
    half = np.array((cos(part.heading), sin(part.heading), 0.0)) * max(part.length - part.width, 0.5) / 2
    return np.array((part.x, part.y, part.foot)) + np.outer((-1, 1), half)


def _streets(survey: Survey) -> list[tuple[Array, float]]:
    """The middle and the width of each stretch of a wide road that lies between two pavements."""
    found = []
    for road in survey.of_kind(names.ROAD):
        kerbs = [each for each in road.near if each.kind == names.PAVEMENT and each.length > 8][:80]
        for a, b in combinations(kerbs, 2):
            (along, across), turn = a.local(b.x, b.y), b.heading - a.heading
            if abs(sin(2 * turn)) < 0.05:
                length, width = (b.length, b.width) if abs(cos(turn)) > 0.7 else (b.width, b.length)
                start, end = max(-a.length / 2, along - length / 2), min(a.length / 2, along + length / 2)
                if 3.5 < (gap := abs(across) - (a.width + width) / 2) < 20 and end - start > 1.5 * gap:
                    ends = (np.array((start, end)) + np.sign(across) * (a.width + gap) * 0.5j) * np.exp(1j * a.heading)
                    found.append((np.stack([ends.real + a.x, ends.imag + a.y, np.full(2, road.top)], axis=1), gap))
    return found


class Guides(dict[str, Object | None]):
    """Each is drawn when it is first asked for. One that the user has edited or deleted stays as it is."""

    def __init__(self, record: Record, survey: Survey, focus: Focus, move: Move) -> None:
        self._record, self._survey, self._move = record, survey, move
        self._sight = np.array(focus.point) / survey.metre

    @cached_property
    def _paths(self) -> list[tuple[Array, float]]:
        if not self._survey.of_kind(names.TERRAIN):
            return []
        return [(line, 0.0) for line in find_paths(self._survey, self._move.eyes[0] / self._survey.metre, self._sight)]

    def _lines(self, name: str) -> list[tuple[Array, float]]:
        survey, eyes = self._survey, self._move.eyes / self._survey.metre
        if name == "streets":
            return _streets(survey)
        if name == "paths":
            return self._paths
        if name == "ways":
            return [*self._paths, *((np.stack([eye, eye + unit(self._sight - eye) * CLEAR]), 0.0) for eye in eyes)]
        built = survey.of_kind(names.FACADE, names.TOWER, names.WALL, names.COLUMN, names.VEHICLE, None)[:3000]
        return [(line, 0.0) for line in (*map(_axis, built), *(np.stack([eye, self._sight]) for eye in eyes))]

    def __missing__(self, name: str) -> Object | None:
        record, drawn = self._record, list(self._record.data.get("guides", ()))
        ob = next((each for each in record.objects() if (stored(each, "guide") or {}).get("name") == name), None)
        if (name in drawn and not (ob and ob.users_collection)) or not self._survey.parts:
            self[name] = None
        elif ob and (ownership.edits(ob) or ob in ownership.elsewhere(record.scene)):
            self[name] = ob
        else:
            self[name] = self._draw(ob or self._new(name), lines) if (lines := self._lines(name)) else None
            record.data["guides"] = dict.fromkeys([*drawn, *[name] * bool(lines)], True)
        return self[name]

    def _new(self, name: str) -> Object:
        mesh = self._record.own(bpy.data.meshes.new(f"Scaena {name.title()}"))
        store(ob := self._record.own(bpy.data.objects.new(mesh.name, mesh)), "guide", name=name)
        placed_effects.collection(self._record).objects.link(ob)
        ob.hide_render = True
        return ob

    def _draw(self, ob: Object, lines: list[tuple[Array, float]]) -> Object:
        points, counts = np.concatenate([line for line, _ in lines]), [len(line) for line, _ in lines]
        firsts = np.delete(np.arange(len(points)), np.cumsum(counts) - 1)
        (mesh := cast("Mesh", ob.data)).clear_geometry()
        mesh.from_pydata((points * self._survey.metre).tolist(), np.stack([firsts, firsts + 1], axis=1).tolist(), [])
        if (widths := np.repeat([width for _, width in lines], counts)).any():
            mesh.attributes.new("width", "FLOAT", "POINT").data.foreach_set("value", widths * self._survey.metre)  # pyright: ignore[reportAttributeAccessIssue]
        ownership.seal(ob)
        return ob
