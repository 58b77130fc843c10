"""Fog, rays and painted distances."""
