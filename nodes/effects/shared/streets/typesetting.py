"""Sets text in single strokes inside a modifier, so that it can be retyped without the add-on."""

from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from typing import NamedTuple, cast

import bpy

from ....graph import Boolean, Float, Geometry, Integer, Scalar, group, maximum, mix, vec
from ....graph.geometry import TREE, joined, position, realized
from ....graph.instancing import Object, as_instance, curves_of, either, moved, placed, points, vertices
from ....graph.meshes import (
    bounds,
    count_of,
    kept,
    repeated,
    sampled,
    shape_of,
    spline_length,
    statistic,
    threaded,
    unless,
    with_resolution,
)
from ....graph.modelling import before, captured, for_each, total
from ....graph.strings import character, found_in, length_of, outlines
from ....graph.values import String
from ....graph.wires import cloud_of, flattened, trimmed
from ....targets.blender.sockets import TAG
from ..parts import FORMAT, Owner, Part, shared_block
from ..solid import note, noted
from . import strokes

LETTERINGS = (*strokes.LETTERINGS, "outline")
MOST_CHARACTERS = 500
BLANKS = " \t\r\n\u00a0\u3000"
FONT_CAPITAL = 0.682  # The height of a capital in Blender's font, at a size of 1.
SPACE, FONT_GAP, OPENING = 0.42, 0.2, 0.07  # In capital heights.


@cache
def _rows() -> list[tuple[float, float, int, int, float]]:
    """For each point of each glyph: x, y, the numbers of its glyph and its stroke, and the glyph's advance."""
    glyphs = (strokes.glyph(each, lettering) for lettering in strokes.LETTERINGS for each in strokes.CHARACTERS)
    return [
        (x, y, number, place, glyph.advance)
        for number, glyph in enumerate(glyphs)
        for place, stroke in enumerate(glyph.strokes)
        for x, y in stroke
    ]


@dataclass(frozen=True)
class Alphabet(Part):
    """An Object that holds the points of all letterings. All signs share it."""

    def make(self, owner: Owner) -> bpy.types.Object:
        digest = blake2b(repr((strokes.CHARACTERS, strokes.LETTERINGS)).encode(), digest_size=4).hexdigest()
        return shared_block(bpy.data.objects, f"alphabet {digest}", self._build)

    def _build(self) -> bpy.types.Object:
        mesh = bpy.data.meshes.new("Scaena Alphabet")
        mesh.from_pydata([(x, y, 0.0) for x, y, *_ in _rows()], [], [])
        for column, name in enumerate(("glyph", "stroke", "advance"), 2):
            values = cast("bpy.types.FloatAttribute", mesh.attributes.new(f"scaena_note_{name}", "FLOAT", "POINT"))
            values.data.foreach_set("value", [row[column] for row in _rows()])
        mesh[TAG] = {"format": FORMAT}
        return bpy.data.objects.new(mesh.name, mesh)


ALPHABET = cast("Object", Alphabet())


@group("Letter", TREE)
def _letter(text: String, place: Integer, lettering: Integer, alphabet: Geometry) -> Geometry:
    """The strokes of one character, and a point that holds its measures."""
    letter = character(text, place)
    is_known, number = found_in(strokes.CHARACTERS, letter)
    is_known, is_blank = is_known * (lettering < len(strokes.LETTERINGS)), found_in(BLANKS, letter)[0]
    own = kept(alphabet, abs(note("glyph", Float) - number - lettering * len(strokes.CHARACTERS)) < 0.5)
    own = threaded(own, note("stroke", Float))
    drawn = flattened(with_resolution(moved(realized(outlines(letter)), scale=1 / FONT_CAPITAL), 4))
    low, high = bounds(drawn)
    drawn = noted(
        moved(trimmed(drawn, 0.0, maximum(spline_length() - OPENING, OPENING)), vec(-low.x, 0.0)),
        advance=high.x - low.x + FONT_GAP,
    )
    curves = either(1 - is_blank, either(is_known, own, drawn))
    measures = noted(
        points(1),
        advance=mix(statistic(curves, note("advance", Float), "Max"), SPACE, is_blank),
        breaks=found_in("\n", letter)[0] * 1.0,
        missing=(count_of(curves, "Point", "CURVE") < 0.5) * (1 - is_blank),
    )
    return joined(noted(curves, letter=place), measures)


class Setting(NamedTuple):
    curves: Geometry
    lines: Float


@group("Typeset", TREE)
def typeset(text: String, lettering: Integer, upright: Boolean, pitch: Scalar, alphabet: Object) -> Setting:
    """Open curves in XY, with the note `line`. A capital is 1 high, and the first line is centred on the origin."""
    count, library = length_of(text), vertices(shape_of(alphabet))
    slots = repeated(as_instance(points(1)), count)
    slots = unless(count > MOST_CHARACTERS, f"A sign takes at most {MOST_CHARACTERS} characters", slots)
    letters = for_each(slots, lambda _, place: _letter(text, place, lettering, library))
    breaks = note("breaks", Float)
    marks, line = captured(cloud_of(letters), "POINT", before(maximum(breaks, upright)))
    advance = note("advance", Float) * (1 - breaks)
    start = vec(before(advance, line) - total(advance, line) * 0.5, -line * pitch, line)
    shift = sampled(marks, start, note("letter", Integer))
    curves = placed(noted(curves_of(letters), line=shift.z), position() + shift * (1.0, 1.0, 0.0))
    is_missing = statistic(marks, note("missing", Float), "Max")
    curves = unless(is_missing, "The text has a character that Blender's fonts cannot draw", curves)
    return Setting(curves, statistic(curves, note("line", Float), "Max") + 1.0)
