"""Writes, reads and patches Blender's node trees."""
