"""Declares effects. Each is one file in a folder of this package, holding a function of the same name:

    @effect(section="Particles")
    def embers(host: Geometry, count: Integer = integer(...), spark: Material = paint(_spark)) -> Geometry: ...

The function becomes a geometry-nodes modifier. Its parameters are the modifier's inputs, so every object has its own,
and they can be keyframed. `host` is the object's own geometry, and `parts` supplies materials, lights and objects.
"""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from typing import Any, NamedTuple, Self

import bpy

from ...core import discovery
from ...core.entries import Entry
from ...core.parameters import Parameter, declared
from ...presets import packs
from .. import pack_entries
from ..graph import Geometry, Group, Port, title
from ..graph.geometry import TREE
from ..graph.groups import describe
from ..graph.instancing import Menu, chosen
from ..targets.blender import sockets
from .shared.parts import Part
from .shared.stock import MARK as STOCK

_NO_FAMILIES = ("definitions", "shared")

type Point = tuple[float, float, float]

# What a stack of transparent planes needs of Cycles. Past the first limit a ray turns black, and past the second it is
# ended at random, which shows as grain.
OVERLAPS = {"cycles.transparent_max_bounces": 1024, "cycles.min_transparent_bounces": 1024}


class Fit(NamedTuple):
    """An effect's place, measured from the middle of the selection's foot, and the values that suit it there."""

    offset: Point = (0.0, 0.0, 0.0)
    scale: Point | None = None
    values: Mapping[str, Any] = {}
    turn: float = 0.0  # About Z, in radians.


@dataclass(frozen=True)
class Effect(Entry):
    kind = "effect"

    section: str = "Atmosphere"  # Its heading in the Add menu and the Asset Browser. It decides nothing else.
    scale: Point = (1.0, 1.0, 1.0)  # Of a new object.
    lift: float = 0.0  # How far above the 3D cursor it lands, in metres.
    # Where it lands on a selection, from the width, depth and height of the box around that.
    fit: Callable[[float, float, float], Fit] = lambda width, depth, height: Fit((0.0, 0.0, height))
    variant_fits: Mapping[str, Callable[[float, float, float], Fit]] = field(default_factory=dict)  # In its place.
    path: tuple[Point, ...] = ()  # A new object is a curve through these points, or else the blockout.
    blockout: tuple[tuple[Point, ...], tuple[tuple[int, ...], ...]] = (((0.0, 0.0, 0.0),), ())  # Corners and faces.
    # The values to set, from the object and the given ones. It raises ScaenaError if the two do not suit each other.
    suit: Callable[[Any, Mapping[str, Any]], Mapping[str, Any]] = lambda ob, values: values
    on: tuple[str, ...] = ()  # The types of the user's objects that can carry it in place of a new one.
    # Whether the Add menu puts it on a selected object of such a type. Otherwise it is fitted to that.
    belongs_on: Callable[[Any], bool] = lambda ob: True
    # The material of its object that it matches, if any. It is fitted again after a new material or overlay.
    matches: Callable[[Any], object] = lambda ob: None
    needs_host: bool = False  # It only works on one of those.
    around: str = ""  # It becomes an object of its own, and the object that it goes on becomes this input.
    sight: str = ""  # The length that says how far cameras must see for it.
    fake: bool = False  # Only the camera sees it: it casts no shadow, and gives no light.
    unlit: bool = False  # Its `brightness` starts out matched to the scene's light rig.
    airy: str = ""  # The colour parameter that starts out as the colour of that rig's air.
    mirrored: bool = False  # Reflections show it, even though it is a fake.
    coastal: bool = False  # It is a sea or makes a shore, so the scene's coasts are brought up to date for it.
    heeds_surroundings: bool = False  # Its input `surroundings` is kept supplied with the faces that stand near it.
    keeps_clear: bool = False  # It covers a ground or a wall, and its `surroundings` are what stands there.
    layer: int = 0  # Its modifier stays after those with a lower one, which so need not work through its plants.
    starts: Mapping[str, object] = field(default_factory=dict)  # What `suit` is given for a new one, unless overruled.
    roles: tuple[str, ...] = ()  # These material inputs are named after the roles of their faces, and a look sets them.
    replaces: bool = False  # Nothing of its object's own faces shows, so a look leaves those alone.
    stands_in: bool = False  # It is a plant. Objects that are given together and stand over each other get one.
    walkable: bool = False  # It is ground on which the door of a building can stand.
    solid: bool = False  # It makes surfaces, so an effect that is dropped into the viewport can land on it.
    particles: bool = False  # Its instances move with time, and an export can animate them.
    lands: bool = False  # It falls on the scene's solid things, which its inputs `still` and `moving` get.
    fills_view: bool = False  # It hangs in front of the scene, so a look makes it unselectable, as it does particles.
    decimate: bool = False  # Its mesh is dense, and an export thins it to the budget of `cliff_triangles`.
    in_full: Mapping[str, object] = field(default_factory=dict)  # With these, the viewport shows all that renders.
    for_games: Mapping[str, object] = field(default_factory=dict)  # What else its game level has.
    local_lengths: tuple[str, ...] = ()  # These lengths are in its own space, so the object's scale changes them.
    size_factors: tuple[str, ...] = ()  # These parameters have no unit, but grow with the scene as lengths do.
    needs: Mapping[str, Any] = field(default_factory=dict)  # The least value of each of these scene settings.
    variants: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # Named sets of values.

    @cached_property
    def game_level(self) -> Mapping[str, object]:
        """The values that an export gives it: its lowest level of detail, unless `for_games` says otherwise."""
        has_levels = "detail" in self.parameters and self.parameters["detail"].kind == "integer" and not self.decimate
        return {"detail": 0, **self.for_games} if has_levels else self.for_games

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        return declared(self.function)

    @cached_property
    def parts(self) -> dict[str, Part]:
        arguments = inspect.signature(self.function).parameters.values()
        return {argument.name: argument.default for argument in arguments if isinstance(argument.default, Part)}

    @cached_property
    def options(self) -> dict[str, Parameter]:
        """The parameters, and those that the parts take when they are made."""
        return self.parameters | {name: p for part in self.parts.values() for name, p in part.parameters.items()}

    @cached_property
    def group(self) -> Group:
        """A choice reaches the function as the index of its item."""
        menus = {
            name: ([Port(name, Menu, parameter)], partial(_index, parameter.choices))
            for name, parameter in self.parameters.items()
            if parameter.kind == "choice"
        }
        return describe(self.function, title(self.name), TREE, menus)

    def stamp(self) -> None:
        self.group.stamp(self.record)

    def recorded(self) -> Mapping[str, bool]:
        return {name: part.shown for name, part in self.parts.items()}

    def restored(self, recorded: Mapping[str, bool]) -> Self:
        vars(self)["parts"] = {name: _Lost(bool(shown)) for name, shown in recorded.items()}
        return self


