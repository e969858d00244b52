"""Trains a published network, and keeps it in a checkpoint folder."""
