"""The sea."""

from ...graph import Float, Geometry
from ...graph.geometry import Collection
from ...graph.instancing import Material, painted
from ...surface.measures import DETAIL, SLOPE, shore
from ..definitions import Fit, effect, is_sheet
from ..shared.parts import link
from ..shared.stock import stock

REACH = 400.0
SHEET = (tuple((x * REACH, y * REACH, 0.0) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))), ((0, 1, 2, 3),))


def _fit(width: float, depth: float, height: float) -> Fit:
    stretch = max(1.0, max(width, depth) * 4 / REACH)
    return Fit((0.0, 0.0, min(height * 0.1, 1.0)), (stretch, stretch, 1.0))


@effect(section="Geometry", solid=True, blockout=SHEET, fit=_fit, on=("MESH",), belongs_on=is_sheet, coastal=True)
def sea(
    host: Geometry,
    detail: Float = DETAIL,
    slope: Float = SLOPE,
    coast: Collection = link(
        "What stands in the water or lies under it; Scaena keeps the one that it makes up to date"
    ),
    water: Material = stock("sea", "The water"),
) -> Geometry:
    """Water that finds its surf and its depth from whatever stands in it, and follows when that moves."""
    return painted(shore(host, coast, detail, slope), water)
