"""Rewrites a copy of a material so that it shades a mesh laid flat as it would the real one, and gives its channels.

The flat mesh lies in the XY plane at its true size, and has the real surface's normals. The rest of that is in
attributes: `position`, `facing`, `tangent` and `bitangent` (the real directions of X and Y), `origin`, `local`,
`generated` and the object's axes. What a shader reads from its object or instancer is in an attribute too, whose name
starts with `@`.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import bpy

from ...graph import (
    Color,
    Float,
    Value,
    Vector,
    cross,
    dot,
    luminance,
    maximum,
    mix,
    node,
    norm,
    normalize,
    remap,
    saturate,
    shading,
    smoothstep,
    vec,
)
from ...surface.tail import THIN_GLASS
from . import emit, glazes, sockets, splicing
from .closures import Closures, given

PREFIX = "scaena_flat_"
# A relief is put out as a height, and overlays on top of it get a normal that is too long by this much. They only mix
# normals, so the excess in what they give says how much of the relief still shows.
EXCESS = 255.0
CLEARANCE, BACKING = "Clearance (Cycles)", "Backing (Cycles)"

_MEASURED = ("Clearance", "Backing")  # The groups of haze that trace rays.
_UNBAKED = (*_MEASURED, "Gloss", THIN_GLASS)  # What these groups do is not baked node by node.
_TRACING = {"AMBIENT_OCCLUSION", "BEVEL", "MATERIAL_RAYCAST", "RAYCAST", "WIREFRAME", "TANGENT"}
_VIEWING = {"CAMERA", "LAYER_WEIGHT", "FRESNEL", "SHADERTORGB", "SCRIPT"}
_VIEWED = {"Camera", "Window", "Reflection", "Incoming", "Backfacing"}
_OUTPUTS = {
    "NEW_GEOMETRY": {"Position": "position", "Normal": "", "True Normal": "facing", "Incoming": "normal"},
    "OBJECT_INFO": {"Location": "origin", "Color": "@color", "Random": "@random", "Object Index": "@pass_index"},
    "TEX_COORD": {"Object": "local", "Generated": "generated", "Normal": "local_normal", "UV": ""},
}
# What Cycles calls the surface before displacement. A flat mesh is never displaced.
_AT_REST = {"undisplaced", "undisplaced_N"}


class Flattened(NamedTuple):
    """`values` are `color`, `surface` (roughness, metallic, height), and if there are any `normal`, `emission`,
    `alpha` and `glaze` (transmission, coat). Colour and emission are multiplied by alpha. The normal is in tangent
    space, and lacks the `relief`."""

    values: dict[str, Any]
    lit: bool
    relief: float | None  # The strength of the bump that was left to the caller, if any.


def _real(name: str) -> Vector:
    return node("ShaderNodeAttribute", attribute_name=PREFIX + name).out(Vector, "Vector")


def surface_of(material: bpy.types.Material) -> Any:
    """The Surface input that Cycles reads, or None."""
    output = material.node_tree.get_output_node("CYCLES") if material.node_tree else None
    return output and sockets.find(output.inputs, "Surface")


def principled(material: bpy.types.Material) -> Any:
    """The Principled BSDF that a material's output reads, or None if it reads anything else."""
    fed = (surface := surface_of(material)) and sockets.origin(surface)
    fed = sockets.origin(fed.node.inputs[0]) if fed and glazes.is_pane(fed.node) else fed
    return fed.node if fed and fed.node.type == "BSDF_PRINCIPLED" else None


def varying_glazes(material: bpy.types.Material) -> list[str]:
    """Which of the transmission and the coat a bake gives, since they are no constants."""
    bsdf = principled(material)
    return [name for name, socket in glazes.inputs_of(bsdf).items() if socket.is_linked] if bsdf else []


def shading_nodes(tree: Any) -> Iterator[Any]:
    """The nodes that a bake runs. Our scripts have their nodes beside them, and haze's clearance is measured."""
    for live in splicing.live_nodes(tree):
        if not (live.type == "SCRIPT" and splicing.MARK in live):
            yield live
        if live.type == "GROUP" and live.node_tree and not sockets.group_name(live).startswith(_UNBAKED):
            yield from shading_nodes(live.node_tree)


def _linked(live: bpy.types.Node) -> set[str]:
    return {output.identifier for output in live.outputs if output.is_linked}


