"""What lies beyond the user's ground."""

from collections.abc import Mapping
from math import radians
from typing import cast

import bpy
import numpy as np

from ....core.errors import ScaenaError
from ....core.parameters import SEED, amount, choice, color, length, number, text
from ...graph import (
    Color,
    Float,
    Geometry,
    Integer,
    Scalar,
    cos,
    dot,
    exp,
    frame,
    maximum,
    minimum,
    mix,
    norm,
    normalize,
    remap,
    sin,
    smoothstep,
    vec,
)
from ...graph.geometry import LEVEL, index, joined, position, rgba, store
from ...graph.instancing import Material, Object, either, matrix_of, painted, placed
from ...graph.meshes import (
    carried,
    count_of,
    kept,
    mesh_of,
    on_domain,
    other_than_mesh,
    shaded,
    shape_of,
    statistic,
    unless,
    welded,
)
from ...graph.modelling import is_given
from ...graph.values import String
from ...surface.seeds import spread
from ..definitions import OVERLAPS, effect
from ..shared.horizons import city, surfaces
from ..shared.horizons.apron import STEEPEST, apron, mapped_like, top_of
from ..shared.horizons.country import FIELD, patches, relief
from ..shared.horizons.woods import woods_on
from ..shared.parts import Owner, Part, link, paint
from ..shared.solid import brought_home, is_plain, note, noted, slopes

FORMS = ("land", "sea", "skyline")
NO_GROUND = "has no faces that look up, so there is no ground to carry on"


def _edge_slot(ground: bpy.types.Object) -> int:
    """The material slot that has most of the edge of the ground's top."""
    mesh, upward = cast("bpy.types.Mesh", ground.data), slopes(ground)[0]
    is_top = upward > STEEPEST if (upward > STEEPEST).any() else upward < -STEEPEST
    slots, sizes, edges = (np.empty(len(each), np.int32) for each in (mesh.polygons, mesh.polygons, mesh.loops))
    mesh.polygons.foreach_get("material_index", slots)
    mesh.polygons.foreach_get("loop_total", sizes)
    mesh.loops.foreach_get("edge_index", edges)
    edges, slots = edges[np.repeat(is_top, sizes)], np.repeat(slots[is_top], sizes[is_top])
    return int(np.bincount(slots[np.bincount(edges)[edges] == 1], minlength=1).argmax())


class Worn(Part):
    """A material that is linked to the ground's object, as a look's are. Geometry nodes only see those of its mesh."""

    follows_centre = True

    def make(self, owner: Owner) -> bpy.types.Material | None:
        ground = owner.values.get("ground")
        if not (ground and ground.type == "MESH" and ground.material_slots):
            return None
        slot = ground.material_slots[min(_edge_slot(ground), len(ground.material_slots) - 1)]
        return slot.material if slot.link == "OBJECT" else None

    def owns(self, block: bpy.types.ID) -> bool:
        return False


def _suit(ob: bpy.types.Object, values: Mapping[str, object]) -> Mapping[str, object]:
    if not isinstance(ground := values.get("ground"), bpy.types.Object):
        return values
    if ground.type != "MESH" or (is_plain(ground) and not (abs(slopes(ground)[0]) > STEEPEST).any()):
        raise ScaenaError(f"horizon: {ground.name!r} {NO_GROUND}")
    layers = cast("bpy.types.Mesh", ground.data).uv_layers
    return {"uv_map": next((layer.name for layer in layers if layer.active_render), "UVMap"), **values, "worn": None}


def _in_air(geometry: Geometry, air: Color, depth: Scalar) -> Geometry:
    return store(geometry, "air", rgba(air.x, air.y, air.z, depth))


