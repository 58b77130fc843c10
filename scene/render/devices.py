"""Chooses what Cycles renders on. This changes the preferences, so it is for processes that never save them."""

from functools import cache
from typing import Any, NamedTuple

import bpy

BACKENDS = ("OPTIX", "CUDA", "HIP", "METAL", "ONEAPI")  # The first that has a card wins.


class _Card(NamedTuple):
    backend: str
    id: str
    name: str
    meets_driver_requirement: bool


def _preferences() -> Any:
    """Cycles defines their class in Python, so Blender's types do not describe it."""
    return bpy.context.preferences.addons["cycles"].preferences


@cache
def _cards(osl: bool) -> list[_Card]:
    """The cards of each backend, up to the first backend that has one to render on. Asking a driver can crash."""
    built, cards = {entry[0] for entry in _preferences().get_device_types(bpy.context)}, list[_Card]()
    # Of the GPU backends, only OptiX runs Open Shading Language.
    for backend in (name for name in (BACKENDS[:1] if osl else BACKENDS) if name in built):
        # Blender 5.3 lists a card whose driver is too old, and renders on the CPU if it is chosen. 5.2 leaves it out.
        cards += [
            _Card(backend, device.id, device.name, getattr(device, "meets_driver_requirement", True))
            for device in _preferences().get_devices_for_type(backend)
            if device.type == backend
        ]
        if any(card.meets_driver_requirement for card in cards):
            break
    return cards


def _cards_for(scene: bpy.types.Scene) -> list[_Card]:
    return _cards(bool(getattr(scene.cycles, "shading_system", False)))


def outdated_drivers(scene: bpy.types.Scene) -> str:
    """A sentence that names the cards whose old driver made `use_gpu` leave the scene on the CPU, if there are any."""
    names = dict.fromkeys(card.name for card in _cards_for(scene) if not card.meets_driver_requirement)
    return f"The driver of {', '.join(names)} is too old for this Blender" if names else ""


def use_gpu(scene: bpy.types.Scene) -> str:
    """Render on every card of the best backend. Returns their names, or "" if there is none and the CPU is used."""
    cards = [card for card in _cards_for(scene) if card.meets_driver_requirement]
    scene.cycles.device = "GPU" if cards else "CPU"  # pyright: ignore[reportAttributeAccessIssue]
    if cards:
        _preferences().compute_device_type = cards[0].backend
        for device in _preferences().devices:
            device.use = any(device.id == card.id for card in cards)
    return ", ".join(card.name for card in cards)
