"""The hidden object that holds a style's pieces and materials, which a building's modifier reads."""

import re
from dataclasses import dataclass, replace
from hashlib import blake2b
from itertools import product
from typing import NamedTuple, cast

import bpy
from bpy.types import ID, Material, Mesh, Object

from .....core.errors import ScaenaError, unknown
from .....core.parameters import Parameter, named, text
from ....graph import Group, Shader, group_of, node, title
from ....surface.recipes import Recipe
from ....targets.blender import emit, working_space
from ....targets.blender.assembly import assemble
from ....targets.blender.sockets import TAG, setting
from ..parts import FORMAT, Owner, Paint, Part
from ..solid import DETAIL
from ..stock import stocked
from . import kit_mesh
from .kit import FINISHES, GRADES, KINDS, OPENINGS, SCHEMES, unpacked, with_own
from .room import pane
from .styles import PIECE, Design, Flat, Style, parsed, read_style

OPTIONS = named(
    {
        "style": text("roman", "The name of a style, or the path of a .toml file"),
        "detail": DETAIL,
        "collection": text("", "A collection of your own windows, doors and props, which are known by their names"),
    }
)
WEAR_FACTORS = (0.45, 1.0, 1.55)  # For each grade, what the amounts of wear in the cladding are multiplied by.
_ROOM = Paint(pane, blended=False)


class Options(NamedTuple):
    """What a kit was made with. It keeps its style's text, so that the file does not depend on the .toml."""

    style: str
    detail: int
    collection: str
    written: str = ""


def options_of(kit: ID | None) -> Options:
    if not (kit and (tag := kit.get(TAG)) and "style" in tag):
        return Options(*(parameter.default for parameter in OPTIONS.values()))
    return Options(*(tag[name] for name in Options._fields))


def _flat(finish: str, flat: Flat) -> Material:
    material = bpy.data.materials.new(title(finish))
    material.node_tree.nodes.clear()
    surface = node("ShaderNodeBsdfPrincipled", {"Base Color": flat.color, "Roughness": flat.roughness}).out(Shader)
    emit.write(material.node_tree, [node("ShaderNodeOutputMaterial", {"Surface": surface})])
    material.diffuse_color = (*working_space.from_rec709(flat.color), 1.0)  # pyright: ignore[reportAttributeAccessIssue]
    material[TAG] = {"format": FORMAT}
    return material


def _material(style: Style, finish: str, scheme: int, grade: int) -> Material:
    choices = style.materials[finish]
    wanted = choices[scheme % len(choices)]
    if isinstance(wanted, Recipe) and finish == FINISHES[0]:
        worn = {name: min(wanted.values[name] * WEAR_FACTORS[grade], 1.0) for name in wanted.material.wear}
        wanted = replace(wanted, values=wanted.values | worn)

    def build() -> Material:
        made = _flat(finish, wanted) if isinstance(wanted, Flat) else assemble(wanted)
        made.name = f"{title(style.name)} {title(finish)}"
        return made

    return stocked(
        repr(wanted if isinstance(wanted, Flat) else (wanted.material.name, wanted.values, wanted.overlays)), build
    )


def _with_collection(style: Style, name: str) -> Style:
    """Each object whose name starts with a kind of piece takes the place of the style's pieces of that kind."""
    if not name:
        return style
    if not (collection := bpy.data.collections.get(name)):
        raise unknown("collection", name, bpy.data.collections.keys()[:50])
    own = dict[str, list[Design]]()
    plain = Design((), **{key: parameter.default for key, parameter in PIECE.items()})
    for ob in sorted(collection.all_objects, key=lambda ob: ob.name):
        words = re.sub("[^a-z]", "", ob.name.lower())
        if ob.type == "MESH" and (
            kind := next((each for each in KINDS if words.startswith(each.replace("_", ""))), None)
        ):
            sill = next((design.sill for design in style.designs[kind]), 0.9 * (kind in OPENINGS[:2]))
            own.setdefault(kind, []).append(plain._replace(object=ob.name, sill=sill))
    if not own:
        raise ScaenaError(f"No mesh in {name!r} has a name that starts with a kind of piece: {', '.join(KINDS)}")
    upper, lower = OPENINGS[:2]
    return replace(style, designs=style.designs | ({lower: own[upper]} if upper in own else {}) | own)


