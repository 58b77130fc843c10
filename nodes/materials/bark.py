"""The bark of trees."""

from dataclasses import replace

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, Vector, frame, mix, norm, remap, saturate, shading, vec
from ..patterns.lichen import crusts
from ..patterns.rock import chips
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.limbs import SLENDER
from ..surface.site import Site

ALGAE, SCAR = linear("#56603a"), linear("#2e2924")


@material(needs="limbs", tile=("ridge_width", 44), bsdf={"Specular IOR Level": 0.2}, wear=("lichen",))
def bark(
    at: Site,
    outer: Color = color("#7c766a", "Colour of the weathered ridges"),
    inner: Color = color("#5e4e3b", "Colour of the young bark in the furrows"),
    ridge_width: Float = length(0.04, 0.005, 0.4, "Distance between furrows"),
    furrows: Float = amount(0.8, "Depth of the furrows; 0 is smooth, as on a beech or a birch"),
    scales: Float = amount(0.5, "Breaks across the ridges, and flakes on them"),
    lenticels: Float = amount(0.0, "Dark dashes around the stem, as on a birch or a cherry"),
    lichen: Float = amount(0.45, "Grey lichen and green algae"),
) -> Channels:
    """Ridges that part and join along a trunk and its limbs, broken into scales, with lichen."""
    measured = shading.attribute("limb").out(Vector, "Vector")
    widened = at.position * (SLENDER, SLENDER, 1.0)
    limb = replace(at, position=mix(widened, measured, norm(measured) > 0.0) if at.period is None else widened)

    with frame("Ridges"):
        cork = at.noise(ridge_width * 1.1, detail=2, roughness=0.48, lacunarity=3.6)
        fibres = limb.noise(ridge_width * (SLENDER * 4.6), detail=3, roughness=0.4, lacunarity=3.2)
        plate = chips(limb, ridge_width * (SLENDER * 1.05), vec(1.3, -1.0, 0.8) * (cork * 0.42 + fibres * 2.6))
        ridge = saturate(plate.edge * (plate.random.x**2 * 9.0 + 3.5))
        # Each ridge breaks across at its own places.
        flake = (cork * 1.6 + plate.facet * 7.0 + plate.random.y) % 1.0
        broken = remap(flake, 0.14, 0.0) * scales
        relief = (ridge + fibres * 5.0 + cork * 1.3 - 4.15) * (furrows * 0.3 + 0.012) - (flake + broken) * (
            scales * 0.12
        )
        height = relief * ridge_width

    with frame("Colour"):
        patches = at.noise(0.6, detail=3, roughness=0.75, lacunarity=2.9)
        grain = at.noise(0.005, detail=1, roughness=0.8)
        sunken = (1 - ridge) * saturate(furrows * 2.0)
        skin = mix(outer, inner, sunken * 1.4 + flake * scales * 0.5 - patches * 1.2 + plate.random.z * 0.3 + 0.1)
        skin = mix(skin, ALGAE, remap(patches, 0.5, 0.34) * lichen * 0.9)
        crust = crusts(at, 0.07, lichen, (patches - 0.47) * 0.6 - sunken * 0.15, grain)
        skin = mix(skin, crust.color, crust.cover)
        dash = at.noise(0.05, detail=2, roughness=0.6, stretch=(1.0, 1.0, 7.0)) + patches * -0.7 + cork * 0.15
        skin = mix(skin, SCAR, (dash + lenticels * 0.14 - 0.44) * saturate(lenticels * 8.0) * 25.0)
        light = (
            (1 - sunken**1.4 * 0.62)
            * (1 - broken * 0.7)
            * ((grain + cork + fibres - 1.5) * (furrows * 1.4 + 0.3) + 1.0)
        )
    return Channels(skin * light, furrows * 0.35 + 0.6, height=height)
