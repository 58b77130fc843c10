"""What every entry of the catalog that a function declares has in common."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, eq=False)
class Entry:
    """It is named after its function, and described by the first paragraph of that function's docstring."""

    function: Callable[..., Any]
    # In a look, each of these parameters follows the master slider that is named beside it.
    masters: Mapping[str, str] = field(default_factory=dict, kw_only=True)

    @property
    def name(self) -> str:
        return self.function.__name__.replace("_", "-")

    @property
    def description(self) -> str:
        return " ".join((inspect.getdoc(self.function) or "").partition("\n\n")[0].split())
