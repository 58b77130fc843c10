"""The tables of a look file that belong to no material, effect or lens, and their keys."""

from ...core.parameters import Parameter, choice, integer, number, switch, vector
from ...presets import MASTERS, ROLES
from ..effects.distance_fog import PARAMETERS as DISTANCE_FOG
from ..lighting.cameras import KINDS as CAMERAS
from ..lighting.rigs import TABLES as RIG

CONTRASTS = {"low": "Medium Low", "base": "Base", "medium": "Medium High", "high": "High"}
VIEW: dict[str, Parameter] = {
    "exposure": number(0.0, -10.0, 10.0, "Brightness of the picture", "stops"),
    "contrast": choice("base", tuple(CONTRASTS), "Contrast of the AgX view transform"),
}
SCALE = {
    "metre": number(0.0, 0.0, 1e6, "How many of the scene's units a metre is; 0 finds out"),
    "air": number(0.0, 0.0, 1e6, "The same for fog and effects; 0 fits them to what the camera sees"),
}
CAMERA = {
    "kind": choice("isometric", ("isometric", "perspective"), "The camera for a scene that has none"),
    "hero": switch(False, "Go low and close to a car, if there is one"),
    **{key: CAMERAS["limited"][key] for key in ("focal_length",)},
    **CAMERAS["isometric"],
}
FLOOR = {
    "role": choice("ground", ROLES, "What the floor is"),
    "always": switch(False, "Also lay it under a scene that has ground, so that it does not end in a void"),
}
SETTINGS = {
    **RIG,
    "distance_fog": DISTANCE_FOG,
    "view": VIEW,
    "scale": SCALE,
    "camera": CAMERA,
    "floor": FLOOR,
    "masters": MASTERS,
}
TONE = {
    "shade": number(1.0, 0.0, 4.0, "Multiplies the colour"),
    "saturation": number(1.0, 0.0, 1.0, "From grey to the material's own colour"),
    "coat": number(0.0, 0.0, 1.0, "A clear lacquer, as on a car"),
}
PLACE = {
    "at": vector((0.0, 0.0, 0.0), -1e4, 1e4, "To the right of, beyond and above what the camera looks at", "m"),
    "size": vector((1.0, 1.0, 1.0), 1e-3, 1e4, "The object's scale"),
    "turn": number(0.0, -360.0, 360.0, "About the vertical, from square to the camera", "°"),
    "life_size": switch(False, "It grows to at most twice its size, however much the camera sees"),
    "unless": choice("lamp", ROLES, "Leave it out of a scene that has this role"),
    "most": integer(24, 0, 1000, "How many objects, the nearest to the camera, get it"),
}
GLOWING = ("window", "lamp", "neon", "headlight", "taillight")
LIGHTS = {"lamp": "street-lamp", "headlight": "headlights", "neon": "light-pool", "taillight": "light-pool"}
