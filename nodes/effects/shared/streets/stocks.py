"""The models and the materials that roads, kerbs and markings start with."""

from ....graph import Geometry, Scalar
from ....graph.instancing import Object
from ..models import Model, Models, fetched
from ..stock import stock
from . import furniture

MODELS = Models("Road", furniture.ROAD, takes=4)
_DRY = {"wetness": 0.0, "patches": 0.25, "tar_seams": 0.35}
_PAINTED = {"paint.tint": "#d9d6cb", "paint.peeling": 0.42, "paint.patch_size": 0.25, "paint.gloss": 0.15}

ASPHALT = stock("wet-asphalt", "The carriageway", **_DRY)
PAINT = stock("wet-asphalt", "The painted lines", **_DRY, **_PAINTED)
_SAWN = {"mapping": "uv", "variant": "sawn", "feldspar": "#85878a", "quartz": "#67696c", "weathering": 0.25}
GRANITE = stock("granite", "Kerbs and gutters", **_SAWN)
KERBSTONE = stock("granite", "Kerbs and gutters", **_SAWN, variation={"brightness": 0.6, "hue": 0.15, "wear": 0.4})
CAST_IRON = stock("steel", "Gratings and manholes", variant="cast")


def road_model(models: Object, model: Model, detail: Scalar) -> Geometry:
    return fetched(models, MODELS.number(model), detail)
