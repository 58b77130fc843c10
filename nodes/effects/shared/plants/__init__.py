"""How plants are modelled, coloured and moved by the wind."""
