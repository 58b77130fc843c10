"""Text in bent glass tube, on a frame."""

import unicodedata
from collections.abc import Mapping
from math import pi
from typing import NamedTuple, cast

import bpy

from ....core.errors import ScaenaError
from ....core.parameters import choice, color, length, switch, text
from ....core.shaping import INVISIBLE, refuse_shaping
from ...graph import (
    Boolean,
    Float,
    Geometry,
    Integer,
    Scalar,
    Vector,
    dot,
    floor,
    frame,
    group,
    maximum,
    minimum,
    mix,
    normalize,
    vec,
)
from ...graph.geometry import TREE, index, joined, position, realized
from ...graph.instancing import (
    Material,
    Object,
    between,
    duplicated,
    either,
    instanced,
    line,
    moved,
    painted,
    pick,
    placed,
    points,
)
from ...graph.meshes import (
    bevelled,
    bounds,
    carried,
    count_of,
    curve_length,
    curve_points,
    face_normal,
    kept,
    next_on_curve,
    other_than_mesh,
    shaded,
    threaded,
    unless,
)
from ...graph.modelling import around, captured, cube
from ...graph.values import String
from ...graph.wires import filleted, is_tip, rods, spans, strands
from ..definitions import Fit, effect
from ..shared import solid
from ..shared.modelling import corners
from ..shared.solid import in_role, note, noted
from ..shared.stock import Dyed, stock
from ..shared.streets.black import BLACK
from ..shared.streets.slabs import board, check_board
from ..shared.streets.typesetting import ALPHABET, LETTERINGS, MOST_CHARACTERS, typeset

SMALLEST = 0.15  # Metres each way.
BAR = 0.024  # The side of a frame's bars.
RAILS = (0.17, 0.83)  # The heights in a line of text at which its tubes are held.
DIP = 3.4  # From the letters back to the links between them, in radii of the tube.
SLAB = (
    (*corners((-1.0, -0.14, 1.0, 0.0), -0.4), *corners((-1.0, -0.14, 1.0, 0.0), 0.4)),
    ((3, 2, 1, 0), (4, 5, 6, 7), (0, 1, 5, 4), (1, 2, 6, 5), (2, 3, 7, 6), (3, 0, 4, 7)),
)


def _gas(description: str, option: str, default: str, brightness: float) -> Material:
    dyes = {option: ("gas", color(default, f"Colour of {description.lower()}"))}
    return cast("Material", Dyed("neon", description, {"brightness": brightness}, dyes))


LETTERS = _gas("The letters", "color", "#ff2d3c", 4.5)
BORDER = _gas("The border", "border_color", "#19b4ff", 2.4)


def _suit(ob: bpy.types.Object, values: Mapping[str, object]) -> Mapping[str, object]:
    check_board(ob, "neon-sign", SMALLEST)
    if "text" not in values:
        return values
    if len(words := str(values["text"])) > MOST_CHARACTERS:
        raise ScaenaError(f"neon-sign takes at most {MOST_CHARACTERS} characters, and this text has {len(words):,}")
    refuse_shaping(words, "bend")
    words = unicodedata.normalize("NFC", INVISIBLE.sub("", words))
    for each in words:
        if unicodedata.category(each) in ("Cc", "Cs", "Co", "Cn") and each not in "\t\r\n":
            raise ScaenaError(f"Cannot bend U+{ord(each):04X}: it is not a character that has a shape")
    if not words.strip():
        raise ScaenaError("neon-sign needs some text, and this is empty")
    return {**values, "text": words}


@group("Border Line", TREE)
def _rectangle(half: Vector) -> Geometry:
    """From the middle of its foot, all around but for a gap."""
    across = pick(index(), 0.025, half.x, half.x, -half.x, -half.x, -0.025)
    return line(6, vec(across, half.y * pick(index(), -1, -1, 1, 1, -1, -1)))


class _Fitted(NamedTuple):
    strokes: Geometry
    origin: Vector
    scale: Float


@group("Fit Text", TREE)
def _fitted(strokes: Geometry, room: Vector) -> _Fitted:
    """Centred, and as large as fits. A lone dash or dot is no larger than it would be beside a capital."""
    low, high = bounds(strokes)
    scale = minimum(room.x / maximum(high.x - low.x, 0.3), room.y / maximum(high.y - low.y, 1.0))
    origin = (low + high) * scale * -0.5
    return _Fitted(moved(strokes, origin, scale=scale), origin, scale)


@group("Bend Tubes", TREE)
def _bent(strokes: Geometry, among: Scalar, radius: Scalar, detail: Integer) -> Geometry:
    """One tube through all the strokes of each number. Between two of them it dips behind the letters."""
    strokes, is_first, is_last, among = captured(strokes, "POINT", is_tip(1, 0), is_tip(0, 1), among * 1.0)
    cloud, copy = duplicated(curve_points(strokes), is_first + is_last + 1.0)
    tubes = threaded(
        placed(cloud, position() - vec(0, 0, (is_first * (1 - copy) + is_last * copy) * radius * DIP)), among
    )
    ahead, behind = (normalize(around(position(), step) - position()) for step in (1, -1))
    is_corner = (dot(ahead, behind) > -0.85) * (1 - is_tip())
    return filleted(tubes, is_corner * radius * mix(1.25, 4.0, note("is_border", Float)), detail + 1.0)


