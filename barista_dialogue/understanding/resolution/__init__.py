"""Resolves a reading against the order: which lines each clause means, and what it does."""
