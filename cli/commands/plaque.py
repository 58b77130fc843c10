"""Cut an inscription, on its own or on a wall of a scene."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path
from typing import Any

from ...core.errors import ScaenaError
from ...core.files import output_file
from ...core.parameters import without_none
from ...core.report import Report
from ...scene.files.formats import OUTPUTS, RENDERS
from ...scene.plaques.settings import PARAMETERS
from .. import options

_FLAGS = ("style", "material", "letters", "font")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("lines", nargs="*", metavar="LINE", help="the text, one argument for each line")
    options.add_output(parser, options.OUTPUTS)
    for name in _FLAGS:
        parameter = PARAMETERS[name]
        parser.add_argument(
            f"--{name}", metavar="|".join(parameter.choices) or None, help=parameter.description.lower()
        )
    options.add_set(parser, "classical=true")
    parser.add_argument("--input", metavar="IN", help=f"the scene that the plaque goes into: {options.SCENES}")
    parser.add_argument("--wall", metavar="NAME", help="the object to mount it on")
    parser.add_argument("--change", metavar="NAME", help="change this plaque of the scene, and add none")
    parser.add_argument("--district", metavar="NAME", help="the collection that it belongs to")
    parser.add_argument("--active", action=BooleanOptionalAction, help="show the district's secondary slabs")
    options.add_render(parser)
    options.add_overwrite(parser)
    parser.epilog = "--set takes: " + ", ".join(name for name in [*PARAMETERS, "location", "main"] if name != "text")


def _apply(scene: Any, arguments: Namespace) -> Report:
    from ...scene.plaques import districts, editing, preview_scene
    from ..scenes import picked

    values = dict(arguments.set) | without_none({name: getattr(arguments, name) for name in _FLAGS})
    wall = picked("object", [arguments.wall], list(scene.objects))[0] if arguments.wall else None
    text = {"text": "\n".join(arguments.lines)}
    report = Report()
    if arguments.change:
        (plaque,) = picked("plaque", [arguments.change], [ob for ob in scene.objects if "scaena_plaque" in ob])
        values |= text if arguments.lines else {}
        report = editing.change_with_report(plaque, values, wall, arguments.district, scene)
    elif arguments.lines or values or wall or arguments.active is None:
        plaque, report = editing.add_with_report(values | text, wall, arguments.district, scene)
        if not arguments.input and Path(arguments.output).suffix.lower() in RENDERS:
            preview_scene.light(scene)
            preview_scene.face(scene, plaque)
    if arguments.active is not None:
        districts.set_district(arguments.district, scene, active=arguments.active)
    return report


def run(arguments: Namespace) -> Report:
    if (arguments.wall or arguments.change) and not arguments.input:
        raise ScaenaError("--wall and --change name an object of a scene, so they need --input")
    if arguments.active is not None and not arguments.district:
        raise ScaenaError("--active needs --district")
    from ... import pipeline
    from ...scene.files.opening import new_scene
    from .. import scenes

    if arguments.input:
        return scenes.edit(arguments, lambda scene: _apply(scene, arguments))
    output_file(arguments.output, OUTPUTS)
    scene = new_scene()
    pipeline.fit(scene, options.shot(arguments, "plaque"))
    return scenes.write(scene, arguments, _apply(scene, arguments))
