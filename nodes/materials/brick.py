"""Brickwork."""

from ...core.parameters import amount, color, integer, length, linear
from ..graph import (
    Color,
    Float,
    blend,
    frame,
    maximum,
    mix,
    remap,
    saturate,
    smoothstep,
)
from ..patterns import bonds
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

CLINKER, CORE, SALT, SOOT = (linear(c) for c in ("#47403f", "#a8765b", "#cfc9bd", "#6e6963"))


@material(tile=("course_height", 36), needs="wrap", wear=("spalling", "salt_bloom", "weathering"))
def brick(
    at: Site,
    bond: Float = integer(1, 1, 3, "1 stretcher, 2 Flemish, 3 English"),
    course_height: Float = length(0.075, 0.03, 0.3, "Height of a brick and its joint"),
    brick_length: Float = length(0.225, 0.08, 0.8, "Length of a brick and its joint"),
    joint_width: Float = length(0.011, 0.002, 0.04, "Width of the mortar"),
    dark_clay: Color = color("#63463b", "Colour of the hardest bricks"),
    light_clay: Color = color("#976c54", "Colour of the softest bricks"),
    mortar: Color = color("#a39a89", "Colour of the joints"),
    burnt: Float = amount(0.4, "Bricks that the kiln has blackened, headers most of all"),
    raking: Float = amount(0.5, "How deep the mortar lies"),
    spalling: Float = amount(0.4, "Chipped edges, and faces that frost has taken off"),
    salt_bloom: Float = amount(0.35, "White salts that damp has left"),
    weathering: Float = amount(0.5, "Soot and rain stains"),
) -> Channels:
    """Fired clay in several bonds, with burnt headers, spalled faces, salt bloom and raked joints."""
    unit = bonds.bond(at, course_height, brick_length, bond)
    dice = unit.random
    clay = at.moved(dice * 7.0)

    with frame("Relief"):
        lumps = clay.noise(0.06, detail=3, roughness=0.52, stretch=(0.8, 0.8, 1.3), lacunarity=2.7)
        # No brick lies quite level, or fills its place.
        askew = (unit.along + unit.up * 2.0) * (dice.x - 0.5)
        inside = unit.edge(0.01) + (lumps - 0.52) * (spalling * 0.02 + 0.005) + askew * 0.03
        face = smoothstep(inside - joint_width * 0.5, -0.003, 0.001)
        spall = saturate((maximum(dice.y, 0.85) * 2.0 + lumps - inside * 7.0 + (spalling * 0.2 - 2.29)) * 14.0)
        set_in = askew * 0.05 + spall * (lumps * -0.007)
        height = mix(raking * -0.008 - 0.003, set_in, face) + lumps * 0.006 - 0.003

    with frame("Clay"):
        grit = at.noise(0.007, detail=1, roughness=0.9, lacunarity=2.3)
        batch = at.noise(2.1, detail=3, roughness=0.7, stretch=(1.0, 1.0, 1.6), lacunarity=2.7)
        flash = clay.noise(0.16, detail=1, roughness=0.7, lacunarity=3.3)
        body = mix(dark_clay, light_clay, dice.x * 1.0 + batch * 1.5 + flash * 1.2 - 1.3)
        scorch = saturate((dice.z * 0.8 + flash + unit.header * 0.3 + (burnt * 0.7 - 1.4)) * 3.0) * saturate(
            burnt * 9.0
        )
        body = mix(mix(body, CLINKER, scorch * 0.9), CORE, spall * 0.55)
        pits = saturate(grit * -9.0 + lumps * -4.0 + 5.2)
        body = body * (grit * 1.3 + lumps * 0.9 + dice.y * 0.4 + pits * -0.6 - 0.25)

    with frame("Mortar"):
        runs = at.noise(0.9, detail=3, roughness=0.75, stretch=(1.0, 1.0, 0.22), lacunarity=2.7)
        # The brick above shades its joint from the sky, which a bump cannot do.
        shade = smoothstep(inside - joint_width * 0.5, -0.0045, -0.0005) * ((unit.up < 0.0) * 0.4 + 0.35)
        sand = mortar * ((grit * 1.9 + runs * -1.6 + flash * 0.8 + 0.45) * (1 - shade * (raking * 0.8 + 0.45)))
        smear = saturate(grit * 2.5 + flash * 4.0 - inside * 30.0 - 3.15) * 0.5
        wall = mix(sand, mix(body, mortar, smear), remap(face, 0.35, 0.6))

    with frame("Weather"):
        salt = saturate((batch * -1.0 + dice.y * 0.1 + grit * 0.3 + lumps * 0.35 + (salt_bloom * 0.3 + 0.02)) * 4.0)
        soot = saturate(runs * 3.8 + batch * 1.6 + lumps * -0.8 - 2.2) * weathering * 1.9
        wall = mix(blend("MULTIPLY", wall, SOOT, soot), SALT, salt * salt * saturate(salt_bloom * 2.5) * 0.75)
    return Channels(wall, saturate(0.93 - face * 0.12 - scorch * face * 0.25 + salt * 0.2), height=height)
