"""What the tools that make the manual's pictures share."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import bpy
import numpy as np
from mathutils import Vector

import scaena
from scaena.demos._modelling import camera
from scaena.export.textures import load

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"


def aim(eye: Any, target: Any) -> Any:
    return (Vector(target) - Vector(eye)).to_track_quat("-Z", "Y").to_euler()


def look_from(scene: Any, eye: Any, target: Any, lens: float = 32) -> Any:
    return camera(scene, eye, aim(eye, target), lens=lens)


def rendered(scene: Any, size: tuple[int, int], samples: int, engine: str | None = None) -> np.ndarray:
    """Display values, from the bottom row up."""
    with TemporaryDirectory() as folder:
        scaena.render(path := Path(folder, "frame.png"), scene, size, samples, engine)
        return load(path)[..., :3]


def write_jpeg(name: str, quality: int, size: tuple[int, int] | None = None, samples: int | None = None) -> None:
    """Render the current scene into the manual."""
    settings = bpy.context.scene.render.image_settings
    settings.file_format, settings.quality = "JPEG", quality
    print(scaena.render(IMAGES / f"{name}.jpg", size=size, samples=samples))
