"""Applies a look to a scene, and brings it up to date in place."""

import tomllib

from bpy.types import ID, Material, Object, Scene

from ...core.errors import ScaenaError, unknown
from ...core.files import PathLike
from ...core.parameters import settled
from ...core.report import Report
from ...presets import ROLES, writing
from .. import ownership, snapshots
from ..context import all_or_nothing, editable, evaluated, next_uid, object_mode
from ..effects import distance_fog, outskirts
from ..lens import views
from ..lens.editing import lens_node, set_lens
from ..lighting import rigs
from ..record import Record, discard, unlink
from . import (
    assignment,
    atmosphere,
    floor,
    grown,
    lamps,
    masters,
    material_overrides,
    migration,
    own_materials,
    placed_effects,
    removing,
    settings,
    state,
    viewpoint,
)
from .layout import Layout, scaled
from .own_materials import OWN
from .reading import Look, from_tables, read_look
from .tables import CAMERA, CONTRASTS

CLEAR_AIR = 20.0  # Metres of air. A camera that stands further off than this sees no fog before that.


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
        known += _compose(record, look, report, is_new=False)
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


def applied(scene: Scene) -> str | None:
    """The name of a scene's look, if it has one."""
    data = Record(scene, "look").data
    return data["name"] if data else None


def _finish(scene: Scene, done: str, start: int, report: Report) -> Report:
    """Seal the groups that were made since the data-block numbered `start`, and store the report for the panel."""
    ownership.seal_all(block for block in ownership.shared_parts() if block.session_uid > start)
    report.summary = f"{done}: {report.summary}"
    Record(scene, "look").data["report"] = {"notes": "\n".join(report.notes), "warnings": "\n".join(report.warnings)}
    return report


def _put_on(scene: Scene, look: Look, report: Report) -> list[ID]:
    record = Record(scene, "look")
    record.begin(name=look.name, steered={}, effects={})
    with all_or_nothing():
        try:
            known = _compose(record, look, report, is_new=True)
            state.remember(scene, look)
        except BaseException:
            removing.take_off(scene)
            raise
    return known


def _compose(record: Record, look: Look, report: Report, is_new: bool) -> list[ID]:
    """Build or update all parts of a look, and return the data-blocks that the dependency graph now holds."""
    scene, given = record.scene, look.settings.get("scale", {})
    undressed = [] if is_new else assignment.dressed_objects(scene)
    chosen, squares = assignment.choices(record, undressed), floor.adjustable(record)
    edited = {ob: ownership.edits(ob) for ob in floor.present(record)}
    assignment.undress(undressed)
    grown.undress(scene)
    # Rebuilding the graph is the slowest step in a large scene, so all that needs it comes before any other change.
    brought = {block.original.session_uid for block in evaluated(scene).ids}
    layout = Layout(scene, assignment.rules_of(scene, look), without=floor.present(record))
    metre, evidence = (given["metre"], "") if given.get("metre") else layout.metre()
    if evidence and metre != 1:
        report.notes.append(f"A metre is {metre:.3g} units here, going by {evidence}; scale.metre overrules that")
    viewpoint.find_camera(record, look.settings.get("camera") or settled(CAMERA, {}, "camera"), layout, report)
    masters.begin(scene, look.settings.get("masters", {}))
    focus = viewpoint.focus(scene, layout, metre)
    focus = focus._replace(air=given.get("air") or focus.air)
    record.data.update({"metre": metre, "air": focus.air})
    needs_floor = "floor" in look.settings and not outskirts.has_horizon(scene)
    is_laid = needs_floor and floor.lay(record, look.settings["floor"], squares, layout, focus, report)
    if not is_laid and not squares:
        layout.extend(list(edited))
    guesses = assignment.guess_roles(layout, look, metre, focus.eye, report)
    _fog(record, look, focus, report, is_new)
    with snapshots.caching():
        dressed = assignment.dress(
            record, layout, guesses, material_overrides.MaterialOverrides(record, look, metre), chosen, report
        )
    assignment.measure(dressed, undressed, report)
    if is_new:
        _light(record, look, report)
    effects = placed_effects.PlacedEffects(record)
    lamps.add_lights(effects, look, layout, guesses, focus.eye, metre, report)
    atmosphere.add_atmosphere(effects, look, layout, guesses, focus, metre, report)
    effects.finish()
    if is_new:
        _set_view_and_lens(record, look, report)
    for ob, keys in edited.items():
        ownership.seal(ob, edited=keys)
    if not is_laid and squares:
        _lift_floor(record, squares)
    made = [
        *record.made(),
        *(entry["object"] for entry in placed_effects.entries_of(scene) if placed_effects.is_own(entry)),
    ]
    ownership.seal_all(made)
    outskirts.clear_view(scene)
    return [*made, *distance_fog.by_uid(brought)]


def _lift_floor(record: Record, squares: list[Object]) -> None:
    blocks = [*squares, *(ob.data for ob in squares)]
    assignment.measure([], squares, Report())
    record.disown(blocks)
    unlink(record.scene, squares)
    discard(blocks)


def _light(record: Record, look: Look, report: Report) -> None:
    scene, tables = record.scene, {key: look.settings[key] for key in rigs.TABLES if key in look.settings}
    if tables and rigs.applied(scene):
        report.notes.append("Kept your light rig")
    elif tables:
        rigs.put_up(scene, look.name, tables, report, from_look=True)
        if "sun" in tables or "day" in tables:
            # The slider drives the sun's exposure, so that its strength is still the artist's to set.
            masters.steer(scene, "sun", (sun := state.sun_of(scene)).data, "exposure", "log(max(sun,1e-9),2)")
            ownership.seal(sun)


def _fog(record: Record, look: Look, focus: viewpoint.Focus, report: Report, is_new: bool) -> None:
    scene = record.scene
    if fog := look.settings.get("distance_fog"):
        values = scaled(distance_fog.PARAMETERS, fog, focus.air)
        values["start"] += max(focus.distance - CLEAR_AIR * focus.air, 0.0)
        if is_new and not distance_fog.is_on(scene):
            distance_fog.begin(scene, values, from_look=True)
            settings.seal(scene, "fog")
        elif settings.is_from_look(scene, "fog"):
            edited = settings.edits(scene, "fog")
            distance_fog.write(scene, {name: value for name, value in values.items() if name not in edited})
            settings.seal(scene, "fog", edited)
        elif distance_fog.is_on(scene):
            report.notes.append("Kept your distance fog")
    if distance_fog.is_on(scene):
        masters.note(scene, "fog")


def _set_view_and_lens(record: Record, look: Look, report: Report) -> None:
    scene = record.scene
    if lens_node(scene):
        report.notes.append("Kept your lens, and the view transform that goes with it")
        return
    if view := look.settings.get("view"):
        if views.offers(scene.view_settings, "AgX"):
            record.set(scene, "view_settings.look", "None")  # First, as another view transform drops the user's look.
            record.set(scene, "view_settings.view_transform", "AgX")
            record.set(scene, "view_settings.look", f"AgX - {CONTRASTS[view['contrast']]} Contrast")
        else:
            report.warnings.append("The display has no view named AgX, so yours stays, without the look's contrast")
        record.set(scene, "view_settings.exposure", view["exposure"])
    if look.lens:
        report.warnings += set_lens(look.lens[0], scene=scene, **look.lens[1]).warnings
        Record(scene, "lens").data["from_look"] = True
        settings.seal(scene, "lens")
