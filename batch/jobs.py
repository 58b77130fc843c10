"""Reads a jobs file, and checks all that can be checked without Blender."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from .. import demos, presets
from ..core import discovery
from ..core.errors import ScaenaError, blaming, unknown
from ..core.files import PathLike, as_path
from ..core.parameters import checked, choice, integer, number, text
from ..core.shot import Shot
from ..scene.files.formats import MOVIE, OUTPUTS, SCENES
from ..scene.render.frames import is_whole_range, parse_frames
from ..scene.render.options import IGNORE_PROBLEMS, TRUST_SCRIPTS, render_options
from .tasks import DEVICES

MOST_TASKS = 100_000
DISPLAYED = (".png", ".jpg", ".jpeg")
AXES = ("input", "look", "camera")
SETTINGS = {
    "name": text("", "What reports call the job"),
    "output": text("", "The file to write"),
    "movie": text("", "An .mp4 to make of the frames"),
    "texture_size": integer(2048, 1, 1 << 20, "The largest side of a baked texture"),
    "timeout": number(0, 0.001, 10_000_000, "The time that one task may take", "s"),
    "device": choice("auto", DEVICES, "What Cycles renders on"),
    "ignore_problems": IGNORE_PROBLEMS,
    "trust_scripts": TRUST_SCRIPTS,
}
KEYS = (*AXES, *SETTINGS, "frames", "size", "samples", "engine", "set", "sweep", "sheet")


@dataclass(frozen=True)
class Variant:
    """One combination of a job's lists. `values` fill the {names} in its files; `label` has those that vary."""

    shot: Shot
    camera: str | None
    values: dict[str, str]
    label: str


@dataclass(frozen=True)
class Job:
    """`frames` is "all" for the scene's own range. `sheet` is a file, or whether to make one under a default name."""

    name: str
    variants: list[Variant]
    output: str
    frames: list[int] | str | None
    sheet: str | bool
    movie: str | None = None
    texture_size: int | None = None
    timeout: float | None = None
    device: str = "auto"
    ignore_problems: bool = False
    trust_scripts: bool = False

    @property
    def is_movie(self) -> bool:
        """Whether the frames are wanted only for the movie."""
        return Path(self.output).suffix.lower() == MOVIE


def check_count(tasks: int) -> None:
    if tasks > MOST_TASKS:
        raise ScaenaError(f"A batch may hold at most {MOST_TASKS:,} tasks")


def read_jobs(path: PathLike) -> list[Job]:
    if as_path(path).suffix.lower() != ".toml":
        raise ScaenaError(f"Cannot read {path}: the name must end in .toml")
    tables, folder = presets.load("jobs", path), as_path(path).absolute().parent
    with blaming(str(path)):
        tables = _keyed(tables, ("job", "defaults"), "the file")
        defaults, entries = _keyed(tables.get("defaults", {}), KEYS, "defaults"), tables.get("job")
        if not entries or not isinstance(entries, list):
            raise ScaenaError("It needs a table headed [[job]], with two brackets, for each job")
        jobs, names, variants = list[Job](), dict[str, int](), 0
        for index, entry in enumerate(entries, 1):
            with blaming(f"job {index}"):
                own = _keyed(entry, KEYS, "a job")
                merged = {
                    key: _flat(defaults.get(key, {}), key) | _flat(own.get(key, {}), key) for key in ("set", "sweep")
                }
                jobs.append(_job({"name": f"job {index}"} | defaults | own | merged, folder))
                if names.setdefault(name := _name(jobs[-1].name, "name"), index) != index:
                    raise ScaenaError(f"job {names[name]} is named {name!r} too")
            check_count(variants := variants + len(jobs[-1].variants))
    return jobs


def _keyed(table: Any, keys: tuple[str, ...], what: str) -> dict[str, Any]:
    if not isinstance(table, Mapping):
        raise ScaenaError(f"{what} must be a table")
    result = {key.lower().replace("-", "_"): value for key, value in table.items()}
    for key in result.keys() - set(keys):
        raise unknown("key", key, keys)
    if len(result) < len(table):
        raise ScaenaError(f"{what} has a key twice, in two spellings")
    return result


def _flat(table: Any, what: str, prefix: str = "") -> dict[str, Any]:
    """Flatten a table to dotted keys, whether they were written in quotes or as tables."""
    if not isinstance(table, Mapping) or prefix.count(".") > 8:
        raise ScaenaError(f"{what} must be a table, such as {what} = {{ sun.elevation = ... }}")
    result = {}
    for key, value in table.items():
        result |= _flat(value, what, f"{prefix}{key}.") if isinstance(value, Mapping) else {prefix + key: value}
    try:
        json.dumps(result)
    except TypeError:
        raise ScaenaError(f"{what} holds a date or a time: put it in quotes") from None
    return result


