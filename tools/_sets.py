"""Sets and props that the pictures of several effects share."""

from typing import Any

import scaena
from scaena.nodes.effects.shared.modelling import Solid


def ground(scene: Any, material: Any) -> Any:
    solid = Solid()
    solid.moulding((-400, -400, 400, 400), [(0, 0)])
    return solid.place(scene, "Ground", material)


def arcade(scene: Any, y: float, height: float = 6.0) -> None:
    wall = Solid()
    wall.wall((-22, y, 0), (22, y, 0), height, [(x, 2.4, 0.0, 3.6) for x in range(2, 44, 4)], 0.9, None)
    wall.box((-22, y - 0.2, 22, y + 1.1), height, height + 0.4)
    wall.place(scene, "Arcade", scaena.create_material("travertine"))


def street(scene: Any, road: str = "wet-asphalt") -> None:
    ground(scene, scaena.create_material(road))
    arcade(scene, 6)
    scaena.set_rig("night")


def brazier(scene: Any) -> Any:
    bowl = Solid()
    bowl.turned(0, 0, [(0.3, 0), (0.08, 0.15), (0.06, 0.7), (0.38, 0.95), (0.36, 0.95), (0.01, 0.85)])
    return bowl.place(scene, "Brazier", scaena.create_material("bronze"), smooth=True)
