"""A tree."""

from ....core.parameters import choice
from ...graph import Color, Float, Geometry, Inputs, Integer
from ...graph.instancing import Material, Object
from ..definitions import effect, is_sheet
from ..shared.plants.leaves import CARDS
from ..shared.plants.models import Recipe, modelled, plant
from ..shared.plants.planting import BARK, FOLIAGE, SEASON, SIZE, TAKE, TINT, dressed, natural, planted, suits_stand_in
from ..shared.plants.species import TREES
from ..shared.solid import DETAIL

MODEL = modelled(lambda *values: Recipe(plant, values), "species", "season", "detail", "seed")


@effect(
    section="Landscape",
    on=("MESH",),
    belongs_on=lambda ob: not is_sheet(ob),
    suit=suits_stand_in,
    starts={"seed": None},
    replaces=True,
    stands_in=True,
    layer=1,
    needs=CARDS,
    variants={name: {"species": name} for name in TREES},
)
def tree(
    host: Geometry,
    species: Float = choice("oak", tuple(TREES), "The kind of tree"),
    season: Float = SEASON,
    size: Inputs = SIZE,
    tint: Color = TINT,
    detail: Integer = DETAIL,
    seed: Integer = TAKE,
    bark: Material = BARK,
    leaves: Material = FOLIAGE,
    model: Object = MODEL,
) -> Geometry:
    """A tree with forking limbs and shaped leaves. On a mesh, it takes the place and the size of each stand-in."""
    return planted(host, dressed(model, bark, leaves), *natural(TREES, species), tint, season, seed, **size)
