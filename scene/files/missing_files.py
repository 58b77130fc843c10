"""Names the files and the linked data that a render would be without."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from mmap import ACCESS_READ, mmap
from pathlib import Path

import bpy
import imbuf
from bpy.types import ID, bpy_struct

from ...core.integrity import is_complete
from ...core.report import listing
from .dependencies import Dependencies, Use, holder, label
from .sources import absolute

_LAST_NUMBER = re.compile(r"\d+(?=\D*$)")
_FILE_NODES = re.compile("Image|Environment|IES|Script|Import")
_QUICKLY_CHECKED = {"PNG": ".png", "JPEG": ".jpg", "OPEN_EXR": ".exr"}
_SIMULATIONS = (bpy.types.ClothModifier, bpy.types.SoftBodyModifier)

type Need = tuple[str, ID, list[str]]  # What is needed, the data-block whose paths these are, and its files.


def _numbered(path: str, numbers: Iterable[int]) -> list[str]:
    """A sequence's files, which Blender finds by the last number in the name of one."""
    stem, suffix = os.path.splitext(path)  # noqa: PTH122
    if not (found := _LAST_NUMBER.search(stem, max(stem.rfind("/"), stem.rfind("\\")) + 1)):
        return [path]
    head, tail = stem[: found.start()], stem[found.end() :] + suffix
    return [f"{head}{max(number, 0):0{len(found[0])}}{tail}" for number in sorted(set(numbers))]


def _image_frame(user: bpy.types.ImageUser | bpy.types.CompositorNodeImage, frame: int) -> int:
    if not (length := user.frame_duration):
        return 0
    step = frame - user.frame_start
    return (step % length + 1 if user.use_cyclic else min(max(step + 1, 0), length)) + user.frame_offset


def _volume_frames(volume: bpy.types.Volume, frames: Sequence[int]) -> Iterator[int]:
    length = volume.frame_duration
    for step in (frame - volume.frame_start for frame in frames if length):
        if volume.sequence_mode == "REPEAT":
            step %= length
        elif volume.sequence_mode == "PING_PONG":
            period = max(2 * length - 2, 1)
            step = min(step % period, -step % period)
        elif volume.sequence_mode == "EXTEND":
            step = min(max(step, 0), length - 1)
        if 0 <= step < length:
            yield step + 1 + volume.frame_offset


def _image_files(image: bpy.types.Image) -> list[str]:
    """Pixels that were painted or packed are in memory. Others are read from the file, even if they were loaded."""
    if image.packed_file or image.is_dirty or image.source not in ("FILE", "MOVIE", "TILED"):
        return []
    if image.source != "TILED":
        return [image.filepath]
    numbers = (tile.number for tile in image.tiles if not tile.is_generated_tile)
    tokens = ((str(number), f"u{(number - 1001) % 10 + 1}_v{(number - 1001) // 10 + 1}") for number in numbers)
    return [image.filepath.replace("<UDIM>", udim).replace("<UVTILE>", uv) for udim, uv in tokens]


def _strip_files(strip: bpy.types.Strip, frames: Sequence[int]) -> list[str]:
    shown = [frame for frame in frames if strip.left_handle <= frame < strip.right_handle]
    if isinstance(strip, bpy.types.ImageStrip):
        elements = (strip.strip_elem_from_frame(frame) for frame in shown)
        return [os.path.join(strip.directory, each.filename) for each in elements if each]  # noqa: PTH118
    return [strip.filepath] if shown and isinstance(strip, bpy.types.MovieStrip) else []


