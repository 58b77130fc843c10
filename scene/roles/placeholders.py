"""Tells the materials that only stand in for real ones from finished art."""

from colorsys import rgb_to_hsv

import numpy as np
from bpy.types import Image, Material

from ...nodes.targets.blender import splicing, swatches
from . import names
from .faces import Palette

# What modelling programs, in several languages, call a material that nobody has thought about.
_UNNAMED = {
    *("material", "materiau", "materiale", "mat", "m", "mtl", "default", "defaultmaterial", "none", "null", "new"),
    *("lambert", "phong", "blinn", "standard", "surface", "sg", "initial", "shading", "group", "preview"),
    *("blockout", "greybox", "graybox", "whitebox", "clay", "placeholder", "proto", "grey", "gray", "white", "base"),
}
_COLOURS = {
    *("red", "orange", "yellow", "green", "blue", "purple", "pink", "brown", "black", "beige", "cyan", "magenta"),
    *("dark", "light", "color", "colour", "flat", "temp", "test", "mi", "grid"),
}
# A flat colour with one of these names stands for the real thing.
_SUBSTANCES = {
    *("wood", "wooden", "timber", "plank", "planks", "bark", "trunk", "leaf", "leaves", "foliage", "plant", "moss"),
    *("plaster", "stucco", "concrete", "cement", "tile", "tiles", "slate", "thatch", "straw", "hay", "cloth", "fabric"),
    *("dirt", "earth", "soil", "mud", "sand", "gravel", "path", "snow", "rust", "holz", "bois", "madera", "legno"),
}
_PROTOTYPE = {"proto", "prototype", "blockout", "greybox", "graybox", "whitebox", "checker", "placeholder", "uvgrid"}
_MASONRY = (names.WALL, names.ROOF, names.GROUND, names.ROAD, names.FACADE, names.COLUMN, names.CLIFF, names.WATER)
_BUILT = (*_MASONRY, names.PAVEMENT, names.TERRAIN, names.TOWER, names.STAIRS, names.INTERIOR)
_STAND_INS = (*_BUILT, names.TREE, names.SHRUB, names.HEDGE, names.PROP, names.METAL, *range(names.DECK, names.NONE))
_TEXTURES = ("TEX_IMAGE", "TEX_CHECKER")


def is_grey(material: Material | None) -> bool:
    """Whether it is a flat, dull colour that is unnamed, or named after a role."""
    if material is None:
        return True
    if (color := swatches.flat_color(material)) is None:
        return False
    hue, saturation, _ = rgb_to_hsv(*color)
    if (role := names.named(material.name)) in _BUILT:
        is_lawn = saturation > 0.4 and 0.17 < hue < 0.7 and role in (names.GROUND, names.PAVEMENT, names.TERRAIN)
        return not is_lawn
    return saturation < 0.15 and set(names.words(material.name)) <= _UNNAMED


def _is_grid(image: Image, palette: Palette) -> bool:
    """Lines or squares in two or three flat colours, which run the same both ways."""
    if image.source == "GENERATED" and image.generated_type != "BLANK":
        return True
    pixels = palette[image]
    if pixels.shape[0] != pixels.shape[1] or len(pixels) < 2:
        return False
    step = max(len(pixels) // 97, 1) | 1
    colors = np.rint(pixels[::step, ::step].astype(np.float32) * 40) @ (1, 64, 4096)
    counts = np.sort(np.unique(colors, return_counts=True)[1])
    return bool(counts[-3:].sum() > 0.9 * colors.size and (colors == colors.T).mean() > 0.85)


def _is_prototype(material: Material, palette: Palette) -> bool:
    if swatches.flat_color(material) is not None:
        words, role = set(names.words(material.name)), names.named(material.name)
        return words <= _UNNAMED | _COLOURS or bool(words & _SUBSTANCES) or role in _STAND_INS
    live = splicing.live_nodes(material.node_tree)
    textures = [node for node in live if node.type.startswith("TEX_") and node.type != "TEX_COORD"]
    is_more = any(node.type in ("GROUP", "NORMAL_MAP", "BUMP", "EMISSION") or swatches.emits(node) for node in live)
    if is_more or len(textures) != 1 or textures[0].type not in _TEXTURES:
        return False
    if not (image := getattr(textures[0], "image", None)):
        return textures[0].type == "TEX_CHECKER"
    return bool(_PROTOTYPE.intersection(names.words(f"{material.name} {image.name}"))) or _is_grid(image, palette)


class Placeholders(dict[Material | None, bool]):
    """Whether a look may replace each material. `which` is auto, all or none; without it, only grey ones."""

    def __init__(self, which: str | None) -> None:
        self._which, self._palette = which, Palette()

    def __missing__(self, material: Material | None) -> bool:
        if self._which in ("all", "none") or material is None:
            self[material] = self._which == "all" or material is None
        else:
            self[material] = is_grey(material) or (self._which == "auto" and _is_prototype(material, self._palette))
        return self[material]
