"""The materials that the structures start with."""

from ..stock import stock

CARVED = stock("travertine", "Dressed stone", joints=False, weathering=0.66, pitting=0.55, ivory="#d2c6ad")
ASHLAR = stock("travertine", "Walling", course_height=0.36, block_length=0.75, weathering=0.62, chipping=0.55)
IRON = stock("steel", "Ironwork", paint="#232624", gloss=0.4, chipping=0.35, chip_size=0.08)
# The models' UV maps turn the grain along each board.
WOOD = stock(
    "timber", "Boards and posts", variant="beam", mapping="uv", plank_length=20.0, plank_width=0.6, weathering=0.55
)
