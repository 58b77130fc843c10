"""Build a showcase scene, and render, save or export it."""

from argparse import ArgumentParser, Namespace

from ... import demos
from ...core import discovery
from ...core.files import output_file
from .. import options


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help=", ".join(discovery.names(demos.__name__)))
    parser.add_argument("-o", "--output", metavar="OUT", help="a .png, .jpg, .exr, .blend or .glb file (NAME.png)")
    options.add_set(parser, "sun.elevation=20")
    options.add_render(parser)
    options.add_export(parser)


def run(arguments: Namespace) -> object:
    from ...scene.files import new_scene
    from ..scenes import OUTPUTS, fit, write

    demo = discovery.module(demos.__name__, arguments.name, "demo")
    arguments.output = arguments.output or f"{arguments.name}.png"
    output_file(arguments.output, OUTPUTS)
    scene = new_scene()
    fit(scene, arguments)
    return write(scene, arguments, demo.build(scene, **dict(arguments.set)))
