"""Cast concrete."""

from ...core.parameters import amount, color, integer, length, linear
from ..graph import Color, Float, blend, fract, frame, math, maximum, mix, norm, pingpong, remap, saturate, vec
from ..patterns import bonds
from ..patterns.cells import cells
from ..patterns.streaks import runs
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

RUN_OFF, LIME, PEBBLE = linear("#77736a"), linear("#c4c1b8"), linear("#6f6a61")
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
        skin = cast.noise(0.13, detail=2, roughness=0.55, stretch=grain, lacunarity=3.4)
        # A seam is tight for most of its length, and chipped in places.
        seam = remap(panel.edge() - maximum(skin * 0.12 - 0.066, paved * 0.003), 0.005, 0.001)
        # Three ties along each of two rows.
        aside, below = pingpong(panel.along, wide / 6), fract(panel.up * (-2.0 / tall) + 0.5)
        tie = norm(vec(aside, pingpong(below, 0.5) * (tall * 0.5), 1 - tied)) + skin * 0.016
        hole = remap(tie, 0.031, 0.021)
        tilt = panel.up * (dice.x - 0.5) * (boarded * 0.03 + paved * 0.008)
        height = skin * (boarded * 0.003 + 0.0042) + tilt + (seam * 0.45 + hole) * -0.01 - 0.002

    with frame("Cement"):
        clouds = cast.noise(0.7, detail=4, roughness=0.72, lacunarity=2.5)
        broad = at.noise(2.6, detail=1, roughness=0.5, stretch=(1.0, 1.0, 0.5), lacunarity=3.7)
        sand = at.noise(0.0055, detail=1, roughness=0.8, lacunarity=2.3)
        # The form's grain is printed on the face, and each pour has left a paler line along its top.
        printed = cast.noise(0.035, detail=1, roughness=0.9, stretch=(0.05, 0.05, 1.0), lacunarity=3.1) - 0.5
        pour = fract(at.uv.y * (1 / at.fit(0.8)) + broad * 1.3 + clouds * 0.22) - 0.5
        formed = (printed * (boarded * 0.5 + 0.55) + pour * 0.2) * (1 - paved)
        laitance = remap(clouds + sand * 0.1, 0.6, 0.61) * 0.15
        body = cement * (dice.x * 0.3 + clouds * 1.5 + skin * 0.6 + sand * 1.3 + formed + laitance - 0.87)

    with frame("Voids"):
        # Each cell is a stone where the mix was starved of cement, and elsewhere it may hold a blowhole.
        cell = cells(at, 0.016, uv=vec(0.009, -0.007) * sand + at.uv)
        luck, roofed = cell.random, saturate(cell.offset.y * -3.0 + 0.6)
        bubble = saturate(
            luck.x**14 * 0.24 + luck.y * 0.14 + clouds * -1.1 + pour * 0.18 + (blowholes * 0.25 + 0.35)
        ) * saturate(blowholes * 9.0)
        pit = saturate((bubble - cell.reach) * 14.0) * (roofed * 0.5 + 0.35)
        worn = remap(panel.bed, 0.16, 0.0) * 0.1 - clouds - skin * 0.3 + luck.z * 0.015 + (aggregate * 0.3 + 0.415)
        bare = saturate(worn * 90.0) * saturate(aggregate * 9.0)
        between = saturate(cell.reach * 7.0 + luck.x * -2.5 - 2.0) * (
            saturate(worn * 18.0) * (0.6 - paved * 0.45) + 0.2
        )
        stones = mix(PEBBLE, LIME, luck.y * luck.y) * ((cell.offset.y * -0.9 + sand + 0.45) * (1 - between))
        body = mix(body, stones, bare)
        net = cells(at, 1.4, uv=vec(0.06, -0.05) * skin + vec(0.2, 0.3) * clouds + at.uv)
        crack = saturate(saturate(broad * 6.0 + (cracking * 3.0 - 3.7)) * 1.4 - net.edge * 500.0) * saturate(
            cracking * 20.0
        )

    with frame("Weather"):
        wandering = at.moved(vec(0.03, 0.03) * skin + dice * 6.0)
        from_joint = runs(wandering, 0.13, 0.5 - panel.up / tall, broad * 1.7 + (weathering - 0.8)) * (1 - paved)
        dribble = abs(aside + (skin - 0.5) * below * 0.09)
        from_tie = saturate(1.2 - dribble / (below * 0.03 + 0.016) - below * (broad * 7.0 - 2.5) ** 2) * tied
        stain = (from_joint * 1.5 + from_tie * 1.3 + saturate(broad * 5.0 - 2.2)) * saturate(
            clouds * 3.0 + sand * 2.5 - 2.05
        )
        body = blend("MULTIPLY", body, RUN_OFF, stain * weathering * 1.1)
        # Where most water comes through, it leaves a crust of lime.
        body = mix(body, LIME, saturate(from_joint * 2.5 + sand * 4.0 - clouds * 9.0 + 0.4) * weathering * 1.2)
        bore = remap(tie, 0.018, 0.016) * 0.5 + saturate(hole * 5.0) * (below * 0.45 + 0.2)
        dark = saturate(pit + seam * (paved * 0.3 + 0.45) + bore + crack * 0.7) * 0.92
    roughness = saturate(clouds * 0.4 + bare * 0.2 + dark * 0.3 + paved * 0.15 + 0.5)
    return Channels(body * (1 - dark), roughness, height=height)
