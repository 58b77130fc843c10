"""The pieces of roads and overhead lines. Those of a road run from 0 to 1 in X, and have the carriageway toward +Y."""

from math import cos, sin, tau

from ..houses.pieces.piece import spread
from ..modelling import Solid, Span, corners
from ..models import Take

KERB_WIDTH, KERB_HEIGHT, GUTTER_WIDTH = 0.17, 0.13, 0.32
BURIED = -0.25  # The foot of what stands on a road.
POLE_LENGTH, ARM_OFFSET, ARM_DROP, PIN_REACH = 8.0, 0.15, 0.16, 0.1


def _stone(solid: Solid, profile: list[Span], chamfer: float, joints: list[float]) -> None:
    """A profile of y and z that runs anticlockwise, seen from +X. Its top falls away by `chamfer` at both ends."""
    ends = (joints[0], joints[-1])
    rings = [
        [(x, y - chamfer * (x in ends and y > -0.05), z - chamfer * (x in ends)) for y, z in profile] for x in joints
    ]
    solid.loft(rings)
    solid.face(rings[0][::-1])


def kerb(p: Take) -> None:
    """Each stone has settled in its own way, and has a worn nose."""
    top, face, nose = KERB_HEIGHT + p.worn(p.off(0.004)), p.worn(p.off(0.004)), 0.022 + p.off(0.006)
    worn = [(face - 0.01, top - nose), (face - 0.01 - nose * 0.3, top - nose * 0.3), (face - 0.01 - nose, top)]
    profile = [(-KERB_WIDTH, BURIED), (face + 0.012, BURIED), *worn[:: 1 if p.detail > 1 else 2], (-KERB_WIDTH, top)]
    _stone(p["trim"], profile, p.worn(0.007), [0.003, 0.014, 0.5, 0.986, 0.997] if p.detail > 1 else [0.002, 0.998])


def gutter(p: Take) -> None:
    rect, top = (0.008, -0.05, 0.992, GUTTER_WIDTH), 0.009 + p.worn(p.off(0.002))
    p["trim"].box(rect, -0.03, top, p.worn(0.006))


def drain(p: Take) -> None:
    """A grating in the gutter."""
    iron, outer = p["iron"], (0.01, 0.0, 0.99, GUTTER_WIDTH + 0.03)
    iron.moulding(outer, [(0, -0.03), (0, 0.024), (-0.04, 0.024), (-0.04, 0.006)], cap=False)
    p["dark"].face(corners((0.05, 0.04, 0.95, GUTTER_WIDTH - 0.01), 0.006))
    for x in spread(0.14, 0.86, 0.103 if p.detail else 0.24):
        iron.moulding((x - 0.024, 0.03, x + 0.024, GUTTER_WIDTH), [(0, 0.0), (0, 0.021)])


def manhole(p: Take) -> None:
    """About its middle: a rim, and a lid with studs."""
    profile = [(0.39, -0.06), (0.38, 0.014), (0.335, 0.014), (0.33, 0.003), (0.32, 0.003), (0.315, 0.011)]
    p["iron"].turned(0, 0, profile if p.detail else profile[:2], p.sides * 2 + 4)
    for radius in (0.08, 0.17, 0.26) if p.detail > 1 else ():
        for step in range(count := round(radius * 80)):
            with p.at(
                (radius * cos(tau * step / count), radius * sin(tau * step / count), 0), (0, 0, 360 * step / count)
            ):
                p["iron"].moulding((-0.027, -0.022, 0.027, 0.022), [(0, 0.008), (-0.003, 0.018)])


def pavement(p: Take) -> None:
    """From the kerb at y = 0 to the houses at y = -1."""
    profile = [(0.0, 0.0), (-1.0, 0.0), (-1.0, -1.0), (0.0, -1.0)]
    near, far = ([(x, y, z) for y, z in profile] for x in (0.0, 1.0))
    for face in (near[::-1], far, *([near[i], near[i + 1], far[i + 1], far[i]] for i in (0, 1))):
        p["deck"].face(face)


