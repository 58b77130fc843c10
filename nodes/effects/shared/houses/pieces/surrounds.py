"""What is fixed to the wall around a window or a door."""

from itertools import pairwise

from .piece import IN_WALL, Piece, about, model, spread


@model
def sill(p: Piece) -> None:
    p["trim"].block(about(0, p.width + 0.3), (-0.1, 0.15), (-0.09, 0.012), p.worn(0.012))


@model
def lintel(p: Piece) -> None:
    x, z = about(0, p.width + 0.34), (p.height - 0.004, p.height + 0.24)
    if p.detail:
        p["trim"].block(x, (-0.025, IN_WALL), z, p.worn(0.008))
    else:
        p["trim"].sheet([[(side, -0.003, up) for side in x] for up in z])


@model
def architrave(p: Piece) -> None:
    moulded = [(-0.004, 0.1), (-0.004, -0.02), (0.075, -0.025), (0.085, -0.045), (0.125, -0.045), (0.125, IN_WALL)]
    p.band("trim", moulded if p.detail else [(0.0, -0.003), (0.125, -0.003)])


@model
def hood(p: Piece) -> None:
    top, reach = p.height + 0.15, p.half + 0.14
    profile = [(0.0, top), (0.04, top + 0.05), (0.1, top + 0.07), (0.11, top + 0.12), (0.0, top + 0.15)]
    rect = (-reach, -0.035, reach, 0.005)
    if p.detail:
        p["trim"].moulding(rect, [(-0.02, top), *profile])


@model
def voussoirs(p: Piece) -> None:
    """An arch of wedges with a keystone, which on a door stands on long and short jamb stones."""
    if not p.detail:
        p.band("trim", [(0.0, -0.003), (0.22, -0.003)])
        return
    count = round(p.width * 2.2) * 2 + 3
    for place in range(count):
        start, end = place / count + 0.003, (place + 1) / count - 0.003
        is_key = place == count // 2
        deep, proud = 0.22 + 0.09 * is_key + p.off(0.015), 0.04 + 0.035 * is_key + p.off(0.008)
        outline = [p.on_arch(start, -0.014), p.on_arch(start, deep), p.on_arch(end, deep), p.on_arch(end, -0.014)]
        p["trim"].plate(outline, (-proud, 0.15))
    for side in (-1, 1) if p.height > 1.9 else ():
        for course, (low, high) in enumerate(pairwise(spread(0.0, p.spring, 0.42))):
            ends = side * (p.half - 0.01), side * (p.half + 0.2 + 0.11 * (course % 2))
            z = (low + 0.004, high - 0.004)
            p["trim"].block((min(ends), max(ends)), (p.off(0.006) - 0.09, 0.15), z, p.worn(0.014))


@model
def board_frame(p: Piece) -> None:
    """Four boards, of which none is quite straight."""
    if not p.detail:
        p.band("joinery", [(0.0, -0.003), (0.11, -0.003)])
        return
    for side in (-1, 1):
        with p.at((side * (p.half + 0.04), 0, 0), (0, p.off(0.8), 0)):
            p["joinery"].block(about(0, 0.11), (-0.025, IN_WALL), (0, p.height + 0.02), p.worn(0.005))
    with p.at((0, 0, p.height), (0, p.off(2), 0)):
        p["joinery"].block(about(p.off(0.03), p.width + 0.34), (-0.04, IN_WALL), (-0.01, 0.12), p.worn(0.005))
    p["wood"].block(about(0, p.width + 0.28), (-0.08, 0.15), (-0.05, 0.012))


def _leaf(p: Piece, side: int, swing: float, sag: float = 0.0) -> None:
    """A louvred shutter. `swing` is 0 when it is shut, and 180 when it lies against the wall."""
    wide, tall = p.half - 0.005, p.spring
    # It is modelled a metre before the wall, where a block has a back.
    with p.at((side * (p.half + 0.012), -0.075, 0.02), (0, sag, side * swing)), p.at((side * -wide / 2, 1, 0)):
        _louvres(p, wide, tall - 0.02)


def _louvres(p: Piece, wide: float, tall: float) -> None:
    paint = p["joinery"]
    if not p.detail:
        p.thin("joinery", [[(x, -1.0, z) for x in about(0, wide)] for z in (0, tall)], (0, 0.0004, 0))
        return
    for x in (0.03 - wide / 2, wide / 2 - 0.03):
        paint.block(about(x, 0.06), about(-1, 0.04), (0, tall))
    for z in (0.045, tall * 0.42, tall - 0.045):
        paint.block(about(0, wide - 0.1), about(-1, 0.034), about(z, 0.08))
    left, right = about(0, wide - 0.1)
    for z in spread(0.12, tall - 0.12, 0.06 if p.detail > 1 else 0.11):
        rise = 0.032 if p.detail > 1 else 0.056
        slat = [(-1.014, z - rise), (-1.004, z - rise), (-0.986, z + rise * 0.6), (-0.996, z + rise * 0.6)]
        paint.loft([[(x, y, up) for y, up in slat] for x in (left, right)], cap=False)


