"""The second half of the labelled blockouts."""

import math

from .kit import Level, bump, ease, ring, ripple


def harbour_quay(scene):
    """Warehouses stand on a quay that ends in a mole with a lighthouse."""
    b = Level(scene, 21, sides=24)
    b.plane("water", 0, -30, -1.8, 240, 160)
    b.land(lambda x, y: -0.1 + ease(y, 32, 70) * (10 + 4 * ripple(x, y, 15)), 130, 56, 32, y=56)
    b.slab("pavement", [(-65, 0), (34, 0), (34, -38), (43, -38), (43, 0), (65, 0), (65, 29), (-65, 29)], -4, 4)
    b.plane("road", 0, 11, 0.02, 130, 6)
    b.house(-30, 22, 13, 13, 7, roof="boards", rise=3.4)
    b.house(-15, 22, 13, 13, 7, roof="boards", rise=3.4)
    b.house(1, 22, 10, 15, 10, 90, "hip", extras="chimney")
    b.house(17, 21, 8, 10, 5, roof="whole", extras="door")
    b.house(30, 22, 12, 10, 6.5, roof=None)
    b.text("FISH CO", -15, 15.4, 5, 1.7)
    b.cylinder("tower", 38.5, -33, 0, 2.8, 15, taper=0.65)
    b.cylinder("tower", 38.5, -33, 15, 1.5, 2.2)
    b.cone("roof", 38.5, -33, 17.2, 2, 1.6)
    b.wall((42.6, -28), (42.6, 0), 1.4, 0.8)
    b.stairs(-3, -0.7, 1.4, 3.2, 1.9, -90, "array", z=-1.9)
    b.box(None, 14, -9, -0.7, 3, 18, 0.2)
    b.array(b.array(b.cylinder(None, 12.7, -17, -3, 0.15, 2.8), 4, y=5), 2, x=2.6)
    b.boat(8, -9, -1.8, 9, 92)
    b.boat(22, -12, -1.8, 12, -85)
    b.array(b.cylinder("prop", -40, 0.7, 0, 0.22, 0.55), 9, x=8.5)
    for x, y, size in ((-16, 4.5, 1.3), (-14.4, 5, 1.1), (-15.4, 6.2, 1), (6, 4, 1.2)):
        b.crate(x, y, size)
    b.crate(-16, 4.5, 0.9, z=1.3)
    for x, y in ((-9, 2.5), (-8.3, 2.9), (8, 4.4)):
        b.barrel(x, y)
    b.parent(b.car(-4, 9.8, 180, "truck"))
    post = b.lamp(-20, 7.4, 6, "arm", 90)
    b.duplicate(post, 23, 0)
    b.duplicate(post, 46, 0)
    with b.asset() as pine:
        b.tree(0, 0, 10, "pine")
    b.scatter(pine, [(-40, 42), (-24, 48), (-6, 44), (12, 50), (25, 41), (44, 45), (52, 36)])
    b.mannequin(-11, 4)
    b.camera((-29, 1.8, 1.7), (20, 0, 4), 22)
    return b.done()


def suburb(scene):
    """A street of detached houses ends in a turning circle."""
    b = Level(scene, 22, "baked", sides=16, sink=0.06)
    b.plane("terrain", 0, 0, 0, 130, 140)
    b.box("road", 0, -20, -0.05, 7, 90, 0.08)
    b.cylinder("road", 0, 30, -0.05, 9, 0.09, sides=32)
    b.mirror(b.box("pavement", 4.5, -21, 0, 2, 88, 0.15), b.empty())
    for i, (side, y) in enumerate(((-1, -22), (1, -19), (-1, 1), (1, 5))):
        with b.at(side * 17, y, -90 * side, mirror=i % 3 == 0):
            b.house(0, 0, 8, 11, 3.1 if i % 2 else 5.6, 90, ("hip", "gable", "sheet", "hip")[i], 2.4, extras="chimney")
            b.house(7.4, -0.5, 3.8, 6.5, 2.7, roof="flat" if i == 1 else None)
            b.box("pavement", 7.4, -7.6, 0, 3.2, 7.8, 0.11)
            b.stairs(-1, -5, 1.5, 1, 0.5)
            if i < 3:
                b.wall((-7, -11), (5, -11), 0.85, 0.25)
    b.house(0, 49, 12, 9, 5.6, roof="gable", rise=3, extras="door")
    b.fence(7, -7, 10)
    b.car(2.2, -12, 90, "modifiers")
    b.car(-9.5, 8.4, 180, "boxes")
    b.car(-4, 31, 30, "shell")
    for x, y, height, style in (
        (-9, -15, 6, "ball"),
        (9, 13, 7, "clump"),
        (-15, 25, 11, "ball"),
        (15, 38, 12, "poplar"),
    ):
        b.tree(x, y, height, style)
    b.array(b.tree(-28, -30, 10, "pine"), 7, y=9)
    b.array(b.lamp(5, -24, 5.5, "bent", 180), 3, y=21)
    b.sign(-4.9, -25, height=2.5, width=0.7)
    for x, y in ((5, -29), (-5, 5.5), (-5, 4.7)):
        b.box("prop", x, y, 0.15, 0.55, 0.6, 1.05)
    b.box("water", 27, 5, -0.2, 4, 8, 0.25)
    b.paint(b.colour(0.3, 0.45, 0.2), "terrain")
    b.paint(b.colour(0.12, 0.12, 0.13), "road", "roof")
    b.paint(b.colour(0.2, 0.5, 0.8), "water", "vehicle")
    b.camera((-1.2, -39, 1.7), (1, 10, 2.6), 26)
    return b.done()


