"""Finds where a photographer would stand in a scene: at eye level, with a foreground, a subject and depth."""

from itertools import product
from math import atan, cos, radians, sin, tau
from typing import NamedTuple

import numpy as np

from ..meshes import Array
from ..roles import names
from ..roles.shapes.grounds import WALKED
from ..roles.shapes.parts import Part
from ..roles.shapes.space import DOWN, UP
from ..roles.shapes.survey import Survey

EYE = 1.65
PLACES, COLUMNS = 110, 40
ROWS = np.radians((-14.0, -7.0, -2.0, 3.0, 9.0, 16.0, 24.0))
SKY = 1e4  # The depth of a ray that meets nothing.
# How much a thing gives to a picture, for the share of it that it fills.
_SUBJECTS = {
    **{names.FACADE: 1.0, names.TOWER: 1.6, names.ROOF: 1.0, names.COLUMN: 1.4, names.STAIRS: 1.3, names.HEARTH: 3.0},
    **{names.WALL: 0.5, names.TREE: 0.6, names.WATER: 1.0, names.VEHICLE: 0.8, names.SIGN: 1.0, names.LAMP: 1.0},
    **{names.BOAT: 1.3, names.FENCE: 0.7, names.STONEWORK: 0.9, names.OPENING: 1.0, names.BOLLARD: 0.9},
    **{names.PROP: 0.9, names.TABLE: 1.2, names.BEAM: 0.8, names.INTERIOR: 0.25, None: 0.7},
}
_ANGLES = np.arange(COLUMNS) * tau / COLUMNS
_WAYS = [(cos(turn) * cos(up), sin(turn) * cos(up), sin(up)) for turn in _ANGLES for up in ROWS]


class View(NamedTuple):
    """In metres and radians. A heading counts anticlockwise from +X."""

    eye: Array
    heading: float
    pitch: float
    depth: float  # To the subject.
    score: float


def _landmarks(survey: Survey) -> list[Part]:
    if survey.room:
        return [each for each in survey.parts if each.is_indoors]
    standing = [each for each in survey.parts if each.kind not in (*WALKED, names.WATER) and each.rise > 2.0]
    return [each for each in standing if each.kind != names.TREE] or standing


def _places(survey: Survey, landmarks: list[Part]) -> list[Array]:
    """Free ground among the landmarks, and a little way out from them."""
    dice, space, found = np.random.RandomState(0), survey.space, list[Array]()
    middle = np.median([(each.x, each.y) for each in landmarks], axis=0)
    near = sorted(landmarks, key=lambda each: np.hypot(each.x - middle[0], each.y - middle[1]))[:60]
    sky, clearance = max(each.top for each in near) + 1, 0.55 if survey.room else 1.2
    for _ in range(PLACES * 8):
        part = near[dice.randint(len(near))]
        reach = part.length / 2 + dice.uniform(0, 1) ** 1.5 * (2.0 if survey.room else 16 + part.rise)
        x, y = (part.x, part.y) + np.array(
            (cos(turn := dice.uniform(0, tau)), sin(turn))
        ) * reach * dice.random() ** 0.3
        hit = space.cast((x, y, survey.room.floor + EYE if survey.room else sky), DOWN)
        if hit and hit.part.kind in (*WALKED, names.INTERIOR, names.STAIRS) and abs(hit.normal.z) > 0.85:
            eye = np.array((x, y, hit.point.z + EYE))
            is_placed = bool(space.cast(eye, UP)) == bool(survey.room)
            if is_placed and space.room(eye, clearance) >= clearance and len(found) < PLACES:
                found.append(eye)
    return found


