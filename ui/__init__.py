"""The sidebar. A module here or in `operators` lists what it registers in `CLASSES`."""

from typing import Any

import bpy

from .. import operators
from ..core import discovery


def _classes() -> list[Any]:
    modules = discovery.modules(operators.__name__) + discovery.modules(__name__)
    classes = [cls for module in modules for cls in getattr(module, "CLASSES", ())]
    return sorted(classes, key=lambda cls: getattr(cls, "bl_order", 0))


def register() -> None:
    for cls in _classes():
        bpy.utils.register_class(cls)


def unregister() -> None:
    for cls in reversed(_classes()):
        bpy.utils.unregister_class(cls)
