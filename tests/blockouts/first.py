"""The first half of the labelled blockouts."""

from .kit import Level, bump, ease, ring, ripple


def hill_village(scene):
    """A lane winds up between cottages to a church."""
    b = Level(scene, 1, sides=12, sink=0.2)
    b.land(lambda x, y: 11 * bump(x, y, 4, 34, 38) + 0.5 * ripple(x, y, 13), 150, 150, 60, y=15)
    b.ribbon("road", [(-8, -58), (-4, -36), (3, -20), (-3, -4), (-1, 10), (5, 20), (4, 27)], 4.5, lift=0.14)
    b.house(-9, -20, 6, 8, 3.6, 80, footing=1.5, extras="chimney door")
    b.house(11, -17, 6.5, 9, 5.4, -75, "boards", footing=1.5, extras="door")
    b.house(-12, -5, 7, 9, 5.6, 100, "hip", footing=2, extras="chimney")
    b.house(8, -2, 5.5, 7, 3.4, -95, "diamond", footing=2)
    b.house(-10, 12, 6, 7, 4, 70, "whole", footing=2, extras="door")
    b.house(13, 12, 6, 10, 4.4, -110, footing=2)
    b.house(23, -6, 5, 6, 3, 20, "shed", rise=1.2, footing=2)
    b.house(9, 38, 9, 17, 7, 0, rise=4.5, footing=2)
    b.house(1.8, 32, 4.6, 4.6, 17, 0, "pyramid", rise=7, footing=2, kind="tower")
    b.stairs(9, 27.4, 3, 2.1, 0.9, style="array")
    b.wall((-8, -33), (-4.5, -25), 1.1, footing=1)
    b.wall((-8, -33), (-18, -31), 1.1, footing=1)
    b.wall((10, 23), (21, 26), 1.2, footing=1)
    for x, y, height in ((-14, -28, 6), (17, -26, 8), (-21, 3, 9), (21, 3, 7), (-9, 27, 9), (22, 33, 10)):
        b.parent(b.tree(x, y, height))
    for x, y in ((-17, 21), (-21, 18), (27, 20)):
        b.tree(x, y, 9, "cone")
    b.lamp(4, -25, 3, "lantern")
    b.lamp(-4.8, 4, 3, "lantern")
    b.sign(2.2, -32, -10, height=2, width=1.1)
    b.barrel(-4.2, -17)
    b.barrel(-4.6, -16.2)
    b.crate(5.6, -13, 0.8)
    b.rock(9, -34, 1.4)
    b.rock(11, -32.5, 0.8)
    b.camera((-4, -43, b.height(-4, -43) + 1.8), (2, 0, 8), 28)
    return b.done()


