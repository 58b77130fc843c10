"""Build a showcase scene, and render, save or export it."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from ... import demos
from ...core import discovery
from ...scene.files.formats import OUTPUTS
from .. import options


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help=", ".join(discovery.names(demos.__name__)))
    parser.add_argument("-o", "--output", metavar="OUT", help=".png, .jpg, .exr, .mp4, .blend or .glb (NAME.png)")
    parser.add_argument("--blockout", action="store_true", help="the grey scene that the demo starts from")
    options.add_set(parser, "sun.elevation=20")
    options.add_render(parser)
    options.add_frames(parser)
    options.add_export(parser)
    options.add_permissions(parser)


def run(arguments: Namespace) -> object:
    from ..progress import make

    discovery.check(demos.__name__, arguments.name, "demo")
    arguments.output = arguments.output or f"{arguments.name}.png"
    return make(replace(options.shot(arguments, arguments.name), blockout=arguments.blockout), arguments, OUTPUTS)
