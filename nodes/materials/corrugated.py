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

ZINC, WHITE_RUST, SHADOW = linear("#9a9fa1"), linear("#b9bab4"), linear("#24211f")
RIBS = 9  # To a sheet. Every third is fixed.


@material(lie="roof", tile=("sheet_length", 2), needs="wrap", wear=("rusting", "dents", "weathering"))
def corrugated(
    at: Site,
    rib_spacing: Float = length(0.076, 0.02, 0.4, "Distance from one crest to the next"),
    rib_depth: Float = length(0.018, 0.0, 0.08, "Height of a crest above a trough"),
    sheet_length: Float = length(2.0, 0.5, 12.0, "Distance from one lap to the next, down the ribs"),
    paint: Color = color("#7a3b30", "Colour of the painted sheets"),
    painted: Float = amount(0.0, "Share of the sheets that are painted; the others are galvanised"),
    rusting: Float = amount(0.5, "Rust along the laps, and runs from the fixings"),
    dents: Float = amount(0.5, "Buckles, and sheets that hang askew"),
    weathering: Float = amount(0.6, "Dull zinc, faded paint and dirt in the troughs"),
) -> Channels:
    """Overlapping sheets whose ribs run down any wall or roof, with rows of fixings and rust that runs from them."""
    with frame("Sheets"):
        width, tall = at.fit(rib_spacing * RIBS), at.fit(sheet_length)
        across = at.uv.x / width
        column = at.wrap(floor(across), width)
        side = fract(across)
        rib = cos(side * (RIBS * tau) - 0.9)
        # Seen from above or below, a sheet's end is wavy.
        up = (at.uv.y + rib * (rib_depth * 0.35)) / tall + at.random(column, -1.0).x * (dents * 0.09)
        rise = fract(up)
        dice = at.random(column, at.wrap(floor(up), tall))
        sheet = at.flattened().moved(dice * 9.0)
        height = rib * (rib_depth * 0.5) + (at.noise(0.3) - 0.5) * (dents * 0.035)

    with frame("Fixings"):
        rows = rise * maximum(math("ROUND", tall / 0.95), 1.0) - 0.06
        bays = side * (RIBS / 3) - 0.048
        aside, below = pingpong(bays, 0.5) * (width * 3 / RIBS), fract(-rows)
        from_head = norm(vec(aside, pingpong(rows, 0.5) * 0.95))
        head = saturate(2.2 - from_head * 190.0)

    with frame("Rust"):
        nail = at.random(floor(bays + 0.5) + floor(dice.x * 999.0), floor(-rows))
        stains = sheet.noise(0.3, detail=3, roughness=0.85, stretch=(1.0, 1.0, 0.16), lacunarity=3.1)
        mottle = at.noise(0.07, detail=2, roughness=0.9, lacunarity=2.7)
        rust = rusted(at, stains * 2.0 - 0.65)
        run = saturate(1 - aside / (stains * 0.05 + below * 0.012) - below / (nail.x * nail.x * 0.9 + 0.14))
        run = maximum(run, saturate(1.3 - from_head * 45.0)) * saturate(rusting * 2.5)
        laps = remap(rise * tall, 0.55, 0.0) ** 2 * 0.2 + remap(side, 0.16, 0.0) * 0.06 + remap(rise, 0.8, 1.0) * 0.06
        decay = stains * 0.7 + mottle * 0.3 + rust.grain * 0.22 + laps + run * 0.2 + dice.y**2 * 0.16 + rib * 0.012
        decay = decay + (rusting * 0.68 - 1.07)
        eaten = saturate(decay * 24.0)

    with frame("Colour"):
        coated = (dice.z < painted) * saturate(decay * -40.0 - 1.0)
        dull = saturate(stains * 5.0 + mottle * 6.0 + rust.grain * 4.0 + dice.x - 7.3) * weathering
        tone = mix(mix(ZINC, paint, coated), WHITE_RUST, dull * (0.6 - coated * 0.4))
        tone = tone * ((dice.x * -0.55 + rust.grain * 0.5 + mottle * 0.7 + rib * 0.13 - 0.5) * weathering + 1.0)
        tone = blend("MULTIPLY", tone, RUN_OFF, maximum(saturate(decay * 7.0 + 0.85), run * 1.6))
        tone = mix(tone, rust.color * (rib * 0.12 + 1.0), maximum(eaten, run * run))
        tone = mix(tone, ZINC, head * (below > 0.5) * (1 - nail.x * rusting))
        # A bump casts no shadow, so those of the laps and the fixings are painted.
        gap = maximum(remap((1 - rise) * tall / (dice.z * 0.03 + 0.012), 1.0, 0.4), remap(side, 0.985, 0.993))
        shade = maximum(gap * 0.9, saturate(2.3 - from_head * 130.0) * (1 - head) * 0.7)
    return Channels(
        mix(tone, SHADOW, shade),
        mix(dull * 0.22 + dice.y * 0.1 + 0.36, 0.88, maximum(eaten, shade)),
        saturate(0.9 - dull * 0.6 - coated - eaten - shade - run),
        height,
    )
