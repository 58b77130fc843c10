"""The game level of a plant: flat cards, with pictures of its leaves that are drawn from the modelled ones."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from .shapes import Floats, Shape, dyed, fixed, level

SIDE = 256  # Pixels of each picture.


class Cards(NamedTuple):
    shapes: list[Shape]
    uvs: Floats  # For each vertex of those in turn.
    pixels: Floats  # Linear colours of the pictures side by side, from the bottom row up.


def bunch(sprigs: Sequence[Shape], reach: float, dice: Generator) -> Shape:
    """Sprigs that fan out in one plane, so that one card can stand for them all."""
    whole, count = Shape(), len(sprigs) * 3
    for place in range(count):
        is_inner = place < count // 3
        turn = ((place * 0.618 + 0.5) % 1 - 0.5) * (2.4 if is_inner else 2.2)
        x, y = level(np.array((turn, turn + np.pi / 2)))
        start = y * reach * (0.0 if is_inner else dice.uniform(0.25, 0.7)) + (0, 0, place * reach)
        whole.add(sprigs[place % len(sprigs)], np.array([x, y, (0, 0, 1)]), start, 0.55 + 0.4 * place / count)
    return whole


def _drawn(shape: Shape, low: Floats, high: Floats, dye: Floats) -> Floats:
    """Seen from +Z. Each triangle is covered with dots, and the highest dot on a pixel shows."""
    triangles, colors = shape.triangles(), np.concatenate(shape.colors)
    colors = colors[:, :3] * (1 + (dye - 1) * colors[:, 3:])
    corners = ((np.concatenate(shape.points) - low) / np.maximum(high - low, 1e-6) * (SIDE - 3) + 1.5)[triangles]
    edges = corners[:, (1, 2, 0), :2] - corners[..., :2]
    areas = abs(edges[:, 0, 0] * edges[:, 1, 1] - edges[:, 0, 1] * edges[:, 1, 0]) / 2
    owners = np.arange(len(corners)).repeat(np.ceil(areas * 4 + abs(edges).max(axis=(1, 2))).astype(int))
    # This lattice of irrational steps covers a square evenly, and folds into a triangle.
    dots = np.arange(len(owners))[:, None] * (0.754878, 0.569840) % 1
    dots = np.where(dots.sum(axis=1, keepdims=True) > 1, 1 - dots, dots)
    weights = np.column_stack([dots, 1 - dots.sum(axis=1)])[:, None]
    places, paints = ((weights @ each[owners])[:, 0] for each in (corners, colors[triangles]))
    order = np.argsort(places[:, 2])
    # What is clear has the mean colour, so that no dark fringe shows from afar.
    picture = np.tile([*paints.mean(axis=0), 0.0], (SIDE, SIDE, 1))
    picture[places[order, 1].astype(int), places[order, 0].astype(int)] = dyed(paints[order])
    return picture.clip(0, 1)


def cards(models: Sequence[Shape], dye: Floats) -> Cards:
    """A card for each model. Its picture is drawn in the colour `dye`, by which the card's own is divided."""
    shapes, uvs, pictures = list[Shape](), list[Floats](), list[Floats]()
    square = np.array(((0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)))
    for place, model in enumerate(models):
        points = np.concatenate(model.points)
        low, high = points.min(axis=0), points.max(axis=0)
        shapes.append(card := Shape())
        corners = np.pad(square * (high - low)[:2] + low[:2], ((0, 0), (0, 1)))
        is_dyed = np.concatenate(model.colors)[:, 3].any()
        card.copies(corners[None], [range(4)], dyed(1 / dye) if is_dyed else fixed(np.ones(3)))
        uvs.append((square + (place, 0)) / (len(models), 1))
        pictures.append(_drawn(model, low, high, dye))
    return Cards(shapes, np.concatenate(uvs), np.concatenate(pictures, axis=1))
