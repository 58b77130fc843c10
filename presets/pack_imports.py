"""Runs a pack's Python, in which `scaena` means this package under whatever name it has.

As an extension it is `bl_ext.REPOSITORY.scaena`, and may neither edit `sys.path` nor put a module at the top level. So
a pack becomes a subpackage of this one, and its modules get an `__import__` of their own.
"""

import builtins
import sys
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import CodeType, ModuleType

from ..core.errors import ScaenaError, last_line
from . import packs
from .packs import Pack

_ROOT = __name__.rsplit(".", 2)[0]
_PREFIX = f"{_ROOT}._pack_"


class _Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        """No bytecode is kept: the folder is the user's, and two edits within a second would get the same."""
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": _import}
        super().exec_module(module)


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith(_PREFIX) else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path)
        return spec


@contextmanager
def _finding() -> Iterator[None]:
    sys.meta_path.insert(0, finder := _Finder())
    try:
        yield
    finally:
        sys.meta_path.remove(finder)


def _import(
    name: str,
    globals: Mapping[str, object] | None = None,
    locals: Mapping[str, object] | None = None,
    fromlist: Sequence[str] | None = (),
    level: int = 0,
) -> ModuleType:
    aliases = {"scaena": _ROOT} | {pack.package: _package(pack) for pack in packs.usable() if pack.package}
    alias = next((each for each in aliases if not level and f"{name}.".startswith(f"{each}.")), None)
    with _finding():
        if alias is None:
            return builtins.__import__(name, globals, locals, fromlist, level)
        module = builtins.__import__(aliases[alias] + name.removeprefix(alias), globals, locals, fromlist)
    return module if fromlist else sys.modules[aliases[alias]]


@packs.cached
def _package(pack: Pack) -> str:
    """The name of a fresh package for a pack's folder. An `__init__.py` in that folder is not run."""
    name = _PREFIX + pack.name.replace("-", "_")
    for stale in [each for each in sys.modules if f"{each}.".startswith(f"{name}.")]:
        del sys.modules[stale]
    invalidate_caches()
    spec = ModuleSpec(name, None, is_package=True)
    spec.submodule_search_locations = [str(pack.folder)]
    sys.modules[name] = module_from_spec(spec)
    return name


@contextmanager
def running(pack: Pack, path: Path) -> Iterator[ModuleType]:
    """Import one of a pack's files. Whatever goes wrong, in the block too, is a ScaenaError that says where."""
    try:
        with _finding():
            module = import_module(".".join([_package(pack), *path.relative_to(pack.folder).with_suffix("").parts]))
        yield module
    except (Exception, SystemExit) as error:
        lines = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
        lines += [(error.filename or "", error.lineno)] if isinstance(error, SyntaxError) else []
        inside = [f"{name}, line {line}" for name, line in lines if Path(name).is_relative_to(pack.folder)]
        cause = error.msg if isinstance(error, SyntaxError) else last_line(error)
        cause = cause if isinstance(error, ScaenaError) else f"{type(error).__name__}: {cause}"
        raise ScaenaError(f"Pack {pack.name}: {inside[-1] if inside else path}: {cause}") from error
