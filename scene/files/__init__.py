"""Opens and saves scenes, and knows the files that they depend on."""