@dataclass(frozen=True)
class _Lost(Part):
    """A part of an effect whose pack is missing. It cannot be made again, but it goes with the effect."""

    is_chosen: bool

    def owns(self, block: bpy.types.ID) -> bool:
        return not self.is_chosen or STOCK in block


def is_sheet(ob: Any) -> bool:
    """Whether an object is a curve, or a mesh that is nearly flat, as ground and water are and a brazier is not."""
    return ob.type == "CURVE" or min(ob.dimensions) <= 0.1 * sorted(ob.dimensions)[1]


def _index(choices: tuple[str, ...], **menu: Menu) -> Any:
    return chosen(*menu.values(), choices=choices)


def effect(**options: Any) -> Callable[[Callable[..., Geometry]], Effect]:
    return lambda function: Effect(function, **options)


@cache
def _built_in() -> dict[str, Effect]:
    families = (f"{__package__}.{name}" for name in discovery.names(__package__ or "") if name not in _NO_FAMILIES)
    modules = (module for family in families for module in discovery.modules(family))
    found: list[Effect] = [getattr(module, module.__name__.rpartition(".")[2]) for module in modules]
    return {each.name: each for each in found}


@packs.cached
def all_effects() -> dict[str, Effect]:
    return dict(sorted((_built_in() | pack_entries.entries(Effect)).items()))


def find_effect(name: str) -> Effect:
    return (isinstance(name, str) and _built_in().get(name)) or pack_entries.find(Effect, name, list(_built_in()))


def effect_of(tree: bpy.types.NodeTree | None) -> Effect | None:
    """The effect that a modifier's group is of, if any. For one whose pack is missing, this is a stand-in."""
    if record := sockets.record_in(tree):
        return pack_entries.recorded(Effect, record)
    name = tree.get(sockets.TAG, {}).get("group", "") if tree else ""
    return _built_in().get(name.lower().replace(" ", "-"))