def downtown_crossing(scene):
    """Two streets cross among office blocks, and the lamp posts are joined into the road's mesh."""
    b = Level(scene, 2, sides=16)
    b.plane("terrain", 0, 0, -0.05, 220, 220)
    with b.batch() as street:
        arm = ((60, -6), (60, 6), (6, 6))
        plan = [(u * x - v * y, v * x + u * y) for u, v in ((1, 0), (0, 1), (-1, 0), (0, -1)) for x, y in arm]
        b.slab("road", plan, -0.1, 0.1)
        for x, y, turn in ((7, -24, 180), (-7, -12, 0), (7, 12, 180), (-7, 30, 0), (22, 7, -90), (-22, -7, 90)):
            b.lamp(x, y, 7, "square", turn)
    b.join(street)
    for x, y in ((33, 33), (-33, 33), (-33, -33), (33, -33)):
        b.box("pavement", x, y, -0.05, 54, 54, 0.2)
    b.array(b.box(None, -4.8, -8.5, 0, 0.6, 3, 0.01), 9, x=1.2)
    b.array(b.plane(None, 0, -56, 0.01, 0.15, 2.5), 8, y=6)
    b.ground = 0.15
    blocks = [(21, 21, 22, 22, 9), (22, 47, 24, 22, 31), (47, 22, 22, 24, 18), (-20, 46, 20, 24, 42)]
    blocks += [(-46, 21, 22, 22, 25), (-22, -22, 24, 24, 14), (-21, -48, 22, 22, 22), (24, -42, 26, 28, 17)]
    for x, y, width, depth, height in blocks:
        b.box("building", x, y, 0.15, width, depth, height)
    b.box("building", 22, 22, 9.15, 16, 16, 21)
    b.box(None, 24, 23, 30.15, 4, 3, 2)
    b.cut(b.box("building", -21, 20, 0.15, 22, 20, 16), b.box(None, -11, 11, 0, 8, 8, 4.6))
    b.cylinder("column", -10.7, 10.7, 0.15, 0.45, 4.45)
    b.box(None, 19, 9, 3.3, 14, 2, 0.15, tilt=(12, 0))
    b.text("HOTEL", 19, 9.9, 5.2, 2.4)
    b.box("pavement", 26, -18, 0.15, 18, 14, 0.72)
    b.stairs(15.4, -18, 9, 1.6, 0.72, -90)
    for x, y in ((12.5, -10.5), (13, -25), (40, -12)):
        b.tree(x, y, 6.5)
    b.bench(9.6, -15, -90)
    b.barrel(7.4, -11.5, 0.28, 0.9)
    b.sign(6.8, -7.5, style="disc", width=0.7)
    b.mannequin(-8, -7.5)
    b.ground = 0
    b.parent(b.car(3, -16, 90))
    b.car(-3, 17, -90, "boxes")
    b.car(-18, -3, 0, "boxes")
    b.join(b.car(3.2, 28, 90, "bus"), "vehicle")
    b.camera((-2.5, -32, 1.7), (4, 10, 6), 22)
    return b.done()


def castle(scene):
    """A moated castle stands on a low mound, and the whole level is turned."""
    b = Level(scene, 3, sides=16)

    def ground(x, y):
        reach = max(abs(x), abs(y))
        return -2.6 * ease(reach, 26, 29) * (1 - ease(reach, 35, 38)) + 3 * ease(reach, 45, 75) * (1 + ripple(x, y, 14))

    b.land(ground, 160, 160, 80)
    b.plane("water", 0, 0, -1.1, 80, 80)
    b.ribbon("road", [(0, -38), (0, -46), (6, -58), (4, -78)], 4, lift=0.15)
    b.box(None, 0, -32, -0.15, 4, 14, 0.3)
    corners = [(-21, -21), (21, -21), (21, 21), (-21, 21)]
    for i, (x, y) in enumerate(corners):
        wall = b.wall((x, y), corners[(i + 1) % 4], 7, 2.2, "array", footing=0.3)[0]
        b.cylinder("tower", x, y, -0.5, 3.8, 13 + i % 2)
        if i == 0:
            b.cut(wall, b.box(None, 0, -21, -1, 3.6, 5, 5.6))
        if i != 1:
            b.cone("roof", x, y, 12.5 + i % 2, 4.5, 6)
    b.cylinder("tower", 21, -21, 13.5, 4.4, 1.5)
    b.mirror(b.box("tower", 4.4, -21.5, -0.2, 4.4, 5.4, 10.8), b.empty())
    b.box("pavement", 0, -4, -0.1, 20, 26, 0.16)
    b.house(-4, 11, 12, 12, 21, roof="pyramid", rise=6, kind="tower")
    b.house(13.5, 5, 9, 20, 7.5, extras="chimney")
    b.house(-16.5, -6, 6, 13, 3.2, roof="shed", rise=1.6)
    b.stairs(-4, 1, 3, 4, 2.4)
    b.stairs(17, -19, 1.8, 10, 7, 90, "array")
    b.cylinder(None, 2, -7, 0, 1.1, 1)
    for x, y in ((-12, -12), (-11.3, -12.6), (7.5, -3)):
        b.barrel(x, y)
    b.crate(-12, -2)
    b.crate(-12, -2, 0.7, z=1)
    with b.asset() as pine:
        b.tree(0, 0, 11, "tiers")
    b.scatter(pine, [(-46, -30), (-52, -12), (-48, 20), (-30, 50), (10, 52), (47, 30), (52, 2), (48, -24), (-22, -46)])
    b.tree(-13, -44, 7, "clump")
    b.rock(12, -42, 1.5)
    b.mannequin(1, -40)
    b.paint(b.grid(0.25, 0.25, 0.27), "terrain", "road", "pavement")
    b.paint(b.grid(0.9, 0.45, 0.1))
    b.camera((17, -62, b.height(17, -62) + 1.7), (0, -10, 8), 28)
    b.turn(27)
    return b.done()


