"""Adds effects to a scene, changes them and removes them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from math import tau
from numbers import Real
from operator import attrgetter
from typing import Any, NamedTuple, cast, overload

import bpy
from bpy.types import Mesh, NodesModifier, Object, Scene
from mathutils import Matrix, Vector

from ...core.errors import ScaenaError, unknown
from ...core.parameters import checked, vector, without_none
from ...nodes.effects.definitions import Effect, Fit, find_effect
from ...nodes.effects.shared.parts import Link, make_fake
from ...nodes.graph import title
from .. import framing, modifiers, slots, suns
from ..checks import check_object, listed
from ..context import delete_since, editable, next_uid
from ..modifiers import effects_in, effects_on
from ..record import Record, discard, store, stored, unparent
from . import coasts, distance_fog, inputs, outskirts, stand_ins, surroundings, weather
from .site import Site

PLACEMENT = {
    "location": vector((0.0, 0.0, 0.0), -1e7, 1e7, "Where the effect stands", "m"),
    "rotation": vector((0.0, 0.0, 0.0), -100 * tau, 100 * tau, "Euler angles", "radians"),
    "scale": vector((1.0, 1.0, 1.0), 1e-4, 1e6, "The object's scale"),
}
_MADE = ("objects", "meshes", "curves", "lights", "lightprobes", "materials", "node_groups", "images")


class _Batch(NamedTuple):
    site: Site
    edited: dict[str, list[Object]]


_batch = ContextVar[_Batch | None]("batch", default=None)

type Triple = Sequence[float] | None


@overload
def add_effect(
    name: str, location: Triple = None, scene: Scene | None = None, *, rotation: Triple = None,
    scale: float | Triple = None, fit: Object | Sequence[Object] | None = None, on: Object | None = None,
    **parameters: object,
) -> Object: ...  # fmt: skip
@overload
def add_effect(
    name: str, location: None = None, scene: Scene | None = None, *, rotation: None = None, scale: None = None,
    fit: None = None, on: Sequence[Object], **parameters: object,
) -> list[Object]: ...  # fmt: skip
def add_effect(
    name: str,
    location: Sequence[float] | None = None,
    scene: Scene | None = None,
    *,
    rotation: Sequence[float] | None = None,
    scale: float | Sequence[float] | None = None,
    fit: Object | Sequence[Object] | None = None,
    on: Object | Sequence[Object] | None = None,
    **parameters: object,
) -> Object | list[Object]:
    """A new effect from the catalog, at `location`, or fitted to the objects in `fit`, or else at the 3D cursor.

    Some effects can go `on` one of the user's objects, or on each of a list, as a modifier; that is then returned.
    One that lies around such an object is an object of its own.
    """
    effect, scene = find_effect(name), editable(scene)
    values = inputs.check(effect, parameters)
    given = {"location": location, "rotation": rotation, "scale": (scale,) * 3 if isinstance(scale, Real) else scale}
    placement = checked(PLACEMENT, without_none(given), name)
    is_several = isinstance(on, Iterable) and not isinstance(on, str)
    hosts: list[Object | None] = list(dict.fromkeys(on)) if is_several else [on]  # pyright: ignore
    for host in hosts:
        _check_links(effect, host, values)
        _check_host(effect, host, moved=bool(placement) or fit is not None)
    for host in hosts[1:]:  # One that does not suit must be refused before any is changed.
        effect.suit(host, values | ({effect.around: host} if effect.around else {}))
    if on is None:
        landing, fitted = _landing(effect, scene, fit, parameters.get("variant"))
        if "face_camera" in effect.parameters and (heading := framing.main_heading(scene)) is not None:
            # A camera that keeps near its main view needs no planes that turn.
            fitted = {"face_camera": False, **fitted}
            landing.setdefault("rotation", (0, 0, heading))
        placement = landing | placement
        if effect.keeps_clear and "ground" not in values:
            fitted = {"ground": Site(scene).under(placement["location"]), "patch": True, **fitted}
        values = {**_lit(effect, scene), **fitted, **values}
    reads_site = effect.heeds_surroundings or (on is not None and (effect.stands_in or effect.keeps_clear))
    site = (batch.site if (batch := _batch.get()) else Site(scene)) if reads_site else None
    suited = stand_ins.shares(site, [host for host in hosts if host]) if site and effect.stands_in else {}
    made = [
        _add_around(effect, scene, host, values)
        if host and effect.around
        else change_effect(host, name, **parameters)
        if host and modifiers.find(host, effect.group)
        else _add(effect, scene, host, placement, {**_sited(effect, site, host, suited), **values})
        for host in hosts
    ]
    _tell_scene(scene, effect, made, site)
    _prepare(scene, effect.needs)
    return made if is_several else made[0]


@contextmanager
def together(scene: Scene, hosts: Iterable[Object]) -> Iterator[None]:
    """For a block that adds or changes many effects. The scene is read once before it, and told once after it."""
    batch = _Batch(Site(scene), {})
    for ob in hosts:  # Without their effects, these are quicker to read.
        if ob in batch.site.places:
            batch.site.shape(ob)
    token = _batch.set(batch)
    try:
        yield
    finally:
        _batch.reset(token)
    for name, edited in batch.edited.items():
        _tell_scene(scene, find_effect(name), edited, batch.site)


def _tell_scene(scene: Scene, effect: Effect, edited: list[Object], site: Site | None = None) -> None:
    """Bring up to date what the effect reads of the scene, and what the scene needs for it."""
    if batch := _batch.get():
        batch.edited.setdefault(effect.name, []).extend(edited)
        return
    if effect.lands:
        weather.update(scene)
    if effect.coastal:
        coasts.update(scene)
    surroundings.after_edit(scene, effect, edited, site)
    if effect.sight:
        outskirts.clear_view(scene)


def _sited(
    effect: Effect, site: Site | None, host: Object | None, shares: Mapping[Object, Mapping[str, object]]
) -> Mapping[str, object]:
    if not (site and host):
        return {}
    return surroundings.siting(site, host) if effect.heeds_surroundings else shares.get(host, {})


def already_on(ob: Object, effect: Effect, scene: Scene) -> NodesModifier | None:
    """The modifier by which an object has an effect on it, or around it in this scene."""
    if not effect.around:
        return modifiers.find(ob, effect.group)
    around = (modifier for each, modifier in outskirts.around([ob]) if each is effect)
    return next((modifier for modifier in around if scene in modifiers.carrier(modifier).users_scene), None)


def _add_around(effect: Effect, scene: Scene, centre: Object, values: Mapping[str, object]) -> Object:
    if found := already_on(centre, effect, scene):
        return change_effect(modifiers.carrier(found), effect.name, **values)
    # With the same place and texture space, object and generated coordinates run on from one to the other.
    location, turn, scale = (centre.matrix_world if centre.parent else centre.matrix_basis).decompose()
    placement = {"location": location, "rotation": turn.to_euler(), "scale": scale}
    ob = _add(effect, scene, None, placement, {**values, effect.around: centre})
    mine, theirs = cast("Mesh", ob.data), cast("Mesh", centre.data)
    mine.use_auto_texspace = False
    mine.texspace_location, mine.texspace_size = theirs.texspace_location, theirs.texspace_size
    return ob


def _add(
    effect: Effect, scene: Scene, host: Object | None, placement: Mapping[str, object], values: Mapping[str, object]
) -> Object:
    start, modifier = next_uid(), None
    try:
        ob = host or _new_object(effect, placement)
        values = effect.suit(ob, {**effect.starts, **values})
        modifier = modifiers.ensure(ob, effect.group)
        inputs.write(effect, modifier, values)
    except BaseException:
        if modifier and host:
            inputs.discard_parts(inputs.take_off(effect, modifier))
        delete_since(start, _MADE)
        raise
    if host is None:
        _collection(scene).objects.link(ob)
    slots.bind([ob])
    _follow_sun(effect, modifier, scene)
    distance_fog.extend(scene, inputs.materials(effect, modifier))
    return ob


def _check_host(effect: Effect, on: bpy.types.Object | None, moved: bool) -> None:
    kinds = " or ".join(kind.lower() for kind in effect.on)
    if on is None:
        if effect.needs_host:
            raise ScaenaError(f"{effect.name} goes on one of your objects: choose a {kinds}")
    elif not effect.on:
        raise ScaenaError(f"{effect.name} is an object of its own, and cannot go on another: fit it instead")
    elif not isinstance(on, bpy.types.Object) or on.type not in effect.on:
        raise ScaenaError(f"{effect.name} goes on a {kinds}, which {getattr(on, 'name', on)!r:.60} is not")
    elif moved:
        raise ScaenaError(f"{effect.name} stays where {on.name!r} is, so it takes no location, rotation, scale or fit")
    else:
        _check_editable(on)


def _check_links(effect: Effect, ob: bpy.types.Object | None, values: Mapping[str, object]) -> None:
    """Blender cannot read an object while it computes it, and the effect would show nothing."""
    for name, value in values.items():
        if isinstance(value, bpy.types.Object) and value == ob:
            raise ScaenaError(f"{effect.name}: {name} must be another object than the one that carries the effect")


def _check_editable(ob: bpy.types.Object) -> None:
    check_object(ob)
    stored(ob, "effect")  # Reading the record raises if its format is newer than ours.


def _landing(effect: Effect, scene: Scene, fit: Any, variant: object) -> tuple[dict[str, Any], Mapping[str, Any]]:
    """Where a new effect goes, and the values that suit it there."""
    if fit is None:
        return {"location": scene.cursor.location + Vector((0, 0, effect.lift)), "scale": effect.scale}, {}
    objects = listed(fit)
    if not objects or not all(isinstance(ob, bpy.types.Object) for ob in objects):
        raise ScaenaError(f"{effect.name}: fit must be an object or a list of objects, not {fit!r:.60}")
    foot, heading, size = framing.box_around(objects, scene)
    found = effect.variant_fits.get(str(variant), effect.fit)(*size) if any(size) else Fit()
    location = foot + Matrix.Rotation(heading, 3, "Z") @ Vector(found.offset)
    scale = found.scale if found.scale and all(found.scale) else effect.scale
    limits = effect.parameters
    values = {k: type(v)(min(max(v, limits[k].low), limits[k].high)) for k, v in found.values.items()}
    return {"location": location, "rotation": (0, 0, heading + found.turn), "scale": scale}, values


def _lit(effect: Effect, scene: bpy.types.Scene) -> dict[str, Any]:
    """The values that make an unlit effect look as if the scene's rig lit it."""
    rig = Record(scene, "rig").data
    if not (effect.unlit and rig and (light := rig.get("daylight"))):
        return {}
    brightness = effect.options["brightness"]
    values = {"brightness": min(brightness.default * light["brightness"], brightness.high)}
    return values | ({effect.airy: tuple(light["color"])} if effect.airy else {})


