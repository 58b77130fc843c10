"""Generated OSL shaders and their library live here."""
