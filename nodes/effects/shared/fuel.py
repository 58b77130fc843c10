"""What a fire burns: a wick, a torch's rags, coals or logs. Each is 1 wide, and rests on the origin."""

from math import tau

from ...graph import (
    Color,
    Float,
    Geometry,
    Scalar,
    Shader,
    Vector,
    cos,
    floor,
    group,
    mix,
    node,
    norm,
    normalize,
    remap,
    saturate,
    shading,
    sin,
    smoothstep,
    sqrt,
    vec,
)
from ...graph.geometry import LEVEL, TREE, index, joined, position, realized, store
from ...graph.instancing import aligned, either, instanced, line, placed, points
from ...graph.meshes import ball, clouds, hashed, named, shaded, swirl
from ...graph.modelling import captured
from ...graph.wires import rods, strands
from .flames import glowing

FUELS = ("none", "wick", "rags", "coals", "logs")
LOGS, LUMPS = 6, 130
_GOLDEN_TURN = 2.39996


def charred() -> Shader:
    """Wood that is black and cracked into blocks where it burns. The cracks glow, and ash lies on what faces up."""
    grain, state = shading.attribute("grain").out(Vector, "Vector"), shading.attribute("burn").out(Vector, "Vector")
    heat, char, breath = state.x, state.y, state.z
    blotch = clouds(grain, 2.6, detail=3, roughness=0.65)
    inputs = {"Vector": grain + blotch * 0.7, "Scale": 1.0, "Randomness": 0.8}
    crack = remap(node("ShaderNodeTexVoronoi", inputs, feature="DISTANCE_TO_EDGE").out(Float, "Distance"), 0.11, 0.0)
    burnt, upward = smoothstep(char + blotch, 0.8, 1.05), shading.normal().z
    fibres = clouds(grain * (0.15, 2.5, 2.5), 1.0, detail=2)
    ash = smoothstep(blotch + upward * 0.12 - crack * 0.3, 0.56, 0.74)
    bark = mix((0.012, 0.008, 0.006), (0.09, 0.07, 0.055), remap(fibres, 0.35, 0.7))
    color = mix(bark, mix((0.003, 0.003, 0.003), (0.04, 0.042, 0.046), ash), burnt)
    ember = smoothstep(heat + (0.5 - blotch) * 2.2 - upward * 0.3, 0.2, 1.1) * burnt
    light: Color = glowing(saturate(ember * (crack * 0.3 + ember * ember * 0.2 + 0.015)))
    inputs = {"Base Color": color, "Roughness": 0.9, "Specular IOR Level": 0.0, "Emission Color": light}
    inputs |= {"Emission Strength": breath * 1.8, "Normal": shading.bump(mix(fibres, 1 - crack, burnt) * 0.005)}
    return node("ShaderNodeBsdfPrincipled", inputs).out(Shader)


def _marked(mesh: Geometry, grain: Vector, heat: Scalar, char: Scalar) -> Geometry:
    """`grain` counts in blocks of charcoal."""
    return store(store(mesh, "grain", grain), "burn", vec(heat, char, 1.0))


@group("Coals", TREE)
def _coals(heap: Scalar, lump: Scalar, seed: Scalar) -> Geometry:
    dice, out, turn = hashed(index(), seed), sqrt((index() + 0.5) / LUMPS), index() * _GOLDEN_TURN
    spots = (
        vec(cos(turn), sin(turn)) * (out * 0.45)
        + (dice - 0.5) * 0.04
        + vec(0, 0, (1 - out * out) * heap * (dice.z + 0.4))
    )
    size = (hashed(index(), seed + 1.0) * 0.7 + 0.55) * lump
    lumps = realized(instanced(points(LUMPS, spots), ball(2), dice * 20.0, size))
    lumps = shaded(placed(lumps, position() + swirl(position(), 0.07) * (lump * 1.1)), 0.95)
    bed = placed(ball(3), position() * vec(0.4, 0.4, heap * 0.6))
    heat = remap(norm(position() * LEVEL), 0.52, 0.15, 0.25, 0.85) + (clouds(position(), 0.11) - 0.5) * 1.2
    return joined(
        _marked(lumps, position() * 26.0, heat, 1.0), _marked(shaded(bed, 1.0), position() * 30.0, heat + 0.5, 1.0)
    )


