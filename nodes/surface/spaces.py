"""Where a pattern is anchored, and how it is laid flat on a face. No UVs are needed, and a metre stays a metre."""

from math import tau
from typing import Literal, NamedTuple

from ...core.parameters import length
from ..graph import (
    Float,
    Scalar,
    Vector,
    atan2,
    cos,
    dot,
    group,
    math,
    maximum,
    mix,
    node,
    norm,
    normalize,
    pingpong,
    shading,
    sin,
    sqrt,
    vec,
)

type Lie = Literal["wall", "ground", "roof"]

MAPPINGS = ("world", "object", "uv")

SECTOR = tau / 12
# No wall is built at this angle, so none lies on the border between two sectors.
SECTOR_TURN = SECTOR / 2 - 0.0123
AXES = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0))


class Space(NamedTuple):
    position: Vector
    normal: Vector
    origin: Vector


def world(displaced: bool = False) -> Space:
    position, normal = shading.position(), shading.normal()
    if displaced:
        position, normal = _undisplaced(position, normal)
    return Space(position, normal, shading.object_origin())


class _Point(NamedTuple):
    position: Vector
    normal: Vector


@group("Before Displacement")
def _undisplaced(position: Vector, normal: Vector) -> _Point:
    """The surface before Cycles moved it. EEVEE lacks these attributes, and does not turn its normals."""
    rest, facing = (
        node("ShaderNodeAttribute", attribute_name=name).out(Vector, "Vector")
        for name in ("undisplaced", "undisplaced_N")
    )
    known = norm(facing) > 0.5  # They are also zero while Cycles displaces, and a zero normal would turn into NaN.
    return _Point(
        mix(position, shading.transform(rest, "POINT", "OBJECT", "WORLD"), known),
        mix(normal, normalize(shading.transform(mix(normal, facing, known), "NORMAL", "OBJECT", "WORLD")), known),
    )


@group("Object Space")
def on_object(position: Vector, normal: Vector, origin: Vector) -> Space:
    """Moves and turns with the object, but ignores its scale."""
    x, y, z = (normalize(shading.transform(axis, "VECTOR", "OBJECT", "WORLD")) for axis in AXES)
    local = position - origin
    return Space(
        vec(dot(local, x), dot(local, y), dot(local, z)),
        vec(dot(normal, x), dot(normal, y), dot(normal, z)),
        vec(0, 0, 0),
    )


def on_sheet(sheet: Vector, lie: Lie) -> Space:
    """A flat sheet, such as a UV map or a tile, as the kind of face that a material is made for."""
    if lie == "ground":
        return Space(vec(sheet.x, sheet.y, 0), vec(0, 0, 1), vec(0, 0, 0))
    return Space(vec(sheet.x, 0, sheet.y), vec(0, -1, 0), vec(0, 0, 0))


@group("UV Sheet")
def _uv_sheet(
    metres_per_uv: Float = length(1.0, 0.001, 10_000.0, "The length that one unit of the UV map stands for"),
) -> Vector:
    return shading.coordinates("UV") * metres_per_uv


def mapped(mapping: str, lie: Lie, displaced: bool = False) -> Space:
    """The space for one of the `MAPPINGS`."""
    if mapping == "uv":
        return on_sheet(_uv_sheet(), lie)
    return on_object(*world(displaced)) if mapping == "object" else world(displaced)


class Flat(NamedTuple):
    """Metres along and up a face. They are kept apart, since Cycles pays for each part of a vector that it joins."""

    along: Float
    up: Float


def _heading(normal: Vector) -> tuple[Float, Float]:
    """The way a face looks, clockwise from east, and the nearest of twelve directions."""
    exact = atan2(normal.y, normal.x)
    return exact, math("SNAP", SECTOR - SECTOR_TURN - exact, SECTOR)


def _along(position: Vector, heading: Float) -> Float:
    return position.y * cos(heading) + position.x * sin(heading)


def _face(position: Vector, normal: Vector) -> Flat:
    """A frame that followed the normal exactly would collapse on a column, so it turns in twelve steps.

    That stretches a wall's pattern by at most 4%. The pitch is rounded too, to a fifth of the slope's length.
    """
    flatness = normal.z * normal.z
    # The root must stay above 0 on a level face too, since in EEVEE an infinity spoils even a mix that leaves it out.
    stretch, is_ground = math("SNAP", math("INVERSE_SQRT", flatness * -0.84 + 0.841), 0.2), flatness > 0.81
    along = _along(position, _heading(normal)[1])
    return Flat(mix(along, position.x, is_ground), mix(position.z * stretch, position.y, is_ground))


def _roof(position: Vector, normal: Vector, origin: Vector) -> Flat:
    """Tiles must run straight downhill, so the frame follows the normal exactly.

    On a cone or a dome about the object's origin it would collapse: the last term, constant on a plane, stops it.
    """
    exact, heading = _heading(normal)
    local = position - origin
    sine_squared = 1 - normal.z * normal.z
    radius = maximum(abs(dot(local, normal)), 0.25) / sqrt(maximum(sine_squared, 0.25))
    along = _along(local, -exact) + _along(origin, heading) + (exact + heading) * radius
    up = position.z * (2 ** (1 / 8)) ** math("ROUND", math("LOGARITHM", sine_squared, 2 ** (-1 / 4)))
    is_level = sine_squared < 0.004
    return Flat(mix(along, position.x, is_level), mix(up, position.y, is_level))


@group("Face Coordinates")
def on_face(position: Vector, normal: Vector) -> Vector:
    """Metres along and up a wall, or east and north on the ground."""
    return vec(*_face(position, normal))


@group("Roof Coordinates")
def on_roof(position: Vector, normal: Vector, origin: Vector) -> Vector:
    """Metres along the eaves and up the slope, whichever way a roof faces."""
    return vec(*_roof(position, normal, origin))


class _Wrapped(NamedTuple):
    along: Float
    up: Float
    ring: Float


@group("Wrapped Coordinates")
def _wrapped(along: Scalar, up: Scalar, wrap: Vector, girth: Scalar) -> _Wrapped:
    """Toward the top of a dome the pattern would pinch, so from ring to ring a half, a third and so on of it is laid.

    `wrapping` describes the attribute. Where the girth is 0, so is its inverse, and the flat pattern stays.
    """
    shrunk = math("DIVIDE", 1.0, girth)
    around = wrap.x * shrunk / math("ROUND", shrunk)
    return _Wrapped(mix(along, around, shrunk), mix(up, wrap.y, shrunk), pingpong(shrunk + 0.5, 0.5))


_face_axes, _roof_axes = group("Face Axes")(_face), group("Roof Axes")(_roof)


def laid(space: Space, lie: Lie, wrap: Vector | None) -> tuple[Vector, Float | None]:
    """Where a point lies in a flat pattern; and with the Wrap modifier's measure, how near it is to a dome's ring."""
    flat = _roof_axes(*space) if lie == "roof" else _face_axes(space.position, space.normal)
    if wrap is None:
        return vec(*flat), None
    along, up, ring = _wrapped(*flat, wrap, abs(wrap.z) if lie == "roof" else maximum(wrap.z, 0.0))
    return vec(along, up), ring
