"""Tells what the parts of a scene are from their shapes, their sizes and what stands on what."""
