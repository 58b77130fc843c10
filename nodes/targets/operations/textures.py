"""Procedural textures and images."""

from math import tau

import numpy as np

from ...surface.description import Texture
from .. import inputs
from ..terms import Term, apply, dot, length, maximum, mix, saturate, several, term, vector, whole
from .geometry import to_object
from .meanings import Given, Output, Rgb, means

_FRACTALS = {
    "FBM": "fbm",
    "MULTIFRACTAL": "multifractal",
    "HETERO_TERRAIN": "hetero_terrain",
    "HYBRID_MULTIFRACTAL": "hybrid_multifractal",
    "RIDGED_MULTIFRACTAL": "ridged_multifractal",
}
_METRICS = {"EUCLIDEAN": 0, "MANHATTAN": 1, "CHEBYCHEV": 2, "MINKOWSKI": 3}
_FEATURES = {"F1": 0, "F2": 1, "SMOOTH_F1": 2}
_EXTENSIONS = {"REPEAT": 0, "EXTEND": 1, "CLIP": 2, "MIRROR": 3}
_FILTERS = {"Linear": "image", "Closest": "image_nearest", "Cubic": "image_cubic", "Smart": "image_cubic"}


def _point(n: Given, setting: str) -> tuple[Term, int]:
    """A texture's point, and how many dimensions it has. Below four it is a vector, whose spare parts are zero."""
    count = int(n.setting(setting, "3D")[0])
    v, w = n.vector("Vector"), n.float("W")
    points = (vector(w, 0, 0), vector(v[0], v[1], 0), v, apply("vector4", v[0], v[1], v[2], w, kind="vector4"))
    return points[count - 1], count


def _grey(value: Term) -> dict[str, Output]:
    return {"Color": Rgb(value), "Fac": value}


def _nudged(point: Term) -> Term:
    """Off the whole numbers, where a face that lies on a border would flicker between its two sides."""
    return (point + 1e-6) * 0.999999


def _fractal(name: str, count: int, at: Term, shape: list[Term]) -> Term:
    """Plain noise of a few whole layers is written out. Mesa's software driver takes minutes to compile many loops."""
    detail, roughness, lacunarity, *_ = shape
    is_fixed = all(each.operation == "constant" for each in shape) and detail.value in range(8)
    if name != "noise" or not is_fixed or count == 4:  # In four dimensions each layer would be a loop of its own.
        return apply(f"{name}{count}d", at, *shape, kind="float")
    weights = roughness.numbers ** np.arange(int(detail.numbers) + 1)
    frequencies = np.cumprod([1.0, *[float(lacunarity.numbers)] * (len(weights) - 1)], dtype=np.float32)
    layers = (apply(f"perlin{count}d", at * frequency, kind="float") for frequency in frequencies.tolist())
    return sum(map(Term.__mul__, layers, (0.5 * weights / weights.sum()).tolist()), term(0.5))


@means("ShaderNodeTexWhiteNoise")
def _white_noise(n: Given) -> dict[str, Output]:
    point, count = _point(n, "noise_dimensions")
    value, color = apply(f"hash{count}d", point, kind="float"), apply(f"random{count}d", point, kind="vector")
    return {"Value": value, "Color": Rgb(color)}


@means("ShaderNodeTexNoise")
def _noise(n: Given) -> dict[str, Output]:
    point, count = _point(n, "noise_dimensions")
    point, fractal = point * n.float("Scale", 5.0), n.choice("noise_type", _FRACTALS, "FBM")
    if not (distortion := n.float("Distortion")).equals(0):
        point = point + apply(f"swirl{count}d", point) * distortion
    shape = [n.float("Detail", 2.0), maximum(n.float("Roughness", 0.5), 0.0), n.float("Lacunarity", 2.0)]
    if fractal == "fbm" and n.setting("normalize", True):
        fractal = "noise"
    elif fractal not in ("fbm", "multifractal"):
        shape += [n.float("Offset")] if fractal == "hetero_terrain" else [n.float("Offset"), n.float("Gain", 1.0)]
    shifts = (apply(f"elsewhere{count}d", float(count + index), kind=point.kind) for index in range(2))
    parts = [_fractal(fractal, count, at, shape) for at in (point, *(point + by for by in shifts))]
    return {"Fac": parts[0], "Color": Rgb(vector(*parts))}


