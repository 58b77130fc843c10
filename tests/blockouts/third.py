"""A third set of blockouts, whose labels are model-labelled."""

from .kit import Level, bump, ease, ring, ripple


def _arch(half, spring):
    """Return the elevation of a round-headed opening."""
    return [(-half, 0), (half, 0), *((x, spring + z) for x, z, _ in ring(16, half)[:9])]


def _room(b, x, y, width, depth, height, thickness=0.3):
    """Add a floor, a ceiling and four walls. Return the south, east, north and west walls."""
    for z in (-thickness, height):
        b.box("interior", x, y, z, width + 2 * thickness, depth + 2 * thickness, thickness)
    u, v = (width + thickness) / 2, (depth + thickness) / 2
    return [
        b.box("interior", x, y - v, 0, width + 2 * thickness, thickness, height),
        b.box("interior", x + u, y, 0, thickness, depth, height),
        b.box("interior", x, y + v, 0, width + 2 * thickness, thickness, height),
        b.box("interior", x - u, y, 0, thickness, depth, height),
    ]


def _cart(b, x, y, turn):
    with b.at(x, y, turn) as made:
        b.box("vehicle", 0, 0, 0.7, 3.2, 1.4, 0.6)
        for axle, radius in ((-1, 0.65), (1.1, 0.5)):
            for side in (0.82, -0.72):
                b.cylinder("vehicle", axle, side, radius, radius, 0.1, tilt=(90, 0))
        b.box("vehicle", 2.5, 0, 0.7, 1.9, 0.1, 0.1)
    return made


def railway_halt(scene):
    """A short train waits between two platforms beside a level crossing."""
    b = Level(scene, 301, sides=16)
    b.land(lambda x, y: ease(y, 24, 62) * (9 + 3 * ripple(x, y, 19)), 190, 140, 44)
    b.array(b.box(None, -90, 0, 0, 0.25, 2.5, 0.1), 150, x=1.2)
    b.array(b.box(None, 0, -0.72, 0.1, 180, 0.08, 0.14), 2, y=1.44)
    b.box("pavement", -4, -5, 0, 58, 6.4, 1)
    b.box("pavement", -4, 4, 0, 58, 4.4, 1)
    b.box("road", 0, -28, -0.06, 190, 7, 0.1)
    b.box("road", 44, -1.5, -0.05, 6, 46, 0.1)
    b.box("pavement", -6, -20, -0.05, 34, 9, 0.17)
    b.house(-6, -12, 7.6, 19, 5.6, 90, "hip", rise=2.6, extras="chimney")
    b.house(-47, -10, 9, 15, 5, 90, "boards", rise=2.5)
    b.house(34, 6.5, 4, 5, 5.4, roof="hip", rise=1.4)
    b.stairs(30.9, 1.9, 1.1, 3.6, 2.7, style="array")
    b.stairs(7, -10, 3, 1.8, 1, style="blocks")
    b.stairs(31, -5, 4, 6, 1, 90, "wedge")
    b.cylinder("tower", -40, 7, 0, 2.3, 10.5, taper=0.85)
    b.cylinder("tower", -40, 7, 10.5, 3.1, 3.2)
    b.cone("roof", -40, 7, 13.7, 3.4, 1.6)
    b.box("roof", -6, -5.6, 4.3, 22, 5.2, 0.16, tilt=(-6, 0))
    b.array(b.cylinder("column", -15, -4, 1, 0.13, 3.15), 4, x=6)
    b.wall((-33, 6.35), (25, 6.35), 2.2, 0.3)
    with b.at(12, 0, z=0.24) as engine:
        b.box("vehicle", 0, 0, 0.3, 9, 2.6, 0.9)
        b.cylinder("vehicle", -1.8, 0, 2.1, 0.95, 6, tilt=(0, 90))
        b.box("vehicle", -3.1, 0, 1.2, 2.6, 2.6, 2.4)
        b.cylinder("vehicle", 3.3, 0, 2.9, 0.25, 0.9)
    b.parent(engine)
    for x in (0, -14.6):
        b.bevel(b.box("vehicle", x, 0, 0.5, 14, 2.8, 3.2))
    b.car(-14, -26, 180, "profile")
    b.join(b.car(8, -30, 0, "bus"), "vehicle")
    for x, y in ((-29, -12), (22, -16), (-20, 14)):
        b.tree(x, y, b.random.uniform(7, 10))
    b.sign(48, -7, style="disc", width=0.8)
    b.ground = 1
    for x in (-26, 18):
        b.lamp(x, -7.2, 3.6, "lantern")
    b.join(b.sign(6, 5.5, 0, "twin", 2.3, 2.6), "sign")
    b.bench(-11, -7.6, 180)
    b.bench(-4, 5.6)
    b.crate(-30, -6.4, 0.9)
    b.barrel(-28.8, -7, 0.22, 0.75)
    b.mannequin(3, -3.5)
    b.camera((23, -4.6, 2.7), (-10, -3, 3), 26)
    return b.done()


