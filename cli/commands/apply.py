"""Dress a scene in a look, and save it as a .blend."""

from argparse import ArgumentParser, Namespace

from .. import options


def configure(parser: ArgumentParser) -> None:
    options.add_scene(parser, look_required=True)
    options.add_output(parser, "a .blend file")
    options.add_overwrite(parser)


def run(arguments: Namespace) -> object:
    from ..scenes import convert

    return convert(arguments, (".blend",))
