"""What covers the ground: tufts of grass, flowers, weeds, reeds and lily pads. Each stands at the origin."""

from collections.abc import Callable
from functools import partial
from math import tau

import numpy as np
from numpy.random import Generator

from .....core.parameters import linear
from .shapes import DIAMOND, GOLDEN_ANGLE, UP, Floats, Outline, Shape, dyed, fixed, level, unit
from .species import OVAL

HEIGHT, RADIUS = 0.35, 0.27  # Of a tuft, in metres.
STRAW, STEM = np.array(linear("#978c68")), np.array(linear("#56692f"))
TOOTHED: Outline = ((0.16, 0.2), (0.42, 0.3), (0.24, 0.45), (0.52, 0.56), (0.3, 0.68), (0.4, 0.82))


def _feet(count: int, radius: float, dice: Generator) -> Floats:
    return level(dice.uniform(0, tau, count)) * np.sqrt(dice.random((count, 1))) * radius - UP * 0.015


def _arcs(feet: Floats, ways: Floats, lengths: Floats, lean: Floats, curl: Floats, steps: int) -> Floats:
    """Stems that start `lean` radians from upright, and bend by `curl` more toward their tips."""
    angles = (lean[:, None] + curl[:, None] * np.linspace(0, 1, steps) ** 1.5)[..., None]
    strides = (ways[:, None] * np.sin(angles) + UP * np.cos(angles)) * lengths[:, None, None] / steps
    return feet[:, None] + np.pad(strides.cumsum(axis=1), ((0, 0), (1, 0), (0, 0)))


def _blades(shape: Shape, count: int, height: float, width: float, detail: int, dice: Generator) -> None:
    """In a few bunches. Blades darken toward the ground, and some have died."""
    count, width, steps = round(count * (0.4, 0.6, 1.0)[detail]), width * (2.8, 1.6, 1.0)[detail], 2 + detail
    bunches, angles = _feet(16, RADIUS, dice), dice.uniform(0, tau, count)
    feet = bunches[dice.integers(16, size=count)] + level(angles) * dice.random((count, 1)) * 0.05
    lengths = height * (0.4 + dice.random(count) ** 1.4 * 0.85)
    spines = _arcs(feet, level(angles), lengths, dice.random(count) * 0.45, dice.random(count) ** 1.6 * 2.3, steps)
    share = np.linspace(0, 1, steps + 1)[:, None]
    across = level(angles[:, None] + tau / 4 + dice.normal(0, 0.6, (count, 1)) * (share.T + 0.4))
    yellow = dice.random((count, 1, 1)) * share * (0.55, 0.2, -0.1)
    tones = dyed((0.5 + np.sqrt(share) * 0.6 + yellow) * dice.uniform(0.75, 1.2, (count, 1, 1)))
    colors = np.where(dice.random((count, 1, 1)) < 0.08, fixed(STRAW * (0.5 + share * 0.4)), tones)
    shape.ribbons(spines, across * (1 - share**2 * 0.55) * width / 2 * dice.uniform(0.7, 1.3, (count, 1, 1)), colors)


def _stems(shape: Shape, count: int, height: float, radius: float, color: Floats, dice: Generator) -> Floats:
    """Returns the points of each."""
    ways, lengths = level(dice.uniform(0, tau, count)), dice.uniform(0.7, 1.1, count) * height
    spines = _arcs(_feet(count, RADIUS, dice), ways, lengths, dice.random(count) * 0.16, dice.random(count) * 0.5, 3)
    shape.stalks(spines, np.linspace(1.0, 0.6, 4) * radius, fixed(color))
    return spines


def _rosettes(
    shape: Shape, middles: Floats, ups: Floats, count: int, size: float, cup: float, width: float, colors: Floats
) -> None:
    """So many petals around each middle. `cup` is how steeply they rise."""
    first = unit(np.cross(ups, (0.83, 0.53, 0.17)))
    ring = level(np.arange(count) * tau / count)[:, :2] @ np.stack([first, np.cross(ups, first)], axis=1)
    axes = unit(ring + ups[:, None] * cup).reshape(-1, 3) * size
    each = np.broadcast_to(colors, (len(middles), 4)).repeat(count, axis=0)
    shape.leaves(middles.repeat(count, axis=0), axes, ups.repeat(count, axis=0), OVAL, width, each)


