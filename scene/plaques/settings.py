"""What can be chosen about a plaque. Importing this does not import bpy."""

from collections.abc import Mapping
from typing import Any

from ...core.parameters import SEED, Parameter, amount, choice, length, named, number, switch, text

MAX_CHARACTERS = 2000
FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2", ".pfb")
STYLES = ("architrave", "tablet", "tag")

SIDES = {"south": (0.0, -1.0), "east": (1.0, 0.0), "north": (0.0, 1.0), "west": (-1.0, 0.0)}

_DECLARED: Mapping[str, Any] = {
    "text": text("SPQR", "The inscription"),
    "style": choice("architrave", STYLES, "A moulded slab, a tablet with handles and raised letters, or a small tag"),
    "material": text("marble", "A material from the catalog, or the name of one in the file"),
    "letters": choice("bare", ("bare", "red", "gilded"), "The finish of the letters"),
    "font": text("", "A font file, in place of the Roman capitals"),
    "classical": switch(False, "Spell as the Romans did: capitals, V for U, I for J, and points between words"),
    "align": choice("center", ("left", "center", "right"), "How the lines stand to one another"),
    "letter_height": length(0.2, 0.002, 20.0, "Height of a capital, unless the slab has a width or a height"),
    "width": length(0.0, 0.0, 200.0, "Width of the slab, which the text is fitted to; at 0 it follows the text"),
    "height": length(0.0, 0.0, 200.0, "Height of the slab, which the text is fitted to; at 0 it follows the text"),
    "wrap": switch(True, "On a slab with a width and a height, break lines between words to enlarge the letters"),
    "tracking": number(0.0, -0.3, 2.0, "Extra space between letters, in heights of a capital"),
    "line_spacing": number(1.5, 0.8, 5.0, "From one baseline to the next, in heights of a capital"),
    "depth": number(1.0, 0.2, 2.0, "How deep the letters are cut, or how high they stand; at 1 the V is square"),
    "wear": amount(0.4, "Chipped edges, and the unevenness of work done by hand"),
    "detail": number(1.0, 0.25, 4.0, "Fineness of the mesh"),
    "facing": choice("front", ("front", *SIDES), "The side of the wall; the front faces the camera, or else south"),
    "seed": SEED,
}
_OF_DISTRICT = {
    "active": switch(False, "Show the secondary slabs, in renders too"),
    "keep_main": switch(True, "Show the main plaque while the district is closed"),
}
PARAMETERS: dict[str, Parameter] = named(_DECLARED)
DISTRICT_OPTIONS: dict[str, Parameter] = named(_OF_DISTRICT)

STYLE_DEFAULTS: dict[str, dict[str, Any]] = {
    "architrave": {},
    "tablet": {"material": "bronze", "letter_height": 0.12},
    "tag": {"letter_height": 0.08},
}
