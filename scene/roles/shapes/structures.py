"""Tells stairs, buildings, towers, roofs and walls."""

from collections import Counter
from collections.abc import Sequence
from math import sin

from ..names import AWNING, BEAM, COLUMN, FACADE, HEARTH, INTERIOR, OPENING, ROOF, STAIRS, TOWER, WALL, WINDOW
from .parts import Part

HOUSES = (FACADE, TOWER)
HIGHEST_STEP = 0.45


def _is_flight(part: Part) -> bool:
    """Steps that are cut into one mesh, or a ramp."""
    if part.width < 0.6 or part.height < 0.2 or (part.roundness > 0.5 and part.levels < 3):
        return False
    if part.is_tumbled or (part.length > 5 * part.width and part.height < 0.33 * part.length and part.width < 1.5):
        return False  # It is a fallen block, or a wall with a broken top.
    if part.levels >= 2 and part.sloped < 0.05:
        riser = part.height / part.levels
        return 0.09 < riser < (HIGHEST_STEP if part.levels > 2 else 0.25) and part.plan > 0.5 * part.area
    is_ramp = part.lean > 0.9 and part.sloped > 0.22 and part.level < 0.1 and part.height < 1.1 * part.length
    return (
        is_ramp
        and part.lift < 0.6
        and not any(
            each.top < part.foot + 0.3 and each.height > 2 and each.area < 4 * part.area and each.covers(part)
            for each in part.near
        )
    )


def _is_next_step(lower: Part, upper: Part) -> bool:
    if not 0.06 < upper.top - lower.top < HIGHEST_STEP or abs(sin(2 * (upper.heading - lower.heading))) > 0.1:
        return False
    pairs = ((a, b) for a in (lower.length, lower.width) for b in (upper.length, upper.width))
    is_as_wide = any(a > 0.7 and abs(a - b) < 0.03 * a for a, b in pairs) and lower.gap(upper) > 0.05
    return is_as_wide or (lower.gap(upper) < 0.1 and 0.4 < lower.length - upper.length < 2.4 and upper.length > 2)


def find_steps(parts: Sequence[Part]) -> None:
    """This comes before the grounds, since a broad step is a slab too."""
    steps = {
        each
        for each in parts
        if each.kind is None and each.levels == 1 and each.sloped < 0.03 and each.length > 0.7 and each.width > 0.17
    }
    above = {each: [other for other in each.near if other in steps and _is_next_step(each, other)] for each in steps}
    for first in steps:
        for second in above[first]:
            for third in above[second]:
                if abs(first.top + third.top - 2 * second.top) < 0.06 and (third.area < 60 or third.width < 1.5):
                    first.kind = second.kind = third.kind = STAIRS


def find_flights(parts: Sequence[Part]) -> None:
    for part in parts:
        if part.kind is None and part.area < 600 and _is_flight(part):
            part.kind = STAIRS


def _is_house(part: Part) -> bool:
    is_bulky = part.thickness > 1.3 and part.width > 2.3 and part.upright > 0.12
    is_long_wall = part.thickness < 3.6 and min(part.plan, part.area) > 5 * part.thickness**2
    return is_bulky and not is_long_wall and part.rise > 2.0 and not part.is_indoors and part.overhung < 0.15


def _is_hut(part: Part) -> bool:
    """Four thin walls under a roof of their own."""
    roofs = (e for e in part.near if e.sloped > 0.2 and abs(e.foot - part.top) < 0.5 and e.covers(part))
    is_sized = 2.3 < part.width < 12 and part.rise > 2.0 and part.upright > 0.7 and not part.is_indoors
    return is_sized and any(0.9 * part.area < each.area < 3 * part.area for each in roofs)


def _under(part: Part, *kinds: int) -> list[Part]:
    """What it sits on or in."""
    lower = (each for each in part.near if each.kind in kinds and part.foot > each.foot + 0.35 * each.height)
    return [each for each in lower if part.top > each.top - 0.3 and (each.covers(part, 0.3) or part.covers(each))]


def _under_dome(part: Part) -> list[Part]:
    """The house into which a ball is sunk."""
    is_ball = part.roundness > 0.8 and part.overhung > 0.2 and part.width > 3
    return [e for e in part.near if is_ball and e.kind in HOUSES and e.covers(part) and part.top > e.top + 1]


def _is_roof(part: Part, below: Sequence[Part]) -> bool:
    if part.area < 0.25 * min(each.area for each in below) or part.area < 2:
        return part.area > 30 and part.sloped > 0.25 and part.level < 0.02  # It is a dome, or one tooth of a saw.
    is_lid = part.height < 0.9 and any(each.kind in HOUSES and part.area > 0.95 * each.area for each in below)
    return is_lid or (part.sloped > 0.2 and part.upright < 0.45)


def _is_tower(part: Part) -> bool:
    slimness = part.rise / part.length
    if part.roundness < 0.5 and part.length > 9:
        return False
    return part.rise > 6.5 and part.length < 14 and slimness > (1.25 if part.roundness > 0.5 else 1.65)