def stripe(p: Take) -> None:
    """In two halves, so that it follows the camber."""
    for y in (-0.5, 0.0):
        p["pale"].face(corners((0.0, y, 1.0, y + 0.5), 0.0))


def pole(p: Take) -> None:
    """It hangs from the origin, where the highest wires pass."""
    p["wood"].turned(0, 0, [(0.15, -POLE_LENGTH), (0.105, 0.3 + p.off(0.12))], p.sides + 2)
    p["wood"].face(
        [
            (0.15 * cos(tau * i / (p.sides + 2)), -0.15 * sin(tau * i / (p.sides + 2)), -POLE_LENGTH)
            for i in range(p.sides + 2)
        ]
    )
    for step in range(8 if p.detail > 1 else 0):
        side, z = (-1) ** step, -2.3 - step * 0.42
        p.rail("iron", [(0, 0, z), (0, side * 0.27, z), (0, side * 0.275, z + 0.04)], 0.017)
    if p.number == 1 and p.detail:
        _transformer(p)


def _transformer(p: Take) -> None:
    can = [(0.001, -2.3), (0.2, -2.3), (0.22, -2.26), (0.22, -1.62), (0.235, -1.61), (0.235, -1.58), (0.1, -1.53)]
    p["iron"].turned(-0.37, 0, can, p.sides + 4)
    for z in (-2.15, -1.75):
        p["iron"].beam((0, 0, z), (-0.2, 0, z), 0.07)
    for y in (-0.11, 0.11):
        with p.at((-0.37, y, -1.43), scale=0.9):
            insulator(p)
        p.rail(
            "dark", [(-0.37, y, -1.41), (-0.39, y * 1.6, -1.1), (-0.27, y * 1.4, -0.8), (-0.05, y * 0.4, -0.7)], 0.012
        )


def arm(p: Take) -> None:
    """From -1 to 1 in Y, under the wires, with its braces."""
    rings = [
        [(ARM_OFFSET + x, y, z - ARM_DROP) for x, z in ((-0.05, 0), (0.045, 0), (0.045, -0.1), (-0.05, -0.1))]
        for y in (-1, 1)
    ]
    p["wood"].loft(rings)
    p["wood"].face(rings[0][::-1])
    for side in (-1, 1) if p.detail else ():
        p["iron"].beam((ARM_OFFSET + 0.04, side * 0.6, -ARM_DROP - 0.05), (0.1 + side * 0.004, 0, -0.68), 0.028)
    if p.detail > 1:
        p["iron"].beam((-0.15, 0, -ARM_DROP - 0.05), (ARM_OFFSET + 0.065, 0, -ARM_DROP - 0.05), 0.035, sides=6)


def insulator(p: Take) -> None:
    """On a pin. The wire lies in its neck, at the origin."""
    skirts = [(0.001, -0.09), (0.06, -0.1), (0.052, -0.075), (0.03, -0.062), (0.056, -0.058), (0.047, -0.03)]
    head = [(0.024, -0.012), (0.023, 0.008), (0.036, 0.018), (0.033, 0.034), (0.016, 0.045)]
    p["clay"].turned(0, 0, [*skirts, *head] if p.detail else [*skirts[:2], head[-2]], p.sides)
    p["iron"].beam((0, 0, -ARM_DROP - 0.02), (0, 0, -0.08), 0.024)


def spool(p: Take) -> None:
    """In a stirrup, whose plate is screwed to a wall at +X."""
    half = [(0.001, 0.042), (0.036, 0.042), (0.042, 0.03), (0.036, 0.018), (0.022, 0.006)][:: 1 if p.detail else 2]
    p["clay"].turned(0, 0, [*((r, -z) for r, z in half), *half[:0:-1]], p.sides)
    p["iron"].beam((0, 0, -0.064), (0, 0, 0.064), 0.013)
    for z in (-0.05, 0.05):
        p["iron"].beam((-0.02, 0, z), (PIN_REACH, 0, z), 0.019)
    p["iron"].beam((PIN_REACH, 0, -0.085), (PIN_REACH, 0, 0.085), 0.045)


ROAD = (kerb, gutter, drain, manhole, pavement, stripe)
OVERHEAD = (pole, arm, insulator, spool)
