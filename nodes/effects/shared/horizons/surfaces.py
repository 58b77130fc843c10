"""The materials of the distance. Each fades into the colour that the sky has at the horizon behind it."""

from .....core.parameters import linear
from ....graph import (
    Color,
    Float,
    Scalar,
    Shader,
    Triple,
    Vector,
    cos,
    cross,
    distance,
    dot,
    each,
    exp,
    floor,
    fract,
    luminance,
    maximum,
    mix,
    node,
    norm,
    normalize,
    ramp,
    random,
    remap,
    saturate,
    seconds,
    shading,
    sin,
    smoothstep,
    vec,
)
from ....graph.geometry import LEVEL, UP
from ....graph.instancing import from_instancer
from ....patterns.skylight import skylight
from ....patterns.water import FOAM
from .country import field, patches, wooded

# Over a short way air scatters mostly blue, and only over a long one does it take the horizon's whole colour.
THIN_AIR = (0.42, 0.6, 0.92)
GREEN_CROPS = {0.0: "#4a5f2c", 0.3: "#617337", 0.55: "#53682f", 0.7: "#7d8445", 0.82: "#a3955c", 0.93: "#6f6450"}
DRY_CROPS = {0.0: "#6f7340", 0.2: "#a8955f", 0.45: "#8c8450", 0.65: "#b8a56f", 0.85: "#857256"}
WALLS = {0.0: "#9a9183", 0.2: "#74584a", 0.36: "#b0aa9d", 0.52: "#6d6e70", 0.66: "#a08c72", 0.8: "#454c55"}
LEAVES = {0.0: "#2b4022", 0.5: "#435a28", 1.0: "#69743a"}
ROCK, SNOW, SAND = linear("#6f6a62"), linear("#e4e8ee"), linear("#a3967a")


def _given(name: str) -> Vector:
    return shading.attribute(name).out(Vector, "Vector")


def _own_air() -> tuple[Color, Float]:
    found = shading.attribute("air")
    return found.out(Color, "Color"), found.out(Float, "Alpha")


def _hazy(surface: Shader, color: Color, depth: Float) -> Shader:
    """`color` serves under a sky that is not ours. `depth` is the optical depth of the air."""
    sky = skylight()
    hidden = 1 - exp(depth * (sky.murk * -1.0 - 1.0))
    air, blueness = mix(color, sky.at_horizon(-shading.incoming()), sky.is_present), 1 - hidden * hidden
    return shading.mix_shaders(surface, shading.emission(air * mix((1.0, 1.0, 1.0), THIN_AIR, blueness)), hidden)


def _night(color: Color) -> Float:
    return smoothstep(luminance(mix(color, skylight().away, skylight().is_present)), 0.2, 0.05)


def _matte(color: Triple, normal: Vector | None = None) -> Shader:
    return node("ShaderNodeBsdfDiffuse", {"Color": color, "Normal": normal}).out(Shader)


def _glossy(color: Triple, roughness: Scalar, **inputs: object) -> Shader:
    given = {name.replace("_", " "): value for name, value in inputs.items()}
    return node("ShaderNodeBsdfPrincipled", {"Base Color": color, "Roughness": roughness, **given}).out(Shader)