@means("ShaderNodeTexVoronoi")
def _voronoi(n: Given) -> dict[str, Output]:
    point, count = _point(n, "voronoi_dimensions")
    scale, feature, disorder = n.float("Scale", 5.0), n.setting("feature", "F1"), saturate(n.float("Randomness", 1.0))
    point, normalize = point * scale, whole(int(n.setting("normalize", False)))
    layers = n.float("Detail"), saturate(n.float("Roughness", 0.5)), n.float("Lacunarity", 2.0)
    is_plain = layers[0].equals(0) and normalize.equals(0)
    if feature == "N_SPHERE_RADIUS":
        return {"Radius": apply(f"cell_radius{count}d", point, disorder, kind="float")}
    if feature == "DISTANCE_TO_EDGE":
        name, more = ("cell_edge", ()) if is_plain else ("layered_edges", (*layers, normalize))
        return {"Distance": apply(f"{name}{count}d", point, disorder, *more, kind="float")}
    metric = whole(0 if count == 1 else n.choice("distance", _METRICS, "EUCLIDEAN"))
    if is_plain and feature == "F1" and metric.equals(0):
        name, more = "cell", ()
    else:
        shape = whole(_FEATURES[feature]), metric, n.float("Exponent", 0.5), n.float("Smoothness", 1.0)
        name, more = "layered_cells", (*shape, *layers, normalize)
    reach, dice, middle = several(
        f"{name}{count}d", point, disorder, *more, reach="float", dice="vector", middle=point.kind
    )
    place = vector(middle[0], middle[1], middle[2]) / scale
    return {"Distance": reach, "Color": Rgb(dice), "Position": place, "W": middle[3 if count == 4 else 0] / scale}


@means("ShaderNodeTexWave")
def _wave(n: Given) -> dict[str, Output]:
    point = _nudged(n.vector("Vector") * n.float("Scale", 5.0))
    if n.setting("wave_type") == "RINGS":
        planes = {"X": (0, 1, 1), "Y": (1, 0, 1), "Z": (1, 1, 0), "SPHERICAL": (1, 1, 1)}
        along = length(point * n.choice("rings_direction", planes))
    else:
        axes = {"X": (1, 0, 0), "Y": (0, 1, 0), "Z": (0, 0, 1), "DIAGONAL": (0.5, 0.5, 0.5)}
        along = dot(point, n.choice("bands_direction", axes, "X"))
    angle = along * 20.0 + n.float("Phase Offset")
    if not (distortion := n.float("Distortion")).equals(0):
        shape = [n.float("Detail", 2.0), n.float("Detail Roughness", 0.5), term(2.0)]
        clouds = _fractal("noise", 3, point * n.float("Detail Scale", 1.0), shape)
        angle = angle + (clouds * 2.0 - 1.0) * distortion
    profiles = {
        "SIN": 0.5 - apply("cos", angle) * 0.5,
        "SAW": apply("fract", angle / tau),
        "TRI": apply("pingpong", angle / (tau / 2), 1.0),
    }
    return _grey(n.choice("wave_profile", profiles, "SIN"))


@means("ShaderNodeTexChecker")
def _checker(n: Given) -> dict[str, Output]:
    square = apply("floor", _nudged(n.vector("Vector") * n.float("Scale", 5.0)))
    is_odd = apply("fract", dot(square, (0.5, 0.5, 0.5))) * 2.0
    return {"Color": Rgb(mix(n.vector("Color2"), n.vector("Color1"), is_odd)), "Fac": is_odd}


