"""What only compositor trees have: images with a size, filters, colour management and scene settings."""

from collections.abc import Callable
from typing import Any

from .functions import mix
from .values import Color, Float, Scalar, Triple, Value, Vector, node

TREE = "CompositorNodeTree"

_SWITCH_TYPES = {Color: "RGBA", Vector: "VECTOR", Float: "FLOAT"}


def choose[V: Value](condition: Scalar, chosen: V, otherwise: V | Triple | Scalar) -> V:
    """`chosen` if a condition that holds for the whole image is above zero."""
    inputs = {"Switch": condition, "True": chosen, "False": otherwise}
    return node("GeometryNodeSwitch", inputs, input_type=_SWITCH_TYPES[type(chosen)]).out(type(chosen))


def only_if(condition: Scalar, image: Color, effect: Callable[[Color], Color]) -> Color:
    """`effect(image)` or else `image`, at no cost when the condition is zero.

    Blender runs both sides of a switch whose condition is computed, so the idle side is given one colour to work on.
    """
    return choose(condition, effect(choose(condition, image, (0.0, 0.0, 0.0))), image)


def picture(image: Any) -> Color:
    return node("CompositorNodeImage", image=image).out(Color, "Image")


def dimensions(image: Color) -> Vector:
    """Width and height in pixels."""
    return node("CompositorNodeImageInfo", {"Image": image}).out(Vector, "Dimensions")


def coordinates(image: Color, kind: str) -> Vector:
    """Each pixel's place. Normalized runs from 0 to 1; Uniform is centred, and from -1 to 1 along the longer side."""
    return node("CompositorNodeImageCoordinates", {"Image": image}).out(Vector, kind)


def sample(image: Color, at: Triple, interpolation: str = "Bilinear") -> Color:
    """The colour at normalized coordinates, whose z must be 1."""
    inputs = {
        "Image": image,
        "UV": at,
        "Interpolation": interpolation,
        "Extension X": "Extend",
        "Extension Y": "Extend",
    }
    return node("CompositorNodeMapUV", inputs).out(Color)


def scale(image: Color, x: Scalar, y: Scalar, beyond: str = "Clip") -> Color:
    """Scale about the centre. Beyond its border the image is black, or with "Extend" goes on."""
    inputs = {"Image": image, "X": x, "Y": y, "Extension X": beyond, "Extension Y": beyond}
    return node("CompositorNodeScale", inputs).out(Color)


def shift(image: Color, pixels: Vector) -> Color:
    return node("CompositorNodeTranslate", {"Image": image, "X": pixels.x, "Y": pixels.y}).out(Color)


def blur(image: Color, radius: Triple) -> Color:
    """A Gaussian blur into a larger image, so that nothing is lost at the border. The radius is three deviations."""
    inputs = {"Image": image, "Size": radius, "Extend Bounds": True}
    return node("CompositorNodeBlur", inputs).out(Color)


def _alpha(image: Color) -> Float:
    return node("CompositorNodeSeparateColor", {"Image": image}).out(Float, "Alpha")


def coverage(image: Color) -> Float:
    """What a pixel's colour is premultiplied by. As in Blender, light on a clear pixel is taken as it is."""
    return mix(1.0, _alpha(image), _alpha(image) > 0.0)


def recolored(image: Color, color: Triple) -> Color:
    """`color` with the alpha of `image`. Arithmetic followed by this is about twice as fast as a Mix Color node."""
    inputs = {"Image": color, "Alpha": _alpha(image), "Type": "Replace Alpha"}
    return node("CompositorNodeSetAlpha", inputs).out(Color)


def take_channels(image: Color, other: Color, channels: tuple[float, float, float]) -> Color:
    """`image` with the channels marked 1 taken from `other`. It drops alpha."""
    inputs = {"Factor_Vector": channels, "A_Vector": image, "B_Vector": other}
    return node("ShaderNodeMix", inputs, data_type="VECTOR", factor_mode="NON_UNIFORM").out(Color, "Result_Vector")


def gamma(color: Color, exponent: Scalar) -> Color:
    return node("ShaderNodeGamma", {0: color, 1: exponent}).out(Color)


def curves(color: Color) -> Color:
    """An RGB Curves node, for `wiring.copy_curves` to fill."""
    return node("CompositorNodeCurveRGB", {"Image": color}).out(Color)


def to_display(color: Color, device: str, view: str, look: str = "None", invert: bool = False) -> Color:
    settings = {"display_settings__display_device": device, "view_settings__view_transform": view}
    inputs = {"Image": color, "Invert": invert}
    return node("CompositorNodeConvertToDisplay", inputs, **settings, view_settings__look=look).out(Color)


def to_space(color: Color, space: str) -> Color:
    settings = {"from_color_space": "scene_linear", "to_color_space": space}
    return node("CompositorNodeConvertColorSpace", {"Image": color}, **settings).out(Color)


def scene_setting(label: str, path: str, expression: str = "value") -> Float:
    """A property of the scene that is rendered, through a driver. A simple expression runs with scripts disabled."""
    return node("ShaderNodeValue", driver=(path, expression)).out(Float).named(label)
