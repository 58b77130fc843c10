"""What all the fakes share: haze that is painted on planes, drifts through the world, and melts into what it meets.

The modifier works out all that is the same across a plane, and hands it to the shader in three attributes.
"""

from collections.abc import Callable
from math import tau
from typing import NamedTuple

from ....core.parameters import amount, number, switch
from ...graph import (
    Color,
    Float,
    Geometry,
    Node,
    Scalar,
    Shader,
    Triple,
    Vector,
    dot,
    group,
    math,
    maximum,
    mix,
    node,
    normalize,
    random,
    remap,
    saturate,
    seconds,
    shading,
    sin,
    smoothstep,
    vec,
)
from ...graph.geometry import TREE, rgba, store
from ...graph.instancing import from_instancer, own_axis, viewer
from ...patterns.skylight import daylit
from ...surface.seeds import spread
from .parts import FAKE

LOOP = number(0.0, 0.0, 3600.0, "The motion repeats after this time; 0 never repeats", "s")
NO_LOOP = 1000.0  # Seconds: too long for anyone to see that a wave repeats.
MOST_FAKES_BEHIND = 2
PALENESS = amount(0.3, "White that the air adds to the amber, which alone looks like paint")
FACE_CAMERA = switch(True, "Turn the planes toward the camera; otherwise they face the object's -Y")


@group("Toward Camera", TREE)
def toward_camera(point: Vector, margin: Scalar, face_camera: Scalar) -> Vector:
    """The way that a plane at a point of the world faces.

    It aims `margin` behind the camera, so that it does not spin round as the camera passes through it.
    """
    camera = viewer()
    back = normalize(camera.back)
    seen_from = mix(normalize(camera.position - point + back * margin), back, camera.orthographic)
    return mix(own_axis((0, -1, 0)), seen_from, camera.present * face_camera)


def beat(hertz: Scalar, loop: Scalar, phase: Scalar) -> Float:
    """A sine wave of time, tuned a little so that a whole number of them fill the loop."""
    lap = mix(NO_LOOP, loop, loop > 0.0)
    return sin(seconds() / lap * math("CEIL", lap * hertz) * tau + phase)


@group("Air", TREE)
def with_air(
    planes: Geometry,
    tint: Triple,
    opacity: Scalar,
    softness: Scalar,
    wisps: Scalar,
    wisp_size: Scalar,
    velocity: Vector,
    loop: Scalar,
    seed: Scalar,
    shape: Scalar,
) -> Geometry:
    """Tells each instance how its haze looks, and how far it has drifted by now."""
    looping = loop > 0.0
    time = mix(seconds(), seconds() % maximum(loop, 1e-3), looping)
    # Toward the end of a lap the haze dissolves into itself as it was one lap earlier, which is where it starts again.
    dissolve = smoothstep(time / loop, 0.5, 1.0) * looping
    shift = vec(*spread(seed)) * wisp_size * 23.0 - velocity * time
    color, lap = vec(1, 1, 1) * tint, velocity * loop
    values = {
        "tint": rgba(color.x, color.y, color.z, opacity),
        "drift": rgba(shift.x, shift.y, shift.z, 1 / wisp_size),
        "lap": rgba(lap.x, lap.y, lap.z, dissolve),
        "form": vec(wisps, softness, shape),
    }
    for name, value in values.items():
        planes = store(planes, name, value, "INSTANCE")
    return planes


def _cast(start: Vector, direction: Vector, reach: Scalar) -> Node:
    """A ray whose `Attribute_0` is 1 if it hits a fake."""
    inputs = {"Position": start, "Direction": direction, "Length": reach, "Value_0": FAKE}
    return node("ShaderNodeRaycast", inputs, sample_attribute_items=("Fake",))


def _depth_in_cycles(softness: Scalar, onward: Vector) -> Float:
    """Cycles 5.2 lets this ray hit other fakes, whatever their visibility, so it goes on from each one that it hits.

    A ray of no length costs nothing.
    """
    start, reach, nudge, gaps = shading.position(), softness, onward * (softness * 2e-4), list[Float]()
    for _ in range(MOST_FAKES_BEHIND + 1):
        ray = _cast(start, onward, reach)
        gaps.append(ray.out(Float, "Hit Distance"))
        start, reach = ray.out(Vector, "Hit Position") + nudge, (reach - gaps[-1]) * ray.out(Float, "Attribute_0")
    return sum(gaps[1:], gaps[0] + reach)


def _depth_in_eevee(softness: Scalar, onward: Vector) -> Float:
    """EEVEE steps through its depth buffer, and would miss what lies right behind the start, so it takes a run-up."""
    # A run-up of random length turns its steps into grain, which more samples smooth away.
    run_up = softness * (random(shading.position()).x * 0.15 + 0.25)
    inputs = {"Position": shading.position() - onward * run_up, "Direction": onward, "Length": softness + run_up}
    ray = node("ShaderNodeRaycast", inputs)
    return mix(softness, ray.out(Float, "Hit Distance") - run_up, ray.out(Float, "Is Hit"))