def container_quay(scene):
    """Containers are stacked under a crane, and every cube shares one mesh."""
    b = Level(scene, 302, "linked", sides=12)
    b.plane("water", 0, -70, -2.2, 260, 110)
    b.box("pavement", 0, 8, -5, 150, 56, 5)
    b.box("terrain", 0, 71, -5, 260, 70, 4.95)
    b.box("road", 0, 41, -0.1, 260, 8, 0.12)
    b.box("road", -30, 13, -0.08, 8, 48, 0.1)
    b.boat(14, -31, -0.6, 52)
    b.box(None, -5, -31, 3.7, 8, 11, 8)
    with b.at(16, -12):
        for x in (-6, 6):
            b.array(b.box(None, x, -5, 0, 1, 1, 22), 2, y=11)
        b.box(None, 0, -8, 22, 13, 36, 1.8)
    for x, y, count in ((0, 4, 3), (0, 6.8, 2), (13, 4, 1), (13, 6.8, 2), (32, 10, 2)):
        for level in range(count):
            b.box("prop", x + b.random.uniform(-0.2, 0.2), y, 2.6 * level, 12.2, 2.44, 2.6)
    b.array(b.box("prop", 52, -2, 0, 2.44, 6.1, 2.6), 5, x=2.9)
    b.house(4, 25, 16, 40, 8, 90, rise=2.6)
    b.house(-54, 14, 22, 30, 9, roof="whole", rise=3)
    b.house(-22, 32, 3.4, 4.5, 2.9, roof="flat", extras="door")
    b.box("building", 46, 27, 0, 16, 10, 10)
    b.stairs(55, 22.5, 1.4, 5.5, 3.4, style="plank")
    b.stairs(-16, -20.8, 1.6, 4, 2.4, 90, "array", z=-2.4)
    b.box("tower", -68, -13, 0, 4.5, 4.5, 19)
    b.box("tower", -68, -13, 19, 7, 7, 3)
    b.wall((-75, 35.7), (-35, 35.7), 2.8, 0.3)
    b.wall((-25, 35.7), (75, 35.7), 2.8, 0.3)
    b.parent(b.car(-28, 9, 90, "truck"))
    b.car(34, 20, 10, "boxes")
    b.join(b.car(-4, -8, 175, "van"), "vehicle")
    for x, y in ((-38, -9), (-16, 13), (42, -7)):
        b.lamp(x, y, 14, "tee", 90)
    b.array(b.cylinder("prop", -55, -19, 0, 0.3, 0.6, taper=1.3), 10, x=13)
    for x, y in ((-41, 3), (-40.3, 3.4)):
        b.barrel(x, y)
    b.crate(-40, 7, 1.6)
    b.text("DOCK 4", 4, 16.9, 5, 2.4)
    b.sign(-36, 36.5, 180, "twin", 3.2, 2.4)
    b.paint(b.colour(0.1, 0.25, 0.45), "water")
    b.paint(b.colour(0.8, 0.35, 0.1), "prop", "vehicle")
    b.turn(14, 20, 5)
    return b.done()


def oasis_bazaar(scene):
    """Flat houses and market stalls stand behind a gate among dunes, with all transforms applied."""
    b = Level(scene, 303, "baked", sides=14, sink=0.1)

    def ground(x, y):
        dunes = ease(max(abs(x), abs(y)), 44, 72) * (4 + 3 * ripple(x, y, 9))
        return dunes - 1.8 * bump(x, y, 22, -36, 6)

    b.land(ground, 170, 170, 64)
    b.cylinder("water", 22, -36, -0.6, 8, 0.05)
    b.ribbon("road", [(-18, -80), (-10, -56), (0, -38), (0, -24), (1, -9)], 5, lift=0.12)
    b.slab("pavement", [(-11, -10), (10, -11), (13, 4), (9, 14), (-12, 13)], -0.1, 0.2)
    b.cut(b.wall((-30, -24), (30, -24), 5, 1.2, footing=0.5)[0], b.profile(None, _arch(2.4, 2.4), 0, -24, -0.7, 3))
    for side in (-1, 1):
        b.wall((side * 30, -24), (side * 30, 30), 5, 1.2, footing=0.5)
        b.cylinder("tower", side * 5.4, -24, -0.3, 2.6, 8.5, sides=4, turn=45, taper=0.82)
    for x, y, width, depth, height, turn in (
        (-17, -14, 9, 8, 4, 4),
        (-19, -3, 10, 9, 6.8, -3),
        (-19, 9, 9, 11, 3.8, 6),
        (16, -15, 10, 7, 3.6, -8),
        (20, -3, 9, 10, 7, 0),
        (21, 10, 8, 8, 4.2, 12),
    ):
        b.house(x, y, width, depth, height, turn, None, footing=0.2, extras="door")
    b.box("building", -20.5, 10, 3.6, 5, 6, 3, turn=6)
    b.stairs(14.8, -7.5, 1.3, 5, 3.6, z=0)
    b.box("building", -1, 24, -0.2, 17, 15, 8.2)
    b.ball("roof", -1, 24, 3.2, 5.6, 10.5, uv=True)
    b.stairs(-1, 14.9, 7, 1.6, 0.7, style="layers", z=0)
    b.cylinder("tower", 11, 19, -0.2, 1.6, 22, taper=0.75)
    b.cylinder(None, 11, 19, 16.5, 2.2, 0.8)
    b.cone("roof", 11, 19, 21.8, 1.5, 3)
    for x, y, height in ((13, -34, 8), (30, -31, 9.5), (28, -44, 7), (-9, -19, 8.5)):
        b.tree(x, y, height, "palm")
    b.join(_cart(b, -6, -31, 70), "vehicle")
    b.ground = 0.14
    for x, y, turn in ((-8, -4, 90), (-8, 4, 85), (8, -3, -90), (8, 6, -100)):
        with b.at(x, y, turn):
            b.box("prop", 0, 0, 0, 2.6, 1, 0.9)
            b.plane(None, 0, 0.2, 2.4, 3.2, 2.6, tilt=(12, 0))
            for u in (-1.5, 1.5):
                b.box(None, u, 1.3, 0, 0.08, 0.08, 2.65)
    for x, y in ((-9, -7), (-8.3, -7.6), (9.5, 1.5)):
        b.ball("prop", x, y, 0.05, 0.38, 1, uv=True)
    b.crate(7, -6.5, 0.8)
    b.crate(-9.5, 7.5, 0.7)
    b.barrel(-9.6, 0.2)
    b.bench(-7, 11.5)
    b.lamp(3.5, -9, 2.6, "lantern")
    b.mannequin(1, -2)
    b.paint(b.colour(0.8, 0.66, 0.42))
    b.camera((0.5, -19, 1.7), (1, 20, 6), 24)
    return b.done()


