"""The four nodes, with replies sent to Pepper's /speech."""

from barista_dialogue.nodes.launching import describe


def generate_launch_description():
    return describe(simulation=False)