def temple_forum(scene):
    """A temple on a podium closes a colonnaded forum, and the whole level is turned."""
    b = Level(scene, 23, sides=20)
    b.box("terrain", 0, 5, -1, 140, 140, 1)
    centre = b.box("pavement", 0, 0, -0.1, 46, 64, 0.2)
    b.box("road", 0, -53, -0.05, 6, 42, 0.1)
    b.box("pavement", 0, 24, 0, 17, 24, 2.4)
    b.stairs(0, 7, 12, 5, 2.3, style="array", z=0.1)
    b.box("building", 0, 27.5, 2.4, 11.5, 15, 8.5)
    shaft = b.column(-7, 13.4, 8.5, 0.55, z=2.4)
    for i in range(1, 6):
        b.duplicate([shaft], 2.8 * i, 0)
    b.mirror(b.array(b.column(7, 17, 8.5, 0.55, z=2.4), 6, y=3.5), centre)
    b.profile("roof", [(-8.4, 0), (8.4, 0), (8.4, 1.1), (0, 4), (-8.4, 1.1)], 0, 24, 10.9, 23.5)
    for side in (-1, 1):
        with b.at(z=0, mirror=side < 0):
            b.box("building", 26, -6, 0, 7, 42, 6)
            b.box("roof", 23.7, -6, 6, 12.4, 43, 0.35, tilt=(0, -4))
            b.array(b.cylinder("column", 18.4, -26, 0.1, 0.35, 5.6), 11, y=4)
            b.wall((4, -32), (29, -32), 3.2, 0.7)
            b.box("prop", 9, -10, 0.1, 0.6, 2.6, 0.48)
            b.cylinder("prop", 7.2, 6.5, 0.1, 0.3, 1.1, taper=1.6)
    b.cut(b.box(None, 0, -32, 0, 9, 2.6, 8), b.box(None, 0, -32, -1, 4.4, 4, 6.6))
    b.box(None, 0, -7, 0.1, 6, 13, 0.35)
    b.plane("water", 0, -7, 0.46, 5.2, 12.2)
    b.cylinder("building", -27, 34, 0, 8, 9)
    b.ball("roof", -27, 34, 3.5, 7.6, 11, uv=True)
    b.house(24, 30, 5, 5, 17, roof="pyramid", rise=2, kind="tower")
    for x, y in ((13, 24), (14, 35), (-13, 21), (-13, 39), (-7, -42), (7, -42)):
        b.tree(x, y, b.random.uniform(10, 13), "poplar")
    b.ground = 0.1
    for x, y in ((-20, -8), (-20.5, -7.2), (20.5, 2)):
        b.barrel(x, y, 0.3, 0.9)
    b.mannequin(5, -2)
    b.camera((6, -27, 1.8), (-1, 20, 6))
    b.turn(-52)
    return b.done()


