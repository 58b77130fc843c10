"""What props, cars and clutter share: their models, their materials and the reading of stand-ins."""
