"""Scores models on data sets, one at a time or in sweeps."""
