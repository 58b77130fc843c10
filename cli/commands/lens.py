"""Give a scene a lens, in place of the one it has."""

from argparse import ArgumentParser, Namespace

from .. import options


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("lens", metavar="LENS", help="a name from 'scaena list', or a .toml file")
    options.add_edit(parser, "bloom=0.3")
    options.add_lut(parser)


def run(arguments: Namespace) -> object:
    from ...scene.lens.editing import set_lens
    from ..scenes import edit

    values = options.lens_values(arguments)
    return edit(arguments, lambda scene: set_lens(arguments.lens, scene=scene, **values))
