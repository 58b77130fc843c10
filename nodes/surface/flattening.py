"""Rewrites a copy of a material so that it shades a mesh laid flat as it would the real one, and puts out its channels.

The flat mesh lies in the XY plane at its true size, and carries the real surface in attributes: `position`, `normal`,
`tangent` and `bitangent` (the real directions of X and Y), `origin`, `local`, `generated` and the object's axes.
"""

from collections.abc import Callable, Iterator
from typing import Any

from ..graph import (
    Color,
    Float,
    Value,
    Vector,
    cross,
    dot,
    emit,
    mix,
    node,
    norm,
    normalize,
    shading,
    sockets,
    splicing,
    vec,
)
from .assembly import group_node

_BLIND = {
    "ShaderNodeAmbientOcclusion",
    "ShaderNodeBevel",
    "ShaderNodeRaycast",
    "ShaderNodeLightPath",
    "ShaderNodeCameraData",
    "ShaderNodeLayerWeight",
    "ShaderNodeFresnel",
    "ShaderNodeWireframe",
    "ShaderNodeScript",
    "ShaderNodeShaderToRGB",
}
_OUTPUTS = {
    "ShaderNodeNewGeometry": {"Position": "position", "Normal": "normal", "True Normal": "normal"},
    "ShaderNodeObjectInfo": {"Location": "origin"},
    "ShaderNodeTexCoord": {"Object": "local", "Generated": "generated", "UV": ""},
}
# What Cycles calls the surface before displacement. A flat mesh is never displaced.
_AT_REST = {"undisplaced", "undisplaced_N"}


def _real(name: str) -> Vector:
    return shading.attribute(f"flat_{name}").out(Vector, "Vector")


def principled(material: Any) -> Any:
    """The Principled BSDF that a material's output reads, or None if it reads anything else."""
    output = material.node_tree.get_output_node("CYCLES") if material.node_tree else None
    fed = output and sockets.origin(sockets.find(output.inputs, "Surface"))
    return fed.node if fed and fed.node.type == "BSDF_PRINCIPLED" else None


def obstacles(material: Any) -> list[str]:
    """What keeps a material from being baked on a flat mesh."""
    if not principled(material):
        return ["a shader other than one Principled BSDF"]
    found = set()
    for live in splicing.reached(material.node_tree):
        if live.type == "SCRIPT" and splicing.MARK in live:
            continue  # Our scripts have their nodes beside them, which the bake runs.
        if (
            live.bl_idname in _BLIND
            or getattr(live, "attribute_type", "GEOMETRY") != "GEOMETRY"
            or (live.type == "TEX_COORD" and live.object)
        ):
            found.add(live.bl_label)
        elif (known := _OUTPUTS.get(live.bl_idname)) is not None:
            found |= {
                f"{live.bl_label} > {o.identifier}" for o in live.outputs if o.is_linked and o.identifier not in known
            }
        elif (live.type == "NORMAL_MAP" and live.space != "TANGENT") or (
            live.type == "TEX_IMAGE" and live.projection == "BOX"
        ):
            found.add(f"{live.bl_label} in this mode")
    return sorted(found)


def attributes(material: Any) -> set[str]:
    """The names of the attributes that a material reads. "UV" and "Color" stand for the mesh's default ones."""
    names = set()
    for live in sockets.walk(material.node_tree):
        if live.type == "ATTRIBUTE":
            names.add(live.attribute_name)
        elif live.type == "VERTEX_COLOR":
            names.add(live.layer_name or "Color")
        elif live.type == "UVMAP":
            names.add(live.uv_map or "UV")
    return names - _AT_REST


def _input(live: Any, key: str | int, value_type: type[Any] = Float) -> Any:
    fed = sockets.feeder(sockets.find(live.inputs, key))
    return emit.existing(value_type, fed) if hasattr(fed, "is_output") else fed[:3] if isinstance(fed, tuple) else fed


def _or_real_normal(given: Any) -> Vector:
    return mix(_real("normal"), given, norm(given) > 1e-6) if isinstance(given, Value) else _real("normal")


def _bump(live: Any) -> Vector:
    """On the flat mesh a bump gives the normal in tangent space, which the attributes turn back into the world."""
    inputs = {key: _input(live, key) for key in ("Strength", "Distance", "Height")}
    tilt = node("ShaderNodeBump", {**inputs, "Filter Width": 0.7, "Normal": vec(0, 0, 1)}, invert=live.invert).out(
        Vector
    )
    base = normalize(_or_real_normal(_input(live, "Normal", Vector)))
    return normalize(_real("tangent") * tilt.x + _real("bitangent") * tilt.y + base * tilt.z)


def _normal_map(live: Any) -> Vector:
    tilt = vec(-1, -1, -1) + vec(2, 2, 2) * _input(live, "Color", Color)
    strength, normal, along = _input(live, "Strength"), normalize(_real("normal")), _real("uv_tangent")
    across = cross(normal, along) * (
        _real("uv_sign").x * (-1.0 if getattr(live, "convention", "") == "DIRECTX" else 1.0)
    )
    return normalize((along * tilt.x + across * tilt.y) * strength + normal * mix(1.0, tilt.z, strength))