def _new_object(effect: Effect, placement: Mapping[str, object]) -> bpy.types.Object:
    name = title(effect.name)
    data: Any = bpy.data.curves.new(name, "CURVE") if effect.path else bpy.data.meshes.new(name)
    if effect.path:
        data.dimensions = "3D"
        knots = data.splines.new("BEZIER").bezier_points
        knots.add(len(effect.path) - 1)
        for knot, point in zip(knots, effect.path, strict=True):
            knot.co, knot.handle_left_type, knot.handle_right_type = point, "AUTO", "AUTO"
    else:
        data.from_pydata(effect.blockout[0], [], effect.blockout[1])
    ob: Any = bpy.data.objects.new(name, data)
    ob.location, ob.scale = placement["location"], placement["scale"]
    ob.rotation_euler = placement.get("rotation", (0, 0, 0))
    if effect.fake:
        make_fake(ob, effect.mirrored)
    store(ob, "effect", name=effect.name)
    return ob


def _collection(scene: bpy.types.Scene) -> Any:
    """Where Blender itself would put a new object, if that can take one."""
    active = bpy.context.collection if scene == bpy.context.scene else None
    usable = active and not (active.library or active.override_library or active.hide_render or active.hide_viewport)
    return active if usable else scene.collection


def _prepare(scene: bpy.types.Scene, needs: Mapping[str, Any]) -> None:
    """Raise the render settings that an effect needs. They go back when the last effect is removed."""
    record = Record(scene, "effects")
    for path, least in needs.items():
        if scene.path_resolve(path) < least:
            if record.data is None:
                record.begin()
            record.set(scene, path, least)


