"""Keeps the models of plants in step with the inputs of their modifiers, which geometry nodes alone cannot do."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager

from bpy.types import NodesModifier, Object, Scene

from ...nodes.effects.definitions import Effect
from ..context import overridden
from ..modifiers import carrier, effects_in, effects_on
from . import distance_fog, inputs


def _stale(effect: Effect, modifier: NodesModifier) -> list[str]:
    """The inputs whose models are not those that are asked for."""
    if not (following := [name for name, part in effect.parts.items() if part.follows]):
        return []
    owner, found = inputs.owner_of(effect, modifier, {}), inputs.inputs(modifier, following)
    return [name for name in found if effect.parts[name].is_stale(found[name].value, owner)]


def is_stale(ob: Object) -> bool:
    return bool(ob.modifiers) and not ob.library and any(_stale(*each) for each in effects_on(ob))


def update(scene: Scene, objects: Iterable[Object] | None = None) -> None:
    for ob in [ob for ob in (scene.objects if objects is None else objects) if is_stale(ob)]:
        for effect, modifier in effects_on(ob):
            inputs.write(effect, modifier, {})
            distance_fog.extend(scene, inputs.materials(effect, modifier))


@contextmanager
def for_export(scene: Scene, game_level: bool) -> Iterator[list[Object]]:
    """For the block, the viewport shows all plants, and those of the objects that it gives at their game level.

    The models that this makes are left to the caller to delete.
    """
    changed, simpler = set[Object](), dict[Object, None]()
    with ExitStack() as stack:
        stack.callback(lambda: [ob.update_tag() for ob in changed])
        for effect, modifier in effects_in(scene):
            if values := {**effect.in_full, **(effect.game_level if game_level else {})}:
                found = inputs.inputs(modifier, values)
                stack.enter_context(overridden(*((found[name], "value", values[name]) for name in found)))
                owner, stale = inputs.owner_of(effect, modifier, {}), inputs.inputs(modifier, _stale(effect, modifier))
                stack.enter_context(
                    overridden(*((stale[name], "value", effect.parts[name].make(owner)) for name in stale))
                )
                changed.add(ob := carrier(modifier))
                simpler |= {ob: None} if game_level else {}
                ob.update_tag()
        yield list(simpler)
