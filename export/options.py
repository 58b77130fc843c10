"""An export's options, as its stages read them."""

from types import SimpleNamespace


class Options(SimpleNamespace):
    """It has a checked value for each option that the signature of `export_gltf` declares."""