def metro_platform(scene):
    """An underground platform has a train on one side and two flights up to a landing."""
    b = Level(scene, 304, sides=20)
    b.box("interior", -2, 0, -1.2, 11, 64, 1.2)
    b.box("interior", 5.5, 0, -1.4, 4, 64, 0.2)
    b.box("interior", -7.7, 0, -1.4, 0.4, 64, 8)
    b.box("interior", 7.7, 0, -1.4, 0.4, 64, 8)
    b.box("interior", 0, 0, 6.6, 15.8, 64.8, 0.4)
    tunnel = b.profile(None, _arch(1.9, 3), 5.4, 0, -1.2, 70)
    for y in (-32.2, 32.2):
        b.cut(b.box("interior", 0, y, -1.4, 15.8, 0.4, 8), tunnel)
    b.box("interior", -2, 28, 3.3, 11, 8, 0.3)
    for x in (-5.6, 0.6):
        b.stairs(x, 17.6, 2.6, 6.4, 3.6, style="profile" if x < 0 else "plank")
    b.box(None, -2.5, 24.05, 3.6, 3.4, 0.1, 1.1)
    b.array(b.box(None, 4.6, 0, -1.2, 0.08, 64, 0.15), 2, x=1.44)
    b.plane(None, 3.1, 0, 0.005, 0.4, 64)
    for y in range(-27, 16, 7):
        b.cylinder("column", 0.8, y, 0, 0.42, 6.6)
    for x in (-3, 2.6):
        b.box("column", x, 24.5, 0, 0.5, 0.5, 3.3)
    for y in (-10, 5.5, 21):
        b.bevel(b.box("vehicle", 5.3, y, -0.9, 2.9, 15, 3.5), 0.04)
    for y in (-22, -10, 2):
        b.bench(-7, y, 90, 2.4)
        b.barrel(-7.1, y + 2, 0.25, 0.9)
        b.box("sign", -7.46, y - 4, 1.1, 0.08, 3, 1.8)
    for y in (-16, 11):
        b.box("sign", -2, y, 3.2, 2.8, 0.15, 0.6)
        b.array(b.box(None, -3.2, y, 3.8, 0.04, 0.04, 2.8), 2, x=2.4)
    b.text("CENTRAL", -7.45, -10, 3.3, 0.9, 90)
    b.text("EXIT", -2, 31.9, 5.7, 0.7)
    for y in (8, 9.2):
        b.box("prop", -7.05, y, 0, 0.8, 1.1, 1.9)
    b.array(b.box("prop", -6, 28, 3.6, 0.3, 1.4, 1.05), 8, x=1.1)
    b.box("prop", 1.9, -8, 0, 0.45, 0.25, 0.7, turn=20)
    b.bench(-2.5, 6, -90, 2.4)
    b.sign(-2.5, 15.5, height=1.9)
    for y in (-24, -12, 0, 12):
        b.box("lamp", -2.5, y, 6.45, 0.3, 5, 0.15)
    b.mannequin(2, -9)
    b.paint(b.grid(0.35, 0.35, 0.4), "interior")
    b.camera((-2.5, -29, 1.7), (0, 10, 2.2), 20)
    return b.done()


