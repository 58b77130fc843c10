"""The materials, overlays and effects of packs, and what stands in for one whose pack is missing.

Each group of a pack's entry holds a record of that entry. So a file says, as plain data, all that panels, exports and
Remove must know of it.
"""

import inspect
import json
from collections.abc import Mapping
from dataclasses import asdict, fields, replace
from functools import lru_cache

from ..core.entries import Entry
from ..core.errors import ScaenaError
from ..core.parameters import Parameter, declared
from ..presets import pack_imports, packs

FORMAT = 1


def _is_plain(value: object) -> bool:
    return isinstance(value, str | int | float)


def _record_of(entry: Entry) -> str:
    """What `_stand_in` reads. Of the traits it keeps those that are plain values."""
    traits = {each.name: getattr(entry, each.name) for each in fields(entry) if _is_plain(each.default)}
    parameters = {name: asdict(parameter) for name, parameter in declared(entry.function).items()}
    about = {"format": FORMAT, "kind": entry.kind, "name": entry.name, "description": entry.description}
    return json.dumps(about | {"traits": traits, "parameters": parameters, "more": entry.recorded()})


@packs.cached
def _loaded[E: Entry](kind: type[E], name: str) -> E | ScaenaError:
    pack, path = packs.files(f"{kind.kind}s")[name]
    try:
        with pack_imports.running(pack, path) as module:
            if not isinstance(entry := getattr(module, path.stem, None), kind) or entry.name != name:
                raise ScaenaError(f"it must hold a function named {path.stem}, under @{kind.kind}()")
            entry = replace(entry, pack=pack.name)
            entry = replace(entry, record=_record_of(entry))
            entry.stamp()
            return entry
    except ScaenaError as error:
        return error


def entries[E: Entry](kind: type[E]) -> dict[str, E]:
    """Those that work. A file that is broken costs only its own entry."""
    found = {name: _loaded(kind, name) for name in packs.files(f"{kind.kind}s")}
    return {name: entry for name, entry in found.items() if not isinstance(entry, ScaenaError)}


def find[E: Entry](kind: type[E], name: object, built_in: list[str]) -> E:
    """A pack's entry, for a name that is not among those that are `built_in`."""
    if not isinstance(name, str) or name not in packs.files(f"{kind.kind}s"):
        raise packs.unknown(kind.kind, name, {*built_in, *entries(kind)})
    if isinstance(entry := _loaded(kind, name), ScaenaError):
        raise ScaenaError(str(entry))
    return entry


def recorded[E: Entry](kind: type[E], record: object) -> E | None:
    """The entry that a group's record speaks of: the pack's own, or else a stand-in. None if it is not of this kind."""
    if not isinstance(record, str) or not (missing := _stand_in(kind, record)):
        return None
    pack, _ = packs.files(f"{kind.kind}s").get(missing.name, (None, None))
    entry = _loaded(kind, missing.name) if pack and pack.name == missing.pack else missing
    return missing if isinstance(entry, ScaenaError) else entry


def _parameter(name: str, stored: Mapping[str, object]) -> inspect.Parameter:
    plain = {key: tuple(value) if isinstance(value, list) else value for key, value in stored.items()}
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=Parameter(**plain))  # pyright: ignore[reportArgumentType]


@lru_cache(maxsize=1024)
def _stand_in[E: Entry](kind: type[E], record: str) -> E | None:
    try:
        data = json.loads(record)
        name, types = data["name"], {each.name: type(each.default) for each in fields(kind) if _is_plain(each.default)}
        if (data["format"], data["kind"]) != (FORMAT, kind.kind) or not packs.NAME.fullmatch(name):
            return None
        traits = {key: types[key](value) for key, value in data["traits"].items() if key in types}

        def refuse(*_: object, **__: object) -> None:
            entry.check_present()

        refuse.__name__, refuse.__doc__ = name, str(data["description"])
        vars(refuse)["__signature__"] = inspect.Signature([_parameter(*each) for each in data["parameters"].items()])
        entry = replace(kind(refuse), **traits | {"record": record, "missing": True}).restored(data["more"])
        return entry
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):  # The file is damaged.
        return None
