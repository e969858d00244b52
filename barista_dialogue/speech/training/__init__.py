"""Trains the weights that ship with the recogniser. A robot imports none of this."""
