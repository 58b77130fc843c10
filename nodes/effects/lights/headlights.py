"""A car's two headlights."""

from math import pi

from ....core.parameters import SEED, color, length, number
from ...graph import Boolean, Color, Float, Geometry, Inputs, Integer, cos, dot, math, saturate, sin, smoothstep, vec
from ...graph.geometry import index, joined
from ...graph.instancing import (
    Object,
    aligned,
    either,
    from_world,
    instanced,
    own_axis,
    own_point,
    own_size,
    points,
    whole,
)
from ..definitions import OVERLAPS, Fit, effect
from ..shared import lamps
from ..shared.glows import CONE, DAMP, HALO, Glow, cones, halos
from ..shared.haze import FACE_CAMERA, toward_camera

CAR_WIDTH = 1.8


def _fit(width: float, depth: float, height: float) -> Fit:
    """On the nose of a car: its -Y end, or its +X end if it is longer that way."""
    size = min(width, depth) / CAR_WIDTH
    nose, level = max(width, depth) / 2 + 0.06 * size, min(height * 0.45, 0.75 * size)
    if width > depth:
        return Fit((nose, 0.0, level), (size, size, size), turn=pi / 2)
    return Fit((0.0, -nose, level), (size, size, size))


@effect(
    section="Light",
    lift=0.65,
    fit=_fit,
    needs=OVERLAPS,
    masters={"power": "glow", "glow": "glow"},
    local_lengths=("spacing", "glow_length"),
)
def headlights(
    host: Geometry,
    color: Color = color("#e6eeff", "Colour of the light"),
    power: Float = number(2500.0, 0.0, 1e7, "Power of each spot light", "W"),
    spread: Float = number(55.0, 1.0, 180.0, "Width of each light's cone", "°"),
    spacing: Float = length(1.25, 0.0, 100.0, "Distance between the two"),
    dip: Float = number(4.0, -90.0, 90.0, "How far the beams point down", "°"),
    glow: Float = number(0.8, 0.0, 1000.0, "Brightness of the beams in the air, and of the glare"),
    glow_length: Float = length(8.0, 0.01, 1000.0, "How far the beams show"),
    damp: Inputs = DAMP,
    falloff: Inputs = lamps.FALLOFF,
    face_camera: Boolean = FACE_CAMERA,
    seed: Integer = SEED,
    spot: Object = lamps.spot(shadow_soft_size=0.08),
    cone: Object = CONE,
    halo: Object = HALO,
) -> Geometry:
    """Two spot lights down the object's -Y, with beams in the air and glare when they face the camera."""
    pair, size = points(2, own_point(vec((index() - 0.5) * spacing, 0.0, 0.0))), own_size()
    tilt = math("RADIANS", dip)
    aim = own_axis(vec(0.0, -cos(tilt), -sin(tilt)))
    drizzle, strength = damp["drizzle"], glow * saturate(power / 100.0)
    haze = Glow(color, strength, drizzle * 0.6, damp["fall"], damp["loop"], face_camera, seed)
    reach = glow_length * size.y
    beams = cones(pair, cone, aim, reach * math("TANGENT", math("RADIANS", spread * 0.2)) * 2.0, reach, haze)
    dazzle = smoothstep(dot(aim, toward_camera(own_point((0, 0, 0)), 0.0, 1.0)), -0.3, 1.0) * 16.0
    glare = halos(pair, halo, size.x * 1.2, haze._replace(strength=haze.strength * dazzle, drizzle=drizzle * 0.3))
    lights = instanced(pair, whole(spot), aligned("Z", -aim, "Y", own_axis((0, 0, 1))))
    return from_world(joined(lights, either(haze.strength > 0.0, joined(beams, glare))))
