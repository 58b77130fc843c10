"""Reversible changes to any material or world. `stack` puts them on, in order, and takes them off."""
