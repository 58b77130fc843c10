"""Tells vehicles, trees, lamp posts, signs, columns and props, each of which may be made of several parts."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ..names import (
    BEAM,
    BOLLARD,
    CLIFF,
    COLUMN,
    FACADE,
    LAMP,
    METAL,
    PROP,
    SHRUB,
    SIGN,
    STONEWORK,
    TABLE,
    TEXTILE,
    TOWER,
    TREE,
    TYRE,
    VEHICLE,
    WALL,
    WATER,
)
from .parts import Part


def _free(parts: Iterable[Part]) -> list[Part]:
    return [each for each in parts if each.kind is None]


def _give(kind: int, whole: Part, *others: Part) -> None:
    for part in (whole, *others):
        part.kind, part.whole = kind, whole


def _is_wheel(part: Part) -> bool:
    is_disc = abs(part.length - part.height) < 0.12 * part.height and part.width < 0.85 * part.length
    return is_disc and 0.3 < part.height < 2.4 and part.sloped > 0.05 and part.overhung > 0.05 and part.lift < 0.3


def _is_car_sized(part: Part) -> bool:
    return 3.2 < part.length < 6.2 and 1.45 < part.width < 2.3 and part.roundness < 0.4 and part.lift < 0.6


def _is_raised(part: Part, body: Part) -> bool:
    return part.lift > 0.2 or part.foot > body.foot + 0.3


def find_vehicles(parts: Sequence[Part]) -> None:
    """A body with wheels, or of a car's size and with a cabin. One that is named so is sorted out too."""
    bodies = (
        each for each in parts if each.kind in (None, VEHICLE) and 1.5 < each.length < 19 and 0.8 < each.width < 3.3
    )
    for body in sorted(bodies, key=lambda each: (-each.length, each.foot)):
        if body.whole:
            continue
        beside = [each for each in body.near if each.kind in (None, VEHICLE, TYRE) and not each.whole]
        wheels = [each for each in beside if _is_wheel(each)]
        rest = [e for e in beside if e not in wheels and e.length < body.length and e.width < body.width + 0.6]
        rest = [
            each for each in rest if each.foot > body.foot - 0.4 and (_is_raised(each, body) or each.kind == VEHICLE)
        ]
        has_cabin = any(e.width > 0.6 * body.width and e.top > body.top + 0.3 and e.height < 1.2 for e in rest)
        is_shaped = body.sloped > 0.04 and 1.0 < body.height < 2.6 and body.lean < 0.95
        is_bus = 7.5 < body.length < 14 and 2.1 < body.width < 2.8 and 2.2 < body.height < 3.6 and 0.2 < body.lift < 0.6
        if len(wheels) >= 2 or body.kind == VEHICLE or is_bus or (_is_car_sized(body) and (has_cabin or is_shaped)):
            # A lorry's cab only nearly touches its load, and has wheels of its own.
            cabs = [e for e in rest if e.width > 0.6 * body.width]
            wheels += [e for cab in cabs for e in _free(cab.near) if _is_wheel(e)]
            rest += [e for wheel in wheels for e in _free(wheel.near) if e.lift > 0.2 and e.length < body.length]
            _give(VEHICLE, body, *rest, *wheels)
            for wheel in wheels:
                wheel.kind = TYRE


def is_car(body: Part, parts: Sequence[Part]) -> bool:
    """A tractor, a cart or a trailer keeps its own shape."""
    wheels = [each.height for each in parts if each.kind == TYRE]
    tall = max(each.top for each in (body, *parts)) - min(each.foot for each in (body, *parts))
    return body.is_named or (body.length > 3.3 and tall > 1.05 and max(wheels, default=0) < 1.25)


def _is_blob(part: Part) -> bool:
    return part.roundness > 0.45 and part.sloped > 0.2 and part.width > 0.55 * part.length


