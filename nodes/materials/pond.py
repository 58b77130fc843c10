"""Still water."""

from dataclasses import replace

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, dot, frame, maximum, mix, normalize, remap, saturate, seconds, vec
from ..patterns.cells import cells
from ..patterns.cracks import cracks
from ..patterns.ground import another, draped
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

SCUM, PAD, DEAD_LEAF = linear("#6c6f43"), linear("#4b5e3b"), linear("#7b6f40")
PAD_SPACING = 0.24  # Metres.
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
    at, frozen = draped(at), saturate(ice * 10.0)
    rafts = at.noise(patch_size, detail=4, roughness=0.58, lacunarity=2.4)
    eddy = at.noise(patch_size * 0.4, detail=1)
    grain = at.noise(0.02, detail=2, roughness=0.8)

    with frame("Scum and duckweed"):
        swirls = abs((rafts * 9.0 + eddy * 5.0) % 1.0 - 0.5)
        film = saturate((rafts * 5.0 + swirls * 0.9 + grain * 0.9 + scum * 1.6 - 3.85) * 1.6) * saturate(scum * 4.0)
        crowd = (rafts + grain * 0.08 + duckweed * 0.5 - 0.79) * 28.0
        frond = cells(at, 0.008)
        afloat = frond.random.x < maximum(crowd, crowd * 0.018 + 0.07) * saturate(duckweed * 10.0)
        weedy = afloat * (frond.reach < saturate(crowd * 0.3) * 0.25 + 0.4)
        green = mix(weed, DEAD_LEAF, frond.random.z**4 + eddy * 1.5 - 0.8) * (frond.random.y * 0.6 + grain * 1.2 + 0.05)
        surface = mix(mix(water * (eddy + 0.5), SCUM, film * 0.42), green, weedy)

    with frame("Lily pads"):
        pad = cells(another(at, 1), PAD_SPACING, 0.55)
        stem = replace(at, position=at.position + pad.offset * at.fit(PAD_SPACING))  # A pad is whole, or absent.
        bed = saturate(stem.noise(patch_size * 1.3) * -7.0 + (lily_pads * 4.0 + 1.75)) * saturate(lily_pads * 10.0)
        toward = dot(normalize(pad.offset), normalize(pad.random * (1.0, 1.0, 0.0) - (0.5, 0.5, 0.0)))
        inside = pad.random.z * 0.26 + grain * 0.04 + 0.17 - pad.reach
        age = (pad.random.x * 17.0) % 1.0
        lily = saturate(inside * 120.0) * (toward < 0.985) * ((pad.random.y * 13.0) % 1.0 < bed)
        vein = remap(abs((toward * 3.0) % 1.0 - 0.5), 0.1, 0.0) * 0.25
        blade = mix(PAD, DEAD_LEAF, age**6 * 0.8 + remap(inside, 0.06, 0.0) * 0.6 + grain * 1.5 - 0.8)
        surface = mix(surface, blade * (pad.random.z * 0.5 + vein + grain * 0.9 + 0.2), lily)
        plants = maximum(weedy, lily)

    with frame("Ice"):
        fracture = cracks(at, patch_size * 0.45, 0.004, 0.7)
        bubbles = (frond.random.y < eddy * 0.3 - 0.12) * (frond.reach < 0.35)
        frost = saturate(rafts * 5.0 + grain * 1.3 + ice * 2.2 - 4.2)
        white = maximum(maximum(frost * 0.9, bubbles * 0.4), fracture.line * 0.6 + fracture.stain * 0.18)
        sheet = mix(mix(surface, Color.of(ICE) * (fracture.piece * 0.5 + eddy), ice * 0.5 + 0.45), FROST, white)

    slow = at.drifted(vec(0.05, 0.02, 0.12) * (seconds() * (1 - frozen))).noise(0.3, detail=1, roughness=0.25)
    roughness = mix(mix(film * 0.22 + 0.02, 0.55 - lily * 0.25, plants), white * 0.6 + 0.07, frozen)
    return Channels(mix(surface, sheet, frozen), roughness, height=(slow - 0.5) * (ripples * 0.016))
