"""What stands in an opening: sashes and doors."""

from itertools import pairwise

from .piece import DEPTH, Piece, about, model, spread


def glazed(p: Piece, finish: str, columns: int, rows: list[float], frame: float = 0.06, bar: float = 0.025) -> None:
    """A frame with glazing bars. `rows` are shares of the height."""
    p.band(finish, [(-frame, DEPTH), (-frame, DEPTH - 0.05), (0.01, DEPTH - 0.05)][0 if p.detail else 1 :])
    _bar(p, finish, (-p.half, p.half), (-0.01, frame), 0.06)
    for column in range(1, columns):
        is_mullion = column * 2 == columns
        _bar(p, finish, about(p.width * column / columns - p.half, bar * (1 + 1.4 * is_mullion)), (0, p.height), 0.04)
    for row in rows:
        _bar(p, finish, (-p.half, p.half), about(row * p.height, bar), 0.03)


def _bar(p: Piece, finish: str, x: tuple[float, float], z: tuple[float, float], proud: float) -> None:
    if p.detail:
        p[finish].block(x, (DEPTH - proud, DEPTH + 0.01), z)
    else:
        y = DEPTH - proud
        p[finish].face([(x[0], y, z[0]), (x[1], y, z[0]), (x[1], y, z[1]), (x[0], y, z[1])])


@model
def casement(p: Piece) -> None:
    glazed(p, "wood", 2, [0.36, 0.7] if p.detail else [])


@model
def sash(p: Piece) -> None:
    glazed(p, "pale", 1, [])
    _bar(p, "pale", (-p.half, p.half), about(p.height * 0.5, 0.055), 0.075)
    if p.detail:
        _bar(p, "pale", about(0, 0.025), (p.height * 0.5, p.height), 0.04)


@model
def steel_window(p: Piece) -> None:
    rows = max(round(p.height / (0.45 if p.detail else 0.9)), 2)
    columns = max(round(p.width / (0.38 if p.detail else 0.8)), 2)
    glazed(p, "joinery", columns, [row / rows for row in range(1, rows)], frame=0.045, bar=0.028)


def planks(p: Piece, finish: str, x: tuple[float, float], y: tuple[float, float], z: tuple[float, float]) -> None:
    """Upright boards that have warped a little."""
    for left, right in pairwise(spread(*x, 0.16 if p.detail else 9.0)):
        p[finish].block((left + 0.003, right - 0.003), (y[0] + p.off(0.004), y[1]), z, p.worn(0.005))


@model
def plank_door(p: Piece) -> None:
    """Under a round arch it has a barred fanlight."""
    top = p.spring if p.arch > 0.5 else p.height
    _bar(p, "dark", (-p.half, p.half), (0, top), 0.008)
    planks(p, "joinery", (-p.half, p.half), (DEPTH - 0.05, DEPTH), (0.015, top))
    if p.arch > 0.5:
        _bar(p, "wood", (-p.half, p.half), (top - 0.04, top + 0.07), 0.09)
        for step in range(1, 8) if p.detail else ():
            x, z = p.on_arch(step / 8)
            p["iron"].beam((x * 0.1, DEPTH - 0.04, top), (x, DEPTH - 0.04, z), 0.016)
    for z in (0.35, top - 0.35) if p.detail else ():
        _bar(p, "iron", (-p.half, p.half), about(z, 0.05), 0.062)
    if p.detail:
        p["iron"].block(about(p.half * 0.25, 0.04), (DEPTH - 0.11, DEPTH), (0.95, 1.13), 0.01)


@model
def panel_door(p: Piece) -> None:
    """It has a glazed upper half, and a light over it."""
    top, stile = min(p.height - 0.1, 2.15), 0.17
    glazed(p, "joinery", 1, [], frame=0.07)
    _bar(p, "joinery", (-p.half, p.half), (0, 1.05), 0.025)
    for x in ((-p.half, stile - p.half), (p.half - stile, p.half)):
        _bar(p, "joinery", x, (0, top), 0.043)
    for z in ((0.0, 0.26), (0.92, 1.1), (top - 0.14, top + 0.06)):
        _bar(p, "joinery", (-p.half, p.half), z, 0.038)
    if p.detail:
        p["joinery"].block((stile + 0.05 - p.half, p.half - stile - 0.05), (DEPTH - 0.042, DEPTH), (0.31, 0.87), 0.015)
        p["iron"].block(about(p.half - 0.12, 0.03), (DEPTH - 0.1, DEPTH), (0.95, 1.2), 0.008)


@model
def roller_door(p: Piece) -> None:
    slats = spread(0.0, p.height, (9.0, 0.055, 0.04)[p.detail])
    rows = [[(x, DEPTH - 0.05 - 0.022 * (i % 2), z) for x in (-p.half, p.half)] for i, z in enumerate(slats)]
    p["joinery"].sheet(rows)
    p.band("iron", [(-0.07, DEPTH), (-0.07, DEPTH - 0.1), (0.01, DEPTH - 0.1)])
    _bar(p, "iron", (-p.half, p.half), (-0.01, 0.08), 0.085)


@model
def loading_door(p: Piece) -> None:
    """Two braced leaves."""
    _bar(p, "dark", (-p.half, p.half), (0, p.height), 0.008)
    for x in ((-p.half, -0.008), (0.008, p.half)):
        planks(p, "joinery", x, (DEPTH - 0.05, DEPTH), (0.02, p.height))
        for z in (0.2, p.spring * 0.5, p.spring - 0.12):
            _bar(p, "joinery", x, about(z, 0.16), 0.085)
        outer, inner = sorted(x, key=abs, reverse=True)
        for low, high in ((0.25, p.spring * 0.5), (p.spring * 0.5, p.spring - 0.15)) if p.detail else ():
            lean = 0.16 if outer < 0 else -0.16
            outline = [(outer, low), (outer + lean, low), (inner, high), (inner - lean, high)]
            p["joinery"].plate(outline if outer < 0 else outline[::-1], (DEPTH - 0.075, DEPTH))
