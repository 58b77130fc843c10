"""The models that styles are made of. Each is a function that adds to a `Piece`, and a style names it in kebab-case."""

from . import fills, props, rooftops, shopfronts, surrounds, wall_fittings
from .piece import MODELS, Piece

__all__ = ["MODELS", "Piece", "fills", "props", "rooftops", "shopfronts", "surrounds", "wall_fittings"]
