"""The OSL library, and the shaders that `scaena osl --all` generates from the node groups."""

from pathlib import Path

FOLDER = Path(__file__).parent
LIBRARY = FOLDER / "scaena.h"
