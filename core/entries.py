"""What every entry of the catalog that a function declares has in common."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from .errors import ScaenaError


@dataclass(frozen=True, eq=False)
class Entry:
    """It is named after its function, and described by the first paragraph of that function's docstring."""

    kind: ClassVar[str]

    function: Callable[..., Any]
    # In a look, each of these parameters follows the master slider that is named beside it.
    masters: Mapping[str, str] = field(default_factory=dict, kw_only=True)
    pack: str = field(default="", kw_only=True)  # Empty for one of Scaena's own.
    record: str = field(default="", kw_only=True)  # What a file keeps of it, if it is a pack's or a scan.
    missing: bool = field(default=False, kw_only=True)  # It stands in for what a file holds, and cannot be built.

    @property
    def name(self) -> str:
        return self.function.__name__.replace("_", "-")

    @property
    def description(self) -> str:
        return " ".join((inspect.getdoc(self.function) or "").partition("\n\n")[0].split())

    def check_present(self) -> None:
        if self.missing:
            raise ScaenaError(f"The {self.kind} {self.name} is from the pack {self.pack}, which is missing or broken")

    def stamp(self) -> None:
        """Have its groups carry its record. This describes them, so a fault in the function shows here."""
        raise NotImplementedError

    def recorded(self) -> Mapping[str, bool]:
        """What its stand-in needs, beside plain traits and parameters."""
        return {}

    def restored(self, recorded: Mapping[str, bool]) -> Self:
        """A stand-in, made whole with what `recorded` gave."""
        return self
