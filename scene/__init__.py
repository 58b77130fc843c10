"""Puts things into a scene, and keeps the record that takes them out again."""
