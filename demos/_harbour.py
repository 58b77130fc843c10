"""The hero props of the harbour, each about the origin: people, a statue, a ship and a crane."""

from math import cos, pi, sin, tau

from ..authoring.modelling import Kit

CLOTHS = ("linen", "linen", "crimson", "azure", "saffron")


def figure(kit: Kit, cloth: str, skin: str = "skin") -> None:
    """Someone 1.7 m tall, in mid stride."""
    rings = ((0.21, 0.16, 0.5), (0.17, 0.12, 1.0), (0.21, 0.12, 1.38), (0.06, 0.06, 1.47))
    kit[cloth].loft([[(a * cos(tau * i / 8), b * sin(tau * i / 8), z) for i in range(8)] for a, b, z in rings])
    kit[skin].turned(0, 0, [(0.05, 1.45), (0.095, 1.54), (0.1, 1.63)], 7)
    kit["dark" if skin == "skin" else skin].turned(0, 0.01, [(0.105, 1.62), (0.06, 1.71)], 7)
    for way in (-1, 1):
        kit[skin].beam((way * 0.09, 0, 0.55), (way * 0.09, way * 0.16, 0), 0.11, 0.08)
        kit[skin].beam((way * 0.23, 0, 1.35), (way * 0.27, way * -0.14, 0.85), 0.09, 0.07)


def statue(kit: Kit) -> None:
    kit["marble"].moulding((0, 0, 0, 0), [(0.62, 0), (0.62, 0.2), (0.48, 0.32), (0.48, 1.3), (0.6, 1.42), (0.6, 1.5)])
    with kit.at((0, 0, 1.5), 0, 1.45):
        figure(kit, "bronze", "bronze")
        kit["bronze"].beam((0.33, -0.14, 0), (0.3, -0.14, 2.1), 0.035)


def ship(kit: Kit, sail: str | None) -> None:
    """A merchantman 10 m long, bow toward +X, with a swan's neck at the stern. Without a `sail`, it is furled."""
    stations = [i / 6 - 1 for i in range(13)]

    def rib(t: float, share: float) -> tuple[float, float]:
        return 1.55 * (1 - abs(t) ** 2.6) * share**0.45 + 0.04, -0.5 + share * (1.5 + 0.9 * abs(t) ** 3)

    for way in (-1, 1):
        for key, shares in (("hull", (0.0, 0.3, 0.55, 0.8)), ("crimson", (0.8, 1.0))):
            kit[key].sheet(
                [
                    [(t * (4.4 + share * 0.6), way * rib(t, share)[0], rib(t, share)[1]) for t in stations[::-way]]
                    for share in shares
                ]
            )
        rail = [(t * 5, way * rib(t, 1)[0], rib(t, 1)[1]) for t in stations]
        for i in range(12):
            kit["beam"].beam(rail[i], rail[i + 1], 0.12)
        kit["beam"].beam((-3.3, way * 1.2, 1.7), (-4.7, way * 1.5, -0.3), 0.08, 0.2)
    kit["timber"].sheet([[(t * 4.85, way * rib(t, 0.78)[0], rib(t, 0.78)[1]) for t in stations] for way in (-1, 1)])
    neck = [(-4.75 - 0.55 * sin(pi * i / 5), 0, 1.8 + 0.3 * i - 0.02 * i * i) for i in range(8)]
    for i in range(7):
        kit["bronze"].beam(neck[i], neck[i + 1], 0.26 - 0.025 * i)
    kit["timber"].box((-3.3, -0.7, -1.9, 0.7), 0.7, 1.8)
    kit["beam"].beam((0.4, 0, 0.6), (0.4, 0, 7.6), 0.2, 0.12, 6)
    kit["beam"].beam((3.6, 0, 1.0), (6.2, 0, 3.0), 0.14, 0.08, 6)
    for end in ((5, 0, 1.9), (-4.6, 0, 1.8), (-0.6, 1.5, 1.0), (-0.6, -1.5, 1.0)):
        kit["beam"].beam((0.4, 0, 7.4), end, 0.035)
    with kit.at((0.55, 0, 6.8), -25):
        kit["beam"].beam((0, -3.2, 0), (0, 3.2, 0), 0.12)
        if sail is None:
            kit["linen"].beam((0.05, -3.0, -0.18), (0.05, 3.0, -0.18), 0.3, sides=6)
        for i in range(10 if sail else 0):
            ys = [(i + k) * 0.6 - 3 for k in (0, 1)]
            rows = [[(sin(pi * j / 7.5) * (1.25 - y * y * 0.07), y, -0.72 * j) for y in ys] for j in range(7)]
            kit[sail if sail and i in (1, 4, 5, 8) else "linen"].sheet(rows)
    for i in range(8):
        amphora = [(0.05, 0.7), (0.17, 1.05), (0.18, 1.25), (0.06, 1.4), (0.08, 1.55)]
        kit["clay"].turned(1.3 + i // 2 * 0.42, i % 2 * 0.45 - 0.2, amphora, 7)


def crane(kit: Kit) -> None:
    """A treadwheel under a jib that leans toward -Y, with a block on its rope."""
    hub, radius, head = 2.15, 2.0, (0, -4.2, 8.2)
    for x in (-0.65, 0.65):
        rim = [(x, radius * cos(tau * i / 20), hub + radius * sin(tau * i / 20)) for i in range(21)]
        for i in range(20):
            kit["beam"].beam(rim[i], rim[i + 1], 0.17)
            if x > 0:
                kit["timber"].beam(rim[i], (-x, *rim[i][1:]), 0.2)
        for i in range(0, 10, 2):
            kit["beam"].beam(rim[i], rim[i + 10], 0.11)
        kit["beam"].beam((x * 2, 1.2, 0), (x * 0.2, *head[1:]), 0.3, 0.2)
        kit["beam"].beam((x * 2, -1.4, 0), (x * 1.6, 0, hub + 0.1), 0.22)
        kit["beam"].beam((x * 2, -2.0, 0.1), (x * 2, 2.2, 0.1), 0.25)
        kit["beam"].beam(head, (x * 3, 3.6, 0), 0.045)
    kit["beam"].beam((-1.2, 0, hub), (1.2, 0, hub), 0.3, sides=8)
    for share in (0.62, 0.8):
        half, y, z = 1.3 - 1.17 * share, 1.2 - 5.4 * share, 8.2 * share
        kit["beam"].beam((-half, y, z), (half, y, z), 0.15)
    kit["beam"].beam(head, (0, 0, hub), 0.045)
    kit["beam"].beam(head, (0, -4.2, 3.6), 0.05)
    kit["bronze"].beam((0, -4.2, 7.2), (0, -4.2, 7.7), 0.22)
    kit["marble"].moulding((-0.7, -4.6, 0.7, -3.8), [(-0.4, 2.8), (0, 2.8), (0, 3.6)])
