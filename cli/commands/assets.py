"""Write the materials and effects as a library for Blender's Asset Browser."""

from argparse import ArgumentParser, Namespace

from .. import options


def configure(parser: ArgumentParser) -> None:
    options.add_output(parser, "a folder")


def run(arguments: Namespace) -> object:
    from ...scene.asset_library import build_asset_library

    return build_asset_library(arguments.output)
