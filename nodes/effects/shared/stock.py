"""Materials from the catalog, for effects that build solid things."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import bpy

from ....core.parameters import Parameter, named
from ...surface.recipes import recipe
from ...targets.blender import sockets
from ...targets.blender.assembly import assemble, definition_of, main_node
from .parts import Owner, Part

MARK = "scaena_stock"


def stocked(key: str, build: Callable[[], Any]) -> Any:
    """One material for all the effects that ask for the same."""
    found = next((m for m in bpy.data.materials if not m.library and m.get(MARK) == key and m.users), None) or build()
    found[MARK] = key
    return found


@dataclass(frozen=True)
class Stock(Part):
    name: str
    description: str = ""
    values: Mapping[str, Any] = field(default_factory=dict)
    shown = True

    def make(self, owner: Owner) -> Any:
        return stocked(f"{self.name} {self.values}", lambda: assemble(recipe(self.name, self.values)))

    def owns(self, block: bpy.types.ID) -> bool:
        return MARK in block

    def sliders(self, block: Any) -> list[Any]:
        main, definition = main_node(block), definition_of(block)
        found = [sockets.port(main.inputs, name) for name in definition.parameters] if main and definition else []
        return [socket for socket in found if socket and not socket.is_linked]


def stock(name: str, description: str, **values: object) -> Any:
    """A Material that the user can choose, and that starts as this one of ours."""
    return Stock(name, description, values)


@dataclass(frozen=True)
class Dyed(Stock):
    """`dyes` maps options of the effect to colours of the material. Effects with the same colours share a material."""

    dyes: Mapping[str, tuple[str, Parameter]] = field(default_factory=dict)

    @property
    def parameters(self) -> dict[str, Parameter]:
        return named({option: parameter for option, (_, parameter) in self.dyes.items()})

    def make(self, owner: Owner) -> bpy.types.Material:
        return self.remake(None, owner)

    def remake(self, old: bpy.types.Material | None, owner: Owner) -> bpy.types.Material:
        """A colour that is not given stays as it is."""
        main = main_node(old) if old and self.owns(old) else None
        values = dict(self.values)
        for option, (name, parameter) in self.dyes.items():
            socket = main and sockets.port(main.inputs, name)
            kept = sockets.plain(socket)[:3] if socket else parameter.check(parameter.default)
            values[name] = tuple(round(part, 5) for part in owner.values.get(option, kept))
        return Stock(self.name, self.description, values).make(owner)
