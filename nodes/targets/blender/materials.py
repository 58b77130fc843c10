"""Reads any material, ours or the user's, as it is set now, into a description of its channels."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import bpy
import numpy as np

from ....core.errors import ScaenaError, blaming, unknown
from ....core.parameters import Kind, Parameter
from ...graph import Color, Float, Scalar, Value, Vector, dot, each, norm, normalize, shading, title, vec
from ...surface import bsdfs
from ...surface.bsdfs import Closure
from ...surface.channels import OVERLAID, PLAIN, Channels
from ...surface.description import Surface, converted, uniform
from ...surface.spaces import AXES
from ...surface.tail import THIN_GLASS
from ..language import free, word
from . import assembly, blends, glazes, sockets, splicing
from . import working_space as space
from .patches import distance_fog
from .reading import Fed, Reader, Scope, ends_of, index_of, interface_of, node_of, transformed, tree_of

CHOOSER = "Nodes or OSL"  # The group that takes a script's channels in place of those of the nodes.
_HUGE = 3.4e38
_KINDS: dict[str, Kind] = {
    "VALUE": "number",
    "INT": "integer",
    "BOOLEAN": "switch",
    "RGBA": "color",
    "VECTOR": "vector",
}
_METALS = {"ShaderNodeBsdfAnisotropic": "Color", "ShaderNodeBsdfMetallic": "Base Color"}
_CHANNELS = {"Base Color": "color", "Color": "color", "Roughness": "roughness", "Metallic": "metallic"}
# The inputs of a Principled BSDF that no channel holds, which do nothing at zero.
_LOST = ("Subsurface Weight", "Sheen Weight", "Thin Film Thickness")
_LOST += ("Diffuse Roughness", "Anisotropic Rotation")


def read_material(material: bpy.types.Material, values: Mapping[str, object] | None = None) -> Surface:
    """The sliders of its top tree are left open, and `values` replaces some of their defaults, by name.

    Distance fog is left out, since it belongs to the scene. So are OSL scripts that stand in for our nodes.
    """
    try:
        return _MaterialReader(material, values or {}).surface()
    except RecursionError:
        raise ScaenaError(f"Material {material.name!r} has a loop of links, or too long a chain of nodes") from None


def _is_white(socket: bpy.types.NodeSocket) -> bool:
    return not sockets.origin(socket) and min(sockets.constant(socket)[:3]) >= 1


def _rounded(value: Scalar) -> Scalar:
    return value if isinstance(value, Value) else round(value, 4)


class _MaterialReader(Reader):
    def __init__(self, material: bpy.types.Material, values: Mapping[str, object]) -> None:
        super().__init__(in_working_space=True)
        self.material, self.definition = material, assembly.definition_of(material)
        self.values = {name.replace(".", "_").replace("-", "_"): value for name, value in values.items()}
        self.names = set[str]()
        self.uniforms: dict[object, Value] = {}
        self.warnings: dict[str, None] = {}
        self.normal: Vector = PLAIN.normal
        self.height: Scalar = PLAIN.height

    def surface(self) -> Surface:
        material, top = self.material, Scope(is_top=True)
        end = material.node_tree and material.node_tree.get_output_node("CYCLES")
        if not end or not sockets.origin(start := sockets.find(end.inputs, "Surface")):
            raise ScaenaError(f"Material {material.name!r} has no surface shader")
        if sockets.origin(sockets.find(end.inputs, "Volume")):
            self._warn("Its volume is left out")
        self._displace(sockets.find(end.inputs, "Displacement"), top)
        channels = self._closure(start, top).channels
        level = blends.level(material)
        channels = channels._replace(height=self.output(level, top) if level else self.height)
        for name in self.values.keys() - self.names:
            raise unknown(f"parameter of {material.name}", name, self.names)
        if self.primaries is not None:
            back = np.linalg.inv(self.primaries).T
            colors = {name: value for name, value in channels.given().items() if name in ("color", "emission")}
            clipped = {n: each("MAXIMUM", transformed(converted(v, Color), back), 0.0) for n, v in colors.items()}
            channels = channels._replace(**{name: value.to(Color) for name, value in clipped.items()})
        about = self.definition.description if self.definition else ""
        return Surface(material.name, about, channels, tuple(self.warnings), not material.use_backface_culling)

    def _warn(self, text: str) -> None:
        self.warnings[f"{self.material.name}: {text}"] = None

    def _refuse(self, node: bpy.types.Node, setting: str = "") -> ScaenaError:
        where = f"{f' ({setting})' if setting else ''} in material {self.material.name!r}"
        return ScaenaError(f"Cannot write a shader for the {node.bl_label} node{where}")

    def _open(self, key: object, declared: Parameter) -> Value:
        if key not in self.uniforms:
            declared = replace(declared, name=free(word(declared.name), self.names))
            if declared.name in self.values:
                with blaming(self.material.name):
                    declared = replace(declared, default=declared.check(self.values[declared.name]))
            value = uniform(declared)
            self.uniforms[key] = self.from_rec709(value) if declared.kind == "color" else value
        return self.uniforms[key]

    def generated(self) -> Vector:
        if "corner" not in self.uniforms:
            users = (ob for ob in bpy.data.objects if self.material in (slot.material for slot in ob.material_slots))
            meshes = (ob.data for ob in users if isinstance(ob.data, bpy.types.Mesh))
            boxes = list(dict.fromkeys((mesh.texspace_location[:], mesh.texspace_size[:]) for mesh in meshes))
            if len(boxes) > 1:
                self._warn("Its meshes differ in size, so set texture_space_corner and texture_space_size for each")
            middle, half = np.array(boxes[0] if boxes else ((0.0,) * 3, (1.0,) * 3))
            for name, value in (("corner", middle - half), ("size", half * 2)):
                about = f"The {name} of the mesh's bounding box in Blender's axes, for Generated coordinates"
                declared = Parameter("vector", tuple(value.tolist()), about, -_HUGE, _HUGE, "m")
                self._open(name, replace(declared, name=f"texture_space_{name}"))
        corner, size = (self.uniforms[name].to(Vector) for name in ("corner", "size"))
        return (shading.coordinates("Object") - corner) / size

    def constant(self, socket: bpy.types.NodeSocket, scope: Scope) -> Fed:
        value = super().constant(socket, scope)
        if value is None or not scope.is_top or not (declared := self._slider(socket)):
            return value
        return self._open(socket, replace(declared, default=space.to_rec709(value) if socket.type == "RGBA" else value))

    def _slider(self, socket: bpy.types.NodeSocket) -> Parameter | None:
        """What to leave open: Value and Color nodes, the inputs of groups, the main channels, and what is keyed."""
        node, plain = node_of(socket), Parameter(_KINDS[socket.type], None, "", -_HUGE, _HUGE)
        if node.type in ("VALUE", "RGB"):
            return replace(plain, name=node.label or node.bl_label)
        ours, key = sockets.group_name(node), word(socket.name)
        is_channel = node.type.startswith("BSDF") and socket.identifier in _CHANNELS
        tree = tree_of(node)
        item = interface_of(tree, "INPUT")[index_of(socket)] if tree else None
        # In our own groups, only parameters have a description.
        if is_channel or (ours and key in OVERLAID and socket.type != "VECTOR" and not item.description):
            return replace(plain, name=_CHANNELS.get(socket.identifier, key), low=0.0, high=1.0)
        if not tree:
            name = f"{node.label or node.bl_label} {socket.name}"
            return replace(plain, name=name) if splicing.is_animated(socket) else None
        if socket.hide_value or (ours and not item.description):
            return None
        own = (title(self.definition.name), assembly.VALUES) if self.definition else ()
        owner = "" if ours in own else ours.removesuffix(" Controls") or node.label or tree.name
        low, high = getattr(item, "min_value", 0.0), getattr(item, "max_value", 1.0)
        unit = "m" if getattr(item, "subtype", "") == "DISTANCE" else ""
        return Parameter(plain.kind, None, item.description, low, high, unit, name=f"{owner} {socket.name}")

    def output(self, socket: bpy.types.NodeSocket, scope: Scope) -> Fed:
        node = node_of(socket)
        if sockets.group_name(node) == CHOOSER:
            return self.fed(node.inputs[index_of(socket)], scope)
        if node.type == "NEW_GEOMETRY" and socket.identifier == "Normal" and scope.is_top:
            return self.normal
        value = super().output(socket, scope)
        if node.type == "BUMP" and node in scope.nodes and scope.is_outermost and self.height is PLAIN.height:
            given = scope.nodes[node].inputs
            height = converted(given.get("Height", 0.0), Float) * given["Distance"] * given["Strength"]
            self.height = -height if getattr(node, "invert", False) else height
        return value

    def fed(self, socket: bpy.types.NodeSocket, scope: Scope) -> Fed:
        value = super().fed(socket, scope)
        is_normal = socket.identifier == "Normal" and socket.type == "VECTOR" and scope.is_outermost
        return self.normal if value is None and is_normal else value

    def _follow(self, socket: bpy.types.NodeSocket, scope: Scope) -> tuple[bpy.types.NodeSocket | None, Scope]:
        """The output that feeds an input, looking into and out of groups, and past distance fog."""
        while source := sockets.origin(socket):
            node = node_of(source)
            if node.type == "GROUP_INPUT" and scope.caller and scope.outer:
                socket, scope = scope.caller.inputs[index_of(source)], scope.outer
            elif node.get(splicing.MARK) == distance_fog.MARK and source.type == "SHADER":
                socket = node.inputs[0]
            elif (tree := tree_of(node)) and sockets.group_name(node) not in ("Gloss", THIN_GLASS) and ends_of(tree):
                socket, scope = ends_of(tree)[index_of(source)], scope.inside(node)
            else:
                break
        return source, scope

    def _displace(self, socket: bpy.types.NodeSocket, scope: Scope) -> None:
        """A shader cannot move the mesh, so the height turns the normal, as with Cycles' Bump Only."""
        source, scope = self._follow(socket, scope)
        if source is None:
            return
        node = node_of(source)
        if node.type != "DISPLACEMENT" or sockets.origin(node.inputs[3]):
            raise self._refuse(node, "as the displacement, which must be a Displacement node without a normal")
        height, middle, scale = (converted(self.fed(socket, scope), Float) for socket in node.inputs[:3])
        self.height = (height - middle) * scale
        if getattr(node, "space", "") == "OBJECT":
            axes = (shading.transform(axis, "VECTOR", "OBJECT", "WORLD") for axis in AXES)
            self.height = self.height / norm(vec(*(dot(axis, PLAIN.normal) for axis in axes)))
        self.normal = shading.bump(self.height)
        if self.material.displacement_method != "BUMP":
            self._warn("Its displacement is a bump in the shader")

    def _closure(self, socket: bpy.types.NodeSocket, scope: Scope) -> Closure:
        if (direct := sockets.origin(socket)) and direct.type != "SHADER":
            return bsdfs.glow(converted(self.output(direct, scope), Color))
        source, scope = self._follow(socket, scope)
        if source is None:
            return bsdfs.NOTHING
        if source.type != "SHADER":
            return bsdfs.glow(converted(self.output(source, scope), Color))
        node = node_of(source)

        def given(key: str | int, value_type: type[Value] = Float) -> Any:
            """A constant stays one, so that a lobe which is off can be left out."""
            value = self.fed(sockets.find(node.inputs, key), scope)
            return converted(value, value_type) if isinstance(value, Value) or value_type is not Float else value

        match node.bl_idname:
            case "ShaderNodeMixShader" | "ShaderNodeAddShader":
                return self._merged(node, scope)
            case "ShaderNodeEmission":
                return bsdfs.glow(given("Color", Color) * given("Strength"))
            case "ShaderNodeBsdfTransparent":
                if not _is_white(node.inputs[0]):
                    raise self._refuse(node, "with a colour")
                return bsdfs.CLEAR
            case "ShaderNodeGroup" if sockets.group_name(node) == "Gloss":
                under, roughness = self._closure(node.inputs[0], scope).channels, given(1)
                gloss = bsdfs.specular(1.33) * (1.0 - roughness) ** 2
                return Closure("bsdf", under._replace(roughness=roughness, specular=gloss))
            case "ShaderNodeGroup" if glazes.is_pane(node):
                return Closure("bsdf", self._closure(node.inputs[0], scope).channels._replace(transmission=given(1)))
            case "ShaderNodeBsdfDiffuse":
                channels = Channels(given("Color", Color), roughness=1.0, specular=0.0)
            case kind if kind in _METALS and getattr(node, "fresnel_type", "F82") == "F82":
                channels = Channels(given(_METALS[kind], Color), given("Roughness"), metallic=1.0)
            case "ShaderNodeBsdfPrincipled":
                channels = self._principled(given, not _is_white(sockets.find(node.inputs, "Specular Tint")))
            case _:
                raise self._refuse(node)
        normal = self.fed(sockets.find(node.inputs, "Normal"), scope)
        is_flat = normal is PLAIN.normal
        return Closure("bsdf", channels._replace(normal=normal if is_flat else normalize(converted(normal, Vector))))

    def _merged(self, node: bpy.types.Node, scope: Scope) -> Closure:
        *factors, first, second = node.inputs
        factor = self.fed(factors[0], scope) if factors else 0.5
        if not isinstance(factor, Value) and not 0 < factor < 1:
            return self._closure(second if factor >= 1 else first, scope)
        a, b = self._closure(first, scope), self._closure(second, scope)
        if a.kind == b.kind == "bsdf" and blends.RULE not in node:  # Layers share only a narrow border.
            self._warn("Its BSDFs are merged into one, channel by channel")
        if factors:
            return bsdfs.mixed(a, b, converted(factor, Float))
        if "clear" in (a.kind, b.kind):
            raise self._refuse(node, "with a Transparent BSDF")
        if any(each.channels.alpha is not PLAIN.alpha for each in (a, b)):
            self._warn("What its Add Shader adds fades with the alpha")
        return bsdfs.added(a, b)

    def _principled(self, given: Callable[..., Any], is_tinted: bool) -> Channels:
        def is_on(value: Scalar, off: float = 0.0) -> bool:
            return isinstance(value, Value) or value != off

        lost = [key.removesuffix(" Weight") for key in _LOST if is_on(given(key))]
        lost += ["Coat Roughness"] * (is_on(given("Coat Weight")) and is_on(_rounded(given("Coat Roughness")), 0.03))
        if lost := lost + ["Specular Tint"] * is_tinted:
            self._warn(f"A shader has no channel for its {', '.join(lost).lower()}")
        channels = Channels(given("Base Color", Color), given("Roughness"), given("Metallic"))
        if is_on(strength := given("Emission Strength")):
            channels = channels._replace(emission=given("Emission Color", Color) * strength)
        ior, level = given("IOR"), given("Specular IOR Level")
        if is_on(ior, 1.5) or is_on(level, 0.5):
            channels = channels._replace(specular=bsdfs.specular(ior, level))
        rest = {"alpha": given("Alpha"), "anisotropy": given("Anisotropic")}
        rest |= {name: given(key) for name, key in glazes.KEYS.items()}
        return channels._replace(**{name: value for name, value in rest.items() if is_on(value, getattr(PLAIN, name))})
