"""Finds a place for a plaque on a wall: flat behind it, and clear of other plaques and of the architecture."""

from functools import cache
from itertools import product
from typing import Any

import numpy as np
from bpy.types import Depsgraph, Object, Scene
from mathutils import Matrix

from ...core.errors import ScaenaError
from ..context import evaluated
from ..meshes import Array
from ..record import stored
from .walls import ROUGHNESS, SOLIDS, Face, box_of, front_faces, tree_of, triangles_of

CLEARANCE = 0.6  # Metres in front of a plaque that must be free.
MOST_PLACES = 30_000
EYE_LINE = 0.58  # The share of the wall's height at which a plaque looks centred.


def _neighbours(graph: Depsgraph, face: Face, reach: float, plaque: Object) -> tuple[Array, list[Array]]:
    """The triangles of what stands before a face, and the boxes of the plaques there, hidden or not."""
    low, high = face.low - (0, reach, 0), face.high + (0, ROUGHNESS, 0)

    def near(box: Array) -> bool:
        return bool((box[0] <= high).all() and (box[1] >= low).all())

    solids = [np.empty((0, 3, 3))]
    for instance in graph.object_instances:
        ob = instance.object
        source = (instance.parent or ob).original
        # Fog, glows and sparks cast no shadow.
        in_the_way = ob.type == "MESH" and source.visible_shadow and not source.hide_render
        if in_the_way and not stored(source, "plaque") and near(box_of(ob, instance.matrix_world, face.axes)):
            solids.append(triangles_of(ob, instance.matrix_world))
    others = (ob for ob in graph.scene.objects if ob != plaque and stored(ob, "plaque"))
    boxes = [box for ob in others if near(box := box_of(ob, ob.matrix_world, face.axes))]
    return np.concatenate(solids), boxes


def _place_on(
    face: Face, wall: Array, size: Array, graph: Depsgraph, plaque: Object, wish: Array | None
) -> Array | None:
    """The middle of the plaque's back, along the face's axes."""
    low, high, margin = face.low[::2], face.high[::2], min(size[0], size[2]) * 0.04
    half = size[::2] / 2 + margin
    if (high - low < 2 * half).any():
        return None
    reach = size[1] + CLEARANCE
    solids, boxes = _neighbours(graph, face, reach, plaque)
    # About the face, so that the tree's single precision does not matter far from the origin.
    wall_tree, tree = (tree_of(triangles @ face.axes.T - face.low) for triangles in (wall, solids))
    wanted = low + (high - low) * (0.5, EYE_LINE) if wish is None else (face.axes @ wish)[::2]
    wanted = wanted.clip(low + half, high - half)
    # The plaque's edges lie on the lattice, so the samples include its corners.
    counts = np.ceil(half / max(half.min() / 4, np.sqrt((high - low).prod() / MOST_PLACES))).astype(int)
    step = half / counts
    first, last = np.ceil((low + half - wanted) / step - 1e-6), np.floor((high - half - wanted) / step + 1e-6)
    places = np.mgrid[first[0] : last[0] + 1, first[1] : last[1] + 1].reshape(2, -1).T
    for box in boxes:
        centres = wanted + places * step
        places = places[
            ((centres + half + margin <= box[0, ::2]) | (centres - half - margin >= box[1, ::2])).any(axis=1)
        ]
    # Side by side on one level looks better than staggered.
    places = places[np.argsort(np.abs(places * step) @ (1.0, 6.0), kind="stable")].astype(int)
    roughness = min(ROUGHNESS, size[1] * 0.45)

    @cache
    def depth(column: int, row: int) -> float | None:
        """How far the wall lies behind its plane, if it is fit to be covered here."""
        x, z = wanted - low + step * (column, row)
        hit = wall_tree.ray_cast((x, -reach, z), (0, 1, 0), reach + roughness)[0]
        if hit is None or hit.y < -roughness:
            return None
        # From inside something else, such as the terrace below, a ray meets the back of a face.
        _, normal, _, distance = tree.ray_cast((x, hit.y - 0.002, z), (0, -1, 0))
        return None if normal is not None and (distance < reach or normal.y < 0) else hit.y

    samples = sorted(product(*(range(-n, n + 1) for n in counts.tolist())), key=lambda at: -abs(at[0] * at[1]))
    for column, row in places.tolist():
        for index, (i, j) in enumerate(samples):
            if depth(column + i, row + j) is None:
                # What spoilt this place is likely to spoil the next.
                samples[0], samples[index] = samples[index], samples[0]
                break
        else:
            x, z = wanted + step * (column, row)
            return np.array([x, face.low[1] + max(depth(column + i, row + j) or 0.0 for i, j in samples), z])
    return None


def place(
    scene: Scene, wall: Object, size: Array, facing: str, wish: Any = None, plaque: Any = None, stay: bool = False
) -> Any:
    """The world matrix of a plaque of this size on `wall`, as near as it can be to the point `wish`.

    `plaque` is the object, if it exists already. With `stay`, it keeps to the side that it is on.
    """
    if not isinstance(getattr(wall, "type", None), str) or wall.type not in SOLIDS:
        raise ScaenaError(f"{getattr(wall, 'name', wall)!r:.60} is no wall: it must be an object with faces")
    if wall == plaque or stored(wall, "plaque"):
        raise ScaenaError(f"{wall.name!r} is a plaque, and cannot bear another")
    if plaque and wall in plaque.children_recursive:
        raise ScaenaError(f"{wall.name!r} is a child of the plaque, and so cannot be its parent")
    if scene not in wall.users_scene:
        raise ScaenaError(f"{wall.name!r} is not in scene {scene.name!r}")
    graph = evaluated(scene)
    shown = wall.evaluated_get(graph)
    triangles = triangles_of(shown, shown.matrix_world)
    side = -np.array(plaque.matrix_world.col[1].xyz.normalized()) if stay else None
    faces = front_faces(scene, wall.name, triangles, facing, side)
    wish = None if wish is None else np.array(wish)
    if wish is not None:
        faces.sort(key=lambda f: float(np.linalg.norm(f.axes @ wish - (f.axes @ wish).clip(f.low, f.high))))
    for face in faces:
        if (found := _place_on(face, triangles, size, graph, plaque, wish)) is not None:
            return Matrix.Translation(found @ face.axes) @ Matrix(face.axes.T.tolist()).to_4x4()
    raise ScaenaError(
        f"{wall.name!r} has no flat, clear place of {size[0]:.2f} by {size[2]:.2f} m on its {facing} side: "
        "make the plaque smaller, or choose another side"
    )
