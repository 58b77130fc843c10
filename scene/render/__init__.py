"""Renders pictures and movies."""
