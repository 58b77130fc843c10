"""Small node trees that between them hold every node and mode that the compiler knows.

A case is a function that returns a value. The test feeds that into a BSDF's colour.
"""

from functools import partial
from itertools import product

import bpy

from scaena.nodes.graph import Color, Float, Vector, fract, node, shading, vec
from scaena.nodes.graph.values import vector_math

DIMENSIONS = ("1D", "2D", "3D", "4D")


def options(kind, name):
    return [item.identifier for item in getattr(bpy.types, kind).bl_rna.properties[name].enum_items]


def at():
    """From about -1 to 1 along each axis."""
    return shading.coordinates("Object")


def tone(shift=0.0):
    return (fract_of(at() * 0.37 + shift + 0.5)).to(Color)


def fract_of(value):
    return vector_math("FRACTION", value).out(Vector)


def weighed(values):
    """One colour for many values, in which an error in any of them shows at full size."""
    parts = [sum(values[start + 3 :: 3], values[start]) for start in range(min(len(values), 3))]
    return vec(*parts) if isinstance(values[0], Float) else sum(values[1:], values[0])


def batches(items, count):
    return [items[start : start + count] for start in range(0, len(items), count)]


def maths(operations):
    operands = {0: at().x * 1.3, 1: at().y + 1.4, 2: at().z * 0.5 + 0.1}
    return vec(
        *(node("ShaderNodeMath", operands, operation=name).out(Float) for name in (*operations, "ADD", "ADD")[:3])
    )


def undefined():
    """Division by zero, and powers, roots and logarithms of negative numbers."""
    whole = node("ShaderNodeMath", {0: at().y * 2.0}, operation="ROUND").out(Float)
    root = node("ShaderNodeMath", {0: at().x}, operation="SQRT").out(Float)
    return vec(at().x / whole, (at().x * 0.3 - 0.7) ** whole * 0.1, root + (at().x % whole) + at().x ** (at().y + 2.0))


def vector_maths(operation):
    inputs = {0: at() + 0.2, 1: tone(0.1) + 0.4, 2: at() * -0.5, 3: at().x * 0.2 + 0.8}
    is_number = operation in ("DOT_PRODUCT", "DISTANCE", "LENGTH")
    made = node("ShaderNodeVectorMath", inputs, operation=operation)
    return made.out(Float, 1) * vec(1, 1, 1) if is_number else made.out(Vector)


def map_range(style):
    def one(clamp, start, end):
        inputs = {0: at().x, 1: start, 2: end, 3: 0.9, 4: at().y * 0.2 + 0.2, 5: 3.0}
        return node("ShaderNodeMapRange", inputs, interpolation_type=style, clamp=clamp).out(Float)

    inputs = {"Vector": at(), "From_Min_FLOAT3": (-0.5, 0.0, 0.6), "From_Max_FLOAT3": (0.5, 0.7, -0.2)}
    many = node("ShaderNodeMapRange", inputs, data_type="FLOAT_VECTOR", interpolation_type=style).out(Vector, "Vector")
    return vec(one(True, -0.5, 0.6), one(False, -0.5, 0.6), one(True, 0.4, -0.7)) + many


def blend(mode):
    inputs = {
        "Factor_Float": at().x * 0.6 + 0.55,
        "A_Color": tone(),
        "B_Color": fract_of(at() * -0.23 + (0.3, 0.7, 0.5)),
    }
    return node("ShaderNodeMix", inputs, data_type="RGBA", blend_type=mode).out(Color, "Result_Color")


def mixes():
    loose = {"Factor_Vector": at() * 2.0, "A_Vector": tone(), "B_Vector": (0.1, 0.9, 0.4)}
    by_axis = node("ShaderNodeMix", loose, data_type="VECTOR", factor_mode="NON_UNIFORM", clamp_factor=False)
    old = node("ShaderNodeMixRGB", {0: at().y, 1: tone(), 2: (0.9, 0.5, 0.2)}, blend_type="ADD", use_clamp=True)
    limits = {0: at().x, 1: 0.4, 2: at().y}
    clamped = [node("ShaderNodeClamp", limits, clamp_type=kind).out(Float) for kind in ("MINMAX", "RANGE")]
    return by_axis.out(Vector, "Result_Vector") + old.out(Color) + vec(*clamped)


