"""The point that a material is asked about.

A material takes all its randomness from its site. A tile's site repeats, so the same function gives a seamless texture.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial, wraps
from math import tau
from typing import Concatenate

from ..graph import Float, Port, Scalar, Triple, Value, Vector, cos, group, math, maximum, node, random, sin, vec
from ..graph.groups import Group, describe, returned
from .seeds import spread
from .spaces import Lie

# Blender's noise has less contrast in four dimensions than in three.
TILE_CONTRAST = 1.16


@dataclass(frozen=True)
class Site:
    position: Vector
    uv: Vector  # Metres along and up the face; only x and y count.
    seed: Float
    period: Float | None = None  # The side of a tile.
    lie: Lie = "wall"
    shift: Triple | None = None
    ring: Float | None = None  # About the metres to a level ring of a dome, at which the pattern starts afresh.
    normal: Vector | None = None  # In the frame of `position`. Only a material has it, outside of any `pattern`.

    def moved(self, shift: Triple) -> "Site":
        """The same point in another piece of the material, so that no grain runs on across a joint."""
        return replace(self, shift=shift)

    def bent(self, by: Scalar, along: Scalar, up: Scalar) -> "Site":
        """The same point, with the flat pattern pushed `along` and `up` by so many metres for each unit of `by`."""
        return replace(self, uv=vec(self.uv.x + by * along, self.uv.y + by * up))

    def flattened(self) -> "Site":
        """With its noise laid on the face: x runs along it, and z up it. A tile's is so already."""
        return self if self.period is not None else replace(self, position=vec(self.uv.x, 0.0, self.uv.y))

    def drifted(self, by: Triple) -> "Site":
        """As `moved`, for a shift that does not depend on the seed already, such as one with time."""
        return self.moved(scatter(self.seed) + by)

    def fit(self, length: Scalar, multiple: int = 1) -> Scalar:
        """`length`, or on a tile the nearest length that goes into it a whole multiple of `multiple` times."""
        if self.period is None:
            return length
        return self.period / (maximum(math("ROUND", self.period / (length * multiple)), 1) * multiple)

    def wrap(self, index: Float, length: Scalar) -> Float:
        """The index of a cell of a fitted `length`, the same for a cell that crosses a tile's border."""
        return index if self.period is None else index % math("ROUND", self.period / length)

    def wave(self, metres: Scalar, wavelength: Scalar, phase: Scalar = 0.0) -> Float:
        angle = metres * (tau / self.fit(wavelength))
        return sin(angle + phase if isinstance(phase, Float) or phase else angle)

    def random(self, column: Scalar, row: Scalar) -> Vector:
        return random(vec(column, row, self.seed))

    def noise(
        self,
        size: Scalar,
        detail: float = 0,
        roughness: float = 0.5,
        stretch: Triple | None = None,
        lacunarity: float = 2.0,
    ) -> Float:
        """Clouds around 0.5, nearly all between 0.25 and 0.75, with features `size` metres apart.

        They fill space, so they run on around corners. Each step of `detail` adds finer features, and `stretch`
        multiplies the frequency along each axis.
        """
        shape = {"Scale": 1 / size, "Detail": detail, "Roughness": roughness, "Lacunarity": lacunarity}
        shift = scatter(self.seed) if self.shift is None else self.shift
        if self.period is None:
            point = self.position * stretch + shift if stretch is not None else self.position + shift
            return node("ShaderNodeTexNoise", {"Vector": point, **shape}, noise_dimensions="3D").out(Float, "Fac")
        moved, rate = self.position + shift, vec(1, 1, 1) * (1.0 if stretch is None else stretch)
        up, up_rate = (moved.y, rate.y) if self.lie == "ground" else (moved.z, rate.z)
        (x, y), (z, w) = _circle(moved.x, rate.x, self.period), _circle(up, up_rate, self.period)
        # Two circles make a flat torus in four dimensions: it closes both ways without stretching anything.
        torus = {"Vector": vec(x, y, z) + scatter(self.seed), "W": w + 3.7}
        value = node("ShaderNodeTexNoise", torus | shape, noise_dimensions="4D").out(Float, "Fac")
        return value * TILE_CONTRAST + (1 - TILE_CONTRAST) / 2


@group("Seed")
def scatter(seed: Scalar) -> Vector:
    """A shift of a few metres for each seed. A larger one would cost the bump its precision."""
    return vec(*spread(seed, (0.31, 0.57, 0.13))) * 23.0


def _circle(metres: Float, rate: Float, period: Float) -> tuple[Float, Float]:
    angle, radius = metres * tau / period, period * rate / tau
    return cos(angle) * radius, sin(angle) * radius


def _joined(lie: Lie, position: Vector, along: Float, up: Float, seed: Float, **rest: Value) -> Site:
    period, ring = (rest[part].to(Float) if part in rest else None for part in ("period", "ring"))
    return Site(
        position, vec(along, up), seed, period, lie, rest["shift"].to(Vector) if "shift" in rest else None, ring
    )


def pattern[**P, R](
    name: str, *sizes: str
) -> Callable[[Callable[Concatenate[Site, P], R]], Callable[Concatenate[Site, P], R]]:
    """Make a function of a site, named `at`, a shared node group. Tiles get a group of their own.

    `sizes` names the arguments that are the same at every point, which saves nodes.
    """

    def decorate(function: Callable[Concatenate[Site, P], R]) -> Callable[Concatenate[Site, P], R]:
        @cache
        def variant(parts: tuple[str, ...], lie: Lie) -> Group:
            ports = [Port(part, Vector if part in ("position", "shift") else Float) for part in parts]
            label = f"{name} ({lie} tile)" if "period" in parts else name
            described = describe(function, label, bundles={"at": (ports, partial(_joined, lie))})
            described.sliders = {"seed", "period", *sizes}
            return described

        @wraps(function)
        def call(at: Site, /, *args: P.args, **kwargs: P.kwargs) -> R:
            parts = {
                key: value
                for key, value in vars(at).items()
                if value is not None and key not in ("lie", "uv", "normal")
            }
            parts |= {"along": at.uv.x, "up": at.uv.y}
            arguments = inspect.signature(function).bind(at, *args, **kwargs).arguments
            del arguments["at"]
            described = variant(tuple(parts), "wall" if at.period is None else at.lie)
            return returned(function, described(**parts, **arguments))

        return call

    return decorate
