"""The isometric camera, and the limited one with depth of field."""

from math import radians, remainder, tau
from typing import Any

import bpy

from ...core.errors import unknown, warn
from ...core.parameters import declared, number, settled
from ...core.report import Report
from ..compass import ISOMETRIC_BEARING, ISOMETRIC_ELEVATION
from ..context import editable
from ..record import Record, discard, store

_AZIMUTH, _ELEVATION = "Where the camera stands, in degrees clockwise from north", "Degrees above the horizon"


def _isometric(
    record: Record,
    azimuth: float = number(ISOMETRIC_BEARING, 0.0, 360.0, _AZIMUTH, "°"),
    elevation: float = number(ISOMETRIC_ELEVATION, -89.0, 89.0, _ELEVATION, "°"),
) -> Any:
    from .. import framing  # This is imported late, since enabling the add-on reads this module's parameters.

    return record.add(framing.new_isometric_camera(record.scene, azimuth, elevation))


def _limited(
    record: Record,
    azimuth: float = number(180.0, 0.0, 360.0, _AZIMUTH, "°"),
    elevation: float = number(6.0, -89.0, 89.0, _ELEVATION, "°"),
    focal_length: float = number(35.0, 5.0, 1000.0, "Of the lens, in millimetres", "mm"),
    blur: float = number(0.6, 0.0, 10.0, "Blur halfway to the subject, in percent of the picture's width", "%"),
    limit: float = number(20.0, 0.0, 90.0, "Degrees that it may turn to each side; 0 is no limit", "°"),
) -> Any:
    """Make the limited camera. Its parent is a pivot at the subject, which is its focus and swings it round."""
    from .. import framing
    from ..compass import direction

    lens: Any = bpy.data.cameras.new("Scaena Camera")
    lens.lens = focal_length
    rotation = direction(azimuth, elevation).to_track_quat("Z", "Y")
    middle, distance, farthest = framing.perspective_view(record.scene, rotation, lens.sensor_width / focal_length / 2)
    lens.clip_start, lens.clip_end = distance / 200, max(farthest * 2, distance * 50)
    heading = remainder(radians(180 - azimuth), tau)

    pivot = record.add(bpy.data.objects.new("Scaena Camera Pivot", None))
    pivot.location, pivot.rotation_euler.z = middle, heading
    pivot.empty_display_type, pivot.empty_display_size = "SPHERE", distance / 50
    camera = record.add(bpy.data.objects.new("Scaena Camera", lens))
    camera.parent, camera.location = pivot, direction(180, elevation) * distance
    camera.rotation_euler = (radians(90 - elevation), 0, 0)
    if blur:
        # A real f-stop blurs nothing in a town and everything on a table top, so the aperture grows with the distance.
        aperture = blur / 100 * lens.sensor_width * distance / focal_length
        lens.dof.use_dof, lens.dof.focus_object, lens.dof.aperture_fstop = True, pivot, focal_length / 1000 / aperture
    if limit:
        store(camera, "camera", heading=heading)
        for ob in (pivot, camera):
            stop = ob.constraints.new("LIMIT_ROTATION")
            stop.name, stop.use_limit_z, stop.use_transform_limit, stop.euler_order = "Main View", True, True, "XYZ"
            stop.min_z, stop.max_z = heading - radians(limit), heading + radians(limit)
    return camera


_BUILDERS = {"isometric": _isometric, "limited": _limited}
KINDS = {kind: declared(builder) for kind, builder in _BUILDERS.items()}


def set_camera(kind: str, scene: bpy.types.Scene | None = None, **parameters: object) -> bpy.types.Object:
    """Render through a new "isometric" or "limited" camera that just holds the scene's subject.

    It takes the place of the last one that this call added. If the user has changed that one, it stays in the scene,
    and a ScaenaWarning says so.
    """
    from .. import ownership
    from ..effects import outskirts

    scene = editable(scene)
    if not isinstance(kind, str) or kind not in KINDS:
        raise unknown("camera", kind, KINDS)
    values = settled(KINDS[kind], parameters, f"{kind} camera")
    warn(Report(warnings=remove_camera(scene).notes))
    record = Record(scene, "camera")
    record.begin(kind=kind)
    camera = _BUILDERS[kind](record, **values)
    ownership.seal_all(record.made())
    record.set(scene, "camera", camera)
    outskirts.clear_view(scene)
    return camera


def remove_camera(scene: bpy.types.Scene | None = None) -> Report:
    """Go back to the camera before `set_camera`. The one that it added is deleted, unless the user has changed it."""
    from .. import ownership
    from . import migration

    scene = editable(scene)
    if not (kind := applied(scene)):
        return Report("The scene has no camera from Scaena")
    migration.upgrade()
    record, report = Record(scene, "camera"), Report(f"Removed the {kind} camera")
    ownership.release(record, ownership.user_owned(scene, record.objects()), report)
    if (gone := scene.camera) and scene not in gone.users_scene:  # A look's camera, and the look has been removed.
        scene.camera = None
        discard(filter(None, [gone, gone.data]))
    return report


def applied(scene: bpy.types.Scene) -> str | None:
    data = Record(scene, "camera").data
    return data["kind"] if data else None
