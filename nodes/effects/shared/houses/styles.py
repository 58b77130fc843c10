"""Reads and checks a style: the TOML file that says what a house is made of."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, cast

from ..... import presets
from .....core.errors import ScaenaError, blaming, unknown
from .....core.files import PathLike, as_path
from .....core.parameters import amount, checked, color, integer, length, number, settled, switch, text
from .....presets import writing
from ....surface.recipes import Recipe, recipe
from .kit import FINISHES, KINDS, MOULDINGS, OPENINGS
from .pieces import MODELS

type Table = dict[str, object]

MOST_PARENTS = 16
MOST_ENTRIES = 300
MOST_POINTS = 64  # In the profile of a moulding.
# The modifier's sliders that a style sets.
SLIDERS = {
    "storey_height": length(3.1, 2.2, 12.0, "Height of a storey; the walls get a whole number of them"),
    "bay_width": length(2.3, 1.2, 12.0, "Distance from one window to the next; each wall gets a whole number"),
    "windows": amount(1.0, "Share of the bays at the sides and the back that have windows"),
    "shops": amount(0.4, "Share of the houses that have shops along their front"),
    "plinth_height": length(0.6, 0.0, 3.0, "Height of the plinth above the floor; 0 is none"),
    "laps": length(0.0, 0.0, 1.0, "Distance between the lips of lapped boards, in place of string courses; 0 is none"),
    "roof_pitch": number(
        24.0, 0.0, 60.0, "Slope of the roof that a flat top gets; 0 leaves it flat, with a parapet", "°"
    ),
    "gables": amount(0.5, "Share of the houses whose roofs are gabled; the others are hipped"),
    "eaves": length(0.5, 0.0, 1.5, "How far a roof overhangs"),
    "clutter": amount(0.4, "Things that stand against the walls and on the roof"),
}
PIECE = {
    "width": length(1.0, 0.1, 10.0, "Width of the opening, or the length after which a piece repeats"),
    "height": length(1.0, 0.1, 10.0, "Height of the opening, or the height that a piece is modelled at"),
    "sill": length(0.0, 0.0, 10.0, "Height of the opening above its floor"),
    "arch": amount(0.0, "From a flat head to a half circle"),
    "stretch": switch(False, "Widen it to fill its bay"),
    "weight": number(1.0, 0.0, 100.0, "How likely it is beside the others of its kind"),
    "worn": switch(False, "Only run-down houses have it"),
    "family": integer(0, 0, 7, "A house has the pieces of one family, and those of family 0"),
    "fill": text("", "The model that stands in the opening"),
    "text": text("", "What its sign says"),
    "object": text("", "One of your objects, in place of the models"),
}
FLAT = {"color": color("#808080", "Colour"), "roughness": amount(0.6, "Roughness")}


class Design(NamedTuple):
    """One table of a piece."""

    parts: tuple[str, ...]
    width: float
    height: float
    sill: float
    arch: float
    stretch: bool
    weight: float
    worn: bool
    family: int
    fill: str
    text: str
    object: str


class Moulding(NamedTuple):
    finish: str
    profile: list[tuple[float, float]]


class Flat(NamedTuple):
    color: tuple[float, float, float]
    roughness: float


@dataclass(frozen=True)
class Style:
    name: str
    written: str  # As one TOML text that extends nothing, which a kit keeps.
    sliders: dict[str, object]
    materials: dict[str, list[Recipe | Flat]]
    mouldings: dict[str, list[Moulding]]
    designs: dict[str, list[Design]]


def _lowered(value: object) -> object:
    if isinstance(value, list):
        return [_lowered(each) for each in value]
    return {key.lower(): _lowered(each) for key, each in value.items()} if isinstance(value, dict) else value


def _tables(name: PathLike, children: tuple[Path, ...] = ()) -> Table:
    path = presets.locate("style", name).resolve()
    if path in children or len(children) > MOST_PARENTS:
        raise ScaenaError(f"Style {str(name)!r} extends itself, or more than {MOST_PARENTS} others in a row")
    tables = cast("Table", _lowered(presets.load("style", name)))
    if (parent := tables.pop("extends", None)) is None:
        return tables
    if not isinstance(parent, str):
        raise ScaenaError(f'Style {str(name)!r}: extends must be a name or a path, such as extends = "roman"')
    under = _tables(
        path.parent / as_path(parent) if parent.lower().endswith(".toml") else parent.lower(), (*children, path)
    )
    both = {
        key: old | new
        for key, old in under.items()
        if isinstance(old, dict) and isinstance(new := tables.get(key), dict)
    }
    return under | tables | both


def _listed(value: object, owner: str) -> list[Table]:
    tables = value if isinstance(value, list) else [] if value is False else [value]
    if not all(isinstance(table, dict) for table in tables):
        raise ScaenaError(f"{owner} must be a table or a list of tables, not {value!r:.60}")
    return cast("list[Table]", tables)


def _section(tables: Table, key: str, names: tuple[str, ...]) -> dict[str, list[Table]]:
    if not isinstance(section := tables.get(key, {}), Mapping):
        raise ScaenaError(f"{key} must be a table, such as [{key}]")
    for name in section.keys() - set(names):
        raise unknown(f"key in [{key}]", name, names)
    return {name: _listed(section.get(name, []), f"{key}.{name}") for name in names}


def _material(table: Table, owner: str) -> Recipe | Flat:
    values = dict(table)
    if name := values.pop("material", None):
        return recipe(str(name).lower(), values, owner)
    return Flat(**settled(FLAT, values, owner))


def _moulding(table: Table, owner: str) -> Moulding:
    for key in table.keys() - {"finish", "profile"}:
        raise unknown(f"key in {owner}", key, ("finish", "profile"))
    if (finish := str(table.get("finish", "trim")).lower()) not in FINISHES:
        raise unknown(f"finish in {owner}", finish, FINISHES)
    points, metres = table.get("profile"), {"profile": length(0.0, -100.0, 100.0, "")}
    if not (
        isinstance(points, list)
        and 2 < len(points) <= MOST_POINTS
        and all(isinstance(p, list) and len(p) == 2 for p in points)
    ):
        raise ScaenaError(f"{owner} needs a profile of 3 to {MOST_POINTS} points, such as [[0, 0], [0.1, 0], [0, 0.2]]")
    numbers = [checked(metres, {"profile": each}, owner)["profile"] for point in points for each in point]
    return Moulding(finish, list(zip(numbers[::2], numbers[1::2], strict=True)))


def _design(table: Table, kind: str) -> Design:
    values = dict(table)
    parts = values.pop("parts", [])
    names = tuple(str(part).lower() for part in (parts if isinstance(parts, list) else [parts]))
    design = Design(names, **settled(PIECE, values, kind))
    design = design._replace(fill=design.fill.lower())
    for name in {*names, design.fill} - {"", *MODELS}:
        raise unknown(f"model in {kind}", name, MODELS)
    if kind not in OPENINGS and (design.fill or design.arch or design.sill):
        raise ScaenaError(f"{kind} is no opening, so it takes no fill, arch or sill")
    if design.width * design.arch / 2 >= design.height:
        raise ScaenaError(f"{kind}: the arch must be lower than the opening")
    return design


@lru_cache(maxsize=32)
def parsed(name: str, written: str) -> Style:
    tables = tomllib.loads(written)
    with blaming(f"Style {name!r}"):
        for key in tables.keys() - {"format", "description", "materials", "mouldings", *SLIDERS, *KINDS}:
            raise unknown("key", key, ("description", "extends", "materials", "mouldings", *SLIDERS, *KINDS))
        materials, mouldings = _section(tables, "materials", FINISHES[:-1]), _section(tables, "mouldings", MOULDINGS)
        pieces = {kind: _listed(tables.get(kind, []), kind) for kind in KINDS}
        if sum(map(len, (*pieces.values(), *materials.values(), *mouldings.values()))) > MOST_ENTRIES:
            raise ScaenaError(f"it may have at most {MOST_ENTRIES} pieces, materials and mouldings")
        return Style(
            name,
            written,
            settled(SLIDERS, {key: tables[key] for key in SLIDERS if key in tables}, "sliders"),
            {key: [_material(table, f"materials.{key}") for table in each or [{}]] for key, each in materials.items()},
            {key: [_moulding(table, f"mouldings.{key}") for table in each] for key, each in mouldings.items()},
            {kind: [_design(table, kind) for table in each] for kind, each in pieces.items()},
        )


@lru_cache(maxsize=32)
def _built_in(name: str) -> str:
    return writing.dumps(_tables(name))


def read_style(name: PathLike) -> Style:
    """A style of Scaena's or of a pack's, or the path of a .toml file."""
    is_file = as_path(name).suffix.lower() == ".toml"
    key = name if is_file else str(name).strip().lower()
    is_ours = presets.locate("style", key).is_relative_to(Path(presets.__file__).parent)
    return parsed(as_path(key).stem, _built_in(str(key)) if is_ours else writing.dumps(_tables(key)))