def industrial_yard(scene):
    """Lorries wait at a loading dock inside a walled works."""
    b = Level(scene, 24, "linked", sides=16)
    b.box("terrain", 0, 0, -0.5, 130, 110, 0.5)
    b.box("road", 0, -34, -0.05, 130, 8, 0.08)
    b.box("road", 6, -14, -0.05, 8, 32, 0.08)
    b.box("building", -8, 24, 0, 40, 20, 8)
    b.array(b.profile("roof", [(-4, 0), (4, 0), (4, 2.8)], -24, 24, 8, 20), 5, x=8)
    b.box("pavement", -8, 11.5, 0, 34, 5, 1.2)
    b.stairs(16, 11.5, 3.5, 7, 1.2, 90, "plank")
    b.stairs(-23, 7, 1.5, 2, 1.2, style="array")
    b.box(None, -8, 11.5, 5.2, 34, 5, 0.2)
    b.array(b.box("column", -24.5, 9.4, 1.2, 0.3, 0.3, 4), 5, x=8.2)
    b.text("DEPOT 7", -8, 13.9, 6, 2)
    b.house(29, 18, 12, 18, 5.5, roof="sheet", rise=2)
    b.house(14, -22, 3.5, 4.5, 2.8, roof="flat")
    b.house(-31, -13, 9, 14, 6.5, roof=None)
    b.cylinder("tower", 18, 33, 0, 3, 20)
    b.cylinder(None, 11, 30, 7, 0.35, 7, tilt=(0, 90), turn=20)
    for start, end in (((-40, -27), (1, -27)), ((11, -27), (40, -27)), ((40, -27), (40, 38)), ((-40, -27), (-40, 38))):
        b.wall(start, end, 2.4, 0.3)
    b.car(-12, 4.6, -90, "truck")
    b.join(b.car(-3, 3.8, -84, "truck"), "vehicle")
    b.car(-22, -16, 0, "boxes")
    b.car(24, -32, 180, "shell")
    for x, y, z, turn in ((29, -8, 0, 0), (29, -5, 0, 3), (29.4, -6.6, 2.6, -4)):
        b.box(None, x, y, z, 12, 2.4, 2.6, turn)
    b.array(b.array(b.barrel(18, -15), 4, x=0.75), 3, y=0.75)
    for x, y, z in (
        (-18, 12, 1.2),
        (-16.6, 12.4, 1.2),
        (3, 12, 1.2),
        (-14, -10, 0),
        (-12.4, -10.4, 0),
        (-14, -10, 1.2),
    ):
        b.crate(x, y, 1.2, z)
    b.box("prop", -24, -5, 0, 2, 1.2, 1.3)
    for x, y, turn in ((0.5, -24, 0), (12, -2, 180), (-20, -24, 90)):
        b.lamp(x, y, 7.5, "square", turn)
    b.sign(15, -28.6, style="twin", height=2.8, width=3)
    for x in (-34, -20, 32):
        b.tree(x, -42, 6.5, "cube")
    b.paint(b.checker())
    return b.done()


def desert_town(scene):
    """Flat-roofed houses gather at an oasis, and the level has come back from a glTF file."""
    b = Level(scene, 25, sides=10, sink=0.15)

    def ground(x, y):
        return ease(math.hypot(x, y), 38, 70) * (4 + 3 * ripple(x, y, 11)) - 1.5 * bump(x, y, 14, -17, 6)

    b.land(ground, 150, 150, 36)
    b.cylinder("water", 14, -17, -0.5, 8, 0.04, sides=16)
    b.ribbon("road", [(-6, -44), (-2, -24), (0, -8), (-1, 2)], 4.5, lift=0.06)
    b.box("pavement", 0, 8, -0.1, 17, 14, 0.2)
    homes = [(-11, -15, 8, 7, 3.6, 5), (-12, -4, 9, 9, 6.4, -3), (-15, 9, 8, 10, 4, 4), (11, -2, 8, 7, 3.8, -8)]
    for x, y, width, depth, height, turn in homes:
        b.house(x, y, width, depth, height, turn, None, extras="door")
    b.box("building", -16, 11, 3.8, 5, 5, 3, 4)
    b.join(
        [
            b.box("building", *spot)
            for spot in ((15, 10, -0.1, 9, 8, 6.6), (23, 5, -0.1, 6, 8, 3.4), (-24, -9, -0.1, 7, 9, 4))
        ]
    )
    b.box("building", 0, 23, -0.1, 15, 14, 7)
    b.ball("roof", 0, 23, 2.2, 5.2, uv=True)
    b.cylinder("tower", 10.5, 19, -0.1, 1.6, 20, taper=0.8)
    b.cylinder("tower", 10.5, 19, 15, 2.1, 0.9)
    b.cone("roof", 10.5, 19, 19.9, 1.5, 2.8)
    b.box(None, 0, 14.6, 4, 13, 3, 0.4)
    b.join([b.cylinder("column", x, 13.6, 0.1, 0.28, 3.9) for x in (-6, -2, 2, 6)])
    b.stairs(-6, -19, 1.2, 5, 3.5, 5)
    b.wall((-29, -22), (-8, -24), 2.2, 0.6)
    b.wall((-29, -22), (-30, 18), 2.2, 0.6)
    b.wall((-30, 18), (-7.5, 26), 2.2, 0.6)
    b.plane(None, -5.9, -4, 2.7, 3.2, 5, tilt=(0, 10))
    for x, y, height in ((7, -12, 8), (21, -11, 9.5), (20, -24, 7), (-10, 18, 10)):
        b.tree(x, y, height, "palm")
    b.join(b.tree(6, -21, 6.5, "palm"), "tree")
    b.join(b.car(3.6, -6, 100, "profile"))
    for x, y in ((-6, -6), (-6.2, -4.6)):
        b.crate(x, y, 0.9)
    for x, y in ((-5.6, -2.6), (6, 2.5), (6.6, 3)):
        b.barrel(x, y)
    b.lamp(-4, -10, 3.4, "lantern")
    b.sign(1, -27, -15, height=2.2, width=1.2)
    b.rock(-12, -31, 1.6)
    b.paint(b.colour(0.75, 0.62, 0.42))
    b.as_imported()
    b.camera((-2, -36, 1.7), (2, 10, 5), 26)
    return b.done()


