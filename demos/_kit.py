"""A set of solids, one for each material, that is modelled together and placed as one object each."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import bpy

from ..nodes.effects.shared.modelling import Point, Solid, placing
from ..scene.materials.assigning import assign_material


class Kit:
    """`kit["timber"]` is the solid for that key. One that the palette lacks is left for the look, by its name."""

    def __init__(self) -> None:
        self.solids = defaultdict[str, Solid](Solid)
        self.matrix: Any = None

    def __getitem__(self, key: str) -> Solid:
        solid = self.solids[key]
        solid.matrix = self.matrix
        return solid

    @contextmanager
    def at(self, location: Point, heading: float = 0.0, scale: float = 1.0) -> Iterator[None]:
        """Within the block, model about `location`, turned anticlockwise by `heading` degrees."""
        before, step = self.matrix, placing(location, heading, scale)
        self.matrix = step if before is None else before @ step
        yield
        self.matrix = before

    def place(self, scene: bpy.types.Scene, name: str, palette: Mapping[str, Any]) -> dict[str, Any]:
        objects = {}
        for key, solid in self.solids.items():
            if solid.faces:
                # Rows of tiles follow the normal, so a hip must not be smoothed over.
                objects[key] = ob = solid.place(scene, f"{name} {key.title()}", smooth=key != "roof")
                if key in palette:
                    assign_material(palette[key], ob)
        return objects


def repeat(scene: Any, models: Mapping[str, Any], places: list[tuple[Point, float, float]]) -> None:
    """Stand `models` at each (location, heading, scale). The copies share their meshes."""
    for index, (location, heading, scale) in enumerate(places):
        for model in models.values():
            ob = bpy.data.objects.new(model.name, model.data) if index else model
            ob.matrix_basis = placing(location, heading, scale)
            if index:
                scene.collection.objects.link(ob)
