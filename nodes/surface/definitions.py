"""Declares materials and overlays. Each is one file in `materials` or `overlays`, named after it."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf
from typing import Any

from ...core import discovery
from ...core.entries import Entry
from ...core.parameters import SEED, Parameter, declared, length
from ...presets import packs
from .. import pack_entries
from ..graph import Color, Float, Group, Port, Value, Vector, saturate, shading, title
from ..graph.groups import describe
from . import spaces
from .channels import GLAZES, OVERLAID, UNDERNEATH, Channels
from .site import Site

_NODES = __name__.rsplit(".", 2)[0]

WRAP = "wrap"  # The modifier, the attribute and the socket that lead a pattern around curved faces.
WEAR_SHIFT = "wear_shift"  # The socket that makes one object's wear this share more or less.


@dataclass(frozen=True, eq=False)
class Definition(Entry):
    needs: str = ""  # The modifier that measures the mesh for it, if any.
    picture_size: float = 0.0
    by_slope: bool = False  # Whether floors and walls get different things, so that each needs its own tile.

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        sizes = {
            f"{name}_size": replace(_PICTURE_SIZE, name=f"{name}_size", default=self.picture_size)
            for name in self.pictures
        }
        return declared(self.function) | sizes | {"seed": SEED}

    @cached_property
    def pictures(self) -> list[str]:
        """The arguments that take the user's image."""
        return [name for name, parameter in declared(self.function).items() if parameter.kind == "image"]

    @property
    def key(self) -> str:
        """Its name where materials and overlays are listed together, as files and shaders are."""
        return self.name

    @cached_property
    def group(self) -> Group:
        raise NotImplementedError

    def stamp(self) -> None:
        self.group.stamp(self.record)

    def _picture_bundles(self) -> dict[str, Any]:
        def bundle(name: str) -> tuple[list[Port], Callable[..., Picture]]:
            ports = [Port(name, Color), Port(f"{name}_blurred", Color), Port(f"use_{name}", Float)]
            return ports, lambda **parts: Picture(*parts.values())

        return {name: bundle(name) for name in self.pictures}


_PICTURE_SIZE = length(0.0, 0.0, 10_000.0, "Width of the image in the world; 0 lays it on the UV map")


@dataclass(frozen=True)
class Picture:
    """The user's image at this point. `given` is 1 when there is one, and 0 otherwise."""

    color: Color
    blurred: Color
    given: Float


@dataclass(frozen=True, eq=False)
class Material(Definition):
    kind = "material"

    lie: spaces.Lie = "wall"
    lights_scene: bool = True  # Whether Cycles aims rays at its emission.
    tile: tuple[str, int] = ("", 2)  # The side of its seamless tile, as a multiple of a parameter or of a metre.
    widest: float = inf  # Metres. A tile has fewer parts if they would make it wider, and its grain blur.
    tide: Callable[[Mapping[str, Any]], float] | None = None  # The height at which its roughness changes, if any.
    rows: str = ""  # The parameter that spaces rows, if those must line up with the mesh.
    tileable: bool = True  # Whether an export may replace it with a seamless tile.
    metal: bool = False  # A plaque of it is a cast tablet, whose raised letters are rubbed bright.
    on_plaque: Mapping[str, Any] = field(default_factory=dict)  # The values that suit the slab of a plaque.
    bsdf: Mapping[str, Any] = field(default_factory=dict)  # Constant inputs of the Principled BSDF.
    overlays: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # Always on, with the parameters it shows.
    wear: tuple[str, ...] = ()  # These amounts rise and fall together from one object to the next, under `variation`.

    @cached_property
    def group(self) -> Group:
        extra = [Port(WRAP, Vector)] * (self.needs == WRAP) + [Port(WEAR_SHIFT, Float)] * bool(self.wear)
        return self._describe(title(self.name), extra)

    @cached_property
    def tile_group(self) -> Group:
        return self._describe(f"{title(self.name)} (tile)", [Port("period", Float)])

    def stamp(self) -> None:
        super().stamp()
        self.tile_group.stamp(self.record)

    def wrapping(self, mapping: str) -> dict[str, Vector]:
        """The input of its group that leads the pattern around curved faces, if it takes one with this mapping."""
        return {WRAP: shading.attribute(WRAP).out(Vector, "Vector")} if self.needs == WRAP and mapping != "uv" else {}

    def _describe(self, name: str, extra: list[Port]) -> Group:
        def site(position: Vector, normal: Vector, origin: Vector, seed: Float, **more: Value) -> Site:
            wrap = more[WRAP].to(Vector) if WRAP in more else None
            uv, ring = spaces.laid(spaces.Space(position, normal, origin), self.lie, wrap)
            period = more["period"].to(Float) if "period" in more else None
            return Site(position, uv, seed, period, self.lie, ring=ring, normal=normal)

        ports = [*(Port(part, Vector) for part in spaces.Space._fields), Port.of(SEED), *extra]
        whole = describe(self.function, name, bundles={"at": (ports, site), **self._picture_bundles()})

        def body(inputs: dict[str, Value]) -> Mapping[str, Value]:
            if (shift := inputs.get(WEAR_SHIFT)) is not None:
                inputs |= {key: _worn(inputs[key].to(Float), shift.to(Float)) for key in self.wear}
            return whole.body(inputs)

        described = Group(name, whole.inputs, body, description=whole.description)
        described.sliders = {*self.parameters.keys() - self.pictures, "period", WEAR_SHIFT}
        return described


