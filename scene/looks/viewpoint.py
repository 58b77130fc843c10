"""A camera for a scene that has none, and the part of the scene that a camera looks at."""

from collections.abc import Mapping
from math import atan2, degrees, tan
from typing import Any, NamedTuple

import bpy
import numpy as np
from bpy.types import Scene
from mathutils import Matrix, Vector

from ...core.errors import ScaenaError
from ...core.report import Report
from ...presets import MOST_VIEWS
from .. import framing, ownership
from ..compass import direction
from ..meshes import Array
from ..record import Record, forget
from ..roles import fixtures, names
from ..roles.faces import Faces, Palette
from ..roles.shapes.survey import Survey
from ..roles.shapes.things import is_car
from .layout import CAR_WIDTH, Layout
from .views import find_views

INDOOR_LENS = 0.7  # Times the focal length outdoors.
USUAL_WIDTH = 24.0  # Metres. A look describes its air for a camera that sees this much.
STREET_DEPTH = 18.0  # Metres. How far ahead a camera that stands inside the scene is taken to look.
# Places for a low camera: ahead of a car and to its side, in car lengths. The first that has a clear view is taken.
_HERO_SPOTS = ((1.4, 0.62), (1.4, -0.62), (1.3, 0.3), (1.3, -0.3), (-1.5, 0.5), (-1.5, -0.5))


class Focus(NamedTuple):
    """The point on the ground that the camera looks at. `air` is how large fog and rain must be to suit the view."""

    eye: Array
    point: Vector
    heading: float
    distance: float
    air: float


def take_view(record: Record, view: int) -> None:
    """Make way for one of the look's views, or with 0 go back to the user's camera. One that they worked on stays."""
    scene, own = record.scene, record.data.get("camera")
    if not view:
        if own and scene.camera == own and (users := record.before("camera")):
            record.set(scene, "camera", users)
        return
    if any(marker.camera for marker in scene.timeline_markers):
        raise ScaenaError("Markers in the timeline choose the scene's camera, so the look can offer no view")
    if own and (
        own.name not in scene.objects or own in ownership.elsewhere(scene) or ownership.user_owned(scene, [own])
    ):
        record.disown([own, own.data])
        forget(own, "seal")
        own = record.data["camera"] = None
    record.set(scene, "camera", own)


def find_camera(record: Record, settings: Mapping[str, object], layout: Layout, survey: Survey, report: Report) -> None:
    """Give a scene without a camera one. The look's own is aimed afresh, unless the user has worked on it."""
    scene, own = record.scene, record.data.get("camera")
    if scene.camera and scene.camera.name in scene.objects and own == scene.camera:
        if own not in ownership.elsewhere(scene) and not ownership.user_owned(scene, [own]):
            _aim(own, new_camera(scene, layout, survey, settings)[0])
    elif not scene.camera or own == scene.camera:
        if settings["view"] or not (camera := next((ob for ob in scene.objects if ob.type == "CAMERA"), None)):
            camera, what = new_camera(scene, layout, survey, settings)
            record.data["camera"] = record.add(camera)
            report.notes.append(f"Added {what}")
        record.set(scene, "camera", camera)


def _aim(camera: Any, template: Any) -> None:
    camera.location, camera.rotation_euler, lens = template.location, template.rotation_euler, template.data
    for name in ("lens", "ortho_scale", "clip_start", "clip_end"):
        setattr(camera.data, name, getattr(lens, name))
    for name in ("use_dof", "focus_distance", "aperture_fstop"):
        setattr(camera.data.dof, name, getattr(lens.dof, name))
    bpy.data.batch_remove([template, lens])
    ownership.seal(camera)


def new_camera(scene: Scene, layout: Layout, survey: Survey, settings: Mapping[str, Any]) -> tuple[Any, str]:
    """A camera that is in no scene yet, and what it is."""
    number = max(settings["view"], 1)
    azimuth = settings["azimuth"] + (number - 1) * 360 / MOST_VIEWS
    if settings["kind"] == "isometric":
        return framing.new_isometric_camera(scene, azimuth, settings["elevation"]), "an isometric camera"
    lens: Any = bpy.data.cameras.new("Scaena Camera")
    lens.lens = settings["focal_length"]
    camera = bpy.data.objects.new("Scaena Camera", lens)
    wide = lens.lens * (INDOOR_LENS if survey.room else 1.0)
    views = find_views(survey, lens.sensor_width / wide, number) if settings["kind"] == "eye-level" else []
    if settings["hero"] and number == 1 and not survey.room and (shot := _hero_shot(layout, survey)):
        camera.location, aim, car = shot
        rotation, distance = (camera.location - aim).to_track_quat("Z", "Y"), (camera.location - aim).length
        lens.dof.use_dof, lens.dof.focus_distance = True, distance * 0.8
        lens.dof.aperture_fstop = lens.lens / 1000 / (distance * 0.004)
        farthest, what = float(np.linalg.norm(np.ptp([*layout.low, *layout.high], axis=0))), f"a low camera on {car!r}"
    elif views:
        view, lens.lens = views[-1], wide
        rotation = direction(270 - degrees(view.heading), -degrees(view.pitch)).to_track_quat("Z", "Y")
        camera.location, distance = Vector((view.eye * survey.metre).tolist()), view.depth * survey.metre
        farthest, what = (
            float(np.linalg.norm(layout.high.max(axis=0) - layout.low.min(axis=0))),
            "a camera at eye level",
        )
    else:
        rotation = direction(azimuth, settings["elevation"]).to_track_quat("Z", "Y")
        aim, distance, farthest = framing.perspective_view(scene, rotation, lens.sensor_width / lens.lens / 2)
        camera.location, what = aim + rotation @ Vector((0, 0, distance)), "a camera"
    camera.rotation_euler = rotation.to_euler()
    lens.clip_start, lens.clip_end = distance / 200, max(farthest * 2, distance * 100)
    return camera, what


