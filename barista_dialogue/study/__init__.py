"""Experiments with real customers: conditions, participants and errors made on purpose."""