def farm(scene):
    """A barn, silos and a farmhouse surround a yard with a pond."""
    b = Level(scene, 4, "scaled", sink=0.08)
    b.land(lambda x, y: 0.12 * ripple(x, y, 9) - 1.6 * bump(x, y, -25, -20, 7) + 6 * bump(x, y, 30, 62, 22), 130, 130)
    b.cylinder("water", -25, -20, -0.5, 9, 0.05)
    b.ribbon("road", [(-64, -44), (-20, -40), (20, -38), (64, -45)], 5.5)
    b.ribbon("road", [(3, -38), (2, -26), (-1, -16), (0, -8)], 3.4, lift=0.12)
    b.box("pavement", 2, 0, -0.2, 24, 18, 0.35)
    b.profile("building", [(-6, -0.2), (6, -0.2), (6, 5), (-6, 5)], 2, 19, 0, 20)
    b.profile("roof", [(-6.5, 0), (6.5, 0), (4, 3.2), (0, 4.8), (-4, 3.2)], 2, 19, 5, 21)
    for y in (14, 21):
        b.cylinder("tower", 13, y, -0.2, 2.8, 14)
        b.cone("roof", 13, y, 13.8, 3, 1.8)
    b.house(-19, 3, 8, 11, 5.5, 90, "sheet", extras="chimney door")
    b.stairs(-12.2, 0.3, 1.6, 1.3, 0.5, 90, "layers")
    b.house(21, -2, 6, 12, 2.8, 180, "shed", rise=1.3)
    b.house(-12, 19, 3, 4, 2.2, 12, "whole")
    b.wall((-30, -7), (-12, -7), 1.1, 0.5)
    b.wall((-30, -7), (-30, 13), 1.1, 0.5)
    b.fence(8, -31, 14)
    b.fence(8, -31, 9, 90)
    with b.at(5, -2, 205, z=0.15) as tractor:
        b.box("vehicle", 0.5, 0, 0.6, 2.8, 1, 0.85)
        b.box("vehicle", -0.6, 0, 1.2, 1.3, 1.3, 1.3)
        for x, radius in ((-0.7, 0.8), (1.4, 0.45)):
            b.mirror(b.cylinder("vehicle", x, 1, radius, radius, 0.45, tilt=(90, 0)), tractor[0], axis=1)
    b.parent(tractor)
    b.car(-8, -13, 70, "shell")
    for x, y in ((11, 6), (11.2, 4.4), (9.4, 6.6)):
        b.cylinder("prop", x, y, 0.85, 0.7, 1.2, tilt=(90, 0), turn=x * 40)
    b.box("prop", -7, 7.5, 0.15, 2.2, 0.6, 0.5)
    b.barrel(-5, 10)
    b.array(b.array(b.tree(-46, 18, 4.5, "flat"), 4, x=7), 3, y=7)
    for x in (34, 39, 44):
        b.tree(x, 8, 14, "poplar")
    b.sign(-2, -34, style="twin", height=2, width=2, words="EGGS")
    b.paint(b.colour(0.25, 0.42, 0.15), "terrain", "tree")
    b.paint(b.colour(0.15, 0.35, 0.7), "water")
    b.paint(b.colour(0.55, 0.15, 0.1), "building", "vehicle")
    return b.done()


