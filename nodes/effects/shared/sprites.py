"""What particles look like. Each is an instance of one of these few meshes, with its colour in the attribute `tint`."""

from dataclasses import dataclass
from typing import Any, cast

from ...graph import (
    Color,
    Float,
    Geometry,
    Scalar,
    Shader,
    Triple,
    Vector,
    atan2,
    cross,
    exp,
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
from ...graph.geometry import UP, rgba, store
from ...graph.instancing import Object, from_instancer
from ...graph.meshes import clouds
from ...graph.modelling import posed
from .haze import CLEARANCE, toward_camera, veil
from .parts import SQUARE, Card, Paint

ASKEW = (0.83, 0.53, 0.17)  # Nothing flies exactly this way.
SPINDLE = ((0.0, 1.0), (1.0, 0.45), (0.0, -1.0))
OCTAGON = ((-0.42, -1), (0.42, -1), (1, -0.42), (1, 0.42), (0.42, 1), (-0.42, 1), (-1, 0.42), (-1, -0.42))
CROWN = ((0.62, 1.0), (0.36, 0.45), (0.3, 0.03), (1.0, 0.02))


@dataclass(frozen=True)
class Lit(Paint):
    """For a flat card that is shaded as if it were round. Cycles would take that for a bump, and darken it."""

    def _build(self) -> Any:
        material = super()._build()
        material.cycles.use_bump_map_correction = False
        return material


def scattering(color: Triple, alpha: Scalar, glow: Scalar, normal: Vector | None = None) -> Shader:
    """Matter so fine that light from behind it shows too."""
    front = node("ShaderNodeBsdfDiffuse", {"Color": color, "Normal": normal}).out(Shader)
    back = node("ShaderNodeBsdfTranslucent", {"Color": vec(0.55, 0.55, 0.55) * color, "Normal": normal}).out(Shader)
    lit = node("ShaderNodeAddShader", {0: front, 1: back}).out(Shader)
    body = node("ShaderNodeAddShader", {0: lit, 1: shading.emission(color, glow)}).out(Shader)
    return shading.mix_shaders(node("ShaderNodeBsdfTransparent").out(Shader), body, alpha)


def _spark() -> Shader:
    return shading.emission(*from_instancer("tint"))


def _droplet() -> Shader:
    color, glow = from_instancer("tint")
    inputs = {"Base Color": color, "Roughness": 0.25, "Emission Color": color, "Emission Strength": glow}
    return node("ShaderNodeBsdfPrincipled", inputs).out(Shader)


def _puff(engine: str) -> Shader:
    (color, opacity), (form, glow) = from_instancer("tint"), from_instancer("form")
    here, progress, softness = shading.coordinates("Object"), form.y, form.z
    billow = clouds(here + vec(form.x * 40.0, progress * 1.3, progress * -0.6), 0.62, detail=4, roughness=0.6)
    radius = norm(here)
    # A young puff is dense and has an outline. An old one is torn into wisps.
    body = saturate((billow * 2.6 - radius * 1.15 - progress * 0.3 - 0.42) * mix(2.2, 1.1, progress))
    alpha = body * body * smoothstep(radius, 1.0, 0.7) * opacity * CLEARANCE[engine](softness)
    outward = normalize(shading.transform(here, "VECTOR", "OBJECT", "WORLD")) * radius
    toward = node("ShaderNodeNewGeometry").out(Vector, "Incoming")
    normal = normalize(outward * 1.3 + toward * (billow * 0.9) + (0.0, 0.0, 0.35))
    return scattering(color * (billow * 1.1 + 0.35), alpha, glow, normal)


def _streak() -> Shader:
    (color, opacity), here = from_instancer("tint"), shading.coordinates("Object")
    shape = saturate(1 - here.x * here.x) * saturate(1 - here.z * here.z) * (here.z * 0.35 + 0.65)
    # A drop right at the lens would be a bar across the picture.
    away = remap(node("ShaderNodeCameraData").out(Float, "View Distance"), 0.6, 2.5)
    return scattering(
        color, shape * away * opacity, from_instancer("form")[1], normalize(shading.normal() + (0.0, 0.0, 1.0))
    )


def _splash() -> Shader:
    (color, opacity), (form, glow) = from_instancer("tint"), from_instancer("form")
    here = shading.coordinates("Object")
    turn = atan2(here.y, here.x) + form.x * 40.0
    jets = sin(turn * 9.0 + sin(turn * 2.0) * 2.5) * 0.5 + 0.5
    crown = saturate((jets * jets * 0.9 + 0.16 - here.z) * 7.0) * (here.z * 0.8 + 0.3)
    ring = remap(abs(norm(here) - 0.86), 0.1, 0.0) * 0.4
    return scattering(color, mix(ring, crown, here.z > 0.04) * opacity, glow)


def _flake() -> Shader:
    """A clump of crystals, which loses its outline as it blurs."""
    (color, opacity), (form, glow) = from_instancer("tint"), from_instancer("form")
    here, blur = shading.coordinates("Object"), form.y
    lumps = clouds(here + vec(form.x * 40.0, form.z), 0.75, detail=1) - 0.5
    radius = norm(here)
    body = smoothstep(radius + lumps * mix(1.3, 0.25, blur), mix(0.8, 0.95, blur), mix(0.35, 0.05, blur))
    return scattering(color, body * smoothstep(radius, 1.0, 0.8) * opacity, glow, normalize(shading.normal() + UP))


def _gleam() -> Shader:
    (color, opacity), here = from_instancer("tint"), shading.coordinates("Object")
    return veil(color, saturate(1 - norm(here)) ** 2 * opacity)


def _glint() -> Shader:
    (color, opacity), here = from_instancer("tint"), shading.coordinates("Object")
    star = exp(sqrt(abs(here.x * here.z)) * -16.0) * saturate(1 - norm(here)) ** 2 + exp(norm(here) * -9.0)
    return veil(color, saturate(star * saturate(1 - norm(here))) * opacity)


SPARK: Any = Card(Paint(_spark, blended=False), SPINDLE, sides=4)
DROPLET: Any = Card(Paint(_droplet, blended=False), SPINDLE, sides=5)
PUFF: Any = Card(Lit(_puff), OCTAGON)
STREAK: Any = Card(Lit(_streak), SQUARE)
SPLASH: Any = Card(Lit(_splash), CROWN, sides=10)
FLAKE = cast("Object", Card(Lit(_flake), OCTAGON))
GLEAM: Any = Card(Paint(_gleam), OCTAGON)
GLINT: Any = Card(Paint(_glint), OCTAGON)


def between(first: Color, second: Color, share: Float) -> Vector:
    """As `mix` for a share from 0 to 1. Three sums are much quicker than one Mix node."""
    return vec(*(share * (b - a) + a for a, b in ((first.x, second.x), (first.y, second.y), (first.z, second.z))))


def tinted(cloud: Geometry, color: Color | Vector, alpha: Scalar, name: str = "tint") -> Geometry:
    """On a solid sprite, alpha is how brightly it glows."""
    return store(cloud, name, rgba(color.x, color.y, color.z, alpha), "INSTANCE")


def darts(cloud: Geometry, where: Vector, heading: Vector, width: Scalar, length: Scalar) -> Geometry:
    """Solid sprites, whose Z points along `heading`."""
    ahead = normalize(heading)
    aside = normalize(cross(ahead, ASKEW)) * width
    return posed(cloud, aside, cross(ahead, aside), ahead * length, where)


def cards(
    cloud: Geometry, where: Vector, width: Scalar, length: Scalar | None = None, heading: Vector | None = None
) -> Geometry:
    """Flat sprites that face the camera. With a `heading` of length 1 their Z keeps to it, and they turn about it."""
    away = -toward_camera(where, 0.5, 1.0)
    aside = normalize(cross(away, (0.0, 0.001, 1.0) if heading is None else heading))
    up = cross(aside, away) if heading is None else heading
    return posed(cloud, aside * width, cross(up, aside) * width, up * (width if length is None else length), where)


def puffs(
    cloud: Geometry, where: Vector, radius: Float, chance: Float, progress: Float, glow: Scalar = 0.0
) -> Geometry:
    """Lit clouds, which melt into what they touch."""
    return cards(tinted(cloud, vec(chance, progress, radius * 1.1), glow, "form"), where, radius)
