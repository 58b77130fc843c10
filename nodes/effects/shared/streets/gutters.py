"""Lays a gutter before a kerb."""

from ....graph import Geometry, Scalar, Vector, group, vec
from ....graph.geometry import TREE, joined
from ....graph.instancing import Object
from ....graph.meshes import kept
from .. import routes
from ..models import laid
from . import furniture
from .stocks import road_model


@group("Gutters", TREE)
def gutters(
    line: Geometry, bays: Geometry, models: Object, shift: Vector, drain_spacing: Scalar, detail: Scalar, seed: Scalar
) -> Geometry:
    """A sett in each bay, or now and then a drain. A game has only the drains."""
    is_drain, whole = routes.once_in(drain_spacing, drain_spacing * 0.6), vec(1.0, 1.0, 1.0)
    kinds = (((1 - is_drain) * detail, furniture.gutter), (is_drain, furniture.drain))
    return joined(
        *(
            laid(line, kept(bays, where), road_model(models, model, detail), whole, shift, seed)
            for where, model in kinds
        )
    )
