"""Leaves and turf."""

from ...core.parameters import amount, color, length
from ..graph import Color, Float, dot, mix, saturate, vec
from ..patterns.cells import cells
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site


@material(lie="ground", tile=("leaf_size", 50), bsdf={"Specular IOR Level": 0.25})
def foliage(
    at: Site,
    shade_green: Color = color("#33432a", "Colour of the oldest, innermost leaves"),
    fresh_green: Color = color("#66733a", "Colour of new growth"),
    straw: Color = color("#93824c", "Colour of what has dried"),
    leaf_size: Float = length(0.06, 0.005, 1.0, "Length of a leaf or a tuft"),
    clump_size: Float = length(0.9, 0.05, 20.0, "Width of a bough or a patch"),
    dryness: Float = amount(0.25, "How much has dried"),
) -> Channels:
    """Small leaves in clumps of light and shade, for trees, hedges and turf."""
    tangle = at.noise(leaf_size * 1.5, detail=2, roughness=0.7)
    leaf = cells(at, leaf_size, 1.0, at.uv + vec(tangle, tangle * -0.7) * (leaf_size * 1.3), aspect=0.5)
    clumps = at.noise(clump_size, detail=3, roughness=0.65)
    lift = leaf.random.x * 0.6 - leaf.reach * 0.7 + tangle * 0.6
    green = mix(shade_green, fresh_green, lift * 0.9 + clumps * 2.4 - 1.05)
    dried = saturate((leaf.random.y * 0.35 + at.noise(clump_size * 2.5, detail=2)) * 4.0 + (dryness * 3.0 - 3.9))
    height = (dot(leaf.offset, leaf.random - 0.5) * 0.5 + tangle * 0.5 - 0.25) * leaf_size
    return Channels(
        mix(green, straw, dried * 0.85) * (saturate(lift + 0.55) * 0.45 + 0.6),
        leaf.random.z * 0.3 + 0.55,
        height=height,
    )
