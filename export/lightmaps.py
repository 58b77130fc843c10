"""A second set of UVs, in which no two faces of a mesh overlap."""

import numpy as np

from ..core.errors import ScaenaError
from ..core.report import Report, listing
from . import charts
from .pieces import Piece

SIZES = (512, 2048, 8192)  # The margins suit a lightmap of the first of these that holds all the charts.


def add(pieces: list[Piece], report: Report) -> None:
    third = []
    for piece in (piece for piece in pieces if piece.solid):
        mesh, part = piece.mesh, piece.triangles(np.ones(len(piece.mesh.polygons), bool), set())
        for size in SIZES:
            try:
                atlas = charts.unwrap(part.values["position"], part.vertices, part.face, part.facing, size, 1e6)
                break
            except charts.CrowdedError:
                continue
        else:
            raise ScaenaError(f"Mesh {piece.name!r} has too many separate pieces for a lightmap")
        if not mesh.uv_layers:
            mesh.uv_layers.new(do_init=False)
        third += [piece.name] if len(mesh.uv_layers) > 1 else []
        uv = np.zeros((len(mesh.loops), 2), np.float32)
        uv[part.loops] = atlas.flat / atlas.side
        if not (layer := mesh.uv_layers.new(name="Lightmap", do_init=False)):
            raise ScaenaError(f"Mesh {piece.name!r} has no room for another UV map")
        layer.uv.foreach_set("vector", uv.ravel())
    if third:
        report.warnings.append(f"The lightmap's UVs come after the several maps that these have: {listing(third)}")
