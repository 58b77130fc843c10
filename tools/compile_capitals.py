"""Writes presets/capitals.json from the drawings in scene/plaques/capitals.py."""

from scaena.scene.plaques import compiled
from scaena.scene.plaques.capitals import CAPITALS
from scaena.scene.plaques.glyphs import drawn

if __name__ == "__main__":
    glyphs = {character: drawn(character, None, 1.0) for character in CAPITALS}
    compiled.write({character: (glyph.loops, glyph.ridges(1.0)) for character, glyph in glyphs.items()})
