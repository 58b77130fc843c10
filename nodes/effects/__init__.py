"""Groups for light, sky and atmosphere."""
