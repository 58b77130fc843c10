"""Baked channels as image files, and as a material that glTF can express."""

from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ..core.errors import ScaenaError, last_line
from ..nodes.graph import Color, Float, Shader, Vector, emit, math, node, sockets
from ..nodes.surface.flattening import principled
from ..scene.meshes import Array

UV_NAME = "Scaena"
EVEN = 1 / 255  # A channel that varies by less is a constant.
# Inputs that are not baked. Their constants carry over.
CARRIED = (
    "IOR",
    "Specular IOR Level",
    "Transmission Weight",
    "Coat Weight",
    "Coat Roughness",
    "Sheen Weight",
    "Sheen Roughness",
)


def srgb(linear: Array) -> Array:
    held = linear.clip(0, 1)
    return np.where(held <= 0.0031308, held * 12.92, 1.055 * held ** np.float32(1 / 2.4) - 0.055)


def save(path: Path, rgb: Array, alpha: Array | None = None, deep: bool = False, quality: int = 95) -> None:
    """Write values from 0 to 1 just as they are: in 8 bits, or if `deep` in 16."""
    height, width = rgb.shape[:2]
    image: Any = bpy.data.images.new(path.stem, width, height, alpha=alpha is not None, float_buffer=deep, is_data=True)
    pixels = np.ones((height, width, 4), np.float32)
    pixels[..., :3] = rgb
    if alpha is not None:
        pixels[..., 3] = alpha
    try:
        image.pixels.foreach_set(pixels.ravel())
        image.filepath_raw, image.file_format = str(path), "JPEG" if path.suffix == ".jpg" else "PNG"
        image.save(quality=quality)
    except RuntimeError as error:
        raise ScaenaError(f"Cannot write a texture: {last_line(error)}") from error
    finally:
        bpy.data.images.remove(image)


def _is_even(values: Array) -> bool:
    return float(np.ptp(values)) < EVEN


def baked_material(original: Any, channels: dict[str, Array], folder: Path, stem: str) -> Any:
    """A material of image textures, whose files are written to `folder` with names that start with `stem`."""
    uv = node("ShaderNodeUVMap", uv_map=UV_NAME).out(Vector)

    def texture(name: str, rgb: Array, alpha: Array | None = None, is_color: bool = False) -> Any:
        path = folder / f"{stem} {name}.{'jpg' if is_color and alpha is None else 'png'}"
        save(path, rgb, alpha)
        image: Any = bpy.data.images.load(str(path))  # The exporter embeds an unchanged file as it is.
        image.colorspace_settings.is_data = not is_color
        return node("ShaderNodeTexImage", {"Vector": uv}, image=image, extension="EXTEND")

    bsdf = principled(original)
    inputs: dict[str, Any] = {key: sockets.constant(sockets.find(bsdf.inputs, key)) for key in CARRIED}
    alpha, roughness, metallic = np.moveaxis(channels["surface"], 2, 0)
    opaque = float(alpha.min()) > 1 - EVEN
    base = texture("color", srgb(channels["color"]), None if opaque else alpha, is_color=True)
    inputs["Base Color"] = base.out(Color)
    if not opaque:
        is_cutout = ((alpha > 0.1) & (alpha < 0.9)).mean() < 0.1
        inputs["Alpha"] = math("ROUND", base.out(Float, "Alpha")) if is_cutout else base.out(Float, "Alpha")
    if _is_even(roughness) and _is_even(metallic):
        inputs |= {"Roughness": float(roughness.mean()), "Metallic": float(metallic.mean())}
    else:
        packed = texture("surface", np.stack([np.ones_like(roughness), roughness, metallic], axis=2))
        parts = node("ShaderNodeSeparateColor", {0: packed.out(Color)})
        inputs |= {"Roughness": parts.out(Float, 1), "Metallic": parts.out(Float, 2)}
    if "normal" in channels:
        tilt = texture("normal", unit_normals(channels["normal"])).out(Color)
        inputs["Normal"] = node("ShaderNodeNormalMap", {"Color": tilt}, uv_map=UV_NAME).out(Vector)
    if "emission" in channels and (peak := float(channels["emission"].max())) > 0:
        glow = texture("emission", srgb(channels["emission"] / peak), is_color=True)
        inputs |= {"Emission Color": glow.out(Color), "Emission Strength": peak}

    material: Any = bpy.data.materials.new(stem)
    material.use_backface_culling = original.use_backface_culling
    material.node_tree.nodes.clear()
    surface = node("ShaderNodeBsdfPrincipled", inputs).out(Shader)
    emit.write(material.node_tree, [node("ShaderNodeOutputMaterial", {"Surface": surface})])
    return material


def unit_normals(encoded: Array) -> Array:
    """A normal map whose vectors have length 1 again, after the samples of each texel were averaged."""
    vectors = encoded - np.float32(0.5)
    lengths = np.sqrt(np.einsum("yxc,yxc->yx", vectors, vectors))[..., None]
    return vectors * (0.5 / np.maximum(lengths, 1e-6)) + np.float32(0.5)
