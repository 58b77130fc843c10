"""The rules that say where one layer of a blend covers those under it.

A rule gives each point a lead: 0 on the border, and 1 a whole transition inside the layer. Noise and the difference in
height then move that border, so the higher material wins near it.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from inspect import signature
from math import degrees
from typing import NamedTuple

from ...core.entries import Entry
from ...core.parameters import SEED, Parameter, amount, declared, length, number, several, switch
from ..graph import (
    Float,
    Group,
    Inputs,
    Port,
    Scalar,
    Value,
    frame,
    math,
    maximum,
    minimum,
    mix,
    saturate,
    shading,
    sqrt,
    title,
)
from ..graph.groups import describe
from . import spaces
from .curve_measures import FAR
from .site import Site

MOST_LAYERS = 4  # The three above the base are the three channels of one attribute, since EEVEE has room for few.
SURE = 2.2  # Past this lead, neither noise nor height can change which layer shows.


class Border(NamedTuple):
    cover: Float  # The share of the upper layer.
    level: Float  # The height of whatever shows, in metres.


def _border_parameters(edge_size: float, raggedness: float = 0.6) -> Inputs:
    return several(
        raggedness=amount(raggedness, "How far the border wanders and frays"),
        edge_size=length(edge_size, 0.02, 500.0, "Length of the largest bays in the border"),
        interlock=amount(0.8, "How much the higher material wins where the two meet"),
        lift=number(0.0, -0.2, 0.2, "Raises this layer against those under it", "m"),
        softness=amount(0.1, "From a sharp border to a gradual one"),
        on_object=switch(False, "The border moves with the object"),
        seed=SEED,
    )


def _border(lead: Float, under: Scalar, over: Scalar, border: Inputs, relief: float = 0.009) -> Border:
    """A step of `relief` metres between the two heights counts for most of what any step can."""
    with frame("Ragged border"):
        world = spaces.world()
        point = mix(world.position, spaces.on_object(*world).position, border["on_object"])
        # Far from the border the octaves change nothing, so they are left out.
        octaves = (abs(lead) < SURE) * 5.0
        at = Site(point, point, border["seed"], border.get("period"), border.get("lie", "wall"))
        clouds = at.noise(border["edge_size"], detail=octaves, roughness=0.68, lacunarity=2.6)  # pyright: ignore[reportArgumentType]
        fray = minimum(maximum((clouds - 0.5) * border["raggedness"] * 9.0, -1.1), 1.1)
    with frame("The higher one wins"):
        top = border["lift"] + over
        step = (top - under) * (1 / relief)
        score = lead + fray + step / sqrt(step * step + 1.0) * border["interlock"]
        cover = saturate(score / (border["softness"] ** 2 * minimum(SURE - abs(lead), 2.0) * 2.0 + 0.02) + 0.5)
        cover = mix(lead > 0.0, cover, abs(lead) < SURE)
    return Border(cover, mix(under, top, cover))


@dataclass(frozen=True, eq=False)
class Rule(Entry):
    """A function from the heights `under` and `over`, and perhaps a `measure` of the mesh, to a border."""

    painted: bool = False
    follows_curve: bool = False
    # Each further layer with this rule has these defaults multiplied, so that it leaves some of the last one showing.
    steps: Mapping[str, float] = field(default_factory=dict)
    repeats: bool = False  # Whether it needs nothing that a seamless tile lacks.
    level: str = ""  # The parameter that is a height in the world, if any.

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        return declared(self.function)

    @cached_property
    def group(self) -> Group:
        return describe(self.function, f"Blend By {title(self.name)}")

    def tile_group(self, lie: spaces.Lie) -> Group:
        """As `group`, with one more input: the side of a tile, after which the border repeats."""

        def body(inputs: Inputs) -> dict[str, Value]:
            own = {name: inputs.pop(name) for name in signature(self.function).parameters if name in inputs}
            return self.function(**own, border=inputs | {"lie": lie})._asdict()

        return Group(f"{self.group.name} ({lie} tile)", [*self.group.inputs, Port("period", Float)], body)


RULES: dict[str, Rule] = {}


def _rule(
    painted: bool = False, follows_curve: bool = False, repeats: bool = False, level: str = "", **steps: float
) -> Callable[[Callable[..., Border]], Rule]:
    traits = (painted, follows_curve, steps, repeats, level)
    return lambda function: RULES.setdefault(function.__name__, Rule(function, *traits))


def _sign(invert: Float) -> Float:
    return 1.0 - invert * 2.0


@_rule(angle=1.45)
def slope(
    under: Scalar,
    over: Scalar,
    angle: Float = number(30.0, 0.0, 180.0, "The layer covers faces that are steeper than this", "°"),
    transition: Float = number(14.0, 0.1, 90.0, "Over how many degrees the two mingle", "°"),
    invert: Float = switch(False, "Cover the flatter faces instead"),
    border: Inputs = _border_parameters(1.6),
) -> Border:
    """The layer covers steep faces."""
    steepness = math("ARCCOSINE", minimum(maximum(shading.normal().z, -1.0), 1.0)) * degrees(1)
    return _border((steepness - angle) / transition * _sign(invert) * 2.0, under, over, border)


@_rule(repeats=True, coverage=0.8)
def height(
    under: Scalar,
    over: Scalar,
    coverage: Float = amount(0.42, "From none, through the joints and hollows, to all"),
    border: Inputs = _border_parameters(1.4, 0.45),
) -> Border:
    """The layer fills the joints and hollows under it, and then covers the rest."""
    return _border((coverage - 0.5) * (SURE * 2.0 + 0.01), under, over, border)


@_rule(level="altitude", altitude=2.0)
def altitude(
    under: Scalar,
    over: Scalar,
    altitude: Float = number(1.0, -100_000.0, 100_000.0, "The layer covers what is higher than this in the world", "m"),
    transition: Float = length(0.5, 0.001, 10_000.0, "Over what height the two mingle"),
    invert: Float = switch(False, "Cover what is lower instead"),
    border: Inputs = _border_parameters(2.0),
) -> Border:
    """The layer covers high ground."""
    return _border((shading.position().z - altitude) / transition * _sign(invert) * 2.0, under, over, border)


@_rule(painted=True)
def paint(under: Scalar, over: Scalar, measure: Scalar, border: Inputs = _border_parameters(0.7)) -> Border:
    """The layer covers what you paint."""
    return _border(measure * (SURE * 2.0 + 0.01) - (SURE + 0.005), under, over, border)  # pyright: ignore[reportArgumentType]


@_rule(follows_curve=True, width=0.55)
def curve(
    under: Scalar,
    over: Scalar,
    measure: Float,
    width: Float = length(1.5, 0.02, 500.0, "Width of the path, times the curve's radius"),
    transition: Float = length(0.45, 0.001, 100.0, "Over what distance the two mingle"),
    invert: Float = switch(False, "Cover all but the path instead"),
    border: Inputs = _border_parameters(1.1),
) -> Border:
    """The layer runs along a curve, as seen from above."""
    return _border((width * 0.5 - abs(measure + FAR)) / transition * _sign(invert) * 2.0, under, over, border)


ALONG_CURVE = curve
