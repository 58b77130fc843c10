"""Adds packs, takes them away, and says what they hold."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .. import presets
from ..core.errors import ScaenaError, blaming, unknown
from ..core.files import PathLike, as_path, output_file, whole
from ..core.report import Report
from ..nodes.surface.recipes import recipe
from ..presets import packs
from ..presets.packs import Pack
from ..presets.reading import read
from .catalog import describe_entry, reference, summary
from .lens.editing import lens_values

_NOT_REMOVABLE = {
    "installed": "it is the Python package {pack.package}, so uninstall that",
    "environment": f"{packs.VARIABLE} names it",
}


@dataclass(frozen=True)
class PackInfo:
    """`source` is installed, kept, environment or session. `entries` has names by kind, as `catalog` does."""

    name: str
    description: str
    folder: str
    source: str
    entries: dict[str, list[str]]
    problems: list[str]


def _entries(pack: Pack) -> dict[str, list[str]]:
    places = {kind: kind for kind in packs.CODE} | {kind: f"presets/{kind}" for kind in presets.KINDS}
    return {kind: list(pack.files[place]) for kind, place in places.items() if place in pack.files}


def _problems(pack: Pack) -> Iterator[str]:
    """Read all that a pack holds, as a user of it would."""
    if pack.problem:
        yield pack.problem
        return
    for kind, name in ((kind, name) for kind, names in _entries(pack).items() for name in names):
        try:
            describe_entry(kind, name)
            if kind == "lenses":
                lens_values(name, {})
        except ScaenaError as error:
            yield str(error).removeprefix(f"Pack {pack.name}: ")
    for material, path in pack.files.get(packs.VARIANTS, {}).items():
        try:
            with blaming(str(path)):
                for variant in read(path, "variants"):
                    recipe(material, {"variant": variant}, variant)
        except ScaenaError as error:
            yield str(error)


def _info(pack: Pack) -> PackInfo:
    entries, problems = {} if pack.problem else _entries(pack), list(dict.fromkeys(_problems(pack)))
    return PackInfo(pack.name, pack.description, str(pack.folder), pack.source, entries, problems)


@packs.cached
def _infos() -> tuple[PackInfo, ...]:
    return tuple(map(_info, packs.found()))


def list_packs() -> list[PackInfo]:
    """The packs that are installed or named, with what each adds and what is wrong with it."""
    return list(_infos())


def add_pack(folder: PathLike, keep: bool = False) -> Report:
    """Use the pack in a folder, which runs its code: in this process and its workers, or with `keep` from now on.

    A pack that is in use already is read again. One with any fault is refused.
    """
    path, before = as_path(folder).resolve(), packs.session.copy()
    if os.pathsep in str(path):
        raise ScaenaError(f"Cannot add {folder}: the path of a pack cannot hold {os.pathsep!r}")
    packs.session.append(path)
    packs.forget()
    try:
        info = _info(next(pack for pack in packs.found() if pack.folder == path))
        if info.problems:
            raise ScaenaError(f"Cannot add the pack {info.name}: {'; '.join(info.problems)}")
        if keep:
            packs.keep([*packs.kept(), path])
    except BaseException:
        packs.session[:] = before
        packs.forget()
        raise
    if keep:
        packs.forget()
    return Report(
        f"Added the pack {info.name}", [f"{kind}: {', '.join(names)}" for kind, names in info.entries.items()]
    )


def _named(name: PathLike) -> Pack:
    """By its folder first, since a pack that is left out may have the name of another."""
    by_folder = (pack for pack in packs.found() if pack.folder == as_path(name).resolve())
    by_name = (pack for pack in packs.found() if pack.name == name)
    if not (pack := next(by_folder, None) or next(by_name, None)):
        raise unknown("pack", str(name), (pack.name for pack in packs.found()))
    return pack


def remove_pack(name: PathLike) -> Report:
    """Stop using a pack that `add_pack` added, given its name or its folder. Its files and its work stay."""
    pack = _named(name)
    if pack.source in _NOT_REMOVABLE:
        raise ScaenaError(f"Cannot remove the pack {pack.name}: {_NOT_REMOVABLE[pack.source].format(pack=pack)}")
    if pack.source == "kept":
        packs.keep(folder for folder in packs.kept() if folder != pack.folder)
    packs.session[:] = [folder for folder in packs.session if folder != pack.folder]
    packs.forget()
    return Report(f"Removed the pack {pack.name}")


def write_reference(pack: PathLike, path: PathLike) -> Report:
    """Write a Markdown page with all the parameters of a pack's entries."""
    target, info = output_file(path, [".md"]), _info(_named(pack))
    if info.problems:
        raise ScaenaError(f"Pack {info.name}: {'; '.join(info.problems)}")
    parts = [f"# {info.name}", info.description]
    for kind, names in info.entries.items():
        parts.append(f"## {kind.title()}")
        for name in names:
            parts += [f"### {name}", summary(kind, name), *reference(kind, name)]
    with whole(target) as scratch:
        scratch.write_text("\n\n".join(filter(None, parts)) + "\n", encoding="utf-8", newline="\n")
    return Report(f"Wrote {path}", files=[str(Path(target))])
