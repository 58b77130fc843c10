"""Grass, for ground that is too wide or too far off for real blades."""

from dataclasses import replace

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, atan2, cos, each, fract, frame, math, mix, remap, saturate
from ..patterns.blades import Blade, standing
from ..patterns.cells import cells
from ..patterns.ground import country, draped, parallax
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site, scatter

CLOVER, PETAL, POLLEN = linear("#526b39"), linear("#d8d6c8"), linear("#c9a227")
LEANINGS = ((2, 1), (-1, 2), (-1, -1), (1, -2))  # The ways that its sets of blades lean.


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
    """Blades that stand up from their own thatch, in tussocks, with clover, and dry and bare patches."""
    at, sight, tall = draped(at), parallax(at), blade_length * 1.35
    with frame("Growth"):
        clumps = at.noise(blade_length * 3.8)
        # The top of a tussock hides the ground behind it, and its foot is dark.
        tops = replace(at, position=sight * (tall * 0.6, tall * 0.6, 0.0) + at.position)
        tops = tops.noise(blade_length * 3.8, detail=1, roughness=0.55, lacunarity=2.6)
        patches = at.noise(patch_size, detail=2, roughness=0.65, lacunarity=2.7)
        land = country(at)
        thin = patches * 0.9 + land * 0.8 - tops * (tussocks * 0.6 + 0.25) + (tussocks * 0.3 - 0.725)
        bare = saturate(thin * 8.0 + (bare_patches * 4.0 - 2.0)) * saturate(bare_patches * 10.0)
        dead = saturate(thin * 2.6 + (dryness * 1.5 - 0.36)) * saturate(dryness * 5.0)
        green = mix(lush_green, pale_green, thin * 3.2 + land * -1.5 + 1.25)

    with frame("Blades"):
        # The rows wander, or they would show as a weave from above.
        wind = clumps * blade_length + patches * (patch_size * 0.2)
        canopy = replace(at, uv=sight * tall + at.uv + scatter(at.seed)).bent(wind, 0.7, -0.5)
        stunted = bare * bare * -11.0 - remap(tops, 0.6, 0.35) * tussocks * 1.6 - 1.7
        none = math("ADD", 0.0, 0.0)
        blade = Blade(none + 1.0, none, none)
        for east, north in LEANINGS:
            blade = standing(canopy, tall, east, north, sight, stunted, *blade)
        age, sun = fract(blade.random * 37.0), fract(blade.random * 311.0)
        withered = (dead * (dryness * 0.9 + 0.235) + age + blade.depth * 0.15 - 1.06) * 9.0
        leaf = mix(mix(green, pale_green, age - blade.depth * 0.8), straw, withered)
        # A blade is folded along its midrib, and the shadows of others fall across it.
        folded = (fract(blade.across + (sun > 0.5) * 0.5) > 0.5) * 0.45 + sun * sun * 1.2 + 0.55
        shaded = remap(fract(blade.depth * 1.7 + age * 9.0) - blade.depth + bare, -0.2, -0.12, 0.38, 1.0)
        leaf = leaf * (folded * shaded * (1.9 - blade.depth * (1.5 - bare * 0.8)))

    with frame("Thatch"):
        crumbs = at.noise(0.013, detail=1, roughness=0.9, lacunarity=3.3)
        ground = mix(mix(green, earth, dead + bare * 2.0 + 0.2) * (crumbs * 1.7), straw, crumbs * 25.0 - 15.3)
        sward = mix(ground * saturate(bare * bare * 0.6 + dead * 0.2 + 0.34), leaf, blade.depth < 1.0)

    with frame("Weeds"):
        weed = cells(at, blade_length * 0.55, 0.7, sight * (tall * 0.8) + at.uv)
        colony = saturate(clumps * 1.5 - patches * 5.0 + (weeds * 2.0 + 0.9) - dead) * saturate(weeds * 10.0)
        is_daisy = weed.random.z < 0.035
        lobe = abs(cos(atan2(weed.offset.y, weed.offset.x) * (is_daisy * 5.0 + 1.5) + weed.random.y * 40.0))
        outline = (lobe**0.5 * 0.7 + 0.3) * (weed.random.y * 0.18 + 0.22)
        shown = (weed.reach < outline) * (weed.random.x < colony * 0.8) * (blade.depth > weed.random.z * 0.45 + 0.1)
        clover = Color.of(CLOVER) * (lobe * 0.7 + weed.reach * 1.2 + weed.random.y * 0.9)
        sward = mix(sward, mix(clover, mix(PETAL, POLLEN, weed.reach < 0.11), is_daisy), shown)
    hollow = saturate(clumps * 2.2 - tops * 6.5 + 2.4) * (tussocks * 0.8 + 0.15) * (1 - bare)
    height = (clumps - 0.5) * (blade_length * (tussocks * 1.0 + 0.2))
    color = each("MINIMUM", sward * (1.28 - hollow), 0.7).to(Color)
    # Blades hide each other's gloss, so a field does not mirror a low sun as a smooth sheet would.
    return Channels(color, bare * 0.1 + 0.85, height=height, specular=bare * 0.2 + 0.08)
