"""Baked channels as image files, and as a material that glTF can express."""

from hashlib import blake2b
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ..core.errors import ScaenaError, last_line
from ..core.integrity import check_written
from ..core.srgb import encoded
from ..nodes.graph import Color, Float, Shader, Vector, blend, math, node, shading
from ..nodes.targets.blender import emit, glazes, sockets, working_space
from ..nodes.targets.blender.closures import given
from ..nodes.targets.blender.flattening import principled, varying_glazes
from ..nodes.targets.blender.portable import constants
from ..scene.meshes import Array
from .padding import pad
from .pieces import Job

TINT = "Scaena"  # The colour attribute that varies a tile.
EVEN = 1 / 255
CLIPPED = 0.05  # The share of a glow's light that may be lost from its core.
LEAST_JPEG = 128  # Pixels. Anything smaller is not worth the loss.
_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".hdr": "HDR"}


def save(path: Path, rgb: Array, alpha: Array | None = None, deep: bool = False, quality: int = 95) -> None:
    """Write values from 0 to 1 just as they are: in 8 bits, or if `deep` in 16. A deep .hdr file takes any."""
    height, width = rgb.shape[:2]
    image: Any = bpy.data.images.new(path.stem, width, height, alpha=alpha is not None, float_buffer=deep, is_data=True)
    pixels = np.ones((height, width, 4), np.float32)
    pixels[..., :3] = rgb
    if alpha is not None:
        pixels[..., 3] = alpha
    try:
        image.pixels.foreach_set(pixels.ravel())
        image.filepath_raw, image.file_format = str(path), _FORMATS[path.suffix]
        image.save(quality=quality)
        check_written(path)
    except RuntimeError as error:
        raise ScaenaError(f"Cannot write a texture: {last_line(error)}") from error
    finally:
        bpy.data.images.remove(image)


def load(path: Path) -> Array:
    """A file's values as they are stored: (rows, columns, 4), from the bottom up."""
    image: Any = bpy.data.images.load(str(path))
    image.colorspace_settings.is_data = True
    pixels = np.empty((image.size[1], image.size[0], 4), np.float32)
    image.pixels.foreach_get(pixels.ravel())
    bpy.data.images.remove(image)
    return pixels


def convert_hdr(path: Path) -> None:
    """Take a Radiance file from the working space, in which Blender writes one, to the Rec.709 that readers expect."""
    if not working_space.is_rec709():
        save(path, working_space.pixels_to_rec709(load(path)[..., :3]), deep=True)


def _is_even(values: Array) -> bool:
    planes = np.moveaxis(values, 2, 0) if values.ndim == 3 else [values]
    return all(float(np.ptp(plane[::7, ::7])) < EVEN / 4 and float(np.ptp(plane)) < EVEN / 4 for plane in planes)


def _smallest(stem: Path, rgb: Array, repeats: bool) -> Path:
    """A JPEG, unless that would show: it smears sharp borders between colours, and those of an atlas's charts."""
    if len(rgb) >= LEAST_JPEG:
        save(path := stem.with_name(f"{stem.name}.jpg"), rgb, quality=88 if repeats else 95)
        error = abs(load(path)[::3, 1::3, :3] - rgb[::3, 1::3]) * 255
        # Padding is flat, and would make an atlas's charts seem better than they are.
        error = error[busy] if (busy := (rgb[::3, 1::3] != rgb[::3, :-1:3]).any(axis=2)).any() else error
        if (error.mean() < 7) if repeats else (error.mean() < 1.5 and (error > 10).mean() < 0.003):
            return path
    save(path := stem.with_name(f"{stem.name}.png"), rgb)
    return path


