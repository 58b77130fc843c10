"""Rain."""

from ....core.parameters import SEED, amount, color, length, number
from ...graph import Color, Float, Geometry, Integer, Vector, frame, minimum, mix, normalize, saturate, sin, sqrt, vec
from ...graph.geometry import Collection
from ...graph.instancing import Object
from ...graph.meshes import cast, kept
from ...surface.measures import solids
from ..definitions import OVERLAPS, Fit, effect, is_sheet
from ..shared.emitters import ON, SOURCE, beside, emitter
from ..shared.haze import LOOP
from ..shared.lifetimes import breeze, fade, how_many, in_disc, lives
from ..shared.parts import link
from ..shared.sprites import SPLASH, STREAK, cards, darts, tinted

SPLASH_TIME, SLOWEST, SKY = 0.22, 0.8, 200.0


def _fit(width: float, depth: float, height: float) -> Fit:
    return Fit(values={"radius": max(width, depth) * 0.7, "height": max(height + 2.0, 8.0)})


@effect(
    section="Particles",
    particles=True,
    fit=_fit,
    on=ON,
    belongs_on=is_sheet,
    needs=OVERLAPS,
    masters={"opacity": "wetness"},
)
def rain(
    host: Geometry,
    count: Integer = how_many(14_000, "Drops at once"),
    radius: Float = length(10.0, 0.0, 10_000.0, "How far from a point or a curve it rains"),
    height: Float = length(8.0, 0.1, 1000.0, "How far above the ground the drops appear"),
    speed: Float = number(8.0, 0.1, 100.0, "How fast they fall, on average", "m/s"),
    wind: Vector = breeze(1.2, 0.3),
    size: Float = length(0.007, 0.0005, 1.0, "Width of a large streak"),
    streak: Float = length(0.35, 0.001, 10.0, "Length of a streak"),
    opacity: Float = amount(0.5, "Opacity of a streak"),
    splash_size: Float = length(0.11, 0.0, 10.0, "Width of a splash"),
    color: Color = color("#cfdcec", "Colour of the water"),
    glow: Float = number(0.25, 0.0, 100.0, "Light of its own, so that it shows away from lamps"),
    loop: Float = LOOP,
    seed: Integer = SEED,
    source: Object = SOURCE,
    shelter: Collection = link("Roofs, cars and uneven ground: the rain stops on these, and splashes there"),
    drop: Object = STREAK,
    splash: Object = SPLASH,
) -> Geometry:
    """Streaks that catch the lamps' light, and a splash where each lands. The object marks the ground."""
    origin, life = emitter(host, source, count), height / (speed * SLOWEST) + SPLASH_TIME
    made = lives(drop, count, life, loop, seed)
    a, b, c, since = made.dice(), made.dice(1), made.dice(2), made.age - (made.span - SPLASH_TIME)
    with frame("Landing"):
        # Large drops fall faster.
        velocity = wind * (1.0, 1.0, 0.0) + (c - 0.5) * 0.35 + vec(0.0, 0.0, mix(SLOWEST, 2 - SLOWEST, a.z) * -speed)
        ground, down = origin.spot(a.x) + in_disc(b.x, b.y) * origin.reach(radius), normalize(velocity)
        hit = cast(solids(shelter), ground - down * SKY, down, SKY * 2)
        landing = mix(ground, hit.position, hit.found)
    with frame("Streaks"):
        above = since * velocity.z
        shown = saturate((1 - above / height) * 5.0) * saturate(made.progress * 20.0) * saturate(above * 10.0)
        air = tinted(tinted(made.cloud, vec(a.y, 0.0), glow, "form"), color, shown * opacity * (a.y * 0.7 + 0.3))
        half = minimum(streak * (a.z * 0.4 + 0.3), above)
        streaks = cards(air, landing + velocity * since, size * (a.z * 0.3 + 0.2), half, down)
    with frame("Splashes"):
        progress = saturate(since / SPLASH_TIME)
        wet = tinted(lives(splash, count, life, loop, seed).cloud, vec(a.y, 0.0), glow * 0.6, "form")
        wet = tinted(wet, color, fade(progress, 0.1, 0.7) * opacity * (a.y + 0.3))
        width = (sqrt(progress) * 0.8 + 0.2) * splash_size * (a.z * a.z * 0.45 + 0.2)
        leap = (sin(progress * 3.14159) + 0.1) * splash_size * (a.y * a.z * 0.4 + 0.06)
        splashes = darts(wet, landing, mix(vec(0, 0, 1), hit.normal, hit.found), width, leap)
    # Ages are counted by index, so nothing is left out before all is in place.
    landed = (since > 0.0) * (splash_size > 0.0)
    return beside(host, kept(streaks, shown > 0.0, "INSTANCE"), kept(splashes, landed, "INSTANCE"))
