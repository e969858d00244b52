"""The four nodes and simulated customers, on a scratch database."""

from barista_dialogue.nodes.runtime.launching import describe
from barista_dialogue.nodes.runtime.parameters import Mode


def generate_launch_description():
    return describe(Mode.SIMULATION)
