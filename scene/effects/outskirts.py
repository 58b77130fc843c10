"""Effects that lie around one of the user's objects as objects of their own, and the cameras that must see them.

As a modifier, kilometres of land would count as part of the ground for all that measures it or grows on it.
"""

from collections.abc import Collection, Iterator
from typing import cast

import bpy
from bpy.types import Camera, NodesModifier, Object, Scene

from ...nodes.effects.definitions import Effect, effect_of
from .. import modifiers, ownership
from ..record import forget, store, stored
from . import inputs

MARGIN = 1.5  # A camera may stand well away from the middle.


def _centre(effect: Effect, modifier: NodesModifier) -> Object | None:
    return modifiers.setting(modifier, effect.around).value


def _is_in_use() -> bool:
    """A file has far fewer groups than objects."""
    effects = (effect_of(tree) for tree in bpy.data.node_groups if tree.type == "GEOMETRY")
    return any(effect and effect.around for effect in effects)


def around(objects: Collection[Object]) -> Iterator[tuple[Effect, NodesModifier]]:
    """The effects that lie around any of these objects."""
    for ob in bpy.data.objects if objects and _is_in_use() else ():
        for effect, modifier in modifiers.effects_on(ob) if ob.users_scene and not ob.library else ():
            if effect.around and _centre(effect, modifier) in objects:
                yield effect, modifier


def match(objects: Collection[Object]) -> None:
    """Have what lies around these objects wear the materials that they have now."""
    for effect, modifier in list(around(set(objects))):
        centre = _centre(effect, modifier)
        hidden = {name: None for name, part in effect.parts.items() if part.follows_centre}
        inputs.write(effect, modifier, {effect.around: centre, **hidden})


def has_horizon(scene: Scene) -> bool:
    """Whether the user's own ground runs out of sight, so that a look need lay no floor."""
    centres = (_centre(effect, each) for effect, each in modifiers.effects_in(scene) if effect.around and effect.sight)
    return any(centre and not stored(centre, "floor") for centre in centres)


def _sight(scene: Scene) -> float:
    """How far the scene's cameras must see."""
    found = [(effect, modifier) for effect, modifier in modifiers.effects_in(scene) if effect.sight]
    sizes = (centre.dimensions.length for each in found if each[0].around and (centre := _centre(*each)))
    reaches = (modifiers.setting(modifier, effect.sight).value for effect, modifier in found)
    return max(reaches, default=0.0) * MARGIN + max(sizes, default=0.0)


def _lenses(scene: Scene) -> Iterator[tuple[Object, Camera]]:
    return ((ob, cast("Camera", ob.data)) for ob in scene.objects if ob.type == "CAMERA" and not ob.data.library)


def short_sighted(scene: Scene) -> list[tuple[Camera, str, float]]:
    """The clip ends that a render must override: those of the cameras that were added after the effects."""
    sight = _sight(scene)
    lenses = {lens for _, lens in _lenses(scene)} if sight else ()
    return [(lens, "clip_end", sight) for lens in lenses if lens.clip_end < sight and not stored(lens, "sight")]


def clear_view(scene: Scene) -> None:
    """Move the cameras' clip ends out as far as the effects need, or back, unless the user has set them since."""
    sight = _sight(scene)
    for ob, lens in _lenses(scene):
        noted = stored(lens, "sight")
        own = noted["before"] if noted and noted["after"] == lens.clip_end else lens.clip_end
        wanted = max(own, sight, *(_sight(other) for other in ob.users_scene if noted and other != scene))
        if wanted != lens.clip_end:
            edited = ownership.edits(ob)
            lens.clip_end = wanted
            if stored(ob, "seal"):  # This must not count as the user's work on a camera of ours.
                ownership.seal(ob, edited=edited)
        if lens.clip_end > own:
            store(lens, "sight", before=own, after=lens.clip_end)
        else:
            forget(lens, "sight")
