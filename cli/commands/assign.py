"""Give objects a material from the catalog."""

from argparse import ArgumentParser, Namespace
from typing import Any

from ...core.report import Report
from .. import options


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("material", metavar="MATERIAL", help="a name from 'scaena list'")
    options.add_edit(parser, "variant=ruined")
    options.add_objects(parser)
    parser.add_argument("--osl", action="store_true", help="have Cycles render it as OSL")


def run(arguments: Namespace) -> object:
    from ...nodes.surface.recipes import recipe
    from ...nodes.targets.blender.assembly import assemble
    from ...scene.materials.assigning import assign_material
    from ...scene.materials.osl import use_osl
    from ..scenes import edit, picked

    wanted = recipe(arguments.material, dict(arguments.set))

    def assign(scene: Any) -> Report:
        objects = picked("object", arguments.object, [ob for ob in scene.objects if ob.type == "MESH"])
        assign_material(material := assemble(wanted), objects)
        warnings = use_osl(material, scene=scene).warnings if arguments.osl else []
        return Report(f"Gave {arguments.material} to {len(objects)} objects", warnings=warnings)

    return edit(arguments, assign)
