"""TOML presets and their loader. A preset is a name of Scaena's or of a pack's, or the path of the user's own file."""

from functools import cache
from pathlib import Path
from typing import Any

from ..core.files import PathLike, as_path, input_file
from ..core.parameters import number
from . import packs
from .reading import FORMAT as FORMAT
from .reading import read

# What a face can be, which are the tables of a look that name a material; and what an artist can say of an object.
GROWN_ROLES = ("cladding", "trim", "roofing", "wood", "joinery", "iron", "cloth")  # Of the faces that generators make.
# Files store a face's role by its place in ROLE_CHOICES, so a new role goes at the end.
ROLES = (
    *("wall", "roof", "ground", "column", "facade", "road", "cliff", "water", "metal", "vehicle", "glass"),
    *("window", "lamp", "neon", "headlight", "taillight"),
    *GROWN_ROLES,
    *("terrain", "pavement", "marking", "tower", "stairs", "interior", "hearth", "beam", "awning"),
    *("tree", "shrub", "hedge", "sign", "prop", "table", "tyre"),
    *("deck", "fence", "boat", "bollard", "stonework", "opening", "textile"),
)
ROLE_CHOICES = ("auto", "keep", *ROLES)
TOLERANCE = 0.06  # How far each sRGB channel of a face may be from an atlas colour that has a role.

MOST_VIEWS = 6  # So many views does a look offer.
PLACEHOLDERS = {
    "auto": "Grids, checkers and flat colours",
    "all": "Every material, finished art too",
    "none": "No material; only faces without one are dressed",
}
# The sliders that steer a whole look. At 1, each is as the look says.
MASTERS = {
    "wetness": number(1.0, 0.0, 1.0, "How wet every surface is, and how hard it rains"),
    "fog": number(1.0, 0.0, 10.0, "How thick the fog, the mist and the rays are"),
    "glow": number(1.0, 0.0, 100.0, "How bright the windows, signs and lamps are"),
    "sun": number(1.0, 0.0, 100.0, "How strong the sun or the moon is"),
}

# Each kind of preset and its folder, here and in a pack's `presets`.
_FOLDERS = {"rig": "rigs", "lens": "lenses", "look": "looks", "style": "styles"}
KINDS = {folder: kind for kind, folder in _FOLDERS.items()}
_HERE = Path(__file__).parent


@cache
def _built_in(kind: str) -> dict[str, Path]:
    return {path.stem: path for path in (_HERE / _FOLDERS[kind]).glob("*.toml")}


def _in_packs(kind: str) -> dict[str, Path]:
    return {name: path for name, (_, path) in packs.files(f"presets/{_FOLDERS[kind]}").items()}


def names(kind: str) -> list[str]:
    """The presets of a kind, such as look."""
    return sorted(_built_in(kind) | _in_packs(kind))


def locate(kind: str, name: PathLike) -> Path:
    if as_path(name).suffix.lower() == ".toml":
        return input_file(name, [".toml"])
    if not (path := _built_in(kind).get(str(name)) or _in_packs(kind).get(str(name))):
        raise packs.unknown(kind, str(name), names(kind))
    return path


def load(kind: str, name: PathLike) -> dict[str, Any]:
    """A preset's tables, without its format version."""
    return read(locate(kind, name), kind, name)


@packs.cached
def variants(material: str) -> dict[str, dict[str, Any]]:
    """The named sets of values that Scaena and the packs have for a material."""
    in_packs = (pack.files.get(packs.VARIANTS, {}).get(material) for pack in packs.usable())
    paths = [path for path in (_HERE / "materials" / f"{material}.toml", *in_packs) if path and path.is_file()]
    return {name: values for path in paths for name, values in read(path, "variants").items()}


def thumbnail(kind: str, name: str) -> Path:
    """The picture of a look, a material or an effect. `tools/thumbnails.py` makes Scaena's, and a pack may lack one."""
    folders = (pack.folder / "presets" / "thumbnails" for pack in packs.usable())
    in_packs = (folder / f"{kind}-{name}{suffix}" for folder in folders for suffix in (".jpg", ".png"))
    own = _HERE / "thumbnails" / f"{kind}-{name}.jpg"
    return own if own.is_file() else next(filter(Path.is_file, in_packs), own)
