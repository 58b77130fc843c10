"""The sea."""

from math import pi

from ...core.parameters import amount, color, length, linear, number
from ..graph import Color, Float, Vector, frame, maximum, mix, remap, saturate, seconds, shading, sin, vec
from ..patterns.cells import cells
from ..patterns.ground import waves_along
from ..patterns.water import FOAM
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

SWELL = 3.0  # The distance between its crests, in wavelengths.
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
    swell: Float = amount(0.5, "Height of the long waves that roll in from far away"),
    swell_heading: Float = number(340.0, 0.0, 360.0, "Where they travel to, clockwise from north (+Y)", "°"),
) -> Channels:
    """Swell and chop, coloured by depth, with surf on the scene's rock, harbour ripples, caustics and glints."""
    with frame("Coast"):
        measured = shading.attribute("shore").out(Vector, "Vector")
        shore, depth = measured.x + (1 - measured.z) * 1000.0, measured.y + (1 - measured.z) * 1000.0
        travel = seconds() * speed

    with frame("Waves"):
        groups = at.drifted(vec(travel * -0.5, travel * -1.3, travel * 0.4)).noise(wavelength * 5.0)
        wind = at.drifted(vec(travel * 0.4, travel * -0.3, travel * 0.5))
        chop = wind.noise(wavelength * 0.42, detail=2, roughness=0.3, stretch=(0.9, 1.35, 1.0), lacunarity=3.7)
        # Long waves come in sets, with peaked crests and broad troughs, and outrun the chop.
        spacing = wavelength * SWELL
        phase = waves_along(at, swell_heading, spacing) + groups * 1.5 - travel * 3.0 / spacing
        crest = (1 - abs(sin(phase * pi))) * saturate(groups * 2.6 - 0.75) * swell
        backwash = sin(shore * 5.5 - travel * 5.0 + groups * 24.0)
        echo = backwash * remap(shore, 7.0, 0.0)
        height = ((chop - 0.5) * (choppiness * 0.17) + crest * 0.36 - 0.05) * wavelength + echo * 0.01

    with frame("Surf"):
        lace = at.drifted(vec(0.0, 0.0, travel * 0.5)).noise(1.1, detail=3, roughness=0.52, lacunarity=2.9)
        near = saturate(1.0 - shore / (surf_width * (groups * 2.2 + crest * 0.6 + 0.1) + 0.001))
        whitecap = saturate((crest * 0.7 + chop + choppiness * 0.36 - 1.06) * 3.0)
        churn = maximum(near * (near * near * 0.42 + backwash * 0.08 + 0.3), whitecap)
        # As foam thins, holes open in it and grow, until only threads are left between them.
        bubbles = at.noise(0.022)
        holes = cells(at, 0.34, uv=at.position + vec(lace * 0.7, chop * 1.6)).reach
        threads = maximum(remap(abs(lace - 0.5), 0.06, 0.0), holes * 2.2 - 0.75)
        froth = churn * 1.3 + threads * 0.6 + bubbles * 0.5 - 1.05
        foam = saturate(froth * 1.35) * saturate(churn * 7.0)

    with frame("Water"):
        deep = depth / clarity - crest * 0.25 + 0.07
        water = mix(mix(shallows, inshore, deep * 2.4), offshore, deep * 1.7 - 0.7) * Color.of(UNDER_WARM_SUN)
        net = holes * holes * holes  # The borders between the holes make a net of light as well.
        water = water * (net * remap(deep, 0.22, 0.0) * (caustic_light * 3.0) + chop * 2.0 + crest * 0.25 - 0.16)
        water = mix(mix(water, SURF, saturate(froth + 0.7) * churn * 0.45), FOAM, foam * (lace + 0.45))

    sparks = saturate(bubbles * 30.0 - 21.6) * saturate(chop * 12.0 + crest * 4.0 - 8.2) * glints * (1 - foam)
    return Channels(water, foam * 0.6 + 0.08, height=height, emission=Color.of(linear("#ffe2b0")) * (sparks * 3.5))
