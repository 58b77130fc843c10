"""Generates OSL from the node groups of materials and overlays."""