def office_floor(scene):
    """Desks made as collection instances fill an office with a meeting room in its corner."""
    b = Level(scene, 305, "scaled", sides=16)
    south, east, north, _ = _room(b, 0, 0, 26, 16, 3.2, 0.25)
    b.cut(south, b.box(None, -9, -8, 0, 1.8, 1, 2.2))
    b.cut(north, b.array(b.box(None, -10.5, 8, 0.9, 3, 1, 1.8), 6, x=4.2))
    b.cut(east, b.array(b.box(None, 13, -4.5, 0.9, 1, 3, 1.8), 3, y=4.5))
    b.cut(b.box("interior", 6, 4.5, 0, 0.12, 7, 3.2), b.box(None, 6, 2, -0.1, 1, 0.95, 2.2))
    b.box("interior", 9.5, 1, 0, 7, 0.12, 3.2)
    for x in (-7, -1, 5):
        b.box("column", x, -1.5, 0, 0.55, 0.55, 3.2)
    with b.asset() as desk:
        b.table(0, 0, width=1.6, depth=0.8)
        b.box("prop", 0, 0.2, 0.76, 0.6, 0.06, 0.42)
        b.bench(0, -0.75, 180, 0.5)
    for x in (-10, -6, -2, 2):
        b.instance(desk, x, 3.4)
        b.instance(desk, x, 4.3, 180)
    b.table(9.6, 4.6, 90, 3.6, 1.3, joined=False)
    for y in (3.5, 4.6, 5.7):
        b.bench(8.5, y, 90 + b.random.uniform(-15, 15), 0.5)
        b.bench(10.7, y, -90 + b.random.uniform(-15, 15), 0.5)
    b.box("sign", 9.6, 1.09, 1, 2.4, 0.05, 1.2)
    b.slab("prop", [(-12, -4.4), (-9, -4.4), (-9, -2), (-9.7, -2), (-9.7, -3.7), (-12, -3.7)], 0, 1.1)
    b.bench(-10.8, -2.9, 0, 0.5)
    b.text("ACME", -12.95, -3, 1.9, 0.7, 90)
    b.box("sign", -9, -7.95, 2.35, 0.6, 0.08, 0.25)
    for x in (-4.5, -1.8):
        with b.at(x, -7.4) as sofa:
            b.box("prop", 0, 0, 0, 2.1, 0.9, 0.42)
            b.box("prop", 0, -0.35, 0.42, 2.1, 0.2, 0.42)
        b.join(sofa, "prop")
    b.cylinder("prop", -3.1, -5.9, 0, 0.5, 0.4)
    b.array(b.box("prop", 6.6, 0.65, 0, 0.9, 0.5, 1.9), 5, x=0.95)
    b.box("prop", 3, -7.6, 0, 1.1, 0.7, 1.15)
    b.box("prop", 9.8, -7.65, 0, 6, 0.65, 0.9)
    b.box("prop", 6.3, -7.62, 0, 0.7, 0.7, 1.85)
    b.table(10, -4, 0, 1.2, 1.2)
    b.barrel(4.1, -7.6, 0.18, 0.45)
    for x in (9, 11):
        b.bench(x, -4, 90 if x < 10 else -90, 0.5)
    b.lamp(-0.2, -7.4, 1.5, "lantern")
    b.box("prop", -12.75, 1, 0, 0.4, 2.4, 2.1)
    for x in (-8, 0, 8):
        b.array(b.box("lamp", x, -5, 3.12, 1.2, 0.6, 0.08), 3, y=5)
    b.mannequin(-5, -3)
    b.camera((-7.8, -7, 1.65), (4, 4, 1.3), 18)
    b.turn(-21, 4, 9)
    return b.done()


def mountain_shrine(scene):
    """Steps climb through a gate to a hall and a pagoda on a shelf of the mountain."""
    b = Level(scene, 306, sides=10, sink=0.12)

    def ground(x, y):
        peaks = 30 * bump(x, y, -30, 78, 22) + 22 * bump(x, y, 38, 72, 20)
        return 6 * min(1, max(0, (y + 20) / 12)) + peaks + 2 * ease(abs(x), 30, 50) * ripple(x, y, 8)

    b.land(ground, 140, 160, 80, y=16)
    b.ribbon("road", [(-66, -50), (-30, -42), (0, -40), (30, -46), (66, -41)], 4, lift=0.15)
    b.box("pavement", 0, -29.6, -0.1, 3, 18, 0.2)
    b.stairs(0, -20.6, 4, 12.4, 6.15, z=0)
    b.box("pavement", 0, 2, 5.9, 22, 20, 0.22)
    with b.at(0, -25):
        for x in (-2.3, 2.3):
            b.cylinder("column", x, 0, 0, 0.25, 5)
        b.box(None, 0, 0, 4, 5.8, 0.25, 0.3)
        b.box(None, 0, 0, 5, 7, 0.55, 0.4)
    b.box("pavement", 0, 20, 5.8, 21, 16, 1.3)
    b.stairs(0, 10.2, 5, 1.8, 1, style="layers", z=6.1)
    with b.at(0, 21, 90, z=7.1):
        b.box("building", 0, 0, 0, 10, 16, 4.6)
        b.roof("hip", 4.6, 10, 16, 4.4, eaves=2.8)
    for x in (-7.5, -2.8, 2.8, 7.5):
        b.cylinder("column", x, 13.9, 7.1, 0.24, 4.6)
    with b.at(-20, 8, 8) as pagoda:
        for storey in range(4):
            side = 6.4 - 0.8 * storey
            b.box("tower", 0, 0, 4 * storey, side, side, 4)
            b.cylinder("roof", 0, 0, 4 * storey + 3, side * 0.71 + 2, 1.2, 45, sides=4, taper=0.42)
        b.cylinder(None, 0, 0, 16.2, 0.12, 4)
    b.parent(pagoda)
    b.house(20, 6, 6.5, 11, 3.2, roof="sheet", rise=2.4, footing=0.4)
    for side in (-1, 1):
        b.wall((side * 3, -7), (side * 28, -7), 2, 0.5, footing=0.4)
        for y in (-33, -2):
            with b.at(side * 3.2, y) as lantern:
                b.cylinder("lamp", 0, 0, 0, 0.2, 1.4)
                b.box("lamp", 0, 0, 1.4, 0.5, 0.5, 0.45)
                b.cone("lamp", 0, 0, 1.85, 0.55, 0.4, 45, 4)
            b.join(lantern, "lamp")
    b.cylinder("water", 12, -29, -0.02, 4.5, 0.08)
    for x, y, _ in ring(5, 4.9, 20):
        b.rock(12 + x, -29 + y, b.random.uniform(0.5, 1.1))
    for x, y, height in ((-13, -16, 14), (15, -14, 12), (-32, 18, 16), (30, 24, 15), (-12, 36, 17), (14, 38, 14)):
        b.join(b.tree(x, y, height, "tiers"), "tree")
    b.tree(-9, -30, 5.5, "flat")
    b.tree(14, -3, 5, "clump")
    b.sign(-3, -36.5, 10, "twin", 1.9, 1.3)
    b.cylinder("prop", 0, 4, 6.12, 0.5, 1, taper=1.4)
    b.box("prop", 0, 15, 7.1, 1.5, 0.7, 0.8)
    b.bench(9.5, 3, -90)
    b.camera((2, -43, 1.8), (-3, 5, 9), 26)
    return b.done()


