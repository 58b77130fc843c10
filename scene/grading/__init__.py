"""Applies a lens to picture files."""
