"""The data-blocks that an effect's modifier needs. Each is declared as the default of an argument, as parameters are.

Lights, probes and cards are objects in no scene, which the modifier instances. So an effect is one object to move,
copy, hide or delete, and each piece of it still has its own ray visibility.
"""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import cos, sin, tau
from typing import Any, NamedTuple

import bpy

from ....core.parameters import Parameter
from ...graph import Group, Shader, node, title
from ...targets.blender import emit
from ...targets.blender.sockets import TAG

FORMAT = 1

type Outline = tuple[tuple[float, float], ...]

SQUARE: Outline = ((-1, -1), (1, -1), (1, 1), (-1, 1))
FAKE = "scaena_fake"  # A mesh attribute: 1 on what is not solid, so that haze in front of it does not fade.


class Owner(NamedTuple):
    """The effect that a part is made for: its object, its checked options, and the data path of each input."""

    ob: Any
    values: Mapping[str, Any]
    paths: Mapping[str, str]


class Part:
    """`shown` parts can be chosen by the user; `description` says what for."""

    shown = False
    description = ""
    follows: Sequence[str] = ()  # The inputs of the modifier for whose values it was made.
    follows_centre = False  # It is made anew when the object that its effect lies `around` gets another material.

    @property
    def parameters(self) -> dict[str, Parameter]:
        return {}

    def make(self, owner: Owner) -> Any:
        return None

    def remake(self, old: Any, owner: Owner) -> Any:
        """What takes the place of a block that is borrowed, or whose parameters change."""
        return self.make(owner)

    def sliders(self, block: bpy.types.ID) -> list[Any]:
        """Sockets inside the block that the panel shows."""
        return []

    def owns(self, block: bpy.types.ID) -> bool:
        """Whether `block` was made for the effect, and so goes with it."""
        return not self.shown

    def borrowed(self, block: bpy.types.ID, ob: bpy.types.Object) -> bool:
        """Whether `block` follows another effect than `ob`, as it does once an effect has been duplicated."""
        return False

    def is_stale(self, block: bpy.types.ID | None, owner: Owner) -> bool:
        """Whether an input that it `follows` has changed since `block` was made."""
        return False


def make_fake(ob: bpy.types.Object, mirrored: bool = False) -> None:
    """Leave an object to the camera, and if `mirrored` to reflections, where a large fake would only add grain."""
    ob.visible_shadow = ob.visible_diffuse = ob.visible_volume_scatter = ob.visible_raycast = False
    ob.hide_probe_volume = True
    ob.visible_glossy, ob.hide_probe_sphere, ob.hide_probe_plane = mirrored, not mirrored, not mirrored


def shared_block(blocks: Any, key: str, build: Callable[[], Any]) -> Any:
    block = next((b for b in blocks if not b.library and b.get(TAG, {}).get("part") == key), None) or build()
    block[TAG] = {"format": FORMAT, "part": key}
    return block


@dataclass(frozen=True)
class Paint(Part):
    surface: Callable[..., Shader]
    blended: bool = True

    @cached_property
    def name(self) -> str:
        return f"Scaena {title(self.surface.__name__.strip('_'))}"

    @cached_property
    def key(self) -> str:
        return repr(Group(self.name, [], lambda _: self._surfaces()))

    def _surfaces(self) -> dict[str, Shader]:
        if inspect.signature(self.surface).parameters:
            return {engine: self.surface(engine) for engine in ("CYCLES", "EEVEE")}
        return {"ALL": self.surface()}

    def make(self, owner: Owner) -> Any:
        return shared_block(bpy.data.materials, self.key, self._build)

    def _build(self) -> Any:
        material: Any = bpy.data.materials.new(self.name)
        material.node_tree.nodes.clear()
        outputs = [node("ShaderNodeOutputMaterial", {"Surface": s}, target=key) for key, s in self._surfaces().items()]
        emit.write(material.node_tree, outputs)
        material.cycles.emission_sampling = "NONE"
        if self.blended:
            material.surface_render_method = "BLENDED"
            material.diffuse_color = (0.8, 0.85, 1.0, 0.04)  # In Solid shading it must not hide the scene.
        return material


@dataclass(frozen=True)
class Card(Part):
    paint: Paint
    outline: Outline
    sides: int = 0  # With any, the outline is turned about Z, as on a lathe.
    mirrored: bool = False

    def make(self, owner: Owner) -> Any:
        return shared_block(
            bpy.data.objects, f"{self.paint.key} {self.outline} {self.mirrored}", lambda: self._build(owner)
        )

    def _build(self, owner: Owner) -> Any:
        mesh: Any = bpy.data.meshes.new(self.paint.name)
        self._model(mesh)
        mesh.attributes.new(FAKE, "FLOAT", "FACE").data.foreach_set("value", [1.0] * len(mesh.polygons))
        mesh.materials.append(self.paint.make(owner))
        mesh[TAG] = {"format": FORMAT}
        card = bpy.data.objects.new(self.paint.name, mesh)
        make_fake(card, self.mirrored)
        return card

    def _model(self, mesh: bpy.types.Mesh) -> None:
        if self.sides:
            count, turns = len(self.outline), [tau * side / self.sides for side in range(self.sides)]
            corners = [(x * cos(turn), x * sin(turn), z) for turn in turns for x, z in self.outline]
            starts = (start for start in range(len(corners)) if start % count < count - 1)
            faces = [[(start + step) % len(corners) for step in (0, 1, count + 1, count)] for start in starts]
            mesh.from_pydata(corners, [], faces, shade_flat=False)
            mesh.set_sharp_from_angle(angle=0.8)
        else:
            mesh.from_pydata([(x, 0, z) for x, z in self.outline], [], [range(len(self.outline))])


@dataclass(frozen=True)
class Link(Part):
    description: str = ""
    follows_sun: bool = False
    shown = True


def paint(surface: Callable[..., Shader], blended: bool = True) -> Any:
    """A Material that all effects of a kind share. It reads what differs between them from attributes.

    If `surface` takes an argument, it is called for "CYCLES" and for "EEVEE".
    """
    return Paint(surface, blended)


def card(surface: Callable[..., Shader], outline: Outline = SQUARE, mirrored: bool = False) -> Any:
    """An Object: a flat face in XZ that casts no shadow, for effects that also hold lights and so cannot be `fake`."""
    return Card(Paint(surface), outline, mirrored=mirrored)


def fixture(surface: Callable[..., Shader], profile: Outline) -> Any:
    """An Object: a solid that casts no shadow, turned from a profile of radii and heights that runs downward."""
    return Card(Paint(surface, blended=False), profile, sides=16, mirrored=True)


def link(description: str, follows_sun: bool = False) -> Any:
    """An Object, Collection or Material that the user chooses, by itself or by name."""
    return Link(description, follows_sun)
