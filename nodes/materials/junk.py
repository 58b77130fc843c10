"""Scrap metal, or a photograph of anything."""

from ...core.parameters import amount, color, image, length, linear
from ..graph import Color, Float, blend, fract, frame, luminance, mix, norm, pingpong, ramp, remap, saturate, sqrt, vec
from ..patterns.courses import courses
from ..surface.channels import Channels
from ..surface.definitions import Picture, material
from ..surface.site import Site

RUST = {0.28: "#382d29", 0.48: "#4e382d", 0.63: "#644530", 0.82: "#825c3c"}
OTHER_PAINTS = {0.0: "#8c8a7d", 0.25: "#6b4038", 0.45: "#4d5a45", 0.65: "#887a4e", 0.8: "#5c6164"}
STAIN, PRIMER = linear("#ab8a6c"), linear("#a39a88")


@material(widest=12.0, tile=("plate_size", 4), picture_size=2.0)
def junk(
    at: Site,
    paint: Color = color("#55696c", "Colour of most of the paint"),
    plate_size: Float = length(0.95, 0.1, 10.0, "Height of a sheet of scrap"),
    rust: Float = amount(0.55, "How much of the paint has flaked off"),
    variety: Float = amount(0.55, "Share of sheets in other colours"),
    dents: Float = amount(0.5, "Buckles and corrugations"),
    photo: Picture = image("A photograph, in place of the scrap"),
    photo_relief: Float = length(0.012, 0.0, 0.2, "Height that the photograph's fine detail stands for"),
) -> Channels:
    """Rust, flaked paint and riveted scrap, or your photograph, undistorted on stretched copies."""
    with frame("Sheets"):
        plate = courses(at, plate_size, plate_size * 0.9)
        dice = plate.random
        decay = at.moved(dice * 5.0).noise(0.4, detail=6, roughness=0.68, lacunarity=2.2)
        buckle = at.noise(0.35)
        pits = at.noise(0.02, detail=2, roughness=0.9)
        ribs = at.wave(at.uv.x, 0.085) * (dice.z > 0.62)
        spacing = at.fit(0.16)
        rivet = saturate(1.0 - norm(vec(pingpong(at.uv.x, spacing * 0.5), (0.95 - plate.rise) * plate_size)) * 70.0)
        bare = (
            decay
            + remap(plate.edge, 0.14, 0.0) * 0.1
            + (1 - plate.rise) ** 3 * 0.13
            + rivet * 0.3
            + dice.y * 0.26
            + (rust * 0.42 - 0.91)
        )
        flaked = saturate(bare * 110.0)
        seam = remap(plate.edge, 0.006, 0.001)
        scrap_height = (
            (buckle * 0.035 + ribs * 0.009 - 0.018) * dents
            + sqrt(rivet) * 0.005
            + (decay * 0.012 - 0.008) * flaked
            + remap(bare, -0.03, 0.0) * (1 - flaked) * 0.001
            + pits * (flaked * 0.0012 + 0.0002)
            - seam * 0.004
            + (0.5 - plate.rise) * 0.02
        )

    with frame("Paint and rust"):
        runs = at.noise(0.09, detail=3, roughness=0.7, stretch=(1.0, 1.0, 0.07))
        coat = mix(paint, ramp(fract(dice.x * 7.0), OTHER_PAINTS, "CONSTANT"), dice.x < variety) * (
            buckle * 0.6 + pits * 0.6 + 0.4
        )
        coat = blend("MULTIPLY", coat, STAIN, saturate(runs * 4.0 + bare * 7.0 - 1.1) * saturate(rust * 3.0))
        coat = mix(coat, PRIMER, remap(bare, -0.012, 0.0) * 0.22)
        scrap = mix(coat, ramp(pits * 0.8 + runs * 0.45 - bare * 0.9 - 0.06, RUST), flaked) * (
            at.noise(2.2, detail=2) * 1.3 + 0.38 - remap(plate.edge, 0.02, 0.0) * 0.45
        )

    with frame("Photograph"):
        detail = sqrt(luminance(photo.color)) - sqrt(luminance(photo.blurred))
    return Channels(
        mix(scrap, photo.color, photo.given),
        mix(flaked * 0.5 + runs * 0.3 + 0.22, saturate(0.72 - detail * 0.6), photo.given),
        height=mix(scrap_height, detail * photo_relief, photo.given),
    )
