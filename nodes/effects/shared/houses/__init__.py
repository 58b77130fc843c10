"""The stages of the `building` effect, and the kits that its styles are made into."""