def _trunks(crown: Part) -> list[Part]:
    thin = (
        e for e in crown.near if e.kind in (None, TREE) and e.length < max(0.42 * crown.width, 0.3) and e.length < 2.5
    )
    return [
        each
        for each in thin
        if each.foot < crown.foot - 0.1 and each.height > each.width and each.gap(crown) < 0.3 * crown.width
    ]


def _is_crown(part: Part) -> bool:
    if not 1.0 < part.width < 30 or part.is_indoors:
        return False
    if any(
        e.width > 0.5 * part.width and e.upright > 0.35 and e.foot < part.foot - 1 and e.covers(part) for e in part.near
    ):
        return False  # It is a spire or a dome.
    if trunks := _trunks(part):
        is_block = len(trunks) == 1 and part.height > 0.55 * part.length and part.width > 0.7 * part.length
        return is_block or (_is_blob(part) and (len(trunks) < 3 or part.height > 0.5 * part.width))
    is_spire = part.height > 1.3 * part.length and part.height > 2 and part.upright < 0.85 and part.level < 0.02
    is_cone = part.height > 1.8 * part.length and part.height > 2 and part.level < 0.005
    return part.roundness > 0.6 and part.lean < 0.5 and part.lift < 0.8 and (is_spire or is_cone)


def find_trees(parts: Sequence[Part]) -> None:
    for crown in sorted(filter(_is_crown, _free(parts)), key=lambda each: -each.width):
        whole, waiting = crown.whole or crown, [crown]
        while waiting:
            _give(TREE, whole, part := waiting.pop(), *_free(_trunks(part)))
            clumps = (
                e for e in _free(part.near) if _is_blob(e) and e.lift > 0.5 and 0.8 < e.width <= whole.width * 1.2
            )
            waiting += (each for each in clumps if each.gap(whole) < 0.6 * whole.width and not _free(_trunks(each)))


def find_strands(parts: Sequence[Part]) -> None:
    """Moss and creepers that hang from a crown."""
    for crown in (each for each in parts if each.kind == TREE and each.width > 3):
        for part in (e for e in _free(crown.near) if e.lift > 1.5 and e.foot < crown.foot and e.length < e.height):
            part.kind, part.whole = TREE, crown.whole


def find_snags(parts: Sequence[Part]) -> None:
    """A tree without a crown is a round trunk that has slanting limbs, and carries nothing."""
    for trunk in (e for e in _free(parts) if e.height > max(3.0, 3.5 * e.length) and e.roundness > 0.3 and e.lift < 0):
        above = [each for each in trunk.near if each.foot > trunk.foot - trunk.lift + 1]
        limbs = [e for e in _free(above) if e.width < trunk.width and e.height > 0.5 * e.length > 1.5 * e.width]
        if limbs and len(limbs) == len(above) and trunk.width > 0.2 and not trunk.is_indoors:
            _give(TREE, trunk, *limbs)


def _is_post(part: Part) -> bool:
    is_slim = part.height > 2.4 * part.length or (
        part.thickness < 0.3 and part.width < 0.5 and part.height > 1.6 * part.length
    )
    return is_slim and part.height > 1.3 and part.length < 3.2 and part.upright > 0.45


def _heads(post: Part) -> list[Part]:
    """The small things on its upper half, and on those."""

    def fits(part: Part) -> bool:
        return (
            part.kind in (None, SIGN, LAMP)
            and part.foot > post.foot + 0.4 * post.height
            and part.width < 1.0
            and part.length < 7
            and part.height < 3.5
        )

    first = list(filter(fits, post.near))
    return list(
        dict.fromkeys([*first, *(each for head in first for each in head.near if each is not post and fits(each))])
    )


def _is_board(part: Part) -> bool:
    return (
        part.width < min(0.45, 0.3 * part.length) and part.height > max(2.4 * part.width, 0.25) and part.upright > 0.6
    )