def cul_de_sac(scene):
    """Houses with drives ring a turning circle, and each plot is joined into one mesh."""
    b = Level(scene, 307, "scaled", sides=24)
    b.plane("terrain", 0, -10, 0, 150, 150)
    b.cylinder("pavement", 0, 0, -0.05, 13, 0.1)
    b.cylinder("road", 0, 0, -0.03, 10.5, 0.11)
    b.box("road", 0, -46, -0.03, 7, 74, 0.1)
    b.mirror(b.box("pavement", 4.5, -47, -0.03, 2, 72, 0.18), b.empty())
    for i, (x, y, bearing) in enumerate(ring(7, 26, -13)[:5]):
        with b.at(x, y, bearing - 90) as plot:
            roof = ("gable", "hip", "whole", "hip", "gable")[i]
            b.house(-2, 0, 8, 11, (5.6, 3, 5.4, 5.8, 3.1)[i], 90, roof, rise=2.5, extras="chimney")
            if i % 2 == 0:
                b.box("building", 5.4, -1, 0, 3.8, 6.4, 2.7)
            b.box("pavement", 5.2, -9.2, -0.02, 3.2, 10, 0.06)
            if i in (1, 3):
                b.stairs(-2, -4.9, 1.6, 0.9, 0.45)
                b.wall((-7, -11), (3, -11), 0.8, 0.25)
        b.join(plot)
        with b.at(x, y, bearing - 90):
            if i in (0, 3):
                b.join(b.car(5.2, -8.5, 90, "profile"), "vehicle")
            if i != 2:
                b.box("prop", 2.8, -12, 0, 0.6, 0.7, 1.1)
            if i == 1:
                b.box(None, -1, 10, 0, 9, 5, 0.12)
                b.plane("water", -1, 10, 0.13, 8, 4)
            if i == 4:
                b.house(4, 12, 2.4, 3, 2, roof="shed", rise=0.6)
    b.array(b.house(-19, -58, 8, 10, 5.5, roof="gable", rise=3), 3, y=15)
    b.fence(9, -60, 20, 90)
    for x, y, height, style in ((16, -24, 9, "clump"), (-32, 24, 11, "ball"), (13, 38, 12, "poplar")):
        b.tree(x, y, height, style)
    b.lamp(-5, -17, 6, "bent")
    b.lamp(5, -42, 6, "bent", 180)
    b.lamp(0, 12, 6, "bent", -90)
    b.sign(5, -54, height=2.4, width=0.7)
    b.ground = 0.07
    b.car(-2.2, -28, -90, "boxes")
    b.paint(b.colour(0.3, 0.45, 0.2), "terrain", "tree")
    b.camera((1.5, -38, 1.7), (0, 10, 3), 28)
    return b.done()


