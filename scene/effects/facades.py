"""What the artist has said that the walls of a building are to be. It stays on the mesh, as roles do."""

from collections.abc import Iterable

from bpy.types import Object

from ...core.errors import unknown
from ...nodes.effects.shared.houses.walls import FACADE, USES
from ..checks import check_object
from ..face_marks import mark_faces


def set_facade(ob: Object, use: str, faces: Iterable[int]) -> None:
    """Say that some faces of a building's mesh are "blank", a "shop" or the "door". "auto" takes that back."""
    if (word := str(use).strip().lower()) not in USES:
        raise unknown("use of a facade", use, USES)
    check_object(ob)
    mark_faces(ob, f"scaena_{FACADE}", faces, USES.index(word))
    ob.update_tag()
