"""Scoring of models on data sets."""