def apartment(scene):
    """A living room and a kitchen are built from separate slabs."""
    b = Level(scene, 26)
    b.box("interior", 0, 0, -0.2, 10.4, 8.4, 0.2)
    b.cut(b.box("interior", 0, 0, 2.9, 10.4, 8.4, 0.2), b.box(None, -4.45, 2.3, 2.5, 1.1, 3.3, 1))
    b.box("interior", -5.1, 0, 0, 0.2, 8.4, 2.9)
    b.cut(b.box("interior", 5.1, 0, 0, 0.2, 8.4, 2.9), b.box(None, 5, -1.2, 0.9, 1, 2.4, 1.4))
    b.box("interior", 0, -4.1, 0, 10, 0.2, 2.9)
    # The far wall is built in four pieces around its window.
    b.box("interior", -3.5, 4.1, 0, 3, 0.2, 2.9)
    b.box("interior", 2.75, 4.1, 0, 4.5, 0.2, 2.9)
    b.box("interior", -0.75, 4.1, 0, 2.5, 0.2, 0.9)
    b.box("interior", -0.75, 4.1, 2.3, 2.5, 0.2, 0.6)
    b.box("interior", 1.5, 2.7, 0, 0.12, 2.6, 2.9)
    b.box("column", 1.5, -0.6, 0, 0.3, 0.3, 2.65)
    b.box(None, 1.5, 0, 2.65, 0.3, 8, 0.25)
    b.stairs(-4.45, -0.2, 1, 4.1, 3.1)
    with b.at(-1.3, 2.9) as sofa:
        b.bevel(b.box("prop", 0, 0, 0, 2.1, 0.9, 0.44), 0.1)
        b.bevel(b.box("prop", 0, 0.4, 0, 2.1, 0.22, 0.88), 0.1)
        b.mirror(b.box("prop", 1.12, 0.04, 0, 0.2, 0.96, 0.62), sofa[0])
    b.parent(sofa)
    b.box("prop", -1.3, 1.4, 0, 1.1, 0.6, 0.38)
    b.plane(None, -1.3, 1.6, 0.005, 3, 2.2)
    b.box("prop", 1.24, 2.8, 0, 0.38, 1.6, 2)
    b.table(3.2, -0.6, 90, joined=False)
    for x, y, turn in ((2.5, -1, 90), (2.5, -0.2, 95), (3.9, -1, -90), (3.95, -0.2, -80)):
        b.bench(x, y, turn, 0.45)
    b.array(b.box("prop", 2, 3.7, 0, 0.6, 0.6, 0.9), 4, x=0.61)
    b.box("prop", 4.6, 3.6, 0, 0.7, 0.7, 1.85)
    b.box("prop", 2.9, 3.83, 1.5, 2.4, 0.34, 0.7)
    b.barrel(4.7, 2.4, 0.17, 0.55)
    b.crate(-3.2, 0.2, 0.5)
    b.box(None, -3, -3.98, 0, 0.9, 0.06, 2.05)
    b.mannequin(0.4, 2)
    b.camera((-1.6, -3.6, 1.55), (0.3, 3, 1.25), 16)
    return b.done()


