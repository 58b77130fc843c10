"""Sacks, pots, baskets, and what is laid on a table."""

from math import tau

import numpy as np

from ..houses.pieces.shopfronts import jar
from ..houses.pieces.surrounds import greenery
from .model import CLOTH, DARK, IRON, Finish, Model, arc, rings
from .stonework import WATER
from .timberwork import hoop, staves

CLAYS = (Finish("#8f583b", 0.8, wear=0.85), Finish("#9c7654", 0.85, wear=0.9), Finish("#784a35", 0.7, wear=0.8))
GLAZES = (Finish("#6b452a", 0.22, wear=0.3), Finish("#c2b494", 0.25, wear=0.25), Finish("#4d5c3f", 0.2, wear=0.3))
PEWTER, WAX = Finish("#8c8a84", 0.38, 1.0, 0.35), Finish("#dccda3", 0.45, wear=0.1)


def _tied(m: Model, finish: Finish, lumps: float, creases: float) -> None:
    """It is 0.5 m wide and 0.65 m tall."""
    body = [(0, 0), (0.17, 0), (0.225, 0.035), (0.245, 0.1), (0.245, 0.18), (0.235, 0.26), (0.22, 0.33), (0.195, 0.4)]
    neck = [(0.155, 0.46), (0.1, 0.505), (0.055, 0.535), (0.04, 0.555), (0.055, 0.585), (0.085, 0.635), (0, 0.57)]
    folds = np.array((0, 0.1, 0.08, 0.04, 0.03, 0.04, 0.07, 0.13, 0.22, 0.35, 0.5, 0.4, 0.7, 0.9, 0)) + creases
    m.lumpy(finish, [*body, *neck], lumps, folds)


def sack(m: Model) -> None:
    _tied(m, CLOTH, 0.07, 0.0)


def bin_bag(m: Model) -> None:
    _tied(m, Finish(m.dice.choice(("#1b1c1e", "#1b1c1e", "#232b25")), 0.26, wear=0.35), 0.13, 0.1)


def tall_jar(m: Model) -> None:
    m.borrow(jar, clay=m.dice.choice(CLAYS))


def flowerpot(m: Model) -> None:
    """It is 0.3 m wide, and its plant a little wider."""
    rim = [(0.152, 0.235), (0.155, 0.275), (0.135, 0.275), (0.13, 0.24)]
    m.turned(m.dice.choice(CLAYS), [(0.095, 0), (0.125, 0.13), (0.14, 0.23), *rim])
    m.turned(DARK, [(0.135, 0.245), (0, 0.25)])
    petals = Finish(m.dice.choice(("#b82a28", "#c9688a", "#d8d2bd")), wear=0.0)
    leaves = Finish(m.dice.choice(("#4a6630", "#587038")), 0.5, wear=0.4)
    m.borrow(lambda p: greenery(p, (0, 0, 0.39), (0.15, 0.15, 0.17), 32), leaves=leaves, fruit=petals)


def fruit(m: Model, finish: Finish, radius: float) -> None:
    m.turned(finish, [(x, z * 0.9 + radius * 0.9) for x, z in arc(radius, -90, 90, 5)], 8)