def far_land() -> Shader:
    """Fields and woods, then pasture, rock and snow. Near the ground it is clear, field by field."""
    plan, lie, cover = _given("plan"), _given("lie"), _given("cover")
    beyond, altitude, town = lie.x, lie.y, lie.z
    woods, dryness, snow_line = cover.x, cover.y, cover.z
    plot, grain, blotches = field(plan), patches(plan, 13.0, 2, 0.7), patches(plan, 170.0, 4, 0.65)
    tufts = patches(plan, 1.7, 3, 0.85)
    steep = 1 - shading.normal().z
    crop = mix(ramp(plot.dice.x, GREEN_CROPS, "CONSTANT"), ramp(plot.dice.x, DRY_CROPS, "CONSTANT"), dryness)
    sown = dot(plan, vec(cos(plot.dice.z * 9.0), sin(plot.dice.z * 9.0)))
    crop = crop * (patches(vec(sown, dot(plan, (0.04, 0.03, 0.0))), 7.0, 2, 0.7) * 0.7 + 0.65)
    wild = saturate((altitude * 1.5 + steep * 3.0 + blotches * 0.5 - 0.85) * 8.0)
    pasture = mix(Color.of(linear("#5b6538")), linear("#8e8356"), dryness + blotches * 2.0 - 0.9)
    color = mix(crop, pasture, wild) * (blotches + grain * 0.5 + tufts * 0.9 + plot.dice.y * 0.2 - 0.35)
    forest = wooded(plan, woods, beyond) + grain * 0.05 + steep * 0.45 - remap(altitude, 0.4, 0.8) * 0.5 - 0.025
    hedge = (
        remap(plot.hedge - grain * 14.0, -2.0, -4.5) * (1 - wild) * saturate(woods * 8.0) * remap(beyond, 80.0, 260.0)
    )
    color = mix(color, Color.of(linear("#2c3c22")) * (grain * 2.4 - 0.35), maximum(saturate(forest * 70.0), hedge))
    color = mix(color, Color.of(ROCK) * (blotches * 1.6 + 0.1), (steep * 2.2 + altitude * 0.7 + blotches - 1.5) * 5.0)
    color = mix(color, SNOW, (altitude - snow_line + blotches * 0.5 - steep * 0.9 - 0.15) * 18.0)
    color = mix(color, Color.of(linear("#55534f")) * (grain * 1.6), town)
    beach = remap(shading.attribute("beach").out(Float, "Fac") * (grain + 0.5), 0.15, 0.6)
    color = mix(color, Color.of(SAND) * (grain * 0.8 + 0.55 - beach * 0.3), beach * 1e3)
    # The mesh is too coarse for gullies, so they only turn the light.
    gullies = vec(blotches - 0.5, patches(plan + 310.0, 170.0, 4, 0.65) - 0.5) * saturate(steep * 12.0) * 1.7
    land = _hazy(_matte(color, normalize(shading.normal() + gullies)), *_own_air())
    is_taken = dot(plot.to_middle, _given("outward")) + plot.dice.z * 40.0 + beyond > 20.0
    # The nearest fields fray into verges of the ground's own material.
    verge = saturate(plot.hedge * 0.3 + tufts * 3.0 + grain * 3.0 - 3.3 + remap(beyond, 100.0, 220.0) * 4.0)
    is_far = maximum(is_taken * verge, saturate(forest * 70.0)) * remap(beyond + grain * 30.0, -50.0, -35.0)
    is_far = is_far * remap(_given("outward").z, 5.0, 25.0)
    clear = node("ShaderNodeBsdfTransparent").out(Shader)
    return shading.mix_shaders(clear, land, maximum(is_far, beach))


def far_leaves() -> Shader:
    """A crown casts no shadow, so each leaf is as dark as it lies deep, and is lit as the clump that it belongs to."""
    leaf = _given("leaf")
    dice = from_instancer("tree")[0]
    color = mix(ramp(dice.x * 0.75 + leaf.y * 0.25, LEAVES), linear("#6b6a3c"), dice.y * 0.5) * leaf.x
    normal = normalize(shading.transform(_given("bulge"), "NORMAL", "OBJECT", "WORLD") + shading.incoming() * 0.5)
    return _hazy(_matte(color, normal), *from_instancer("air"))


def far_shade() -> Shader:
    """The shadow of a tree of height 1, which falls away from the rig's sun, on a level square around its foot."""
    here, sun = shading.coordinates("Object"), skylight().sun
    tip = normalize(sun * LEVEL) * (maximum(sun.z, 0.36) ** -1.0 * norm(sun * LEVEL) * -0.62)
    along = saturate(dot(here, tip) / (dot(tip, tip) + 1e-4))
    gap = distance(here, tip * along) + patches(shading.position(), 2.5, 2) * 0.3
    cast = smoothstep(gap, 0.6, 0.4) * smoothstep(sun.z, 0.0, 0.1) * remap(skylight().murk, 0.4, 0.1, 0.1, 0.6)
    under = smoothstep(norm(here), 0.65, 0.2) * 0.7
    return node("ShaderNodeBsdfTransparent", {"Color": vec(1, 1, 1) * (1 - maximum(cast, under))}).out(Shader)


