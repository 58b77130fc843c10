"""Data-blocks and files that last only as long as one export."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..core.files import temporary_folder
from ..scene.context import delete_since, next_uid

_KINDS = (
    *("scenes", "collections", "objects", "meshes", "curves", "armatures", "cameras", "lights", "worlds"),
    *("materials", "node_groups", "images", "actions"),
)


@contextmanager
def scratch() -> Iterator[Path]:
    """Yield a temporary folder. It is deleted after the block, and so is every data-block that the block made."""
    start = next_uid()
    try:
        with temporary_folder() as folder:
            yield folder
    finally:
        delete_since(start, _KINDS)
