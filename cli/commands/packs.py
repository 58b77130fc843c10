"""List the packs, add or remove one for good, or write the reference page of one."""

from argparse import ArgumentParser, Namespace

from ...core.errors import ScaenaError


def configure(parser: ArgumentParser) -> None:
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--add", metavar="FOLDER", help="use this pack from now on; its code will run")
    action.add_argument("--remove", metavar="NAME", help="stop using a pack that was added")
    action.add_argument("--reference", metavar="NAME", help="write the parameters of this pack's entries to OUT")
    parser.add_argument("-o", "--output", metavar="OUT", help="with --reference, a .md file")


def run(arguments: Namespace) -> object:
    from ...scene.packs import add_pack, list_packs, remove_pack, write_reference

    if (arguments.reference is None) != (arguments.output is None):
        raise ScaenaError("--reference and -o go together")
    if arguments.add is not None:
        return add_pack(arguments.add, keep=True)
    if arguments.remove is not None:
        return remove_pack(arguments.remove)
    if arguments.reference is not None:
        return write_reference(arguments.reference, arguments.output)
    lines = []
    for pack in list_packs():
        lines.append(f"{pack.name} ({pack.source}: {pack.folder}) {pack.description}".rstrip())
        lines += [f"  {kind}: {', '.join(names)}" for kind, names in pack.entries.items()]
        lines += [f"  Problem: {problem}" for problem in pack.problems]
    return "\n".join(lines) or "There are no packs"