def mountain_pass(scene):
    """A road climbs between peaks, past a border post and a tarn."""
    b = Level(scene, 27, sides=8, sink=0.3)

    def middle(y):
        return 9 * math.sin(y / 24)

    def ground(x, y):
        flank = ease(abs(x - middle(y)), 17, 62)
        return 0.07 * y + flank * (34 + 13 * ripple(x, y, 12)) - 3.5 * bump(x, y, -20, -26, 5.5)

    b.land(ground, 170, 170, 72)
    b.solidify(b.ribbon("road", [(middle(y), y) for y in range(-84, 85, 12)], 6.5, lift=0.18), 0.3)
    b.plane("water", -20, -26, -3.1, 14, 15)
    b.house(15, 4, 7, 10, 4.6, -18, "boards", rise=3.4, footing=1, extras="chimney")
    b.stairs(9.4, 5.8, 1.8, 2.2, 1, -108)
    b.house(-5, 9, 3.2, 4, 2.9, -18, "pyramid", rise=1.3, footing=0.5)
    with b.at(-9, 26):
        b.cylinder("tower", 0, 0, -1, 3, 14, taper=0.85)
        b.cone("roof", 0, 0, 13, 3.3, 3.6)
    b.wall((-7, 25), (3.5, 22), 4, 1.2, "blocks", footing=1)
    b.wall((12.5, 21), (27, 19), 4, 1.2, "array", footing=1)
    b.wall((-12, -33), (-11.6, -23), 1.1, footing=0.6)
    b.box(None, 2, 6, 1.6, 6, 0.12, 0.12, turn=-18)
    with b.asset() as fir:
        b.tree(0, 0, 10, "tiers")
    sides = [(y, b.random.choice((-1, 1)) * b.random.uniform(19, 33)) for y in range(-70, 75, 4)]
    b.scatter(fir, [(middle(y) + x, y) for y, x in sides if not (-36 < y < -16 and x < 0) and not -4 < y < 28])
    for x, y, height in ((3, -24, 9), (7, -15, 12), (-14, -6, 10), (-15, 8, 8)):
        b.tree(x, y, height, "pine")
    for x, y, size in ((0, -31, 1.6), (-14, -14, 2.2), (21, 34, 3), (4, -37, 2.4)):
        b.rock(x, y, size)
    b.sign(-3.4, -28, style="disc", height=2.9, width=0.8)
    b.sign(1, -11, -15, "twin", 3, 2.6, "PASS")
    b.lamp(7, 9, 6, "square", 160)
    b.barrel(-3.6, 5.6, height=1.2)
    b.crate(9.5, 1, 1.1)
    b.sink = -0.25
    b.parent(b.car(-4.4, -17, 72))
    b.car(4.2, 14, -108, "shell")
    b.camera((-9, -42, b.height(-9, -42) + 1.9), (0, 5, 4), 26)
    return b.done()


def market_square(scene):
    """Stalls fill a small square below a belfry, and the whole level is one mesh."""
    b = Level(scene, 28, sides=12)
    with b.batch() as everything:
        b.plane("terrain", 0, 0, 0, 100, 100)
        b.slab("pavement", [(-19, -15), (19, -15), (21, 17), (-17, 19)], -0.1, 0.22)
        b.box("road", 0, -18, -0.1, 100, 6, 0.14)
        b.house(-12, 23, 8, 10, 8, -3, rise=4.5)
        b.house(-3.2, 23, 8.5, 10, 10, -3, "whole", rise=5)
        b.house(14, 22.5, 10, 12, 7.5, 87, "hip")
        b.house(4.6, 20.5, 5.5, 5.5, 21, -3, "pyramid", rise=7, kind="tower")
        b.house(-23, 10, 9, 10, 8.5, 87, "diamond")
        b.house(-23.5, -2, 10, 10, 6.5, 87, extras="chimney")
        b.house(26, 5, 10, 18, 7, -3)
        for y in (-2.5, 2.5, 7.5, 12.5):
            b.box("column", 17.6 + y * 0.05, y, 0.12, 0.45, 0.45, 3.3)
        b.box(None, 19.3, 5, 3.4, 3.8, 17, 0.3, turn=-3)
        b.stairs(4.4, 16.2, 3, 1.6, 0.6, -3, "layers", z=0.12)
        b.wall((20, -14), (20.5, -5), 2)
        b.wall((-19.5, -14), (-19.2, -7), 2)
        b.car(11, -17, 180, "van")
        b.tree(26, -10, 9, "clump")
        b.ground = 0.12
        for x, y, turn in ((-9, -4, 80), (-8, 4, 95), (8, -5, -85), (8.5, 3, -100)):
            with b.at(x, y, turn):
                b.box("prop", 0, -0.4, 0, 2.8, 0.9, 0.9)
                b.box(None, 0, 0, 2.3, 3.3, 2.6, 0.06, tilt=(10, 0))
                for side in (-1.5, 1.5):
                    b.box(None, side, 0.4, 0, 0.07, 0.07, 2.38)
                b.crate(2.2, 0, 0.65)
        b.cylinder(None, 0, 3, 0.12, 2.2, 0.7, sides=8)
        b.cylinder("water", 0, 3, 0.8, 1.85, 0.03, sides=8)
        b.tree(-12, 12, 8)
        for x, y in ((-4, -9), (12, 11), (-14, -12)):
            b.lamp(x, y, 3.4, "lantern")
        b.barrel(-11, -8)
        b.barrel(-10.3, -8.4)
        b.bench(-7, 13)
        b.sign(5, -13.5, height=2.4)
        b.mannequin(-5, 0)
    b.join(everything)
    b.turn(14)
    return b.done()