@effect(
    section="Geometry",
    on=("MESH",),
    needs_host=True,
    around="ground",
    sight="reach",
    fake=True,
    mirrored=True,
    needs=OVERLAPS,
    suit=_suit,
    variants={
        "farmland": {"form": "land", "height": 320.0, "ruggedness": 0.1},
        "mountains": {"form": "land", "height": 1700.0, "ruggedness": 1.0, "woods": 0.5, "snow": 0.45},
        "dry-hills": {"form": "land", "height": 600.0, "ruggedness": 0.4, "woods": 0.15, "dryness": 1.0},
        "plain": {"form": "land", "height": 40.0, "woods": 0.15},
        "open-sea": {"form": "sea", "sea_share": 1.0, "height": 0.0},
        "coast": {"form": "sea", "sea_share": 0.45},
        "city": {"form": "skyline", "towers": 280.0},
        "town": {"form": "skyline", "towers": 30.0},
    },
)
def horizon(
    host: Geometry,
    form: Integer = choice("land", FORMS, "Fields and hills, water with islands, or a city"),
    distance: Float = length(160.0, 10.0, 1e5, "How far the ground's own material goes on before fields or houses"),
    reach: Float = length(12_000.0, 1000.0, 1e6, "From the ground to the furthest ridge"),
    height: Float = length(750.0, 0.0, 1e5, "Of the furthest hills"),
    ruggedness: Float = amount(0.6, "From round hills to sharp ridges"),
    woods: Float = amount(0.35, "How much of the land is wooded"),
    dryness: Float = amount(0.2, "From green fields to straw"),
    snow: Float = amount(0.0, "How far down the hills are white"),
    haze: Float = number(1.0, 0.0, 20.0, "How quickly the distance fades"),
    air: Color = color("#b4c3d6", "What it fades to under a world of your own. Under a rig, that is the sky's colour"),
    sea_share: Float = amount(0.85, "How much of the way round is sea"),
    sea_bearing: Float = number(0.0, 0.0, 360.0, "Where the sea lies, clockwise from north (+Y)", "°"),
    sea_drop: Float = length(0.8, 0.01, 1e4, "How far the water lies below the lowest point of the ground's edge"),
    towers: Float = length(200.0, 0.0, 1000.0, "Height of a skyline's tallest buildings"),
    uv_map: String = text("UVMap", "The ground's UV map, which is carried on"),
    seed: Integer = SEED,
    ground: Object = link("The ground that it carries on"),
    worn: Material = cast("Material", Worn()),
    land: Material = paint(surfaces.far_land, blended=False),
    leaves: Material = paint(surfaces.far_leaves, blended=False),
    shade: Material = paint(surfaces.far_shade),
    water: Material = paint(surfaces.far_sea, blended=False),
    walls: Material = paint(surfaces.far_city, blended=False),
) -> Geometry:
    """Land, sea or a skyline that carries your ground out of sight, from its very edge."""
    # Only the mesh is read, since the ground's instances may be a million blades of grass.
    top = top_of(welded(carried(mesh_of(shape_of(ground)), matrix_of(ground))))
    sheet, middle, lowest = apron(top, reach)
    is_sea, is_city = abs(form - 1.0) < 0.5, form > 1.5
    out, offset = note("out", Float), (position() - middle) * LEVEL
    plan, beyond = offset + vec(*spread(seed)[:2]) * 30_000.0, out - distance

    with frame("Land and sea"):
        rise = relief(plan, out, reach, height, ruggedness, (distance + city.DEEPEST) * is_city)
        level, bearing = lowest - sea_drop, sea_bearing * radians(1)
        seaward = dot(normalize(offset), vec(sin(bearing), cos(bearing))) - cos(sea_share * radians(180))
        bays = (patches(plan, 900.0, 4) - 0.5) * smoothstep(sea_share, 1.0, 0.8) * 1.3
        drowned = smoothstep(seaward + bays + smoothstep(sea_share, 0.85, 1.0) * 0.3, -0.3, 0.3) * is_sea
        shelf = out * (patches(plan, 28.0, 2) * 0.3 - 0.02) * (sea_drop * 0.5 + 0.6)
        bed = (position().z - level + 40.0) * (1 - exp(shelf * (-1 / 40)))
        islands = maximum(patches(plan, reach * 0.16, 5) - 0.61, 0.0) * smoothstep(out / reach, 0.1, 0.3) * height * 2.6
        dry = (
            rise * (1 - drowned) ** 2.0 + mix(0.0, abs(rise) - rise, is_sea) * (1 - drowned) + (islands - bed) * drowned
        )
        sheet = shaded(placed(sheet, position() + vec(0.0, 0.0, dry)), 3.0)
        radius = statistic(top, norm(offset), "Max") + distance
        sheet = noted(sheet, dry=mix(9.0, position().z - level, is_sea), radius=radius)

    with frame("Air"):
        altitude = position().z - middle.z
        # Haze lies thickest in the valleys, which sets each ridge off from the one behind it.
        thickness = exp(maximum(altitude, 0.0) / (height * -0.3 - 10.0)) * 1.25 + 0.3
        depth = maximum(beyond, 0.0) / reach * thickness * haze * 1.7
        sheet = store(_in_air(sheet, air, depth), "plan", plan)

    with frame("Near"):
        near = mapped_like(kept(sheet, on_domain(beyond < FIELD * 2.0, "POINT") > 0.0, "FACE"), top, uv_map)
        near = either(is_given(worn), painted(near, worn), near)

    with frame("Far"):
        town = is_city * (beyond > 0.0) * (beyond < city.DEEPEST)
        beach = remap(note("dry", Float) / minimum(sea_drop, 1.5), 0.95, 0.3) * (out > 0.01)
        far = kept(sheet, on_domain((beach + (beyond > -80.0)) * (note("dry", Float) > -1.0), "POINT") > 0.0, "FACE")
        far = store(far, "beach", beach)
        far = store(far, "lie", vec(beyond, altitude / maximum(height, 400.0), town))
        far = store(
            store(far, "cover", vec(woods, dryness, mix(1.2, -0.3, snow**0.7))),
            "outward",
            normalize(offset) + vec(0.0, 0.0, out),
        )
        # It lies a little above the near sheet, which shows through where it is clear.
        far = painted(placed(far, position() + vec(0.0, 0.0, out * 3e-4)), land)
        trees = woods_on(far, woods, seed, leaves, shade)

    with frame("Water"):
        sea = kept(sheet, on_domain(note("dry", Float) < 0.0, "POINT") > 0.0, "FACE")
        sea = _in_air(store(sea, "lie", vec(-note("dry", Float), 0.0)), air, out / reach * haze * 0.6)
        sea = either(is_sea, painted(placed(sea, vec(position().x, position().y, level)), water))

    with frame("City"):
        blocks = city.city_on(far, middle, radius, towers, seed)
        blocks = _in_air(blocks, air, (note("beyond", Float) + 150.0) * haze * (thickness * 0.5 + 0.3) / 3800.0)
        blocks = either(is_city, painted(blocks, walls))

    whole = brought_home(joined(trees, blocks, sea, far, near))
    # A join takes its texture space from the last mesh. That of the object has only a vertex, which goes again.
    whole = joined(kept(joined(mesh_of(whole), host), index() > 0.5), other_than_mesh(whole))
    return unless(count_of(top, "Face", "MESH") < 0.5, f"The ground {NO_GROUND}", whole)
