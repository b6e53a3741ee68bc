"""Fetches following lists from X and Bluesky into a file that the loader reads."""
