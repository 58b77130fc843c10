"""Asphalt, which comes with the wet overlay on."""

from ...core.parameters import amount, color, length, linear
from ..graph import (
    Color,
    Float,
    dot,
    each,
    floor,
    frame,
    maximum,
    minimum,
    mix,
    pingpong,
    remap,
    saturate,
    smoothstep,
    vec,
)
from ..patterns.cells import cells
from ..patterns.ground import draped
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

TAR, STONE, SILT = linear("#343437"), linear("#9a958c"), linear("#574f44")


@material(
    lie="ground",
    tile=("aggregate_size", 700),
    overlays={"wet": ("wetness", "puddles", "puddle_size", "mask", "mask_size")},
    wear=("wear", "cracks"),
)
def wet_asphalt(
    at: Site,
    binder: Color = color("#4f4f50", "Colour of the dry road"),
    aggregate_size: Float = length(0.009, 0.003, 0.05, "Size of the chippings"),
    wear: Float = amount(0.5, "How far traffic has bared and bleached the chippings"),
    cracks: Float = amount(0.5, "Open cracks"),
    tar_seams: Float = amount(0.5, "Cracks that were sealed with tar"),
    patches: Float = amount(0.35, "Repairs in newer asphalt"),
) -> Channels:
    """Aggregate, cracks, tar seams and patches under a film of rain, with puddles. Dry at wetness 0."""
    at = draped(at)
    # Chippings are broken stone, so their tops are flat, and tilted.
    chipping = cells(at, aggregate_size)
    tilt = dot(chipping.offset, chipping.random - 0.5)
    grit = saturate(chipping.random.z * 1.1 - chipping.reach * 1.2 - abs(tilt) * 3.0 + 0.6)
    wobble = at.noise(0.8, detail=1, roughness=0.3, lacunarity=4.5)
    broad = at.noise(2.6, detail=3, roughness=0.7, lacunarity=3.0)
    fine = at.noise(0.06, detail=1, roughness=0.7, lacunarity=4.0)

    with frame("Cracks"):
        line = cells(at, 1.9, uv=at.uv + vec(wobble * 0.6 + fine * 0.05, broad * 0.5)).edge
        strain = (broad * 0.05 + cracks * 0.022 - 0.0285) * saturate(cracks * 20.0)
        # Beside a bad crack the road breaks up into small pieces.
        crazing = cells(at, 0.13, uv=at.uv + vec(fine * 0.09, wobble * 0.4)).edge + line * 0.012
        # Whole chippings break out of the lips.
        opening = strain * (fine * 3.0 + chipping.random.x * 1.1 - 1.05) - minimum(line * 0.8, crazing * 2.4 + 0.002)
        crack = saturate(opening * 260.0)
        sealed = saturate((tar_seams * 0.26 + 0.34 - broad) * 30.0) * saturate(tar_seams * 20.0)
        tar = saturate((sealed * 0.056 - line - fine * 0.045 - grit * 0.012) * 260.0)

    with frame("Patches"):
        wide, tall = at.fit(3.1), at.fit(2.0)
        across, up = at.uv.x / wide, at.uv.y / tall
        dice = at.random(at.wrap(floor(across), wide), at.wrap(floor(up), tall))
        inset = minimum(pingpong(across, 0.5) * wide - dice.x * 1.0, pingpong(up, 0.5) * tall - dice.y * 0.5)
        inset = inset + wobble * 0.09 - (0.2 + (dice.z > patches * 0.6) * 9.0)
        patch = saturate(inset * 90.0)
        tar = maximum(tar, saturate((0.026 - abs(inset) - grit * 0.012) * 260.0))

    with frame("Surface"):
        broken = abs(dot(chipping.offset, each("WRAP", chipping.random * 9.0, 0.5, -0.5)))
        bare = saturate(grit * 5.0 - broken * 22.0 + (broad * 3.0 + wear * 2.0 - 1.9) - patch)
        lip = saturate(opening * 60.0 + 1.0) * saturate(strain * 200.0)
        road = binder * (broad * 1.3 + fine * 1.1 + grit * 0.3 + lip * chipping.random.z * 1.1 - 0.3 - patch * 0.28)
        road = mix(road, STONE, bare * chipping.random.y * chipping.random.y * 0.5)
        road = mix(mix(road, TAR, tar), Color.of(SILT) * (grit * grit + 0.1), crack)
    # The road settles in dips with a distinct edge, which gives puddles their shores.
    settled = wobble * 0.008 + smoothstep(wobble, 0.43, 0.49, -0.008, -0.002)
    # Tyres polish some stretches flat, and pluck the binder from others.
    proud = remap(wobble, 0.35, 0.7) * 0.24 + 0.09
    height = (tilt * 0.8 + grit * 0.7) * (proud * aggregate_size) + settled
    return Channels(road, mix(0.86 - bare * 0.2, 0.42, tar), height=height)
