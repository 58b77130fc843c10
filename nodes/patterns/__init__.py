"""Patterns that several materials share."""
