"""The four nodes and simulated customers, on a scratch database."""

from barista_dialogue.nodes.launching import describe


def generate_launch_description():
    return describe(simulation=True)
