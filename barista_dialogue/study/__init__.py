"""Experiments with customers: design, induced errors, simulation and the report."""