def _worn(amount: Float, shift: Float) -> Float:
    """What the artist has set to 0 stays off."""
    return saturate(amount * shift + amount)


@dataclass(frozen=True, eq=False)
class Overlay(Definition):
    kind = "overlay"

    order: int = 0  # Higher lies on top.
    painted: str = ""  # The attribute that the artist can paint.
    folded: bool = False  # Its panel starts closed, since looks put it on most materials.
    in_crevices: bool = False  # It draws lines where surfaces meet, which a tile can only show softly.
    bevel: tuple[str, str] | None = None  # If it rounds edges, these parameters give the width and the roundness.
    rises: tuple[str, str] | None = None  # If it climbs walls, these parameters give the ground's level and its reach.
    life_size_only: tuple[str, ...] = ()  # These amounts draw things of a fixed size, so other scales switch them off.
    heaps: tuple[str, str] | None = None  # If it has real thickness, these parameters give its depth and its coverage.
    follows: str = ""  # If it can run along a curve, this argument takes what was measured from the curve.
    # From those of its parameters that it names, this gives the share by which a material is more or less worn here.
    shifts_wear: Callable[..., Float] | None = None

    @property
    def key(self) -> str:
        return f"{self.name}-overlay" if self.name in built_in(Material) else self.name

    def wear_shift(self, values: Mapping[str, object]) -> Float | None:
        if self.shifts_wear is None:
            return None
        return self.shifts_wear(**{name: values[name] for name in inspect.signature(self.shifts_wear).parameters})

    @cached_property
    def group(self) -> Group:
        return self._describe(title(self.key), [], "wall")

    def tile_group(self, lie: spaces.Lie) -> Group:
        return self._describe(f"{title(self.key)} ({lie} tile)", [Port("period", Float)], lie)

    @cached_property
    def object_group(self) -> Group:
        """For a material with object mapping, whose overlays must move with it."""
        return self._describe(f"{title(self.key)} (on object)", [], "wall", "object")

    def _describe(self, name: str, extra: list[Port], lie: spaces.Lie, mapping: str = "world") -> Group:
        def site(seed: Float, period: Float | None = None) -> Site:
            position = spaces.mapped(mapping, lie).position
            return Site(position, position, seed, period, lie)

        under = [Port(part, Channels.type_of(part)) for part in UNDERNEATH]
        bundles = {"at": ([Port.of(SEED), *extra], site), "under": (under, Channels), **self._picture_bundles()}
        whole = describe(self.function, name, bundles=bundles)

        def body(inputs: dict[str, Any]) -> dict[str, Value]:
            return {part: value for part, value in whole.body(inputs).items() if part in (*OVERLAID, *GLAZES)}

        return Group(name, whole.inputs, body, description=whole.description)

    @cached_property
    def controls(self) -> Group:
        """One node that holds the values for all the BSDFs of a material."""
        ports = [port for port in self.group.inputs if port.name not in UNDERNEATH]
        return Group(f"{title(self.name)} Controls", ports, lambda inputs: inputs, description=self.description)

    def stamp(self) -> None:
        super().stamp()
        self.controls.stamp(self.record)


def material(**options: Any) -> Callable[[Callable[..., Channels]], Material]:
    """Declare a material: a function from a site, `at`, and parameters to channels."""
    return lambda function: Material(function, **options)


def overlay(**options: Any) -> Callable[[Callable[..., Channels]], Overlay]:
    """Declare an overlay: a function from a site, `at`, and the channels `under` it to new channels."""
    return lambda function: Overlay(function, **options)


def built_in(kind: type[Definition]) -> list[str]:
    return discovery.names(f"{_NODES}.{kind.kind}s")


@packs.cached
def material_names() -> list[str]:
    return sorted([*built_in(Material), *pack_entries.entries(Material)])


@packs.cached
def overlay_names() -> list[str]:
    return sorted([*built_in(Overlay), *pack_entries.entries(Overlay)])


def _find[D: Definition](kind: type[D], name: str) -> D:
    if name not in built_in(kind):
        return pack_entries.find(kind, name, built_in(kind))
    return getattr(discovery.module(f"{_NODES}.{kind.kind}s", name, kind.kind), name.replace("-", "_"))


def find_material(name: str) -> Material:
    return _find(Material, name)


def find_overlay(name: str) -> Overlay:
    return _find(Overlay, name)


def all_definitions() -> dict[str, Definition]:
    """Every material and overlay, by its key."""
    return {each.key: each for each in (*map(find_material, material_names()), *map(find_overlay, overlay_names()))}


def find_definition(key: str) -> Definition:
    if key in material_names() or key in packs.files("materials"):
        return find_material(key)
    if (name := str(key).removesuffix("-overlay")) in (*overlay_names(), *packs.files("overlays")):
        return find_overlay(name)
    raise packs.unknown("material or overlay", key, all_definitions())
