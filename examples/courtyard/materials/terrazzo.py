"""A pack's material is one file, with a function of the same name."""

from scaena.authoring import (
    Channels,
    Color,
    Float,
    Site,
    amount,
    cells,
    color,
    length,
    material,
    minimum,
    mix,
    pingpong,
    ramp,
    remap,
)

MARBLES = {0.0: "#e6e0d3", 0.3: "#9c5a45", 0.48: "#c79f66", 0.64: "#33363a", 0.78: "#6f7f70", 0.9: "#b9b4ad"}


@material(lie="ground", tile=("panel_size", 2))
def terrazzo(
    at: Site,
    cement: Color = color("#c4b6a0", "Colour of the binder"),
    chip_size: Float = length(0.045, 0.005, 0.3, "Width of a large chip"),
    chips: Float = amount(0.7, "Share of the floor that large chips cover"),
    panel_size: Float = length(1.2, 0.2, 10.0, "Distance between the brass strips"),
    brass: Color = color("#d9b36a", "Colour of the strips"),
    wear: Float = amount(0.4, "Dull, dirty stretches"),
) -> Channels:
    """Marble chips in polished cement, cast in panels between brass strips."""
    chip, grit = cells(at, chip_size), cells(at, chip_size * 0.22)
    is_chip = remap(chip.edge / chip_size - chip.random.y * 0.14, 0.04, 0.06) * (chip.random.z < chips)
    binder = mix(cement, ramp(grit.random.x, MARBLES, "CONSTANT"), (grit.reach < grit.random.y * 0.5) * 0.8)
    stone = mix(binder, ramp(chip.random.x, MARBLES, "CONSTANT") * (at.noise(0.012) * 0.6 + 0.7), is_chip)

    half = at.fit(panel_size) * 0.5
    to_strip = minimum(pingpong(at.uv.x, half), pingpong(at.uv.y, half))
    is_strip = to_strip < 0.004
    dull = remap(at.noise(1.3, detail=4, roughness=0.7) + remap(to_strip, 0.08, 0.0) * 0.12, 0.42, 0.72) * wear
    return Channels(
        mix(stone, brass, is_strip) * (1 - dull * 0.45),
        roughness=0.24 - is_chip * 0.1 + dull * 0.55,
        metallic=is_strip,
    )
