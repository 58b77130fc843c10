"""Lays the worn stones of steps."""

from math import pi

from .....core.parameters import amount
from ....graph import Float, Geometry, Scalar, Vector, cross, exp, frame, group, math, maximum, minimum, remap, sin, vec
from ....graph.geometry import TREE, UP, index, position
from ....graph.instancing import duplicated, pick, placed
from ....graph.meshes import hashed, threaded
from ....graph.modelling import captured
from .. import routes
from ..models import Models, laid
from ..solid import note, noted
from . import steps

MODELS = Models("Stairs", steps.MODELS, takes=5)
WEAR = amount(0.5, "How far feet have hollowed the treads")
DEEPEST = 0.28  # The share of its riser that a tread can lose.


def lines(cloud: Geometry, *offsets: Vector) -> Geometry:
    """A route from each point, through these offsets across, uphill and up."""
    cloud, number = captured(cloud, "POINT", index())
    knots, which = duplicated(cloud, len(offsets))
    x, y, z = (pick(which, *parts) for parts in zip(*((o.x, o.y, o.z) for o in offsets), strict=True))
    uphill = note("uphill", Vector)
    knots = placed(knots, position() + cross(uphill, UP) * x + uphill * y + vec(0, 0, z))
    return noted(threaded(knots, number), corner=index() > -1.0)


@group("Worn Treads", TREE)
def worn(line: Geometry, treads: Geometry, wear: Scalar, seed: Scalar) -> Geometry:
    """Each curve is a nosing, with the notes `going`, `riser`, `clear` for its width and `step` for its number."""
    going, riser, step, width = (note(name, Float) for name in ("going", "riser", "step", "clear"))
    with frame("Stones"):
        # Every other step has one stone more, so that the joints are staggered.
        spans = routes.bays(routes.stations(line, width / (maximum(math("ROUND", width / 1.5), 1.0) + step % 2.0)))
        scale = vec(1 / steps.STONE, going / steps.GOING, riser / steps.RISER)
        stones, local = laid(line, spans, treads, scale, vec(0, 0, 0), seed), note("local", Vector)
    with frame("Wear"):
        share, dice = (note("metres", Float) + note("length", Float) * local.x) / width, hashed(step + 0.1, seed)
        aside = (share - dice.y * 0.1 - 0.45) * width / minimum(width * 0.3, 1.2)
        trodden = (
            exp(-(aside * aside)) * remap(local.z / riser, -0.8, -0.1) * remap(local.y / going, 1.0, 0.1, 0.2, 1.0)
        )
        shifted = note("heading", Vector) * (sin(share * pi) * (dice.x - 0.5) * minimum(width * 0.25, 0.6))
        sunk = trodden * wear * riser * (dice.z * 0.1 + (DEEPEST - 0.1))
    return placed(stones, position() + shifted - vec(0, 0, sunk))
