"""The networks, their training, and the registry of models by name."""
