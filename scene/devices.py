"""Chooses what Cycles renders on. This changes the preferences, so it is for processes that never save them."""

from functools import cache
from typing import Any

import bpy

BACKENDS = ("OPTIX", "CUDA", "HIP", "METAL", "ONEAPI")  # The first that has a card wins.


@cache
def _cards(osl: bool) -> tuple[str, set[str], str]:
    """A backend, its devices' identifiers and their names; or empty ones."""
    preferences: Any = bpy.context.preferences.addons["cycles"].preferences
    built = {entry[0] for entry in preferences.get_device_types(bpy.context)}
    # Of the GPU backends, only OptiX runs Open Shading Language.
    for backend in (name for name in (BACKENDS[:1] if osl else BACKENDS) if name in built):
        if cards := [device for device in preferences.get_devices_for_type(backend) if device.type == backend]:
            return backend, {card.id for card in cards}, ", ".join(card.name for card in cards)
    return "", set(), ""


def use_gpu(scene: Any) -> str:
    """Render on every card of the best backend. Returns their names, or "" if there is none and the CPU is used."""
    backend, identifiers, names = _cards(bool(getattr(scene.cycles, "shading_system", False)))
    scene.cycles.device = "GPU" if backend else "CPU"
    if backend:
        preferences: Any = bpy.context.preferences.addons["cycles"].preferences
        preferences.compute_device_type = backend
        for device in preferences.devices:
            device.use = device.id in identifiers
    return names
