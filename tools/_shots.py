"""Renders a picture for each function under `@shot`. Under one that moves is a strip of four frames."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from _pictures import IMAGES, rendered

import scaena
from scaena.export.textures import save
from scaena.scene.files.opening import new_scene

SIZE, STRIP = (640, 360), 4
SHOTS: dict[str, tuple[Callable[[Any], None], int, tuple[float, float]]] = {}


def shot(step: int = 0, middle: tuple[float, float] = (0.5, 0.5)) -> Callable[[Any], None]:
    """`step` is the number of frames between those of the strip, which shows the picture around `middle`."""
    return lambda build: SHOTS.update({build.__name__.replace("_", "-"): (build, step, middle)})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=", ".join(SHOTS))
    parser.add_argument("--engine", default="cycles")
    parser.add_argument("--samples", type=int, default=8)
    parser.add_argument("--draft", action="store_true", help="no strips, and no denoising")
    parser.add_argument("--folder", type=Path, default=IMAGES)
    arguments = parser.parse_args()
    for name in arguments.names or SHOTS:
        (build, step, middle), scene = SHOTS[name], new_scene()
        scene.cycles.max_bounces, scene.cycles.use_denoising = 3, not arguments.draft
        scene.cycles.denoising_quality = scene.cycles.denoising_prefilter = "FAST"
        build(scene)
        if arguments.engine == "eevee":
            scaena.add_effect("reflection-probe", (0, 0, 0), scale=(60, 60, 1))
        rows = [rendered(scene, SIZE, arguments.samples, arguments.engine)]
        if step and not arguments.draft:
            strip, render = [], scene.render
            render.use_border = render.use_crop_to_border = True
            left, foot = (round(at * side - side / STRIP / 2) for at, side in zip(middle, SIZE, strict=True))
            render.border_min_x, render.border_max_x = (left + 0.1) / SIZE[0], (left + 0.1) / SIZE[0] + 1 / STRIP
            render.border_min_y, render.border_max_y = foot / SIZE[1], foot / SIZE[1] + 1.3 / STRIP
            for index in range(STRIP):
                scene.frame_set(1 + index * step)
                strip.append(rendered(scene, SIZE, arguments.samples, arguments.engine))
                strip[-1][:, -1] = strip[-1][-2:] = 0  # A rule between the frames.
            rows.insert(0, np.hstack(strip))
        save(arguments.folder / f"effect-{name}.jpg", np.vstack(rows), quality=85)
