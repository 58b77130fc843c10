"""Windows at night."""

from ...core.parameters import amount, color, image, length, linear, number
from ..graph import (
    Color,
    Float,
    Vector,
    dot,
    floor,
    fract,
    frame,
    maximum,
    minimum,
    mix,
    norm,
    ramp,
    remap,
    saturate,
    shading,
    vec,
)
from ..patterns import bonds
from ..patterns.emitters import at_luminance
from ..surface.channels import Channels
from ..surface.definitions import Picture, material
from ..surface.site import Site

GLASS, FRAME, STONE, BLIND, JOINT = (linear(c) for c in ("#303338", "#77746c", "#969084", "#7d7a72", "#37332f"))
BRICKS = {0.0: "#4f423c", 0.5: "#6e584b", 1.0: "#806d5d"}
FABRICS = {0.0: "#ffffff", 0.3: "#ffe2c4", 0.55: "#f0c4b4", 0.75: "#c5d2b4", 1.0: "#ffffff"}
BRICK = (0.075, 0.225)  # Metres high and long.


def _room(at: Site, x: Float, y: Float, dice: Vector, more: Vector) -> Float:
    """The brightness of a room, painted in perspective as seen from the street. `x` and `y` go from -0.5 to 0.5."""
    across, up = x + (more.x - 0.5) * 0.7, y + 0.35
    nearness = maximum(maximum(abs(across) * 2.3, up * 1.85), 1.0)
    is_back, is_ceiling = nearness < 1.0001, up * 1.85 > nearness - 0.0001
    from_lamp = vec(across, up, 1.0) * (1 / nearness) - vec((more.y - 0.5) * 0.6, 0.4, 0.76)
    walls = (
        0.034
        / (dot(from_lamp, from_lamp) + 0.025)
        * (is_back * 0.35 + is_ceiling * 0.3 + 0.6)
        * remap(up, -0.15, 0.3, 0.3)
    )

    bays = across * 3.2 + more.y * 5.0
    piece, place = at.random(floor(bays), floor(dice.z * 999.0)), abs(fract(bays) - 0.5)
    book = at.random(floor(across * 55.0), floor(up * 12.0) + floor(dice.y * 999.0))
    shelves = (
        (piece.x < 0.35)
        * (up < 0.42)
        * (place < 0.45)
        * (0.95 - (fract(up * 12.0) < book.y * 0.4 + 0.45) * book.x * 0.7)
    )
    framed = maximum(place * 0.3, abs(up - 0.3)) - piece.y * 0.06
    painting = (piece.x > 0.5) * (framed < 0.045) * ((framed > 0.033) * 0.45 + 0.45)
    cupboard = (piece.z > 0.4) * (up < piece.y * 0.2) * 0.8
    furnished = walls * (1 - maximum(maximum(shelves, painting), cupboard) * is_back)

    lamp_x = x + (more.x - 0.5) * 0.6 - (more.y - 0.5) * 0.7
    pendant = (abs(lamp_x) < 0.23 - y * 0.72) * (abs(y - 0.22) < 0.04)
    cord = (abs(lamp_x) < 0.005) * (y > 0.26)
    leaves = at.moved(dice * 9.0).noise(0.05)
    plant = (norm(vec(x + more.z - 0.5, y + 0.4)) < leaves * 0.42 - 0.07) * (dice.y < 0.5)
    return (furnished * (1 - cord * 0.8) + pendant * 1.6) * (1 - plant * 0.93)


