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
    pingpong,
    ramp,
    remap,
    saturate,
    shading,
)
from ..graph.rec709 import luminance_weights
from ..patterns import bonds
from ..patterns.emitters import at_luminance
from ..surface.channels import Channels
from ..surface.definitions import Picture, material
from ..surface.site import Site

GLASS, FRAME, STONE, CLOTH, JOINT = (linear(c) for c in ("#56595e", "#8f8c84", "#8d877b", "#8b887f", "#3f3b36"))
BRICKS = {0.0: "#4d3d36", 0.25: "#6d5242", 0.7: "#806049", 1.0: "#917a60"}
FABRICS = {0.0: "#ffffff", 0.2: "#ffe2b8", 0.4: "#d2b894", 0.55: "#fff6e0", 0.72: "#b3bfa6", 0.86: "#e8ecea"}
THINGS = {0.25: "#33261f", 0.4: "#8a5f40", 0.48: "#56666b", 0.56: "#d8cdb8", 0.64: "#8c4a3c", 0.75: "#3c4238"}
BRICK = (0.075, 0.225)  # Metres high and long.


def _room(at: Site, x: Float, y: Float, more: Vector, blotches: Float) -> tuple[Float, Color, Float]:
    """A room in perspective, as seen from the street: its light, the colour of the things in it, and where they are."""
    across, up = x + more.x * 0.8 - 0.4, y + 0.55
    ceiling = up * 1.5
    nearness = maximum(maximum(abs(across) * 2.4, ceiling), 1.0)
    is_back, is_ceiling = nearness < 1.0001, ceiling > nearness - 0.0001
    bays = across * 3.4 + more.y * 9.0
    piece = at.random(floor(bays), floor(more.z * 999.0))
    # Shelves stand on the floor, and pictures hang above it.
    is_shelf = piece.x < 0.4
    outside = maximum(pingpong(bays + 0.5, 0.5) * 0.3 - 0.07, abs(up - 0.42 + is_shelf * 0.3) - is_shelf * 0.33 - 0.03)
    outside = outside - piece.y * 0.08
    thing = (outside < 0.0) * is_back
    shelf = saturate(fract(up * 9.0) * -2.2 + blotches + 1.5)
    shadow = remap(outside, 0.035, 0.0) * is_back
    lit = (is_back * 0.25 + is_ceiling * 0.7 + 0.5 - shadow * 0.25) * mix(1.0, shelf, thing * is_shelf)
    return lit, ramp(blotches + piece.z * 0.3 - 0.15, THINGS), thing * (outside < -0.01)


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
    """Rows of furnished rooms, lit or dark at random, with frames, blinds and curtains; or your emissive map."""
    with frame("Frames"):
        wide, tall = at.fit(room_width), at.fit(storey_height)
        across, up = at.uv.x / wide, at.uv.y / tall
        dice = at.random(at.wrap(floor(across), wide), at.wrap(floor(up), tall))
        x, y = (fract(across) - 0.5) / (glazing + 0.001), (fract(up) - 0.5) / (glazing + 0.001)
        aside, upright = abs(x), abs(shading.normal().z) < 0.2
        beyond = maximum(aside, abs(y)) - 0.5
        opening = (beyond < 0.0) * upright
        # The reveal is painted as seen from the street, with its head and both jambs. A modelled window has its own.
        depth = saturate((1 - glazing) * 3.0)
        inset = 0.5 - maximum(aside + depth * 0.06, abs(y + depth * 0.035) + depth * 0.035)
        sash = (inset > 0.0) * upright
        from_bar = minimum(inset, minimum(aside, abs(y - 0.17) * 1.5) + 0.02) * glazing
        pane = (from_bar > 0.024) * upright

    with frame("Wall"):
        unit = bonds.bond(at, *BRICK, bonds.STRETCHER)
        stains = at.noise(0.9, detail=2, roughness=0.85, stretch=(1.0, 1.0, 0.35), lacunarity=4.2)
        grit = at.noise(0.035, detail=1, roughness=0.8, lacunarity=2.6)
        brick = mix(ramp(unit.random.x * 0.8 + grit * 0.6 - 0.2, BRICKS), JOINT, unit.edge() < grit * 0.013)
        beside = (aside < 0.57) * upright
        drips = (remap(y, -0.85, -0.55) * stains + remap(y, -0.6, -0.55) * 0.6) * (y < -0.55) * beside
        dressed = (abs(y - 0.025) < 0.575) * (abs(y) > aside - 0.003) * (beyond > depth * -0.07) * beside
        wall = mix(brick, STONE, dressed * (abs(y) > 0.43))
        wall = mix(wall, FRAME, sash) * (
            (stains * 2.4 + grit * 0.8 - 0.6) * (1 - drips * 0.8 - opening * (y * 0.45 + 0.68 - sash * 0.2))
        )

    with frame("Rooms"):
        more = at.random(floor(dice.x * 999.0), floor(dice.y * 999.0))
        folds = at.moved(dice * 9.0).noise(0.075, detail=1, roughness=0.6, stretch=(1.0, 1.0, 0.035), lacunarity=2.7)
        lit_wall, things, thing = _room(at, x, y, more, stains * 0.55 + grit * 0.45)
        lamp_x, lamp_y = x + more.y * 0.6 - 0.3, y * 1.9 - 0.5
        from_lamp = lamp_x * lamp_x + lamp_y * lamp_y
        glow = 0.075 / (from_lamp + 0.13) + 0.035
        blind = (y > 0.4 - more.y * 0.9) * (dice.z < curtains * 0.45)
        drape = (aside + y * 0.06 + folds * 0.04 > more.x * 0.22 + 0.17) * (dice.z > 1 - curtains)
        net = (more.z < curtains * 0.55) * (folds + 0.25)
        cloth = mix(fract(y * 34.0) * 0.8 + 0.12, saturate(folds * 2.6 - 0.85), drape)
        hung = maximum(blind, drape)
        bulb = remap(from_lamp, 0.009, 0.005) * 7.0
        shade = mix(mix(lit_wall, folds * 3.0 - 0.5, net) + bulb, cloth, hung) * glow
        tint = mix(ramp(fract(more.x * 7.0 + drape * 0.37), FABRICS), things, thing * (1 - maximum(hung, net)))
        # The light falls on the reveal and the sill, and a little of it on the bricks around them.
        halo = remap(beyond, 0.3, 0.0)
        spill = (opening * ((inset * 7.0 + 0.95) * (1 - sash) + 0.07) + halo * halo * 0.008) * upright
        spill = spill + dressed * remap(y, -0.53, -0.5) * (y < -0.5) * 0.3
        on = dice.x < lit
        lamp = mix(warm_light, cool_light, dice.y**5) * (on * (more.z * 0.7 + 0.38))
        bounced = dot(wall, luminance_weights()) * spill
        light = mix(lamp * mix(bounced.to(Color), tint * shade, pane), picture.color, picture.given)

    glazed = mix(GLASS, Color.of(CLOTH) * (cloth + 0.3), hung * 0.7) * (1 - on * 0.5)
    return Channels(
        mix(mix(wall, glazed, pane), GLASS, picture.given),
        mix(0.8, 0.04, maximum(pane, picture.given)),
        pane * (0.8 - hung * 0.5),  # Two sheets of glass mirror far more of the sky than a plain surface would.
        emission=at_luminance(light, brightness),
    )
