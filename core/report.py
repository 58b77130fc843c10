"""What a call did, and what it left undone."""

from dataclasses import dataclass, field


@dataclass
class Report:
    """`notes` say what was done or left alone on purpose; `warnings` name what could not be done.

    A render or an export lists the absolute paths of all that it wrote in `files`, with the main ones first.
    """

    summary: str = ""
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list, kw_only=True)

    def __str__(self) -> str:
        warnings = (f"  Warning: {warning}" for warning in self.warnings)
        return "\n".join([self.summary, *(f"  {note}" for note in self.notes), *warnings])


def listing(names: list[str], most: int = 8) -> str:
    """Names for one line of a report."""
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest
