"""Readers for the files that a café edits: menu, flow, phrasebook and wording."""
