"""Dresses what generators grow. Their faces have no slots to dress, so a role's material goes into the modifier."""

from collections.abc import Iterator
from typing import NamedTuple

from bpy.types import Material, NodesModifier, Object, Scene

from ...core.report import Report, listing
from ...nodes.effects.definitions import Effect
from .. import modifiers
from ..effects import inputs
from ..ownership import is_material_override
from ..record import forget, store, stored
from ..roles import marks
from ..roles.names import CODES
from .material_overrides import MaterialOverrides

TOPIC = "grown"  # On an object: the materials that its generators had, for each effect and role.


class _Field(NamedTuple):
    ob: Object
    effect: Effect
    modifier: NodesModifier
    role: str

    @property
    def key(self) -> str:
        return f"{self.role} {self.effect.name}"[:63]

    @property
    def material(self) -> Material | None:
        return modifiers.setting(self.modifier, self.role).value

    def put(self, material: Material | None) -> None:
        modifiers.setting(self.modifier, self.role).value = material
        self.ob.update_tag()


def _fields(scene: Scene) -> Iterator[_Field]:
    for effect, modifier in modifiers.effects_in(scene):
        if effect.roles and not (ob := modifiers.carrier(modifier)).library:
            yield from (_Field(ob, effect, modifier, role) for role in inputs.inputs(modifier, effect.roles))


def dress(scene: Scene, materials: MaterialOverrides, report: Report) -> None:
    """A material that the artist has chosen stays, and so does all of an object that has the role `keep`."""
    dressed = dict[str, list[str]]()
    for field in _fields(scene):
        own = field.material
        is_chosen = own and not field.effect.parts[field.role].owns(own)
        if is_chosen or not materials.has(field.role) or marks.role_of(field.ob) == "keep":
            continue
        if own:
            (stored(field.ob, TOPIC) or store(field.ob, TOPIC))[field.key] = own
        field.put(materials.override(CODES[field.role], None))
        dressed.setdefault(field.role, []).append(field.ob.name)
    for role, names in dressed.items():
        report.notes.append(f"{role.title()}: {materials.describe(role, True)} on {listing(sorted(names), 3)}")


def undress(scene: Scene) -> None:
    fields = list(_fields(scene))
    for field in fields:
        if (worn := field.material) and is_material_override(worn):
            field.put((stored(field.ob, TOPIC) or {}).get(field.key))
    for field in fields:
        forget(field.ob, TOPIC)
