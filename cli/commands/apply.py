"""Dress a scene in a look, and save it as a .blend."""

from argparse import ArgumentParser, Namespace

from ...core.files import output_file, protect_input, watching_inputs
from .. import options


def configure(parser: ArgumentParser) -> None:
    options.add_scene(parser, look_required=True)
    options.add_output(parser, "a .blend file")
    parser.add_argument(
        "--save-look", metavar="FILE", help="also write the look, with all its changes, to a .toml file"
    )
    options.add_overwrite(parser)


def run(arguments: Namespace) -> object:
    from ... import pipeline
    from ...scene.looks import save_look
    from ..scenes import edit

    with watching_inputs() as presets:
        pipeline.check(shot := options.shot(arguments))
    if arguments.save_look:
        target = output_file(arguments.save_look, [".toml"])
        for preset in () if arguments.overwrite_input else presets:
            protect_input(preset, target)
    report = edit(arguments, lambda scene: pipeline.dress(scene, shot), (".blend",))
    if arguments.save_look:
        report.notes.append(save_look(arguments.save_look).summary)
    return report
