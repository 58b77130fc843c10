"""Builds node groups, and knows no scene."""