def cabin_in_a_wood(scene):
    """A track leads through a wood to a cabin by a lake."""
    b = Level(scene, 29, sides=8, sink=0.2)

    def ground(x, y):
        return ease(math.hypot(x, y), 9, 30) * (1.2 + ripple(x, y, 8)) - 4.5 * bump(x, y, 27, 4, 12)

    b.land(ground, 110, 110, 55)
    b.plane("water", 27, 4, -0.8, 34, 36)
    b.ribbon("road", [(-22, -54), (-14, -34), (-4, -22), (-7, -10), (-7, -3)], 3, lift=0.12)
    b.house(0, 4, 6.5, 8, 3.3, 0, "sheet", rise=2.8, footing=0.3, extras="chimney")
    b.box(None, 0, -1.2, -0.1, 6.5, 2.4, 0.65)
    b.box(None, 0, -1.2, 2.9, 6.8, 2.7, 0.1, tilt=(8, 0))
    b.mirror(b.box("column", 3, -2.2, 0.55, 0.2, 0.2, 2.25), b.empty())
    b.stairs(0, -3.3, 1.6, 0.9, 0.6, style="blocks", z=-0.05)
    b.house(-9, 8, 2.6, 3.4, 2.3, 25, "shed", rise=0.7, footing=0.3)
    b.wall((-12, 1), (-13, -8), 1, 0.6, footing=0.4)
    b.box(None, 16, 2, -0.45, 9, 1.5, 0.12)
    b.boat(20, -0.5, -0.8, 3.6, 15)
    fir = b.tree(-6, 15, 12, "tiers")
    b.duplicate([b.join(fir, "tree")], 11, 2)
    for x, y, height in ((-16, 5, 13), (8, -11, 11), (-15, -14, 14), (9, 11, 9), (1, -20, 8)):
        b.parent(b.tree(x, y, height, "pine"))
    b.tree(-13, 14, 9, "clump")
    with b.asset() as spruce:
        b.tree(0, 0, 13, "tiers")
    with b.asset() as birch:
        b.tree(0, 0, 10)
    for kind, count, radius in ((spruce, 20, 26), (birch, 15, 34), (spruce, 26, 43)):
        spots = [(x + b.random.uniform(-3, 3), y + b.random.uniform(-3, 3)) for x, y, _ in ring(count, radius)]
        b.scatter(kind, [(x, y) for x, y in spots if ground(x, y) > -0.3 and not (y < -15 and -24 < x < 0)])
    for x, y, size in ((11, -5, 1.1), (-2, -13, 0.7), (12, 7, 1.4)):
        b.rock(x, y, size)
    b.sign(-9.5, -20, 10, height=1.9, width=1)
    b.sink = 0
    b.car(-7, -5, 85, "modifiers")
    b.table(6, -4, 20)
    b.bench(5.7, -3, 20)
    b.barrel(3.8, 1)
    b.crate(4, 2.2, 0.7)
    b.lamp(-3, -5, 2.6, "lantern")
    b.paint(b.colour(0.16, 0.3, 0.14), "tree")
    b.paint(b.colour(0.4, 0.33, 0.25), "terrain", "building")
    return b.done()


