"""A plume of smoke."""

from ....core.parameters import SEED, amount, color, length
from ...graph import Color, Float, Geometry, Integer, Vector, frame, mix, saturate, sqrt, vec
from ...graph.instancing import Object
from ..definitions import OVERLAPS, effect, is_sheet
from ..shared.emitters import ON, SOURCE, beside, emitter
from ..shared.haze import LOOP
from ..shared.lifetimes import breeze, fade, how_fast, how_long, how_many, in_disc, lives, waves
from ..shared.sprites import PUFF, puffs, tinted


@effect(
    section="Particles",
    particles=True,
    on=ON,
    belongs_on=is_sheet,
    needs=OVERLAPS,
    variants={
        "chimney": {},
        "soot": {"color": "#35312e", "aged": "#66625e", "density": 1.0, "size": 1.2, "end_size": 6.0, "speed": 1.8},
        "steam": {"color": "#f1f1f1", "aged": "#f1f1f1", "life": 3.0, "end_size": 1.8, "density": 0.5, "count": 50},
    },
)
def smoke(
    host: Geometry,
    count: Integer = how_many(90, "Puffs in the air at once"),
    life: Float = how_long(7.0),
    speed: Float = how_fast(1.0, "How fast it rises, on average"),
    radius: Float = length(0.1, 0.0, 10_000.0, "How far from a point or a curve it starts"),
    size: Float = length(0.5, 0.01, 1000.0, "Width of a new puff"),
    end_size: Float = length(3.4, 0.01, 1000.0, "Width of an old one"),
    wind: Vector = breeze(0.7, 0.2),
    turbulence: Float = amount(0.5, "How much the plume wanders"),
    density: Float = amount(0.8, "Opacity of a new puff"),
    color: Color = color("#66635f", "Colour of new smoke"),
    aged: Color = color("#a2a8b3", "Colour of old smoke"),
    loop: Float = LOOP,
    seed: Integer = SEED,
    source: Object = SOURCE,
    puff: Object = PUFF,
) -> Geometry:
    """A plume that widens, leans with the wind and thins out. It takes the scene's light."""
    origin, each_puff = emitter(host, source, count), lives(puff, count, life, loop, seed)
    a, b, c = each_puff.dice(), each_puff.dice(1), each_puff.dice(2)
    age, progress = each_puff.age, each_puff.progress
    with frame("Plume"):
        width = mix(size, end_size, progress**0.9)
        start = origin.spot(a.x) + in_disc(b.x, b.y) * origin.reach(radius)
        rise = age * speed * (a.y * 0.3 + 0.85) * (progress * -0.3 + 1.3)
        wander = vec(each_puff.gust(0.21, seed) + each_puff.gust(0.53) * 0.5, each_puff.gust(0.33, seed + 2.0))
        roll = waves((c * 0.13 + 0.05) * age + b * 7.0)
        stray = (wander * 0.3 + roll * 0.4) * (turbulence * (width - size * 0.7))
        where = start + vec(0.0, 0.0, rise) + wind * (age * sqrt(progress)) + stray
    opacity = fade(progress, 0.025, 0.75) * saturate(sqrt(size / width) * 1.2) * (c.x * 0.5 + 0.5) * density
    cloud = tinted(each_puff.cloud, mix(color, aged, progress * 1.5) * (c.y * 0.4 + 0.8), opacity)
    return beside(host, puffs(cloud, where, width * (a.z * 0.4 + 0.55), b.z, progress))
