"""Asphalt, which comes with the wet overlay on."""

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, floor, frame, maximum, minimum, mix, pingpong, remap, saturate, vec
from ..patterns.cells import cells
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

TAR, STONE = linear("#343437"), linear("#9a958c")


@material(
    lie="ground",
    tile=("aggregate_size", 700),
    overlays={"wet": ("wetness", "puddles", "puddle_size", "mask", "mask_size")},
)
def wet_asphalt(
    at: Site,
    binder: Color = color("#4f4f50", "Colour of the dry road"),
    aggregate_size: Float = length(0.011, 0.003, 0.05, "Size of the chippings"),
    wear: Float = amount(0.5, "How far traffic has bared and bleached the chippings"),
    cracks: Float = amount(0.5, "Open cracks"),
    tar_seams: Float = amount(0.5, "Cracks that were sealed with tar"),
    patches: Float = amount(0.35, "Repairs in newer asphalt"),
) -> Channels:
    """Aggregate, cracks, tar seams and patches under a film of rain, with puddles. Dry at wetness 0."""
    chipping = cells(at, aggregate_size)
    grit = saturate(chipping.edge * 4.5 / aggregate_size - chipping.random.x * 0.9) * (chipping.random.z * 0.4 + 0.5)
    broad = at.noise(2.6, detail=4, roughness=0.62, lacunarity=2.6)
    wobble = at.noise(0.55, detail=3, roughness=0.55, lacunarity=2.5)

    with frame("Cracks"):
        line = cells(at, 1.9, uv=at.uv + vec(wobble * 0.42, broad * 0.9)).edge
        crack = remap(line + grit * 0.006, (broad * 0.05 + cracks * 0.022 - 0.0225) * saturate(cracks * 20.0), 0.0)
        crack = crack * saturate((broad * 0.05 + cracks * 0.022 - 0.0225) * 900.0)
        sealed = saturate((tar_seams * 0.26 + 0.34 - broad) * 30.0) * saturate(tar_seams * 20.0)
        tar = saturate((sealed * 0.036 - line - grit * 0.01) * 260.0)

    with frame("Patches"):
        wide, tall = at.fit(3.1), at.fit(2.0)
        across, up = at.uv.x / wide, at.uv.y / tall
        dice = at.random(at.wrap(floor(across), wide), at.wrap(floor(up), tall))
        inset = minimum(pingpong(across, 0.5) * wide - dice.x * 1.0, pingpong(up, 0.5) * tall - dice.y * 0.5)
        inset = inset + wobble * 0.09 - (0.2 + (dice.z > patches * 0.6) * 9.0)
        patch = saturate(inset * 90.0)
        tar = maximum(tar, saturate((0.026 - abs(inset) - grit * 0.012) * 260.0))

    with frame("Surface"):
        bare = saturate(grit * 5.0 + (broad * 3.0 + wear * 2.0 - 4.1) - patch)
        road = mix(
            binder * (broad * 1.1 + wobble * 0.5 + grit * 0.4 + 0.14 - patch * 0.28),
            STONE,
            bare * chipping.random.y**2 * 0.8,
        )
        road = mix(road, TAR, maximum(tar, crack * 1.5))
    roughness = mix(0.86 - bare * 0.2, 0.42, tar)
    return Channels(road * (1 - crack * 0.6), roughness, height=grit * (aggregate_size * 0.1) + (wobble - 0.55) * 0.011)
