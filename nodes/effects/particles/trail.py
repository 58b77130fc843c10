"""Tokens that show a route."""

from math import tau

from ....core.parameters import SEED, color, length, number
from ...graph import (
    Color,
    Float,
    Geometry,
    Integer,
    Shader,
    Vector,
    cos,
    floor,
    frame,
    math,
    maximum,
    minimum,
    mix,
    node,
    random,
    remap,
    saturate,
    shading,
    sin,
    smoothstep,
    vec,
)
from ...graph.geometry import index
from ...graph.instancing import Object, either, from_instancer, line
from ...graph.meshes import along, count_of, curve_length, sampled, spline_length, statistic
from ..definitions import OVERLAPS, effect, is_sheet
from ..shared.emitters import ON, SOURCE, beside, emitter
from ..shared.haze import LOOP
from ..shared.lifetimes import Lives, how_many, lives
from ..shared.parts import Card, Paint
from ..shared.sprites import GLEAM, GLINT, cards, darts, tinted

# A coin with a raised rim and a boss.
FACE = ((0.0, 0.17), (0.3, 0.15), (0.42, 0.07), (0.74, 0.07), (0.8, 0.15), (0.94, 0.15), (1.0, 0.08))
LINKS, MOTES, SLOWEST, MOST_TOKENS = 20, 9, 0.88, 50_000


def _token() -> Shader:
    gold, glow = from_instancer("tint")
    raised = remap(
        abs(shading.coordinates("Object").z), 0.08, 0.15, 0.12, 3.0
    )  # So that the relief shows in any light.
    inputs = {
        "Base Color": gold,
        "Metallic": 1.0,
        "Roughness": 0.3,
        "Emission Color": gold,
        "Emission Strength": glow * raised,
    }
    return node("ShaderNodeBsdfPrincipled", inputs).out(Shader)


TOKEN: Object = Card(Paint(_token, blended=False), (*FACE, *((x, -z) for x, z in reversed(FACE))), sides=16)  # pyright: ignore[reportAssignmentType]


@effect(
    section="Particles",
    particles=True,
    lift=1.0,
    path=((-5.0, 0.0, 0.0), (-1.7, 1.0, 0.3), (1.7, -1.0, 0.0), (5.0, 0.0, 0.3)),
    on=ON,
    belongs_on=is_sheet,
    needs=OVERLAPS,
)
def trail(
    host: Geometry,
    count: Integer = how_many(5, "About how many are on the way at once", most=MOST_TOKENS),
    speed: Float = number(2.0, 0.01, 1000.0, "How fast they travel, on average", "m/s"),
    size: Float = length(0.36, 0.001, 100.0, "Width of a token"),
    tail: Float = length(2.2, 0.0, 1000.0, "Length of its tail"),
    color: Color = color("#fbbf24", "Colour of the gold"),
    brightness: Float = number(2.0, 0.0, 10_000.0, "Light of the tails"),
    loop: Float = LOOP,
    seed: Integer = SEED,
    source: Object = SOURCE,
    token: Object = TOKEN,
    gleam: Object = GLEAM,
    glint: Object = GLINT,
) -> Geometry:
    """Golden tokens with tails, travelling along a curve. From a point or a surface they spiral up."""
    origin = emitter(host, source, count)
    has_route = curve_length(origin.curves) > 0.0
    turn = index() * (tau / 32)
    spiral = line(65, vec(sin(turn) * turn * 0.15, cos(turn) * turn * 0.15, turn) * size)
    routes = either(has_route, origin.curves, spiral)
    life = (statistic(routes, spline_length(), "Max", "CURVE") + tail) / (speed * SLOWEST)

    # A loop holds a whole number of departures, and there must then be enough tokens for each to arrive.
    rate = mix(count / life, math("CEIL", count / life * loop - 0.5) / loop, loop > 0.0)
    rate = maximum(rate, (count > 0.0) / loop)  # Blender divides by 0 to give 0.
    tokens = minimum(math("CEIL", rate * life - 1e-3), MOST_TOKENS)

    def follow(made: Lives, behind: Float | float) -> tuple[Vector, Vector, Float, Float]:
        """The place so far behind a token, the way ahead there, how much shows there, and the token's radius."""
        dice = random(vec(made.kind, seed, -1.0))
        route = floor(made.kind % count_of(routes, "Spline", "CURVE"))
        whole_way = sampled(routes, spline_length(), route, "CURVE")
        metres = made.age * speed * mix(SLOWEST, 2 - SLOWEST, dice.y) - behind
        where, ahead = along(routes, metres, route)
        bob = vec(0.0, 0.0, sin(metres * (0.6 / size) + dice.z * tau) * size * 0.12)
        to_end = minimum(minimum(metres, whole_way - metres), (made.span - made.age) * speed)
        shown = smoothstep(to_end, 0.0, minimum(size * 2.5, whole_way * 0.3))
        return where + bob + origin.spot(dice.x) * (1 - has_route), ahead, shown, size * (dice.z * 0.15 + 0.42)

    with frame("Tokens"):
        made = lives(token, tokens, tokens / rate, loop, seed)
        where, _, shown, radius = follow(made, 0.0)
        spin = made.age * 3.5 + made.dice().x * tau
        facing = vec(cos(spin), sin(spin), 0.45)
        coins = darts(
            tinted(made.cloud, color * Color.of((1.0, 0.85, 1.0)), brightness * 0.45),
            where,
            facing,
            radius * shown,
            radius * shown,
        )
        halos = cards(
            tinted(
                lives(gleam, tokens, tokens / rate, loop, seed).cloud,
                color * Color.of((1.0, 0.75, 0.5)) * (brightness * 2.5),
                shown * 0.2,
            ),
            where,
            radius * 2.4,
        )
    with frame("Tails"):
        made = lives(gleam, tokens, tokens / rate, loop, seed, LINKS)
        back = (made.member + 0.5) / LINKS
        where, ahead, shown, radius = follow(made, back * tail + size * 0.6)
        cloud = tinted(
            made.cloud,
            mix(color * Color.of((1.8, 1.5, 1.0)), color * Color.of((0.9, 0.45, 0.1)), back * 1.5) * brightness,
            shown * (1 - back * back) * 0.85 * (tail > 0.0),
        )
        width = radius * (back * -0.58 + 0.72)
        tails = cards(cloud, where, width, maximum(tail * (2.6 / LINKS), width), ahead)
    with frame("Motes"):
        made = lives(glint, tokens, tokens / rate, loop, seed + 0.5, MOTES)
        back = (made.age * speed / maximum(tail, 1e-3) * 0.7 + made.dice().x) % 1.0
        where, _, shown, radius = follow(made, back * tail * 1.3)
        twinkle = sin(back * 3.14159) * shown * saturate(tail * 100.0)
        stray = (made.dice(1) - 0.5) * (radius * (back * 3.0 + 1.0))
        motes = cards(
            tinted(made.cloud, color * brightness * 6.0, twinkle),
            where + stray,
            radius * twinkle * (made.dice().z * 0.6 + 0.3),
        )
    return beside(host, coins, halos, tails, motes)
