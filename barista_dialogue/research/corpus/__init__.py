"""Dialogue data sets: readers, writers, simulation, and what is learned from them."""
