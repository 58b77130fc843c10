"""What can become of a material in glTF: it passes as it is, it can repeat as a tile, or it needs an atlas."""

from typing import Any

import bpy

from ...surface.definitions import WRAP
from . import curves, glazes, sockets, splicing, working_space
from .assembly import definition_of, group_node, main_node
from .blends import layers_of
from .flattening import attributes, needs_real_mesh, principled, shading_nodes, surface_of, varying_glazes
from .patches.overlays import overlays_on
from .resizing import resizers

# Inputs of the Principled BSDF that a bake reads, and those whose constants carry over.
BAKED = ("Base Color", "Roughness", "Metallic", "Alpha", "Normal", "Emission Color", "Emission Strength")
CARRIED = (
    *("IOR", "Specular IOR Level", "Specular Tint", "Transmission Weight"),
    *("Coat Weight", "Coat Roughness", "Sheen Weight", "Sheen Roughness", "Sheen Tint"),
)
ROOF_TILE = ("scaena_roof_point", "scaena_roof_normal")  # Where on the pattern a modelled roof tile is.
_CONSTANTS = ("RGB", "VALUE")
_CLIPS = ("ROUND", "LESS_THAN", "GREATER_THAN", "SUBTRACT")
_STOCK = {"OUTPUT_MATERIAL", "BSDF_PRINCIPLED", "BUMP", "DISPLACEMENT", "NEW_GEOMETRY", "OBJECT_INFO"}
_ROUGHLY = {
    *("BSDF_TOON", "BSDF_SHEEN", "SUBSURFACE_SCATTERING", "BSDF_HAIR", "BSDF_HAIR_PRINCIPLED", "BSDF_RAY_PORTAL"),
    *("HOLDOUT", "PRINCIPLED_VOLUME", "VOLUME_SCATTER", "VOLUME_ABSORPTION", "VECTOR_DISPLACEMENT"),
}
_VARYING = {"NEW_GEOMETRY", "OBJECT_INFO", "ATTRIBUTE", "VERTEX_COLOR", "UVMAP", "NORMAL_MAP", "PARTICLE_INFO"}
_ON_OBJECT = {"Position", "Normal", "True Normal", "Incoming", "Location", "Random", "Color", "Object Index"}


def _fed(live: bpy.types.Node) -> list[Any]:
    return [socket for socket in live.inputs if socket.enabled and sockets.origin(socket)]


def _is_uv(socket: bpy.types.NodeSocket, mapped: bool = False) -> bool:
    if (fed := sockets.origin(socket)) is None:
        return not mapped
    if fed.node.type == "MAPPING" and not mapped:
        return _fed(fed.node) == [fed.node.inputs[0]] and _is_uv(fed.node.inputs[0], mapped=True)
    return fed.node.type == "UVMAP" or (fed.node.type == "TEX_COORD" and fed.identifier == "UV")


def _images(socket: bpy.types.NodeSocket, is_alpha: bool = False) -> int:
    """How many images an input multiplies together. Anything that glTF cannot do counts as many."""
    if (fed := sockets.origin(socket)) is None or fed.node.type in (*_CONSTANTS, "VERTEX_COLOR"):
        return 0
    live = fed.node
    if live.type == "TEX_IMAGE":
        plain = live.image and live.projection == "FLAT" and live.image.source in ("FILE", "GENERATED", "TILED")
        return 1 if plain and _is_uv(live.inputs[0]) else 2
    passes = (
        (live.type == "SEPARATE_COLOR" and live.mode == "RGB")
        or (live.type == "NORMAL_MAP" and live.space == "TANGENT")
        or (live.type == "MATH" and (live.operation == "MULTIPLY" or (is_alpha and live.operation in _CLIPS)))
        or (live.type == "MIX" and live.data_type == "RGBA" and live.blend_type == "MULTIPLY" and _is_full(live))
    )
    return sum(_images(each, is_alpha) for each in _fed(live)) if passes else 2


def _needs_converting(socket: bpy.types.NodeSocket) -> bool:
    """Whether a colour comes from an image that is not sRGB. Blender's exporter would copy its numbers as they are."""
    if (fed := sockets.origin(socket)) is None:
        return False
    if fed.node.type == "TEX_IMAGE":
        return bool(fed.type == "RGBA" and fed.node.image and fed.node.image.colorspace_settings.name != "sRGB")
    return any(_needs_converting(each) for each in _fed(fed.node) if each.type in ("RGBA", "SHADER"))


def _is_full(mix: Any) -> bool:
    return not mix.inputs[0].is_linked and mix.inputs[0].default_value >= 1


def _is_unlit(socket: bpy.types.NodeSocket) -> bool:
    """Whether an input has the graph that Blender's importer makes for an unlit material."""
    fed = sockets.origin(socket)
    if not fed or fed.node.type != "MIX_SHADER":
        return False
    factor, first, second = (sockets.origin(each) for each in fed.node.inputs)
    if not (factor and first and second and first.node.type == "BSDF_TRANSPARENT"):
        return False
    if factor.identifier == "Is Camera Ray":
        return second.node.type == "EMISSION" and _images(second.node.inputs[0]) < 2
    return _images(fed.node.inputs[0], is_alpha=True) < 2 and _is_unlit(fed.node.inputs[2])


def is_expressible(material: bpy.types.Material | None) -> bool:
    """Whether Blender's exporter carries a material over as it is."""
    if not material or not (surface := surface_of(material)) or not (fed := sockets.origin(surface)):
        return True
    if sockets.find(surface.node.inputs, "Displacement").is_linked:
        return False
    if not working_space.is_rec709() and _needs_converting(surface):
        return False
    if fed.node.type in ("BSDF_PRINCIPLED", "EMISSION"):
        return all(_images(socket, socket.identifier == "Alpha") < 2 for socket in _fed(fed.node))
    return _is_unlit(surface)


