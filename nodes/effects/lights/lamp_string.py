"""Lamps that hang from a wire."""

from ....core.parameters import SEED, color, integer, length, number
from ...graph import Boolean, Color, Float, Geometry, Inputs, Integer, fract, maximum, random, saturate, vec
from ...graph.geometry import index, joined, own_matrix, position, realized, transformed
from ...graph.instancing import (
    Material,
    Object,
    between,
    curve_factor,
    from_world,
    instanced,
    line,
    painted,
    placed,
    resampled,
    tube,
)
from ..definitions import OVERLAPS, Fit, effect
from ..shared import lamps
from ..shared.glows import CONE, DAMP, HALO, Glow
from ..shared.hanging import hanging_lamps
from ..shared.haze import FACE_CAMERA
from ..shared.parts import fixture, paint

HALF_LENGTH, WIRE_RADIUS, POINTS_PER_SPAN = 7.0, 0.007, 48


def _fit(width: float, depth: float, height: float) -> Fit:
    stretch = max(width, depth) / (2 * HALF_LENGTH)
    return Fit((0.0, 0.0, max(height, 3.6)), (stretch, stretch, 1.0), turn=0.0 if width >= depth else 1.5708)


@effect(
    section="Light",
    lift=3.6,
    fit=_fit,
    path=((-HALF_LENGTH, 0.0, 0.0), (0.0, 0.0, 0.0), (HALF_LENGTH, 0.0, 0.0)),
    on=("CURVE",),
    needs=OVERLAPS,
    masters={"power": "glow", "glow": "glow"},
    size_factors=("lamp_size",),
)
def lamp_string(
    host: Geometry,
    count: Integer = integer(7, 1, 1000, "Lamps on each curve"),
    color: Color = color("#ffc06e", "Colour of the light"),
    power: Float = number(220.0, 0.0, 1e7, "Power of each spot light", "W"),
    spread: Float = number(85.0, 1.0, 180.0, "Width of each light's cone", "°"),
    lamp_size: Float = number(1.0, 0.01, 1000.0, "Size of the shades"),
    sag: Float = length(0.45, 0.0, 1000.0, "How far the wire droops in each span"),
    spans: Integer = integer(1, 1, 200, "How many times it droops"),
    glow: Float = number(0.7, 0.0, 1000.0, "Brightness of the glow in the air"),
    glow_length: Float = length(2.4, 0.01, 1000.0, "How far down the glow reaches"),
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
    """Lamps along a curve, each with a downward spot and a glow. Edit the curve to lead them anywhere."""
    span = fract(curve_factor() * spans)
    wire = resampled(transformed(host, own_matrix()), maximum(spans, 4.0) * POINTS_PER_SPAN + 1)
    wire = placed(wire, position() - vec(0.0, 0.0, span * (1 - span) * sag * 4.0))
    hooks = between(wire, count)
    # No two lamps hang quite alike.
    drop = (random(vec(index(), seed, 0.0)).x * 0.16 + lamps.PENDANT[0][1] + 0.04) * lamp_size
    flex = instanced(hooks, line(2, vec(0.0, 0.0, -index())), scale=drop - lamps.PENDANT[0][1] * lamp_size)
    cables = painted(tube(joined(wire, realized(flex)), lamp_size * WIRE_RADIUS, 5), iron)
    haze = Glow(color, glow, face_camera=face_camera, seed=seed, **damp)
    bulbs, lit = placed(hooks, position() - vec(0.0, 0.0, drop)), saturate(power / 20.0)
    hung = hanging_lamps(
        bulbs, vec(0, 0, -1), lamp_size, glow_length, spread, lit, haze, 1.0, (spot, shade, cone, halo)
    )
    return from_world(joined(cables, hung))