def tuft(shape: Shape, detail: int, dice: Generator) -> None:
    _blades(shape, 165, HEIGHT, 0.006, detail, dice)


def seeding(shape: Shape, detail: int, dice: Generator) -> None:
    """A tuft with tall, pale stems that nod under their seed."""
    tuft(shape, detail, dice)
    spines = _stems(shape, 4 + 3 * detail, HEIGHT * 1.75, 0.0013, STRAW * 0.6 + STEM * 0.4, dice)
    count = 4 + 4 * detail
    ways = unit(spines[:, -1] - spines[:, -2]).repeat(count, axis=0)
    roots = spines[:, -1].repeat(count, axis=0) - ways * dice.random((len(ways), 1)) * 0.09
    axes = unit(ways + dice.normal(0, 0.33, ways.shape)) * 0.03
    shape.leaves(roots, axes, dice.normal(0, 1, ways.shape), DIAMOND, 0.22, fixed(STRAW * np.ones_like(ways)))


def flowers(
    petal: str, eye: str, petals: int, size: float, cup: float, shape: Shape, detail: int, dice: Generator
) -> None:
    _blades(shape, 100, HEIGHT, 0.006, detail, dice)
    spines = _stems(shape, round((2 + detail) * 0.06 / size), HEIGHT * 1.25, 0.0014, STEM, dice)
    heads, ups = spines[:, -1], unit(spines[:, -1] - spines[:, -2] + dice.normal(0, 0.06, (len(spines), 3)))
    petals = petals if detail else min(petals, 5)
    colors = fixed(np.array(linear(petal)) * dice.uniform(0.75, 1.0, (len(heads), 1)))
    _rosettes(shape, heads, ups, petals, size, cup, 5.2 / petals, colors)
    _rosettes(shape, heads + ups * size * 0.2, ups, 4, size * 0.3, 0.0, 1.6, fixed(linear(eye)))


def dock(shape: Shape, detail: int, dice: Generator) -> None:
    """A rosette of long leaves."""
    _blades(shape, 60, HEIGHT, 0.007, detail, dice)
    count = 8 + 5 * detail
    age = np.linspace(1, 0, count)[:, None]
    ways = level(np.arange(count) * GOLDEN_ANGLE)
    axes = unit(ways + UP * (2.2 - age * 1.8) * dice.uniform(0.6, 1.3, age.shape)) * (0.17 + age * 0.13)
    tones = dyed(dice.uniform(0.55, 0.9, age.shape) * (0.8, 1.0, 0.9))
    shape.leaves(axes * 0.2, axes, UP - ways + dice.normal(0, 0.3, ways.shape), TOOTHED if detail else OVAL, 0.3, tones)


