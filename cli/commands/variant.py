"""Save a material's values under a name, or list or delete the variants that you have saved."""

from argparse import ArgumentParser, Namespace

from ...core.errors import ScaenaError
from .. import options


def configure(parser: ArgumentParser) -> None:
    about = "a material from 'scaena list', or with --from a material of that file"
    parser.add_argument("material", nargs="?", metavar="MATERIAL", help=about)
    parser.add_argument("name", nargs="?", metavar="NAME", help="the variant; without it, they are listed")
    parser.add_argument("--from", dest="input", metavar="IN", help=options.SCENES)
    options.add_set(parser, "course_height=0.6")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--replace", action="store_true", help="replace your variant of that name")
    action.add_argument("--delete", action="store_true", help="delete your variant of that name")


def run(arguments: Namespace) -> object:
    import bpy

    from ...presets.saved_variants import folder
    from ...scene.files.opening import open_scene
    from ...scene.materials.variants import delete_variant, list_variants, save_variant
    from ..scenes import picked

    material, is_saving = arguments.material, arguments.input or arguments.set or arguments.replace
    if arguments.name is None:
        if is_saving or arguments.delete:
            raise ScaenaError("Give a material and the variant's name")
        lines = [f"{key}: {', '.join(names)}" for key, names in list_variants().items() if material in (None, key)]
        return "\n".join(lines) or f"There are none in {folder()}"
    if arguments.delete:
        if is_saving:
            raise ScaenaError("--set and --from are for saving a variant, so they cannot go with --delete")
        return delete_variant(material, arguments.name)
    if arguments.input:
        open_scene(arguments.input)
        [material] = picked("material", [material], list(bpy.data.materials))
    values = options.keywords(arguments, "material", "name", "replace")
    return save_variant(material, arguments.name, arguments.replace, **values)
