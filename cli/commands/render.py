"""Render a scene, in a look if one is given."""

from argparse import ArgumentParser, Namespace

from .. import options


def configure(parser: ArgumentParser) -> None:
    options.add_scene(parser)
    options.add_output(parser, "a .png, .jpg or .exr file")
    options.add_render(parser)


def run(arguments: Namespace) -> object:
    from ..scenes import PICTURES, convert

    return convert(arguments, PICTURES)