def needs_real_mesh(material: Any) -> bool:
    """Whether a material traces rays, or reads something else that a flat mesh cannot stand in for."""

    def needs(live: Any) -> bool:
        if live.type in _OUTPUTS:
            return bool(_linked(live) - _OUTPUTS[live.type].keys() - _VIEWED) or bool(getattr(live, "object", None))
        if live.type == "VECT_TRANSFORM":
            return (live.convert_from, live.convert_to) != ("OBJECT", "WORLD")
        return (
            live.type in _TRACING
            or (live.type == "NORMAL_MAP" and live.space != "TANGENT")
            or (live.type == "TEX_IMAGE" and live.projection == "BOX")
        )

    return any(map(needs, shading_nodes(material.node_tree)))


def viewing(material: Any) -> list[str]:
    """The nodes of a material that change with the view, which a texture cannot."""
    found = set()
    for live in shading_nodes(material.node_tree):
        if live.type in _VIEWING or live.type == "LIGHT_PATH":
            found.add(live.bl_label)
        elif live.type in _OUTPUTS:
            found |= {f"{live.bl_label} > {name}" for name in _linked(live) & _VIEWED}
    return sorted(found)


def attributes(material: bpy.types.Material) -> set[str]:
    """The names of the attributes that a material reads. "UV" and "Color" stand for the mesh's default ones."""
    names = set()
    for live in sockets.walk(material.node_tree):  # Not only the live nodes, since those of AOVs count too.
        if live.type == "ATTRIBUTE" and live.attribute_type != "VIEW_LAYER":
            names.add(("" if live.attribute_type == "GEOMETRY" else PREFIX + "@") + live.attribute_name)
        elif live.type == "VERTEX_COLOR":
            names.add(live.layer_name or "Color")
        elif live.type == "UVMAP":
            names.add(live.uv_map or "UV")
        elif live.type == "OBJECT_INFO":
            names |= {PREFIX + name for key, name in _OUTPUTS[live.type].items() if key in _linked(live)}
        elif sockets.group_name(live) in (CLEARANCE, BACKING):
            names.add(PREFIX + "gap")
    return names - _AT_REST


def _bump(live: Any) -> Vector:
    """On the flat mesh a bump gives the normal in tangent space, which the attributes turn back into the world."""
    inputs = {key: given(live, key) for key in ("Strength", "Distance", "Height", "Filter Width")}
    tilt = node("ShaderNodeBump", {**inputs, "Normal": vec(0, 0, 1)}, invert=live.invert).out(Vector)
    base = given(live, "Normal", Vector)
    base = mix(shading.normal(), base, norm(base) > 1e-6) if isinstance(base, Vector) else shading.normal()
    return _real("tangent") * tilt.x + _real("bitangent") * tilt.y + base * tilt.z


def _normal_map(live: bpy.types.Node) -> Vector:
    tilt = vec(-1, -1, -1) + vec(2, 2, 2) * given(live, "Color", Color)
    strength, normal, along = given(live, "Strength"), shading.normal(), _real("uv_tangent")
    across = cross(normal, along) * (
        _real("uv_sign").x * (-1.0 if getattr(live, "convention", "") == "DIRECTX" else 1.0)
    )
    return normalize((along * tilt.x + across * tilt.y) * strength + normal * mix(1.0, tilt.z, strength))


def _object_to_world(live: Any) -> Vector:
    point = vec(0, 0, 0) + given(live, 0, Vector)
    turned = _real("x_axis") * point.x + _real("y_axis") * point.y + _real("z_axis") * point.z
    return turned + _real("origin") if live.vector_type == "POINT" else turned


def _clearance(live: bpy.types.Node) -> Float:
    """`gap` holds the air behind a point of haze, how squarely the camera sees it, and how far off its backing is."""
    return smoothstep(_real("gap").x, 0.0, given(live, 0)) * remap(_real("gap").y, 0.02, 0.3)