def far_sea() -> Shader:
    plan, depth, time = _given("plan"), _given("lie").x, seconds()
    waves = plan * (0.45, 1.0, 0.0)
    across, along = (
        patches(waves + vec(time * x, time * y) + x * 90.0, 2.4, 4, 0.62) for x, y in ((0.3, 0.8), (-0.2, 1.1))
    )
    gusts = patches(waves, 190.0, 5, 0.72)
    # Far waves are smaller than a pixel, and would only be grain.
    calm = 1 / (node("ShaderNodeCameraData").out(Float, "View Distance") * 0.004 + 0.8)
    # From afar only those sides of the waves show that lean toward the eye, so the sea is darker than the sky.
    lean = shading.incoming() * LEVEL * (gusts * 0.26 - 0.04)
    normal = normalize(vec(across - 0.5, along - 0.5) * (gusts * calm) + lean + UP)
    water = mix(mix(Color.of(SAND) * 0.6, linear("#2c6662"), depth * 1.6), linear("#12282f"), 1 - exp(depth * -0.4))
    wash = fract(depth * 1.6 + time * 0.12 + gusts * 5.0 + along * 0.7) ** 3.0 * 0.3 + remap(depth, 0.12, 0.0) * 0.15
    lace = patches(plan + vec(along, across), 0.7, 3, 0.75)
    foam = saturate((remap(depth, 1.3, 0.0) * 0.25 + wash + across * 0.6 + lace - 1.25) * 3.5) * remap(depth, 1.6, 1.0)
    surface = _glossy(mix(water, FOAM, foam), foam * 0.5 + 0.14, Normal=normal, IOR=1.33)
    return _hazy(surface, *_own_air())


def far_city() -> Shader:
    """Walls with rows of windows, of which some are lit once the sky is dark."""
    dice, normal, (air, depth) = _given("block"), shading.normal(), _own_air()
    more, height = random(each("FLOOR", dice * 999.0)), _given("lie").x
    is_wall, is_glassy = abs(normal.z) < 0.5, dice.x > 0.8
    bay = vec(dot(shading.position(), cross(normal, UP)) / (dice.y * 1.6 + 2.2), height / 3.5)
    wide, tall = mix(more.x * 0.3 + 0.22, 0.45, is_glassy), mix(more.y * 0.14 + 0.2, 0.4, is_glassy)
    pane = (abs(fract(bay.x) - 0.5) < wide) * (abs(fract(bay.y) - 0.5) < tall) * is_wall * (_given("lie").y > 2.0)
    room, storey = (random(vec(floor(bay.x * share), floor(bay.y), floor(dice.z * 999.0))) for share in (1.0, 0.12))
    # Nothing shades the streets, so the walls darken toward them.
    wall = mix(ramp(more.z, {0.0: "#4a4846", 1.0: "#8a857d"}), ramp(dice.x, WALLS, "CONSTANT"), is_wall)
    wall = wall * (remap(height, -4.0, 30.0, 0.3, 0.8) * (patches(bay, 6.0, 1) * 0.6 + 0.7))
    glass = mix(Color.of(linear("#151a20")), linear("#465a6b"), is_glassy * 0.7 + room.z**3.0 * 0.6)
    is_lit = room.x * 0.55 + storey.x * 0.45 < more.z * 0.26 + 0.2
    lamp = ramp(room.y * 0.35 + more.y * 0.65, {0.15: "#ff9d45", 0.6: "#ffd9a0", 0.9: "#cfe6ff"})
    street = Color.of(linear("#ff9a4a")) * (exp(height * -0.11) * is_wall * more.x * 0.09)
    glow = (lamp * (pane * is_lit * (room.z * room.z * 2.2 + 0.2)) + street) * _night(air)
    surface = _glossy(mix(wall, glass, pane), 0.85 - pane * 0.6, Emission_Color=glow, Emission_Strength=1.0)
    return _hazy(surface, air, depth)
