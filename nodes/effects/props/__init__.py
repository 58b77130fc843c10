"""Furniture, goods and cars."""
