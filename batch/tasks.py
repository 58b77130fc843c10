"""The units of a batch, as plain data that can go to another process or machine."""

import json
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ..core.errors import ScaenaError
from ..core.files import as_path
from ..core.shot import Shot

FORMAT = 1
DEVICES = ("auto", "cpu", "gpu")

type Kind = Literal["scene", "movie", "sheet"]


class Part(NamedTuple):
    """Another task's output, and the key that it must have been made with."""

    output: str
    key: str
    label: str = ""


@dataclass(frozen=True)
class Task:
    """One output. Paths stay as they were typed, relative to `folder`, so that a project can be moved.

    `key` stands for everything but files that decides the output. A task without one leaves no receipt.
    A movie or a sheet is made of `parts`. A frame that is kept only until its movie is made names that in `into`.
    File Output nodes write into the subfolder `passes` of their own folders.
    """

    folder: str
    output: str
    shot: Shot | None = None
    kind: Kind = "scene"
    job: str = ""
    camera: str | None = None
    frames: int | str | None = None
    texture_size: int | None = None
    parts: tuple[Part, ...] = ()
    into: Part | None = None
    key: str = ""
    device: str = "auto"
    timeout: float | None = None
    ignore_problems: bool = False
    passes: str = ""

    def path(self, name: str | None = None) -> Path:
        return Path(self.folder, as_path(self.output if name is None else name))

    def packed(self) -> dict[str, Any]:
        return {"format": FORMAT, **asdict(self)}

    @classmethod
    def unpacked(cls, data: dict[str, Any]) -> "Task":
        values = dict(data)
        if (version := values.pop("format")) != FORMAT:
            raise ScaenaError(f"The task has format {version!r}, and this Scaena reads format {FORMAT}")
        if shot := values["shot"]:
            values["shot"] = Shot(**shot | {"size": shot["size"] and tuple(shot["size"])})
        values["parts"] = tuple(Part(*part) for part in values["parts"])
        values["into"] = values["into"] and Part(*values["into"])
        return cls(**values)


@dataclass
class Outcome:
    """`skipped` is up to date, and `waiting` was not started."""

    status: Literal["done", "skipped", "failed", "waiting"]
    error: str = ""
    summary: str = ""
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    seconds: float = 0.0
    worker: str = ""
    device: str = ""
    files: list[str] = field(default_factory=list)


def fingerprint(*values: object) -> str:
    return sha256(json.dumps([FORMAT, *values], sort_keys=True, default=vars).encode()).hexdigest()[:32]
