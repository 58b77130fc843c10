"""The gallery's sets for walls, roofs and floors. Each is named after its material."""
