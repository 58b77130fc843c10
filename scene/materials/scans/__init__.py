"""Makes a material of a folder of scanned PBR maps."""
