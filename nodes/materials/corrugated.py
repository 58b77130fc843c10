"""Corrugated iron."""

from math import tau

from ...core.parameters import amount, color, length, linear
from ..graph import (
    Color,
    Float,
    blend,
    cos,
    floor,
    fract,
    frame,
    math,
    maximum,
    mix,
    norm,
    pingpong,
    remap,
    saturate,
    vec,
)
from ..patterns.corrosion import RUN_OFF, rusted
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

ZINC, WHITE_RUST, SHADOW = linear("#a3a9ac"), linear("#b9bab4"), linear("#24211f")
RIBS = 9  # To a sheet. Every third is fixed.


@material(lie="roof", tile=("sheet_length", 2), needs="wrap", wear=("rusting", "dents", "weathering"))
def corrugated(
    at: Site,
    rib_spacing: Float = length(0.076, 0.02, 0.4, "Distance from one crest to the next"),
    rib_depth: Float = length(0.018, 0.0, 0.08, "Height of a crest above a trough"),
    sheet_length: Float = length(2.0, 0.5, 12.0, "Distance from one lap to the next, down the ribs"),
    paint: Color = color("#7a3b30", "Colour of the painted sheets"),
    painted: Float = amount(0.0, "Share of the sheets that are painted; the others are galvanised"),
    rusting: Float = amount(0.54, "Rust along the laps, and runs from the fixings"),
    dents: Float = amount(0.5, "Buckles, and sheets that hang askew"),
    weathering: Float = amount(0.6, "Dull zinc, faded paint and dirt in the troughs"),
) -> Channels:
    """Overlapping sheets whose ribs run down any wall or roof, with rows of fixings and rust that runs from them."""
    with frame("Sheets"):
        width, tall = at.fit(rib_spacing * RIBS), at.fit(sheet_length)
        across = at.uv.x / width
        column = at.wrap(floor(across), width)
        side = fract(across)
        # A blow flattens the ribs, and pushes them aside.
        buckle = at.noise(0.42, detail=1, roughness=0.35, lacunarity=2.8)
        blow = maximum(buckle - 0.61, 0.0) * dents
        rib = cos(side * (RIBS * tau) + blow * 11.0 - 0.9)
        # Seen from above or below, a sheet's end is wavy.
        up = (at.uv.y + rib * (rib_depth * 0.45)) / tall + (at.random(column, -1.0).x + side * 0.1) * (dents * 0.14)
        rise = fract(up)
        dice = at.random(column, at.wrap(floor(up), tall))
        sheet = at.flattened().moved(dice * 9.0)
        height = rib * (rib_depth * 0.5) + (buckle - 0.5) * (dents * 0.03) - blow * 0.2

    with frame("Fixings"):
        rows = rise * maximum(math("ROUND", tall / 0.95), 1.0) - 0.06
        bays = side * (RIBS / 3) - 0.048
        aside, below = pingpong(bays, 0.5) * (width * 3 / RIBS), fract(-rows)
        from_head = norm(vec(aside, pingpong(rows, 0.5) * 0.95))
        head = saturate(4.0 - from_head * 330.0)

    with frame("Rust"):
        nail = at.random(floor(bays + 0.5) + floor(dice.x * 999.0), floor(-rows))
        stains = sheet.noise(0.3, detail=3, roughness=0.85, stretch=(1.0, 1.0, 0.16), lacunarity=3.1)
        mottle = at.noise(0.07, detail=2, roughness=0.9, lacunarity=2.7)
        rust = rusted(at, stains * 1.6 + mottle * 1.4 - 1.0)
        run = saturate(1 - aside / (stains * 0.05 + below * 0.012) - below / (nail.x * nail.x * 0.9 + 0.14))
        run = maximum(run, saturate(1.3 - from_head * 45.0)) * saturate(rusting * 2.5)
        laps = remap(rise * tall, 0.55, 0.0) ** 2 * 0.2 + remap(side, 0.16, 0.0) * 0.06 + remap(rise, 0.8, 1.0) * 0.06
        decay = stains * 0.7 + mottle * 0.3 + rust.grain * 0.3 + laps + run * 0.2 + dice.y**2 * 0.16 + rib * 0.012
        decay = decay + (rusting * 0.68 - 1.1)
        eaten = saturate(decay * 45.0)

    with frame("Colour"):
        coated = (dice.z < painted) * saturate(decay * -40.0 - 1.0)
        dull = saturate(stains * 5.0 + mottle * 6.0 + rust.grain * 4.0 + dice.x - 7.3) * weathering
        tone = mix(mix(ZINC, paint, coated), WHITE_RUST, dull * (0.6 - coated * 0.4))
        tone = tone * (
            (dice.x * -0.55 + rust.grain * 0.6 + stains * 0.9 + mottle * 0.4 + rib * 0.2 - 0.82) * weathering + 1.0
        )
        tone = blend("MULTIPLY", tone, RUN_OFF, maximum(saturate(decay * 6.0 + 0.75), run * 1.6))
        tone = mix(tone, rust.color * (rib * 0.12 + rust.ledge * 3.0 + 1.1), maximum(eaten, run * run))
        tone = mix(tone, ZINC, head * (below > 0.5) * (1 - nail.x * rusting))
        # A bump casts no shadow, so those of the laps and the fixings are painted.
        lifted = saturate(buckle * 4.0 + dice.z - 2.1) * dents
        gap = maximum((1 - rise) * tall < lifted * 0.035 + 0.009, (1 - side) * width < lifted * 0.022 + 0.005)
        cut_edge = maximum(rise * tall < 0.004, side * width < 0.003)
        tone = mix(tone, WHITE_RUST, cut_edge * (mottle - eaten * 0.3)) * remap((1 - rise) * tall, 0.09, 0.0, 1.0, 0.6)
        shade = maximum(gap * 0.9, saturate(4.0 - from_head * 220.0) * (1 - head) * (0.85 - (below > 0.5) * 0.4))
    return Channels(
        mix(tone, SHADOW, shade),
        mix(dull * 0.25 + dice.y * 0.1 + 0.33, 0.88, maximum(eaten, shade)),
        saturate(0.9 - dull * 0.6 - coated - eaten - shade - run),
        height,
    )
