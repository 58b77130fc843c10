"""Lamps, their glows, and probes."""
