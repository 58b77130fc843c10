"""Give objects a material made of scanned PBR maps."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from ...core.report import Report
from .. import options

if TYPE_CHECKING:
    from bpy.types import Scene


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("scan", metavar="FOLDER", help="maps named as Poly Haven or ambientCG do; or one of them")
    options.add_edit(parser, "size=1.8")
    options.add_objects(parser)


def run(arguments: Namespace) -> object:
    from ...scene.materials.assigning import assign_material
    from ...scene.materials.scans.files import find_maps
    from ...scene.materials.scans.loading import scanned
    from ..scenes import edit, picked

    find_maps(arguments.scan)  # A wrong folder should not wait for a large file to open.

    def assign(scene: "Scene") -> Report:
        objects = picked("object", arguments.object, [ob for ob in scene.objects if ob.type == "MESH"])
        material, report = scanned(arguments.scan, dict(arguments.set))
        assign_material(material, objects)
        report.summary += f", and gave it to {len(objects)} objects"
        return report

    return edit(arguments, assign)
