"""The glass of a house, with a room behind it."""

from .....core.parameters import linear
from ....graph import Color, Shader, Vector, floor, mix, node, random, shading, vec
from ....graph.meshes import clouds
from ....patterns.rooms import hangings, room, sight

WARM, COOL = linear("#ffbd6e"), linear("#dcebff")
LUMINANCE = 3.0  # Near a lamp.


def pane() -> Shader:
    """Daylight from outside shows a dark room faintly, so it needs no other setting by night than by day."""
    point, size = (shading.attribute(name).out(Vector, "Vector") for name in ("pane_point", "pane_room"))
    key, is_shop = floor(point.z + 0.5), size.x < 0.0
    dice, more = (random(vec(key, salt)) for salt in (0.0, 1.0))
    # Shops differ by trade, from a bar with bare walls to a store that is full of crates or of books.
    shelves, wares = mix(0.35, more.x * 1.2, is_shop), mix(15.0, more.y**4 * 14.0, is_shop)
    inside = room(point.x * abs(size.x) * 0.9, point.y * size.y * 0.9 + 0.15, sight(), dice, shelves, wares)
    cloth = hangings(
        point.x,
        point.y,
        more,
        clouds(vec(point.x * size.x, point.y * 0.06, key), 0.07, 1),
        (1 - is_shop) * (size.x < 1.6) * 0.8,
    )
    lamp = mix(Color.of(WARM), COOL, dice.x**3) * (size.z * LUMINANCE)
    inputs = {
        "Base Color": mix(inside.color * 0.22, cloth.color * 1.3, cloth.cover),
        "Roughness": 0.03,
        "IOR": 1.9,  # Two sheets of glass mirror twice as much as one.
        "Emission Color": lamp * mix(inside.color + inside.bulb * 4.0, cloth.color, cloth.cover),
        "Emission Strength": 1.0,
    }
    return node("ShaderNodeBsdfPrincipled", inputs).out(Shader)
