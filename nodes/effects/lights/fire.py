"""Flames, what they burn, and their light."""

from collections.abc import Callable

from ....core.parameters import SEED, amount, choice, color, length, number, vector
from ...graph import (
    Color,
    Float,
    Geometry,
    Inputs,
    Integer,
    Scalar,
    Vector,
    cross,
    dot,
    frame,
    group,
    maximum,
    mix,
    norm,
    normalize,
    smoothstep,
    sqrt,
    vec,
)
from ...graph.geometry import TREE, UP, joined, position, store
from ...graph.instancing import (
    Material,
    Object,
    either,
    from_world,
    instanced,
    moved,
    own_point,
    own_size,
    painted,
    points,
    whole,
)
from ...graph.meshes import clouds, named
from ...graph.modelling import posed
from ..definitions import OVERLAPS, Fit, effect
from ..particles.embers import embers
from ..shared import lamps
from ..shared.flames import TEARDROP, TONGUE
from ..shared.flicker import STEPS, flutter
from ..shared.fuel import FUELS, candle_of, charred, fuel_of, waxen
from ..shared.glows import HALO, Glow, halos
from ..shared.haze import LOOP, beat, toward_camera
from ..shared.lifetimes import how_many, in_disc, lives
from ..shared.parts import paint
from ..shared.sprites import SPARK, tinted

TONGUE_LIFE = 0.8  # Seconds, at a pace of 1.
VARIANTS = {
    "brazier": {},
    "candle": {
        "fuel": "wick",
        "width": 0.012,
        "height": 0.042,
        "tongues": 0,
        "sparks": 0,
        "power": 1.0,
        "flicker": 0.12,
        "pace": 0.6,
        "color": "#ffa957",
        "glow": 0.4,
    },
    "torch": {"fuel": "rags", "width": 0.15, "height": 0.55, "tongues": 9, "sparks": 8, "power": 30.0, "pace": 1.4},
    "hearth": {"fuel": "logs", "width": 0.8, "height": 0.8, "tongues": 16, "sparks": 30, "power": 45.0, "pace": 0.9},
}


def _in_bowl(width: float, depth: float, height: float) -> Fit:
    across = min(width, depth)
    return Fit((0.0, 0.0, max(height - across * 0.05, 0.0)), values={"size": across * 0.8 / 0.5})


def _on_tip(usual: float) -> Callable[[float, float, float], Fit]:
    """For a stick or a candle. It only grows on one that is thicker than `usual`."""
    return lambda width, depth, height: Fit((0.0, 0.0, height), values={"size": max(min(width, depth) / usual, 1.0)})


def _on_floor(width: float, depth: float, height: float) -> Fit:
    """On a slab, but inside a fireplace or a ring of stones."""
    is_slab = height < 0.15 * min(width, depth)
    size = min(max(width, depth) * 0.6, min(width, depth) * 1.1, 1.2) / 0.8
    return Fit((0.0, 0.0, height * is_slab), values={"size": size})


def _stood(cloud: Geometry, foot: Vector, stem: Vector, width: Scalar, yaw: Scalar = 0.0) -> Geometry:
    """Cards that turn about their stems toward the camera. Seen along its stem, a card leans back so as to show."""
    toward, axis = toward_camera(foot, 0.0, 1.0), normalize(stem)
    steep = dot(toward, axis)
    up = normalize(axis - toward * (steep * smoothstep(abs(steep), 0.3, 0.9) * 0.8))
    aside = normalize(cross(up, toward + (1e-4, 0.0, 0.0)))
    aside = normalize(aside + cross(up, aside) * yaw) * width
    half = up * (norm(stem) * 0.5 * mix(0.45, 1.0, dot(up, axis)))
    return posed(cloud, aside, cross(up, aside), half, foot + mix(stem * 0.35, half, dot(up, axis) ** 2.0))


@group("Tongues", TREE)
def _tongues(
    card: Object,
    foot: Vector,
    width: Scalar,
    height: Scalar,
    count: Scalar,
    lean: Vector,
    tint: Color,
    strength: Scalar,
    pace: Scalar,
    loop: Scalar,
    seed: Scalar,
) -> Geometry:
    """Each grows out of the fuel, tears off and burns out. Those in the middle are the tallest."""
    flame = lives(card, count, TONGUE_LIFE / pace, loop, seed)
    a, b, progress = flame.dice(), flame.dice(1), flame.progress
    # Births step around the fuel by the golden angle, so that no side of it is ever bare.
    spot = in_disc(flame.kind * 0.381966, b.y)
    tall = height * (1.25 - b.y * 0.65) * (a.y * 0.5 + 0.6)
    # The draught draws the flames together.
    stem = (lean + (flame.dice(2) - 0.5) * (0.15, 0.15, 0.0) + UP) * tall - spot * (width * 0.18)
    vigour = smoothstep(progress, -0.25, 0.35) - smoothstep(progress, 0.75, 1.0) * 0.3
    shown = smoothstep(progress, 0.0, 0.15) * smoothstep(progress, 1.0, 0.8)
    cloud = tinted(flame.cloud, tint, strength * (a.z * 0.6 + 0.7))
    cloud = tinted(cloud, vec(a.x, progress * 2.4, progress), vigour - (1 - shown) * 0.8, "form")
    return _stood(cloud, foot + spot * (width * 0.4), stem, sqrt(width * tall) * 0.29, (a.z - 0.5) * 0.7)


