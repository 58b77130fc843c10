"""Showcase scenes. A module's `blockout(scene)` models one in grey, and `finish(scene)` adds what a look cannot name.

The look file beside the module does the rest. They use only public names, which tools/check_imports.py checks.
"""