def airfield(scene):
    """Hangars and a control tower face a runway, and the level has come back from a glTF file."""
    b = Level(scene, 308, sides=12)
    b.box("terrain", 0, 0, -1, 340, 200, 1)
    b.plane("road", 0, -55, 0.03, 320, 24)
    b.join([b.plane(None, x, -55, 0.05, 10, 0.6) for x in range(-140, 141, 20)])
    b.plane("road", -30, -29, 0.03, 12, 28)
    b.box("pavement", 0, 3, -0.05, 124, 36, 0.1)
    b.plane("road", 30, 50, 0.03, 240, 7)
    b.plane("road", 55, 33.8, 0.03, 6, 25.4)
    vault = [(x, z * 0.7) for x, z, _ in ring(20, 12)[:11]]
    for x in (-46, -19):
        b.profile("building", vault, x, 33, 0, 24)
    b.house(22, 28, 12, 26, 4.5, 90, "flat", extras="door")
    b.text("AIRPORT", 22, 21.7, 4.8, 2.2)
    b.box("roof", 22, 19.8, 3.3, 14, 4.4, 0.2)
    for x in (16, 22, 28):
        b.cylinder("column", x, 18.2, 0.05, 0.16, 3.25)
    b.cylinder("tower", 43, 26, 0, 2.6, 16, sides=8)
    b.cylinder("tower", 43, 26, 16, 3.4, 3, sides=8, taper=1.25)
    b.cylinder("roof", 43, 26, 19, 4.7, 0.4, sides=8)
    b.house(72, 24, 8, 12, 4, roof="gable", rise=2)
    b.wall((-72, 18), (-72, 40), 2.5, 0.5)
    b.wall((-72, 40), (-60, 40), 2.5, 0.5)
    for y in (24, 29):
        b.cylinder("prop", -69.5, y, 1.2, 1.2, 6, tilt=(0, 90))
    for x, y in ((-30, 62), (-8, 66), (20, 61), (66, 63), (84, 40)):
        b.join(b.tree(x, y, b.random.uniform(9, 14), "pine"), "tree")
    b.sign(60, 45, 180, "twin", 3, 3)
    b.box("sign", -39, -38, 0, 2.2, 0.3, 0.9)
    b.ground = 0.05
    for x, y, turn, scale in ((-42, 6, -70, 0.65), (12, -2, 180, 1.3)):
        with b.at(x, y, turn, scale=scale) as plane:
            b.cylinder("vehicle", 6, 0, 1.7, 1, 13, tilt=(0, -90), taper=0.45)
            b.box("vehicle", 1.5, 0, 2.5, 2.2, 16, 0.2)
            b.box("vehicle", -6.2, 0, 1.9, 1.4, 0.15, 2.4)
            b.box("vehicle", -6.2, 0, 2, 1.2, 5, 0.12)
            b.box("vehicle", 2, 0, 0, 0.6, 2, 0.9)
        b.join(plane, "vehicle")
    b.stairs(6.5, 2.4, 1.2, 3, 1.9, 180)
    b.join(b.car(28, 4, 120, "truck"), "vehicle")
    b.car(46, 14, 85, "shell")
    for x in (-58, -3, 58):
        b.lamp(x, 19, 11, "square", -90)
    for x, y in ((-32.5, 19), (-31.8, 19.4)):
        b.barrel(x, y)
    b.crate(0, 9, 1.3)
    b.bench(12, 20.4)
    b.as_imported()
    b.turn(48)
    return b.done()


def crypt(scene):
    """Tombs and a flooded pit lie among squat columns, with a side chamber through an arch."""
    b = Level(scene, 309, "baked", sides=8)
    floor = b.box("interior", 0, 0, -1.2, 15.6, 25.6, 1.2)
    b.cut(floor, b.box(None, 0, 1, -0.8, 3, 6, 1))
    b.plane("water", 0, 1, -0.25, 3.1, 6.1)
    b.box("interior", 0, 0, 4.6, 15.6, 25.6, 0.5)
    b.box("interior", -7.4, 0, 0, 0.8, 24, 4.6)
    b.box("interior", 0, 12.4, 0, 15.6, 0.8, 4.6)
    b.cut(b.box("interior", 0, -12.4, 0, 15.6, 0.8, 4.6), b.profile(None, _arch(0.9, 1.5), 0, -12.4, 2, 2))
    b.cut(b.box("interior", 7.4, 0, 0, 0.8, 24, 4.6), b.profile(None, _arch(1.1, 1.8), 7.4, 1, -0.01, 2, 90))
    with b.batch() as chamber:
        for z in (-0.4, 3.2):
            b.box("interior", 11.3, 1, z, 7, 8, 0.4)
        for y in (-2.75, 4.75):
            b.box("interior", 11.3, y, 0, 7, 0.5, 3.2)
        b.box("interior", 14.55, 1, 0, 0.5, 7, 3.2)
    b.join(chamber)
    b.stairs(0, -8.4, 2.4, 3.6, 2, 180, "blocks")
    for y in (-6, -1.5, 3.5, 8):
        for x in (-3, 3):
            b.column(x, y, 4, 0.48)
        b.box(None, 0, y, 4, 14, 0.8, 0.6)
    for x, y in ((-5.6, -8.5), (-5.6, -3.8), (-5.6, 1), (-5.6, 5.8), (5.6, -3.8), (5.6, 5.8)):
        b.bevel(b.box("prop", x, y, 0, 2.2, 1, 0.9, turn=b.random.uniform(-3, 3)))
    b.box("prop", -5.3, 2, 0, 2.2, 1, 0.14, tilt=(-50, 0))
    b.box(None, 0, 10.8, 0, 5, 2.4, 0.45)
    b.stairs(0, 8.8, 3, 0.8, 0.45, style="profile", steps=3)
    b.box("prop", 0, 11, 0.45, 2, 0.9, 1)
    b.box("sign", 0, 11.96, 2, 1.6, 0.08, 1)
    for x, y in ((-2, 8.9), (2, 8.9), (8.6, 3.6)):
        b.join(b.lamp(x, y, 1.5, "lantern"), "lamp")
    for x, y in ((6.3, -11.2), (5.6, -11.4), (13.7, -1.8)):
        b.cylinder("prop", x, y, 0, 0.22, 0.8, taper=1.5)
    b.box("prop", 12, 1, 0, 2.4, 1.2, 1.1)
    b.box("prop", 13.7, 3.6, 0, 0.6, 1, 0.6, turn=14)
    for x, y in ((5, -8), (4.3, -7.4), (-1.9, -3)):
        b.rock(x, y, b.random.uniform(0.25, 0.5))
    b.camera((1.6, -7.9, 1.7), (-0.5, 10, 1.5), 18)
    return b.done()


