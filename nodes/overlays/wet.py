"""Rain on any surface."""

from math import tau

from ...core.parameters import amount, image, length
from ..graph import (
    Float,
    Vector,
    each,
    fract,
    frame,
    group,
    maximum,
    minimum,
    mix,
    norm,
    normalize,
    random,
    remap,
    saturate,
    seconds,
    shading,
    sin,
    vec,
)
from ..patterns.cells import cells
from ..patterns.surveyed import painted
from ..surface.channels import Channels
from ..surface.definitions import Picture, overlay
from ..surface.site import Site

DARKENING = 0.35
FILM_ROUGHNESS, PUDDLE_ROUGHNESS = 0.095, 0.025
RING_SPACING, RING_SECONDS = 0.22, 0.8
BEAD_SPACING = 0.022


@group("Rain Rings")
def _rings(position: Vector) -> Vector:
    """The tilt of water around drops that fall once in each square."""
    point = position * (1 / RING_SPACING, 1 / RING_SPACING, 0.0)
    square = each("FLOOR", point)
    dice = random(square)
    away = (point - square - (dice * 0.4 + 0.3)) * (1.0, 1.0, 0.0)
    age = fract(seconds() / RING_SECONDS + dice.z)
    behind = age * 0.3 - norm(away)
    wave = sin(behind * (tau / 0.07)) * saturate(behind * 60.0) * remap(behind, 0.14, 0.0)
    return normalize(away) * (wave * (1 - age))


@overlay(by_slope=True, order=50, painted="puddles", masters={"wetness": "wetness"}, life_size_only=("rain_rings",))
def wet(
    at: Site,
    under: Channels,
    mask: Picture = image("Puddles lie where this image is white, in place of the noise"),
    wetness: Float = amount(1.0, "From dry at 0 to soaked at 1"),
    puddles: Float = amount(0.4, "How much of the level ground lies under water"),
    puddle_size: Float = length(1.8, 0.1, 50.0, "Typical width of a puddle"),
    streaks: Float = amount(0.6, "Runs of water down walls"),
    rain_rings: Float = amount(0.0, "Rings from falling drops, in the puddles"),
    beads: Float = amount(0.0, "Drops that stand on paint, glass and other sealed surfaces"),
) -> Channels:
    """Darkens and glosses a surface, fills its low places with puddles, and runs down its walls."""
    upward = shading.normal().z
    with frame("Where water stands"):
        # On a wall the same clouds are drawn out into runs, so one lookup serves both.
        steep = upward < 0.7
        rate = mix(vec(1.0, 1.0, 0.3), (puddle_size * 9.0, puddle_size * 9.0, puddle_size * 0.5), steep)
        hollows = at.noise(puddle_size, detail=3, roughness=0.52, stretch=rate, lacunarity=2.4)
        natural = hollows + (puddles * 0.5 - 0.755) + minimum(puddles * 10.0 - 1.0, 0.0) * 0.3
        level = maximum(mix(natural, mask.color.to(Float) * 0.3 - 0.15, mask.given), painted("puddles") * 0.5 - 0.25)
        depth = level + minimum(maximum(under.height * -9.0, -0.04), 0.09) + (wetness * 0.3 - 0.3)
        flat = remap(upward, 0.975, 0.995) * saturate(wetness * 8.0)
        puddle = saturate(depth * 45.0) * flat
        rim = saturate(depth * 11.0 + 1.0) * flat

    with frame("Film"):
        run = saturate(hollows * 7.0 - 3.2) * steep * streaks
        soaked = maximum(wetness, rim)
        darker = soaked * (DARKENING - 0.035) + maximum(run * wetness, puddle) * 0.075
        color = under.color * (darker * (under.metallic - 1.0) + 1.0)
        gloss = minimum(under.roughness, mix(FILM_ROUGHNESS, PUDDLE_ROUGHNESS, maximum(run, puddle)))
        roughness = mix(under.roughness, gloss, soaked)

    with frame("Water's surface"):
        film = mix(under.normal, shading.normal(), maximum(rim * rim * 0.6, run * wetness * 0.8))
        drop = cells(at, BEAD_SPACING, solid=True)
        radius = drop.random.x * 0.3 + 0.15
        bead = (drop.reach < radius) * saturate(beads * 20.0) * (drop.random.y < beads) * saturate(wetness * 8.0)
        film = mix(film, normalize(film - drop.offset * (0.6 / radius)), bead)
        tilt = _rings(at.position) * (rain_rings * 0.8)
        normal = mix(film, tilt + (0.0, 0.0, 1.0), puddle)
    return under._replace(color=color, roughness=roughness, normal=normal)
