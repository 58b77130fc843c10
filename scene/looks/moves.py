"""Where a scene's camera goes during its frames."""

from typing import NamedTuple

import bpy
import numpy as np
from bpy.types import Object, Scene

from ..context import evaluated, is_moving
from ..meshes import Array

STATIONS = 17  # So many frames are looked at.


class Move(NamedTuple):
    """A matrix for each place of the camera. The first is where it is now."""

    matrices: Array

    @property
    def eyes(self) -> Array:
        return self.matrices[:, :3, 3]

    def gaps(self, points: Array) -> Array:
        """From each point to the nearest place of the camera."""
        return np.linalg.norm(points.reshape(-1, 1, 3) - self.eyes, axis=2).min(axis=1)

    def apart(self, gap: float, most: int) -> list[int]:
        """The first place, and those that lie this far from all before them."""
        chosen = [0]
        for place, eye in enumerate(self.eyes):
            if len(chosen) < most and np.linalg.norm(self.eyes[chosen] - eye, axis=1).min() > gap:
                chosen.append(place)
        return chosen


def matrix_of(camera: Object) -> Array:
    return np.array(camera.matrix_world if camera.parent or camera.constraints else camera.matrix_basis)


def move_of(scene: Scene) -> Move:
    """The frames are stepped through in a scene that holds only the cameras, so the user's stays as it is."""
    cuts = sorted((each for each in scene.timeline_markers if each.camera), key=lambda each: each.frame)
    cameras = {scene.camera, *(each.camera for each in cuts)} - {None}
    matrices = [matrix_of(scene.camera)] if scene.camera else []
    if len(cameras) > 1 or any(is_moving(each) or each.animation_data for each in cameras):
        scratch = bpy.data.scenes.new("Scaena Move")
        try:
            for camera in cameras:
                scratch.collection.objects.link(camera)
            frames = np.linspace(scene.frame_start, scene.frame_end, STATIONS).round().astype(int).tolist()
            for frame in sorted({*frames, *(each.frame for each in cuts[:STATIONS])}):
                scratch.frame_set(frame)
                earlier = [each.camera for each in cuts if each.frame <= frame]
                camera = earlier[-1] if earlier else cuts[0].camera if cuts else scene.camera
                matrices.append(np.array(camera.evaluated_get(evaluated(scratch)).matrix_world))
        finally:
            bpy.data.scenes.remove(scratch)
    return Move(np.array(matrices).reshape(-1, 4, 4))
