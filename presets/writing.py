"""Writes tables as TOML, which the standard library only reads."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from numbers import Integral, Real
from typing import Any


def _text(value: str) -> str:
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _text(key)


def _value(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Real):
        return str(value) if isinstance(value, Integral) else repr(float(f"{float(value):.7g}"))
    if isinstance(value, str | os.PathLike):
        return _text(os.fspath(value))
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{_key(key)} = {_value(each)}" for key, each in value.items()) + " }"
    if hasattr(value, "filepath_from_user"):  # An image.
        return _text(value.filepath_from_user())
    return "[" + ", ".join(map(_value, value)) + "]"


def _is_tables(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, Mapping) for each in value)


def _lines(table: Mapping[str, Any], path: str) -> Iterator[str]:
    for key, value in table.items():
        if value is not None and not isinstance(value, Mapping) and not (value and _is_tables(value)):
            yield f"{_key(key)} = {_value(value)}"
    for key, value in table.items():
        inner = f"{path}{_key(key)}"
        for each in [value] if isinstance(value, Mapping) else value if _is_tables(value) else ():
            yield f"\n[{inner}]" if each is value else f"\n[[{inner}]]"
            yield from _lines(each, f"{inner}.")


def dumps(tables: Mapping[str, object]) -> str:
    """Numbers keep the seven digits that Blender has. A value of None is left out."""
    return "\n".join(_lines(tables, "")) + "\n"
