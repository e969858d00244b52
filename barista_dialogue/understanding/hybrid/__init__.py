"""The `hybrid` model: the menu matcher and a neural tagger, and what trains the tagger."""
