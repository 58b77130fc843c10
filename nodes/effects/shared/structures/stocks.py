"""The materials that the structures start with."""

from ..stock import stock

# Few pits, which would hide the carving; and walling that is darker, so that the dressed stone stands out from it.
_CARVED = {"joints": False, "weathering": 0.55, "pitting": 0.12, "ivory": "#d9d1bf", "ochre": "#c0b194"}
CARVED = stock("travertine", "Dressed stone", **_CARVED, grime={"coverage": 0.33, "streak_width": 0.2})
# Each of many plain stones needs a tone of its own, or they would read as one band.
HEWN = stock(
    "travertine",
    "Dressed stone",
    **_CARVED | {"pitting": 0.3, "ivory": "#c4b9a3", "ochre": "#a8987c"},
    variation={"brightness": 0.55, "hue": 0.2, "wear": 0.4},
    grime={"coverage": 0.25, "streak_width": 0.2},
)
ASHLAR = stock(
    "travertine",
    "Walling",
    course_height=0.36,
    block_length=0.75,
    weathering=0.62,
    chipping=0.55,
    ivory="#bdab8b",
    ochre="#9d8562",
)
IRON = stock("steel", "Ironwork", paint="#232624", gloss=0.4, chipping=0.35, chip_size=0.08)
# The models' UV maps turn the grain along each board.
GRAINED = {"variant": "beam", "mapping": "uv", "plank_length": 20.0, "plank_width": 0.6}
WOOD = stock("timber", "Boards and posts", **GRAINED, wood="#5c4a36", weathering=0.55)
ROPE = stock("canvas", "Rope", variant="plain", cloth="#6e634f")
