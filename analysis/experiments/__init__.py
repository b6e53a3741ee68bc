"""Homophily by level, its baselines, and the experiments around it."""
