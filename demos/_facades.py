"""Tenements over shops. A front runs along +X from the origin, and faces -Y."""

from random import Random

from ._kit import Kit
from ._shaping import block, tube

# The `window` material lays its rooms on this grid, so fronts start on a multiple of BAY.
BAY, STOREY, GLAZING = 2.4, 3.4, 0.54
PAVEMENT, SHOP_HEAD, DEPTH = 0.14, 2.85, 9.0
GOODS = ("red", "yellow", "ivory", "teal", "ivory", "trim")


def _course(kit: Kit, length: float, profile: list[tuple[float, float]], key: str = "stone") -> None:
    """A moulding of (outward, height), returned at both ends."""
    kit[key].moulding((0.02, 0, length - 0.02, 0.3), profile)


def _window(kit: Kit, wall: str, left: float, floor: float, hooded: bool, dice: Random) -> None:
    margin, low = BAY * (1 - GLAZING) / 2, floor + STOREY * (1 - GLAZING) / 2
    a, b, high = left + margin, left + BAY - margin, low + STOREY * GLAZING
    outer = [(left, 0, floor), (left + BAY, 0, floor), (left + BAY, 0, floor + STOREY), (left, 0, floor + STOREY)]
    mouth, back = ([(a, y, low), (b, y, low), (b, y, high), (a, y, high)] for y in (0, 0.13))
    kit[wall].loft([outer, mouth, back], cap=False)
    kit["rooms"].face(back)
    block(kit["stone"], (a - 0.1, -0.1, low - 0.11), (b + 0.1, 0.1, low + 0.005))
    block(kit["stone"], (a - 0.12, -0.03, high - 0.005), (b + 0.12, 0.05, high + 0.24))
    if hooded:
        block(kit["stone"], (a - 0.2, -0.16, high + 0.24), (b + 0.2, 0.05, high + 0.33))
    if dice.random() < 0.17:
        block(kit["steel"], (a + 0.1, -0.36, low + 0.01), (a + 0.75, 0.1, low + 0.44), 0.02)
        block(kit["trim"], (a + 0.16, -0.365, low + 0.07), (a + 0.69, -0.3, low + 0.38))


def _stock(kit: Kit, left: float, right: float, y: float, z: float, dice: Random) -> None:
    """A shelf of bottles and packets, in runs of a kind."""
    while left < right:
        goods, tall, bottled = kit[dice.choice(GOODS)], dice.uniform(0.16, 0.33), dice.random() < 0.65
        for _ in range(dice.randint(2, 4)):
            if left < right and bottled:
                goods.turned(
                    left, y, [(0.04, z), (0.04, z + tall * 0.6), (0.014, z + tall * 0.8), (0.014, z + tall)], 5
                )
            elif left < right:
                goods.box((left - 0.045, y - 0.05, left + 0.045, y + 0.05), z, z + tall * 0.7, 0.005)
            left += 0.11
        left += dice.uniform(0.02, 0.2)


def _shop(kit: Kit, left: float, right: float, light: str, dice: Random) -> None:
    """A lit room with shelves of goods, behind a stall riser and mullions."""
    back, iron = 1.5, kit["iron"]
    mouth, end = (
        [(left, y, PAVEMENT), (right, y, PAVEMENT), (right, y, SHOP_HEAD), (left, y, SHOP_HEAD)] for y in (0.2, back)
    )
    kit[light].loft([mouth, end])
    block(iron, (left, 0.1, PAVEMENT), (right, 0.22, 0.7))
    block(iron, (left, 0.1, 2.3), (right, 0.18, 2.37))
    panes = round((right - left) / 1.2)
    for index in range(panes + 1):
        x = left + (right - left) * index / panes
        block(iron, (x - 0.03, 0.11, 0.7), (x + 0.03, 0.17, SHOP_HEAD))
        if index < panes and dice.random() < 0.45:
            z = dice.uniform(1.2, 1.6)
            block(kit[dice.choice(GOODS)], (x + 0.25, 0.14, z), (x + 0.7, 0.15, z + 0.6))
    for z in (0.8, 1.25, 1.7, 2.15):
        block(kit["iron"], (left, back - 0.3, z - 0.04), (right, back, z))
        _stock(kit, left + 0.3, right - 0.3, back - 0.2, z, dice)
        for x, heading in ((left, 90), (right, -90)):
            with kit.at((x, (back + 0.3) / 2, 0), heading):
                block(kit["iron"], (-0.55, -0.25, z - 0.04), (0.55, 0, z))
                _stock(kit, -0.5, 0.45, -0.15, z, dice)
    for x in (left + 0.25, (left + right) / 2, right - 0.25):
        block(kit["iron"], (x - 0.04, back - 0.32, PAVEMENT), (x + 0.04, back, SHOP_HEAD))
        kit["iron"].beam((x, 0.6, 2.6), (x, 0.6, SHOP_HEAD), 0.015)
        kit["lightbox"].turned(x, 0.6, [(0, 2.4), (0.08, 2.43), (0.11, 2.52), (0.08, 2.6), (0, 2.63)], 10)


def _shutter(kit: Kit, left: float, right: float) -> None:
    slats = [(0.15 + 0.025 * (i % 2), PAVEMENT + (SHOP_HEAD - PAVEMENT) * i / 50) for i in range(51)]
    kit["shutter"].sheet([[(left, y, z), (right, y, z)] for y, z in slats])
    block(kit["steel"], (left, -0.1, SHOP_HEAD - 0.3), (right, 0.2, SHOP_HEAD), 0.03)


