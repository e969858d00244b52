"""Readers for the files that a café edits, and what every reader and writer of files shares."""
