"""Sea cliffs."""

from math import tau

from ...core.parameters import amount, color, length, linear, number
from ..graph import (
    Color,
    Float,
    dot,
    floor,
    frame,
    math,
    maximum,
    minimum,
    mix,
    remap,
    saturate,
    sin,
    smoothstep,
    vec,
)
from ..patterns.ground import facing
from ..patterns.rock import blocks, chips
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

MOSS, DRY_MOSS, RUST, SALT = linear("#3b4430"), linear("#595b42"), linear("#5e4e42"), linear("#8a8880")

TILE_BEDS = 4  # On a tile, the beds repeat after this many.


@material(
    by_slope=True,
    tide=lambda values: values["waterline"] + values["damp_height"] * 0.78,
    tile=("bed_thickness", 20),
    wear=("coastal_moss",),
)
def basalt(
    at: Site,
    dark_rock: Color = color("#414246", "Colour of the darkest beds"),
    light_rock: Color = color("#605f5c", "Colour of the palest beds"),
    bed_thickness: Float = length(0.6, 0.05, 5.0, "Thickness of a layer of rock"),
    dip: Float = number(22.0, 1.0, 60.0, "Slope of the layers", "°"),
    fracture_spacing: Float = length(0.9, 0.1, 8.0, "Distance between the upright cracks"),
    cragginess: Float = amount(0.6, "How broken the face is"),
    coastal_moss: Float = amount(0.4, "Stippled moss on ledges and in cracks"),
    waterline: Float = number(0.0, -10_000.0, 10_000.0, "Height of the water", "m"),
    damp_height: Float = length(0.9, 0.0, 10.0, "How far above the water the rock is wet"),
) -> Channels:
    """Cliff rock in diagonal strata, with dark upright fractures, moss, and a damp band at the waterline."""
    with frame("Rock"):
        crags = at.noise(1.1, detail=4, roughness=0.37, lacunarity=3.4)
        thickness, spacing = at.fit(bed_thickness, TILE_BEDS), at.fit(fracture_spacing)
        run = at.fit(bed_thickness / math("TANGENT", dip * 0.017453), TILE_BEDS)
        strata = dot(at.position, vec(1 / run, 0.6 / run, 1 / thickness)) + crags * 0.8
        strata = strata + sin(strata * (2.2 if at.period is None else tau / TILE_BEDS)) * 0.36
        level = floor(strata)
        ledge = strata - level
        layer = at.random(0.0, level if at.period is None else level % TILE_BEDS)
        # The upright joints step aside at each bed, and are turned so that no wall lies along them.
        east, north = dot(at.position, (1.0, 0.55, 0.0)), dot(at.position, (-1.0, 1.3, 0.0))
        plan = vec(east, north) * (1 / spacing) + (layer * 0.25 + vec(0.9, -0.6) * crags)
        across = None if at.period is None else math("ROUND", at.period / spacing)
        block = blocks(
            plan * (1.0, 1.0, 0.0) + vec(0.0, 0.0, strata), None if across is None else vec(across, across, TILE_BEDS)
        )
        chip = chips(at, bed_thickness * 0.4, block.random * 5.0 + crags * 3.2)
        joint = saturate(block.random.y * 0.9 + crags * 2.5 - block.edge * 20.0 - 1.1)
        scar = minimum(chip.edge * chip.random.z * 2.0, chip.facet * 0.8 + 0.12)
        facets = (block.facet * 0.3 + scar * 0.2 + ledge * 0.1 - joint * 0.04) * bed_thickness
        height = (crags * 0.27 + facets - 0.16) * (cragginess + 0.4)

    with frame("Colour"):
        grain = at.noise(0.022, detail=2, roughness=0.95, lacunarity=2.5)
        patches = at.noise(2.4, detail=3, roughness=0.75, stretch=(1.0, 1.0, 0.45), lacunarity=3.2)
        tone = layer.z * 0.3 + block.random.z * 0.18 + crags * 0.35 + grain * 2.2 + patches * 0.8
        rock = mix(dark_rock, light_rock, tone + remap(chip.edge, 0.06, 0.0) * 0.3 - 1.35)
        rock = mix(rock, RUST, saturate(patches * -7.0 + block.random.x * 0.3 + grain * 2.0 + 2.0) * 0.75)
        rock = mix(rock, SALT, saturate((patches + grain * 0.7 + chip.random.x * 0.04 - 1.0) * 14.0) * 0.6)
        vesicles = remap(grain, 0.4, 0.36) * layer.x
        hairline = remap(chip.edge, 0.035, 0.0) * (chip.random.x > 0.8)
        rock = rock * (1 - maximum(joint * 0.85, maximum(vesicles, hairline) * 0.55))

    with frame("Moss and damp"):
        above = at.position.z - waterline + (patches - 0.5) * damp_height
        damp = (
            smoothstep(above, damp_height + 0.001, damp_height * 0.55)
            * saturate(damp_height * 50.0)
            * float(at.period is None)
        )
        foothold = patches * 1.3 + grain + remap(ledge, 0.7, 0.95) * 0.09 + facing(at).z * 0.13 - damp * 0.3
        moss = saturate(foothold * 16.0 + (coastal_moss * 5.0 - 23.0)) * saturate(coastal_moss * 8.0)
        rock = mix(rock, mix(MOSS, DRY_MOSS, crags * 3.0 - 1.2), moss) * (1 - damp * 0.45)
    return Channels(rock, mix(grain * 0.3 + moss * 0.25 + 0.58, 0.33, damp), height=height)
