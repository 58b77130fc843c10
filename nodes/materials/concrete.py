"""Cast concrete."""

from ...core.parameters import amount, color, integer, length, linear
from ..graph import Color, Float, blend, dot, fract, frame, math, mix, norm, pingpong, remap, saturate, vec
from ..patterns import bonds
from ..patterns.cracks import cracks
from ..patterns.streaks import runs
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

RUN_OFF, LIME, PEBBLE = linear("#7b766d"), linear("#c4c1b8"), linear("#857764")
BOARDS = 8  # To a panel.


@material(tile=("panel_height", 4), needs="wrap", wear=("aggregate", "cracking", "weathering"))
def concrete(
    at: Site,
    finish: Float = integer(1, 1, 3, "1 panels with tie holes, 2 board-marked, 3 pavement slabs"),
    panel_height: Float = length(1.2, 0.2, 4.0, "Height of a panel, of eight boards, or the width of a slab"),
    panel_length: Float = length(1.8, 0.2, 8.0, "Length of a panel, a board or a slab"),
    cement: Color = color("#9b9891", "Colour of the concrete"),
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
        skin = cast.noise(
            0.16,
            detail=2,
            roughness=0.5,
            stretch=vec(1.0, 1.0, 8.0) * vec(-0.7, -0.7, 1.0) * boarded + 1.0,
            lacunarity=3.2,
        )
        pores = at.noise(0.013, detail=1, roughness=0.6, lacunarity=2.4)
        pit = saturate((pores + skin * 0.3 + (blowholes * 0.1 - 0.915)) * 25.0) * saturate(blowholes * 9.0)
        seam = remap(bonds.edge_of(panel) + skin * 0.014 + pores * 0.004 - paved * 0.003, 0.0145, 0.0105)
        # Three ties along each of two rows.
        aside, below = pingpong(panel.offset.x, wide / 6), fract(panel.offset.y / tall * -2.0 + 0.5)
        tie = norm(vec(aside, pingpong(below, 0.5) * tall * 0.5)) + (1 - tied)
        hole = remap(tie + pores * 0.004, 0.023, 0.015)
        tilt = dot(panel.offset, dice - 0.5) * (boarded * 0.02 + paved * 0.008) + dice.z * 0.002
        height = (
            skin * (boarded * 0.003 + 0.0013)
            + pores * (paved * 0.0008 + 0.0003)
            + tilt
            + (pit * 0.2 + seam * 0.35 + hole) * -0.01
            - 0.002
        )

    with frame("Cement"):
        clouds = cast.noise(0.75, detail=4, roughness=0.72, lacunarity=2.4)
        broad = at.noise(3.1, detail=2, roughness=0.7, stretch=(1.0, 1.0, 0.5), lacunarity=2.7)
        sand = at.noise(0.0045)
        bare = saturate(
            (clouds * -1.0 + skin * -0.25 + remap(panel.sides.y, 0.1, 0.0) * 0.08 + (aggregate * 0.3 + 0.42)) * 14.0
        ) * saturate(aggregate * 9.0)
        stones = saturate(pores * -14.0 + 6.6)
        body = cement * (
            dice.x * 0.26 + clouds * 1.0 + skin * (boarded * 0.5 + 0.25) + sand * 0.3 + pores * 0.2 + boarded * -0.25
        )
        body = mix(body, mix(PEBBLE, LIME, skin * 9.0 - 4.3) * (stones * 0.8 + 0.35), bare * 0.8)
        crack = cracks(at, 1.7, 0.003, cracking)

    with frame("Weather"):
        from_joint = runs(cast, 0.16, 0.5 - panel.offset.y / tall, broad * 2.4 + (weathering - 1.15))
        from_tie = saturate(1.0 - aside / (skin * 0.05 + below * 0.02) - below * (dice.y * 1.5 + 0.6)) * tied
        stain = (
            (
                from_joint * (1 - paved) * 1.1
                + from_tie * clouds * 2.2
                + saturate(broad * 4.0 + clouds * 2.0 - 3.0)
                + crack.stain * 0.5
            )
            * weathering
            * 1.5
        )
        body = mix(body, LIME, remap(bonds.edge_of(panel), 0.05, 0.0) * saturate(clouds * 6.0 - 2.8) * 0.6)
        dark = saturate(pit * 0.7 + seam * (paved * 0.3 + 0.5) + hole * 0.8 + crack.line * 0.7)
        body = blend("MULTIPLY", body, RUN_OFF, stain) * (1 - dark)
    return Channels(body, saturate(clouds * 0.4 + bare * 0.2 + dark * 0.3 + paved * 0.15 + 0.5), height=height)
