"""The sky, and the effects. An effect is one file here, named after it: see `definitions`."""
