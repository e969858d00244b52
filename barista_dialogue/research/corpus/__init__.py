"""Dialogue data sets: readers, writers, the generator, and what is learned from them."""
