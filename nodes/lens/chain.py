"""The whole lens: its parameters, and its stages in order."""

from typing import Any

from ...core.parameters import Parameter, amount, declared, named, text
from ..graph import Color, Group, Port, Value, frame, mix
from ..graph.compositing import TREE, choose, only_if, to_space
from .bloom import bloom
from .display import Display, exposure, on_display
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
    "lut": named(_LUT),
    "grade": declared(grade),
}
PARAMETERS = {name: parameter for stage in STAGES.values() for name, parameter in stage.items()}
SLIDERS = [name for name, parameter in PARAMETERS.items() if parameter.kind != "text"]


def _through(stage: Any, inputs: dict[str, Any], *images: Value) -> Color:
    return stage(*images, **{name: inputs[name] for name in STAGES[stage.__name__]})


def graded(shown: Color, inputs: dict[str, Any], tables: list[StoredTable], log: Color | None = None) -> Color:
    """Display values through the LUT and then the built-in grade. A LUT for log footage reads `log` instead."""

    def looked_up(value: Color) -> Color:
        source = value if log is None else choose(inputs["lut_strength"], log, value)
        return mix(value, look_up(source, tables), inputs["lut_strength"])

    with frame("LUT"):
        shown = only_if(inputs["lut_strength"], shown, looked_up) if tables else shown
    return _through(grade, inputs, shown)


def lens(view: str, display: Display | None, tables: list[StoredTable], space: str) -> Group:
    """One scene's lens. `view` is the path from a scene to its view settings. Without `display` there is no grade."""

    def body(inputs: dict[str, Any]) -> dict[str, Value]:
        def grading(shown: Color, exposed: Color) -> Color:
            return graded(shown, inputs, tables, to_space(exposed, space) if space else None)

        gain = exposure(view)
        image = _through(bloom, inputs, inputs["image"], gain)
        image = _through(vignette, inputs, _through(aberration, inputs, image))
        return {"image": on_display(image, gain, view, display, grading) if display else image}

    ports = [Port("image", Color), *(Port.of(PARAMETERS[name]) for name in SLIDERS)]
    return Group(NAME, ports, body, TREE, "Bloom, aberration, vignette and grade")
