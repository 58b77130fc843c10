"""The scene's look as it is set now: its file, with whatever the artist has changed since."""

import tomllib
from collections.abc import Collection, Iterable, Iterator, Mapping
from math import atan2, degrees, hypot
from typing import Any

import bpy
import numpy as np
from bpy.types import Material, Scene

from ...core.errors import ScaenaError
from ...core.parameters import without_none
from ...nodes.effects.definitions import find_effect
from ...nodes.surface.recipes import nested
from ...nodes.targets.blender import sockets
from ...nodes.targets.blender.assembly import definition_of, main_node
from ...nodes.targets.blender.patches import distance_fog as fog_patch
from ...nodes.targets.blender.patches import glow, overlays
from ...nodes.targets.blender.working_space import to_rec709
from ...presets import MASTERS, writing
from .. import ownership, snapshots, working_colors
from ..effects import distance_fog, inputs
from ..lens.editing import lens_settings
from ..lighting import day, sun_and_sky
from ..record import Record, stored
from . import masters, placed_effects
from .layout import scaled
from .own_materials import OWN, renamed
from .reading import Look

type Values = Iterator[tuple[str, Mapping[str, Any]]]  # Each table's path, and the values that the scene has for it.


def sun_of(scene: Scene) -> Any:
    """The sun of the scene's rig, or None."""
    made = data["made"].values() if (data := Record(scene, "rig").data) else ()
    return next((block for block in made if isinstance(block, bpy.types.Object)), None)


def _on_sockets(holder: bpy.types.Node | None, names: Any, edited: Collection[str] | None = None) -> dict[str, Any]:
    """The values on some inputs of a group node, or on those of them that are `edited`."""
    found = {name: socket for name in names if holder and (socket := sockets.port(holder.inputs, name))}
    return {k: sockets.plain(v) for k, v in found.items() if edited is None or snapshots.socket_key(v) in edited}


def _light(scene: Scene, air: float) -> Values:
    if day.is_on(scene):
        yield "day", day.sliders(scene)
    elif (sun := sun_of(scene)) and sun.data.type == "SUN":
        x, y, z = sun.matrix_basis.col[2].xyz.normalized()
        angles = {"azimuth": degrees(atan2(x, y)) % 360, "elevation": max(degrees(atan2(z, hypot(x, y))), -10)}
        light = sun.data
        rays = {"strength": light.energy, "color": to_rec709(light.color), "softness": degrees(light.angle)}
        yield "sun", angles | rays
    if scene.world and scene.world.node_tree:
        yield "sky", _on_sockets(sockets.using(scene.world.node_tree, "Sky"), sun_and_sky.GRADIENT)
        yield "sky", _on_sockets(sockets.using(scene.world.node_tree, "Sky Weather"), sun_and_sky.WEATHER)
    if distance_fog.is_on(scene):
        values = without_none(
            {name: scene.get(fog_patch.key(name)) for name in distance_fog.PARAMETERS if name != "start"}
        )
        values |= {"color": to_rec709(values["color"])} if "color" in values else {}
        yield "distance_fog", scaled(distance_fog.PARAMETERS, values, 1 / air)
    yield "view", {"exposure": scene.view_settings.exposure - Record(scene, "look").data.get("metered", 0.0)}
    if settings := lens_settings(scene):
        yield "lens", settings["parameters"]


def override_values(material: Material, metre: float, edited: Collection[str] | None = None) -> Values:
    """What follows a master slider is left out."""
    role, is_own = (data := stored(material, "outfit"))["role"], OWN in data
    definition = None if is_own else definition_of(material)
    if definition:
        names = definition.parameters.keys() - {"brightness", *definition.pictures}
        yield role, _on_sockets(main_node(material), names, edited)
    table = role if definition or is_own or "layers" in data else "textured" if role == "none" else f"textured.{role}"
    for overlay in overlays.overlays_on(material):
        names = overlay.parameters.keys() - {"wetness", "mask"}
        values = scaled(overlay.parameters, _on_sockets(overlays.controls(material, overlay), names, edited), 1 / metre)
        lent = definition.overlays.get(overlay.name, ()) if definition else ()
        yield table, {key: values.pop(key) for key in lent if key in values}
        yield f"{table}.{overlay.name}", values
    names = glow.parameters(role).keys() - {"brightness"}
    yield f"glow.{role}", _on_sockets(glow.controls(material, role), names, edited)


def effect_values(entry: Any, edited: Collection[str] | None = None) -> Values:
    effect = find_effect(entry["name"])
    if modifier := placed_effects.modifier_of(entry):
        names = effect.parameters.keys() - effect.masters.keys()
        names = [name for name in names if edited is None or snapshots.input_key(modifier, name) in edited]
        values = {name: each.value for name, each in inputs.inputs(modifier, names).items()}
        values |= {k: to_rec709(v) for k, v in values.items() if effect.parameters[k].kind == "color"}
        values = {k: v if isinstance(v, int | float | str) else tuple(v)[:3] for k, v in values.items()}
        yield entry["key"], placed_effects.sized(effect, values, 1 / entry["unit"])


def flat(found: Iterable[tuple[str, Mapping[str, Any]]]) -> dict[str, Any]:
    """Each value, in its plain form, by its dotted key."""
    return {
        f"{path}.{name}": value if isinstance(value, str | None) else np.asarray(value).tolist()
        for path, values in found
        for name, value in values.items()
    }


def light_values(scene: Scene) -> dict[str, Any]:
    working_colors.catch_up()
    return flat(_light(scene, Record(scene, "look").data["air"]))


def remember(scene: Scene, look: Look) -> None:
    light = snapshots.dumps(light_values(scene))
    Record(scene, "look").data.update({"file": writing.dumps(look.tables), "light": light})


def written(scene: Scene) -> dict[str, Any]:
    """The tables of the scene's look as it was applied."""
    data = Record(scene, "look").data
    if data is None or "file" not in data:
        raise ScaenaError("The scene has no look")
    return renamed(tomllib.loads(data["file"]), data.get(OWN, {}))


def tables(scene: Scene) -> dict[str, Any]:
    """The tables of the scene's look, with the values that the user has changed since."""
    applied, record, light = written(scene), Record(scene, "look"), light_values(scene)
    changes = {key: light[key] for key in snapshots.differences(record.data["light"], light)}
    for block in record.made():
        if isinstance(block, Material) and (edited := ownership.edits(block)):
            changes |= flat(override_values(block, record.data["metre"], edited))
    for entry in placed_effects.entries_of(scene):
        if modifier := placed_effects.modifier_of(entry):
            changes |= flat(effect_values(entry, placed_effects.edits_of(modifier)))
        elif entry["key"].startswith("effects.") and not entry.get("owner"):
            changes[entry["key"]] = False  # An effect that the artist has deleted is one that the look should not have.
    changes |= {f"masters.{name}": scene.get(masters.key(name), 1.0) for name in MASTERS}
    return nested(changes, applied)
