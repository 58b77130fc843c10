"""Makes our materials, and puts overlays on any material."""

import warnings
from collections.abc import Iterable
from typing import Any

import bpy

from ..core.errors import ScaenaError, ScaenaWarning
from ..core.parameters import checked
from ..core.report import Report, listing
from ..nodes.surface import patches
from ..nodes.surface.assembly import assemble
from ..nodes.surface.definitions import find_overlay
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
