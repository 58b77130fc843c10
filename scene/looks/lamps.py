"""Puts real lights into street lamps and headlights, and beside neon. Each moves with the thing that it is in."""

from collections.abc import Iterator
from functools import partial
from math import atan2, cos, sin
from typing import Any, NamedTuple

import numpy as np
from bpy.types import Object

from ...core.report import Report
from ...core.srgb import decoded
from ...nodes.effects.shared.solid import is_plain
from ..meshes import Array, unit
from ..roles import fixtures
from ..roles.faces import Palette
from ..roles.guessing import Guess
from ..roles.names import CODES, HEADLIGHT, LAMP
from ..roles.shapes.space import DOWN
from ..roles.shapes.survey import Survey
from . import placed_effects
from .atmosphere import having
from .layout import Layout
from .moves import Move
from .reading import Look
from .tables import PLACE

BULB_GAP, SIGN_GAP = 1.2, 2.5  # Metres. Glowing faces that lie nearer than this to each other share a light.
STRETCH = 40.0  # Metres.
CLEARANCE = 0.12  # Metres between a light and its fixture, which would otherwise shade it.


class Spot(NamedTuple):
    owner: Any
    location: Array
    heading: float
    values: dict[str, Any]


class _Lit(NamedTuple):
    """The glowing faces of one entry, in the world."""

    points: Array
    normals: Array
    areas: Array
    colors: Array


def _lit(layout: Layout, guesses: list[Guess], index: int, role: int, palette: Palette) -> _Lit:
    guess = guesses[index]
    if not guess.faces:
        color = palette[guess.materials[int(np.argmax(guess.roles == role))]].mean(axis=(0, 1))
        return _Lit(layout.centers[[index]], layout.turns[[index], :, 2], np.ones(1), color[None])
    faces, picked = guess.faces, guess.roles == role
    turn = layout.turns[index] @ np.linalg.pinv(faces.turn)  # Another object may have been measured in its place.
    points = faces.centers[picked] @ turn.T + layout.matrices[index, :3, 3]
    return _Lit(points, faces.normals[picked] @ turn.T, faces.areas[picked] + 1e-20, faces.colors[picked])


def _repeated(layout: Layout, survey: Survey, index: int, lit: _Lit) -> _Lit:
    """Under an Array or a Mirror, each copy glows at its top, as the mesh's own part does."""
    parts = survey.by_entry.get(index, [])
    if len(parts) < 2 or is_plain(layout.objects[index]):
        return lit
    boxes = np.array([(each.x, each.y, each.top) for each in parts]) * survey.metre
    own = np.linalg.norm(lit.points[:, None] - boxes, axis=2).argmin(axis=1)
    alike = [
        (a, b) for a in set(own.tolist()) for b in range(len(parts)) if abs(parts[a].height - parts[b].height) < 0.01
    ]
    copies = [_Lit(*(column[own == a] for column in lit)) for a, _ in alike]
    moved = (
        copy._replace(points=copy.points + boxes[b] - boxes[a]) for copy, (a, b) in zip(copies, alike, strict=True)
    )
    return _Lit(*map(np.concatenate, zip(*moved, strict=True)))


def _clusters(lit: _Lit, gap: float, by_color: bool) -> Iterator[_Lit]:
    left, reddish = np.ones(len(lit.areas), bool), lit.colors[:, 0] > lit.colors[:, 2]
    while left.any():
        first = np.argmax(lit.areas * left)
        near = left & (np.linalg.norm(lit.points - lit.points[first], axis=1) < gap)
        near &= (reddish == reddish[first]) | (not by_color)
        left &= ~near
        yield _Lit(*(part[near] for part in lit))


def _bulbs(layout: Layout, index: int, lit: _Lit, metre: float, eye: Array, survey: Survey) -> Iterator[Spot]:
    for bulb in _clusters(lit, BULB_GAP * metre, False):
        middle = np.average(bulb.points, axis=0, weights=bulb.areas)
        on_axis = np.linalg.norm((middle - layout.centers[index])[:2]) < 0.1 * metre
        is_lantern = on_axis and fixtures.is_post(layout.extents[index])
        below = (
            survey.space.cast((*(middle[:2] / metre), bulb.points[:, 2].min() / metre - 0.02), DOWN, 1.0)
            if survey.parts
            else None
        )
        if is_lantern or (below and below.part.kind == LAMP):  # Its post would shade a light under it.
            reach = (
                layout.extents[index, :2].max()
                if is_lantern
                else np.ptp(bulb.points[:, :2], axis=0).max() + 0.2 * metre
            )
            middle += unit((eye - middle) * (1, 1, 0)) * (reach / 2 + CLEARANCE * metre)
        x, y, _ = middle
        level = bulb.points[:, 2].min() - CLEARANCE * metre
        drop = float(np.clip((level - layout.bounds[0][2]) / metre, 1.0, 12.0))
        values = {"post": False, "height": 0.0, "glow_length": drop}
        yield Spot(layout.owners[index], np.array([x, y, level]), 0.0, values)


