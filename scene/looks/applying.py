"""Applies a look to a scene, and brings it up to date in place."""

import tomllib

from bpy.types import ID, Material, Scene

from ...core.errors import ScaenaError, unknown
from ...core.files import PathLike
from ...core.parameters import without_none
from ...core.report import Report
from ...nodes.surface.recipes import nested
from ...presets import ROLES, writing
from .. import ownership
from ..context import all_or_nothing, editable, next_uid, object_mode
from ..effects import distance_fog
from ..record import Record
from . import material_overrides, migration, own_materials, placed_effects, removing, state, viewpoint
from .composing import compose
from .own_materials import OWN
from .reading import Look, changed, from_tables, read_look


def apply_look(name: PathLike, scene: Scene | None = None, **overrides: object) -> Report:
    """Dress a scene in a look, in place of the one it has. `name` is a preset, or the path of a .toml file.

    `overrides` are tables of the look, such as `sun={"elevation": 20}`. False switches a table off. What the user has
    changed in the earlier look is kept, as `remove_look` keeps it.
    """
    scene, look = editable(scene), read_look(name, overrides)
    material_overrides.check_sources(look)
    migration.upgrade()
    earlier, report, start = applied(scene), Report(), next_uid()
    previous = state.written(scene) if earlier else {}
    with object_mode(), distance_fog.lifted(scene, report) as known:
        report.notes += removing.take_off(scene).notes
        try:
            known += _put_on(scene, look, report)
        except ScaenaError:
            if earlier:
                _put_on(scene, from_tables(earlier, previous), Report())
            raise
    return _finish(scene, f"Applied {look.name}", start, report)


def refresh_look(scene: Scene | None = None) -> Report:
    """Bring the scene's look up to date, to take in new objects, new roles or a camera that has moved.

    It changes what the look made in place, and leaves every value that the user has edited as it is.
    """
    scene = editable(scene)
    if not (name := applied(scene)):
        raise ScaenaError("The scene has no look")
    migration.upgrade()
    # The lens stays as it is, so its LUT's file need not exist any more.
    look = from_tables(name, state.written(scene) | {"lens": False})
    material_overrides.check_sources(look)
    record, report, start = Record(scene, "look"), Report(), next_uid()
    with object_mode(), distance_fog.lifted(scene, report) as known:
        ownership.keep_with_fake_user(ownership.edited(ownership.shared_parts()), report)
        known += compose(record, look, report, is_new=False)
    return _finish(scene, f"Refreshed {name}", start, report)


def set_role_material(role: str, material: Material | str | None, scene: Scene | None = None) -> Report:
    """Have the scene's look dress a role in another material: one of your own, a blend, or a name from the catalog.

    None goes back to the material that the look had. Your material is copied, and never changed.
    """
    scene = editable(scene)
    if not (name := applied(scene)):
        raise ScaenaError("The scene has no look")
    if (role := str(role).strip().lower()) not in ROLES:
        raise unknown("role", role, ROLES)
    migration.upgrade()
    data, tables = Record(scene, "look").data, state.written(scene)
    before = {"file": data["file"], "replaced": data.get("replaced", ""), OWN: dict(data.get(OWN, {}))}
    # The tables that the look had are kept for going back. A role that had none has false.
    replaced = {role: tables.get(role, False)} | tomllib.loads(before["replaced"])
    changed = {role: replaced.pop(role)} if material is None else own_materials.with_own({role: {"material": material}})
    tables = {key: table for key, table in (tables | changed).items() if key != role or table}
    material_overrides.check_sources(from_tables(name, tables | {"lens": False}))
    data.update({"file": writing.dumps(tables), "replaced": writing.dumps(replaced), OWN: {}})
    try:
        return refresh_look(scene)
    except ScaenaError:
        Record(scene, "look").data.update(before)
        raise


def rebuild_look(
    scene: Scene | None = None, *, build: bool | None = None, view: int | None = None, placeholders: str | None = None
) -> Report:
    """Change what the scene's look does, and refresh it.

    `build` switches its generators. `view` is one of the views that it offers, from 1, or 0 for your own camera.
    `placeholders` says which materials it may replace: "auto", "all" or "none".
    """
    scene = editable(scene)
    if not (name := applied(scene)):
        raise ScaenaError("The scene has no look")
    migration.upgrade()
    changes = nested(without_none({"build": build, "camera.view": view, "guess.placeholders": placeholders}))
    record, tables = Record(scene, "look"), changed(state.written(scene), changes)
    look, before, camera = from_tables(name, tables | {"lens": False}), record.data["file"], scene.camera
    if view is not None:
        viewpoint.take_view(record, look.settings["camera"]["view"])
    record.data["file"] = writing.dumps(tables)
    try:
        return refresh_look(scene)
    except ScaenaError:
        record.data["file"] = before
        record.set(scene, "camera", camera)
        raise


def applied(scene: Scene) -> str | None:
    """The name of a scene's look, if it has one."""
    data = Record(scene, "look").data
    return data["name"] if data else None


def _finish(scene: Scene, done: str, start: int, report: Report) -> Report:
    """Seal the groups that were made since the data-block numbered `start`, and store the report for the panel."""
    ownership.seal_all(block for block in ownership.shared_parts() if block.session_uid > start)
    # This evaluates the scene, so it comes after every other change, and the viewport need not do that again.
    if placed_effects.drop_failed(scene, report):
        refresh_look(scene)
    report.summary = f"{done}: {report.summary}"
    Record(scene, "look").data["report"] = {"notes": "\n".join(report.notes), "warnings": "\n".join(report.warnings)}
    return report


def _put_on(scene: Scene, look: Look, report: Report) -> list[ID]:
    record = Record(scene, "look")
    record.begin(name=look.name, steered={}, effects={})
    with all_or_nothing():
        try:
            known = compose(record, look, report, is_new=True)
            state.remember(scene, look)
        except BaseException:
            removing.take_off(scene)
            raise
    return known
