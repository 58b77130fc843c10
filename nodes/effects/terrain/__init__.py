"""Cliffs, sea and what lies on the ground."""
