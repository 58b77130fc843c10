"""Water that pours over a lip."""

from math import tau

from ....core.parameters import SEED, amount, color, length, number
from ...graph import (
    Color,
    Float,
    Geometry,
    Integer,
    Scalar,
    Shader,
    Vector,
    cos,
    cross,
    distance,
    floor,
    frame,
    math,
    maximum,
    minimum,
    mix,
    node,
    normalize,
    remap,
    saturate,
    seconds,
    shading,
    sin,
    smoothstep,
    sqrt,
    vec,
)
from ...graph.geometry import index, joined, own_matrix, position, rgba, store, transformed
from ...graph.instancing import (
    Material,
    Object,
    curve_factor,
    curves_of,
    either,
    from_world,
    grid,
    line,
    painted,
    placed,
    resampled,
    tube,
)
from ...graph.meshes import (
    bounds,
    clouds,
    curve_points,
    edge_curves,
    hashed,
    kept,
    named,
    nearest,
    on_domain,
    sampled,
    shaded,
    spline_length,
    swept,
    swirl,
    tangent,
    without,
)
from ...patterns.water import FOAM
from ..definitions import OVERLAPS, Fit, effect
from ..shared.emitters import one_of
from ..shared.haze import LOOP
from ..shared.lifetimes import GRAVITY, breeze, fade, how_many, lives
from ..shared.parts import paint
from ..shared.solid import note, noted
from ..shared.sprites import DROPLET, GLINT, PUFF, puffs, tinted
from .spray import GLINTS, MIST, thrown_water

HALF_WIDTH, DROP, COLUMNS, ROPES, STEPS = 1.2, 6.0, 40, 22, 48
LAP = 120.0  # Seconds, if no loop is given.


def _water(color: Color, foam: Float, alpha: Float, normal: Vector | None) -> Shader:
    tint = shading.attribute("tint")
    glow = tint.out(Float, "Alpha")
    inputs = {
        "Base Color": mix(color, FOAM, foam),
        "Roughness": foam * 0.5 + 0.08,
        "IOR": 1.33,
        "Alpha": alpha,
        "Normal": normal,
        # Foam is lit from within, by the light that has scattered through it.
        "Emission Color": mix(color * (glow * 2.0), color * glow + Color.of((0.1, 0.12, 0.13)) * (glow + 1.0), foam),
        "Emission Strength": 1.0,
    }
    return node("ShaderNodeBsdfPrincipled", inputs).out(Shader)


def _falling_water() -> Shader:
    flow, form = (shading.attribute(name).out(Vector, "Vector") for name in ("flow", "form"))
    fallen, inward, turbulence = form.x, form.y, form.z
    ropes = clouds(flow * (1.0, 0.14, 0.14), 0.16, detail=3, roughness=0.7)
    lumps = clouds(flow, 0.1, detail=4, roughness=0.8)
    churn = ropes * (0.7 - fallen * 0.35) + lumps * (fallen * 0.35 + 0.3)
    foam = saturate((churn - 0.52 + sqrt(fallen) * (turbulence * 0.14 + 0.07)) * 9.0)
    # The sheet is whole at the lip. It stretches as it falls, and tears, from its sides first.
    whole = churn - 0.32 - sqrt(fallen) * 0.185 - remap(inward, fallen * 0.45 + 0.05, 0.0) * 0.3
    alpha = saturate(whole * 12.0) * (foam * 0.45 + 0.55)
    return _water(shading.attribute("tint").out(Color, "Color"), foam, alpha, shading.bump(ropes * 0.06))


def _ripples() -> Shader:
    flow, form = (shading.attribute(name).out(Vector, "Vector") for name in ("flow", "form"))
    away, phase, turbulence = form.x, form.y, form.z
    lace = clouds(flow, 0.7, detail=5, roughness=0.75)
    rings = sin(phase + clouds(shading.position(), 0.9, detail=2) * 13.0)
    left = saturate(1 - away)
    foam = saturate((left**2.4 * (turbulence * 0.3 + 0.4) + rings * left * 0.055 - abs(lace - 0.5) * 2.6) * 3.2)
    alpha = maximum(foam, left * (rings * 0.2 + 0.55)) * smoothstep(left, 0.0, 0.45)
    return _water(shading.attribute("tint").out(Color, "Color") * left * 0.6, foam, alpha, shading.bump(rings * 0.025))


