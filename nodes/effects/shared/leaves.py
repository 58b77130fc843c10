"""Dry leaves of maple, oak and beech. Each is about 1 long, lies in XY with its tip toward +Y, and curls upward."""

from dataclasses import dataclass
from typing import cast

import bpy

from ...graph import Color, Shader, atan2, maximum, mix, node, norm, pingpong, remap, shading, smoothstep, vec
from ...graph.instancing import Object, from_instancer
from ...graph.meshes import clouds
from .parts import Card, Outline, Owner, Paint

FOOT = -0.3  # Where the stalk meets the blade.

# The right half of each, from the foot to the tip.
_MAPLE: Outline = (
    *((0.1, -0.34), (0.24, -0.37), (0.25, -0.32), (0.42, -0.28), (0.33, -0.19), (0.29, -0.13), (0.42, -0.07)),
    *((0.53, 0.0), (0.46, 0.05), (0.55, 0.25), (0.36, 0.2), (0.33, 0.28), (0.19, 0.11), (0.14, 0.12), (0.16, 0.25)),
    *((0.23, 0.41), (0.11, 0.39), (0.0, 0.62)),
)
_OAK: Outline = (
    *((0.07, -0.32), (0.11, -0.26), (0.07, -0.2), (0.17, -0.16), (0.2, -0.1), (0.17, -0.06), (0.09, -0.05)),
    *((0.22, 0.02), (0.29, 0.1), (0.26, 0.16), (0.11, 0.13), (0.24, 0.25), (0.28, 0.34), (0.23, 0.38), (0.1, 0.33)),
    *((0.18, 0.46), (0.17, 0.53), (0.08, 0.52), (0.07, 0.62), (0.0, 0.68)),
)
_BEECH: Outline = (
    *((0.09, -0.27), (0.18, -0.18), (0.22, -0.1), (0.26, 0.0), (0.25, 0.08), (0.25, 0.17), (0.2, 0.25), (0.17, 0.34)),
    *((0.1, 0.42), (0.04, 0.5), (0.0, 0.58)),
)


def _dry_leaf() -> Shader:
    color, form = from_instancer("tint")[0], from_instancer("form")[0]
    here = shading.coordinates("Object") * (1.0, 1.0, 0.0)
    side, up = abs(here.x), here.y - FOOT
    # A maple's veins fan out from the stalk, and the others' branch from the midrib.
    fanned = pingpong(atan2(side, up), 0.39) * norm(vec(side, up))
    gap = mix(pingpong(up - side * 0.9, 0.085) * 0.75, fanned, form.y)
    vein = maximum(remap(gap, 0.012, 0.003), remap(side, 0.016, 0.006))
    stains = clouds(here + vec(form.x * 40.0, 0.0), 0.3, detail=3, roughness=0.7)
    decay = smoothstep(stains + norm(here) * 0.3, 0.54, 0.72)
    specks = smoothstep(clouds(here + vec(0.0, form.x * 40.0), 0.045), 0.62, 0.72)
    blade = color * (1 - specks * 0.55) * (stains * 1.5 + 0.1) * mix((1.0, 1.0, 1.0), (0.5, 0.3, 0.3), decay)
    blade = mix(blade, color * 0.25 + Color.of((0.05, 0.03, 0.008)), vein * 0.8)
    inputs = {"Base Color": blade, "Roughness": 0.6, "Specular IOR Level": 0.2}
    through = node("ShaderNodeBsdfTranslucent", {"Color": blade * 1.3}).out(Shader)
    return shading.mix_shaders(node("ShaderNodeBsdfPrincipled", inputs).out(Shader), through, 0.35)


@dataclass(frozen=True)
class _Leaf(Card):
    curl: float = 0.5

    def _build(self, owner: Owner) -> bpy.types.Object:
        leaf = super()._build(owner)
        leaf.visible_shadow = True  # Without one, a fallen leaf seems to hover.
        return leaf

    def _model(self, mesh: bpy.types.Mesh) -> None:
        """Each point of the outline is joined to the midrib, along which the leaf is folded."""
        rim = [(0.0, FOOT), *self.outline]
        rib = [(0.0, FOOT + (rim[-1][1] - 0.1 - FOOT) * (place / (len(rim) - 1)) ** 1.3) for place in range(len(rim))]
        stalk = [(-0.01, FOOT + 0.02), (0.02, FOOT - 0.27), (0.045, FOOT - 0.27), (0.01, FOOT + 0.02)]
        flat, count = [*rib, *rim, *((-x * 0.94, y + x * 0.06) for x, y in rim), *stalk], len(rim)
        right = [(i, count + i, count + i + 1, i + 1) for i in range(count - 1)]
        left = [(i, i + 1, 2 * count + i + 1, 2 * count + i) for i in range(count - 1)]
        points = [(x, y, (x * x * 1.2 + abs(x) * 0.25 + y * y * 0.5 + x * y * 0.5) * self.curl) for x, y in flat]
        mesh.from_pydata(points, [], [*right, *left, range(3 * count, 3 * count + 4)], shade_flat=False)


_PAINT = Paint(_dry_leaf, blended=False)
MAPLE, OAK, BEECH = (
    cast("Object", _Leaf(_PAINT, outline, mirrored=True, curl=curl))
    for outline, curl in ((_MAPLE, 0.4), (_OAK, 0.6), (_BEECH, 0.75))
)