def basket(m: Model) -> None:
    """Withies that weave in and out, under a heap of fruit."""
    wicker, count, sides = Finish("#8f7348", 0.7, wear=0.55), (2, 9, 17)[m.detail], (8, 24, 48)[m.detail]
    rows = rings([(0.15 + 0.07 * share**0.7, 0.26 * share) for share in np.linspace(0, 1, count)], sides)
    over = (np.arange(count)[:, None] + np.arange(sides) // 2) % 2
    rows[..., :2] *= (1 + 0.05 * over * bool(m.detail))[..., None]
    shade = wicker._replace(color="#4d3820")
    m.sheet([wicker if each or not m.detail else shade for each in over[1:].ravel()], rows, closed=True)
    m.turned(wicker, [(x + 0.222, z + 0.265) for x, z in arc(0.016, -90, 210, 4)])
    m.turned(DARK, [(0.215, 0.22), (0, 0.24)])
    skins = m.pick(("#9c2f22", "#ad5a28"), ("#8a9438", "#a39a3d"), ("#b5823f", "#9c6a35"))
    for place in range(19 if m.detail else 7):
        out, turn = 0.172 * ((place + 0.3) / (19 if m.detail else 7)) ** 0.5, place * tau * 0.382
        with m.at((out * np.cos(turn), out * np.sin(turn), 0.275 - out * 0.33)):
            fruit(m, Finish(m.dice.choice(skins), 0.38, wear=0.25), 0.042)


def bucket(m: Model) -> None:
    staves(m, [(0.115, 0), (0.15, 0.29), (0.136, 0.29), (0.125, 0.18)], 11)
    m.turned(WATER, [(0.13, 0.2), (0, 0.2)])
    for z in (0.04, 0.21):
        hoop(m, (0.115 + z * 0.12, 0.118 + z * 0.12), z, z + 0.025)
    m.tube(IRON, [(x, y * 0.85, 0.27 + y * 0.55) for x, y in arc(0.155, 0, 180, 8)], 0.005, 4)


def mug(m: Model) -> None:
    finish = m.dice.choice((*GLAZES, PEWTER))
    m.turned(finish, [(0.046, 0), (0.047, 0.012), (0.043, 0.018), (0.04, 0.125), (0.035, 0.125), (0.036, 0.095)])
    m.turned(Finish("#3d2410", 0.1, wear=0.0), [(0.037, 0.1), (0, 0.1)])
    m.tube(finish, [(0.04 + x * 0.95, 0, 0.066 + z) for x, z in arc(0.037, -90, 90, 6)], 0.007)


def jug(m: Model) -> None:
    finish, neck = m.pick(*GLAZES), [(0.04, 0.18), (0.04, 0.21), (0.052, 0.24), (0.046, 0.24), (0.034, 0.2), (0, 0.15)]
    m.turned(finish, [(0.05, 0), (0.07, 0.035), (0.08, 0.08), (0.076, 0.12), (0.056, 0.155), *neck])
    path = [(0.07, 0, 0.1), (0.1, 0, 0.13), (0.108, 0, 0.17), (0.095, 0, 0.203), (0.07, 0, 0.213), (0.038, 0, 0.205)]
    m.tube(finish, path, 0.009)


def bottle(m: Model) -> None:
    tint, radius = Finish(m.dice.choice(("#1d331a", "#38220e", "#23301f")), 0.06, wear=0.12), m.pick(0.038, 0.05, 0.036)
    shoulder = [(radius, 0.14), (radius * 0.85, 0.17), (0.018, 0.2), (0.013, 0.225), (0.013, 0.27), (0.016, 0.28)]
    m.turned(tint, [(radius * 0.9, 0), (radius, 0.008), *shoulder, (0, 0.28)])
    m.tube(Finish("#a5835a", 0.9), [(0, 0, 0.275), (0, 0, 0.298)], 0.01)


def plate(m: Model) -> None:
    profile = [(0.06, 0), (0.11, 0.017), (0.11, 0.021), (0.085, 0.017), (0.07, 0.007), (0, 0.006)]
    m.turned(m.pick(PEWTER, GLAZES[1], GLAZES[0]), profile)


def loaf(m: Model) -> None:
    """Its crust has opened along three cuts."""
    rows = rings([(0, 0), (0.05, 0), *((x, z * 0.85 + 0.012) for x, z in arc(0.058, 0, 90, 7))], m.sides)
    rows[..., 0] *= 1.65
    m.sheet(Finish("#a06a30", 0.7, wear=0.4), rows, closed=True)
    for x in (-0.04, 0.0, 0.04) if m.detail else ():
        path = [(x + y * 0.4, y) for y in (-0.034, -0.017, 0, 0.017, 0.034)]
        cut = [(u, v, 0.009 + 0.85 * max(0.058**2 - (u / 1.65) ** 2 - v * v, 0) ** 0.5) for u, v in path]
        m.tube(Finish("#d6b880", 0.9, wear=0.1), cut, 0.006)


def candle(m: Model) -> None:
    cup = [(0.014, 0.008), (0.012, 0.03), (0.024, 0.04), (0.024, 0.055), (0, 0.055)]
    m.turned(PEWTER, [(0.045, 0), (0.06, 0.014), (0.056, 0.014), (0.043, 0.005), *cup])
    top = m.pick(0.12, 0.16, 0.1)
    m.turned(WAX, [(0.022, 0.055), (0.017, 0.065), (0.017, top), (0.013, top), (0, top - 0.006)], 10)
    m.tube(WAX, [(0.016, 0, 0.05), (0.016, 0, top - 0.005)], 0.005)
    m.tube(DARK, [(0, 0, top - 0.006), (0.002, 0, top + 0.012)], 0.0015, 3)
