"""What rain, snow and leaves share: they fall along straight lines through the world, and land on what they meet.

Around a camera the lines repeat on a lattice that is fixed in the world, and a box that travels with the camera shows
one copy of each. They fade out toward its sides, so none is seen to leave or enter. Two larger boxes with sparser and
larger particles carry the weather into the distance.
"""

from typing import NamedTuple

from ....core.parameters import SEED, length, several, switch
from ...graph import (
    Float,
    Geometry,
    Inputs,
    Integer,
    Scalar,
    Vector,
    dot,
    each,
    floor,
    frame,
    group,
    math,
    maximum,
    minimum,
    mix,
    node,
    norm,
    normalize,
    saturate,
    smoothstep,
    vec,
)
from ...graph.geometry import LEVEL, TREE, UP, index
from ...graph.instancing import Object, exists, own_point, pick, viewer
from ...graph.meshes import count_of, identified, kept
from ...graph.modelling import captured
from ..definitions import Fit
from .emitters import emitter
from .haze import LOOP
from .lifetimes import Lives, in_disc, lives
from .obstacles import Obstacles

MOTION = several(
    follow_camera=switch(True, "Stay around the camera. On a curve, a surface or a source it stays there"),
    loop=LOOP,
    seed=SEED,
)
SLOWEST = 0.8  # Times the mean speed.
BATCH = 7  # Each member of a batch has a speed and a box of its own.
BOXES = (0, 1, 0, 2, 0, 1, 0)
STEP = 2.5  # Each box is so many times as wide as the one inside it.
AHEAD = 0.6  # The middle of a box lies this share of its radius in front of the camera.
RIM, CEILING, FLOOR = 0.2, 0.2, 0.08  # The shares of a box's radius and height over which particles fade.
_IDS = 2**25  # `lives` gives numbers below this.


def reach(default: float) -> Float:
    return length(default, 0.0, 10_000.0, "How far around the camera, a point or a curve it is at its thickest")


def ceiling(default: float) -> Float:
    return length(default, 0.1, 1000.0, "How tall the air is that it fills")


def fit(width: float, depth: float, height: float) -> Fit:
    return Fit(values={"radius": max(width, depth) * 0.7, "height": max(height + 2.0, 8.0)})


class _Box(NamedTuple):
    middle: Vector
    radius: Float
    floor: Float
    height: Float
    weight: Float  # How much of it shows.
    level: Float  # A whole number that changes with its size.
    growth: Float


@group("Weather Box", TREE)
def _box(which: Scalar, radius: Scalar, height: Scalar, ground: Scalar, lowest: Scalar, clearance: Scalar) -> _Box:
    """Sizes come in fixed steps, since a lattice that grew would drag its particles through the world."""
    camera = viewer()
    ahead, flat = -normalize(camera.back), camera.orthographic
    with frame("Perspective"):
        # As the camera leaves the ground, the smaller of the outer boxes fades out and comes back as the larger.
        rise = maximum(math("LOGARITHM", clearance / (radius * 1.6), STEP), 0.0) + 0.5
        level = math("CEIL", (rise - which) * 0.5) * 2.0 + which
        weight = mix(1.0, saturate((1 - abs(level - rise - 1.0)) * 3.0), which)
        level = level * (which > 0.5)
    with frame("Orthographic"):
        # All boxes cover the view, and stand just short of where it meets the ground.
        zoom = maximum(math("CEIL", math("LOGARITHM", camera.width * 0.8 / radius, 1.5)), 0.0)
        to_ground = (camera.position.z - ground) / maximum(-ahead.z, 0.05)
        focus = mix(dot(own_point((0, 0, 0)) - camera.position, ahead), to_ground, smoothstep(-ahead.z, 0.03, 0.15))
    wide = mix(STEP**level, 1.5**zoom, flat) * radius
    tall = maximum(height, wide * 0.8 * (wide > radius * 1.01))
    middle = camera.position + ahead * mix(wide * AHEAD, focus - wide * 0.3, flat)
    # None is wasted under the lowest thing there is.
    bottom = maximum(middle.z - tall * 0.5, lowest - tall * FLOOR)
    # An orthographic view has no foreground, so nothing would show in it at its true size.
    growth = mix(STEP**level, maximum(camera.width * 2.4 / radius, 1.0), flat)
    return _Box(middle, wide, bottom, tall, mix(weight, 1.0, flat), mix(floor(level * 0.5), zoom, flat), growth)


class Fall(NamedTuple):
    """An instance for each particle that may show, and fields on those. All of them are fixed in the world."""

    particles: Lives  # Only its cloud and its dice are of use.
    where: Vector  # It stays at the landing once it is there.
    velocity: Vector
    normal: Vector  # Of what it lands on.
    since: Float  # Seconds since it landed, or until it does as a negative number.
    clock: Float  # Seconds from some moment of its fall, whether or not it ever lands.
    shown: Float  # 0 to 1.
    growth: Float  # From 1 near the camera: how much larger it must be, to stand for many far ones.
    left: Float  # Seconds until it is gone, wherever it has landed.
    pace: Float  # 0 for the slowest, and 1 for the fastest.