def noise(dimensions, kind="FBM", output="Fac", normalize=True, distortion=0.0):
    inputs = {"Vector": at(), "W": at().x - at().y, "Scale": 1.7, "Detail": 2.4, "Roughness": 0.6, "Lacunarity": 2.2}
    inputs |= {"Offset": 0.6, "Gain": 1.3, "Distortion": distortion}
    made = node("ShaderNodeTexNoise", inputs, noise_dimensions=dimensions, noise_type=kind, normalize=normalize)
    return made.out(Color if output == "Color" else Float, output)


def white_noise(dimensions):
    key = vector_math("FLOOR", at() * 2.0 + 7.0).out(Vector)
    made = node("ShaderNodeTexWhiteNoise", {"Vector": key, "W": key.x + key.y}, noise_dimensions=dimensions)
    return made.out(Color, "Color") + made.out(Float, "Value")


def voronoi(dimensions, feature, metric="EUCLIDEAN", detail=0.0, normalize=False):
    inputs = {
        "Vector": at(),
        "W": at().x - at().y,
        "Scale": 2.3,
        "Detail": detail,
        "Roughness": 0.6,
        "Randomness": 0.85,
    }
    settings = {"voronoi_dimensions": dimensions, "feature": feature, "distance": metric, "normalize": normalize}
    made = node("ShaderNodeTexVoronoi", inputs | {"Smoothness": 0.6, "Exponent": 1.4}, **settings)
    if feature in ("DISTANCE_TO_EDGE", "N_SPHERE_RADIUS"):
        return made.out(Float, "Distance" if feature == "DISTANCE_TO_EDGE" else "Radius")
    places = [made.out(Vector, "Position")] * (dimensions != "1D") + [made.out(Float, "W")] * (
        dimensions in ("1D", "4D")
    )
    return sum(places, made.out(Color, "Color") + made.out(Float, "Distance"))


def wave(kind, direction, profile, distortion):
    inputs = {"Scale": 0.6, "Distortion": distortion, "Detail": 1.5, "Detail Scale": 3.0, "Phase Offset": 0.7}
    settings = {"wave_type": kind, f"{kind.lower()}_direction": direction, "wave_profile": profile}
    return node("ShaderNodeTexWave", inputs, **settings).out(Float, "Fac")


def brick(smooth, **settings):
    inputs = {"Vector": at(), "Scale": 1.1, "Mortar Size": 0.04, "Mortar Smooth": smooth, "Bias": 0.1}
    made = node("ShaderNodeTexBrick", inputs | {"Color1": (0.7, 0.2, 0.1)}, **settings)
    return made.out(Color, "Color") + made.out(Float, "Fac") * 0.3


def gradient(kind):
    return node("ShaderNodeTexGradient", {"Vector": at() * (0.9, 0.5, 0.4)}, gradient_type=kind).out(Float, "Fac")


def mapping(kind):
    inputs = {0: at(), "Rotation": vec(0.3, at().x, 1.1), "Scale": (0.5, 1.5, -0.8), "Location": (0.1, 0.2, 0.3)}
    return node("ShaderNodeMapping", inputs, vector_type=kind).out(Vector)


def rotate(kind, invert):
    inputs = {"Vector": at(), "Center": (0.1, 0.2, 0.3), "Axis": (1, 2, 3), "Angle": at().y, "Rotation": (0.3, 0.6, 1)}
    return node("ShaderNodeVectorRotate", inputs, rotation_type=kind, invert=invert).out(Vector)


def transforms(source, target):
    return sum((shading.transform(at(), kind, source, target) for kind in ("POINT", "NORMAL")), at() * 0.0) * 0.5 + (
        shading.transform(tone(), "VECTOR", source, target)
    )


def ramp(interpolation, mode="RGB"):
    stops = ((0.1, (0.9, 0.1, 0.0)), (0.37, (0.1, 0.6, 0.2)), (0.61, (0.0, 0.1, 0.8)), (0.9, (0.7, 0.7, 0.6)))
    made = node(
        "ShaderNodeValToRGB", {0: at().x * 0.6 + 0.5}, color_ramp=(interpolation, stops), color_ramp__color_mode=mode
    )
    return made.out(Color) * made.out(Float, "Alpha")


