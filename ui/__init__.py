"""The sidebar. A module here or in `operators` lists what it registers in `CLASSES`.

If it needs more, such as properties or handlers, it has a `register` and an `unregister` of its own.
"""

from typing import Any

import bpy

from .. import operators
from ..core import discovery


def _modules() -> list[Any]:
    return discovery.modules(operators.__name__) + discovery.modules(__name__)


def _classes() -> list[Any]:
    classes = [cls for module in _modules() for cls in getattr(module, "CLASSES", ())]
    return sorted(classes, key=lambda cls: getattr(cls, "bl_order", 0))


def register() -> None:
    for cls in _classes():
        bpy.utils.register_class(cls)
    for module in _modules():
        if hasattr(module, "register"):
            module.register()


def unregister() -> None:
    for module in reversed(_modules()):
        if hasattr(module, "unregister"):
            module.unregister()
    for cls in reversed(_classes()):
        bpy.utils.unregister_class(cls)
