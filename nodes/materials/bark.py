"""The bark of trees."""

from dataclasses import replace

from ...core.parameters import amount, color, length, linear
from ..graph import (
    Color,
    Float,
    Vector,
    floor,
    frame,
    maximum,
    minimum,
    mix,
    norm,
    pingpong,
    remap,
    saturate,
    shading,
    vec,
)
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
    """Ridges that part and join along a trunk and its limbs, cracked across into flaking plates, with lichen."""
    measured = shading.attribute("limb").out(Vector, "Vector")
    widened = at.position * (SLENDER, SLENDER, 1.0)
    limb = replace(at, position=mix(widened, measured, norm(measured) > 0.0) if at.period is None else widened)

    with frame("Ridges"):
        cork = at.noise(ridge_width * 0.7, detail=1, roughness=0.55, lacunarity=3.3)
        wander = limb.noise(ridge_width * (SLENDER * 2.3))
        ridge = chips(limb, ridge_width * (SLENDER * 1.1), vec(1.3, -1.0, 0.8) * (cork * 0.2 + wander * 1.25))
        # Each ridge breaks across at its own places, and each plate has its own width, height and tilt.
        spacing = at.fit(ridge_width * 1.2)
        along = at.position.z / spacing + ridge.random.y + cork * 0.8 + ridge.facet * 1.2
        plate = at.random(at.wrap(floor(along), spacing), floor(ridge.random.x * 99.0))
        flake = chips(limb, ridge_width * 1.3, plate * 7.0 + cork * 0.8)
        flank = saturate((ridge.edge + flake.facet * 0.09) * (plate.x * 3.5 + 4.5))
        crack = saturate(plate.y * 2.0 - pingpong(along, 0.5) * 11.0 - 0.55) * scales
        crown = flake.facet * 0.4 + (along % 1.0) * (plate.z - 0.6) * 0.3 - crack * 0.35 + cork * 0.16
        height = ((flank + ridge.random.z * flank * 0.35 - 1.2) * (furrows * 0.36) + crown * scales) * ridge_width

    with frame("Colour"):
        patches = at.noise(0.6, detail=3, roughness=0.75, lacunarity=2.9)
        grain = at.noise(0.0065, detail=1, roughness=0.9, lacunarity=2.4)
        sunken = (1 - flank) * saturate(furrows * 2.0)
        skin = mix(outer, inner, sunken * 1.1 + flake.random.x**4 * scales * 0.8 - patches * 1.2 + 0.35)
        skin = mix(skin, ALGAE, remap(patches, 0.5, 0.34) * lichen * 0.9)
        crust = crusts(at, 0.07, lichen, (patches - 0.47) * 0.6 - sunken * 0.25, grain)
        skin = mix(skin, crust.color, crust.cover)
        dash = at.noise(0.05, detail=2, roughness=0.6, stretch=(1.0, 1.0, 7.0)) + patches * -0.7 + cork * 0.15
        skin = mix(skin, SCAR, (dash + lenticels * 0.14 - 0.44) * saturate(lenticels * 8.0) * 25.0)
        # A flake has a pale, worn rim where it stands out, and a dark seam where it dips under the next.
        rim = remap(flake.edge, 0.14, 0.04) * flake.facet * scales
        layered = (flank * 3.5 + cork * 2.0) % 1.0 * sunken
        light = (1 - sunken * 0.8 + layered * 0.4) * (1 - saturate(crack * 2.0) * 0.7) * maximum(rim * 4.5 + 1.0, 0.3)
        light = light * ((grain + cork * 0.6 + plate.z * 0.2 - 0.9) * (furrows * 2.3 + 0.3) + 1.02)
    return Channels(skin * minimum(light, furrows * 0.75 + 1.15), furrows * 0.35 + 0.6, height=height)
