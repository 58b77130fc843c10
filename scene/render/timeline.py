"""Moves a scene through time, so that a frame is the same whether it is reached by a jump or by playback."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from bpy.types import Scene

from ...core import interrupts
from ...nodes.targets.blender import splicing
from .frames import Frames, is_whole_range, parse_frames


def frames_of(scene: Scene, frames: Frames) -> list[int]:
    whole = range(scene.frame_start, scene.frame_end + 1, scene.frame_step)
    return parse_frames(whole if is_whole_range(frames) else frames)


def _simulation_starts(scene: Any) -> Iterator[int]:
    caches = [scene.rigidbody_world.point_cache] if scene.rigidbody_world else []
    zoned: dict[Any, bool] = {}
    for ob in scene.objects:
        caches += [system.point_cache for system in ob.particle_systems if system.settings.type == "EMITTER"]
        for modifier in ob.modifiers:
            if modifier.type in ("CLOTH", "SOFT_BODY"):
                caches.append(modifier.point_cache)
            elif modifier.type == "DYNAMIC_PAINT" and modifier.canvas_settings:
                caches += [surface.point_cache for surface in modifier.canvas_settings.canvas_surfaces]
            elif modifier.type == "NODES" and (tree := modifier.node_group):
                if tree not in zoned:
                    zoned[tree] = any(node.type == "SIMULATION_OUTPUT" for node in splicing.reached(tree))
                if zoned[tree]:
                    yield scene.simulation_frame_start if scene.use_custom_simulation_range else scene.frame_start
    yield from (cache.frame_start for cache in caches if not cache.is_baked)


class Playhead:
    """Goes to frames. A simulation that is not baked is played up to them, since Blender freezes it on a jump."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._unplayed = min(_simulation_starts(scene), default=None)

    def go(self, frame: int) -> None:
        if self._unplayed is not None:
            for earlier in range(self._unplayed, frame):
                interrupts.check()
                self._scene.frame_set(earlier)
            self._unplayed = max(self._unplayed, frame)
        self._scene.frame_set(frame)


@contextmanager
def rewound(scene: Scene) -> Iterator[None]:
    """Come back to the current frame after the block, and to the current camera, which a marker may change."""
    frame, subframe, camera = scene.frame_current, scene.frame_subframe, scene.camera
    try:
        yield
    finally:
        scene.frame_set(frame, subframe=subframe)
        scene.camera = camera
