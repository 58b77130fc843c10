"""One file for each overlay."""