def frontier_town(scene):
    """False fronts and porches line a dirt street below a mesa."""
    b = Level(scene, 310, sides=8)

    def ground(x, y):
        return 22 * ease(bump(x, y, -58, 62, 26), 0.3, 0.55) + ease(abs(y), 28, 50) * ripple(x, y, 10)

    b.land(ground, 200, 180, 60)
    b.ribbon("road", [(-96, -8), (-50, 0), (0, 0), (28, 0), (40, -12), (58, -60)], 9, lift=0.08)
    shops = ((-22, 1, 9, 4, "STORE"), (-9, 1, 12, 7, "SALOON"), (6, 1, 8, 4.2, None), (-15, -1, 10, 6.5, None))
    for x, side, width, height, words in (*shops, (0, -1, 7, 3.6, "JAIL")):
        with b.at(x, side * 14, 0 if side > 0 else 180) as shop:
            b.house(0, 0, width, 11, height, roof="whole" if width < 10 else "gable", rise=1.7)
            b.box("building", 0, -5.6, 0, width + 0.8, 0.25, height + 2.1)
            if width >= 9:
                b.box("roof", 0, -6.9, 3.1, width, 2.6, 0.1, tilt=(10, 0))
                b.array(b.box("column", 0.2 - width / 2, -7.9, 0.4, 0.18, 0.18, 2.55), 4, x=(width - 0.4) / 3)
            if words:
                b.text(words, 0, -5.8, height + 0.4, 1.3)
        b.parent(shop)
    b.box("pavement", -8, 7, 0, 38, 2.6, 0.4)
    b.box("pavement", -8, -7, 0, 26, 2.6, 0.4)
    b.stairs(-9, 5, 2.4, 0.7, 0.4, style="layers")
    b.stairs(-2.3, 10, 1.2, 5.5, 3.7, style="array")
    b.house(46, 8, 8, 14, 5, -70, "boards", rise=3.6)
    b.house(38.6, 5.3, 3, 3, 11.5, -70, "pyramid", rise=3.5, kind="tower")
    with b.at(19, 15) as tank:
        for x, y, _ in ring(4, 2, 45):
            b.box("tower", x, y, 0, 0.25, 0.25, 7.5)
        b.cylinder("tower", 0, 0, 7.5, 2.4, 3.2, sides=12)
    b.join(tank, "tower")
    b.cone("roof", 19, 15, 10.7, 2.7, 1.2, sides=12)
    b.fence(9, -22, 7)
    b.fence(9, -22, 6, 90)
    b.parent(_cart(b, -19, 2.5, 8))
    b.join(_cart(b, 15, -7.5, 150), "vehicle")
    b.box("prop", -4, 4.9, 0, 2.2, 0.6, 0.55)
    b.tree(27, 22, 7, "flat")
    b.lamp(7, -5.6, 2.8, "lantern")
    b.sign(-42, -6.5, -80, "twin", 2.6, 2.6)
    for x, y in ((-38, 14), (-34, -18), (28, -24)):
        b.rock(x, y, b.random.uniform(1, 2.4))
    b.ground = 0.4
    for x, y in ((-25.5, 7.6), (-24.7, 7.8)):
        b.barrel(x, y)
    b.crate(-19, 7.6, 0.8)
    b.bench(1.5, -7.8, 180)
    b.mannequin(-10, 6.8)
    b.paint(b.checker())
    b.camera((-36, -1, 1.7), (20, 2, 4), 30)
    return b.done()


def seaside_promenade(scene):
    """Hotels look over a sea wall to beach huts, a pier and a lighthouse on the headland."""
    b = Level(scene, 311, sides=16)

    def ground(x, y):
        beach = -2.4 - 3.5 * (1 - ease(y, -46, -12))
        return beach + 2.3 * ease(y, 0.5, 4) + 13 * ease(bump(x, y, 74, -38, 20), 0.15, 0.7)

    b.land(ground, 200, 120, 60, y=-8)
    b.plane("water", 0, -110, -3.6, 400, 190)
    with b.at(74, -38):
        b.cylinder("tower", 0, 0, -0.6, 3, 19, taper=0.62)
        b.cylinder(None, 0, 0, 18.4, 2.6, 0.3)
        b.cylinder("tower", 0, 0, 18.7, 1.4, 2.4)
        b.cone("roof", 0, 0, 21.1, 1.8, 1.5)
    b.house(76, -31, 5, 7, 3, 80, "whole", footing=1.5)
    b.box("pavement", -15, 3.5, -3, 130, 7, 3.1)
    b.box("road", -15, 10.5, -0.3, 130, 7, 0.3)
    b.box("pavement", -15, 15.5, -0.3, 130, 3, 0.42)
    for start, end in ((-80, -34), (-28, 12), (15, 50)):
        b.box("wall", (start + end) / 2, -0.3, -2.8, end - start, 0.6, 3.8)
    b.stairs(13.5, -4.4, 3, 4.4, 2.5, style="blocks", z=-2.4, steps=8)
    b.box(None, -31, -26, -0.25, 6, 52, 0.35)
    for x in (-33.4, -28.6):
        b.array(b.cylinder("column", x, -50, -6.2, 0.25, 5.95), 8, y=6.5)
    b.array(b.house(-19, -5, 2.2, 2.8, 2.2, rise=0.9, footing=0.2), 7, x=3.2)
    for x, y in ((20, -12), (23, -13), (30, -11)):
        with b.at(x, y, b.random.uniform(-15, 15)):
            b.box("prop", 0, 0, 0, 0.7, 1.9, 0.35)
    b.boat(2, -36, -3.6, 5, 30)
    for x, y in ((52, -30), (56, -44), (58, -19)):
        b.rock(x, y, b.random.uniform(1.5, 3))
    b.ground = -0.1
    b.house(-50, 24, 14, 22, 13, 90, "hip", rise=3.5)
    b.house(-30, 23, 12, 12, 9.5, roof="gable")
    b.box("building", -5, 25, -0.1, 30, 16, 19)
    b.array(b.box(None, -5, 16.3, 4, 28, 1.4, 0.2), 5, z=3)
    b.text("GRAND", -5, 17.2, 18.9, 3.2)
    b.house(24, 22, 16, 10, 4.2, roof="flat")
    b.ground = 0
    b.car(-20, 12.6, 180, "modifiers")
    b.join(b.car(18, 8.4, 0, "van"), "vehicle")
    b.ground = 0.1
    palm = b.tree(-44, 6, 8, "palm")
    for x in (22, 44, 72):
        b.duplicate(palm, x, 0)
    b.array(b.lamp(-55, 0.8, 4.5), 6, x=18)
    for x in (-12, 3, 24):
        b.bench(x, 1.4)
    b.barrel(4.8, 1.2, 0.26, 0.85)
    b.sign(-26.5, 1.2, 180, "twin", 2.4, 1.6)
    b.paint(b.colour(0.15, 0.45, 0.65), "water")
    b.camera((-48, 3.4, 1.8), (40, -10, 5), 28)
    b.turn(-112, z=3.6)
    return b.done()


