"""A railing along a line."""

from ....core.parameters import SEED, amount, choice, length
from ...graph import Float, Geometry, Integer, floor, frame, maximum, minimum, norm, vec
from ...graph.geometry import index, joined, position
from ...graph.instancing import Material, Object, pick, placed
from ...graph.meshes import hashed, kept
from ...graph.modelling import around
from ..definitions import effect
from ..shared import routes
from ..shared.houses.masses import LEVEL
from ..shared.models import Models, any_take, fetched, in_roles, laid, stood
from ..shared.solid import DETAIL, note, noted
from ..shared.structures import railings
from ..shared.structures.stocks import CARVED, IRON, WOOD

FORMS = ("stone", "iron", "timber")
MODELS = Models("Balustrade", railings.MODELS, takes=4)
# For each form, at a height of a metre.
POST_HALVES, PITCHES = (0.175, 0.03, 0.06), (0.235, 0.125, 10.0)


def _slope(steps: int) -> Float:
    step = around(position(), steps) - position()
    return minimum(abs(step.z) / norm(step * LEVEL), 1.5) * (note("end", Float) * steps < 0.5)


@effect(
    section="Geometry",
    solid=True,
    on=routes.ON,
    belongs_on=routes.has_route,
    suit=routes.suits_route,
    path=((-4, 0, 0), (0, -0.8, 0), (4, 0, 0)),
    roles=("trim", "iron", "wood"),
    variants={form: {"form": form} for form in FORMS},
)
def balustrade(
    host: Geometry,
    form: Integer = choice("stone", FORMS, "Turned balusters, wrought bars, or braced rails"),
    height: Float = length(1.0, 0.4, 2.5, "Height of the handrail"),
    spacing: Float = length(2.2, 0.8, 8.0, "Distance between posts, as near as fits between corners"),
    missing: Float = amount(0.0, "Share of the balusters that have gone"),
    detail: Integer = DETAIL,
    seed: Integer = SEED,
    trim: Material = CARVED,
    iron: Material = IRON,
    wood: Material = WOOD,
    models: Object = MODELS.part,
) -> Geometry:
    """A stone, iron or timber railing along a curve or loose edges, with posts at its ends and corners."""
    post, newel, rail, baluster = (fetched(models, form * 4.0 + kind, detail) for kind in range(4))
    line, half = routes.route(host), pick(form, *POST_HALVES) * height
    stops = routes.stations(line, spacing)
    spans, size = routes.bays(stops), vec(height, height, height)
    with frame("Posts"):
        # On a slope a post grows at both ends, to reach the ground below it and to take the rail above it.
        grown, corner = note("grown", Float), note("corner", Float)
        cloud = routes.posts(noted(stops, grown=maximum(_slope(-1), _slope(1)) * half * 1.3), half * 2.5)
        cloud, tall = placed(cloud, position() - vec(0, 0, grown)), size + vec(0, 0, grown * 2.0)
        uprights = [
            stood(kept(cloud, where), takes, routes.facing(), tall, any_take(seed))
            for where, takes in ((1 - corner, post), (corner, newel))
        ]
    with frame("Balusters"):
        whole, pitch = note("length", Float), pick(form, *PITCHES) * height
        clear = routes.part_of(kept(spans, whole > half * 2.0 + pitch * 0.8), half / whole, 1 - half / whole)
        cloud, dice = routes.divided(clear, pitch), hashed(index(), seed + 5.0)
        cloud = kept(placed(cloud, routes.on_route(line, whole * 0.5)), dice.x + 1e-6 > missing)
        heading = routes.on_route(line, whole) - routes.on_route(line, 0.0)
        balusters = stood(cloud, baluster, heading, size, note("part", Float) + floor(dice.y * 2.0) * 2.0)
    rails = laid(line, spans, rail, vec(1 / railings.BAY, height, height), vec(0, 0, 0), seed)
    built = in_roles(joined(rails, balusters, *uprights), trim=trim, iron=iron, wood=wood)
    return joined(routes.host_faces(host), routes.brought_home(built))
