"""How OSL spells things."""

from pathlib import Path

from ..language import Language

# OSL's keywords and global variables, and the functions that generated code calls.
_WORDS = """
and break closure color continue do else emit float for if illuminance illuminate int matrix normal not or output
point public return string struct vector void while bool case catch char class const delete default double enum
extern false friend goto inline long new operator private protected short signed sizeof static switch template this
throw true try typedef uniform union unsigned varying virtual volatile shader surface displacement volume u v time
dtime abs sign floor ceil trunc min max clamp mix sin cos tan asin acos atan sinh cosh tanh sqrt exp cross dot length
reflect refract transform normalize
"""

OSL = Language(
    (Path(__file__).with_name("library.osl"),),
    frozenset(_WORDS.split()),
    words={
        r"\bvec3\b": "vector",
        r"\bvec4\b": "sc_vec4",
        r"\bsampler2D\b": "string",
        r"\b(in)?out ": "output ",
        r"\bfract\(": "sc_fract(",
    },
    has_derivatives=True,
)
