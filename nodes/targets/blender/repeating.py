"""Makes a copy of the user's material that repeats, for a seamless tile.

Images and regular patterns are stretched a little, so that a whole number of them fits. Noise and Voronoi textures are
looked up on a flat torus in four dimensions, as our own materials do.
"""

from math import tau
from typing import NamedTuple, cast

import bpy
import numpy as np
from bpy.types import Material, Node, NodeSocket, NodeTree

from ...graph import Float, Scalar, Value, Vector, cos, dot, floor, math, mix, node, shading, sin, vec
from ...patterns.cells import cells
from ...surface.site import TILE_CONTRAST, Site
from ...surface.spaces import Lie
from . import drifts, emit, sockets, splicing
from .closures import given
from .copying import copy_nodes
from .drifts import Drift, Drifts, Pattern, cannot_repeat, fixed

FEATURES = 6  # Of the coarsest noise, across a tile. Fewer would look bent on their torus.
MOST_REPEATS = 12  # Of the largest regular pattern, across a tile.
UNSEEN, MOST_STRETCH = 0.02, 0.12
# What brings the contrast of noise in four dimensions up to that in fewer, and Voronoi's distances down to theirs.
_CONTRASTS = {"1D": 1.5, "2D": 1.3, "3D": TILE_CONTRAST, "4D": 1.0}
_CELL_SIZES = {"F1": 0.9, "SMOOTH_F1": 0.9}


class Tile(NamedTuple):
    material: Material
    side: float  # Metres. One unit of UV, Generated or Object coordinates counts as a metre.
    lie: Lie
    stretched: dict[str, float]  # The nodes whose patterns were visibly changed to fit, and by what share.


def _cycles(pattern: Pattern, side: float) -> Drift:
    """How often a regular pattern repeats on each of its axes, along and up a tile."""
    assert pattern.periods is not None
    return pattern.drift * side / np.where(pattern.periods, pattern.periods, np.inf)[:, None]


def _stretch(pattern: Pattern, side: float) -> float:
    cycles = _cycles(pattern, side)
    return float(np.linalg.norm(cycles.round() - cycles) / max(np.linalg.norm(cycles), 1e-9))


def _rate(pattern: Pattern) -> float:
    """How many features of a pattern's noise there are to a metre, on average over its directions."""
    live, rates = pattern.node, np.linalg.svd(pattern.drift, compute_uv=False)
    if live.type == "TEX_WAVE" and sockets.feeder(sockets.find(live.inputs, "Distortion")):
        return float(rates[0] / 30 * abs(fixed(live, "Detail Scale")[0]))  # Its bands turn about 30 radians a unit.
    if pattern.periods is not None or not (rates := rates[rates > rates[0] * 1e-4]).size:
        return 0.0
    return float(rates.prod() ** (1 / len(rates)) * abs(fixed(live, "Scale")[0]))


def _side(patterns: list[Pattern]) -> float:
    """The smallest tile that holds enough of the noise, and a whole number of each regular pattern."""
    regular = [each for each in patterns if each.periods is not None]
    wish = max((FEATURES / rate for each in patterns if (rate := _rate(each))), default=0.0)
    wish = max(wish, 1.0) if any(each.node.type == "TEX_BRICK" for each in regular) else wish
    rates = np.array([abs(_cycles(each, 1.0)).max(axis=0) for each in regular]).ravel()
    if not (lengths := 1 / rates[rates > 1e-6]).size:
        return wish or 1.0
    least = max(lengths.max(), min(wish, max(lengths.max() * 4, 2.0)))
    counts = np.ceil(least / lengths - 1e-4)[:, None] + np.arange(MOST_REPEATS)
    sides = np.unique(lengths[:, None] * counts).tolist()
    worst = {side: max(regular, key=lambda each: _stretch(each, side)) for side in sides}
    # A smaller tile is sharper, which is worth a little stretching.
    best = min(sides, key=lambda side: max(_stretch(worst[side], side), UNSEEN) + side / least * 0.005)
    if _stretch(worst[best], best) > MOST_STRETCH:
        raise cannot_repeat(worst[best].node, "it fits no square that the other patterns fit")
    return best


def _feed(socket: NodeSocket, value: Value) -> None:
    sockets.feed(socket, emit.write_value(socket.id_data, value))


def _replace(output: NodeSocket, value: Value) -> None:
    """`value` may read the output that it replaces."""
    if readers := sockets.readers(output):
        real = emit.write_value(output.id_data, value)
        for reader in readers:
            sockets.feed(reader, real)


def _moved(flat: Vector, drift: Drift) -> Vector:
    return vec(*(dot(flat, (*row, 0.0)) for row in drift.tolist()))


def _input(socket: NodeSocket) -> Vector:
    return vec(0, 0, 0) + given(socket.node, socket.identifier, Vector)


