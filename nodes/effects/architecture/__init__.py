"""Detail that grows on buildings."""
