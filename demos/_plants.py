"""Trees and bushes, about the origin: a dark core under many small sprays."""

from math import cos, sin, tau
from random import Random
from typing import Any

from mathutils import Vector

from ..nodes.effects.shared.modelling import Point, Solid
from ._kit import Kit


def _spray(solid: Solid, at: Any, toward: Any, size: float, dice: Random) -> None:
    across = toward.cross(Vector((dice.gauss(0, 1), dice.gauss(0, 1), dice.gauss(0, 1)))).normalized() * size * 0.32
    solid.face([tuple(at - across), tuple(at + across), tuple(at + toward.normalized() * size)])


def bough(solid: Solid, middle: Point, radius: float, height: float, dice: Random, leaves: int = 400) -> None:
    """A cushion of leaves."""
    x, y, z = middle
    solid.turned(x, y, [(radius * r, z + height * h) for r, h in ((0, -0.3), (0.7, -0.1), (0.65, 0.4), (0.3, 0.7))], 7)
    for _ in range(leaves):
        out = Vector((dice.gauss(0, 1), dice.gauss(0, 1), abs(dice.gauss(0, 1)) - 0.3)).normalized()
        at = Vector(middle) + Vector((out.x * radius, out.y * radius, out.z * height)) * dice.uniform(0.65, 1.0)
        _spray(
            solid, at, out * 0.5 + Vector((dice.gauss(0, 0.6), dice.gauss(0, 0.6), 0.2)), dice.uniform(0.13, 0.24), dice
        )


def cypress(kit: Kit, dice: Random, height: float = 6.0) -> None:
    def girth(share: float) -> float:
        return height * 0.115 * min(share * 5 + 0.25, 1.0) * (1 - share**2.2) ** 0.8

    kit["cypress"].turned(0, 0, [(girth(i / 8) * 0.7, height * i / 8) for i in range(9)], sides=7)
    for _ in range(2000):
        share, angle = dice.uniform(0.03, 0.98), dice.uniform(0, tau)
        radius = girth(share) * (dice.uniform(0.65, 1.0) + 0.15 * sin(angle * 3 + share * 17))
        at = Vector((radius * cos(angle), radius * sin(angle), height * share))
        _spray(kit["cypress"], at, Vector((cos(angle) * 0.25, sin(angle) * 0.25, 1)), dice.uniform(0.16, 0.3), dice)


def pine(kit: Kit, dice: Random) -> None:
    """A stone pine: a bare, leaning trunk under a flat crown."""
    fork = (0.4, 0.2, 3.6)
    kit["bark"].beam((0, 0, 0), fork, 0.38, 0.26, 7)
    for i in range(11):
        angle, reach = i * 2.4, 0.72 * i**0.5
        end = (0.4 + reach * cos(angle), 0.2 + reach * sin(angle), 6.0 - reach * 0.35 + dice.uniform(-0.2, 0.2))
        kit["bark"].beam(fork, end, 0.15, 0.06, 5)
        bough(kit["leaves"], end, dice.uniform(0.85, 1.15), 0.6, dice)


def bush(kit: Kit, dice: Random) -> None:
    for _ in range(4):
        bough(
            kit["olive"],
            (dice.uniform(-0.5, 0.5), dice.uniform(-0.5, 0.5), dice.uniform(0.2, 0.6)),
            0.55,
            0.55,
            dice,
            240,
        )
