"""Bakes materials into textures, and writes glTF."""
