"""Scraps on the ground."""

from functools import partial
from math import tau

from ....core.parameters import SEED, amount, length, number
from ...graph import Float, Geometry, Inputs, Integer, Scalar, Vector, cos, dot, group, mix, remap, sin, vec
from ...graph.geometry import TREE, position
from ...graph.instancing import Material, Object, aligned, grid, instanced, painted, placed
from ...graph.meshes import clouds, kept, shaded, swirl, without
from ..definitions import effect
from ..shared.emitters import beside
from ..shared.solid import note
from ..shared.sowing import (
    CLUMPING,
    CURVE,
    GROUND,
    checked_ground,
    clear,
    dice,
    drifts,
    land,
    not_steeper,
    rules,
    sown,
    suited,
)
from ..shared.stock import stock
from ..shared.surroundings import SURROUNDINGS, nearby

RULES = rules(steepest=50.0, nearest=0.0)


@group("Scrap", TREE)
def _scrap(crumple: Scalar, seed: Scalar) -> Geometry:
    """A torn sheet from -1 to 1, with its rim bent down to the ground, which is at Z = 0."""
    here = position() + vec(seed * 0.37, 0.0, 1.3)
    flat = position() * (clouds(here, 1.2) * 0.8 + 0.42) + swirl(here, 0.4) * (0.22, 0.22, 0.0)
    creases = abs(clouds(here, 1.3) - 0.5) * 1.5 + abs(clouds(here, 0.33) - 0.5) * 0.45
    rim = remap(dot(position(), position()), 2.0, 0.5)
    return shaded(
        placed(grid(7, 6), flat + vec(0.0, 0.0, (creases * (crumple + 0.15) + 0.03) * (rim * 0.85 + 0.15) - 0.045)),
        0.35,
    )


@effect(
    section="Geometry",
    solid=True,
    on=("MESH",),
    needs_host=True,
    suit=partial(checked_ground, "debris", "scraps"),
    keeps_clear=True,
)
def debris(
    host: Geometry,
    density: Float = number(1.5, 0.0, 10_000.0, "Scraps on each square metre, on average", "/m²"),
    size: Float = length(0.65, 0.005, 100.0, "Length of a large scrap"),
    variety: Float = amount(0.7, "How much they differ in size and shape"),
    crumple: Float = amount(0.6, "How high the creases stand"),
    clumping: Float = CLUMPING,
    where: Inputs = RULES,
    seed: Integer = SEED,
    scrap: Material = stock("junk", "The scraps", plate_size=1.6, rust=0.5, variety=0.3),
    curve: Object = CURVE,
    ground: Object = GROUND,
    surroundings: Object = SURROUNDINGS,
) -> Geometry:
    """One crumpled scrap, scattered, stretched and resized over a mesh, to catch light and hide seams."""
    normal, a, b = note("normal", Vector), dice(seed, 1), dice(seed, 2)
    share = suited(normal, note("paint", Float), curve, where) * drifts(size * 5.0, clumping, seed)
    spots = sown(not_steeper(land(host, ground, where), where), "scraps", density, share, seed)
    spots = kept(spots, clear(nearby(surroundings), size * 0.1).is_free)
    reach = mix(0.8, a.x * a.x * 0.85 + 0.2, variety) * size * 0.5
    scale = vec(1.0, 1 - a.y * variety * 0.7, (a.z - 0.4) * variety + 0.8) * reach
    turned = aligned("Z", normal, "X", vec(cos(b.x * tau), sin(b.x * tau)))
    spots = placed(spots, position() - normal * (reach * b.y * 0.02))
    scraps = instanced(spots, painted(_scrap(crumple, seed), scrap), turned, scale)
    return beside(host, without(scraps, "note_*"))
