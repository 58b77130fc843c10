"""Fail on an import from a layer above, by an absolute name, in a circle, or of bpy where there must be none.

A demo may import only public names.
"""

import ast
import sys
from collections.abc import Collection, Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

# From the top down. A module belongs to the longest of these names that its own starts with.
LAYERS = """
    cli ui operators batch pipeline demos authoring export
    scene.packs scene.catalog scene.asset_library scene.looks scene.plaques scene.grading scene.render
    scene.files scene.lens scene.lighting scene.materials scene.effects scene.roles scene
    nodes.effects nodes.targets.osl nodes.targets.glsl nodes.targets.blender nodes.targets nodes.lens
    nodes.materials nodes.overlays nodes.patterns nodes.surface nodes.graph nodes shaders_osl presets core
""".split()  # noqa: SIM905
WITHOUT_BPY = {"nodes.targets.glsl", *LAYERS[LAYERS.index("nodes.targets") :]}


def layer_of(parts: list[str]) -> str | None:
    return max((layer for layer in LAYERS if parts[: layer.count(".") + 1] == layer.split(".")), key=len, default=None)


def imported(path: Path, root: Path) -> Iterator[tuple[int, list[str], bool]]:
    """Each import of a file: its line, the parts of its name, and whether it is relative."""
    for statement in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(statement, ast.Import):
            yield from ((statement.lineno, alias.name.split("."), False) for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom):
            package = list(path.relative_to(root).parts[: -statement.level]) if statement.level else []
            module = statement.module.split(".") if statement.module else []
            yield from ((statement.lineno, [*package, *module, a.name], statement.level > 0) for a in statement.names)


def modules(root: Path) -> dict[tuple[str, ...], Path]:
    """The file of each module in the layers, by the parts of the module's name."""
    tops = dict.fromkeys(layer.partition(".")[0] for layer in LAYERS)
    paths = (path for top in tops for path in sorted([*(root / top).rglob("*.py"), *root.glob(f"{top}.py")]))
    return {(p.parent if p.stem == "__init__" else p.with_suffix("")).relative_to(root).parts: p for p in paths}


def circles(root: Path) -> Iterator[str]:
    """An import inside a function counts too, since it only hides a circle from Python."""
    files = modules(root)
    uses: dict[tuple[str, ...], list[tuple[str, ...]]] = {}
    for name, path in files.items():
        wanted = (tuple(parts) for _, parts, relative in imported(path, root) if relative)
        uses[name] = sorted({parts if parts in files else parts[:-1] for parts in wanted})
    while True:
        try:
            TopologicalSorter(uses).prepare()
        except CycleError as error:
            circle = error.args[1][::-1]
            uses[circle[0]].remove(circle[1])
            yield "These modules import each other: " + " -> ".join(".".join(name) for name in circle)
        else:
            return


def _literal(path: Path, name: str) -> Collection[str]:
    """The list or the table that a module assigns to a name."""
    body = ast.parse(path.read_bytes()).body if path.is_file() else []
    found = (each.value for each in body if isinstance(each, ast.Assign) and ast.unparse(each.targets[0]) == name)
    return next(map(ast.literal_eval, found), ())


def is_public(parts: list[str], root: Path) -> bool:
    """Whether a demo may import this: its own modules, a name of the package, or one that `authoring` lists."""
    *module, name = parts
    if not module:
        return name in ("ScaenaError", "ScaenaWarning", *_literal(root / "__init__.py", "_HOMES"))
    if module[0] == "authoring":
        return name in _literal(root / "authoring" / f"{[*module, '__init__'][1]}.py", "__all__")
    return module[0] == "demos"


def faults(root: Path) -> Iterator[str]:
    for name, path in modules(root).items():
        layer = layer_of(list(name)) or name[0]
        for line, parts, relative in imported(path, root):
            where = f"{path.relative_to(root)}:{line}"
            if relative and layer == "demos":
                if not is_public(parts, root):
                    yield f"{where}: a demo must use only public names, and {'.'.join(parts)} is none"
            elif relative and (used := layer_of(parts) or parts[0]) not in LAYERS[LAYERS.index(layer) :]:
                yield f"{where}: {layer} must not import {used}"
            elif not relative and parts[0] == "scaena":
                yield f"{where}: an extension imports itself relatively"
            elif parts[0] in ("bpy", "mathutils", "bmesh") and layer in WITHOUT_BPY:
                yield f"{where}: {layer} must not import {parts[0]}"


if __name__ == "__main__":
    package = Path(__file__).resolve().parents[1]
    found = [*faults(package), *circles(package)]
    print("\n".join(found) or "Imports point down.")
    sys.exit(bool(found))
