"""Adds effects and distance fog to a scene, changes them and removes them."""