@group("Clips", TREE)
def _clips(strokes: Geometry, foot: Scalar, pitch: Scalar) -> Geometry:
    """A point wherever a stroke crosses the height `foot`, or one that lies a multiple of `pitch` from it."""
    (following, goes_on), here = next_on_curve(position()), position()
    row, next_row = (floor((each.y - foot) / pitch) for each in (here, following))
    share = (maximum(row, next_row) * pitch + foot - here.y) / (following.y - here.y)
    strokes, crosses, place = captured(strokes, "POINT", abs(row - next_row) * goes_on, mix(here, following, share))
    return placed(kept(curve_points(strokes), crosses), place)


class _Glass(NamedTuple):
    lit: Geometry
    dark: Geometry
    posts: Geometry


@group("Glasswork", TREE)
def _glasswork(tubes: Geometry, clips: Geometry, radius: Scalar, stand: Scalar, detail: Integer) -> _Glass:
    """The tubes lie at a height of 0, and what holds them `stand` lower."""
    sides = detail * 3.0 + 4.0
    glass, is_lit = captured(shaded(rods(tubes, radius, sides), 1.3), "FACE", position().z > radius * -1.15)
    tips, here = curve_points(kept(tubes, is_tip())), position()
    boots = rods(spans(tips, here + vec(0, 0, radius * 1.2), vec(here.x, here.y, -stand)), radius * 1.5, sides)
    # A post is a cup on a stem, with a foot.
    posts, share = strands(clips, 5)
    step = share * 4.0
    posts = placed(posts, here - vec(0, 0, pick(step, radius * 0.4, radius * 1.6, radius * 2.0, stand * 0.7, stand)))
    posts = rods(posts, radius * pick(step, 0.95, 0.9, 0.45, 0.5, 1.15), detail * 2.0 + 3.0)
    dark = joined(kept(glass, 1 - is_lit, "FACE"), shaded(boots, 1.3))
    return _Glass(kept(glass, is_lit, "FACE"), dark, shaded(posts, 1.3))


@group("Skeleton", TREE)
def _skeleton(half: Vector, depth: Scalar, rails: Geometry) -> Geometry:
    """Bars whose fronts lie at `depth` from the wall: one through each point of `rails`, and a frame on four feet."""
    side, middle = index() % 2.0 * 2.0 - 1.0, depth - BAR / 2
    corner = vec(side * half.x, (floor(index() / 2) * 2.0 - 1.0) * half.y * 0.75)
    rails = placed(rails, vec(0.0, position().y, depth - BAR * 0.3))
    parts = (
        (points(2, vec(side * half.x, 0.0, middle)), vec(BAR, half.y * 2.0 + BAR * 1.3, BAR * 1.2)),
        (points(2, vec(0.0, side * half.y, middle)), vec(half.x * 2.0, BAR, BAR * 1.1)),
        (rails, vec(half.x * 2.0, BAR * 0.7, BAR * 0.7)),
        (points(4, corner + vec(0.0, 0.0, middle * 0.5)), vec(BAR * 0.8, BAR * 0.8, middle)),
        (points(4, corner), vec(BAR * 2.4, BAR * 3.6, 0.012)),
        # The transformer.
        (points(1, vec(half.x - 0.1, 0.035 - half.y, depth - 0.037)), vec(0.17, 0.085, 0.06)),
    )
    return realized(joined(*(instanced(spots, cube(), scale=size) for spots, size in parts)))


@group("Leads", TREE)
def _leads(tubes: Geometry, half: Vector, depth: Scalar) -> Geometry:
    """A slack cable from each electrode to the nearer side of the frame."""
    leads, share = strands(curve_points(kept(tubes, is_tip() * (1 - note("is_border", Float)))), 9)
    here = position()
    across = mix(here.x, ((here.x > 0.0) * 2.0 - 1.0) * half.x, share)
    return rods(placed(leads, vec(across, here.y - share * (1 - share) * 0.16, depth - 0.004)), 0.0055, 5)


@group("Cabinet", TREE)
def _cabinet(size: Vector, depth: Scalar, detail: Integer, joinery: Material, iron: Material) -> Geometry:
    box = moved(cube(), vec(0.0, 0.0, depth * 0.5), scale=vec(size.x, size.y, depth))
    box = shaded(either(detail, bevelled(box, 1, 0.008, 1), box), 0.1)
    box, is_face = captured(box, "FACE", abs(face_normal().z) > 0.9)
    return joined(
        in_role(kept(box, is_face, "FACE"), "joinery", joinery),
        in_role(kept(box, 1 - is_face, "FACE"), "iron", iron),
    )