def _tell_post(post: Part) -> None:
    heads = _heads(post)
    loads = (e for each in (post, *heads) for e in each.near if post.top - 0.5 < e.foot < each.top + 0.1)
    carries = any(e.area > 2.0 and e.covers(post, 0.2) for e in loads)
    is_stout = min(post.width, 2 * post.thickness) > max(0.24, post.height / 30)
    is_lit = any(each.top > post.top - 0.2 and not (each.is_text or _is_board(each)) for each in heads)
    if is_lit and post.height > 4.5:  # A street lamp may have a sign on it too.
        heads = [each for each in heads if not (each.is_text or _is_board(each))]
    if any(each.is_text or _is_board(each) for each in heads) and not (carries and is_stout):
        _give(SIGN, post, *_free(heads))
    elif carries or (is_stout and (post.height > 1.9 or post.width > 0.55) and not (heads and post.width < 0.36)):
        ends = (
            e
            for e in _free(post.near)
            if e.gap(post) < 0.2 * post.width and e.length < 2.6 * post.length and e.height < 1.5 * post.length
        )
        _give(COLUMN, post, *ends)
    elif post.height > 2.2 and (heads or post.length > 2.5 * post.thickness + 0.1):
        _give(LAMP, post, *_free(heads))
    elif post.height > 2.2:
        post.kind = METAL


def find_posts(parts: Sequence[Part]) -> None:
    for part in _free(parts):
        is_chimney = part.lift > 1.0 and any(each.area > 8 and each.foot < part.foot < each.top for each in part.near)
        if part.kind is not None or not _is_post(part) or is_chimney:
            continue
        walls = (e for e in part.near if e.kind in (None, FACADE, TOWER) and e.length > 3 and e.foot < part.foot + 0.5)
        if _is_board(part) and part.lift > 1.7 and not part.is_indoors:
            part.kind = SIGN
        elif part.fullness < 0.4 and part.roundness > 0.5 and part.height < 2.5:
            part.kind = SHRUB  # A spike stands for reeds.
        elif part.roundness < 0.3 and part.width > 0.5 and any(each.top > part.top + 0.3 for each in walls):
            part.kind = WALL  # It is a buttress.
        elif part.lift > 1.7 and part.width < 0.2:
            part.kind = METAL
        else:
            _tell_post(part)
    for part in _free(parts):
        is_drum = part.roundness > 0.6 and part.upright > 0.6 and part.lift < 0.3
        has_fallen = (
            part.sloped > 0.15 and part.overhung > 0.15 and 0.6 < part.width < 1.8 and part.length > 2.5 * part.width
        )
        if (is_drum and 0.7 < part.width < 2.3 and part.height > 1.45 * part.width and part.height > 1.4) or (
            has_fallen and part.lift < 0.3
        ):
            part.kind = COLUMN
        elif part.is_text or (_is_board(part) and part.lift > 1.7 and part.length < 14 and not part.is_indoors):
            part.kind = SIGN


def find_props(parts: Sequence[Part]) -> None:
    for part in (each for each in sorted(_free(parts), key=lambda each: each.foot) if each.kind is None):
        is_held = part.lift < 0.35 or any(
            each.kind in (PROP, TABLE) or ((part.is_indoors or part.lift < 1.8) and abs(each.top - part.foot) < 0.05)
            for each in part.near
        )
        is_small = part.length < (7.0 if part.is_indoors or part.width < 0.9 else 3.6) and part.rise < 2.8
        if part.is_bar and not is_held and not part.is_indoors:
            part.kind = BEAM
        elif part.support and part.support.kind == WATER:
            part.kind = PROP if part.length < 1.5 else None
        elif part.is_tumbled and part.lift < 0.1 and part.roundness < 0.6 and not part.is_indoors:
            part.kind = STONEWORK
        elif _is_blob(part) and part.overhung > 0.1 and part.width > 0.6 and part.lift < 0.3 and not part.is_indoors:
            part.kind = CLIFF if part.lumpiness > 0.045 else TREE if part.rise > 3.5 else SHRUB
        elif is_small and (is_held or part.is_indoors):
            is_stake = part.roundness > 0.5 and part.width < 0.5 and 1.3 * part.width < part.rise < 1.3
            if (
                is_stake
                and part.lift < 0.1
                and not part.is_indoors
                and all(e.width < 0.7 or e.foot < part.foot for e in part.near)
            ):
                _give(BOLLARD, part, *(each for each in _free(part.near) if each.length < 0.7))
                continue
            is_top = 0.6 < part.height + part.lift < 1.2 and part.width > 0.55 and part.level > 0.12
            part.kind = (
                TABLE if is_top and (part.height < 0.2 or part.length > 1.8 * part.width or part.levels > 1) else PROP
            )


