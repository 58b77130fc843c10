"""The scene's look as it is set now: its file, with whatever the artist has changed since."""

import json
import tomllib
from collections.abc import Iterator, Mapping
from math import atan2, degrees, hypot
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ... import presets
from ...core.errors import ScaenaError
from ...core.files import PathLike, output_file, whole
from ...core.parameters import without_none
from ...core.report import Report
from ...nodes.effects.definitions import find_effect
from ...nodes.graph import sockets
from ...nodes.graph.working_space import to_rec709
from ...nodes.surface import distance_fog as fog_patch
from ...nodes.surface import glow, patches, pictures
from ...nodes.surface.assembly import definition_of, main_node
from ...nodes.surface.recipes import nested
from ...presets import MASTERS, writing
from .. import distance_fog, effect_parts, lighting, working_colors
from ..context import current
from ..lens import lens_settings
from ..look_files import Look, from_tables, with_paths
from ..record import Record, stored
from ..roles import marks
from . import masters, props
from .layout import scaled

type Values = Iterator[tuple[str, Mapping[str, Any]]]  # Each table's path, and the values that the scene has for it.


def sun_of(scene: Any) -> Any:
    """The sun of the scene's rig, or None."""
    made = data["made"].values() if (data := Record(scene, "rig").data) else ()
    return next((block for block in made if isinstance(block, bpy.types.Object)), None)


def _on_sockets(holder: Any, names: Any) -> dict[str, Any]:
    found = {name: sockets.port(holder.inputs, name) for name in names} if holder else {}
    return {name: sockets.plain(socket) for name, socket in found.items() if socket}


def _light(scene: Any, air: float) -> Values:
    if (sun := sun_of(scene)) and sun.data.type == "SUN":
        x, y, z = sun.matrix_basis.col[2].xyz.normalized()
        angles = {"azimuth": degrees(atan2(x, y)) % 360, "elevation": max(degrees(atan2(z, hypot(x, y))), -10)}
        light = sun.data
        yield (
            "sun",
            angles | {"strength": light.energy, "color": to_rec709(light.color), "softness": degrees(light.angle)},
        )
    if scene.world and scene.world.node_tree:
        yield "sky", _on_sockets(sockets.using(scene.world.node_tree, "Sky"), lighting.SKY)
    if distance_fog.is_on(scene):
        values = without_none(
            {name: scene.get(fog_patch.key(name)) for name in distance_fog.PARAMETERS if name != "start"}
        )
        values |= {"color": to_rec709(values["color"])} if "color" in values else {}
        yield "distance_fog", scaled(distance_fog.PARAMETERS, values, 1 / air)
    yield "view", {"exposure": scene.view_settings.exposure}
    if settings := lens_settings(scene):
        yield "lens", settings["parameters"]


def _outfit(material: Any, metre: float) -> Values:
    """What follows a master slider is left out."""
    role, definition = stored(material, "outfit")["role"], definition_of(material)
    if definition and (main := main_node(material)):
        yield role, {key: value for key, value in pictures.values_of(main, definition).items() if key != "brightness"}
    table = role if definition else "textured" if role == "none" else f"textured.{role}"
    for overlay in patches.overlays_on(material):
        values = _on_sockets(patches.controls(material, overlay), overlay.parameters.keys() - {"wetness", "mask"})
        lent = definition.overlays.get(overlay.name, ()) if definition else ()
        values = scaled(overlay.parameters, values, 1 / metre)
        yield table, {key: values.pop(key) for key in lent if key in values}
        yield f"{table}.{overlay.name}", values
    yield f"glow.{role}", _on_sockets(glow.controls(material, role), glow.parameters(role).keys() - {"brightness"})


def _effect(entry: Any) -> Values:
    effect = find_effect(entry["name"])
    for carried, modifier in effect_parts.effects_on(entry["object"]) if entry.get("object") else ():
        if carried is effect:
            found = effect_parts.inputs(modifier, effect.parameters.keys() - props.steered(effect).keys())
            values = {name: each.value for name, each in found.items()}
            values = {k: v if isinstance(v, int | float | str) else tuple(v)[:3] for k, v in values.items()}
            values |= {k: to_rec709(found[k].value) for k in found if effect.parameters[k].kind == "color"}
            yield entry["key"], props.sized(effect, values, 1 / entry["unit"])


def _live(scene: Any) -> dict[str, Any]:
    """Each value by its source and its dotted key, since several materials or lights may come from one table."""
    working_colors.catch_up()
    data = Record(scene, "look").data
    sources = {"": _light(scene, data["air"])}
    for place, block in data["made"].items():
        if isinstance(block, bpy.types.Material):
            sources[f"m{place}"] = _outfit(block, data["metre"])
    sources |= {f"e{place}": _effect(entry) for place, entry in data["effects"].items()}
    return {
        f"{source} {path}.{name}": value if isinstance(value, str | None) else np.asarray(value).tolist()
        for source, found in sources.items()
        for path, values in found
        for name, value in values.items()
    }


def remember(scene: Any, look: Look) -> None:
    Record(scene, "look").data.update({"file": writing.dumps(look.tables), "values": json.dumps(_live(scene))})


def _differs(before: Any, now: Any) -> bool:
    """Blender rounds colours to five places when it converts them to another working space, which is no edit."""
    return not np.allclose(before, now, rtol=0, atol=1e-4) if isinstance(now, list) else before != now


def tables(scene: Any) -> dict[str, Any]:
    data = Record(scene, "look").data
    if data is None or "file" not in data:
        raise ScaenaError("The scene has no look")
    first = json.loads(data["values"])
    changes = {key.partition(" ")[2]: now for key, now in _live(scene).items() if _differs(first.get(key, now), now)}
    changes |= {f"masters.{name}": scene.get(masters.key(name), 1.0) for name in MASTERS}
    # An effect that the artist has deleted is one that the look should not have.
    for entry in data["effects"].values():
        if entry["key"].startswith("effects.") and not (entry.get("object") and entry["object"].users_collection):
            changes[entry["key"]] = False
    return nested(changes, tomllib.loads(data["file"]))


def _relative(path: str, folder: Path) -> str:
    """A file beside or under the look travels with it."""
    full = Path(path).resolve()
    return full.relative_to(folder).as_posix() if full.is_relative_to(folder) else str(full)


def save_look(path: PathLike, scene: Any = None) -> Report:
    """Write the scene's look as it is set now to a .toml file, with the roles that the artist has given."""
    scene, target = current(scene), output_file(path, [".toml"])
    written = tables(scene)
    own = set(Record(scene, "look").data["made"].values())
    colors = (rule | {"color": marks.as_hex(rule["color"])} for rule in marks.color_rules(scene))
    rules = [*written.get("assign", ()), *colors, *marks.as_rules(set(scene.objects) - own)]
    written["assign"] = list({json.dumps(rule, sort_keys=True): rule for rule in rules}.values())
    from_tables(target.stem, written)  # A slider may have been pushed past what a file can say.
    text = writing.dumps(
        {"format": presets.FORMAT, **with_paths(written, lambda file, _: _relative(file, target.resolve().parent))}
    )
    with whole(target) as scratch:
        scratch.write_text(text, encoding="utf-8")
    return Report(f"Saved the look as {path}")