@group("Rail Heights", TREE)
def _rails(lines: Scalar, baseline: Scalar, pitch: Scalar, scale: Scalar, half: Vector) -> Geometry:
    """Two points for each line of text, but for those that the frame itself would cover."""
    height = baseline + (mix(*RAILS, index() % 2.0) - floor(index() / 2) * pitch) * scale
    return kept(points(lines * 2.0, vec(0.0, height)), abs(position().y) < half.y - BAR)


@effect(
    section="Geometry",
    solid=True,
    on=("MESH",),
    blockout=SLAB,
    lift=2.4,
    fit=lambda width, depth, height: Fit((0.0, -depth / 2, min(max(height - 0.6, 0.4), 3.2))),
    belongs_on=lambda ob: min(ob.dimensions) < 0.5 * (middle := sorted(ob.dimensions)[1]) and middle < 2.0,
    suit=_suit,
    roles=("neon", "iron", "joinery"),
    replaces=True,
    variants={
        "diner": {"lettering": "script", "backing": "cabinet", "color": "#ff3d8b"},
        "hotel": {"lettering": "deco", "backing": "blade", "upright": True, "border_color": "#ff9d1c"},
        "window": {"lettering": "block", "backing": "rails", "border": False},
    },
)
def neon_sign(
    host: Geometry,
    text: String = text("OPEN", "What the sign says. It is as large as fits"),
    lettering: Integer = choice("block", LETTERINGS, "Three hands in single strokes, or the outline of Blender's font"),
    backing: Integer = choice("rails", ("rails", "cabinet", "blade"), "Open bars, a box, or a box with two faces"),
    upright: Boolean = switch(False, "One letter under another"),
    border: Boolean = switch(True, "A tube around the text"),
    flip: Boolean = switch(False, "Face the other way"),
    tube_width: Float = length(0.016, 0.004, 0.1, "Diameter of the glass; small letters get thinner tubes"),
    detail: Integer = solid.DETAIL,
    neon: Material = LETTERS,
    border_neon: Material = BORDER,
    iron: Material = stock("steel", "The frame and the clips", finish=2, chipping=0.3, rusting=0.6),
    joinery: Material = stock("steel", "The face of a cabinet", paint="#1d2a2c", chipping=0.4, gloss=0.45),
    blackout: Material = BLACK,
    alphabet: Object = ALPHABET,
) -> Geometry:
    """Any text in bent glass tubes, with blacked-out links and clips, on a frame that fills a slab."""
    with frame("Layout"):
        placement, size = board(solid.blockout(host), flip)
        shorter, pitch = minimum(size.x, size.y), mix(1.55, 1.3, upright)
        inset = minimum(shorter * 0.1, 0.06) * (backing > 0.5) + BAR / 2
        half, room = size * 0.5 - inset, size - (inset + shorter * mix(0.07, 0.13, border)) * 2.0
        strokes, lines = typeset(text, lettering, upright, pitch, alphabet)
        strokes, origin, scale = _fitted(strokes, room)
        radius = minimum(tube_width * 0.5, scale * 0.032)
    with frame("Tubes"):
        rim = either(border, noted(_rectangle(half), is_border=border * 1.0))
        runs = note("line", Float) * (1 - upright) - note("is_border", Float)
        tubes, stand = _bent(joined(rim, strokes), runs, radius, detail), radius * 6.5
        clips = joined(
            *(_clips(strokes, origin.y + scale * rail, scale * pitch) for rail in RAILS),
            between(rim, floor(curve_length(rim) / 0.9) * 2.0 + 4.0),
        )
        lit, dark, posts = _glasswork(tubes, clips, radius, stand, detail)
        is_border = note("is_border", Float)
        glass = joined(
            in_role(kept(lit, 1 - is_border, "FACE"), "neon", neon),
            in_role(kept(lit, is_border, "FACE"), "neon", border_neon),
            painted(dark, blackout),
            in_role(posts, "iron", iron),
        )
        is_blade = backing > 1.5
        depth = maximum(size.z - (stand + radius) * (is_blade + 1.0), 0.075)
        glass = moved(glass, vec(0.0, 0.0, depth + stand - 0.001))
        glass = joined(glass, either(is_blade, moved(glass, vec(0.0, 0.0, depth), (0.0, pi, 0.0))))
    with frame("Backing"):
        rails = _rails(lines, origin.y, pitch, scale, half)
        leads = painted(either(detail, _leads(tubes, half, depth)), blackout)
        skeleton = joined(in_role(shaded(_skeleton(half, depth, rails), 0.1), "iron", iron), leads)
        cabinet = _cabinet(size, depth, detail, joinery, iron)
        sign = joined(glass, either(backing, cabinet, skeleton))
        sign = either(count_of(strokes, "Point", "CURVE"), sign)
    sign = unless(shorter < SMALLEST * 0.999, f"A sign needs an upright slab of at least {SMALLEST} m each way", sign)
    return solid.added(other_than_mesh(host), carried(sign, placement))
