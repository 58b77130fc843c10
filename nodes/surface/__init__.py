"""What every material and overlay is made of: the point, the channels, and the tail that makes a BSDF of them."""