def _fit(width: float, depth: float, height: float) -> Fit:
    return Fit((0.0, -depth / 2, height), (min(width, 2 * HALF_WIDTH) / (2 * HALF_WIDTH), 1.0, 1.0), {"drop": height})


@effect(
    section="Particles",
    particles=True,
    lift=DROP,
    fit=_fit,
    path=((-HALF_WIDTH, 0.0, 0.0), (HALF_WIDTH, 0.0, 0.0)),
    on=("CURVE",),
    needs=OVERLAPS,
    variants={"clear": {}, "glowing": {"color": "#22d3ee", "glow": 0.6}},
)
def waterfall(
    host: Geometry,
    drop: Float = length(DROP, 0.1, 1000.0, "Height of the lip above the pool"),
    speed: Float = number(1.6, -50.0, 50.0, "Speed at the lip, toward the curve's right; below 0, its left", "m/s"),
    turbulence: Float = amount(0.5, "How white and ragged the water gets"),
    ripples: Float = length(4.0, 0.0, 1000.0, "How far foam and rings spread over the pool"),
    count: Integer = how_many(2500, "Droplets of spray in the air at once"),
    mist: Float = MIST,
    glints: Float = GLINTS,
    color: Color = color("#4f7f86", "Colour of the water"),
    glow: Float = number(0.0, 0.0, 100.0, "Light that the water gives"),
    wind: Vector = breeze(0.3, 0.0),
    loop: Float = LOOP,
    seed: Integer = SEED,
    sheet: Material = paint(_falling_water, blended=False),
    rings: Material = paint(_ripples, blended=False),
    droplet: Object = DROPLET,
    puff: Object = PUFF,
    glint: Object = GLINT,
) -> Geometry:
    """A fall of water from a curve, which is its lip, with spray, mist and ripples where it lands."""
    lip = resampled(transformed(curves_of(host), own_matrix()), COLUMNS)
    throw, flight = normalize(cross(tangent(), (0.0, 0.0, 1.0))) * speed, sqrt(drop * (2 / GRAVITY))
    lap, shade = mix(LAP, loop, loop > 0.0), rgba(color.x, color.y, color.z, glow)
    pale = mix(color, FOAM, 0.8)

    def circling(time: Float, pace: float) -> tuple[Float, Float]:
        """Time as a walk around a circle, so that noise read there comes back to its start with the loop."""
        turn, radius = (seconds() % lap - time) * (tau / lap), lap * (pace / tau)
        return cos(turn) * radius, sin(turn) * radius

    def poured(sources: Geometry, layer: int, pace: Scalar) -> Geometry:
        """The paths that water takes from each point of `sources`, side by side. `pace` scales the throw."""
        metres = curve_factor() * spline_length()
        inward = minimum(metres, spline_length() - metres)
        fanned = tangent() * ((curve_factor() - 0.5) * turbulence * (layer * 0.55))
        edge = noted(
            sources, lip=position(), throw=throw * pace + fanned, metres=metres, inward=inward, source=index() * 1.0
        )
        water, share = swept(edge, noted(line(STEPS, vec(index(), 0.0)), share=curve_factor())), note("share", Float)
        time = share * flight
        flow = vec(note("metres", Float) + seed * 3.1 + layer * 17.0, *circling(time, 1.5))
        ragged = swirl(flow * (1.0, 0.5, 0.5), 0.45, detail=1) * (share * (turbulence + 0.2) * sqrt(drop) * 0.5)
        water = store(store(water, "flow", flow), "form", vec(share * share, note("inward", Float), turbulence))
        where = note("lip", Vector) + note("throw", Vector) * time - vec(0.0, 0.0, share * share * drop)
        return store(placed(water, where + ragged * (1.0, 1.0, 0.0)), "tint", shade)

    with frame("Sheet"):
        # An uneven lip throws some of the water farther than the rest, which folds the sheet.
        folds = clouds(vec(curve_factor() * spline_length(), seed * 1.7), 0.5, detail=1)
        layers = [poured(lip, 0, folds * 0.6 + 0.66), poured(lip, 1, 0.85 - folds * 0.5)]
    with frame("Ropes"):
        paths = poured(resampled(lip, ROPES), 2, hashed(index(), seed).x * 0.6 + 0.42)
        is_downward = on_domain(note("source", Float) % 2.0, "EDGE") % 1.0 < 0.25
        share, flow = note("share", Float), named("flow", Vector)
        # Each rope swells as it takes in air, and gathers into lumps that fall with it.
        lumps = saturate(clouds(flow * (3.0, 1.0, 1.0), 0.22, detail=1) * 3.5 - 1.1)
        girth = lumps * share * (turbulence + 0.5) * sqrt(drop) * 0.075
        ropes = tube(edge_curves(paths, is_downward), girth, 6)
        ropes = placed(ropes, vec(position().x, position().y, maximum(position().z, note("lip", Vector).z - drop)))
        layers.append(store(ropes, "flow", flow + position() * (0.6, 0.6, 0.0)))
    with frame("Veil"):
        cloud = lives(
            puff, math("CEIL", minimum(sqrt(count) * 0.7, 200.0) * (mist > 0.0)), flight + 0.05, loop, seed + 0.75
        )
        dice, fallen = cloud.dice(), cloud.progress * 0.65 + 0.35
        source = one_of(curve_points(resampled(lip, 400)), dice.x)
        ahead = sampled(curve_points(noted(lip, throw=throw)), note("throw", Vector), floor(dice.x * COLUMNS))
        where = source + ahead * (fallen * flight * (dice.y * 0.4 + 0.7)) - vec(0.0, 0.0, fallen * fallen * drop)
        opacity = fade(cloud.progress, 0.5, 0.1) * mist * 0.9
        radius = fallen * (dice.z * 0.2 + 0.2) * sqrt(drop)
        veil = puffs(tinted(cloud.cloud, pale, opacity), where, radius, dice.z, cloud.progress, glow + 0.05)
    with frame("Pool"):
        foot = placed(lip, position() + throw * (flight * 0.9) - vec(0.0, 0.0, drop))
        (low, high), reach = bounds(foot), maximum(ripples, 1e-3)
        pool = placed(grid(48, 48), (low + high) * 0.5 + position() * ((high - low) * 0.5 + reach) + (0.0, 0.0, 0.02))
        source = nearest(swept(foot), position(), "EDGES")
        away = distance(position(), source)
        x, y = circling(away * 1.2, 0.35)
        pool = store(pool, "flow", position() * 0.8 + vec(seed * 3.1, x * 0.5, y) + vec(0.0, 0.0, away * 0.2))
        rolling = (seconds() % lap) / lap * math("CEIL", lap * 1.1) * tau
        pool = store(store(pool, "form", vec(away / reach, away * 9.0 - rolling, turbulence)), "tint", shade)
    splash = sqrt(drop) * 1.8 + 1.9
    spots = curve_points(resampled(foot, 400))
    spray = thrown_water(
        spots,
        0.3,
        count,
        splash,
        splash * 0.008,
        mist * 3.2,
        glints,
        pale,
        glow,
        wind,
        loop,
        seed,
        droplet,
        puff,
        glint,
    )
    return from_world(
        joined(
            without(painted(shaded(joined(*layers), 3.0), sheet), "note_*"),
            either(ripples > 0.0, painted(kept(pool, on_domain(away < reach, "POINT") > 0.0, "FACE"), rings)),
            spray,
            veil,
        )
    )
