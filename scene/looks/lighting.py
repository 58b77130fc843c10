"""Gives a scene a look's sun, sky, exposure and lens, suited to what its camera sees."""

import json
from typing import cast

from bpy.types import Light

from ...core.report import Report
from .. import ownership, snapshots
from ..effects import inputs
from ..lens import views
from ..lens.editing import lens_node, set_lens
from ..lighting import almanac, day, rigs
from ..record import Record, discard, store, stored, unlink
from ..roles.shapes.space import Hit
from ..roles.shapes.survey import Survey
from . import masters, metering, placed_effects, portals, settings, state
from .moves import Move
from .reading import Look
from .tables import CONTRASTS


def _is_ours(record: Record, key: str) -> bool:
    """Whether a value of the light is as the look left it."""
    now = state.light_values(record.scene)
    return key in now and not snapshots.differences(record.data["light"], {key: now[key]})


def _note(record: Record, key: str, value: float) -> None:
    record.data["light"] = json.dumps(json.loads(record.data["light"]) | {key: value})


def put_up(record: Record, look: Look, survey: Survey, move: Move, report: Report, is_new: bool) -> list[Hit]:
    """A [day] without a `north` is turned to light the view from the side. Returns points on what is seen."""
    scene, tables = record.scene, {key: look.settings[key] for key in rigs.TABLES if key in look.settings}
    turns = "day" in tables and "north" not in look.tables["day"]
    hits = metering.seen(scene, survey, move.matrices[0]) if turns or look.settings.get("view", {}).get("meter") else []
    if is_new and tables and rigs.applied(scene):
        report.notes.append("Kept your light rig")
    elif is_new and tables:
        if turns:
            north = metering.best_north(survey, hits, move.matrices[0], almanac.sun_at(tables["day"]))
            tables["day"] = tables["day"] | {"north": north}
        rigs.put_up(scene, look.name, tables, report, from_look=True)
        if "sun" in tables or "day" in tables:
            # The slider drives the sun's exposure, so that its strength is still the artist's to set.
            masters.steer(scene, "sun", (sun := state.sun_of(scene)).data, "exposure", "log(max(sun,1e-9),2)")
            ownership.seal(sun)
    elif turns and settings.is_from_look(scene, "rig") and day.is_on(scene) and _is_ours(record, "day.north"):
        north = metering.best_north(survey, hits, move.matrices[0], almanac.sun_at(tables["day"]))
        day.change_day(scene, north=north)
        _note(record, "day.north", north)
    return hits


def _let_light_in(record: Record, survey: Survey) -> float:
    """Put portals into a room's openings, unless the user has worked on those that are there. Returns their area."""
    scene, found = record.scene, portals.openings(survey)
    earlier = [ob for ob in record.objects() if stored(ob, "portal")]
    if not (earlier and (ownership.user_owned(scene, earlier) or ownership.elsewhere(scene).intersection(earlier))):
        if blocks := [*earlier, *(ob.data for ob in earlier)]:
            record.disown(blocks)
            unlink(scene, earlier)
            discard(blocks)
        for ob in (portals.new_portal(opening, survey.metre) for opening in found):
            store(record.own(ob), "portal")
            record.own(cast("Light", ob.data))
            placed_effects.collection(record).objects.link(ob)
    return sum(opening.area for opening in found)


def _metered(record: Record, look: Look, survey: Survey, hits: list[Hit]) -> float:
    scene, view, openings = record.scene, look.settings["view"], _let_light_in(record, survey)
    if not view["meter"]:
        return view["exposure"]
    powers = dict[tuple[float, ...], float]()
    for entry in placed_effects.entries_of(scene) if survey.room else ():
        if placed_effects.is_own(entry) and (modifier := placed_effects.modifier_of(entry)):
            found = {key: each.value for key, each in inputs.inputs(modifier, ["power", "size"]).items()}
            powers[tuple(entry["object"].location)] = found.get("power", 0.0) * found.get("size", 1.0) ** 2
    sliders = day.sliders(scene) if day.is_on(scene) else None
    daylight = (almanac.sun_at(sliders), sliders["north"]) if sliders else None
    lamps = metering.lamps_in(scene, survey, powers) if survey.room else 0.0
    more = metering.stops(survey, hits, daylight, lamps, openings)
    # A room is always metered in full, or it would be black.
    return min(view["exposure"] + round(more * (1.0 if survey.room else view["meter"]), 2), 10.0)


def expose(record: Record, look: Look, survey: Survey, hits: list[Hit], report: Report, is_new: bool) -> None:
    scene, view = record.scene, look.settings.get("view")
    exposure = _metered(record, look, survey, hits) if view else 0.0
    if not is_new:
        if view and "metered" in record.data and _is_ours(record, "view.exposure"):
            record.set(scene, "view_settings.exposure", exposure)
            record.data["metered"] = exposure - view["exposure"]
        return
    if lens_node(scene):
        report.notes.append("Kept your lens, and the view transform that goes with it")
        return
    if view:
        if views.offers(scene.view_settings, "AgX"):
            record.set(scene, "view_settings.look", "None")  # First, as another view transform drops the user's look.
            record.set(scene, "view_settings.view_transform", "AgX")
            record.set(scene, "view_settings.look", f"AgX - {CONTRASTS[view['contrast']]} Contrast")
        else:
            report.warnings.append("The display has no view named AgX, so yours stays, without the look's contrast")
        record.set(scene, "view_settings.exposure", exposure)
        record.data["metered"] = exposure - view["exposure"]
    if look.lens:
        report.warnings += set_lens(look.lens[0], scene=scene, **look.lens[1]).warnings
        Record(scene, "lens").data["from_look"] = True
        settings.seal(scene, "lens")
