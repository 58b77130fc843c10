"""What each kind of node computes, said once for all languages. What needs a loop or a branch is in the library."""

from . import arithmetic, colors, geometry, textures
from .meanings import MEANINGS

__all__ = ["MEANINGS", "arithmetic", "colors", "geometry", "textures"]