def underground_garage(scene):
    """A box with its normals turned inwards holds rows of pillars and parked cars."""
    b = Level(scene, 30, sides=16)
    b.box("interior", 0, 0, 0, 22, 36, 3.4).data.flip_normals()
    b.box("interior", -6.5, 11, 0, 9, 0.3, 3.4)
    for y in (-10, -2, 6):
        for x in (-5.5, 5.5):
            b.bevel(b.box("column", x, y, 0, 0.6, 0.6, 3))
    b.array(b.box(None, 0, -10, 3, 22, 0.5, 0.4), 4, y=8)
    b.cylinder(None, 2.5, 18, 2.8, 0.12, 36, tilt=(90, 0))
    b.mirror(b.array(b.plane(None, 8.3, -15.3, 0.01, 5, 0.1), 10, y=2.66), b.empty())
    b.box(None, 8.5, 16, 0, 5, 4, 1.1)
    b.stairs(4.2, 16.5, 1.6, 1.8, 1.1, -90, "array")
    b.stairs(-1, 12, 4.5, 6, 1, style="wedge")
    b.parent(b.car(-8, -6, 2))
    b.car(8.2, -3.4, 180, "modifiers")
    b.car(8, 4.6, -3, "profile")
    b.car(-8.2, 2, 180, "boxes")
    b.join(b.car(-8, 7.8, 0, "van"), "vehicle")
    b.box("sign", 0, -2.3, 2.45, 2, 0.06, 0.55)
    b.text("EXIT", 0, -2.36, 2.57, 0.42)
    b.text("P2", -4, 10.8, 1.5, 1.3)
    for x, y in ((2.6, -5), (3, -3.8), (2.7, -2.4)):
        b.cone("prop", x, y, 0, 0.2, 0.65)
    b.barrel(-4.8, -1.8, 0.25, 0.8)
    b.box("prop", 4.6, 9.5, 0, 0.7, 0.5, 1.6)
    b.crate(9.8, 10, 1)
    b.paint(b.grid(0.35, 0.35, 0.38), "interior", "column", "stairs")
    b.camera((-1, -15, 1.65), (1, 5, 1.5), 20)
    b.turn(-19, -30, 8, -3.4)
    return b.done()


def river_gate(scene):
    """A bridge crosses a river to the gate of a walled town."""
    b = Level(scene, 31, "scaled", sides=12, sink=0.1)
    b.box("terrain", 0, 32, -4, 130, 80, 4)
    b.box("terrain", 0, -42, -4, 130, 40, 4)
    b.box("water", 0, -15, -4, 130, 14, 2.3)
    b.cut(b.box(None, 0, -15, -3, 6, 16, 3.1), b.cylinder(None, -5, -15, -5, 4.4, 10, tilt=(0, 90), sides=24))
    b.plane("road", 0, -42.5, 0.03, 5, 39)
    b.plane("road", 0, 10, 0.03, 5, 34)
    b.plane("pavement", 0, 34, 0.04, 24, 14)
    b.cut(b.box("tower", 0, 0, -0.1, 9, 7, 15), b.box(None, 0, 0, -1, 4.4, 9, 6.5))
    with b.at(z=0):
        b.roof("hip", 14.9, 9, 7, 5)
    b.join(b.wall((-26, 2), (-4.5, 0), 6.5, 2, "blocks"), "wall")
    b.wall((4.5, 0), (21, 1), 6.5, 2, "blocks")
    b.wall((-44, 26), (-26, 2), 6.5, 2, "array")
    b.wall((21, 1), (43, 22), 6.5, 2, "array")
    b.cylinder("tower", -26, 2, -0.2, 3.6, 11.5)
    b.cone("roof", -26, 2, 11.3, 4.2, 5)
    b.box("tower", 22.5, 1.5, -0.2, 6, 6, 11, turn=20)
    b.stairs(-17, 3, 1.5, 9.5, 6.5, -95)
    b.stairs(10, -21.3, 1.4, 3, 1.8, 90, "array", z=-1.8)
    for x, y, width, height, roof in ((-9, 12, 7, 7, "gable"), (9, 11, 8, 8.5, "diamond"), (-9.5, 21, 8, 9, "whole")):
        b.house(x, y, width, 10, height, 90, roof, rise=4)
    b.array(b.house(9, 21, 7, 9, 6.5, 0, rise=4), 3, x=8)
    b.house(0, 48, 12, 24, 11, 90, rise=6)
    b.house(-15, 46, 6, 6, 26, roof="pyramid", rise=11, kind="tower")
    b.house(-14, -33, 6, 8, 3.4, 80, "boards", extras="door")
    with b.at(4.6, -29, 100) as cart:
        b.box("vehicle", 0, 0, 0.65, 2.6, 1.4, 0.55)
        b.mirror(b.cylinder("vehicle", -0.2, 0.85, 0.65, 0.6, 0.1, tilt=(90, 0)), cart[0], axis=1)
        b.box("vehicle", 2.1, 0, 0.7, 1.8, 0.1, 0.1)
    b.mirror(b.lamp(3.4, -23.5, 3.2, "lantern"), b.empty())
    b.sign(-3.8, -30, 20, height=2.3, width=1.1)
    b.barrel(-8.6, -31)
    b.barrel(-8.5, -30.2)
    b.crate(6.4, -26, 0.9)
    for x, y, height in ((-22, -26, 9), (19, -27, 8), (36, -3, 10)):
        b.tree(x, y, height, "flat")
    b.mannequin(-1, -20)
    return b.done()


