"""The four nodes, with replies sent to Pepper's /speech."""

from barista_dialogue.nodes.launching import describe
from barista_dialogue.nodes.parameters import Mode


def generate_launch_description():
    return describe(Mode.CAFE)
