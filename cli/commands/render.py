"""Render a scene to a picture, a sequence or a movie, in a look if one is given."""

from argparse import ArgumentParser, Namespace

from ...core.files import input_file
from ...scene.files.formats import RENDERS, SCENES
from .. import options


def configure(parser: ArgumentParser) -> None:
    options.add_scene(parser)
    options.add_output(parser, "a .png, .jpg, .exr or .mp4 file; #### in a picture's name is the frame")
    options.add_render(parser)
    options.add_frames(parser)


def run(arguments: Namespace) -> object:
    from ..progress import make

    input_file(arguments.input, SCENES)
    return make(options.shot(arguments), arguments, RENDERS)
