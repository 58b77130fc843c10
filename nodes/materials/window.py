"""Windows at night."""

from ...core.parameters import amount, color, image, length, linear, number
from ..graph import Color, Float, dot, floor, fract, frame, maximum, minimum, mix, ramp, remap, saturate, shading, vec
from ..graph.rec709 import luminance_weights
from ..patterns import bonds
from ..patterns.emitters import at_luminance
from ..patterns.rooms import Sight, hangings, room, sight
from ..surface.channels import Channels
from ..surface.definitions import Picture, material
from ..surface.site import Site

GLASS, FRAME, STONE, JOINT = (linear(c) for c in ("#4a4e54", "#b5b1a6", "#8d877b", "#57524a"))
BRICKS = {0.0: "#4d3d36", 0.25: "#6d5242", 0.7: "#806049", 1.0: "#917a60"}
BRICK = (0.075, 0.225)  # Metres high and long.
REVEAL = 0.28  # Metres from the wall's face to the glass.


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
    warm_light: Color = color("#ffbd6e", "Colour of most lamps"),
    cool_light: Color = color("#cfe4ff", "Colour of the others"),
    brightness: Float = number(3.0, 0.0, 200.0, "Luminance near a room's lamp; above 2 it blooms"),
    curtains: Float = amount(0.75, "Curtains and blinds"),
    picture: Picture = image("An emissive map, in place of the rooms"),
) -> Channels:
    """Rows of furnished rooms with real depth, lit or dark at random, behind curtains; or your emissive map."""
    with frame("Frames"):
        wide, tall = at.fit(room_width), at.fit(storey_height)
        across, up = at.uv.x / wide, at.uv.y / tall
        dice = at.random(at.wrap(floor(across), wide), at.wrap(floor(up), tall))
        x, y = (fract(across) - 0.5) / (glazing + 0.001), (fract(up) - 0.5) / (glazing + 0.001)
        aside, upright = abs(x), abs(shading.normal().z) < 0.2
        beyond = maximum(aside, abs(y)) - 0.5
        opening = (beyond < 0.0) * upright
        # A tile cannot follow the eye, so it shows what someone in the street would see.
        look = sight() if at.period is None else Sight(x * 0.5 + 0.013, y * 0.5 + 0.31)
        # The sash stands back in a reveal. A modelled window has its own.
        depth = saturate((1 - glazing) * 3.0) * (REVEAL / (glazing + 0.001))
        back_x, back_y = look.right * (depth / wide) + x, look.up * (depth / tall) + y
        inset = minimum(0.5 - abs(back_x), (0.5 - abs(back_y)) * 1.5)
        sash = (inset > 0.0) * opening
        from_bar = minimum(inset, minimum(abs(back_x) + 0.028, abs(back_y - 0.06) * 1.5 + 0.018)) * glazing
        pane = (from_bar > 0.028) * opening

    with frame("Wall"):
        unit = bonds.bond(at, *BRICK, bonds.STRETCHER)
        stains = at.noise(0.9, detail=2, roughness=0.85, stretch=(1.0, 1.0, 0.25), lacunarity=4.2)
        grit = at.noise(0.035, detail=1, roughness=0.8, lacunarity=2.6)
        brick = mix(ramp(unit.random.x * 0.8 + grit * 0.6 - 0.2, BRICKS), JOINT, unit.edge() < grit * 0.011)
        beside = (aside < 0.58) * upright
        drips = remap(y, -0.83, -0.55) * (stains + remap(aside, 0.35, 0.55) * 0.35) + remap(y, -0.59, -0.55) * 0.5
        drips = drips * (y < -0.545) * beside
        dressed = (abs(y - 0.04) < 0.585) * (abs(y) > 0.5) * beside
        wall = mix(mix(brick, STONE, maximum(dressed, opening * (abs(back_y) > 0.5))), FRAME, sash)
        shaded = opening * (back_y * 0.5 + sash * 0.25 + 0.2)
        wall = wall * ((stains * 2.4 + grit * 0.8 - 0.6) * (1 - drips * 0.75 - shaded))

    with frame("Rooms"):
        more = at.random(floor(dice.x * 999.0), floor(dice.y * 999.0))
        folds = at.moved(dice * 9.0).noise(0.075, detail=1, roughness=0.6, stretch=(1.0, 1.0, 0.035), lacunarity=2.7)
        inside = room(back_x * 1.2, back_y * 1.8 + 0.2, look, more)
        cloth = hangings(back_x, back_y, vec(more.x, dice.y, dice.z), folds, curtains)
        seen = mix(inside.color + inside.bulb * 4.0, cloth.color, cloth.cover)
        # The light falls on the reveal and the sill.
        spill = opening * (saturate(inset * 3.0 + 1.0) * (1 - sash) * 0.9 + 0.02)
        on = dice.x < lit
        lamp = mix(warm_light, cool_light, more.y**3) * (on * (more.z * more.z * 1.1 + 0.3))
        bounced = dot(wall, luminance_weights()) * spill
        light = mix(lamp * mix(bounced.to(Color), seen, pane), picture.color, picture.given)

    glazed = mix(GLASS, cloth.color, cloth.cover * 0.7) * (1 - on * 0.5) * (more.z * 0.9 + back_y * more.y + 0.6)
    return Channels(
        mix(mix(wall, glazed, pane), GLASS, picture.given),
        mix(0.8, 0.04, maximum(pane, picture.given)),
        pane * (0.8 - cloth.cover * 0.5),  # Two sheets of glass mirror far more of the sky than a plain surface would.
        emission=at_luminance(light, brightness),
    )
