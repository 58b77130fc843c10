"""Lets a material that is laid on the UV map show on a blockout that has none."""

from collections.abc import Iterator

from bpy.types import Material, Node, NodeSocket

from ...graph import Vector, group, mix, norm, shading
from ...surface import spaces
from . import emit, sockets, splicing
from .flattening import own_groups


@group("UV Or World")
def _or_world(uv: Vector) -> Vector:
    """The UV map, and on a mesh without one, a metre along the face for each unit."""
    return mix(spaces.on_face(shading.position(), shading.normal()) * (1.0, 1.0, 0.0), uv, norm(uv) > 0.0)


def _readers(live: Node) -> Iterator[NodeSocket]:
    """The inputs that take UVs from a node, or that a node has which take them while nothing feeds them."""
    if live.type == "TEX_IMAGE" and not live.inputs[0].is_linked:
        yield live.inputs[0]
    elif live.type in ("TEX_COORD", "UVMAP"):
        yield from sockets.readers(sockets.find(live.outputs, "UV"))


def reads_uvs(material: Material) -> bool:
    return any(any(_readers(live)) for live in splicing.reached(sockets.top_tree(material)))


def lend_uvs(material: Material) -> None:
    """Rewrite a material, which must be a copy."""
    copies = {}
    for live in own_groups(material.node_tree, lambda each: any(_readers(each)), copies):
        for reader in list(_readers(live)):
            uv = emit.existing(Vector, fed) if (fed := sockets.source(reader)) else shading.coordinates("UV")
            sockets.feed(reader, splicing.add(reader.id_data, _or_world(uv).node, None, live).outputs[0])
    for original, copy in copies.items():
        if copy != original:
            copy[splicing.ORIGINAL], copy.use_fake_user = original, False  # So that it goes with the material.
