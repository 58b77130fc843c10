"""What an export does with effects and distance fog, which glTF cannot hold."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import bpy
from mathutils import Matrix

from ..core.report import Report, listing
from ..nodes.graph.sockets import TAG
from ..scene import distance_fog
from ..scene.context import evaluated, overridden
from ..scene.effect_parts import effects_on, is_effect
from .stage import Stage


class Lamp(NamedTuple):
    """A light inside an effect, as it is on the current frame."""

    name: str
    kind: str
    matrix: Matrix
    settings: dict[str, Any]


def _lamps(scene: Any) -> Iterator[Lamp]:
    for each in evaluated(scene).object_instances:
        if each.is_instance and each.object.type == "LIGHT" and TAG in each.object.original:
            light, (location, rotation, _) = each.object.data, each.matrix_world.decompose()
            names = ("energy", "spot_size", "spot_blend") if light.type == "SPOT" else ("energy",)
            settings = {name: getattr(light, name) for name in names} | {"color": tuple(light.color)}
            yield Lamp(each.parent.name, light.type, Matrix.LocRotScale(location, rotation, None), settings)


@contextmanager
def without_fakes(scene: Any, report: Report) -> Iterator[list[Lamp]]:
    """For the block, the scene has no distance fog and no effects that would come out as opaque cards.

    Yields the real lights of those effects.
    """
    # The graph also holds what is in instanced collections.
    brought = (block.original for block in evaluated(scene).ids if isinstance(block, bpy.types.Object))
    carried = (pair for ob in {*scene.objects, *brought} if not ob.hide_render for pair in effects_on(ob))
    left_out = [modifier for effect, modifier in carried if not effect.exported and modifier.show_render]
    owners = {modifier.id_data for modifier in left_out}
    lamps = list(_lamps(scene))
    hidden = [(modifier, name, False) for modifier in left_out for name in ("show_viewport", "show_render")]
    hidden += [
        (ob, "hide_render", True)
        for ob in owners
        if is_effect(ob) and not any(effect.exported for effect, _ in effects_on(ob))
    ]
    if owners:
        names = listing(sorted(ob.name for ob in owners), most=40)
        report.warnings.append(f"glTF cannot hold these effects, so all but their lights is left out: {names}")
    if distance_fog.is_on(scene):
        report.notes.append("Distance fog is left out: switch on your engine's exponential squared fog")
    with distance_fog.lifted(scene), overridden(*hidden):
        yield lamps


def add_lamps(stage: Stage, lamps: list[Lamp]) -> None:
    for lamp in lamps:
        light = bpy.data.lights.new(f"{lamp.name} Light", lamp.kind)  # pyright: ignore[reportArgumentType]
        for name, value in lamp.settings.items():
            setattr(light, name, value)
        ob = bpy.data.objects.new(stage.stand_in(f"{lamp.name} Light"), light)
        ob.matrix_world = lamp.matrix
        stage.scene.collection.objects.link(ob)
