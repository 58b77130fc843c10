"""Loose stone."""

from ...core.parameters import amount, color, length
from ..graph import Color, Float, frame, maximum, mix, remap, saturate
from ..patterns.ground import another, country, draped
from ..patterns.pebbles import Pebble, pebbles
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site


@material(lie="ground", tile=("stone_size", 60), bsdf={"Specular IOR Level": 0.35}, wear=("fines",))
def gravel(
    at: Site,
    dark_stone: Color = color("#6d6c6c", "Colour of the darkest stones"),
    pale_stone: Color = color("#b3ab9c", "Colour of the palest stones"),
    odd_stone: Color = color("#9c866b", "Colour of the stones of another rock"),
    dust: Color = color("#8b7d69", "Colour of the sand between them"),
    stone_size: Float = length(0.035, 0.004, 0.4, "Length of a large stone"),
    angularity: Float = amount(0.9, "From river pebbles at 0 to crushed rock at 1"),
    variety: Float = amount(0.6, "How much one stone differs from the next"),
    fines: Float = amount(0.35, "Patches where the stones have worn thin, and sand shows"),
) -> Channels:
    """Stones of mixed sizes that lie on each other, crushed or rounded, with sand where they are thin."""
    at = draped(at)
    with frame("Heap"):
        heaps = at.noise(stone_size * 26.0)
        thin = saturate(heaps * -3.2 + (fines * 2.4 + 0.75)) * saturate(fines * 10.0)
        top = pebbles(at, stone_size * 1.45, 0.8 - thin * 0.4, angularity)
        middle = pebbles(another(at, 1), stone_size * 0.75, 1.1 - thin * 0.55, angularity)
        bottom = pebbles(another(at, 2), stone_size * 0.45, 1.2 - thin * 0.45, angularity)
        height = maximum(maximum(middle.height, 0.0), top.height * 1.5) + (heaps - 0.62) * (stone_size * 2.2)

    def rock(pebble: Pebble) -> Color:
        dice = pebble.random * 13.0
        tone = mix(dark_stone, pale_stone, (dice.x % 1.0 - 0.5) * (variety * 1.5) + 0.5)
        return mix(tone, odd_stone, (dice.y % 1.0) * 3.0 + (variety - 2.6))

    with frame("Colour"):
        grain = at.noise(stone_size * 0.3, detail=1, roughness=0.9, lacunarity=3.0)
        land = country(at) + at.noise(stone_size * 9.0) * 0.4
        heap = mix(dust * (thin * 0.7 + 0.3), rock(bottom), bottom.mask) * (
            (thin * 0.25 + 0.8) * mix(bottom.shade, 1.0, thin * 0.5 + 0.2)
        )
        for layer, light in ((middle, 0.92), (top, 1.1)):
            heap = mix(heap * layer.shade, rock(layer) * (remap(layer.inside, 0.0, 0.1, 0.7, 1.0) * light), layer.mask)
        heap = mix(heap, dust, thin * 0.25) * ((grain * 0.9 + 0.55) * (land * 1.5 + 0.1))
    return Channels(heap, angularity * 0.25 + thin * 0.1 + 0.58, height=height)