# Most of a facade is dark, so rays aimed at it would be taken from the real lamps and wasted.
@material(
    lights_scene=False, by_slope=True, rows="storey_height", tile=("room_width", 6), masters={"brightness": "glow"}
)
def window(
    at: Site,
    room_width: Float = length(2.0, 0.05, 20.0, "Distance from one window to the next"),
    storey_height: Float = length(3.0, 0.05, 20.0, "Distance from one floor to the next"),
    glazing: Float = amount(
        0.6, "Share of a room's width and height that is glass; 1 for windows that you have modelled"
    ),
    lit: Float = amount(0.5, "Share of the rooms with a light on"),
    warm_light: Color = color("#ffa94f", "Colour of most lamps"),
    cool_light: Color = color("#cfe4ff", "Colour of the others"),
    brightness: Float = number(3.0, 0.0, 200.0, "Luminance near a room's lamp; above 2 it blooms"),
    curtains: Float = amount(0.6, "Curtains and blinds"),
    picture: Picture = image("An emissive map, in place of the rooms"),
) -> Channels:
    """Rows of furnished rooms, lit or dark at random, with frames, blinds and curtains; or your emissive map."""
    with frame("Frames"):
        wide, tall = at.fit(room_width), at.fit(storey_height)
        across, up = at.uv.x / wide, at.uv.y / tall
        dice = at.random(at.wrap(floor(across), wide), at.wrap(floor(up), tall))
        x, y = (fract(across) - 0.5) / (glazing + 0.001), (fract(up) - 0.5) / (glazing + 0.001)
        inset = (0.5 - maximum(abs(x), abs(y))) * glazing
        upright = abs(shading.normal().z) < 0.2
        opening = saturate(inset * 300.0 + 1.0) * upright
        bars = minimum(abs(x), abs(y - 0.2) * 1.5) * glazing + 0.015
        pane = saturate((minimum(inset, bars) - 0.026) * 300.0) * upright

    with frame("Rooms"):
        more = at.random(floor(dice.x * 999.0), floor(dice.y * 999.0))
        folds = at.moved(dice * 9.0).noise(0.045, stretch=(1.0, 1.0, 0.03))
        blind = (y > 0.45 - more.y * 0.7) * (dice.z < curtains * 0.45)
        drape = (abs(x) + remap(y, -0.2, 0.5) ** 2 * 0.12 + folds * 0.04 > more.z * 0.3 + 0.2) * (dice.z > 1 - curtains)
        slat = fract(y * 36.0)
        cloth = mix(slat * slat * 0.8 + 0.2, saturate(folds * 2.6 - 0.8), drape)
        hung, behind = maximum(blind, drape), 0.4 / (norm(vec(x + more.x - 0.5, y - 0.2)) ** 2 * 7.0 + 1.0)
        shade = mix(_room(at, x, y, dice, more), cloth * behind, hung)
        lamp = mix(warm_light, cool_light, maximum(dice.y * 4.0 - 2.9, dice.z * 0.12)) * ramp(
            fract(more.x * 7.0 + drape * 0.37), FABRICS
        )
        # A little of the light falls on the frame and the sill.
        spill = saturate(inset * 40.0 + 1.0) ** 2 * upright * (0.012 - y * 0.016)
        on = (dice.x < lit) * (more.z * more.z * 0.9 + 0.35) * mix(spill, shade, pane)
        light = mix(lamp * on, picture.color, picture.given)

    with frame("Wall"):
        unit = bonds.bond(at, *BRICK, bonds.STRETCHER)
        joint, brick = unit.edge() < 0.006, ramp(unit.random.x, BRICKS)
        stains = at.noise(0.9, detail=2, roughness=0.85, stretch=(1.0, 1.0, 0.25), lacunarity=4.5)
        under_sill = remap(abs(x), 0.6, 0.5) * (y < -0.55) * upright
        drips = under_sill * (
            remap(y, -0.85, -0.55) * saturate(stains * 4.0 - 1.2) * 0.5 + remap(y, -0.61, -0.55) * 1.1
        )
        dressed = (abs(y - 0.03) < 0.58) * (abs(y) > 0.5) * (abs(x) < 0.58) * upright
        wall = mix(mix(brick, JOINT, joint * 0.8), STONE, dressed) * ((stains * 2.0 + 0.05) * (1 - drips * 0.6))
        # A bump casts no shadow, so that of the reveal is painted.
        reveal = remap(y, 0.5, 0.3, 0.25, 1.0) * remap(inset, 0.008, 0.014, 0.12, 1.0)
        glazed = mix(GLASS, Color.of(BLIND) * (cloth + 0.2), hung * 0.6)
        front = mix(wall, mix(Color.of(FRAME) * (reveal * (stains + 0.4)), glazed, pane), opening)
    return Channels(
        mix(front, GLASS, picture.given),
        mix(0.8, stains * 0.12, maximum(pane, picture.given)),
        emission=at_luminance(light, brightness),
    )
