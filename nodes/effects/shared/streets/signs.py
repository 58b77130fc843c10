"""What stands along a kerb. The traffic comes from -X, and the carriageway lies toward +Y."""

from collections.abc import Sequence
from math import cos, sin, tau

from ....graph import Float, Shader, mix, node, ramp, remap, shading
from ....graph.meshes import clouds
from ..houses.kit import FINISH, FINISHES
from ..modelling import Span
from ..models import Take
from ..parts import paint
from ..structures.shapes import arc, ball, coarse, skin, torus, turned

# One material has all the colours of the signs, and tells them apart by these finishes.
WHITE, RED, BLUE, YELLOW, BLACK, ZINC = "pale", "fruit", "room", "clay", "dark", "deck"
COLORS = {WHITE: "#cfcdc4", RED: "#a3231d", BLUE: "#1d4788", YELLOW: "#c99a1c", BLACK: "#1a1b1c", ZINC: "#7d8184"}


def _enamel() -> Shader:
    stops = dict(sorted(((FINISH[finish] - 0.5) / len(FINISHES), color) for finish, color in COLORS.items()))
    clean = ramp(shading.attribute("finish").out(Float, "Fac") / len(FINISHES), stops, "CONSTANT")
    dirt = remap(clouds(shading.position() * (1.0, 1.0, 0.25), 0.07, detail=2, roughness=0.7), 0.45, 0.8)
    inputs = {"Base Color": mix(clean, (0.07, 0.06, 0.05), dirt * 0.55), "Roughness": dirt * 0.4 + 0.35}
    return node("ShaderNodeBsdfPrincipled", inputs).out(Shader)


ENAMEL = paint(_enamel, blended=False)


def _rect(west: float, south: float, east: float, north: float) -> list[Span]:
    return [(west, south), (east, south), (east, north), (west, north)]


def _polygon(radius: float, sides: int, turn: float = 0.0) -> list[Span]:
    return [(radius * cos(tau * (i / sides + turn)), radius * sin(tau * (i / sides + turn))) for i in range(sides)]


type Layers = Sequence[tuple[str, Sequence[Span]]]


def _plate(p: Take, z: float, layers: Layers) -> None:
    """Two plates back to back, so that a sign reads from both ends of the street."""
    for side in (-1, 1):
        with p.at((side * 0.034, 0, z), (90, p.off(1.5), side * 90)):
            skin(p[ZINC], [[(x, y, lift) for x, y in layers[0][1]] for lift in (-0.004, 0.008)])
            for place, (finish, shape) in enumerate(layers):
                p[finish].face([(x, y, 0.009 + place * 0.0008) for x, y in shape])


def _faces(sides: int) -> list[Layers]:
    """Parking, no waiting, no entry, and a warning of a junction."""
    disc, bowl = _polygon(0.3, sides), arc((0.02, 0.07), (0.11, 0.1), -0.5, 0.5, sides // 3)
    letter = [(WHITE, _rect(-0.11, -0.17, -0.05, 0.17)), (WHITE, [(-0.06, -0.03), *bowl, (-0.06, 0.17)])]
    eye = [(-0.05, 0.025), *arc((0.02, 0.07), (0.05, 0.045), -0.5, 0.5, sides // 3), (-0.05, 0.115)]
    slash = [(-0.2, 0.16), (0.16, -0.2), (0.2, -0.16), (-0.16, 0.2)]
    junction = [(BLACK, _rect(-0.03, -0.17, 0.03, 0.17)), (BLACK, _rect(-0.15, -0.03, 0.15, 0.03))]
    return [
        [(WHITE, _rect(-0.25, -0.27, 0.25, 0.27)), (BLUE, _rect(-0.23, -0.25, 0.23, 0.25)), *letter, (BLUE, eye)],
        [(RED, disc), (BLUE, _polygon(0.23, sides)), (RED, slash)],
        [(WHITE, disc), (RED, _polygon(0.285, sides)), (WHITE, _rect(-0.21, -0.05, 0.21, 0.05))],
        [(YELLOW, _polygon(0.38, 4)), (BLACK, _polygon(0.36, 4)), (YELLOW, _polygon(0.335, 4)), *junction],
    ]


def sign(p: Take) -> None:
    """Each take is another sign. The first two have a notice under them."""
    with p.at((0, 0, 0), (p.off(1.2), p.off(1.2), p.off(6))):
        turned(p, ZINC, [(0.03, -0.1), (0.03, 2.98), (0.012, 3.0)])
        turned(p, "iron", [(0.075, -0.05), (0.075, 0.015), (0.045, 0.03), (0.043, 0.5), (0.028, 0.53)])
        _plate(p, 2.62, _faces(p.sides * 2)[p.number])
        if p.number < 2:
            rows = [(0.14, 0.07), (0.11, 0.0), (0.13, -0.07)] if p.detail else []
            words = [(BLACK, _rect(-half, y - 0.016, half, y + 0.016)) for half, y in rows]
            _plate(p, 2.15, [(WHITE, _rect(-0.19, -0.13, 0.19, 0.13)), *words])


def meter(p: Take) -> None:
    with p.at((0, 0, 0), (p.off(1.5), p.off(1.5), p.off(12))):
        post = [(0.065, -0.05), (0.065, 0.02), (0.032, 0.05), (0.03, 0.92), (0.06, 0.98), (0.062, 1.1)]
        turned(p, "iron", post)
        with p.at((0, 0, 1.3), (90, 0, 0)):
            dome = arc((0, 0), (0.105, 0.115), 0, 1, p.sides // 2 + 1)
            case = [(-0.06, -0.21), (0.06, -0.21), *dome]
            skin(
                p[ZINC],
                [[(x * k, y * k, z) for x, y in case] for k, z in ((0.85, -0.07), (1, -0.05), (1, 0.05), (0.85, 0.07))],
            )
        for turn in (0, 180) if p.detail else ():
            with p.at((0, 0, 1.3), (90, 0, turn)):
                window, flag = arc((0, 0), (0.075, 0.08), 0, 1, 6), arc((0, 0.008), (0.055, 0.055), 0.1, 0.9, 3)
                marks = ((BLACK, window), (RED if p.number else WHITE, flag), (BLACK, _rect(-0.03, -0.1, 0.03, -0.05)))
                for place, (finish, shape) in enumerate(marks):
                    p[finish].face([(x, y, 0.071 + place * 0.001) for x, y in shape])


def bollard(p: Take) -> None:
    foot = [(0.1, -0.05), (0.1, 0.1), (0.08, 0.13), (0.074, 0.3), (0.06, 0.68)]
    head = [*torus(p, 0.08, 0.69, 0.73), (0.055, 0.74), (0.045, 0.79), *ball(p, 0.068, 0.85)[:: 1 + (p.detail > 1)]]
    with p.at((0, 0, 0), (p.off(1.5), p.off(1.5), 0)):
        turned(p, "iron", coarse(p, [*foot, *head], 6))


def guard_stone(p: Take) -> None:
    top = 0.62 + p.off(0.05)
    shaft = [(0.2, -0.08), (0.2, 0.1), (0.175, 0.13), (0.145, top - 0.08), (0.165, top - 0.06), (0.165, top - 0.02)]
    with p.at((0, 0, 0), (p.off(2.5), p.off(2.5), p.off(40))):
        turned(p, "trim", coarse(p, [*shaft, *arc((0, top), (0.145, 0.11), 0, 0.44, 3)], 5), max(p.sides, 6))


MODELS = (sign, meter, bollard, guard_stone)
