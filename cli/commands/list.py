"""Show the catalog, or the parameters of one entry."""

import json
from argparse import ArgumentParser, Namespace
from typing import Any


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="a material, overlay, effect, lens or look")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(arguments: Namespace) -> object:
    from ...scene.catalog import catalog, describe
    from ...scene.packs import list_packs

    if arguments.json:
        return json.dumps(describe(arguments.name) if arguments.name else catalog(), indent=2)
    if arguments.name:
        return "\n\n".join(map(_entry, describe(arguments.name)))
    lines = [f"{kind}: {', '.join(names)}" for kind, names in catalog().items() if names]
    return "\n".join(lines + [f"Warning: pack {pack.name}: {each}" for pack in list_packs() for each in pack.problems])


def _entry(entry: dict[str, Any]) -> str:
    origin = f", from the pack {entry['pack']}" if "pack" in entry else ""
    lines = [f"{entry['name']} ({entry['kind']}{origin}) {entry['description']}".rstrip()]
    if entry.get("variants"):
        lines.append(f"  variants: {', '.join(entry['variants'])}")
    width = max(map(len, entry["parameters"]), default=0)
    for name, row in entry["parameters"].items():
        lines.append(f"  {name:{width}}  {json.dumps(row['default']):10} {row['description']} ({row['allowed']})")
    return "\n".join(lines)
