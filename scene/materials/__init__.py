"""Gives objects our materials, overlays and OSL shaders."""