def _awning(kit: Kit, left: float, right: float, cloth: str) -> None:
    profile, stripes = [(-1.15, 2.3), (-1.15, 2.5), (-0.6, 2.72), (-0.05, 3.05)], round((right - left) / 0.28)
    for index in range(stripes):
        a, b = (left + (right - left) * i / stripes for i in (index, index + 1))
        kit["ivory" if index % 2 else cloth].sheet([[(a, y, z), (b, y, z)] for y, z in profile])
    for x in (left, right):
        kit[cloth].face([(x, -0.05, 2.5), *((x, y, z) for y, z in profile[1:])])


def _fire_escape(kit: Kit, left: float, storeys: int) -> None:
    iron, right, out = kit["iron"], left + 2 * BAY - 0.6, -1.0
    for storey in range(1, storeys):
        z = storey * STOREY + 0.6
        for y in (-0.15, -0.35, -0.55, -0.75, out):
            block(iron, (left, y, z - 0.05), (right, y + 0.1, z))
        for rail in (0.5, 1.0):
            tube(
                iron,
                [(left, 0, z + rail), (left, out, z + rail), (right, out, z + rail), (right, 0, z + rail)],
                0.025,
                4,
            )
        posts = [(left + (right - left) * i / 16, out) for i in range(17)]
        for x, y in (*posts, *((x, y) for x in (left, right) for y in (-0.25, -0.5, -0.75))):
            iron.beam((x, y, z), (x, y, z + 1.0), 0.02)
        for x in (left, right):
            iron.beam((x, 0, z - 0.8), (x, out, z - 0.03), 0.04)
        if storey < storeys - 1:
            for y, lift in ((-0.35, 0), (-0.9, 0), (-0.9, 0.8)):
                iron.beam((left + 0.6, y, z + lift), (right - 0.8, y, z + STOREY + lift), 0.05)
            for step in range(1, 13):
                x, tread = left + 0.6 + (right - left - 1.4) * step / 13, z + STOREY * step / 13
                block(iron, (x - 0.1, -0.9, tread - 0.03), (x + 0.1, -0.35, tread))


def tenement(kit: Kit, wall: str, storeys: int, shops: tuple[str, ...], escape: bool, dice: Random) -> None:
    """Each of `shops` is two bays wide: "shutter", or the key of its light with that of an awning after a space."""
    length, top, hooded = len(shops) * 2 * BAY, storeys * STOREY, dice.random() < 0.6
    for storey in range(1, storeys):
        for bay in range(len(shops) * 2):
            _window(kit, wall, bay * BAY, storey * STOREY, hooded, dice)
        if storey > 1 and not hooded:
            _course(kit, length, [(0, storey * STOREY), (0.07, storey * STOREY + 0.03), (0.07, storey * STOREY + 0.2)])
    for x, y in ((0, DEPTH), (length, DEPTH)):
        kit[wall].face([(x, 0, 0), (x, y, 0), (x, y, top + 0.8), (x, 0, top + 0.8)])
    block(kit[wall], (0.01, 0.01, top), (length - 0.01, DEPTH, top + 0.8))
    cornice = [(0, -0.2), (0.08, -0.15), (0.08, 0.25), (0.5, 0.3), (0.5, 0.42), (0.62, 0.6), (0.62, 0.68), (0, 0.85)]
    _course(kit, length, [(out, top + z) for out, z in cornice])
    for index in range(len(shops) * 8):
        block(kit["stone"], (0.2 + index * BAY / 4, -0.42, top - 0.02), (0.38 + index * BAY / 4, 0, top + 0.3))
    block(kit["fascia"], (0, -0.06, SHOP_HEAD), (length, 0.3, STOREY + 0.2))
    _course(
        kit,
        length,
        [(0.06, STOREY + 0.15), (0.12, STOREY + 0.2), (0.26, STOREY + 0.33), (0.26, STOREY + 0.4), (0, STOREY + 0.45)],
    )
    tube(
        kit["iron"],
        [(0.15, -0.2, PAVEMENT), (0.15, -0.2, 3), (0.15, -0.33, 3.7), (0.15, -0.1, 4.2), (0.15, -0.1, top)],
        0.05,
    )
    for index, shop in enumerate(shops):
        left, right = index * 2 * BAY + 0.35, (index + 1) * 2 * BAY - 0.35
        for x in (left - 0.35, right):
            block(kit[wall], (x, -0.04, 0), (x + 0.35, 0.25, SHOP_HEAD))
            block(kit["stone"], (x - 0.01, -0.09, 0), (x + 0.36, 0.2, 0.65), 0.015)
        light, _, cloth = shop.partition(" ")
        if light == "shutter":
            _shutter(kit, left, right)
        else:
            _shop(kit, left, right, light, dice)
        if cloth:
            _awning(kit, left, right, cloth)
    if escape:
        _fire_escape(kit, length / 2 - BAY + 0.3, storeys)


def tower(kit: Kit, width: float, height: float) -> None:
    """A far office block about the origin, with setbacks and a mast."""
    foot = 0.0
    for part, top in ((0.5, height * 0.7), (0.4, height * 0.9), (0.27, height)):
        half = width * part
        kit["offices"].box((-half, -half, half, half), foot, top)
        block(kit["iron"], (-half - 0.3, -half - 0.3, top), (half + 0.3, half + 0.3, top + 1.0))
        foot = top
    for x in (-0.5, 0.5):
        kit["iron"].beam((x * width, -width / 2, 0), (x * width, -width / 2, height * 0.7), 1.2)
    kit["iron"].beam((0, 0, height), (0, 0, height + 9), 0.6, 0.2)
    kit["tail"].turned(0, 0, [(0, height + 8.6), (0.5, height + 9), (0, height + 9.4)], 6)
