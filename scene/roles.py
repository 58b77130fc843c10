"""Guesses what each face of a blockout is, from names and from its slope."""

import re
import unicodedata
from colorsys import rgb_to_hsv
from functools import lru_cache
from typing import Any

import numpy as np

from ..core.errors import unknown
from ..nodes.graph import sockets, splicing
from ..presets import ROLE_CHOICES, ROLES
from .meshes import Array, normal_matrix, read, slot_indices, unit
from .record import forget, store, stored

WALL, ROOF, GROUND, COLUMN = range(len(ROLES))
KEEP = -1

# Whole words in English, German, French, Spanish and Italian, without accents.
_WORDS = {
    WALL: "wall facade masonry stone wand mauer mur muro pared parete",
    ROOF: "roof rooftop roofing dach toit tejado techo tetto",
    GROUND: "ground floor paving pavement plaza road street terrain boden sol suelo terreno pavimento",
    COLUMN: "column pillar saule saeule colonne columna colonna",
    KEEP: "tree bush foliage leaf leave grass lawn cloud water sea glass car person figure character "
    "baum wasser wolke arbre nuage eau arbol nube agua albero acqua",
}
_ROLE_OF_WORD = {word: role for role, words in _WORDS.items() for word in words.split()}
# What modelling programs, in several languages, call a material that nobody has thought about.
_PLACEHOLDER_WORDS = {
    *("material", "materiau", "materiale", "mat", "m", "mtl", "default", "defaultmaterial", "none", "null", "new"),
    *("lambert", "phong", "blinn", "standard", "surface", "sg", "initial", "shading", "group", "preview"),
    *("blockout", "greybox", "graybox", "whitebox", "clay", "placeholder", "proto", "grey", "gray", "white", "base"),
}

LEVEL, STEEP = 0.978, 0.35  # The normal's z at pitches of 12° and 70°.


@lru_cache(maxsize=4096)
def words(name: str) -> tuple[str, ...]:
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return tuple(word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+", plain))


def _named(name: str) -> int | None:
    """The role in a name. The last such word counts: a "roof garden wall" is a wall."""
    found = (_ROLE_OF_WORD.get(word, _ROLE_OF_WORD.get(word.removesuffix("s"))) for word in reversed(words(name)))
    return next((role for role in found if role is not None), None)


def role_of(ob: Any) -> str:
    """What the artist has said that an object is: one of ROLE_CHOICES."""
    data = stored(ob, "role")
    return data["role"] if data else "auto"


def set_role(ob: Any, role: str) -> None:
    """Overrule the guess for an object. "keep" leaves it out of every look. It counts from the next `apply_look`."""
    if role not in ROLE_CHOICES:
        raise unknown("role", role, ROLE_CHOICES)
    forget(ob, "role") if role == "auto" else store(ob, "role", role=role)


def is_placeholder(material: Any) -> bool:
    """Whether a material only stands in for the real one: a flat, dull colour that is unnamed or named after a role."""
    if material is None:
        return True
    live = [node for node in splicing.live_nodes(material.node_tree) if node.type != "OUTPUT_MATERIAL"]
    if len(live) != 1 or live[0].type not in ("BSDF_PRINCIPLED", "BSDF_DIFFUSE"):
        return not live
    values = {s.identifier: sockets.constant(s) for s in live[0].inputs if s.type in ("VALUE", "RGBA")}
    glows = values.get("Emission Strength", 0) * max(values.get("Emission Color", (0,))[:3]) > 0
    if glows or values.get("Alpha", 1) < 1 or values.get("Transmission Weight", 0) > 0:
        return False
    hue, saturation, _ = rgb_to_hsv(*values.get("Base Color", values.get("Color"))[:3])
    if _named(material.name) not in (None, KEEP):
        return not (saturation > 0.4 and 0.17 < hue < 0.7 and _named(material.name) == GROUND)  # A lawn, or water.
    return saturation < 0.15 and set(words(material.name)) <= _PLACEHOLDER_WORDS


def _by_slope(upward: Array, area: Array, named: int | None) -> Array:
    sloped = (upward > STEEP) & (upward <= LEVEL)
    roles = np.where(upward > LEVEL, GROUND, WALL)
    if named == GROUND:
        roles[sloped] = GROUND
    elif named == ROOF:
        roles[upward > STEEP / 2] = ROOF
    elif named == WALL:
        roles[:] = WALL
    elif area[sloped].sum() > 0.25 * area[upward > STEEP].sum():  # Less is a bevel or a moulding.
        # Land has faces at many pitches, and next to none that stand upright or overhang.
        is_land = len(np.unique(upward[sloped].round(2))) > 16 and area[upward < 0.1].sum() < 0.02 * area.sum()
        roles[sloped] = GROUND if is_land else ROOF
    return roles


def guess(ob: Any, placeholders: dict[Any, bool]) -> Array:
    """The role of each face of a mesh object, or of each slot of a curve or text. `placeholders` is a cache."""
    materials = [slot.material for slot in ob.material_slots] or [None]
    is_mesh = ob.type == "MESH"
    slots = slot_indices(ob.data) if is_mesh else np.arange(len(materials))
    if (told := role_of(ob)) != "auto":
        return np.full(len(slots), KEEP if told == "keep" else ROLES.index(told))
    roles = np.full(len(slots), KEEP)
    upward, area = np.zeros(len(slots)), np.ones(len(slots))
    if is_mesh:
        normals = read(ob.data.polygon_normals, "vector", 3) @ normal_matrix(np.array(ob.matrix_world))
        upward, area = unit(normals)[:, 2], read(ob.data.polygons, "area") * np.linalg.norm(normals, axis=1)
    for index, material in enumerate(materials):
        if material not in placeholders:
            placeholders[material] = is_placeholder(material)
        named = next(
            (role for role in (_named(material.name if material else ""), _named(ob.name)) if role is not None), None
        )
        if placeholders[material] and named != KEEP:
            faces = slots == index
            roles[faces] = COLUMN if named == COLUMN else _by_slope(upward[faces], area[faces], named)
    return roles
