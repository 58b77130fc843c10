"""Tells decks and their piles, boats, and fences."""

from collections import Counter
from collections.abc import Sequence

from ..names import BEAM, BOAT, DECK, FENCE, GROUND, WATER
from .parts import Part

FEWEST_PLANKS = 6


def _is_afloat(part: Part) -> bool:
    return part.support is not None and part.support.kind == WATER


def _is_stake(part: Part) -> bool:
    return part.length < 0.65 and part.height > 2.5 * part.length and part.upright > 0.8


def _is_plank(part: Part) -> bool:
    is_board = 0.8 < part.length < 7 and 0.13 < part.width < 0.6 and part.depth < min(0.16, 0.6 * part.width)
    return is_board and part.height < 0.3 and (_is_afloat(part) or 0.12 < part.lift < 1.9)


def _is_platform(part: Part) -> bool:
    """A slab over water, or one on stakes that is too large for a table and too low for a roof."""
    if part.plan < 4.5 or part.width < 0.8 or part.depth > 0.45 or part.height > 0.2 * part.length or part.lift < 0.12:
        return False
    stakes = sum(_is_stake(each) and each.foot < part.foot - 0.15 for each in part.near)
    is_loaded = any(abs(each.foot - part.top) < 0.1 and each.height > 2 and each.plan > 4 for each in part.near)
    return part.lift < 2.6 if _is_afloat(part) and not stakes else stakes >= 3 and (part.lift < 1.9 or is_loaded)


def find_decks(parts: Sequence[Part]) -> None:
    """What stands on a deck has that for its ground from here on."""
    free = [each for each in parts if each.kind is None and not each.is_indoors]
    planks = {each: (round(each.length, 1), round(each.width, 1), round(each.top)) for each in filter(_is_plank, free)}
    counts = Counter(planks.values())
    # The treads of a stair and the slats of benches are alike too, but lie at a seat's height or at many.
    decks = [e for e, size in planks.items() if counts[size] >= FEWEST_PLANKS and (_is_afloat(e) or e.lift < 0.33)]
    sizes = {planks[each] for each in decks if _is_afloat(each)}
    decks = [*{*decks, *(each for each, size in planks.items() if size in sizes)}, *filter(_is_platform, free)]
    for part in decks:
        part.kind = DECK
    for deck in (each for each in parts if each.kind == DECK):
        for other in (each for each in deck.near if each.kind is None):
            if other.foot > deck.top - 0.1:
                other.support, other.ground = deck, deck.top
            elif other.is_bar or (_is_stake(other) and other.top < deck.top + 1.9):
                other.kind = BEAM
    for part in (each for each in free if each.kind is None and _is_afloat(each)):
        if _is_stake(part) and part.lift < 0 and part.rise < 3.5 and part.fullness > 0.4 and not _is_trunk(part):
            part.kind = BEAM


def _is_trunk(part: Part) -> bool:
    return any(each.width > 1.5 and each.roundness > 0.45 and each.top > part.top for each in part.near)


def _is_hull(part: Part) -> bool:
    """It has a bow. A box is a pontoon."""
    is_sized = 2.2 < part.length < 45 and part.width > 0.7 and part.length > 1.9 * part.width
    return is_sized and part.lift < 0.15 and part.height < 1.3 * part.width and 0.5 < part.plan / part.area < 0.95


def find_boats(parts: Sequence[Part]) -> None:
    for hull in (each for each in parts if each.kind in (None, GROUND) and not each.is_named):
        if _is_afloat(hull) and _is_hull(hull) and hull.level > 0.15:
            hull.kind = BOAT
    for hull in [each for each in parts if each.kind == BOAT and each.lift < 0.15]:
        for other in (e for e in hull.near if e.kind is None and e.foot > hull.foot and hull.covers(e)):
            other.kind, other.whole = BOAT if other.height > 1.2 and other.width > 0.8 else BEAM, hull


def find_fences(parts: Sequence[Part]) -> None:
    """Rails between stakes, and the stakes."""

    def is_post(part: Part) -> bool:
        return part.kind in (None, FENCE) and _is_stake(part) and 0.6 < part.rise < 2.3 and part.lift < 0.2

    for rail in (each for each in parts if each.kind is None and each.is_bar and not each.is_indoors):
        if rail.width < 0.25 and rail.lift < 1.9 and len(posts := list(filter(is_post, rail.near))) >= 2:
            for part in (rail, *posts):
                part.kind = FENCE
    for post in [each for each in parts if each.kind == FENCE]:
        for other in (each for each in post.near if each.kind is None and each.width < 0.25):
            if other.is_bar or (_is_stake(other) and other.rise < 2.3):
                other.kind = FENCE
