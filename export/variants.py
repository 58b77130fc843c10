"""Parts the instances of a mesh that do not look alike."""

from dataclasses import replace

import numpy as np

from ..scene.meshes import Array
from .pieces import Piece, Place
from .stage import Stage

MOST_VARIANTS = 12
_TINT_WEIGHT = 4.0  # A particle's colour and opacity matter more than the shape of its cloud.


def _copy(stage: Stage, piece: Piece, number: int, places: list[Place]) -> Piece:
    name = f"{piece.name} {number}"
    mesh = piece.mesh.copy()
    mesh.name = stage.stand_in(name)
    new = replace(piece, name=name, places=places)
    new.wear(mesh)
    return new


def singles(stage: Stage, piece: Piece) -> list[Piece]:
    """A mesh of its own for each instance."""
    places = [place.picked([index]) for place in piece.places for index in range(len(place.matrices))]
    return [_copy(stage, piece, number, [place]) for number, place in enumerate(places, 1)]


def _groups(features: Array) -> Array:
    """A label for each row, by halving the group that is most spread out."""
    label = np.zeros(len(features), np.int64)
    spreads = [features.var(axis=0) * len(features)]
    while len(spreads) < MOST_VARIANTS and np.max(spreads) > 1e-6:
        group, column = np.unravel_index(np.argmax(spreads), np.shape(spreads))
        inside = label == group
        label[inside & (features[:, column] > features[inside, column].mean())] = len(spreads)
        spreads.append(spreads[0])
        for changed in (group, len(spreads) - 1):
            spreads[changed] = features[label == changed].var(axis=0) * (label == changed).sum()
    return label


def clustered(stage: Stage, piece: Piece, names: list[str]) -> list[Piece]:
    """A few meshes, each shared by the instances whose values of these `names` are alike."""
    values = {
        name: np.concatenate([p.values.get(name, np.zeros((len(p.matrices), 4))) for p in piece.places]).astype(float)
        for name in names
    }
    features = [
        np.sqrt(abs(value) / np.maximum(abs(value).max(axis=0), 1e-9)) * (_TINT_WEIGHT if "tint" in name else 1.0)
        for name, value in values.items()
    ]
    label = _groups(np.concatenate(features, axis=1))
    labels = np.split(label, np.cumsum([len(place.matrices) for place in piece.places[:-1]]))
    result = []
    for group in range(label.max() + 1):
        places = [p.picked(own == group) for p, own in zip(piece.places, labels, strict=True) if (own == group).any()]
        result.append(_copy(stage, piece, group + 1, places) if label.any() else piece)
        result[-1].typical = {name: value[label == group].mean(axis=0) for name, value in values.items()}
    return result
