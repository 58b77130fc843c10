"""Treats many materials that differ only in their values and images, by copying one that has been treated.

Copying a node tree takes a twentieth of the time of wiring one, and the materials of an imported scene are nearly all
wired alike. Where a treatment puts each value is found by treating a probe, whose values are all different.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from bpy.types import Image, Material

from ...nodes.targets.blender import sockets
from ...nodes.targets.blender.isolation import isolated
from .. import ownership, snapshots
from ..record import note_made
from ..snapshots import Snapshot

type Treat = Callable[[Material], Material | None]
type Place = tuple[str, str, bool, int]  # A socket's key, its node's name, whether it is an output, and its index.

_DISPLAY = ("diffuse_color", "metallic", "roughness")  # What Solid shading shows. Importers set these too.


@dataclass
class _Template:
    """The first material of a shape, its values and images, and its treated copy."""

    source: Material
    values: Snapshot
    images: list[Image]
    treated: Material | None
    snapshot: Snapshot | None = None  # This is the state of the treated copy.
    routes: dict[str, list[Place]] | None = None  # Where each value ends up. It is empty if that could not be told.


def _sockets(material: Any) -> dict[str, tuple[Place, Any]]:
    found = {}
    for node in material.node_tree.nodes:
        is_output = node.type in ("VALUE", "RGB")
        for index, socket in enumerate(node.outputs if is_output else node.inputs):
            if socket.type in ("VALUE", "RGBA", "VECTOR") and (is_output or not socket.is_linked):
                key = snapshots.socket_key(socket)
                found[key] = (key, node.name, is_output, index), socket
    return found


def _is_free(value: object) -> bool:
    """Treatments ask whether a value is 0 or 1, as for alpha and emission, so those belong to a material's shape."""
    return value not in (0.0, 1.0) if type(value) is float else type(value) is list and any(value[:3])


class Templates:
    def __init__(self) -> None:
        self.temporary: list[Material] = []  # The caller deletes these, all at once.
        self._templates: dict[Hashable, _Template] = {}

    def treated(self, own: Any, snapshot: Snapshot, treatment: Hashable, treat: Treat) -> Material | None:
        """What `treat` would give for a material, whose `snapshot` has names. `treatment` stands for `treat`."""
        nodes = list(own.node_tree.nodes)
        is_marked = any(key.startswith("scaena") for key in own.keys()) or any(node.keys() for node in nodes)  # noqa: SIM118
        if is_marked or own.animation_data or own.node_tree.animation_data:
            return treat(own)
        textures = {node.name: node.image for node in nodes if node.type == "TEX_IMAGE" and node.image}
        images = list(dict.fromkeys(textures.values()))
        snapshot = snapshot | {f"{name}/image": str(images.index(image)) for name, image in textures.items()}
        snapshot |= dict.fromkeys(_DISPLAY)
        values = {key: value for key, value in snapshot.items() if snapshots.SOCKET in key and _is_free(value)}
        shape = treatment, repr([(key, key in values or value) for key, value in snapshot.items()])
        if (template := self._templates.get(shape)) is None:
            self._templates[shape] = template = _Template(own, values, images, treat(own))
            return template.treated
        if template.routes is None and template.treated:
            template.routes, template.snapshot = self._routes(template, treat), snapshots.of_block(template.treated)
        return self._from_template(template, own, values, images) if template.routes else treat(own)

    def _set_aside(self, material: Material) -> None:
        self.temporary.append(material)
        note_made(material)

    def _routes(self, template: _Template, treat: Treat) -> dict[str, list[Place]]:
        self._set_aside(probe := template.source.copy())
        probe.use_fake_user, marks, inputs = False, dict[object, str](), _sockets(probe)
        if not template.values.keys() <= inputs.keys():
            return {}
        with isolated(probe.node_tree):
            for number, key in enumerate(template.values):
                sockets.feed(socket := inputs[key][1], 0.25 + (2 * number + 1) / 2**16)
                marks[sockets.constant(socket)] = key
        if len(marks) < len(template.values) or not (result := treat(probe)):
            return {}
        self._set_aside(result)
        routes, plain = {key: list[Place]() for key in template.values}, _sockets(template.treated)
        if (found := _sockets(result)).keys() != plain.keys():
            return {}
        for key, (place, socket) in found.items():
            if (value := sockets.constant(socket)) in marks:
                routes[marks[value]].append(place)
            elif value != sockets.constant(plain[key][1]):  # The treatment has calculated with one of the values.
                return {}
        return routes

    def _from_template(self, template: Any, own: Material, values: Snapshot, images: list[Image]) -> Material:
        """The copy is sealed here, since what it holds is known without reading it again."""
        material, changes = template.treated.copy(), {}
        nodes, swaps = material.node_tree.nodes, dict(zip(template.images, images, strict=True))
        with isolated(material.node_tree):
            for source in (key for key, value in values.items() if value != template.values[key]):
                for key, name, is_output, index in template.routes[source]:
                    socket = (nodes[name].outputs if is_output else nodes[name].inputs)[index]
                    socket.default_value = changes[key] = values[source]
            for node in nodes if images != template.images else ():
                if node.type == "TEX_IMAGE" and node.image in swaps:
                    node.image = swaps[node.image]
                    changes[f"{node.name}/image"] = snapshots.image_token(node.image)
        for name in _DISPLAY:
            value = getattr(own, name)
            if (value := value if type(value) is float else list(value)) != template.snapshot[name]:
                setattr(material, name, value)
                changes[name] = value
        for name, value in own.items():
            material[name] = value
        ownership.seal(material, template.snapshot | changes)
        return material
