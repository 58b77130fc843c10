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
    sqrt,
    vec,
)
from ..patterns.corrosion import RUN_OFF, rusted
from ..patterns.flaking import flaking
from ..patterns.streaks import runs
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
        across = at.uv.x / wide + at.wave(at.uv.x, wide * 2.7) * 0.22 + at.wave(at.uv.y, tall * 3.3) * 0.035
        column, side = at.wrap(floor(across), wide), fract(across)
        hung = at.random(column, -1.0)
        up = at.uv.y / tall + hung.x + (hung.y - 0.5) * side * 0.16
        dice, rise = at.random(column, at.wrap(floor(up), tall)), fract(up)
        edge = minimum(pingpong(side, 0.5) * wide, pingpong(rise, 0.5) * tall)
        rivet = saturate(1.0 - norm(vec(pingpong(at.uv.x, at.fit(0.13) * 0.5), (1 - rise) * tall - 0.07)) * 62.0)

    with frame("Relief"):
        sheet = at.moved(dice * 5.0)
        grain = at.noise(0.014)
        loss = remap(edge, 0.13, 0.0) * 0.13 + dice.y * 0.36 + rivet * 0.3 + grain * 0.16 + (rust * 0.72 - 0.26)
        flake = flaking(sheet, PATCH_SIZE, loss)
        iron = rusted(at, remap(flake.distance, 0.0, 0.05) * 0.6 + dice.z * 0.8 - 0.1)
        # The height is worked out three times, so it knows nothing of the sheets.
        buckle = at.noise(0.36, detail=1, roughness=0.3, lacunarity=2.9)
        scrap_height = (abs(buckle - 0.5) * 0.11 - 0.01) * dents + grain * (rust * 0.002)

    with frame("Paint and rust"):
        fading = at.noise(0.9, detail=3, roughness=0.8, lacunarity=3.2)
        coat = mix(paint, ramp(fract(dice.x * 7.0), OTHER_PAINTS, "CONSTANT"), dice.x < variety)
        coat = mix(coat, PRIMER, saturate(buckle * 1.2 - 0.55)) * (iron.grain * 0.5 + 0.75)
        stain = runs(sheet, 0.05, minimum((1 - rise) * 1.3, flake.distance * -12.0), 0.6)
        stain = maximum(stain, remap(flake.distance, -0.025, 0.0) * 0.6) * saturate(rust * 3.0)
        pinholes = saturate((stain * 0.14 - iron.grain - fading * 0.3 + rust * 0.15 + 0.35) * 25.0) * saturate(
            rust * 3.0
        )
        # Pressed ribs are painted, and so are the shadows of the laps and the rivets, which a bump cannot cast.
        pressed = fract(at.uv.x / at.fit(0.14) + buckle * 0.15)
        ribs = (remap(abs(pressed - 0.1), 0.07, 0.03) * 0.55 - remap(abs(pressed - 0.38), 0.12, 0.05) * 0.7) * (
            dice.z > 0.66
        )
        lifted = maximum(buckle * 0.1 - 0.03, 0.008)
        lap = maximum(remap((1 - rise) * tall / lifted, 1.0, 0.7), side * wide < lifted * 0.6)
        cut_edge = maximum(rise * tall < 0.005, side > 0.994) * 0.9
        stud = saturate(rivet * 9.0) * (((rise - 1) * tall * 110.0 + 7.7) + (rivet > 0.3) * 1.1 - 0.5)
        scrap = mix(
            blend("MULTIPLY", coat, RUN_OFF, stain),
            iron.color * (iron.ledge * 3.0 + 1.0),
            flake.gone + stain * 0.3 + pinholes,
        )
        lighting = (fading * 1.3 + ribs * saturate(dents * 2.0) + cut_edge + stud + 0.45) * (1 - lap * 0.85)
        scrap = scrap * maximum(lighting, 0.15)

    with frame("Photograph"):
        detail = sqrt(luminance(photo.color)) - sqrt(luminance(photo.blurred))
    return Channels(
        mix(scrap, photo.color, photo.given),
        mix(mix(fading * 0.4 + 0.3, 0.88, flake.gone + stain * 0.6 + lap), saturate(0.72 - detail * 0.6), photo.given),
        height=mix(scrap_height, detail * photo_relief, photo.given),
    )
