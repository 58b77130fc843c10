"""Reads the shapes of a layout's entries, if the look asks for that."""

from collections.abc import Mapping
from typing import cast

import numpy as np
from bpy.types import Depsgraph, Mesh, Object

from ...nodes.effects.shared.solid import is_plain
from ..meshes import Array
from ..roles.names import VEHICLE
from ..roles.placeholders import Placeholders
from ..roles.shapes.forms import UNKNOWN, Shapes, form_of
from ..roles.shapes.parts import Part
from ..roles.shapes.soup import assembled, shape_of, shown_mesh, soup_of
from ..roles.shapes.survey import Survey, survey
from .layout import Layout


class Reading:
    """Without a [guess] table a look goes by names and slopes alone, and `survey` has no parts."""

    def __init__(
        self, layout: Layout, graph: Depsgraph, guess: Mapping[str, str] | None, metre: float, eye: Array | None
    ) -> None:
        self.layout, self.placeholders = layout, Placeholders(guess["placeholders"] if guess else None)
        count = len(layout.objects) if guess else 0
        objects = layout.objects[:count]
        meshes = [shown_mesh(ob, graph) for ob in objects]
        soup = soup_of(meshes, layout.matrices[:count], layout.boxes, layout.extents[:count].max(axis=1, initial=0))
        self.survey: Survey = survey(soup, layout.kinds, [ob.type == "FONT" for ob in objects], metre, eye)
        bodies = {part.entry for part in self.survey.of_kind(VEHICLE) if part.whole is part}
        is_one = (i for i in bodies if layout.kinds[i] is None and len({each.whole for each in self.parts(i)}) == 1)
        layout.take_kinds(dict.fromkeys(is_one, VEHICLE))

    def take_floor(self, ob: Object, kind: int) -> None:
        if self.survey.parts and ob in self.layout.objects:
            entry = self.layout.objects.index(ob)
            soup = assembled([shape_of(cast("Mesh", ob.data))], self.layout.matrices[[entry]])
            self.survey.add(soup._replace(entries=soup.entries + entry), kind)

    def parts(self, entry: int) -> list[Part]:
        return self.survey.by_entry.get(entry, [])

    def is_blockout(self, ob: Object) -> bool:
        return all(self.placeholders[slot.material] for slot in ob.material_slots)

    def of_faces(self, entry: int, values: list[int]) -> Array:
        """A value for each part of an entry, as one for each face of its own mesh."""
        ob = self.layout.objects[entry]
        places = self.survey.parts_of_faces(entry, cast("Mesh", ob.data), self.layout.matrices[entry], is_plain(ob))
        return np.array(values)[places]

    def shapes(self, entry: int) -> Shapes | None:
        forms = [form_of(part) for part in self.parts(entry)]
        if len(kinds := set(forms)) > 1:
            return Shapes(self.of_faces(entry, forms))
        return Shapes(forms[0]) if kinds - {UNKNOWN} else None
