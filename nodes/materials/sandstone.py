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
    iron_sand: Color = color("#94745a", "Colour of the layers that iron has stained"),
    bed_thickness: Float = length(0.7, 0.1, 8.0, "Thickness of a bed, which was once a dune"),
    cross_bedding: Float = amount(0.6, "How steeply the fine layers slant within a bed"),
    erosion: Float = amount(0.6, "How deeply the soft layers have worn"),
    hollows: Float = amount(0.5, "Pockets that the wind has scoured along the beds"),
    varnish: Float = amount(0.5, "Dark runs down steep faces"),
) -> Channels:
    """Cross-bedded rock whose soft layers have worn back, with wind hollows and desert varnish."""
    with frame("Beds"):
        thickness = at.fit(bed_thickness)
        rough = at.noise(bed_thickness * 0.45, detail=3, roughness=0.45, lacunarity=3.1)
        beds = at.position.z / thickness + at.noise(bed_thickness * 3.5, stretch=(0.3, 0.3, 2.4)) * 1.7 + rough * 0.07
        level = floor(beds)
        dice, rise = at.random(0.0, at.wrap(level, thickness)), beds - level
        # Each dune faced its own way. Its layers sweep down, and flatten toward its foot.
        dune = at.moved(dice * 30.0).noise(bed_thickness * 5.0, stretch=(1.0, 1.0, 0.1))
        layer = _laminae((rise**0.75 + dune * (cross_bedding * 9.0) + dice.x * 9.0) * 4.0)
        parting = smoothstep(pingpong(beds, 0.5), maximum(dune * 0.5 + rough * 0.25 - 0.32, 0.005), 0.0)

    with frame("Erosion"):
        pockets = at.noise(bed_thickness * 0.17, stretch=(1.0, 1.0, 1.25))
        soft = saturate(dune * 3.0 + dice.y * 0.8 - layer * 0.9 - 1.2) * hollows
        hollow = saturate((pockets + soft * 0.45 + rough * 0.5 - 0.98) * 5.0) * saturate(soft * 9.0)
        worn = layer * (rough * 0.11) + rough * 0.08 - parting * 0.025 - 0.065
        height = (worn * (erosion * 1.3 + 0.05) - hollow**0.75 * 0.05) * bed_thickness

    with frame("Colour"):
        spall = chips(at, bed_thickness * 0.6, dice * 3.0 + rough * 0.5)
        stains = at.noise(bed_thickness * 3.0, detail=2, roughness=0.7, lacunarity=3.6)
        grain = at.noise(0.007, detail=1, roughness=0.9)
        rock = mix(iron_sand, pale_sand, layer * 2.2 + dice.z * 0.4 + stains * 1.5 + spall.random.x * 0.25 - 1.65)
        dark = runs(at, 0.35, 0.7 - rise * 0.7, stains * 2.0 - 0.3) * remap(abs(facing(at).z), 0.8, 0.4)
        rock = mix(rock, VARNISH, dark * varnish * (1 - hollow) * 1.3)
        crack = remap(spall.edge, 0.014, 0.0) * saturate(stains * -8.0 + 4.0)
        shade = maximum(maximum(parting**3 * 0.6, crack * 0.6) * saturate(erosion * 2.0), saturate(hollow * 2.2) * 0.58)
    return Channels(rock * ((grain * 0.9 + 0.55) * (1 - shade)), 0.95 - dark * varnish * 0.3, height=height)