def _object_to_world(live: Any) -> Vector:
    given = vec(0, 0, 0) + _input(live, 0, Vector)
    turned = _real("x_axis") * given.x + _real("y_axis") * given.y + _real("z_axis") * given.z
    return turned + _real("origin") if live.vector_type == "POINT" else turned


def _stand_ins(live: Any) -> Iterator[tuple[Any, Callable[[], Value]]]:
    """Each output of a node that would see the flat mesh, and what gives the real value."""
    for identifier, name in _OUTPUTS.get(live.bl_idname, {}).items():
        if name:
            yield (
                sockets.find(live.outputs, identifier),
                lambda name=name: normalize(_real(name)) if name == "normal" else _real(name),
            )
    if live.type == "BUMP":
        yield live.outputs[0], lambda: _bump(live)
    elif live.type == "NORMAL_MAP":
        yield live.outputs[0], lambda: _normal_map(live)
    elif live.type == "VECT_TRANSFORM" and (live.convert_from, live.convert_to) == ("OBJECT", "WORLD"):
        yield live.outputs[0], lambda: _object_to_world(live)
    elif live.type == "ATTRIBUTE" and live.attribute_name in _AT_REST:
        yield sockets.find(live.outputs, "Vector"), lambda: vec(0, 0, 0)


def _reads_generated(live: Any) -> Any:
    """The unlinked input through which a procedural texture reads Generated coordinates, or None."""
    if live.type.startswith("TEX_") and live.type not in ("TEX_IMAGE", "TEX_COORD", "TEX_WHITE_NOISE"):
        return next((s for s in live.inputs if s.identifier == "Vector" and s.enabled and not s.is_linked), None)
    return None


def _sees_mesh(tree: Any) -> bool:
    return any(_reads_generated(live) or next(_stand_ins(live), None) for live in splicing.reached(tree))


def _flatten(tree: Any, copies: dict[Any, Any]) -> None:
    for live in splicing.live_nodes(tree):
        if live.type == "GROUP" and live.node_tree and _sees_mesh(live.node_tree):
            if live.node_tree not in copies:
                copies[live.node_tree] = live.node_tree.copy()
                copies[live.node_tree].pop(sockets.TAG, None)
                _flatten(copies[live.node_tree], copies)
            live.node_tree = copies[live.node_tree]
        if socket := _reads_generated(live):
            sockets.feed(socket, emit.write_value(tree, _real("generated")))
        for output, value in _stand_ins(live):
            if readers := [link.to_socket for link in output.links]:
                real = emit.write_value(tree, value())
                for reader in readers:
                    sockets.feed(reader, real)


def _displacement_as_bump(material: Any) -> None:
    tree = material.node_tree
    fed = sockets.origin(sockets.find(tree.get_output_node("CYCLES").inputs, "Displacement"))
    if fed and fed.node.type == "DISPLACEMENT":
        bump = node("ShaderNodeBump", {"Height": _input(fed.node, "Height"), "Distance": _input(fed.node, "Scale")})
        bumped, normal = emit.write_value(tree, bump.out(Vector)), sockets.find(principled(material).inputs, "Normal")
        at_rest = [n for n in splicing.marked(tree, "shared") if n.type == "NEW_GEOMETRY"]
        readers = [link.to_socket for n in at_rest for link in sockets.find(n.outputs, "Normal").links]
        for reader in readers if normal.is_linked else [normal]:
            sockets.feed(reader, bumped)
    material.displacement_method = "BUMP"


def flatten(material: Any, with_height: bool = False) -> list[str]:
    """Rewrite `material`, which must be a copy, and return the names of the AOVs that it now writes.

    They are `color`, `surface` (alpha, roughness, metallic), and if the material has them `normal` (tangent space),
    `emission` and, on request, `height`. The surface itself is white, which shows that Cycles ran it.
    """
    tree, bsdf = material.node_tree, principled(material)
    main = with_height and group_node(material)
    _displacement_as_bump(material)
    _flatten(tree, {})
    channels = {
        "color": _input(bsdf, "Base Color", Color),
        "surface": vec(*(_input(bsdf, key) for key in ("Alpha", "Roughness", "Metallic"))),
    }
    if isinstance(normal := _input(bsdf, "Normal", Vector), Vector):
        normal = normalize(normal)
        channels["normal"] = vec(*(dot(normal, _real(axis)) for axis in ("tangent", "bitangent", "normal"))) * 0.5 + 0.5
    glow, strength = _input(bsdf, "Emission Color", Color), _input(bsdf, "Emission Strength")
    if (isinstance(glow, Value) or any(glow)) and (isinstance(strength, Value) or strength):
        channels["emission"] = vec(1, 1, 1) * glow * strength
    if main and (height := sockets.port(main.outputs, "height")):
        channels["height"] = emit.existing(Float, height)
    for output in [n for n in tree.nodes if n.type in ("OUTPUT_MATERIAL", "OUTPUT_AOV")]:
        tree.nodes.remove(output)
    aovs = [
        node("ShaderNodeOutputAOV", {"Color": value}, aov_name=f"scaena_{name}") for name, value in channels.items()
    ]
    emit.write(tree, [*aovs, node("ShaderNodeOutputMaterial", {"Surface": shading.emission((1.0, 1.0, 1.0))})])
    material.cycles.emission_sampling = "NONE"
    return list(channels)
