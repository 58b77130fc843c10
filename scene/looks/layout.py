"""Where the scene's things stand, what their names say, and how long a metre is."""

from collections.abc import Collection, Mapping
from functools import cache, cached_property
from typing import Any

import bpy
import numpy as np
from bpy.types import Object, Scene

from ...core.parameters import Parameter
from ...nodes.effects.shared.solid import is_plain
from ..context import rendered
from ..framing import SURFACES, subject_of
from ..meshes import Array, read
from ..modifiers import effects_on, is_effect
from ..roles import fixtures, names
from ..roles.marks import Rules

# What things measure in life, in metres.
CAR_WIDTH, LAMP_HEIGHT, TALL_HOUSE, HOUSE_WIDTH, SMALLEST_HOUSE = 1.9, 5.0, 12.0, 10.0, 2.6
TOY, GIANT = 0.6, 250.0  # A town whose tall things are lower than the one or higher than the other is not life size.
_POWERS = {"m": 1, "m/s": 1, "1/m": -1, "W": 2, "/m²": -2}


def scaled(parameters: Mapping[str, Parameter], values: Mapping[str, Any], by: float) -> dict[str, Any]:
    """`values` for a world that is `by` times as large, in which everything looks the same."""
    powers = {key: _POWERS.get(parameters[key].unit, 0) if key in parameters else 0 for key in values}
    return {k: np.multiply(v, by ** powers[k]).tolist() if powers[k] else v for k, v in values.items()}


