"""The way from scene values to display values and back, around a grade.

Exposure, white balance and gamma stay with the scene, where artists look for them and keyframe them. The lens reads
them through drivers, applies them ahead of the grade, and takes them out again for the scene to put back.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..graph import Color, Float, Vector, dot, frame, vec
from ..graph.compositing import coverage, curves, gamma, only_if, recolored, scene_setting, to_display
from ..graph.rec709 import from_rec709, to_rec709

_BRADFORD = np.array([[0.8951, 0.2664, -0.1614], [-0.7502, 1.7135, 0.0367], [0.0389, -0.0685, 1.0296]])
_XYZ = np.array([[0.412391, 0.357584, 0.180481], [0.212639, 0.715169, 0.072192], [0.019331, 0.119195, 0.950532]])


class Display(NamedTuple):
    """How the user wants the scene shown."""

    device: str
    view: str
    look: str
    has_curves: bool
    plain_view: str  # What the scene is shown through instead, and the lens undoes.
    linear_formats: list[int]  # File formats that keep scene-linear values.


def exposure(view: str) -> Float:
    """The scene's exposure, as a factor."""
    return scene_setting("Exposure", f"{view}.exposure", "pow(2, value)")


def _times(matrix: np.ndarray, color: Color | Vector) -> Color:
    return vec(*(dot(color, tuple(row)) for row in matrix.tolist())).to(Color)


def _balanced(image: Color, view: str, undo: bool = False) -> Color:
    """Blender's white balance: each cone's response is divided by that for the chosen white."""
    cones = _BRADFORD @ _XYZ
    cones /= cones.sum(axis=1, keepdims=True)
    point = (scene_setting(f"White {name}", f"{view}.white_balance_whitepoint[{i}]") for i, name in enumerate("RGB"))
    white = _times(cones, to_rec709(vec(*point)))

    def adapt(color: Color) -> Color:
        response = _times(cones, to_rec709(color))
        return from_rec709(_times(np.linalg.inv(cones), response * white if undo else response / white))

    return only_if(scene_setting("White Balance", f"{view}.use_white_balance"), image, adapt)


def on_display(
    image: Color, gain: Float, view: str, display: Display, grading: Callable[[Color, Color], Color]
) -> Color:
    """The linear values that the scene shows as `grading(display values, exposed scene values)`.

    That is tone-mapped, so for a scene-linear file format `image` passes by.
    """

    def developed(image: Color) -> Color:
        with frame("To display values"):
            cover = coverage(image)
            scaled = (curves(image) if display.has_curves else image) * (gain / cover)
            exposed = _balanced(scaled, view)
            power = scene_setting("Gamma", f"{view}.gamma")
            bent = abs(power - 1)
            viewed = to_display(exposed, display.device, display.view, display.look)
            shown = only_if(bent, viewed, lambda value: gamma(value, 1 / power))
        result = grading(shown, exposed)
        with frame("Back to scene values"):
            straight = only_if(bent, result, lambda value: gamma(value, power))
            linear = to_display(straight, display.device, display.plain_view, invert=True)
            return recolored(image, _balanced(linear, view, undo=True) * (cover / gain))

    others = " and ".join(f"value != {code}" for code in display.linear_formats)
    return only_if(scene_setting("For Display", "render.image_settings.file_format", others), image, developed)
