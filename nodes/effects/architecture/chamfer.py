"""Chamfers."""

from math import radians

from ....core.parameters import amount, integer, length, number
from ...graph import Float, Geometry, Integer, distance, minimum
from ...graph.geometry import joined, position
from ...graph.instancing import to_local
from ...graph.meshes import (
    beside_edge,
    bevelled,
    carried,
    clouds,
    corners_per_face,
    edge_ends,
    face_area,
    fold,
    on_domain,
    other_than_mesh,
)
from ..definitions import effect
from ..shared.solid import blockout


@effect(section="Geometry", solid=True, on=("MESH",), needs_host=True)
def chamfer(
    host: Geometry,
    width: Float = length(0.03, 0.0001, 100.0, "How much it takes from each face"),
    segments: Integer = integer(1, 1, 12, "More than one rounds the edge"),
    sharp_angle: Float = number(35.0, 1.0, 179.0, "Faces that meet at more than this get a chamfer", "°"),
    wear: Float = amount(0.3, "How much one edge differs from the next"),
) -> Geometry:
    """Cuts the outer edges of a block, so that they catch the light. The width is true on a stretched object."""
    # A long narrow face is about this wide, and the chamfers along it must not meet.
    breadth = face_area() * 2.0 / (on_domain(distance(*edge_ends()), "EDGE") * corners_per_face())
    room = minimum(beside_edge(breadth, 0), beside_edge(breadth, 1)) * 0.45
    cut = minimum(((clouds(position(), 0.37) - 0.5) * wear * 3.0 + 1.0) * width, room)
    shaped = bevelled(blockout(host), fold() > sharp_angle * radians(1), cut, segments)
    return joined(carried(shaped, to_local()), other_than_mesh(host))
