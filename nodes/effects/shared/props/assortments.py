"""What `clutter` puts on one spot. Each stays within `SPOT` or `COVER` of its origin, and has the wall toward +Y."""

from collections.abc import Callable

import numpy as np

from . import hardware, timberwork, vessels
from .library import Modeller
from .model import WOOD, Finish, Model, shares

SPOT, COVER = 0.33, 0.115  # Metres, beside a wall and on a table.


def _set(m: Model, thing: Modeller, x: float, y: float, z: float = 0.0, size: float = 1.0, turn: float = 180) -> None:
    with m.at((x, y, z), (0, 0, m.off(turn)), size):
        thing(m)


def _alone(thing: Modeller, least: float = 1.0, most: float = 1.0, turn: float = 180) -> Callable[[Model], None]:
    return lambda m: _set(m, thing, 0, 0, 0, m.dice.uniform(least, most), turn)


def _pots(m: Model) -> None:
    _set(m, vessels.flowerpot, -0.08, 0.055, size=m.pick(1.0, 1.05))
    _set(m, m.pick(vessels.flowerpot, vessels.tall_jar), 0.15, -0.115, size=m.pick(0.6, 0.33))


def _jars(m: Model) -> None:
    _set(m, vessels.tall_jar, -0.08, 0.07, size=m.pick(0.7, 0.6))
    _set(m, m.pick(vessels.tall_jar, vessels.bucket), 0.155, -0.135, size=m.pick(0.33, 0.68))


def _boxes(m: Model) -> None:
    for level in range(m.pick(2, 1)):
        _set(m, timberwork.slatted_box, 0, 0, level * 0.3, turn=14)
    if m.take:
        _set(m, vessels.basket, 0.02, 0, 0.3, 0.85)


def _firewood(m: Model) -> None:
    for way in (-1, 1):
        m.board(WOOD, (way * 0.27, 0, 0.36), (0.035, 0.04, 0.72))
    for row in range(m.pick(7, 5)):
        for x in shares(0.5 - 0.1 * (row % 2), 5 - row % 2):
            with m.at((x, m.off(0.02), 0.045 + row * 0.083)):
                timberwork.log(m, 0.33 + m.off(0.02), 0.05)


def _bags(m: Model) -> None:
    _set(m, vessels.bin_bag, -0.06, 0.045, size=0.83)
    _set(m, vessels.bin_bag, 0.14, -0.12, size=0.52)


def _cartons(m: Model) -> None:
    foot = 0.0
    for size in ((0.5, 0.38, 0.36), (0.42, 0.32, 0.27), (0.3, 0.22, 0.16))[: m.pick(3, 2)]:
        with m.at((0, 0, foot), (0, 0, m.off(25))):
            hardware.carton(m, size)
        foot += size[2]


def _litter(m: Model) -> None:
    for _ in range(5):
        rows = np.array([[(x, y, m.dice.random() ** 2 * 0.03) for x in shares(0.24, 4)] for y in shares(0.2, 3)])
        with m.at((m.off(0.15), m.off(0.15), 0.002), (0, 0, m.off(180)), m.dice.uniform(0.5, 1.0)):
            m.sheet(Finish(m.dice.choice(("#c4c0b4", "#a8a498", "#a5835a")), 0.8, wear=0.6), rows)
    m.tube(Finish(m.pick("#9c241b", "#8f9498"), 0.3, 0.8), [(0.1, -0.2, 0.03), (0.2, -0.14, 0.03)], 0.032, 10)


def _meal(m: Model) -> None:
    vessels.plate(m)
    if m.take:
        for x, y in ((-0.035, 0.0), (0.035, 0.015)):
            with m.at((x, y, 0.006)):
                vessels.fruit(m, Finish("#9c3a22", 0.35, wear=0.25), 0.035)
    else:
        _set(m, vessels.loaf, 0, 0, 0.007, 0.75)


def _mugs(m: Model) -> None:
    with m.at((-0.052, 0, 0), (0, 0, 90)):
        vessels.mug(m)
    with m.at((0.052, 0, 0), (0, 0, -100)):
        vessels.mug(m)


_VILLAGE = (
    _pots, _jars, _boxes, _firewood, _alone(timberwork.barrel, 0.85, 0.98), _alone(vessels.sack, 0.9, 1.05),
    _alone(vessels.basket, 1.0, 1.25), _alone(vessels.flowerpot, 1.2, 1.3),
)  # fmt: skip
_CITY = (
    _bags, _cartons, _litter, _alone(vessels.bin_bag, 0.85, 0.95), _alone(hardware.wheelie_bin, 0.98, 0.98, 12),
    _alone(hardware.dustbin), _litter, lambda m: _alone(m.pick(hardware.cone, hardware.hydrant))(m),
)  # fmt: skip
_TABLE = (
    _meal, _mugs, _alone(vessels.mug), _alone(vessels.jug, 0.9, 0.97), _alone(vessels.bottle), _alone(vessels.plate),
    _alone(vessels.loaf, 1.05, 1.15), _alone(vessels.candle),
)  # fmt: skip
ASSORTMENTS: dict[str, tuple[Modeller, ...]] = {"village": _VILLAGE, "city": _CITY, "table": _TABLE}
KINDS, TAKES = len(_VILLAGE), 2
