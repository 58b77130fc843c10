"""Rain."""

from ....core.parameters import amount, color, length, number
from ...graph import (
    Color,
    Float,
    Geometry,
    Inputs,
    Integer,
    Vector,
    frame,
    minimum,
    normalize,
    saturate,
    sin,
    sqrt,
    vec,
)
from ...graph.geometry import Collection
from ...graph.instancing import Object, instance_points, instanced, whole
from ...graph.meshes import kept
from ..definitions import OVERLAPS, effect, is_sheet
from ..shared import weather
from ..shared.emitters import ON, SOURCE, beside
from ..shared.lifetimes import breeze, fade, how_many
from ..shared.obstacles import SHELTER, SUPPLIED, obstacles
from ..shared.sprites import SPLASH, STREAK, cards, darts, tinted

SPLASH_TIME = 0.22


@effect(
    section="Particles",
    particles=True,
    lands=True,
    fit=weather.fit,
    on=ON,
    belongs_on=is_sheet,
    needs=OVERLAPS,
    masters={"opacity": "wetness"},
)
def rain(
    host: Geometry,
    count: Integer = how_many(24_000, "Drops at once"),
    radius: Float = weather.reach(10.0),
    height: Float = weather.ceiling(8.0),
    speed: Float = number(8.0, 0.1, 100.0, "How fast they fall, on average", "m/s"),
    wind: Vector = breeze(1.2, 0.3),
    size: Float = length(0.007, 0.0005, 1.0, "Width of a large streak"),
    streak: Float = length(0.35, 0.001, 10.0, "Length of a streak"),
    opacity: Float = amount(0.5, "Opacity of a streak"),
    splash_size: Float = length(0.11, 0.0, 10.0, "Width of a splash"),
    color: Color = color("#cfdcec", "Colour of the water"),
    glow: Float = number(0.25, 0.0, 100.0, "Light of its own, so that it shows away from lamps"),
    motion: Inputs = weather.MOTION,
    source: Object = SOURCE,
    shelter: Collection = SHELTER,
    still: Object = SUPPLIED,
    moving: Object = SUPPLIED,
    drop: Object = STREAK,
    splash: Object = SPLASH,
) -> Geometry:
    """Streaks that catch the lamps' light, and a splash where each lands. It stays around the camera."""
    solid = obstacles(host, shelter, still, moving)
    drops = weather.fall(host, source, solid, drop, count, radius, height, speed, wind, 0.175, SPLASH_TIME, motion)
    cloud, a, since, far = drops.particles.cloud, drops.particles.dice(), drops.since, drops.growth
    with frame("Streaks"):
        above = since * drops.velocity.z
        alpha = drops.shown * saturate(above * 10.0) * opacity * (a.y * 0.7 + 0.3) * far**-0.12
        air = tinted(tinted(kept(cloud, since < 0.0, "INSTANCE"), vec(a.y, 0.0), glow, "form"), color, alpha)
        # Large drops fall faster.
        half = minimum(streak * (drops.pace * 0.25 + a.z * 0.15 + 0.3) * far**0.5, above)
        width = size * (drops.pace * 0.15 + a.z * 0.15 + 0.2) * far**0.8
        streaks = cards(air, drops.where, width, half, normalize(drops.velocity))
    with frame("Splashes"):
        progress = saturate(since / SPLASH_TIME)
        wet = instanced(instance_points(kept(cloud, (since > 0.0) * (splash_size > 0.0), "INSTANCE")), whole(splash))
        wet = tinted(wet, vec(a.y, 0.0), glow * 0.6, "form")
        wet = tinted(wet, color, fade(progress, 0.1, 0.7) * opacity * (a.y + 0.3) * drops.shown)
        width = (sqrt(progress) * 0.8 + 0.2) * splash_size * (a.z * a.z * 0.45 + 0.2) * far**0.4
        leap = (sin(progress * 3.14159) + 0.1) * splash_size * (a.y * a.z * 0.4 + 0.06) * far**0.4
        splashes = darts(wet, drops.where, drops.normal, width, leap)
    return beside(host, streaks, splashes)
