"""Models a tree or a shrub: its wood, its kinds of sprig, and the buds that say where each sprig goes."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from .....core.parameters import linear
from .branching import Skeleton, grown
from .cards import Cards, bunch, cards
from .shapes import UP, Floats, Indices, Shape, unit
from .species import Species, Sprig
from .sprigs import AHEAD, beard, sprig
from .wood import wood

KINDS = 3  # Of sprig. The last bears the flowers, and moss comes after it.
GAME_CARDS = 1000


class Buds(NamedTuple):
    """A row for each sprig."""

    points: Floats
    axes: Floats  # As long as the factor by which it is scaled.
    ups: Floats
    kinds: Indices
    dyes: Floats


class Foliage(NamedTuple):
    sprigs: list[Shape]
    cards: Cards | None  # At the game level, the sprigs are these.


class Tree(NamedTuple):
    wood: Shape
    limb: Floats
    foliage: Foliage
    buds: Buds


def foliage(kind: Sprig, detail: int, dye: Floats, season: str, dice: Generator, moss: bool = False) -> Foliage:
    in_leaf, in_flower = season != "bare", season == "in-leaf"
    sprigs = [sprig(kind, detail or 2, dice, in_leaf, in_flower and n == KINDS - 1) for n in range(KINDS)]
    if detail:
        return Foliage(sprigs + [beard(detail, dice)] * moss, None)
    bunches = [bunch(sprigs[:2], kind.length, dice), bunch(sprigs[1:], kind.length, dice)]
    made = cards(bunches + [beard(0, dice)] * moss, dye)
    return Foliage(made.shapes, made)


def _dyes(species: Species, skeleton: Skeleton, season: str, dice: Generator) -> Floats:
    """Each lobe has its own shade. Leaves are younger toward its outside, and turn sooner there."""
    _, lobes, outward = skeleton.crown
    exposed = (outward * unit(outward + UP * 0.8)).sum(axis=1).clip(0, 1)
    share = exposed * 0.55 + dice.normal(0.1, 0.17, species.lobes)[lobes] + dice.normal(0, 0.1, len(lobes))
    colors = np.array([linear(each) for each in (season == "autumn" and species.autumn) or species.greens])
    dyes = np.stack([np.interp(share, np.linspace(0, 1, len(colors)), column) for column in colors.T], axis=1)
    return dyes * (0.78 + exposed[:, None] * 0.34)


def _buds(species: Species, skeleton: Skeleton, season: str, dice: Generator) -> Buds:
    tips, _, outward = skeleton.crown
    count, away = len(tips), unit(tips * (1, 1, 0))
    axes = skeleton.headings * 0.6 + outward * 0.5 + away * species.sweep * 3 + UP * species.upright
    axes = unit(axes + dice.normal(0, 0.2, tips.shape)) * dice.uniform(0.75, 1.2, (count, 1))
    if not species.limbs:  # The shoots at the top of a spire are young and short.
        axes *= np.clip((1.02 - tips[:, 2:] / species.height) * 5 + 0.45, 0.45, 1.0)
    ups = UP + unit(outward) * 0.8 + away * 0.8 + dice.normal(0, 0.25, tips.shape)
    buds = Buds(tips, axes, ups, dice.integers(KINDS, size=count), _dyes(species, skeleton, season, dice))
    if season == "autumn" and species.autumn:
        return _some(buds, dice.permutation(count)[: count * 4 // 5])
    return buds


def _some(buds: Buds, chosen: Indices) -> Buds:
    return Buds._make(column[chosen] for column in buds)


def _carded(species: Species, buds: Buds, count: int, dice: Generator) -> Buds:
    """Fewer and larger. A card starts further back, so that it ends where its sprig did."""
    buds = _some(buds, dice.permutation(len(buds.points))[:count])
    axes, length = buds.axes * 0.85, species.sprig.length
    ups = unit(buds.ups) + dice.normal(0, 0.5, axes.shape)
    return buds._replace(points=buds.points - axes * length * 0.6, axes=axes, ups=ups, kinds=buds.kinds % 2)


def _beards(species: Species, skeleton: Skeleton, kind: int, dice: Generator) -> Buds:
    """They hang from the thinner boughs, and mostly from the low ones."""
    _, points, radii = skeleton.branches
    weights = (radii > species.girth * 0.05) * (1.05 - points[:, 2] / species.height).clip(0) ** 1.5
    places = points[dice.choice(len(points), species.moss, p=weights / weights.sum())]
    lengths = (0.7 + dice.random((species.moss, 1)) ** 2 * 2.3) * -UP
    ups = dice.normal(0, 1, places.shape) + AHEAD * 0.01
    return Buds(places, lengths, ups, np.full(species.moss, kind), np.ones_like(places))


def tree(species: Species, season: str, detail: int, seed: int) -> Tree:
    """The same seed gives the same tree in every season and at every level."""
    growth, dice = np.random.default_rng([seed, 0]), np.random.default_rng([seed, 1])
    skeleton = grown(species, growth)
    beards = _beards(species, skeleton, KINDS if detail else 2, growth)
    buds = _buds(species, skeleton, season, growth)
    if not detail:
        buds = _carded(species, buds, min(GAME_CARDS - species.moss, species.sprigs // 2), dice)
    shape, limb = wood(species, skeleton, detail, dice)
    leaves = foliage(species.sprig, detail, buds.dyes.mean(axis=0), season, dice, species.moss > 0)
    return Tree(shape, limb, leaves, Buds(*map(np.concatenate, zip(buds, beards, strict=True))))
