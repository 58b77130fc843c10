"""What lies along a roof's edges, and what stands on it.

Eaves, ridges and patches are modelled on the slope: X runs along the edge, Y uphill, and Z out of the roof.
"""

from math import cos, pi, sin, tau

from .piece import IN_WALL, Piece, about, model, spread


def _half_round(p: Piece, stations: list[tuple[float, float, float]]) -> None:
    """A tile along Y, from its open end. Each station is its y, its radius, and how far it is lifted."""
    turns = spread(-0.15, pi + 0.15, 0.55 if p.detail > 1 else 0.85)
    y, radius, lift = stations[0]
    stations = [(y + 0.12, 0.001, lift), (y, radius - 0.016, lift), *stations]
    p["clay"].loft([[(-cos(a) * r, at, sin(a) * r * 0.85 + up) for a in turns] for at, r, up in stations])


@model
def rafter(p: Piece) -> None:
    if p.detail:
        with p.at((0, 1, 0)):
            p["wood"].block(about(0, 0.08), (-0.95, -0.3), (-0.18, -0.06), p.worn(0.012))


@model
def eave_tiles(p: Piece) -> None:
    if p.detail:
        with p.at((p.off(0.006), p.off(0.02), 0), (0, 0, p.off(2))):
            _half_round(p, [(-0.09, 0.09, 0.02), (0.38, 0.07, 0.0)])
            _half_round(p, [(0.34, 0.088, 0.012), (0.85, 0.05, -0.035)])
        p["clay"].block((0.05, p.width - 0.05), (p.off(0.015) - 0.06, 0.0), (-0.012, 0.016))


@model
def gutter(p: Piece) -> None:
    """It is as long as the piece is wide, so that the lengths meet."""
    section = [(-0.01, -0.03), (-0.12, -0.01), (-0.11, -0.09), (-0.01, -0.12)]
    rings = [[(x, y, z) for y, z in section] for x in about(0, p.width)]
    if p.detail:
        p["iron"].loft(rings)
        p["iron"].face(rings[0][::-1])


@model
def ridge_tile(p: Piece) -> None:
    if p.detail:
        with p.at((0, 0, 0), (0, 0, -90)):
            _half_round(p, [(-p.half - 0.03, 0.135, 0.0), (p.half + 0.03, 0.105, -0.025)])


@model
def ridge_cap(p: Piece) -> None:
    if p.detail:
        p["iron"].beam((-p.half - 0.02, 0, -0.012), (p.half + 0.02, 0, -0.016), 0.11, 0.1, sides=6)


@model
def oculus(p: Piece) -> None:
    with p.at((0, 0, 0), (90, 0, 0)):
        p["trim"].turned(0, 0, [(0.3, -IN_WALL), (0.3, 0.05), (0.22, 0.06), (0.19, 0.004)], p.sides + 4)
        p["dark"].turned(0, 0, [(0.2, 0.006), (0.19, 0.012)], p.sides + 4)


@model
def louvre(p: Piece) -> None:
    p["joinery"].block(about(0, 0.6), (-0.02, IN_WALL), about(0, 0.5))
    p["dark"].block(about(0, 0.48), (-0.024, IN_WALL), about(0, 0.38))
    for z in spread(-0.15, 0.15, 0.1) if p.detail else ():
        with p.at((0, -0.04, z), (-35, 0, 0)):
            p["joinery"].block(about(0, 0.5), (-0.012, 0.0), about(0, 0.08))


@model
def chimney(p: Piece) -> None:
    top = 1.15 + p.off(0.15)
    p["cladding"].moulding((-0.3, -0.24, 0.3, 0.24), [(0, -0.8), (0, top)])
    p["trim"].moulding((-0.3, -0.24, 0.3, 0.24), [(-0.01, top - 0.04), (0.06, top), (0.06, top + 0.07), (0, top + 0.1)])
    for x in (-0.14, 0.14) if p.detail else ():
        tall = top + 0.45 + p.off(0.08)
        p["clay"].turned(
            x, 0, [(0.11, top), (0.085, tall - 0.06), (0.1, tall), (0.07, tall), (0.07, tall - 0.2)], p.sides
        )


