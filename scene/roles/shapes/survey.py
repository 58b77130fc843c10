"""Reads a scene part by part, and gives each part a role."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from bpy.types import Mesh

from ...meshes import Array
from ..names import CODES, FACADE, INTERIOR, KEEP, MARKING, NONE, PAVEMENT, PROP, ROAD, SIGNAL, TABLE, VEHICLE
from . import grounds, rooms, structures, things, timbers
from .parts import Part, link, measured
from .soup import Soup, assembled, shape_of
from .space import Space


@dataclass
class Survey:
    """Its lengths are metres, and `metre` is one of those in the scene's units."""

    soup: Soup
    parts: list[Part]
    room: rooms.Room | None
    metre: float

    @cached_property
    def by_entry(self) -> dict[int, list[Part]]:
        found = dict[int, list[Part]]()
        for part in self.parts:
            found.setdefault(part.entry, []).append(part)
        return found

    @cached_property
    def space(self) -> Space:
        return Space(self.soup, self.parts, self.parts)

    @property
    def settings(self) -> set[str]:
        """The roles that the scene has, and "city" if it has traffic in its streets, or high-rise blocks."""
        kinds = {each.kind for each in self.parts} | ({INTERIOR} if self.room else set())
        cars = [each for each in self.of_kind(VEHICLE) if each.whole in (None, each) and each.length > 3.3]
        has_traffic = any(not each.support or each.support.kind in (ROAD, PAVEMENT) for each in cars) or len(cars) > 3
        is_high = sum(each.rise > 19 and each.width > 8 for each in self.of_kind(FACADE)) > 2
        is_city = has_traffic or is_high or (MARKING in kinds and ROAD in kinds and len(self.of_kind(MARKING)) > 7)
        return {role for role, code in CODES.items() if code in kinds} | ({"city"} if is_city else set())

    def add(self, soup: Soup, kind: int) -> None:
        """Take in a floor that has been laid since."""
        soup = soup._replace(corners=soup.corners / self.metre)
        for part in (parts := measured(soup)):
            part.number, part.kind = part.number + len(self.parts), kind
        self.soup = Soup._make(
            map(np.concatenate, zip(self.soup, soup._replace(parts=soup.parts + len(self.parts)), strict=True))
        )
        for part in (each for each in self.parts if each.support is None):
            part.support, part.ground = parts[0], parts[0].top
        self.parts += parts
        for name in ("by_entry", "space"):
            self.__dict__.pop(name, None)

    @cached_property
    def _members(self) -> dict[Part, list[Part]]:
        found = dict[Part, list[Part]]()
        for part in self.parts:
            found.setdefault(part.whole or part, []).append(part)
        return found

    def parts_of(self, whole: Part) -> list[Part]:
        return self._members.get(whole, [])

    def of_kind(self, *kinds: int | None) -> list[Part]:
        return [each for each in self.parts if each.kind in kinds]

    def rows(self, first: Part, last: Part | None = None) -> slice:
        """Where the triangles of a part are in the soup, or those of a run of parts."""
        return slice(*np.searchsorted(self.soup.parts, (first.number, (last or first).number + 1)))

    def parts_of_faces(self, entry: int, mesh: Mesh, matrix: Array, is_as_shown: bool) -> Array:
        """For each face of an entry's own mesh, the place of its part among the entry's.

        Under a modifier, that is the part that lies nearest to the face's own loose part.
        """
        parts, found = self.by_entry[entry], np.zeros(len(mesh.polygons), int)
        rows = self.rows(parts[0], parts[-1])
        if is_as_shown:
            found[self.soup.faces[rows]] = self.soup.parts[rows] - parts[0].number
            return found
        own = assembled([shape_of(mesh)], matrix[None] / self.metre)
        theirs = np.array([(each.x, each.y, each.foot, each.top) for each in parts])
        nearest = [abs(theirs - (each.x, each.y, each.foot, each.top)).sum(axis=1).argmin() for each in measured(own)]
        found[own.faces] = np.array(nearest, int)[own.parts]
        return found


def _start(parts: Sequence[Part], named: Sequence[int | None], is_text: Sequence[bool]) -> None:
    """A name speaks of all parts of its object, but that of a ground or a house not of its fittings."""
    for part in parts:
        kind, part.is_text = named[part.entry], is_text[part.entry]
        posts = (part, *(each for each in part.near if part.area < 2 and part.foot > each.foot + 1))
        is_fixture = kind in grounds.WALKED and any(each.height > max(each.width, 1.0) for each in posts)
        is_fitting = kind in structures.HOUSES and part.width < 0.35 and min(part.length, part.height) < 2
        kind = PROP if kind == TABLE and part.width < 0.2 else kind  # It is a leg.
        if kind not in (None, KEEP, NONE, SIGNAL) and not (is_fixture or is_fitting):
            part.kind, part.is_named = kind, True


def survey(soup: Soup, named: Sequence[int | None], is_text: Sequence[bool], metre: float, eye: Array | None) -> Survey:
    """`named` has the role in the name of each entry, and `eye` is where the camera is."""
    soup = soup._replace(corners=soup.corners / metre)
    link(parts := measured(soup))
    _start(parts, named, is_text)
    room = rooms.find_room(soup, parts, None if eye is None else eye / metre)
    structures.find_steps(parts)
    grounds.find_grounds(soup, parts)
    for find in (
        *(timbers.find_boats, timbers.find_decks, things.find_vehicles, timbers.find_fences, structures.find_flights),
        *(
            things.find_trees,
            things.find_strands,
            things.find_snags,
            structures.find_houses,
            structures.find_openings,
            structures.find_hearths,
        ),
        *(things.find_posts, structures.find_spans, structures.find_walls, things.find_props, things.find_ruins),
        *(things.find_graves, things.find_textiles),
    ):
        find(parts)
    grounds.tell_surfaces(soup, parts)
    return Survey(soup, parts, room, metre)
