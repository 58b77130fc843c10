"""Stands trees and shrubs up: in the wind, and in the place of the artist's stand-ins."""

from collections.abc import Mapping
from math import tau
from zlib import crc32

import bpy
import numpy as np

from .....core.errors import ScaenaError
from .....core.parameters import amount, choice, color, integer, length, several, switch
from ....graph import (
    Boolean,
    Color,
    Float,
    Geometry,
    Integer,
    Scalar,
    Vector,
    cos,
    cross,
    each,
    group,
    maximum,
    minimum,
    mix,
    norm,
    random,
    sin,
    vec,
)
from ....graph.geometry import LEVEL, TREE, UP, index, joined, own_matrix, position, realized, store, transformed
from ....graph.instancing import (
    Material,
    Object,
    aligned,
    as_instance,
    direction_by,
    either,
    from_world,
    pick,
    placed,
    vertices,
    whole,
)
from ....graph.meshes import (
    count_of,
    hashed,
    island,
    kept,
    mesh_of,
    named,
    other_than_mesh,
    painted_where,
    shape_of,
    statistic,
    varied,
    welded,
    without,
)
from ....graph.modelling import before, captured, extent, is_given, nearest_index, posed
from ..parts import link
from ..solid import blockout, is_plain, note, noted, world_axes
from .leaves import tinted
from .models import kinds_of
from .species import SEASONS, Species
from .wind import gust

SEASON = choice(SEASONS[0], SEASONS, "Evergreens stay green in autumn")
TINT = color("#bcbcbc", "Multiplies the colour of the leaves; mid grey leaves it as it is")
TAKE = integer(0, 0, 9999, "Each seed grows another plant")
BARK, FOLIAGE = link("The wood, in place of the species' bark"), link("The leaves, in place of the species' own")
SIZE = several(
    height=length(0.0, 0.0, 200.0, "0 is the height of the stand-in, or without one the species' own"),
    fill=amount(0.6, "How far the crown widens or narrows to fill the stand-in"),
    drop=length(0.0, 0.0, 200.0, "How far below the stand-in its foot is"),
    hidden=switch(False, "It is part of a stand-in whose plant another object carries, and shows nothing"),
)
TAKES = 3  # Stand-ins share so many plants of a species.
SWAY = 0.35  # Hertz.
CANOPY = "canopy"  # On the instance of a scattered tree: the radius of its crown.
MOST_FACES = 500_000


def suits_stand_in(ob: bpy.types.Object, values: Mapping[str, object]) -> Mapping[str, object]:
    if is_plain(ob) and isinstance(ob.data, bpy.types.Mesh) and (faces := len(ob.data.polygons)):
        if faces > MOST_FACES:
            raise ScaenaError(f"A stand-in has at most {MOST_FACES:,} faces, and {ob.name!r} has {faces:,}")
        points = np.empty((len(ob.data.vertices), 3), np.float32)
        ob.data.vertices.foreach_get("co", points.ravel())
        if np.ptp(points @ world_axes(ob)[2]) < 0.05 and not values.get("height") and "seed" in values:
            raise ScaenaError(f"{ob.name!r} is flat, so it is no stand-in for a plant: to cover it, use scatter")
    return {**values, "seed": crc32(ob.name.encode()) % TAKES} if values.get("seed", 0) is None else values


def natural(table: Mapping[str, Species], which: Scalar) -> tuple[Float, Float]:
    """The height of a species' model, and the radius of its crown."""
    return pick(which, *(each.height for each in table.values())), pick(
        which, *(max(each.profile) for each in table.values())
    )


@group("Plant In Own Materials", TREE)
def dressed(model: Object, bark: Material, leaves: Material) -> Geometry:
    """One instance. Renderers share it between objects only while it keeps its own materials."""
    mesh, is_wood = shape_of(model), norm(named("limb", Vector)) > 0.0
    for material, faces in ((bark, is_wood), (leaves, 1 - is_wood)):
        mesh = either(is_given(material), painted_where(mesh, material, faces), mesh)
    return either(is_given(bark) + is_given(leaves), as_instance(mesh), whole(model))


def rolled(spots: Geometry, seed: Scalar) -> Geometry:
    """Three random numbers for each point. They also mark its instance as no solid thing for seas and snow."""
    return store(spots, "dice", hashed(index(), seed))


def turned(chance: Float, normal: Vector) -> tuple[Vector, Vector]:
    """Two axes that lie in the ground, turned by a share of a full circle."""
    ahead = vec(cos(chance * tau), sin(chance * tau))
    x, y = (
        way - vec(0.0, 0.0, (way.x * normal.x + way.y * normal.y) / maximum(normal.z, 0.2))
        for way in (ahead, cross(UP, ahead))
    )
    return x, y