def curves(extend):
    """The test bends each curve."""
    made = [
        node("ShaderNodeRGBCurve", {"Color": tone() * 1.3, "Fac": 0.8}, mapping__extend=extend).out(Color),
        node("ShaderNodeVectorCurve", {"Vector": at() * 1.3}, mapping__extend=extend).out(Vector),
        node("ShaderNodeFloatCurve", {"Value": at().x * 1.3}, mapping__extend=extend).out(Float),
    ]
    return made[0] + made[1] + made[2]


def corrections():
    shifted = {"Color": tone(), "Hue": at().x * 0.4 + 0.5, "Saturation": 1.3, "Value": 0.8, "Fac": 0.9}
    made = [
        node("ShaderNodeHueSaturation", shifted),
        node("ShaderNodeInvert", {0: 0.8, 1: tone()}),
        node("ShaderNodeGamma", {0: tone(), 1: at().y + 1.5}),
        node("ShaderNodeBrightContrast", {0: tone(), 1: 0.1, 2: 0.7}),
    ]
    return weighed([each.out(Color) for each in made]) + node("ShaderNodeRGBToBW", {0: tone(0.2)}).out(Float)


def color_model(mode):
    parts = node("ShaderNodeSeparateColor", {0: tone()}, mode=mode)
    turned = {0: fract(parts.out(Float, 0) + 0.3), 1: parts.out(Float, 2), 2: parts.out(Float, 1)}
    return node("ShaderNodeCombineColor", turned, mode=mode).out(Color)


def image(name="photo", vector=True, alpha=False, **settings):
    point = at() * 0.8 + 0.5 if vector else None
    made = node("ShaderNodeTexImage", {"Vector": point}, image=bpy.data.images[f"{name}.png"], **settings)
    return made.out(Color) * (made.out(Float, "Alpha") * 0.5 + 0.5) if alpha else made.out(Color)


def bump(invert=False, chained=False, by="Object"):
    def raised(scale, normal=None):
        height = node("ShaderNodeTexNoise", {"Vector": shading.coordinates(by), "Scale": scale, "Detail": 0.0})
        inputs = {"Height": height.out(Float), "Distance": 0.4, "Strength": 0.8, "Normal": normal, "Filter Width": 0.02}
        return node("ShaderNodeBump", inputs, invert=invert).out(Vector)

    return raised(1.1, raised(0.7) if chained else None)


def normal_map(space, **settings):
    color = (tone() * 0.6 + (0.2, 0.2, 0.45)).to(Color)
    return node("ShaderNodeNormalMap", {"Color": color, "Strength": at().x * 0.5 + 0.9}, space=space, **settings).out(
        Vector
    )


def mesh_data():
    paint, second = node("ShaderNodeVertexColor", layer_name="paint"), node("ShaderNodeUVMap", uv_map="second")
    weight = node("ShaderNodeAttribute", attribute_name="weight").out(Float, "Fac")
    return paint.out(Color) * paint.out(Float, "Alpha") + second.out(Vector) + vec(0.0, 0.0, weight)