@means("ShaderNodeTexBrick")
def _brick(n: Given) -> dict[str, Output]:
    bond = (term(n.setting(name)) for name in ("offset", "offset_frequency", "squash", "squash_frequency"))
    sizes = map(n.float, ("Brick Width", "Row Height", "Mortar Size", "Mortar Smooth"))
    tint, mortar = several("brick", n.vector("Vector") * n.float("Scale"), *sizes, *bond, tint="float", mortar="float")
    clay = mix(n.vector("Color1"), n.vector("Color2"), saturate(tint + n.float("Bias")))
    return {"Color": Rgb(mix(clay, n.vector("Mortar"), mortar)), "Fac": mortar}


@means("ShaderNodeTexGradient")
def _gradient(n: Given) -> dict[str, Output]:
    point = n.vector("Vector")
    across, inside = saturate(point[0]), saturate(1.0 - length(point))
    shapes = {
        "LINEAR": across,
        "QUADRATIC": across * across,
        "EASING": apply("ease", point[0], 0.0, 1.0, 0.0, 1.0),
        "DIAGONAL": saturate((point[0] + point[1]) * 0.5),
        "SPHERICAL": inside,
        "QUADRATIC_SPHERE": inside * inside,
        "RADIAL": apply("angle", point[1], point[0]) / tau + 0.5,
    }
    return _grey(n.choice("gradient_type", shapes, "LINEAR"))


def _look_up(n: Given, texture: Texture, at: Term) -> tuple[Term, Term]:
    """The colour that Cycles gives is multiplied by the alpha, unless the alpha is used too."""
    extension = whole(n.choice("extension", _EXTENSIONS, "REPEAT"))
    name = n.choice("interpolation", _FILTERS, "Linear")
    size = apply("image_size", image := inputs.image(texture).term, (*texture.size, 1.0))
    color, alpha = several(name, image, size, at, extension, texel="vector", alpha="float")
    if n.setting("alpha") and not texture.premultiplied:
        color = apply("texel_straight", color, alpha)
    is_srgb = texture.encoding == "srgb"
    if n.setting("alpha") != ("apart" if texture.premultiplied else "in color"):
        return apply("texel_from_srgb", color) if is_srgb else color, alpha
    # Cycles does this to the values that the file stores.
    stored = apply("texel_as_srgb", color) if is_srgb else color
    stored = stored / alpha if texture.premultiplied else stored * alpha
    return apply("from_srgb", stored) if is_srgb else stored, alpha


@means("ShaderNodeTexImage")
def _image(n: Given) -> dict[str, Output]:
    texture, at = n.setting("image"), n.vector("Vector", inputs.UV.term)
    if n.setting("projection") != "BOX":
        wrapped = {"FLAT": at, "SPHERE": apply("on_sphere", at), "TUBE": apply("on_tube", at)}
        color, alpha = _look_up(n, texture, n.choice("projection", wrapped, "FLAT"))
        return {"Color": Rgb(color), "Alpha": alpha}
    facing = to_object(inputs.NORMAL.term, "NORMAL")
    weights = apply("box_weights", facing, n.setting("projection_blend"))
    # An image reads the right way round from outside the box.
    sides = (
        vector(mix(at[1], 1.0 - at[1], apply("less", facing[0], 0.0)), at[2]),
        vector(mix(at[0], 1.0 - at[0], apply("greater", facing[1], 0.0)), at[2]),
        vector(mix(at[1], 1.0 - at[1], apply("greater", facing[2], 0.0)), at[0]),
    )
    colors, alphas = zip(*(_look_up(n, texture, side) for side in sides), strict=True)
    color = colors[0] * weights[0] + colors[1] * weights[1] + colors[2] * weights[2]
    return {"Color": Rgb(color), "Alpha": dot(vector(*alphas), weights)}
