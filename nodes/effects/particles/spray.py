"""Where falling water lands."""

from ....core.parameters import SEED, amount, color, length, number
from ...graph import Color, Float, Geometry, Integer, Scalar, Vector, frame, group, math, minimum, norm, sin, sqrt, vec
from ...graph.geometry import TREE, joined
from ...graph.instancing import Object
from ..definitions import OVERLAPS, effect, is_sheet
from ..shared.emitters import ON, SOURCE, beside, emitter, one_of
from ..shared.haze import LOOP
from ..shared.lifetimes import GRAVITY, breeze, fade, how_fast, how_many, in_disc, lives, thrown
from ..shared.sprites import DROPLET, GLINT, PUFF, cards, darts, puffs, tinted

MIST_LIFE, GLINT_LIFE, DRAG = 2.8, 0.4, 0.7
MIST = amount(0.5, "Thickness of the mist")
GLINTS = amount(0.5, "Flashes of light on the drops")
SUNLIGHT = (9.0, 8.0, 6.4)


@group("Thrown Water", TREE)
def thrown_water(
    spots: Geometry,
    reach: Scalar,
    count: Scalar,
    speed: Scalar,
    size: Scalar,
    mist: Scalar,
    glints: Scalar,
    color: Color,
    glow: Scalar,
    wind: Vector,
    loop: Scalar,
    seed: Scalar,
    droplet: Object,
    puff: Object,
    glint: Object,
) -> Geometry:
    """Droplets, mist and glints, in the world."""
    flight, height = speed * (2 / GRAVITY) + 0.05, speed * speed * (0.5 / GRAVITY)
    with frame("Droplets"):
        drop = lives(droplet, count, flight, loop, seed)
        a, b, c = drop.dice(), drop.dice(1), drop.dice(2)
        # Water comes down in lumps, so the spray leaps in surges.
        vigour = (a.y * 0.6 + 0.42) * (drop.gust(1.7, a.x * 9.0) * 0.2 + 0.9)
        flown, velocity = thrown((in_disc(c.x, c.y) * 0.6 + (0.0, 0.0, 1.0)) * (vigour * speed), drop.age, DRAG, wind)
        width = fade(drop.progress / minimum(vigour, 1.0), 0.08, 0.3) * (a.z**3 * 0.3 + 0.11) * size
        where = one_of(spots, a.x) + in_disc(b.x, b.y) * reach + flown
        drops = darts(
            tinted(drop.cloud, color, glow + 0.12),
            where,
            velocity,
            width,
            (norm(velocity) * 0.9 + 1.3) * width,
        )
    with frame("Mist"):
        cloud = lives(
            puff, math("CEIL", minimum(sqrt(count) * 0.55, 200.0) * (mist > 0.0)), MIST_LIFE, loop, seed + 0.25
        )
        a, b, c, progress = cloud.dice(), cloud.dice(1), cloud.dice(2), cloud.progress
        spread = (in_disc(c.x, c.y) * 1.1 + vec(0.0, 0.0, a.y * a.y * 1.3 + 0.25)) * (sqrt(progress) * height)
        where = one_of(spots, a.x) + in_disc(b.x, b.y) * reach + spread + wind * (cloud.age * progress)
        opacity = fade(progress, 0.06, 0.94) ** 2 * mist * 0.6
        radius = (progress * 0.9 + 0.45) * (a.z * 0.6 + 0.6) * (height * 0.8 + 0.1)
        haze = puffs(tinted(cloud.cloud, color, minimum(opacity, 1.0)), where, radius, b.z, progress, glow + 0.05)
    with frame("Glints"):
        flash = lives(glint, math("CEIL", count * glints * 0.02), GLINT_LIFE, loop, seed + 0.5)
        a, b, c = flash.dice(), flash.dice(1), flash.dice(2)
        where = (
            one_of(spots, a.x)
            + in_disc(b.x, b.y) * (height * 0.6 + reach)
            + vec(0.0, 0.0, (c.x * 0.8 + 0.2 - flash.progress * 0.2) * height)
        )
        shine = sin(flash.progress * 3.14159) ** 2
        stars = cards(tinted(flash.cloud, Color.of(SUNLIGHT), shine), where, (a.z * 3.0 + 1.5) * size * shine)
    return joined(drops, haze, stars)


@effect(section="Particles", particles=True, on=ON, belongs_on=is_sheet, needs=OVERLAPS)
def spray(
    host: Geometry,
    count: Integer = how_many(2200, "Droplets in the air at once"),
    speed: Float = how_fast(5.5, "How fast the fastest leap"),
    radius: Float = length(0.35, 0.0, 10_000.0, "How far from a point or a curve they start"),
    size: Float = length(0.028, 0.0005, 10.0, "Thickness of a large droplet"),
    mist: Float = MIST,
    glints: Float = GLINTS,
    color: Color = color("#e6f1f4", "Colour of the water"),
    glow: Float = number(0.0, 0.0, 100.0, "Light that the water gives"),
    wind: Vector = breeze(0.3, 0.0),
    loop: Float = LOOP,
    seed: Integer = SEED,
    source: Object = SOURCE,
    droplet: Object = DROPLET,
    puff: Object = PUFF,
    glint: Object = GLINT,
) -> Geometry:
    """Droplets, puffs of mist and glints, as at the foot of a waterfall."""
    origin = emitter(host, source, count)
    look = (size, mist, glints, color, glow, wind, loop, seed, droplet, puff, glint)
    return beside(host, thrown_water(origin.spots, origin.reach(radius), count, speed, *look))