def station_boulevard(scene):
    """A boulevard passes a railway station, and the lamp posts are joined into the road's mesh."""
    b = Level(scene, 32, sides=12)
    b.plane("terrain", 0, 10, -0.1, 200, 160)
    with b.batch() as street:
        b.plane("road", 0, 0, 0, 130, 18)
        for x in (-36, -12, 12, 36):
            b.lamp(x, 0, 7.5, "tee", 90)
        for x in (-16, 16):
            b.lamp(x, 10.5, 4)
    b.join(street)
    b.box("pavement", 0, 0, -0.1, 100, 2.4, 0.27)
    b.box("pavement", 0, 19, -0.1, 130, 20, 0.25)
    b.box("pavement", 0, -11.5, -0.1, 130, 5, 0.25)
    b.array(b.array(b.plane(None, -60, -5, 0.01, 3, 0.14), 16, x=8), 2, y=10)
    b.box("building", 0, 36, -0.1, 26, 18, 11)
    vault = [(13.4 * math.cos(math.pi * i / 10), 6 * math.sin(math.pi * i / 10)) for i in range(11)]
    b.profile("roof", vault, 0, 36, 10.9, 19)
    b.mirror(b.box("building", 25, 35, -0.1, 24, 12, 7.5), b.empty())
    b.house(-16, 27, 5, 5, 24, roof="pyramid", rise=3.5, kind="tower")
    b.box("pavement", 0, 24, 0.15, 24, 6, 0.9)
    b.stairs(0, 19, 18, 2, 0.9, style="array", z=0.15)
    b.array(b.cylinder("column", -10, 22, 1.05, 0.4, 5.4), 6, x=4)
    b.box(None, 0, 24, 6.45, 23, 6, 0.6)
    b.text("CENTRAL", 0, 26.9, 8, 2.6)
    b.wall((37, 29), (65, 29), 2.5)
    b.wall((-65, 29), (-37, 29), 2.5)
    x = -56
    for width, height in ((20, 16), (16, 21), (24, 13), (18, 25), (22, 18)):
        b.box("building", x + width / 2, -22, -0.1, width, 16, height)
        x += width + 2
    b.parent(b.car(-18, 6.8, 180, "bus"))
    b.car(8, 7.4, 180, "modifiers")
    with b.asset() as taxi:
        b.car(0, 0, style="boxes")
    for x, y, turn in ((14, 7.4, 180), (20, 7.4, 178), (-4, -3.4, 0), (26, -7, 0), (-30, -7, 0)):
        b.instance(taxi, x, y, turn)
    b.ground = 0.15
    b.array(b.tree(-48, 0, 7), 5, x=24)
    for x in (-28, 24, 34):
        b.tree(x, 18, 8, "flat")
    b.array(b.bench(18, 14), 3, x=5)
    b.bench(-21, 12)
    b.barrel(-19, 12, 0.25, 0.85)
    b.sign(-25, 9.8, 90, height=3, width=0.6)
    b.mannequin(-6, 14)
    b.camera((7, -12, 1.85), (-5, 24, 6.5), 20)
    return b.done()


SCENES = {
    build.__name__: build
    for build in (
        harbour_quay,
        suburb,
        temple_forum,
        industrial_yard,
        desert_town,
        apartment,
        mountain_pass,
        market_square,
        cabin_in_a_wood,
        underground_garage,
        river_gate,
        station_boulevard,
    )
}
