"""Grass, for ground that is too wide or too far off for real blades."""

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, frame, mix, remap, saturate
from ..patterns.blades import strokes, tufts
from ..patterns.cells import cells
from ..patterns.ground import another, country, draped
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

CLOVER, PETAL, POLLEN = linear("#587445"), linear("#d8d6c8"), linear("#c9a227")
# From the thatch up: the light that reaches each layer of blades, and how long it stays green in a drought.
LAYERS = ((0.8, -0.4), (0.9, 0.9), (1.15, 0.6))
TUFTS = ((1.1, 1.15), (1.5, 1.35), (2.1, 1.55))  # Over those: the spacing of tufts, in blades, and their light.


@material(lie="ground", tile=("blade_length", 50), bsdf={"Specular IOR Level": 0.1}, wear=("dryness", "bare_patches"))
def turf(
    at: Site,
    lush_green: Color = color("#4d6633", "Colour of thick, well-watered grass"),
    pale_green: Color = color("#7c8749", "Colour of thin grass"),
    straw: Color = color("#a39b70", "Colour of dead blades"),
    earth: Color = color("#75664f", "Colour of the ground under it"),
    blade_length: Float = length(0.055, 0.01, 0.5, "Length of a blade"),
    patch_size: Float = length(1.7, 0.2, 30.0, "Width of a dry or a bare patch"),
    dryness: Float = amount(0.35, "How much has dried"),
    bare_patches: Float = amount(0.3, "How much has worn through to the earth"),
    tussocks: Float = amount(0.5, "From a rolled lawn at 0 to rough pasture at 1"),
    weeds: Float = amount(0.4, "Clover and daisies"),
) -> Channels:
    """Grass in tufts over its own thatch, with clover, and dry and bare patches."""
    at = draped(at)
    with frame("Growth"):
        clumps = at.noise(blade_length * 3.6, detail=2, roughness=0.6, lacunarity=2.6)
        patches = at.noise(patch_size, detail=2, roughness=0.65, lacunarity=2.7)
        land = country(at)
        thin = patches * 0.9 + land * 0.8 - clumps * (tussocks * 0.6 + 0.25) + (tussocks * 0.3 - 0.725)
        bare = saturate(thin * 8.0 + (bare_patches * 4.0 - 2.0)) * saturate(bare_patches * 10.0)
        dead = saturate(thin * 2.6 + (dryness * 1.5 - 0.36)) * saturate(dryness * 5.0)
        green = mix(lush_green, pale_green, thin * 3.2 + land * -1.5 + 1.25)

    with frame("Blades"):
        crumbs = at.noise(0.009)
        sward = mix(mix(green, straw, dead + 0.1) * 0.45, earth, bare * 1.5) * (crumbs * 2.0)
        lean = at.noise(blade_length * 1.3)
        combed = at.bent(lean * blade_length, 0.6, -0.42)
        sparse, fresh = bare * 0.2 + 0.6, green * (lean * 1.2 + crumbs * 0.8)
        for index, (light, hardy) in enumerate(LAYERS):
            blade = strokes(combed, index, blade_length * (0.85 - index * 0.01), 15.0) - sparse
            leaf = mix(fresh, straw, dead * 2.2 - hardy) * light
            sward = mix(sward * remap(blade, -0.11, 0.0, 1.0, 0.55), leaf, blade * 28.0)

    with frame("Clover"):
        leaf = cells(at, blade_length * 0.2)
        colony = saturate(lean * 1.5 - patches * 5.0 + (weeds * 2.0 + 0.9) - dead) * saturate(weeds * 10.0)
        clover = Color.of(CLOVER) * (leaf.random.y + 0.4)
        sward = mix(sward, clover, (leaf.reach < crumbs * 0.85) * (leaf.random.x < colony * 0.55))

    with frame("Tufts"):
        grown = [tufts(another(combed, index + 1), blade_length * size) for index, (size, _) in enumerate(TUFTS)]
        for tuft, (_, light) in zip(grown, TUFTS, strict=True):
            blade = tuft.blade - bare * 0.25
            leaf = mix(fresh, straw, dead * 1.5 + tuft.random.z * 0.5 + tuft.reach * 0.5 - 0.9)
            lit = (tuft.reach * 0.9 + blade * 2.0 + 0.6) * light
            sward = mix(sward * remap(blade, -0.14, 0.0, 1.0, 0.42), leaf * lit, blade * 30.0)
        top = grown[-1]
        daisy = (top.random.z < colony * 0.15) * (top.reach < top.blade * 0.1 + 0.085)
        sward = mix(sward, mix(PETAL, POLLEN, top.reach < 0.034), daisy)
    light = 1.15 - remap(clumps, 0.54, 0.35) * (tussocks * 0.7 + 0.15) * (1 - bare)
    height = (clumps - 0.5) * (blade_length * (tussocks * 1.3 + 0.25))
    return Channels(sward * light, bare * 0.2 + 0.72, height=height)