def _stand_ins(live: Any) -> Iterator[tuple[Any, Callable[[], Value]]]:
    """Each output of a node that would see the flat mesh, and what gives the real value."""
    for identifier, name in _OUTPUTS.get(live.type, {}).items():
        if name:
            output = sockets.find(live.outputs, identifier)
            yield output, shading.normal if name == "normal" else lambda name=name: _real(name)
    if live.type == "BUMP":
        yield live.outputs[0], lambda: _bump(live)
    elif live.type == "NORMAL_MAP":
        yield live.outputs[0], lambda: _normal_map(live)
    elif live.type == "VECT_TRANSFORM" and (live.convert_from, live.convert_to) == ("OBJECT", "WORLD"):
        yield live.outputs[0], lambda: _object_to_world(live)
    elif live.type == "ATTRIBUTE" and live.attribute_name in _AT_REST:
        yield sockets.find(live.outputs, "Vector"), lambda: vec(0, 0, 0)
    elif sockets.group_name(live) == CLEARANCE:
        yield live.outputs[0], lambda: _clearance(live)
    elif sockets.group_name(live) == BACKING:
        yield live.outputs[0], lambda: _real("gap").z < given(live, 0)


def _reads_generated(live: bpy.types.Node) -> Any:
    """The unlinked input through which a procedural texture reads Generated coordinates, or None."""
    if live.type.startswith("TEX_") and live.type not in ("TEX_IMAGE", "TEX_COORD", "TEX_WHITE_NOISE"):
        return next((s for s in live.inputs if s.identifier == "Vector" and s.enabled and not s.is_linked), None)
    return None


def _reads_owner(live: Any) -> bool:
    return live.type == "ATTRIBUTE" and live.attribute_type in ("OBJECT", "INSTANCER")


def _sees_mesh(live: bpy.types.Node) -> bool:
    return bool(_reads_generated(live) or _reads_owner(live) or live.type in _VIEWING or next(_stand_ins(live), None))


def own_groups(tree: Any, wanted: Callable[[Any], bool], copies: dict[Any, Any] | None = None) -> Iterator[Any]:
    """Yield a tree's live nodes, and those in its groups that hold a `wanted` node. Such groups are copied first."""
    copies = {} if copies is None else copies
    for live in splicing.live_nodes(tree):
        if (inner := live.node_tree if live.type == "GROUP" else None) and inner not in copies:
            copies[inner] = inner
            if not sockets.group_name(live).startswith((*_MEASURED, THIN_GLASS)) and any(
                map(wanted, splicing.reached(inner))
            ):
                copies[inner] = inner.copy()
                copies[inner].pop(sockets.TAG, None)
                yield from own_groups(copies[inner], wanted, copies)
        if inner and copies[inner] != inner:
            live.node_tree = copies[inner]
        yield live


def _replace(output: Any, value: Callable[[], Value]) -> None:
    if output.is_linked:
        readers, real = [link.to_socket for link in output.links], emit.write_value(output.id_data, value())
        for reader in readers:
            sockets.feed(reader, real)


def _flatten(tree: Any, relief: Any) -> None:
    for live in own_groups(tree, _sees_mesh):
        if live == relief:
            _replace(live.outputs[0], lambda: shading.normal() * (1 + EXCESS))
        elif socket := _reads_generated(live):
            sockets.feed(socket, emit.write_value(live.id_data, _real("generated")))
        elif _reads_owner(live):
            live.attribute_type, live.attribute_name = "GEOMETRY", f"{PREFIX}@{live.attribute_name}"
        elif live.type in ("LAYER_WEIGHT", "FRESNEL"):
            sockets.feed(
                sockets.find(live.inputs, "Normal"), emit.write_value(live.id_data, vec(0, 0, 1))
            )  # Square on.
        for output, value in _stand_ins(live):
            _replace(output, value)


def displacement_as_bump(material: Any) -> None:
    tree = material.node_tree
    fed = sockets.origin(sockets.find(tree.get_output_node("CYCLES").inputs, "Displacement"))
    if fed and fed.node.type == "DISPLACEMENT":
        inputs = {"Height": given(fed.node, "Height"), "Distance": given(fed.node, "Scale")}
        sockets.feed(sockets.find(tree.get_output_node("CYCLES").inputs, "Displacement"), None)
        bumped = emit.write_value(tree, node("ShaderNodeBump", inputs).out(Vector))
        shaders = [n for n in splicing.live_nodes(tree) if n.type.startswith("BSDF_")]
        bare = [s for n in shaders for s in n.inputs if s.identifier == "Normal" and not s.is_linked]
        at_rest = [n for n in splicing.marked(tree, "shared") if n.type == "NEW_GEOMETRY"]
        for reader in bare + [link.to_socket for n in at_rest for link in sockets.find(n.outputs, "Normal").links]:
            sockets.feed(reader, bumped)
    material.displacement_method = "BUMP"


