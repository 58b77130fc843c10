"""Keeps, for each building and each ground cover, a hidden mesh that is a copy of the faces around it.

Two modifiers cannot read each other's objects, and one that read a whole terrain would be as slow as that is large.
So a building reads a copy of its neighbours' blockouts. A render needs nothing from here.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from math import atan2, degrees
from threading import Lock
from zlib import crc32

import numpy as np
from bpy.types import Depsgraph, NodesModifier, Object, Scene

from ...nodes.effects.definitions import Effect
from ...nodes.effects.shared.houses.kit import SCHEMES
from ...nodes.effects.shared.surroundings import write
from ...nodes.targets.blender.sockets import TAG
from .. import modifiers
from ..meshes import Array
from . import inputs, obstacles
from .site import MARGIN, Site, heeding

WHOLE = 500  # A neighbour with no more triangles than this is copied whole.
_updating = Lock()


def _covers(ob: Object) -> list[NodesModifier]:
    """The modifiers of an object that keep clear of what stands on it."""
    return [m for effect, m in modifiers.effects_on(ob) if effect.keeps_clear] if ob.modifiers else []


def is_kept(scene: Scene) -> bool:
    return any(heeding(ob) or _covers(ob) for ob in scene.objects)


def _holder(ob: Object, modifier: NodesModifier) -> Object | None:
    """The hidden object, if it may be written to. A modifier of an earlier release may have none."""
    inputs.own_parts(ob)
    holder = next((found.value for found in inputs.inputs(modifier, ["surroundings"]).values()), None)
    return holder if holder and TAG in holder and not holder.library else None


def _supply_covers(site: Site, objects: Iterable[Object]) -> None:
    for ob in (ob for ob in objects if not ob.library and ob.mode != "EDIT"):
        for modifier in _covers(ob):
            if holder := _holder(ob, modifier):
                found = obstacles.around(site, ob, modifier)
                write(holder, ob.name, list(found), list(found.values()))


def _supply(site: Site, ob: Object, modifier: NodesModifier) -> None:
    if not (holder := _holder(ob, modifier)):
        return
    low, high = site.box(ob)
    low, high = low - MARGIN, high + MARGIN
    parts, names = list[tuple[Array, float]](), list[str]()
    for other in site.near(ob):
        shape = site.shape(other)
        if (close := ((shape.low < high) & (shape.high > low)).all(axis=1)).any():
            parts.append((shape.triangles if len(close) <= WHOLE else shape.triangles[close], site.rise(other)))
            names.append(other.name)
    write(holder, ob.name, names, parts)


def _supply_buildings(site: Site, changed: Collection[Object] | None) -> None:
    here = site.objects if changed is None else [ob for ob in changed if ob in site.places]
    near = (other for ob in here for other in site.near(ob)) if changed is not None else ()
    for ob in {*here, *near}:
        if not ob.library and ob.mode != "EDIT" and (modifier := heeding(ob)):
            _supply(site, ob, modifier)


@contextmanager
def _surveying(scene: Scene, site: Site | None, graph: Depsgraph | None = None) -> Iterator[Site | None]:
    """Evaluating the scene runs the add-on's handler, which comes here again and then gets nothing."""
    if scene.library or not (site or is_kept(scene)) or not _updating.acquire(blocking=False):
        yield None
        return
    try:
        yield site or Site(scene, graph)
    finally:
        _updating.release()


def update(scene: Scene, changed: Collection[Object] | None = None, graph: Depsgraph | None = None) -> None:
    """Bring the surroundings of all covers up to date, and those of the buildings near `changed`, or of all."""
    with _surveying(scene, None, graph) as found:
        if found:
            _supply_buildings(found, changed)
            _supply_covers(found, found.objects)


def after_edit(scene: Scene, effect: Effect, objects: Collection[Object], site: Site | None = None) -> None:
    """Bring up to date what depends on an effect that has been added or changed. `site` may be from before that."""
    if effect.walkable:
        update(scene, objects)
    elif effect.heeds_surroundings or effect.keeps_clear:
        with _surveying(scene, site) as found:
            if found:
                (_supply_covers if effect.keeps_clear else _supply_buildings)(found, objects)


def former_neighbours(scene: Scene, names: Collection[str]) -> list[Object]:
    """The buildings whose surroundings hold any of these objects, which may since have moved away."""
    holders = ((ob, modifiers.setting(m, "surroundings").value) for ob in scene.objects if (m := heeding(ob)))
    return [ob for ob, holder in holders if holder and not set(holder.get(TAG, {}).get("near", ())).isdisjoint(names)]


def siting(site: Site, ob: Object) -> Mapping[str, object]:
    """The values that suit a new building where it stands: colours that its neighbours lack, and a front to be seen."""
    if ob not in site.places:
        return {}
    middles = (site.low + site.high) / 2
    middle = middles[site.places[ob]]
    nearest = (site.objects[i] for i in np.argsort(np.linalg.norm(middles - middle, axis=1), kind="stable")[:48])
    others = [(other, modifier) for other in nearest if other != ob and (modifier := heeding(other))]
    taken = list(dict.fromkeys(modifiers.setting(modifier, "seed").value % SCHEMES for _, modifier in others))
    dice = crc32(ob.name.encode())
    free = [scheme for scheme in range(SCHEMES) if scheme not in taken] or taken[-1:]
    return {"seed": dice % 1400 * SCHEMES + free[dice // 1400 % len(free)], "front": _front(site, middle)}


def _front(site: Site, middle: Array) -> float:
    """Toward the camera's line of sight, which in a street is the street; without a camera, south."""
    if (camera := site.scene.camera) not in site.places:
        return -90.0
    matrix = site.matrices[site.places[camera]]
    back, to_eye = matrix[:2, 2] / max(np.linalg.norm(matrix[:2, 2]), 1e-6), (matrix[:3, 3] - middle)[:2]
    x, y = to_eye - back * (to_eye @ back) + back * 3.0
    return degrees(atan2(y, x))
