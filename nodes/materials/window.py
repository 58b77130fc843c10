"""Windows at night."""

from ...core.parameters import amount, color, image, length, linear, number
from ..graph import Color, Float, floor, fract, frame, maximum, minimum, mix, norm, remap, saturate, shading, sin, vec
from ..patterns.emitters import at_luminance
from ..surface.channels import Channels
from ..surface.definitions import Picture, material
from ..surface.site import Site

GLASS, FRAME, WALL = linear("#31353b"), linear("#45423e"), linear("#6d6861")


@material(by_slope=True, rows="storey_height", tile=("room_width", 6), masters={"brightness": "glow"})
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
    """Rows of rooms that are lit or dark at random, with frames, blinds and curtains; or your emissive map."""
    with frame("Frames"):
        wide, tall = at.fit(room_width), at.fit(storey_height)
        across, up = at.uv.x / wide, at.uv.y / tall
        dice = at.random(at.wrap(floor(across), wide), at.wrap(floor(up), tall))
        x, y = (fract(across) - 0.5) / (glazing + 0.001), (fract(up) - 0.5) / (glazing + 0.001)
        inset = (0.5 - maximum(abs(x), abs(y))) * glazing
        upright = abs(shading.normal().z) < 0.2
        opening = saturate(inset * 300.0 + 1.0) * upright
        bars = minimum(abs(x), abs(y - 0.2) * 1.5) * glazing + 0.012
        pane = saturate((minimum(inset, bars) - 0.024) * 300.0) * upright

    with frame("Rooms"):
        more = at.random(floor(dice.x * 999.0), floor(dice.y * 999.0))
        furniture = at.moved(dice * 9.0).noise(wide * 0.22, detail=1)
        piece = at.random(floor(x * 3.0 + more.y * 5.0), floor(dice.z * 999.0))
        cupboard = saturate((piece.x * piece.x * 0.65 - y - 0.45) * 45.0)
        frame_on_wall = (
            (abs(y - 0.05) < piece.y * 0.16 - 0.05) * (abs(fract(x * 3.0 + more.y * 5.0) - 0.5) < 0.3) * (1 - cupboard)
        )
        lamp = 1.5 / (norm(vec(x + 0.5 - more.x, y - 0.3)) ** 2 * 16.0 + 1.0)
        room = (
            lamp * (1 - cupboard * 0.72 - frame_on_wall * 0.5) * (furniture * 0.7 + remap(y, 0.3, 0.36) * 0.35 + 0.55)
        )
        blind = (y > 0.5 - more.y * 0.9) * (dice.z < curtains * 0.45)
        drape = (abs(x) + y * 0.08 > more.z * 0.35 + 0.1) * (dice.z > 1 - curtains * 0.55)
        shade = mix(
            mix(room, (lamp * 0.4 + 0.12) * (sin(y * 150.0) * 0.3 + 0.7), blind),
            (lamp * 0.3 + 0.05) * (sin(x * 70.0 + furniture * 9.0) * 0.4 + 0.7),
            drape,
        )
        on = (dice.x < lit) * pane * (more.z * more.z * 0.9 + 0.45) * shade
        light = mix(mix(warm_light, cool_light, dice.y * 4.0 - 2.7) * on, picture.color, picture.given)

    with frame("Wall"):
        stains = at.noise(0.9, detail=4, roughness=0.75, stretch=(1.0, 1.0, 0.2))
        grain = at.noise(0.015, detail=2, roughness=0.8)
        drips = remap(abs(x), 0.56, 0.42) * (y < -0.5) * remap(y, -0.95, -0.5) * saturate(stains * 4.0 - 1.2)
        sill = (abs(y + 0.525) < 0.025) * (abs(x) < 0.56)
        render = Color.of(WALL) * (stains * 1.3 + grain * 0.6 + sill * 0.9 - drips * 0.45 + 0.05)
        front = mix(render, mix(FRAME, GLASS, pane), opening)
    return Channels(
        mix(front, GLASS, picture.given),
        mix(0.8, stains * 0.12, maximum(pane, picture.given)),
        height=(remap(inset, -0.004, 0.008) * upright * -0.02 + pane * -0.004 + grain * (1 - opening) * 0.0015)
        * (1 - picture.given),
        emission=at_luminance(light, brightness),
    )