def nettle(shape: Shape, detail: int, dice: Generator) -> None:
    """Upright stems with drooping leaves in pairs."""
    spines = _stems(shape, 4 + 2 * detail, HEIGHT * 1.9, 0.003, STEM * 0.7, dice)
    rungs = np.linspace(0.7, 2.999, 5 + detail).repeat(2)
    below, share = rungs.astype(int), rungs[:, None] % 1
    roots = (spines[:, below] * (1 - share) + spines[:, below + 1] * share).reshape(-1, 3)
    places, young = np.arange(len(roots)), np.tile(rungs / 3, len(spines))[:, None]
    ways = level(places * tau / 2 + places // 2 * tau / 4 + dice.normal(0, 0.3, len(places)))
    axes = unit(ways + UP * (young - 0.85 + dice.normal(0, 0.2, young.shape))) * (0.135 - young**3 * 0.08)
    tones = dyed((0.5 + young * 0.35) * (0.75, 1.0, 0.9))
    shape.leaves(roots, axes, UP + dice.normal(0, 0.25, ways.shape), OVAL, 0.52, tones)


def reeds(heads: int, shape: Shape, detail: int, dice: Generator) -> None:
    """Sword leaves, with so many cattails."""
    count, steps = (17, 30, 44)[detail], 3 + detail * 2
    angles, share = dice.uniform(0, tau, count), np.linspace(0, 1, steps + 1)[:, None]
    lengths, curls = dice.uniform(0.9, 1.9, count), dice.random(count) ** 3 * 2.4 + 0.1
    spines = _arcs(_feet(count, RADIUS * 0.85, dice), level(angles), lengths, dice.random(count) * 0.16, curls, steps)
    across = level(angles[:, None] + tau / 4 + share.T * dice.normal(0, 1.2, (count, 1))) * (1 - share**3 * 0.6)
    tones = dyed((0.6 + share * (0.5, 0.3, 0.5)) * dice.uniform(0.7, 1.15, (count, 1, 1)))
    colors = np.where(dice.random((count, 1, 1)) < 0.2, fixed(STRAW * (0.4 + share * 0.4)), tones)
    shape.ribbons(spines, across * (0.016, 0.012, 0.009)[detail], colors)
    if heads:
        stems = _stems(shape, heads, 1.75, 0.005, STEM, dice)
        along = np.array((0.1, 0.11, 0.27, 0.28))[:, None]
        points = (stems[:, -1:] + unit(stems[:, -2:-1] - stems[:, -1:]) * along).reshape(-1, 3)
        radii = np.tile((0.003, 0.014, 0.014, 0.003), heads)[:, None]
        shape.tubes(points, np.arange(heads).repeat(4), radii, 4 + detail, fixed(linear("#4a3020")))


def lilies(in_flower: bool, shape: Shape, detail: int, dice: Generator) -> None:
    """Notched pads. Each floats at its own height, so that two that overlap do not flicker."""
    sides = 7 + 5 * detail
    order = np.arange(count := 7)[:, None]
    sizes = (0.145 - order[..., None] * 0.013) * dice.uniform(0.8, 1.1, (count, 1, 1))
    middles = level(order * GOLDEN_ANGLE) * np.sqrt(order[..., None] + 0.6) * 0.125
    middles += UP * dice.uniform(0.004, 0.01, (count, 1, 1))
    angles = np.linspace(0.14, tau - 0.14, sides) + dice.uniform(0, tau, (count, 1))
    curls = np.maximum(np.sin(angles * 3) - 0.3, 0)[..., None] * UP * dice.uniform(0.02, 0.16, (count, 1, 1))
    points = np.concatenate([middles, middles + (level(angles) + curls) * sizes], axis=1)
    tones = np.vstack([(1.3, 1.2, 1.0), np.full((sides, 3), (0.8, 0.85, 1.0))]) * dice.uniform(0.7, 1.1, (count, 1, 3))
    shape.copies(points, [(0, i, i + 1) for i in range(1, sides)], dyed(tones))
    for cup, size, color in ((0.35, 0.075, "#e9dcd8"), (1.2, 0.07, "#efe6e0"), (2.0, 0.03, "#e0b020")) * in_flower:
        _rosettes(shape, UP[None] * 0.02, UP[None], 6 + 2 * detail, size, cup, 0.36, fixed(linear(color)))


type Herb = Callable[[Shape, int, Generator], None]

# The kinds of each family. A model's part is its place among them all.
FAMILIES: dict[str, tuple[Herb, ...]] = {
    "tufts": (tuft, tuft, tuft),
    "seeding": (seeding,),
    "flowers": (
        partial(flowers, "#ece8dc", "#d9a514", 11, 0.022, 0.1),
        partial(flowers, "#e6b814", "#b98a10", 5, 0.015, 0.5),
        partial(flowers, "#c8281a", "#1c1618", 4, 0.036, 0.7),
        partial(flowers, "#6c70c8", "#4a3a86", 8, 0.019, 0.4),
    ),
    "weeds": (dock, nettle, dock),
    "reeds": (partial(reeds, 0), partial(reeds, 0), partial(reeds, 4)),
    "lilies": (*[partial(lilies, False)] * 5, partial(lilies, True)),
}


def places(family: str) -> tuple[int, int]:
    """The part of a family's first kind, and how many kinds it has."""
    earlier = list(FAMILIES)[: list(FAMILIES).index(family)]
    return sum(len(FAMILIES[name]) for name in earlier), len(FAMILIES[family])


def herbs(detail: int) -> list[Shape]:
    shapes = list[Shape]()
    for model in (model for family in FAMILIES.values() for model in family):
        model(shape := Shape(), detail, np.random.default_rng(len(shapes)))
        shapes.append(shape)
    return shapes
