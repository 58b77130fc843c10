"""The clock of a particle system. Nothing is simulated: particle number n is born at n / rate, and all that it does
follows from its number and its age."""

from math import tau
from typing import Any, NamedTuple

from ....core.parameters import integer, number, vector
from ...graph import (
    Float,
    Geometry,
    Scalar,
    Triple,
    Vector,
    each,
    floor,
    group,
    math,
    maximum,
    mix,
    normalize,
    saturate,
    seconds,
    sin,
    sqrt,
    vec,
)
from ...graph.geometry import TREE, index, store
from ...graph.instancing import Object, whole
from ...graph.meshes import hashed, identified, named, repeated

MOST_PARTICLES = 2_000_000
MOST_NUMBERS = 2.0**23  # Single precision counts exactly to twice this.
FOR_EVER = 100_000.0  # Seconds.
GRAVITY = 9.81


def how_many(default: int, description: str, most: int = MOST_PARTICLES) -> Any:
    return integer(default, 0, most, description)


def how_long(default: float, description: str = "How long each one lasts") -> Any:
    return number(default, 0.05, 600.0, description, "s")


def how_fast(default: float, description: str) -> Any:
    return number(default, 0.0, 1000.0, description, "m/s")


def breeze(x: float, y: float) -> Any:
    return vector((x, y, 0.0), -100.0, 100.0, "The wind, in the world", "m/s")


class _Clock(NamedTuple):
    head: Float  # The number of the newest, with the time since its birth as the fraction.
    rate: Float
    kinds: Float  # After so many births, the same particles come again.
    numbers: Float  # After so many, the same numbers do: never while one is alive.


@group("Particle Clock", TREE)
def _clock(count: Scalar, life: Scalar, loop: Scalar, batch: Scalar) -> _Clock:
    """The rate is tuned so that a whole number are born in a loop, which may be shorter than a life."""
    wanted, rate = mix(FOR_EVER, loop, loop > 0.0), count / life
    lap = wanted / math("CEIL", wanted * rate * batch / MOST_NUMBERS)
    kinds = maximum(math("ROUND", rate * lap), 1.0)
    laps = math("CEIL", (count * 2.0 + 1.0) / kinds)
    return _Clock(seconds() % (lap * laps) * (kinds / lap), kinds / lap, kinds, kinds * laps)


class Lives(NamedTuple):
    """An instance for each living particle, and fields on those."""

    cloud: Geometry
    age: Float  # Seconds.
    span: Float  # The age at which it is reborn.
    kind: Float  # The same for the members of a batch, and again one loop later.
    member: Float
    rate: Float
    kinds: Float

    @property
    def progress(self) -> Float:
        return self.age * (1 / self.span)

    def dice(self, throw: int = 0) -> Vector:
        """Three numbers from 0 to 1 for each life. Later throws are the first one's lower digits, to save time."""
        first = named("dice", Vector)
        return each("FRACTION", first * (0, 61.0, 397.0, 1931.0)[throw]) if throw else first

    def gust(self, hertz: float, phase: Scalar = 0.0) -> Float:
        """A wave of the time of birth, which keeps to the loop. Neighbours share it, so a plume bends as one."""
        waves = math("ROUND", self.kinds / self.rate * hertz)
        return sin(self.kind * (waves * tau / self.kinds) + phase)


def lives(
    shape: Object, count: Scalar, life: Scalar, loop: Scalar, seed: Scalar, batch: Scalar | None = None,
    lead: Float | None = None,
) -> Lives:  # fmt: skip
    """`count` particles at once, or as many batches that are born together. Seeds count in quarters.

    Their clock runs `lead` seconds ahead of the scene's.
    """
    clock = _clock(count, life, loop, 1.0 if batch is None else batch)
    slot, member = (index(), index() * 0.0) if batch is None else (floor((index() + 0.5) / batch), index() % batch)
    newest = floor(clock.head)
    youth = clock.head - newest
    if lead is not None:  # It is added to the fraction alone, since the head may be too large to hold it exactly.
        youth = youth + lead * clock.rate
        newest, youth = newest + floor(youth), youth - floor(youth)
    since = (newest - slot) % count
    serial = (newest - since) % clock.numbers
    kind = serial % clock.kinds
    cloud = repeated(whole(shape), count if batch is None else batch * count)
    # A new life has a new number, or motion blur would draw a line from where the last one ended.
    cloud = identified(cloud, serial if batch is None else serial * batch + member)
    cloud = store(cloud, "dice", hashed(kind if batch is None else kind * batch + member, seed * 4.0), "INSTANCE")
    age = since * (1 / clock.rate) + youth / clock.rate
    return Lives(cloud, age, count / clock.rate, kind, member, clock.rate, clock.kinds)


def fade(progress: Float, rise: float, fall: float) -> Float:
    """0 at birth and at death, and 1 but for the first and the last part of a life."""
    return saturate(progress * (1 / rise)) * saturate(progress * (-1 / fall) + 1 / fall)


def waves(turns: Vector) -> Vector:
    """Three sines, drawn as parabolas. True sines of scattered angles would be a third of a frame's cost."""
    ramp = each("FRACTION", turns) * 2.0 + (-1.0, -1.0, -1.0)
    return ramp * (abs(ramp) * 4.0 + (-4.0, -4.0, -4.0))


def in_disc(turn: Float, chance: Float) -> Vector:
    return normalize(waves(vec(turn, turn + 0.25))) * sqrt(chance)


def thrown(velocity: Vector, age: Float, drag: Scalar, wind: Triple = (0.0, 0.0, 0.0)) -> tuple[Vector, Vector]:
    """How far something has flown, and its velocity now. `drag` is the share of its speed that it loses a second."""
    terminal = vec(0.0, 0.0, -GRAVITY / drag) + wind
    left = math("EXPONENT", age * -drag)
    return terminal * age + (velocity - terminal) * ((1 - left) / drag), (velocity - terminal) * left + terminal
