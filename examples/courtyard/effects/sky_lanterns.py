"""An effect is a function from its object's geometry, and parameters, to new geometry."""

from math import tau

from scaena.authoring import (
    SEED,
    Color,
    Float,
    Integer,
    color,
    cos,
    fract,
    integer,
    length,
    minimum,
    number,
    random,
    remap,
    seconds,
    sin,
    sqrt,
    vec,
)
from scaena.authoring.effects import (
    Geometry,
    Material,
    Shader,
    ball,
    coordinates,
    effect,
    emission,
    from_instancer,
    index,
    instanced,
    paint,
    painted,
    placed,
    points,
    position,
    shaded,
    store,
)


def _paper() -> Shader:
    """The flame hangs in the mouth, so the paper is yellow there and a dim red at the top."""
    glow, _ = from_instancer("glow")
    near = remap(coordinates("Object").z, 1.3, -0.8) ** 2.5
    return emission(glow * vec(near * 0.85 + 0.15, near * 1.9 + 0.08, near * 2.0 + 0.04))


@effect(section="Particles", particles=True, fake=True, mirrored=True, masters={"brightness": "glow"})
def sky_lanterns(
    host: Geometry,
    count: Integer = integer(40, 0, 10_000, "Lanterns in the air at once"),
    radius: Float = length(6.0, 0.0, 1000.0, "How far from the middle they start"),
    height: Float = length(12.0, 0.1, 1000.0, "How high they get"),
    speed: Float = number(0.4, 0.0, 10.0, "How fast they rise", "m/s"),
    size: Float = length(0.5, 0.01, 10.0, "Height of a lantern"),
    flame: Color = color("#ff9a45", "Colour of the light"),
    brightness: Float = number(4.0, 0.0, 1000.0, "Light of the paper"),
    seed: Integer = SEED,
    paper: Material = paint(_paper, blended=False),
) -> Geometry:
    """Paper lanterns that rise and sway, each as a function of time."""
    place, own = random(vec(index(), seed, 1.0)), random(vec(index(), seed, 2.0))
    risen = fract(place.z + seconds() * speed * (own.x * 0.5 + 0.75) / height)
    sway = sin(seconds() * 0.7 + own.y * tau)
    reach = sqrt(place.y) * radius * (risen * 0.5 + 1.0) + sway * size * 0.4
    spots = points(count, vec(cos(place.x * tau) * reach, sin(place.x * tau) * reach, risen * height))

    # A ball becomes a bag with straight sides, which narrows toward its mouth.
    here = position()
    width = (here.z * 0.16 + 0.72) / sqrt(1.3 - here.z * here.z)
    bag = painted(shaded(placed(ball(3), here * vec(width, width, 1.0)), 1.0), paper)
    # Each grows from nothing and shrinks to it, so none pops up.
    grown = remap(minimum(risen, 1 - risen), 0.0, 0.04) * size * (own.z * 0.15 + 0.42)
    lanterns = instanced(spots, bag, vec(sway * 0.12, own.z * 0.2 - 0.1), grown)
    return store(lanterns, "glow", flame * (brightness * (own.y * 0.6 + 0.7)), "INSTANCE")