class _Maps:
    """Writes the files of one material, and gives the nodes that read them."""

    def __init__(self, folder: Path, stem: str, repeats: bool) -> None:
        self._folder, self._stem, self._repeats = folder, stem, repeats

    def __call__(self, name: str, rgb: Array, alpha: Array | None = None, exact: bool = False) -> Any:
        if exact or alpha is not None:
            save(path := self._folder / f"{self._stem} {name}.png", rgb, alpha)
        else:
            path = _smallest(self._folder / f"{self._stem} {name}", rgb, self._repeats)
        # Materials that differ only in colour share their other maps. The exporter embeds a file as it is.
        if not (first := self._folder / blake2b(path.read_bytes()).hexdigest()[:32]).exists():
            first.write_text(str(path), encoding="utf-8")
        image: Any = bpy.data.images.load(first.read_text(encoding="utf-8"), check_existing=True)
        image.colorspace_settings.is_data = name in ("surface", "normal", *glazes.KEYS)
        return node("ShaderNodeTexImage", image=image, extension="REPEAT" if self._repeats else "EXTEND")


def _gain(brightness: Array) -> float:
    """The brightness that the texture's white stands for. An engine that knows no gain dims a glow by as much."""
    gain = float(brightness.max())
    while gain > 1 and np.minimum(brightness, gain * 0.9).sum() > brightness.sum() * (1 - CLIPPED):
        gain *= 0.9
    return max(gain, 1.0)


def _veil(channels: dict[str, Array], maps: _Maps, facts: dict[str, Any]) -> Shader:
    """Unlit haze. glTF can only blend, so light that is added also covers as much as it is bright."""
    cover = channels["surface"][..., 0]
    light = channels.get("emission", np.zeros_like(channels["surface"]))
    brightness = light.max(axis=2)
    if cover.max() < EVEN and brightness.max() > 0:
        facts |= {"additive": True, "gain": _gain(brightness)}
        light, brightness = light / facts["gain"], brightness / facts["gain"]
    alpha = np.maximum(cover, brightness).clip(0, 1)
    # Faint haze would have only a few of the 256 levels, so the texture spans them all and a factor thins it.
    levels = alpha * (255 / (most := max(float(alpha.max()), 1e-4)))
    # The rim of a glow has few even so. They are rounded up, and the colour, whose dark steps are finer, makes up.
    levels = np.ceil(levels - 0.01) if facts.get("additive") else levels
    color = np.moveaxis(light / np.maximum(levels * (most / 255), 1e-9)[..., None], 2, 0).copy()
    if not facts.get("additive"):
        pad(color, levels > 0.25)
    texture = maps("color", encoded(np.moveaxis(color, 0, 2)), levels / 255)
    clear = node("ShaderNodeBsdfTransparent").out(Shader)
    return shading.mix_shaders(clear, texture.out(Shader), texture.out(Float, "Alpha") * min(most, 0.999))


def _coarse(normal: Array) -> Array:
    """A tile's normals in steps as large as their own roughness hides, which halves the file. Flat stays flat."""
    step = np.clip(np.rint(abs(np.diff(normal[::8, :, :2], axis=1)).mean() * 255), 1, 16).astype(np.float32)
    rest = np.array((128, 128, 255), np.float32)
    return (np.rint((normal * 255 - rest) / step) * step + rest) / 255


