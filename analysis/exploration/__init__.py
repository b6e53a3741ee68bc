"""Sums users and communities up in a few categories."""