@group("Logs", TREE)
def _logs(seed: Scalar) -> Geometry:
    """Two lie side by side, and the others lean across them."""
    number, dice = index(), hashed(index(), seed) - 0.5
    leans, turn = number > 1.5, floor(number - 2.0) * (tau / 4) + dice.x * 0.6 + 0.75
    way = vec(cos(turn), sin(turn) * 0.75)
    start = mix(vec(-0.5, number * 0.3 - 0.15 + dice.x * 0.12, 0.075), way * 0.52 + (0.0, 0.0, 0.06), leans)
    end = mix(vec(0.5, number * 0.3 - 0.15 + dice.y * 0.12, 0.085), way * -0.04 + dice * 0.14 + (0.0, 0.0, 0.3), leans)
    cloud, start, end, girth, number = captured(
        points(LOGS), "POINT", start, end, dice.z * 0.025 + mix(0.07, 0.052, leans), number
    )
    curves, share = strands(cloud, 24)
    curves, axis = captured(placed(curves, start + (end - start) * share), "POINT", start + (end - start) * share)
    curves, along = captured(curves, "POINT", share * norm(end - start))
    wood = rods(curves, girth, 20)
    # The Y and Z of the grain lie across the log, whichever way that points.
    around = node("FunctionNodeInvertRotation", {0: aligned("X", end - start, "Z", (0.0, 0.0, 1.0))}).out(Float)
    section = node("FunctionNodeRotateVector", {0: position() - axis, 1: around}).out(Vector)
    grain = (section + vec(along + number * 3.0, 0.0)) * (19.0, 30.0, 30.0)
    middle = norm(position() * (1.0, 1.2, 0.5))
    wood = _marked(wood, grain, remap(middle, 0.5, 0.1, 0.15, 0.85), remap(middle, 0.58, 0.34))
    rough = clouds(named("grain", Vector) * (0.25, 1.0, 1.0), 1.5, detail=2) - 0.5
    return shaded(placed(wood, position() + normalize(position() - axis) * (rough * 0.08)), 0.9)


def _rags() -> Geometry:
    """A strip that is wound around the end of a stick."""
    share = index() * (1 / 119)
    turn, girth = share * (tau * 7), sin(share * 2.6 + 0.35) * 0.1 + 0.14
    coil = line(120, vec(cos(turn) * girth, sin(turn) * girth, share * 0.8 - 0.55 + sin(turn * 0.8) * 0.05))
    wound = joined(rods(coil, 0.085, 6), placed(ball(2), position() * (0.22, 0.22, 0.45) - (0.0, 0.0, 0.12)))
    wound = shaded(placed(wound, position() + swirl(position(), 0.15) * 0.08), 1.2)
    return _marked(wound, position() * (9.0, 9.0, 16.0), remap(position().z, -0.55, 0.2, 0.1, 0.8), 1.0)


def _wick() -> Geometry:
    share = index() * (1 / 7)
    thread = rods(line(8, vec(share * share * share * 0.16, 0.0, share * 1.0 - 0.1)), 0.055, 6)
    return _marked(shaded(thread, 1.2), position() * 3.0, remap(position().z, 0.7, 0.9, -1.0, 2.0), 1.0)


def waxen() -> Shader:
    """The flame shines through its top."""
    glow = shading.attribute("burn").out(Vector, "Vector").x
    inputs = {"Base Color": (0.75, 0.62, 0.4), "Roughness": 0.45, "Emission Color": (1.0, 0.42, 0.1)}
    return node("ShaderNodeBsdfPrincipled", inputs | {"Emission Strength": glow * glow * 0.5}).out(Shader)


@group("Candle", TREE)
def candle_of(radius: Scalar, height: Scalar, seed: Scalar) -> Geometry:
    """Wax has run down its sides, and spread at its foot."""
    stick = rods(line(14, vec(0.0, 0.0, index() * (height / 13))), radius, 18)
    side, share = position() * LEVEL, position().z / height
    runs = smoothstep(clouds(side / radius + vec(0.0, 0.0, share * 0.7 + seed), 0.5), 0.5, 0.65) * 0.25
    stick = placed(stick, position() + side * (runs + smoothstep(share, 0.12, 0.0) * 0.6))
    return store(shaded(stick, 1.0), "burn", vec(remap(height - position().z, radius * 4.0, 0.0), 0.0))


@group("Fuel", TREE)
def fuel_of(kind: Scalar, seed: Scalar) -> Geometry:
    """`kind` is a place in FUELS."""
    shapes = (_wick(), _rags(), _coals(0.13, 0.055, seed), joined(_logs(seed), _coals(0.04, 0.036, seed)))
    return joined(*(either(abs(kind - place) < 0.5, shape) for place, shape in enumerate(shapes, 1)))