def _cases():
    for operations in batches(options("ShaderNodeMath", "operation"), 3):
        yield "math " + " ".join(operations), partial(maths, operations)
    yield "math undefined", undefined
    for operations in batches(options("ShaderNodeVectorMath", "operation"), 3):
        yield "vector " + " ".join(operations), lambda some=operations: weighed([*map(vector_maths, some)])
    for style in options("ShaderNodeMapRange", "interpolation_type"):
        yield f"vector map range {style}", partial(map_range, style)
    for kind in options("ShaderNodeMapping", "vector_type"):
        yield f"space mapping {kind}", partial(mapping, kind)
    for index, kind in enumerate(options("ShaderNodeVectorRotate", "rotation_type")):
        yield f"space rotate {kind}", partial(rotate, kind, index % 2 == 0)
    for pair in (("WORLD", "OBJECT"), ("OBJECT", "WORLD")):
        yield f"space from {pair[0]}", partial(transforms, *pair)
    for name in ("Generated", "Normal", "UV"):
        yield f"space {name}", partial(shading.coordinates, name)
    yield (
        "space of the camera",
        lambda: node("ShaderNodeTexCoord", object=bpy.context.scene.camera).out(Vector, "Object") * 0.1,
    )
    yield "space mesh data", mesh_data
    for modes in batches(options("ShaderNodeMix", "blend_type"), 2):
        yield "color " + " ".join(modes), lambda some=modes: weighed([*map(blend, some)]) * 0.5
    yield from {"color mixes": mixes, "color corrections": corrections}.items()
    for mode in ("RGB", "HSV", "HSL"):
        yield f"color model {mode}", partial(color_model, mode)
    for interpolation in ("LINEAR", "EASE", "CONSTANT", "B_SPLINE", "CARDINAL"):
        yield f"ramp {interpolation}", partial(ramp, interpolation)
    yield "ramp through hues", partial(ramp, "LINEAR", "HSV")
    for extend in ("HORIZONTAL", "EXTRAPOLATED"):
        yield f"ramp curves {extend}", partial(curves, extend)
    kinds = [kind for kind in options("ShaderNodeTexNoise", "noise_type") if kind != "FBM"]
    for count, kind in zip(DIMENSIONS, kinds, strict=True):
        yield f"noise {count}", partial(noise, count, output="Color", distortion=0.7)
        yield f"noise {count} {kind}", lambda c=count, k=kind: vec(noise(c, k), noise(c, normalize=False))
        yield f"noise white {count}", partial(white_noise, count)
    for count, feature in product(DIMENSIONS, options("ShaderNodeTexVoronoi", "feature")):
        yield f"voronoi {count} {feature}", partial(voronoi, count, feature)
    for metric, count, feature in zip(
        ("MANHATTAN", "CHEBYCHEV", "MINKOWSKI"), ("2D", "3D", "4D"), ("SMOOTH_F1", "F1", "F2"), strict=True
    ):
        yield f"voronoi {metric}", partial(voronoi, count, feature, metric, 1.4, True)
    for normalize in (False, True):
        yield (
            f"voronoi layered edges {normalize}",
            partial(voronoi, "3D", "DISTANCE_TO_EDGE", detail=1.4, normalize=normalize),
        )
    for kind, last in (("BANDS", "DIAGONAL"), ("RINGS", "SPHERICAL")):
        yield f"pattern {kind}", lambda k=kind: vec(*map(partial(wave, k), "XYZ", ("SIN", "SAW", "TRI"), (0.0,) * 3))
        yield f"pattern {last}", partial(wave, kind, last, "SIN", 4.0)
    yield "pattern brick", partial(brick, 0.0)
    yield "pattern brick bond", partial(brick, 0.7, offset=0.3, offset_frequency=3, squash=0.6, squash_frequency=2)
    yield "pattern checker", lambda: node("ShaderNodeTexChecker", {"Vector": at(), "Scale": 1.9}).out(Color)
    for kinds in batches(options("ShaderNodeTexGradient", "gradient_type"), 4):
        yield "pattern " + " ".join(kinds), lambda some=kinds: weighed([*map(gradient, some)])
    yield "image on the UV map", partial(image, vector=False)
    for extension, interpolation in (
        ("EXTEND", "Closest"),
        ("MIRROR", "Cubic"),
        ("CLIP", "Linear"),
        ("REPEAT", "Cubic"),
    ):
        yield (
            f"image {extension} {interpolation}",
            partial(image, "data", extension=extension, interpolation=interpolation),
        )
    for projection, seam in (("BOX", 0.0), ("BOX", 0.6), ("SPHERE", 0.0), ("TUBE", 0.0)):
        yield f"image {projection} {seam}", partial(image, "data", projection=projection, projection_blend=seam)
    for alpha in (False, True):
        yield f"image with alpha {alpha}", partial(image, "cutout", alpha=alpha)
    yield from {"normal bump": bump, "normal bump chained": partial(bump, True, True)}.items()
    yield "normal bump on UVs", partial(bump, by="UV")
    for space in options("ShaderNodeNormalMap", "space"):
        yield f"normal map {space}", partial(normal_map, space)
    yield "normal map DirectX", partial(normal_map, "TANGENT", convention="DIRECTX")


CASES = dict(_cases())
FAMILIES = list(dict.fromkeys(name.split()[0] for name in CASES))
