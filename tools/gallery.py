"""Render every material and overlay near and far, and write the gallery and the parameter reference.

python tools/gallery.py [NAME ...] [--samples N]
"""

import argparse
from pathlib import Path

import numpy as np
from _gallery_sets import MAPPINGS, MIRRORING, THROUGH_GLASS, light, stage
from _pictures import IMAGES, aim, look_from, rendered

import scaena
from scaena.export.textures import save
from scaena.nodes.surface.definitions import Overlay, all_definitions, find_definition
from scaena.nodes.targets.blender.assembly import definition_of
from scaena.scene.catalog import reference
from scaena.scene.files.opening import new_scene

DOCS = IMAGES.parent
SIZE = (600, 400)


def picture(name: str, samples: int, draft: Path | None, values: dict[str, str], views: str) -> None:
    """An overlay goes on what its set has dressed, or else on travertine."""
    scene, entry = new_scene(), find_definition(name)
    objects, shots = stage(scene, name)
    if any(getattr(each, "use_adaptive_subdivision", False) for ob in objects for each in ob.modifiers):
        values = {"displacement": "true"} | values
    if isinstance(entry, Overlay):
        bare = [ob for ob in objects if not definition_of(ob.active_material)]
        scaena.assign_material(scaena.create_material("travertine"), bare)
        for material in {ob.active_material for ob in objects}:
            scaena.add_overlay(material, entry.name, **values)
    else:
        values = {"mapping": MAPPINGS.get(name, "world")} | values
        scaena.assign_material(scaena.create_material(name, **values), objects)
    camera, scene.cycles.max_bounces = look_from(scene, (0, 0, 0), (0, 0, -1), 38), 1 if draft else 2
    light(scene, name)
    scene.cycles.denoising_prefilter = "FAST" if name in THROUGH_GLASS else "NONE"
    scene.cycles.denoising_quality = "BALANCED"
    scene.cycles.filter_width = 1.1
    scene.cycles.use_denoising, halves = not draft, []
    for view, (eye, target) in zip(("near", "far"), shots, strict=True):
        if views in (view, "both"):
            camera.location, camera.rotation_euler = eye, aim(eye, target)
            halves.append(rendered(scene, SIZE, samples * (1 if draft else MIRRORING.get(name, 1))))
    save(draft / f"{name}.png" if draft else IMAGES / f"material-{name}.jpg", np.hstack(halves), quality=86)


def pages() -> dict[str, str]:
    """The text of the two pages."""
    made = "`python tools/gallery.py` writes this page."
    displaced = "Some of the ground, rock, plants and water have `displacement` on, and the sets have modelled props."
    displaced += " The basalt cliff has its `cragginess` at 1."
    gallery = ["# Gallery", f"Every material near and far, with its defaults. {displaced} {made}"]
    table = ["# Material and overlay parameters", f"[Materials](materials.md) says how to set them. {made}"]
    for name, definition in all_definitions().items():
        kind = "overlays" if isinstance(definition, Overlay) else "materials"
        gallery += [
            f"## {name}",
            f"{definition.description} [Parameters](parameters.md#{name})",
            f"![{name}, near and far](images/material-{name}.jpg)",
        ]
        table += [f"## {name}", *reference(kind, definition.name)]
    return {"gallery.md": "\n\n".join(gallery) + "\n", "parameters.md": "\n\n".join(table) + "\n"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="render only these")
    parser.add_argument("--samples", type=int, help="6, or 3 for a draft; 0 writes only the text")
    parser.add_argument("--draft", type=Path, metavar="FOLDER", help="write quick, grainy PNGs there, and no pages")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="for a draft")
    parser.add_argument("--view", choices=("near", "far", "both"), default="both", help="for a draft")
    given = parser.parse_args()
    for page, text in {} if given.draft else pages().items():
        (DOCS / page).write_text(text, encoding="utf-8")
    samples = (3 if given.draft else 6) if given.samples is None else given.samples
    for name in (given.names or all_definitions()) if samples else ():
        picture(name, samples, given.draft, dict(each.split("=", 1) for each in given.set), given.view)


if __name__ == "__main__":
    main()
