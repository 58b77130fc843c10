"""Light rigs: a sun and a sky, from a preset."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .. import presets
from ..core.errors import ScaenaError, unknown
from ..core.files import PathLike
from ..core.parameters import settled
from ..core.report import Report, listing
from ..nodes.surface.recipes import nested
from . import distance_fog, effects, lighting
from .context import editable
from .record import Record

TABLES = {"sun": lighting.SUN, "sky": lighting.SKY}


def rig_tables(name: PathLike, overrides: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """A rig's tables as they are written, with `overrides` laid over them."""
    tables = nested(overrides or {}, presets.load("rig", name))
    tables.pop("description", None)
    for key, table in tables.items():
        if key not in TABLES:
            raise ScaenaError(f"Rig {str(name)!r}: {unknown('table', key, TABLES)}")
        if not isinstance(table, Mapping):
            raise ScaenaError(f"Rig {str(name)!r}: {key} must be a table, such as [{key}] or {key}.KEY=VALUE")
    return tables


def set_rig(name: PathLike, scene: Any = None, **overrides: Any) -> Report:
    """Light a scene with a rig, in place of the one it has. `name` is a preset, or the path of a .toml file.

    `overrides` are its tables, such as `sun={"elevation": 20}`.
    """
    scene = editable(scene)
    tables = {key: settled(TABLES[key], table, key) for key, table in rig_tables(name, overrides).items()}
    return Report(f"Set the {Path(name).stem} rig", put_up(scene, Path(name).stem, tables))


def put_up(scene: Any, name: str, tables: Mapping[str, Mapping[str, Any]], from_look: bool = False) -> list[str]:
    """`tables` are checked. What they lack is left as it is. Returns notes for a report."""
    remove_rig(scene)
    record, notes = Record(scene, "rig"), []
    record.begin(name=name, from_look=from_look, daylight=lighting.daylight(tables))
    if sun := tables.get("sun"):
        suns = [ob for ob in lighting.suns(scene) if not ob.library]
        for own_sun in suns:
            record.set(own_sun, "hide_render", True)
            record.set(own_sun, "hide_viewport", True)
        if suns:
            notes.append(f"Switched off for the rig's sun: {listing([ob.name for ob in suns])}")
        record.add(lighting.new_sun(**sun))
    if sky := tables.get("sky"):
        toward = lighting.direction(sun["azimuth"], sun["elevation"]) if sun else lighting.direction(0, -90)
        distance_fog.withdraw(scene, [scene.world])
        record.set(scene, "world", record.own(lighting.new_world(sky, toward)))
    _settle(scene)
    return notes


def _settle(scene: Any) -> None:
    effects.follow_sun(scene)
    distance_fog.extend(scene, [scene.world])


def remove_rig(scene: Any = None) -> Report:
    """Give back the scene's own sun and world."""
    scene = editable(scene)
    if not (name := applied(scene)):
        return Report("The scene has no light rig")
    Record(scene, "rig").revert()
    _settle(scene)
    return Report(f"Removed the {name} rig")


def applied(scene: Any) -> str | None:
    data = Record(scene, "rig").data
    return data["name"] if data else None
