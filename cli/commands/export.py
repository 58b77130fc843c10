"""Bake a scene's materials and export it as glTF, in a look if one is given."""

from argparse import ArgumentParser, Namespace

from ...export.api import OPTIONS, check_options, export_gltf
from .. import options


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "IN can also be the name of a demo."
    options.add_scene(parser)
    options.add_output(parser, "a .glb file")
    for name, option in OPTIONS.items():
        flag, words = "--" + name.replace("_", "-"), option.description[0].lower() + option.description[1:]
        if name == "ignore_problems":
            continue  # Every command that reads a scene has it.
        if option.kind == "switch":
            parser.add_argument(flag, action="store_true", help=words)
        elif option.kind == "choice":
            parser.add_argument(flag, type=str.lower, choices=option.choices, help=f"{words} ({option.default})")
        elif option.kind == "integer":
            parser.add_argument(flag, type=int, metavar="N", help=f"{words} ({option.default})")
        else:
            parser.add_argument(flag, metavar="RANGE", help=words)
    options.add_overwrite(parser)


def run(arguments: Namespace) -> object:
    import os
    from dataclasses import replace

    from ... import pipeline
    from ...core.files import output_file, protect_input
    from ..console import rewritten, terminal

    given = check_options({name: value for name in OPTIONS if (value := getattr(arguments, name)) is not None})
    target = output_file(arguments.output, (".glb",))
    if not arguments.overwrite_input:
        protect_input(arguments.input, target)
    scene, before = pipeline.load(replace(options.shot(arguments), samples=None), arguments.ignore_problems)

    def show(line: str) -> None:
        if (stream := terminal()) is not None:
            os.write(stream, rewritten("".join(c for c in line if c.isprintable())).encode())

    try:
        report = export_gltf(
            arguments.output, scene=scene, progress=lambda s: show(f"[{s.done:.0%}] {s.doing}"), **given
        )
    finally:
        show("")
    return pipeline.joined(before, report)
