"""Falling snow."""

from ....core.parameters import amount, color, length, number
from ...graph import (
    Color,
    Float,
    Geometry,
    Inputs,
    Integer,
    Vector,
    distance,
    frame,
    mix,
    normalize,
    saturate,
    sqrt,
    vec,
)
from ...graph.geometry import Collection
from ...graph.instancing import Object, viewer
from ..definitions import OVERLAPS, effect, is_sheet
from ..shared import weather
from ..shared.emitters import ON, SOURCE, beside
from ..shared.lifetimes import breeze, how_many, waves
from ..shared.obstacles import SHELTER, SUPPLIED, obstacles
from ..shared.sprites import FLAKE, cards, tinted

MELTING_TIME = 0.6
BLUR = 0.016  # Metres that a flake at the lens gains in radius, as if it were out of focus.


@effect(
    section="Particles",
    particles=True,
    lands=True,
    fit=weather.fit,
    on=ON,
    belongs_on=is_sheet,
    needs=OVERLAPS,
    variants={
        "steady": {},
        "flurry": {"count": 9000, "speed": 0.7, "flutter": 0.4, "size": 0.03, "wind": (0.2, 0.1, 0.0)},
        "blizzard": {
            "count": 90_000,
            "speed": 2.2,
            "wind": (3.5, 0.8, 0.0),
            "size": 0.012,
            "streak": 0.07,
            "opacity": 0.55,
        },
    },
)
def snowfall(
    host: Geometry,
    count: Integer = how_many(40_000, "Flakes at once"),
    radius: Float = weather.reach(5.0),
    height: Float = weather.ceiling(6.0),
    speed: Float = number(1.0, 0.1, 100.0, "How fast they fall, on average", "m/s"),
    wind: Vector = breeze(0.35, 0.1),
    flutter: Float = length(0.22, 0.0, 100.0, "How far they wander from side to side"),
    size: Float = length(0.026, 0.001, 1.0, "Width of a large flake"),
    streak: Float = length(0.006, 0.0, 10.0, "How far a flake is drawn out along its way"),
    opacity: Float = amount(0.9, "Opacity of a flake"),
    color: Color = color("#f4f7fb", "Colour of the snow"),
    glow: Float = number(0.2, 0.0, 100.0, "Light of its own, so that it shows away from lamps"),
    motion: Inputs = weather.MOTION,
    source: Object = SOURCE,
    shelter: Collection = SHELTER,
    still: Object = SUPPLIED,
    moving: Object = SUPPLIED,
    flake: Object = FLAKE,
) -> Geometry:
    """Soft flakes that flutter down around the camera, and melt where they land."""
    solid = obstacles(host, shelter, still, moving)
    snow = weather.fall(
        host, source, solid, flake, count, radius, height, speed, wind, speed * 0.22, MELTING_TIME, motion
    )
    a, b, c = (snow.particles.dice(throw) for throw in (0, 2, 3))
    with frame("Flutter"):
        # Each drifts in a wide, slow curve, and rocks quickly about that.
        drift, rock = waves((b * 0.16 + 0.08) * snow.clock + c), waves((c * 0.7 + 0.6) * snow.clock + b)
        swing = (drift + rock * 0.16) * vec(flutter, flutter, flutter * 0.35)
        where = weather.fluttered(snow, solid, swing)
    with frame("Flakes"):
        camera = viewer()
        gap = mix(100.0, distance(where, camera.position), camera.present * (1 - camera.orthographic))
        sharp = size * (a.z * a.z * a.z * 0.42 + snow.pace * 0.08 + 0.15) * snow.growth**0.7
        width = sharp + saturate(1 - gap * 0.4) ** 2.0 * BLUR
        alpha = (
            snow.shown * saturate(1 - snow.since * (1 / MELTING_TIME)) * saturate((gap - streak * 10.0) * 4.0 - 0.56)
        )
        cloud = tinted(snow.particles.cloud, color, alpha * sharp / width * opacity * (a.y * 0.5 + 0.5))
        cloud = tinted(cloud, vec(a.x, sqrt(1 - sharp / width) + a.y * 0.3, snow.clock * 0.8), glow, "form")
        heading = normalize(snow.velocity + rock * (speed * 0.35))
    return beside(host, cards(cloud, where, width, width + streak * 0.5 * snow.growth**0.5, heading))
