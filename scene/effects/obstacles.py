"""What ground cover, scattered things and ivy must keep clear of, as the triangles that their modifiers read."""

from collections.abc import Iterator

import numpy as np
from bpy.types import NodesModifier, Object

from ...nodes.effects.shared.plants.species import SPECIES
from ...nodes.effects.shared.surroundings import WATER
from ...nodes.graph import key_of
from .. import modifiers
from ..meshes import Array
from ..roles import names
from . import coasts, inputs
from .site import Site, is_walkable

MARGIN = (8.0, 8.0, 40.0)  # Metres around a ground within which things matter to it.
MOST_TRIANGLES = 20_000  # A finer object is copied coarsely.
CELL = 0.25  # Metres.
SHALLOWEST = 0.15  # Metres of water under a sheet that nothing else marks as water.
_SQUARE = np.array(
    [[(-1, -1, 0), (1, 1, 0), (1, -1, 0)], [(-1, -1, 0), (-1, 1, 0), (1, 1, 0)]], float
)  # It looks down.


def _coarse(triangles: Array) -> Array:
    """All corners in a cell become the first of them."""
    corners = triangles.reshape(-1, 3)
    cells = np.floor((corners - corners.min(axis=0)) / CELL).astype(np.int64)
    _, first, numbers = np.unique(cells @ (1, 1 << 21, 1 << 42), return_index=True, return_inverse=True)
    numbers = numbers.reshape(-1, 3)
    return corners[first][numbers[(numbers != numbers[:, (1, 2, 0)]).all(axis=1)]]


def _is_water(site: Site, ob: Object, ground: Object) -> bool:
    """By its name or its material's, or else as a level sheet that the ground dips under and rises through."""
    worn = (slot.material.name for slot in ob.material_slots if slot.material)
    if coasts.is_sea(ob) or names.WATER in map(names.named, (ob.name, *worn)):
        return True
    (low, high), (bed, hills) = site.box(ob), site.box(ground)
    return bool(high[2] - low[2] < 1e-3 and bed[2] + SHALLOWEST < low[2] < hills[2] and not is_walkable(ob))


def _lone_plant(site: Site, ob: Object) -> Iterator[Array]:
    """The underside of its crown, and a lid over its foot. It has no faces that could be read."""
    for effect, modifier in modifiers.effects_on(ob):
        if effect.stands_in:
            species = SPECIES[key_of(modifiers.setting(modifier, "species").value).replace("_", "-")]
            scale = modifiers.setting(modifier, "height").value / species.height or 1.0
            matrix = site.matrices[site.places[ob]]
            crown = _SQUARE * max(species.profile) * 0.7 + (0, 0, max(species.clear * species.height, 2.5))
            foot = _SQUARE[:, ::-1] * species.girth + (0, 0, 0.6)
            yield np.concatenate([crown, foot]) * scale @ matrix[:3, :3].T + matrix[:3, 3]


def around(site: Site, ob: Object, modifier: NodesModifier) -> dict[str, tuple[Array, float]]:
    """For each object on or beside a modifier's ground: its triangles, and `WATER` or 0."""
    given = {name: found.value for name, found in inputs.inputs(modifier, ["ground", "things", "patch"]).items()}
    ground = given["ground"] if given.get("ground") in site.places else ob
    own = {ob, ground, *(given["things"].all_objects if given.get("things") else ())}
    low, high = site.box(ground)
    if given.get("patch") or not len(site.shape(ground).low):
        matrix = site.matrices[site.places[ob]]
        reach = abs(matrix[:2, :2]).sum(axis=1)
        low, high = np.append(matrix[:2, 3] - reach, low[2]), np.append(matrix[:2, 3] + reach, high[2])
    low, high = low - MARGIN, high + MARGIN
    found = dict[str, tuple[Array, float]]()
    for other in (each for each in site.within(low, high) if each not in own):
        shape = site.shape(other)
        close = shape.triangles[((shape.low < high) & (shape.high > low)).all(axis=1)]
        close = close if len(shape.low) else np.concatenate([close, *_lone_plant(site, other)])
        if len(close):
            is_water = bool(len(shape.low)) and _is_water(site, other, ground)
            found[other.name] = _coarse(close) if len(close) > MOST_TRIANGLES else close, WATER * is_water
    return found
