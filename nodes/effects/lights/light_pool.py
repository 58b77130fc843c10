"""A pool of light around a flame, a window or a water channel."""

from ....core.parameters import SEED, amount, color, integer, length, number
from ...graph import Boolean, Color, Float, Geometry, Inputs, Integer, saturate
from ...graph.geometry import joined, own_matrix, transformed
from ...graph.instancing import Object, between, curves_of, either, from_world, instanced, own_size, vertices, whole
from ..definitions import OVERLAPS, Fit, effect
from ..shared import lamps
from ..shared.flicker import STEPS, flutter
from ..shared.glows import HALO, Glow, halos
from ..shared.haze import FACE_CAMERA, LOOP


@effect(
    section="Light",
    lift=1.0,
    fit=lambda width, depth, height: Fit((0.0, 0.0, height + 0.2)),
    on=("CURVE",),
    needs=OVERLAPS,
    variants={
        "brazier": {},
        "furnace": {"color": "#ff6a1f", "power": 500.0, "flicker": 0.3, "pace": 0.5, "radius": 0.3, "glow_size": 3.5},
        "blaze": {"color": "#ff7a26", "power": 6000.0, "flicker": 0.6, "pace": 0.6, "radius": 1.2, "glow_size": 12.0},
        "window": {"color": "#ffc27d", "power": 60.0, "flicker": 0.0, "radius": 0.3, "glow": 0.0},
        "water": {"color": "#22d3ee", "power": 50.0, "flicker": 0.2, "pace": 0.25, "radius": 0.3, "glow": 0.0},
    },
    masters={"power": "glow", "glow": "glow"},
)
def light_pool(
    host: Geometry,
    color: Color = color("#ff9440", "Colour of the light"),
    power: Float = number(160.0, 0.0, 1e7, "Mean power of the point light", "W"),
    radius: Float = length(0.15, 0.0, 1000.0, "Size of the source, which softens the shadows"),
    flicker: Float = amount(0.5, "How far the power swings"),
    pace: Float = number(1.0, 0.01, 20.0, "Speed of the flicker"),
    loop: Float = LOOP,
    glow: Float = number(1.0, 0.0, 1000.0, "Brightness of the halo in the air"),
    glow_size: Float = length(2.2, 0.01, 10_000.0, "Width of the halo"),
    count: Integer = integer(5, 1, 1000, "Lights on each curve, when the effect is on one"),
    falloff: Inputs = lamps.FALLOFF,
    face_camera: Boolean = FACE_CAMERA,
    seed: Integer = SEED,
    light: Object = lamps.point("power*(1+flicker*flame)", STEPS),
    halo: Object = HALO,
) -> Geometry:
    """A point light that flickers like a flame, with a halo. On a curve it makes a row, as along a water channel."""
    shape = transformed(host, own_matrix())
    sources = joined(vertices(shape), between(curves_of(shape), count))
    strength = glow * (flutter(pace, loop, seed) * flicker + 1.0) * saturate(power / 10.0)
    haze = halos(sources, halo, glow_size * own_size().x, Glow(color, strength, 0.25, -0.8, loop, face_camera, seed))
    return from_world(joined(instanced(sources, whole(light)), either(glow > 0.0, haze)))
