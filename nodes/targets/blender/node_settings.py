"""The settings of a shader node as plain values: its menus, its ramp or curves, and its image."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ....core.parameters import RGB
from ...surface.description import Texture
from . import sockets, working_space

type Conversion = Callable[[Sequence[float]], RGB]

_SAMPLES = 257  # As many as Cycles takes of a ramp or a curve.
_TOLERANCE = 0.001


def _numbers(array: Any) -> tuple[Any, ...]:
    """Blender's stubs do not say that its arrays can be iterated."""
    return tuple(array)


def _corners(values: np.ndarray, first: int, last: int) -> list[int]:
    """The samples after `first` that a line through them must keep, by Douglas and Peucker's method."""
    errors = abs(values[first : last + 1] - np.linspace(values[first], values[last], last - first + 1)).max(axis=1)
    if errors.max() <= _TOLERANCE:
        return [last]
    worst = first + int(errors.argmax())
    return _corners(values, first, worst) + _corners(values, worst, last)


def _polyline(function: Callable[[float], Sequence[float]], low: float, high: float) -> list[tuple[float, Any]]:
    places = np.linspace(low, high, _SAMPLES).tolist()
    values = np.array([function(place) for place in places])
    return [
        (places[index], tuple(values[index].round(5).tolist())) for index in (0, *_corners(values, 0, _SAMPLES - 1))
    ]


def _ramp(ramp: bpy.types.ColorRamp, convert: Conversion) -> dict[str, object]:
    if ramp.color_mode == "RGB" and ramp.interpolation in ("LINEAR", "EASE", "CONSTANT"):
        interpolation, stops = ramp.interpolation, [(stop.position, _numbers(stop.color)) for stop in ramp.elements]
    else:
        interpolation, stops = "LINEAR", _polyline(lambda place: _numbers(ramp.evaluate(place)), 0.0, 1.0)
    colors = tuple((place, convert(color)) for place, color in stops)
    return {"color_ramp": (interpolation, colors), "alphas": tuple(color[3] for _, color in stops)}


def _curve(mapping: bpy.types.CurveMapping) -> object:
    mapping.initialize()
    curves = list(mapping.curves)

    def at(x: float) -> list[float]:
        # Colours go through the fourth, common curve first.
        return [mapping.evaluate(own, mapping.evaluate(curves[3], x) if curves[3:] else x) for own in curves[:3]]

    low, high = (end(point.location.x for curve in curves for point in curve.points) for end in (min, max))
    step, reach = max(high - low, 1e-6) / (_SAMPLES - 1), float(mapping.extend == "EXTRAPOLATED")
    slopes = [tuple((np.subtract(at(x + step), at(x)) * reach / step).round(4).tolist()) for x in (low, high - step)]
    stops = _polyline(at, low, high)
    if len(curves) == 1:
        return tuple((place, value[0]) for place, value in stops), tuple(slope[0] for slope in slopes)
    return tuple(stops), tuple(slopes)


def texture_of(image: bpy.types.Image) -> Texture:
    encoding = "srgb" if image.colorspace_settings.name == "sRGB" else "linear"
    path = bpy.path.abspath(image.filepath, library=image.library) if image.filepath else ""
    about = f"The image {image.name}, which holds {'sRGB' if encoding == 'srgb' else 'linear'} values"
    wide, tall = (max(side, 1) for side in _numbers(image.size))
    return Texture(Path(image.name).stem, about, path, (wide, tall), encoding, image.alpha_mode == "PREMUL")


def image_fault(image: bpy.types.Image | None) -> str:
    """Why a shader cannot read an image, or an empty string."""
    if image is None:
        return "no image"
    if image.source not in ("FILE", "GENERATED"):
        return f"image {image.name!r}, whose source is {image.source.lower()}"
    space = image.colorspace_settings
    known = ("sRGB", "Linear Rec.709", *(("Working Space", "scene_linear") if working_space.is_rec709() else ()))
    return "" if space.is_data or space.name in known else f"image {image.name!r}, in the colour space {space.name}"


def _image(node: bpy.types.ShaderNodeTexImage) -> dict[str, object]:
    if (fault := image_fault(image := node.image)) or image is None:
        return {"unknown": fault}
    is_plain = image.colorspace_settings.is_data or image.alpha_mode in ("CHANNEL_PACKED", "NONE")
    alpha = "packed" if is_plain else "apart" if sockets.find(node.outputs, "Alpha").is_linked else "in color"
    return {"image": texture_of(image), "alpha": "" if image.depth in (8, 24, 96) else alpha}


def settings_of(node: bpy.types.Node, convert: Conversion) -> dict[str, Any]:
    """`unknown` names a setting that no shader can follow."""
    common = bpy.types.ShaderNode.bl_rna.properties  # pyright: ignore[reportAttributeAccessIssue]
    own = (p for p in node.bl_rna.properties if p.identifier not in common and p.type not in ("POINTER", "COLLECTION"))
    settings = {p.identifier: getattr(node, p.identifier) for p in own if not getattr(p, "is_array", False)}
    settings = {name: value for name, value in settings.items() if not isinstance(value, set)}
    if isinstance(node, bpy.types.ShaderNodeValToRGB) and node.color_ramp:
        settings |= _ramp(node.color_ramp, convert)
    elif isinstance(node, bpy.types.ShaderNodeTexImage):
        settings |= _image(node)
    elif isinstance(mapping := getattr(node, "mapping", None), bpy.types.CurveMapping):
        settings["curve"] = _curve(mapping)
    if (moved := getattr(node, "texture_mapping", None)) and not is_neutral(moved):
        settings["unknown"] = "the Texture Mapping in its sidebar"
    return settings | {"title": node.bl_label}


def is_neutral(mapping: bpy.types.TexMapping) -> bool:
    axes = (mapping.mapping_x, mapping.mapping_y, mapping.mapping_z)
    numbers = (*mapping.translation, *mapping.rotation, *mapping.scale)
    return axes == ("X", "Y", "Z") and numbers == (0,) * 6 + (1,) * 3 and not (mapping.use_min or mapping.use_max)
