"""Planks."""

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, blend, floor, fract, frame, maximum, mix, norm, pingpong, remap, saturate, vec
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
        fibres = at.flattened().noise(0.011, detail=1, roughness=0.9, stretch=(0.035, 1.0, 1.0), lacunarity=3.7)
        at_end = remap(pingpong(plank.run, 0.5) * plank_length, 0.25, 0.0)
        split = saturate(fibres * -14.0 + (at_end * 1.6 + 1.5) * weathering + 3.95)
        seam = saturate(plank.edge * -290.0 + fibres * 1.45 + gap * 145.0) * is_planked
        # Only the long joints are sunk, since the height is worked out three times, and the ends cost the most.
        groove = saturate(pingpong(plank.rise, 0.5) * (plank_width * -290.0) + (gap * 145.0 + 0.7))
        height = (fibres - 0.5) * (weathering * 0.004 + 0.0004) + groove * (is_planked * -0.008)

    with frame("Knots"):
        spacing = at.fit(KNOT_SPACING)
        along = at.uv.x / spacing + dice.x
        branch = at.random(at.wrap(floor(along), spacing), floor(dice.z * 9999.0))
        radius = (branch.x * branch.x * 0.017 + 0.007) * (branch.z < knots * 0.8) + 1e-5
        x, y = (fract(along) - branch.z * 0.3 - 0.38) * spacing, (plank.rise - branch.y * 0.8 - 0.1) * plank_width
        from_knot = norm(vec(x * 0.75, y)) / radius + fibres * 0.5
        knot = saturate((1.25 - from_knot) * 8.0)
        near_knot = saturate(1 - norm(vec(x * 0.45, y)) / (radius * 3.2))
        swirl = near_knot * near_knot

    with frame("Rings"):
        # A plank is a slice through a wandering cone of rings, which shows as arches along its middle.
        wander = board.noise(0.5, detail=1, roughness=0.22, stretch=(0.6, 1.0, 2.5), lacunarity=3.5)
        from_pith = norm(vec((plank.rise - dice.z * 0.9 - 0.05) * plank_width - y * swirl, wander * 0.13 - 0.015))
        years = (from_pith + swirl * 0.02 + fibres * 0.004) * (dice.y * 70.0 + 110.0)
        season = fract(mix(years, from_knot * 3.5, knot))
        late = season * season * season

    with frame("Colour"):
        bleach = board.noise(0.4, detail=2, roughness=0.85, stretch=(0.3, 1.0, 1.6), lacunarity=4.3)
        damp = at.noise(1.1, stretch=(1.0, 1.0, 0.3)) * 0.7 + bleach * 0.3
        grey = (bleach * 2.4 + damp * 2.4 + dice.y * 0.6 - plank.rise * 0.5 - 1.55 - swirl) * weathering * 1.3
        tone = blend("MULTIPLY", mix(wood, SILVER, grey), LATEWOOD, late * grain * (bleach * 6.0 - 1.6))
        tone = blend("MULTIPLY", tone, HEART, swirl * 1.1 + knot * 0.5 + saturate(dice.x * 2.0 - 1.5))
        rotted = remap(plank.edge, 0.035, 0.0) * 0.5 + at_end * at_end * 0.5 + saturate(2.4 - damp * 5.0) * 0.9
        tone = tone * (dice.x * 0.35 + fibres * 1.3 + bleach * 0.7 - knot * 0.42 - rotted * weathering - 0.12)
        bark_ring = saturate(1 - abs(from_knot - 1.2) * 5.0) * branch.x

    with frame("Nails"):
        aside = pingpong(at.uv.x + dice.y * 0.025 + plank.rise * (dice.x * 0.03), at.fit(STUD_SPACING) * 0.5)
        from_nail = vec(aside, (pingpong(plank.rise + dice.z * 0.08, 0.5) - 0.24) * plank_width)
        nailed = nails * is_planked
        head = saturate(4.0 - norm(from_nail) * 800.0) * saturate(nailed * 4.0)
        iron_stain = saturate(fibres * 2.0 - norm(from_nail * (32.0, 55.0, 0.0))) * nailed * (weathering + 0.2)
    return Channels(
        mix(mix(tone, NAIL, head + iron_stain), GAP, maximum(seam, maximum(split, bark_ring) * 0.85)),
        weathering * 0.25 + fibres * 0.2 - knot * 0.15 + 0.5,
        height=height,
    )
