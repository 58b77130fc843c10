"""Canvas."""

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, blend, fract, frame, maximum, mix, pingpong, remap, saturate
from ..patterns.streaks import runs
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

STAIN, MILDEW, THREAD = linear("#a89a84"), linear("#3f4038"), linear("#cfc6b0")


@material(
    needs="wrap", tile=("stripe_width", 8), widest=2.0, wear=("staining", "fading"), bsdf={"Specular IOR Level": 0.15}
)
def canvas(
    at: Site,
    cloth: Color = color("#c4b89e", "Colour of the cloth"),
    stripe: Color = color("#43594d", "Colour of the stripes"),
    stripes: Float = amount(0.5, "Share of the cloth that the stripes take; 0 for plain cloth"),
    stripe_width: Float = length(0.22, 0.01, 2.0, "Distance from one stripe to the next"),
    thread_width: Float = length(0.0028, 0.0004, 0.02, "Width of a thread"),
    seam_spacing: Float = length(0.88, 0.1, 50.0, "Distance from one stitched seam to the next"),
    creases: Float = amount(0.5, "Wrinkles, and puckers along the seams"),
    fading: Float = amount(0.45, "Bleaching by the sun"),
    staining: Float = amount(0.5, "Tide marks, runs and mildew"),
) -> Channels:
    """Woven cloth, plain or with stripes that run downhill, with stitched seams, creases and stains."""
    flat = at.flattened()
    with frame("Relief"):
        folds = flat.noise(0.3, detail=1, roughness=0.35, stretch=(1.0, 1.0, 0.4), lacunarity=2.7)
        # The weft wanders where the cloth has been pulled about.
        across, along = at.wave(at.uv.x, thread_width * 2.0), at.wave(at.uv.y, thread_width * 2.0, folds * 25.0)
        over = across * along
        warp, weft = abs(across) + over, abs(along) - over
        weave = maximum(warp, weft) * 0.5
        from_seam = pingpong(at.uv.x, at.fit(seam_spacing) * 0.5)
        hem = remap(from_seam, 0.014, 0.011)
        pucker = at.wave(at.uv.y, 0.036, folds * 55.0) * remap(from_seam, 0.08, 0.0) ** 2
        height = weave * (thread_width * 0.22) + hem * 0.0012 + (abs(folds - 0.5) * -0.06 + pucker * 0.003) * creases

    with frame("Threads"):
        on_warp = warp > weft
        # Each thread swells and thins along its length.
        weft_slubs = flat.noise(thread_width * 1.3, stretch=(0.07, 1.0, 1.0))
        slubs = mix(weft_slubs, flat.noise(thread_width * 1.3, stretch=(1.0, 1.0, 0.07)), on_warp)
        place = pingpong(at.uv.x / at.fit(stripe_width), 0.5) * 2.0
        dyed = maximum(place < stripes, (abs(place - stripes - 0.09) < 0.025) * (stripes > 0.0))
        blotches = flat.noise(0.42, detail=3, roughness=0.55, stretch=(1.0, 1.0, 0.6), lacunarity=2.9)
        # Dye rubs off along old folds, and off the crests of the puckers.
        rubbed = remap(abs(folds - 0.5), 0.007, 0.0) * (creases * 1.6) + pucker * hem * 0.7
        bleach = saturate(blotches * -2.6 + slubs * 0.9 + rubbed * slubs * 2.0 + 1.15) * fading
        tone = mix(mix(cloth, stripe, dyed * (on_warp * 0.06 + 0.94)), THREAD, bleach * 0.36)
        stitch = (abs(from_seam + folds * 0.004 - 0.01) < 0.0009) * (at.wave(at.uv.y, 0.007, blotches * 30.0) > -0.4)
        fold_shadow = remap(abs(from_seam - 0.014), 0.003, 0.0) * (pucker * 0.3 + 0.45)
        tone = mix(tone * (slubs * 1.1 + weave * 0.45 - fold_shadow + 0.15), THREAD, stitch * (slubs * 2.0 - 0.5))

    with frame("Stains"):
        # A wet patch dries from its rim, and leaves its dirt there. Each shower leaves another rim.
        wet = blotches + slubs * 0.025
        tides = (1 - fract(wet * 14.0 - 0.6)) ** 5.0 * (wet > 7.6 / 14.0) * 1.5 + saturate(wet * 5.0 - 2.6) * 0.6
        trickles = runs(flat, 0.035, 2.3 - blotches * 3.2, 0.5)
        tone = blend("MULTIPLY", tone, STAIN, (tides + trickles + remap(from_seam, 0.04, 0.0) * 0.5) * staining)
        spots = saturate((at.noise(0.0065) + blotches * 0.6 - folds * 0.35 + trickles * 0.12) * 22.0 - 19.4)
    return Channels(mix(tone, MILDEW, spots * saturate(staining * 1.7)), 0.95 - weave * 0.12, height=height)
