"""Makes our materials, and puts overlays on any material."""

from typing import Any

import bpy

from ..nodes.surface.assembly import assemble
from ..nodes.surface.recipes import recipe
from .context import all_or_nothing


def create_material(name: str, **parameters: Any) -> bpy.types.Material:
    """A new material from the catalog.

    Besides its own parameters it takes a `variant`, a `mapping`, `displacement`, and for each overlay a dictionary of
    that overlay's parameters, such as `moss={"amount": 0.6}`.
    """
    wanted = recipe(name, parameters)
    with all_or_nothing():
        return assemble(wanted)
