"""The materials of props and cars. All that has no role shares one, which reads its colour from the faces."""

from ....graph import Color, Float, Scalar, Shader, Vector, mix, node, remap, saturate, shading
from ....graph.instancing import from_instancer
from ....graph.meshes import clouds
from ..parts import Paint
from ..stock import stock

# A model's boards lie a metre apart on its UV map, each in the middle of one of this material's planks.
PLANKS = stock(
    "timber",
    "Boards, staves and legs",
    variant="beam",
    mapping="uv",
    plank_length=20.0,
    wood="#6b5038",
    weathering=0.2,
    variation={"brightness": 0.6, "wear": 0.3, "by_part": False},
)
SACKING = stock("canvas", "Sacks and cord", variant="plain", cloth="#8f7b59", thread_width=0.005, fading=0.2)
GRIME, ROAD_FILM = (0.055, 0.04, 0.028), (0.13, 0.11, 0.085)


def _ware() -> Shader:
    own, surface = shading.attribute("color").out(Color, "Color"), shading.attribute("surface").out(Vector, "Vector")
    stains, wear = clouds(shading.position() * (1.0, 1.0, 0.55), 0.16, detail=4, roughness=0.72), surface.z
    foot = remap(shading.coordinates("Object").z, 0.22, 0.0)
    dirt = saturate((stains + foot * 0.1 + wear * 0.12) * 7.0 - 4.2) * wear
    inputs = {
        "Base Color": mix(own * ((stains - 0.5) * wear * -1.6 + 1.0), GRIME, dirt * 0.85),
        "Roughness": mix(surface.x, 0.9, dirt),
        "Metallic": surface.y * (1 - dirt),
        "Normal": shading.bump(clouds(shading.position(), 0.06, detail=1) * wear * 0.005),
    }
    return node("ShaderNodeBsdfPrincipled", inputs).out(Shader)


def _beaded(wetness: Scalar) -> Vector:
    drops = saturate(clouds(shading.coordinates("Object"), 0.014) * 6.0 - 3.7)
    return shading.bump(drops * wetness * 0.0012)


def _coachwork() -> Shader:
    """The instance's `paint` has its flake as alpha, and its `state` is how lit, how wet and how dirty it is."""
    own, surface = shading.attribute("color"), shading.attribute("surface").out(Vector, "Vector")
    (paint, flake), state, here = from_instancer("paint"), from_instancer("state")[0], shading.coordinates("Object")
    is_painted, is_inside = own.out(Float, "Alpha"), node("ShaderNodeNewGeometry").out(Float, "Backfacing")
    spray = clouds(shading.position() * (0.5, 0.5, 1.2), 0.2, detail=3, roughness=0.7)
    film = saturate((remap(here.z, 0.95, 0.1) ** 2 * 2.6 + 0.06) * (spray * 2.2 - 0.5) * state.z * surface.z)
    color = mix(own.out(Color, "Color"), paint * (1 - is_inside * 0.95), is_painted)
    inputs = {
        "Base Color": mix(color, ROAD_FILM, film) * (1 - state.y * 0.25),
        "Roughness": mix(surface.x, 0.8, film),
        "Metallic": mix(surface.y, flake, is_painted) * (1 - film),
        "Specular IOR Level": 0.25,
        "Coat Weight": mix((surface.x < 0.4) * (1 - film) * (1 - is_inside * is_painted), 1.0, state.y * 0.85),
        "Coat Roughness": film * 0.3 + 0.025,
        "Coat Normal": _beaded(state.y),
        "Emission Color": own.out(Color, "Color"),
        "Emission Strength": shading.attribute("glow").out(Float, "Fac") * state.x,
    }
    return node("ShaderNodeBsdfPrincipled", inputs).out(Shader)


def _car_glass() -> Shader:
    """A thin pane, which does not refract. Schlick's curve is the same from behind, where Fresnel's is a mirror."""
    facing = node("ShaderNodeLayerWeight").out(Float, "Facing")
    inputs = {"Color": (1.0, 1.0, 1.0), "Roughness": 0.02, "Normal": _beaded(from_instancer("state")[0].y)}
    through = node("ShaderNodeBsdfTransparent", {"Color": (0.3, 0.36, 0.34)}).out(Shader)
    return shading.mix_shaders(through, node("ShaderNodeBsdfAnisotropic", inputs).out(Shader), facing**4 * 0.88 + 0.12)


WARE, COACHWORK, CAR_GLASS = (Paint(each, blended=False) for each in (_ware, _coachwork, _car_glass))
