"""A house that grows on a volume."""

from collections.abc import Mapping
from math import radians
from typing import cast

import bpy
from numpy.linalg import norm

from ....core.errors import ScaenaError
from ....core.parameters import SEED, amount, number, several
from ....presets import GROWN_ROLES
from ...graph import Float, Geometry, Inputs, Integer, Scalar, cos, frame, group, math, sin, vec
from ...graph.geometry import TREE, joined, own_matrix
from ...graph.instancing import Material, Object, either, matrix_of, moved, own_point, point_by
from ...graph.meshes import (
    carried,
    count_of,
    mesh_of,
    named,
    other_than_mesh,
    painted_where,
    shaded,
    shape_of,
    unless,
)
from ...graph.modelling import for_each, is_given, split
from ..definitions import effect
from ..shared.houses.facades import facades
from ..shared.houses.kit import FINISH, dressed, livery_of, pieces
from ..shared.houses.kit_object import Kit
from ..shared.houses.masses import houses
from ..shared.houses.roofs import roofs, with_tops
from ..shared.houses.styles import SLIDERS, read_style
from ..shared.parts import link
from ..shared.solid import added, face_vectors, is_plain, note, noted, unshaded
from ..shared.surroundings import SURROUNDINGS

MOST_FACES = 200_000
_OF_FACADES = ("storey_height", "bay_width", "plinth_height", "laps", "windows", "shops", "clutter")
KIT = cast("Object", Kit())


def _suit(ob: bpy.types.Object, values: Mapping[str, object]) -> Mapping[str, object]:
    """A style sets the sliders that are not given with it."""
    if is_plain(ob):
        vectors = face_vectors(ob)
        if len(vectors) > MOST_FACES:
            raise ScaenaError(f"building takes at most {MOST_FACES:,} faces, and {ob.name!r} has {len(vectors):,}")
        # The faces of a volume look in all directions, and those of a plane or of a single wall do not.
        level = vectors[:, :2]
        if abs(vectors).sum(axis=0).min() < 0.5 or norm(level.sum(axis=0)) > 0.9 * norm(level, axis=1).sum():
            raise ScaenaError(f"building needs a volume with walls and a top, which {ob.name!r} is not")
    return read_style(str(values["style"])).sliders | dict(values) if "style" in values else values


@group("Choose Material", TREE)
def _chosen(house: Geometry, material: Material, finish: Scalar) -> Geometry:
    return either(is_given(material), painted_where(house, material, abs(named("finish", Float) - finish) < 0.5), house)


@effect(
    section="Geometry",
    solid=True,
    on=("MESH",),
    needs_host=True,
    suit=_suit,
    starts={"style": "roman"},
    heeds_surroundings=True,
    roles=GROWN_ROLES,
    replaces=True,
    variants={name: {"style": name} for name in ("roman", "tenement", "shack", "warehouse", "cottage", "keep")},
)
def building(
    host: Geometry,
    style: Inputs = several(**SLIDERS),
    wear: Float = amount(0.5, "From freshly painted to run down"),
    lit: Float = amount(0.2, "Share of the rooms with a light on"),
    front: Float = number(-90.0, -360.0, 360.0, "The way that the door would rather face, anticlockwise from +X", "°"),
    seed: Integer = SEED,
    cladding: Material = link("The walls, in place of the style's"),
    trim: Material = link("Plinths, sills, cornices and other dressed stone"),
    roofing: Material = link("The slopes of the roof"),
    wood: Material = link("Bare wood"),
    joinery: Material = link("Doors, shutters and shopfronts"),
    iron: Material = link("Railings, pipes and fire escapes"),
    cloth: Material = link("Awnings"),
    kit: Object = KIT,
    surroundings: Object = SURROUNDINGS,
) -> Geometry:
    """A house on each volume of a blockout: storeys, recessed windows with rooms, doors, shops and a roof."""
    with frame("Site"):
        # All is built square to the world but about the object's origin, where numbers are precise.
        origin, models = own_point((0, 0, 0)), shape_of(kit)
        mesh = moved(carried(unshaded(mesh_of(host)), own_matrix()), -origin)
        around = moved(shape_of(surroundings), point_by(matrix_of(surroundings), (0, 0, 0)) - origin)
        mesh = unless(count_of(mesh, "Face", "MESH") > MOST_FACES, f"The mesh has more than {MOST_FACES:,} faces", mesh)
        solids = houses(mesh, seed)
        solids = noted(solids, "FACE", livery=livery_of(note("house", Float), wear))
    with frame("Roofs"):
        slope, toward = (
            math("TANGENT", style["roof_pitch"] * radians(1)),
            vec(cos(front * radians(1)), sin(front * radians(1))),
        )
        bare = joined(solids, around)
        solids = with_tops(solids, bare, slope)
        roof = roofs(solids, bare, models, slope, style["gables"], style["eaves"], style["clutter"], toward, seed)
    with frame("Walls"):
        world = joined(bare, roof.mesh)
        plan = {name: style[name] for name in _OF_FACADES}
        walls = for_each(
            split(solids, note("house", Float) + 0.5, "FACE")[0],
            lambda solid, _: facades(solid, world, around, models, **plan, lit=lit, front=toward),
        )
    with frame("Materials"):
        # Rows of tiles follow the normal, so a roof must not be smoothed over its hips.
        shell = joined(shaded(mesh_of(walls), 0.56), shaded(roof.mesh, 0.0))
        shell = dressed(shell, models, note("livery", Float))
        house = joined(shell, pieces(models, joined(other_than_mesh(walls), roof.spots)))
        for role, material in zip(GROWN_ROLES, (cladding, trim, roofing, wood, joinery, iron, cloth), strict=True):
            house = _chosen(house, material, FINISH[role])
    return added(other_than_mesh(host), moved(house, origin))
