"""Builds all parts of a look in a scene, or brings them up to date."""

from typing import NamedTuple

from bpy.types import ID, Depsgraph, Object

from ...core.parameters import settled
from ...core.report import Report
from ...nodes.effects.shared.solid import is_plain
from .. import ownership, snapshots
from ..context import evaluated, overridden
from ..effects import distance_fog, outskirts
from ..record import Record, discard, unlink
from ..roles.names import CODES
from . import (
    assignment,
    atmosphere,
    floor,
    generators,
    grown,
    lamps,
    lighting,
    masters,
    material_overrides,
    moves,
    placed_effects,
    settings,
    stand_ins,
    viewpoint,
    weathering,
)
from .guides import Guides
from .layout import Layout, scaled
from .reading import ENABLED, Look
from .tables import CAMERA
from .understanding import Reading

CLEAR_AIR = 20.0  # Metres of air. A camera that stands further off than this sees no fog before that.
STATION, MOST_STATIONS = 22.0, 6  # A camera that moves finds fog and effects again after so many metres of air.


class _Read(NamedTuple):
    reading: Reading
    evidence: str  # For the length of a metre.
    brought: set[int]  # The data-blocks that the dependency graph holds.


def _read(record: Record, look: Look, move: moves.Move) -> _Read:
    """Read the scene as it is without the look's generators. A mesh that holds unlike things is taken apart first."""
    scene, hosts, given = record.scene, placed_effects.hosts_of(record.scene), look.settings.get("scale", {})
    ours = [each for ob in hosts if not is_plain(ob) for each in ob.modifiers if each.name.startswith("Scaena ")]

    def read(graph: Depsgraph) -> tuple[Reading, str]:
        layout = Layout(scene, assignment.rules_of(scene, look), floor.present(record), hosts)
        metre, evidence = (given["metre"], "") if given.get("metre") else layout.metre()
        is_users = scene.camera and scene.camera != record.data.get("camera")
        return Reading(layout, graph, look.settings.get("guess"), metre, move.eyes[0] if is_users else None), evidence

    with overridden(*((modifier, "show_viewport", False) for modifier in ours)):
        reading, evidence = read(graph := evaluated(scene))
        if mixed := generators.Plan(scene, look, reading, move).mixed():
            stand_ins.take_apart(record, reading, mixed, graph)
            reading, _ = read(graph := evaluated(scene))
        return _Read(reading, evidence, {block.original.session_uid for block in graph.ids})


def compose(record: Record, look: Look, report: Report, is_new: bool) -> list[ID]:
    """Returns the data-blocks that the dependency graph now holds."""
    scene = record.scene
    camera = look.settings.get("camera") or settled(CAMERA, {}, "camera")
    if is_new:
        viewpoint.take_view(record, camera["view"])
    undressed = [] if is_new else assignment.dressed_objects(scene)
    chosen, squares = assignment.choices(record, undressed), floor.adjustable(record)
    edited = stand_ins.edits_in(scene)
    assignment.undress(undressed)
    grown.undress(scene)
    gone = stand_ins.lift(record)
    undressed, edited = (
        [ob for ob in undressed if id(ob) not in gone],
        {k: v for k, v in edited.items() if id(k) not in gone},
    )
    # Rebuilding the graph is the slowest step in a large scene, so all that needs it comes before any other change.
    reading, evidence, brought = _read(record, look, moves.move_of(scene))
    layout, survey = reading.layout, reading.survey
    if evidence and survey.metre != 1:
        report.notes.append(
            f"A metre is {survey.metre:.3g} units here, going by {evidence}; scale.metre overrules that"
        )
    viewpoint.find_camera(record, camera, layout, survey, report)
    masters.begin(scene, look.settings.get("masters", {}))
    move = moves.move_of(scene)
    focus = viewpoint.focus(scene, layout, survey.metre, move.matrices[0])
    focus = focus._replace(air=look.settings.get("scale", {}).get("air") or focus.air)
    record.data.update({"metre": survey.metre, "air": focus.air})
    record.data["switches"] = _switches(look, camera["view"], scene.camera == record.data.get("camera"))
    plan = generators.Plan(scene, look, reading, move)
    is_laid = _lay_floor(record, look, squares, reading, focus, plan.horizon(), report)
    guesses = assignment.guess_roles(layout, reading, look, survey.metre, focus.eye, report)
    _fog(record, look, focus, report, is_new)
    effects, guides = placed_effects.PlacedEffects(record), Guides(record, survey, focus, move)
    jobs = plan.jobs()
    live = [job for job in jobs if not effects.was_deleted(f"build.{job.key}", job.host)]
    stand_ins.hide(record, hidden := plan.hidden(live))
    jobs = [job for job in jobs if job.host not in hidden]
    replaced = {*hidden, *(job.host for job in live if job.hides_host)}
    with snapshots.caching():
        materials = material_overrides.MaterialOverrides(
            record, look, survey.metre, guides.__getitem__ if look.generators else lambda _: None
        )
        dressed = assignment.dress(record, layout, guesses, materials, chosen, replaced, report)
    assignment.measure(dressed, undressed, report)
    hits = lighting.put_up(record, look, survey, move, report, is_new)
    if jobs:
        generators.build(effects, jobs, reading, guides, move, report)
    elif look.generators and not plan.is_life_size:
        report.notes.append("Nothing was built, since generators need a scene in metres")
    grown.dress(scene, materials, report)
    materials.finish(report)
    lamps.add_lights(effects, look, layout, guesses, move, survey, report)
    places = move.apart(STATION * focus.air, MOST_STATIONS)[1:]
    focuses = [focus, *(viewpoint.focus(scene, layout, survey.metre, move.matrices[place]) for place in places)]
    atmosphere.add_atmosphere(effects, look, layout, guesses, focuses, survey, report)
    effects.finish()
    weathering.put_on(scene, look.weathering)
    lighting.expose(record, look, survey, hits, report, is_new)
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


def _switches(look: Look, view: int, is_looks_camera: bool) -> dict[str, object]:
    """What the panel shows, since it cannot read the look's file at each redraw."""
    found: dict[str, object] = {"view": max(view, 1) * is_looks_camera}
    if look.tables.get("build", {}).keys() - {ENABLED}:
        found["build"] = bool(look.generators)
    return found | look.settings.get("guess", {})


def _lay_floor(
    record: Record, look: Look, squares: list[Object], reading: Reading, focus: viewpoint.Focus, horizon: bool | None,
    report: Report,
) -> bool:  # fmt: skip
    """`horizon` is whether the scene's own ground gets one, or None if the look has none."""
    table, layout = look.settings.get("floor", {}), reading.layout
    is_needed = table and not horizon and not outskirts.has_horizon(record.scene)
    is_laid = bool(is_needed and floor.lay(record, table, squares, layout, focus, report, horizon is not None))
    if not is_laid and not squares:
        layout.extend(floor.present(record))
    for near in floor.present(record)[:1] if table and (is_laid or not squares) else ():
        reading.take_floor(near, CODES[table["role"]])
    return is_laid


def _lift_floor(record: Record, squares: list[Object]) -> None:
    blocks = [*squares, *(ob.data for ob in squares)]
    assignment.measure([], squares, Report())
    record.disown(blocks)
    unlink(record.scene, squares)
    discard(blocks)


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