@model
def shutters(p: Piece) -> None:
    for side in (-1, 1):
        _leaf(p, side, 172 + p.off(6))


@model
def half_shut(p: Piece) -> None:
    _leaf(p, -1, 8)
    _leaf(p, 1, 135 + p.off(25))


@model
def shut(p: Piece) -> None:
    _leaf(p, -1, 3)
    _leaf(p, 1, 16)


@model
def broken_shutter(p: Piece) -> None:
    _leaf(p, 1, 170, sag=9)


@model
def boarded(p: Piece) -> None:
    for place, z in enumerate(spread(0.2, min(p.height - 0.2, 1.6), 0.36 if p.detail else 0.6)):
        with p.at((p.off(0.04), -0.05 - 0.024 * (place % 2), z), (0, p.off(9), 0)):
            p["wood"].block(about(0, p.width + 0.3), (-0.022, 0.0), about(0, 0.17), p.worn(0.004))


@model
def grille(p: Piece) -> None:
    for x in spread(-p.half, p.half, 0.13 if p.detail else 0.2)[1:-1]:
        if p.detail:
            p["iron"].beam((x, 0.04, 0), (x, 0.04, p.height), 0.018, sides=3 + p.detail)
        else:
            p["iron"].sheet([[(side, 0.04, z) for side in about(x, 0.022)] for z in (0, p.height)])
    for z in spread(0, p.height, 0.35)[1:-1] if p.detail else ():
        p["iron"].beam((-p.half, 0.04, z), (p.half, 0.04, z), 0.026)


def greenery(p: Piece, middle: tuple[float, float, float], size: tuple[float, float, float], count: int) -> None:
    """Folded leaves in an ellipsoid, with a few flowers among those on the outside."""
    for _ in range(count * p.detail):
        way = [p.dice.gauss(0, 0.45) for _ in range(3)]
        x, y, z = (at + max(min(each, 1), -1) * reach for at, each, reach in zip(middle, way, size, strict=True))
        is_flower = way[2] > 0.15 and p.dice.random() < 0.3
        with p.at((x, y, z), (p.off(60), p.off(60), p.off(180)), 0.03 if is_flower else p.dice.uniform(0.04, 0.06)):
            tips = [(-1, 0, 0), (0, -0.7, 0.25), (1, 0, 0), (0, 0.7, 0.25)]
            for face in ((0, 1, 2), (0, 2, 3), (1, 3, 2), (0, 3, 1)):
                p["fruit" if is_flower else "leaves"].face([tips[corner] for corner in reversed(face)])


@model
def flower_box(p: Piece) -> None:
    p["clay"].block(about(0, p.width * 0.85), (-0.2, -0.03), (0.014, 0.16), p.worn(0.012))
    greenery(p, (0, -0.16, 0.2), (p.half * 0.95, 0.13, 0.2), 70)


def railing(p: Piece, corners: list[tuple[float, float]], floor: float, gap: float = 0.12) -> None:
    """Iron bars under a hand rail, along a line on the ground plan."""
    for z in (1.0, 0.86, 0.1) if p.detail else (1.0,):
        p.rail("iron", [(x, y, floor + z) for x, y in corners], 0.036 if z == 1 else 0.02, 4 if p.detail else 3)
    for (x0, y0), (x1, y1) in pairwise(corners):
        length = ((x1 - x0) ** 2 + (y1 - y0) ** 2) ** 0.5
        for share in spread(0, 1, (gap if p.detail else 0.7) / length)[1:]:
            x, y = x0 + (x1 - x0) * share, y0 + (y1 - y0) * share
            p["iron"].beam((x, y, floor), (x, y, floor + 1.0), 0.014, sides=4 if p.detail else 3)


