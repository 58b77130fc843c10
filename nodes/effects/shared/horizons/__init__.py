"""The stages of `horizon`. They all work in the world."""
