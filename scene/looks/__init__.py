"""Puts a whole look on a scene: materials by role, light, atmosphere, particles and lens."""

from .applying import applied, apply_look, rebuild_look, refresh_look, set_role_material
from .assignment import worn_roles
from .masters import change_look
from .removing import remove_look
from .saving import save_look

__all__ = [
    "applied",
    "apply_look",
    "change_look",
    "rebuild_look",
    "refresh_look",
    "remove_look",
    "save_look",
    "set_role_material",
    "worn_roles",
]
