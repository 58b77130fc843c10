"""Finds the inputs that say how much of a surface is glass, and how much lies under a clear coat."""

from bpy.types import Node, NodeSocket

from ...surface.tail import THIN_GLASS
from . import sockets, splicing

KEYS = {"transmission": "Transmission Weight", "coat": "Coat Weight"}


def is_pane(node: Node) -> bool:
    return sockets.group_name(node) == THIN_GLASS


def pane_after(bsdf: Node) -> Node | None:
    """The node that makes thin glass of one of our materials."""
    readers = (link.to_node for link in bsdf.outputs[0].links or ())
    return next((reader for reader in readers if reader and is_pane(reader)), None)


def inputs_of(bsdf: Node) -> dict[str, NodeSocket]:
    """The input for each of these channels that a BSDF has, and that is not always zero."""
    if bsdf.type != "BSDF_PRINCIPLED":
        return {}
    found = {name: sockets.find(bsdf.inputs, key) for name, key in KEYS.items()}
    if pane := pane_after(bsdf):
        found["transmission"] = sockets.port(pane.inputs, "transmission")
    return {name: socket for name, socket in found.items() if sockets.feeder(socket) or splicing.is_animated(socket)}
