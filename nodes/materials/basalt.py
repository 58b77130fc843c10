"""Sea cliffs."""

from math import tau

from ...core.parameters import amount, color, length, linear, number
from ..graph import (
    Color,
    Float,
    dot,
    floor,
    fract,
    frame,
    math,
    minimum,
    mix,
    remap,
    saturate,
    shading,
    sin,
    smoothstep,
    vec,
)
from ..patterns.cells import cells
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

MOSS, DRY_MOSS, RUST, FISSURE = linear("#404a2c"), linear("#62623f"), linear("#594b40"), linear("#323234")

TILE_BEDS = 4  # On a tile, the beds repeat after this many.


@material(
    by_slope=True, tide=lambda values: values["waterline"] + values["damp_height"] * 0.78, tile=("bed_thickness", 20)
)
def basalt(
    at: Site,
    dark_rock: Color = color("#3c3e43", "Colour of the darkest beds"),
    light_rock: Color = color("#5e5d5b", "Colour of the palest beds"),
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
        crags = at.noise(1.6, detail=7, roughness=0.52, lacunarity=2.3)
        pillar = cells(at, fracture_spacing * 6.0, 1.0, at.uv + vec(crags * 0.5, 0.0), aspect=1 / 6)
        thickness = at.fit(bed_thickness, TILE_BEDS)
        run = at.fit(bed_thickness / math("TANGENT", dip * 0.017453), TILE_BEDS)
        strata = at.position.z / thickness + (at.position.x + at.position.y * 0.6) / run
        strata = strata + crags * 1.2 + pillar.random.z * 0.2
        strata = strata + sin(strata * (2.2 if at.period is None else tau / TILE_BEDS)) * 0.35
        ledge = fract(strata)
        bed = minimum(ledge * 3.0, minimum((1 - ledge) * 9.0, 0.6 + ledge * 0.4))
        # Rock breaks in flat faces, each tilted its own way.
        shard = cells(at, bed_thickness * 0.55, 1.0, at.uv + vec(crags * -0.8, crags * 1.1), aspect=0.7)
        facets = (
            dot(shard.offset, shard.random - 0.5) * (bed_thickness * 0.09)
            + pillar.offset.x * (pillar.random.x - 0.5) * 0.3
        )
        crack = remap(pillar.edge / fracture_spacing + crags * 1.6, 0.9, 0.8) * remap(
            pillar.edge / fracture_spacing, 0.45, 0.05
        )
        height = (crags * 0.24 + bed * (thickness * 0.12) + facets - 0.16) * (cragginess + 0.4) - crack * 0.04

    with frame("Colour"):
        layer = sin(floor(strata if at.period is None else strata % TILE_BEDS) * 12.9898)
        grain = at.noise(0.04, detail=3, roughness=0.9)
        patches = at.noise(2.4, detail=3, roughness=0.65, stretch=(1.0, 1.0, 0.45))
        rock = mix(
            dark_rock,
            light_rock,
            layer * 0.36
            + shard.random.z * 0.14
            + remap(ledge, 0.72, 0.9) * 0.3
            + (grain * 2.3 + crags * 1.0 + bed * 0.2 - 1.52),
        )
        rock = mix(rock, RUST, saturate(patches * -6.0 + 2.5) * 0.6)
        rock = mix(rock, FISSURE, crack * 1.3 + remap(ledge, 0.16, 0.0) * saturate(patches * 5.0 - 1.8))

    with frame("Moss and damp"):
        above = at.position.z - waterline + (patches - 0.5) * damp_height
        damp = (
            smoothstep(above, damp_height + 0.001, damp_height * 0.55)
            * saturate(damp_height * 50.0)
            * float(at.period is None)
        )
        foothold = patches * 0.8 + grain + remap(ledge, 0.7, 0.95) * 0.09 + shading.normal().z * 0.11 - damp * 0.3
        moss = saturate(foothold * 16.0 + (coastal_moss * 5.0 - 18.4)) * saturate(coastal_moss * 8.0)
        rock = mix(rock, mix(MOSS, DRY_MOSS, crags * 3.0 - 1.2), moss) * (1 - damp * 0.45)
    return Channels(rock, mix(grain * 0.3 + moss * 0.25 + 0.58, 0.33, damp), height=height)
