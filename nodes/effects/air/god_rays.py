"""Shafts of sunlight."""

from math import tau

from ....core.parameters import SEED, amount, color, integer, number
from ...graph import (
    Boolean,
    Color,
    Float,
    Geometry,
    Integer,
    Shader,
    dot,
    fract,
    maximum,
    mix,
    node,
    normalize,
    random,
    shading,
    smoothstep,
    vec,
)
from ...graph.geometry import index, position
from ...graph.instancing import (
    Object,
    aligned,
    direction_by,
    exists,
    from_world,
    instanced,
    matrix_of,
    own_point,
    own_size,
    points,
    whole,
)
from ..definitions import OVERLAPS, Fit, effect
from ..shared.haze import BACKING, CLEARANCE, FACE_CAMERA, LOOP, PALENESS, air, beat, mist, toward_camera, with_air
from ..shared.parts import card, link

WITHOUT_SUN = (0.572, -0.572, 0.588)  # South-east, 36° high.
LOWEST_SINE = 0.3  # Below this the beams get no longer.
BEHIND = 25.0  # How far behind a beam a solid may stand, in lengths of its fade against solids.
GOLDEN = 0.618034  # Steps of this spread any number of beams evenly.


def _sunbeam(engine: str) -> Shader:
    at, here = shading.coordinates("Object"), air()
    strands = node(
        "ShaderNodeTexNoise", {"W": at.x * 2.2 + here.shape, "Scale": 1.0, "Detail": 2.0}, noise_dimensions="1D"
    )
    strand = mix(1.0, smoothstep(strands.out(Float, "Fac"), 0.25, 0.65), here.wisps)
    # The stronger strands reach further down, so a beam has no clear end.
    reach = smoothstep(at.z + strand * 0.2, 0.2, 0.75) * smoothstep(at.z, 1.0, 0.72)
    side = smoothstep(abs(at.x), 1.0, 0.25)
    # Shafts show against walls and woods. Over the sky nothing could have cut them out, and they would be stripes.
    shown = BACKING[engine](here.softness * BEHIND)
    alpha = side * reach * (strand * 0.75 + 0.25) * here.opacity * shown
    return mist(here.tint, alpha * CLEARANCE[engine](here.softness))


@effect(
    scale=(6.0, 4.0, 11.0),
    fit=lambda width, depth, height: Fit(scale=(width / 2, depth / 2, max(height * 1.5, max(width, depth) * 0.6))),
    unlit=True,
    needs=OVERLAPS,
    fills_view=True,
    masters={"opacity": "fog"},
)
def god_rays(
    host: Geometry,
    color: Color = color("#fbbf24", "Colour of the beams"),
    brightness: Float = number(2.0, 0.0, 100.0, "The beams are not lit: match this to the scene"),
    paleness: Float = PALENESS,
    opacity: Float = amount(0.09, "Alpha of a beam at its densest"),
    count: Integer = integer(7, 1, 200, "Number of beams"),
    width: Float = amount(0.65, "Width of the beams, for the room that each has"),
    strands: Float = amount(0.85, "From smooth beams to fine strands"),
    shimmer: Float = amount(0.35, "How much the beams swell and fade as clouds pass"),
    loop: Float = LOOP,
    face_camera: Boolean = FACE_CAMERA,
    seed: Integer = SEED,
    sun: Object = link("The beams come from this light, and turn with it", follows_sun=True),
    beam: Object = card(_sunbeam, ((-1.0, 0.0), (1.0, 0.0), (1.0, 1.0), (-1.0, 1.0))),
) -> Geometry:
    """Slanting beams along the sun's direction. X and Y scale the ground that they fall on, and Z their height."""
    size, dice = own_size(), random(vec(index(), seed, 0.0))
    toward_sun = mix(vec(*WITHOUT_SUN), normalize(direction_by(matrix_of(sun), (0, 0, 1))), exists(sun))
    place = vec((index() + dice.x) / count, fract(index() * GOLDEN + seed * 0.37), 0.5) * 2.0 - 1.0
    feet = points(count, own_point(place))
    span = size.z / maximum(toward_sun.z, LOWEST_SINE) * mix(0.75, 1.15, dice.y)
    facing = toward_camera(position() + toward_sun * (span * 0.5), span * 0.25, face_camera)
    breadth = (size.x + size.y) / count**0.5 * width * mix(0.2, 0.75, dice.z * dice.z)
    beams = instanced(feet, whole(beam), aligned("Z", toward_sun, "Y", -facing), vec(breadth, 1.0, span))
    swell = 1 - (beat(mix(0.07, 0.16, dice.x), loop, dice.y * tau) * 0.5 + 0.5) * shimmer
    alpha = opacity * swell * smoothstep(abs(dot(toward_sun, facing)), 1.0, 0.9)
    still = vec(0, 0, 0)
    return from_world(
        with_air(
            beams,
            mix(color, (1.0, 1.0, 1.0), paleness) * brightness,
            alpha,
            size.z * 0.6,
            strands,
            1.0,
            still,
            0.0,
            0.0,
            dice.x * 90.0,
        )
    )
