"""What stands on the ground against a wall."""

from .piece import IN_WALL, Piece, about, model, spread
from .shopfronts import jar
from .surrounds import greenery


@model
def jars(p: Piece) -> None:
    for x, y, size in ((-0.13, -0.36, 0.78), (0.26, -0.42, 0.5))[: p.detail]:
        with p.at((x, y, -0.04), (p.off(3), p.off(3), 0), size):
            jar(p)


@model
def potted_bush(p: Piece) -> None:
    if p.detail:
        p["clay"].turned(0, -0.42, [(0.15, -0.1), (0.24, 0.4), (0.26, 0.45), (0.21, 0.45), (0.2, 0.38)], p.sides)
        p["wood"].beam((0, -0.42, 0.35), (0.02, -0.42, 1.0), 0.035)
        greenery(p, (0, -0.42, 1.0), (0.33, 0.3, 0.45), 190)


@model
def barrel(p: Piece) -> None:
    staves = [(0.25, -0.1), (0.31, 0.25), (0.32, 0.45), (0.3, 0.68), (0.26, 0.88), (0.235, 0.88), (0.235, 0.84)]
    p["wood"].turned(0, -0.44, staves, p.sides + 2)
    for radius, z in ((0.31, 0.18), (0.305, 0.68)) if p.detail else ():
        p["iron"].turned(
            0, -0.44, [(radius - 0.03, z), (radius, z), (radius, z + 0.04), (radius - 0.03, z + 0.04)], p.sides + 2
        )


@model
def dustbin(p: Piece) -> None:
    lid = [(0.29, 0.72), (0.29, 0.76), (0.12, 0.82), (0.04, 0.83), (0.04, 0.87)]
    p["iron"].turned(0, -0.42, [(0.22, -0.1), (0.27, 0.72), *(lid if p.detail else ())], p.sides + 2)


@model
def crates(p: Piece) -> None:
    for z, size in ((-0.05, 0.62), (0.57, 0.46))[: p.detail + 1]:
        with p.at((p.off(0.05), -0.58, z), (0, 0, p.off(14)), size):
            p["wood"].moulding((-0.46, -0.46, 0.46, 0.46), [(-0.4, 0.01), (0, 0.01), (0, 0.98)])
            for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)) if p.detail else ():
                p["wood"].beam((x * 0.44, y * 0.44, 0), (x * 0.44, y * 0.44, 1), 0.13)


@model
def leaning_boards(p: Piece) -> None:
    for x in spread(-0.2, 0.2, 0.2):
        with p.at((x, -0.5 + p.off(0.04), -0.1), (-13, p.off(4), 0)):
            p["wood"].block(about(0, 0.16), (-0.025, 0.0), (0, 2.15 + p.off(0.15)))


@model
def nailed_boards(p: Piece) -> None:
    for z in spread(0.9, 1.45, 0.18):
        with p.at((p.off(0.05), 0, z), (0, p.off(4), 0)):
            p["joinery"].block(
                about(0, 0.7 + p.off(0.12)), (p.off(0.008) - 0.03, IN_WALL), about(0, 0.16), p.worn(0.004)
            )
