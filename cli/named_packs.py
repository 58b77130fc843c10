"""What `--pack` does."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..core.errors import ScaenaError
from ..presets import packs


@contextmanager
def using_packs(named: list[str]) -> Iterator[None]:
    """Use these folders for the block. Their code is left unread, since a batch's own process has no Blender."""
    if not (folders := [folder for each in named for folder in packs.folders_in(each)]):
        yield
        return
    before = packs.session.copy()
    packs.session.extend(folders)
    packs.forget()
    try:
        for pack in (pack for pack in packs.found() if pack.problem and pack.folder in folders):
            raise ScaenaError(f"Cannot use the pack {pack.name}: {pack.problem}")
        yield
    finally:
        packs.session[:] = before
        packs.forget()