class _Rewriter:
    def __init__(self, material: Material, side: float, lie: Lie, coordinates: dict[Node, Drift]) -> None:
        """`coordinates` has the drift of the first input of each pattern."""
        self.side, self.point, self.coordinates = side, shading.position(), coordinates
        self.flat = vec(self.point.x, self.point.y if lie == "ground" else self.point.z)
        for live in splicing.live_nodes(material.node_tree):
            if live.type in ("TEX_COORD", "UVMAP"):
                for output in (each for each in live.outputs if each.identifier in ("UV", "Generated", "Object")):
                    _replace(output, self.flat if output.identifier == "UV" else self.point)
            elif (
                live.type.startswith("TEX_")
                and (socket := live.inputs[0]).identifier == "Vector"
                and not socket.is_linked
                and socket.enabled
            ):
                _feed(socket, self.flat if live.type == "TEX_IMAGE" else self.point)

    def fit(self, pattern: Pattern) -> None:
        assert pattern.periods is not None
        cycles, live = _cycles(pattern, self.side), pattern.node
        if (lost := (abs(cycles).max(axis=0) > 1e-6) & ~cycles.round().any(axis=0)).any() and live.type == "TEX_IMAGE":
            least = self.side / abs(cycles).max(axis=0)[lost].min()
            raise cannot_repeat(live, f"it needs a tile of {least:.3g} m, and metres is {self.side:g}")
        change = (cycles.round() - cycles) * pattern.periods[:, None] / self.side
        fitted = _input(pattern.socket) + _moved(self.flat, change)
        if isinstance(live, bpy.types.ShaderNodeTexBrick):
            fitted = self._wrapped_bricks(live, fitted, cycles.round())
        elif isinstance(live, bpy.types.ShaderNodeTexWave):
            fitted = fitted + self._wave_distortion(live)
        _feed(pattern.socket, fitted)

    def _wrapped_bricks(self, live: bpy.types.ShaderNodeTexBrick, point: Vector, cycles: Drift) -> Vector:
        """A brick's colour comes from its row and column, so those are counted within one tile."""
        counts = np.maximum(np.gcd.reduce(cycles.astype(int), axis=1), 1)
        width, height, _ = (drifts.brick_periods(live) * counts).tolist()
        scale, brick, row_height = (fixed(live, key)[0] for key in ("Scale", "Brick Width", "Row Height"))
        up = (point.y * scale) % height
        row = floor(up / row_height)
        squashed = mix(brick * live.squash, brick, row % live.squash_frequency)
        offset = mix(squashed * live.offset, 0.0, row % live.offset_frequency)
        return vec((point.x * scale + offset) % width - offset, up) * (1 / scale)

    def _wave_distortion(self, live: bpy.types.ShaderNodeTexWave) -> Scalar:
        """The node's own noise does not repeat, so another one moves its phase."""
        amount: Scalar = given(live, "Distortion")
        if not isinstance(amount, Float) and not amount:
            return 0.0
        sockets.feed(sockets.find(live.inputs, "Distortion"), 0.0)
        point, turn = self._torus(_input(sockets.find(live.inputs, "Vector")), self.coordinates[live])
        scale = fixed(live, "Scale")[0] * fixed(live, "Detail Scale")[0]
        shape = {"Scale": scale, "Detail": given(live, "Detail"), "Roughness": given(live, "Detail Roughness")}
        clouds = node("ShaderNodeTexNoise", {"Vector": point, "W": turn, **shape}, noise_dimensions="4D").out(
            Float, "Fac"
        )
        return (clouds - 0.5) * (2 * TILE_CONTRAST) * amount

    def _torus(self, point: Vector, drift: Drift) -> tuple[Vector, Float]:
        """Two circles, whose axes are those whole steps across tiles that are the most nearly square in the texture."""
        steps, span = np.eye(2), drift * self.side
        for _ in range(8):
            long, short = np.argsort(-np.linalg.norm(span @ steps, axis=0))
            a, b = (span @ steps).T[[long, short]]
            steps[:, long] -= steps[:, short] * np.clip(np.round(a @ b / max(b @ b, 1e-12)), -3, 3)
            if abs(steps).max() >= 3:
                break
        rest, basis = point - _moved(self.flat, drift), span @ steps
        # What repeats already, such as a distortion, moves the point within the torus, and the remainder off it.
        within = np.linalg.pinv(basis, 1e-3)
        turns = [
            (dot(self.flat, (row[0] / self.side, row[1] / self.side, 0.0)) + dot(rest, tuple(back.tolist()))) * tau
            for row, back in zip(np.linalg.inv(steps).tolist(), within, strict=True)
        ]
        off = vec(*(dot(rest, tuple(row)) for row in (np.eye(3) - basis @ within).tolist()))
        first, second = (np.linalg.norm(basis, axis=0) / tau).tolist()
        return vec(cos(turns[0]) * first, sin(turns[0]) * first, cos(turns[1]) * second) + off + 1.7, sin(
            turns[1]
        ) * second

    def stand_in(self, pattern: Pattern) -> None:
        live = pattern.node
        setting = "noise_dimensions" if live.type == "TEX_NOISE" else "voronoi_dimensions"
        dimensions, point = getattr(live, setting), _input(pattern.socket)
        point = point * tuple((np.arange(3) < int(dimensions[0])).astype(float).tolist())
        if isinstance(live, bpy.types.ShaderNodeTexVoronoi):
            if any(sockets.find(live.outputs, key).is_linked for key in ("Position", "W")):
                raise cannot_repeat(live, "its Position output is used")
            if dimensions in ("1D", "2D"):
                self._flat_cells(live, point, pattern.drift)
                return
        moved, turn = self._torus(point, pattern.drift)
        turn = turn + given(live, "W") if dimensions == "4D" else turn
        setattr(live, setting, "4D")
        _feed(sockets.find(live.inputs, "Vector"), moved)
        _feed(sockets.find(live.inputs, "W"), turn + 3.7)
        if isinstance(live, bpy.types.ShaderNodeTexNoise) and live.noise_type == "FBM":
            middle, gain = 0.5 * live.normalize, _CONTRASTS[dimensions]
            for index, kind in enumerate((Float, Vector)):
                output = sockets.find(live.outputs, index)
                _replace(output, (emit.existing(kind, output) - middle) * gain + middle)
        elif isinstance(live, bpy.types.ShaderNodeTexVoronoi) and dimensions == "3D":
            output = sockets.find(live.outputs, "Distance")
            _replace(output, emit.existing(Float, output) * _CELL_SIZES.get(live.feature, 1.0))

    def _flat_cells(self, live: bpy.types.ShaderNodeTexVoronoi, point: Vector, drift: Drift) -> None:
        """A slice through cells in four dimensions looks quite unlike cells in two."""
        is_plain = live.feature == "DISTANCE_TO_EDGE" or (live.feature, live.distance) == ("F1", "EUCLIDEAN")
        if live.voronoi_dimensions == "1D" or not is_plain or live.normalize or fixed(live, "Detail").any():
            raise cannot_repeat(live, "in 2D only a plain Euclidean F1 or Distance to Edge does; make it 3D")
        scale = fixed(live, "Scale")[0]
        counts = np.maximum((np.linalg.norm(drift, axis=0) * abs(scale) * self.side).round(), 1).tolist()
        size = self.side / counts[1]
        at = Site(
            self.point,
            self.flat + (point - _moved(self.flat, drift)) * (scale * size),
            math("ADD", 0, 0),
            math("ADD", self.side, 0),
        )
        cell = cells(at, size, math("ADD", given(live, "Randomness"), 0.0, clamp=True), aspect=counts[1] / counts[0])
        _replace(sockets.find(live.outputs, "Distance"), cell.reach if live.feature == "F1" else cell.edge / size)
        _replace(sockets.find(live.outputs, "Color"), cell.random)


