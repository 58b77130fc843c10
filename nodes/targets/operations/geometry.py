"""What nodes read of the surface, the mesh and the object, and the normals that they make."""

from ...graph.shading import BUMP_FILTER
from .. import inputs
from ..terms import Term, apply, leaf, maximum, mix, saturate, term, vector
from .arithmetic import normalized
from .meanings import Given, Output, Rgb, UnknownError, means

_POSITION, _NORMAL, _ORIGIN = inputs.POSITION.term, inputs.NORMAL.term, inputs.ORIGIN.term
_AXES = [axis.term for axis in inputs.AXES]


def _to_world(v: Term, kind: str) -> Term:
    if kind == "NORMAL":
        return apply("normal_to_world", v, *_AXES)
    if v.operation == "constant" and sorted(v.numbers) == [0, 0, 1]:
        turned = _AXES[int(v.numbers.argmax())]
    else:
        turned = _AXES[0] * v[0] + _AXES[1] * v[1] + _AXES[2] * v[2]
    return turned + _ORIGIN if kind == "POINT" else turned


def to_object(v: Term, kind: str) -> Term:
    return apply("normal_to_object" if kind == "NORMAL" else "to_object", v - _ORIGIN if kind == "POINT" else v, *_AXES)


@means("ShaderNodeNewGeometry")
def _geometry(_: Given) -> dict[str, Output]:
    return {"Position": _POSITION, "Normal": _NORMAL, "Incoming": inputs.INCOMING.term}


@means("ShaderNodeTexCoord")
def _coordinates(n: Given) -> dict[str, Output]:
    if n.setting("from_instancer"):
        raise UnknownError("From Instancer")
    return {"Normal": to_object(_NORMAL, "NORMAL"), "UV": inputs.UV.term, "Object": to_object(_POSITION, "POINT")}


@means("ShaderNodeUVMap")
def _uv_map(n: Given) -> dict[str, Output]:
    if n.setting("from_instancer"):
        raise UnknownError("From Instancer")
    return {"UV": inputs.uv_map(n.setting("uv_map", "")).term}


@means("ShaderNodeObjectInfo")
def _object_info(_: Given) -> dict[str, Output]:
    return {"Location": _ORIGIN, "Random": inputs.RANDOM.term}


@means("GeometryNodeInputSceneTime")
def _time(_: Given) -> dict[str, Output]:
    return {"Seconds": inputs.TIME.term}


@means("ShaderNodeAttribute")
def _attribute(n: Given) -> dict[str, Output]:
    n.choice("attribute_type", {"GEOMETRY": None}, "GEOMETRY")
    name = n.setting("attribute_name")
    if name in ("", "undisplaced", "undisplaced_N"):  # A shader does not move the mesh, so Cycles' copies are absent.
        value, number = term((0.0, 0.0, 0.0)), term(0.0)
    else:
        value, number = inputs.attribute(name, "vector").term, inputs.attribute(name, "float").term
    return {"Color": Rgb(value), "Vector": value, "Fac": number}


@means("ShaderNodeVertexColor")
def _vertex_color(n: Given) -> dict[str, Output]:
    name = n.setting("layer_name", "")
    return {"Color": Rgb(inputs.vertex_color(name, "vector").term), "Alpha": inputs.vertex_color(name, "float").term}


@means("ShaderNodeVectorTransform")
def _transform(n: Given) -> dict[str, Output]:
    v, kind = n.vector("Vector", index=0), n.setting("vector_type")
    start, end = (n.choice(name, {"WORLD": False, "OBJECT": True}) for name in ("convert_from", "convert_to"))
    if start == end:
        return {"Vector": normalized(v) if kind == "NORMAL" else v}
    return {"Vector": (_to_world if start else to_object)(v, kind)}


@means("ShaderNodeBump")
def _bump(n: Given) -> dict[str, Output]:
    """The term's value is the distance, in pixels, across which the slope is taken."""
    base, height, width = n.vector("Normal", _NORMAL), n.float("Height"), n.float("Filter Width", 0.1)
    if height.operation == "constant":
        return {"Normal": base}
    scale, strength = n.float("Distance", 1.0) * (-1.0 if n.setting("invert") else 1.0), n.float("Strength", 1.0)
    pixels = width.value if width.operation == "constant" else BUMP_FILTER
    return {"Normal": leaf("bump", "vector", pixels, _POSITION, base, height, scale, maximum(strength, 0.0))}


@means("ShaderNodeNormalMap")
def _normal_map(n: Given) -> dict[str, Output]:
    space, strength = n.setting("space", "TANGENT"), n.float("Strength", 1.0)
    tilt = n.vector("Color", (0.5, 0.5, 1.0)) * 2.0 - 1.0
    if n.setting("convention") == "DIRECTX":
        tilt = tilt * (1.0, -1.0, 1.0)
    if space == "TANGENT":
        # As in Cycles, the frame is the mesh's own, so an object that is stretched stretches its bumps too.
        tangent, bitangent = (normalized(to_object(v.term, "VECTOR")) for v in (inputs.TANGENT, inputs.BITANGENT))
        along = (tangent * tilt[0] + bitangent * tilt[1]) * strength
        outward = to_object(_NORMAL, "NORMAL") * mix(1.0, tilt[2], saturate(strength))
        return {"Normal": _to_world(along + outward, "NORMAL")}
    if space.startswith("BLENDER"):
        tilt = tilt * vector(1, -1, -1)
    full = _to_world(tilt, "NORMAL") if space.endswith("OBJECT") else normalized(tilt)
    return {"Normal": normalized(mix(_NORMAL, full, maximum(strength, 0.0)))}
