"""The woodwork of a room: a frame along its edges, panelling, and bars in its windows."""

from ....core.parameters import SEED, amount, length, switch
from ...graph import (
    Boolean,
    Float,
    Geometry,
    Integer,
    Scalar,
    Vector,
    cross,
    dot,
    floor,
    frame,
    group,
    maximum,
    minimum,
    mix,
    norm,
    normalize,
    vec,
)
from ...graph.geometry import LEVEL, TREE, UP, index, joined, position, realized
from ...graph.instancing import Material, duplicated, either, instanced, placed
from ...graph.meshes import (
    beside_edge,
    cast,
    edge_ends,
    edge_points,
    face_normal,
    fold,
    hashed,
    is_open,
    kept,
    statistic,
    unless,
    with_uv,
)
from ...graph.modelling import captured, cube, posed
from ..definitions import effect
from ..shared.dressing import apart, dressed, faces_in, parts_of
from ..shared.modelling import box_blockout
from ..shared.models import UV_MAP, in_roles
from ..shared.solid import note, noted
from ..shared.stock import stock
from ..shared.structures.stocks import GRAINED

OAK = stock("timber", "Frame and panelling", **GRAINED, wood="#5b3f27", weathering=0.08, nails=0.0)
BOARD, PANE = 0.19, 0.36  # Their widths.
LONGEST = 5000  # Metres of edges on one object.


def _up(height: Scalar) -> Vector:
    return vec(0.0, 0.0, height)


@group("Timbers", TREE)
def _timbers(cloud: Geometry, start: Vector, end: Vector, out: Vector, wide: Scalar, deep: Scalar) -> Geometry:
    """One at each point, `deep` toward `out`. Each is a little thicker or thinner, so that none flickers in another."""
    dice = hashed(index(), 1)
    size = vec(norm(end - start), wide, deep) + dice * 0.006
    cloud = noted(cloud, size=size, dice=dice, along=normalize(end - start), out=out, middle=(start + end) * 0.5)
    size, along = note("size", Vector), note("along", Vector)
    across = normalize(cross(note("out", Vector) + (1e-3, 2e-3, 3e-3), along))
    boxes = instanced(cloud, noted(cube(), local=position()))
    mesh = realized(
        posed(boxes, along * size.x, across * size.y, cross(along, across) * size.z, note("middle", Vector))
    )
    local, dice = note("local", Vector) * size, note("dice", Vector)
    return with_uv(mesh, UV_MAP, vec(local.x + dice.x * 9.0, local.y + local.z + floor(dice.y * 40.0) * 0.6 + 0.3))


@group("Along Edges", TREE)
def _stations(edges: Geometry, spacing: Scalar, phase: Scalar) -> Geometry:
    """A point in each bay of each edge, `phase` of the way through it, with the note `step` to the next."""
    start, run = note("start", Vector), note("run", Vector)
    count = maximum(floor(norm(run) / spacing + 0.5), 1.0)
    cloud, number = duplicated(noted(edges, step=run / count), count - floor(phase))
    return placed(cloud, start + note("step", Vector) * (number + phase))


@group("Wall Above", TREE)
def _wall_above(mesh: Geometry) -> Float:
    """How far the wall goes up from a point on a level edge, to a sill or a ceiling."""
    out, foot = note("out", Vector), position() + (0.0, 0.0, 0.01)
    inside, before = cast(mesh, foot - out * 0.01, UP), cast(mesh, foot + out * 0.01, UP)
    is_wall = cast(mesh, foot + out * 0.05 + (0.0, 0.0, 0.2), -out, 0.07).found
    return minimum(inside.distance, before.distance) * is_wall * maximum(inside.found, before.found)


def _panelling(mesh: Geometry, level: Geometry, height: Float) -> Geometry:
    boards = noted(
        _stations(kept(level, position().z < note("floor", Float) + 0.55), BOARD, 0.5), wall=_wall_above(mesh)
    )
    boards, out, half = kept(boards, note("wall", Float) > 0.55), note("out", Vector), note("step", Vector) * 0.5
    top = position() + _up(minimum(note("wall", Float) - 0.02, height))
    return joined(
        _timbers(boards, position(), top, out, norm(half) * 2.0 - 0.014, 0.04),
        _timbers(boards, top - half, top + half, out, 0.07, 0.11),
    )


