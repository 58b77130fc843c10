"""Sums the shaders of a tree into plain values, however they are mixed, added and grouped.

Every value is weighted by the share of its shader, so Mix Shader and Add Shader become arithmetic:
`color`; `finish`, which is roughness, metallic and the share that shines; `normal`; `emission`; and `clear`.
A value that no shader gives is absent.
"""

from typing import Any

import bpy

from ...graph import shading
from ...graph.functions import saturate
from ...graph.values import Float, Value, Vector, vec
from . import glazes, sockets, splicing
from .emit import existing, write_value

type Lobes = dict[str, Vector]

MARK = "closures"
_METALLIC = {"BSDF_GLOSSY": 1.0, "BSDF_METALLIC": 1.0, "BSDF_GLASS": 0.0, "BSDF_REFRACTION": 0.0, "EEVEE_SPECULAR": 0.0}
_TRANSLUCENT = 0.5  # It shows on one side at a time.


def given(live: Any, key: str | int, value_type: type[Any] = Float) -> Any:
    """What feeds an input: a value or a constant."""
    fed = sockets.feeder(sockets.find(live.inputs, key))
    return existing(value_type, fed) if hasattr(fed, "is_output") else fed[:3] if isinstance(fed, tuple) else fed


def _triple(live: Any, *keys: str) -> Vector:
    """The first of these inputs that a node has. Without any it is Blender's default grey."""
    key = next((s.identifier for s in live.inputs if s.identifier in keys), None)
    value = given(live, key, Vector) if key else (0.8, 0.8, 0.8)
    return value if isinstance(value, Vector) else vec(*value)


def _is_zero(value: object) -> bool:
    return not isinstance(value, Value) and not (any(value) if isinstance(value, tuple) else value)


def _added(first: Lobes, second: Lobes) -> Lobes:
    return first | second | {key: first[key] + second[key] for key in first if key in second}


def _mixed(first: Lobes, second: Lobes, factor: Any) -> Lobes:
    if not isinstance(factor, Float) and not 0 < factor < 1:
        return second if factor >= 1 else first
    share: Any = saturate(factor) if isinstance(factor, Float) else factor
    return _added({k: v * (1.0 - share) for k, v in first.items()}, {k: v * share for k, v in second.items()})


class Closures:
    """Follows the shaders of one tree, which it changes."""

    def __init__(self, tree: Any, entering: dict[str, Lobes] | None = None) -> None:
        self.tree, self.entering = tree, entering or {}
        self._known: dict[Any, Lobes] = {}

    def at(self, socket: bpy.types.NodeSocket) -> Lobes:
        """Of the shader that feeds an input."""
        if (output := sockets.origin(socket)) is None:
            return {}
        if output not in self._known:
            self._known[output] = self._of(output)
        return self._known[output]

    def _of(self, output: Any) -> Lobes:
        shader = output.node
        if output.type != "SHADER":
            return {"emission": existing(Vector, output)}
        match shader.type:
            case "MIX_SHADER":
                return _mixed(self.at(shader.inputs[1]), self.at(shader.inputs[2]), given(shader, 0))
            case "ADD_SHADER":
                return _added(self.at(shader.inputs[0]), self.at(shader.inputs[1]))
            case "BSDF_TRANSPARENT":
                return {"clear": _triple(shader, "Color")}
            case "EMISSION" | "BACKGROUND":
                return {"emission": _triple(shader, "Color") * given(shader, "Strength")}
            case "GROUP_INPUT":
                return self.entering.get(output.identifier, {})
            case "GROUP" if sockets.group_name(shader) == "Gloss":
                under, rough = self.at(shader.inputs[0]), given(shader, 1)
                return under | {"finish": vec(rough, 0, 1)}
            case "GROUP" if glazes.is_pane(shader):  # Glass is baked as a channel of its own.
                return self.at(shader.inputs[0])
            case "GROUP":
                return self._through(shader, output.identifier) if shader.node_tree else {}
            case _:
                return self._surface(shader)

    def _surface(self, shader: Any) -> Lobes:
        lobes = {"color": _triple(shader, "Base Color", "Color") * (_TRANSLUCENT if "LUCENT" in shader.type else 1.0)}
        tilted = any(s.identifier == "Normal" and sockets.source(s) for s in shader.inputs)
        lobes["normal"] = _triple(shader, "Normal") if tilted else shading.normal()
        if shader.type in _METALLIC:
            lobes["finish"] = vec(given(shader, "Roughness"), _METALLIC[shader.type], 1)
        if shader.type != "BSDF_PRINCIPLED":
            return lobes
        lobes["finish"] = vec(given(shader, "Roughness"), given(shader, "Metallic"), 1)
        if not any(_is_zero(given(shader, key)) for key in ("Emission Color", "Emission Strength")):
            lobes["emission"] = _triple(shader, "Emission Color") * given(shader, "Emission Strength")
        return _mixed({"clear": vec(1, 1, 1)}, lobes, given(shader, "Alpha"))

    def _through(self, group: Any, identifier: str) -> Lobes:
        outside = {
            f"{socket.identifier} {key}": write_value(self.tree, value)
            for socket in list(group.inputs)
            if socket.type == "SHADER"
            for key, value in self.at(socket).items()
        }
        tree, entering = splicing.make_private(group), dict[str, Lobes]()
        for name, output in splicing.thread(group, outside, MARK).items():
            socket, _, key = name.rpartition(" ")
            entering.setdefault(socket, {})[key] = existing(Vector, output)
        ends = splicing.output_nodes(tree)
        inside = Closures(tree, entering).at(sockets.find(ends[0].inputs, identifier)) if ends else {}
        return {
            key: existing(Vector, splicing.thread_out(group, write_value(tree, value), key, MARK))
            for key, value in inside.items()
        }
