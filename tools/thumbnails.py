"""Cut the sidebar's thumbnails from the pictures in the docs: python tools/thumbnails.py [NAME ...]."""

import sys
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from _pictures import IMAGES

import scaena
from scaena import presets
from scaena.export.textures import save

SIDE = 160
# Those that have no picture under their own name.
STAND_INS = {
    "effect-reflection-probe": "material-wet-asphalt",
    "effect-sea": "material-sea",
}
BETTER_FROM_AFAR = {
    "material-backdrop",
    "material-neon",
    "material-stream",
    "material-wet-asphalt",
    "material-window",
    "material-junk",
    "material-stucco",
    "material-opus-sectile",
    "effect-reflection-probe",
}


def square(key: str) -> Any:
    picture = bpy.data.images.load(str(IMAGES / f"{STAND_INS.get(key, key)}.jpg"))
    width, height = picture.size
    pixels = np.array(picture.pixels, np.float32).reshape(height, width, 4)
    if Path(picture.filepath).stem.startswith("material"):
        pixels = np.hsplit(pixels, 2)[key in BETTER_FROM_AFAR]
    else:
        pixels = pixels[-(width * 9 // 16) :]  # Without the strip of frames under it.
    side = len(pixels)
    left = (pixels.shape[1] - side) // 2
    cut = bpy.data.images.new(key, side, side)
    cut.pixels.foreach_set(pixels[:, left : left + side].ravel())
    cut.scale(SIDE, SIDE)
    return np.array(cut.pixels, np.float32).reshape(SIDE, SIDE, 4)[..., :3]


def main() -> None:
    for kind in ("look", "material", "effect"):
        for name in scaena.catalog()[f"{kind}s"]:
            if name in sys.argv[1:] or not sys.argv[1:]:
                save(presets.thumbnail(kind, name), square(f"{kind}-{name}"), quality=85)


if __name__ == "__main__":
    main()
