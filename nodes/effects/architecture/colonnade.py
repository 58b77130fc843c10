"""A row of columns under an entablature."""

from ....core.parameters import SEED, choice, integer, length, switch
from ...graph import Boolean, Float, Geometry, Integer, frame, maximum, vec
from ...graph.geometry import joined, position
from ...graph.instancing import Material, Object, duplicated, either, placed
from ..definitions import effect
from ..shared import routes
from ..shared.models import Models, any_take, fetched, in_roles, stood
from ..shared.solid import DETAIL, brought_home, note, noted
from ..shared.structures import orders
from ..shared.structures.courses import course, open_ends
from ..shared.structures.stocks import CARVED

ORDERS = tuple(column.__name__ for column in orders.ORDERS)
MODELS = Models("Colonnade", orders.MODELS, takes=3)
RISER, GOING = 0.16, 0.3


@effect(
    section="Geometry",
    solid=True,
    on=routes.ON,
    belongs_on=routes.has_route,
    suit=routes.suits_route,
    path=((-6, 0, 0), (0, 1.5, 0), (6, 0, 0)),
    roles=("trim",),
    variants={order: {"order": order} for order in ORDERS},
)
def colonnade(
    host: Geometry,
    order: Integer = choice("ionic", ORDERS, "The kind of column and entablature"),
    height: Float = length(4.5, 1.5, 25.0, "Height of a column, which sets its thickness too"),
    spacing: Float = length(2.4, 0.8, 15.0, "Distance between columns, as near as fits between corners"),
    steps: Integer = integer(2, 0, 4, "Steps that the columns stand on"),
    entablature: Boolean = switch(True, "Lay architrave, frieze and cornice on the columns"),
    detail: Integer = DETAIL,
    seed: Integer = SEED,
    trim: Material = CARVED,
    models: Object = MODELS.part,
) -> Geometry:
    """Columns of a classical order along a curve or loose edges, on steps and under a mitred entablature."""
    column, beam, beam_end = (fetched(models, order * 3.0 + kind, detail) for kind in range(3))
    line, size, floor = routes.levelled(routes.route(host), 1), height / orders.HEIGHT, steps * RISER
    # Any closer, and the capitals would run into each other.
    stops = routes.stations(line, maximum(spacing, size * 1.5))
    spans, ends = routes.bays(stops), open_ends(stops)
    with frame("Columns"):
        cloud = placed(routes.posts(stops, size), position() + vec(0, 0, floor))
        columns = stood(cloud, column, routes.facing(), vec(size, size, size), any_take(seed))
        top = course(line, spans, ends, beam, beam_end, vec(1 / orders.BAY, size, size), floor + height, seed)
    with frame("Steps"):
        # The lowest step reaches down to the lowest ground, so on a slope there is always one.
        fall, tier = note("fall", Float), note("tier", Float)
        copies = (duplicated(each, maximum(steps, fall > 0.02)) for each in (spans, ends))
        spans, ends = (noted(each, tier=number * 1.0) for each, number in copies)
        scale = vec(1 / orders.BAY, size * 0.55 + tier * GOING, (tier > steps - 1.5) * (fall + 0.02) + RISER)
        runs, returns = (fetched(models, MODELS.number(model), detail) for model in (orders.step, orders.step_end))
        base = course(line, spans, ends, runs, returns, scale, floor - tier * RISER, seed + 3.0)
    built = in_roles(joined(columns, either(entablature, top), base), trim=trim)
    return joined(routes.host_faces(host), brought_home(built))