def _name(value: object, key: str) -> str:
    if not isinstance(value, str) or not value.strip() or "\0" in value:
        raise ScaenaError(f"{key} must be a name in quotes, not {value!r:.60}")
    if re.search(r"[\x01-\x1f]", value):  # Between double quotes, TOML reads "out\new.png" as holding a line break.
        raise ScaenaError(f"{key} {value!r:.60} holds a control character: write / in a path, or use 'single quotes'")
    return value


def _suffix(name: object, key: str, suffixes: tuple[str, ...]) -> str:
    if (suffix := Path(_name(name, key)).suffix.lower()) not in suffixes:
        raise ScaenaError(f"{key} {name!r} must end in {', '.join(suffixes)}")
    return suffix


def _job(table: dict[str, Any], folder: Path) -> Job:
    for key in ("input", "output"):
        if key not in table:
            raise ScaenaError(f"It needs an {key}")
    settings = checked(SETTINGS, {key: table[key] for key in SETTINGS if key in table}, "Wrong value")
    suffix = _suffix(table["output"], "output", OUTPUTS)
    frames = table.get("frames", "all" if suffix == MOVIE or "movie" in table else None)
    if frames is not None:
        frames = "all" if is_whole_range(frames) else parse_frames(frames)
    variants = _variants(table, folder)
    sheet = table.get("sheet", bool(table["sweep"]) and suffix in DISPLAYED)
    if not isinstance(sheet, bool):
        _suffix(sheet, "sheet", DISPLAYED)
    if "movie" in table:
        _suffix(table["movie"], "movie", (MOVIE,))
    if (sheet or "movie" in table) and suffix not in DISPLAYED:
        raise ScaenaError(f"A {'sheet' if sheet else 'movie'} is made of .png or .jpg outputs, not of {suffix}")
    return Job(variants=variants, frames=frames, sheet=sheet, **settings)


def _check_input(name: str, folder: Path) -> None:
    if Shot(name).is_demo:
        discovery.check(demos.__name__, name, "demo")
        return
    _suffix(name, "input", SCENES)
    try:
        (folder / as_path(name)).stat()
    except OSError as error:
        raise ScaenaError(f"Cannot read {name}: {error.strerror}") from None


def _word(key: str, value: Any) -> str:
    """A value as it appears in a file's name or a caption."""
    if key in ("input", "look") or (isinstance(value, str) and re.search(r"[/\\].*\.\w+$", value)):
        return Path(value).stem
    if isinstance(value, list):
        return ",".join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _variants(table: dict[str, Any], folder: Path) -> list[Variant]:
    lists = {key: table[key] if isinstance(table[key], list) else [table[key]] for key in AXES if key in table}
    axes: dict[str, Any] = {key: [_name(value, key) for value in values] for key, values in lists.items()}
    for key in table["sweep"].keys() & set(KEYS):
        raise ScaenaError(f"sweep takes a look's parameters, such as sun.elevation, and not {key}")
    axes |= table["sweep"]
    for key, values in axes.items():
        if not values or not isinstance(values, list):
            raise ScaenaError(f"{key} needs a list of one value or more")
    check_count(math.prod(map(len, axes.values())))
    axes["input"] = [name.strip().lower() if Shot(name).is_demo else name for name in axes["input"]]
    for name in axes["input"]:
        _check_input(name, folder)
        if (table["set"] or table["sweep"]) and "look" not in axes and not Shot(name).is_demo:
            raise ScaenaError("set and sweep change a look, so the job needs a look")
    options = render_options(table.get("size"), table.get("samples"), table.get("engine"))
    size = (options["width"], options["height"]) if "size" in table else None
    variants = []
    for combination in product(*axes.values()):
        chosen = dict(zip(axes, combination, strict=True))
        words = {key: _word(key, value) for key, value in chosen.items()}
        label = "\n".join(
            word if key in AXES else f"{key} = {word}" for key, word in words.items() if len(axes[key]) > 1
        )
        source, look, camera = (chosen.pop(key, None) for key in AXES)
        shot = Shot(str(source), look, table["set"] | chosen, size, options.get("samples"), options.get("engine"))
        variants.append(Variant(shot, camera, words, label))
    return variants
