"""The sea."""

from ...core.parameters import amount, color, length, linear, number
from ..graph import Color, Float, Vector, frame, mix, remap, saturate, seconds, shading, sin, vec
from ..patterns.water import FOAM, caustics
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

SURF = linear("#5fb4c0")
# The colours are those that a picture shows under the golden-hour sun, which is short of blue.
UNDER_WARM_SUN = (0.65, 0.95, 1.05)


@material(lie="ground", tile=("wavelength", 7), needs="shore", lights_scene=False, bsdf={"IOR": 1.33})
def sea(
    at: Site,
    offshore: Color = color("#050a12", "Colour of deep water"),
    inshore: Color = color("#0c2538", "Colour halfway to the coast"),
    shallows: Color = color("#133b54", "Colour at the coast"),
    clarity: Float = length(9.0, 0.5, 100.0, "Depth at which the water has its offshore colour"),
    wavelength: Float = length(3.5, 0.2, 50.0, "Distance between waves"),
    choppiness: Float = amount(0.5, "Steepness of the waves"),
    speed: Float = number(0.5, 0.0, 10.0, "How fast the waves travel", "m/s"),
    surf_width: Float = length(1.6, 0.0, 20.0, "Width of the foam along the shore"),
    caustic_light: Float = amount(0.5, "The net of light in shallow water"),
    glints: Float = amount(0.3, "Sparks of sun on the crests"),
) -> Channels:
    """Water coloured by its depth, with surf where it meets the scene's rock, harbour ripples, caustics and glints."""
    with frame("Coast"):
        measured = shading.attribute("shore").out(Vector, "Vector")
        shore, depth = measured.x + (1 - measured.z) * 1000.0, measured.y + (1 - measured.z) * 1000.0
        travel = seconds() * speed

    with frame("Waves"):
        swell = at.drifted(vec(travel * -0.5, travel * -1.3, travel * 0.4)).noise(
            wavelength, detail=1, stretch=(0.7, 1.5, 1.0)
        )
        chop = at.drifted(vec(travel * 0.4, travel * -0.3, travel * 0.5)).noise(
            wavelength * 0.2, detail=3, roughness=0.5, stretch=(1.0, 1.6, 1.0)
        )
        echo = sin(shore * 5.5 - travel * 5.0 + swell * 14.0) * remap(shore, 7.0, 0.0)
        height = ((0.1 - abs(swell - 0.5)) * 0.13 + (chop - 0.5) * 0.07) * (wavelength * choppiness) + echo * 0.012

    with frame("Water"):
        deep = depth / clarity + (swell - 0.5) * -0.5
        water = mix(mix(shallows, inshore, deep * 2.4), offshore, deep * 1.7 - 0.7) * Color.of(UNDER_WARM_SUN)
        net = caustics(at, 0.5, vec(swell * 4.0, chop * 2.2))
        water = water * (net * caustic_light * remap(deep, 0.22, 0.0) * 2.5 + chop * 1.1 + 0.45)

    with frame("Surf"):
        lace = at.drifted(vec(0.0, 0.0, travel * 0.5)).noise(0.9, detail=6, roughness=0.8)
        near = saturate(1.0 - shore / (surf_width * (swell * 3.0 - 0.1) + 0.001))
        breaker = sin(shore * 3.4 + travel * 3.0 + swell * 9.0) * 0.1
        froth = near**3 * 0.45 + (breaker + net * 0.34 + 0.28) * saturate(near * 2.5) + lace * 1.5 - 1.2
        foam = saturate(froth * 5.5) * saturate(near * 8.0)
        water = mix(mix(water, SURF, saturate(froth * 2.0 + 0.6) * near * 0.4), FOAM, foam * (foam * 0.5 + lace * 0.6))

    sparks = saturate(at.noise(0.07) * 30.0 - 22.5) * saturate(chop * 12.0 + swell * 10.0 - 13.2) * glints * (1 - foam)
    return Channels(water, foam * 0.6 + 0.1, height=height, emission=Color.of(linear("#ffe2b0")) * (sparks * 3.5))
