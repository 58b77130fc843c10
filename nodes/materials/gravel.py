"""Loose stone."""

from ...core.parameters import amount, color, length
from ..graph import Color, Float, frame, maximum, mix, remap, saturate
from ..patterns.ground import another, country, draped
from ..patterns.pebbles import Pebble, grit, pebbles
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site


@material(lie="ground", tile=("stone_size", 60), bsdf={"Specular IOR Level": 0.35}, wear=("fines",))
def gravel(
    at: Site,
    dark_stone: Color = color("#74726f", "Colour of the darkest stones"),
    pale_stone: Color = color("#b5ad9f", "Colour of the palest stones"),
    odd_stone: Color = color("#9c8a73", "Colour of the stones of another rock"),
    dust: Color = color("#958875", "Colour of the sand between them"),
    stone_size: Float = length(0.035, 0.004, 0.4, "Length of a large stone"),
    angularity: Float = amount(0.9, "From river pebbles at 0 to crushed rock at 1"),
    variety: Float = amount(0.6, "How much one stone differs from the next"),
    fines: Float = amount(0.35, "Patches where the stones have worn thin, and sand shows"),
) -> Channels:
    """Stones of mixed sizes that lie on each other, crushed or rounded, with sand where they are thin."""
    at = draped(at)
    with frame("Heap"):
        chipped = at.noise(stone_size * 0.42, detail=1, roughness=0.35, lacunarity=3.0)
        ragged = chipped * (angularity * 0.16 + 0.04) - angularity * 0.08
        top = pebbles(at, stone_size * 1.5, ragged + 0.68, angularity)
        middle = pebbles(another(at, 1), stone_size * 0.72, ragged + 1.08, angularity)
        bottom = grit(another(at, 2), stone_size * 0.3, 1.15)
        # A stone's flank runs on past its outline, so that the ground on its dark side seems to lie in its shadow.
        heap = maximum(maximum(middle.height, stone_size * -0.1), top.height * 1.4 + stone_size * 0.24)
        height = heap + chipped * (stone_size * (angularity * 0.035 + 0.01)) - stone_size * 0.25

    def rock(pebble: Pebble) -> Color:
        dice = pebble.random * 13.0
        tone = mix(dark_stone, pale_stone, (dice.x % 1.0 - 0.5) * (variety * 1.5) + 0.5)
        return mix(tone, odd_stone, (dice.y % 1.0) * 3.0 + (variety - 2.6))

    with frame("Colour"):
        grain = at.noise(stone_size * 0.07)
        heaps = at.noise(stone_size * 30.0, detail=1, roughness=0.6, lacunarity=4.0)
        thin = saturate(heaps * -4.0 + (fines * 2.6 + 1.32)) * saturate(fines * 10.0)
        seen = mix(dust * (thin * 0.75 + 0.15), rock(bottom) * (bottom.inside * 1.6 + 0.55), bottom.mask)
        for layer, light, buried in ((middle, 0.85, 0.3), (top, 1.12, 0.12)):
            # Sand covers the rim of a stone first, and fills the dark beside it.
            bare = layer.inside - thin * buried
            beside = remap(bare, -0.16, 0.0, 1.0, thin * 0.5 + 0.36)
            seen = mix(seen * beside, rock(layer) * remap(layer.inside, 0.0, 0.1, light * 0.8, light), bare * 50.0)
        dusty = mix(seen, dust, thin * 0.15 + chipped * -1.0 + 0.42)
    tone = (grain * (angularity * 0.7 + 0.5) + (0.75 - angularity * 0.35)) * (country(at) * 1.5 + 0.3)
    return Channels(dusty * tone, angularity * 0.25 + thin * 0.1 + 0.6, height=height)
