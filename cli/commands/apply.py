"""Dress a scene in a look, and save it as a .blend."""

from argparse import ArgumentParser, Namespace
from typing import Any

from ...core.files import output_file
from ...core.report import Report
from .. import options


def configure(parser: ArgumentParser) -> None:
    options.add_scene(parser, look_required=True)
    options.add_output(parser, "a .blend file")
    parser.add_argument(
        "--save-look", metavar="FILE", help="also write the look, with all its changes, to a .toml file"
    )
    options.add_overwrite(parser)


def run(arguments: Namespace) -> object:
    from ...batch import steps
    from ...scene.looks import save_look
    from ..scenes import edit

    steps.check(shot := options.shot(arguments))
    if arguments.save_look:
        output_file(arguments.save_look, [".toml"])

    def dress(scene: Any) -> Report:
        report = steps.dress(scene, shot)
        if arguments.save_look:
            report.notes.append(save_look(arguments.save_look, scene).summary)
        return report

    return edit(arguments, dress, (".blend",))
