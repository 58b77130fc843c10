"""Applies a look to a scene, and removes it."""

from collections.abc import Callable
from typing import Any

from ...core.errors import ScaenaError
from ...core.files import PathLike
from ...core.parameters import settled
from ...core.report import Report
from .. import distance_fog, lens_view, rigs
from ..context import editable, evaluated, object_mode
from ..lens import lens_node, remove_lens, set_lens
from ..look_files import Look, from_tables, read_look
from ..look_tables import CAMERA, CONTRASTS
from ..record import Record
from . import casting, lamps, masters, outfits, props, state, viewpoint
from .layout import Layout, scaled

CLEAR_AIR = 20.0  # Metres of air. A camera that stands further off than this sees no fog before that.


def apply_look(name: PathLike, scene: Any = None, **overrides: Any) -> Report:
    """Dress a scene in a look, in place of the one it has. `name` is a preset, or the path of a .toml file.

    `overrides` are tables of the look, such as `sun={"elevation": 20}`. False switches a table off.
    """
    return _apply(editable(scene), read_look(name, overrides))


def refresh_look(scene: Any = None) -> Report:
    """Apply the scene's look again as it is set now, to take in new objects, new roles or a camera that has moved."""
    scene = editable(scene)
    if not (name := applied(scene)):
        raise ScaenaError("The scene has no look")
    return _apply(scene, from_tables(name, state.tables(scene)))


def _apply(scene: Any, look: Look) -> Report:
    outfits.check_pictures(look)
    previous = state.tables(scene) if "file" in (Record(scene, "look").data or ()) else None
    name = applied(scene)
    with object_mode():
        _remove(scene, with_keyframes=name != look.name)
        try:
            return _put_on(scene, look)
        except ScaenaError:
            if name and previous:
                _put_on(scene, from_tables(name, previous))
            raise


def _put_on(scene: Any, look: Look) -> Report:
    report, record = Report(), Record(scene, "look")
    with distance_fog.lifted(scene, report) as known:
        # Rebuilding the graph is the slowest step in a large scene, so all that needs it comes before any change.
        brought = [block.original for block in evaluated(scene).ids]
        record.begin(name=look.name, steered={}, effects={})
        try:
            _compose(record, look, report)
            state.remember(scene, look)
        except BaseException:
            _remove(scene, with_keyframes=True)
            raise
        known += [*brought, *record.data["made"].values()]
    report.summary = f"Applied {look.name}: {report.summary}"
    record.data["report"] = {"notes": "\n".join(report.notes), "warnings": "\n".join(report.warnings)}
    return report


def _compose(record: Record, look: Look, report: Report) -> None:
    scene, given = record.scene, look.settings.get("scale", {})
    layout = Layout(scene, casting.rules_of(scene, look))
    metre, evidence = (given["metre"], "") if given.get("metre") else layout.metre()
    if evidence and metre != 1:
        report.notes.append(f"A metre is {metre:.3g} units here, going by {evidence}; scale.metre overrules that")
    _find_camera(record, look, layout, report)
    masters.begin(scene, look.settings.get("masters", {}))
    focus = viewpoint.focus(scene, layout, metre)
    focus = focus._replace(air=given.get("air") or focus.air)
    record.data.update({"metre": metre, "air": focus.air})
    if "floor" in look.settings and (floors := props.add_floor(record, look.settings["floor"], layout, focus)):
        layout.extend(floors)
        report.notes.append("Added a floor")
    guesses = casting.cast(layout, look, metre, focus.eye, report)
    casting.dress(record, layout, guesses, outfits.Wardrobe(record, look, metre), report)
    _light(record, look, focus, report)
    lamps.add_lights(record, look, layout, guesses, focus.eye, metre, report)
    props.add_air(record, look, layout, guesses, focus, metre, report)
    _develop(record, look, report)