def _lit(original: Any, channels: dict[str, Array], maps: _Maps, tinted: bool) -> Shader:
    inputs: dict[str, Any] = constants(original)
    alpha, roughness, metallic = np.moveaxis(channels["surface"], 2, 0)
    color = channels.get("color", np.zeros((1, 1, 3), np.float32))
    if not _is_even(alpha):
        base = maps("color", encoded(color), alpha)
        partly = ((alpha > 0.1) & (alpha < 0.9)).sum()
        # In a cut-out, only the texels along the outline are partly covered.
        outline = sum(int(np.diff(alpha > 0.5, axis=axis).sum()) for axis in (0, 1))
        is_cutout = alpha.min() < 0.1 and alpha.max() > 0.9 and partly < 1.5 * outline
        inputs["Alpha"] = math("ROUND", base.out(Float, "Alpha")) if is_cutout else base.out(Float, "Alpha")
        inputs["Base Color"] = base.out(Color)
    else:
        inputs["Alpha"] = 1.0 if alpha[0, 0] > 1 - EVEN else float(alpha[0, 0])
        even = _is_even(color) and not tinted
        inputs["Base Color"] = (
            tuple(color[0, 0].clip(0, 1).tolist()) if even else maps("color", encoded(color)).out(Color)
        )
    if tinted:
        inputs["Base Color"] = blend(
            "MULTIPLY", inputs["Base Color"], node("ShaderNodeVertexColor", layer_name=TINT).out(Color)
        )
    if _is_even(roughness) and _is_even(metallic):
        inputs |= {"Roughness": float(roughness[0, 0].clip(0, 1)), "Metallic": float(metallic[0, 0].clip(0, 1))}
    elif metallic.max() < EVEN:  # Blue is then multiplied by nothing, and a grey file is much smaller.
        parts = node("ShaderNodeSeparateColor", {0: maps("surface", roughness[..., None]).out(Color)})
        # With both channels read from it, the exporter embeds the file and does not pack a PNG of its own.
        inputs |= {"Roughness": parts.out(Float, 1), "Metallic": math("MULTIPLY", parts.out(Float, 2), 0.0)}
    else:
        packed = maps("surface", np.stack([roughness, roughness, metallic], axis=2))
        parts = node("ShaderNodeSeparateColor", {0: packed.out(Color)})
        inputs |= {"Roughness": parts.out(Float, 1), "Metallic": parts.out(Float, 2)}
    if (tilt := channels.get("normal")) is not None and not (_is_even(tilt) and abs(tilt[0, 0, :2] - 0.5).max() < EVEN):
        inputs["Normal"] = node(
            "ShaderNodeNormalMap", {"Color": maps("normal", _coarse(tilt) if tinted else tilt, exact=True).out(Color)}
        ).out(Vector)
    for index, (name, key) in enumerate(glazes.KEYS.items()):
        if "glaze" in channels and name in varying_glazes(original):
            share = channels["glaze"][..., index : index + 1]
            if _is_even(share):
                inputs[key] = float(share[0, 0, 0].clip(0, 1))
            else:
                inputs[key] = node("ShaderNodeSeparateColor", {0: maps(name, share).out(Color)}).out(Float, 0)
    if "emission" in channels and (peak := float(channels["emission"].max())) > 0:
        glow = channels["emission"] / peak
        light = tuple(glow[0, 0].tolist()) if _is_even(glow) else maps("emission", encoded(glow)).out(Color)
        inputs |= {"Emission Color": light, "Emission Strength": peak}
    return node("ShaderNodeBsdfPrincipled", inputs).out(Shader)


def smoothen(material: Any, factor: float) -> None:
    """Multiply the roughness of a dressed material."""
    if factor < 1 and (bsdf := principled(material)):
        socket = sockets.find(bsdf.inputs, "Roughness")
        value = given(bsdf, "Roughness") * factor
        sockets.feed(socket, emit.write_value(material.node_tree, value) if isinstance(value, Float) else value)


def dress(job: Job, channels: dict[str, Array], folder: Path) -> dict[str, Any]:
    """Fill the job's baked material, with files in `folder`. Returns what a viewer may want to know besides."""
    maps, facts = _Maps(folder, job.baked.name, job.tiled), {}
    if "color" not in channels and channels["surface"][..., 0].min() < 1 - EVEN:
        surface = _veil(channels, maps, facts)
    else:
        surface = _lit(job.material, channels, maps, job.tiled)
    job.baked.use_backface_culling = job.material.use_backface_culling
    job.baked.node_tree.nodes.clear()
    emit.write(job.baked.node_tree, [node("ShaderNodeOutputMaterial", {"Surface": surface})])
    return facts
