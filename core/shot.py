"""What a command or a job starts from, as plain data."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Shot:
    """A scene, ready to render or export. `input` is a file, or a demo's name."""

    input: str
    look: str | None = None
    set: dict[str, Any] = field(default_factory=dict)
    size: tuple[int, int] | None = None
    samples: int | None = None
    engine: str | None = None
    trust_scripts: bool = False
    blockout: bool = False  # A demo stays as it is before its look.

    @property
    def is_demo(self) -> bool:
        return not Path(self.input).suffix
