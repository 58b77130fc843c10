"""Travertine ashlar."""

from ...core.parameters import amount, color, length, linear, switch
from ..graph import Color, Float, blend, frame, maximum, minimum, mix, remap, saturate, smoothstep, vec
from ..patterns.courses import courses
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

MORTAR, PORE, PATINA = linear("#b5ad9c"), linear("#968d80"), linear("#8b8983")
JOINT_DEPTH, PORE_DEPTH = 0.006, 0.0045


def _voids(at: Site) -> Float:
    return at.noise(0.05, detail=2, roughness=0.48, stretch=(1.0, 1.0, 1.9), lacunarity=2.7)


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

    with frame("Relief"):
        lumps = at.moved(dice * 9.0).noise(0.22, detail=3, roughness=0.36, lacunarity=3.9)
        edge = block.edge + (1 - joints)
        face = smoothstep(edge + lumps * 0.012, joint_width * 0.5 + 0.004, joint_width * 0.5 + 0.01)
        spall = saturate((lumps * 5.0 - 2.4) * chipping - edge * 10.0)
        # The beds are crinkled, and run through each block at a slant of its own.
        slant = (block.run - 0.5) * (dice.z - 0.5) * joints
        sag = lumps * 0.045 + slant * 0.16
        shift = dice * 9.0 + vec(0.0, 0.0, sag)
        seams = at.wave(at.uv.y + sag, 0.14, dice.y * 40.0)
        voids = _voids(at.moved(shift))
        porous = voids + seams * 0.05 + lumps * 0.22 + (dice.z * 0.08 + pitting * 0.15 - 0.888)
        pore = saturate(porous * 9.0)
        dressed = slant * 0.012 + lumps * 0.008 + voids * -0.002
        height = (face - 1) * JOINT_DEPTH + dressed + spall * -0.04 + pore * -PORE_DEPTH

    with frame("Stone"):
        bedding = at.moved(shift).noise(0.7, detail=3, roughness=0.66, stretch=(1.0, 1.0, 9.0), lacunarity=2.9)
        grain = at.noise(0.007, detail=1, roughness=0.5, stretch=(1.0, 1.0, 1.3))
        body = mix(ivory, ochre, dice.x * dice.x * 0.8 + (bedding * 2.6 - 1.17))
        calcite = remap(abs(bedding - 0.44), 0.025, 0.01)
        pinholes = saturate(grain * 26.0 + porous * 12.0 + bedding * 16.0 - 22.8) * saturate(pitting * 4.0)
        sawn = at.wave(at.uv.x + at.uv.y, 0.024, lumps * 6.0) * saturate(dice.x * -0.14 + 0.06)
        shade = (
            dice.y * 0.24 + lumps * 0.3 + calcite * 0.1 + grain * 0.45 + bedding * -0.5 + sawn + porous * -0.35 + 0.65
        )
        # A bump casts no shadow, so the roof of each void is darkened where there is stone just above it.
        roofed = saturate((voids - _voids(at.moved(shift + (0.0, 0.0, 0.004)))) * 11.0 + porous * 3.0 + 0.15)
        hollow = saturate(porous * 110.0)
        body = blend(
            "MULTIPLY",
            body * (minimum(shade, 1.25) * (1 - hollow * roofed * 0.6)),
            PORE,
            hollow * 0.3 + pinholes * 0.6,
        )
        laid = mix(body, Color.of(MORTAR) * maximum(grain * 1.8 + voids * 2.5 - 1.3, 0.2), remap(face, 0.55, 0.15))

    with frame("Weather"):
        stains = at.noise(1.7, detail=3, roughness=0.75, stretch=(1.0, 1.0, 0.25), lacunarity=3.1)
        shelter = remap(edge, 0.1, 0.0) * 0.05 + spall * 0.4 + block.rise * (joints * 0.035)
        dirt = saturate((stains + shelter + voids * 0.14 + grain * 0.2 + lumps * 0.13) * 4.0 + (weathering * 1.1 - 3.3))
        seam = face * (1 - face) * 1.3
        aged = blend("MULTIPLY", laid, PATINA, dirt * saturate(weathering * 2.2) + seam)
    return Channels(aged, roughness=saturate(0.6 + pore * 0.3 + dirt * 0.15 + (1 - face) * 0.25), height=height)
