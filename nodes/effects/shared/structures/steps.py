"""The stones of a flight. A step runs along X and climbs toward +Y, with its tread at a height of 0."""

from ..models import Take
from .shapes import coarse, mirrored, run, slab

STONE, GOING, RISER = 1.1, 0.32, 0.17  # The size at which a step is modelled.
CHEEK = 0.34  # Its thickness.


def tread(piece: Take) -> None:
    block = [(0.0, -RISER), (GOING, -RISER), (GOING, 0.0)]
    nosing = [(0.2, 0.0), (0.08, 0.0), (0.0, 0.0), (-0.018, -0.007), (-0.027, -0.024), (-0.022, -0.043), (0.0, -0.056)]
    run(
        piece,
        "trim",
        [*block, *(nosing if piece.detail else [(0.0, 0.0)])],
        (0, STONE),
        0.005,
        0.016,
        (1, 4, 9)[piece.detail],
    )


def core(piece: Take) -> None:
    """A unit cube, which fills the room under a step."""
    run(piece, "cladding", [(0, -1), (1, -1), (1, 0), (0, 0)], (0, 1), steps=1)


def cheek(piece: Take) -> None:
    """A metre of wall under its coping."""
    half = CHEEK / 2
    slab(piece, "cladding", (0, 1), [(half, -1), (half, 0)])
    coping = [(half + 0.01, 0.0), (half + 0.035, 0.025), (half + 0.035, 0.095), (half + 0.015, 0.115), (0.05, 0.135)]
    run(piece, "trim", mirrored(coarse(piece, coping, 3)), (0, 1), 0.006, 0.016, (1, 1, 5)[piece.detail])


MODELS = (tread, core, cheek)
