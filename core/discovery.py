"""Finds the modules of a package, so that a new material, command or panel is one new file."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

from .errors import unknown


@cache
def _listed(package: str) -> tuple[str, ...]:
    found = iter_modules(import_module(package).__path__)
    return tuple(sorted(module.name.replace("_", "-") for module in found if not module.name.startswith("_")))


def names(package: str) -> list[str]:
    """The kebab-case names of a package's public modules, without importing them."""
    return list(_listed(package))


def check(package: str, name: str, kind: str) -> None:
    if name not in (choices := names(package)):
        raise unknown(kind, name, choices)


def module(package: str, name: str, kind: str) -> ModuleType:
    check(package, name, kind)
    return import_module(f"{package}.{name.replace('-', '_')}")


def modules(package: str) -> list[ModuleType]:
    return [module(package, name, "module") for name in names(package)]