def park(scene):
    """Paths circle a pond and lead to a pavilion, with a terrace of houses behind."""
    b = Level(scene, 5, sink=0.05)
    lawn = b.box("terrain", 0, 5, -2, 110, 100, 2)
    b.cut(lawn, b.cylinder(None, -11, 0, -0.9, 9, 2))
    b.plane("water", -11, 0, -0.3, 19, 19)
    b.ribbon("pavement", [(0, -28), (1, -18), (5, -6), (1, 8), (-10, 15), (-24, 12), (-32, 0)], 3, lift=0.03)
    b.cylinder("pavement", 14, 6, -0.1, 5.5, 0.7)
    b.stairs(11.7, -0.3, 3, 1.4, 0.6, -20, "blocks", z=0)
    for x, y, _ in ring(6, 4.3, 40):
        b.cylinder("column", 14 + x, 6 + y, 0.6, 0.22, 3.4)
    b.cone("roof", 14, 6, 4, 5.5, 2.4, sides=12)
    b.box("road", 0, -35, -0.08, 110, 7, 0.1)
    b.box("pavement", 0, -30, 0, 110, 3, 0.14)
    b.mirror(b.wall((2.5, -28.2), (44, -28.2), 1.5), b.empty())
    b.wall((-44, 30), (44, 30), 2.2)
    b.array(b.house(-36, 42, 11, 12, 11, roof="hip", rise=3), 7, x=12)
    with b.asset() as oak:
        b.tree(0, 0, 10, "clump")
    b.scatter(oak, [(-28, -15), (-17, -18), (-34, 18), (-17, 23), (0, 22), (26, 19), (31, -2), (22, -17), (36, -19)])
    b.tree(10, 18, 13, "poplar")
    b.tree(-7, -14, 6, "flat")
    b.join(b.tree(12, -12, 7), "tree")
    post = b.lamp(4.4, -16, 3.4)
    for x, y in ((-4.4, 12), (-1, 26), (-22, 33)):
        b.duplicate(post, x, y)
    for x, y, turn in ((6.6, -8.5, -100), (-6, 16, -15), (-22, 15.5, 20)):
        b.bench(x, y, turn)
    b.barrel(6, -10.5, 0.25, 0.8)
    b.sign(-2, -17, 15, "twin", 1.9, 1.5)
    b.car(-14, -33, 180, "modifiers")
    b.rock(-3.5, -6, 0.9)
    b.mannequin(3.4, 1)
    b.camera((0.6, -24, 1.65), (2, 5, 2.2))
    return b.done()


def storeroom(scene):
    """A box is hollowed by a Boolean into a store with a loft."""
    b = Level(scene, 6, sides=16)
    shell = b.box("interior", 0, 0, -0.4, 16.8, 22.8, 7.3)
    b.cut(shell, b.box(None, 0, 0, 0, 16, 22, 6.5))
    b.cut(shell, b.box(None, 8, -4, 0.01, 2, 4, 3.8))
    b.cut(shell, b.array(b.box(None, -8, -7, 3.8, 2, 2.6, 1.6), 3, y=5))
    b.array(b.box(None, 0, -8, 6, 16, 0.3, 0.5), 5, y=4)
    b.box(None, 0, 8.5, 2.9, 16, 5, 0.25)
    for x in (-4.5, 0, 4.5):
        b.box("column", x, 6.2, 0, 0.35, 0.35, 2.9)
    for x in (-3, 3):
        b.box("column", x, 0, 0, 0.5, 0.5, 6)
    b.stairs(-7, 1.2, 1.4, 4.8, 3.15, style="array")
    b.text("BAY 2", 0, 10.95, 4.6, 1.2)
    for x, y, size in ((-5, -3, 1.2), (-3.7, -3.3, 1), (-5.2, -1.6, 1.1), (1.5, 3, 1.3), (3, 8, 1.4), (-2, 8.5, 1.2)):
        b.bevel(b.crate(x, y, size))
    b.crate(-5, -3, 0.8, z=1.2)
    b.crate(1.5, 3, 0.9, z=1.3)
    b.crate(4, 8, 1, z=3.15)
    for x, y in ((6.8, 1), (6.1, 1.3), (6.7, 1.8), (-1, -4)):
        b.barrel(x, y)
    b.cylinder("prop", -0.4, -2.6, 0.32, 0.32, 0.95, turn=35, tilt=(90, 0))
    b.array(b.box("prop", 7.4, 3.6, 0, 0.9, 1.8, 2.3), 3, y=2)
    b.box("prop", -1.5, 1.5, 0, 1.2, 1, 0.15, turn=10)
    b.table(-7.2, -6, 90, 2.2)
    b.bench(-6.2, -6, -90, 0.5)
    b.car(4.6, -4, 180, "van")
    b.mannequin(0.6, 0)
    b.paint(b.checker(), "interior", "column", "stairs")
    b.camera((-1.5, -10.4, 1.7), (0.5, 5, 2.1), 18)
    return b.done()


