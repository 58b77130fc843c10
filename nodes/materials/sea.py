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
SURF, KELP = linear("#6fb4b8"), linear("#22302a")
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
        chop = wind.noise(wavelength * 0.42, detail=2, roughness=0.35, stretch=(0.9, 1.35, 1.0), lacunarity=3.7)
        # Long waves come in sets, with peaked crests and broad troughs, and outrun the chop.
        spacing = wavelength * SWELL
        phase = waves_along(at, swell_heading, spacing) + groups * 1.5 - travel * 3.0 / spacing
        crest = (1 - abs(sin(phase * pi))) * saturate(groups * 2.6 - 0.75) * swell
        backwash = sin(shore * 5.5 - travel * 5.0 + groups * 24.0)
        echo = backwash * remap(shore, 7.0, 0.0)
        # Against the rock the water heaps up and boils.
        heaped = saturate(1.0 - shore / (surf_width * 0.7 + 0.001)) * (chop - 0.35) * (surf_width * 0.5)
        height = ((chop - 0.5) * (choppiness * 0.2) + crest * 0.3 - 0.05) * wavelength + echo * 0.01 + heaped

    with frame("Surf"):
        lace = at.drifted(vec(0.0, 0.0, travel * 0.5)).noise(0.9, detail=2, roughness=0.5, lacunarity=3.4)
        near = saturate(1.0 - shore / (surf_width * (groups * 2.2 + crest * 0.6 + 0.1) + 0.001))
        whitecap = saturate((crest * 0.7 + chop + choppiness * 0.36 - 1.07) * 3.0)
        churn = maximum(near * (near * near * 0.5 + backwash * 0.07 + 0.36), whitecap * 0.8)
        # As foam thins, holes open in it and grow, until only threads are left between them.
        holes = cells(at, 0.36, uv=at.position + vec(lace * 0.5, chop * 0.6)).reach
        bubbles = at.noise(0.075, detail=2, roughness=0.8, lacunarity=2.5)
        threads = maximum(remap(abs(lace - 0.5), 0.05, 0.0) * 0.8, holes * 2.0 - 0.65)
        froth = churn * 1.2 + threads * 0.62 + bubbles * 1.3 - 1.52
        # A film of single bubbles has a crisp edge, and the foam grows whiter as it piles up.
        foam = (saturate(froth * 25.0) * 0.2 + saturate(froth * 2.0 - 0.25) * 0.8) * saturate(churn * 7.0)

    with frame("Water"):
        deep = depth / clarity - crest * 0.25 + 0.07
        water = mix(mix(shallows, inshore, deep * 2.4), offshore, deep * 1.7 - 0.7) * Color.of(UNDER_WARM_SUN)
        net = holes * holes * holes  # The borders between the holes make a net of light as well.
        water = water * (net * remap(deep, 0.22, 0.0) * (caustic_light * 3.0) + chop * 2.0 + crest * 0.25 - 0.16)
        water = mix(water, KELP, saturate(lace * 4.0 - shore * 0.3 - 1.3) * 0.8)
        water = mix(
            mix(water, SURF, saturate(froth + 0.65) * churn * 0.55), FOAM, foam * (lace * 0.7 + bubbles * 0.9 + 0.08)
        )

    sparks = (bubbles > 0.67) * saturate(chop * 12.0 + crest * 4.0 - 8.6)
    glitter = Color.of(linear("#ffe2b0")) * (sparks * glints * (1 - foam) * 6.0)
    return Channels(water, foam * 0.6 + 0.08, height=height, emission=glitter)
