"""The leafy twigs that crowns, hedges and ivy are made of, and the beards of hanging moss."""

from math import pi, tau

import numpy as np
from numpy.random import Generator

from .....core.parameters import linear
from .shapes import DIAMOND, GOLDEN_ANGLE, UP, Floats, Shape, dyed, fixed, unit
from .species import OVAL, Sprig

TWIG, MOSS = fixed(linear("#51473a")), np.array(linear("#8f9580"))
AHEAD = np.array((0.0, 1.0, 0.0))


def _turned_off(axes: Floats, angles: Floats, turns: Floats, flatness: float) -> Floats:
    """Directions that leave each axis at an angle, and go round it or to its left and right by turns."""
    aside = unit(np.cross(axes, UP))
    around = turns[..., None] * (GOLDEN_ANGLE + (pi - GOLDEN_ANGLE) * (flatness > 0.6))
    away = unit(aside * np.cos(around) + np.cross(aside, axes) * np.sin(around) * (1 - flatness))
    return axes * np.cos(angles)[..., None] + away * np.sin(angles)[..., None]


def sprig(kind: Sprig, detail: int, dice: Generator, in_leaf: bool = True, in_flower: bool = False) -> Shape:
    """Below the full detail it has half as many leaves, which are larger and plainer."""
    shape, order = Shape(), np.arange(kind.shoots)
    starts = np.minimum(order, 1) * (order / kind.shoots * 0.7)
    angles = np.minimum(order, 1) * kind.fan * dice.uniform(0.7, 1.2, kind.shoots)
    ways = unit(_turned_off(AHEAD[None], angles, order * 1.0, kind.flatness) + dice.normal(0, 0.08, (kind.shoots, 3)))
    spans = ways * ((1 - starts) * np.where(order, dice.uniform(0.6, 0.85, kind.shoots), 1.0) * kind.length)[:, None]
    bases = AHEAD * starts[:, None] * kind.length
    if not in_leaf:
        forks = bases + spans * dice.uniform(0.3, 0.6, (kind.shoots, 1))
        bases, spans = (
            np.vstack([bases, forks]),
            np.vstack([spans, spans * 0.6 + dice.normal(0, 0.16, spans.shape) * kind.length]),
        )
    if not in_leaf or (detail == 2 and kind.bare > 0.05):
        shape.stalks(np.stack([bases, bases + spans], axis=1), np.array((0.009, 0.004)) * kind.length, TWIG)
    if not in_leaf:
        return shape
    each = kind.leaves if detail == 2 else (kind.leaves + 1) // 2
    shoot, place = order.repeat(each), np.tile(np.arange(each), kind.shoots)
    count, along = len(shoot), 1 - (place + dice.random(len(shoot)) * 0.6) / each * (1 - kind.bare)
    # The leaves at the end of a shoot point ahead.
    splay = kind.splay * dice.uniform(0.7, 1.25, count) * np.minimum(place * 0.45 + 0.25, 1.0)
    axes = unit(_turned_off(ways[shoot], splay, place + shoot * 1.0, kind.flatness) + dice.normal(0, 0.12, (count, 3)))
    axes *= dice.uniform(0.65, 1.15, (count, 1)) * kind.leaf_length * (1.0 if detail == 2 else 1.2)
    normals = UP + dice.normal(0, 0.75 - kind.flatness * 0.55, (count, 3))
    pale = (dice.random(count) * (0.4 + along * 0.6))[:, None] ** 1.5
    tones = (1 + pale * (np.array(kind.underside) - 1)) * dice.uniform(0.75, 1.15, (count, 1))
    outline = kind.outline if detail == 2 else kind.outline and DIAMOND
    roots = bases[shoot] + spans[shoot] * along[:, None]
    shape.leaves(roots, axes, normals, outline, kind.slimness * (1.0 if detail == 2 else 1.45), dyed(tones))
    if in_flower and kind.blossom:
        tips = (bases + spans).repeat(9, axis=0)
        petals = unit(dice.normal(0, 1, tips.shape) + AHEAD * 0.6) * kind.length * 0.1
        colors = fixed(np.array(linear(kind.blossom)) * dice.uniform(0.7, 1.15, (len(tips), 1)))
        shape.leaves(tips + dice.normal(0, 0.015, tips.shape), petals, normals[:1] + AHEAD, OVAL, 0.8, colors)
    return shape


def beard(detail: int, dice: Generator) -> Shape:
    """A metre of Spanish moss along +Y: a tangle that is broad where it hangs, and frays to a point."""
    shape, (count, width) = Shape(), ((60, 0.005), (22, 0.012), (110, 0.0028))[detail]
    starts = dice.random((count, 1)) ** 1.5 * 0.8
    down = (starts + np.linspace(0, 1, 5) * dice.uniform(0.1, 0.28, (count, 1)))[..., None]
    strands = dice.normal(0, 0.06, (count, 1, 3)) * (1.1 - down) * (1, 0.2, 0.6)
    curls = np.sin(down * 6 + dice.uniform(0, tau, 3)) * down * 0.035 + dice.normal(0, 0.009, (count, 5, 3))
    across = unit(dice.normal(0, 1, (count, 5, 3)) * (0.3, 0, 0.3) + dice.normal(0, 1, (count, 1, 3)) * (1, 0, 1))
    colors = fixed(MOSS * dice.uniform(0.6, 1.25, (count, 1, 1)))
    shape.ribbons(strands + curls + AHEAD * down, across * width, colors)
    return shape
