"""Trees, hedges, ivy and what covers the ground."""
