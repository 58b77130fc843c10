"""What moving water has in common."""

from ...core.parameters import linear
from ..graph import Float, Scalar, Vector, remap, saturate
from ..surface.site import Site, pattern
from .cells import cells

FOAM = linear("#e4ecee")


@pattern("Caustics")
def caustics(at: Site, size: Scalar, bend: Vector) -> Float:
    """The bright net that ripples throw, from 0 to 1. `bend` moves it, by about a cell."""
    net = cells(at, size, 1.0, at.uv + bend * size)
    return remap(net.edge / size, 0.22, 0.0) ** 4 * saturate(net.reach * 1.5)
