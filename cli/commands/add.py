"""Add an effect, a light rig, a camera or distance fog to a scene."""

from argparse import ArgumentParser, Namespace

from .. import options


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "name",
        metavar="NAME",
        help="an effect or a rig from 'scaena list', distance-fog, wind, isometric-camera or limited-camera",
    )
    options.add_edit(parser, "opacity=0.5")
    for name in ("location", "rotation", "scale"):
        parser.add_argument(
            f"--{name}", metavar="X,Y,Z", help=f"the effect's {name}" + ", in degrees" * (name == "rotation")
        )
    parser.add_argument(
        "--fit", action="append", metavar="OBJECT", help="fit the effect to this object; may be repeated"
    )
    parser.add_argument(
        "--on", action="append", metavar="OBJECT", help="put the effect on this object; may be repeated"
    )
    parser.add_argument(
        "--facade",
        action="append",
        metavar="USE=FACES",
        help="say that faces of the --on objects are blank, a shop or the door, such as door=2; may be repeated",
    )


def run(arguments: Namespace) -> object:
    from ..additions import add

    return add(arguments)