def _models(style: Style, host: Object) -> dict[str, Object]:
    found = {}
    for name in sorted({design.object for designs in style.designs.values() for design in designs} - {""}):
        if not (ob := bpy.data.objects.get(name)):
            raise unknown("object", name, bpy.data.objects.keys()[:50])
        if not (isinstance(ob.data, Mesh) and ob.data.polygons and all(ob.scale)) or ob == host:
            raise ScaenaError(f"{name!r} cannot be a piece: it must be a mesh with faces, and not the building itself")
        found[name] = ob
    return found


def _run(kit: Object, group: Group, *values: object) -> None:
    modifier = cast("bpy.types.NodesModifier", kit.modifiers.new(f"Scaena {group.name}", "NODES"))
    modifier.node_group = emit.ensure(group)
    for port, value in zip(group.inputs[1:], values, strict=True):
        setting(modifier, port.name).value = value


def _kit(style: Style, detail: int, models: dict[str, Object], name: str, owner: Owner) -> Object:
    mesh, slots = bpy.data.meshes.new(name), list[int]()
    places, glass = dict[Material, int](), _ROOM.make(owner)
    for scheme, grade, finish in product(range(SCHEMES), range(GRADES), FINISHES):
        material = _material(style, finish, scheme, grade) if finish in style.materials else glass
        if material not in places:
            places[material] = len(places)
            mesh.materials.append(material)
        slots.append(places[material])
    own = kit_mesh.write(mesh, style, detail, models, slots)
    mesh[TAG] = {"format": FORMAT}
    kit = bpy.data.objects.new(name, mesh)
    _run(kit, group_of(unpacked))
    for piece in own:
        _run(kit, group_of(with_own), *piece)
    return kit


@dataclass(frozen=True)
class Kit(Part):
    """All buildings of one style and detail share it."""

    @property
    def parameters(self) -> dict[str, Parameter]:
        return OPTIONS

    def make(self, owner: Owner) -> Object:
        return self.remake(None, owner)

    def remake(self, old: ID | None, owner: Owner) -> Object:
        if old and old.get(TAG, {}).get("format", FORMAT) > FORMAT:
            raise ScaenaError(f"{old.name!r} is from a later Scaena: update Scaena to change it")
        given = options_of(old)._replace(**{key: owner.values[key] for key in OPTIONS if key in owner.values})
        is_kept = given.written and "style" not in owner.values
        style = parsed(given.style, given.written) if is_kept else read_style(given.style)
        detail, collection = given.detail, given.collection
        whole = _with_collection(style, collection)
        models = _models(whole, owner.ob)
        if models:
            bpy.context.view_layer.update()  # An object's bounds are known only once it has been evaluated.
        sizes = [
            (ob.session_uid, ob.scale.to_tuple(), [tuple(corner) for corner in ob.bound_box]) for ob in models.values()
        ]
        recipe = (style.written, detail, collection, list(models), sizes, group_of(unpacked))
        digest = blake2b(repr(recipe).encode(), digest_size=4).hexdigest()
        name = f"Scaena {title(style.name):.30} Kit {digest}"
        if (kit := bpy.data.objects.get((name, None))) and TAG in kit:  # pyright: ignore[reportArgumentType]
            return kit
        kit = _kit(whole, detail, models, name, owner)
        kit[TAG] = {
            "format": FORMAT,
            "style": style.name,
            "written": style.written,
            "detail": detail,
            "collection": collection,
        }
        return kit