def border_post(scene):
    """A road runs through a guarded wall in a wooded pass, and the fixed parts are one mesh."""
    b = Level(scene, 312, sides=10)
    b.land(lambda x, y: ease(abs(x), 34, 70) * (20 + 6 * ripple(x, y, 12)) - 2.4 * bump(0, y, 0, -44, 6), 160, 160, 64)
    b.plane("water", 0, -44, -1, 84, 14)
    b.box(None, 0, -44, -0.7, 12, 24, 0.7)
    with b.batch() as fixed:
        b.box("road", 0, 0, -0.1, 10, 160, 0.15)
        b.box("pavement", 0, -8, 0, 2.4, 12, 0.22)
        b.box("pavement", 17, -15, -0.1, 24, 22, 0.16)
        b.box("building", 0, -8, 0.22, 2, 3.4, 2.6)
        b.box("roof", 0, -8, 5.2, 14, 9, 0.35)
        for x in (-6, 6):
            for y in (-11.5, -4.5):
                b.box("column", x, y, 0, 0.4, 0.4, 5.2)
        for side in (-1, 1):
            b.wall((side * 5.6, 2), (side * 38, 2), 4.2, 0.5, footing=0.3)
            b.box("tower", side * 12, 4, 0, 2.6, 2.6, 8.5)
            with b.at(side * 12, 4, z=8.5):
                b.box("tower", 0, 0, 0, 4, 4, 2.4)
                b.roof("pyramid", 2.4, 4, 4, 1.2)
        b.house(-18, -13, 9, 15, 3.6, roof="hip", rise=2)
        b.stairs(-12.3, -13, 2.2, 1.2, 0.55, 90)
        b.stairs(-23.3, 4, 1.2, 10, 8.5, -90, "plank")
        for y in (16, 26):
            b.house(20, y, 6, 16, 2.8, 90, "whole", rise=1.4)
    b.join(fixed)
    for x in (-3.1, 3.1):
        b.box(None, x, -13, 1, 3.8, 0.1, 0.12)
    barrier = [(-0.35, 0), (0.35, 0), (0.12, 0.35), (0.1, 0.9), (-0.1, 0.9), (-0.12, 0.35)]
    for x, y in ((-3, -22), (3, -28), (-7.5, -19)):
        b.profile("prop", barrier, x, y, 0, 3, b.random.uniform(80, 100))
    b.join(b.car(3.1, -18.5, 90, "truck"), "vehicle")
    b.car(16, -18, 5, "boxes")
    b.car(17, -13, -3, "shell")
    for x, y, turn in ((6.4, -26, 180), (-6.4, 14, 0)):
        b.join(b.lamp(x, y, 7.5, "arm", turn), "lamp")
    b.sign(6.2, -30, style="disc", width=0.9)
    b.text("CUSTOMS", 0, -12.4, 5.55, 1.3)
    b.crate(26, -6, 1.2)
    b.crate(24.5, -6.3, 1)
    b.barrel(27.5, -8)
    b.barrel(27.7, -8.8)
    b.sign(-6.8, -29, 0, "twin", 3, 2.2)
    with b.asset() as fir:
        b.tree(0, 0, 13, "pine")
    b.scatter(fir, [(side * b.random.uniform(40, 62), y) for side in (-1, 1) for y in range(-28, 60, 11)])
    b.tree(-24, -30, 9, "cone")
    b.mannequin(-1.8, -14.5)
    b.camera((-2, -38, 1.8), (1, 0, 4), 26)
    b.turn(156, -30, 18)
    return b.done()


SCENES = {
    build.__name__: build
    for build in (
        railway_halt,
        container_quay,
        oasis_bazaar,
        metro_platform,
        office_floor,
        mountain_shrine,
        cul_de_sac,
        airfield,
        crypt,
        frontier_town,
        seaside_promenade,
        border_post,
    )
}