@group("Stand In The Wind", TREE)
def standing(
    spots: Geometry, shapes: Geometry, kind: Float, x: Vector, y: Vector, z: Vector,
    give: Scalar, hertz: Scalar, tint: Vector,
) -> Geometry:  # fmt: skip
    """One of `shapes` at each point, with these axes. A full gust moves its top by `give` times its height."""
    bent = z + gust(position(), hertz) * (norm(z) * give)
    spots, kind, x, y, z, tint = captured(spots, "POINT", kind, x, y, bent, tint)
    # Removing attributes from the instances would give each effect a copy of the shapes.
    plants = varied(without(spots, "note_*"), shapes, kind, (0, 0, 0), (1, 1, 1))
    return posed(tinted(plants, tint), x, y, z, position())


@group("Set Sprigs", TREE)
def leafed(cloud: Geometry, model: Object, detail: Scalar, seed: Scalar) -> Geometry:
    """A sprig at each point, by its notes `axis`, `up` and `tint`. At the game level they are one mesh."""
    axis, size = note("axis", Vector), norm(note("axis", Vector))
    turn = aligned("Y", axis, "Z", note("up", Vector))
    sprigs = varied(rolled(cloud, seed), kinds_of(model), index(), turn, vec(size, size, size))
    joined_up = realized(without(store(sprigs, "dye", note("tint", Vector) - 1.0, "INSTANCE"), "note_*"))
    whole_mesh = store(tinted(as_instance(joined_up), vec(1, 1, 1)), "dice", vec(1, 1, 1), "INSTANCE")
    return either(detail, tinted(sprigs, note("tint", Vector)), whole_mesh)


def give(season: Scalar) -> Float:
    """A tree catches less wind as it loses its leaves."""
    return pick(season, 0.1, 0.08, 0.04)


def shade_of(tint: Color, variety: Scalar, chance: Vector) -> Vector:
    """Each plant is a little lighter or darker than the next, and yellower or bluer."""
    dice = chance - 0.5
    return (vec(dice.x * 0.5, dice.x * 0.1, dice.x * -0.3) * variety + 1.0) * tint * (dice.y * variety + 2.0)


def _boxes(cloud: Geometry, low: Vector, high: Vector, among: Float | Integer) -> Geometry:
    """A point on the ground plan for each set of points, which notes the box around them."""
    cloud = noted(cloud, box=among * 1.0)
    cloud = noted(cloud, low=extent(low, note("box", Float))[0], high=extent(high, note("box", Float))[1])
    middles = (note("low", Vector) + note("high", Vector)) * (0.5, 0.5, 0.0)
    return placed(kept(cloud, before(index() * 0.0 + 1.0, note("box", Float)) < 0.5), middles)


@group("Stand-ins", TREE)
def _stand_ins(mesh: Geometry) -> Geometry:
    """Loose parts that stand over each other, as a ball does on a stick, are one."""
    low, high = note("low", Vector), note("high", Vector)
    parts = _boxes(vertices(noted(mesh, part=island())), position(), position(), note("part", Float))
    merged = welded(parts, statistic(parts, norm((high - low) * LEVEL), "Max") * 0.28)
    return _boxes(parts, low, high, nearest_index(merged, position()))


@group("Plant On Stand-ins", TREE)
def planted(
    host: Geometry, plant: Geometry, tall: Scalar, wide: Scalar, tint: Color, season: Scalar, seed: Scalar,
    height: Scalar, fill: Scalar, drop: Scalar, hidden: Boolean,
) -> Geometry:  # fmt: skip
    """A plant for each stand-in of a mesh with faces, or else for each vertex."""
    low, high, down = note("low", Vector), note("high", Vector), vec(0.0, 0.0, drop)
    size, shade = high - low + down, shade_of(tint, 0.35, random(each("FLOOR", position() * 0.5)))
    rise = mix(size.z, height, height > 0.0) / tall
    spread = mix(rise, minimum(maximum((size.x + size.y) * 0.25 / wide, rise * 0.5), rise * 1.6), fill)
    spots = placed(_stand_ins(blockout(host)), position() + low * UP - down)
    # The turn follows from the place, so that copies of one object differ too.
    x, y = turned(position().x * 0.618 + position().y * 0.377, vec(0, 0, 1))
    fitted = standing(
        rolled(spots, seed), plant, index(), x * spread, y * spread, vec(0.0, 0.0, rise), give(season), SWAY, shade
    )
    scale = mix(1.0, height / tall, height > 0.0)
    x, y, z = (direction_by(own_matrix(), axis) * scale for axis in ((1, 0, 0), (0, 1, 0), UP))
    feet = placed(transformed(vertices(host), own_matrix()), position() - down)
    plants = either(
        count_of(mesh_of(host), "Face", "MESH"),
        fitted,
        standing(rolled(feet, seed), plant, index(), x, y, z, give(season), SWAY, shade),
    )
    return joined(other_than_mesh(host), either(1 - hidden, from_world(plants)))
