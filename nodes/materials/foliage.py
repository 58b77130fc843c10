"""Leaves."""

from typing import NamedTuple

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, Scalar, cross, dot, each, frame, maximum, mix, normalize, remap
from ..patterns.cells import cells
from ..patterns.ground import another, draped
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site, pattern

TWIG = linear("#75684d")
# From the innermost out: the size of each layer's leaves, how much fuller they are, and the light that reaches them.
LAYERS = ((0.62, 0.16, 0.7), (0.74, 0.11, 1.0), (0.82, 0.08, 1.2), (1.05, 0.04, 1.3))
TILTED = 2  # Only so many of the outermost layers tilt, since Cycles works out the height three times.


class Leaf(NamedTuple):
    inside: Float  # How far inside its outline, in lengths. It is negative around it.
    height: Float
    tone: Float  # About 1: paler where it stands out.
    ribs: Float
    random: Float


@pattern("Leaves", "size", "slenderness")
def leaves(at: Site, size: Scalar, slenderness: Scalar) -> Leaf:
    """One layer of pointed leaves. Each is folded along its midrib, and turned, bent and tilted its own way."""
    cell = cells(at, size, 0.65)
    dice = each("WRAP", cell.random * 9.0, 0.5, -0.5)
    axis = normalize(cell.random * (1.0, 1.0, 0.0) + (-0.5, -0.5, 0.0))
    along = dot(cell.offset, axis)
    squared = along * along
    across = squared * dice.x + cross(cell.offset, axis).z
    aside = abs(across)
    inside = dice.z * 0.14 + 0.29 - squared * 1.45 - aside * (dice.y * 1.3 + along * 0.9 + (slenderness * 2.0 + 1.25))
    lift = dot(cell.offset, dice) + aside * 0.42 - squared * 0.55
    ribs = remap((along * 6.0 - aside * 8.0) % 1.0, 0.3, 0.0) * 0.22 + remap(aside, 0.025, 0.0) * 0.6
    return Leaf(inside, lift * (size * 0.9), lift * 1.5 + (across > 0.0) * 0.3 + 0.87, ribs, cell.random.z)


@material(lie="ground", tile=("leaf_size", 50), bsdf={"Specular IOR Level": 0.22}, wear=("dryness",))
def foliage(
    at: Site,
    shade_green: Color = color("#394f31", "Colour of the oldest, innermost leaves"),
    fresh_green: Color = color("#697f41", "Colour of new growth"),
    straw: Color = color("#8a7f4a", "Colour of what has dried"),
    leaf_size: Float = length(0.055, 0.005, 1.0, "Length of a leaf or a tuft"),
    clump_size: Float = length(0.9, 0.05, 20.0, "Width of a bough or a patch"),
    dryness: Float = amount(0.25, "How much has dried"),
    slenderness: Float = amount(0.15, "From broad leaves at 0 to needles and blades at 1"),
) -> Channels:
    """Leaves that overlap, in clumps of light and shade, for hedges, ivy and the crowns of trees."""
    at = draped(at)
    with frame("Growth"):
        clumps = at.noise(clump_size, detail=2, roughness=0.95, lacunarity=2.7)
        mottle = at.noise(leaf_size * 0.7, detail=1, roughness=0.35, lacunarity=4.0)
        gap = remap(clumps, 0.48, 0.36, 0.0, 1 - slenderness * slenderness)  # Blades leave no holes.
        ragged, young = mottle * 0.1 - gap * 0.17 - 0.03, clumps * 2.0 - 1.0
        twig = remap(abs(at.noise(leaf_size * 2.0) - 0.5), 0.018, 0.01)
        seen = mix(shade_green * (mottle * 0.4 + slenderness * 0.7), TWIG, twig)

    height, waxy = 0.0, -1.0
    for index, (size, fuller, light) in enumerate(LAYERS):
        leaf = leaves(another(at, index), leaf_size * size, slenderness)
        with frame(f"Layer {index + 1}"):
            inside, green = leaf.inside + ragged + fuller, mix(shade_green, fresh_green, leaf.random * 0.9 + young)
            # The shade of the leaves above falls across each leaf in another place.
            rim = 0.88 - light * 0.27
            lit = leaf.tone * remap(mottle + leaf.random * 0.3, rim, rim + 0.06, light * 0.5, light)
            if index >= len(LAYERS) - TILTED:
                green = mix(green, straw, (mottle * 0.4 - leaf.random + (dryness * 1.1 - 0.4)) * 5.0)
                height, waxy = mix(height, leaf.height, leaf.inside > -fuller), maximum(waxy, inside)
                lit = lit + leaf.ribs
            seen = mix(seen * remap(inside, -0.12, 0.0, 1.0, 0.33), green * lit, inside * 70.0)
    roughness = mix(0.56, 0.6 - mottle * 0.35, waxy * 70.0)
    depths = shade_green * remap(clumps, 0.36, 0.41, slenderness * 0.25 + 0.02, 0.33)
    return Channels(seen * (mottle * 0.8 - gap * 0.4 + 0.72) + depths, roughness, height=height)
