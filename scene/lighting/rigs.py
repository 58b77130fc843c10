"""Light rigs: a sun and a sky, from a preset."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from bpy.types import Scene

from ... import presets
from ...core.errors import ScaenaError, unknown
from ...core.files import PathLike
from ...core.parameters import settled
from ...core.report import Report
from ...nodes.surface.recipes import nested
from .. import ownership, suns
from ..compass import direction
from ..context import editable, evaluated
from ..effects import distance_fog, editing
from ..record import Record
from . import day, migration, sun_and_sky

TABLES = {"sun": sun_and_sky.SUN, "sky": sun_and_sky.SKY, "day": day.DAY}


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


def set_rig(name: PathLike, scene: Scene | None = None, **overrides: object) -> Report:
    """Light a scene with a rig, in place of the one it has. `name` is a preset, or the path of a .toml file.

    `overrides` are its tables, such as `sun={"elevation": 20}` or `day={"hour": 17.5}`.
    """
    scene = editable(scene)
    tables = {key: settled(TABLES[key], table, key) for key, table in rig_tables(name, overrides).items()}
    if "day" in tables and len(tables) > 1:
        raise ScaenaError(f"Rig {str(name)!r}: [day] makes its own sun and sky, so it cannot go with [sun] or [sky]")
    report = Report(f"Set the {Path(name).stem} rig")
    put_up(scene, Path(name).stem, tables, report)
    return report


def put_up(
    scene: Scene, name: str, tables: Mapping[str, Mapping[str, Any]], report: Report, from_look: bool = False
) -> None:
    """`tables` are checked. What they lack is left as it is, and `day` takes the place of the other two."""
    report.notes += remove_rig(scene).notes
    record = Record(scene, "rig")
    if "day" in tables:
        record.begin(name=name, from_look=from_look, day=True)
        lamp, world = day.begin(scene, tables["day"])
    else:
        record.begin(name=name, from_look=from_look, daylight=sun_and_sky.daylight(tables))
        sun, sky = tables.get("sun"), tables.get("sky")
        toward = direction(sun["azimuth"], sun["elevation"]) if sun else direction(0, -90)
        lamp = sun_and_sky.new_sun(**sun) if sun else None
        world = sun_and_sky.new_world(sky, toward) if sky else None
    if lamp:
        suns.switch_off(record, report)
        record.add(lamp)
    if world:
        distance_fog.withdraw(scene, [scene.world])
        record.set(scene, "world", record.own(world))
    ownership.seal_all(record.made())
    _settle(scene)


def _settle(scene: Scene) -> None:
    editing.follow_sun(scene)
    distance_fog.extend(scene, [scene.world])


def remove_rig(scene: Scene | None = None) -> Report:
    """Give back the scene's own sun and world. A sun or a sky that the user has changed is kept, and reported."""
    scene = editable(scene)
    if not (name := applied(scene)):
        return Report("The scene has no light rig")
    migration.upgrade()
    record, report = Record(scene, "rig"), Report(f"Removed the {name} rig")
    kept, returning = ownership.user_owned(scene, record.objects()), suns.switched_off(scene)
    if returning:  # The sun cannot be switched off where another scene shares it, and it lives on there.
        kept -= ownership.elsewhere(scene)
    suns.switch_on(record)
    if follows_hour := day.is_on(scene):
        evaluated(scene)  # What is kept stays as the drivers last left it.
    shared = {block for other in ownership.other_scenes(scene) for block in Record(other, "rig").made()}
    own = [*kept, *ownership.edited(block for block in record.made() if block.id_type == "WORLD")]
    ownership.release(record, kept, report)
    if follows_hour:
        day.end(scene, set(own) - shared, report)
    for sun in kept if returning else ():
        sun.hide_render = sun.hide_viewport = True
        report.notes.append(f"Switched {sun.name!r} off, since your own sun shines again")
    _settle(scene)
    return report


def applied(scene: Scene) -> str | None:
    data = Record(scene, "rig").data
    return data["name"] if data else None
