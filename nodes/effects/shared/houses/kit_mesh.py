"""Models a style's pieces, and lays them out as the one mesh that `kit` reads."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from random import Random
from typing import NamedTuple

import bpy
import numpy as np

from .....presets import GROWN_ROLES, ROLE_CHOICES
from ..modelling import Point
from .kit import FINISH, FINISHES, GRADES, KINDS, MOULDING, MOULDINGS, OPENINGS, PROFILE, SCHEMES, SLOTS, SWATCH, TABLE
from .pieces import MODELS, Piece
from .pieces.piece import DEPTH
from .styles import Design, Moulding, Style

WORN_WEIGHTS = (0.0, 0.4, 2.5)  # For each grade.
NOTHING: tuple[Point, ...] = ((-1, -1, -1), (1, 1, 0), (1, 0, 0), (0, 0, 0))


class Own(NamedTuple):
    """One of the artist's objects as a piece. The kit's modifiers add it, so it follows the artist's edits."""

    model: bpy.types.Object
    origin: Point
    scale: Point


@dataclass
class Sheet:
    """A mesh while it is gathered. Each vertex has the number of its piece, and each face its finish."""

    points: list[Point] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    faces: list[list[int]] = field(default_factory=list)
    finishes: list[int] = field(default_factory=list)
    count: int = 0

    def add(self, piece: Piece) -> int:
        """Returns its number, or -1 if it is empty."""
        if not any(solid.faces for solid in piece.solids.values()):
            return -1
        places = dict[Point, int]()  # Finishes share their vertices, or a cutter would not be closed.
        for finish, solid in piece.solids.items():
            own = [places.setdefault(point, len(places) + len(self.points)) for point in solid.points]
            self.faces += ([own[corner] for corner in face] for face in solid.faces)
            self.finishes += [FINISH[finish]] * len(solid.faces)
        self.points += places
        self.numbers += [self.count] * len(places)
        self.count += 1
        return self.count - 1


def _modelled(design: Design, detail: int, names: tuple[str, ...]) -> Piece:
    piece = Piece(design.width, design.height, design.arch, detail, design.text, Random(repr(design)))
    for name in filter(None, names):
        MODELS[name](piece)
    return piece


def _cutter(design: Design, detail: int) -> Piece:
    piece = _modelled(design, detail, ())
    back, front = ([(x, y, z) for x, z in piece.outline()] for y in (DEPTH, -0.3))
    piece["cladding"].loft([back, front])
    piece["room"].face(back[::-1])
    return piece


def _with_own(design: Design, kind: str, model: bpy.types.Object) -> tuple[Design, Own, float]:
    """An object gives its own size. Also returns how far it stands out from the wall."""
    scale = np.abs(np.array(model.scale))
    corners = np.array(model.bound_box)
    low, high = corners.min(axis=0), corners.max(axis=0)
    width, depth, height = ((high - low) * scale).tolist()
    x, y, _ = ((low + high) / 2).tolist()
    # The back of a window goes against the glass, and the back of a prop against the wall.
    back = {**dict.fromkeys(OPENINGS, DEPTH + 0.01), "prop": -0.1}.get(kind)
    origin = (x, y if back is None else high[1] - back / scale[1], low[2])
    lap = 0.02 if kind in OPENINGS else 0.0
    sized = design._replace(width=max(width - lap, 0.1), height=max(height - lap, 0.1))
    return sized, Own(model, origin, tuple(scale.tolist())), max(depth - (back or 0.0), 0.0)


def _slots(designs: list[Design], scheme: int, grade: int) -> list[int]:
    """Which design fills each slot. The first that a house can have is the one that it falls back on."""
    families = sorted({design.family for design in designs} - {0}) or [0]
    allowed = (0, families[scheme % len(families)])
    weights = np.array([d.weight * (d.family in allowed) * (WORN_WEIGHTS[grade] if d.worn else 1) for d in designs])
    if not weights.any():
        return [-1] * SLOTS
    # Each scheme samples the weights at another offset, so that a rare design still turns up in some.
    places = (np.arange(SLOTS - 1) + (scheme * 0.618 + 0.5) % 1) / (SLOTS - 1) * weights.sum()
    return [int(weights.nonzero()[0][0]), *np.searchsorted(weights.cumsum(), places).tolist()]


def _coarse(moulding: Moulding, detail: int) -> list[tuple[float, float]]:
    """For a game, the points that add least to the profile's area are left out."""
    points = list(moulding.profile)
    while not detail and len(points) > 4:
        here = np.array(points)
        (ax, ay), (bx, by) = (np.roll(here, 1, 0) - here).T, (np.roll(here, -1, 0) - here).T
        del points[int(np.abs(ax * by - ay * bx).argmin())]
    return points


