"""Take a look, a lens, a light rig, a camera, distance fog or an effect out of a scene."""

from argparse import ArgumentParser, Namespace

from .. import options


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="look, lens, rig, camera, distance-fog, wind, or an effect's name")
    options.add_edit(parser, None)
    parser.add_argument(
        "--object",
        action="append",
        default=[],
        metavar="NAME",
        help="take the effect off this one only; may be repeated",
    )


def run(arguments: Namespace) -> object:
    from ..removals import remove

    return remove(arguments)