def _hero_shot(layout: Layout, survey: Survey) -> tuple[Vector, Vector, str] | None:
    """A view of a police car, or else of the car nearest the middle, with as much of the town behind it as can be."""
    middle = np.mean(layout.bounds, axis=0)

    def rank(index: int) -> tuple[bool, float]:
        return not names.has_beacons(layout.objects[index]), float(np.linalg.norm(layout.centers[index] - middle))

    def is_worth_it(index: int) -> bool:
        bodies = (each.whole for each in survey.by_entry.get(index, ()) if each.whole)
        return all(is_car(body, survey.parts_of(body)) for body in bodies)

    for index in sorted(filter(is_worth_it, layout.cars), key=rank)[:8]:
        center, length = layout.centers[index], layout.sizes[index].max()
        metre = np.sort(layout.sizes[index])[1] / CAR_WIDTH
        ahead = fixtures.forward(layout.turns[index], layout.sizes[index])
        side = np.cross(ahead, (0, 0, 1))
        side *= 1 if side @ (middle - center) >= 0 else -1  # It looks from the middle of the road.
        others = ~layout.flat & (np.linalg.norm(layout.centers - center, axis=1) > length * 0.6)
        for along, across in _HERO_SPOTS:
            eye = center + (ahead * along + side * across) * max(length, 4.4 * metre)
            eye[2] = layout.low[index, 2] + 0.5 * metre
            sight = np.linspace(eye, center, 8)[:6, None]
            if not ((sight > layout.low[others]) & (sight < layout.high[others])).all(axis=2).any():
                aim = center + side * length * 0.33 + (0, 0, 0.2 * metre)
                return Vector(eye), Vector(aim), layout.objects[index].name
    return None


def focus(scene: Any, layout: Layout, metre: float, place: Array) -> Focus:
    """For the camera with the matrix `place`."""
    camera, (low, high) = scene.camera, layout.bounds
    matrix: Any = Matrix(place.tolist())
    eye, ahead = matrix.translation, -matrix.col[2].xyz.normalized()
    distance = (Vector(((low + high) / 2).tolist()) - eye).dot(ahead)
    if camera.type == "CAMERA" and camera.data.type == "ORTHO":
        width = camera.data.ortho_scale
    else:
        if ((low[:2] < eye[:2]) & (high[:2] > eye[:2])).all() or distance <= 0:
            distance = STREET_DEPTH * metre + (eye.z - low[2]) / max(-ahead.z, 0.25)
        distance = min(distance, max(STREET_DEPTH * metre, 8 * (eye.z - low[2])))
        width = 2 * distance * tan(camera.data.angle / 2 if camera.type == "CAMERA" else 0.35)
    point = eye + ahead * distance
    point.z = _ground_level(layout, point)
    level = ahead if abs(ahead.z) < 0.999 else matrix.col[1]
    return Focus(np.array(eye), point, atan2(-level.x, level.y), distance, max(width / USUAL_WIDTH, 0.5 * metre))


def _ground_level(layout: Layout, point: Vector) -> float:
    under = layout.flat & (layout.low[:, :2] <= point[:2]).all(axis=1) & (layout.high[:, :2] >= point[:2]).all(axis=1)
    for index in sorted(np.flatnonzero(under), key=lambda index: layout.low[index, 2])[:8]:
        if (ob := layout.objects[index]).type == "MESH":
            faces, origin = Faces(ob.data, layout.turns[index], (None,), Palette()), layout.matrices[index, :3, 3]
            gaps = faces.points[faces.corner_vertices, :2] + origin[:2] - point[:2]
            around = (np.minimum.reduceat(gaps, faces.starts) <= 0) & (np.maximum.reduceat(gaps, faces.starts) >= 0)
            if (below := around.all(axis=1)).any():
                return float(faces.centers[below, 2].max() + origin[2])
    return float(layout.bounds[0][2])
