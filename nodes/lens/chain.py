"""The whole lens: its stages in order, and the colour management around the grade."""

from dataclasses import replace
from typing import Any, NamedTuple

from ...core.parameters import Parameter, amount, declared, text
from ..graph import Color, Float, Group, Port, Value, frame, mix
from ..graph.compositing import (
    TREE,
    alpha,
    gamma,
    only_if,
    scene_setting,
    to_display,
    to_space,
    with_alpha,
)
from .bloom import bloom
from .glass import aberration, vignette
from .grade import grade
from .lookup import StoredTable, look_up

NAME = "Lens"

_LUT = {
    "lut": text("", "A .cube file, which takes the place of the preset's grade"),
    "lut_space": text("", "The colour space that the LUT expects, such as ACEScct; empty for display values"),
    "lut_strength": amount(1.0, "Strength of the LUT"),
}
STAGES: dict[str, dict[str, Parameter]] = {
    **{stage.__name__: declared(stage) for stage in (bloom, aberration, vignette)},
    "lut": {name: replace(parameter, name=name) for name, parameter in _LUT.items()},
    "grade": declared(grade),
}
PARAMETERS = {name: parameter for stage in STAGES.values() for name, parameter in stage.items()}
SLIDERS = [name for name, parameter in PARAMETERS.items() if parameter.kind != "text"]


class Display(NamedTuple):
    """How the scene was shown before the grade took that over."""

    device: str
    view: str
    look: str
    plain_view: str  # What the scene is shown through now, and the lens undoes.
    linear_formats: tuple[int, ...]


def _through(stage: Any, inputs: dict[str, Any], *images: Value) -> Color:
    return stage(*images, **{name: inputs[name] for name in STAGES[stage.__name__]})


def _developed(
    image: Color, gain: Float, inputs: dict[str, Any], display: Display, tables: list[StoredTable], space: str
) -> Color:
    """Grade what the display would show, and hand the scene the linear values that it shows as the result.

    Exposure and gamma stay with the scene, where they can be keyframed: they are applied here, and taken out again.
    """
    with frame("To display values"):
        opacity = alpha(image)
        cover = mix(1.0, opacity, opacity > 0.0)  # As Blender does: light on a clear pixel is taken as it is.
        exposed = image * (gain / cover)
        power = scene_setting("Gamma", "view_settings.gamma")
        bent = abs(power - 1)
        viewed = to_display(exposed, display.device, display.view, display.look)
        shown = only_if(bent, viewed, lambda value: gamma(value, 1 / power))
    if tables:
        with frame("LUT"):
            strength = inputs["lut_strength"]

            def mixed(value: Color) -> Color:
                return mix(value, look_up(to_space(exposed, space) if space else value, tables), strength)

            shown = only_if(strength, shown, mixed)
    shown = _through(grade, inputs, shown)
    with frame("Back to scene values"):
        straight = only_if(bent, shown, lambda value: gamma(value, power))
        linear = to_display(straight, display.device, display.plain_view, invert=True)
        return with_alpha(linear * (cover / gain), opacity)


def lens(display: Display | None, tables: list[StoredTable], space: str) -> Group:
    """One scene's lens. Without `display` it has no grade, and leaves colour management alone."""

    def body(inputs: dict[str, Any]) -> dict[str, Value]:
        gain = scene_setting("Exposure", "view_settings.exposure", "pow(2, value)")
        image = _through(bloom, inputs, inputs["image"], gain)
        image = _through(vignette, inputs, _through(aberration, inputs, image))
        if display:
            other = " and ".join(f"value != {code}" for code in display.linear_formats)
            shown = scene_setting("Output Is For Display", "render.image_settings.file_format", other)
            image = only_if(shown, image, lambda value: _developed(value, gain, inputs, display, tables, space))
        return {"image": image}

    ports = [Port("image", Color), *(Port.of(PARAMETERS[name]) for name in SLIDERS)]
    return Group(NAME, ports, body, TREE, "Bloom, aberration, vignette and grade")