def _needs(part: bpy_struct, frames: Sequence[int], volumes: bool) -> Iterator[Need]:
    block = holder(part)
    if isinstance(part, bpy.types.Image):
        yield label(part), part, _image_files(part)
    elif isinstance(part, bpy.types.Volume) and volumes and part.filepath and not part.packed_file:
        numbers = _volume_frames(part, frames)
        yield label(part), part, _numbered(part.filepath, numbers) if part.is_sequence else [part.filepath]
    elif isinstance(part, bpy.types.VectorFont) and not part.packed_file and part.filepath != "<builtin>":
        yield f"font {part.name!r}", part, [part.filepath]
    elif isinstance(part, bpy.types.CacheFile):
        yield label(part), part, [part.filepath, *(layer.filepath for layer in part.layers if not layer.hide_layer)]
    elif isinstance(part, bpy.types.MovieClip):
        yield label(part), part, [part.filepath]
    elif isinstance(part, bpy.types.Strip):
        yield f"strip {part.name!r}", block, _strip_files(part, frames)
    elif isinstance(part, bpy.types.Modifier):
        yield f"the cache of modifier {part.name!r}", block, _cache_files(part)
    elif isinstance(part, bpy.types.ShaderNodeTexIES | bpy.types.ShaderNodeScript):
        yield f"the file of node {part.name!r}", block, [part.filepath] if part.mode == "EXTERNAL" else []
    elif isinstance(part, bpy.types.Node) and part.bl_idname.startswith("GeometryNodeImport"):
        typed = (each for each in part.inputs if isinstance(each, bpy.types.NodeSocketStringFilePath))
        paths = [each.default_value for each in typed if each.default_value and not each.is_linked]
        yield f"the file of node {part.name!r}", block, paths
    image = getattr(part, "image", None)
    if isinstance(image, bpy.types.Image) and image.source == "SEQUENCE" and not image.packed_file:
        user = getattr(part, "image_user", part)
        if isinstance(user, bpy.types.ImageUser | bpy.types.CompositorNodeImage):
            yield label(image), image, _numbered(image.filepath, (_image_frame(user, frame) for frame in frames))


def _cache_files(modifier: bpy.types.Modifier) -> list[str]:
    """The file that a modifier plays, or the folder that it was baked to."""
    if isinstance(modifier, bpy.types.MeshCacheModifier):
        return [modifier.filepath] if modifier.filepath else []
    if isinstance(modifier, bpy.types.OceanModifier):
        return [modifier.filepath] if modifier.is_cached else []
    if isinstance(modifier, bpy.types.FluidModifier):
        domain = modifier.domain_settings
        return [domain.cache_directory] if domain and domain.has_cache_baked_any else []
    if isinstance(modifier, bpy.types.ParticleSystemModifier | bpy.types.ClothModifier | bpy.types.SoftBodyModifier):
        cache = (modifier if isinstance(modifier, _SIMULATIONS) else modifier.particle_system).point_cache
        library = modifier.id_data.library
        if cache.use_external:
            return [cache.filepath]
        if cache.use_disk_cache and cache.is_baked and (not library or cache.use_library_path):
            return [f"//blendcache_{Path(library.filepath if library else bpy.data.filepath).stem}"]
    return []


def _fault(path: Path, is_picture: bool) -> str:
    """What is wrong with a file, if anything. A picture is not decoded, since the render does that soon after."""
    try:
        if not (any(path.iterdir()) if path.is_dir() else path.stat().st_size):
            return "empty"
        if not is_picture:
            return ""
        with path.open("rb") as stream, mmap(stream.fileno(), 0, access=ACCESS_READ) as data:
            kind = imbuf.file_type_from_buffer(data)
        suffix = kind and _QUICKLY_CHECKED.get(kind.id)
        return "damaged" if not kind or (suffix and not is_complete(path, suffix)) else ""
    except (FileNotFoundError, NotADirectoryError):
        return "missing"
    except OSError:
        return "not readable"


def readers(needed: Dependencies) -> list[Use]:
    """The parts that may read a file. Most parts are nodes that do not, and a batch asks again for each frame."""
    return [
        use for use in needed.uses if not isinstance(use.part, bpy.types.Node) or _FILE_NODES.search(use.part.bl_idname)
    ]


def missing_files(uses: Iterable[Use], frames: Sequence[int], volumes: bool = True) -> Iterator[str]:
    """A line for each thing that a render of these frames lacks."""
    for part, owner in uses:
        if isinstance(part, ID) and part.is_missing:
            library = part.library
            cause = "which is missing" if library.is_missing else "which no longer has it"
            yield f"{label(part)} is linked from {library.filepath}, {cause}"
            continue
        for what, block, names in _needs(part, frames, volumes):
            is_picture = isinstance(block, bpy.types.Image) and block.source != "MOVIE"
            faults = {name: _fault(absolute(name, block), is_picture) for name in names}
            if bad := [f"{name or 'its file'} is {fault}" for name, fault in faults.items() if fault]:
                yield f"{label(owner)} needs {what}, but {listing(bad, 2)}"
