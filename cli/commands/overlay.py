"""Put an overlay, such as wet or moss, on a scene's materials, or take it off."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from ...core.errors import ScaenaError
from ...core.report import Report
from .. import options

if TYPE_CHECKING:
    from bpy.types import Scene


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("overlay", metavar="OVERLAY", help="a name from 'scaena list'")
    options.add_edit(parser, "puddles=0.6")
    parser.add_argument(
        "--material", action="append", default=[], metavar="NAME", help="may be repeated; all if left out"
    )
    parser.add_argument("--curve", metavar="NAME", help="for paint: the curve along which it is a road marking")
    parser.add_argument("--remove", action="store_true", help="take the overlay off")


def run(arguments: Namespace) -> object:
    from ...scene.materials.overlays import CURVE, materials_of, overlay_all, remove_overlay
    from ..scenes import edit, picked

    if arguments.remove and (arguments.set or arguments.curve):
        flag = "--set" if arguments.set else "--curve"
        raise ScaenaError(f"{flag} changes an overlay that goes on, so it cannot go with --remove")

    def change(scene: "Scene") -> Report:
        materials = picked("material", arguments.material, materials_of(scene.objects))
        if not arguments.remove:
            values: dict[str, object] = dict(arguments.set)
            if curve := arguments.curve or values.get(CURVE):
                (values[CURVE],) = picked("object", [str(curve)], list(scene.objects))
            return overlay_all(materials, arguments.overlay, values, scene.objects)
        for material in materials:
            remove_overlay(material, arguments.overlay)
        return Report(f"Took {arguments.overlay} off")

    return edit(arguments, change)
