"""What `scaena blend` does. Importing this imports bpy."""

from argparse import Namespace
from collections import defaultdict

from bpy.types import Material, Scene

from ..core.errors import ScaenaError
from ..core.report import Report
from ..nodes.targets.blender.blends import is_blend, layers_of
from ..pipeline import joined
from ..scene.materials import blends
from ..scene.materials.assigning import assign_material
from ..scene.materials.naming import material_named
from .scenes import picked

type Table = dict[str, object]


def _tables(scene: Scene, arguments: Namespace, first_new: int, count: int) -> dict[int, Table]:
    """The values for each layer. A key without a layer's number is for all the new layers above the base."""
    new, tables = range(first_new, count), defaultdict[int, Table](dict)
    if len(arguments.by) not in (0, 1, len(new)) or (arguments.by and not new):
        raise ScaenaError(f"--by is for the new layers, of which there are {len(new)}; --set N.by=RULE changes one")
    for index, by in zip(new, arguments.by * len(new), strict=False):
        tables[index]["by"] = by
    for key, value in sorted(arguments.set, key=lambda pair: pair[0][:1].isdigit()):
        number, _, name = key.partition(".")
        if not (number.isdecimal() and len(number) < 3 and int(number) < count) and (number.isdecimal() or not new):
            raise ScaenaError(f"--set {key} must start with the number of a layer, from 0 to {count - 1}")
        for index in [int(number)] if number.isdecimal() else new:
            tables[index][name if number.isdecimal() else key] = value
    for table in (table for table in tables.values() if "by" in table):
        table["by"] = blends.rule_named(str(table["by"]), scene)
    return tables


def blend(scene: Scene, arguments: Namespace) -> Report:
    base, *uppers = map(material_named, arguments.materials)
    if isinstance(base, Material) and is_blend(base):
        return _change(scene, base, uppers, arguments)
    if not uppers or arguments.remove:
        raise ScaenaError(f"{arguments.materials[0]!r} is not a blend: name at least two materials, without --remove")
    objects = picked("object", arguments.object, [ob for ob in scene.objects if ob.type == "MESH"])
    tables, report = _tables(scene, arguments, 1, len(uppers) + 1), Report()
    made = blends.layered(base, tables[0], [(each, tables[i]) for i, each in enumerate(uppers, 1)], report)
    assign_material(made, objects)
    report.summary = f"Gave {made.name!r} to {len(objects)} objects"
    return report


def _change(scene: Scene, base: Material, uppers: list[blends.Source], arguments: Namespace) -> Report:
    """Numbers count the layers as they were, and then the new ones."""
    count, report = len(layers_of(base)), Report()
    tables = _tables(scene, arguments, count, count + len(uppers))
    for index in (index for index in range(count) if tables[index]):
        source = tables[index].pop(blends.OWN, None)
        report = joined(
            report, blends.changing(base, index, material_named(str(source)) if source else None, tables[index])
        )
    for layer in {blends.layer_at(base, index).node.name for index in arguments.remove}:
        blends.remove_layer(base, [each.node.name for each in layers_of(base)].index(layer))
    for index, upper in enumerate(uppers, count):
        report = joined(report, blends.adding(base, upper, tables[index]))
    if arguments.object:
        assign_material(base, picked("object", arguments.object, list(scene.objects)))
    return Report(f"{base.name!r} has {len(layers_of(base))} layers", warnings=report.warnings)
