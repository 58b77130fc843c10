"""TOML presets and their loader. A preset is a built-in name, or the path of the user's own file."""

import re
import tomllib
from pathlib import Path
from typing import Any

from ..core.errors import ScaenaError, unknown
from ..core.files import PathLike, as_path, input_file
from ..core.parameters import number

FORMAT = 1
MAX_BYTES = 1_000_000

# What a face can be, which are the tables of a look that name a material; and what an artist can say of an object.
# Files store a face's role by its place in ROLE_CHOICES, so a new role goes at the end.
ROLES = (
    *("wall", "roof", "ground", "column", "facade", "road", "cliff", "water", "metal", "vehicle", "glass"),
    *("window", "lamp", "neon", "headlight", "taillight"),
)
ROLE_CHOICES = ("auto", "keep", *ROLES)
TOLERANCE = 0.06  # How far each sRGB channel of a face may be from an atlas colour that has a role.

# The sliders that steer a whole look. At 1, each is as the look says.
MASTERS = {
    "wetness": number(1.0, 0.0, 1.0, "How wet every surface is, and how hard it rains"),
    "fog": number(1.0, 0.0, 10.0, "How thick the fog, the mist and the rays are"),
    "glow": number(1.0, 0.0, 100.0, "How bright the windows, signs and lamps are"),
    "sun": number(1.0, 0.0, 100.0, "How strong the sun or the moon is"),
}

_FOLDERS = {"look": "looks", "lens": "lenses", "material": "materials", "rig": "rigs"}


def _folder(kind: str) -> Path:
    return Path(__file__).with_name(_FOLDERS[kind])


def names(kind: str) -> list[str]:
    """The built-in presets of a kind: look, lens, material or rig."""
    return sorted(path.stem for path in _folder(kind).glob("*.toml"))


def locate(kind: str, name: PathLike) -> Path:
    if as_path(name).suffix.lower() == ".toml":
        return input_file(name, [".toml"])
    if name not in (choices := names(kind)):
        raise unknown(kind, str(name), choices)
    return _folder(kind) / f"{name}.toml"


def load(kind: str, name: PathLike) -> dict[str, Any]:
    """A preset's tables, without its format version. A file that states none is format 1."""
    path = locate(kind, name)
    if path.stat().st_size > MAX_BYTES:
        raise ScaenaError(f"Cannot read {name}: a {kind} file may hold at most {MAX_BYTES:,} bytes")
    try:
        tables = tomllib.loads(text := path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError as error:
        raise ScaenaError(f"Cannot read {name}: a TOML file must be saved as UTF-8") from error
    except (ValueError, RecursionError) as error:
        # The line shows what an editor hides, such as a no-break space or a curly quote from a web page.
        at = re.search(r"at line (\d+)", str(error))
        line = f": {text.split('\n')[int(at[1]) - 1].strip(' ')!a:.80}" if at else ""  # pyright: ignore[reportPossiblyUnboundVariable]
        raise ScaenaError(f"Cannot read {name}: {error}{line}") from error
    if (version := tables.pop("format", FORMAT)) not in (FORMAT, str(FORMAT)):
        raise ScaenaError(f"Cannot read {name}: it has format {version!r}, and this Scaena reads format {FORMAT}")
    return tables


def thumbnail(kind: str, name: str) -> Path:
    """The picture of a look, a material or an effect. `tools/thumbnails.py` makes it."""
    return Path(__file__).with_name("thumbnails") / f"{kind}-{name}.jpg"
