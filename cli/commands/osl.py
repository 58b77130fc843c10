"""Write a material or an overlay as an OSL shader."""

from argparse import ArgumentParser, Namespace

from .. import options


def configure(parser: ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group(required=True)
    which.add_argument("material", nargs="?", metavar="MATERIAL", help="a material or an overlay from 'scaena list'")
    which.add_argument("--all", action="store_true", help="write every shader, and the header that they share")
    options.add_output(parser, "a .osl file, or with --all a folder")
    options.add_set(parser, "course_height=0.6")


def run(arguments: Namespace) -> object:
    from ...core.errors import ScaenaError
    from ...scene.materials.osl import write_library, write_osl

    if arguments.all and arguments.set:
        raise ScaenaError("--set needs one material, not --all")
    if arguments.all:
        return write_library(arguments.output)
    return write_osl(arguments.material, arguments.output, **options.keywords(arguments, "material", "path"))
