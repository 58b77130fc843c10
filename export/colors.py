"""Converts the colours of a GLB. Blender's exporter and importer copy numbers, whatever the file's working space."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from ..nodes.targets.blender import working_space
from ..scene.meshes import Array
from .glb import Glb

type Conversion = Callable[[Array], Array]

_STRENGTH = "KHR_materials_emissive_strength"
_FACTORS = {
    "pbrMetallicRoughness": "baseColorFactor",
    "KHR_materials_specular": "specularColorFactor",
    "KHR_materials_sheen": "sheenColorFactor",
    "KHR_materials_volume": "attenuationColor",
}


def _converted(color: list[float], conversion: Conversion) -> Array:
    rgb = np.array(color[:3], float)
    return conversion(rgb) if np.ptp(rgb) else rgb


def _light(color: list[float], conversion: Conversion) -> tuple[list[float], float]:
    """A colour of at most 1, and the factor by which the light's strength makes up for that."""
    rgb = _converted(color, conversion)
    gain = max(float(rgb.max()), 1.0)
    return (rgb / gain).tolist(), gain


def _material(material: dict[str, Any], conversion: Conversion, document: dict[str, Any]) -> None:
    tables = material | material.get("extensions", {})
    for name, key in _FACTORS.items():
        if factor := tables.get(name, {}).get(key):
            # Only the specular colour may be above 1.
            factor[:3] = _converted(factor, conversion).clip(0, None if key == "specularColorFactor" else 1).tolist()
    if "emissiveFactor" not in material:
        return
    material["emissiveFactor"], gain = _light(material["emissiveFactor"], conversion)
    if gain > 1:
        extension = material.setdefault("extensions", {}).setdefault(_STRENGTH, {})
        extension["emissiveStrength"] = extension.get("emissiveStrength", 1.0) * gain
        document["extensionsUsed"] = list(dict.fromkeys([*document.get("extensionsUsed", ()), _STRENGTH]))


def _factors(glb: Glb, conversion: Conversion) -> None:
    for material in glb.document.get("materials", ()):
        _material(material, conversion, glb.document)
    for light in (light for light in glb.lights() if "color" in light):
        light["color"], gain = _light(light["color"], conversion)
        light["intensity"] = light.get("intensity", 1.0) * gain


def to_rec709(path: Path) -> None:
    """Convert what Blender's exporter wrote. Its textures are sRGB already."""
    if not working_space.is_rec709():
        _factors(glb := Glb(path), working_space.pixels_to_rec709)
        glb.change_colors(working_space.pixels_to_rec709)
        glb.save(path)


def for_importer(path: Path, folder: Path) -> Path:
    """The file, or a copy in `folder`, that imports right. Vertex colours become bytes, which are always sRGB."""
    if working_space.is_rec709():
        return path
    _factors(glb := Glb(path), working_space.pixels_from_rec709)
    glb.save(folder / path.name)
    return folder / path.name
