"""Finds what each part stands on, and tells terrain, water, roads and pavements apart."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ..names import COLUMN, DECK, FACADE, GROUND, INTERIOR, MARKING, PAVEMENT, ROAD, TERRAIN, TOWER, VEHICLE, WATER
from .parts import LEVEL, Part
from .soup import Soup
from .space import DOWN, Space

WALKED = (TERRAIN, ROAD, PAVEMENT, GROUND, DECK)
SMALLEST = 6.0  # Square metres.
KERB = 0.11  # A slab that stands higher than this is no carriageway.
NARROWEST_ROAD, WIDEST_ROAD = 3.2, 17.0


def is_sheet(part: Part) -> bool:
    """It has next to no sides, however it rises and falls."""
    return part.upright < 0.1 and part.overhung < part.sloped + 0.05 and part.height < 0.8 * part.length


def could_be_ground(part: Part) -> bool:
    return part.plan > SMALLEST and (
        is_sheet(part) or part.height < max(0.6 * part.width, min(0.2 * part.length, part.width))
    )


def _find_supports(soup: Soup, parts: Sequence[Part], grounds: Sequence[Part], asking: Sequence[Part]) -> None:
    """Under each of the parts that are `asking`, the nearest of these grounds that is larger."""
    space = Space(soup, parts, grounds, soles=False)
    for part in asking:
        # What is in a room may touch its ceiling.
        height = part.top + 0.002 - part.height / 2 * part.is_indoors
        part.ground = part.support = None
        for _ in range(8):
            if not (hit := space.cast((part.x, part.y, height), DOWN)):
                break
            height = hit.point.z - 1e-3
            if hit.part.plan > part.plan and hit.part.foot < part.top:
                part.ground, part.support = hit.point.z, hit.part
                break


def carried(parts: Sequence[Part]) -> dict[Part | None, list[Part]]:
    found = defaultdict[Part | None, list[Part]](list)
    for part in parts:
        found[part.support].append(part)
    return found


def _lies_in_a_hollow(part: Part) -> bool:
    return part.height < 0.05 and part.plan > 100 and bool(part.support and part.support.top > part.top + 0.5)


def _is_in_a_basin(part: Part) -> bool:
    """It has a rim all round, in one piece or in four."""
    rim = [e for e in part.near if e.kind is None and e.foot < part.top + 0.02 and 0.04 < e.top - part.top < 0.8]
    is_ring = any(e.gap(part) < 0.2 and part.area < e.area < 2.2 * part.area and e.fullness < 0.75 for e in rim)
    is_framed = (
        sum(each.length > 0.9 * part.width and each.width < 0.8 and not part.covers(each, -0.4) for each in rim) == 4
    )
    return part.sloped < 0.02 and part.plan < 200 and (is_ring or is_framed)


def _is_ground(part: Part, load: Sequence[Part]) -> bool:
    if not could_be_ground(part) or part.is_text:
        return False
    if part.sloped > 0.15 and part.roundness > 0.3 and part.lumpiness < 0.12:  # A flat crown, or a dome.
        return False
    if part.support is None:
        stands = any(each.lift < 0.5 for each in load)
        return (is_sheet(part) and (stands or part.height < 0.2 * part.width or part.plan > 150)) or (
            part.height < part.width * (0.3 if stands else 0.08)
        )
    if part.support.kind not in (*WALKED, WATER) or (part.lift > 0.5 and not is_sheet(part)):
        return False
    if is_sheet(part):
        return part.lift < 1.0 or (part.height < 0.3 and not load and part.lift < 2.2) or _lies_in_a_hollow(part)
    is_flat = part.sloped < 0.1 and part.levels <= 1
    carries = any(each.lift < 0.5 and each.height > 2.5 for each in load)
    return is_flat and (
        part.rise < 0.45 or (part.width > 2.9 and part.rise < (4.0 if carries and part.area > 300 else 1.9))
    )


def _is_water(part: Part, load: Sequence[Part]) -> bool:
    """A level sheet that other ground passes through, and on which nothing tall stands."""
    if part.sloped > 0.02 or (part.ground is not None and part.top - part.ground < 0.25) or part.plan < 0.6 * part.area:
        return False
    shores = {e for e in part.near if e.kind in WALKED and e.foot < part.top + 0.02 and e.top > part.top + 0.25}
    tall = (each for each in load if each.height > 2.5 and abs(each.lift) < 0.3 and each.plan < 400)
    if (part.height > 0.3 and part.support) or any(sum(e in shores for e in each.near) < 2 for each in tall):
        return False
    return any(each.plan > 40 for each in shores) and (part.ground is None or part.lift > 0.1)


def find_grounds(soup: Soup, parts: Sequence[Part]) -> None:
    """What is not water is GROUND for now, since the traffic on it is not yet known."""
    broad, grounds = list(filter(could_be_ground, parts)), list[Part]()
    _find_supports(soup, parts, broad, parts)
    loads = carried(parts)
    for part in sorted(broad, key=lambda each: -each.plan):
        if part.kind is None and _is_ground(part, loads[part]):
            part.kind = GROUND
            grounds.append(part)
    bearing = {each for each in broad if each.kind in (*WALKED, WATER, INTERIOR)}
    _find_supports(soup, parts, list(bearing), [each for each in parts if each.support and each.support not in bearing])
    loads = carried(parts)
    for part in [each for each in grounds if _is_water(each, loads[each]) or _is_in_a_basin(each)]:
        part.kind = WATER
    for part in (each for each in parts if each.kind is None and each.support):
        if part.height < 0.035 and part.lift < 0.1 and part.support.kind in WALKED:
            part.kind = MARKING


def breadth(soup: Soup, part: Part) -> float:
    """The width of a strip, however it winds."""
    if part.plan > 0.9 * part.area:
        return part.width
    corners = soup.corners[slice(*np.searchsorted(soup.parts, (part.number, part.number + 1)))]
    spans = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    upward = spans[:, 2] / (np.linalg.norm(spans, axis=1) + 1e-12)
    corners = corners[upward > 1 - LEVEL if (upward > 0.5).any() else slice(None)]
    ends = np.sort(np.stack([corners, corners[:, (1, 2, 0)]], axis=2)[..., :2] @ (1, 1j)).reshape(-1, 2)
    edges, uses = np.unique(ends.round(3), axis=0, return_counts=True)
    half = float(abs(edges[:, 0] - edges[:, 1])[uses == 1].sum()) / 2
    return (half - max(half * half - 4 * part.plan, 0.0) ** 0.5) / 2


def _surface(soup: Soup, part: Part, load: Sequence[Part], largest: float) -> int:
    wide = breadth(soup, part)
    is_strip = part.plan > 2.5 * wide * wide
    traffic = any(each.kind in (VEHICLE, MARKING) for each in load)
    is_built_on = any(each.kind in (FACADE, TOWER, COLUMN) for each in load)
    others = [each for each in part.near if each.kind in (*WALKED, WATER) and each is not part.support]
    is_flat = part.sloped < 0.02 and part.levels <= 1
    if not is_strip and not is_flat and part.plan > 100:
        return TERRAIN
    if part.support is None or part.support.kind == WATER:
        is_quay = part.height > 0.8 and any(each.kind == WATER for each in part.near)
        if is_flat and is_quay and (is_strip or part.plan < 0.9 * largest or part.support):
            return PAVEMENT
        if wide > WIDEST_ROAD or (not is_strip and part.plan > 0.5 * largest):
            kerbs = [each for each in load if each.kind in WALKED]
            is_street = len(kerbs) > 1 and all(each.rise > KERB for each in kerbs)
            return ROAD if traffic and is_flat and is_street else TERRAIN
    below = any(0.05 < each.top - part.top < 0.35 and each.sloped < 0.02 and each.height < 1 for each in others)
    above = any(part.top - each.top > 0.05 and each.sloped < 0.02 and each.kind != WATER for each in others)
    is_raised = is_flat and (
        above or (part.height > KERB and part.ground is not None and part.top - part.ground > KERB)
    )
    is_fenced_in = any(each.kind in (FACADE, TOWER) for each in part.near)
    traffic = any(each.kind == MARKING for each in load) or (traffic and (is_strip or not is_fenced_in))
    if is_built_on or wide < NARROWEST_ROAD or (is_raised and not (traffic and is_strip) and not (below and is_strip)):
        return PAVEMENT
    return ROAD if traffic or (is_strip and wide < WIDEST_ROAD) or (below and wide < WIDEST_ROAD) else PAVEMENT


def tell_surfaces(soup: Soup, parts: Sequence[Part]) -> None:
    loads, largest = carried(parts), max((each.plan for each in parts if each.kind in WALKED), default=0.0)
    unknown = [each for each in parts if each.kind == GROUND and not each.is_indoors]
    for part, kind in [(each, _surface(soup, each, loads[each], largest)) for each in unknown]:
        # A floor that is named so may be land, but is not taken for a road.
        part.kind = GROUND if part.is_named and kind != TERRAIN else kind