def _feeding(socket: bpy.types.NodeSocket | None) -> list[bpy.types.Node | None]:
    """The Wrap attribute that feeds a socket, and the node that resizes it."""
    fed = socket and sockets.source(socket)
    if fed and fed.node.type == "VECT_MATH" and (before := _feeding(fed.node.inputs[0])):
        return [fed.node, *before]
    return [fed.node] if fed and getattr(fed.node, "attribute_name", "") == f"scaena_{WRAP}" else []


def is_outdated(material: bpy.types.Material) -> bool:
    """Whether one of ours has the group of a release whose pattern was another than today's."""
    definition, main = definition_of(material), group_node(material)
    if not definition or not main:
        return False
    if definition.missing:
        return False
    return main.node_tree[sockets.TAG].get("version") not in (definition.group.version, definition.tile_group.version)


def is_tileable(material: Any) -> bool:
    """Whether a material is one of ours as it was made, so that its recipe gives a seamless likeness of it."""
    definition = definition_of(material)
    if not definition or not definition.tileable or not group_node(material) or not main_node(material):
        return False
    if any(each.missing for each in (definition, *overlays_on(material))) or any(curves.readings(material.node_tree)):
        return False
    if is_outdated(material):
        return False
    on_uv_map, resized = metres_per_uv(material) is not None, resizers(material)
    wrapping = _feeding(sockets.port(group_node(material).inputs, WRAP))
    return bool(principled(material)) and all(
        live.type in _STOCK
        or (splicing.MARK in live and live.type != "TEX_IMAGE")
        or sockets.group_name(live)
        or live in resized
        or live in wrapping
        or (live.type in ("COMBXYZ", "SEPXYZ") and on_uv_map)
        or (live.type == "ATTRIBUTE" and live.attribute_name in ROOF_TILE)
        for live in splicing.live_nodes(material.node_tree)
    )


def sticks_to_object(material: Any) -> bool:
    """For one of ours: whether its pattern moves with the object. A blend goes by its base."""
    tree = next((layer.group for layer in layers_of(material) if layer.group), material.node_tree)
    return bool(sockets.using(tree, "Object Space"))


def metres_per_uv(material: Any) -> float | None:
    """For one of ours that is laid on the UV map."""
    sheet = sockets.using(material.node_tree, "UV Sheet")
    return sheet and sheet.inputs[0].default_value


def is_roof_tile(material: bpy.types.Material) -> bool:
    return ROOF_TILE[0] in attributes(material)


def follows_limbs(material: bpy.types.Material) -> bool:
    return bool((definition := definition_of(material)) and definition.needs == "limbs")


def varies_by_slope(material: bpy.types.Material) -> bool:
    """For one of ours."""
    return any(each and each.by_slope for each in (definition_of(material), *overlays_on(material)))


def depends_on_place(material: Any) -> bool:
    """Whether two instances of one mesh can look different in this material."""
    return any(
        (
            live.type in ("NEW_GEOMETRY", "OBJECT_INFO")
            and any(o.is_linked for o in live.outputs if o.identifier in _ON_OBJECT)
        )
        or (live.type == "ATTRIBUTE" and live.attribute_type in ("OBJECT", "INSTANCER"))
        or (live.type == "TEX_COORD" and live.object)
        or live.type == "AMBIENT_OCCLUSION"
        for live in shading_nodes(material.node_tree)
    )


def is_uniform(material: Any) -> bool:
    """Whether a material is the same at every point."""
    return not any(
        live.type.startswith("TEX_") or live.type in _VARYING or live.type == "SCRIPT"
        for live in shading_nodes(material.node_tree)
    ) and not needs_real_mesh(material)


def moves(material: bpy.types.Material) -> bool:
    """Whether a material changes with time."""
    animation = material.node_tree.animation_data
    keyed = animation and (animation.action or animation.drivers)
    main = group_node(material)
    return bool(keyed or (main and main.node_tree[sockets.TAG]["depends"]["time"]))


def constants(material: Any) -> dict[str, Any]:
    """The inputs of a Principled BSDF that go beside a material's baked textures."""
    shaders = {live.type: live for live in shading_nodes(material.node_tree)}
    if bsdf := shaders.get("BSDF_PRINCIPLED"):
        return {key: sockets.plain(sockets.find(bsdf.inputs, key)) for key in CARRIED}
    if glass := shaders.get("BSDF_GLASS") or shaders.get("BSDF_REFRACTION"):
        return {"Transmission Weight": 1.0, "IOR": sockets.constant(sockets.find(glass.inputs, "IOR"))}
    shines = shaders.keys() & {"BSDF_GLOSSY", "BSDF_METALLIC", "EEVEE_SPECULAR"}
    return {} if shines or sockets.using(material.node_tree, "Gloss") else {"Specular IOR Level": 0.0}


def losses(material: Any) -> list[str]:
    """The parts of a material that its baked likeness lacks."""
    found = set()
    for live in shading_nodes(material.node_tree):
        if live.type in _ROUGHLY:
            found.add(live.bl_label)
        elif live.type == "BSDF_PRINCIPLED":
            found |= {socket.identifier for socket in _fed(live) if socket.identifier not in BAKED}
            found |= {
                key for key in ("Subsurface Weight", "Anisotropic") if sockets.find(live.inputs, key).default_value
            }
    return sorted(found - {glazes.KEYS[name] for name in varying_glazes(material)})
