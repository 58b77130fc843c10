"""Sea cliffs."""

from ...core.parameters import amount, color, length, linear, number
from ..graph import (
    Color,
    Float,
    Triple,
    dot,
    frame,
    math,
    maximum,
    minimum,
    mix,
    saturate,
    smoothstep,
    vec,
)
from ..patterns.ground import facing
from ..patterns.rock import Block, blocks, chips
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

MOSS, DRY_MOSS, RUST, SALT = linear("#30392a"), linear("#565c3e"), linear("#5e4e42"), linear("#8a8880")

TILE_BEDS = 4  # On a tile, the beds repeat after this many.


@material(
    bsdf={"Specular IOR Level": 0.2},
    by_slope=True,
    tide=lambda values: values["waterline"] + values["damp_height"] * 0.78,
    tile=("bed_thickness", 20),
    wear=("coastal_moss",),
)
def basalt(
    at: Site,
    dark_rock: Color = color("#3f434a", "Colour of the darkest beds"),
    light_rock: Color = color("#5f6265", "Colour of the palest beds"),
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
        crags = at.noise(1.0, detail=2, roughness=0.29, lacunarity=4.6)
        thickness, spacing = at.fit(bed_thickness, TILE_BEDS), at.fit(fracture_spacing)
        run = at.fit(bed_thickness / math("TANGENT", dip * 0.017453), TILE_BEDS)
        strata = dot(at.position, vec(1 / run, 0.6 / run, 1 / thickness))
        # The upright joints are turned, so that no wall lies along them.
        east, north = (dot(at.position, vec(x / spacing, y / spacing)) for x, y in ((1.0, 0.55), (-1.0, 1.3)))
        chip = chips(at, bed_thickness * 0.4, crags * 3.0)
        flake = chips(at, bed_thickness * 0.12, crags * 10.0)
        lattice = vec(0.9, -0.6, 0.7) * (crags * 0.45 + chip.facet * 0.08) + vec(east, north, strata)

        def parted(rate: tuple[float, float, float], shift: Triple) -> Block:
            across = None if at.period is None else math("ROUND", at.period / spacing)
            counts = None if across is None else vec(across, across, TILE_BEDS) * rate
            return blocks(lattice * rate + shift, counts)

        # Tall columns part into slabs along the beds, each column at its own levels.
        column = parted((1.0, 1.0, 1 / TILE_BEDS), (0.0, 0.0, 0.0))
        slab = parted((1.0, 1.0, 2.0), column.random * 5.0)
        # A joint gapes where the rock beside it has fallen back, and closes to nothing elsewhere.
        fissure = saturate(crags * -3.0 - column.edge * 24.0 - column.facet * 1.5 + 2.2)
        parting = saturate(slab.rise * 7.0 - slab.facet * 3.0 + slab.random.y * 1.2 - 3.5)
        # Each block is chamfered down to its joints, since a sheer step would leave saw teeth on a displaced mesh.
        # The chamfers are narrow, since an exported tile cannot match a face that is steep all over.
        steps = (slab.facet + slab.random.z * 0.6 - 0.12) * saturate(slab.edge * 16.0) * 0.16
        proud = (column.facet * 0.42 + column.random.z * 0.16 + steps) * saturate(column.edge * 30.0)
        facets = proud + chip.facet * 0.14 + flake.facet * 0.03
        height = (crags * 0.17 + facets * bed_thickness - 0.14) * (cragginess**3 * 1.2 + 0.26)

    with frame("Colour"):
        grain = at.noise(0.02, detail=2, roughness=0.95, lacunarity=2.5)
        patches = at.noise(2.0, detail=3, roughness=0.75, stretch=(1.0, 1.0, 0.35), lacunarity=3.2)
        # What stands out has weathered pale, most of all along its edges.
        worn = saturate(slab.facet * 1.5 + slab.random.z * 0.5 - slab.edge * 7.0 + 0.35)
        tone = column.random.z * 0.3 + worn * 0.6 + chip.facet * 0.6 + flake.facet * 0.7 + grain * 3.6 + patches * 2.8
        rock = mix(dark_rock, light_rock, tone - 2.96)
        rock = mix(rock, RUST, saturate(patches * -7.0 + grain * 2.0 + 2.05) * 0.45)
        rock = mix(rock, SALT, saturate((patches + grain * 0.7 - 0.97) * 14.0) * 0.6)
        # A bump casts no shadow, so the dark of the joints is painted in.
        dark = saturate(maximum(fissure, parting * 0.8) * 2.2 - 0.7)

    with frame("Moss and damp"):
        above = at.position.z - waterline + (patches - 0.5) * damp_height
        damp = (
            smoothstep(above, damp_height + 0.001, damp_height * 0.55)
            * saturate(damp_height * 50.0)
            * float(at.period is None)
        )
        ledge = facing(at).z * 0.22 - column.edge * 0.3 - damp * 0.3
        foothold = (patches * 1.2 + grain * 0.55 + ledge) * 16.0 + (coastal_moss * 5.6 - 18.2)
        moss = saturate(foothold * 3.0) * saturate(coastal_moss * 8.0)
        # A cushion is dark at its foot, and pale on its crown.
        green = mix(MOSS, DRY_MOSS, minimum(foothold * 0.7, 0.6) + grain * 4.0 - 2.25)
        rock = mix(rock, green, moss) * ((1 - damp * 0.45) * (1 - dark * 0.85))
    return Channels(rock, mix(grain * 0.3 + maximum(moss, dark) * 0.3 + 0.57, 0.33, damp), height=height)
