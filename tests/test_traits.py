"""What code must know about an entry is a trait that the entry declares, so a new entry needs no edit elsewhere."""

import ast
from pathlib import Path

import pytest

import scaena
from scaena import presets
from scaena.nodes.effects.definitions import all_effects
from scaena.nodes.surface.definitions import find_material, find_overlay, material_names, overlay_names

ROOT = Path(__file__).resolve().parents[1]
SEARCHED = ("batch", "cli", "core", "export", "nodes", "operators", "scene", "ui")
HOUSE_WORDS = {"prop"}  # A kind of piece in a style, which has the name of an effect.
LOOKUPS = ("get", "pop", "startswith", "endswith", "find_effect", "find_material", "find_overlay")


def entries():
    return [*map(find_material, material_names()), *map(find_overlay, overlay_names()), *all_effects().values()]


def name_tests(source, names):
    """The numbers of the lines that compare something with one of `names`, or look something up by one."""
    tree = ast.parse(source)
    constants = {
        target.id: line.value
        for line in tree.body
        if isinstance(line, ast.Assign | ast.AnnAssign)
        for target in getattr(line, "targets", None) or [line.target]
        if isinstance(target, ast.Name)
    }

    def spelled(part):
        part = constants.get(part.id) if isinstance(part, ast.Name) else part
        items = part.keys if isinstance(part, ast.Dict) else getattr(part, "elts", [part])
        return {item.value for item in items if isinstance(item, ast.Constant)}

    for each in ast.walk(tree):
        match each:
            case ast.Compare(left, _, others):
                parts = [left, *others]
            case ast.Call(ast.Attribute(owner, called), [key, *_]) if called in LOOKUPS:
                parts = [owner, key]
            case ast.Call(ast.Name(called), [key, *_]) if called in LOOKUPS:
                parts = [key]
            case ast.Subscript(owner, key):
                parts = [owner, key]
            case ast.MatchValue(value):
                parts = [value]
            case _:
                continue
        found = set().union(*map(spelled, parts))
        # A few roles share their names with entries, and code may ask which role a face has.
        is_about_roles = any(ast.unparse(part).endswith(("role", ".glows")) for part in parts)
        is_about_roles |= found <= set(presets.ROLES) and not found <= names
        if (found & names) - set(presets.ROLES if is_about_roles else ()):
            yield each.lineno


@pytest.mark.quick
def test_no_code_tests_the_name_of_an_entry():
    catalog = scaena.catalog()
    names = {name for kind in ("materials", "overlays", "effects", "looks") for name in catalog[kind]}
    names |= {effect.section for effect in all_effects().values()}
    own = {Path(entry.function.__code__.co_filename).resolve() for entry in entries()}
    paths = {ROOT / "pipeline.py", *(path for folder in SEARCHED for path in (ROOT / folder).rglob("*.py"))} - own
    found = [
        f"{path}:{line}"
        for path in sorted(paths)
        for line in name_tests(path.read_bytes(), names - HOUSE_WORDS if "houses" in path.parts else names)
    ]
    assert not found


@pytest.mark.parametrize(
    "source",
    [
        "effect.name == 'moss'",
        "name in ('window', 'neon')",
        "'moss' in recipe.overlays",
        "recipe.overlays.get('moss')",
        "recipe.overlays['moss']",
        "find_overlay('moss')",
        "FOLDED = ('moss', 'other')\nname in FOLDED",
        "TABLE = {'moss': 1}\nTABLE.get(name)",
        "match name:\n    case 'moss': pass",
    ],
)
def test_each_way_of_testing_a_name_is_found(source):
    assert list(name_tests(source, {"moss", "neon", "window"}))


@pytest.mark.quick
def test_traits_name_parameters_and_master_sliders_that_exist():
    for entry in entries():
        traits = ("masters", "local_lengths", "size_factors", "bevel", "rises", "life_size_only")
        named = {name for trait in traits for name in getattr(entry, trait, None) or ()}
        assert named <= entry.parameters.keys(), entry.name
        assert set(entry.masters.values()) <= set(presets.MASTERS), entry.name
