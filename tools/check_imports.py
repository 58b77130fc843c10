"""Fail if a module imports from a layer above its own, by an absolute name, or bpy where there must be none."""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

LAYERS = [
    "cli",
    "ui",
    "operators",
    "batch",
    "pipeline",
    "demos",
    "export",
    "scene",
    "nodes",
    "shaders_osl",
    "presets",
    "core",
]
WITHOUT_BPY = {"presets", "core"}


def imported(path: Path) -> Iterator[tuple[int, list[str], bool]]:
    """Each import of a file: its line, the parts of its name, and whether it is relative."""
    for statement in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(statement, ast.Import):
            yield from ((statement.lineno, alias.name.split("."), False) for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom):
            package = list(path.parts[: -statement.level]) if statement.level else []
            module = statement.module.split(".") if statement.module else []
            yield from ((statement.lineno, [*package, *module, a.name], statement.level > 0) for a in statement.names)


def faults(root: Path) -> Iterator[str]:
    for rank, layer in enumerate(LAYERS):
        for path in sorted((root / layer).rglob("*.py")):
            for line, parts, relative in imported(path):
                top = parts[len(root.parts)] if relative else parts[0]
                where = f"{path.relative_to(root)}:{line}"
                if relative and top not in LAYERS[rank:]:
                    yield f"{where}: {layer} must not import {top}"
                elif not relative and top == "scaena":
                    yield f"{where}: an extension imports itself relatively"
                elif top in ("bpy", "mathutils", "bmesh") and layer in WITHOUT_BPY:
                    yield f"{where}: {layer} must not import {top}"


if __name__ == "__main__":
    found = list(faults(Path(__file__).resolve().parents[1]))
    print("\n".join(found) or "Imports point down.")
    sys.exit(bool(found))
