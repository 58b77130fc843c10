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
from ..patterns.cells import cells
from ..patterns.corrosion import RUN_OFF, rusted
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

ZINC, WHITE_RUST, SHADOW = linear("#979d9f"), linear("#b4b4ac"), linear("#1c1a18")
BLUSH = linear("#75543f")  # Where the zinc has worn thin.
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
        blow = maximum(buckle - 0.58, 0.0) * dents
        rib = cos(side * (RIBS * tau) + blow * 14.0 - 0.9)
        # Seen from above or below, a sheet's end is wavy.
        up = (at.uv.y + rib * (rib_depth * 0.45)) / tall + (at.random(column, -1.0).x + side * 0.1) * (dents * 0.14)
        rise = fract(up)
        dice = at.random(column, at.wrap(floor(up), tall))
        sheet = at.flattened().moved(dice * 9.0)
        height = (rib - blow * rib * 6.0) * (rib_depth * 0.5) - blow * 0.3

    with frame("Fixings"):
        rows = rise * maximum(math("ROUND", tall / 0.95), 1.0) - 0.06
        bays = side * (RIBS / 3) - 0.048
        aside, below = pingpong(bays, 0.5) * (width * 3 / RIBS), fract(-rows)
        from_head = norm(vec(aside, pingpong(rows, 0.5) * 0.95))
        head = saturate(7.0 - from_head * 520.0)

    with frame("Rust"):
        nail = at.random(floor(bays + 0.5) + floor(dice.x * 999.0), floor(-rows))
        stains = sheet.noise(0.2, detail=3, roughness=0.9, stretch=(1.0, 1.0, 0.09), lacunarity=3.1)
        mottle = sheet.noise(0.3, detail=3, roughness=0.85, stretch=(0.7, 1.0, 1.2), lacunarity=3.2)
        laps = remap(rise * tall, 0.5, 0.0) ** 2 * 0.2 + remap(side, 0.12, 0.0) * 0.06 + remap(rise, 0.8, 1.0) * 0.04
        decay = stains * 0.5 + mottle * 0.55 + laps + dice.y * dice.y * 0.17 + rib * 0.018 + (rusting * 0.68 - 1.02)
        rust = rusted(at, decay * 1.5 + mottle * 2.6 - 0.6)
        run = saturate(1.1 - aside / (stains * 0.05 - 0.01) * 0.7 - below / (nail.x * 0.8 + 0.08)) * (stains + 0.4)
        run = maximum(run, saturate(mottle * 3.0 - from_head * 55.0)) * saturate(rusting * 2.5)
        # Rust comes as a brown blush, then as pinpoints, which crowd together into scale.
        blush = saturate(decay * 7.0 + rust.grain * 1.4 - 0.05)
        eaten = saturate((decay + rust.grain * 0.42 + run * 0.1) * 48.0 - 11.0)
        hole = saturate((decay + rust.grain * 0.1 + mottle * 0.4) * 150.0 - 82.0)

    with frame("Colour"):
        coated = (dice.z < painted) * saturate(decay * -60.0 + rust.grain * -12.0 + 4.0)
        # Zinc freezes in crystals, each of which takes the light in its own way, until it chalks over.
        spangle = cells(at, 0.015).random.x
        dull = saturate(stains * -14.0 + mottle * 12.0 + rust.grain * 9.0 + dice.x * 2.0 - 4.3) * weathering
        tone = mix(
            mix(Color.of(ZINC) * (spangle * 0.5 + 0.68), paint, coated), WHITE_RUST, dull * (1.0 - coated * 0.75)
        )
        tone = tone * ((dice.x * -0.5 + rust.grain * 0.7 - stains * 1.1 + rib * 0.2 + 0.1) * weathering + 1.0)
        tone = mix(blend("MULTIPLY", tone, RUN_OFF, maximum(blush, run * 2.0)), BLUSH, blush * blush * 0.75)
        tone = mix(tone, rust.color * (rib * 0.1 + rust.ledge * 4.5 + 1.25), maximum(eaten, run * run))
        # A fixing is a washer, and on that a head that is lit from above.
        cap = mix(0.4, (below > 0.5) * 0.9 + 0.08, from_head < 0.007)
        tone = mix(tone, mix(ZINC, BLUSH, nail.y * rusting * 2.0) * cap, head)
        # A bump casts no shadow, so those of the laps and the fixings are painted. Rust frets the sheets' ends.
        lifted = saturate(buckle * 4.0 + dice.z - 2.2) * dents
        under, beside = (1 - rise) * tall - (mottle + rust.grain * 0.4) * 0.03, (1 - side) * width
        gap = maximum(saturate((lifted * 0.04 - under) * 260.0 - 4.2), saturate(lifted * 7.0 - beside * 220.0 + 1.2))
        cut_edge = maximum(rise * tall < 0.003, side * width < 0.003)
        tone = mix(tone, WHITE_RUST, cut_edge * (mottle - eaten * 0.35)) * remap(under, 0.04, -0.02, 1.0, 0.55)
        shade = maximum(gap * 0.92, saturate(6.0 - from_head * 330.0) * (1 - head) * (0.9 - (below > 0.5) * 0.6))
        shade = maximum(shade, hole)
    return Channels(
        mix(tone, SHADOW, shade),
        mix(dull * 0.3 + spangle * 0.12 + (weathering * 0.22 + 0.28), 0.9, maximum(blush, shade)),
        saturate(0.95 - weathering * 0.3 - dull * 0.7 - coated - blush - shade - run),
        height,
    )
