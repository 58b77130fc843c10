"""Finds out how the values in a tree without groups move across a flat tile.

A value's drift is how much it grows for each metre along the tile and up it: a matrix of three rows and two columns.
Coordinates drift, and linear nodes pass that on. A texture or a periodic function ends it, and can be made to repeat.
Any other node that is given a drift would leave a seam.
"""

import re
from fractions import Fraction
from math import lcm, tau
from typing import NamedTuple

import bpy
import numpy as np
from bpy.types import Node, NodeSocket, NodeTree
from mathutils import Euler, Matrix
from numpy.typing import NDArray

from ....core.errors import ScaenaError
from . import sockets, splicing
from .node_settings import is_neutral
from .reading import node_of

type Drift = NDArray[np.float64]

STILL: Drift = np.zeros((3, 2))
FLAT: Drift = np.eye(3)[:, :2]  # Of UVs, and of points on the ground.
UPRIGHT: Drift = np.eye(3)[:, ::2]  # Of points on a wall.
NOISES = ("TEX_NOISE", "TEX_VORONOI")
_OF_MESH = {"ATTRIBUTE", "VERTEX_COLOR", "AMBIENT_OCCLUSION", "BEVEL", "WIREFRAME", "RAYCAST", "MATERIAL_RAYCAST"}
_OF_MESH_OUTPUTS = {"Pointiness", "Random Per Island", "Parametric", "Window", "Camera"}
_PERIODS = {"FRACT": 1.0, "FRACTION": 1.0, "SINE": tau, "COSINE": tau}
_STEADY = "it is fed coordinates, and so changes steadily from one side of a tile to the other"


class Pattern(NamedTuple):
    """A node that ends a drift. It repeats after `periods` on each axis of its input, or if that is None, is noise."""

    socket: NodeSocket
    drift: Drift
    periods: Drift | None

    @property
    def node(self) -> Node:
        return node_of(self.socket)


def title_of(node: Node) -> str:
    """As the user knows it. Inlining has put a number before its name."""
    name = node.label or re.sub(r"^\d+_", "", node.name)
    return f"{node.bl_label} node" + (f" {name!r}" if name != node.bl_label else "")


def cannot_repeat(node: Node, why: str) -> ScaenaError:
    return ScaenaError(f"its {title_of(node)} cannot repeat: {why}")


def fixed(node: Node, key: str | int) -> Drift:
    """An input's constant, as three numbers."""
    socket = sockets.find(node.inputs, key)
    if socket.is_linked:
        raise cannot_repeat(node, f"its {socket.name} varies")
    return np.resize(np.array(sockets.constant(socket), float), 3)


def _mapping(node: bpy.types.ShaderNodeMapping) -> Drift:
    turn, scale = np.array(Euler(fixed(node, "Rotation").tolist()).to_matrix()), fixed(node, "Scale")
    if node.vector_type == "NORMAL":
        raise cannot_repeat(node, _STEADY)
    return np.linalg.pinv(turn * scale) if node.vector_type == "TEXTURE" else turn * scale


def _rotation(node: bpy.types.ShaderNodeVectorRotate) -> Drift:
    if node.rotation_type == "EULER_XYZ":
        turn = Euler(fixed(node, "Rotation").tolist()).to_matrix()
    else:
        axis = fixed(node, "Axis").tolist() if node.rotation_type == "AXIS_ANGLE" else node.rotation_type[0]
        turn = Matrix.Rotation(fixed(node, "Angle")[0], 3, axis)  # pyright: ignore[reportArgumentType]
    return np.array(turn).T if node.invert else np.array(turn)


def brick_periods(node: bpy.types.ShaderNodeTexBrick) -> Drift:
    """Before its Scale. Squashed rows have narrower bricks, of which a whole number must fit too."""
    squash = Fraction(node.squash).limit_denominator(12)
    if abs(squash - node.squash) > 1e-4 or not squash:
        raise cannot_repeat(node, "its Squash is no simple fraction")
    rows = lcm(node.offset_frequency, node.squash_frequency if squash != 1 else 1)
    return np.array([fixed(node, "Brick Width")[0] * squash.numerator, fixed(node, "Row Height")[0] * rows, 1.0])


