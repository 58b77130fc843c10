"""Scraps on the ground."""

from collections.abc import Mapping
from math import radians, tau
from typing import Any

import bpy
import numpy as np

from ....core.errors import ScaenaError
from ....core.parameters import SEED, amount, length, number
from ...graph import Float, Geometry, Integer, Scalar, cos, dot, group, mix, random, remap, sin, vec
from ...graph.geometry import TREE, index, position
from ...graph.instancing import Material, aligned, grid, instanced, painted, placed
from ...graph.meshes import clouds, face_area, face_normal, kept, scattered, shaded, statistic, swirl, unless
from ..definitions import effect
from ..shared.emitters import beside
from ..shared.solid import blockout, slopes
from ..shared.stock import stock

MOST_SCRAPS, STEEPEST = 2_000_000, 50.0
TOO_MANY = f"more than {MOST_SCRAPS:,} scraps: lower the density"


def _suit(ob: bpy.types.Object, values: Mapping[str, Any]) -> Mapping[str, Any]:
    """The modifier has the same limit, for a slider that is dragged too far."""
    upward, areas = slopes(ob)
    ground = areas[upward > np.cos(radians(values.get("steepest", STEEPEST)))].sum()
    if ground * values.get("density", 0.0) > MOST_SCRAPS:
        raise ScaenaError(f"debris: the {ground:,.0f} m² of {ob.name!r} would get {TOO_MANY}")
    return values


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


@effect(section="Geometry", solid=True, on=("MESH",), needs_host=True, suit=_suit)
def debris(
    host: Geometry,
    density: Float = number(1.5, 0.0, 10_000.0, "Scraps on each square metre, on average", "/m²"),
    size: Float = length(0.65, 0.005, 100.0, "Length of a large scrap"),
    variety: Float = amount(0.7, "How much they differ in size and shape"),
    crumple: Float = amount(0.6, "How high the creases stand"),
    clumping: Float = amount(0.6, "How much they gather in drifts"),
    steepest: Float = number(STEEPEST, 0.0, 89.0, "None lie on a steeper slope", "°"),
    seed: Integer = SEED,
    scrap: Material = stock("junk", "The scraps", plate_size=1.6, rust=0.5, variety=0.3),
) -> Geometry:
    """One crumpled scrap, scattered, stretched and resized over a mesh, to catch light and hide seams."""
    ground = kept(blockout(host), face_normal().z > cos(steepest * radians(1)) - 1e-4, "FACE")
    wanted = statistic(ground, face_area(), "Sum", "FACE") * density
    # Twice as many are sown and half are kept, by a noise whose mean is a half, so drifts need no fine mesh.
    sown, normal = scattered(ground, density * 2.0, seed)
    drifts = remap(clouds(position() + vec(seed * 0.71, 0.0), size * 5.0, detail=1), 0.4, 0.6)
    spots = kept(sown, random(vec(index(), seed, 1.0)).x < mix(0.5, drifts, clumping))
    a, b = random(vec(index(), seed, 2.0)), random(vec(index(), seed, 3.0))
    reach = mix(0.8, a.x * a.x * 0.85 + 0.2, variety) * size * 0.5
    scale = vec(1.0, 1 - a.y * variety * 0.7, (a.z - 0.4) * variety + 0.8) * reach
    turned = aligned("Z", normal, "X", vec(cos(b.x * tau), sin(b.x * tau)))
    spots = placed(spots, position() - normal * (reach * b.y * 0.02))
    scraps = instanced(spots, painted(_scrap(crumple, seed), scrap), turned, scale)
    return beside(host, unless(wanted > MOST_SCRAPS, f"There would be {TOO_MANY}", scraps))