def canal_street(scene):
    """Narrow houses line a canal, and each terrace is joined into one mesh."""
    b = Level(scene, 7, sides=12)
    b.plane("water", 0, 0, -1.4, 14, 96)
    for side in (-1, 1):
        b.box("pavement", side * 17, 0, -3, 22, 96, 3)
    b.box("road", 12, 0, 0, 4, 96, 0.02)
    for side in (-1, 1):
        y = -16
        with b.batch() as terrace:
            for i in range(6):
                width, height = b.random.uniform(5.5, 8), b.random.uniform(8, 14)
                roof = ("gable", "whole", "gable", None, "hip", "whole")[(i + side) % 6]
                b.house(21 if side > 0 else -17.5, y + width / 2, width, 11, height, -90 * side, roof, rise=3.6)
                y += width + 0.02
        b.join(terrace)
    b.house(-15, 36, 6, 6, 26, roof="pyramid", rise=9, kind="tower")
    arch = [
        (-7, -1.6),
        (-5, -1.6),
        (-4, -0.2),
        (0, 0.7),
        (4, -0.2),
        (5, -1.6),
        (7, -1.6),
        (7, 0.1),
        (2, 1.2),
        (-2, 1.2),
    ]
    b.profile(None, [*arch, (-7, 0.1)], 0, 8, 0, 4)
    b.stairs(-5.4, -14, 1.2, 2.4, 1.4, z=-1.4)
    b.stairs(-10.6, -6, 1.8, 1.4, 0.9, 90)
    b.wall((6.2, -30), (6.2, 5.5), 0.7, 0.35)
    b.array(b.tree(8, -12, 8), 5, y=12.5)
    b.tree(-8, 0, 7)
    b.tree(-8, 18, 7.5)
    for y in (-16, -4, 13):
        b.join(b.lamp(-6.8, y, 3.6, "lantern"), "lamp")
    b.car(11.5, -6, 90, "profile")
    b.car(11.5, 17, 90, "shell")
    b.array(b.cylinder("prop", -6.4, -26, 0, 0.12, 0.7), 4, y=2.5)
    b.bench(-11.2, -12, 90)
    b.box("sign", -11.4, -10, 3, 1.2, 0.08, 0.7)
    b.boat(3.8, -10, -1.4, 7, 90)
    b.boat(-4, -3, -1.4, 5, -88)
    b.camera((-7.6, -29, 1.7), (2, 8, 4), 26)
    b.turn(-38)
    return b.done()


