"""Sparks over a fire."""

from ....core.parameters import SEED, color, length, number
from ...graph import Color, Float, Geometry, Integer, Vector, frame, saturate, vec
from ...graph.instancing import Object
from ..definitions import effect, is_sheet
from ..shared.emitters import ON, SOURCE, beside, emitter
from ..shared.haze import LOOP
from ..shared.lifetimes import breeze, fade, how_fast, how_long, how_many, in_disc, lives, waves
from ..shared.sprites import SPARK, between, darts, tinted


@effect(section="Particles", particles=True, on=ON, belongs_on=is_sheet)
def embers(
    host: Geometry,
    count: Integer = how_many(320, "Embers in the air at once"),
    life: Float = how_long(2.6),
    speed: Float = how_fast(1.1, "How fast they rise, on average"),
    radius: Float = length(0.25, 0.0, 10_000.0, "How far from a point or a curve they start"),
    drift: Float = length(0.3, 0.0, 1000.0, "How far they swing from side to side"),
    wind: Vector = breeze(0.3, 0.1),
    size: Float = length(0.012, 0.0005, 10.0, "Thickness of a large ember"),
    hot: Color = color("#fef08a", "Colour of a new ember"),
    cool: Color = color("#f97316", "Colour of an old one"),
    brightness: Float = number(5.0, 0.0, 10_000.0, "Light of a new ember"),
    loop: Float = LOOP,
    seed: Integer = SEED,
    source: Object = SOURCE,
    spark: Object = SPARK,
) -> Geometry:
    """Buoyant sparks that swing from side to side as they rise, and cool from yellow to orange."""
    origin, ember = emitter(host, source, count), lives(spark, count, life, loop, seed)
    a, b, c, age, progress = ember.dice(), ember.dice(1), ember.dice(2), ember.age, ember.progress
    with frame("Flight"):
        start = origin.spot(a.x) + in_disc(b.x, b.y) * origin.reach(radius)
        swing = waves((c * 0.5 + 0.2) * age + b * 7.0) * vec(drift, drift, drift * 0.4)
        # The heat carries them straight up at first, and then the wind and the eddies take over.
        stray = c * (drift * 2.5) + (swing + vec(1.0, 1.0, 1.0) * (drift * -1.25))
        carried = (wind * age + stray) * progress
        rise = vec(0.0, 0.0, (a.y * a.y * 1.5 + 0.5) * speed)
        heading = stray * progress + (wind * 0.1 + vec(0.0, 0.0, speed * 0.2 + 0.01))
    with frame("Cooling"):
        spent = saturate(progress * (a.z * -0.9 + 1.9))  # The small ones burn out early.
        width = fade(spent, 0.05, 0.45) * (a.z * a.z * (size * 0.38) + size * 0.12)
        left = 1 - spent
        cloud = tinted(
            ember.cloud, between(hot, cool, saturate(spent * 2.2)), (left * left * left * 0.85 + 0.15) * brightness
        )
    return beside(host, darts(cloud, start + rise * age + carried, heading, width, (a.y * 5.0 + 2.0) * width))