def _bars(mesh: Geometry, level: Geometry) -> Geometry:
    """A hole through a wall has a sill on either side, and the bars stand on one of them."""
    out, step = note("out", Vector), note("step", Vector)
    sills = kept(
        level, note("is_sill", Float) * (dot(out, (1.0, 0.37, 0.0)) > 0) * (position().z > note("floor", Float) + 0.6)
    )
    foot = position() - out * 0.1

    def under_lintel(phase: float) -> Geometry:
        cloud = noted(_stations(sills, PANE, phase), gap=cast(mesh, foot + (0.0, 0.0, 0.01), UP, 9.0).distance)
        return kept(cloud, (note("gap", Float) > 0.3) * (note("gap", Float) < 8.9))

    gap = note("gap", Float)
    rows = floor(gap / (PANE * 1.25) + 0.5)
    panes, row = duplicated(under_lintel(0.5), rows - 1.0)
    middle = foot + _up(gap * (row + 1.0) / rows)
    return joined(
        _timbers(under_lintel(1.0), foot, foot + _up(gap + 0.01), out, 0.035, 0.05),
        _timbers(panes, middle - step * 0.5, middle + step * 0.5, out, 0.025, 0.035),
    )


@effect(section="Geometry", solid=True, on=("MESH",), blockout=box_blockout(6.0, 0.3, 3.0), roles=("wood",))
def timbering(
    host: Geometry,
    thickness: Float = length(0.2, 0.02, 1.0, "Of the timbers, half of which stands out from the wall"),
    spacing: Float = length(1.5, 0.3, 20.0, "From one post to the next"),
    braces: Float = amount(0.4, "Share of the posts that have braces at their heads"),
    panelling: Float = length(1.05, 0.0, 10.0, "Height of the boards along the foot of the walls; 0 is none"),
    bars: Boolean = switch(True, "Glazing bars in the windows"),
    seed: Integer = SEED,
    wood: Material = OAK,
) -> Geometry:
    """Posts, braces and panelling on the walls of a room, with frames and glazing bars in its openings."""
    with frame("Edges"):
        mesh, (start, end) = parts_of(host), edge_ends()
        normals = [beside_edge(face_normal(), side) for side in (0, 1)]
        is_first = abs(normals[0].z) < abs(normals[1].z) + 0.01
        wall, other = mix(normals[1], normals[0], is_first), mix(normals[0], normals[1], is_first)
        is_sill = (other.z > 0.95) * (fold() > 0.0)
        marked = noted(mesh, "EDGE", start=start, run=end - start, out=wall, is_sill=is_sill)
        run, out = note("run", Vector), note("out", Vector)
        edges = kept(edge_points(marked, maximum(abs(fold()) > 0.6, is_open())), norm(run) > 0.03)
        is_long = statistic(edges, norm(run), "Sum") > LONGEST
        edges = unless(is_long, f"The edges are longer than {LONGEST:,} m", edges)
        level = kept(edges, (abs(run.z) < 0.01) * (abs(out.z) < 0.05))
    with frame("Frame"):
        wide = thickness * mix(0.55, 1.0, norm(run) > 2.4)
        half = run * 0.5 + normalize(run) * (wide * 0.5)
        rims = _timbers(edges, position() - half, position() + half, out, wide, wide)
        posts = noted(_stations(level, spacing, 1.0), wall=_wall_above(mesh))
        posts, top = kept(posts, note("wall", Float) > 0.3), position() + _up(note("wall", Float))
        uprights = _timbers(posts, position(), top, out, thickness * 0.8, thickness * 0.7)
        arms, side = duplicated(kept(posts, (note("wall", Float) > 2.2) * (hashed(index(), seed).x < braces)), 2)
        reach = note("step", Vector) * LEVEL * (side - 0.5)
        knee = top - _up(norm(reach) * 1.2)
        arms, knee, head = captured(arms, "POINT", knee, top + reach)
        # No brace crosses a window.
        arms = kept(arms, cast(mesh, mix(knee, head, 0.6) + out * 0.05, -out, 0.07).found)
        knees = _timbers(arms, knee, head, out, thickness * 0.6, thickness * 0.5)
    built = joined(
        rims,
        uprights,
        knees,
        either(panelling > 0.0, _panelling(mesh, level, panelling)),
        either(bars, _bars(mesh, level)),
    )
    return dressed(host, faces_in(mesh), in_roles(apart(built, wood), wood=wood))
