"""Autumn leaves on their way down."""

from math import tau

from ....core.parameters import amount, choice, color, length, number
from ...graph import (
    Color,
    Float,
    Geometry,
    Inputs,
    Integer,
    Vector,
    cos,
    cross,
    floor,
    frame,
    maximum,
    minimum,
    mix,
    normalize,
    saturate,
    sin,
    smoothstep,
    vec,
)
from ...graph.geometry import LEVEL, UP, Collection, joined
from ...graph.instancing import Object, instance_points, whole
from ...graph.meshes import varied
from ...graph.modelling import posed
from ..definitions import effect, is_sheet
from ..shared import weather
from ..shared.emitters import ON, SOURCE, beside
from ..shared.leaves import BEECH, MAPLE, OAK
from ..shared.lifetimes import breeze, how_many, waves
from ..shared.obstacles import SHELTER, SUPPLIED, obstacles
from ..shared.sprites import between, tinted

STEEPEST = 0.55  # A leaf slides off a face whose normal points up less than this.
TUMBLERS = 0.35  # This share turns over and over, and the rest swing like a pendulum.


@effect(section="Particles", particles=True, lands=True, fit=weather.fit, on=ON, belongs_on=is_sheet)
def falling_leaves(
    host: Geometry,
    count: Integer = how_many(9000, "Leaves at once, in the air and on the ground"),
    radius: Float = weather.reach(5.5),
    height: Float = weather.ceiling(6.0),
    speed: Float = number(1.1, 0.1, 100.0, "How fast they fall, on average", "m/s"),
    wind: Vector = breeze(0.4, 0.15),
    flutter: Float = length(0.35, 0.0, 100.0, "How far they glide from side to side"),
    size: Float = length(0.14, 0.005, 10.0, "Length of a large leaf"),
    species: Integer = choice("mixed", ("mixed", "maple", "oak", "beech"), "The shape of the leaves"),
    rest: Float = number(10.0, 0.5, 600.0, "How long they lie where they land", "s"),
    fresh: Color = color("#c99322", "Colour of a leaf that has just turned"),
    ripe: Color = color("#993a18", "Colour of a later one"),
    dead: Color = color("#74502c", "Colour of a withered one"),
    withered: Float = amount(0.4, "Share of the leaves that are brown"),
    motion: Inputs = weather.MOTION,
    source: Object = SOURCE,
    shelter: Collection = SHELTER,
    still: Object = SUPPLIED,
    moving: Object = SUPPLIED,
    maple: Object = MAPLE,
    oak: Object = OAK,
    beech: Object = BEECH,
) -> Geometry:
    """Leaves that glide and tumble down around the camera, and lie a while where they land."""
    solid = obstacles(host, shelter, still, moving)
    leaves = weather.fall(host, source, solid, maple, count, radius, height, speed, wind, speed * 0.3, rest, motion)
    a, b, c = (leaves.particles.dice(throw) for throw in (0, 2, 3))
    with frame("Sliding"):
        # One that meets a wall drops along it, so leaves gather at its foot.
        slides, sink = (leaves.normal.z < STEEPEST) * (leaves.since > 0.0), -leaves.velocity.z
        clear = leaves.normal * (size * (b.z * b.z * 2.5 + 0.5))
        below = solid.cast(leaves.where + clear, (0.0, 0.0, -1.0), slides * sink * rest)
        slid = clear * saturate(leaves.since * 2.0) - vec(0.0, 0.0, minimum(leaves.since * sink, below.distance))
        lain = leaves.since - (below.distance / sink) * slides
        settled = smoothstep(lain, -0.25, 0.0) * maximum(leaves.normal.z > STEEPEST, slides * (leaves.since > 0.0))
        ground = mix(leaves.normal, below.normal, slides)
    with frame("Flight"):
        clock = leaves.clock - maximum(lain, 0.0)
        phase, turn = ((b.x * 0.35 + 0.4) * clock + c.x) * tau, (c.y + (b.y - 0.5) * clock * 0.25) * tau
        aside, is_tumbler = vec(cos(turn), sin(turn)), c.z < TUMBLERS
        # A glider banks into each swing, and rises a little at its ends.
        glide = (aside * sin(phase) - vec(0.0, 0.0, cos(phase * 2.0) * 0.2)) * mix(1.0, 0.3, is_tumbler)
        swing = (glide + waves((c * 0.12 + 0.05) * clock + b) * LEVEL) * flutter
        bank = mix(sin(phase) * 1.0, phase * 2.0, is_tumbler)
        aloft = vec(0.0, 0.0, cos(bank)) - aside * sin(bank) + cross(aside, UP) * (sin(phase * 0.6 + a.x * 9.0) * 0.6)
        lying = (ground + (b - 0.5) * 0.45) * mix(1.0, -1.0, a.x < 0.3)
        up = normalize(mix(aloft, lying, settled))
    with frame("Leaves"):
        # An opaque leaf cannot fade, so it shrinks.
        span = (
            size
            * (a.z * 0.5 + 0.5)
            * leaves.growth**0.3
            * leaves.shown
            * saturate(minimum(rest - leaves.since, leaves.left))
        )
        lift = ground * (span * mix(0.07, 0.2, a.x < 0.3) * settled)
        where = weather.fluttered(leaves, solid, swing) + slid * slides + lift
        across = normalize(cross(cross(aside, UP), up))
        twist = b.z * tau
        x = (across * cos(twist) + cross(up, across) * sin(twist)) * span
        which = mix(floor(a.y * 2.999), species - 1.0, species > 0.5)
        shapes = joined(whole(beech), whole(oak), whole(maple))
        cloud = varied(instance_points(leaves.particles.cloud), shapes, which, (0.0, 0.0, 0.0), (1.0, 1.0, 1.0))
        tint = mix(between(fresh, ripe, smoothstep(c.x, 0.2, 0.95)), dead, smoothstep(b.y - withered, 0.1, -0.1))
        cloud = tinted(tinted(cloud, tint * (c.y * 0.4 + 0.7), 1.0), vec(a.x, which < 0.5), 0.0, "form")
    return beside(host, posed(cloud, x, cross(up, x), up * (span * (c.z + 0.5)), where))
