"""The four nodes and simulated customers, on a scratch database."""

from barista_dialogue.nodes.launching import describe
from barista_dialogue.nodes.parameters import Mode


def generate_launch_description():
    return describe(Mode.SIMULATION)
