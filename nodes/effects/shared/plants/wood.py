"""The mesh of a tree's trunk and branches."""

from math import tau

import numpy as np
from numpy.random import Generator

from ....surface.limbs import SLENDER
from .branching import Skeleton, Stems
from .shapes import UP, Floats, Shape, level
from .species import Species

GAME_TRIANGLES = 900
# For each level of detail: the trunk's sides, and for ever thinner branches, down to a share of the trunk's radius,
# their sides and how often their segments are halved.
_TRUNK_SIDES = (7, 16, 48)
_BRANCHES = (
    ((0.3, 4, 0), (0.0, 3, 0)),
    ((0.25, 6, 1), (0.055, 3, 0)),
    ((0.25, 12, 2), (0.09, 5, 1), (0.0, 3, 0)),
)
_WHITE = (1.0, 1.0, 1.0, 0.0)


def _picked(stems: Stems, chosen: np.ndarray) -> Stems:
    return Stems._make(column[chosen] for column in stems)


def _halved(stems: Stems, crooked: float, dice: Generator) -> Stems:
    """With a point in the middle of each segment. The old points stay, since other branches start there."""
    numbers, points, radii = stems
    first = np.flatnonzero(numbers[1:] == numbers[:-1])
    before, after = (np.clip(first + step, 0, len(numbers) - 1) for step in (-1, 2))
    before = np.where(numbers[before] == numbers[first], before, first)
    after = np.where(numbers[after] == numbers[first], after, first + 1)
    middles = (points[first] + points[first + 1]) * 0.5625 - (points[before] + points[after]) * 0.0625
    lengths = np.linalg.norm(points[first + 1] - points[first], axis=1, keepdims=True)
    middles += dice.normal(0, crooked * 0.11, middles.shape) * lengths
    new = (numbers[first], middles, radii[first] * 0.4 + radii[first + 1] * 0.6)
    return Stems._make(np.insert(old, first + 1, more, axis=0) for old, more in zip(stems, new, strict=True))


def _girths(species: Species, trunk: Stems, sides: int, dice: Generator) -> Floats:
    """The radius of each side of each ring. The foot flares into buttresses, whose ribs wind on up the trunk."""
    above = np.maximum(trunk.points[:, 2:], 0.0) / species.girth
    angles, phases = np.arange(sides) * tau / sides + above * species.crooked * 0.25, dice.uniform(0, tau, 4)
    ribs = 1 - abs(np.sin(angles * 3.5 + np.sin(angles * 2 + phases[0]) * 0.9 + phases[1]))
    ribs *= 1 + 0.4 * np.sin(angles * 3 + phases[2] + above * 0.5)
    foot = np.exp(-above / (0.7 + species.flare * 0.8)) * species.flare
    burls = np.sin(above * 1.9 + phases[3] + np.sin(angles * 2) * 2) * species.crooked * 0.09
    return trunk.radii[:, None] * (1 + foot * (0.45 + ribs * 0.8) + (ribs - 0.3) * species.flutes * 0.6 + burls)


def _knees(species: Species, shape: Shape, detail: int, dice: Generator) -> Floats:
    """The stumps that a swamp tree's roots send up around it."""
    count = 4 + 3 * detail
    radii, heights = np.array(((0.4, 0.19, 0.11, 0.08, 0.01), (-0.8, 0.05, 0.55, 0.93, 1.0)))
    feet = level(dice.uniform(0, tau, (count, 1))) * dice.uniform(3.6, 6.5, (count, 1, 1)) * species.girth
    tall = dice.uniform(0.2, 0.6, (count, 1, 1))
    points = feet + (UP + dice.normal(0, 0.1, (count, 1, 3))) * heights[:, None] * tall
    widths = (radii[:, None] * (tall + 0.4)).reshape(-1, 1)
    return shape.tubes(points.reshape(-1, 3), np.arange(count).repeat(5), widths, 3 + 3 * detail, _WHITE)


def wood(species: Species, skeleton: Skeleton, detail: int, dice: Generator) -> tuple[Shape, Floats]:
    """The mesh, and for each vertex the measure that the bark follows."""
    shape, trunk, branches = Shape(), skeleton.trunk, skeleton.branches
    trunk = trunk if detail else _picked(trunk, np.arange(0, len(trunk.radii), 3))
    sides = _TRUNK_SIDES[detail]
    piths = [shape.tubes(trunk.points, trunk.numbers, _girths(species, trunk, sides, dice), sides, _WHITE)]
    if species.moss:
        piths.append(_knees(species, shape, detail, dice))
    bases = np.zeros(branches.numbers.max() + 1)
    np.maximum.at(bases, branches.numbers, branches.radii / species.girth)
    if not detail:  # The thickest parts, as far as the budget goes.
        spare = (GAME_TRIANGLES - len(shape.triangles())) // 7
        branches = _picked(branches, np.sort(np.argsort(-branches.radii, kind="stable")[:spare]))
    thickest = np.inf
    for thinnest, sides, halvings in _BRANCHES[detail]:
        own = bases[branches.numbers]
        stems, thickest = _picked(branches, (own > thinnest) & (own <= thickest)), thinnest
        stems = _picked(stems, np.bincount(stems.numbers)[stems.numbers] > 1)
        for _ in range(halvings):
            stems = _halved(stems, species.crooked, dice)
        if len(stems.numbers):
            piths.append(shape.tubes(stems.points, stems.numbers, stems.radii[:, None], sides, _WHITE))
    pith = np.concatenate(piths)
    return shape, (np.concatenate(shape.points) - pith) * SLENDER + pith + 1.0