def _inlined(material: Material) -> Material:
    """A new material that does the same without groups, reroutes or muted nodes, and with its constants worked out."""
    inlined, plain = material.inline_shader_nodes(), bpy.data.materials.new(material.name)
    plain.node_tree.nodes.clear()
    for live in copy_nodes(cast("NodeTree", inlined.node_tree), sockets.top_tree(plain)).values():
        if isinstance(live, bpy.types.ShaderNodeMix) and live.blend_type == "MIX":
            factor, *sides = (each for each in live.inputs or () if each.enabled)
            if not factor.is_linked and (share := sockets.constant(factor)) in (0, 1):
                sockets.feed(sides[not share], None)  # What is switched off need not repeat.
    return plain


def _richness(found: Drifts) -> int:
    return sum(int(np.linalg.matrix_rank(each.drift, 1e-6)) for each in found.patterns)


def tile_of(material: Material, metres: float = 0.0, lie: Lie | None = None) -> Tile:
    """The new material repeats after `metres`, or after a length that suits it. An error names a node that cannot."""
    plain = _inlined(material)
    lies: dict[Lie, Drift] = {"wall": drifts.UPRIGHT, "ground": drifts.FLAT}
    found: dict[Lie, Drifts] = {each: Drifts(sockets.top_tree(plain), points) for each, points in lies.items()}
    # A flat pattern that is mapped in space shows on one of the two, and is stripes on the other.
    lie = lie or ("ground" if _richness(found["ground"]) > _richness(found["wall"]) else "wall")
    patterns = found[lie].patterns
    side = metres or round(_side(patterns), 6)
    coordinates = {each.node: found[lie].at(each.node.inputs[0]) for each in patterns}
    rewriter = _Rewriter(plain, side, lie, coordinates)
    for pattern in patterns:
        rewriter.stand_in(pattern) if pattern.periods is None else rewriter.fit(pattern)
    shares = {drifts.title_of(each.node): _stretch(each, side) for each in patterns if each.periods is not None}
    return Tile(plain, side, lie, {name: share for name, share in shares.items() if share > UNSEEN})
