"""The tables of a look file that belong to no material, effect or lens, and their keys."""

from ...core.parameters import Parameter, amount, choice, integer, length, number, switch, vector
from ...presets import MASTERS, MOST_VIEWS, PLACEHOLDERS, ROLES
from ..effects.distance_fog import PARAMETERS as DISTANCE_FOG
from ..lighting.cameras import KINDS as CAMERAS
from ..lighting.rigs import TABLES as RIG

GUIDES = ("paths", "ways", "streets", "town")  # The lines that a look can draw over a scene.
CONTRASTS = {"low": "Medium Low", "base": "Base", "medium": "Medium High", "high": "High"}
VIEW: dict[str, Parameter] = {
    "exposure": number(0.0, -10.0, 10.0, "Brightness of the picture", "stops"),
    "contrast": choice("base", tuple(CONTRASTS), "Contrast of the AgX view transform"),
    "meter": amount(0.0, "How far the exposure makes up for a view that is in shade or indoors"),
}
SCALE = {
    "metre": number(0.0, 0.0, 1e6, "How many of the scene's units a metre is; 0 finds out"),
    "air": number(0.0, 0.0, 1e6, "The same for fog and effects; 0 fits them to what the camera sees"),
}
CAMERA = {
    "kind": choice("isometric", ("isometric", "perspective", "eye-level"), "The camera for a scene that has none"),
    "view": integer(
        0, 0, MOST_VIEWS, "A view to offer, where 1 is the best; 0 keeps the scene's camera, if it has one"
    ),
    "hero": switch(False, "Go low and close to a car, if there is one"),
    **{key: CAMERAS["limited"][key] for key in ("focal_length",)},
    **CAMERAS["isometric"],
}
FLOOR = {
    "role": choice("ground", ROLES, "What the floor is"),
    "always": switch(False, "Also lay it under a scene that has ground, so that it does not end in a void"),
}
GUESS = {
    "placeholders": choice(
        "auto",
        tuple(PLACEHOLDERS),
        "Which materials a look may replace: grids, checkers and flat colours; or all, or none",
    ),
}
SETTINGS = {
    "guess": GUESS,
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
    "needs": choice("lamp", ROLES, "Leave it out of a scene that lacks this role"),
    "most": integer(24, 0, 1000, "How many objects, the nearest to the camera, get it"),
}
BUILD = {
    "on": choice("facade", ROLES, "The role, or a list of roles, of the objects that get it"),
    "unless": choice("city", (*ROLES, "city"), "Leave it out of a scene that has one of these roles, or is a city"),
    "needs": choice("city", (*ROLES, "city"), "Leave it out of a scene that has none of these"),
    "touching": choice("wall", ROLES, "Only on what touches a part that has this role"),
    "taller": length(0.0, 0.0, 1e4, "Only on what is taller than this"),
    "slimmer": number(0.0, 0.0, 100.0, "Only on what is more than so many times as tall as it is wide"),
    "share": amount(1.0, "The share of those objects that get it"),
    "most": integer(100_000, 0, 100_000, "How many of them, the nearest to the camera, get it"),
    "before": length(0.0, 0.0, 100.0, "An effect that is an object of its own stands this far before an open side"),
    "above": length(0.0, 0.0, 100.0, "With `before`, its height over the ground"),
    "size": PLACE["size"],
    "along": choice("paths", GUIDES, "The lines that the effect gets as its curve"),
}
GLOWING = ("window", "lamp", "neon", "headlight", "taillight")
LIGHTS = {"lamp": "street-lamp", "headlight": "headlights", "neon": "light-pool", "taillight": "light-pool"}
