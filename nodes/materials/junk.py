"""Scrap metal, or a photograph of anything."""

from ...core.parameters import amount, color, image, length, linear
from ..graph import (
    Color,
    Float,
    blend,
    floor,
    fract,
    frame,
    luminance,
    maximum,
    minimum,
    mix,
    norm,
    pingpong,
    ramp,
    remap,
    saturate,
    smoothstep,
    sqrt,
    vec,
)
from ..patterns.corrosion import RUN_OFF, rusted
from ..patterns.flaking import flaking
from ..patterns.scratches import scratches
from ..surface.channels import Channels
from ..surface.definitions import Picture, material
from ..surface.site import Site

OTHER_PAINTS = {0.0: "#97948a", 0.28: "#70463c", 0.45: "#59624f", 0.6: "#8f8463", 0.74: "#6c7072"}
PRIMER = linear("#aaa290")
PATCH_SIZE = 0.42  # Metres from one bare patch to the next.


@material(widest=12.0, tile=("plate_size", 4), picture_size=2.0, wear=("rust", "dents"))
def junk(
    at: Site,
    paint: Color = color("#5d7073", "Colour of most of the paint"),
    plate_size: Float = length(0.95, 0.1, 10.0, "Height of a sheet of scrap"),
    rust: Float = amount(0.55, "How much of the paint has flaked off"),
    variety: Float = amount(0.55, "Share of sheets in other colours"),
    dents: Float = amount(0.5, "Buckles and corrugations"),
    photo: Picture = image("A photograph, in place of the scrap"),
    photo_relief: Float = length(0.012, 0.0, 0.2, "Height that the photograph's fine detail stands for"),
) -> Channels:
    """Rust, flaked paint and riveted scrap, or your photograph, undistorted on stretched copies."""
    with frame("Sheets"):
        # They hang in uneven columns, each of which laps at heights of its own, and none is quite square.
        wide, tall = at.fit(plate_size * 0.85), at.fit(plate_size * 1.15)
        across = at.uv.x / wide + at.wave(at.uv.x, wide * 2.7) * 0.22
        column, side = at.wrap(floor(across), wide), fract(across)
        hung = at.random(column, -1.0)
        level = at.uv.y / tall + hung.x + (hung.y - 0.5) * side * 0.16

        def ribbed(row: Float) -> Float:
            return fract(at.wrap(floor(row), tall) * 0.618 + hung.z) > 0.45

        # The height is worked out three times, so it knows only which sheets have ribs.
        buckle = at.noise(0.4, detail=1, roughness=0.25, lacunarity=2.9)
        rib = smoothstep(pingpong(side * (hung.y * 6.0 + 6.0) + buckle * 0.3, 0.5), 0.1, 0.5, 0.0, dents)
        scrap_height = (buckle - 0.5) * (dents * 0.09) + rib * ribbed(level) * 0.026
        # Seen from above or below, the end of a ribbed sheet is notched.
        up = level + rib * ribbed(level + 0.5) * 0.025 + buckle * 0.03 - 0.015
        dice, rise = at.random(column, at.wrap(floor(up), tall)), fract(up)
        above, under = rise * tall, (1 - rise) * tall
        from_nail = pingpong(side * 4.0 + dice.x * 0.3 + 0.35, 0.5) * (wide * 0.25)
        over_nail = pingpong(rise, 0.5) * tall - buckle * 0.1
        nail = norm(vec(from_nail, over_nail))

    with frame("Paint and rust"):
        sheet = at.moved(dice * 5.0)
        fading = sheet.noise(0.5, detail=2, roughness=1.0, stretch=(2.0, 2.0, 0.5), lacunarity=4.8)
        loss = remap(minimum(pingpong(side, 0.5) * wide, above * 0.5), 0.1, 0.0) * 0.13 + remap(nail, 0.05, 0.0) * 0.25
        flake = flaking(sheet, PATCH_SIZE, loss + dice.y * dice.y * 0.3 + fading * 0.5 + (rust * 0.72 - 0.31))
        iron = rusted(at, remap(flake.distance, 0.0, 0.04) * 0.5 + dice.z * 0.6 + 0.25)
        coat = mix(paint, ramp(fract(dice.x * 7.0), OTHER_PAINTS, "CONSTANT"), dice.x < variety)
        # On some sheets the paint peels from its primer, and on the others rust eats through it.
        peeled = saturate((flake.distance + dice.z * 0.06 + iron.grain * 0.02 - 0.03) * 900.0)
        coat = mix(coat, PRIMER, peeled * 0.5 + rib * 0.1) * (iron.grain * 0.7 + 0.6)
        stain = saturate(maximum(flake.distance * 12.0, -0.6) + fading * 3.6 - 0.95) * saturate(rust * 3.0)
        stain = stain * (1 - dice.z * 0.35)
        pinholes = saturate((stain * 0.17 - iron.grain + 0.29) * 40.0) * saturate(rust * 3.0)
        eaten = maximum(maximum(flake.gone, pinholes), scratches(sheet, 0.11, rust * 1.5))
        scrap = mix(blend("MULTIPLY", coat, RUN_OFF, stain * 1.3), iron.color * (iron.ledge * 2.6 + 1.05), eaten)

    with frame("Shadows"):
        # A bump casts none, so those of the laps, the nails and the holes are painted.
        lifted = maximum(buckle * 0.13 - 0.05, 0.009)
        lap = saturate(1.5 - minimum(under, side * (wide * 1.8)) / lifted)
        hole = saturate((flake.distance + iron.grain * 0.035) * 600.0 - 74.0)
        cut_edge = maximum(above < 0.004, side > 0.996) * 0.9
        head = saturate(2.2 - nail * 170.0) * ((nail < 0.006) * 1.5 - 0.8)
        lighting = (fading * -1.1 + cut_edge + head + 1.58) * (1 - maximum(lap * 0.8, hole))
        scrap = scrap * maximum(lighting, 0.12)

    with frame("Photograph"):
        detail = sqrt(luminance(photo.color)) - sqrt(luminance(photo.blurred))
    return Channels(
        mix(scrap, photo.color, photo.given),
        mix(mix(fading * 0.4 + 0.3, 0.88, eaten + stain * 0.6 + lap), saturate(0.72 - detail * 0.6), photo.given),
        height=mix(scrap_height, detail * photo_relief, photo.given),
    )