def _lone_bump(bsdf: bpy.types.Node) -> tuple[Any, bool]:
    """The Bump node whose normal reaches a BSDF, through nothing but overlays; and whether there are any."""
    fed, covered = sockets.origin(sockets.find(bsdf.inputs, "Normal")), False
    while (
        fed
        and fed.node.type == "GROUP"
        and splicing.MARK in fed.node
        and (under := sockets.port(fed.node.inputs, "normal"))
    ):
        fed, covered = sockets.origin(under), True
    if not fed or fed.node.type != "BUMP" or len(fed.links) > 1:
        return None, False
    plain = not any(sockets.find(fed.node.inputs, key).is_linked for key in ("Normal", "Strength"))
    return (fed.node, covered) if plain else (None, False)


def channels(material: bpy.types.Material) -> tuple[dict[str, Any], bool]:
    """The values of a material, which must be a copy, with its normal in the world; and whether it takes light."""
    displacement_as_bump(material)
    lobes = Closures(material.node_tree).at(surface_of(material))
    values: dict[str, Any] = {"color": lobes.get("color", vec(0, 0, 0)), "surface": vec(1, 0, 0)}
    if principled(material):
        values["surface"] = vec(*(given(principled(material), key) for key in ("Roughness", "Metallic")))
    elif (finish := lobes.get("finish")) is not None:
        share = maximum(lobes["finish"].z, 1e-6)
        whole = 1 - luminance(lobes["clear"]) if "clear" in lobes else 1.0
        values["surface"] = vec(mix(1.0, finish.x / share, finish.z > 1e-6), finish.y / maximum(whole, share), 0)
    if varying_glazes(material):
        found = glazes.inputs_of(principled(material))
        values["glaze"] = vec(*(given(found[n].node, found[n].identifier) if n in found else 0.0 for n in glazes.KEYS))
    if "clear" in lobes:
        values["alpha"] = saturate(1 - luminance(lobes["clear"]))
    return values | {key: lobes[key] for key in ("normal", "emission") if key in lobes}, "color" in lobes


def flatten(material: Any, on_sheet: bool = True, leave_relief: bool = True) -> Flattened:
    """Rewrite `material`, which must be a copy. If it is not `on_sheet`, it stays on a real mesh that has tangents."""
    displacement_as_bump(material)
    tree, bsdf = material.node_tree, principled(material)
    opaque = bsdf and not isinstance(alpha := given(bsdf, "Alpha"), Value) and alpha >= 1
    bump, covered = _lone_bump(bsdf) if on_sheet and opaque and leave_relief else (None, False)
    shaders = (n for n in shading_nodes(tree) if any(output.type == "SHADER" for output in n.outputs))
    tilted = any(s.identifier == "Normal" and s.is_linked for n in shaders for s in n.inputs) and (covered or not bump)
    if on_sheet:
        _flatten(tree, bump)
    values, lit = channels(material)
    if (normal := values.pop("normal", None)) is not None and tilted:
        frame = (_real("tangent"), _real("bitangent"), shading.normal())
        values["normal"] = vec(*(dot(normal if bump else normalize(normal), axis) for axis in frame))
    if not bump:
        return Flattened(values, lit, None)
    height = vec(0, 0, -1 if bump.invert else 1) * given(bump, "Height") * given(bump, "Distance")
    return Flattened(values | {"surface": values["surface"] + height}, lit, max(given(bump, "Strength"), 0.0))


def as_light(world: bpy.types.World) -> None:
    """Make a copy of a world show the camera what it shows the surfaces that it lights."""
    for live in own_groups(world.node_tree, lambda each: each.type == "LIGHT_PATH"):
        if live.type == "LIGHT_PATH":
            _replace(sockets.find(live.outputs, "Is Camera Ray"), lambda: vec(0, 0, 0))


def widen_bumps(material: Any, pixels: float) -> None:
    """Make the bumps of a copy of a material take their slope over so many pixels."""
    for live in own_groups(material.node_tree, lambda each: each.type == "BUMP"):
        if live.type == "BUMP":
            sockets.feed(sockets.find(live.inputs, "Filter Width"), pixels)
