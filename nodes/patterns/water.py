"""What moving water has in common."""

from ...core.parameters import linear
from ..graph import Float, Scalar, Vector, remap, saturate, vec
from ..surface.site import Site, pattern
from .cells import cells

FOAM = linear("#e4ecee")


@pattern("Caustics")
def caustics(at: Site, size: Scalar, bend: Vector) -> Float:
    """The bright net that ripples throw, from 0 to 1. `bend` moves it, by about a cell."""
    ripple = at.noise(size * 0.55, detail=1)
    net = cells(at, size, 1.0, at.uv + (bend + vec(ripple, ripple * -0.8) * 0.55) * size)
    # Light gathers where lines meet, and comes and goes along them.
    return remap(net.edge / size, ripple * 0.6, 0.0) ** 5 * saturate(net.reach * 2.0 + ripple * -2.4 + 0.75)