def adopt(scene: bpy.types.Scene, objects: Iterable[bpy.types.Object]) -> None:
    """Give effects that came from another file, such as an asset library, what `add_effect` would have."""
    for ob in objects:
        for effect, modifier in effects_on(ob):
            _prepare(scene, effect.needs)
            _follow_sun(effect, modifier, scene)
            distance_fog.extend(scene, inputs.materials(effect, modifier))
    coasts.update(scene)
    weather.update(scene)


def _follow_sun(effect: Effect, modifier: Any, scene: bpy.types.Scene) -> None:
    names = [name for name, part in effect.parts.items() if isinstance(part, Link) and part.follows_sun]
    for found in inputs.inputs(modifier, names).values():
        old = found.value
        shining = suns.shining(scene)
        is_sun = old and old.type == "LIGHT" and old.data.type == "SUN"
        is_lost = old and old.type == "LIGHT" and (old.hide_render or scene not in old.users_scene)
        if old and not (old not in shining if is_sun else is_lost):
            continue
        if old and any(old in suns.shining(other) for other in modifier.id_data.users_scene):
            continue  # Another scene shares the effect, and still has that sun.
        found.value = max(shining, key=attrgetter("data.energy"), default=None)
        modifier.id_data.update_tag()
        if old:
            discard([old, old.data])