def _clearance_in(label: str, depth: Callable[[Scalar, Vector], Float]) -> Callable[[Scalar], Float]:
    @group(f"Clearance ({label})")
    def clearance(softness: Scalar) -> Float:
        """0 where a plane cuts something solid, rising to 1 where there is `softness` of air behind it."""
        surface = node("ShaderNodeNewGeometry")
        incoming = surface.out(Vector, "Incoming")
        edge_on = remap(abs(dot(surface.out(Vector, "True Normal"), incoming)), 0.02, 0.3)
        near = saturate(node("ShaderNodeCameraData").out(Float, "View Distance") / softness - 0.2)
        return smoothstep(depth(softness, -incoming), 0.0, softness) * edge_on * near

    return clearance


CLEARANCE = {"CYCLES": _clearance_in("Cycles", _depth_in_cycles), "EEVEE": _clearance_in("EEVEE", _depth_in_eevee)}


def _backed_in_cycles(reach: Scalar, onward: Vector) -> Float:
    """Cycles 5.2 stops a ray at other fakes. One that comes back from afar finds what lies behind them all."""
    start = shading.position()
    ray = _cast(onward * reach + start, -onward, reach * 0.999)
    found = ray.out(Float, "Is Hit") - ray.out(Float, "Attribute_0")
    left = reach * ray.out(Float, "Attribute_0")
    for _ in range(MOST_FAKES_BEHIND * 2 + 1):
        ray = _cast(start, onward, left)
        found = found + ray.out(Float, "Is Hit") - ray.out(Float, "Attribute_0")
        start, left = onward * (reach * 1e-5) + ray.out(Vector, "Hit Position"), left * ray.out(Float, "Attribute_0")
    return found


def _backed_in_eevee(reach: Scalar, onward: Vector) -> Float:
    inputs = {"Position": shading.position(), "Direction": onward, "Length": reach}
    return node("ShaderNodeRaycast", inputs).out(Float, "Is Hit")


def _backing_in(label: str, is_hit: Callable[[Scalar, Vector], Float]) -> Callable[[Scalar], Float]:
    @group(f"Backing ({label})")
    def backing(reach: Scalar) -> Float:
        """1 below the horizon or where something solid lies within `reach` behind a plane, and 0 over the open sky."""
        incoming = shading.incoming()
        return maximum(is_hit(reach, -incoming), smoothstep(incoming.z, -0.02, 0.0))

    return backing


# An export's bake traces no rays. It finds these groups by their names, as it does CLEARANCE, and measures instead.
BACKING = {"CYCLES": _backing_in("Cycles", _backed_in_cycles), "EEVEE": _backing_in("EEVEE", _backed_in_eevee)}


def veil(color: Triple, alpha: Scalar) -> Shader:
    clear = node("ShaderNodeBsdfTransparent").out(Shader)
    return shading.mix_shaders(clear, shading.emission(color), alpha)


def mist(color: Triple, alpha: Scalar) -> Shader:
    """A veil that the sky lights, so that it does not glow at night if the hour changes."""
    return veil(daylit(vec(1, 1, 1).to(Color) * color), alpha)


def shine(color: Triple, strength: Scalar) -> Shader:
    """Light that is added to what lies behind, and hides none of it."""
    clear = node("ShaderNodeBsdfTransparent").out(Shader)
    return node("ShaderNodeAddShader", {0: clear, 1: shading.emission(color, strength)}).out(Shader)


class Air(NamedTuple):
    tint: Color
    opacity: Float
    wisps: Float
    softness: Float
    shape: Float  # Means what each effect wants it to.


def air() -> Air:
    form = from_instancer("form")[0]
    return Air(*from_instancer("tint"), form.x, form.y, form.z)


def haze(
    engine: str,
    density: Callable[[Float], Float],
    color: Triple | None = None,
    stretch: tuple[float, float, float] = (1.0, 1.0, 1.0),
    detail: float = 2,
    finish: Callable[[Triple, Scalar], Shader] = mist,
    heading: Scalar | None = None,
) -> Shader:
    """A plane's surface. `density` takes the clouds, which lie between 0.25 and 0.75, and gives from 0 to about 1.

    `stretch` multiplies their frequency along each axis, in a frame that is turned about Z by `heading`.
    """
    here = air()
    (shift, frequency), (lap, dissolve) = from_instancer("drift"), from_instancer("lap")
    strength = here.opacity * CLEARANCE[engine](here.softness)

    def layer(point: Vector) -> Shader:
        if heading is not None:
            point = node("ShaderNodeVectorRotate", {"Vector": point, "Angle": -heading}, rotation_type="Z_AXIS").out(
                Vector
            )
        inputs = {"Vector": point * stretch, "Scale": frequency, "Detail": detail, "Roughness": 0.55}
        clouds = node("ShaderNodeTexNoise", inputs, noise_dimensions="3D").out(Float, "Fac")
        return finish(here.tint if color is None else color, density(mix(0.5, clouds, here.wisps)) * strength)

    # Cycles skips the side of a Mix Shader that has no weight, so haze that does not loop pays for one noise.
    point = shading.position() + shift
    return shading.mix_shaders(layer(point), layer(point + lap), dissolve)
