"""The veins of marble."""

from typing import NamedTuple

from ..graph import Float, Scalar, maximum, remap, saturate
from ..surface.site import Site, pattern


class Veins(NamedTuple):
    bold: Float
    fine: Float
    cloud: Float  # The stain that spreads from the veins, and the stone's own mottling.


@pattern("Veins", "spacing", "width")
def veins(at: Site, spacing: Scalar, width: Scalar) -> Veins:
    """Bold veins that wander along a diagonal, and fine ones that branch from them."""
    x, y, z = at.position.x, at.position.y, at.position.z
    wander = at.noise(spacing * 1.7, detail=6, roughness=0.49, lacunarity=2.15)
    twist = at.noise(spacing * 0.8, detail=5, roughness=0.52, lacunarity=2.2)
    fade = at.noise(spacing * 0.55, detail=4, roughness=0.72)
    main = abs(at.wave(x + y + z, spacing * 3.0, wander * 7.5))
    branch = abs(at.wave(x * 2.0 + y - z, spacing * 1.5, twist * 11.0 + wander * 16.0))
    twig = abs(at.wave(x - y * 2.0 + z * 2.0, spacing * 1.1, twist * -17.0))
    busy = saturate(at.noise(spacing * 4.0) * 4.0 - 1.1)  # Marble has quiet stretches.
    swell = saturate(fade * 3.4 - 1.1) * (busy * 0.8 + 0.2)
    bold = saturate(1 - main / (width / spacing * (swell * swell * 5.0 + 0.5))) ** 1.5 * (swell * 0.85 + 0.15)
    near = saturate((twist - main * 0.3) * 4.0 - 0.5) * busy
    fine = maximum(remap(branch, 0.13, 0.0) * near, remap(twig, 0.16, 0.0) * saturate(near - branch * 0.8)) * (
        fade + 0.3
    )
    return Veins(
        bold,
        fine,
        saturate(((1 - main) ** 4 * 0.9 + (1 - branch) ** 3 * near * 0.5) * swell + fade * 1.9 + wander * 1.2 - 1.35),
    )
