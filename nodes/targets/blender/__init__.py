"""Writes descriptions into Blender's node trees, reads trees back, and patches them."""
