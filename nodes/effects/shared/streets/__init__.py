"""What the generators of roads, awnings, cables and signs are made from."""