def parking_lot(scene):
    """Cars made as collection instances are parked before a supermarket."""
    b = Level(scene, 8, "linked", sides=16)
    b.plane("terrain", 0, 0, -0.02, 160, 130)
    b.box("road", 0, -32, -0.09, 160, 8, 0.1)
    b.box("road", -22, -22, -0.09, 7, 12, 0.1)
    b.box("pavement", 30.5, -26.5, -0.05, 98, 3, 0.2)
    b.box("pavement", 0, 18, -0.05, 62, 6, 0.2)
    b.plane("road", 0, -0.5, 0.01, 62, 31)
    b.box("building", -5, 33, 0, 46, 24, 7.5)
    b.box("building", 24, 30, 0, 12, 18, 4.5)
    b.box("roof", 24, 30, 4.5, 13, 19, 0.35)
    b.box(None, -5, 18.7, 3.8, 20, 4.6, 0.3)
    b.array(b.box("column", -14, 17, 0.15, 0.4, 0.4, 3.65), 4, x=6)
    b.text("MARKET", -5, 20.9, 4.9, 2.8)
    b.array(b.box(None, -12, 38, 7.5, 2.4, 1.8, 1.2), 3, x=7)
    b.box("pavement", -31, 30, 0, 6, 8, 1.1)
    b.stairs(-31, 21, 3, 5, 1.1, style="wedge")
    b.wall((33, -18), (33, 20), 1.8, 0.25)
    b.wall((-17, -18), (33, -18), 0.8, 0.3)
    with b.asset() as saloon:
        b.car(0, 0)
    with b.asset() as van:
        b.car(0, 0, style="van")
    for y in (-11, 4):
        b.array(b.plane(None, -15, y, 0.02, 0.12, 5), 16, x=2.8)
        for bay in b.random.sample(range(15), 7):
            b.instance(van if bay % 5 == 0 else saloon, -13.6 + 2.8 * bay, y, b.random.choice((88, 91, -90)))
    b.car(-22, -4, 95, "boxes")
    for x, y in ((-8, -7.5), (18, -7.5), (-8, 7.5), (18, 7.5)):
        b.lamp(x, y, 8, "tee")
    for x in (-8, 4, 16, 28):
        b.tree(x, -21.5, 5, "cube")
    b.sign(-29, -24, 20, height=9, width=4.5, words="24H")
    b.ground = 0.15
    b.box("prop", 22, 19.8, 0.15, 2, 1.1, 1.3)
    b.barrel(7, 19.8)
    b.bench(11, 20.2)
    return b.done()