@model
def stovepipe(p: Piece) -> None:
    with p.at((0, 0, 0), (p.off(4), p.off(4), 0)):
        p["iron"].turned(
            0, 0, [(0.2, -0.3), (0.08, 0.15), (0.08, 0.7), (0.09, 0.72), (0.08, 0.74), (0.08, 1.45)], p.sides
        )
        p["iron"].turned(0, 0, [(0.01, 1.56), (0.2, 1.54), (0.01, 1.68)], p.sides)
        for x in (-0.07, 0.07):
            p["iron"].beam((x, 0, 1.4), (x, 0, 1.57), 0.015)


@model
def iron_patch(p: Piece) -> None:
    """A sheet that has been laid over a leak, and weighed down."""
    with p.at((0, 0, 0.004), (0, 0, p.off(9))):
        ribs = spread(-0.45, 0.45, 0.038 if p.detail else 0.9)
        rows = [[(x, y, 0.018 * (i % 2) + lift) for i, x in enumerate(ribs)] for y, lift in ((-0.7, 0.012), (0.7, 0))]
        p.thin("deck", rows, (0, 0, -0.0004))
        p["wood"].beam((-0.6, -0.3, 0.045), (0.6, p.off(0.15) - 0.3, 0.045), 0.06)


@model
def water_tank(p: Piece) -> None:
    sides = p.sides + 4
    p["wood"].turned(0, 0, [(0.01, 1.3), (0.92, 1.3), (0.86, 3.1)], sides)
    p["iron"].turned(0, 0, [(0.8, 3.09), (0.97, 3.08), (0.03, 3.65)], sides)
    for z in (1.45, 1.8, 2.25, 2.8) if p.detail else ():
        radius = 0.935 - (z - 1.3) / 30
        p["iron"].turned(0, 0, [(radius - 0.04, z), (radius, z + 0.02), (radius - 0.04, z + 0.04)], sides)
    legs = [(0.8 * cos(tau * (i + 0.5) / 4), 0.8 * sin(tau * (i + 0.5) / 4)) for i in range(4)]
    for (x, y), (next_x, next_y) in zip(legs, [*legs[1:], legs[0]], strict=True):
        p["iron"].beam((x, y, -0.05), (x, y, 1.32), 0.09)
        if p.detail:
            p["iron"].beam((x, y, 0.1), (next_x, next_y, 1.25), 0.035)


@model
def roof_vent(p: Piece) -> None:
    cowl = [(0.3, -0.3), (0.2, 0.1), (0.2, 0.55), (0.34, 0.6), (0.36, 0.8), (0.2, 0.95), (0.02, 1.0)]
    p["iron"].turned(0, 0, cowl, p.sides)


@model
def chiller(p: Piece) -> None:
    p["pale"].moulding((-0.7, -0.42, 0.7, 0.42), [(-0.1, -0.05), (-0.1, 0.15), (0, 0.15), (0, 0.95), (-0.02, 0.97)])
    for x in (-0.35, 0.35):
        p["dark"].turned(x, 0, [(0.29, 0.96), (0.29, 1.02)], p.sides + 2)
    for z in spread(0.28, 0.82, 0.07) if p.detail else ():
        p["dark"].block(about(0, 1.2), (-0.425, -0.4), about(z, 0.035))


@model
def bulkhead(p: Piece) -> None:
    """The head of a stair."""
    p["cladding"].moulding((-0.7, -0.8, 0.7, 0.8), [(0, -0.05), (0, 2.15)])
    p["trim"].moulding((-0.7, -0.8, 0.7, 0.8), [(-0.01, 2.13), (0.08, 2.13), (0.08, 2.24)])
    p["joinery"].block(about(0, 0.8), (-0.83, -0.79), (0.1, 1.98), p.worn(0.01))
