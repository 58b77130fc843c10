"""Tells from their names which files are a scan's maps, and finds its size in the files beside them."""

import json
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ....core.errors import ScaenaError
from ....core.files import PathLike, as_path, input_file
from ....core.report import listing
from ....nodes.targets.blender.pictures import SUFFIXES

MOST_FILES, MOST_PIXELS, MOST_JSON_BYTES = 20_000, 8192, 1_000_000
# The words that end a map's name, the better kind first. Poly Haven's and ambientCG's lead, then their older ones.
_WORDS = {
    "color": ("diff", "color", "diffuse", "albedo", "basecolor", "base color", "colour", "col"),
    "normal": ("nor gl", "normalgl", "normal gl", "nor dx", "normaldx", "normal dx", "normal", "nor", "nrm"),
    "height": ("disp", "displacement", "height", "bump"),
    "roughness": ("rough", "roughness", "rgh"),
    "metallic": ("metal", "metalness", "metallic", "met"),
    "occlusion": ("ao", "ambientocclusion", "ambient occlusion", "occlusion"),
    "surface": ("arm", "orm"),
    "opacity": ("alpha", "opacity"),
    "emission": ("emission", "emissive"),
    "": ("rough ao", "coat rough", "coat nor gl", "coat nor dx"),  # These only end as a map's name does.
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words}
_NAME = re.compile(rf"(?:(?P<scan>.*?) )??(?P<word>{'|'.join(_ROLES)})(?: ?\d{{1,2}}| var\d)?")
_LOSSY = (".jpg", ".jpeg", ".webp")


class _Map(NamedTuple):
    path: Path
    scan: str
    word: str
    resolution: int  # In thousands of pixels, or 0 if the name does not say.


@dataclass(frozen=True)
class ScanFiles:
    """`green_up` says which way the normal map's green points, and `size` and `depth` are metres. Each may be None."""

    name: str
    maps: dict[str, Path]
    green_up: bool | None
    size: float | None
    depth: float | None


def _parsed(path: Path) -> _Map | None:
    if path.suffix.lower() not in SUFFIXES or path.name.startswith("."):
        return None
    words = re.findall(r"[^\W_]+", path.stem.lower())
    sizes = [word for word in words if re.fullmatch(r"[0-9]{1,2}k", word)]
    match = _NAME.fullmatch(" ".join(word for word in words if word not in (*sizes, "jpg", "png", "exr")))
    if not match or not _ROLES[match["word"]]:
        return None
    return _Map(path, match["scan"] or "", match["word"], int(sizes[-1][:-1]) if sizes else 0)


def _listed(folder: Path) -> list[Path]:
    try:
        paths = sorted(islice(folder.iterdir(), MOST_FILES + 1))
    except OSError as error:
        raise ScaenaError(f"Cannot read {folder}: {error.strerror}") from error
    if len(paths) > MOST_FILES:
        raise ScaenaError(f"Cannot read {folder}: a scan's folder may hold at most {MOST_FILES:,} files")
    return paths


def _scans(paths: list[Path]) -> dict[str, list[_Map]]:
    """A preview such as rusty_metal.png looks like a map too, but of a scan that has no colour."""
    found = defaultdict[str, list[_Map]](list)
    for each in filter(None, map(_parsed, paths)):
        found[each.scan].append(each)
    return {name: maps for name, maps in found.items() if any(_ROLES[each.word] == "color" for each in maps)}


def _best(maps: list[_Map], picked: _Map | None) -> dict[str, _Map]:
    wanted = picked.resolution if picked else MOST_PIXELS // 1024

    def rank(each: _Map) -> tuple[object, ...]:
        role = _ROLES[each.word]
        # The colour map is packed as it is, so a small file is better. Relief needs all its bits.
        is_worse = (each.path.suffix.lower() in _LOSSY) != (role == "color")
        nearness = each.resolution > wanted, abs(each.resolution - wanted)
        return each != picked, *nearness, _WORDS[role].index(each.word), is_worse, each.path

    return {_ROLES[each.word]: each for each in sorted(maps, key=rank, reverse=True)}


def _stated(paths: list[Path], color: Path, alone: bool) -> dict[str, object]:
    """What `bake_tile` wrote of these maps, or Poly Haven's add-on, whose dimensions are in millimetres."""
    for path in (path for path in paths if path.suffix.lower() == ".json"):
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            if not path.is_file() or path.stat().st_size > MOST_JSON_BYTES:
                continue
            facts = json.loads(path.read_bytes())
            if facts.get("maps", {}).get("color") == color.name:
                low, high = facts["height_range"]
                return {"size": float(facts["metres"]), "depth": float(high - low), "normal": facts["normal"]}
            if alone and path.name.lower() == "info.json":
                return {"size": facts["dimensions"][0] / 1000}
    return {}


def find_maps(source: PathLike) -> ScanFiles:
    """`source` is a scan's folder, or one of its maps, which then decides the scan and the resolution."""
    path, picked = as_path(source).absolute(), None
    if path.suffix.lower() == ".zip" and not path.is_dir():
        raise ScaenaError(f"Cannot read {source}: unzip it, and name the folder")
    if path.is_file() and not (picked := _parsed(input_file(source, SUFFIXES))):
        raise ScaenaError(f"Cannot read {source}: its name does not say which map it is, as _diff or _Color would")
    folder = path.parent if picked else path
    paths = _listed(folder)
    if folder.name.lower() == "textures":
        beside = [*paths, (folder := folder.parent) / "info.json"]
    else:
        inner = (each for each in paths if each.name.lower() == "textures" and each.is_dir() and not picked)
        beside = paths = [*paths, *(path for each in inner for path in _listed(each))]
    scans = _scans(paths)
    if not (names := [name for name in scans if not picked or name == picked.scan]):
        raise ScaenaError(f"{source} has no colour map, with a name such as NAME_diff_2k.jpg or NAME_2K-JPG_Color.jpg")
    if len(names) > 1:
        raise ScaenaError(f"{source} holds several scans, so name a file of one of them: {listing(names)}")
    best = _best(scans[names[0]], picked)
    for each in (each for each in best.values() if each.resolution * 1024 > MOST_PIXELS):
        raise too_large(each.path)
    stated = _stated(beside, best["color"].path, len(scans) == 1)
    ways = {"gl": True, "dx": False, "opengl": True, "directx": False}
    size, depth = (value if isinstance(value := stated.get(key), float) else None for key in ("size", "depth"))
    return ScanFiles(
        "-".join(re.findall(r"[^\W_]+", names[0] or folder.name.lower()))[:40].rstrip("-") or "unnamed",
        {role: each.path for role, each in best.items()},
        ways.get(best["normal"].word[-2:], ways.get(str(stated.get("normal")))) if "normal" in best else None,
        size,
        depth,
    )


def too_large(path: Path) -> ScaenaError:
    return ScaenaError(f"Cannot read {path}: a map may have at most {MOST_PIXELS:,} pixels to a side")
