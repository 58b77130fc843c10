"""What each face of a scene is: as the artist says, or else as names, shapes and colours suggest."""

from .marks import role_of, set_color_role, set_role

__all__ = ["role_of", "set_color_role", "set_role"]
