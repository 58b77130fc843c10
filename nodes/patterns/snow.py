"""The surface of snow, for the material and the overlay alike."""

from ...core.parameters import linear
from ..graph import Color, Scalar, dot, each, math, mix, random
from ..surface.channels import Channels
from ..surface.site import Site

WHITE = "#e9eaec"
HOLLOW = linear("#dde7f5")  # Light that has passed through snow is blue.
CRYSTAL = 0.003  # Metres.


def fallen_snow(at: Site, white: Color, sparkle: Scalar) -> Channels:
    """Soft lumps under a grain of crystals, some of which are mirrors. It fills space."""
    lumps = at.noise(0.22, detail=3, roughness=0.29, lacunarity=3.4)
    size = at.fit(CRYSTAL)
    point = at.position * (1 / size) + 0.37
    cell = each("FLOOR", point)
    key = cell if at.period is None else each("FLOOR", each("WRAP", cell + 0.5, math("ROUND", at.period / size), 0.0))
    dice = random(key)
    mirror = dice.z < sparkle * 0.3
    facet = dot(point - cell - 0.5, dice - 0.5) * (mirror * (CRYSTAL * 0.55) + CRYSTAL * 0.2)
    color = mix(white * Color.of(HOLLOW), white, lumps + dice.x * 0.5 + mirror)
    return Channels(color, 0.62 - mirror * 0.44, height=(lumps - 0.5) * 0.035 + facet)
