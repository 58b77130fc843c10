"""Finds the Sequencer strips that a graded lens would show through the wrong view.

The Sequencer has no view but its scene's. A graded lens needs that to be Standard, for its own scene and for any scene
that shows it as a strip, and all other strips there then get Standard too.
"""

from collections.abc import Iterator

import bpy

from . import views

_PICTURES = ("IMAGE", "MOVIE", "MOVIECLIP", "MASK", "COLOR", "TEXT", "SCENE")


def _sources(
    holder: bpy.types.SequenceEditor | bpy.types.MetaStrip | None, seen: set[bpy.types.Scene]
) -> Iterator[bpy.types.Strip]:
    """The strips that bring a picture, in a Sequencer or a meta strip."""
    for strip in holder.strips if holder else ():
        if strip.mute or holder.channels[strip.channel].mute:
            continue
        if isinstance(strip, bpy.types.MetaStrip):
            yield from _sources(strip, seen)
        elif isinstance(strip, bpy.types.SceneStrip) and strip.scene and strip.scene_input == "SEQUENCER":
            if strip.scene not in seen:
                yield from _sources(strip.scene.sequence_editor, seen | {strip.scene})
        elif strip.type in _PICTURES:
            yield strip


def _rendered(scene: bpy.types.Scene) -> Iterator[bpy.types.Strip]:
    return _sources(scene.sequence_editor if scene.render.use_sequencer else None, {scene})


def _scene_of(strip: bpy.types.Strip) -> bpy.types.Scene | None:
    return strip.scene if isinstance(strip, bpy.types.SceneStrip) else None


def _is_graded(strip: bpy.types.Strip) -> bool:
    return bool((shown := _scene_of(strip)) and views.is_held(shown))


def ungraded(scene: bpy.types.Scene) -> list[str]:
    """The names of the strips that would lose the scene's view to a graded lens on that scene."""
    others = (strip for strip in _rendered(scene) if _scene_of(strip) != scene)
    return [strip.name for strip in others if not _is_graded(strip)]


def viewed_twice(scene: bpy.types.Scene) -> list[str]:
    """The names of the strips of other scenes whose lens has applied a view, on top of which this scene's acts."""
    view = views.view_settings(scene)
    if view.view_transform in views.PLAIN_VIEWS or scene.render.image_settings.has_linear_colorspace:
        return []
    return [strip.name for strip in _rendered(scene) if _is_graded(strip)]