def _is_headstone(part: Part) -> bool:
    return 0.4 < part.length < 1.1 and part.width < 0.6 * part.length and 0.6 < part.rise < 1.6 and part.lift < 0.02


def find_ruins(parts: Sequence[Part]) -> None:
    """The stumps and bases of columns and buttresses, which have the footprints of whole ones, and their rubble."""
    whole = [each for each in parts if each.kind in (COLUMN, WALL) and each.width > 0.4]
    tallest = {each.footprint: each for each in sorted(whole, key=lambda each: each.height)}
    counts, girths = Counter(each.footprint for each in whole), {e.footprint[1] for e in whole if e.roundness > 0.5}
    for part in (each for each in parts if not (each.is_named or each.is_indoors)):
        kin, is_lying = tallest.get(part.footprint), part.sloped > 0.15 and part.overhung > 0.15
        if part.kind == COLUMN and is_lying and not girths:
            part.kind = BEAM  # It is a log.
        elif part.kind == COLUMN and kin and all(each.foot < part.top - 0.5 for each in part.near):
            part.is_broken = part.height < 0.7 * kin.height
        elif part.kind in (PROP, TABLE, STONEWORK) and is_lying and part.footprint[1] in girths:
            part.kind, part.is_broken = COLUMN, True
        elif (
            part.kind in (PROP, TABLE)
            and kin
            and counts[part.footprint] > 1
            and not 0.9 < part.height / part.width < 1.1
        ):
            part.kind, part.is_broken = kin.kind, True
    if len(fallen := [each for each in parts if each.kind == STONEWORK and each.is_tumbled][:200]) > 4:
        sunk = (each for each in parts if each.kind == PROP and not each.is_named and each.lift < -0.06)
        for part in (each for each in sunk if any(each.gap(stone) < 8 for stone in fallen)):
            part.kind = STONEWORK


def find_graves(parts: Sequence[Part]) -> None:
    props = [each for each in parts if each.kind in (PROP, TABLE) and not (each.is_named or each.is_indoors)]
    graves = [each for each in props if _is_headstone(each) and all(e.height < 0.55 or e.plan > 6 for e in each.near)]
    if len(graves) > 4:
        low = (each for each in props if each.width < 0.3 or (each.height < 1.0 and each.length > 1.5))
        for part in (*graves, *(each for each in low if any(each.gap(grave) < 7 for grave in graves[:200]))):
            part.kind = STONEWORK


def find_textiles(parts: Sequence[Part]) -> None:
    """A rug, and the mattress and pillows of a bed."""
    for part in (each for each in parts if each.kind == PROP and each.is_indoors and not each.is_named):
        is_bed = 1.75 < part.length < 2.3 and 0.8 < part.width < 2.0 and 0.12 < part.height < 0.45 and part.lift > 0.15
        if part.height < 0.04 and part.lift < 0.03 and part.width > 0.6:
            part.kind = TEXTILE
        elif is_bed and part.lift + part.height < 0.72:
            _give(TEXTILE, part, *(e for e in part.near if e.kind == PROP and e.foot > part.top - 0.08))
