"""Finds the packs that the user has installed or named, and the files in them. Nothing here runs a pack's code.

No scene, look or jobs file is ever asked where a pack is.
"""

import os
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Literal, cast

from ..core import errors
from ..core.errors import ScaenaError, ScaenaWarning
from ..core.files import as_path, output_file, whole
from ..core.home import user_folder
from . import writing
from .reading import FORMAT, read

MANIFEST, ENTRY_POINTS, VARIABLE = "pack.toml", "scaena.packs", "SCAENA_PACKS"
NAME = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
MOST_FILES = 10_000
# The folders of a pack that hold code, each with where Scaena's own entries of that kind are.
CODE = {"materials": "nodes/materials/*.py", "overlays": "nodes/overlays/*.py", "effects": "nodes/effects/*/*.py"}
VARIANTS = "presets/materials"  # Each file here adds to the variants of the material that it is named after.
# Patches, measuring modifiers and the commands' own words go by these names.
_RESERVED = ("glow", "retouch", "distance-fog", "shared", "osl", "survey", "shore", "wrap", "look", "lens", "rig")
# Shaders list these two kinds together.
_SHARED: dict[str, str] = dict.fromkeys(("materials", "overlays"), "materials and overlays")
_ROOT = Path(__file__).parents[1]

type Source = Literal["installed", "kept", "environment", "session"]
type Files = dict[str, dict[str, Path]]  # By folder, such as "presets/looks", and then by name.


@dataclass(frozen=True, eq=False)
class Pack:
    """One that has a `problem` adds nothing. An installed one is the Python `package` of that name."""

    name: str
    folder: Path
    source: Source
    description: str = ""
    package: str = ""
    problem: str = ""
    files: Files = field(default_factory=dict, repr=False)


session: list[Path] = []  # The folders that were named for this process alone.
_clearers: list[Callable[[], None]] = []


