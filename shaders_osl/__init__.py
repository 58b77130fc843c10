"""The shaders that `scaena osl --all` generates from the node groups, and the header that they include."""
