"""Apply a lens to an image or a sequence, or save its grade as a .cube file."""

import argparse
from pathlib import Path

from ...core.errors import ScaenaError
from ...core.report import Report
from .. import options


def configure(parser: argparse.ArgumentParser) -> None:
    sources = "a .png, .jpg, .tif, .webp, .exr or .hdr file, or a sequence such as shot_####.exr; none for a .cube"
    parser.add_argument("image", nargs="?", metavar="IMAGE", help=sources)
    options.add_output(parser, "an image, a sequence or a .cube file")
    parser.add_argument("--lens", default="neutral", help="a lens's name, or a .toml file (neutral)")
    options.add_lut(parser)
    options.add_set(parser, "bloom=0.3")
    parser.add_argument("--view", help="the view transform (AgX for .exr and .hdr, else Standard)")
    parser.add_argument("--view-look", default="None", metavar="NAME", help="its look, such as 'AgX - Punchy'")
    parser.add_argument("--exposure", type=float, default=0.0, metavar="STOPS", help="exposure ahead of the lens (0)")
    parser.add_argument(
        "--cube-size", type=int, default=33, metavar="N", help="entries along a saved table's axes (33)"
    )
    options.add_overwrite(parser)


def run(arguments: argparse.Namespace) -> Report:
    from ...scene.grading.grade import grade_image, save_cube

    values = options.lens_values(arguments)
    if arguments.image is None:
        if Path(arguments.output).suffix.lower() != ".cube":
            raise ScaenaError("Name the IMAGE to grade. Only a .cube file is written without one")
        return save_cube(arguments.output, arguments.lens, size=arguments.cube_size, **values)
    return grade_image(
        arguments.image,
        arguments.output,
        arguments.lens,
        view=arguments.view,
        look=arguments.view_look,
        exposure=arguments.exposure,
        overwrite_input=arguments.overwrite_input,
        **values,
    )
