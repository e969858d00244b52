"""Runs a trained network as the policy of a conversation."""
