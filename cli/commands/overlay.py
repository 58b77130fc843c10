"""Put an overlay, such as wet or moss, on a scene's materials, or take it off."""

from argparse import ArgumentParser, Namespace
from typing import Any

from ...core.errors import ScaenaError
from ...core.report import Report
from .. import options


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("overlay", metavar="OVERLAY", help="a name from 'scaena list'")
    options.add_edit(parser, "puddles=0.6")
    parser.add_argument(
        "--material", action="append", default=[], metavar="NAME", help="may be repeated; all if left out"
    )
    parser.add_argument("--remove", action="store_true", help="take the overlay off")


def run(arguments: Namespace) -> object:
    from ...scene.materials.overlays import materials_of, overlay_all, remove_overlay
    from ..scenes import edit, picked

    if arguments.remove and arguments.set:
        raise ScaenaError("--set changes an overlay that goes on, so it cannot go with --remove")

    def change(scene: Any) -> Report:
        materials = picked("material", arguments.material, materials_of(scene.objects))
        if not arguments.remove:
            return overlay_all(materials, arguments.overlay, dict(arguments.set), scene.objects)
        for material in materials:
            remove_overlay(material, arguments.overlay)
        return Report(f"Took {arguments.overlay} off")

    return edit(arguments, change)