def _panorama(survey: Survey, eye: Array) -> tuple[Array, Array, Array, Array]:
    """For each column and row: the depth, the worth, the number of the part, and how squarely it faces the eye."""
    start, cast = tuple(eye.tolist()), survey.space.cast
    rows = [
        (hit.distance, _SUBJECTS.get(hit.part.kind, 0.0), hit.part.number, abs(hit.normal.dot(way)))
        if (hit := cast(start, way))
        else (SKY, 0.0, -1, 0.0)
        for way in _WAYS
    ]
    depth, worth, numbers, facing = np.array(rows).T.reshape(4, COLUMNS, len(ROWS))
    return depth, worth, numbers, facing


def _views_from(survey: Survey, eye: Array, half: int) -> list[View]:
    window = (np.arange(COLUMNS)[:, None] + np.arange(-half, half + 1)) % COLUMNS
    depth, worth, numbers, facing = (each[window] for each in _panorama(survey, eye))
    scale = 0.3 if survey.room else 1.0  # A room is a street in small.
    far, is_thing, inner = depth / scale, worth > 0, slice(half // 2, -(half // 2) or None)

    def share(values: Array) -> Array:
        return values.mean(axis=(1, 2))

    # Things fill about half the picture, and count for most in its middle and not too far off.
    subject = np.minimum(share((worth * np.interp(far, (4, 10, 50, 140), (0.1, 1, 1, 0.2)))[:, inner]), 0.6)
    layers = [np.minimum(share(is_thing & (far > a) & (far <= b)) * 9, 1) for a, b in ((2.5, 11), (11, 27), (27, 200))]
    ordered = np.sort(np.where(is_thing, numbers, -1).reshape(COLUMNS, -1))
    variety = np.minimum((np.diff(ordered) > 0).sum(axis=1) / 14, 1)
    blocked = share(is_thing & (far < 4.5)) * 4 + share((is_thing & (far < 10))[:, inner, 2:5]) * 1.5
    sky = share(depth >= SKY)
    framed = np.minimum(*(np.minimum(share(is_thing[:, side]) * 3, 1) for side in (slice(0, half), slice(-half, None))))
    tall = np.minimum(share((worth > 1.25)[:, inner]) * 10, 1)
    scores = subject * 3 + sum(layers) * 0.45 + variety + framed * 0.4 + tall * 0.5 - blocked
    scores -= share(is_thing & (facing > 0.9)) * 0.9 + share(worth == _SUBJECTS[names.WALL]) * 1.5
    scores -= abs(sky - 0.04) * 6 if survey.room else np.maximum(0.14 - sky, 0) * 7 + np.maximum(sky - 0.4, 0) * 3
    rising = (is_thing[:, inner] * ROWS).sum(axis=(1, 2)) / (is_thing[:, inner].sum(axis=(1, 2)) + 1)
    pitches = np.full(COLUMNS, -0.06) if survey.room else np.clip(rising * 1.25, radians(2), radians(13))
    ranges = np.where(is_thing, depth, 0).sum(axis=(1, 2)) / np.maximum(is_thing.sum(axis=(1, 2)), 1)
    rows = np.column_stack([_ANGLES, pitches, ranges, scores])[np.argsort(-scores)[:6]]
    return [View(eye, *row) for row in rows.tolist()]


def _is_like(a: View, b: View, gap: float) -> bool:
    return float(np.linalg.norm(a.eye - b.eye)) < gap and cos(a.heading - b.heading) > 0.5


def find_views(survey: Survey, spread: float, count: int) -> list[View]:
    """Up to `count` unlike views, the best first. `spread` is the picture's width over its distance.

    A scene that is one thing, and no place to walk in, has none.
    """
    if len(landmarks := _landmarks(survey)) < 3:
        return []
    half, chosen = max(round(atan(spread / 2) / tau * COLUMNS), 2), list[View]()
    views = [view for eye in _places(survey, landmarks) for view in _views_from(survey, eye, half)]
    # A small scene has few views that are far apart, so nearer ones follow those.
    for gap, view in product((0.9, 0.3), sorted(views, key=lambda view: -view.score)):
        if len(chosen) < count and not any(_is_like(view, other, other.depth * gap) for other in chosen):
            chosen.append(view)
    return chosen
