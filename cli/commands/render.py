"""Render a scene to a picture, a sequence or a movie, in a look if one is given."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from ...core.errors import ScaenaError
from ...core.files import input_file
from ...core.report import Report
from ...presets import MOST_VIEWS
from ...scene.files.formats import RENDERS, SCENES
from .. import options


def configure(parser: ArgumentParser) -> None:
    options.add_scene(parser)
    options.add_output(parser, "a .png, .jpg, .exr or .mp4 file; #### in a picture's name is the frame")
    options.add_render(parser)
    options.add_frames(parser)
    parser.add_argument(
        "--views",
        type=int,
        choices=range(1, MOST_VIEWS + 1),
        metavar="N",
        help=f"render up to {MOST_VIEWS} views that the look finds, as OUT-1, OUT-2...; --set camera.view=2 takes one",
    )


def run(arguments: Namespace) -> object:
    from ..progress import make

    input_file(arguments.input, SCENES)
    shot = options.shot(arguments)
    if not arguments.views:
        return make(shot, arguments, RENDERS)
    if not arguments.look or arguments.camera:
        raise ScaenaError("--views needs --look, which finds them, and cannot go with --camera")
    output, reports = Path(arguments.output), list[Report]()
    for view in range(1, arguments.views + 1):
        arguments.output = str(output.with_stem(f"{output.stem}-{view}"))
        reports.append(make(replace(shot, set=shot.set | {"camera.view": view}), arguments, RENDERS))
    warnings = dict.fromkeys(line for report in reports for line in report.warnings)
    return Report("\n".join(report.summary for report in reports), reports[0].notes, list(warnings))
