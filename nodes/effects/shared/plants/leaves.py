"""The material of leaves, blades and petals. Their colours are on the mesh, and each instance has a tint."""

import bpy
import numpy as np
from bpy.types import Image, Material

from .....core import srgb
from ....graph import Color, Float, Geometry, Scalar, Shader, Vector, mix, node, shading, vec
from ....graph.geometry import rgba, store
from ....graph.instancing import from_instancer
from ....targets.blender import emit
from ....targets.blender.sockets import TAG
from ....targets.blender.working_space import from_rec709
from ..parts import FORMAT, Owner, Paint
from .shapes import Floats

COLOR = "leaf"  # The attribute. Its alpha is 1 where the dye of its sprig and the tint multiply the colour.
MARK = "scaena_leaves"  # On the materials, so that an export knows them.
CARDS = {"cycles.transparent_max_bounces": 64}  # Past this many cards in a row, Cycles shows black.
THROUGH = (0.8, 0.8, 0.35)  # The light that passes through a leaf, against that which it reflects.


def tinted(instances: Geometry, factor: Vector | Color) -> Geometry:
    return store(instances, "tint", rgba(factor.x, factor.y, factor.z, 1.0), "INSTANCE")


def _surface(color: Color, alpha: Scalar | None = None) -> Shader:
    inputs = {"Base Color": color, "Roughness": 0.5, "Specular IOR Level": 0.3}
    front = node("ShaderNodeBsdfPrincipled", inputs).out(Shader)
    back = node("ShaderNodeBsdfTranslucent", {"Color": color * Color.of(THROUGH)}).out(Shader)
    both = node("ShaderNodeAddShader", {0: front, 1: back}).out(Shader)
    return both if alpha is None else shading.mix_shaders(node("ShaderNodeBsdfTransparent").out(Shader), both, alpha)


def _color() -> Color:
    own = shading.attribute(COLOR)
    dye = shading.attribute("dye").out(Vector, "Vector") + 1.0  # It is stored less 1, so that a mesh can do without.
    return own.out(Color, "Color") * mix(vec(1.0, 1.0, 1.0), dye * from_instancer("tint")[0], own.out(Float, "Alpha"))


def _leaves() -> Shader:
    return _surface(_color())


_LEAVES = Paint(_leaves, blended=False)


def _marked(material: Material) -> Material:
    material[MARK], material.diffuse_color = True, (*from_rec709((0.08, 0.14, 0.04)), 1.0)  # pyright: ignore[reportAttributeAccessIssue]
    return material


def leaf_material(owner: Owner) -> Material:
    return _marked(_LEAVES.make(owner))


def card_material(name: str, pixels: Floats) -> Material:
    """With a packed picture of its own, which multiplies the colour."""
    height, width, _ = pixels.shape
    image: Image = bpy.data.images.new(name, width, height, alpha=True)
    pixels = np.dstack([srgb.encoded(pixels[..., :3]), pixels[..., 3]])
    image.pixels.foreach_set(pixels.astype(np.float32).ravel())  # pyright: ignore[reportArgumentType]
    image.pack()
    material = bpy.data.materials.new(name)
    material[TAG] = image[TAG] = {"format": FORMAT}
    material.node_tree.nodes.clear()
    picture = node("ShaderNodeTexImage", image=image, extension="EXTEND")
    surface = _surface(_color() * picture.out(Color), picture.out(Float, "Alpha") > 0.4)
    emit.write(material.node_tree, [node("ShaderNodeOutputMaterial", {"Surface": surface})])
    return _marked(material)