@effect(
    section="Light",
    particles=True,
    fit=_in_bowl,
    variant_fits={"candle": _on_tip(0.1), "torch": _on_tip(0.25), "hearth": _on_floor},
    needs=OVERLAPS,
    variants=VARIANTS,
    masters={"power": "glow", "brightness": "glow"},
)
def fire(
    host: Geometry,
    fuel: Integer = choice("coals", FUELS, "What lies under the flames. A wick has one calm flame"),
    size: Float = number(1.0, 0.01, 1000.0, "Scales the whole fire. Its power grows with the square of this"),
    width: Float = length(0.5, 0.001, 1000.0, "Width of the fuel"),
    height: Float = length(0.65, 0.001, 1000.0, "Height of the flames"),
    wax: Float = length(0.0, 0.0, 10.0, "Height of a candle that the flame stands on; 0 is none"),
    tongues: Integer = how_many(13, "Tongues of flame at once", 1000),
    sparks: Integer = how_many(24, "Sparks in the air at once", 100_000),
    wind: Vector = vector((0.0, 0.0, 0.0), -10.0, 10.0, "The wind, in the world", "m/s"),
    brightness: Float = number(1.0, 0.0, 1000.0, "How bright the flames and the coals look"),
    tint: Color = color("#ffffff", "Multiplies the colour of the flames"),
    color: Color = color("#ff9440", "Colour of the light"),
    power: Float = number(60.0, 0.0, 1e7, "Mean power of the light", "W"),
    flicker: Float = amount(0.4, "How far the light and the flames swing"),
    pace: Float = number(1.0, 0.01, 20.0, "Speed of the flames and their flicker"),
    glow: Float = number(0.2, 0.0, 1000.0, "Brightness of the halo in the air"),
    loop: Float = LOOP,
    falloff: Inputs = lamps.FALLOFF,
    seed: Integer = SEED,
    light: Object = lamps.point("power*size*size*(1+flicker*flame)", STEPS, "min(width,height)*size*0.25"),
    tongue: Object = TONGUE,
    teardrop: Object = TEARDROP,
    spark: Object = SPARK,
    halo: Object = HALO,
    char: Material = paint(charred, blended=False),
    tallow: Material = paint(waxen, blended=False),
) -> Geometry:
    """Flames over a wick, rags, coals or logs, with a light that flickers as they do."""
    with frame("Flicker"):
        scale, swell, lift = size * own_size().x, flutter(pace, loop, seed) * flicker, vec(0.0, 0.0, wax * size)
        origin = own_point(lift)
        wide, tall, strength = width * scale, height * scale * (swell * 0.4 + 1.0), brightness * (swell * 0.5 + 1.0)
        sway = vec(flutter(pace * 0.53, loop, seed + 3.0), flutter(pace * 0.41, loop, seed + 7.0)) * flicker
        lean = wind * (0.3, 0.3, 0.0) + sway * 0.3
        is_wick, is_rags = (abs(fuel - FUELS.index(kind)) < 0.5 for kind in ("wick", "rags"))
    with frame("Flames"):
        # A torch's flames wrap around its head, so they start lower, and on the side that is seen.
        foot = origin + (toward_camera(origin, 0.0, 1.0) * 0.12 - (0.0, 0.0, 0.5)) * (is_rags * wide)
        wild = _tongues(tongue, foot, wide, tall, tongues, lean, tint, strength, pace, loop, seed)
        calm = tinted(tinted(whole(teardrop), tint, strength), vec(sway.x * 2.5, 0.0), 0.0, "form")
        calm = _stood(calm, origin + vec(0.0, 0.0, wide * 0.2), (lean + UP) * tall, wide * 0.85)
    with frame("Fuel"):
        burn = named("burn", Vector)
        breath = beat(pace * 0.6, loop, clouds(position(), 0.25) * 25.0) * 0.3 + strength / maximum(brightness, 1e-6)
        bed = store(fuel_of(fuel, seed), "burn", vec(burn.x, burn.y, breath * brightness))
        bed = painted(moved(bed, lift, scale=width * size), char)
        bed = joined(bed, either(wax > 0.0, painted(candle_of(width * size * 1.5, wax * size, seed), tallow)))
    with frame("Light"):
        heart = points(1, origin + (lean + UP) * (tall * mix(0.6, 0.75, is_wick)))
        haze = halos(
            heart, halo, tall * mix(3.0, 5.0, is_wick), Glow(color, strength * glow, 0.0, -0.8, loop, 1.0, seed), 1
        )
    with frame("Sparks"):
        flight = {"life": 1.3 / pace, "speed": height * scale * pace * 1.5, "drift": wide * 0.25, "wind": wind}
        (flying,) = embers.group(
            host=host,
            count=sparks,
            radius=wide * 0.3,
            size=sqrt(wide) * 0.009,
            brightness=brightness * 4.0,
            loop=loop,
            seed=seed,
            spark=spark,
            **flight,
        ).values()
    flames = joined(wild, either(is_wick, calm), instanced(heart, whole(light)), either(glow > 0.0, haze))
    return joined(from_world(flames), flying, bed)
