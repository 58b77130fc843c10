"""What only shader trees have: the surface under a ray, attributes, images and closures."""

from typing import Any

from .values import Color, Float, Node, Scalar, Shader, Triple, Vector, math, node

BUMP_FILTER = 0.4  # Pixels. Wider than Blender's 0.1, which sparkles at a distance and runs out of precision up close.


def position() -> Vector:
    return node("ShaderNodeNewGeometry").out(Vector, "Position")


def normal() -> Vector:
    return node("ShaderNodeNewGeometry").out(Vector, "Normal")


def incoming() -> Vector:
    """The way toward the viewer. A bake looks along the normal."""
    return node("ShaderNodeNewGeometry").out(Vector, "Incoming")


def coordinates(space: str) -> Vector:
    """An output of the Texture Coordinate node."""
    return node("ShaderNodeTexCoord").out(Vector, space)


def object_origin() -> Vector:
    return node("ShaderNodeObjectInfo").out(Vector, "Location")


def object_random() -> Float:
    return node("ShaderNodeObjectInfo").out(Float, "Random")


def transform(vector: Triple, vector_type: str, source: str, target: str) -> Vector:
    settings = {"vector_type": vector_type, "convert_from": source, "convert_to": target}
    return node("ShaderNodeVectorTransform", {0: vector}, **settings).out(Vector)


def light_path(output: str) -> Float:
    return node("ShaderNodeLightPath").out(Float, output)


def shows_picture() -> Float:
    """1 for the camera's rays and for those that mirrors and glass pass on, and 0 for those that light the scene."""
    passed_on = math("MAXIMUM", light_path("Is Glossy Ray"), light_path("Is Transmission Ray"))
    direct = (1 - light_path("Is Shadow Ray")) * (light_path("Diffuse Depth") < 0.5)
    return math("MAXIMUM", light_path("Is Camera Ray"), passed_on * direct)


def attribute(name: str) -> Node:
    """A mesh attribute of ours, as Color, Vector or Fac. It is zero on a mesh that lacks it."""
    return node("ShaderNodeAttribute", attribute_name=f"scaena_{name}")


def image(picture: Any, at: Triple | None = None, **settings: Any) -> Color:
    return node("ShaderNodeTexImage", {"Vector": at}, image=picture, **settings).out(Color)


def bump(height: Scalar, base: Vector | None = None) -> Vector:
    """The normal of a surface that is raised by `height` metres. Cycles evaluates the height three times."""
    inputs = {"Height": height, "Distance": 1.0, "Filter Width": BUMP_FILTER, "Normal": base}
    return node("ShaderNodeBump", inputs).out(Vector)


def emission(color: Triple, strength: Scalar = 1.0) -> Shader:
    return node("ShaderNodeEmission", {"Color": color, "Strength": strength}).out(Shader)


def mix_shaders(a: Shader, b: Shader, factor: Scalar) -> Shader:
    return node("ShaderNodeMixShader", {0: factor, 1: a, 2: b}).out(Shader)
