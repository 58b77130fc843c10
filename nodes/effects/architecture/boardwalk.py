"""A walkway of planks on piles."""

from ....core.parameters import SEED, amount, length, switch
from ...graph import Boolean, Float, Geometry, Integer, Scalar, Vector, frame, group, maximum, minimum, mix, norm, vec
from ...graph.geometry import LEVEL, TREE, at_index, index, joined, position
from ...graph.instancing import Material, Object, duplicated, either, placed
from ...graph.meshes import clouds, hashed, kept
from ..definitions import effect
from ..shared import routes
from ..shared.models import Models, any_take, fetched, in_roles, laid, stood
from ..shared.solid import DETAIL, brought_home, note, noted
from ..shared.structures import decking
from ..shared.structures.stocks import IRON, ROPE, WOOD

MODELS = Models("Boardwalk", decking.MODELS, takes=8)
ROPE_HEIGHT = 0.88


@group("Settled Deck", TREE)
def _settled(geometry: Geometry, height: Scalar, unevenness: Scalar, seed: Scalar) -> Geometry:
    """Lifts what lies on the route to the deck, which dips where its piles have sunk."""
    dip = (clouds(position() * LEVEL + vec(0, 0, seed * 7.3), 5.0) - 0.5) * unevenness * 0.25
    return placed(geometry, position() + vec(0, 0, height + dip))


@group("Planks", TREE)
def _planks(
    line: Geometry, spans: Geometry, takes: Geometry, width: Scalar, unevenness: Scalar, missing: Scalar, seed: Scalar
) -> Geometry:
    """They fan out around a bend, as a carpenter's tapered planks do."""
    dice, more = hashed(index(), seed + 2.0), hashed(index(), seed + 3.0)
    slip = (more.x - 0.5) * unevenness * 0.6 * (note("part", Float) > 0.5)
    boards = routes.part_of(routes.divided(spans, decking.PLANK), slip, at_index(slip, index() + 1.0, "POINT") + 1.0)
    boards = kept(noted(boards, dice=dice), more.y + 1e-6 > missing)
    dice = note("dice", Vector) * unevenness
    scale = vec(1 / decking.PLANK, (dice.x * 0.16 + width) / decking.WIDTH, 1.0)
    return laid(line, boards, takes, scale, vec(0, dice.y * 0.1 - unevenness * 0.05, dice.z * 0.016), seed)


@effect(
    section="Geometry",
    solid=True,
    walkable=True,
    on=routes.ON,
    belongs_on=routes.has_route,
    suit=routes.suits_route,
    path=((-6, -1, 0), (-2, 0.6, 0), (2, -0.6, 0), (6, 1, 0)),
    roles=("wood", "iron", "cloth"),
)
def boardwalk(
    host: Geometry,
    width: Float = length(1.8, 0.6, 6.0, "Width of the deck"),
    height: Float = length(0.6, 0.0, 20.0, "How far the deck lies above the line"),
    depth: Float = length(1.5, 0.0, 30.0, "How far the piles reach below the line"),
    spacing: Float = length(2.2, 1.0, 6.0, "Distance between piles, as near as fits between corners"),
    unevenness: Float = amount(0.6, "How much the planks differ, and the deck dips"),
    missing: Float = amount(0.02, "Share of the planks that have gone"),
    ropes: Boolean = switch(True, "Carry the piles up as posts, with a rope between them"),
    detail: Integer = DETAIL,
    seed: Integer = SEED,
    wood: Material = WOOD,
    iron: Material = IRON,
    cloth: Material = ROPE,
    models: Object = MODELS.part,
) -> Geometry:
    """Uneven planks on joists and piles, along a curve or loose edges."""
    plank, joists, bearer, brace, pile, rope, lashing = (
        fetched(models, number, detail) for number in range(len(decking.MODELS))
    )
    line = routes.route(host)
    # A bay must be long enough for its planks to fan out around a right angle.
    stops = routes.stations(line, maximum(spacing, width * 0.8))
    spans, reach, left = routes.bays(stops), width * 0.5 + decking.PILE_RADIUS * 0.8, note("left", Vector)
    with frame("Deck"):
        deck = laid(line, spans, joists, vec(1 / decking.BAY, width / decking.WIDTH, 1.0), vec(0, 0, 0), seed)
        deck = joined(deck, _planks(line, spans, plank, width, unevenness, missing, seed))
    with frame("Trestles"):
        trestles, drop = routes.posts(stops, 0.25), height + depth + 0.4
        middles = _settled(trestles, height, unevenness, seed)
        across = [
            stood(middles, takes, left, vec(norm(left) * reach, 1.0, tall), any_take(seed))
            for takes, tall in ((bearer, 1.0), (brace, minimum(drop / 1.5, 1.5)))
        ]
        feet, side = duplicated(trestles, 2)
        feet = _settled(placed(feet, position() + left * ((side * 2.0 - 1.0) * reach)), height, unevenness, seed)
        top, dice = note("top", Float), hashed(index(), seed + 4.0)
        feet = noted(feet, top=mix(0.08, ROPE_HEIGHT + 0.1, ropes) + dice.x * unevenness * 0.3)
        turn, tall = dice * 2.0 - 1.0, vec(1, 1, (top + drop) / decking.PILE)
        piles = stood(placed(feet, position() + vec(0, 0, top)), pile, turn, tall, any_take(seed + 1.0))
    with frame("Ropes"):
        # A rope runs straight from post to post, however the deck bends.
        chords = noted(stops, corner=index() > -1.0)
        lengths, side = duplicated(routes.bays(routes.stations(chords, 1e4)), 2)
        lines = laid(
            chords, lengths, rope, vec(1 / decking.BAY, 1, 1), vec(0, (side * 2.0 - 1.0) * reach, ROPE_HEIGHT), seed
        )
        knots = stood(placed(feet, position() + vec(0, 0, ROPE_HEIGHT)), lashing, turn, vec(1, 1, 1), any_take(seed))
    bent = _settled(joined(deck, either(ropes, lines)), height, unevenness, seed)
    built = joined(bent, piles, across[0], either(drop > 1.4, across[1]), either(ropes, knots))
    return joined(routes.host_faces(host), brought_home(in_roles(built, wood=wood, iron=iron, cloth=cloth)))
