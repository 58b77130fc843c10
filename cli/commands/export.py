"""Bake a scene's materials and export it as glTF, in a look if one is given."""

from argparse import ArgumentParser, Namespace

from .. import options


def configure(parser: ArgumentParser) -> None:
    options.add_scene(parser)
    options.add_output(parser, "a .glb file")
    options.add_export(parser)
    parser.add_argument("--samples", type=int, metavar="N", help="samples for each texel (4)")
    options.add_overwrite(parser)


def run(arguments: Namespace) -> object:
    from ..scenes import convert

    return convert(arguments, (".glb",))
