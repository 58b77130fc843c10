"""One file for each material."""