def ruins(scene):
    """A broken sanctuary lies among trees on uneven ground."""
    b = Level(scene, 9, sides=10, sink=0.25)
    b.land(lambda x, y: 0.3 * ripple(x, y, 5) + 7 * bump(x, y, -25, 42, 20) - 2 * bump(x, y, 19, -9, 6), 110, 110, 56)
    b.plane("water", 19, -9, -0.7, 15, 15, turn=20)
    b.box("pavement", 0, 8, -0.5, 15, 24, 1.7)
    b.stairs(0, -6.6, 7, 2.6, 1.5, style="layers", z=-0.3, steps=5)
    for i, height in enumerate((6, 6, 2.2, 4.1, 6, 1.6, 3.4, 6, 6, 2.7)):
        x, y, lean = -6 + 12 * (i // 5), -2 + 4.5 * (i % 5), 0 if height == 6 else b.random.uniform(-4, 4)
        b.cylinder("column", x, y, 1.15, 0.5, height, tilt=(lean, -lean))
    b.box(None, -6, 0.25, 7.15, 1.1, 6, 0.8)
    b.box(None, 6, 9.25, 7.15, 1.1, 6, 0.8)
    b.cylinder("column", 5, -10, 0.35, 0.5, 4.5, turn=60, tilt=(88, 0))
    broken = [(-6, 0), (6, 0), (6, 2), (4.4, 2.3), (3.8, 4.6), (1, 5), (0, 6.8), (-3.4, 6.4), (-4, 3.5), (-6, 3)]
    b.cut(b.profile("wall", broken, 0, 19, 1.1, 0.8), b.box(None, -1, 19, 1, 2, 2, 3.5))
    b.profile("wall", [(x, z * 0.55) for x, z in broken], -15, -2, -0.5, 0.8, turn=84)
    with b.at(16, 10, 100, mirror=True):
        b.profile("wall", [(x, z * 0.7) for x, z in broken], 0, 0, -0.3, 0.8)
    b.wall((-16, -14), (-6, -16), 1.3, 0.7, footing=0.4)
    b.wall((-16, -14), (-15.6, -10), 2.2, 0.7, footing=0.4)
    with b.at(-19, 26):
        b.cut(b.cylinder("tower", 0, 0, -2, 3.6, 16), b.box(None, 0, 0, 11.5, 14, 14, 7, tilt=(15, 22)))
    b.house(21, 27, 6, 8, 3.6, -25, "whole", footing=0.5)
    for x, y, height, style in ((-23, -6, 9, "flat"), (12, 27, 11, "clump"), (27, 5, 8, "flat"), (-11, 14, 7, "clump")):
        b.tree(x, y, height, style)
    for x, y in ((-4, 31), (1, 33), (31, 18)):
        b.tree(x, y, 10, "cone")
    for x, y in ((-9, -8), (10, -3), (-3, -13), (11, 18), (-11, 4)):
        b.rock(x, y, b.random.uniform(0.5, 1.2))
    b.ground = 1.35
    b.barrel(-3, 15, 0.35, 1)
    b.crate(3, 14, 0.9)
    return b.done()


def great_hall(scene):
    """A hall with two rows of columns leads to a throne on a dais."""
    b = Level(scene, 10, "scaled", sides=16)
    centre = b.box("interior", 0, 0, -0.3, 19, 37, 0.3)
    b.mirror(
        b.cut(b.box("interior", 9.25, 0, 0, 0.5, 37, 9), b.array(b.box(None, 9, -12, 3, 2, 1.6, 4.4), 6, y=5)), centre
    )
    b.box("interior", 0, 18.25, 0, 18, 0.5, 12)
    b.cut(b.box("interior", 0, -18.25, 0, 18, 0.5, 12), b.box(None, 0, -18, -0.1, 3.5, 2, 5))
    b.profile("interior", [(-9.5, 0), (0, 2.8), (9.5, 0), (9.5, 0.4), (0, 3.2), (-9.5, 0.4)], 0, 0, 8.8, 37)
    pair = [b.column(x, -14.5, 8.4, 0.5) for x in (-5, 5)]
    for i in range(1, 6):
        b.duplicate(pair, 0, 5 * i)
    b.array(b.box(None, 0, -14.5, 8.4, 18, 0.6, 0.6), 6, y=5)
    b.box(None, 0, 15.5, 0, 9, 5, 0.8)
    b.stairs(0, 11.4, 6, 1.6, 0.8, style="blocks")
    b.plane(None, 0, -3, 0.01, 2, 28)
    with b.at(0, 16, z=0.8):
        b.box("prop", 0, 0, 0, 1.1, 0.9, 0.55)
        b.box("prop", 0, 0.5, 0, 1.1, 0.2, 2.1)
    for x in (-3, 3):
        for y in (-6, 2):
            b.table(x, y, 90, 4.5, 1)
            b.box("prop", x * 1.32, y, 0, 0.35, 4.2, 0.45)
        b.cylinder("prop", x * 1.3, 11.8, 0, 0.25, 1.1, taper=1.8)
        b.plane(None, x * 1.2, 17.9, 5.5, 1.6, 5, tilt=(90, 0))
    for y in (-9, -8.2, 7):
        b.barrel(8.3, y)
    b.box("prop", -8.4, 3, 0, 0.7, 1.4, 0.7)
    b.camera((0.8, -16.5, 1.7), (0, 14, 3.4), 20)
    b.turn(63, 12, -7)
    return b.done()


def town_hall_square(scene):
    """A town hall faces a square with a fountain, and the whole level is one mesh."""
    b = Level(scene, 11, sides=12)
    with b.batch() as everything:
        b.box("terrain", 0, 0, -1, 120, 110, 1)
        b.box("pavement", 0, 2, -0.02, 54, 44, 0.17)
        b.plane("road", 0, -24, 0.02, 120, 8)
        b.box("pavement", 0, -29.5, -0.02, 120, 3, 0.17)
        b.car(-12, -22, 180)
        b.car(15, -26, 0, "shell")
        b.house(0, 31, 14, 36, 11, 90, "hip", rise=4)
        b.house(0, 27, 5, 5, 25, roof="pyramid", rise=5, kind="tower")
        b.box("pavement", 0, 21.5, 0.1, 16, 5.2, 1.15)
        b.stairs(0, 16.5, 14, 2.4, 1.1, z=0.15)
        for x in (-6.6, -2.2, 2.2, 6.6):
            b.cylinder("column", x, 20, 1.25, 0.45, 6.5)
        b.profile("roof", [(-8, 0), (8, 0), (8, 0.6), (0, 3), (-8, 0.6)], 0, 21.7, 7.75, 5.4)
        for side in (-1, 1):
            with b.at(mirror=side < 0):
                b.house(32, 12, 10, 16, 9 + side)
                b.house(33, -6, 12, 15, 7 - side, roof=None if side < 0 else "hip")
                b.wall((18, 24.3), (30, 24.3), 2.4)
        b.ground = 0.15
        b.cylinder(None, 0, 0, 0.15, 4.2, 0.5, sides=24)
        b.cylinder("water", 0, 0, 0.6, 3.8, 0.07, sides=24)
        b.cylinder(None, 0, 0, 0.6, 0.4, 1.7, taper=0.5)
        for side in (-1, 1):
            for y in (-10, 8):
                b.tree(side * 21, y, 8)
                b.lamp(side * 11, y - 2, 4)
            b.bench(side * 8, 0, -90 * side)
        b.barrel(9, -3, 0.25, 0.85)
        b.sign(-20, -19, height=2.8, width=0.7)
        b.mannequin(3, -7)
    b.join(everything)
    return b.done()


def filling_station(scene):
    """A roadside filling station has come back from a glTF file."""
    b = Level(scene, 12, sides=12)
    b.land(lambda x, y: ease(abs(y - 6), 26, 60) * (7 + 5 * ripple(x, y, 17)), 170, 140, 28)
    b.box("road", 0, -14, -0.1, 170, 8, 0.16)
    b.join([b.plane(None, x, -14, 0.07, 3, 0.15) for x in range(-80, 81, 8)])
    b.box("pavement", 0, 4, -0.1, 44, 28, 0.2)
    b.ground = 0.1
    b.house(-3, 14, 15, 8, 3.8, roof="flat", extras="door")
    b.house(11, 14, 8, 9, 4.4, rise=1.6)
    b.box(None, -3, 0, 4.9, 16, 9, 0.7)
    for x in (-8, 2):
        b.box("column", x, 0, 0.1, 0.45, 0.45, 4.8)
        b.box("prop", x, -1.4, 0.1, 0.55, 0.9, 1.7)
    b.car(-5.4, -1, 90, "profile")
    b.join(b.car(16, 0, 100, "truck"))
    b.join(b.car(-26, -16, 0), "vehicle")
    b.sign(-17, -8, -50, "twin", 7, 3.2)
    b.sign(30, -9, -90, "disc", width=0.8)
    b.join([b.barrel(x, y) for x, y in ((5.6, 9), (6.3, 8.7), (5.9, 8.1))])
    b.box("prop", -13, 15, 0.1, 1.2, 2, 1.3)
    b.stairs(-5.5, 9.1, 2, 0.9, 0.32)
    b.wall((-22, 0), (-22, 18), 1.8, 0.3)
    b.wall((-22, 18), (-10.5, 18), 1.8, 0.3)
    for x in (-36, 10, 42):
        b.lamp(x, -9.4, 8, "bent", -90)
    b.ground = 0
    b.house(33, 20, 3.4, 3.4, 12, roof="pyramid", rise=1.8, kind="tower")
    for x, y, height in ((-30, 12, 9), (-27, 24, 11), (0, 27, 10), (22, 26, 12)):
        b.join(b.tree(x, y, height, "pine"))
    b.rock(-32, -2, 1.3)
    b.paint(b.colour(0.8, 0.8, 0.8))
    b.as_imported()
    b.parent(list(b.parts), b.empty())
    b.camera((-20, -24, 1.7), (1, 4, 3), 28)
    return b.done()


SCENES = {
    build.__name__: build
    for build in (
        hill_village,
        downtown_crossing,
        castle,
        farm,
        park,
        storeroom,
        canal_street,
        parking_lot,
        ruins,
        great_hall,
        town_hall_square,
        filling_station,
    )
}
