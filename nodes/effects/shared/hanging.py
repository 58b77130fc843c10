"""Lamps that shine straight down, for street lamps and lamp strings."""

from ...graph import Geometry, Scalar, Vector, math, minimum
from ...graph.geometry import joined, store
from ...graph.instancing import Object, aligned, either, instanced, whole
from .glows import Glow, cones, halos

BULB_LUMINANCE = 40.0
HALO_WIDTH = 1.3  # In metres, around a shade of the usual size.


def hanging_lamps(
    at: Geometry,
    down: Vector,
    size: Scalar,
    reach: Scalar,
    spread: Scalar,
    lit: Scalar,
    glow: Glow,
    shaded: Scalar,
    parts: tuple[Object, Object, Object, Object],
) -> Geometry:
    """A spot, a glow and a shade at each point, in the world. `parts` are the spot, shade, cone and halo."""
    spot, shade, cone, halo = parts
    upright = aligned("Z", -down, "X", (1.0, 0.0, 0.0))
    shades = store(instanced(at, whole(shade), upright, size), "bulb", glow.color * (lit * BULB_LUMINANCE), "INSTANCE")
    glow = glow._replace(strength=lit * glow.strength)
    # Only the bright middle of a spot shows in the air.
    width = reach * math("TANGENT", math("RADIANS", minimum(spread * 0.24, 30.0))) * 2.0
    halo_glow = glow._replace(strength=glow.strength * 4.0)
    glows = joined(cones(at, cone, down, width, reach, glow), halos(at, halo, size * HALO_WIDTH, halo_glow, count=1))
    return joined(instanced(at, whole(spot), upright), either(shaded, shades), either(glow.strength > 0.0, glows))