def remove_look(scene: Any = None) -> Report:
    """Give back the scene's own materials, world, lights, camera and settings. What the user changed since stays."""
    scene = editable(scene)
    with object_mode():
        return _remove(scene, with_keyframes=True)


def _remove(scene: Any, with_keyframes: bool) -> Report:
    record = Record(scene, "look")
    if record.data is None:
        return Report("The scene has no look")
    report = Report(f"Removed {record.data['name']}")

    def remove_own(topic: str, remove: Callable[[Any], Report]) -> None:
        if (data := Record(scene, topic).data) and data.get("from_look"):
            remove(scene)

    remove_own("lens", remove_lens)
    remove_own("fog", distance_fog.remove_distance_fog)
    camera = record.data.get("camera")
    if camera and _pose(camera) != list(record.data["pose"]):
        record.release(camera, camera.data)
        report.notes.append(f"Kept {camera.name!r}, which you have moved")
    record.data.pop("camera", None)
    with distance_fog.lifted(scene):
        props.remove(record)
        remove_own("rig", rigs.remove_rig)  # After the rays, which hold its sun.
        casting.undress(record)
        record.revert()
    masters.end(scene, with_keyframes)
    return report


def applied(scene: Any) -> str | None:
    """The name of a scene's look, if it has one."""
    data = Record(scene, "look").data
    return data["name"] if data else None


def _light(record: Record, look: Look, focus: viewpoint.Focus, report: Report) -> None:
    scene, tables = record.scene, {key: look.settings[key] for key in rigs.TABLES if key in look.settings}
    if tables and rigs.applied(scene):
        report.notes.append("Kept your light rig")
    elif tables:
        report.notes += rigs.put_up(scene, look.name, tables, from_look=True)
        if "sun" in tables:
            # By its exposure, so that its strength is still the artist's to set.
            masters.steer(scene, "sun", state.sun_of(scene).data, "exposure", "log(max(sun,1e-9),2)")
    if (fog := look.settings.get("distance_fog")) and distance_fog.is_on(scene):
        report.notes.append("Kept your distance fog")
    elif fog:
        values = scaled(distance_fog.PARAMETERS, fog, focus.air)
        values["start"] += max(focus.distance - CLEAR_AIR * focus.air, 0.0)
        distance_fog.begin(scene, values, from_look=True)
    if distance_fog.is_on(scene):
        masters.note(scene, "fog")


def _find_camera(record: Record, look: Look, layout: Layout, report: Report) -> None:
    scene = record.scene
    if scene.camera:
        return
    if not (camera := next((ob for ob in scene.objects if ob.type == "CAMERA"), None)):
        camera, what = viewpoint.new_camera(scene, layout, look.settings.get("camera") or settled(CAMERA, {}, "camera"))
        record.data.update({"camera": record.add(camera), "pose": _pose(camera)})
        report.notes.append(f"Added {what}")
    record.set(scene, "camera", camera)


def _develop(record: Record, look: Look, report: Report) -> None:
    scene = record.scene
    if lens_node(scene):
        report.notes.append("Kept your lens, and the view transform that goes with it")
        return
    if view := look.settings.get("view"):
        if lens_view.offers(scene.view_settings, "AgX"):
            record.set(scene, "view_settings.look", "None")  # First, as another view transform drops the user's look.
            record.set(scene, "view_settings.view_transform", "AgX")
            record.set(scene, "view_settings.look", f"AgX - {CONTRASTS[view['contrast']]} Contrast")
        else:
            report.warnings.append("The display has no view named AgX, so yours stays, without the look's contrast")
        record.set(scene, "view_settings.exposure", view["exposure"])
    if look.lens:
        report.warnings += set_lens(look.lens[0], scene=scene, **look.lens[1]).warnings
        Record(scene, "lens").data["from_look"] = True


def _pose(camera: Any) -> list[float]:
    lens = camera.data
    return [*camera.location, *camera.rotation_euler, lens.ortho_scale, lens.lens, float(lens.type == "ORTHO")]
