"""A mason at work."""

from ....core.parameters import SEED, amount, color, length, number
from ...graph import (
    Color,
    Float,
    Geometry,
    Integer,
    Vector,
    frame,
    math,
    mix,
    norm,
    normalize,
    random,
    saturate,
    sqrt,
    vec,
)
from ...graph.instancing import Object, own_axis
from ..definitions import OVERLAPS, effect, is_sheet
from ..shared.emitters import ON, SOURCE, beside, emitter
from ..shared.haze import LOOP
from ..shared.lifetimes import Lives, breeze, fade, how_fast, how_many, lives, thrown
from ..shared.sprites import DROPLET, PUFF, SPARK, darts, puffs, tinted

DUST_LIFE, PUFFS, CHIPS = 2.2, 7, 14


@effect(section="Particles", particles=True, on=ON, belongs_on=is_sheet, needs=OVERLAPS)
def chisel(
    host: Geometry,
    count: Integer = how_many(110, "Sparks from each blow", most=20_000),
    rate: Float = number(2.0, 0.05, 20.0, "Blows each second", "Hz"),
    life: Float = number(0.7, 0.05, 5.0, "How long the longest spark lasts", "s"),
    speed: Float = how_fast(5.0, "How fast the fastest fly, along the object's Z"),
    spread: Float = amount(0.6, "Width of the burst"),
    size: Float = length(0.008, 0.0005, 10.0, "Thickness of a large spark"),
    color: Color = color("#fbbf24", "Colour of the sparks"),
    brightness: Float = number(9.0, 0.0, 10_000.0, "Light of a new spark"),
    dust: Float = amount(0.5, "Thickness of the dust"),
    dust_color: Color = color("#d8ccb3", "Colour of the dust and the chips"),
    wind: Vector = breeze(0.15, 0.05),
    loop: Float = LOOP,
    seed: Integer = SEED,
    source: Object = SOURCE,
    spark: Object = SPARK,
    chip: Object = DROPLET,
    puff: Object = PUFF,
) -> Geometry:
    """Bursts of golden sparks, chips and stone dust."""
    origin = emitter(host, source, 100.0)
    # Sparks, chips and dust count the same blows, so they keep step.
    blows = math("CEIL", math("MAXIMUM", life, DUST_LIFE) * rate)

    def burst(shape: Object, members: Float | int, salt: float) -> tuple[Lives, Vector, Vector]:
        """The particles, where their blow fell, and the velocity that it gave each."""
        made = lives(shape, blows, blows / rate, loop, seed + salt, members)
        blow = random(vec(made.kind, seed, -1.0))
        aim = (
            own_axis((0, 0, 1))
            + (blow - 0.5) * 0.9
            + normalize(made.dice(1) - 0.5) * (spread * 1.5 * sqrt(made.dice(2).x))
        )
        return (
            made,
            origin.spot(blow.x),
            normalize(aim) * (speed * (blow.y * 0.35 + 0.65) * (made.dice().y * 0.7 + 0.3)),
        )

    with frame("Sparks"):
        each, start, launch = burst(spark, count, 0.0)
        spent = saturate(each.age / (life * (each.dice().x * 0.7 + 0.3)))
        flown, velocity = thrown(launch, each.age, 1.6, wind)
        width = fade(spent, 0.02, 0.6) * (each.dice().z ** 2 * 0.35 + 0.15) * size
        cloud = tinted(
            each.cloud,
            mix(color, color * Color.of((1.0, 0.45, 0.3)), spent + 0.2),
            ((1 - spent) ** 2 + 0.12) * brightness,
        )
        sparks = darts(cloud, start + flown, velocity, width, (norm(velocity) * 7.0 + 2.0) * width)
    with frame("Chips"):
        each, start, launch = burst(chip, CHIPS, 0.25)
        flown, _ = thrown(launch * 0.7, each.age, 0.5)
        bulk = fade(saturate(each.age / life), 0.03, 0.2) * (each.dice().z + 0.4) * size * 1.3 * (dust > 0.0)
        tumble = each.dice(2) - 0.5 + (each.dice(3) - 0.5) * (each.age * 9.0)
        chips = darts(tinted(each.cloud, dust_color, 0.0), start + flown, tumble, bulk * 0.8, bulk * 1.2)
    with frame("Dust"):
        each, start, launch = burst(puff, PUFFS, 0.5)
        progress = saturate(each.age / DUST_LIFE)
        slowed = 1 - math("EXPONENT", each.age * -4.5)
        where = start + launch * (slowed * 0.08) + (wind + (0.0, 0.0, -0.03)) * each.age
        radius = (slowed * 0.028 + progress * 0.045 + 0.01) * speed * (each.dice().z * 0.7 + 0.6)
        cloud = tinted(each.cloud, dust_color, fade(progress, 0.02, 0.98) ** 2 * dust * 0.45)
        haze = puffs(cloud, where, radius, each.dice().x, progress)
    return beside(host, sparks, chips, haze)
