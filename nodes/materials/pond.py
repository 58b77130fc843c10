"""Still water."""

from dataclasses import replace

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, dot, frame, maximum, mix, normalize, remap, saturate, seconds, sin, vec
from ..patterns.cells import cells
from ..patterns.cracks import cracks
from ..patterns.ground import another
from ..patterns.pebbles import grit
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

SCUM, PAD, DEAD_LEAF = linear("#6c6f43"), linear("#4c6139"), linear("#7b6a3a")
SILT = linear("#4f4a2e")
PADS = ((0.17, 0.3), (0.26, 0.5))  # For the lower leaves and the upper: their spacing in metres, and their light.
ICE, FROST = linear("#4a5c63"), linear("#d5dde2")


@material(lie="ground", tile=("patch_size", 3), bsdf={"IOR": 1.33}, wear=("scum", "duckweed"))
def pond(
    at: Site,
    water: Color = color("#23281b", "Colour of the water"),
    weed: Color = color("#738a45", "Colour of the duckweed"),
    patch_size: Float = length(2.0, 0.2, 30.0, "Width of a raft of weed"),
    ripples: Float = amount(0.25, "Slow ripples on the open water"),
    scum: Float = amount(0.5, "Swirls of pollen and algae"),
    duckweed: Float = amount(0.45, "How much duckweed covers"),
    lily_pads: Float = amount(0.4, "Floating leaves of water lilies"),
    ice: Float = amount(0.0, "Frozen from 0.1 up: black ice at first, and white with frost at 1"),
) -> Channels:
    """Still, dark water with scum, duckweed and lily pads, or frozen."""
    at, frozen = replace(at, uv=at.position), saturate(ice * 10.0)  # Water is level.
    rafts = at.noise(patch_size, detail=3, roughness=0.55, lacunarity=2.9)
    eddy = at.noise(patch_size * 0.3)
    grain = at.noise(0.025, detail=1, roughness=0.8, lacunarity=3.0)

    with frame("Bed"):
        # Where it is shallow, stones and silt show through.
        litter = grit(another(at, 2), 0.05, grain * 0.5 + eddy * 0.9 + 0.2)
        stones = litter.height * 60.0 + litter.random.x * grain * 2.0
        bed = Color.of(SILT) * mix(grain * 1.6 - 0.25, stones, litter.mask)
        surface = mix(water * (eddy + 0.4), bed, saturate(eddy * 1.6 + rafts * 1.5 - 1.1) * 0.8)

    with frame("Scum and duckweed"):
        swirls = abs((rafts * 9.0 + eddy * 5.0) % 1.0 - 0.5)
        film = saturate((rafts * 5.0 + swirls * 1.2 + grain * 0.7 + scum * 1.6 - 4.0) * 4.0) * saturate(scum * 4.0)
        crowd = (rafts + grain * 0.16 + swirls * 0.05 + duckweed * 0.5 - 0.83) * 28.0
        frond = cells(at, 0.006)
        afloat = frond.random.x < maximum(crowd, crowd * 0.018 + 0.05) * saturate(duckweed * 10.0)
        weedy = afloat * (frond.reach < saturate(crowd * 0.3) * 0.3 + frond.random.z * 0.3 + 0.22)
        green = mix(weed, DEAD_LEAF, frond.random.z * 0.5 - 0.15 + eddy * 2.5 + swirls * 0.6 - 1.45)
        green = green * (frond.random.y * 0.6 + grain * 1.6 - swirls * 0.5 - 0.05)
        surface = mix(mix(surface, SCUM, film * grain * 0.8), green, weedy)

    with frame("Lily pads"):
        plenty = lily_pads * 4.0 + saturate(lily_pads * 10.0) * 9.0 - 7.0
        lily = 0.0
        for layer, (spacing, light) in enumerate(PADS, 3):
            pad = cells(another(at, layer), spacing, 0.6)
            stem = replace(at, position=at.position + pad.offset * at.fit(spacing))  # A pad is whole, or absent.
            grows = pad.random.y < stem.noise(patch_size * 1.3) * -7.0 + plenty
            toward = dot(normalize(pad.offset), normalize(pad.random * (1.0, 1.0, 0.0) + (-0.5, -0.4, 0.0)))
            frill, age = sin(dot(pad.offset, pad.random) * 26.0), (pad.random.x * 17.0) % 1.0
            inside = pad.random.z * 0.22 + frill * 0.01 + 0.25 - pad.reach
            whole = (inside > age * (grain - 0.55) * 0.5) * (inside > 0.0) * (toward < 1.0 - age * age * 0.03) * grows
            # The rim curls up in waves, so it catches the light, and shades what it lies on.
            rim = remap(abs(inside), 0.08, 0.0)
            vein = (abs((toward * 3.0) % 1.0 - 0.5) < 0.06) * 0.15
            blade = mix(PAD, DEAD_LEAF, remap(age, 0.75, 1.0) * 0.8 + rim * 0.5 + grain * 1.4 - 0.8)
            tone = pad.random.z * 0.5 + vein + grain * 0.5 + frill * (pad.reach * 0.45 + rim * 0.4) + rim * 0.2 + light
            surface, lily = mix(surface * (1 - rim * grows * 0.75), blade * tone, whole), maximum(lily, whole)
        plants = maximum(weedy, lily)

    with frame("Ice"):
        fracture = cracks(at, patch_size * 0.45, 0.004, 0.7)
        bubbles = (frond.random.y < eddy * 0.3 - 0.12) * (frond.reach < 0.35)
        frost = saturate(rafts * 5.0 + grain * 1.3 + ice * 2.2 - 4.2)
        white = maximum(maximum(frost * 0.9, bubbles * 0.4), fracture.line * 0.6 + fracture.stain * 0.18)
        sheet = mix(mix(surface, Color.of(ICE) * (fracture.piece * 0.5 + eddy), ice * 0.5 + 0.45), FROST, white)

    slow = at.drifted(vec(0.05, 0.02, 0.12) * (seconds() * (1 - frozen))).noise(0.22)
    roughness = mix(mix(film * 0.22 + 0.02, 0.42 - lily * grain * 0.4, plants), white * 0.6 + 0.07, frozen)
    return Channels(mix(surface, sheet, frozen), roughness, height=(slow - 0.5) * (ripples * 0.013))
