"""The models of balustrades, stairs, colonnades, arcades and boardwalks, and what those generators share."""
