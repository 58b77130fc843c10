"""How the three GPU languages spell things."""

from pathlib import Path

from ..language import Language

_FOLDER = Path(__file__).parent
# The keywords and built-in functions of all three, so that a parameter has one name in each.
_WORDS = """
abs acos acosh active all any append asfloat asin asinh asint asm asuint at atan atan2 atanh attribute bool break buffer
case cast catch cbuffer ceil centroid char clamp class clip coherent column_major common compile const continue cos cosh
cross ddx ddy default degrees delete determinant discard distance do dot double dst dword else enum exp exp2 explicit
export extern external faceforward false filter fixed flat float floor fma fmod for frac fract fragment frexp friend
fwidth global goto group_uniforms groupshared half highp if in inline inout input instance int interface invariant
inverse inversesqrt isinf isnan layout ldexp length lerp light line lineadj linear lit log log10 log2 long lowp mad main
matrix max mediump min mix mod modf mul mutable namespace new noinline nointerpolation noise noperspective normalize
operator out output packoffset partition pass patch point pow precise precision private protected public radians rcp
readonly reflect refract register render_mode repeat_disable repeat_enable resource restrict return round row_major
rsqrt sample sampler saturate shader_type shared short sign signed sin sincos sinh sizeof smooth smoothstep snorm
source_color sqrt static stencil_mode step string struct subroutine superp switch tan tanh tbuffer technique template
texture this throw transpose triangle triangleadj true trunc try typedef uint uniform union unorm unsigned using varying
vector vertex virtual void volatile while writeonly filter_linear filter_nearest
"""
_SIZED = [f"{kind}{size}" for kind in "vec ivec uvec bvec dvec mat float int uint half bool".split() for size in "1234"]  # noqa: SIM905
_RESERVED = frozenset([*_WORDS.split(), *_SIZED])

GLSL = Language((_FOLDER / "library.glsl",), _RESERVED)
HLSL = Language(
    (_FOLDER / "library.glsl", _FOLDER / "library.hlsl"),
    _RESERVED,
    words={
        r"\bvec([234])\b": r"float\1",
        r"\buvec([234])\b": r"uint\1",
        r"\bmix\(": "lerp(",
        r"\bfract\(": "frac(",
        r"\bdFd([xy])\(": r"dd\1(",
        r"\bfloatBitsToUint\(": "asuint(",
        r"\bsampler2D image\b": "Texture2D map, SamplerState map_sampler",
        r"\(image\b": "(map, map_sampler",
    },
    spellings={
        "splat": "((float3)({0}))",
        "saturate": "saturate({0})",
        "image_argument": "Texture2D {0}, SamplerState {0}_sampler",
        "image_operand": "{0}, {0}_sampler",
    },
)
