import os
import tempfile
from importlib import import_module

import pytest

# Before bpy loads, so that no test reads or writes the developer's preferences.
_resources = tempfile.TemporaryDirectory(prefix="scaena-tests-")
os.environ["BLENDER_USER_RESOURCES"] = _resources.name
os.environ["SCAENA_HOME"] = f"{_resources.name}/scaena"
os.environ.pop("SCAENA_PACKS", None)
os.environ["VK_DRIVER_FILES"] = "/nonexistent"
bpy = import_module("bpy")  # Only then do bmesh and mathutils exist.


@pytest.fixture(autouse=True)
def scene():
    """Every test starts in an empty file."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    return bpy.context.scene


@pytest.fixture
def addon(scene):
    import scaena

    scaena.register()
    yield
    scaena.unregister()
