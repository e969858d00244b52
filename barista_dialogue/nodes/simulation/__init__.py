"""Nodes that act customers out."""
