"""Planks."""

from ...core.parameters import amount, color, length, linear
from ..graph import (
    Color,
    Float,
    atan2,
    blend,
    floor,
    fract,
    frame,
    maximum,
    minimum,
    mix,
    norm,
    pingpong,
    remap,
    saturate,
    sin,
    vec,
)
from ..patterns.courses import courses
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

SILVER, GAP, NAIL = linear("#8f8b84"), linear("#26211d"), linear("#382c27")
LATEWOOD, HEART = linear("#a38c78"), linear("#b89a7e")  # Both multiply the wood.
KNOT_SPACING, STUD_SPACING = 0.45, 0.6  # Metres.


@material(widest=4.0, tile=("plank_width", 20), needs="wrap", wear=("weathering",))
def timber(
    at: Site,
    wood: Color = color("#846a4d", "Colour of the wood"),
    plank_width: Float = length(0.2, 0.03, 2.0, "Width of a plank"),
    plank_length: Float = length(2.4, 0.3, 20.0, "Average length of a plank"),
    gap: Float = length(0.006, 0.0, 0.04, "Gap between planks; 0 for a solid beam"),
    grain: Float = amount(0.6, "How strongly the growth rings show"),
    weathering: Float = amount(0.45, "Silvering, and splits along the grain"),
    knots: Float = amount(0.55, "Knots, which the grain flows around"),
    nails: Float = amount(1.0, "Nails and their stains, where there is a gap between planks"),
) -> Channels:
    """Sawn planks that run level, each with its own grain and knots, nailed, silvered and split by the weather."""
    plank = courses(at, plank_width, plank_length)
    dice, is_planked = plank.random, saturate(gap * 1000.0)
    board = at.flattened().moved(dice * 7.0)
    with frame("Relief"):
        fibres = at.flattened().noise(0.009, detail=1, roughness=0.9, stretch=(0.04, 1.0, 1.0), lacunarity=3.1)
        # Only the long joints are sunk, since the height is worked out three times, and the ends cost the most.
        inward = pingpong(plank.rise, 0.5)
        groove = saturate(inward * (plank_width * -200.0) + (gap * 100.0 + 1.0))
        cupped = (inward * (inward - 1.0) + 1 / 6) * (is_planked * 8.0)
        height = (fibres + cupped - 0.5) * (weathering * 0.0026 + 0.0004) + groove * (is_planked * -0.006)

    with frame("Knots"):
        spacing = at.fit(KNOT_SPACING)
        along = at.uv.x / spacing + dice.x
        branch = at.random(at.wrap(floor(along), spacing), floor(dice.z * 9999.0))
        radius = (branch.x * branch.x * 0.017 + 0.007) * (branch.z < knots * 0.8) + 1e-5
        x, y = (fract(along) - branch.z * 0.3 - 0.38) * spacing, (plank.rise - branch.y * 0.8 - 0.1) * plank_width
        grit = at.noise(0.004, detail=1, roughness=0.8, stretch=(0.16, 0.16, 1.0))
        from_knot = norm(vec(x * 0.75, y)) / radius + grit * 0.5 + 0.1
        knot = saturate((1.35 - from_knot) * 12.0)
        near_knot = saturate(1 - norm(vec(x * 0.4, y)) / (radius * 3.4))
        swirl = near_knot * near_knot
        # A knot dries faster than the plank, and cracks from its heart.
        star = (
            saturate(1.5 - from_knot - pingpong(atan2(y, x) * 0.477 + branch.y + grit * 0.3, 0.5) * from_knot * 9.0)
            * 1.5
        )

    with frame("Rings"):
        # A plank is a slice through a wandering cone of rings, which shows as arches along its middle.
        wander = board.noise(0.5, detail=1, roughness=0.2, stretch=(0.5, 1.0, 2.5), lacunarity=3.5)
        from_pith = norm(vec((plank.rise - dice.z * 1.3 + 0.15) * plank_width - y * swirl, wander * 0.13 - 0.015))
        years = (from_pith + swirl * 0.02 + fibres * 0.0035 + grit * 0.002) * (dice.y * 70.0 + 70.0)
        season = fract(mix(years + sin(years * 0.9) * 0.7, from_knot * 3.5, knot))
        late = season * season * season

    with frame("Splits"):
        at_end = remap(pingpong(plank.run, 0.5) * plank_length, 0.3, 0.0)
        # Checks are the contours of a long, thin noise. They open at the ends of a plank, and taper away.
        strain = board.noise(0.05, stretch=(0.03, 1.0, 1.0))
        bleach = board.noise(0.4, detail=3, roughness=0.85, stretch=(0.35, 1.0, 1.8), lacunarity=3.1)
        opened = (wander * -9.0 + at_end * 3.0 + bleach * 3.0 + 3.7) * weathering
        check = saturate(minimum(opened, 1.0) * 2.5 - abs(strain + fibres * 0.08 + grit * 0.03 - 0.555) * 400.0)
        split = maximum(check, saturate(fibres * -22.0 + grit * -5.0 + (at_end + 2.2) * weathering + 8.3) * 0.9)
        seam = (
            saturate(
                plank.edge * -400.0 + (wander * 9.0 + fibres * 3.0 - 5.6) * (weathering + 0.2) + (gap * 200.0 + 0.4)
            )
            * is_planked
        )

    with frame("Colour"):
        damp = at.noise(1.1, stretch=(1.0, 1.0, 0.3)) * 0.7 + bleach * 0.3
        grey = (
            (bleach * 3.0 + damp * 2.0 + fibres * 2.4 + dice.y * 0.9 - plank.rise * 0.6 - 2.88 - swirl)
            * weathering
            * 1.4
        )
        tone = blend("MULTIPLY", mix(wood, SILVER, grey), LATEWOOD, late * grain * (bleach * 4.0 + grit * 3.0 - 2.2))
        tone = blend("MULTIPLY", tone, HEART, swirl * 0.8 + knot * 0.3 + saturate(dice.x * 2.0 - 1.5))
        rotted = remap(plank.edge, 0.04, 0.0) * bleach + at_end * at_end * 0.5 + saturate(2.4 - damp * 5.0) * 0.9
        light = (
            dice.x * 0.4 + fibres * 1.3 + bleach * 0.9 - knot * 0.35 + (grit * 3.6 - rotted - 1.8) * weathering - 0.22
        )
        tone = tone * maximum(light, 0.2)
        bark_ring = saturate(1.3 - abs(from_knot - 1.3) * 7.0) * (branch.x + y * 30.0)

    with frame("Nails"):
        aside = pingpong(at.uv.x + dice.y * 0.025 + plank.rise * (dice.x * 0.03), at.fit(STUD_SPACING) * 0.5)
        over = (fract(plank.rise * 2.0 + dice.z * 0.2) - 0.62) * (plank_width * 0.5)
        from_nail, nailed = norm(vec(aside, over)), nails * is_planked
        # A head is sunk in a dark dent, and its rust bleeds down the board.
        dent = saturate(from_nail * -1200.0 + grit * 4.0 + 5.5) * saturate(nailed * 4.0)
        bled = (
            saturate(fibres + grit - norm(vec(aside * 70.0, maximum(over * 70.0, over * -17.0))))
            * nailed
            * (weathering + 0.4)
        )
        tone = mix(tone, Color.of(NAIL) * remap(from_nail + over * 0.4, 0.004, 0.003, 0.4, 2.2), dent + bled)
    return Channels(
        mix(tone, GAP, maximum(seam, maximum(maximum(split, star), bark_ring) * 0.9)),
        weathering * 0.25 + fibres * 0.2 - knot * 0.15 + 0.5,
        height=height,
    )