@model
def balcony(p: Piece) -> None:
    reach = p.half + 0.42
    p["trim"].block((-reach, reach), (-0.78, 0.15), (-0.11, 0.012), p.worn(0.02))
    for side in (-1, 1) if p.detail else ():
        corbel = [(IN_WALL, -0.5), (IN_WALL, -0.1), (-0.62, -0.1), (-0.6, -0.2), (-0.25, -0.27), (-0.1, -0.48)]
        rings = [[(x, y, z) for y, z in corbel] for x in about(side * (reach - 0.22), 0.14)]
        p["trim"].loft(rings)
        p["trim"].face(rings[0][::-1])
    edge = reach - 0.06
    railing(p, [(-edge, IN_WALL), (-edge, -0.72), (edge, -0.72), (edge, IN_WALL)], 0.0)
    if p.detail:
        p["clay"].turned(edge - 0.25, -0.5, [(0.1, 0.01), (0.16, 0.3), (0.13, 0.3), (0.12, 0.26)], p.sides)
        greenery(p, (edge - 0.25, -0.5, 0.52), (0.22, 0.2, 0.3), 50)


@model
def air_conditioner(p: Piece) -> None:
    p["pale"].block(about(0, 0.6), (-0.3, 0.2), (0.02, 0.42), p.worn(0.015))
    p["dark"].block(about(0, 0.52), (-0.303, 0.1), (0.06, 0.38))
    for z in spread(0.09, 0.35, 0.04) if p.detail else ():
        p["pale"].block(about(0, 0.53), (-0.312, -0.29), about(z, 0.016))
    for x in (-0.22, 0.22) if p.detail else ():
        p["iron"].beam((x, -0.27, 0.02), (x, IN_WALL, -0.3), 0.02)


@model
def lantern(p: Piece) -> None:
    if not p.detail:
        return
    x, z = p.half + 0.48, min(p.height, 2.35)
    p.rail("iron", [(x, IN_WALL, z - 0.2), (x, -0.2, z + 0.12), (x, -0.33, z + 0.1), (x, -0.33, z)], 0.02)
    p["iron"].turned(x, -0.33, [(0.01, z - 0.11), (0.14, z - 0.11), (0.03, z)], 4)
    p["pale"].turned(x, -0.33, [(0.01, z - 0.35), (0.065, z - 0.35), (0.105, z - 0.105)], 4)
    for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        p["iron"].beam((x + dx * 0.068, dy * 0.068 - 0.33, z - 0.36), (x + dx * 0.11, dy * 0.11 - 0.33, z - 0.1), 0.014)


def lean_to(p: Piece, reach: float, depth: float, high: float, low: float) -> None:
    """A small roof that slopes down from the wall."""
    under = [(-reach, -depth, low), (reach, -depth, low), (reach, IN_WALL, high), (-reach, IN_WALL, high)]
    p["roofing"].loft([under, [(x, y, z + 0.025) for x, y, z in under]])
    p["wood"].face(under[::-1])


@model
def canopy(p: Piece) -> None:
    reach = p.half + 0.35
    lean_to(p, reach, 1.1, p.height + 0.42, p.height + 0.17)
    for x in (0.1 - reach, reach - 0.1):
        p.rail(
            "iron", [(x, IN_WALL, p.height + 0.38), (x, -1.05, p.height + 0.15), (x, IN_WALL, p.height - 0.45)], 0.04
        )


@model
def porch(p: Piece) -> None:
    reach, depth, top = p.half + 0.95, 1.45, p.height + 0.02
    p.porch = depth
    for near, far in pairwise(spread(-depth, IN_WALL, 0.18 if p.detail else 9.0)):
        p["wood"].block((p.off(0.04) - reach, p.off(0.04) + reach), (near + 0.005, far - 0.005), (-0.04, p.off(0.004)))
    p["wood"].block(about(0, reach * 2 - 0.1), (0.05 - depth, 0.11 - depth), (-0.2, -0.03))
    for side in (-1, 1):
        x, y = side * (reach - 0.12), 0.12 - depth
        p["wood"].beam((x, y, -4.4), (x + p.off(0.03), y, top - 0.05), 0.11)
        p["wood"].beam((x, y, top - 0.5), (x - side * 0.42, y, top - 0.06), 0.06)
        p.rail("joinery", [(x, IN_WALL, 0.9), (x, y, 0.88), (side * (p.half + 0.1), y, 0.9 + p.off(0.03))], 0.065)
        p["wood"].beam((side * (p.half + 0.14), y, -0.03), (side * (p.half + 0.14), y, 0.98), 0.085)
        if p.detail:
            p["wood"].beam((x, y, 0.1), (side * (p.half + 0.14), y, 0.82), 0.045)
    p["wood"].block(about(0, reach * 2), about(0.12 - depth, 0.08), (top - 0.1, top + 0.02))
    lean_to(p, reach + 0.15, depth + 0.2, top + 0.34, top - 0.02)
