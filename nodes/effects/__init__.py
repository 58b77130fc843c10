"""The effects. Each is one file in the folder of its family, named after it: see `definitions`."""
