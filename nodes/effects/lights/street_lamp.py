"""A street lamp, or only its light, for a lamp that the scene already has."""

from math import pi

from ....core.parameters import SEED, color, length, number, switch
from ...graph import Boolean, Color, Float, Geometry, Inputs, Integer, cos, remap, saturate, sin, smoothstep, vec
from ...graph.geometry import index, joined
from ...graph.instancing import (
    Material,
    Object,
    either,
    from_world,
    line,
    own_axis,
    own_point,
    own_size,
    painted,
    points,
    tube,
)
from ..definitions import OVERLAPS, Fit, effect
from ..shared import lamps
from ..shared.glows import CONE, DAMP, HALO, Glow
from ..shared.hanging import hanging_lamps
from ..shared.haze import FACE_CAMERA
from ..shared.parts import fixture, paint

SHADE_SIZE, CROOK = 1.7, 0.42  # The crook's radius, in metres.
UPRIGHT_POINTS, CROOK_POINTS = 40, 14


def _fit(width: float, depth: float, height: float) -> Fit:
    if height < 1.5 * max(width, depth):
        return Fit((0.0, 0.0, height))
    return Fit(values={"post": False, "height": height * 0.92})  # Something tall and thin is a lamp post already.


def _post(height: Float) -> Geometry:
    """A tapering pole on a plinth, bent over like a shepherd's crook."""
    top = height + lamps.PENDANT[0][1] * SHADE_SIZE
    rise = saturate(index() / (UPRIGHT_POINTS - 1)) ** 2.0 * top
    turn = saturate((index() - (UPRIGHT_POINTS - 1)) / CROOK_POINTS) * pi
    path = line(UPRIGHT_POINTS + CROOK_POINTS, vec(0.0, cos(turn) * CROOK - CROOK, rise + sin(turn) * CROOK))
    plinth = smoothstep(rise, 0.95, 0.8) * 0.035 + smoothstep(rise, 0.2, 0.1) * 0.04
    return tube(path, remap(rise, 0.0, top, 0.06, 0.028) + plinth, 12)


@effect(
    section="Light",
    fit=_fit,
    needs=OVERLAPS,
    masters={"power": "glow", "glow": "glow"},
    local_lengths=("height", "glow_length"),
)
def street_lamp(
    host: Geometry,
    color: Color = color("#ffb765", "Colour of the light"),
    power: Float = number(1400.0, 0.0, 1e7, "Power of the spot light", "W"),
    spread: Float = number(125.0, 1.0, 180.0, "Width of the light's cone", "°"),
    height: Float = length(4.2, 0.0, 1000.0, "Height of the bulb above the object's origin"),
    post: Boolean = switch(True, "Show a post and a shade; switch it off inside your own lamp"),
    glow: Float = number(0.7, 0.0, 1000.0, "Brightness of the glow in the air"),
    glow_length: Float = length(4.4, 0.01, 1000.0, "How far down the glow reaches"),
    damp: Inputs = DAMP,
    falloff: Inputs = lamps.FALLOFF,
    face_camera: Boolean = FACE_CAMERA,
    seed: Integer = SEED,
    spot: Object = lamps.spot(),
    shade: Object = fixture(lamps.pendant, lamps.PENDANT),
    cone: Object = CONE,
    halo: Object = HALO,
    iron: Material = paint(lamps.ironwork, blended=False),
) -> Geometry:
    """A downward spot light with its glow, on an iron post or inside your own lamp."""
    bulb, size = points(1, own_point(vec(0.0, post * (-2 * CROOK), height))), own_size().z
    haze = Glow(color, glow, face_camera=face_camera, seed=seed, **damp)
    lit, parts = saturate(power / 100.0), (spot, shade, cone, halo)
    lamp = hanging_lamps(
        bulb, own_axis((0, 0, -1)), size * SHADE_SIZE, glow_length * size, spread, lit, haze, post, parts
    )
    return joined(from_world(lamp), either(post, painted(_post(height), iron)))
