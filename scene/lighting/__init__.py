"""Light rigs and cameras."""
