"""Give objects a blend of materials, or change the layers of a blend."""

from argparse import ArgumentParser, Namespace

from .. import options


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "materials",
        nargs="+",
        metavar="MATERIAL",
        help="from the base up: names from 'scaena list' or of the scene's materials. A blend as the first is changed",
    )
    options.add_edit(parser, "angle=40, or 1.width=2 for one layer")
    parser.add_argument(
        "--by",
        action="append",
        default=[],
        metavar="RULE",
        help="slope (the default), height, altitude, paint, or the name of a curve; once, or once for each new layer",
    )
    parser.add_argument("--remove", action="append", type=int, default=[], metavar="N", help="take out layer N")
    parser.add_argument(
        "--object", action="append", default=[], metavar="NAME", help="may be repeated; all meshes if left out"
    )


def run(arguments: Namespace) -> object:
    from ..blending import blend
    from ..scenes import edit

    return edit(arguments, lambda scene: blend(scene, arguments))
