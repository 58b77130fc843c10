"""Shops: their fronts, signs, awnings and goods."""

from itertools import pairwise
from math import pi, sin
from typing import cast

import bpy

from .fills import glazed, planks
from .piece import DEPTH, IN_WALL, Piece, about, model, spread


@model
def shop_window(p: Piece) -> None:
    """Plate glass over a panelled riser, under a row of small lights."""
    glazed(p, "joinery", 1, [0.8], frame=0.06, bar=0.07)
    p["joinery"].block((-p.half, p.half), (DEPTH - 0.12, DEPTH), (-0.01, 0.5))
    p["joinery"].block((-p.half, p.half), (DEPTH - 0.17, DEPTH), (0.48, 0.54), p.worn(0.01))
    for left, right in pairwise(spread(-p.half, p.half, 0.7)) if p.detail else ():
        p["joinery"].block((left + 0.07, right - 0.07), (DEPTH - 0.14, DEPTH), (0.1, 0.4), 0.018)
    for x in spread(-p.half, p.half, 0.4)[1:-1] if p.detail else ():
        p["joinery"].block(about(x, 0.025), (DEPTH - 0.025, DEPTH), (p.height * 0.8, p.height))


@model
def counter(p: Piece) -> None:
    """An open shop, with a counter across most of it."""
    end = p.half * 0.3
    planks(p, "joinery", (-p.half, end), (0.04, DEPTH), (0.0, 0.85))
    p["wood"].block((-p.half - 0.02, end + 0.03), (-0.14, DEPTH), (0.85, 0.91), p.worn(0.01))
    p["wood"].block((-p.half, p.half), (DEPTH - 0.1, DEPTH), about(min(p.spring, p.height - 0.1), 0.12))
    for x in spread(0.2 - p.half, end - 0.15, 0.3) if p.detail else ():
        with p.at((x + p.off(0.04), 0.03, 0.91), scale=p.dice.uniform(0.2, 0.36)):
            jar(p)


def jar(p: Piece) -> None:
    """It is a metre tall."""
    belly = [(0.13, 0.0), (0.24, 0.2), (0.31, 0.48), (0.29, 0.66), (0.12, 0.82), (0.1, 0.93), (0.15, 1.0), (0.09, 0.99)]
    p["clay"].turned(0, 0, [*belly, (0.07, 0.85)] if p.detail else belly[::2], p.sides)


def lettered(p: Piece, finish: str, width: float, height: float) -> None:
    """The piece's text about the origin, as large as fits."""
    if not (p.text.strip() and p.detail):
        return
    font = cast("bpy.types.TextCurve", bpy.data.curves.new("Sign", "FONT"))
    font.body, font.resolution_u, font.space_character, font.offset = p.text, 1 + p.detail, 1.15, 0.012
    holder = bpy.data.objects.new("Sign", font)
    if (mesh := holder.to_mesh()) and mesh.polygons:
        xs, ys = ([vertex.co[axis] for vertex in mesh.vertices] for axis in (0, 1))
        scale = min(width / (max(xs) - min(xs)), height / (max(ys) - min(ys)))
        x, y = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2
        for face in mesh.polygons:
            p[finish].face([((xs[i] - x) * scale, 0, (ys[i] - y) * scale) for i in cast("list[int]", face.vertices)])
    bpy.data.objects.remove(holder)
    bpy.data.curves.remove(font)


@model
def fascia(p: Piece) -> None:
    """Pilasters, and a board with the shop's name."""
    reach, top = p.half + 0.2, p.height
    for side in (-1, 1):
        x = side * (p.half + 0.085)
        p["joinery"].block(about(x, 0.19), (-0.09, IN_WALL), (-0.3, top + 0.02), p.worn(0.012))
        if p.detail:
            p["joinery"].block(about(x, 0.21), (-0.115, IN_WALL), (-0.3, 0.32), 0.012)
            p["joinery"].block(about(x, 0.17), (-0.2, IN_WALL), (top - 0.1, top + 0.4), 0.035)
    p["joinery"].block(about(0, reach * 2 - 0.05), (-0.12, IN_WALL), (top - 0.01, top + 0.42))
    p["joinery"].block((-reach, reach), (-0.25, IN_WALL), (top + 0.39, top + 0.47), p.worn(0.025))
    with p.at((0, -0.124, top + 0.19)):
        lettered(p, "pale", p.width - 0.25, 0.23)


@model
def hanging_sign(p: Piece) -> None:
    x, z = -p.half - 0.08, p.height + 0.95
    p["iron"].beam((x, IN_WALL, z), (x, -1.0, z), 0.03)
    p["iron"].beam((x, IN_WALL, z + 0.3), (x, -0.8, z), 0.016)
    p["dark"].block(about(x, 0.05), (-0.98, -0.28), (z - 0.42, z - 0.01))
    for side in (-1, 1):
        with p.at((x + side * 0.028, -0.63, z - 0.22), (0, 0, side * 90)):
            lettered(p, "pale", 0.58, 0.22)


@model
def awning(p: Piece) -> None:
    """Cloth that sags between two arms, with a scalloped valance."""
    reach, high, depth = p.half + 0.1, p.height - 0.02 + 0.3 * p.arch, 1.15
    low, across = max(high - 0.5, 2.02), spread(-reach, reach, (9.0, 0.12, 0.06)[p.detail])
    rows = []
    for share in spread(0, 1, (1.0, 0.34, 0.2)[p.detail]):
        sags = (0.07 * sin(pi * share) * (0.4 + sin(pi * (x / reach + 1) / 2)) for x in across)
        rows.append(
            [(x, -0.02 - depth * share, high + (low - high) * share - s) for x, s in zip(across, sags, strict=True)]
        )
    rows.append([(x, -0.03 - depth + 0.012 * sin(x * 9), low - 0.12 - 0.06 * abs(sin(x * pi / 0.24))) for x in across])
    p.thin("cloth", rows[::-1], (0, 0.0004, -0.0004))
    for x in (0.03 - reach, reach - 0.03):
        p["iron"].beam((x, IN_WALL, low - 0.45), (x, -depth, low - 0.025), 0.022, sides=3 + p.detail)


@model
def stall(p: Piece) -> None:
    """Tilted crates of fruit and greens, on a trestle."""
    if not p.detail:
        return
    for x in (0.15 - p.half, 0.95 - p.half):
        p["wood"].block(about(x, 0.05), (-0.62, -0.18), (-0.5, 0.5))
    for place, finish in enumerate(("fruit", "leaves")):
        with p.at((0.28 - p.half + place * 0.54, -0.42, 0.56), (18, 0, p.off(4))):
            p["wood"].moulding(
                (-0.25, -0.24, 0.25, 0.24), [(-0.2, 0), (0, 0), (0, 0.12), (-0.015, 0.12), (-0.015, 0.05)]
            )
            for x in spread(-0.19, 0.19, 0.095):
                for y in spread(-0.18, 0.18, 0.095):
                    with p.at((x + p.off(0.012), y + p.off(0.012), 0.12 + p.off(0.02)), scale=0.05):
                        p[finish].turned(0, 0, [(0.4, -0.9), (1, -0.25), (0.9, 0.5), (0.35, 0.92)], 4 + p.detail)
