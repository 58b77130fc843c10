"""Showcase scenes. Each module's `build(scene, **overrides)` models a blockout, and dresses it by the public API."""
