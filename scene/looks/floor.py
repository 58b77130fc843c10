"""Lays a floor under a scene that has none, or whose ground ends within sight: a near square, and a far one."""

from collections.abc import Mapping
from typing import Any

import bpy
import numpy as np
from bpy.types import Object

from ...core.report import Report
from .. import ownership
from ..record import Record, store, stored
from . import placed_effects
from .layout import Layout
from .viewpoint import Focus

REACH = 400.0  # Metres of air, to each side.
_CORNERS = np.array([(-1.0, -1.0, 0.0), (1.0, -1.0, 0.0), (1.0, 1.0, 0.0), (-1.0, 1.0, 0.0)])


def present(record: Record) -> list[Object]:
    """The squares that the look has laid and that the user has not deleted, the near one first."""
    squares = [ob for ob in record.objects() if stored(ob, "floor") and ob.name in record.scene.objects]
    return sorted(squares, key=lambda ob: stored(ob, "floor")["far"])


def adjustable(record: Record) -> list[Object]:
    """Both squares, or none if the user has deleted or worked on either, or another scene shares them."""
    squares, scene = present(record), record.scene
    is_free = len(squares) == 2 and ownership.elsewhere(scene).isdisjoint(squares)
    return squares if is_free and not placed_effects.worked_on(record, squares) else []


def lay(
    record: Record, settings: Mapping[str, Any], squares: list[Any], layout: Layout, focus: Focus, report: Report,
    has_horizon: bool,
) -> bool:  # fmt: skip
    """Add a floor, or fit the `adjustable` squares to the scene. Returns whether it needs them.

    A floor that gets a horizon is always needed, and its far square stays under the near one.
    """
    if record.data.get("has_floor") and not squares:
        return False
    low, high = layout.bounds
    shares = layout.extents[:, :2].prod(axis=1) / max((high - low)[:2].prod(), 1e-20)
    is_land = (shares > 0.6) & (layout.extents[:, 2] < layout.extents[:, :2].min(axis=1)) & (len(shares) > 8)
    covered = shares[layout.flat | is_land].sum()
    record.data["has_floor"] = needed = bool(
        layout.objects and (has_horizon or covered <= (30.0 if settings["always"] else 0.3))
    )
    if not needed:
        return False
    near = max(float((high - low)[:2].max()), 12 * focus.air)
    level = float(layout.low[:, 2].min() if covered > 0.3 else low[2]) - 0.002 * focus.air
    squares = squares or [_new(record, settings["role"], far) for far in (False, True)]
    far = near * 0.99 if has_horizon else near + REACH * focus.air
    for ob, reach, drop in zip(squares, (near, far), (0.0, 0.01 * focus.air), strict=True):
        ob.data.vertices.foreach_set("co", (_CORNERS * reach).ravel())
        ob.data.update()
        ob.location = (focus.point.x, focus.point.y, level - drop)
    layout.extend(squares)
    report.notes.append("Added a floor")
    return True


def _new(record: Record, role: str, far: bool) -> Object:
    mesh = bpy.data.meshes.new("Scaena Far Floor" if far else "Scaena Floor")
    mesh.from_pydata(_CORNERS.tolist(), [], [range(4)])
    ob = record.own(bpy.data.objects.new(mesh.name, record.own(mesh)))
    store(ob, "role", role=role)
    store(ob, "floor", far=far)
    placed_effects.collection(record).objects.link(ob)
    return ob
