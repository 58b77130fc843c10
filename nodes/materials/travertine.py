"""Travertine ashlar."""

from ...core.parameters import amount, color, length, linear, switch
from ..graph import Color, Float, blend, frame, mix, remap, saturate, smoothstep
from ..patterns.courses import courses
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

MORTAR, PORE, PATINA = linear("#b5ad9c"), linear("#988b7a"), linear("#8b8983")
JOINT_DEPTH, PORE_DEPTH = 0.006, 0.004


@material(tile=("course_height", 12), needs="wrap", wear=("chipping", "weathering"))
def travertine(
    at: Site,
    course_height: Float = length(0.45, 0.1, 2.0, "Average height of a course"),
    block_length: Float = length(1.0, 0.2, 4.0, "Average length of a block"),
    joints: Float = switch(True, "Lay blocks with mortar joints; turn off for columns and carved work"),
    joint_width: Float = length(0.011, 0.001, 0.04, "Width of the mortar"),
    ivory: Color = color("#d8ccb3", "Colour of the palest blocks"),
    ochre: Color = color("#b8a07a", "Colour of the warmest blocks"),
    pitting: Float = amount(0.5, "Voids along the bedding"),
    chipping: Float = amount(0.45, "Damage to the blocks' edges"),
    weathering: Float = amount(0.45, "Grey patina and rain streaks"),
) -> Channels:
    """Ashlar in staggered courses, each block its own tone, with voids along the bedding and chipped arrises."""
    block = courses(at, course_height, block_length)
    dice = mix(at.random(0, 0) * 0.2 + 0.3, block.random, joints)
    stone = at.moved(dice * 9.0)

    with frame("Relief"):
        lumps = stone.noise(0.16, detail=3, roughness=0.6, lacunarity=2.9)
        edge = block.edge + (1 - joints)
        face = smoothstep(edge + lumps * 0.012, joint_width * 0.5 + 0.004, joint_width * 0.5 + 0.011)
        spall = saturate((lumps * 4.2 - 1.95) * chipping - edge * 11.0)
        seams = at.wave(at.uv.y, 0.13, lumps * 3.5 + dice.y * 40.0)
        voids = stone.noise(0.034, detail=2, roughness=0.8, stretch=(1.0, 1.0, 3.4), lacunarity=2.6)
        porous = voids + seams * 0.045 + lumps * 0.4 + (dice.z * 0.09 + pitting * 0.15 - 0.112)
        pore = saturate(porous * 11.0 - 9.25)
        settled = (block.run - 0.5) * (dice.x - 0.5) * (joints * 0.012) * face
        height = (
            (face - 1) * JOINT_DEPTH + settled + lumps * 0.0075 + spall * -0.04 + (voids * -0.0012 + pore * -PORE_DEPTH)
        )

    with frame("Stone"):
        bedding = stone.noise(0.9, detail=4, roughness=0.75, stretch=(1.0, 1.0, 9.0), lacunarity=2.3)
        grain = at.noise(0.004)
        body = mix(ivory, ochre, dice.x * dice.x * 0.8 + (bedding * 2.2 - 0.95))
        shade = dice.y * 0.2 + lumps * 0.6 + bedding * -0.3 + grain * 0.25 + (porous * -0.7 + 1.08)
        body = blend("MULTIPLY", body * shade, PORE, pore)
        laid = mix(body, Color.of(MORTAR) * (grain * 0.7 + lumps + 0.1), remap(face, 0.55, 0.15))

    with frame("Weather"):
        stains = at.noise(1.9, detail=5, roughness=0.72, stretch=(1.0, 1.0, 0.2), lacunarity=2.3)
        shelter = remap(edge, 0.1, 0.0) * 0.05 + spall * 0.5 + block.rise * (joints * 0.035)
        dirt = saturate((stains + shelter + lumps * 0.25 + voids * 0.16) * 3.3 + (weathering * 0.9 - 2.52))
        seam = face * (1 - face) * 1.3
        aged = blend("MULTIPLY", laid, PATINA, dirt * saturate(weathering * 2.2) + seam)
    return Channels(aged, roughness=saturate(0.6 + pore * 0.3 + dirt * 0.15 + (1 - face) * 0.25), height=height)