def cached[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    """As `functools.cache`, until the packs change."""
    remembering = cache(function)
    _clearers.append(remembering.cache_clear)
    return cast("Callable[P, R]", remembering)


def forget() -> None:
    """Have the packs found, and their code read, anew."""
    for clear in _clearers:
        clear()


def _kept_list() -> Path:
    return user_folder() / "packs.toml"


def kept() -> list[Path]:
    """The folders that the user has added for good."""
    folders = read(path, "list of packs").get("folders", []) if os.path.isfile(path := _kept_list()) else []  # noqa: PTH113
    if not isinstance(folders, list) or not all(isinstance(each, str) and each for each in folders):
        raise ScaenaError(f"Cannot read {path}: folders must be a list of paths")
    return [(path.parent / as_path(each)).resolve() for each in folders]


def keep(folders: Iterable[Path]) -> None:
    text = writing.dumps({"format": FORMAT, "folders": list(dict.fromkeys(folders))})
    with whole(output_file(_kept_list(), [".toml"])) as scratch:
        scratch.write_text(text, encoding="utf-8")


def folders_in(text: str) -> list[Path]:
    """The folders of a list that is written as PATH is."""
    return [as_path(each).resolve() for each in text.split(os.pathsep) if each.strip()]


def _installed() -> Iterator[Pack]:
    from importlib.metadata import entry_points  # This import alone takes as long as enabling the add-on.

    for point in sorted(entry_points(group=ENTRY_POINTS), key=lambda point: point.name):
        top, *rest = (package := point.value.partition(":")[0].strip()).split(".")
        places = top.isidentifier() and (spec := find_spec(top)) and spec.submodule_search_locations
        if places:
            yield Pack(point.name, Path(next(iter(places)), *rest).resolve(), "installed", package=package)
        else:
            yield Pack(point.name, Path(package), "installed", problem=f"{package!r} is not an installed package")


def _candidates() -> Iterator[Pack]:
    yield from _installed()
    try:
        yield from [Pack(folder.name, folder, "kept") for folder in kept()]
    except ScaenaError as error:
        yield Pack(_kept_list().name, _kept_list(), "kept", problem=str(error))
    yield from (Pack(folder.name, folder, "environment") for folder in folders_in(os.environ.get(VARIABLE, "")))
    yield from (Pack(folder.name, folder, "session") for folder in session)


def _named_files(paths: Iterable[Path], suffix: str) -> dict[str, Path]:
    found: dict[str, Path] = {}
    for path in sorted(paths):
        if path.suffix.lower() != suffix or path.name.startswith(("_", ".")) or not path.is_file():
            continue
        name = path.stem.lower().replace("_", "-")
        if not NAME.fullmatch(name) or (suffix == ".py" and path.name != name.replace("-", "_") + suffix):
            raise ScaenaError(f"{path} must have a name such as {'old_oak.py' if suffix == '.py' else 'old-oak.toml'}")
        if found.setdefault(name, path) != path:
            raise ScaenaError(f"{path} and {found[name].name} have one name")
    return found


def _files(folder: Path) -> Files:
    """Any folder of presets counts, so a new kind of preset needs nothing here."""
    places = {place: ".py" for place in CODE} | {f"presets/{each.name}": ".toml" for each in folder.glob("presets/*/")}
    listed = {place: list((folder / place).glob("*")) for place in places}
    if sum(map(len, listed.values())) > MOST_FILES:
        raise ScaenaError(f"it has more than {MOST_FILES:,} files")
    return {place: found for place, paths in listed.items() if (found := _named_files(paths, places[place]))}


def _claims(files: Files) -> Iterator[tuple[str, str]]:
    for place, named in files.items():
        for name, path in named.items():
            if place == VARIANTS:
                yield from ((f"variants of {name}", variant) for variant in read(path, "variants"))
            else:
                yield _SHARED.get(place, place.rpartition("/")[2]), name


def _own_claims() -> dict[tuple[str, str], str]:
    files = {place: found for place, found in _files(_ROOT).items() if place not in CODE}
    for place, pattern in CODE.items():
        entries = (path for path in _ROOT.glob(pattern) if path.parent.name != "shared")
        files[place] = dict.fromkeys(_RESERVED, _ROOT) | _named_files(entries, ".py")
    return dict.fromkeys(_claims(files), "Scaena")


def _opened(pack: Pack) -> Pack:
    if not (manifest := pack.folder / MANIFEST).is_file():
        raise ScaenaError(f"{pack.folder} " + (f"has no {MANIFEST}" if pack.folder.is_dir() else "is not a folder"))
    table = read(manifest, "pack")
    for key in table.keys() - (keys := {"name", "description"}):
        raise errors.unknown(f"key in {MANIFEST}", key, keys)
    if not isinstance(name := table.get("name"), str) or not NAME.fullmatch(name):
        raise ScaenaError(f'{manifest} needs a name in lower case, such as name = "old-town"')
    return replace(pack, name=name, description=str(table.get("description", "")), files=_files(pack.folder))


def _admitted(pack: Pack, owners: dict[tuple[str, str], str]) -> Pack:
    """A pack with a name that is taken is left out whole, or its looks would get another's materials."""
    try:
        pack = _opened(pack)
        if ("packs", pack.name) in owners:
            raise ScaenaError(f"{pack.folder} has the name of an earlier pack")
        claims = [("packs", pack.name), *_claims(pack.files)]
        for kind, name in (claim for claim, count in Counter(claims).items() if count > 1 or claim in owners):
            raise ScaenaError(f"{name!r} is among the {kind} of {owners.get((kind, name), 'this pack')}: rename it")
    except (ScaenaError, OSError) as error:
        return replace(pack, problem=str(error))
    owners |= dict.fromkeys(claims, f"the pack {pack.name}")
    return pack


@cached
def found() -> list[Pack]:
    """Every pack, in the order in which they get their names."""
    first: dict[Path, Pack] = {}
    for pack in _candidates():
        first.setdefault(pack.folder, pack)
    owners = _own_claims() if first else {}
    packs = [pack if pack.problem else _admitted(pack, owners) for pack in first.values()]
    for pack in packs:
        if pack.problem and pack.source != "session":  # `add_pack` raises for those.
            warnings.warn(f"Pack {pack.name} is left out: {pack.problem}", ScaenaWarning, stacklevel=1)
    return packs


def usable() -> list[Pack]:
    return [pack for pack in found() if not pack.problem]


def named_folders() -> str:
    """The value of `VARIABLE` that gives another process this one's packs, beside those that are installed."""
    return os.pathsep.join(str(pack.folder) for pack in found() if pack.source != "installed")


def files(place: str) -> dict[str, tuple[Pack, Path]]:
    """What all packs have in one of their folders, by name."""
    return {name: (pack, path) for pack in usable() for name, path in pack.files.get(place, {}).items()}


def unknown(kind: str, name: object, choices: Iterable[str]) -> ScaenaError:
    """As `errors.unknown`, with the packs that might have had the name."""
    left_out = (f". Pack {pack.name} is left out: {pack.problem}" for pack in found() if pack.problem)
    return ScaenaError(f"{errors.unknown(kind, name, choices)}{''.join(left_out)}")
