"""Runs `barista` as `python -m barista_dialogue.cli`."""

from barista_dialogue.cli.main import main

main()
