"""Effects that move as functions of time."""
