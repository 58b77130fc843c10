"""Leaves."""

from typing import NamedTuple

from ...core.parameters import amount, color, length
from ..graph import Color, Float, Scalar, cross, dot, frame, maximum, mix, normalize, remap, saturate
from ..patterns.cells import cells
from ..patterns.ground import another, draped
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site, pattern

# From the innermost out: the size of each layer's leaves, and the light that reaches it.
LAYERS = ((0.7, 0.7), (0.85, 0.8), (0.78, 0.95), (0.95, 1.1), (1.05, 1.2))


class Leaf(NamedTuple):
    inside: Float  # How far inside its outline, in lengths. It is negative around it.
    height: Float
    tone: Float  # About 1: paler along the ribs and toward the tip.
    random: Float


@pattern("Leaves")
def leaves(at: Site, size: Scalar, slenderness: Scalar) -> Leaf:
    """One layer of pointed leaves, each turned and tilted its own way, and folded along its midrib."""
    cell = cells(at, size, 0.6)
    axis = normalize(cell.random * (1.0, 1.0, 0.0) - (0.5, 0.5, 0.0))
    along, across = dot(cell.offset, axis), cross(cell.offset, axis).z
    aside, dice = abs(across), cell.random.z
    inside = (dice * 0.1 + 0.24) - along * (along * (1.15 - along * 0.8) + 0.17) - aside * (slenderness * 2.0 + 0.8)
    ribs = remap((along * 6.0 - aside * 7.0) % 1.0, 0.25, 0.0) * 0.14 + remap(aside, 0.03, 0.0) * 0.4
    height = (aside * 0.3 + along * (dice - 0.5) + across * (cell.random.x - 0.5) * 1.2) * size
    return Leaf(inside, height, along * 0.45 + ribs + 0.95, (dice * 7.0) % 1.0)


@material(lie="ground", tile=("leaf_size", 50), bsdf={"Specular IOR Level": 0.3}, wear=("dryness",))
def foliage(
    at: Site,
    shade_green: Color = color("#364a2e", "Colour of the oldest, innermost leaves"),
    fresh_green: Color = color("#687c42", "Colour of new growth"),
    straw: Color = color("#8a7f4a", "Colour of what has dried"),
    leaf_size: Float = length(0.06, 0.005, 1.0, "Length of a leaf or a tuft"),
    clump_size: Float = length(0.9, 0.05, 20.0, "Width of a bough or a patch"),
    dryness: Float = amount(0.25, "How much has dried"),
    slenderness: Float = amount(0.15, "From broad leaves at 0 to needles and blades at 1"),
) -> Channels:
    """Leaves that overlap, in clumps of light and shade, for hedges, ivy and the crowns of trees."""
    at = draped(at)
    clumps = at.noise(clump_size, detail=2, roughness=0.75, lacunarity=2.6)
    with frame("Colour"):
        mottle = at.noise(leaf_size * 0.5, detail=1, roughness=0.7)
        dry = (at.noise(clump_size * 2.5) - 0.5) * 0.8 + dryness * 1.1 - 1.22
        seen = shade_green * (mottle * 1.2 + slenderness * 0.6)

    layers = [leaves(another(at, index), leaf_size * size, slenderness) for index, (size, _) in enumerate(LAYERS)]
    with frame("Leaves"):
        for leaf, (_, light) in zip(layers, LAYERS, strict=True):
            green = mix(shade_green, fresh_green, clumps * 2.4 + leaf.random * 0.9 + (light * 0.9 - 1.9))
            green = mix(green, straw, (leaf.random + dry) * 4.0)
            seen = mix(seen * remap(leaf.inside, -0.13, 0.0, 1.0, 0.5), green * (leaf.tone * light), leaf.inside * 70.0)
    # Only the outermost leaves tilt, since Cycles works out the height three times.
    top = layers[-1]
    height = top.height * (top.inside > 0.0)
    covered = saturate(maximum(top.inside, layers[-2].inside) * 70.0)
    return Channels(seen * (mottle * 0.9 + clumps * 1.3 + 0.08), 0.85 - covered * 0.38, height=height)
