"""What several effects are built from. Nothing here is an entry of the catalog."""
