"""Inscriptions as real geometry.

Until a solid is closed, lengths are in heights of a capital, with y up and z toward the reader.
"""