def fall(
    host: Geometry, source: Object, solid: Obstacles, shape: Object, count: Scalar, radius: Scalar, height: Scalar,
    speed: Scalar, wind: Vector, scatter: Scalar, rest: Scalar, motion: Inputs,
) -> Fall:  # fmt: skip
    """Each strays from the wind by up to `scatter` m/s, and lasts `rest` seconds after it lands."""
    origin, mark, member = emitter(host, source, count), own_point((0, 0, 0)).z, index() % BATCH
    with frame("Box"):
        is_point = (count_of(origin.spots) < 1.5) * (1 - exists(source))
        follows = motion["follow_camera"] * viewer().present * is_point * (radius > 0.0)
        # The object stands in for the ground where the scene has none, or where the artist's choice may lack it.
        is_bare = maximum(solid.low > mark + 0.3, solid.is_chosen)
        lowest, highest = mix(solid.low, minimum(solid.low, mark), is_bare), maximum(solid.high, mark)
        eye = viewer().position
        clearance = minimum(solid.distance(eye), mix(1e6, abs(eye.z - mark), is_bare))
        ground = mix(minimum(mark, solid.high), mark, is_bare)
        box = _box(pick(member, *map(float, BOXES)), maximum(radius, 0.01), height, ground, lowest, clearance)
        tall, pace = mix(height, box.height, follows), member * (1 / (BATCH - 1))
    with frame("Clock"):
        sink = mix(SLOWEST, 2 - SLOWEST, pace) * speed
        # A box that rises meets each particle earlier, and so its clock runs ahead.
        batches, lead = math("CEIL", (count - 0.5) * (1 / BATCH)), box.floor * follows / sink
        made = lives(shape, batches, tall / sink + rest, motion["loop"], motion["seed"], BATCH, lead)
        b, c, over_floor = made.dice(1), made.dice(2), (made.span - rest - made.age) * sink
        # What strays most also takes an uneven share of the wind, and so some of it comes down in the lee of walls.
        gust = mix(1.0, c.z * 2.0, scatter / speed * 4.0)
        velocity = (wind * gust + (c - 0.5) * (scatter * 2.0)) * LEVEL - vec(0.0, 0.0, sink)
        slant = velocity * (-1 / sink)
    with frame("Lattice"):
        waist = vec(box.middle.x, box.middle.y, maximum(box.middle.z, box.floor))
        across = (b + (slant * waist.z - waist) * (0.5 / box.radius)) * LEVEL
        cell = each("FLOOR", across + (0.5, 0.5, 0.0))
        offset = (across - cell) * 2.0
        inside = saturate((1 - maximum(abs(offset.x), abs(offset.y))) * (1 / RIM)) * box.weight
        spot = origin.spot(made.dice().x) + in_disc(b.x, b.y) * origin.reach(radius)
        anchor = mix(spot, waist + offset * box.radius, follows)
    with frame("Landing"):
        top = maximum(highest, anchor.z) + 1.0
        start = anchor + slant * (top - anchor.z)
        hit = solid.cast(start, normalize(velocity), (top - minimum(lowest, anchor.z) + 1.0) * norm(slant))
        level = mix(spot.z, mark, follows)
        lands = maximum(hit.found, maximum(is_bare, 1 - follows))
        end = mix(mix(lowest - 1e3, level, lands), hit.position.z, hit.found)
        bottom = mix(end, box.floor, follows)
        z = bottom + over_floor
        now = maximum(z, end)
        share = (now - bottom) / tall
        shown = saturate((1 - share) * (1 / CEILING)) * mix(1.0, saturate(share * (1 / FLOOR)) * inside, follows)
        shown = shown * saturate(made.progress * 20.0)
    with frame("Numbers"):
        # Another copy of a line is another particle, or motion blur would draw it right across the box.
        copy = dot(each("FRACTION", vec(cell.x, cell.y, box.level) * 0.5), (2.0, 4.0, 8.0)) * follows
        inputs = {0: copy, 1: _IDS, 2: node("GeometryNodeInputID").out(Integer)}
        number = node("FunctionNodeIntegerMath", inputs, operation="MULTIPLY_ADD").out(Integer)
    where, normal = anchor + slant * (now - anchor.z), mix(vec(*UP), hit.normal, hit.found)
    growth = mix(1.0, box.growth, follows)
    since, clock, left = (end - z) / sink, -z / sink, made.span - made.age
    # The clock counts by index, so all is worked out before any particle is left out.
    cloud, where, velocity, normal, since, clock, shown, growth, left, pace = captured(
        identified(made.cloud, number), "INSTANCE", where, velocity, normal, since, clock, shown, growth, left, pace
    )
    cloud = kept(cloud, (shown > 0.0) * (since < rest), "INSTANCE")
    return Fall(made._replace(cloud=cloud), where, velocity, normal, since, clock, shown, growth, left, pace)


def fluttered(falling: Fall, solid: Obstacles, swing: Vector) -> Vector:
    """Where a particle is that strays from its line by `swing`: less as it lands, and never through a wall."""
    swing = swing * saturate(falling.since * -1.2)
    hit = solid.cast(falling.where, normalize(swing + (0.0, 0.0, 1e-6)), norm(swing))
    return falling.where + (hit.position - falling.where) * 0.9