def follow_sun(scene: bpy.types.Scene) -> None:
    """Point the effects whose sun has gone, or is switched off, at the brightest one that the scene now has."""
    for effect, modifier in list(effects_in(scene)):
        if not modifier.id_data.library:
            _follow_sun(effect, modifier, scene)


def carried_by(ob: bpy.types.Object, name: str | None) -> list[tuple[Effect, Any]]:
    """An object's effects with their modifiers, or only the one that is named. There is at least one."""
    _check_editable(ob)
    found = [(effect, modifier) for effect, modifier in effects_on(ob) if not name or effect.name == name]
    found = found or [(effect, modifier) for effect, modifier in outskirts.around([ob]) if name in (None, effect.name)]
    if not found:
        name = name and find_effect(name).name
        raise ScaenaError(f"{ob.name!r} has no {name or 'effect'}")
    return found


def change_effect(ob: bpy.types.Object, name: str | None = None, /, **parameters: object) -> bpy.types.Object:
    """Set parameters of an object's effect. `name` says which, if it carries several."""
    (effect, modifier), *others = carried_by(ob, name)
    if others:
        raise ScaenaError(f"{ob.name!r} carries several effects: say which, such as {effect.name!r}")
    _check_links(effect, modifiers.carrier(modifier), values := inputs.check(effect, parameters))
    inputs.separate_copies([(effect, modifier)])
    inputs.write(effect, modifier, effect.suit(ob, values))
    for scene in ob.users_scene:
        distance_fog.extend(scene, inputs.materials(effect, modifier))
        _tell_scene(scene, effect, [ob])
    return ob


def match_materials(objects: Iterable[bpy.types.Object]) -> None:
    """Fit the effects that are made to match their object's material to the one that it has now."""
    outskirts.match(objects := list(objects))
    for ob in (ob for ob in objects if ob.modifiers and not ob.library):
        for effect, _ in list(effects_on(ob)):
            if effect.matches(ob):
                with suppress(ScaenaError):  # The effect cannot line up with this material, and stays as it is.
                    change_effect(ob, effect.name)


def effect_input(ob: bpy.types.Object, parameter: str, name: str | None = None) -> Any:
    """A parameter of an object's effect. Its `value` can be read, set and given to `keyframe_insert`."""
    carried = carried_by(ob, name)
    for _, modifier in carried:
        if found := inputs.inputs(modifier, [str(parameter)]):
            return found[parameter]
    raise unknown("parameter", parameter, [key for effect, _ in carried for key in effect.parameters])


def remove_effect(ob: bpy.types.Object, name: str | None = None) -> None:
    """Take an effect, or all of them, off the user's object; delete an object that was made for one."""
    remove_all(carried_by(ob, name))


def remove_all(carried: Sequence[tuple[Effect, Any]], former: bpy.types.Scene | None = None) -> None:
    """Remove effects, each given with its modifier. Every step visits the whole file, so it is taken once for all.

    `former` is a scene that they were in, if the user may have deleted them from it.
    """
    objects = {modifier.id_data for _, modifier in carried}
    was_ground = any(effect.walkable for effect, _ in carried)
    was_far = any(effect.sight for effect, _ in carried)
    heeding = [modifier.id_data for effect, modifier in carried if effect.heeds_surroundings]
    inputs.separate_copies(carried)
    scenes = [scene for scene in bpy.data.scenes if scene == former or not objects.isdisjoint(scene.objects)]
    parts = [block for effect, modifier in carried for block in inputs.take_off(effect, modifier)]
    spent = {ob: ob.data for ob in objects if stored(ob, "effect") and not any(effects_on(ob))}
    if spent:
        unparent(ob for ob in bpy.data.objects if ob.parent in spent and ob not in spent)
    data = list(spent.values())
    bpy.data.batch_remove(list(spent))
    inputs.discard_parts(parts, also=data)
    for scene in scenes:
        coasts.update(scene)
        weather.update(scene)
        if heeding or was_ground:
            surroundings.update(scene, None if was_ground else heeding)
        if was_far:
            outskirts.clear_view(scene)
        if not any(effects_in(scene)):
            Record(scene, "effects").revert()
