"""A railing along a line."""

from ....core.parameters import SEED, amount, choice, length
from ...graph import Float, Geometry, Integer, Scalar, Vector, floor, frame, group, maximum, minimum, mix, norm, vec
from ...graph.geometry import LEVEL, TREE, index, joined, position
from ...graph.instancing import Material, Object, pick, placed
from ...graph.meshes import hashed, kept
from ...graph.modelling import around
from ..definitions import effect
from ..shared import routes
from ..shared.models import Models, any_take, fetched, in_roles, laid, stood
from ..shared.solid import DETAIL, brought_home, note, noted
from ..shared.structures import railings
from ..shared.structures.shapes import STEPS
from ..shared.structures.stocks import CARVED, IRON, WOOD

FORMS = ("stone", "iron", "timber")
MODELS = Models("Balustrade", railings.MODELS, takes=4)
# For each form, at a height of a metre.
POST_HALVES, PITCHES = (0.175, 0.03, 0.06), (0.235, 0.125, 10.0)


def _slope(steps: int) -> Float:
    step = around(position(), steps) - position()
    return minimum(abs(step.z) / norm(step * LEVEL), 1.5) * (note("end", Float) * steps < 0.5)


@group("Baluster Spots", TREE)
def _baluster_spots(line: Geometry, spans: Geometry, half: Scalar, pitch: Scalar, detail: Scalar) -> Geometry:
    """Even places between the posts. A rail bends in straight lengths, so they lie on those and not on the curve."""
    whole, straight = note("length", Float), note("straight", Float)
    spans = noted(
        kept(spans, whole > half * 2.0 + pitch * 0.8), post=note("metres", Float), straight=whole / pick(detail, *STEPS)
    )
    cloud = routes.divided(routes.part_of(spans, half / whole, 1 - half / whole), pitch)
    past = (note("metres", Float) + whole * 0.5 - note("post", Float)) % straight
    start, end = (routes.on_route(line, whole * 0.5 - past + on) for on in (0.0, straight))
    return noted(placed(cloud, mix(start, end, past / straight)), heading=end - start)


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
        cloud, dice = (
            _baluster_spots(line, spans, half, pick(form, *PITCHES) * height, detail),
            hashed(index(), seed + 5.0),
        )
        cloud, heading = kept(cloud, dice.x + 1e-6 > missing), note("heading", Vector)
        balusters = stood(cloud, baluster, heading, size, note("part", Float) + floor(dice.y * 2.0) * 2.0)
    rails = laid(line, spans, rail, vec(1 / railings.BAY, height, height), vec(0, 0, 0), seed)
    built = in_roles(joined(rails, balusters, *uprights), trim=trim, iron=iron, wood=wood)
    return joined(routes.host_faces(host), brought_home(built))
