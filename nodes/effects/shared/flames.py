"""What flames look like. Each is a card that stands on z = -1, and gives light of its own."""

from typing import cast

from ...graph import (
    Color,
    Float,
    Scalar,
    Shader,
    exp,
    maximum,
    mix,
    node,
    ramp,
    remap,
    saturate,
    shading,
    smoothstep,
    sqrt,
    vec,
)
from ...graph.instancing import Object, from_instancer
from ...graph.meshes import clouds
from .parts import SQUARE, Card, Paint

# AgX bleaches bright colours, so these are deeper than the flame is to look.
_HEAT = {0.0: "#ff3800", 0.25: "#ff7c00", 0.5: "#ffa800", 0.75: "#ffbc00", 1.0: "#ffc810"}
_BLUE = (0.03, 0.12, 1.0)


def glowing(heat: Float) -> Color:
    """The light of soot or coals, from 0 for black to 1 for the hottest."""
    return ramp(heat, _HEAT) * (heat * (heat * heat * heat * 8.5 + 1.45))


def _burning(light: Color, cover: Scalar) -> Shader:
    """Soot hides some of what is behind it, which keeps a flame orange by day and a deep fire from turning white."""
    clear = node("ShaderNodeBsdfTransparent", {"Color": vec(1.0, 1.0, 1.0) * (1 - cover)}).out(Shader)
    return node("ShaderNodeAddShader", {0: clear, 1: shading.emission(light)}).out(Shader)


def _tongue() -> Shader:
    """A sheet of flame that the eddies fold and tear as it rises."""
    (tint, strength), (form, vigour) = from_instancer("tint"), from_instancer("form")
    here, chance, risen, progress = shading.coordinates("Object"), form.x, form.y, form.z
    up = here.z * 0.5 + 0.5
    # The gas speeds up as it rises, which draws its pattern out.
    gas = vec(here.x * 0.5 + chance * 61.0, sqrt(up + 0.08) * 2.5 - risen, risen * 0.3)
    sideways, upward = (clouds(gas + (shift, 0.0, shift), 0.62, detail=1.6) - 0.5 for shift in (0.0, 17.3))
    eddy = vec(sideways, upward, (sideways - upward) * 0.7)
    x = here.x + eddy.x * (up * 1.7 + 0.6)
    y = up + eddy.y * (up * 0.45 + 0.1)
    folds = clouds(vec(x * 1.5 + chance * 37.0, y * 1.5 - risen * 0.8, risen * 0.4), 0.55, detail=2.6, roughness=0.56)
    # Late in its life it lifts off the fuel, and burns out as a scrap in the air.
    root = smoothstep(progress, 0.5, 1.0) * 0.6
    body = vigour * 0.8 - y * 0.85 - x * x * (y * 4.0 + 2.6) - saturate(root - y + 0.1) * 2.5 + (folds - 0.5) * 2.3
    border = smoothstep(abs(here.x), 1.0, 0.8) * smoothstep(up, 1.0, 0.9) * saturate(up * 20.0)
    # Gas leaves the fuel clear, and lights a little above it.
    lit = smoothstep(up + (folds - 0.5) * 0.5, -0.02, 0.24)
    inside = smoothstep(body, 0.0, saturate(y + eddy.x * 2.0) * 0.24 + 0.04) * border * saturate(lit * 3.0)
    # A sheet is brightest at its rim and its creases, where one looks along it, and dim between them.
    rim = exp(abs(body - 0.09) * -10.0)
    crease = exp(abs(folds + eddy.z * 0.5 - 0.58) * -20.0)
    core = smoothstep(body, 0.2, 0.8)
    heat = (core * 0.55 + rim * 0.3 + crease * 0.36 + 0.13) * (1.4 - y * 0.75) * (eddy.z * 2.6 + 1.0)
    threads = clouds(vec(x * 4.0 + folds * 3.0, y * 2.2 - risen * 1.1, chance * 9.0), 0.5, detail=1)
    heat = 1 - exp(maximum(heat, 0.0) ** 1.45 * lit * (threads * -1.8 - 0.55))
    return _burning(glowing(heat) * tint * (inside * strength), inside * saturate(heat * 1.8 + 0.05))


def _teardrop() -> Shader:
    """A candle's flame: blue at its foot, dim around the wick, and white above that."""
    (tint, strength), form = from_instancer("tint"), from_instancer("form")[0]
    here = shading.coordinates("Object")
    up = here.z * 0.5 + 0.5
    x = here.x - form.x * up * up
    girth = sqrt(saturate(up * 1.02 - 0.02)) * saturate(1 - up) ** 0.75 * 1.35
    out = abs(x) / (girth + 1e-3)
    inside = smoothstep(out, 1.0, 0.72) * saturate(girth * 12.0)
    soot = smoothstep(up + out * out * 0.13, 0.17, 0.5)
    heat = soot * (1 - out * out * 0.5) * remap(up, 1.02, 0.72, 0.35, 1.0)
    white = Color.of((1.0, 0.72, 0.36)) * (smoothstep(heat, 0.62, 1.0) * 9.0)
    blue = Color.of(_BLUE) * (smoothstep(up, 0.3, 0.06) * (out * out * 0.7 + 0.03))
    return _burning(((glowing(heat) + white) * tint + blue) * (inside * strength), inside * mix(0.25, 0.95, soot))


TONGUE, TEARDROP = (cast("Object", Card(Paint(surface), SQUARE, mirrored=True)) for surface in (_tongue, _teardrop))