def _spills(layout: Layout, index: int, lit: _Lit, metre: float) -> Iterator[Spot]:
    for sign in _clusters(lit, SIGN_GAP * metre, True):
        middle, color = (np.average(part, axis=0, weights=sign.areas) for part in (sign.points, sign.colors))
        color = decoded(color / max(color.max(), 1e-6)) ** 1.5
        if color.min() < 0.5:  # What colour a grey sign gets is only known to its material.
            outward = unit(np.average(sign.normals, axis=0, weights=sign.areas) + np.array([0, 0, 1e-3]))
            yield Spot(layout.owners[index], middle + outward * 0.45 * metre, 0.0, {"color": color.tolist()})


def nose(layout: Layout, car: int, survey: Survey) -> Array:
    """Where a car points. One whose turn has been applied no longer lies along its own axes."""
    ahead = fixtures.forward(layout.turns[car], layout.sizes[car])
    if not (body := max(survey.by_entry.get(car, ()), key=lambda each: each.area, default=None)):
        return ahead
    along = np.array((cos(body.heading), sin(body.heading), 0.0))
    return along if along @ ahead >= 0 else -along


def _beams(layout: Layout, survey: Survey, lamps: dict[int, _Lit], cars: list[int], metre: float) -> Iterator[Spot]:
    """A pair for each car: in its headlights if it has any, and else on its nose. Then one for each stray lamp."""
    loose = dict(lamps)
    for car in cars:
        center, size = layout.centers[car], layout.sizes[car]
        ahead = nose(layout, car, survey)
        side = np.cross(ahead, (0, 0, 1))
        reach = np.array([size.max() * 0.6, np.sort(size)[1] * 0.6])
        own = [i for i, lit in loose.items() if (abs([ahead, side] @ (lit.points.mean(axis=0) - center)) < reach).all()]
        points = center + ahead * size.max() / 2 + np.outer((-0.55, 0.55), side * reach[1])
        if own:
            points = np.concatenate([loose.pop(index).points for index in own])
            ahead *= 1 if (points.mean(axis=0) - center) @ ahead > 0 else -1
            along = points @ ahead
            points = points[along > along.max() - 0.12 * size.max()]  # The same glass may be on the roof too.
        yield _pair(layout.owners[car], points, ahead, metre)
    for index, lit in loose.items():
        facing = np.average(unit(lit.normals), axis=0, weights=lit.areas) * (1, 1, 0)
        ahead = unit(facing if np.linalg.norm(facing) > 0.1 else -layout.turns[index, :, 1])
        yield _pair(layout.owners[index], lit.points, ahead, metre)


def _pair(owner: Object, points: Array, ahead: Array, metre: float) -> Spot:
    middle, side = (points.min(axis=0) + points.max(axis=0)) / 2, np.cross(ahead, (0, 0, 1))
    spacing = 2 * float(abs((points - middle) @ side).mean()) / metre
    location = middle + ahead * (((points - middle) @ ahead).max() + CLEARANCE * metre)
    return Spot(owner, location, atan2(ahead[0], -ahead[1]), {"spacing": spacing})


def add_lights(
    effects: placed_effects.PlacedEffects,
    look: Look,
    layout: Layout,
    guesses: list[Guess],
    move: Move,
    survey: Survey,
    report: Report,
) -> None:
    distances, palette, metre, eye = move.gaps(layout.centers), Palette(), survey.metre, move.eyes[0]
    for name, placed in look.lights.items():
        # A camera that travels has as many for each stretch of its way.
        role, most = CODES[name], placed.place.get("most", PLACE["most"].default) * len(move.apart(STRETCH * metre, 4))
        entries = sorted(having(guesses, role), key=distances.__getitem__)
        lit = {i: _repeated(layout, survey, i, _lit(layout, guesses, i, role, palette)) for i in entries[: 4 * most]}
        if role == HEADLIGHT:
            cars = sorted(layout.cars, key=distances.__getitem__)
            spots = list(_beams(layout, survey, lit, cars[: 4 * most], metre))
        else:
            find = partial(_bulbs, eye=eye, survey=survey) if role == LAMP else _spills
            spots = [spot for index, faces in lit.items() for spot in find(layout, index, faces, metre)]
        chosen: list[Spot] = []
        for spot in sorted(spots, key=lambda spot: float(move.gaps(spot.location)[0])):
            gap = (BULB_GAP if role in (LAMP, HEADLIGHT) else 0.2) * metre
            if len(chosen) < most and all(np.linalg.norm(spot.location - other.location) > gap for other in chosen):
                chosen.append(spot)
        for spot in chosen:
            given = {key: value for key, value in spot.values.items() if key not in placed.values}
            where = {"location": spot.location.tolist(), "rotation": (0, 0, spot.heading), "scale": (metre,) * 3}
            effects.place(f"lights.{name}", placed, metre, given, spot.owner, **where)
        if chosen:
            rest = f", the nearest; raise lights.{name}.most for more" if len(chosen) == most < len(entries) else ""
            report.notes.append(f"{name.title()} lights: {len(chosen)}{rest}")
