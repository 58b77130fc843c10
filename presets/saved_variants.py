"""The variants that the user has saved. Each is one file in their Scaena folder, so a damaged one costs no other."""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..core.errors import ScaenaError
from ..core.files import input_file, output_file, together
from ..core.home import user_folder
from . import writing
from .reading import FORMAT, read

LONGEST = 48
_WORDS = r"[^\W_]+(?:-[^\W_]+)*"


def folder() -> Path:
    return user_folder() / "variants"


def plain_name(name: object) -> str:
    """A name as it is listed: "Old Wall" is old-wall. Disks differ in letter case, and in how they spell accents."""
    return re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFC", str(name)).strip().lower())


def checked_name(name: object) -> str:
    if not isinstance(name, str) or not re.fullmatch(_WORDS, plain := plain_name(name)) or len(plain) > LONGEST:
        raise ScaenaError(f"A variant's name may have 1 to {LONGEST} letters, digits and spaces, unlike {name!r:.60}")
    return plain


def files() -> dict[str, dict[str, Path]]:
    """By material, and then by name. The folder is read each time, since another Blender may have saved one."""
    found: dict[str, dict[str, Path]] = {}
    for path in sorted(folder().glob("*.*.toml", case_sensitive=False)):
        if match := re.fullmatch(rf"({_WORDS})\.({_WORDS})", plain_name(path.stem)):
            found.setdefault(match[1], {})[match[2]] = path
    return found


def load(path: Path) -> dict[str, Any]:
    """The values, with the whole path of each image that lies beside them."""

    def whole(value: object) -> object:
        if isinstance(value, Mapping):
            return {key: whole(each) for key, each in value.items()}
        return str(path.with_name(value)) if isinstance(value, str) and value in beside else value

    beside = {each.name for each in _images(path)}
    return {key: whole(value) for key, value in read(input_file(path, [".toml"]), "variant").items()}


def _images(path: Path) -> list[Path]:
    pattern = re.compile(rf"{re.escape(path.stem)}\.image\d+\.\w+")
    return [each for each in path.parent.iterdir() if pattern.fullmatch(each.name)]


def image_name(path: Path, number: int, suffix: str) -> str:
    return f"{path.stem}.image{number}{suffix}"


def path_of(material: str, name: str) -> Path:
    """The material's name comes first, so that no variant gets a name that Windows reserves, such as con."""
    return files().get(material, {}).get(name) or folder() / f"{material}.{name}.toml"


def save(path: Path, values: Mapping[str, object], images: Mapping[str, bytes]) -> None:
    """`images` go beside the file, each under an `image_name`."""
    target = output_file(path, [".toml"])
    stale = [each for each in _images(target) if each.name not in images] if target.exists() else []
    with together() as place:
        for name, data in images.items():
            place(target.with_name(name)).write_bytes(data)
        place(target).write_text(writing.dumps({"format": FORMAT, **values}), encoding="utf-8")
    _delete(stale)


def delete(path: Path) -> None:
    _delete([path, *_images(path)])


def _delete(paths: list[Path]) -> None:
    try:
        for path in paths:
            path.unlink(missing_ok=True)
    except OSError as error:
        raise ScaenaError(f"Cannot delete {error.filename}: {error.strerror}") from error
