"""Sandstone, as it crops out."""

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, floor, frame, maximum, mix, node, pingpong, remap, saturate, smoothstep
from ..patterns.ground import facing
from ..patterns.rock import chips
from ..patterns.streaks import runs
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

VARNISH = linear("#4a3830")


def _laminae(depth: Float) -> Float:
    shape = {"W": depth, "Scale": 1.0, "Detail": 3.0, "Roughness": 0.62, "Lacunarity": 2.7}
    return node("ShaderNodeTexNoise", shape, noise_dimensions="1D").out(Float, "Fac")


@material(tile=("bed_thickness", 6), bsdf={"Specular IOR Level": 0.2}, wear=("hollows", "varnish"))
def sandstone(
    at: Site,
    pale_sand: Color = color("#c2ae8f", "Colour of the bleached layers"),
    iron_sand: Color = color("#96785f", "Colour of the layers that iron has stained"),
    bed_thickness: Float = length(0.7, 0.1, 8.0, "Thickness of a bed, which was once a dune"),
    cross_bedding: Float = amount(0.6, "How steeply the fine layers slant within a bed"),
    erosion: Float = amount(0.6, "How deeply the soft layers have worn"),
    hollows: Float = amount(0.5, "Pockets that the wind has scoured along the beds"),
    varnish: Float = amount(0.5, "Dark runs down steep faces"),
) -> Channels:
    """Cross-bedded rock whose soft layers have worn back, with wind hollows and desert varnish."""
    with frame("Beds"):
        thickness = at.fit(bed_thickness)
        rough = at.noise(bed_thickness * 0.45, detail=3, roughness=0.42, lacunarity=3.5)
        beds = at.position.z / thickness + at.noise(bed_thickness * 3.5, stretch=(0.3, 0.3, 2.4)) * 1.7 + rough * 0.07
        level = floor(beds)
        dice, rise = at.random(0.0, at.wrap(level, thickness)), beds - level
        # Each dune faced its own way. Its layers sweep down, and flatten toward its foot.
        dune = at.moved(dice * 30.0).noise(bed_thickness * 5.0, stretch=(1.0, 1.0, 0.1))
        layer = _laminae((rise * (1.4 - rise * 0.4) + dune * (cross_bedding * 9.0) + dice.x * 9.0) * 4.0)
        parting = smoothstep(pingpong(beds, 0.5), maximum(dune * 0.5 + rough * 0.25 - 0.32, 0.005), 0.0)

    with frame("Erosion"):
        # Hollows open in the soft layers and run along them, so they come in every size.
        hollow = saturate(dune * 2.0 - layer * 5.0 - rough * 9.0 + (hollows * 2.0 + 3.8)) * saturate(hollows * 9.0)
        ledge = remap(layer + rough * 0.6, 0.78, 0.82)
        worn = layer * 0.035 + ledge * (rough * 0.024) + rough * 0.1 - parting * 0.025 - 0.07
        height = (worn * (erosion * 1.3 + 0.05) - hollow * 0.025) * bed_thickness

    with frame("Colour"):
        spall = chips(at, bed_thickness * 0.45, dice * 3.0 + rough * 0.9)
        stains = at.noise(bed_thickness * 3.0, detail=2, roughness=0.7, lacunarity=3.6)
        grain = at.noise(0.009, detail=1, roughness=1.0, lacunarity=2.6)
        tone = layer * 1.4 + dice.z * 0.4 + stains * 1.8 + spall.random.x * 0.3 + ledge * 0.15 - 1.45
        rock = mix(iron_sand, pale_sand, tone)
        dark = runs(at, 0.35, 0.7 - rise * 0.7, stains * 2.0 - 0.3) * remap(abs(facing(at).z), 0.8, 0.4)
        rock = mix(rock, VARNISH, dark * varnish * (1 - hollow) * 1.3)
        crack = saturate((spall.facet * -0.12 - spall.edge - stains * 0.1 + 0.04) * 70.0)
        pores = remap(grain + layer * 0.4, 0.56, 0.5)
        shade = maximum(maximum(maximum(parting * parting, crack), pores) * saturate(erosion * 2.0) * 0.6, hollow * 0.5)
    return Channels(rock * ((grain * 1.2 + 0.42) * (1 - shade)), 0.95 - dark * varnish * 0.3, height=height)
