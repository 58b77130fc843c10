"""What a pack's effects are written with, beside `scaena.authoring`. Importing this imports bpy."""

from ..core.parameters import choice
from ..nodes.effects.definitions import Fit, effect
from ..nodes.effects.shared.parts import link, paint
from ..nodes.effects.shared.stock import stock
from ..nodes.graph import Geometry, Shader
from ..nodes.graph.geometry import index, joined, position, realized, store
from ..nodes.graph.instancing import (
    Material,
    Object,
    aligned,
    from_instancer,
    grid,
    instanced,
    line,
    painted,
    placed,
    points,
    tube,
)
from ..nodes.graph.meshes import ball, clouds, face_normal, kept, scattered, shaded
from ..nodes.graph.shading import coordinates, emission

__all__ = [
    "Fit", "Geometry", "Material", "Object", "Shader", "aligned", "ball", "choice", "clouds", "coordinates", "effect",
    "emission", "face_normal", "from_instancer", "grid", "index", "instanced", "joined", "kept", "line", "link",
    "paint", "painted", "placed", "points", "position", "realized", "scattered", "shaded", "stock", "store", "tube",
]  # fmt: skip
