"""Works out how much of the background a shader lets through, as nodes beside it in the user's tree."""

from typing import Any

import bpy

from ...graph.functions import mix
from ...graph.values import Color, Float, node
from . import glazes, sockets, splicing
from .emit import existing

type Clear = Color | None  # None is opaque.

_WHITE = (1.0, 1.0, 1.0)


def _varies(socket: Any, usual: float) -> bool:
    return bool(sockets.source(socket)) or socket.default_value != usual or splicing.is_animated(socket)


def _is_clear(shader: Any) -> bool:
    if shader.type == "BSDF_PRINCIPLED":
        return _varies(sockets.find(shader.inputs, "Alpha"), 1.0)
    return shader.type == "BSDF_TRANSPARENT"


class Transparency:
    """Follows the shaders of one tree. `entering` has the transparency of each shader that comes into a group."""

    def __init__(self, tree: Any, mark: str, entering: dict[str, Color] | None = None) -> None:
        self.tree, self.mark, self.entering = tree, mark, entering or {}
        self._known: dict[Any, Clear] = {}

    def at(self, socket: bpy.types.NodeSocket) -> Clear:
        """Of the shader that feeds an input."""
        if (output := sockets.origin(socket)) is None:
            return None
        if output not in self._known:
            self._known[output] = self._of(output)
        return self._known[output]

    def _of(self, output: Any) -> Clear:
        shader = output.node
        if shader.type == "BSDF_TRANSPARENT":
            return self._shared(shader.inputs[0], Color)
        if glazes.is_pane(shader):
            return existing(Color, sockets.port(shader.outputs, "clear"))
        if shader.type == "BSDF_PRINCIPLED" and _is_clear(shader):
            return mix(_WHITE, (0.0, 0.0, 0.0), self._shared(sockets.find(shader.inputs, "Alpha"), Float))
        if shader.type in ("MIX_SHADER", "ADD_SHADER"):
            first, second = (self.at(socket) for socket in shader.inputs[-2:])
            if first is None and second is None:
                return None
            a, b = (Color.of((0.0, 0.0, 0.0)) if side is None else side for side in (first, second))
            return mix(a, b, self._shared(shader.inputs[0], Float)) if shader.type == "MIX_SHADER" else a + b
        if shader.type == "GROUP_INPUT":
            return self.entering.get(output.identifier)
        return self._through(shader, output.identifier) if shader.type == "GROUP" and shader.node_tree else None

    def _shared[V: (Float, Color)](self, socket: bpy.types.NodeSocket, value_type: type[V]) -> V:
        """What feeds an input. A plain value moves into a node, so that both readers follow its later changes."""
        if not sockets.source(socket):
            kind = "ShaderNodeRGB" if socket.type == "RGBA" else "ShaderNodeValue"
            holder = splicing.add(self.tree, node(kind), self.mark, socket.node)
            holder.label, holder[splicing.LIFTED] = socket.name, True
            splicing.hand_over(socket, holder.outputs[0])
            sockets.feed(socket, holder.outputs[0])
        return existing(value_type, sockets.source(socket))

    def _real(self, value: Color) -> Any:
        return sockets.find(splicing.add(self.tree, value.node, self.mark).outputs, value.socket)

    def _through(self, group: Any, identifier: str) -> Clear:
        shaders = {socket.identifier: self.at(socket) for socket in group.inputs if socket.type == "SHADER"}
        clear = {name: self._real(value) for name, value in shaders.items() if value is not None}
        if not clear and not any(map(_is_clear, splicing.reached(group.node_tree))):
            return None
        tree = splicing.make_private(group)
        entering = {name: existing(Color, output) for name, output in splicing.thread(group, clear, self.mark).items()}
        inside = Transparency(tree, self.mark, entering)
        end = splicing.output_nodes(tree)[0]
        result = inside.at(sockets.find(end.inputs, identifier))
        if result is None:
            return None
        return existing(Color, splicing.thread_out(group, inside._real(result), "Transparency", self.mark))