def find_houses(parts: Sequence[Part]) -> None:
    for part in sorted((each for each in parts if each.kind is None and each.area > 2), key=lambda each: each.foot):
        below = _under(part, *HOUSES, ROOF) or _under_dome(part)
        if below and _is_roof(part, below):
            part.kind, part.whole = (
                ROOF,
                max(below, key=lambda each: (each.kind != ROOF, part.covers(each), -each.gap(part))),
            )
        elif towers := [each for each in below if each.kind == TOWER and part.area > 0.25 * each.area]:
            part.kind, part.whole = TOWER, towers[0]
        elif (_is_house(part) or _is_hut(part)) and (below or part.lift < 3.0):
            part.kind = TOWER if _is_tower(part) else FACADE


def is_flush(part: Part, house: Part) -> bool:
    """Whether a plate lies flat against a wall of a house, and does not stick out from it."""
    along, across = house.local(part.x, part.y)
    is_on_gable = abs(along) - house.length / 2 > abs(across) - house.width / 2
    return (abs(sin(part.heading - house.heading)) > 0.7) == is_on_gable


def find_openings(parts: Sequence[Part]) -> None:
    """Plates on a wall stand for doors if they reach the ground, and for windows if there are several alike."""
    for house in (each for each in parts if each.kind in HOUSES):
        thin = (e for e in house.near if e.width < 0.32 and e.height > 0.5 and not e.is_text)
        plates = [each for each in thin if each.length > 2.5 * each.width and is_flush(each, house)]
        for plate in (each for each in plates if each.kind in (OPENING, WINDOW)):
            plate.whole = house
        plates = [each for each in plates if each.kind is None and each.top < house.top]  # A false front is taller.
        counts = Counter((each.footprint, round(each.height, 2)) for each in plates)
        for plate in plates:
            is_door = plate.foot < house.foot + 0.8 or plate.lift < 0.8
            is_window = counts[plate.footprint, round(plate.height, 2)] > 2 or plate.length < 1.6 * plate.height < 3
            if plate.height > 1.6 if is_door else is_window:
                plate.kind, plate.whole = OPENING, house


def _is_wall(part: Part) -> bool:
    is_long = (part.length > 2.2 and part.plan > 3.5 * part.thickness**2) or (
        part.height > 1.5 and part.length > 3 * part.width
    )
    is_thick = part.thickness > 0.14 or part.height > 1.4
    is_counter = part.length < 3.2 and part.width > 0.7 and part.height < 1.2
    return (
        is_long
        and is_thick
        and not is_counter
        and part.upright > 0.4
        and part.rise > 0.5
        and part.lift < 0.5
        and part.length > 1.6
    )


def find_walls(parts: Sequence[Part]) -> None:
    walls = [
        each for each in parts if each.kind is None and _is_wall(each) and (each.height > 2.6 or not each.is_indoors)
    ]
    for wall in walls:
        wall.kind = INTERIOR if wall.is_indoors else WALL
    for wall in (each for each in parts if each.kind == WALL):
        for other in wall.near:  # Merlons, copings and lintels.
            is_on_top = other.foot > wall.foot + 0.6 * wall.height and other.width < wall.width + 0.6
            if other.kind is None and is_on_top and other.roundness < 0.3 and other.height < 2 and other.width > 0.2:
                other.kind, other.whole = WALL, wall


def find_spans(parts: Sequence[Part]) -> None:
    """What rests on columns, or hangs from a house or a ceiling."""
    for part in (each for each in parts if each.kind is None):
        if (
            part.sloped > 0.2
            and part.area > 5
            and part.lift > 1.8
            and _under(part, COLUMN, WALL)
            + [each for each in part.near if each.lift > 1.8 and each.kind is None and _under(each, COLUMN)]
        ) or (
            part.lift > 2.2 and part.width > 3.2 and part.depth < 0.9 and not part.is_indoors and _under(part, COLUMN)
        ):
            part.kind = ROOF
        elif part.lift > 1.9 and part.length > 1.2 and part.width < 3.2 and part.height < 0.8:
            is_hung = any(each.kind in HOUSES for each in part.near) and part.width > 0.7
            is_beam = (part.width < 0.7 and part.length > 2.5 and not _under(part, COLUMN)) or part.is_indoors
            part.kind = AWNING if is_hung and not _under(part, *HOUSES) else BEAM if is_beam else None


def find_hearths(parts: Sequence[Part]) -> None:
    """With the chimney breast that stands on each."""
    for part in (each for each in parts if each.kind is None and each.is_indoors and _is_fireplace(each)):
        part.kind = HEARTH
        for other in (e for e in part.near if e.kind is None and e.foot > part.top - 0.3 and e.height > 0.6):
            other.kind, other.whole = WALL, part


def _is_fireplace(part: Part) -> bool:
    """A block against a wall, with a recess at its foot."""
    is_sized = 1.1 < part.length < 4.5 and 0.35 < part.width < 1.8 and part.height > 1.1
    return is_sized and part.lift < 0.3 and part.fullness < 0.94 and part.roundness < 0.2 and part.levels < 4
