"""Grows a tree from the outside in: first its clumps of leaves, and then the branches that fork to reach them.

So the crown has the outline of its species, and each branch is as thick as what it carries demands.
"""

from math import tau
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from .shapes import GOLDEN_ANGLE, UP, Floats, Indices, level, unit
from .species import Species

KNOTS = 28  # Along the trunk.
SUNK = 0.04  # The share of its height by which a trunk goes on below the ground, for slopes.
TAPER = 0.5  # A branch's radius goes with this power of the number of sprigs that it carries.


class Crown(NamedTuple):
    """A row for each sprig."""

    tips: Floats
    lobes: Indices
    outward: Floats  # From the middle of its lobe, and shorter than 1 inside that.


class Stems(NamedTuple):
    """A row for each point of each branch, from its base to its tip."""

    numbers: Indices
    points: Floats
    radii: Floats


class Skeleton(NamedTuple):
    trunk: Stems
    branches: Stems
    crown: Crown
    headings: Floats  # Of the twig that reaches each sprig.


def _means(groups: Indices, values: Floats) -> Floats:
    return np.stack([np.bincount(groups, column) for column in values.T], axis=1) / np.bincount(groups)[:, None]


def _spine(species: Species, dice: Generator) -> Floats:
    """The trunk's middle, at even steps from the ground to the top of the tree."""
    share, phases = np.linspace(0, 1, 64)[:, None], dice.uniform(0, tau, (2, 3))
    wander = np.sin(share * 7 + phases[0]) * 0.035 + np.sin(share * 17 + phases[1]) * 0.016
    wander += np.minimum(share, 0.6) * level(dice.uniform(0, tau, 1)) * 0.2
    return ((wander - wander[0]) * (1, 1, 0) * species.crooked + share * UP) * species.height


def _at_height(spine: Floats, heights: Floats) -> Floats:
    return np.stack([*(np.interp(heights, spine[:, 2], spine[:, axis]) for axis in (0, 1)), heights], axis=-1)


def _crown(species: Species, spine: Floats, dice: Generator) -> Crown:
    """Lobes are spread evenly over the outline, and a few lie inside it."""
    count, (wide, tall) = species.lobes, species.lobe
    share = np.linspace(0, 1, 60)
    radius = np.interp(share, np.linspace(0, 1, len(species.profile)), species.profile)
    height = (species.clear + share * (1 - species.clear)) * species.height
    areas = np.cumsum(np.hypot(np.gradient(radius), np.gradient(height)) * (radius + wide * 1.2 + species.sweep * 5))
    places = (np.arange(count) + dice.random(count)) / count * areas[-1]
    radius, height = np.interp(places, areas, radius), np.interp(places, areas, height)
    angles = np.arange(count) * GOLDEN_ANGLE + dice.normal(0, 0.35, count)
    lopsided = np.sin(angles + dice.uniform(0, tau) + height * (5 / species.height)) * 0.3
    radius *= 1 + species.ragged * (dice.uniform(-0.9, 0.5, count) + lopsided)
    radius *= np.where(dice.random(count) < 0.14, 0.6, 1.0)
    size = dice.uniform(0.65, 1.3, count) * np.clip(radius / wide * 0.7, 1.0 if species.limbs else 0.45, 1.0)
    semi = np.stack([np.maximum(wide * size, radius * species.sweep), wide * size, tall * size], axis=1)
    height += dice.normal(0, species.ragged * tall, count) - tall * 0.5
    weights = (semi[:, 0] * (semi[:, 1] + semi[:, 2])) ** 0.85
    lobes = np.arange(count).repeat(np.ceil(weights / weights.sum() * species.sprigs).astype(int))
    outward = unit(dice.normal(0, 1, (len(lobes), 3)) + (0.2, 0.0, 0.45)) * dice.random((len(lobes), 1)) ** 0.3
    along, aside, above = (outward * semi[lobes]).T
    reach = np.maximum(radius - semi[:, 0], 0.0)[lobes] + along
    above -= species.droop * (along + abs(aside))
    tips = _at_height(spine, height[lobes] + above) + level(angles[lobes]) * reach[:, None]
    tips += level(angles[lobes] + tau / 4) * aside[:, None]
    tips[:, 2] = np.maximum(tips[:, 2], species.height * 0.02)
    x, y, z = outward.T[..., None]
    return Crown(tips, lobes, level(angles[lobes]) * x + level(angles[lobes] + tau / 4) * y + UP * z)


def _limbs(species: Species, crown: Crown) -> Indices:
    """The limb that carries each sprig. Lobes that lie the same way from the fork share one."""
    if not species.limbs:
        return crown.lobes
    ways = unit(_means(crown.lobes, crown.tips) - UP * species.leader * species.height)
    middles = ways[np.linspace(0, len(ways) - 1, species.limbs).astype(int)]
    nearest = np.zeros(len(ways), np.intp)
    for _ in range(4):
        nearest = np.unique((ways @ middles.T).argmax(axis=1), return_inverse=True)[1]
        middles = unit(_means(nearest, ways))
    return nearest[crown.lobes]


