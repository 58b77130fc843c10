"""Cast concrete."""

from ...core.parameters import amount, color, integer, length, linear
from ..graph import (
    Color,
    Float,
    blend,
    fract,
    frame,
    math,
    mix,
    norm,
    pingpong,
    remap,
    saturate,
    vec,
)
from ..patterns import bonds
from ..patterns.cracks import cracks
from ..patterns.streaks import runs
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

RUN_OFF, LIME, PEBBLE = linear("#77756f"), linear("#c4c1b8"), linear("#6f6a61")
BOARDS = 8  # To a panel.


@material(tile=("panel_height", 4), needs="wrap", wear=("aggregate", "cracking", "weathering"))
def concrete(
    at: Site,
    finish: Float = integer(1, 1, 3, "1 panels with tie holes, 2 board-marked, 3 pavement slabs"),
    panel_height: Float = length(1.2, 0.2, 4.0, "Height of a panel, of eight boards, or the width of a slab"),
    panel_length: Float = length(1.8, 0.2, 8.0, "Length of a panel, a board or a slab"),
    cement: Color = color("#969590", "Colour of the concrete"),
    blowholes: Float = amount(0.5, "Pits that air has left"),
    aggregate: Float = amount(0.35, "Patches where the stones in it show"),
    cracking: Float = amount(0.3, "Hairline cracks"),
    weathering: Float = amount(0.55, "Stains that run off from joints and holes"),
) -> Channels:
    """Panels with tie holes, board marks or pavement slabs, with blowholes, bare aggregate and run-off stains."""
    tied, boarded, paved = (math("COMPARE", finish, kind, 0.5) for kind in (1, 2, 3))
    tall, wide = at.fit(panel_height, 2), at.fit(panel_length)
    panel = bonds.bond(at, tall / (boarded * (BOARDS - 1) + 1.0), wide, boarded)
    dice = panel.random
    cast = at.moved(dice * 6.0)

    with frame("Relief"):
        grain = vec(-0.7, -0.7, 3.5) * boarded + 1.0
        skin = cast.noise(0.13, detail=3, roughness=0.6, stretch=grain, lacunarity=3.0)
        seam = remap(panel.edge() + skin * 0.022 - paved * 0.003, 0.016, 0.0125)
        # Three ties along each of two rows.
        aside, below = pingpong(panel.along, wide / 6), fract(panel.up * (-2.0 / tall) + 0.5)
        tie = norm(vec(aside, pingpong(below, 0.5) * (tall * 0.5), 1 - tied))
        hole = remap(tie + skin * 0.014, 0.029, 0.02)
        tilt = panel.up * (dice.x - 0.5) * (boarded * 0.03 + paved * 0.008)
        height = skin * (boarded * 0.003 + 0.0024) + tilt + (seam * 0.35 + hole) * -0.01 - 0.002

    with frame("Cement"):
        clouds = cast.noise(0.7, detail=4, roughness=0.75, lacunarity=2.4)
        broad = at.noise(3.1, detail=1, roughness=0.6, stretch=(1.0, 1.0, 0.5), lacunarity=3.3)
        pores = at.noise(0.012, detail=1, roughness=0.7, lacunarity=2.6)
        pit = saturate((pores + clouds * 0.3 + (blowholes * 0.1 - 0.92)) * 30.0) * saturate(blowholes * 9.0)
        worn = remap(panel.bed, 0.12, 0.0) * 0.09 - clouds - skin * 0.45 + (aggregate * 0.3 + 0.5)
        bare = saturate(worn * 40.0) * saturate(aggregate * 9.0)
        body = cement * (dice.x * 0.3 + clouds * 1.35 + (skin - 0.5) * (boarded * 0.5 + 0.6) + pores * 0.35 - 0.02)
        body = mix(body, mix(PEBBLE, LIME, pores * -9.0 + 4.3) * (skin + 0.3), bare * 0.85)
        crack = cracks(at, 1.4, 0.003, cracking)

    with frame("Weather"):
        from_joint = runs(cast, 0.11, 0.5 - panel.up / tall, broad * 1.5 + (weathering - 0.85)) * (1 - paved)
        from_tie = saturate(1.0 - aside / (skin * 0.05 + below * 0.02) - below * (dice.y * 1.5 + 0.6)) * tied
        stain = (from_joint * 1.5 + from_tie * 1.8 + saturate(broad * 5.0 - 2.2)) * saturate(clouds * 3.0 + skin - 1.4)
        body = mix(body, LIME, remap(panel.edge(), 0.05, 0.0) * saturate(clouds * 6.0 - 2.8) * 0.6)
        dark = saturate(pit * 0.72 + seam * (paved * 0.3 + 0.5) + hole * (below * -0.3 + 0.9) + crack.line * 0.7)
        body = blend("MULTIPLY", body, RUN_OFF, (stain + crack.stain * 0.5) * weathering * 1.1) * (1 - dark)
    return Channels(body, saturate(clouds * 0.4 + bare * 0.2 + dark * 0.3 + paved * 0.15 + 0.5), height=height)
