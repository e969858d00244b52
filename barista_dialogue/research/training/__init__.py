"""Trains a published network, keeps it in a checkpoint folder, and loads it from there."""
