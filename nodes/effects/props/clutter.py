"""Small things where life would leave them."""

from functools import partial

import bpy

from ....core.parameters import SEED, amount, choice, length
from ...graph import Float, Geometry, Inputs, Integer, Vector, floor, frame, mix, norm, vec
from ...graph.geometry import LEVEL, UP, index, joined, own_matrix, position, realized, store, transformed
from ...graph.instancing import Material, Object, aligned, either, instances_of, own_point, points, to_local
from ...graph.meshes import carried, count_of, face_normal, kept, mesh_of, named, shape_of, varied, without
from ..definitions import effect
from ..shared.emitters import beside
from ..shared.parts import Owner
from ..shared.plants.models import Recipe, modelled
from ..shared.props.assortments import ASSORTMENTS, COVER, KINDS, SPOT, TAKES
from ..shared.props.library import in_roles, library, takes_of
from ..shared.props.spots import along_walls, on_tops
from ..shared.props.stand_ins import dice_at
from ..shared.props.surfaces import PLANKS, SACKING, WARE
from ..shared.solid import DETAIL, note, noted
from ..shared.sowing import CURVE, GROUND, checked_ground, land, patch, rules, suited
from ..shared.structures.stocks import IRON
from ..shared.surroundings import SURROUNDINGS, nearby

RULES = rules(steepest=25.0, nearest=0.0)
PLACES = tuple(ASSORTMENTS)
SETTING = 0.7  # Metres. An object of its own lays a table only so far around it, or it would cover a whole floor.


def assortment(name: str, owner: Owner, place: str, detail: int) -> bpy.types.Object:
    return library(name, takes_of(ASSORTMENTS[place], detail, TAKES), WARE.make(owner))


MODELS = modelled(lambda *values: Recipe(assortment, values), "place", "detail")


def _with_furniture(host: Geometry) -> Geometry:
    """The object's mesh and its props, but no plants. Only in the world are instances sure to be right side out."""
    solids = kept(instances_of(host), norm(named("dice", Vector)) < 1e-9, "INSTANCE")
    return joined(mesh_of(host), carried(realized(transformed(solids, own_matrix())), to_local()))


@effect(
    section="Props",
    on=("MESH",),
    scale=(4.0, 4.0, 4.0),
    fit=patch,
    suit=partial(checked_ground, "clutter", ""),
    keeps_clear=True,
    layer=1,
    roles=("wood", "iron", "cloth"),
    variants={name: {"place": name} for name in PLACES} | {PLACES[-1]: {"place": PLACES[-1], "density": 0.85}},
)
def clutter(
    host: Geometry,
    place: Float = choice(PLACES[0], PLACES, "Along the walls of a village or a city, or on a table"),
    density: Float = amount(0.55, "Share of the stretches of wall, or of the room on a top, that is taken"),
    reach: Float = length(60.0, 1.0, 300.0, "Walls that are further from the camera get none"),
    where: Inputs = RULES,
    detail: Integer = DETAIL,
    seed: Integer = SEED,
    wood: Material = PLANKS,
    iron: Material = IRON,
    cloth: Material = SACKING,
    curve: Object = CURVE,
    ground: Object = GROUND,
    models: Object = MODELS,
    surroundings: Object = SURROUNDINGS,
) -> Geometry:
    """Pots, sacks and bins in groups along the walls that stand on a ground, or crockery on a table."""
    is_table, normal, origin = place > len(PLACES) - 1.5, note("normal", Vector), own_point((0, 0, 0))
    with frame("Places"):
        soil, around = land(either(is_table, _with_furniture(host), host), ground, where), nearby(surroundings)
        own_walls = kept(carried(mesh_of(host), own_matrix()), abs(face_normal().z) < 0.3, "FACE")
        spots = either(
            is_table,
            kept(on_tops(soil, around, density, seed), norm((position() - origin) * LEVEL) * where["patch"] < SETTING),
            along_walls(soil, joined(around, own_walls), reach, where["highest"], density, seed),
        )
        spots = kept(spots, dice_at(position(), seed + 1.0).x < suited(normal, note("paint", Float), curve, where))
    with frame("Alone"):
        # An object of its own that finds no wall shows one group, where it stands.
        row = points(3, origin + vec((index() - 1.0) * mix(SPOT * 2.0, COVER * 2.0, is_table), 0.0))
        is_idle = count_of(spots) + count_of(host, "Face", "MESH") < 0.5
        spots = either(
            is_idle * where["patch"],
            noted(row, kind=index() * 2.0 + seed, out=vec(0.0, -1.0), normal=vec(0.0, 0.0, 1.0)),
            spots,
        )
    with frame("Poses"):
        dice = dice_at(position() * (3.0, 3.0, 0.0), seed + 2.0)
        # Things lean half as much as the ground does, and are sunk by the rest.
        turn = aligned("Z", normal + UP, "Y", mix(-note("out", Vector), dice - 0.5, is_table))
        model = (note("kind", Float) % KINDS) * TAKES + floor(dice.z * (TAKES - 1e-3))
        things = varied(store(spots, "dice", dice + 0.01), shape_of(models), model, turn, (1, 1, 1))
    return beside(host, in_roles(without(things, "note_*"), dice_at(origin, seed), wood=wood, iron=iron, cloth=cloth))