def _radii(species: Species, shares: Floats) -> Floats:
    """Limbs that stand in for the trunk are stouter than their load demands."""
    return shares**TAPER * species.girth * (1 + np.minimum(shares * 3, 0.3) * (species.limbs > 0))


def _halves(groups: Indices, ways: Floats, dice: Generator) -> Indices:
    """0 or 1 for each sprig: its group parts across the way in which it is widest, into unequal halves."""
    spread = ways - _means(groups, ways)[groups]
    axis = dice.normal(0, 1, (groups.max() + 1, 3))
    for _ in range(3):  # Power iteration finds that way.
        axis = unit(_means(groups, spread * (spread * axis[groups]).sum(axis=1, keepdims=True)))
    side = (spread * axis[groups]).sum(axis=1, keepdims=True)
    limit = _means(groups, np.maximum(side, 0.0)) * dice.random((len(axis), 1))
    return (side > limit[groups]).ravel().astype(np.intp)


def _branches(species: Species, tips: Floats, groups: Indices, starts: Floats, dice: Generator) -> tuple[Stems, Floats]:
    """All forks of one order are made at once. The stronger half of a fork goes on as the same branch."""
    waiting, stems, arriving = np.arange(len(tips)), np.arange(len(starts)), np.zeros_like(tips)
    headings = unit(_means(groups, tips) - starts) + UP * (0.5 if species.limbs else 0.2)
    rows, made = [(stems, starts, np.bincount(groups) * 1.3)], len(stems)
    while len(waiting):
        counts, gaps = np.bincount(groups), tips[waiting] - starts[groups]
        toward, nearest = _means(groups, gaps), np.full(len(counts), np.inf)
        np.minimum.at(nearest, groups, np.linalg.norm(gaps, axis=1))
        reach = np.linalg.norm(toward, axis=1)
        step = np.minimum(reach * dice.uniform(0.22, 0.42, len(counts)), nearest * 0.7 + reach * 0.05)
        headings = unit(unit(toward) + unit(headings) * 0.6 + dice.normal(0, species.crooked * 0.45, toward.shape))
        is_twig = counts == 1
        ends = starts + np.where(is_twig[:, None], toward, headings * step[:, None])
        rows.append((stems, ends, np.where(is_twig, 0.2, counts)))
        done = is_twig[groups]
        arriving[waiting[done]] = unit(gaps[done])
        halves = _halves(groups, unit(tips[waiting] - ends[groups] + dice.normal(0, 1e-3, gaps.shape)), dice)
        waiting, keys = waiting[~done], (groups * 2 + halves)[~done]
        keys, groups, shares = np.unique(keys, return_inverse=True, return_counts=True)
        parents = keys // 2
        is_side = shares * 2 + keys % 2 <= counts[parents]
        stems = np.where(is_side, made + np.cumsum(is_side) - 1, stems[parents])
        starts, headings, made = ends[parents], headings[parents], made + is_side.sum()
        rows.append((stems[is_side], starts[is_side], shares[is_side] * 1.0))
    numbers, points, loads = map(np.concatenate, zip(*rows, strict=True))
    order = np.argsort(numbers, kind="stable")
    return Stems(numbers[order], points[order], _radii(species, loads[order] / len(tips))), arriving


def grown(species: Species, dice: Generator) -> Skeleton:
    spine = _spine(species, dice)
    crown = _crown(species, spine, dice)
    limbs = _limbs(species, crown)
    middles = _means(limbs, crown.tips)
    reach = np.linalg.norm(middles - _at_height(spine, middles[:, 2]), axis=1)
    top, lowest = species.leader * species.height, species.lowest * species.height
    forks = np.minimum(middles[:, 2] - reach * species.rise, top)
    forks = np.maximum(forks, lowest + dice.random(len(forks)) * (top - lowest) * 0.08)
    # The knots crowd toward the foot, where the trunk flares.
    heights = np.linspace(0, 1, KNOTS) ** 1.7 * (forks.max() + SUNK * species.height) - SUNK * species.height
    carried = np.clip((forks - heights[:, None]) / (species.girth * 2.5) + 1, 0, 1) @ np.bincount(limbs) / len(limbs)
    radii = carried**TAPER * species.girth * (1 - 0.12 * heights / heights[-1])
    radii[-1] *= 0.6
    trunk = Stems(np.zeros(KNOTS, np.intp), _at_height(spine, heights), radii)
    branches, headings = _branches(species, crown.tips, limbs, _at_height(spine, forks - radii[-1]), dice)
    return Skeleton(trunk, branches, crown, headings)