def _image_period(node: bpy.types.ShaderNodeTexImage) -> float:
    if not node.image or not np.array(node.image.size).all():
        raise cannot_repeat(node, "it has no image that can be read")
    if node.extension not in ("REPEAT", "MIRROR") or node.image.source == "TILED":
        raise cannot_repeat(node, "its image is laid once; set its extension to Repeat")
    if node.projection not in ("FLAT", "BOX"):
        raise cannot_repeat(node, f"it is projected as a {node.projection.lower()}")
    return 2.0 if node.extension == "MIRROR" else 1.0


def wave_axis(node: bpy.types.ShaderNodeTexWave) -> Drift:
    """The radians that bands turn for a unit along each axis, before the node's Scale."""
    if node.wave_type != "BANDS":
        raise cannot_repeat(node, "its rings have one centre")
    return np.eye(3)["XYZ".index(node.bands_direction)] * 20 if node.bands_direction != "DIAGONAL" else np.full(3, 10.0)


class Drifts:
    """`points` is the drift of positions, in the world and in the object alike."""

    def __init__(self, tree: NodeTree, points: Drift) -> None:
        self.points, self.patterns, self._known = points, list[Pattern](), dict[Node, Drift]()
        # Feeders come first, so a long chain of nodes needs no deep recursion.
        for node in reversed(splicing.live_nodes(tree)):
            self._of_node(node)

    def at(self, socket: NodeSocket) -> Drift:
        if not (fed := sockets.origin(socket)):
            is_implied = socket.identifier == "Vector" and socket.node.type.startswith("TEX_") and socket.hide_value
            return STILL if not is_implied else FLAT if socket.node.type == "TEX_IMAGE" else self.points
        drift = self._of_node(fed.node)
        if fed.node.type in ("TEX_COORD", "UVMAP", "NEW_GEOMETRY"):
            is_point = fed.identifier in ("Generated", "Object", "Position")
            drift = FLAT if fed.identifier == "UV" else self.points if is_point else STILL
        elif fed.node.type == "SEPXYZ":
            drift = drift[["XYZ".index(fed.identifier)] * 3]
        if socket.type == "VALUE" and fed.type != "VALUE":
            weights = (0.2126, 0.7152, 0.0722) if fed.type == "RGBA" else (1 / 3,) * 3
            drift = np.tile(weights @ drift, (3, 1))
        return drift

    def _of_node(self, node: Node) -> Drift:
        if node not in self._known:
            used = {output.identifier for output in node.outputs if output.is_linked}
            is_ours = getattr(node, "attribute_name", "").startswith("scaena_")
            if (node.type in _OF_MESH and not is_ours) or (node.type != "TEX_VORONOI" and used & _OF_MESH_OUTPUTS):
                raise cannot_repeat(node, "it reads the mesh or the view, which a tile does not have")
            inputs = {each.identifier: self.at(each) for each in node.inputs if each.enabled}
            moving = {key for key, drift in inputs.items() if abs(drift).max() > 1e-9}
            self._known[node] = self._passed_on(node, inputs, moving) if moving else STILL
        return self._known[node]

    def _passed_on(self, node: Node, inputs: dict[str, Drift], moving: set[str]) -> Drift:
        drifts = list(inputs.values())
        match node:
            case bpy.types.ShaderNodeMapping() if not moving & {"Rotation", "Scale"}:
                shift = inputs.get("Location", STILL)
                is_inverse = node.vector_type == "TEXTURE"
                return _mapping(node) @ (drifts[0] - shift) if is_inverse else _mapping(node) @ drifts[0] + shift
            case bpy.types.ShaderNodeVectorRotate() if moving == {"Vector"}:
                return _rotation(node) @ drifts[0]
            case bpy.types.ShaderNodeSeparateXYZ():
                return drifts[0]
            case bpy.types.ShaderNodeCombineXYZ():
                return np.array([drift[0] for drift in drifts])
            case bpy.types.ShaderNodeMath() | bpy.types.ShaderNodeVectorMath() if not getattr(node, "use_clamp", False):
                return self._arithmetic(node, node.operation, drifts)
            case bpy.types.ShaderNodeMix() if not any(key.startswith("Factor") for key in moving):
                return self._mixed(node, list(inputs), drifts)
            case _ if node.type.startswith("TEX_") and (moving == {"Vector"} or "Vector" not in inputs):
                self._texture(node, drifts[0])
                return STILL
        raise cannot_repeat(node, _STEADY)

    def _mixed(self, node: bpy.types.ShaderNodeMix, keys: list[str], drifts: list[Drift]) -> Drift:
        """Mixing noise into coordinates is the usual way to distort them."""
        factor, mode = fixed(node, keys[0])[:, None], node.blend_type if node.data_type == "RGBA" else "MIX"
        factor = factor.clip(0, 1) if node.clamp_factor else factor
        if mode == "MIX" and not (node.clamp_result and node.data_type == "RGBA"):
            return drifts[1] * (1 - factor) + drifts[2] * factor
        if node.clamp_result or not (gain := {"ADD": 1, "SUBTRACT": -1, "LINEAR_LIGHT": 2}.get(mode)):
            raise cannot_repeat(node, _STEADY)
        return drifts[1] + drifts[2] * factor * gain

    def _arithmetic(self, node: Node, operation: str, drifts: list[Drift]) -> Drift:
        first = node.inputs[0]
        match operation:
            case "ADD" | "SUBTRACT":
                return drifts[0] + drifts[1] * (1 if operation == "ADD" else -1)
            case "MULTIPLY" | "MULTIPLY_ADD" | "SCALE":
                keys = (0, 3 if operation == "SCALE" else 1)
                terms = (drifts[i] * fixed(node, keys[1 - i])[:, None] for i in (0, 1) if drifts[i].any())
                return sum(terms, drifts[2] if operation == "MULTIPLY_ADD" else STILL)
            case "DOT_PRODUCT":
                moving = int(drifts[1].any())
                return np.tile(fixed(node, 1 - moving) @ drifts[moving], (3, 1))
            case "DIVIDE":
                return drifts[0] / np.where(divisor := fixed(node, 1), divisor, np.inf)[:, None]
            case "FLOORED_MODULO" | "PINGPONG":
                self.patterns.append(Pattern(first, drifts[0], fixed(node, 1) * (2 if operation == "PINGPONG" else 1)))
            case _ if operation in _PERIODS:
                self.patterns.append(Pattern(first, drifts[0], np.full(3, _PERIODS[operation])))
            case _:
                raise cannot_repeat(node, _STEADY)
        return STILL

    def _texture(self, node: Node, drift: Drift) -> None:
        socket = next(each for each in node.inputs if each.enabled)
        if (moved := getattr(node, "texture_mapping", None)) and not is_neutral(moved):
            raise cannot_repeat(node, "the Texture Mapping in its sidebar is set; use a Mapping node")
        if isinstance(node, bpy.types.ShaderNodeTexImage):
            used = np.array([1, 1, node.projection == "BOX"])[:, None]
            self.patterns.append(Pattern(socket, drift * used, np.full(3, _image_period(node))))
            return
        if node.type == "TEX_WHITE_NOISE":  # No two neighbours are alike, so it has no seam.
            return
        if node.type not in (*NOISES, "TEX_CHECKER", "TEX_MAGIC", "TEX_BRICK", "TEX_WAVE"):
            raise cannot_repeat(node, "it has no repeating form")
        if not (scale := fixed(node, "Scale")[0]):
            return
        if isinstance(node, bpy.types.ShaderNodeTexBrick):
            self.patterns.append(Pattern(socket, drift * np.array([[1], [1], [0]]), brick_periods(node) / scale))
        elif isinstance(node, bpy.types.ShaderNodeTexWave):
            phase = np.tile(wave_axis(node) @ drift * scale, (3, 1))
            self.patterns.append(Pattern(sockets.find(node.inputs, "Phase Offset"), phase, np.full(3, tau)))
        elif node.type in NOISES:
            count = int(getattr(node, "noise_dimensions", getattr(node, "voronoi_dimensions", ""))[0])
            self.patterns.append(Pattern(socket, drift * (np.arange(3) < count)[:, None], None))
        else:
            self.patterns.append(
                Pattern(socket, drift, np.full(3, (2.0 if node.type == "TEX_CHECKER" else tau / 5) / scale))
            )