class Layout:
    """One entry for each surface that the scene shows, and for each of its instances. `owners` are in the scene."""

    def __init__(
        self, scene: Scene, rules: Rules, without: Collection[Object] = (), hosts: Collection[Object] = ()
    ) -> None:
        """The scene must have been evaluated. `hosts` carry the look's generators, and count as their blockouts."""
        self._hosts = hosts
        everything = list(bpy.data.objects)
        place = {ob: index for index, ob in enumerate(everything)}
        own = read(bpy.data.objects, "matrix_world", 16).reshape(-1, 4, 4).transpose(0, 2, 1).astype(float)
        boxes = read(bpy.data.objects, "bound_box", 24).reshape(-1, 8, 3).astype(float)

        def shown(objects: Any) -> tuple[list[int], list[int], Array]:
            plain = [place[ob] for ob in objects if _is_surface(ob)]
            indices, owners, matrices = list(plain), list(plain), [own[plain]]
            for ob in objects:
                if ob.instance_type == "COLLECTION" and ob.instance_collection and not ob.hide_render:
                    members, inner = inside(ob.instance_collection)
                    indices += members
                    owners += [place[ob]] * len(members)
                    matrices.append(own[place[ob]] @ inner)
            return indices, owners, np.concatenate(matrices)

        @cache
        def inside(collection: bpy.types.Collection) -> tuple[list[int], Array]:
            indices, _, matrices = shown(list(collection.all_objects))
            matrices[:, :3, 3] -= collection.instance_offset
            return indices, matrices

        indices, owners, self.matrices = shown(sorted(rendered(scene).difference(without), key=place.__getitem__))
        self.objects, self.owners = [everything[i] for i in indices], [everything[i] for i in owners]
        self.boxes = boxes[indices]
        for index, ob in enumerate(self.objects):
            if ob.modifiers and ob.type == "MESH" and is_plain(ob) and any(effects_on(ob)):
                self.boxes[index] = _box(ob)
        self.rules, self.told, self.kinds = rules, list[bool](), list[int | None]()
        self._name(self.objects, self.owners)
        self.unit = 1 / scene.unit_settings.scale_length if scene.unit_settings.system != "NONE" else 1.0
        self._measure()

    def extend(self, objects: list[Object]) -> None:
        """Take in meshes that may have been made or moved since the scene was evaluated."""
        if not (objects := [ob for ob in objects if _is_surface(ob)]):
            return
        self.objects, self.owners = self.objects + objects, self.owners + objects
        self._name(objects, objects)
        self.matrices = np.concatenate(
            [self.matrices, [np.array(ob.matrix_world if ob.parent else ob.matrix_basis) for ob in objects]]
        )
        self.boxes = np.concatenate([self.boxes, [_box(ob) for ob in objects]])
        self._measure()

    def _name(self, objects: list[Object], owners: list[Object]) -> None:
        for ob, owner in zip(objects, owners, strict=True):
            told = names.KEEP if owner is not ob and self.rules.told(owner) == names.KEEP else self.rules.told(ob)
            if ob.modifiers and ob not in self._hosts and any(effect.replaces for effect, _ in effects_on(ob)):
                told = names.KEEP
            self.told.append(told is not None)
            self.kinds.append(names.of_object(ob) if told is None else told)

    def _measure(self) -> None:
        self.turns = self.matrices[:, :3, :3]
        corners = self.boxes @ self.turns.transpose(0, 2, 1) + self.matrices[:, None, :3, 3]
        self.low, self.high = corners.min(axis=1), corners.max(axis=1)
        self.extents, self.centers = self.high - self.low, (self.low + self.high) / 2
        self.sizes = np.ptp(self.boxes, axis=1) * np.linalg.norm(self.turns, axis=1)
        self.flat = self.extents[:, 2] < 0.3 * self.extents[:, :2].min(axis=1)  # Only these may be ground.

    def take_kinds(self, kinds: Mapping[int, int]) -> None:
        """What the shapes of some entries say counts as their names would."""
        for index, kind in kinds.items():
            self.kinds[index] = kind
        self.__dict__.pop("cars", None)

    def named(self, *kinds: int) -> Array:
        return np.array([kind in kinds for kind in self.kinds], bool)

    @cached_property
    def cars(self) -> Array:
        """The bodies of the cars. What lies within a longer one of the same parent is a part."""
        found, longest = [], {}
        shaped = np.flatnonzero(self.named(names.VEHICLE) & fixtures.is_car_body(self.sizes))
        for index in sorted(shaped, key=lambda index: -self.sizes[index].max()):
            ob, owner = self.objects[index], self.owners[index]
            body = longest.setdefault(ob.parent or owner if owner == ob else owner, index)
            if body == index or (abs(self.centers[index] - self.centers[body]) > 0.6 * self.extents[body]).any():
                found.append(index)
        return np.array(found, int)

    @cached_property
    def bounds(self) -> tuple[Array, Array]:
        """The box around the subject, without strays and a vast floor."""
        if not self.objects:
            return np.array([-1.0, -1.0, 0.0]), np.ones(3)
        subject = subject_of(self.low, self.high)
        return self.low[subject].min(axis=0), self.high[subject].max(axis=0)

    def metre(self) -> tuple[float, str]:
        """A metre in the scene's units, and how that is known."""
        posts = self.named(names.LAMP) & fixtures.is_post(self.extents) & (self.extents[:, 2] > 0)
        posts &= self.extents[:, 2] > 6 * self.extents[:, :2].min(axis=1)  # A table lamp is stouter.
        rulers = [*np.sort(self.sizes[self.cars])[:, 1] / CAR_WIDTH, *self.extents[posts, 2] / LAMP_HEIGHT]
        heights = self.extents[~self.flat & (self.extents[:, 2] > 0), 2]
        if rulers:
            found = float(np.median(rulers))
            # A lamp on a jetty or a garden path is low, but what stands round it is not.
            is_low = (
                not len(self.cars) and 0.2 < found / self.unit < 1 and heights.max(initial=0) > 4 * LAMP_HEIGHT * found
            )
            found = self.unit if is_low else found
            return (self.unit, "") if 0.55 < found / self.unit < 1.8 else (found, "its cars and street lamps")
        houses = self.extents[self.named(names.FACADE), :2].max(axis=1, initial=0)
        if len(houses) and 0 < houses.max() < SMALLEST_HOUSE * self.unit:
            return float(np.median(houses[houses > 0])) / HOUSE_WIDTH, "the width of its buildings"
        if len(heights) >= 4 and not TOY < (tall := float(np.quantile(heights, 0.9))) / self.unit < GIANT:
            return tall / TALL_HOUSE, "the height of its buildings"
        return self.unit, "its units"


def _box(ob: Any) -> Array:
    """An object's bounding box, read from its mesh, since `bound_box` is stale until the scene is evaluated."""
    points = read(ob.data.vertices, "co", 3)
    return np.where(np.indices((2, 2, 2)).reshape(3, 8).T, points.max(axis=0), points.min(axis=0))


def _is_surface(ob: Any) -> bool:
    kind = ob.type
    return kind in SURFACES and not ob.hide_render and bool(kind != "MESH" or ob.data.polygons) and not is_effect(ob)
