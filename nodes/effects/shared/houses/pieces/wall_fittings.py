"""What runs up a wall, or carries one: quoins, piers, pipes, fire escapes, steps and stilts."""

from .piece import IN_WALL, TREAD, Piece, about, model, spread
from .surrounds import railing


@model
def quoins(p: Piece) -> None:
    """A long and a short stone. A corner is modelled with its edge on the Z axis, pointing at the street."""
    with p.at((0, 0, 0), (0, 0, 45)):
        for course, (x, y) in enumerate(((0.47, 0.27), (0.27, 0.47))):
            low, high = course * p.height / 2 + 0.004, (course + 1) * p.height / 2 - 0.004
            if not p.detail:
                p["trim"].sheet([[(-0.004, y, z), (-0.004, -0.004, z), (x, -0.004, z)] for z in (low, high)])
                continue
            out, chamfer = 0.028 + 0.007 * course, p.worn(0.012)
            steps = [(-0.1, low), (-chamfer, low), (0, low + chamfer), (0, high - chamfer), (-chamfer, high)]
            p["trim"].moulding((-out, -out, x, y), steps)


@model
def corner_boards(p: Piece) -> None:
    with p.at((0, 0, 0), (0, 0, 45)):
        p["joinery"].moulding((-0.025, -0.025, 0.12, 0.12), [(-0.05, 0), (0, 0), (0, p.height - 0.004)])


@model
def corner_pier(p: Piece) -> None:
    with p.at((0, 0, 0), (0, 0, 45)):
        p["cladding"].moulding((-0.11, -0.11, 0.5, 0.5), [(-0.15, 0), (0, 0), (0, p.height)])


def _pier(p: Piece, finish: str) -> None:
    p[finish].block(about(0, 0.5), (-0.15, IN_WALL), (0, p.height))
    p["trim"].block(about(0, 0.56), (-0.185, IN_WALL), (p.height - 0.42, p.height - 0.26), p.worn(0.015))


@model
def brick_pier(p: Piece) -> None:
    _pier(p, "cladding")


@model
def concrete_pier(p: Piece) -> None:
    _pier(p, "trim")


@model
def drainpipe(p: Piece) -> None:
    top = p.height
    joint = [(0.045, top * 0.5 - 0.08), (0.06, top * 0.5 - 0.06), (0.06, top * 0.5), (0.045, top * 0.5 + 0.002)]
    p["iron"].turned(0, -0.15, [(0.045, 0), *(joint if p.detail else ()), (0.045, top)], p.sides)
    for z in (top * 0.12, top * 0.5 - 0.03) if p.detail else ():
        p["iron"].block(about(0, 0.12), (-0.16, IN_WALL), about(z, 0.025))


def _platform(p: Piece) -> float:
    floor, reach = 0.62, p.half
    for y in spread(-1.05, -0.06, 0.075) if p.detail else ():
        p["iron"].block((-reach, reach), about(y, 0.04), about(floor, 0.012))
    if not p.detail:
        p["iron"].block((-reach, reach), (-1.08, 0.0), about(floor, 0.02))
    edge = [(-reach, IN_WALL), (-reach, -1.1), (reach, -1.1), (reach, IN_WALL)]
    p.rail("iron", [(x, y, floor - 0.02) for x, y in edge], 0.07)
    railing(p, edge, floor, 0.16)
    for x in (0.05 - reach, 0.0, reach - 0.05):
        p["iron"].beam((x, -1.0, floor - 0.03), (x, IN_WALL, floor - 0.7), 0.035, sides=4 if p.detail else 3)
    return floor


@model
def fire_escape(p: Piece) -> None:
    """A landing, with the stair that comes up to it from the one below."""
    floor = _platform(p)
    (x0, z0), (x1, z1) = (0.55 - p.half, floor - p.height), (p.half - 0.75, floor)
    for y in (-1.0, -0.5):
        p["iron"].plate([(x0, z0), (x0 + 0.13, z0), (x1 + 0.13, z1), (x1, z1)], about(y, 0.014))
        if p.detail:
            p["iron"].beam((x0, y, z0 + 0.9), (x1, y, z1 + 0.9), 0.025)
    for share in spread(0, 1, 0.075)[1:-1] if p.detail else ():
        p["iron"].block(about(x0 + 0.06 + (x1 - x0) * share, 0.17), (-1.0, -0.5), about(z0 + (z1 - z0) * share, 0.02))


@model
def drop_ladder(p: Piece) -> None:
    """The lowest landing of a fire escape."""
    floor, x = _platform(p), p.half - 0.45
    for side in (-0.2, 0.2):
        p["iron"].beam(
            (x + side, -1.15, floor - 1.1), (x + side, -1.15, floor + 1.9), 0.035, sides=4 if p.detail else 3
        )
    for z in spread(floor - 1.0, floor + 1.8, 0.28) if p.detail else ():
        p["iron"].beam((x - 0.2, -1.15, z), (x + 0.2, -1.15, z), 0.018)


@model
def stone_step(p: Piece) -> None:
    """A step is a metre wide and hangs a metre below its tread. It is stretched to suit its door."""
    p["trim"].moulding((-0.5, -TREAD, 0.5, 0.0), [(0, -1), (0, -0.008), (-0.008, 0.004)])


@model
def wooden_step(p: Piece) -> None:
    p["wood"].block((-0.5, 0.5), (-TREAD, -0.004), (-0.035, 0.004))
    for x in (-0.42, 0.42):
        p["wood"].beam((x, -TREAD / 2, -1), (x, -TREAD / 2, -0.01), 0.07, sides=4 if p.detail else 3)


@model
def stilt(p: Piece) -> None:
    """It hangs a metre below the floor, and is stretched to the ground."""
    p["wood"].beam((p.off(0.05), 0.1, -1), (0, 0.13, 0.02), 0.18, 0.15, sides=4 + p.detail * 2)
    if p.detail:
        p["wood"].beam((0, 0.13, -0.5), (0, 0.95, 0.01), 0.06)