def write(
    mesh: bpy.types.Mesh, style: Style, detail: int, models: dict[str, bpy.types.Object], slots: list[int]
) -> list[Own]:
    """`slots` has the material slot of each swatch. Returns the artist's pieces, which are numbered after ours."""
    sheet, own, rows = Sheet(), list[Own](), dict[str, list[list[Sequence[float]]]]()
    shared = dict[tuple[str, float, float, float], int]()
    for kind, designs in style.designs.items():
        rows[kind] = []
        for design in designs:
            reach = 0.0
            if design.object:
                design, piece, reach = _with_own(design, kind, models[design.object])
                own.append(piece)
            dress = _modelled(design, detail, design.parts)
            # Its size is measured at full detail, so that all levels of a house have the same openings.
            whole = dress if detail == 2 else _modelled(design._replace(text=""), 2, design.parts)
            points = np.array([(design.width / 2, -reach, 0), *(p for s in whole.solids.values() for p in s.points)])
            numbers = [sheet.add(dress), -1, -1]
            for column, name in enumerate((design.fill, "") if kind in OPENINGS else (), 1):
                if (key := (f"{column}{name}", design.width, design.height, design.arch)) not in shared:
                    shared[key] = sheet.add(
                        _modelled(design, detail, (name,)) if column == 1 else _cutter(design, detail)
                    )
                numbers[column] = shared[key]
            if design.object:
                numbers[kind in OPENINGS] = -1 - len(own)
            bulk = [2 * abs(points[:, 0]).max(), -points[:, 1].min(), design.stretch]
            rows[kind].append([numbers, [design.width, design.height, design.sill], bulk, [dress.porch, 0, 0]])
    table = np.array(
        [
            rows[kind][slot] if slot >= 0 else NOTHING
            for kind, scheme, grade in product(KINDS, range(SCHEMES), range(GRADES))
            for slot in _slots(style.designs[kind], scheme, grade)
        ],
        float,
    )
    table[:, 0] = np.where(table[:, 0] < -1, sheet.count - 2 - table[:, 0], table[:, 0])
    _fill(mesh, [(x, y, z) for x, y, z in table.reshape(-1, 3).tolist()], slots, style, detail, sheet)
    return own


def _fill(mesh: bpy.types.Mesh, table: list[Point], slots: list[int], style: Style, detail: int, sheet: Sheet) -> None:
    points, numbers = [*table, *[(0, 0, 0), (1, 0, 0), (0, 1, 0)] * len(slots)], [TABLE] * len(table)
    numbers += [SWATCH] * (3 * len(slots))
    swatches = np.arange(len(table), len(points)).reshape(-1, 3).tolist()
    edges, outlines = list[tuple[int, int]](), [0] * len(points)
    for name, mouldings in style.mouldings.items():
        for moulding in mouldings if detail or name != MOULDINGS[-1] else ():  # A game does without lapped boards.
            start, profile = len(points), _coarse(moulding, detail)
            points += [(x, y, MOULDING[name]) for x, y in profile]
            edges += [(start + i, start + (i + 1) % len(profile)) for i in range(len(profile))]
            numbers += [PROFILE] * len(profile)
            outlines += [FINISH[moulding.finish]] * len(profile)
    faces = [[corner + len(points) for corner in face] for face in sheet.faces]
    mesh.from_pydata([*points, *sheet.points], edges, [*swatches, *faces], shade_flat=False)
    mesh.set_sharp_from_angle(angle=0.7)
    finishes = [*(list(range(len(FINISHES))) * (SCHEMES * GRADES)), *sheet.finishes]
    roles = np.array([ROLE_CHOICES.index(name if name in GROWN_ROLES else "keep") for name in FINISHES])
    for name, domain, values in (
        ("scaena_piece", "POINT", [*numbers, *sheet.numbers]),
        ("scaena_outline", "POINT", [*outlines, *[0] * len(sheet.points)]),
        ("scaena_finish", "FACE", finishes),
        ("scaena_role", "FACE", roles[finishes]),
        ("material_index", "FACE", [*slots, *[0] * len(faces)]),
    ):
        layer = mesh.attributes.new(name, "INT", domain)  # pyright: ignore[reportArgumentType]
        layer.data.foreach_set("value", np.array(values, np.int32))  # pyright: ignore[reportAttributeAccessIssue]
