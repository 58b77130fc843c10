"""Reads a stand-in for something that hangs on a wall."""

from typing import NamedTuple

import bpy

from .....core.errors import ScaenaError
from ....graph import Geometry, Scalar, Vector, cross, dot, group, norm, vec
from ....graph.geometry import LEVEL, TREE, UP, Matrix, inverse, transformed
from ....graph.instancing import own_axis, point_by
from ....graph.meshes import bounds, face_area, face_normal, sampled
from ....graph.modelling import in_order, matrix
from ..houses.masses import flat
from ..solid import face_vectors, is_plain


def check_board(ob: bpy.types.Object, name: str, least: float) -> None:
    if is_plain(ob) and not (abs(face_vectors(ob)[:, :2]) > least**2).any():
        raise ScaenaError(f"{name} needs an upright slab of at least {least} m each way, which {ob.name!r} is not")


class Board(NamedTuple):
    """`placement` has its origin in the middle of the back. X runs to the right, Y up and Z to the viewer."""

    placement: Matrix
    size: Vector


@group("Board", TREE)
def board(mesh: Geometry, turned: Scalar) -> Board:
    """The box around a mesh, square to its largest upright face. Of two, the front is that toward the object's -Y."""
    normal = face_normal()
    liking = dot(normal, own_axis((0.0, -1.0, 0.0))) * 0.02 + dot(normal, own_axis((1.0, 0.0, 0.0))) * 0.01 + 1.0
    largest = in_order(mesh, -(face_area() * norm(normal * LEVEL) * liking), "FACE")
    front = flat(sampled(largest, normal, 0, "FACE") + own_axis((0.0, -1.0, 0.0)) * 1e-5) * (1 - turned * 2.0)
    axes = cross(UP, front), vec(*UP), front
    turn = matrix(*axes, vec(0.0, 0.0, 0.0))
    low, high = bounds(transformed(mesh, inverse(turn)))
    middle = (low + high) * 0.5
    return Board(matrix(*axes, point_by(turn, vec(middle.x, middle.y, low.z))), high - low)
