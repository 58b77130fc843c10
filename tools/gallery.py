"""Render every material and overlay near and far, and write the gallery and the parameter reference.

python tools/gallery.py [NAME ...] [--samples N]
"""

import argparse
import json

import numpy as np
from _gallery_sets import light, stage
from _pictures import IMAGES, aim, look_from, rendered

import scaena
from scaena.export.textures import save
from scaena.scene.catalog import describe
from scaena.scene.files.opening import new_scene

DOCS = IMAGES.parent
SIZE = (600, 400)


def picture(name: str, samples: int) -> None:
    scene = new_scene()
    objects, views = stage(scene, name)
    is_overlay = name in scaena.catalog()["overlays"]
    material = scaena.create_material("travertine", **{name: {}}) if is_overlay else scaena.create_material(name)
    scaena.assign_material(material, objects)
    camera, scene.cycles.max_bounces = look_from(scene, (0, 0, 0), (0, 0, -1), 38), 2
    light(scene, name)
    halves = []
    for eye, target in views:
        camera.location, camera.rotation_euler = eye, aim(eye, target)
        halves.append(rendered(scene, SIZE, samples))
    save(IMAGES / f"material-{name}.jpg", np.hstack(halves), quality=82)


def pages() -> dict[str, str]:
    """The text of the two pages."""
    made = "`python tools/gallery.py` writes this page."
    gallery = ["# Gallery", f"Every material near and far, with its defaults. Overlays are shown on travertine. {made}"]
    reference = ["# Material and overlay parameters", f"[Materials](materials.md) says how to set them. {made}"]
    for name in (*scaena.catalog()["materials"], *scaena.catalog()["overlays"]):
        entry = next(entry for entry in describe(name) if entry["kind"] in ("materials", "overlays"))
        gallery += [
            f"## {name}",
            f"{entry['description']} [Parameters](parameters.md#{name})",
            f"![{name}, near and far](images/material-{name}.jpg)",
        ]
        rows = [
            f"| `{key}` | `{json.dumps(row['default'])}` | {row['allowed'].removeprefix('a ')} | {row['description']} |"
            for key, row in entry["parameters"].items()
            if key not in ("mapping", "displacement")
        ]
        variants = [f"Variants: {', '.join(f'`{v}`' for v in entry['variants'])}."] if entry.get("variants") else []
        reference += [
            f"## {name}",
            *variants,
            "\n".join(["| Parameter | Default | Takes | Meaning |", "|---|---|---|---|", *rows]),
        ]
    return {"gallery.md": "\n\n".join(gallery) + "\n", "parameters.md": "\n\n".join(reference) + "\n"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="render only these")
    parser.add_argument("--samples", type=int, default=12, help="0 writes only the text")
    arguments = parser.parse_args()
    for page, text in pages().items():
        (DOCS / page).write_text(text, encoding="utf-8")
    for name in arguments.names or (*scaena.catalog()["materials"], *scaena.catalog()["overlays"]):
        if arguments.samples:
            picture(name, arguments.samples)


if __name__ == "__main__":
    main()
